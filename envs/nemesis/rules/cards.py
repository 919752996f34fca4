"""Action decks, and the contamination cards that mix with them."""

from meeplegym.envs.core.bits import bit
from meeplegym.envs.core.piles import Pile
from meeplegym.envs.core.records import NONE
from meeplegym.envs.nemesis import events
from meeplegym.envs.nemesis.actions import Act
from meeplegym.envs.nemesis.content import Content
from meeplegym.envs.nemesis.names import Taint
from meeplegym.envs.nemesis.state import Luck, Player, State


def shuffle_deck(state: State, seat: int) -> None:
    deck = state.players[seat].deck
    for index in range(len(deck)):
        if deck[index] >= Taint.SEEN_CLEAN:
            deck[index] = Taint.INFECTED if deck[index] == Taint.SEEN_INFECTED else Taint.CLEAN
    deck.shuffle(state.stream(Luck.ACTIONS + seat))


def reshuffle(state: State, seat: int, with_hand: bool) -> None:
    player = state.players[seat]
    player.deck.take_all(player.discards)
    if with_hand:
        player.deck.take_all(player.hand)
    shuffle_deck(state, seat)


def top_card(state: State, seat: int) -> int:
    """Take the top action card, or NONE if the deck and the discards are both empty."""
    player = state.players[seat]
    if not player.deck:
        reshuffle(state, seat, False)
    return player.deck.pop() if player.deck else NONE


def draw(state: State, seat: int, count: int) -> None:
    for _ in range(count):
        card = top_card(state, seat)
        if card == NONE:
            return
        state.players[seat].hand.insert_sorted(card)
        if card < Taint.UNSCANNED:
            state.emit(events.DRAWS, seat, card, to=bit(seat))
        else:
            state.emit(events.DRAWS_CONTAMINATION, seat, to=bit(seat))


def discard_at(state: State, seat: int, index: int) -> None:
    player = state.players[seat]
    card = player.hand.take(index)
    player.discards.push(card)
    if card < Taint.UNSCANNED:
        state.emit(events.DISCARDS, seat, card)
    else:
        state.emit(events.DISCARDS_CONTAMINATION, seat)


def discard_actions(state: State, seat: int) -> None:
    for _ in range(state.players[seat].action_cards):
        discard_at(state, seat, 0)


def offer_action_cards(state: State, seat: int) -> None:
    for index in range(state.players[seat].action_cards):
        state.offer(Act.CARD, state.players[seat].hand[index])


def contamination_in_hand(player: Player) -> int:
    return len(player.hand) - player.action_cards


def _owned(player: Player, low: Taint, high: Taint) -> int:
    piles = player.hand, player.deck, player.discards
    return sum(pile.count_between(low, high) for pile in piles)


def contamination_owned(player: Player) -> int:
    return _owned(player, Taint.UNSCANNED, Taint.SEEN_INFECTED)


def unscanned_owned(player: Player) -> int:
    return _owned(player, Taint.UNSCANNED, Taint.UNSCANNED)


def known_infected(player: Player) -> int:
    """How many of a player's cards have been scanned as infected, which everyone knows."""
    return sum(_owned(player, taint, taint) for taint in (Taint.INFECTED, Taint.SEEN_INFECTED))


def pick_contamination(state: State, seat: int) -> int:
    """The place in hand of a card known to be infected, or else of one picked blindly."""
    player = state.players[seat]
    blind = sum(Taint.UNSCANNED <= card < Taint.SEEN_CLEAN for card in player.hand)
    if player.hand.top == Taint.SEEN_INFECTED or not blind:
        return len(player.hand) - 1
    return player.action_cards + state.stream(Luck.BLIND_PICKS).below(blind)


def discard_chosen(state: State, seat: int, act: int, card: int) -> None:
    if act == Act.CARD:
        discard_at(state, seat, state.players[seat].hand.find(card))
    else:
        discard_at(state, seat, pick_contamination(state, seat))


def contaminate(state: State, seat: int, count: int = 1) -> None:
    for _ in range(min(count, state.contamination_left)):
        state.contamination_left -= 1
        state.players[seat].discards.push(Taint.UNSCANNED)
        state.emit(events.CONTAMINATED, seat)


def scan(state: State, seat: int, card: int) -> int:
    """What a contamination card turns out to be."""
    infected = card in (Taint.INFECTED, Taint.SEEN_INFECTED)
    if card == Taint.UNSCANNED:
        infected = state.stream(Luck.SCANS).below(state.unscanned) < state.unscanned_infected
        state.unscanned -= 1
        state.unscanned_infected -= infected
    state.emit(events.SCANS, seat, infected)
    return Taint.SEEN_INFECTED if infected else Taint.SEEN_CLEAN


def scan_pile(state: State, seat: int, pile: Pile[int]) -> bool:
    """Scan all the contamination in a pile, and say whether any is infected."""
    for index in range(len(pile)):
        if pile[index] >= Taint.UNSCANNED:
            pile[index] = scan(state, seat, pile[index])
    return Taint.SEEN_INFECTED in pile


def scan_everything(state: State, seat: int) -> bool:
    """The deck must be searched for this, so it is shuffled afterwards."""
    player = state.players[seat]
    in_hand = scan_pile(state, seat, player.hand)
    player.hand.sort()
    # Scanned in a random order, so that the log does not give away the order of the deck.
    player.deck.shuffle(state.stream(Luck.BLIND_PICKS))
    in_deck = scan_pile(state, seat, player.deck)
    shuffle_deck(state, seat)
    return scan_pile(state, seat, player.discards) or in_hand or in_deck


def remove_all(pile: Pile[int], card: int) -> None:
    while card in pile:
        pile.remove(card)


def final_scan_risk(state: State, content: Content, player: Player) -> float:
    """The chance of dying in the contamination check."""
    tainted = contamination_owned(player)
    if not tainted and not player.larva:
        return 0.0
    cards = len(player.hand) + len(player.deck) + len(player.discards)
    lucky, healthy = 1.0, 0.0 if player.larva or known_infected(player) else 1.0
    for drawn in range(min(content.final_scan, cards)):
        lucky *= max(0, cards - tainted - drawn) / (cards - drawn)
    for _ in range(unscanned_owned(player)):
        healthy *= 1 - state.unscanned_infected / max(1, state.unscanned)
    return (1 - healthy) * (1 - lucky)
