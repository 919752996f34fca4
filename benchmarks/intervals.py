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


def t_interval(
    value: float, error: float, games: int, step: float, tail: float, bound: float
) -> Estimate:
    """Widened as if a few more games, which each move the value by `step`, had gone each way.

    Without them, a handful of games that happen to agree would look like certainty.
    """
    t = float(special.stdtrit(max(1, games - 1), 1 - tail))
    half = t * math.hypot(error, t * step / math.sqrt(2))
    low, high = max(-bound, value - half), min(bound, value + half)
    return Estimate(value, min(low, value), max(high, value), games)


def difference(first: np.ndarray, second: np.ndarray) -> Estimate:
    """Of two rates on paired games."""
    gaps, games = first.astype(np.float64) - second, len(first)
    error = math.sqrt(gaps.var() / max(1, games - 1))
    return t_interval(float(gaps.mean()), error, games, 1 / games, TAIL, bound=1)
