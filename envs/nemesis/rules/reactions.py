"""Paying for things, and the cards and items that are used out of turn."""

from collections.abc import Iterator

from meeplegym.envs.core.bits import has
from meeplegym.envs.core.limits import EVERYONE
from meeplegym.envs.nemesis import events
from meeplegym.envs.nemesis.actions import Act
from meeplegym.envs.nemesis.content import Content
from meeplegym.envs.nemesis.names import Taint
from meeplegym.envs.nemesis.rules.cards import discard_actions, discard_chosen, offer_action_cards
from meeplegym.envs.nemesis.rules.gear import (
    belongings,
    discard_entry,
    mind_hands,
    show_item,
    take_item,
)
from meeplegym.envs.nemesis.rules.possible import timely
from meeplegym.envs.nemesis.rules.registry import steps
from meeplegym.envs.nemesis.state import Frame, Op, State
from meeplegym.envs.nemesis.tables import CARDS, ITEMS


class Debt(Frame, stored_in="a"):
    op: Op = Op.PAY
    cards: int


def pay(state: State, seat: int, cost: int) -> None:
    if cost >= state.players[seat].action_cards:
        discard_actions(state, seat)
    elif cost:
        state.then(Debt(seat=seat, cards=cost))


@steps.offers(Op.PAY, Op.FORCED_DISCARD)
def offer_payment(state: State, content: Content, frame: Frame) -> None:
    offer_action_cards(state, frame.seat)


@steps.takes(Op.PAY, Op.FORCED_DISCARD)
def pay_card(state: State, content: Content, frame: Debt, act: int, card: int) -> None:
    discard_chosen(state, frame.seat, act, card)
    if frame.cards > 1:
        state.carry_on(frame.op, frame).cards -= 1


def play_card(state: State, seat: int, card: int) -> None:
    state.players[seat].hand.remove(card)
    state.players[seat].discards.push(card)
    state.emit(events.PLAYS, seat, card)
    state.note_used(CARDS, card, seat)


def use_up(state: State, content: Content, seat: int, item: int) -> None:
    state.note_used(ITEMS, item, seat)
    if not content.items[item].reusable:
        discard_entry(state, content, take_item(state, content, seat, item) | EVERYONE)
        mind_hands(state, content, seat)


def playable(state: State, content: Content, seat: int, card: int, action_cards: int) -> bool:
    data = content.cards[card]
    able = data.cost < action_cards and timely(data.timing, state.in_combat(seat))
    return able and content.allows(CARDS, card, seat)


def _reactions(state: State, content: Content, seat: int, kinds: int) -> Iterator[tuple[Act, int]]:
    player = state.players[seat]
    for card in player.hand:
        fitting = card < Taint.UNSCANNED and has(kinds, content.cards[card].reaction)
        if fitting and playable(state, content, seat, card, player.action_cards):
            yield Act.PLAY, card
    for owned in belongings(content, player):
        item = content.items[owned.item]
        if has(kinds, item.reaction):
            able = item.cost <= player.action_cards and timely(item.timing, state.in_combat(seat))
            if able and content.allows(ITEMS, owned.item, seat):
                yield Act.USE, owned.item


def may_react(state: State, content: Content, seat: int, kinds: int) -> bool:
    return state.players[seat].active and any(True for _ in _reactions(state, content, seat, kinds))


def offer_reactions(state: State, content: Content, seat: int, kinds: int) -> None:
    state.offer(Act.PASS)
    for act, row in _reactions(state, content, seat, kinds):
        state.offer(act, row)
        if act == Act.PLAY:
            state.note_offered(CARDS, row, seat)
        else:
            state.note_offered(ITEMS, row, seat)


def react(state: State, content: Content, seat: int, act: int, row: int) -> None:
    if act == Act.PLAY:
        play_card(state, seat, row)
        pay(state, seat, content.cards[row].cost)
    else:
        state.emit(events.USES, seat, row)
        show_item(content, state.players[seat], row, EVERYONE)
        pay(state, seat, content.items[row].cost)
        use_up(state, content, seat, row)
