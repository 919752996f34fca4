"""Plays very many games with every check on, and says how to repeat each fault."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from meeplegym.agents.heuristics import Style
from meeplegym.agents.scripted import has_automa, heuristic_of
from meeplegym.benchmarks.conformance.inspection import inspect, replay
from meeplegym.benchmarks.simulation.match import Match
from meeplegym.benchmarks.simulation.results import Results
from meeplegym.envs.core.errors import EngineFault, InputError, whole_number
from meeplegym.envs.interfaces.lanes import Lanes, new_outcomes, thread_count
from meeplegym.envs.runtime.engine import Mode
from meeplegym.envs.runtime.setup import Setup

GAMES_PER_INSPECTION, GAMES_PER_REPLAY = 1000, 25_000
_SPAN = 250
"""The games in one call of the driver: few enough for Ctrl-C."""
_MOST_GAMES = 1 << 61


class Cell(NamedTuple):
    """One set-up with one mix of agents, and the numbers of the games that it plays."""

    name: str
    agents: tuple[str, ...]
    match: Match
    games: range


@dataclass
class Fault:
    """A cause, and the first game of one set-up that shows it."""

    cause: str
    setup: str
    agents: tuple[str, ...]
    game: int
    count: int = 1


@dataclass
class Findings:
    games: int = 0
    decisions: int = 0
    inspected: int = 0
    replayed: int = 0
    faults: list[Fault] = field(default_factory=list)

    def note(self, cell: Cell, game: int, error: Exception) -> None:
        cause = f"{type(error).__name__}: {error}"
        if isinstance(error, EngineFault):
            cause = str(error).split(f"; in {cell.match.setup.game.name} ")[0]
        for fault in self.faults:
            if (fault.cause, fault.setup) == (cause, cell.name):
                fault.count += 1
                return
        self.faults.append(Fault(cause, cell.name, cell.agents, game))


def mixes(setup: Setup) -> list[tuple[str, ...]]:
    """Each kind of scripted agent in all seats, then unlike ones side by side in every rotation."""
    kinds = ["random"]
    if heuristic_of(setup.game):
        styles = (f"heuristic:{style.name.lower()}" for style in Style if style != Style.DEFAULT)
        kinds += ["heuristic", *styles]
    stand_in = kinds[-1]
    if any(has_automa(setup, agent) for agent in setup.agents):
        kinds.append("automa")

    def seated(first: int, stride: int) -> Iterator[str]:
        for place, agent in enumerate(setup.agents):
            kind = kinds[(first + stride * place) % len(kinds)]
            yield kind if kind != "automa" or has_automa(setup, agent) else stand_in

    found = (tuple(seated(first, stride)) for stride in (0, 1) for first in range(len(kinds)))
    return list(dict.fromkeys(found))


def _cells(
    setups: Mapping[str, Setup], agents: Sequence[str] | None, games: range, seed: int
) -> list[Cell]:
    """Set-ups get equal shares of the games, and so do the mixes within each."""

    def share(whole: range, part: int, parts: int) -> range:
        return whole[-(-len(whole) * part // parts) : -(-len(whole) * (part + 1) // parts)]

    cells = []
    for place, (name, given) in enumerate(setups.items()):
        setup, own = given.variant(engine=Mode.CHECKED).full, share(games, place, len(setups))
        line_ups = mixes(setup) if agents is None else [tuple(agents)]
        for number, line_up in enumerate(line_ups):
            match = Match.seat(setup, line_up[0] if len(line_up) == 1 else line_up, seed)
            cells.append(Cell(name, line_up, match, share(own, number, len(line_ups))))
    return [cell for cell in cells if cell.games]


def _play(match: Match, span: range) -> tuple[int, list[tuple[int, EngineFault]]]:
    """The decisions made in the games that ended, and the fault of each game that did not."""
    first, decisions, faults = span.start, 0, []
    while first < span.stop:
        outcomes = new_outcomes(match.setup, span.stop - first, metrics=True)
        lane = Lanes(match.setup, 1, match.players, match.seed, first=first, stop=span.stop)
        try:
            lane.advance(outcomes)
        except EngineFault as fault:
            faults.append((int(lane.tables.games[0]), fault))
        decisions += int(Results(match.setup, match.seed, first, outcomes).decisions.sum())
        first = int(lane.tables.games[0]) + 1
    return decisions, faults


def _sample(games: range, count: int, seed: int) -> list[int]:
    drawn = np.random.default_rng(seed).choice(len(games), min(count, len(games)), replace=False)
    return sorted(games[int(place)] for place in drawn)


def soak(
    setups: Mapping[str, Setup],
    games: int,
    seed: int = 0,
    first: int = 0,
    agents: Sequence[str] | None = None,
    inspections: int | None = None,
    replays: int | None = None,
    threads: int | None = None,
    played: Callable[[int], None] = lambda games: None,
) -> Findings:
    """A run of one game always inspects and replays it, so it repeats a fault of any kind."""
    first = whole_number("first_game", first, 0, _MOST_GAMES)
    numbers = range(first, first + whole_number("games", games, 1, _MOST_GAMES))
    if not setups:
        raise InputError("name at least one set-up")
    cells, findings = _cells(setups, agents, numbers, seed), Findings()
    inspections = -(-games // GAMES_PER_INSPECTION) if inspections is None else inspections
    replays = -(-games // GAMES_PER_REPLAY) if replays is None else replays
    samples = {
        inspect: _sample(numbers, inspections, seed),
        replay: _sample(numbers, replays, seed + 1),
    }
    with ThreadPoolExecutor(thread_count(threads), "meeplegym") as pool:
        try:
            for cell in cells:
                broken = _play_cell(cell, pool, findings, played)
                for check, sample in samples.items():
                    sound = [game for game in sample if game in cell.games and game not in broken]
                    _check_each(check, cell, sound, findings)
                    findings.inspected += len(sound) * (check is inspect)
                    findings.replayed += len(sound) * (check is replay)
        finally:
            pool.shutdown(cancel_futures=True)
    return findings


def _play_cell(
    cell: Cell, pool: ThreadPoolExecutor, findings: Findings, played: Callable[[int], None]
) -> set[int]:
    """Returns the games that broke."""
    cell.match.play(0, 0)  # compiles, on the thread that Ctrl-C reaches
    spans = [cell.games[start : start + _SPAN] for start in range(0, len(cell.games), _SPAN)]
    tasks, broken = [pool.submit(_play, cell.match, span) for span in spans], set()
    for span, task in zip(spans, tasks, strict=True):
        decisions, faults = task.result()
        findings.games += len(span)
        findings.decisions += decisions
        for game, fault in faults:
            findings.note(cell, game, fault)
            broken.add(game)
        played(len(span))
    return broken


def _check_each(
    check: Callable[[Match, int], None], cell: Cell, games: list[int], findings: Findings
) -> None:
    for game in games:
        try:
            check(cell.match, game)
        except Exception as error:  # a game's views are plain Python, and may raise anything
            findings.note(cell, game, error)
