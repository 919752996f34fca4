"""Hands, decks and discard piles, and what the other side learns of them."""

from meeplegym.envs.boss_battle import events
from meeplegym.envs.boss_battle.board import BOSS, Side, enemy_of, side_of, team_of
from meeplegym.envs.boss_battle.content import Content
from meeplegym.envs.boss_battle.names import MAX_LEVEL
from meeplegym.envs.boss_battle.state import DRAW_DECK, Luck, Player, State
from meeplegym.envs.core.bits import each
from meeplegym.envs.core.chance import Stream
from meeplegym.envs.core.events import EventKind


def luck_of(state: State, seat: int, deck: int) -> Stream:
    return state.stream(Luck.DECKS + seat * (MAX_LEVEL + 1) + deck)


def has_room(state: State, content: Content, seat: int) -> bool:
    cap = content.boss_hand_cap if seat == BOSS else content.hero_hand_cap
    return len(state.players[seat].hand) < cap


def hand_power(state: State, content: Content) -> int:
    return sum(content.cards[card].level for card in state.boss.hand)


def answers_of(player: Player, content: Content) -> int:
    """The moments in which a player has something that might be played."""
    answers = 0
    for card in player.hand:
        answers |= content.cards[card].answers
    for special in player.specials:
        if special.uses < content.cards[special.card].uses:
            answers |= content.cards[special.card].answers
    return answers


def add_to_hand(player: Player, content: Content, card: int) -> None:
    player.hand.insert_sorted(card)
    player.answers |= content.cards[card].answers


def take_back(state: State, content: Content, seat: int, card: int) -> None:
    """Put a card that everyone has seen into a hand."""
    add_to_hand(state.players[seat], content, card)
    state.players[seat].shown.insert_sorted(card)
    state.emit(events.RECOVERS, seat, card)


def take_from_hand(player: Player, content: Content, card: int) -> None:
    player.hand.remove(card)
    if card in player.shown:
        player.shown.remove(card)
    if content.cards[card].answers:
        player.answers = answers_of(player, content)


def discard(
    state: State,
    content: Content,
    seat: int,
    card: int,
    line: EventKind = events.DISCARDS,
    cause: int = 0,
) -> None:
    take_from_hand(state.players[seat], content, card)
    state.players[seat].discards.push(card)
    state.emit(line, seat, card, cause)


def _draw(state: State, content: Content, seat: int, level: int) -> int:
    player = state.players[seat]
    card, seen = player.decks[level].pop(), player.peeked[level]
    add_to_hand(player, content, card)
    if seen[Side.HERO] | seen[Side.BOSS]:
        if seen[enemy_of(side_of(seat))]:
            player.shown.insert_sorted(card)
        for side, count in enumerate(seen):
            seen[side] = max(0, count - 1)
    return card


def hero_draws(state: State, content: Content, seat: int, count: int) -> None:
    hero = state.players[seat]
    deck = hero.decks[DRAW_DECK]
    for _ in range(min(count, content.hero_hand_cap - len(hero.hand))):
        if not deck:
            if not hero.discards:
                return
            _reshuffle(state, content, seat)
        card = _draw(state, content, seat, DRAW_DECK)
        hero.buried = min(hero.buried, len(deck))
        state.emit(events.DRAWS, seat, card, to=team_of(seat))


def boss_draws(state: State, content: Content, level: int) -> None:
    card = _draw(state, content, BOSS, level)
    state.boss.buried = min(state.boss.buried, len(state.boss.decks[1]))
    state.emit(events.BOSS_DRAWS, BOSS, card, level, to=team_of(BOSS))


def show_hand(state: State, seat: int) -> None:
    player = state.players[seat]
    player.shown.clear()
    for card in player.hand:
        player.shown.push(card)
        state.emit(events.SHOWS, seat, card)


def peek_at_decks(state: State, viewer: int, seat: int, count: int) -> None:
    """The top of a hero's deck, or of each deck that is open to the boss (BB-139)."""
    player = state.players[seat]
    low, high = (1, state.open_decks) if seat == BOSS else (DRAW_DECK, DRAW_DECK)
    for level in range(low, high + 1):
        deck, seen = player.decks[level], player.peeked[level]
        for depth in range(1, min(count, len(deck)) + 1):
            seen[side_of(viewer)] = max(seen[side_of(viewer)], depth)
            state.emit(
                events.PEEKS, viewer, deck[len(deck) - depth], depth, seat, to=team_of(viewer)
            )


def copies_in_sight(state: State, seat: int, card: int) -> int:
    """The copies of a card whose whereabouts everyone knows."""
    player = state.players[seat]
    queued = sum(state.queue[place].card == card for place in each(state.cards))
    return (
        queued + player.discards.count(card) + player.playing.count(card) + player.shown.count(card)
    )


def _reshuffle(state: State, content: Content, seat: int) -> None:
    hero = state.players[seat]
    # With the deck empty, a card that the boss knows of and cannot see must be in the hand.
    for card in hero.hand:
        drafted = content.cards[card].level > 0
        known = hero.revealed.count(card) if drafted else content.cards[card].copies
        if known and copies_in_sight(state, seat, card) < known:
            hero.shown.insert_sorted(card)
    for card in hero.discards:
        if content.cards[card].level > 0:
            for _ in range(copies_in_sight(state, seat, card) - hero.revealed.count(card)):
                hero.revealed.insert_sorted(card)
    hero.decks[DRAW_DECK].shuffle_in(hero.discards, luck_of(state, seat, DRAW_DECK))
    state.emit(events.RESHUFFLES, seat)
