"""The resolution phase: cards in 0 slots, fastest first (BB-045 to BB-048, BB-061 to BB-075)."""

from meeplegym.envs.boss_battle import events
from meeplegym.envs.boss_battle.actions import Act
from meeplegym.envs.boss_battle.board import (
    BOSS,
    FRONT,
    NOWHERE,
    Places,
    Side,
    half_of,
    opposite,
    queue_of,
    reach,
)
from meeplegym.envs.boss_battle.content import Content
from meeplegym.envs.boss_battle.keywords import Trigger
from meeplegym.envs.boss_battle.names import Phase
from meeplegym.envs.boss_battle.rules import combat, queue
from meeplegym.envs.boss_battle.rules.announcing import (
    Window,
    is_awaited,
    point_at,
    then_about,
    trigger_own,
)
from meeplegym.envs.boss_battle.rules.queries import hearts, is_due, speed, swords
from meeplegym.envs.boss_battle.rules.registry import steps
from meeplegym.envs.boss_battle.rules.weakening import must_wait
from meeplegym.envs.boss_battle.state import Event, Frame, Op, State
from meeplegym.envs.core.bits import each, first, has, several
from meeplegym.envs.core.records import NONE


class Tie(Frame, stored_in="among"):
    op: Op = Op.ORDER
    places: Places


class Resolving(Frame, stored_in="amount"):
    swords_done: bool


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
        state.then(Window(trigger=Trigger.FREE_WINDOW))
        state.then(Op.PICK)
    else:
        pick(state, content, frame)


def fastest(state: State, content: Content) -> Places:
    """The places of the cards that could resolve next. They are all of one side."""
    tied, highest = NOWHERE, 0
    for place in each(state.cards & FRONT):
        if is_due(state, place):
            pace = speed(state, content, place)
            if pace > highest:
                tied, highest = NOWHERE, pace
            if pace == highest:
                tied |= Places.only(place)
    return tied & queue_of(Side.BOSS) or tied


@steps.does(Op.PICK)
def pick(state: State, content: Content, frame: Frame) -> None:
    tied = fastest(state, content)
    if not tied or state.picks >= content.resolutions_per_phase:
        return
    state.picks += 1
    if several(tied):
        state.then(Tie(seat=BOSS if tied & queue_of(Side.BOSS) else content.captain, places=tied))
    else:
        _announce(state, content, first(tied))
    state.then(Op.NEXT_PICK)


@steps.offers(Op.ORDER)
def offer_tied_cards(state: State, content: Content, tie: Tie) -> None:
    state.offer_all(Act.SLOT, tie.places)


@steps.takes(Op.ORDER)
def take_tied_card(state: State, content: Content, frame: Frame, act: int, place: int) -> None:
    state.players[frame.seat].last_slot = 1 + place
    _announce(state, content, place)


def _announce(state: State, content: Content, place: int) -> None:
    owner = state.queue[place].owner
    if is_awaited(state, Trigger.BEFORE_RESOLVE, owner):
        state.then(Window(trigger=Trigger.BEFORE_RESOLVE, seat=owner))
        then_about(state, place, Event(op=Op.RESOLVE))
    else:
        _resolve(state, content, place)


@steps.does(Op.RESOLVE)
def resolve_if_still_in_front(state: State, content: Content, frame: Frame) -> None:
    place = state.find(frame.serial)
    if place != NONE and has(FRONT, place):
        _resolve(state, content, place)


def _resolve(state: State, content: Content, place: int) -> None:
    """Text, swords, hearts, activation: each waits for the work that the last one set off."""
    card = Resolving(op=Op.RESOLVING, swords_done=False)
    state.queue[place].resolved = True
    point_at(card, state, place)
    if state.flow.journal | state.flow.remembering:
        pace = speed(state, content, place)
        state.emit(events.RESOLVES, card.seat, card.card, half_of(place), pace)
    trigger_own(state, content, place, Trigger.WHEN_RESOLVED, 0)
    _apply_banner(state, content, card, place)


@steps.does(Op.RESOLVING)
def go_on_resolving(state: State, content: Content, card: Resolving) -> None:
    place = state.find(card.serial)
    if place != NONE:
        _apply_banner(state, content, card, place)


def _apply_banner(state: State, content: Content, card: Resolving, place: int) -> None:
    data = content.cards[card.card]
    if not state.has_scheduled and not card.swords_done:
        if data.swords:
            halves = reach(data.double_swords, opposite(half_of(place)))
            combat.strike(state, content, card, halves, swords(state, content, place))
        card.swords_done = True
    if state.has_scheduled:
        state.then(card)
        return
    healing = hearts(state, content, place)
    if healing:
        for half in each(reach(data.double_hearts, half_of(place))):
            combat.heal(state, content, half, healing)
    if not data.defends:
        queue.remove(state, content, place)
    elif has(FRONT, place):
        queue.activate(state, place)
