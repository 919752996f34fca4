"""Whose view is being drawn."""

from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.state import StateBase
from meeplegym.envs.narration.players import Names
from meeplegym.envs.runtime.setup import Setup

S = TypeVar("S", bound=StateBase)


@dataclass(frozen=True)
class SightBase(Generic[S]):
    """A large picture's parts are handed this. A game adds what its seats can see."""

    state: S
    setup: Setup
    seat: int
    """NONE sees everything."""

    @property
    def pack(self) -> Pack:
        return self.setup.pack

    @cached_property
    def names(self) -> tuple[str, ...]:
        return Names(self.state, self.setup).of
