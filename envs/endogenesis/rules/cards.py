"""Hands, the knowledge deck, energy, shards and gaining wonders."""

from collections.abc import Iterator

from meeplegym.envs.core.bits import bit, has
from meeplegym.envs.core.events import EventKind
from meeplegym.envs.core.limits import EVERYONE
from meeplegym.envs.core.piles import Pile
from meeplegym.envs.core.records import NONE
from meeplegym.envs.endogenesis import events
from meeplegym.envs.endogenesis.actions import Act
from meeplegym.envs.endogenesis.content import Content
from meeplegym.envs.endogenesis.names import MAX_ENERGY, MAX_HAND, MAX_WONDER_HAND
from meeplegym.envs.endogenesis.rules.registry import steps
from meeplegym.envs.endogenesis.state import (
    MAX_SHARDS,
    Frame,
    Luck,
    Memory,
    Op,
    Phase,
    Player,
    Role,
    State,
)
from meeplegym.envs.endogenesis.tables import ARTIFACTS

WONDERS_DRAWN = 2


def confidants(content: Content, seat: int) -> int:
    """The seats that may see a player's cards."""
    return EVERYONE if content.royale else bit(seat)


def cards_in_hand(player: Player) -> Iterator[tuple[int, bool]]:
    """Each card, and whether it is the first of its copies."""
    previous = NONE
    for card in player.hand:
        yield card, card != previous
        previous = card


def can_draw(state: State, content: Content) -> bool:
    """Whether the deck has a card, once the discards are shuffled in if they may be."""
    if not state.deck and state.discards and not content.royale and not state.turn.reshuffled:
        state.deck.shuffle_in(state.discards, state.stream(Luck.KNOWLEDGE))
        state.turn.reshuffled = True
        state.emit(events.RESHUFFLED)
    return len(state.deck) > 0


def draw(state: State, content: Content, seat: int, count: int) -> None:
    hand = state.players[seat].hand
    for _ in range(count):
        if len(hand) >= MAX_HAND or not can_draw(state, content):
            return
        card = state.deck.pop()
        hand.insert_sorted(card)
        state.emit(events.DRAWS, seat, card, to=confidants(content, seat))


def take_openly(player: Player, card: int) -> None:
    player.hand.insert_sorted(card)
    player.shown.insert_sorted(card)


def _remove_sorted(pile: Pile[int], card: int) -> None:
    """One pass with no search, which is quicker than `remove` on a hand."""
    assert card in pile, "the card to remove is not in the pile"
    for place in range(len(pile) - 1):
        here, following = pile[place], pile[place + 1]
        pile[place] = here if here < card else following
    pile.drop()


def give_openly(player: Player, card: int) -> None:
    _remove_sorted(player.hand, card)
    if card in player.shown:
        _remove_sorted(player.shown, card)


def discard(state: State, seat: int, card: int) -> None:
    give_openly(state.players[seat], card)
    state.discards.push(card)
    forget_theft(state, seat, card)


def remember_theft(state: State, victim: int, thief: int, card: int) -> None:
    thefts = state.memories[victim].thefts
    if thefts.full:
        thefts.delete(0)
    theft = thefts.add()
    theft.thief, theft.card = thief, card
    _forget(state.memories[thief], victim, card)


def forget_theft(state: State, thief: int, card: int) -> None:
    """Everyone saw the card leave that player's hand."""
    for memory in state.memories:
        _forget(memory, thief, card)


def _forget(memory: Memory, thief: int, card: int) -> None:
    for index, theft in enumerate(memory.thefts):
        if theft.thief == thief and theft.card == card:
            memory.thefts.delete(index)
            return


@steps.offers(Op.DISCARD, Op.SET_ASIDE)
def offer_hand(state: State, content: Content, frame: Frame) -> None:
    state.offer_each(Act.CARD, state.players[frame.seat].hand)


