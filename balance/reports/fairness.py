"""Whether seats, sides and whatever is dealt at set-up have equal chances."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from meeplegym.balance.estimates import cell_means, mean_of
from meeplegym.balance.measures import categories, is_acquired, main_side, measures, sides
from meeplegym.balance.pages import plots
from meeplegym.balance.pages.draft import Panel, Row, Section, Table, cell, ranged, verdict
from meeplegym.balance.pages.wording import columns, estimate_in, opening, points, spoken
from meeplegym.balance.reports.checks import BALANCED, WRONG, Check, Judged
from meeplegym.balance.reports.draws import Draw, Entries, draws, means_by
from meeplegym.balance.reports.matchups import matchups
from meeplegym.benchmarks.simulation.results import Results

COLOURS = {WRONG: plots.ALARM, BALANCED: plots.CALM}
_MOST_PLOTTED = 40
SHOWN = {
    "What": cell("name"),
    "Games": cell("games", ","),
    "Rate": cell("rate", ".1%"),
    "Expected": cell("expected", ".1%"),
    "Gap (range)": ranged("gap", signed=True),
    "Verdict": verdict,
}


def fairness_checks(results: Results) -> list[Check]:
    return [
        *_side_checks(results),
        *(check for draw in draws(results) for check in _label_checks(draw)),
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


def _label_checks(draw: Draw) -> Iterator[Check]:
    entries = Entries.joined([Entries.of(own.labels, own.wins) for own in draw.holders])
    side, rates = main_side(draw.results.setup).words, means_by(entries.cells, entries.wins)
    for label, gap in cell_means(entries.games, entries.cells, entries.gaps).items():
        id_, name = draw.names[label]
        if draw.metric.per_seat:
            what = f"The win rate with this {spoken(draw.metric.name)}"
            subject = f"The {spoken(draw.metric.name)} “{name}”"
            high, low = f"{subject} wins too often", f"{subject} wins too rarely"
        else:
            what = f"The win rate of {side} with {name}"
            high, low = (f"{name} makes the game {x} for {side}" for x in ("easier", "harder"))
        head = f"wins.{draw.key}.{id_}", opening(draw.words), name, what
        yield Check(*head, float(rates[label]), "an average of", gap, high, low, draw.rows(id_))


def fairness_section(results: Results, checks: list[Judged], margin: float) -> Section:
    topics: dict[str, list[Judged]] = {}
    for one in checks:
        topics.setdefault(one.check.topic, []).append(one)
    grids, panels = {matchup.topic: matchup for matchup in matchups(results)}, []
    meanings = {opening(draw.words): draw.metric.meaning for draw in draws(results)}
    for topic, own in topics.items():
        own.sort(key=lambda one: -one.gap.value)
        table = Table("fairness", [one.row(results.games) for one in own], SHOWN)
        if topic in grids:
            note = "Win rates with 95% ranges. The table allows for the strength of each alone."
            panels.append(Panel(topic, note, table, grids[topic].plot))
            continue
        least = sorted((one.size for one in own), reverse=True)[:_MOST_PLOTTED][-1]
        marks = [_mark(one) for one in own if one.size >= least]
        plot = partial(plots.dots, marks, "win rate over what is expected, in points", 0.0, margin)
        note = f" The {len(marks)} of {len(own)} that stand out most." * (len(marks) < len(own))
        panels.append(Panel(topic, spoken(meanings.get(topic, "")) + note, table, plot))
    panels += _acquired(results)
    note = (
        "Each dot is a win rate, and its line is the range in which the true rate lies. Orange "
        f"looks wrong. Green is balanced, within {points(margin)} of its due. Grey is unsure."
    )
    return Section("Fairness", note if panels else "This set-up has no rivals to compare.", panels)


def _acquired(results: Results) -> Iterator[Panel]:
    known = measures(results.setup)
    for metric in filter(is_acquired, results.setup.game.metrics):
        rows: list[Row] = []
        for label, name in categories(results.setup, metric):
            id_ = f"wins.{metric.name}.{label}"
            if (found := known[id_].sample(results).reading).games:
                head = {"id": id_, "name": name, "games": found.games}
                rows.append(head | columns("wins", found.share()))
        rows.sort(key=lambda row: -row["wins"])
        marks = [plots.Mark(row["name"], estimate_in(row, "wins")) for row in rows]
        shown = {"What": cell("name"), "Games": cell("games", ","), "Win rate": ranged("wins")}
        note = (
            f"{metric.meaning} It is gained in play, so a high win rate may only show who was "
            "ahead already, and gets no verdict. Card strength tests cause and effect."
        )
        if rows:
            plot = partial(plots.dots, marks[:_MOST_PLOTTED], "win rate (%), with its 95% range")
            yield Panel(opening(spoken(metric.name)), note, Table("acquired", rows, shown), plot)


def _mark(one: Judged) -> plots.Mark:
    label = f"{one.check.name} ({one.check.rate:.1%})"
    return plots.Mark(label, one.gap, COLOURS.get(one.word, plots.UNSURE))
