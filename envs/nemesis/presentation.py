"""The game's words for people."""

from meeplegym.envs.core.presentation import MoveWords, Presentation
from meeplegym.envs.core.records import NONE
from meeplegym.envs.nemesis.actions import Act
from meeplegym.envs.nemesis.state import State
from meeplegym.envs.nemesis.tables import CHARACTERS
from meeplegym.envs.runtime.setup import Setup

_GROUPS = {
    "Fight": (Act.SHOOT, Act.MELEE),
    "Move": (Act.MOVE, Act.CAREFUL_MOVE),
    "In this room": (Act.ROOM_ACTION, Act.PICK_UP, Act.TRADE),
    "Cards and items": (Act.PLAY, Act.USE, Act.CRAFT, Act.ACTIVATE),
    "For free": (Act.AUTOLOAD, Act.DROP, Act.TALK),
}
_GROUP_OF: dict[int, str] = {act: group for group, acts in _GROUPS.items() for act in acts}


def _player(state: State, setup: Setup, seat: int) -> str:
    """Objectives go by a player's number, which is dealt."""
    player = state.players[seat]
    if player.character == NONE:
        return f"Crew #{player.number}"
    return f"{setup.pack[CHARACTERS][player.character].name} #{player.number}"


def _move(state: State, setup: Setup, act: int, item: int) -> MoveWords:
    return MoveWords(
        group=_GROUP_OF.get(act, ""),
        for_good=act in (Act.PLAY, Act.USE, Act.ROOM_ACTION, Act.ACTIVATE, Act.OBJECTIVE),
        last=act in (Act.PASS, Act.DONE),
    )


PRESENTATION = Presentation(player=_player, move=_move, groups=tuple(_GROUPS))
