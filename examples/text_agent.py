"""An agent that reads and writes text: `python examples/text_agent.py [GAMES]`.

`ask` is any function from a prompt to a reply, such as a call to a language model. The one here
needs no model: it names the first move on the list.
"""

import re
import sys
from collections.abc import Callable

from pettingzoo import AECEnv

import meeplegym as mg

GAME = "boss_battle"


class TextAgent:
    def __init__(self, game: str, ask: Callable[[str], str]) -> None:
        self.rules, self.ask = mg.rules(game), ask

    def act(self, env: AECEnv) -> str:
        # The rules come first and never change, so a model's server can cache them.
        reply = self.ask(f"{self.rules}\n{env.describe()}\n\nEnd with your move's name in `ticks`.")
        named = re.findall(r"`([^`]+)`", reply)
        return named[-1] if named else reply


def ask(prompt: str) -> str:
    first = re.findall(r"`[^`]+`", prompt.rpartition("## Legal moves")[2])[0]
    return f"I choose {first}."


if __name__ == "__main__":
    games, wins, slips = int(sys.argv[1]) if len(sys.argv) > 1 else 10, 0, 0
    agent = TextAgent(GAME, ask)
    env = mg.make_single(GAME, seats="boss", opponents="random", on_illegal="random")
    for game in range(games):
        env.reset(seed=0, options={"game": game})
        over = False
        while not over:
            _, reward, over, _, info = env.step(agent.act(env))
        wins, slips = wins + (reward > 0), slips + info["illegal_moves"]
    print(f"The boss won {wins} of {games} games, with {slips} illegal moves.")
