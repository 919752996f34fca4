"""Whether seats, sides and whatever is dealt at set-up have equal chances."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations_with_replacement, islice

import numpy as np

from meeplegym.balance import plots
from meeplegym.balance.estimates import cell_means, mean_of
from meeplegym.balance.measures import categories, main_side, sides
from meeplegym.balance.study import Panel, Section, Table, cell, ranged
from meeplegym.balance.survey.checks import BALANCED, WRONG, Check, Judged
from meeplegym.balance.wording import opening, points, spoken
from meeplegym.benchmarks.results import Results
from meeplegym.envs.core.metrics import Metric
from meeplegym.envs.core.records import NONE

COLOURS = {WRONG: plots.ALARM, BALANCED: plots.CALM}
_MOST_MATCHUPS, _MOST_CELLS, _MOST_PLOTTED, _FITTING_PASSES = 4, 700, 40, 12
SHOWN = {
    "What": cell("name"),
    "Games": cell("games", ","),
    "Rate": cell("rate", ".1%"),
    "Expected": cell("expected", ".1%"),
    "Gap (range)": ranged("gap", signed=True),
    "Verdict": cell("verdict"),
}


def fairness_checks(results: Results) -> list[Check]:
    drawn = _drawn(results)
    return [
        *_side_checks(results),
        *(check for metric in drawn for check in _label_checks(results, metric)),
        *(check for matchup in matchups(results) for check in matchup.checks()),
    ]


def _side_checks(results: Results) -> Iterator[Check]:
    setup, teams = results.setup, sides(results.setup)
    wins = [team.wins(results) for team in teams]
    even = np.mean(wins, axis=0)
    topic = "Seats" if setup.seating.alike and not setup.seating.automated else "Sides"
    for team, own in zip(teams, wins, strict=True) if len(teams) > 1 else ():
        yield Check(
            f"wins.{team.name}",
            topic,
            team.words,
            f"The win rate of {team.words}",
            mean_of(own).value,
            "an even share of",
            mean_of(own - even),
            f"The game favours {team.words}",
            f"The game is stacked against {team.words}",
        )


def _drawn(results: Results) -> list[Metric]:
    """Those that differed from game to game, in games whose result could differ too."""
    wins = main_side(results.setup).wins(results)
    return [
        metric
        for metric in results.setup.game.metrics
        if metric.drawn
        and metric.categories
        and np.ptp(results.metrics[metric.name], axis=0).any()
        and (metric.per_seat or not results.setup.seating.alike or _can_all_lose(results, wins))
    ]


def _can_all_lose(results: Results, wins: np.ndarray) -> bool:
    """Where one player always wins, nothing that all share can favour the players."""
    return len(results.setup.teams) < 2 or not wins.all()


def _holders(results: Results, metric: Metric) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
    """Each seat that gets a label, or NONE for the table, with its labels and wins by game."""
    labels = results.metrics[metric.name].astype(np.int64)
    if not metric.per_seat:
        yield NONE, labels, main_side(results.setup).wins(results)
        return
    for seat in range(labels.shape[1]):
        if (labels[:, seat] != NONE).any():
            yield seat, labels[:, seat], results.metrics["won"][:, seat].astype(np.float32)


def _entries(labels: np.ndarray, wins: np.ndarray, valid: np.ndarray) -> tuple[np.ndarray, ...]:
    """Games, labels, wins, and wins over what is usual for the seat."""
    games = np.flatnonzero(valid)
    return games, labels[games], wins[games], wins[games] - wins[games].mean(dtype=np.float64)


def _rates(cells: np.ndarray, values: np.ndarray) -> np.ndarray:
    rates: np.ndarray = np.bincount(cells, values) / np.maximum(np.bincount(cells), 1)
    return rates


def _label_checks(results: Results, metric: Metric) -> Iterator[Check]:
    parts = [_entries(own, wins, own != NONE) for _, own, wins in _holders(results, metric)]
    games, labels, wins, gaps = map(np.concatenate, zip(*parts, strict=True))
    kind, side = spoken(metric.name), main_side(results.setup).words
    names, rates = categories(results.setup, metric), _rates(labels, wins)
    for label, gap in cell_means(games, labels, gaps).items():
        id_, name = names[label]
        if metric.per_seat:
            what = f"The win rate with {name}"
            high, low = f"{name} wins too often", f"{name} wins too rarely"
        else:
            what = f"The win rate of {side} with {name}"
            high, low = (f"{name} makes the game {x} for {side}" for x in ("easier", "harder"))
        id_, rate = f"wins.{metric.name}.{id_}", float(rates[label])
        yield Check(id_, opening(kind), name, what, rate, "an average of", gap, high, low)


@dataclass(frozen=True)
class Matchup:
    """Two things that meet in a game. The wins are those of whoever has the first."""

    results: Results
    first: Metric
    second: Metric
    link: str
    games: np.ndarray
    cells: np.ndarray
    wins: np.ndarray
    gaps: np.ndarray

    @property
    def topic(self) -> str:
        return opening(f"{spoken(self.first.name)} {self.link} {spoken(self.second.name)}")

    def names(self, cell: int) -> tuple[tuple[str, str], tuple[str, str]]:
        rows, columns = self._labels
        return rows[cell // len(columns)], columns[cell % len(columns)]

    @cached_property
    def _labels(self) -> list[list[tuple[str, str]]]:
        return [categories(self.results.setup, metric) for metric in (self.first, self.second)]

    def checks(self) -> Iterator[Check]:
        """Each pair's wins, beyond what the two strengths add up to."""
        rows, columns = np.divmod(self.cells, len(self._labels[1]))
        left, rates = self.gaps, _rates(self.cells, self.wins)
        for labels in (rows, columns) * _FITTING_PASSES:
            left = left - _rates(labels, left)[labels]
        for place, gap in cell_means(self.games, self.cells, left).items():
            (one, name), (other, partner) = self.names(place)
            if self.first is self.second and self.link == "with" and one > other:
                continue
            pair = f"{name} {self.link} {partner}"
            yield Check(
                f"wins.{self.first.name}.{one}.{self.link}.{self.second.name}.{other}",
                self.topic,
                pair,
                f"The win rate of {pair}",
                float(rates[place]),
                "what their separate strengths predict,",
                gap,
                f"{name} does unusually well {self.link} {partner}",
                f"{name} does unusually badly {self.link} {partner}",
            )

    def plot(self) -> str:
        found = {
            (self.names(place)[0][1], self.names(place)[1][1]): reading.share()
            for place, reading in cell_means(self.games, self.cells, self.wins).items()
        }
        axes = spoken(self.first.name), f"{self.link} {spoken(self.second.name)}"
        return plots.heat_map(found, *axes, "win rate")


