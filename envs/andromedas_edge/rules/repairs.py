"""Damage to modules, and repair actions."""

from meeplegym.envs.andromedas_edge import events
from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.names import (
    BARGE,
    BAY,
    DIE_FACES,
    HULL_OF,
    SCRAPYARD,
    Ships,
    Trigger,
    Why,
)
from meeplegym.envs.andromedas_edge.rules.market import WithModule
from meeplegym.envs.andromedas_edge.rules.movement import move_ship, offer_ships, picked_ship
from meeplegym.envs.andromedas_edge.rules.perks import fire
from meeplegym.envs.andromedas_edge.rules.registry import steps
from meeplegym.envs.andromedas_edge.rules.resources import score
from meeplegym.envs.andromedas_edge.state import Counted, Frame, Luck, Op, Player, State
from meeplegym.envs.core.bits import bit, each, first
from meeplegym.envs.core.seats import Seat


def damageable(state: State, content: Content, seat: Seat) -> bool:
    player = state.players[seat]
    return seat != content.unity_seat and len(player.modules) > len(player.damaged)


def mark_module(state: State, seat: Seat, module: int) -> None:
    state.players[seat].damaged.add(module)
    state.emit(events.MODULE_DAMAGED, seat, module)


@steps.does(Op.MARK_MODULE)
def mark_overloaded(state: State, content: Content, frame: WithModule) -> None:
    mark_module(state, frame.seat, frame.module)


@steps.offers(Op.DAMAGE_MODULE, Op.INFEST)
def offer_undamaged(state: State, content: Content, frame: Frame) -> None:
    player = state.players[frame.seat]
    if frame.seat != content.unity_seat:
        for module in player.modules:
            if not player.damaged.has(module):
                state.offer(Act.MODULE, module)


@steps.takes(Op.DAMAGE_MODULE, Op.INFEST)
def damage_module(state: State, content: Content, frame: Frame, act: Act, module: int) -> None:
    mark_module(state, frame.seat, module)
    if frame.op == Op.INFEST:
        state.players[frame.seat].infested.add(module)


def _dented(player: Player) -> int:
    return sum(bit(ship) for ship in each(player.at[BAY]) if player.shield_damage[ship])


@steps.offers(Op.REPAIR)
def offer_repairs(state: State, content: Content, frame: Frame) -> None:
    player = state.players[frame.seat]
    offer_ships(state, frame.seat, player.at[SCRAPYARD] | _dented(player))
    for module in player.damaged:
        state.offer(Act.MODULE, module)
    if not state.flow.options:
        state.offer(Act.PASS)
    state.offer_all(Act.REGION, state.blighted)


def _repair_module(state: State, content: Content, seat: Seat, module: int) -> None:
    player = state.players[seat]
    player.damaged.remove(module)
    state.emit(events.MODULE_REPAIRED, seat, module)
    if player.infested.has(module):
        player.infested.remove(module)
        if state.stream(Luck.OTHER).roll(DIE_FACES) <= state.infestation_roll:
            state.then(Op.INFEST, content.seat_after(seat))
    else:
        fire(state, content, seat, Trigger.MARKER_REMOVED)
    if not state.in_event:
        fire(state, content, seat, Trigger.MODULE_REPAIRED, subject=module)


@steps.takes(Op.REPAIR)
def repair(state: State, content: Content, frame: Counted, act: Act, item: int) -> None:
    seat, player = frame.seat, state.players[frame.seat]
    if act == Act.PASS:
        score(state, content, seat, content.idle_repair_vp, Why.IDLE_REPAIR)
    elif act == Act.MODULE:
        _repair_module(state, content, seat, item)
    elif act == Act.REGION:
        state.blighted &= ~bit(item)
        state.emit(events.REPAIRS_PLANET, seat, item)
        fire(state, content, seat, Trigger.MARKER_REMOVED)
    else:
        ship = picked_ship(player, act, item, player.at[SCRAPYARD] | _dented(player))
        if player.places[ship] == SCRAPYARD:
            move_ship(state, seat, ship, BARGE)
        else:
            player.shield_damage[ship] -= 1
            state.emit(events.SHIELD_REPAIRED, seat, HULL_OF[ship])
            fire(state, content, seat, Trigger.MARKER_REMOVED)
    fire(state, content, seat, Trigger.REPAIR)
    state.count_down(frame)


@steps.offers(Op.REPAIR_SHIP)
def offer_wrecks(state: State, content: Content, frame: Counted) -> None:
    wrecks = state.players[frame.seat].at[SCRAPYARD]
    if wrecks and wrecks.bit_count() <= frame.count:
        wrecks = Ships.only(first(wrecks))
    offer_ships(state, frame.seat, wrecks)


@steps.takes(Op.REPAIR_SHIP)
def tow(state: State, content: Content, frame: Counted, act: Act, item: int) -> None:
    move_ship(state, frame.seat, picked_ship(state.players[frame.seat], act, item), BARGE)
    state.count_down(frame)