@steps.takes(Op.DISCARD)
def take_discard(state: State, content: Content, frame: Frame, act: int, card: int) -> None:
    discard(state, frame.seat, card)
    state.emit(events.DISCARDS, frame.seat, card, frame.cause)
    state.then_pick(Op.DISCARD, frame.seat, frame.count - 1, frame.cause)


def gain_energy(state: State, seat: int, amount: int) -> None:
    state.turn.energy[seat] = min(MAX_ENERGY, state.turn.energy[seat] + amount)


def offer_energy(state: State, content: Content, seat: int) -> None:
    for card, first in cards_in_hand(state.players[seat]):
        allowed = has(content.cards[card].fuel_for, seat)
        state.offer_if(first & allowed, Act.ENERGY, card)
        if state.flow.journal and allowed and not content.cards[card].skill:
            state.note_offered(ARTIFACTS, card - content.skill_count, seat)


def discard_for_energy(state: State, content: Content, seat: int, card: int) -> None:
    data = content.cards[card]
    discard(state, seat, card)
    gain_energy(state, seat, data.energy)
    state.emit(events.FUELS, seat, card, state.turn.energy[seat])
    if not data.skill:
        state.note_used(ARTIFACTS, card - content.skill_count, seat)
        state.then_script(data.on_discard, seat, Role.BENEFIT)


def energy_within_reach(state: State, content: Content, seat: int) -> int:
    """A player's energy plus what is printed on the cards in hand."""
    total = state.turn.energy[seat]
    for card in state.players[seat].hand:
        if has(content.cards[card].fuel_for, seat):
            total += content.cards[card].energy
    return min(total, MAX_ENERGY)


def gain_shards(state: State, seat: int, amount: int, line: EventKind) -> None:
    if amount > 0:
        state.players[seat].shards = min(MAX_SHARDS, state.players[seat].shards + amount)
        state.emit(line, seat, amount)


@steps.offers(Op.RECOVER)
def offer_discarded_skills(state: State, content: Content, frame: Frame) -> None:
    if len(state.players[frame.seat].hand) < MAX_HAND:
        for card in state.discards:
            if content.cards[card].skill:
                state.offer(Act.CARD, card)


@steps.takes(Op.RECOVER)
def recover(state: State, content: Content, frame: Frame, act: int, card: int) -> None:
    state.discards.remove(card)
    take_openly(state.players[frame.seat], card)
    state.emit(events.RECOVERS, frame.seat, card)
    state.then_pick(Op.RECOVER, frame.seat, frame.count - 1)


def wonders_drawn(state: State) -> Iterator[int]:
    """They stay on top of the deck while the player chooses."""
    deck = state.wonder_deck
    for depth in range(min(WONDERS_DRAWN, len(deck))):
        yield deck[len(deck) - 1 - depth]


@steps.offers(Op.KEEP_WONDER)
def offer_drawn_wonders(state: State, content: Content, frame: Frame) -> None:
    if state.players[frame.seat].wonders.bit_count() < MAX_WONDER_HAND:
        for wonder in wonders_drawn(state):
            state.offer(Act.WONDER, wonder)


@steps.takes(Op.KEEP_WONDER)
def keep_wonder(state: State, content: Content, frame: Frame, act: int, kept: int) -> None:
    seat, player = frame.seat, state.players[frame.seat]
    state.wonder_deck.remove(kept)
    _forget_rejection(state, kept)
    player.wonders |= bit(kept)
    if state.phase == Phase.PREPARATION:
        state.emit(events.KEEPS_IN_SECRET, seat, kept, to=bit(seat))
    else:
        state.emit(events.KEEPS_WONDER, seat, kept, to=confidants(content, seat))
    if state.wonder_deck:
        other = state.wonder_deck.pop()
        state.wonder_deck.insert(0, other)
        _forget_rejection(state, other)
        player.rejected_wonders |= bit(other)
        state.memories[seat].rejected_wonders |= bit(other)
        state.emit(events.REJECTS_WONDER, seat, other, to=confidants(content, seat))


def _forget_rejection(state: State, wonder: int) -> None:
    for player in state.players:
        player.rejected_wonders &= ~bit(wonder)
