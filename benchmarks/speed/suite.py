"""Runs the rows of the benchmark for some games."""

import platform
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, ExitStack, suppress
from dataclasses import asdict, dataclass
from importlib import metadata
from itertools import islice
from pathlib import Path
from typing import Any

from meeplegym.agents.network.neural import Neural
from meeplegym.benchmarks.simulation.stamp import provenance, stamp
from meeplegym.benchmarks.speed import figures, lookahead, models, paths, peers
from meeplegym.benchmarks.speed.figures import Figures
from meeplegym.benchmarks.speed.peers import Missing
from meeplegym.benchmarks.speed.timing import Trial, Work, compare, size_for, trial
from meeplegym.envs.core.errors import UnknownName
from meeplegym.envs.interfaces.aec import GameEnv
from meeplegym.envs.interfaces.lanes import thread_count
from meeplegym.envs.runtime.setup import Setup

RATIO_ROWS = (
    "random",
    "heuristic",
    "ppo",
    "network",
    "batch",
    "aec",
    "threads",
    "training",
    "sb3",
    "lookahead",
    "guided",
)
ROWS = (*RATIO_ROWS, "copies", "search", "act", "collect", "start", "scale")
_ROOTS = 16
_LIBRARIES = (
    "llvmlite",
    "numba",
    "numpy",
    "open-spiel",
    "pgx",
    "jax",
    "pettingzoo",
    "torch",
    "onnxruntime",
)

Trainer = Callable[[Setup, int, str], float]
"""The steps a second of so many steps of training, for the row "training" or "sb3", or "free"."""
Peer = Callable[[], AbstractContextManager[Work]]


@dataclass(frozen=True)
class Effort:
    repeats: int = 5
    seconds: float = 0.5
    """Of one timed sample."""
    training_repeats: int = 3
    training_steps: int = 16_384
    search_decisions: int = 100
    cold: bool = True
    scale_games: int | None = None
    """By default, as many as take two samples' time."""


QUICK = Effort(3, 0.1, 1, 8192, 20, cold=False)


def check_rows(rows: Iterable[str]) -> None:
    for row in rows:
        if row not in ROWS:
            raise UnknownName("row", row, ROWS)


def machine() -> dict[str, Any]:
    processor = platform.processor() or platform.machine()
    with suppress(OSError, StopIteration):
        lines = Path("/proc/cpuinfo").read_text().splitlines()
        processor = next(x for x in lines if x.startswith("model name")).partition(":")[2].strip()
    libraries = {}
    for name in _LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            libraries[name] = metadata.version(name)
    return {
        "processor": processor,
        "cores": thread_count(None),
        "system": f"{platform.system()} {platform.machine()}",
        "python": platform.python_version(),
        "libraries": libraries,
    }


