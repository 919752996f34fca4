"""Estimates, intervals and verdicts. The game, never the seat, is the independent unit."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from meeplegym.benchmarks.intervals import Estimate, clopper_pearson, t_interval

RISK = 0.05
"""The chance of any false alarm in one experiment. Tests share it out (Bonferroni)."""
HOLDS, FADES, REVERSES = "holds", "fades", "reverses"
_FEWEST_MORE, _FINEST = 1.5, 4
"""A forecast asks for half as many games again, and for no less than a quarter of the margin."""


@dataclass(frozen=True)
class Reading:
    """A value and its standard error."""

    value: float
    error: float
    games: int
    step: float
    """How far one more win, or one more of whatever is counted, would move the value."""

    def interval(self, risk: float = RISK, bound: float = math.inf) -> Estimate:
        return t_interval(self.value, self.error, self.games, self.step, risk / 2, bound)

    def share(self, risk: float = RISK) -> Estimate:
        """For a value from 0 to 1: Clopper-Pearson, on as many trials as its error is worth."""
        trials, spread = 1 / self.step, self.value * (1 - self.value)
        trials = min(trials, spread / self.error**2) if self.error and spread else self.games
        hits, misses = self.value * trials, (1 - self.value) * trials
        return Estimate(self.value, *clopper_pearson(hits, misses, risk / 2), self.games)

    def minus(self, other: "Reading") -> "Reading":
        """The difference from a reading of other games."""
        error, games = math.hypot(self.error, other.error), min(self.games, other.games)
        return Reading(self.value - other.value, error, games, max(self.step, other.step))

    def scaled(self, factor: float) -> "Reading":
        size = abs(factor)
        return Reading(self.value * factor, self.error * size, self.games, self.step * size)

    def shifted(self, by: float) -> "Reading":
        return Reading(self.value + by, self.error, self.games, self.step)


def mean_of(values: np.ndarray) -> Reading:
    """From one number for each game."""
    games = len(values)
    spread = float(values.std(dtype=np.float64, ddof=1)) if games > 1 else 0.0
    return Reading(float(values.mean(dtype=np.float64)), spread / games**0.5, games, 1 / games)


def share_of(hits: int, games: int) -> Reading:
    value = hits / games
    return Reading(value, math.sqrt(value * (1 - value) / games), games, 1 / games)


class Sample:
    """A ratio of sums over games, such as a hero's wins over the times that it was played."""

    def __init__(self, amounts: np.ndarray, chances: np.ndarray | None = None) -> None:
        total = len(amounts) if chances is None else float(chances.sum(dtype=np.float64))
        self.games = len(amounts) if chances is None else int(np.count_nonzero(chances))
        self.step = 1 / max(total, 1)
        self.value = float(amounts.sum(dtype=np.float64)) / max(total, 1)
        self.pulls = amounts - (self.value if chances is None else self.value * chances)
        """How far each game pulls the ratio."""
        self.pulls *= self.step

    @property
    def reading(self) -> Reading:
        return Reading(self.value, _length(self.pulls, self.games), self.games, self.step)

    def change_to(self, after: "Sample") -> Reading:
        """The difference, game by game."""
        games = min(self.games, after.games)
        error = _length(after.pulls - self.pulls, games)
        return Reading(after.value - self.value, error, games, max(self.step, after.step))


def _length(pulls: np.ndarray, games: int) -> float:
    return math.sqrt(float(np.einsum("i,i", pulls, pulls)) * games / max(1, games - 1))


def cell_means(games: np.ndarray, cells: np.ndarray, values: np.ndarray) -> dict[int, Reading]:
    """The mean value in each cell, where one game may have several entries in a cell."""
    if not len(cells):
        return {}
    size = int(cells.max()) + 1
    entries = np.bincount(cells)
    means = np.bincount(cells, values) / np.maximum(entries, 1)
    clusters, places = np.unique(games * size + cells, return_inverse=True)
    pulls = np.bincount(places, values - means[cells])
    counts, squares = np.bincount(clusters % size), np.bincount(clusters % size, pulls**2)
    errors = np.sqrt(squares * counts / np.maximum(counts - 1, 1)) / np.maximum(entries, 1)
    return {
        cell: Reading(float(means[cell]), float(errors[cell]), games_in, 1 / games_in)
        for cell, games_in in enumerate(counts.tolist())
        if games_in
    }


class Verdict(StrEnum):
    HIGH = "high"
    LOW = "low"
    LEVEL = "level"
    """Shown to lie within the margin."""
    UNSURE = "not enough games"


def within(gap: Estimate, start: float) -> Estimate:
    """A change to a share of `start`, whose range stops where the share would pass 0 or 1."""
    return replace(gap, low=max(gap.low, -start), high=min(gap.high, 1 - start))


def games_to_narrow(found: Estimate, reach: float, margin: float, games: int) -> int:
    """The games at which a range would reach only so far from its value, rounded up."""
    now = max(found.high - found.value, found.value - found.low)
    needed = games * max(_FEWEST_MORE, (now / max(reach, margin / _FINEST)) ** 2)
    unit: int = 10 ** (int(math.log10(needed)) - 1)
    return math.ceil(needed / unit) * unit


def games_needed(gap: Estimate, margin: float, games: int) -> int:
    """The games that would give a verdict, if the gap stayed as it looks."""
    size = abs(gap.value)
    return games_to_narrow(gap, max(size if size >= margin else 0, margin - size), margin, games)


def judge(gap: Estimate, margin: float) -> Verdict:
    """A gap is an alarm if it is surely there and looks at least as large as the margin."""
    if gap.low > 0 and gap.value >= margin:
        return Verdict.HIGH
    if gap.high < 0 and gap.value <= -margin:
        return Verdict.LOW
    return Verdict.LEVEL if -margin < gap.low and gap.high < margin else Verdict.UNSURE


def holding(first: Verdict, again: Verdict) -> str:
    """What becomes of a finding when other agents play."""
    if again is first:
        return HOLDS
    return {Verdict.UNSURE: again.value, Verdict.LEVEL: FADES}.get(again, REVERSES)
