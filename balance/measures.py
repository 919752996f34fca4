"""Everything that can be measured in a set-up's games, by the name that commands take."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from meeplegym.balance.estimates import RISK, Reading, Sample
from meeplegym.balance.pages.wording import opening, spoken
from meeplegym.benchmarks.intervals import Estimate
from meeplegym.benchmarks.simulation.results import Results
from meeplegym.envs.core.errors import InputError, unknown
from meeplegym.envs.core.metrics import Metric
from meeplegym.envs.core.packs.schema import Table
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.state import DRAW
from meeplegym.envs.registry import spec_of
from meeplegym.envs.runtime.setup import Setup

EVERY_PLAYER = "players"
ROUNDS = "rounds"
WINS_BY = "Wins by"
WITH, AGAINST = "with", "against"


@dataclass(frozen=True)
class Side:
    name: str
    seats: tuple[int, ...]

    @property
    def words(self) -> str:
        return spoken(self.name)

    def mean(self, by_seat: np.ndarray) -> np.ndarray:
        total: np.ndarray = by_seat[:, self.seats[0]].astype(np.float32)
        for seat in self.seats[1:]:
            total += by_seat[:, seat]
        total /= len(self.seats)
        return total

    def wins(self, results: Results) -> np.ndarray:
        """The share of its seats that won each game."""
        return self.mean(results.metrics["won"])


def sides(setup: Setup) -> list[Side]:
    """The seats that win together, automated ones included."""
    teams = setup.seating.teams or {name: (name,) for name in setup.seat_names}
    return [Side(name, tuple(map(setup.seat_names.index, own))) for name, own in teams.items()]


def main_side(setup: Setup) -> Side:
    """Whose win rate speaks for the table, where no one seat is concerned."""
    if setup.seating.alike and len(setup.teams) > 1:
        return Side(EVERY_PLAYER, setup.agent_seats)
    return next((side for side in sides(setup) if side.name in setup.teams), sides(setup)[0])


def cannot_lose(results: Results, side: Side) -> bool:
    """Rivals taken together, one of whom always wins: nothing that they share can favour them."""
    rewards = results.outcomes.rewards[:, list(side.seats)]
    return side not in sides(results.setup) and bool((rewards.max(axis=1) >= DRAW).all())


def named_sides(setup: Setup) -> dict[str, Side]:
    seats = (Side(name, (seat,)) for seat, name in enumerate(setup.seat_names))
    return {side.name: side for side in (*sides(setup), main_side(setup), *seats)}


def categories(setup: Setup, metric: Metric) -> list[tuple[str, str]]:
    """Each label, and how a player reads it. Labels that read alike are told apart."""
    if not metric.categories:
        return []
    words = metric.categories.words(setup.pack)
    named = zip(metric.categories.labels(setup.pack), words, strict=True)
    return [(id_, name if words.count(name) == 1 else f"{name} ({id_})") for id_, name in named]


@dataclass(frozen=True)
class Measure:
    name: str
    title: str
    group: str
    share: bool
    sample: Callable[[Results], Sample]
    headline: bool = False

    def estimate(self, reading: Reading, risk: float = RISK) -> Estimate:
        return reading.share(risk) if self.share else reading.interval(risk)

    def margin(self, margin: float, size: float) -> float:
        """A share's margin is in points. A count's is that part of its size, or of one."""
        return margin if self.share else margin * max(abs(size), 1)


def measures(setup: Setup) -> dict[str, Measure]:
    found: dict[str, Measure] = {}
    for measure in _measures(setup):
        found.setdefault(measure.name, measure)
    return found


def measure_named(setup: Setup, name: str) -> Measure | None:
    """It also knows single seats, and the ids of a report's fairness.csv."""
    known = measures(setup)
    for side in named_sides(setup).values():
        known.setdefault(f"wins.{side.name}", _win_rate(side))
    return known.get(name) or _held_measure(setup, str(name))


def find_measure(setup: Setup, name: str) -> Measure:
    if not (found := measure_named(setup, name)):
        hint = f". `meeplegym balance metrics {spec_of(setup.game)}` lists them all"
        raise InputError(unknown("metric", name, measures(setup)) + hint)
    return found


@dataclass(frozen=True)
class _Held:
    """A label that is dealt at set-up to one of some seats, or to the table."""

    metric: Metric
    label: int
    words: str
    seats: tuple[int, ...]

    def by(self, results: Results, seat: int) -> np.ndarray:
        values = results.metrics[self.metric.name]
        held: np.ndarray = (values[:, seat] if self.metric.per_seat else values) == self.label
        return held


def _held(setup: Setup, key: str) -> _Held | None:
    """From `metric.label` or `metric.side.label`."""
    for metric in (metric for metric in setup.game.metrics if metric.drawn):
        groups = {f".{side.name}": side.seats for side in sides(setup) if metric.per_seat}
        groups[""] = tuple(range(len(setup.seat_names))) if metric.per_seat else (NONE,)
        for label, (id_, words) in enumerate(categories(setup, metric)):
            for side, seats in groups.items():
                if key == f"{metric.name}{side}.{id_}":
                    return _Held(metric, label, words, seats)
    return None


