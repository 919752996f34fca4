"""One or two numbers of a pack, turned through their ranges."""

import itertools
from collections.abc import Callable
from functools import partial

from meeplegym.balance.experiments.ranges import Ranges, combinations, point_text
from meeplegym.balance.lab import Job, Lab
from meeplegym.balance.limits import common_limits
from meeplegym.balance.measures import Measure
from meeplegym.balance.pages import plots
from meeplegym.balance.pages.draft import Draft, Finding, Panel, Row, Section, Table, cell
from meeplegym.balance.pages.wording import amount_range, columns, estimate_in, series
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.core.packs.patch import numbers

MOST_POINTS = 1000


def sweep(lab: Lab, ranges: Ranges, measures: list[Measure], games: int) -> Draft:
    if len(ranges) > 2:
        raise InputError("a sweep varies one or two numbers; `tune` can search more")
    if combinations(ranges) > MOST_POINTS:
        raise InputError(f"a sweep has at most {MOST_POINTS} points: take larger steps")
    grid = [dict(zip(ranges, own, strict=True)) for own in itertools.product(*ranges.values())]
    setups = [lab.setup.variant(patch=point) for point in grid]  # a mistake costs no games
    lab.expect(len(grid) * games)
    rows: dict[str, list[Row]] = {measure.name: [] for measure in measures}
    played = lab.play_each(Job(setup, lab.agents, games) for setup in setups)
    for point, results in zip(grid, played, strict=True):
        for measure in measures:
            if (reading := measure.sample(results).reading).games:
                found = columns("value", measure.estimate(reading))
                row = {"metric": measure.name, **point, **found, "games": reading.games}
                rows[measure.name].append(row)
    for name in (name for name, own in rows.items() if not own):
        raise InputError(f"{name} came up in none of these games, so it cannot be measured")
    now = numbers(lab.setup.pack)
    summary = (
        f"{lab.setup.game.title}: {len(grid)} settings of {series(list(ranges))}, with {games:,} "
        f"games at each. The pack now has {point_text({path: now[path] for path in ranges})}."
    )
    note = "Every setting met the same deals and dice. Each has its own 95% range."
    return Draft(
        f"{lab.setup.game.title}: a sweep",
        summary,
        [_extremes(measure, rows[measure.name], ranges) for measure in measures],
        [Section("The sweep", note, [_panel(m, rows[m.name], ranges) for m in measures])],
        common_limits(lab),
        _digest(grid, measures, rows),
    )


def _text(measure: Measure, row: Row) -> str:
    return amount_range(estimate_in(row, "value"), measure.share)


def _digest(
    grid: list[dict[str, int]], measures: list[Measure], rows: dict[str, list[Row]]
) -> list[list[str]]:
    paths = list(grid[0])
    cells = {(m.name, *map(r.get, paths)): _text(m, r) for m in measures for r in rows[m.name]}
    lines = [
        [*map(str, point.values()), *(cells.get((m.name, *point.values()), "") for m in measures)]
        for point in grid
    ]
    return [[*paths, *(measure.title for measure in measures)], *lines]


def _extremes(measure: Measure, rows: list[Row], ranges: Ranges) -> Finding:
    low, high = (pick(rows, key=lambda row: row["value"]) for pick in (min, max))
    ends = [
        f"{_text(measure, row)} at {point_text({path: row[path] for path in ranges})}"
        for row in (low, high)
    ]
    evidence = f"Lowest: {ends[0]}. Highest: {ends[1]}."
    if low["value_high"] >= high["value_low"]:
        evidence += " The ranges overlap, so these games show no clear effect."
    return Finding("Sweep", measure.title, evidence, measure.name)


def _panel(measure: Measure, rows: list[Row], ranges: Ranges) -> Panel:
    first, *second = ranges
    estimates = [estimate_in(row, "value") for row in rows]
    plot: Callable[[], str]
    if second:
        cells = {(r[first], r[second[0]]): estimate_in(r, "value") for r in rows}
        plot = partial(plots.heat_map, cells, first, second[0], measure.title, measure.share)
    else:
        xs = [row[first] for row in rows]
        plot = partial(plots.curve, xs, estimates, first, measure.title, measure.share)
    shown = {path: cell(path) for path in ranges} | {measure.title: partial(_text, measure)}
    return Panel(measure.title, "", Table("sweep", rows, shown), plot)
