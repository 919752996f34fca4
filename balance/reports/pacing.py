"""How long games last, how they end, and how often the lead changes hands."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from meeplegym.agents.specs import specs_in
from meeplegym.balance.estimates import Sample, mean_of
from meeplegym.balance.lab import Job, Lab
from meeplegym.balance.measures import ROUNDS, WINS_BY, Measure, Side, main_side, measures, sides
from meeplegym.balance.pages import plots
from meeplegym.balance.pages.draft import Panel, Row, Section, Table, cell, grouped, ranged
from meeplegym.balance.pages.wording import amount_range, columns, estimate_in, spoken
from meeplegym.balance.reports.checks import Check, Judged
from meeplegym.balance.reports.fairness import SHOWN
from meeplegym.benchmarks.simulation.results import Results

TOPIC, WAYS = "Pacing", "Ways to win"
_MOST, _AS_GOOD_AS_NEVER, _FEWEST_ENDINGS = 0.5, 0.01, 3
_TOO_OFTEN, _HARDLY_EVER, _MOST_BARS = 0.10, 0.05, 15
_USUAL_SPAN = 0.05, 0.5, 0.95


def pacing_checks(results: Results, ways: Mapping[str, Side]) -> list[Check]:
    return [*_checks(results), *_passing(results), *_unused_ways(results, ways)]


def ways_to_win(lab: Lab, games: int) -> dict[str, Side]:
    """The endings that are seen to give a side the win when it, or its rivals, play at random."""
    setup, given = lab.setup, specs_in(lab.agents)
    usual = dict(zip(setup.agents, given * len(setup.agents), strict=False))
    careless = [*list(setup.teams.values())[:2], setup.agents]
    line_ups = {tuple(seat in own for seat in usual): None for own in careless if own}
    jobs = (
        Job(setup, ["random" if x else a for x, a in zip(own, usual.values(), strict=True)], games)
        for own in line_ups
    )
    candidates = [main_side(setup)] if setup.seating.alike else sides(setup)
    found = {}
    for results in lab.play_each(jobs):
        for place, reason in enumerate(setup.end_reasons):
            ended = results.endings == place
            for side in candidates if ended.sum() >= _FEWEST_ENDINGS else ():
                if side.wins(results)[ended].all() or (
                    len(candidates) == 1 and side.wins(results)[ended].any()
                ):
                    found[reason] = side
    return {reason: side for reason, side in found.items() if not reason.endswith("limit")}


def _unused_ways(results: Results, ways: Mapping[str, Side]) -> Iterator[Check]:
    known = measures(results.setup)
    for reason, side in ways.items():
        measure = known[f"ending.{reason}"]
        found = measure.sample(results).reading
        yield Check(
            f"{measure.name}.floor",
            WAYS,
            measure.title,
            "The share of games that end so",
            found.value,
            "",
            found.shifted(-_AS_GOOD_AS_NEVER),
            if_low=f"A way for {side.words} to win hardly ever happens ({spoken(reason)})",
        )


def _passing(results: Results) -> Iterator[Check]:
    setup = results.setup
    for metric in setup.game.metrics:
        for side in [main_side(setup)] if setup.seating.alike else sides(setup):
            if metric.instead_of:
                passed = side.mean(results.metrics[metric.name])
                played = side.mean(results.metrics[metric.instead_of.name])
                found = Sample(passed, passed + played).reading
                yield Check(
                    f"{metric.name}.{side.name}.share",
                    TOPIC,
                    f"Turns passed: {side.words}",
                    f"The share of {spoken(metric.name)}",
                    found.value,
                    "",
                    found.shifted(-_MOST),
                    f"Most turns of {side.words} are passed",
                )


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
    panels.append(
        Panel("Warning signs", "", Table("pacing", [c.row(results.games) for c in checks], shown))
    )
    return Section("Pacing", "How long games last and how they end, with 95% ranges.", panels)
