"""Dealing afresh what a seat cannot know (BB-150 to BB-153)."""

from meeplegym.envs.boss_battle.board import BOSS, HEROES
from meeplegym.envs.boss_battle.content import Content
from meeplegym.envs.boss_battle.names import MAX_DECK, MAX_LEVEL
from meeplegym.envs.boss_battle.rules import hands
from meeplegym.envs.boss_battle.state import DRAW_DECK, Player, State
from meeplegym.envs.core.chance import Stream
from meeplegym.envs.core.piles import Pile, scratch_pile


def resample(state: State, content: Content, seat: int, luck: Stream) -> None:
    if seat == BOSS:
        for level in range(1, MAX_LEVEL + 1):
            _shuffle_above(state.boss.decks[level], state.boss.buried if level == 1 else 0, luck)
        for hero in range(HEROES):
            _redeal_hero(state, content, hero, luck)
    else:
        for hero in range(HEROES):
            player = state.players[hero]
            _shuffle_above(player.decks[DRAW_DECK], player.buried, luck)
        _redeal_boss(state.boss, content, luck)


def _shuffle_above(deck: Pile[int], buried: int, luck: Stream) -> None:
    """A side remembers what its mulligans put under its decks."""
    unknown = scratch_pile(MAX_DECK)
    while len(deck) > buried:
        unknown.push(deck.pop())
    unknown.reshuffle(luck)
    deck.extend(unknown)


def _take_secret_cards(player: Player, into: Pile[int]) -> None:
    """Leave in a hand only what the other side knows of it."""
    into.take_all(player.hand)
    for card in player.shown:
        into.remove(card)
        player.hand.push(card)


def _redeal_boss(boss: Player, content: Content, luck: Stream) -> None:
    secret = scratch_pile(MAX_DECK)
    _take_secret_cards(boss, secret)
    for level in range(1, MAX_LEVEL + 1):
        deck = boss.decks[level]
        undrawn = len(deck)
        for card in secret:
            if content.cards[card].level == level:
                deck.push(card)
        deck.reshuffle(luck)
        while len(deck) > undrawn:
            boss.hand.insert_sorted(deck.pop())
    boss.answers = hands.answers_of(boss, content)


def _redeal_hero(state: State, content: Content, seat: int, luck: Stream) -> None:
    hero, secret = state.players[seat], scratch_pile(MAX_DECK)
    deck, held = hero.decks[DRAW_DECK], len(hero.hand)
    _take_secret_cards(hero, secret)
    secret.take_all(deck)
    unseen_picks = [0] * (MAX_LEVEL + 1)
    for card in secret:
        level = content.cards[card].level
        accounted = hands.copies_in_sight(state, seat, card) + deck.count(card)
        if not level or accounted < hero.revealed.count(card):
            deck.push(card)
        else:
            hero.decks[level].insert_sorted(card)
            unseen_picks[level] += 1
    for level in range(1, MAX_LEVEL + 1):
        for _ in range(unseen_picks[level]):
            deck.push(hero.decks[level].take(luck.below(len(hero.decks[level]))))
    deck.reshuffle(luck)
    while len(hero.hand) < held:
        hero.hand.insert_sorted(deck.pop())
    hero.answers = hands.answers_of(hero, content)
