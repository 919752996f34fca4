"""Before and after a change, on the same deals and dice."""

from functools import partial

import numpy as np

from meeplegym.balance.estimates import RISK, Verdict, games_needed, within
from meeplegym.balance.lab import Job, Lab
from meeplegym.balance.limits import common_limits
from meeplegym.balance.measures import measures
from meeplegym.balance.pages import plots
from meeplegym.balance.pages.draft import (
    Contrast,
    Draft,
    Finding,
    Panel,
    Row,
    Section,
    Table,
    grouped,
    verdict,
)
from meeplegym.balance.pages.wording import (
    amount,
    columns,
    counted,
    estimate_in,
    gap_range,
    points,
    series,
)
from meeplegym.benchmarks.intervals import Estimate
from meeplegym.benchmarks.simulation.results import Results
from meeplegym.envs.runtime.setup import Setup

RISES, FALLS, STEADY = "rises", "falls", "no change that matters"
_COLOURS = {RISES: plots.ALARM, FALLS: plots.ALARM, STEADY: plots.CALM}
_MOST_FINDINGS = 8
_SHOWN = {
    "What": lambda row: row["title"],
    "Before": lambda row: amount(row["before"], row["share"]),
    "After": lambda row: amount(row["after"], row["share"]),
    "Change (range)": lambda row: gap_range(estimate_in(row, "change"), row["share"]),
    "Verdict": verdict,
}


def _verdict(change: Estimate, margin: float) -> str:
    if change.low > 0 or change.high < 0:
        return RISES if change.low > 0 else FALLS
    return STEADY if -margin < change.low and change.high < margin else Verdict.UNSURE.value


def changes(before: Results, after: Results, margin: float) -> list[Row]:
    """Half of the risk goes to the headline measures, and half to all the others."""
    old, new = measures(before.setup), measures(after.setup)
    read = []
    for name in (name for name in old if name in new):
        first, second = old[name].sample(before), new[name].sample(after)
        if first.games and second.games and (old[name].headline or first.value or second.value):
            read.append((old[name], first.value, second.value, first.change_to(second)))
    headlines = sum(measure.headline for measure, *_ in read)
    rows = []
    for measure, was, now, reading in read:
        risk = RISK / 2 / (headlines if measure.headline else len(read) - headlines)
        change = within(reading.interval(risk), was) if measure.share else reading.interval(risk)
        leeway = measure.margin(margin, was)
        word = _verdict(change, leeway)
        needed = games_needed(change, leeway, before.games) if word == Verdict.UNSURE else None
        rows.append(
            {"metric": measure.name, "title": measure.title, "group": measure.group}
            | {"headline": measure.headline, "share": measure.share, "games": reading.games}
            | {"before": was, "after": now, **columns("change", change)}
            | {"verdict": word, "games_needed": needed}
        )
    return rows


def _size(row: Row) -> float:
    """How far it surely moved."""
    least: float = min(abs(row["change_low"]), abs(row["change_high"]))
    return least if row["share"] else least / max(abs(row["before"]), 1) / 4


def _finding(row: Row, margin: float) -> Finding:
    share, change = row["share"], estimate_in(row, "change")
    was, now = amount(row["before"], share), amount(row["after"], share)
    small = share and max(-change.low, change.high) < margin
    evidence = f"A change of {gap_range(change, share)}, over {counted(row['games'], 'game')}."
    evidence += f" It is real, but under {points(margin)}." * small
    headline = f"{row['title']} {row['verdict']} from {was} to {now}"
    return Finding(row["group"], headline, evidence, row["metric"])


def _panel(group: str, rows: list[Row], margin: float) -> Panel:
    marks = [
        plots.Mark(r["title"], estimate_in(r, "change"), _COLOURS.get(r["verdict"], plots.UNSURE))
        for r in rows
    ]
    plot = partial(plots.dots, marks, "change, in percentage points", 0.0, margin)
    return Panel(group, "", Table("changes", rows, _SHOWN), plot if rows[0]["share"] else None)


def compare(lab: Lab, after: Setup, what: list[str], games: int, after_seed: int | None) -> Draft:
    lab.expect(2 * games)
    jobs = Job(lab.setup, lab.agents, games), Job(after, lab.agents, games, seed=after_seed)
    was, now = lab.play_each(jobs)
    rows = changes(was, now, lab.margin)
    moved = [row for row in rows if row["verdict"] in (RISES, FALLS)]
    moved.sort(key=lambda row: (not row["headline"], -_size(row)))
    steady = sum(row["verdict"] == STEADY for row in rows)
    paired = after_seed in (None, lab.seed)
    summary = (
        f"{lab.setup.game.title} with {series(what)}: {games:,} games before and after, on "
        f"{'the same' if paired else 'independent'} deals and dice. Of {len(rows)} measures, "
        f"{len(moved)} moved, {steady} showed {STEADY} and {len(rows) - len(moved) - steady} "
        "had too few games to tell."
    )
    if paired and all(map(np.array_equal, was.outcomes, now.outcomes)):
        summary += (
            " Every game came out the same: this set-up or these agents never meet the change."
        )
    note = (
        "Each line is the range in which the true change lies. Orange has moved, green is within "
        f"{points(lab.margin)} of no change, and grey needs more games. The ranges allow for the "
        f"number of measures: the chance of any false alarm on this page is at most {RISK:.0%}."
    )
    panels = [_panel(group, own, lab.margin) for group, own in grouped(rows, "group").items()]
    headlines = [row["metric"] for row in rows if row["headline"]]
    listed = [row for row in rows if row["headline"] or row in moved[:_MOST_FINDINGS]]
    return Draft(
        f"{lab.setup.game.title}: before and after",
        summary,
        [_finding(row, lab.margin) for row in moved[:_MOST_FINDINGS]],
        [Section("What changed", note, panels)],
        [*common_limits(lab), "Players learn nothing from the change, except with --adapt."],
        Table("changes", listed, _SHOWN).texts(),
        contrasts=[Contrast("before and after", lab.setup, after, headlines)],
    )
