"""The resolution phase: cards in 0 slots, fastest first (BB-045 to BB-048, BB-061 to BB-075)."""

from enum import IntEnum, auto

from meeplegym.envs.boss_battle import events
from meeplegym.envs.boss_battle.actions import Act
from meeplegym.envs.boss_battle.board import (
    BOSS,
    FRONT,
    Side,
    half_of,
    halves_of,
    opposite,
    queue_of,
    side_of,
)
from meeplegym.envs.boss_battle.content import Content
from meeplegym.envs.boss_battle.names import Phase, Type
from meeplegym.envs.boss_battle.rules import combat, queue
from meeplegym.envs.boss_battle.rules.announcing import (
    is_awaited,
    open_window,
    point_at,
    trigger_own,
)
from meeplegym.envs.boss_battle.rules.queries import hearts, is_due, speed, swords
from meeplegym.envs.boss_battle.rules.registry import steps
from meeplegym.envs.boss_battle.rules.weakening import must_wait
from meeplegym.envs.boss_battle.state import Frame, Op, State
from meeplegym.envs.boss_battle.vocabulary import Trigger
from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.intrinsics import lowest_bit
from meeplegym.envs.core.records import NONE


class Stage(IntEnum):
    """How far a resolving card has come."""

    SWORDS = 0
    HEARTS = auto()


@steps.does(Op.RESOLUTION_PHASE)
def start_resolution(state: State, content: Content, frame: Frame) -> None:
    state.phase = Phase.RESOLUTION
    state.emit(events.RESOLUTION)
    state.then(Op.NEXT_PICK)


@steps.does(Op.NEXT_PICK)
def next_pick(state: State, content: Content, frame: Frame) -> None:
    if must_wait(state, content, frame):
        return
    if is_awaited(state, Trigger.FREE_WINDOW, BOSS):
        open_window(state, Trigger.FREE_WINDOW, BOSS)
        state.then(Op.PICK)
    else:
        pick(state, content, frame)


def fastest(state: State, content: Content) -> int:
    """The places of the cards that could resolve next. They are all of one side."""
    tied, highest = 0, 0
    for place in each(state.cards & FRONT):
        if is_due(state, place):
            pace = speed(state, content, place)
            if pace > highest:
                tied, highest = 0, pace
            if pace == highest:
                tied |= bit(place)
    return tied & queue_of(Side.BOSS) or tied


@steps.does(Op.PICK)
def pick(state: State, content: Content, frame: Frame) -> None:
    tied = fastest(state, content)
    if not tied or state.picks >= content.resolutions_per_phase:
        return
    state.picks += 1
    if tied.bit_count() == 1:
        _announce(state, content, lowest_bit(tied))
    else:
        state.then(Op.ORDER, BOSS if tied & queue_of(Side.BOSS) else content.captain).among = tied
    state.then(Op.NEXT_PICK)


@steps.offers(Op.ORDER)
def offer_tied_cards(state: State, content: Content, frame: Frame) -> None:
    state.offer_all(Act.SLOT, frame.among)


@steps.takes(Op.ORDER)
def take_tied_card(state: State, content: Content, frame: Frame, act: int, place: int) -> None:
    _announce(state, content, place)


def _announce(state: State, content: Content, place: int) -> None:
    owner = state.queue[place].owner
    if is_awaited(state, Trigger.BEFORE_RESOLVE, owner):
        open_window(state, Trigger.BEFORE_RESOLVE, owner)
        point_at(state.then(Op.RESOLVE), state, place)
    else:
        _resolve(state, content, place)


@steps.does(Op.RESOLVE)
def resolve_if_still_in_front(state: State, content: Content, frame: Frame) -> None:
    place = state.find(frame.serial)
    if place != NONE and has(FRONT, place):
        _resolve(state, content, place)


def _resolve(state: State, content: Content, place: int) -> None:
    queued, card, waiting = state.queue[place], Frame(), len(state.frames)
    queued.resolved = True
    point_at(card, state, place)
    if state.flow.journal:
        state.emit(
            events.RESOLVES, card.seat, card.card, half_of(place), speed(state, content, place)
        )
    trigger_own(state, content, place, Trigger.WHEN_RESOLVED, 0)
    if len(state.frames) > waiting:
        state.carry_on(Op.RESOLVING, card).amount = Stage.SWORDS
    else:
        _apply_swords(state, content, card, place)


@steps.does(Op.RESOLVING)
def go_on_resolving(state: State, content: Content, card: Frame) -> None:
    place = state.find(card.serial)
    if place == NONE:
        return
    if card.amount == Stage.SWORDS:
        _apply_swords(state, content, card, place)
    else:
        _apply_hearts_and_finish(state, content, card, place)


def _apply_swords(state: State, content: Content, card: Frame, place: int) -> None:
    data, waiting = content.cards[card.card], len(state.frames)
    if data.swords and data.type != Type.ACTIVE:
        enemy = halves_of(1 - side_of(card.seat))
        halves = enemy if data.double_swords else bit(opposite(half_of(place)))
        combat.strike(state, content, card, halves, swords(state, content, place))
    if len(state.frames) > waiting:
        state.carry_on(Op.RESOLVING, card).amount = Stage.HEARTS
    else:
        _apply_hearts_and_finish(state, content, card, place)


def _apply_hearts_and_finish(state: State, content: Content, card: Frame, place: int) -> None:
    data, healing = content.cards[card.card], hearts(state, content, place)
    if healing:
        friendly = halves_of(side_of(card.seat))
        for half in each(friendly if data.double_hearts else bit(half_of(place))):
            combat.heal(state, content, half, healing)
    if not data.defends:
        queue.remove(state, content, place)
    elif has(FRONT, place):
        queue.activate(state, place)
