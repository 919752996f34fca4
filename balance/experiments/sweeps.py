"""One or two numbers or options, turned through their ranges."""

import itertools
from collections.abc import Callable, Sequence
from functools import partial

from meeplegym.balance.experiments.ranges import Ranges, combinations, plain, point_text
from meeplegym.balance.lab import Job, Lab
from meeplegym.balance.limits import common_limits
from meeplegym.balance.measures import Measure, find_measure, measure_named, measures
from meeplegym.balance.pages import plots
from meeplegym.balance.pages.draft import Draft, Finding, Panel, Row, Section, Table, cell
from meeplegym.balance.pages.wording import amount_range, columns, estimate_in, series
from meeplegym.balance.versions import Versions
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.runtime.setup import Setup

MOST_POINTS = 1000
Grid = list[tuple[Row, Setup]]


def grid_of(versions: Versions, ranges: Ranges) -> Grid:
    """Every setting is made first, so that a mistake costs no games."""
    if len(ranges) > 2:
        raise InputError("a sweep varies one or two numbers; `tune` can search more")
    if combinations(ranges) > MOST_POINTS:
        raise InputError(f"a sweep has at most {MOST_POINTS} points: take larger steps")
    points = (dict(zip(ranges, own, strict=True)) for own in itertools.product(*ranges.values()))
    return [(plain(point), versions.changed(point)) for point in points]


def measures_of(grid: Grid, names: Sequence[str]) -> list[Measure]:
    """Options change the seats and sides, so a measure may belong to some settings only."""
    setups = list({setup.options: setup for _, setup in grid}.values())
    if not names:
        every = (measure for setup in setups for measure in measures(setup).values())
        return list({measure.name: measure for measure in every if measure.headline}.values())
    return [
        find_measure(next((own for own in setups if measure_named(own, name)), setups[0]), name)
        for name in dict.fromkeys(names)
    ]


def sweep(lab: Lab, grid: Grid, chosen: list[Measure], games: int) -> Draft:
    points = [point for point, _ in grid]
    ranges = {path: list(dict.fromkeys(point[path] for point in points)) for path in points[0]}
    lab.expect(len(grid) * games)
    rows: dict[str, list[Row]] = {measure.name: [] for measure in chosen}
    played = lab.play_each(Job(setup, lab.agents, games) for _, setup in grid)
    for point, results in zip(points, played, strict=True):
        for measure in filter(None, (measure_named(results.setup, name) for name in rows)):
            if (reading := measure.sample(results).reading).games:
                found = columns("value", measure.estimate(reading))
                row = {"metric": measure.name, **point, **found, "games": reading.games}
                rows[measure.name].append(row)
    for name in (name for name, own in rows.items() if not own):
        raise InputError(f"{name} came up in none of these games, so it cannot be measured")
    now = lab.versions.values
    summary = (
        f"{lab.setup.game.title}: {len(grid)} settings of {series(list(ranges))}, with {games:,} "
        f"games at each. The pack now has {point_text({path: now[path] for path in ranges})}."
    )
    note = "Every setting met the same deals and dice. Each has its own 95% range."
    return Draft(
        f"{lab.setup.game.title}: a sweep",
        summary,
        [_extremes(measure, rows[measure.name], ranges) for measure in chosen],
        [Section("The sweep", note, [_panel(m, rows[m.name], ranges) for m in chosen])],
        common_limits(lab),
        _digest(points, chosen, rows),
    )


def _text(measure: Measure, row: Row) -> str:
    return amount_range(estimate_in(row, "value"), measure.share)


def _digest(
    grid: list[Row], measures: list[Measure], rows: dict[str, list[Row]]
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
