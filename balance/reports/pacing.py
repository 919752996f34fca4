"""How long games last, how they end, and how often the lead changes hands."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from meeplegym.balance.estimates import mean_of
from meeplegym.balance.measures import ROUNDS, WINS_BY, Measure, main_side, measures, sides
from meeplegym.balance.pages import plots
from meeplegym.balance.pages.draft import Panel, Row, Section, Table, cell, grouped, ranged
from meeplegym.balance.pages.wording import amount_range, columns, estimate_in, spoken
from meeplegym.balance.reports.checks import Check, Judged
from meeplegym.balance.reports.fairness import SHOWN
from meeplegym.benchmarks.simulation.results import Results

TOPIC = "Pacing"
_TOO_OFTEN, _HARDLY_EVER, _MOST_BARS = 0.10, 0.05, 15
_USUAL_SPAN = 0.05, 0.5, 0.95


def pacing_checks(results: Results) -> list[Check]:
    return list(_checks(results))


def _checks(results: Results) -> Iterator[Check]:
    def line(measure: Measure, at: float, high: str = "", low: str = "") -> Check:
        found, name = measure.sample(results).reading, measure.title
        what = "Their share" if at == _TOO_OFTEN else f"The {name[0].lower()}{name[1:]}"
        return Check(
            measure.name, TOPIC, name, what, found.value, "", found.shifted(-at), high, low
        )

    setup, known = results.setup, measures(results.setup)
    yield line(known["draws"], _TOO_OFTEN, "Many games are drawn")
    for reason in (reason for reason in setup.end_reasons if reason.endswith(("limit", "time"))):
        yield line(
            known[f"ending.{reason}"], _TOO_OFTEN, f"Many games go to the limit ({spoken(reason)})"
        )
    side = main_side(setup)
    if len(sides(setup)) == 1 or len(side.seats) == len(setup.seat_names):
        yield line(known[f"wins.{side.name}"], _HARDLY_EVER, low="The game can hardly be won")
    if len(sides(setup)) == 1:
        easy = line(known[f"wins.{side.name}"], 1 - _HARDLY_EVER, "The game can hardly be lost")
        yield replace(easy, id=f"{easy.id}.ceiling")


def _distribution(name: str, title: str, values: np.ndarray, note: str) -> Panel:
    counts = np.bincount(np.maximum(values, 0))
    seen = np.flatnonzero(counts)
    shares = (counts[seen] / len(values)).tolist()
    rows = [
        {"what": name, "value": value, "share_of_games": share}
        for value, share in zip(seen.tolist(), shares, strict=True)
    ]
    shown = {title: cell("value"), "Games": cell("share_of_games", ".1%")}
    plot = partial(plots.histogram, seen.tolist(), shares, spoken(name))
    return Panel(title, note, Table("distributions", rows, shown), plot)


def _length(results: Results) -> Panel:
    rounds = results.metrics[ROUNDS]
    short, usual, long = np.quantile(rounds, _USUAL_SPAN, method="nearest").tolist()
    note = (
        f"A typical game lasts {usual} rounds, and nine in ten last from {short} to {long}. The "
        f"players make {results.decisions.mean():,.0f} decisions in all, on average."
    )
    return _distribution(ROUNDS, "Length", rounds, note)


def _lead(results: Results) -> Panel:
    changes = results.outcomes.lead_changes
    note = (
        f"The lead changes hands {amount_range(mean_of(changes).interval(), False)} times a game, "
        f"and in {(changes == 0).mean():.1%} of games not at all. The leader is whoever is clearly "
        "ahead by the game's own progress score."
    )
    return _distribution("lead_changes", "Lead changes", changes, note)


def _measured(results: Results) -> Iterator[Row]:
    for measure in measures(results.setup).values():
        if measure.group.startswith(WINS_BY) or not (found := measure.sample(results)).games:
            continue
        if not measure.share and not found.pulls.any() and not found.value:
            continue  # a count that does not apply to this side
        yield (
            {"metric": measure.name, "title": measure.title, "group": measure.group}
            | {"share": measure.share, "games": found.games}
            | columns("value", measure.estimate(found.reading))
        )


def _group_panel(results: Results, group: str, rows: list[Row]) -> Panel:
    share = rows[0]["share"]
    shown = {"What": cell("title"), "Share" if share else "Average": ranged("value", share)}
    table = Table("measures", rows, shown)
    if not share:
        return Panel(group, "At the end of a game.", table)
    common = sorted((row for row in rows if row["value"]), key=lambda row: -row["value"])
    marks = [
        plots.Mark(row["title"].partition(": ")[2] or row["title"], estimate_in(row, "value"))
        for row in common[:_MOST_BARS]
    ]
    metrics = results.setup.game.metrics
    meaning = next((m.meaning for m in metrics if rows[0]["metric"].startswith(f"{m.name}.")), "")
    note = f"{spoken(meaning)} Shares are of the cases to which it applies." if meaning else ""
    note += f" The {len(marks)} commonest are drawn." * (len(marks) < len(common))
    plot = partial(plots.bars, marks, "%") if marks else None
    return Panel(group, note.strip(), table, plot)


def pacing_section(results: Results, checks: list[Judged]) -> Section:
    groups = grouped(_measured(results), "group")
    panels = [_length(results)]
    if len(sides(results.setup)) > 1:
        panels.append(_lead(results))
    panels += (_group_panel(results, group, rows) for group, rows in groups.items())
    shown = {"Warning line" if name == "Expected" else name: show for name, show in SHOWN.items()}
    panels.append(Panel("Warning signs", "", Table("pacing", [c.row() for c in checks], shown)))
    return Section("Pacing", "How long games last and how they end, with 95% ranges.", panels)
