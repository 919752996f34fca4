"""The search for the numbers that meet some targets."""

import itertools
import math
from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np

from meeplegym.balance.estimates import Reading
from meeplegym.balance.experiments.ranges import Ranges, are_numbers, combinations, point_text
from meeplegym.balance.experiments.targets import Target
from meeplegym.balance.lab import FRESH, Job, Lab
from meeplegym.balance.measures import find_measure, measure_named
from meeplegym.envs.core.errors import InputError

FINALISTS = 4
_CHANGE_COST = 0.2
"""Of moving a number across its whole range, where missing a target by the margin costs 1."""
_ASKS_A_TRIAL = 5
_DESCENT_PART = 4
"""One trial in so many follows the slopes from the present pack, and as many from the best."""
_NEAR = 0.1
"""The part of a range within which trials count fully toward the local slope."""

Point = tuple[Any, ...]


def _place(value: Any, values: list[Any]) -> float:
    """How far along its range a value lies. Words are taken in the order given."""
    if are_numbers(values):
        return float((value - values[0]) / (values[-1] - values[0]))
    return values.index(value) / (len(values) - 1)


def _distance(new: Any, old: Any, values: list[Any]) -> float:
    if are_numbers([old, *values]):
        return float(abs(new - old) / (values[-1] - values[0]))
    return float(new != old)


class Search:
    def __init__(self, lab: Lab, ranges: Ranges, targets: list[Target]) -> None:
        self.lab, self.ranges, self.targets = lab, ranges, targets
        self.now = tuple(map(lab.versions.values.__getitem__, ranges))
        self.tried: dict[Point, list[Reading]] = {}
        self.refused: dict[Point, str] = {}

    def patch(self, point: Point) -> dict[str, Any]:
        return dict(zip(self.ranges, point, strict=True))

    def read(self, point: Point, games: int, first: int) -> list[Reading]:
        setup = self.lab.versions.changed(self.patch(point))
        measures = [find_measure(setup, target.measure.name) for target in self.targets]
        results = self.lab.play(Job(setup, self.lab.agents, games, first))
        return [measure.sample(results).reading for measure in measures]

    def loss(self, point: Point, values: Iterable[float]) -> float:
        """Among settings that are as near the target, the smallest change wins."""
        misses = (
            (value - target.value) / target.margin(self.lab.margin)
            for target, value in zip(self.targets, values, strict=True)
        )
        moves = zip(point, self.now, self.ranges.values(), strict=True)
        change = sum(_distance(*move) for move in moves)
        return sum(miss**2 for miss in misses) + _CHANGE_COST * change

    def _tried_loss(self, point: Point) -> float:
        return self.loss(point, (reading.value for reading in self.tried[point]))

    def _measure(self, point: Point, games: int) -> None:
        """Options change the seats and what is dealt, so a setting may lack a target's metric."""
        try:
            setup = self.lab.versions.changed(self.patch(point))
        except InputError as error:
            self.refused[point] = f"the pack refuses it: {str(error).splitlines()[0]}"
            return
        names = [target.measure.name for target in self.targets]
        if lacking := [name for name in names if not measure_named(setup, name)]:
            self.refused[point] = f"it has no {lacking[0]}"
            return
        readings = self.read(point, games, 0)
        if unseen := [name for name, own in zip(names, readings, strict=True) if not own.games]:
            self.refused[point] = f"{unseen[0]} came up in none of {games:,} games"
        else:
            self.tried[point] = readings

    @property
    def first_refusal(self) -> str:
        point, cause = next(iter(self.refused.items()))
        return f"with {point_text(self.patch(point))}, {cause}"

    def attempt(self, point: Point, games: int) -> float:
        if point not in self.tried and point not in self.refused:
            self._measure(point, games)
        return math.inf if point in self.refused else self._tried_loss(point)

    def explore(self, trials: int, games: int) -> None:
        if combinations(self.ranges) <= trials:
            for point in itertools.product(*self.ranges.values()):
                self.attempt(point, games)
            return
        own = zip(self.ranges.values(), self.now, strict=True)
        nearest = (min(xs, key=partial(_distance, old=now, values=xs)) for xs, now in own)
        self.attempt(tuple(nearest), games)
        self._descend(trials // _DESCENT_PART, games)
        self._roam(trials - trials // _DESCENT_PART, games)
        self._descend(trials, games)

    def _descend(self, trials: int, games: int) -> None:
        """Like `_roam`, it goes on until so many settings have been played in all."""
        for _ in range(_ASKS_A_TRIAL * trials if self.tried else 0):
            if len(self.tried) >= trials or not (point := self._next_step()):
                break
            self.attempt(point, games)

    def _roam(self, trials: int, games: int) -> None:
        import optuna  # slow to import, and only a large grid needs it

        usual = optuna.logging.get_verbosity()
        optuna.logging.set_verbosity(optuna.logging.ERROR)  # it would announce the study
        sampler = optuna.samplers.TPESampler(seed=self.lab.seed % (1 << 32))
        study = optuna.create_study(sampler=sampler)
        optuna.logging.set_verbosity(usual)
        for known in map(self.patch, self.tried):
            study.enqueue_trial({path: self.ranges[path].index(known[path]) for path in known})
        for _ in range(_ASKS_A_TRIAL * trials):
            if len(self.tried) >= trials:
                break
            trial, ranges = study.ask(), self.ranges.items()
            point = tuple(own[trial.suggest_int(path, 0, len(own) - 1)] for path, own in ranges)
            study.tell(trial, self.attempt(point, games))

    def _next_step(self) -> Point | None:
        """The change of one number in the best setting that the local slopes promise most from.

        Optuna sees only how far a trial misses. These steps also use on which side it does.
        Together they reach more targets than either does alone.
        """
        best = min(self.tried, key=self._tried_loss)
        ranges = self.ranges.values()

        def offsets(points: Iterable[Point]) -> np.ndarray:
            places = np.array([list(map(_place, point, ranges)) for point in (best, *points)])
            found: np.ndarray = places[1:] - places[0]
            return found

        values = np.array([[reading.value for reading in own] for own in self.tried.values()])
        here, moves = np.array([r.value for r in self.tried[best]]), offsets(self.tried)
        weights = 1 / (_NEAR**2 + (moves**2).sum(axis=1, keepdims=True))
        slopes = np.linalg.lstsq(moves * weights, (values - here) * weights, rcond=None)[0]
        steps = (
            (*best[:place], value, *best[place + 1 :])
            for place, own in enumerate(self.ranges.values())
            for value in own
        )
        fresh = [point for point in steps if point not in self.tried and point not in self.refused]
        return min(fresh, key=lambda p: self.loss(p, here + offsets([p])[0] @ slopes), default=None)

    def winner(self, games: int) -> Point:
        if not self.tried:
            raise InputError(f"no setting could be measured: {self.first_refusal}")

        def final_loss(point: Point) -> float:
            pairs = zip(self.tried[point], self.read(point, games, FRESH), strict=True)
            pooled = (
                (a.value * a.games + b.value * b.games) / (a.games + b.games) for a, b in pairs
            )
            return self.loss(point, pooled)

        return min(sorted(self.tried, key=self._tried_loss)[:FINALISTS], key=final_loss)
