"""What is measured of a game without a peer. Each function gives figures by name."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import count, islice
from pathlib import Path

import numpy as np

from meeplegym.agents.network.neural import shipped_path
from meeplegym.agents.scripted import heuristic_of
from meeplegym.agents.search import Search
from meeplegym.benchmarks.datasets.collect import collect
from meeplegym.benchmarks.simulation.match import Match
from meeplegym.benchmarks.simulation.summary import Summary
from meeplegym.benchmarks.speed.paths import SEED, whole_games
from meeplegym.benchmarks.speed.timing import repeated, seconds_of, size_for, trial
from meeplegym.envs.core.errors import EngineFault
from meeplegym.envs.core.records import size_of
from meeplegym.envs.interfaces.aec import GameEnv
from meeplegym.envs.registry import spec_of
from meeplegym.envs.runtime import drivers
from meeplegym.envs.runtime.position import Position
from meeplegym.envs.runtime.setup import Setup

Figures = dict[str, float | str]

CHECKSUM_GAMES = 2000
_MILLION = 1_000_000
_POSITIONS = 256
_COLLECTED_GAMES = 256
_FIRST_STEP = """
import sys, meeplegym
env = meeplegym.make(sys.argv[1])
env.reset(seed=0)
env.step(int(env.observe(env.agent_selection)["action_mask"].argmax()))
"""
if sys.platform == "win32":
    _PEAK_MEMORY = """
import atexit, psutil, runpy, sys
atexit.register(lambda: print(psutil.Process().memory_info().peak_wset))
del sys.argv[1:3]
runpy.run_module("meeplegym", run_name="__main__")
"""
else:
    # A process starts with the peak memory of its parent, so a small one stands between.
    _PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run([sys.executable, *sys.argv[1:]], check=True)
unit = 1 if sys.platform == "darwin" else 1024
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * unit)
"""


def scripted_agents(setup: Setup) -> tuple[str, ...]:
    return ("random", "heuristic") if heuristic_of(setup.game) else ("random",)


def lengths(setup: Setup) -> Figures:
    """From fixed games, so that the checksum changes only if behaviour does."""
    summary, found = Summary(setup), Figures()
    for agent in scripted_agents(setup):
        results = Match.seat(setup, agent, SEED).run(CHECKSUM_GAMES, threads=1)
        summary.add(results)
        found[f"{agent}_decisions_per_game"] = float(results.decisions.mean())
    return found | {"checksum": f"{summary.checksum:08x}"}


def pace(agent: str, decisions_per_second: float, decisions_per_game: float) -> Figures:
    games = decisions_per_second / decisions_per_game
    return {f"{agent}_games_per_second": games, f"{agent}_million_seconds": _MILLION / games}


def positions(setup: Setup) -> Iterator[Position]:
    """One position from each game, at a random point and with its log."""
    match, points = Match.seat(setup, scripted_agents(setup)[-1], SEED), np.random.default_rng(SEED)
    for game in count():
        if actions := match.record(game).actions:
            position = Position(setup)
            position.reset(SEED, game)
            for action in actions[: points.integers(len(actions))]:
                position.step(action)
            yield position


def copies(setup: Setup, seconds: float, repeats: int) -> Figures:
    """From Python, with the log; and on the bare state, as a search does it."""
    envs = [GameEnv.at(position) for position in islice(positions(setup), _POSITIONS)]
    states = np.array([np.frombuffer(env.position.data, np.int8) for env in envs])
    worlds, words = states.copy(), np.zeros((len(envs), 4), np.int64)
    lanes = np.arange(len(envs))

    def resample_states() -> None:
        worlds[:] = states
        words[:, 0] = words[:, 1] = lanes
        drivers.call_each(setup.unit.addresses["resample"], setup.content_address, worlds, words)

    def microseconds(sweep: Callable[[], object]) -> float:
        timed = trial(repeated(sweep, len(envs)), seconds / repeats)
        return _MILLION / statistics.median(timed() for _ in range(repeats))

    return {
        "state_bytes": size_of(setup.game.rules.state),
        "clone_microseconds": microseconds(lambda: [env.clone() for env in envs]),
        "resampled_microseconds": microseconds(lambda: [env.resampled(SEED) for env in envs]),
        "core_copy_microseconds": microseconds(lambda: np.copyto(worlds, states)),
        "core_resample_microseconds": microseconds(resample_states),
    }


def search_times(setup: Setup, decisions: int) -> Figures:
    player = Search()
    player.chooser(setup)
    times = [1000 * seconds_of(player.action, at) for at in islice(positions(setup), decisions)]
    return {"search_mean_ms": statistics.mean(times), "search_longest_ms": max(times)}


def collecting(setup: Setup, repeats: int) -> Figures:
    """The speed of `collect` over that of `simulate`, in processor time on the same games."""

    def ratio(agent: str, games: int) -> float:
        with tempfile.TemporaryDirectory() as folder:
            start = time.process_time()
            Match.seat(setup, agent, SEED).run(games, threads=1)
            between = time.process_time()
            collect(setup, agent, games, Path(folder), SEED, threads=1)
            return (between - start) / max(time.process_time() - between, 1e-6)

    found = Figures()
    for agent in (*scripted_agents(setup), *["ppo"] * shipped_path(setup.game.name).exists()):
        ratio(agent, 1)  # compiles
        ratios = (ratio(agent, _COLLECTED_GAMES) for _ in range(repeats))
        found[f"collect_{agent}_ratio"] = statistics.median(ratios)
    return found


def _python(*arguments: str, **variables: str) -> str:
    command, environment = [sys.executable, *arguments], os.environ | variables
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    if done.returncode:
        raise EngineFault(f"a timed process failed:\n{done.stderr}")
    return done.stdout


def first_step(setup: Setup, repeats: int, cold: bool) -> Figures:
    """The whole life of a process that imports the package, makes an env and steps it once."""

    def seconds(**variables: str) -> float:
        return seconds_of(_python, "-c", _FIRST_STEP, spec_of(setup.game), **variables)

    found = Figures()
    if cold:
        with tempfile.TemporaryDirectory() as empty:
            found["cold_start_seconds"] = seconds(MEEPLEGYM_CACHE=empty, NUMBA_CACHE_DIR=empty)
    return found | {"cached_start_seconds": statistics.median(seconds() for _ in range(repeats))}


def scaling(setup: Setup, seconds: float, games: int | None) -> Figures:
    """The command line on some random games, and then on ten times as many."""
    fitting = size_for(whole_games(setup, "random"), seconds)
    games = games or fitting

    def run(number: int) -> tuple[float, int]:
        command = ["-m", "meeplegym", "simulate", spec_of(setup.game), "--games", str(number)]
        settings = ["--agents", "random", "--threads", "1", "--json"]
        *report, memory = _python("-c", _PEAK_MEMORY, *command, *settings).splitlines()
        return json.loads("".join(report))["seconds"], int(memory)

    (short, small), (long, large) = run(games), run(10 * games)
    return {
        "scale_games": games,
        "scale_peak_megabytes": small / _MILLION,
        "tenfold_time_ratio": long / short,
        "tenfold_memory_ratio": large / small,
    }
