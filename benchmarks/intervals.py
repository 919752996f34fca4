"""Rates and means with 95% intervals. The game, never the seat, is the independent unit."""

import math
from dataclasses import dataclass

import numpy as np
from scipy import special

TAIL = 0.025


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float
    games: int

    def percent(self, signed: bool = False) -> str:
        form = "{:+.1f}" if signed else "{:.1f}"
        value, low, high = (form.format(100 * x) for x in (self.value, self.low, self.high))
        return f"{value}% ({low} to {high})"


def clopper_pearson(hits: float, misses: float, tail: float = TAIL) -> tuple[float, float]:
    """SciPy's `binomtest` has this interval only for whole counts."""
    low = special.betaincinv(hits, misses + 1, tail) if hits > 0 else 0.0
    high = special.betaincinv(hits + 1, misses, 1 - tail) if misses > 0 else 1.0
    return float(low), float(high)


def rate(hits: float, games: int) -> Estimate:
    """The interval is conservative where a game can count as part of a hit."""
    return Estimate(float(hits / games), *clopper_pearson(hits, games - hits), games)


def difference(first: np.ndarray, second: np.ndarray) -> Estimate:
    """The t interval of the difference of two rates on paired games."""
    gaps = first.astype(np.float64) - second
    mean, games = float(gaps.mean()), len(gaps)
    if games < 2:
        return Estimate(mean, -1.0, 1.0, games)
    half = float(special.stdtrit(games - 1, 1 - TAIL) * gaps.std(ddof=1) / math.sqrt(games))
    return Estimate(mean, max(-1.0, mean - half), min(1.0, mean + half), games)
