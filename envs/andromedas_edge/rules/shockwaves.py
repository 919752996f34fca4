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
from meeplegym.envs.andromedas_edge.rules.raiders import figures_in, move_figure, room_for
from meeplegym.envs.andromedas_edge.rules.registry import offer_among, steps
from meeplegym.envs.andromedas_edge.rules.tracks import space_of, step_up
from meeplegym.envs.andromedas_edge.state import Frame, Op, Piece, Player, State
from meeplegym.envs.core.bits import bit, each, first, has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.seats import Seat


class Shockwave(Frame, stored_in="item"):
    op: Op = Op.SHOCKWAVE
    all_pieces: bool
    """Or else only ships are pushed."""


class Push(Frame, stored_in="item subject"):
    op: Op = Op.PUSH
    piece: Piece
    which: int
    """The owner of a ship or leader, a raider's figure, or a bonus resource."""

    @property
    def is_own(self) -> bool:
        return self.piece in (Piece.SHIP, Piece.LEADER) and self.which == self.seat


def is_restorable(state: State, region: int, kind: Kind) -> bool:
    return region != NONE and has(state.kinds[kind] & state.open, region)


def _restore(state: State, content: Content, seat: Seat, region: int) -> None:
    near = within(state, content, bit(region), 1)
    state.open &= ~bit(region)
    state.barred |= bit(region)
    state.emit(events.RESTORES, seat, state.regions[region].tile)
    for other in state.in_turn_order(content):
        player = state.players[other]
        ships = sum(player.at[place] for place in each(player.regions & near))
        if ships:
            state.then(Frame(op=Op.DAMAGE_SHIP, seat=other, among=ships))
    chooser = content.seat_after(seat) if seat == content.unity_seat else seat
    state.then(Shockwave(seat=chooser, all_pieces=True, region=region))


def cleanse(state: State, content: Content, seat: Seat, region: int) -> None:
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
    state.then(Frame(op=Op.ENSHRINE, seat=frame.seat, among=frame.among))


@steps.offers(Op.ENSHRINE)
def offer_shrine_tracks(state: State, content: Content, frame: Frame) -> None:
    player = state.players[frame.seat]
    if player.leaders:
        state.offer_all(Act.TRACK, shrine_tracks(player, frame.among))


@steps.takes(Op.ENSHRINE)
def enshrine(state: State, content: Content, frame: Frame, act: Act, track: int) -> None:
    player = state.players[frame.seat]
    step_up(state, content, frame.seat, track)
    player.leaders -= 1
    player.enshrined[track] = player.tracks[track]
    state.emit(events.ENSHRINES, frame.seat, track, space_of(player, content, track).vp)


@steps.takes(Op.SCATTER)
def scatter(state: State, content: Content, frame: Frame, act: Act, region: int) -> None:
    state.then(Shockwave(seat=frame.seat, all_pieces=False, region=region))


def _nearest(state: State, content: Content, region: int, allowed: int) -> int:
    allowed &= state.open & ~bit(region)
    ring = content.neighbours[region]
    while allowed and not ring & allowed:
        ring |= content.around(ring)
    return ring & allowed


def _push(state: State, frame: Frame, piece: Piece, places: int, which: int, ship: int) -> None:
    state.then(
        Push(
            seat=frame.seat, piece=piece, among=places, region=frame.region, ship=ship, which=which
        )
    )
    state.then(frame)


@steps.does(Op.SHOCKWAVE)
def shockwave(state: State, content: Content, frame: Shockwave) -> None:
    """Push the next piece out."""
    region = frame.region
    for seat in state.in_turn_order(content):
        player = state.players[seat]
        if player.at[region]:
            ship = first(player.at[region])
            places = _nearest(state, content, region, enterable(state, player, ship))
            _push(state, frame, Piece.SHIP, places, seat, ship)
            return
    if not frame.all_pieces:
        return
    anywhere = _nearest(state, content, region, EVERYWHERE)
    owner = next((s for s in content.each_seat() if state.regions[region].leaders[s]), NONE)
    if has(state.raided, region):
        figure = first(figures_in(state, bit(region)))
        places = _nearest(state, content, region, room_for(state, figure))
        _push(state, frame, Piece.RAIDER, places, figure, NONE)
    elif owner != NONE:
        _push(state, frame, Piece.LEADER, anywhere, owner, NONE)
    elif has(state.with_bonus, region):
        resource = first(kinds(bonus_goods(state, bit(region))))
        _push(state, frame, Piece.BONUS, anywhere, resource, NONE)
    elif state.probe == region:
        _push(state, frame, Piece.PROBE, anywhere, NONE, NONE)


offer_among(Act.REGION, Op.PUSH)


@steps.does(Op.PUSH)
def push_off_the_board(state: State, content: Content, frame: Push) -> None:
    if frame.piece == Piece.SHIP:
        move_ship(state, Seat(frame.which), frame.ship, BARGE)
    else:
        move_figure(state, content, frame.which, NONE)


@steps.takes(Op.PUSH)
def push(state: State, content: Content, frame: Push, act: Act, region: int) -> None:
    match frame.piece:
        case Piece.SHIP:
            move_ship(state, Seat(frame.which), frame.ship, region)
        case Piece.RAIDER:
            move_figure(state, content, frame.which, region)
        case Piece.LEADER:
            add_leaders(state, Seat(frame.which), frame.region, -1)
            place_leader(state, Seat(frame.which), region)
        case Piece.BONUS:
            state.regions[frame.region].bonus[frame.which] -= 1
            if not bonus_goods(state, bit(frame.region)):
                clear_bonus(state, frame.region)
            place_bonus(state, bit(region), frame.which)
        case Piece.PROBE:
            state.probe = region
            state.emit(events.PROBE_MOVES, NONE, region)
