"""A rollout buffer whose advantages run along each seat's own decisions.

Feeding all seats to PPO as one stream would hide a loss from the loser, and bootstrap each seat
from its opponent. Here a decision is linked to the same seat's next one in the same game, or to
that seat's final reward. Until one of those comes it is open, and waits for a later rollout.
"""

from collections.abc import Iterator

import numpy as np
import torch
from sb3_contrib.common.maskable.buffers import MaskableRolloutBufferSamples
from scipy.sparse import vstack

from meeplegym.envs.core.limits import MAX_SEATS
from meeplegym.envs.core.records import NONE
from meeplegym.training.policy import Choices
from meeplegym.training.sparse import Rows

_NUMBERS = ("log_probs", "estimates", "progress", "rewards", "advantages")


def _joined(blocks: list[Rows]) -> Rows:
    if len(blocks) > 1:
        blocks[:] = [vstack(blocks)]
    return blocks[0]


class SeatRollout:
    def __init__(self, lanes: int, horizon: int, luck: np.random.Generator) -> None:
        capacity = lanes * (horizon + MAX_SEATS)
        self._lanes, self._luck = np.arange(lanes), luck
        self._observations: list[Rows] = []
        self._legal: list[Rows] = []
        self.actions, self.taught = np.zeros((2, capacity), np.int64)
        self.log_probs, self.estimates, self.progress, self.rewards, self.advantages = np.zeros(
            (len(_NUMBERS), capacity), np.float32
        )
        self._following = np.full(capacity, NONE)
        self._open = np.full((lanes, MAX_SEATS), NONE)
        self._carried = self._size = 0
        self.closed = np.zeros(0, np.int64)

    def start(self) -> None:
        """Forget all but the open decisions."""
        waiting = self._open != NONE
        kept = self._open[waiting]
        self._carried = self._size = len(kept)
        self._open[waiting] = np.arange(len(kept))
        for blocks in (self._observations, self._legal):
            blocks[:] = [_joined(blocks)[kept]] if len(kept) else []
        for array in (self.actions, self.taught, self.log_probs, self.estimates, self.progress):
            array[: len(kept)] = array[kept]
        self.rewards[:], self._following[:] = 0, NONE

    def add(
        self, seats: np.ndarray, progress: np.ndarray, observations: Rows, legal: Rows
    ) -> slice:
        """Begin a decision in each lane. The caller fills the rows that are returned."""
        self._observations.append(observations)
        self._legal.append(legal)
        rows = slice(self._size, self._size + len(self._lanes))
        new, earlier = self._size + self._lanes, self._open[self._lanes, seats]
        linked = earlier != NONE
        self._following[earlier[linked]] = new[linked]
        self.progress[rows], self._open[self._lanes, seats] = progress, new
        self._size = rows.stop
        return rows

    def finish(self, lanes: np.ndarray, rewards: np.ndarray) -> None:
        """Give each seat of games that ended its reward, whoever moved last."""
        last = self._open[lanes]
        self.rewards[last[last != NONE]] = rewards[last != NONE]
        self._open[lanes] = NONE

    def estimate_advantages(self, gamma: float, gae_lambda: float, shaping: float) -> None:
        closed = np.ones(self._size, bool)
        closed[self._open[self._open != NONE]] = False
        starts = range(self._size - len(self._lanes), self._carried - 1, -len(self._lanes))
        blocks = [*(slice(at, at + len(self._lanes)) for at in starts), slice(0, self._carried)]
        for rows in blocks:
            then = self._following[rows]
            gained = shaping * (self.progress[then] - self.progress[rows])
            later = gained + gamma * (self.estimates[then] + gae_lambda * self.advantages[then])
            target = np.where(then == NONE, self.rewards[rows], later)
            self.advantages[rows] = np.where(closed[rows], target - self.estimates[rows], 0)
        self.closed = np.flatnonzero(closed)

    # What MaskablePPO.train reads

    @property
    def values(self) -> np.ndarray:
        values: np.ndarray = self.estimates[self.closed]
        return values

    @property
    def returns(self) -> np.ndarray:
        returns: np.ndarray = self.values + self.advantages[self.closed]
        return returns

    def get(self, batch_size: int) -> Iterator[MaskableRolloutBufferSamples]:
        # Equal parts, because a small last batch would make a noisy step. One row has no spread.
        parts = max(1, min(round(len(self.closed) / batch_size), len(self.closed) // 2))
        for rows in np.array_split(self._luck.permutation(self.closed), parts):
            estimates, advantages = self.estimates[rows], self.advantages[rows]
            yield MaskableRolloutBufferSamples(
                observations=_joined(self._observations)[rows],
                actions=torch.from_numpy(self.actions[rows]),
                old_values=torch.from_numpy(estimates),
                old_log_prob=torch.from_numpy(self.log_probs[rows]),
                advantages=torch.from_numpy(advantages),
                returns=torch.from_numpy(estimates + advantages),
                action_masks=Choices(_joined(self._legal)[rows], self.taught[rows]),  # type: ignore[arg-type]
            )
