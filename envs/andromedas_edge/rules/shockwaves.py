"""Corrupted Stars, Shrines and the shockwave that restores either."""

from meeplegym.envs.andromedas_edge import events
from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.board import EVERYWHERE
from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.goods import kinds
from meeplegym.envs.andromedas_edge.names import BARGE, Kind
from meeplegym.envs.andromedas_edge.rules.leaders import (
    add_leaders,
    bonus_goods,
    clear_bonus,
    place_bonus,
    place_leader,
)
from meeplegym.envs.andromedas_edge.rules.movement import enterable, move_ship, within
from meeplegym.envs.andromedas_edge.rules.perks import in_turn_order
from meeplegym.envs.andromedas_edge.rules.raiders import figures_in, move_figure, room_for
from meeplegym.envs.andromedas_edge.rules.registry import steps
from meeplegym.envs.andromedas_edge.rules.tracks import space_of, step_up
from meeplegym.envs.andromedas_edge.state import Frame, Op, Piece, Player, State
from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.intrinsics import lowest_bit
from meeplegym.envs.core.records import NONE


def is_restorable(state: State, region: int, kind: Kind) -> bool:
    return region != NONE and has(state.kinds[kind] & state.open, region)


def _restore(state: State, content: Content, seat: int, region: int) -> None:
    near = within(state, content, bit(region), 1)
    state.open &= ~bit(region)
    state.barred |= bit(region)
    state.emit(events.RESTORES, seat, state.regions[region].tile)
    for other in in_turn_order(state, content):
        player = state.players[other]
        ships = sum(player.at[place] for place in each(player.regions & near))
        if ships:
            state.then(Op.DAMAGE_SHIP, other, among=ships)
    chooser = content.seat_after(seat) if seat == content.unity_seat else seat
    state.then(Op.SHOCKWAVE, chooser, True, region=region)


def cleanse(state: State, content: Content, seat: int, region: int) -> None:
    star = state.regions[region]
    star.markers -= 1
    state.emit(events.CLEANSES, seat, star.tile, star.markers)
    if not star.markers:
        _restore(state, content, seat, region)


def shrine_tracks(player: Player, tracks: int) -> int:
    """The tracks, of those that a Shrine shows, on which a player can enshrine a leader."""
    return sum(bit(track) for track in each(tracks) if player.enshrined[track] == NONE)


@steps.does(Op.RESTORE_SHRINE)
def restore_shrine(state: State, content: Content, frame: Frame) -> None:
    _restore(state, content, frame.seat, frame.region)
    state.then(Op.ENSHRINE, frame.seat, among=frame.among)


@steps.offers(Op.ENSHRINE)
def offer_shrine_tracks(state: State, content: Content, frame: Frame) -> None:
    player = state.players[frame.seat]
    if player.leaders:
        state.offer_all(Act.TRACK, shrine_tracks(player, frame.among))


@steps.takes(Op.ENSHRINE)
def enshrine(state: State, content: Content, frame: Frame, act: Act, track: int) -> None:
    player = state.players[frame.seat]
    frame.item = track
    step_up(state, content, frame)
    player.leaders -= 1
    player.enshrined[track] = player.tracks[track]
    state.emit(events.ENSHRINES, frame.seat, track, space_of(player, content, track).vp)


@steps.takes(Op.SCATTER)
def scatter(state: State, content: Content, frame: Frame, act: Act, region: int) -> None:
    state.then(Op.SHOCKWAVE, frame.seat, False, region=region)


def _nearest(state: State, content: Content, region: int, allowed: int) -> int:
    allowed &= state.open & ~bit(region)
    ring = content.neighbours[region]
    while allowed and not ring & allowed:
        ring |= content.around(ring)
    return ring & allowed


def _push(state: State, frame: Frame, piece: Piece, places: int, owner: int, ship: int) -> None:
    state.then(Op.PUSH, frame.seat, piece, places, frame.region, ship, subject=owner)
    state.again(frame)


@steps.does(Op.SHOCKWAVE)
def shockwave(state: State, content: Content, frame: Frame) -> None:
    """Push the next piece out. The frame's item says whether all pieces go, or only ships."""
    region = frame.region
    for seat in in_turn_order(state, content):
        player = state.players[seat]
        if player.at[region]:
            ship = lowest_bit(player.at[region])
            places = _nearest(state, content, region, enterable(state, player, ship))
            _push(state, frame, Piece.SHIP, places, seat, ship)
            return
    if not frame.item:
        return
    anywhere = _nearest(state, content, region, EVERYWHERE)
    owner = next((s for s in range(content.seats) if state.regions[region].leaders[s]), NONE)
    if has(state.raided, region):
        figure = lowest_bit(figures_in(state, bit(region)))
        places = _nearest(state, content, region, room_for(state, figure))
        _push(state, frame, Piece.RAIDER, places, figure, NONE)
    elif owner != NONE:
        _push(state, frame, Piece.LEADER, anywhere, owner, NONE)
    elif has(state.with_bonus, region):
        resource = lowest_bit(kinds(bonus_goods(state, bit(region))))
        _push(state, frame, Piece.BONUS, anywhere, resource, NONE)
    elif state.probe == region:
        _push(state, frame, Piece.PROBE, anywhere, NONE, NONE)


@steps.offers(Op.PUSH)
def offer_landings(state: State, content: Content, frame: Frame) -> None:
    state.offer_all(Act.REGION, frame.among)


@steps.does(Op.PUSH)
def push_off_the_board(state: State, content: Content, frame: Frame) -> None:
    if frame.item == Piece.SHIP:
        move_ship(state, frame.subject, frame.ship, BARGE)
    else:
        move_figure(state, content, frame.subject, NONE)


@steps.takes(Op.PUSH)
def push(state: State, content: Content, frame: Frame, act: Act, region: int) -> None:
    match frame.item:
        case Piece.SHIP:
            move_ship(state, frame.subject, frame.ship, region)
        case Piece.RAIDER:
            move_figure(state, content, frame.subject, region)
        case Piece.LEADER:
            add_leaders(state, frame.subject, frame.region, -1)
            place_leader(state, frame.subject, region)
        case Piece.BONUS:
            state.regions[frame.region].bonus[frame.subject] -= 1
            if not bonus_goods(state, bit(frame.region)):
                clear_bonus(state, frame.region)
            place_bonus(state, bit(region), frame.subject)
        case Piece.PROBE:
            state.probe = region
            state.emit(events.PROBE_MOVES, NONE, region)
