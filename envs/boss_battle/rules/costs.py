"""Costs: what can be paid, and paying a unit at a time (BB-033 to BB-040)."""

from collections.abc import Iterator

from meeplegym.envs.boss_battle import events
from meeplegym.envs.boss_battle.actions import Act
from meeplegym.envs.boss_battle.board import NOWHERE, Places, column, home_of, queue_of, side_of
from meeplegym.envs.boss_battle.content import Content
from meeplegym.envs.boss_battle.keywords import Stat
from meeplegym.envs.boss_battle.names import FACE_UP, MAX_COST
from meeplegym.envs.boss_battle.rules import combat, hands, queue
from meeplegym.envs.boss_battle.rules.queries import ongoing
from meeplegym.envs.boss_battle.rules.registry import steps
from meeplegym.envs.boss_battle.state import Frame, Op, State
from meeplegym.envs.boss_battle.tables import CARDS
from meeplegym.envs.core.bits import each
from meeplegym.envs.core.records import NONE


class Bumping(Frame, stored_in="amount"):
    op: Op = Op.PAY_BUMP
    bumps_left: int


def cost_of(state: State, content: Content, seat: int, card: int) -> tuple[int, int]:
    """Discards and bumps. A higher cost adds discards; a lower one spares them first."""
    data = content.cards[card]
    change = ongoing(state, content, Stat.COST, seat, card, home_of(seat))
    room = MAX_COST - data.cost_bump - (data.cost_health > 0)
    discards = min(room, data.cost_discard + change)
    return max(0, discards), max(0, data.cost_bump + min(0, discards))


def slots_for(content: Content, seat: int, card: int) -> Places:
    """The places with a card's slot number, or none if it is not placed."""
    data = content.cards[card]
    return column(data.slot) & queue_of(side_of(seat)) if data.placeable else NOWHERE


def _first_bumps(
    cards: Places, tokens: Places, pinned: Places, bumps: int, slots: Places
) -> Iterator[int]:
    """The ways to begin so many bumps, which must leave one of the slots free of tokens."""
    for place in each(queue.bumpable(cards, tokens) & ~pinned):
        cards_then, tokens_then = queue.after_bump(cards, tokens, place)
        if _can_finish(cards_then, tokens_then, pinned, bumps - 1, slots):
            yield place


def _can_finish(cards: Places, tokens: Places, pinned: Places, bumps: int, slots: Places) -> bool:
    if not bumps:
        return not slots or slots & ~tokens != 0
    return next(_first_bumps(cards, tokens, pinned, bumps, slots), NONE) != NONE


def can_pay(state: State, content: Content, seat: int, card: int) -> bool:
    player, data = state.players[seat], content.cards[card]
    discards, bumps = cost_of(state, content, seat, card)
    if discards > len(player.hand) - (data.type not in FACE_UP):
        return False
    if data.cost_health and player.health <= data.cost_health:
        return False
    slots, own = slots_for(content, seat, card), queue_of(side_of(seat))
    if not bumps:
        return not slots or slots & ~state.tokens != 0
    return _can_finish(state.cards & own, state.tokens & own, queue.defenders(state), bumps, slots)


def can_place(state: State, content: Content, seat: int, card: int) -> bool:
    return (
        content.cards[card].placeable
        and content.allows(CARDS, card, seat)
        and can_pay(state, content, seat, card)
    )


def charge(state: State, content: Content, seat: int, card: int, depth: int) -> None:
    """Schedule the payments for a card that is still where it is played from."""
    discards, bumps = cost_of(state, content, seat, card)
    health = content.cards[card].cost_health
    combat.lose_health(state, content, seat, health, depth, events.PAYS_HEALTH, card)
    for _ in range(discards):
        state.then(Frame(op=Op.PAY_DISCARD, seat=seat, card=card))
    for remaining in range(bumps, 0, -1):
        state.then(Bumping(seat=seat, card=card, bumps_left=remaining))


@steps.offers(Op.PAY_DISCARD)
def offer_discards(state: State, content: Content, frame: Frame) -> None:
    state.offer_each(Act.CARD, state.players[frame.seat].hand)


@steps.takes(Op.PAY_DISCARD)
def pay_discard(state: State, content: Content, frame: Frame, act: int, card: int) -> None:
    hands.discard(state, content, frame.seat, card, events.PAYS_DISCARD, frame.card)


@steps.offers(Op.PAY_BUMP)
def offer_bumps(state: State, content: Content, frame: Bumping) -> None:
    own, pinned = queue_of(side_of(frame.seat)), queue.defenders(state)
    cards, tokens = state.cards & own, state.tokens & own
    slots = slots_for(content, frame.seat, frame.card)
    for place in _first_bumps(cards, tokens, pinned, frame.bumps_left, slots):
        state.offer(Act.SLOT, place)


@steps.takes(Op.PAY_BUMP)
def pay_bump(state: State, content: Content, frame: Frame, act: int, place: int) -> None:
    queue.bump(state, content, frame.seat, place)
