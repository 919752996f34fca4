"""Searches a pack's numbers for a target, and confirms the answer on games it has not seen."""

import shlex
from collections.abc import Mapping
from functools import partial
from operator import itemgetter

import tomli_w

from meeplegym.balance.estimates import RISK
from meeplegym.balance.experiments.ranges import Ranges, are_numbers, combinations, plain
from meeplegym.balance.experiments.target_search import FINALISTS, Point, Search
from meeplegym.balance.experiments.targets import MISSED, REACHED, Target
from meeplegym.balance.lab import FRESH, Lab
from meeplegym.balance.limits import common_limits
from meeplegym.balance.pages import plots
from meeplegym.balance.pages.draft import (
    Contrast,
    Draft,
    Finding,
    Panel,
    Row,
    Section,
    Table,
    cell,
    ranged,
)
from meeplegym.balance.pages.wording import (
    amount,
    amount_range,
    columns,
    estimate_in,
    points,
    series,
)
from meeplegym.balance.versions import option_flags, split

PATCH_FILE = "patch.toml"
FINAL_FACTOR, CONFIRM_FACTOR = 4, 5
"""The best few settings meet again on more games, and the winner is confirmed on more still."""


def tune(
    lab: Lab,
    ranges: Ranges,
    targets: list[Target],
    trials: int,
    games: int,
    earlier: Mapping[str, object],
) -> Draft:
    """`earlier` is the patch that the lab's pack already has. The patch written includes it."""
    search, settings = Search(lab, ranges, targets), min(trials, combinations(ranges))
    lab.expect(games * (settings + FINAL_FACTOR * min(FINALISTS, settings) + 2 * CONFIRM_FACTOR))
    search.explore(trials, games)
    best, fresh = search.winner(FINAL_FACTOR * games), CONFIRM_FACTOR * games
    before, after = (search.read(point, fresh, 2 * FRESH) for point in (search.now, best))
    rows = []
    for target, was, now in zip(targets, before, after, strict=True):
        measure, found = target.measure, target.measure.estimate(now, RISK / len(targets))
        rows.append(
            {"metric": measure.name, "title": measure.title, "share": measure.share}
            | {"target": target.value, "before": was.value if was.games else None}
            | columns("after", found)
            | {"games": now.games, "verdict": target.verdict(found, lab.margin)}
            | {"games_needed": target.games_needed(found, lab.margin, games)}
        )
    shown = {
        "What": cell("title"),
        "Target": lambda row: amount(row["target"], row["share"]),
        "Before": _before,
        "After (range)": lambda row: amount_range(estimate_in(row, "after"), row["share"]),
        "Verdict": cell("verdict"),
    }
    confirmed = Table("confirmation", rows, shown)
    tuned = lab.versions.changed(search.patch(best))
    patch, options = split({**earlier, **search.patch(best)})
    flags = shlex.join(word for flag in option_flags(options) for word in flag)
    text = f"# Play it with {flags}\n" * bool(flags) + tomli_w.dumps(patch)
    note = (
        f"The best setting played {fresh:,} games that the search never saw. A target is reached "
        f"if the whole range lies within {points(lab.margin)} of it, or {100 * lab.margin:.3g}% "
        "for an average."
    )
    panels = [
        Panel("", "", confirmed),
        Panel(PATCH_FILE, "Give it to --patch.", listing=text.splitlines()),
    ]
    return Draft(
        f"{lab.setup.game.title}: tuning",
        _summary(search, best, rows),
        list(map(_finding, rows)),
        [Section("Confirmation", note, panels), _search_section(search, games)],
        [*common_limits(lab), "The target holds against these agents, and not against all."],
        confirmed.texts(),
        {PATCH_FILE: text},
        {"patch": patch, "reached": all(row["verdict"] == REACHED for row in rows)}
        | ({"option_flags": flags} if flags else {}),
        [Contrast("before and after", lab.setup, tuned, [t.measure.name for t in targets])],
    )


def _summary(search: Search, best: Point, rows: list[Row]) -> str:
    moves = zip(search.ranges, best, search.now, strict=True)
    setting = ", ".join(f"{path} = {new} (from {old})" for path, new, old in moves)
    text = f"The best of {len(search.tried)} settings is {setting}."
    if search.refused:
        text += f" {len(search.refused)} more could not be measured ({search.first_refusal})."
    if any(row["verdict"] == MISSED for row in rows):
        ranges = zip(search.ranges.items(), best, strict=True)
        ends = [p for (p, own), x in ranges if are_numbers(own) and x in (own[0], own[-1])]
        advice = f"widen the range of {series(ends)}" if ends else "take finer steps"
        text += f" It misses the target: {advice}, or vary another number."
    return text


def _before(row: Row) -> str:
    return "never seen" if row["before"] is None else amount(row["before"], row["share"])


def _finding(row: Row) -> Finding:
    share = row["share"]
    outcome = {REACHED: "is reached", MISSED: "is missed"}.get(row["verdict"], "is not confirmed")
    evidence = (
        f"It was {_before(row)} and is now "
        f"{amount_range(estimate_in(row, 'after'), share)}, over {row['games']:,} fresh games."
    )
    if row["games_needed"]:
        evidence += f" About {row['games_needed']:,} --games would settle it."
    headline = f"{row['title']}: the target of {amount(row['target'], share)} {outcome}"
    return Finding("Target", headline, evidence, row["metric"])


def _search_section(search: Search, games: int) -> Section:
    panels, (path, *others) = [], search.ranges
    for place, target in enumerate(search.targets):
        measure = target.measure
        rows: list[Row] = [
            {"metric": measure.name, "trial": number, **plain(search.patch(point))}
            | {"games": games}
            | columns("value", measure.estimate(readings[place]))
            for number, (point, readings) in enumerate(search.tried.items(), 1)
        ]
        across = "trial" if others else path
        rows.sort(key=itemgetter(across))
        xs, found = [row[across] for row in rows], [estimate_in(row, "value") for row in rows]
        plot = partial(
            plots.curve, xs, found, across, measure.title, measure.share, target.value, not others
        )
        shown = {name: cell(name) for name in ("trial", *search.ranges)}
        shown[measure.title] = ranged("value", measure.share)
        panels.append(Panel(measure.title, "", Table("trials", rows, shown), plot))
    return Section("The search", f"Each setting played the same {games:,} games.", panels)
