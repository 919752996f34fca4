"""Pairs that do better or worse together than each does alone: hero and boss, faction and rival."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from meeplegym.balance.estimates import cell_means
from meeplegym.balance.measures import AGAINST, WITH, sides
from meeplegym.balance.pages import plots
from meeplegym.balance.reports.checks import Check
from meeplegym.balance.reports.draws import Draw, Entries, draws, means_by
from meeplegym.benchmarks.simulation.results import Results
from meeplegym.envs.core.records import NONE

MATCHUPS = "Matchups"
_MOST_MATCHUPS, _MOST_CELLS, _FITTING_PASSES = 4, 700, 12
_FEWEST_GAMES = 10


@dataclass(frozen=True)
class Matchup:
    """The wins are those of whoever has the first of the two."""

    first: Draw
    link: str
    second: Draw
    entries: Entries

    @property
    def topic(self) -> str:
        return f"{MATCHUPS}: {' '.join(self._axes)}"

    @property
    def _axes(self) -> tuple[str, str]:
        first, second = self.first, self.second
        if first.side and second.side and first.metric is second.metric:
            return first.side.words, f"{self.link} {second.side.words}"
        return first.words, f"{self.link} {second.words}"

    def _names(self, cell: int) -> tuple[tuple[str, str], tuple[str, str]]:
        row, column = divmod(cell, len(self.second.names))
        return self.first.names[row], self.second.names[column]

    def checks(self) -> Iterator[Check]:
        """Each pair's wins, beyond what the two strengths add up to."""
        games, cells, wins, left = self.entries
        for labels in np.divmod(cells, len(self.second.names)) * _FITTING_PASSES:
            left = left - means_by(labels, left)[labels]
        left = wins - np.clip(wins - left, 0, 1)  # two strengths can add up to over 100%
        rates = means_by(cells, wins)
        for cell, gap in cell_means(games, cells, left).items():
            (one, name), (other, partner) = self._names(cell)
            if self.first is self.second and self.link == WITH and one > other:
                continue
            pair = f"{name} {self.link} {partner}"
            yield Check(
                f"wins.{self.first.key}.{one}.{self.link}.{self.second.key}.{other}",
                self.topic,
                pair,
                f"The win rate of {pair}",
                float(rates[cell]),
                "a forecast from each one alone of",
                gap,
                f"{name} does unusually well {self.link} {partner}",
                f"{name} does unusually badly {self.link} {partner}",
                self.first.rows(one) + self.second.rows(other),
            )

    def plot(self) -> str:
        readings = cell_means(*self.entries[:3])
        fewest = min(_FEWEST_GAMES, max(reading.games for reading in readings.values()))
        found = {
            (self._names(cell)[0][1], self._names(cell)[1][1]): reading.share()
            for cell, reading in readings.items()
            if reading.games >= fewest
        }
        return plots.heat_map(found, *self._axes, "win rate")


def matchups(results: Results) -> list[Matchup]:
    """Pairs of what the game lists first. A second pick from the same set is left out."""
    kinds: dict[object, Draw] = {}
    for draw in sorted(draws(results), key=lambda draw: not draw.metric.per_seat):
        kinds.setdefault((id(draw.metric.categories), draw.side), draw)
    drawn = list(kinds.values())
    pairs = (
        (first, second)
        for place, second in enumerate(drawn)
        for first in drawn[: place + 1]
        if first.metric.per_seat
    )
    return list(islice(filter(None, (_matchup(*pair) for pair in pairs)), _MOST_MATCHUPS))


def _matchup(first: Draw, second: Draw) -> Matchup | None:
    """Two things that one seat holds are paired there. Otherwise seats are paired."""
    if first.variety * second.variety > _MOST_CELLS:
        return None
    if first is second and first.variety <= len(first.holders):
        return None  # as with turn order, the same ones meet in every game
    seats = [{holder.seat for holder in draw.holders} for draw in (first, second)]
    same_seat = first is not second and bool(seats[0] & seats[1])
    team_of = {seat: team for team in sides(first.results.setup) for seat in team.seats}
    by_link: dict[str, list[Entries]] = {}
    for own in first.holders:
        for other in second.holders:
            both = (own.labels != NONE) & (other.labels != NONE)
            if (other.seat == own.seat) == same_seat and both.any():
                link = WITH if other.seat in (NONE, *team_of[own.seat].seats) else AGAINST
                cells = np.where(both, own.labels * len(second.names) + other.labels, NONE)
                by_link.setdefault(link, []).append(Entries.of(cells, own.wins))
    link = AGAINST if AGAINST in by_link else WITH
    return Matchup(first, link, second, Entries.joined(by_link[link])) if by_link else None
