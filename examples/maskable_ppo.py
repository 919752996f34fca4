"""Plain MaskablePPO on a Gymnasium env: `python examples/maskable_ppo.py [STEPS]`.

`meeplegym train` is several times quicker, because it steps hundreds of games at once.
"""

import sys

from sb3_contrib import MaskablePPO

import meeplegym as mg

GAMES = 50

env = mg.make_single("boss_battle", seats=["boss_0"], opponents="random")
model = MaskablePPO("MlpPolicy", env, n_steps=512, seed=0)
model.learn(int(sys.argv[1]) if len(sys.argv) > 1 else 50_000)

wins = 0
for game in range(GAMES):
    observation, _ = env.reset(seed=1, options={"game": game})
    over = False
    while not over:
        action, _ = model.predict(observation, action_masks=env.action_masks(), deterministic=True)
        observation, reward, over, _, _ = env.step(action)
    wins += reward > 0
print(f"The boss won {wins} of {GAMES} games against random heroes.")
