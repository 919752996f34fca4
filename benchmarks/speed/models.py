"""The timed paths of a trained model."""

import statistics
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

import numpy as np

from meeplegym.agents.network.neural import Guiding, Neural, shipped_path
from meeplegym.benchmarks.speed.figures import Figures, positions
from meeplegym.benchmarks.speed.paths import BATCH, SEED
from meeplegym.benchmarks.speed.peers import Missing, require
from meeplegym.benchmarks.speed.timing import Work, repeated, seconds_of, trial
from meeplegym.envs.interfaces.aec import GameEnv
from meeplegym.envs.interfaces.batch import BatchEnv
from meeplegym.envs.runtime.setup import Setup

_STEPS_TO_SPREAD = 400
"""After these, the lanes are at all stages of their games."""


def shipped(setup: Setup) -> Neural:
    if not shipped_path(setup.game.name).exists():
        raise Missing("no model ships for the game")
    return Neural(None)


@contextmanager
def evaluations(setup: Setup) -> Iterator[tuple[Work, Work]]:
    """Probabilities for the same rows from the same weights: by the kernel, and by onnxruntime."""
    require("onnxruntime", "onnx", extra="train")
    import onnxruntime

    from meeplegym.agents.network.onnx_file import onnx_bytes

    player = shipped(setup)
    weights, batch = player.weights(setup), BatchEnv(setup.full, {}, BATCH, SEED, threads=1)
    now = batch.reset()
    for _ in range(_STEPS_TO_SPREAD):
        now = batch.step(player.advise(batch))
    observations = now.observations[:, : len(weights.model.features)].copy()
    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(onnx_bytes(weights.model), settings)
    inputs = {"observation": observations, "action_mask": now.masks}

    def ours() -> None:
        weights.run(observations, now.masks, chances=np.zeros(now.masks.shape, np.float32))

    yield repeated(ours, BATCH), repeated(lambda: session.run(["probabilities"], inputs), BATCH)


def move_times(setup: Setup, decisions: int, seconds: float) -> Figures:
    """One move through `act(env)`, by the model alone and with its default search."""
    if not shipped_path(setup.game.name).exists():
        return {}
    envs = [GameEnv.at(position) for position in islice(positions(setup), decisions)]
    alone, searching = Neural(None), Guiding(None)
    rate = trial(repeated(lambda: [alone.act(env) for env in envs], len(envs)), seconds)()
    searching.chooser(setup)
    times = [1000 * seconds_of(searching.act, env) for env in envs]
    return {
        "act_microseconds": 1e6 / rate,
        "guided_search_mean_ms": statistics.mean(times),
        "guided_search_longest_ms": max(times),
    }
