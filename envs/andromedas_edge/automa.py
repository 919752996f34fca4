"""How Unity answers the questions that the rules put to it."""

from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.names import (
    HULL_OF,
    HULLS,
    PLACES,
    RANK_OF,
    TRACKS,
    TRANSPORTS,
    Hull,
    Kind,
)
from meeplegym.envs.andromedas_edge.rules.developments import development_vp
from meeplegym.envs.andromedas_edge.rules.movement import picked_ship
from meeplegym.envs.andromedas_edge.rules.ships import has_free_shield
from meeplegym.envs.andromedas_edge.rules.tracks import space_of
from meeplegym.envs.andromedas_edge.state import Frame, Op, Player, State
from meeplegym.envs.core.bits import has
from meeplegym.envs.core.steps import best_option

_RANK_OF_HULL = (1, 4, 2, 3, 0)
"""`UNITY_ORDER` as a preference for each hull."""
_EXPENDABLE = (3, 1, 2, 0, 0)
"""Transport first, then science vessel, fighter and cruiser."""
_FIRST = 100


def _least_advanced(player: Player, track: int) -> int:
    return -(player.tracks[track] * TRACKS + track)


def _ship(state: State, frame: Frame, act: int, item: int) -> int:
    player = state.players[frame.seat]
    ship = picked_ship(player, act, item)
    if frame.op == Op.ESCALATE:
        settling = has(state.kinds[Kind.PLANET] & ~state.developed, player.places[ship])
        stays = not player.at[state.region] or (settling and has(TRANSPORTS, ship))
        return -1 if stays else 2 * _FIRST
    shielded = has_free_shield(player, ship)
    return (shielded * HULLS + _EXPENDABLE[HULL_OF[ship]]) * PLACES - player.places[ship]


def _preference(state: State, content: Content, act: int, item: int) -> int:
    """Among equals the first offered wins, which for regions is reading order."""
    frame = state.frames.top
    player = state.players[frame.seat]
    match act:
        case Act.PASS:
            return -_FIRST if frame.op == Op.OPERATIONS else _FIRST
        case Act.SHIP | Act.TRANSPORT:
            return _ship(state, frame, act, item)
        case Act.REGION if frame.op == Op.DEVELOP:
            return development_vp(state, content, item)
        case Act.BUILD:
            fleet = TRANSPORTS & player.fleet
            needed = item == Hull.TRANSPORT and fleet.bit_count() < content.unity.fewest_transports
            return _FIRST if needed else _RANK_OF_HULL[item]
        case Act.UPGRADE:
            return _RANK_OF_HULL[content.upgrades[item].ship]
        case Act.MODULE:
            return _least_advanced(player, content.modules[item].row)
        case Act.TRACK if frame.op == Op.ENSHRINE:
            return space_of(player, content, item).vp
        case Act.TRACK:
            return _least_advanced(player, item)
        case Act.RAIDER:
            return RANK_OF[item]
        case Act.EXOTECH:
            return -1
    return 0


def automa(state: State, content: Content) -> int:
    return best_option(_preference, state, content)
