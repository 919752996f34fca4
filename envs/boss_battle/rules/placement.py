"""The placement phase: six turns, each a card placed or a rest (BB-030 to BB-043)."""

from meeplegym.envs.boss_battle import events
from meeplegym.envs.boss_battle.actions import Act, Rest
from meeplegym.envs.boss_battle.board import (
    BOSS,
    HEROES,
    Halves,
    half_at,
    half_of,
    place_at,
    queue_of,
    side_of,
)
from meeplegym.envs.boss_battle.content import Content
from meeplegym.envs.boss_battle.keywords import Trigger
from meeplegym.envs.boss_battle.names import Phase
from meeplegym.envs.boss_battle.rules import combat, costs, effects, hands, queue
from meeplegym.envs.boss_battle.rules.announcing import (
    Window,
    is_awaited,
    report,
    then_about,
    trigger_bumped,
    trigger_own,
)
from meeplegym.envs.boss_battle.rules.automa_turn import tell_turn
from meeplegym.envs.boss_battle.rules.queries import home_lane
from meeplegym.envs.boss_battle.rules.registry import steps
from meeplegym.envs.boss_battle.rules.weakening import must_wait
from meeplegym.envs.boss_battle.state import Event, Frame, Op, State
from meeplegym.envs.boss_battle.tables import CARDS
from meeplegym.envs.core.bits import Bits, each, with_member
from meeplegym.envs.core.records import NONE

TURNS = 2 * HEROES
REST_PICKS = 2
EVERY_REST_OPTION = Bits.below(len(Rest))


class Resting(Frame, stored_in="among amount"):
    op: Op = Op.REST
    taken: Bits = Bits(0)
    discarded: int = 0


@steps.does(Op.NEXT_TURN)
def next_turn(state: State, content: Content, frame: Frame) -> None:
    if must_wait(state, content, frame) or state.turns == TURNS:
        return
    state.phase = Phase.PLACEMENT
    seat = content.captain if state.turns % 2 else BOSS
    state.turns += 1
    if is_awaited(state, Trigger.FREE_WINDOW, seat):
        state.then(Window(trigger=Trigger.FREE_WINDOW, seat=seat))
    state.then(Op.TURN if seat == BOSS else Op.NEXT_HERO, seat)
    state.then(Op.NEXT_TURN)


@steps.offers(Op.NEXT_HERO)
def offer_heroes(state: State, content: Content, frame: Frame) -> None:
    for seat in range(HEROES):
        if not state.players[seat].acted:
            state.offer(Act.HERO, seat)


@steps.takes(Op.NEXT_HERO)
def give_turn(state: State, content: Content, frame: Frame, act: int, seat: int) -> None:
    state.players[seat].acted = True
    state.then(Op.TURN, seat)


@steps.offers(Op.TURN)
def offer_turn(state: State, content: Content, frame: Frame) -> None:
    if state.players[frame.seat].skips:
        return
    state.offer(Act.REST)
    previous = NONE
    for card in state.players[frame.seat].hand:
        if card != previous and costs.can_place(state, content, frame.seat, card):
            state.offer(Act.CARD, card)
            state.note_offered(CARDS, card, frame.seat)
        previous = card


@steps.does(Op.TURN)
def skip_turn(state: State, content: Content, frame: Frame) -> None:
    state.players[frame.seat].skips -= 1
    state.emit(events.SKIPS, frame.seat)


@steps.takes(Op.TURN)
def take_turn(state: State, content: Content, frame: Frame, act: int, card: int) -> None:
    seat, player = frame.seat, state.players[frame.seat]
    tell_turn(state, content, seat)
    if act == Act.REST:
        player.rested = True
        player.rests += 1
        state.emit(events.RESTS, seat)
        state.then(Resting(seat=seat))
        return
    state.emit(events.PLAYS, seat, card)
    state.note_used(CARDS, card, seat)
    costs.charge(state, content, seat, card, 0)
    hands.take_from_hand(player, content, card)
    player.playing.push(card)
    state.then(Frame(op=Op.PLACE, seat=seat, card=card))


@steps.offers(Op.PLACE)
def offer_lanes(state: State, content: Content, frame: Frame) -> None:
    for place in each(costs.slots_for(content, frame.seat, frame.card) & ~state.tokens):
        state.offer(Act.LANE, half_of(place))


@steps.takes(Op.PLACE)
def place_card(state: State, content: Content, frame: Frame, act: int, half: int) -> None:
    player, place = state.players[frame.seat], place_at(half, content.cards[frame.card].slot)
    if state.holds_card(place):
        queue.discard_queued(state, content, place, events.REPLACED)
    queue.enter(state, content, place, player.playing.pop(), frame.seat)
    player.cards_placed += 1
    trigger_bumped(state, content, 0)
    trigger_own(state, content, place, Trigger.WHEN_PLACED, 0)
    if state.has_scheduled or is_awaited(state, Trigger.CARD_PLACED, frame.seat):
        state.then(Window(trigger=Trigger.CARD_PLACED, seat=frame.seat))
        then_about(state, place, Event(op=Op.PLACED))


# Resting (BB-041, BB-042)


@steps.offers(Op.REST)
def offer_rest_options(state: State, content: Content, frame: Resting) -> None:
    state.offer_all(Act.OPTION, EVERY_REST_OPTION & ~frame.taken)


@steps.takes(Op.REST)
def take_rest_option(state: State, content: Content, frame: Resting, act: int, choice: int) -> None:
    seat = frame.seat
    match choice:
        case Rest.DISCARD:
            state.then(Op.REST_DISCARD, seat)
        case Rest.DRAW:
            effects.draw(state, content, seat, 1, NONE)
        case Rest.HEAL:
            combat.heal(state, content, _own_half(seat), content.rest_healing)
        case Rest.REMOVE_TOKEN:
            if state.tokens & queue_of(side_of(seat)):
                state.then(Op.REST_TOKEN, seat)
    frame.taken = with_member(frame.taken, choice)
    if frame.taken.bit_count() < REST_PICKS:
        state.carry_on(Op.REST, frame)
    elif state.has_scheduled:
        state.carry_on(Op.END_REST, frame)
    else:
        end_rest(state, content, frame)


def _own_half(seat: int) -> int:
    return half_at(side_of(seat), home_lane(seat))


@steps.offers(Op.REST_DISCARD)
def offer_rest_discards(state: State, content: Content, frame: Frame) -> None:
    state.offer(Act.PASS)
    state.offer_each(Act.CARD, state.players[frame.seat].hand)


@steps.takes(Op.REST_DISCARD)
def take_rest_discard(state: State, content: Content, frame: Resting, act: int, card: int) -> None:
    if act == Act.CARD:
        hands.discard(state, content, frame.seat, card)
        state.carry_on(Op.REST_DISCARD, frame).discarded += 1


@steps.offers(Op.REST_TOKEN)
def offer_tokens(state: State, content: Content, frame: Frame) -> None:
    state.offer_all(Act.SLOT, state.tokens & queue_of(side_of(frame.seat)))


@steps.takes(Op.REST_TOKEN)
def take_token(state: State, content: Content, frame: Frame, act: int, place: int) -> None:
    queue.remove_token(state, place)


@steps.does(Op.END_REST)
def end_rest(state: State, content: Content, frame: Frame) -> None:
    if is_awaited(state, Trigger.RESTED, frame.seat):
        halves = Halves.only(_own_half(frame.seat))
        report(state, Trigger.RESTED, Event(seat=frame.seat, halves=halves))
