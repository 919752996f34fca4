"""Drawing actions from scores in NumPy, for networks that the kernel does not run."""

import numpy as np

from meeplegym.agents.network.kernel import KEY_RANGE
from meeplegym.envs.runtime.players import KeyedPlayer
from meeplegym.envs.runtime.setup import Setup


class Scoring(KeyedPlayer):
    """Samples the softmax of its scores for the legal actions, or takes the best."""

    greedy: bool

    def scores_at(
        self, setup: Setup, observations: np.ndarray, rows: np.ndarray, actions: np.ndarray
    ) -> np.ndarray:
        raise NotImplementedError

    def drawn(
        self, setup: Setup, observations: np.ndarray, masks: np.ndarray, keys: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Actions, and the log of the probability with which each was chosen."""
        rows, actions = np.divmod(np.flatnonzero(masks.view(bool)), masks.shape[1])
        scores = self.scores_at(setup, observations, rows, actions)
        bounds = np.searchsorted(rows, np.arange(len(masks) + 1))
        if self.greedy:
            return actions[np.lexsort((-scores, rows))[bounds[:-1]]], np.zeros(len(masks))
        places, log_probabilities = draw(scores, bounds, keys / KEY_RANGE)
        return actions[places], log_probabilities

    def actions(
        self, setup: Setup, observations: np.ndarray, masks: np.ndarray, keys: np.ndarray
    ) -> np.ndarray:
        return self.drawn(setup, observations, masks, keys)[0]


def draw(scores: np.ndarray, bounds: np.ndarray, luck: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Sample the softmax of each run of scores between two bounds, by a number from 0 to 1.

    Returns the places drawn and their log probabilities.
    """
    scores = scores.astype(np.float64)
    scores -= np.repeat(np.maximum.reduceat(scores, bounds[:-1]), np.diff(bounds))
    totals = np.concatenate([[0], np.cumsum(np.exp(scores))])
    low, sums = totals[bounds[:-1]], np.diff(totals[bounds])
    drawn = np.searchsorted(totals, low + luck * sums, side="right") - 1
    drawn = np.clip(drawn, bounds[:-1], bounds[1:] - 1)
    return drawn, scores[drawn] - np.log(sums)