def _held_measure(setup: Setup, name: str) -> Measure | None:
    own, *pair = re.split(rf"\.({WITH}|{AGAINST})\.", name.removeprefix("wins."), maxsplit=1)
    first, second = _held(setup, own), _held(setup, pair[1]) if pair else None
    if not (name.startswith("wins.") and first and first.metric.per_seat) or (pair and not second):
        return None
    team_of = {seat: team.seats for team in sides(setup) for seat in team.seats}

    def meets(seat: int, other: int) -> bool:
        assert second
        if first.metric is not second.metric and set(first.seats) & set(second.seats):
            return other == seat
        return other != seat and (other in (NONE, *team_of[seat])) == (pair[0] == WITH)

    def sample(results: Results) -> Sample:
        wins, chances = np.zeros((2, results.games))
        for seat in first.seats:
            held = first.by(results, seat).astype(int)
            if second:
                held *= sum(second.by(results, n) for n in second.seats if meets(seat, n))
            wins += held * results.metrics["won"][:, seat]
            chances += held
        return Sample(wins, chances)

    title = f"Win rate of {first.words}" + (f" {pair[0]} {second.words}" if second else "")
    return Measure(name, title, f"{WINS_BY} {spoken(first.metric.name)}", True, sample)


def _win_rate(side: Side, headline: bool = True) -> Measure:
    title = f"Win rate of {side.words}"
    return Measure(
        f"wins.{side.name}", title, "Who wins", True, lambda r: Sample(side.wins(r)), headline
    )


def _measures(setup: Setup) -> Iterator[Measure]:
    yield from map(_win_rate, sides(setup))
    yield _win_rate(main_side(setup), headline=False)
    yield Measure("draws", "Drawn games", "Who wins", True, _draws)
    for place, reason in enumerate(setup.end_reasons):
        title, sample = f"Ending: {spoken(reason)}", partial(_ending, place)
        yield Measure(f"ending.{reason}", title, "How games end", True, sample)
    for metric in sorted(setup.game.metrics, key=lambda metric: metric.name != ROUNDS):
        yield from (_categories if metric.categories else _counts)(setup, metric)


def _draws(results: Results) -> Sample:
    return Sample((results.outcomes.rewards == DRAW).any(axis=1))


def _ending(reason: int, results: Results) -> Sample:
    return Sample(results.outcomes.ends == reason)


def _counts(setup: Setup, metric: Metric) -> Iterator[Measure]:
    title = opening(spoken(metric.name))
    if not metric.per_seat:
        sample = partial(_count, metric, None)
        yield Measure(metric.name, title, "Averages", False, sample, metric.name == ROUNDS)
        return
    for side in (main_side(setup), *sides(setup)):
        name, sample = f"{metric.name}.{side.name}", partial(_count, metric, side)
        yield Measure(name, f"{title}: {side.words}", "Averages", False, sample)


def _count(metric: Metric, side: Side | None, results: Results) -> Sample:
    values = results.metrics[metric.name]
    return Sample(side.mean(values) if side else values)


def is_acquired(metric: Metric) -> bool:
    """A component that a seat comes by in play, such as a class: both cause and effect."""
    return metric.per_seat and not metric.drawn and isinstance(metric.categories, Table)


def _categories(setup: Setup, metric: Metric) -> Iterator[Measure]:
    kind, side = spoken(metric.name), main_side(setup)
    for place, (label, words) in enumerate(categories(setup, metric)):
        if metric.drawn or is_acquired(metric):
            whose = words if metric.per_seat else f"{side.words} with {words}"
            name, sample = f"wins.{metric.name}.{label}", partial(_wins_with, metric, place, side)
            yield Measure(name, f"Win rate of {whose}", f"{WINS_BY} {kind}", True, sample)
        if not metric.drawn:
            name, sample = f"{metric.name}.{label}", partial(_frequency, metric, place)
            yield Measure(name, f"{opening(kind)}: {words}", opening(kind), True, sample)


def _by_game(flags: np.ndarray) -> np.ndarray:
    counts: np.ndarray = np.einsum("ij->i", flags.view(np.int8)) if flags.ndim > 1 else flags
    return counts


def _wins_with(metric: Metric, label: int, side: Side, results: Results) -> Sample:
    has = results.metrics[metric.name] == label
    won = _by_game(has & results.metrics["won"]) if metric.per_seat else has * side.wins(results)
    return Sample(won, _by_game(has))


def _frequency(metric: Metric, label: int, results: Results) -> Sample:
    """Among the games, or the seats, to which any label applies."""
    values = results.metrics[metric.name]
    return Sample(_by_game(values == label), _by_game(values != NONE))
