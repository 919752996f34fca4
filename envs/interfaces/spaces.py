"""Action spaces that sample among the legal actions, as tools that know no masks need."""

from typing import Any

import numpy as np
from gymnasium import spaces

from meeplegym.envs.core.chance import MAX_SEED
from meeplegym.envs.interfaces.lanes import nth_legal


class LegalActions(spaces.Discrete):
    """It pickles as a plain `Discrete`, so that a stored model loads without this package."""

    def __init__(self, size: int, seed: np.random.Generator | None = None) -> None:
        super().__init__(size, seed)
        self.legal: np.ndarray | None = None
        self.drawn: Any = None
        """The last sample, if it was drawn among a game's legal actions."""

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        unmasked = mask is None and probability is None
        action = super().sample(self.legal if unmasked else mask, probability)
        self.drawn = action if unmasked and self.legal is not None else None
        return action

    def __reduce__(self) -> tuple[Any, ...]:
        return spaces.Discrete, (int(self.n), self._np_random)


class LegalActionsByLane(spaces.MultiDiscrete):
    def __init__(self, size: int, lanes: int) -> None:
        super().__init__(np.full(lanes, size))
        self.legal = np.ones((lanes, size), np.int8)

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        if mask is not None or probability is not None:
            return super().sample(mask, probability)
        return nth_legal(self.legal, self.np_random.integers(MAX_SEED, size=len(self.legal)))
