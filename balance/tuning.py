"""Searches a pack's numbers for a target, and confirms the answer on games it has not seen."""

import itertools
import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from operator import itemgetter

import tomli_w

from meeplegym.balance import plots
from meeplegym.balance.estimates import RISK, Reading, Verdict
from meeplegym.balance.lab import FRESH, Job, Lab
from meeplegym.balance.limits import common_limits
from meeplegym.balance.measures import Measure, find_measure
from meeplegym.balance.ranges import Ranges, combinations
from meeplegym.balance.study import Draft, Finding, Panel, Row, Section, Table, cell, ranged
from meeplegym.balance.wording import amount, amount_range, columns, estimate_in, points, series
from meeplegym.benchmarks.intervals import Estimate
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.core.packs.patch import numbers
from meeplegym.envs.core.packs.source import PackError
from meeplegym.envs.core.setup import Setup

PATCH_FILE = "patch.toml"
REACHED, MISSED = "reached", "missed"
FINALISTS, FINAL_FACTOR, CONFIRM_FACTOR = 4, 2, 4
"""The best few settings meet again on more games, and the winner is confirmed on more still."""
_CHANGE_COST = 0.1
"""Of moving a number across its whole range, where missing a target by the margin costs 1."""
_ASKS_A_TRIAL = 5

Point = tuple[int, ...]


@dataclass(frozen=True)
class Target:
    measure: Measure
    value: float

    def margin(self, margin: float) -> float:
        return self.measure.margin(margin, self.value)

    def verdict(self, found: Estimate, margin: float) -> str:
        low, high = self.value - self.margin(margin), self.value + self.margin(margin)
        if low <= found.low and found.high <= high:
            return REACHED
        return MISSED if found.high < low or high < found.low else Verdict.UNSURE.value


def read_targets(setup: Setup, targets: Mapping[str, float | str]) -> list[Target]:
    if not isinstance(targets, Mapping) or not targets:
        raise InputError("name a target, as in --target METRIC=VALUE")
    found = []
    for name, given in targets.items():
        measure, text = find_measure(setup, name), str(given).strip()
        try:
            value = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        except ValueError:
            value = math.nan
        if measure.share and not 0 <= value <= 1:
            raise InputError(f"the target of {name} is a share, such as 50% or 0.5; not {text!r}")
        if not measure.share and (not math.isfinite(value) or text.endswith("%")):
            raise InputError(f"the target of {name} is a plain number, not {text!r}")
        found.append(Target(measure, value))
    return found


@contextmanager
def _quiet_optuna() -> Iterator[None]:
    import optuna

    before = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    try:
        yield
    finally:
        optuna.logging.set_verbosity(before)


class _Search:
    def __init__(self, lab: Lab, ranges: Ranges, targets: list[Target]) -> None:
        self.lab, self.ranges, self.targets = lab, ranges, targets
        self.now = tuple(map(numbers(lab.setup.pack).__getitem__, ranges))
        self.tried: dict[Point, list[Reading]] = {}
        self.refused: dict[Point, InputError] = {}

    def patch(self, point: Point) -> dict[str, int]:
        return dict(zip(self.ranges, point, strict=True))

    def read(self, point: Point, games: int, first: int) -> list[Reading]:
        setup = self.lab.setup.variant(patch=self.patch(point))
        results = self.lab.play(Job(setup, self.lab.agents, games, first))
        return [target.measure.sample(results).reading for target in self.targets]

    def loss(self, point: Point, readings: list[Reading]) -> float:
        """Among settings that are as near the target, the smallest change wins."""
        misses = (
            (reading.value - target.value) / target.margin(self.lab.margin)
            for target, reading in zip(self.targets, readings, strict=True)
        )
        moves = zip(point, self.now, self.ranges.values(), strict=True)
        change = sum(abs(new - old) / (own[-1] - own[0]) for new, old, own in moves)
        return math.hypot(*misses) + _CHANGE_COST * change

    def attempt(self, point: Point, games: int) -> float:
        if point not in self.tried and point not in self.refused:
            try:
                self.tried[point] = self.read(point, games, 0)
            except PackError as error:
                self.refused[point] = error
        if point in self.refused:
            return math.inf
        for target, reading in zip(self.targets, self.tried[point], strict=True):
            if not reading.games:
                raise InputError(f"{target.measure.name} came up in none of {games:,} games")
        return self.loss(point, self.tried[point])

    def explore(self, trials: int, games: int) -> None:
        if combinations(self.ranges) <= trials:
            for point in itertools.product(*self.ranges.values()):
                self.attempt(point, games)
            return
        import optuna

        with _quiet_optuna():
            sampler = optuna.samplers.TPESampler(seed=self.lab.seed % (1 << 32))
            study = optuna.create_study(sampler=sampler)
            nearest = {
                path: min(range(len(own)), key=[abs(x - now) for x in own].__getitem__)
                for (path, own), now in zip(self.ranges.items(), self.now, strict=True)
            }
            study.enqueue_trial(nearest)
            for _ in range(_ASKS_A_TRIAL * trials):
                if len(self.tried) == trials:
                    break
                trial = study.ask()
                point = tuple(
                    own[trial.suggest_int(path, 0, len(own) - 1)]
                    for path, own in self.ranges.items()
                )
                study.tell(trial, self.attempt(point, games))

    def winner(self, games: int) -> Point:
        if not self.tried:
            cause = next(iter(self.refused.values()))
            raise InputError(f"the pack refuses every setting that was tried: {cause}")
        ranked = sorted(self.tried, key=lambda point: self.loss(point, self.tried[point]))
        return min(ranked[:FINALISTS], key=lambda p: self.loss(p, self.read(p, games, FRESH)))


