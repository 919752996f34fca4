"""What is dealt or picked at set-up, and who won with it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from meeplegym.balance.measures import Side, cannot_lose, categories, main_side, sides
from meeplegym.balance.pages.wording import spoken
from meeplegym.benchmarks.simulation.results import Results
from meeplegym.envs.core.metrics import Metric
from meeplegym.envs.core.packs.schema import Table
from meeplegym.envs.core.records import NONE


class Holder(NamedTuple):
    """A seat, or NONE for the table, with its label and its wins in each game."""

    seat: int
    labels: np.ndarray
    wins: np.ndarray


class Entries(NamedTuple):
    """One for each time that a label, or a pair of them, was held."""

    games: np.ndarray
    cells: np.ndarray
    wins: np.ndarray
    gaps: np.ndarray
    """Wins over what is usual for the seat, so that a good seat flatters nothing."""

    @classmethod
    def of(cls, cells: np.ndarray, wins: np.ndarray) -> "Entries":
        games = np.flatnonzero(cells != NONE)
        return cls(games, cells[games], wins[games], wins[games] - wins[games].mean(dtype=float))

    @classmethod
    def joined(cls, parts: Sequence["Entries"]) -> "Entries":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


def means_by(cells: np.ndarray, values: np.ndarray) -> np.ndarray:
    means: np.ndarray = np.bincount(cells, values) / np.maximum(np.bincount(cells), 1)
    return means


@dataclass(frozen=True, eq=False)
class Draw:
    results: Results
    metric: Metric
    holders: list[Holder]
    side: Side | None = None
    """Where sides have different roles, each one's labels are compared among themselves."""

    @property
    def key(self) -> str:
        return self.metric.name + (f".{self.side.name}" if self.side else "")

    @property
    def words(self) -> str:
        return spoken(self.metric.name) + (f" ({self.side.words})" if self.side else "")

    @cached_property
    def names(self) -> list[tuple[str, str]]:
        return categories(self.results.setup, self.metric)

    def rows(self, id_: str) -> tuple[str, ...]:
        """A label's row of the pack, if it has one."""
        axis = self.metric.categories
        return (f"{axis.name}.{id_}",) if isinstance(axis, Table) else ()

    @property
    def variety(self) -> int:
        seen = np.unique([holder.labels for holder in self.holders])
        return int((seen != NONE).sum())


def draws(results: Results) -> list[Draw]:
    """Those that differed from game to game."""
    metrics = (m for m in results.setup.game.metrics if m.drawn and m.categories)
    found = (draw for metric in metrics for draw in _draws_of(results, metric))
    return [draw for draw in found if any(np.ptp(holder.labels) for holder in draw.holders)]


def _draws_of(results: Results, metric: Metric) -> Iterator[Draw]:
    setup, won = results.setup, results.metrics["won"]
    labels = results.metrics[metric.name].astype(np.int64)
    if not metric.per_seat:
        side = main_side(setup)
        if not cannot_lose(results, side):
            yield Draw(results, metric, [Holder(NONE, labels, side.wins(results))])
        return
    seats = np.flatnonzero((labels != NONE).any(axis=0)).tolist()
    holders = [Holder(seat, labels[:, seat], won[:, seat].astype(np.float32)) for seat in seats]
    teams = [team for team in sides(setup) if set(team.seats) & set(seats)]
    if (setup.seating.alike and not setup.seating.automated) or len(teams) < 2:
        yield Draw(results, metric, holders)
        return
    for team in teams:
        yield Draw(results, metric, [own for own in holders if own.seat in team.seats], team)
