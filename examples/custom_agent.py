"""An agent of your own: it tries each legal action and keeps the one with the best progress.

`act` is handed a resampled clone of the game, so it can look ahead freely but cannot cheat.
"""

import numpy as np
from pettingzoo import AECEnv

import meeplegym as mg


class OneStepLookahead:
    def act(self, env: AECEnv) -> int:
        me = env.agent_selection

        def worth(action: int) -> float:
            future = env.clone()
            future.step(action)
            return future.progress(me)

        return max(np.flatnonzero(env.observe(me)["action_mask"]).tolist(), key=worth)


results = mg.simulate("endogenesis", agents=[OneStepLookahead(), "random", "random"], games=20)
print("Wins:", dict(zip(results.seats, results.wins.sum(axis=0).tolist(), strict=True)))
