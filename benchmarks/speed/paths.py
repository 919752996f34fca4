"""The ways of playing our games that are timed. Dealing each game is inside the time."""

import random
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from multiprocessing import get_context
from typing import Any

import numpy as np

from meeplegym.agents.scripted import Random
from meeplegym.benchmarks.simulation.match import Match
from meeplegym.benchmarks.speed.timing import Sample, Work, seconds_of
from meeplegym.envs.interfaces.batch import BatchEnv
from meeplegym.envs.runtime.setup import Setup

BATCH = 1024
SEED = 0
_GAMES_TO_SPREAD = 2
"""Lanes start together, so they play about this many games each before they are timed."""


def _play(match: Match, threads: int, games: int) -> Sample:
    start = time.perf_counter()
    decisions = sum(int(part.decisions.sum()) for part in match.shards(games, threads=threads))
    return Sample(decisions, time.perf_counter() - start)


def whole_games(setup: Setup, agent: str, threads: int = 1) -> Work:
    return partial(_play, Match.seat(setup, agent, SEED), threads)


def batched_steps(setup: Setup) -> Work:
    """Random play. Picking the actions is outside the time, as it is for the peer."""
    batch, player = BatchEnv(setup, {}, BATCH, SEED, threads=1, copy=False), Random()

    def work(steps: int) -> Sample:
        seconds = sum(seconds_of(batch.step, batch.lanes.advise(player)) for _ in range(steps))
        return Sample(steps * BATCH, seconds)

    batch.reset()
    while batch.lanes.tables.games.mean() < _GAMES_TO_SPREAD * BATCH:
        work(1)
    return work


def aec_loop(env: Any) -> Work:
    """PettingZoo's usual loop with random play, the same for our envs and for the peer."""

    def work(games: int) -> Sample:
        picker, decisions, start = random.Random(SEED), 0, time.perf_counter()
        for game in range(games):
            env.reset(seed=game)
            for _ in env.agent_iter():
                seen, _, terminated, truncated, _ = env.last()
                if terminated or truncated:
                    env.step(None)
                    continue
                legal = np.nonzero(seen["action_mask"])[0]
                env.step(int(legal[picker.randrange(len(legal))]))
                decisions += 1
        return Sample(decisions, time.perf_counter() - start)

    return work


def own_process() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, get_context("spawn"))


_kept: list[Work] = []


def _keep_games(setup: Setup) -> None:
    _kept[:] = [whole_games(setup, "random")]


def _play_kept(games: int) -> Sample:
    return _kept[0](games)


@contextmanager
def two_processes(setup: Setup) -> Iterator[Work]:
    """Random games on one thread in each of two processes, timed until both are done."""
    with own_process() as first, own_process() as second:
        for task in [process.submit(_keep_games, setup) for process in (first, second)]:
            task.result()

        def work(games: int) -> Sample:
            start = time.perf_counter()
            tasks = [process.submit(_play_kept, games) for process in (first, second)]
            decisions = sum(task.result().decisions for task in tasks)
            return Sample(decisions, time.perf_counter() - start)

        yield work
