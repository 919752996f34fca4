"""The words that draw and discard cards, and those that change the turn."""

from meeplegym.envs.core.bits import bit, each
from meeplegym.envs.nemesis.actions import Act
from meeplegym.envs.nemesis.content import Content, Effect
from meeplegym.envs.nemesis.rules.cards import (
    contamination_in_hand,
    discard_actions,
    discard_at,
    discard_chosen,
    draw,
    offer_action_cards,
    pick_contamination,
    reshuffle,
)
from meeplegym.envs.nemesis.rules.movement import within_earshot
from meeplegym.envs.nemesis.rules.queries import amount_of
from meeplegym.envs.nemesis.rules.reactions import Debt
from meeplegym.envs.nemesis.rules.registry import Pick, can, steps, word
from meeplegym.envs.nemesis.state import Frame, Op, State
from meeplegym.envs.nemesis.vocabulary import Verb


class Exchange(Frame, stored_in="a"):
    op: Op = Op.EXCHANGE
    draws: int


@can(Verb.DRAW)
def cards_to_draw(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    player = state.players[seat]
    return min(amount_of(state, content, seat, effect), len(player.deck) + len(player.discards)) > 0


@word(Verb.DRAW)
def draw_cards(state: State, content: Content, seat: int, effect: Effect, pick: int) -> None:
    draw(state, seat, amount_of(state, content, seat, effect))


@word(Verb.RALLY)
def rally(state: State, content: Content, seat: int, effect: Effect, pick: int) -> None:
    cards = amount_of(state, content, seat, effect)
    for listener in state.in_order(within_earshot(state, seat) | bit(seat)):
        draw(state, listener, cards)


@word(Verb.EXCHANGE)
def exchange(state: State, content: Content, seat: int, effect: Effect, pick: int) -> None:
    state.then(Exchange(seat=seat, draws=amount_of(state, content, seat, effect)))


@steps.offers(Op.EXCHANGE, Op.PASS_DISCARD)
def offer_discards(state: State, content: Content, frame: Frame) -> None:
    state.offer(Act.DONE)
    offer_action_cards(state, frame.seat)
    if contamination_in_hand(state.players[frame.seat]):
        state.offer(Act.CONTAMINATION)


@steps.takes(Op.EXCHANGE)
def exchange_card(state: State, content: Content, frame: Exchange, act: int, card: int) -> None:
    if act == Act.DONE:
        draw(state, frame.seat, frame.draws)
    else:
        discard_chosen(state, frame.seat, act, card)
        state.carry_on(Op.EXCHANGE, frame).draws += 1


@word(Verb.DISCARD_ACTIONS)
def empty_hand(state: State, content: Content, seat: int, effect: Effect, pick: int) -> None:
    discard_actions(state, seat)


@word(Verb.OTHERS_DISCARD)
def others_discard(state: State, content: Content, seat: int, effect: Effect, pick: int) -> None:
    for other in state.in_order(state.company(seat)):
        state.then(Debt(op=Op.FORCED_DISCARD, seat=other, cards=effect.amount))


@can(Verb.STUN, pick=Pick.SEAT)
def others_with_cards(
    state: State, content: Content, seat: int, effect: Effect, remote: int
) -> int:
    return sum(bit(other) for other in each(state.company(seat)) if state.players[other].hand)


@word(Verb.STUN)
def stun(state: State, content: Content, seat: int, effect: Effect, other: int) -> None:
    discard_actions(state, other)
    while state.players[other].hand:
        discard_at(state, other, pick_contamination(state, other))


@word(Verb.RESHUFFLE)
def reshuffle_cards(state: State, content: Content, seat: int, effect: Effect, pick: int) -> None:
    reshuffle(state, seat, effect.hand)


@word(Verb.RUSH)
def rush(state: State, content: Content, seat: int, effect: Effect, pick: int) -> None:
    # One more than can be taken, so that only a pass ends the turn.
    state.actions_left = content.actions_per_round + 1


@word(Verb.END_TURN)
def stop(state: State, content: Content, seat: int, effect: Effect, pick: int) -> None:
    state.must_pass = True


@word(Verb.MANOEUVRE)
def manoeuvre(state: State, content: Content, seat: int, effect: Effect, pick: int) -> None:
    state.no_attacks = state.must_pass = True
    for other in state.in_order(state.awake & ~state.passed & ~bit(seat)):
        state.then(Op.PASS, other)
