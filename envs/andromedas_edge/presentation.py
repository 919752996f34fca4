"""The game's words for people."""

from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.state import Op, State
from meeplegym.envs.core.presentation import MoveWords, Presentation
from meeplegym.envs.runtime.setup import Setup

_LAUNCH, _FREE = "Launch", "Free actions"


def _move(state: State, setup: Setup, act: int, item: int) -> MoveWords:
    group = ""
    if state.frames.top.op == Op.TURN and act != Act.RETURN:
        group = _LAUNCH if act in (Act.LAUNCH, Act.RECALL) else _FREE
    for_good = act in (Act.CARD, Act.MOON, Act.TOKEN, Act.STING)
    return MoveWords(group=group, for_good=for_good, last=act in (Act.PASS, Act.RETURN))


PRESENTATION = Presentation(move=_move, groups=(_LAUNCH, _FREE))