def tune(
    lab: Lab,
    ranges: Ranges,
    targets: list[Target],
    trials: int,
    games: int,
    earlier: Mapping[str, object],
) -> Draft:
    """`earlier` is the patch that the lab's pack already has. The patch written includes it."""
    search, settings = _Search(lab, ranges, targets), min(trials, combinations(ranges))
    lab.expect(games * (settings + FINAL_FACTOR * min(FINALISTS, settings) + 2 * CONFIRM_FACTOR))
    search.explore(trials, games)
    best, fresh = search.winner(FINAL_FACTOR * games), CONFIRM_FACTOR * games
    before, after = (search.read(point, fresh, 2 * FRESH) for point in (search.now, best))
    rows = []
    for target, was, now in zip(targets, before, after, strict=True):
        measure, found = target.measure, target.measure.estimate(now, RISK / len(targets))
        rows.append(
            {"metric": measure.name, "title": measure.title, "share": measure.share}
            | {"target": target.value, "before": was.value, **columns("after", found)}
            | {"games": now.games, "verdict": target.verdict(found, lab.margin)}
        )
    shown = {
        "What": cell("title"),
        "Target": lambda row: amount(row["target"], row["share"]),
        "Before": lambda row: amount(row["before"], row["share"]),
        "After (range)": lambda row: amount_range(estimate_in(row, "after"), row["share"]),
        "Verdict": cell("verdict"),
    }
    confirmed, patch = Table("confirmation", rows, shown), {**earlier, **search.patch(best)}
    text = tomli_w.dumps(patch)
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
        {"patch": patch, "reached": all(row["verdict"] == REACHED for row in rows)},
    )


def _summary(search: _Search, best: Point, rows: list[Row]) -> str:
    moves = zip(search.ranges, best, search.now, strict=True)
    setting = ", ".join(f"{path} = {new} (now {old})" for path, new, old in moves)
    text = f"The best of {len(search.tried)} settings is {setting}."
    if search.refused:
        cause = str(next(iter(search.refused.values()))).splitlines()[0]
        text += f" The pack refused {len(search.refused)} others ({cause})."
    if any(row["verdict"] == MISSED for row in rows):
        ranges = zip(search.ranges.items(), best, strict=True)
        ends = [path for (path, own), value in ranges if value in (own[0], own[-1])]
        advice = f"widen the range of {series(ends)}" if ends else "take finer steps"
        text += f" It misses the target: {advice}, or vary another number."
    return text


def _finding(row: Row) -> Finding:
    share = row["share"]
    outcome = {REACHED: "is reached", MISSED: "is missed"}.get(row["verdict"], "is not confirmed")
    evidence = (
        f"It was {amount(row['before'], share)} and is now "
        f"{amount_range(estimate_in(row, 'after'), share)}, over {row['games']:,} fresh games."
    )
    evidence += " More games would settle it." * (row["verdict"] == Verdict.UNSURE)
    headline = f"{row['title']}: the target of {amount(row['target'], share)} {outcome}"
    return Finding("Target", headline, evidence, row["metric"])


def _search_section(search: _Search, games: int) -> Section:
    panels, (path, *others) = [], search.ranges
    for place, target in enumerate(search.targets):
        measure = target.measure
        rows: list[Row] = [
            {"metric": measure.name, "trial": number, **search.patch(point), "games": games}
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
