"""One Monte Carlo search written twice, as a user would: on clones, and on a batch's lanes.

A simulation deals a world for the seat to act and takes one of its actions. It then plays a few
random moves, and a critic scores the result for whoever is asked. Both writings play the same
simulations.
"""

from collections.abc import Callable
from itertools import cycle

import numpy as np

from meeplegym.agents.network.neural import Neural
from meeplegym.benchmarks.speed.timing import Work, repeated
from meeplegym.envs.core.chance import MAX_SEED
from meeplegym.envs.interfaces.aec import GameEnv
from meeplegym.envs.interfaces.batch import BatchEnv
from meeplegym.envs.interfaces.lanes import nth_legal
from meeplegym.envs.runtime.setup import Setup

SIMULATIONS = 1024
DEPTH = 3
_HIDDEN = 256

Critic = Callable[[np.ndarray], np.ndarray]
"""A user's own, which reads observations. A model's reads the game itself."""
Search = Callable[[GameEnv, np.ndarray], np.ndarray]
"""From a root and its luck, [1 + DEPTH, simulation], to each simulation's value."""


def critic_for(setup: Setup) -> Critic:
    """An untrained perceptron of the usual size, which costs what a trained one does."""
    normal = np.random.default_rng(0).standard_normal
    shapes = (setup.feature_count, _HIDDEN), (_HIDDEN, _HIDDEN), (_HIDDEN, 1)
    first, second, last = (normal(shape, np.float32) / _HIDDEN**0.5 for shape in shapes)
    return lambda seen: np.tanh(np.maximum(np.maximum(seen @ first, 0) @ second, 0) @ last)[..., 0]


def on_clones(critic: Critic | Neural) -> Search:
    def value(world: GameEnv) -> float:
        if isinstance(critic, Neural):
            return 2 * float(critic.value(world)) - 1
        return float(critic(world.observe(world.agent_selection)["observation"]))

    def simulate(root: GameEnv, seed: int, *draws: int) -> float:
        world, me = root.resampled(seed), root.agent_selection
        for draw in draws:
            legal = np.flatnonzero(world.observe(world.agent_selection)["action_mask"])
            world.step(int(legal[draw % len(legal)]))
            if world.terminations[me]:
                return float(world.rewards[me])
        return value(world) * (1 if world.agent_selection == me else -1)

    return lambda root, luck: np.array([simulate(root, *row) for row in luck.T.tolist()])


def on_lanes(setup: Setup, critic: Critic | Neural, threads: int | None = 1) -> Search:
    batch = BatchEnv(setup, {}, SIMULATIONS, seed=0, threads=threads, copy=False)
    shown_at = None if isinstance(critic, Neural) else DEPTH

    def search(root: GameEnv, luck: np.ndarray) -> np.ndarray:
        lanes, me = np.arange(SIMULATIONS), setup.agents.index(root.agent_selection)
        batch.load(0, root, observe=False)
        batch.copy_lanes(0, lanes, observe=False)
        now, values = batch.resample(lanes, luck[0], observe=False), np.zeros(SIMULATIONS)
        for depth, draws in enumerate(luck[1:], 1):
            now = batch.step(nth_legal(now.masks, draws)[lanes], lanes, observe=depth == shown_at)
            values += now.rewards[:, me]
            lanes = lanes[~now.terminated[lanes]]
        own = (
            2 * critic.value(batch) - 1 if isinstance(critic, Neural) else critic(now.observations)
        )
        values[lanes] = (own * np.where(now.seats == me, 1, -1))[lanes]
        return values

    return search


def luck_of(number: int) -> np.ndarray:
    return np.random.default_rng(number).integers(MAX_SEED, size=(1 + DEPTH, SIMULATIONS))


def timed(search: Search, roots: list[GameEnv]) -> Work:
    """Counts simulations. Each search has the next root."""
    cases = cycle([(root, luck_of(number)) for number, root in enumerate(roots)])
    return repeated(lambda: search(*next(cases)), SIMULATIONS)
