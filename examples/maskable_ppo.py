"""Stock MaskablePPO on `make_sb3`, then scored: `python maskable_ppo.py [STEPS] [GAMES]`."""

import sys

import numpy as np
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecMonitor

import meeplegym as mg

GAME, GAMES = "boss_battle", 200


class Trained:
    """With `act_batch`, a model takes a seat wherever a named agent can."""

    def __init__(self, model: MaskablePPO) -> None:
        self.model = model

    def act_batch(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        return self.model.predict(observations, action_masks=masks, deterministic=True)[0]


env = VecMonitor(mg.make_sb3(GAME, 64, seats="boss", opponents="random", shaping=0.5))
model = MaskablePPO("MlpPolicy", env, n_steps=32, batch_size=512, n_epochs=4, seed=0)
model.learn(int(sys.argv[1]) if len(sys.argv) > 1 else 200_000)

# Training dealt the games of seed 0.
results = mg.simulate(GAME, ["random"] * 3 + [Trained(model)], GAMES, seed=1)
wins = results.wins[:, results.seats.index("boss_0")].sum()
print(f"The boss won {wins} of {GAMES} games against random heroes.")

# The protocol also seats it as the heroes, which it has not learned.
print(mg.score(Trained(model), GAME, games=int(sys.argv[2]) if len(sys.argv) > 2 else GAMES))
