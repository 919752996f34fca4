"""The game's words for people."""

from meeplegym.envs.core.presentation import MoveWords, Presentation
from meeplegym.envs.endogenesis.actions import Act
from meeplegym.envs.endogenesis.state import State
from meeplegym.envs.runtime.setup import Setup

_GROUPS = {
    "Act": (Act.USE, Act.WONDER, Act.PRISM),
    "Gain a class": (Act.CLASS,),
    "Build your character": (Act.EQUIP, Act.UPGRADE, Act.UPGRADE_HEALTH),
    "Discard for energy": (Act.ENERGY,),
}
_GROUP_OF: dict[int, str] = {act: group for group, acts in _GROUPS.items() for act in acts}
_FOR_GOOD = (Act.ENERGY, Act.UPGRADE, Act.UPGRADE_HEALTH, Act.WONDER, Act.CLASS, Act.PRISM)


def _move(state: State, setup: Setup, act: int, item: int) -> MoveWords:
    is_last = act in (Act.PASS, Act.SKIP)
    return MoveWords(group=_GROUP_OF.get(act, ""), for_good=act in _FOR_GOOD, last=is_last)


PRESENTATION = Presentation(move=_move, groups=tuple(_GROUPS))
