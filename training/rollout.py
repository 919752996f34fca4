"""A rollout of whole games, whose advantages run along each seat's own decisions.

Feeding all seats to PPO as one stream would hide a loss from the loser, and bootstrap each seat
from its opponent. Here a decision is linked to the same seat's next one in the same game, or to
that seat's final reward.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from meeplegym.envs.core.state import WIN
from meeplegym.training import recording
from meeplegym.training.recording import CHOSEN, GAME, LEGAL, SEAT, SEEN, TAUGHT
from meeplegym.training.sparse import Rows, kernel

_WIN_LAMBDA = 0.95
_EVEN_PART = 0.2
"""Of the chances to be kept, this much is spread evenly, which bounds a decision's weight."""
_LEAST_CHANCE = 1e-30


class Games(NamedTuple):
    """Decisions in the order in which they were made, with the columns of `recording`."""

    integers: np.ndarray
    floats: np.ndarray
    features: np.ndarray
    values: np.ndarray
    actions: np.ndarray
    rewards: np.ndarray
    """[game, seat]"""

    @classmethod
    def from_columns(cls, *columns: np.ndarray) -> "Games":
        integers, floats, features, values, actions, rewards = columns
        floats = floats.view(np.float32).reshape(-1, recording.FLOATS)
        integers = integers.reshape(-1, recording.INTEGERS)
        return cls(integers, floats, features, values.view(np.float32), actions, rewards)

    @classmethod
    def joined(cls, parts: Sequence["Games"]) -> "Games":
        if len(parts) == 1:
            return parts[0]
        whole = cls(*map(np.concatenate, zip(*parts, strict=True)))
        firsts = np.cumsum([0, *(len(part.rewards) for part in parts[:-1])])
        whole.integers[:, GAME] += np.repeat(firsts, [len(part.integers) for part in parts])
        return whole


@kernel
def _returns(
    players: np.ndarray,
    finals: np.ndarray,
    estimates: np.ndarray,
    potentials: np.ndarray,
    gamma: float,
    trace: float,
) -> np.ndarray:
    """Lambda returns. A player is a seat in a game, and is paid what its potential gains."""
    returns = np.empty(len(players), np.float32)
    following = np.full(len(finals), -1)
    for row in range(len(players) - 1, -1, -1):
        then = following[players[row]]
        if then < 0:
            returns[row] = finals[players[row]]
        else:
            later = (1 - trace) * estimates[then] + trace * returns[then]
            returns[row] = potentials[then] - potentials[row] + gamma * later
        following[players[row]] = row
    return returns


class Minibatch(NamedTuple):
    observations: Rows
    legal: Rows
    chosen: np.ndarray
    taught: np.ndarray
    """Both are places among all the entries of `legal`."""
    log_probs: np.ndarray
    advantages: np.ndarray
    returns: np.ndarray
    wins: np.ndarray
    weights: np.ndarray
    """What each decision counts for in a mean. They add up to about 1."""


def _rows(values: np.ndarray, columns: np.ndarray, counts: np.ndarray, width: int) -> Rows:
    starts = np.zeros(len(counts) + 1, np.int32)
    np.cumsum(counts, out=starts[1:])
    return Rows((values, columns, starts), (len(counts), width))


class Rollout:
    def __init__(self, games: Games, features: int, actions: int) -> None:
        self.games, integers = games, games.integers
        self.observations = _rows(games.values, games.features, integers[:, SEEN], features)
        ones = np.ones(len(games.actions), np.float32)
        self.legal = _rows(ones, games.actions, integers[:, LEGAL], actions)
        chances, self._win_logits, self.values, self._progress = games.floats.T.copy()
        self._log_probs = np.log(np.maximum(chances, _LEAST_CHANCE))

    def __len__(self) -> int:
        return len(self.values)

    def estimate_advantages(
        self, gamma: float, gae_lambda: float, shaping: float, team_spirit: float = 0
    ) -> None:
        integers, rewards = self.games.integers, self.games.rewards
        players = integers[:, GAME] * rewards.shape[1] + integers[:, SEAT]
        # An empty seat's reward is 0, and so is a draw's.
        others = np.maximum(1, np.count_nonzero(rewards, axis=1, keepdims=True) - 1)
        shared = rewards + team_spirit * (rewards.sum(axis=1, keepdims=True) - rewards) / others
        finals, won = (x.ravel().astype(np.float32) for x in (shared, rewards == WIN))
        paid, unpaid = (np.float32(weight) * self._progress for weight in (shaping, 0))
        self.returns = _returns(players, finals, self.values, paid, gamma, gae_lambda)
        self.wins = _returns(players, won, expit(self._win_logits), unpaid, 1.0, _WIN_LAMBDA)
        self.advantages = self.returns - self.values

    def minibatches(self, size: int, keep: float, luck: np.random.Generator) -> Iterator[Minibatch]:
        """One pass, over about `keep` of each `size` decisions.

        A decision is kept with a chance that grows with the size of its advantage, and weighs one
        over that chance. So the gradient has the same mean as that of all the decisions.
        """
        advantages = self.advantages - self.advantages.mean()
        advantages /= advantages.std() + 1e-8
        sizes = np.abs(advantages)
        odds = _EVEN_PART + (1 - _EVEN_PART) * sizes / (sizes.mean() + 1e-8)
        chances = np.minimum(keep * odds, 1) if keep < 1 else np.ones_like(odds)
        kept = luck.permutation(np.flatnonzero(luck.random(len(self)) < chances))
        # Equal parts, because a small last batch would make a noisy step.
        parts = min(max(1, round(len(self) / size)), len(kept))
        for rows in np.array_split(kept, parts) if parts else ():
            legal, integers = self.legal[rows], self.games.integers[rows]
            yield Minibatch(
                observations=self.observations[rows],
                legal=legal,
                chosen=legal.indptr[:-1] + integers[:, CHOSEN],
                taught=legal.indptr[:-1] + integers[:, TAUGHT],
                log_probs=self._log_probs[rows],
                advantages=advantages[rows],
                returns=self.returns[rows],
                wins=self.wins[rows],
                weights=parts / len(self) / chances[rows],
            )
