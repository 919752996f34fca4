"""Trading: each character in the room in turn makes offers, which the partner may accept."""

from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.intrinsics import copy, zero
from meeplegym.envs.core.knowledge import face, knows
from meeplegym.envs.nemesis import events
from meeplegym.envs.nemesis.actions import Act
from meeplegym.envs.nemesis.content import Content, Effect
from meeplegym.envs.nemesis.rules.gear import (
    gain_item,
    gain_object,
    item_of_entry,
    mind_hands,
    offer_everything,
    offer_held,
    owns,
    release,
    show_item,
    slot_of_item,
    slot_of_object,
    take_item,
)
from meeplegym.envs.nemesis.rules.registry import can, steps, word
from meeplegym.envs.nemesis.state import Frame, Held, Op, Player, State
from meeplegym.envs.nemesis.vocabulary import Verb


class Trading(Frame, stored_in="a"):
    op: Op = Op.PARTNER
    offers_left: int


def has_anything(player: Player) -> bool:
    return len(player.held) + len(player.inventory) > 0


def partners(state: State, seat: int) -> int:
    rich = has_anything(state.players[seat])
    return sum(bit(o) for o in each(state.company(seat)) if rich or has_anything(state.players[o]))


@can(Verb.TRADE)
def worth_trading(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    return partners(state, seat) != 0


@word(Verb.TRADE)
def open_trade(state: State, content: Content, seat: int, effect: Effect, pick: int) -> None:
    state.then(Trading(seat=seat, offers_left=content.offers))
    for other in state.in_order(state.company(seat)):
        state.then(Trading(seat=other, offers_left=content.offers))


@steps.offers(Op.PARTNER)
def offer_partners(state: State, content: Content, frame: Frame) -> None:
    state.offer(Act.DONE)
    for other in each(partners(state, frame.seat)):
        state.offer(Act.SEAT, content.offset(frame.seat, other))


@steps.takes(Op.PARTNER)
def choose_partner(state: State, content: Content, frame: Trading, act: int, offset: int) -> None:
    if act == Act.SEAT:
        bargain = state.bargain
        bargain.proposer, bargain.partner = frame.seat, content.seat_after(frame.seat, offset)
        state.then(Op.GIVE, frame.seat)
        if frame.offers_left > 1:
            state.carry_on(Op.PARTNER, frame).offers_left -= 1


@steps.offers(Op.GIVE)
def offer_gifts(state: State, content: Content, frame: Frame) -> None:
    offer_everything(state, content, state.players[frame.seat])
    if has_anything(state.players[state.bargain.partner]):
        state.offer(Act.DONE)


@steps.takes(Op.GIVE)
def choose_gift(state: State, content: Content, frame: Frame, act: int, item: int) -> None:
    state.bargain.given_act, state.bargain.given = act, item
    state.then(Op.ASK, frame.seat)


@steps.offers(Op.ASK)
def offer_requests(state: State, content: Content, frame: Frame) -> None:
    """A face-down item could be any light item of its deck."""
    partner, unknown_decks = state.players[state.bargain.partner], 0
    offer_held(state, partner)
    for entry in partner.inventory:
        if knows(frame.seat, entry):
            state.offer(Act.ITEM, item_of_entry(content, entry))
        else:
            unknown_decks |= bit(content.item_cards[face(entry)].deck)
    if unknown_decks:
        for card in content.item_cards:
            if has(unknown_decks, card.deck) and card.copies and not content.items[card.item].heavy:
                state.offer(Act.ITEM, card.item)
    if state.bargain.given_act != Act.DONE:
        state.offer(Act.DONE)


@steps.takes(Op.ASK)
def choose_request(state: State, content: Content, frame: Frame, act: int, item: int) -> None:
    bargain = state.bargain
    bargain.asked_act, bargain.asked = act, item
    if bargain.given_act == Act.ITEM:
        show_item(content, state.players[frame.seat], bargain.given, bit(bargain.partner))
    state.emit(events.OFFERS_DEAL, frame.seat, bargain.partner)
    state.then(Op.ACCEPT, bargain.partner)


@steps.offers(Op.ACCEPT, silent=Act.NO)
def offer_answers(state: State, content: Content, frame: Frame) -> None:
    state.offer(Act.NO)
    bargain = state.bargain
    if bargain.asked_act != Act.ITEM or owns(content, state.players[frame.seat], bargain.asked):
        state.offer(Act.YES)


@steps.takes(Op.ACCEPT)
def answer(state: State, content: Content, frame: Frame, act: int, item: int) -> None:
    deal = state.bargain
    if act == Act.YES:
        state.emit(events.ACCEPTS, frame.seat)
        given, asked = Held(), Held()
        gift = _part_with(state, content, deal.proposer, deal.given_act, deal.given, given)
        request = _part_with(state, content, deal.partner, deal.asked_act, deal.asked, asked)
        _receive(state, content, deal.partner, deal.given_act, gift, given)
        _receive(state, content, deal.proposer, deal.asked_act, request, asked)
        mind_hands(state, content, deal.proposer)
        mind_hands(state, content, deal.partner)
        zero(deal)
    else:
        state.then(Op.REFUSAL, frame.seat)


@steps.does(Op.REFUSAL)
def refuse(state: State, content: Content, frame: Frame) -> None:
    """It looks the same whether the partner would not deal or could not."""
    state.players[frame.seat].refused |= bit(state.bargain.proposer)
    state.emit(events.REFUSES, frame.seat)
    zero(state.bargain)


def _part_with(state: State, content: Content, seat: int, act: int, item: int, held: Held) -> int:
    """Give the object, or the item's card. A heavy item's ammo and attachments go in `held`."""
    player = state.players[seat]
    if act == Act.OBJECT:
        release(player, slot_of_object(player, item))
    if act != Act.ITEM:
        return item
    if content.items[item].heavy:
        copy(held, player.held[slot_of_item(player, item)])
    return take_item(state, content, seat, item)


def _receive(state: State, content: Content, seat: int, act: int, got: int, held: Held) -> None:
    if act == Act.OBJECT:
        gain_object(state, content, seat, got)
    elif act == Act.ITEM:
        gain_item(state, content, seat, got)
        if content.items[item_of_entry(content, got)].heavy:
            held.bundle = 0
            copy(state.players[seat].held.top, held)
