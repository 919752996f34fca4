"""`level:N`, a ladder for people. The top is the shipped model with search.

The others are that model at a higher temperature, so they err where it finds two moves close.
"""

import tomllib
from pathlib import Path

from meeplegym.agents.network.neural import Guiding, Neural
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.runtime.setup import Setup

TOP = 5
_TEMPERATURES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


class Level(Neural):
    def __init__(self, level: int, seed: int) -> None:
        super().__init__(None, seed=seed)
        self.level = level

    def temperature(self, setup: Setup) -> float:
        return float(_TEMPERATURES[setup.game.name][self.level - 1])


def load_level(text: str, seed: int) -> Neural:
    """From the N of `level:N`."""
    if text not in map(str, range(1, TOP + 1)):
        raise InputError(f"level:N takes a level from 1 to {TOP}, not {text!r}")
    return Guiding(None, seed=seed) if int(text) == TOP else Level(int(text), seed)