def matchups(results: Results) -> list[Matchup]:
    drawn = sorted(_drawn(results), key=lambda metric: not metric.per_seat)
    pairs = sorted(combinations_with_replacement(drawn, 2), key=lambda pair: pair[0] is pair[1])
    found = (_matchup(results, *pair) for pair in pairs if pair[0].per_seat)
    return list(islice(filter(None, found), _MOST_MATCHUPS))


def _matchup(results: Results, first: Metric, second: Metric) -> Matchup | None:
    height, width = (len(results.labels[metric.name]) for metric in (first, second))
    own, others = list(_holders(results, first)), list(_holders(results, second))
    same_seat = first is not second and {h[0] for h in own} & {h[0] for h in others}
    team_of = {seat: team for team in sides(results.setup) for seat in team.seats}
    by_link: dict[str, list[tuple[np.ndarray, ...]]] = {}
    for seat, labels, wins in own:
        for other, partners, _ in others:
            valid = (labels != NONE) & (partners != NONE)
            if (other == seat) == bool(same_seat) and valid.any():
                link = "with" if other in (NONE, *team_of[seat].seats) else "against"
                by_link.setdefault(link, []).append(
                    _entries(labels * width + partners, wins, valid)
                )
    if not by_link or height * width > _MOST_CELLS:
        return None
    link = min(by_link)
    return Matchup(
        results, first, second, link, *map(np.concatenate, zip(*by_link[link], strict=True))
    )


def fairness_section(results: Results, checks: list[Judged], margin: float) -> Section:
    topics: dict[str, list[Judged]] = {}
    for one in checks:
        topics.setdefault(one.check.topic, []).append(one)
    grids, panels = {matchup.topic: matchup for matchup in matchups(results)}, []
    for topic, own in topics.items():
        own.sort(key=lambda one: -one.gap.value)
        table = Table("fairness", [one.row() for one in own], SHOWN)
        if topic in grids:
            note = "Win rates with 95% ranges. The table allows for the strength of each alone."
            panels.append(Panel(topic, note, table, grids[topic].plot))
            continue
        least = sorted((one.size for one in own), reverse=True)[:_MOST_PLOTTED][-1]
        marks = [_mark(one) for one in own if one.size >= least]
        plot = partial(plots.dots, marks, "win rate over what is expected, in points", 0.0, margin)
        note = f"The {len(marks)} of {len(own)} that stand out most." * (len(marks) < len(own))
        panels.append(Panel(topic, note, table, plot))
    note = (
        "Each dot is a win rate, and its line is the range in which the true rate lies. Orange "
        f"looks wrong. Green is balanced, within {points(margin)} of its due. Grey is unsure."
    )
    return Section("Fairness", note if panels else "This set-up has no rivals to compare.", panels)


def _mark(one: Judged) -> plots.Mark:
    label = f"{one.check.name} ({one.check.rate:.1%})"
    return plots.Mark(label, one.gap, COLOURS.get(one.word, plots.UNSURE))
