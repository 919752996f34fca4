"""How often a model wins when its critic says that it will, by tenths of that chance."""

import argparse

import numpy as np

import meeplegym as mg

TENTHS = 10


def forecasts(game: str, spec: str, games: int) -> tuple[np.ndarray, np.ndarray]:
    """At each decision of a full table: the chance that the seat was given, and whether it won."""
    batch, agent = mg.make_batch(game, games, seed=1), mg.load_agent(spec)
    now, playing = batch.reset(), np.ones(games, bool)
    won, rows = np.zeros(now.rewards.shape, bool), []
    while playing.any():
        lanes = np.flatnonzero(playing)
        rows.append((lanes, now.seats[lanes], agent.value(batch)[lanes]))
        now = batch.step(agent.advise(batch))
        ended = playing & now.terminated.astype(bool)
        won[ended], playing = now.rewards[ended] > 0, playing & ~ended
    lanes, seats, chances = map(np.concatenate, zip(*rows, strict=True))
    return chances, won[lanes, seats]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--agent", default="ppo")
    parser.add_argument("--games", type=int, default=1000)
    asked = parser.parse_args()
    chances, wins = forecasts(asked.game, asked.agent, asked.games)
    parts = np.array_split(np.argsort(chances), TENTHS)
    for part in parts:
        print(f"said {chances[part].mean():6.1%}   won {wins[part].mean():6.1%}")
    worst = max(abs(chances[part].mean() - wins[part].mean()) for part in parts)
    print(f"The largest gap is {100 * worst:.1f} points.")
