"""Dealing afresh what a seat cannot know (BB-150 to BB-153)."""

from meeplegym.envs.boss_battle.board import BOSS, HEROES, SEATS, side_of
from meeplegym.envs.boss_battle.content import Content
from meeplegym.envs.boss_battle.names import MAX_DECK, MAX_LEVEL, MAX_PEEK
from meeplegym.envs.boss_battle.rules import hands
from meeplegym.envs.boss_battle.state import DRAW_DECK, Player, State
from meeplegym.envs.core.chance import Stream
from meeplegym.envs.core.knowledge import deal_hand, pool_hand, redeal_deck
from meeplegym.envs.core.piles import Pile, scratch_pile


def resample(state: State, content: Content, seat: int, luck: Stream) -> None:
    """A side remembers what its mulligans put under its decks, and the tops that it has seen."""
    side, seen = side_of(seat), scratch_pile(SEATS * MAX_LEVEL * MAX_PEEK)
    for player in state.players:
        for level, deck in enumerate(player.decks):
            for _ in range(player.peeked[level][side]):
                seen.insert(0, deck.pop())
    if seat == BOSS:
        for level in range(1, MAX_LEVEL + 1):
            redeal_deck(state.boss.decks[level], luck, state.boss.buried if level == 1 else 0)
        for hero in range(HEROES):
            _redeal_hero(state, content, hero, luck, seen)
    else:
        for hero in range(HEROES):
            redeal_deck(state.players[hero].decks[DRAW_DECK], luck, state.players[hero].buried)
        _redeal_boss(state.boss, content, luck)
    for player in state.players:
        for level, deck in enumerate(player.decks):
            size = len(deck)
            for _ in range(player.peeked[level][side]):
                deck.insert(size, seen.pop())


def _redeal_boss(boss: Player, content: Content, luck: Stream) -> None:
    secret = scratch_pile(MAX_DECK)
    pool_hand(boss.hand, secret, boss.shown)
    for level in range(1, MAX_LEVEL + 1):
        deck = boss.decks[level]
        undrawn = len(deck)
        for card in secret:
            if content.cards[card].level == level:
                deck.push(card)
        deck.reshuffle(luck)
        deal_hand(boss.hand, deck, len(deck) - undrawn)
    boss.answers = hands.answers_of(boss, content)


def _redeal_hero(state: State, content: Content, seat: int, luck: Stream, seen: Pile[int]) -> None:
    hero, secret = state.players[seat], scratch_pile(MAX_DECK)
    deck, held = hero.decks[DRAW_DECK], pool_hand(hero.hand, secret, hero.shown)
    secret.take_all(deck)
    unseen_picks = [0] * (MAX_LEVEL + 1)
    for card in secret:
        level = content.cards[card].level
        accounted = hands.copies_in_sight(state, seat, card) + deck.count(card) + seen.count(card)
        if not level or accounted < hero.revealed.count(card):
            deck.push(card)
        else:
            hero.decks[level].insert_sorted(card)
            unseen_picks[level] += 1
    for level in range(1, MAX_LEVEL + 1):
        for _ in range(unseen_picks[level]):
            deck.push(hero.decks[level].take(luck.below(len(hero.decks[level]))))
    deck.reshuffle(luck)
    deal_hand(hero.hand, deck, held)
    hero.answers = hands.answers_of(hero, content)
