"""Costs: what can be paid, and paying a unit at a time (BB-033 to BB-040)."""

from meeplegym.envs.boss_battle.actions import Act
from meeplegym.envs.boss_battle.board import BACK, column, home_of, queue_of, side_of
from meeplegym.envs.boss_battle.content import Content
from meeplegym.envs.boss_battle.names import MAX_COST, Type
from meeplegym.envs.boss_battle.rules import hands, queue
from meeplegym.envs.boss_battle.rules.queries import ongoing
from meeplegym.envs.boss_battle.rules.registry import steps
from meeplegym.envs.boss_battle.state import Frame, Op, State
from meeplegym.envs.boss_battle.vocabulary import Stat
from meeplegym.envs.core.bits import each


def cost_of(state: State, content: Content, seat: int, card: int) -> tuple[int, int]:
    """Discards and bumps. A higher cost adds discards; a lower one spares them first."""
    data = content.cards[card]
    change = ongoing(state, content, Stat.COST, seat, card, home_of(seat))
    room = MAX_COST - data.cost_bump - (data.cost_health > 0)
    discards = min(room, data.cost_discard + change)
    return max(0, discards), max(0, data.cost_bump + min(0, discards))


def slots_for(content: Content, seat: int, card: int) -> int:
    """The places with a card's slot number, or none if it is not placed."""
    data = content.cards[card]
    return column(data.slot) & queue_of(side_of(seat)) if data.placeable else 0


def after_bump(cards: int, tokens: int, place: int) -> tuple[int, int]:
    moved = queue.cascade(cards | tokens, place)
    return (
        cards & ~moved | (cards & moved & ~BACK) << 1,
        tokens & ~moved | (tokens & moved) << 1,
    )


def _can_finish(cards: int, tokens: int, pinned: int, bumps: int, slots: int) -> bool:
    """Whether these bumps can be made, leaving one of the slots free of tokens."""
    if not bumps:
        return not slots or slots & ~tokens != 0
    for place in each(queue.bumpable(cards, tokens) & ~pinned):
        cards_then, tokens_then = after_bump(cards, tokens, place)
        if _can_finish(cards_then, tokens_then, pinned, bumps - 1, slots):
            return True
    return False


def can_pay(state: State, content: Content, seat: int, card: int) -> bool:
    player, data = state.players[seat], content.cards[card]
    discards, bumps = cost_of(state, content, seat, card)
    if discards > len(player.hand) - (data.type < Type.SPECIAL):
        return False
    if data.cost_health and player.health <= data.cost_health:
        return False
    slots, own = slots_for(content, seat, card), queue_of(side_of(seat))
    if not bumps:
        return not slots or slots & ~state.tokens != 0
    return _can_finish(state.cards & own, state.tokens & own, queue.defenders(state), bumps, slots)


def charge(state: State, content: Content, seat: int, card: int) -> None:
    """Schedule the payments for a card that is still where it is played from."""
    discards, bumps = cost_of(state, content, seat, card)
    for _ in range(discards):
        state.then(Op.PAY_DISCARD, seat, card=card)
    for remaining in range(bumps, 0, -1):
        state.then(Op.PAY_BUMP, seat, remaining, card)


@steps.offers(Op.PAY_DISCARD)
def offer_discards(state: State, content: Content, frame: Frame) -> None:
    hands.offer_hand(state, frame.seat)


@steps.takes(Op.PAY_DISCARD)
def pay_discard(state: State, content: Content, frame: Frame, act: int, card: int) -> None:
    hands.discard(state, content, frame.seat, card)


@steps.offers(Op.PAY_BUMP)
def offer_bumps(state: State, content: Content, frame: Frame) -> None:
    own, pinned = queue_of(side_of(frame.seat)), queue.defenders(state)
    cards, tokens = state.cards & own, state.tokens & own
    slots = slots_for(content, frame.seat, frame.card)
    for place in each(queue.bumpable(cards, tokens) & ~pinned):
        cards_then, tokens_then = after_bump(cards, tokens, place)
        if _can_finish(cards_then, tokens_then, pinned, frame.amount - 1, slots):
            state.offer(Act.SLOT, place)


@steps.takes(Op.PAY_BUMP)
def pay_bump(state: State, content: Content, frame: Frame, act: int, place: int) -> None:
    queue.bump(state, content, frame.seat, place)
