"""The action space: a block of actions for each kind of pick.

Rules speak of options, which are a kind and an item in one number. Only the faces need an
action's index, which depends on the pack.
"""

from dataclasses import dataclass
from enum import IntEnum

from meeplegym.envs.core.axes import Labelled
from meeplegym.envs.core.packs.pack import Pack

_ITEM_BITS = 16


def option(act: int, item: int = 0) -> int:
    return act << _ITEM_BITS | item


def act_of(choice: int) -> int:
    return choice >> _ITEM_BITS


def item_of(choice: int) -> int:
    return choice & (1 << _ITEM_BITS) - 1


@dataclass(frozen=True)
class ActionKind:
    """One action, or one for each item of an axis."""

    act: IntEnum
    meaning: str
    axis: Labelled | None = None

    def names(self, pack: Pack) -> tuple[str, ...]:
        name = self.act.name.lower()
        return tuple(f"{name}:{x}" for x in self.axis.labels(pack)) if self.axis else (name,)
