"""Bradley-Terry ratings on the Elo scale, fitted by choix."""

import math
from collections.abc import Mapping

import choix
import numpy as np

from meeplegym.benchmarks.intervals import TAIL, Estimate

_ELO = 400 / math.log(10)
_PRIOR = 0.5
"""Each pair is credited with one tie, so that an agent that never loses has a finite rating."""
_RESAMPLES = 400
_MOST_BLOCKS = 2000


def _fit(agents: int, pairs: np.ndarray, points: np.ndarray, deals: float) -> np.ndarray:
    wins = np.zeros((agents, agents))
    wins[pairs[:, 0], pairs[:, 1]] = points + _PRIOR
    wins[pairs[:, 1], pairs[:, 0]] = deals - points + _PRIOR
    strengths: np.ndarray = choix.ilsr_pairwise_dense(wins, max_iter=10_000, tol=1e-6)
    centred: np.ndarray = _ELO * (strengths - strengths.mean())
    return centred


def ratings(agents: int, scores: Mapping[tuple[int, int], np.ndarray]) -> list[Estimate]:
    """From the first agent's score, 0 to 1, on each deal, for every pair. The mean rating is 0.

    The intervals come from a bootstrap over deals, which all pairs share.
    """
    pairs, deals = np.array(list(scores)), len(next(iter(scores.values())))
    blocks = min(deals, _MOST_BLOCKS)
    block_of = np.arange(deals) % blocks
    sizes = np.bincount(block_of)
    points = np.array([np.bincount(block_of, score) for score in scores.values()])
    draws = np.random.default_rng(0).multinomial(blocks, np.full(blocks, 1 / blocks), _RESAMPLES)
    refits = [_fit(agents, pairs, points @ times, float(sizes @ times)) for times in draws]
    lows, highs = np.quantile(refits, [TAIL, 1 - TAIL], axis=0)
    values = _fit(agents, pairs, points.sum(axis=1), deals)
    return [
        Estimate(float(value), float(min(low, value)), float(max(high, value)), deals)
        for value, low, high in zip(values, lows, highs, strict=True)
    ]