class _Bench:
    def __init__(self, effort: Effort, trainer: Trainer | None, stack: ExitStack) -> None:
        self.effort, self._trainer, self._stack = effort, trainer, stack
        self._peers: dict[Peer, Trial] = {}

    def _beside(self, work: Work, peer: Peer) -> dict[str, Any]:
        seconds, repeats = self.effort.seconds, self.effort.repeats
        ours = trial(work, seconds)
        try:
            if peer not in self._peers:
                self._peers[peer] = trial(self._stack.enter_context(peer()), seconds)
        except Missing as missing:
            return asdict(compare(ours, None, repeats)) | {"missing": str(missing)}
        return asdict(compare(ours, self._peers[peer], repeats))

    def _threads(self, setup: Setup) -> dict[str, Any]:
        if thread_count(None) < 2:
            raise Missing("it needs two cores")
        threads = paths.whole_games(setup, "random", threads=2)
        with paths.two_processes(setup) as processes:
            games = size_for(processes, self.effort.seconds)
            trials = (lambda: threads(2 * games).rate), (lambda: processes(games).rate)
            return asdict(compare(*trials, self.effort.repeats))

    def _training(self, row: str, setup: Setup) -> dict[str, Any]:
        train, steps = self._trainer, self.effort.training_steps
        if train is None:
            raise Missing("it needs the train extra")
        trials = (lambda: train(setup, steps, row)), (lambda: train(setup, steps, "free"))
        return asdict(compare(*trials, self.effort.training_repeats))

    def _lookahead(
        self, setup: Setup, critic: lookahead.Critic | Neural, threads: int | None
    ) -> dict[str, Any]:
        roots = [GameEnv.at(at) for at in islice(figures.positions(setup), _ROOTS)]
        searches = lookahead.on_lanes(setup, critic, threads), lookahead.on_clones(critic)
        lanes, clones = (trial(lookahead.timed(x, roots), self.effort.seconds) for x in searches)
        return asdict(compare(lanes, clones, self.effort.repeats))

    def ratio(self, row: str, setup: Setup) -> dict[str, Any]:
        match row:
            case "random" | "heuristic":
                if row not in figures.scripted_agents(setup):
                    raise Missing("the game has no heuristic")
                return self._beside(paths.whole_games(setup, row), peers.hearts)
            case "ppo":
                models.shipped(setup)
                return self._beside(paths.whole_games(setup, row), peers.hearts)
            case "network":
                with models.evaluations(setup) as works:
                    ours, theirs = (trial(work, self.effort.seconds) for work in works)
                    return asdict(compare(ours, theirs, self.effort.repeats))
            case "batch":
                return self._beside(paths.batched_steps(setup), peers.sparrow_mahjong)
            case "aec":
                return self._beside(paths.aec_loop(GameEnv(setup)), peers.tic_tac_toe)
            case "threads":
                return self._threads(setup)
            case "lookahead":
                return self._lookahead(setup, lookahead.critic_for(setup), threads=1)
            case "guided":
                return self._lookahead(setup, models.shipped(setup), threads=None)
        return self._training(row, setup)

    def figures(self, row: str, setup: Setup) -> Figures:
        effort = self.effort
        match row:
            case "copies":
                return figures.copies(setup, effort.seconds, effort.repeats)
            case "search":
                return figures.search_times(setup, effort.search_decisions)
            case "collect":
                return figures.collecting(setup, effort.repeats)
            case "act":
                return models.move_times(setup, effort.search_decisions, effort.seconds)
            case "start":
                return figures.first_step(setup, min(3, effort.repeats), effort.cold)
        return figures.scaling(setup, 2 * effort.seconds, effort.scale_games)


def bench(
    setups: Sequence[Setup],
    rows: Sequence[str] = ROWS,
    effort: Effort = Effort(),
    trainer: Trainer | None = None,
    starting: Callable[[str], None] = lambda what: None,
) -> dict[str, Any]:
    """The results as JSON. `starting` hears of each row of each game."""
    check_rows(rows)
    games = {}
    with ExitStack() as stack:
        measure = _Bench(effort, trainer, stack)
        for setup in setups:
            name, found = setup.game.name, figures.lengths(setup)
            ratios: dict[str, dict[str, Any]] = {}
            for row in (row for row in ROWS if row in rows):
                starting(f"{name}: {row}")
                if row not in RATIO_ROWS:
                    found |= measure.figures(row, setup)
                    continue
                ratios[row] = {"target": None}  # the keys of --json stay
                try:
                    ratios[row] |= measure.ratio(row, setup)
                except Missing as missing:
                    ratios[row]["missing"] = str(missing)
                if length := found.get(f"{row}_decisions_per_game"):
                    found |= figures.pace(row, ratios[row]["ours"], float(length))
            about = {"title": setup.game.title, **provenance(setup)}
            games[name] = about | {
                "options": setup.option_values,
                "ratios": ratios,
                "figures": found,
            }
    head = stamp("bench", None, paths.SEED)
    return head | {"machine": machine(), "effort": asdict(effort), "games": games}
