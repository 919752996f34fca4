"""What is true of every state at a decision."""

from typing import Annotated

from meeplegym.envs.boss_battle.board import BOSS, FRONT, PLACES, SEATS, queue_of, side_of
from meeplegym.envs.boss_battle.content import Content
from meeplegym.envs.boss_battle.names import MAX_CARDS, MAX_LEVEL, MAX_PEEK, MAX_POWER, MAX_SKIPS
from meeplegym.envs.boss_battle.rules import hands
from meeplegym.envs.boss_battle.state import State
from meeplegym.envs.core.bits import has
from meeplegym.envs.core.intrinsics import all_zero
from meeplegym.envs.core.records import Record, i16


def check(state: State, content: Content) -> None:
    assert 0 <= state.round <= content.rounds, "the round is off the track"
    assert 0 <= state.power <= MAX_POWER, "power is out of range"
    assert 1 <= state.open_decks <= MAX_LEVEL, "the boss's open decks are out of range"
    assert 0 <= state.turns <= 2 * BOSS, "too many turns were taken"
    for side in range(len(state.markers)):
        marker = state.markers[side]
        assert 1 <= marker <= content.rounds + 1, "a marker is off the track"
        reached = sum(marker >= space for space in content.level_spaces)
        assert state.levels[side] == 1 + reached, "a level does not match its marker"
    _check_queue(state, content)
    for seat in range(SEATS):
        _check_player(state, content, seat)
        _check_cards(state, content, seat)
    for height, frame in enumerate(state.frames):
        assert 0 <= frame.seat < SEATS, "pending work belongs to no seat"
        assert 0 <= frame.event <= height, "pending work answers no event"
        assert frame.card < len(content.cards), "pending work is about no card"


def _check_queue(state: State, content: Content) -> None:
    assert 0 <= state.occupied < 1 << PLACES, "something is off the board"
    assert not state.cards & state.tokens, "a slot holds a card and a token"
    assert not state.with_health & ~state.cards, "an empty slot has health"
    for place, queued in enumerate(state.queue):
        assert state.holds_card(place) == (queued.serial > 0), "a slot and its card disagree"
        if not queued.serial:
            assert not queued.activated and not has(state.watchers, place), "an empty slot works"
            continue
        data = content.cards[queued.card]
        assert data.placeable, "a card of this type cannot be in the queue"
        assert data.character == state.players[queued.owner].character, "a card has a wrong owner"
        assert has(queue_of(side_of(queued.owner)), place), "a card is in the enemy's queue"
        assert state.find(queued.serial) == place, "two cards have one serial"
        assert not queued.activated or (data.defends and has(FRONT, place)), "a false defender"
        assert queued.damage >= 0 and (data.defends or not queued.damage), "impossible damage"
        buff = max(abs(queued.strength_buff), abs(queued.speed_buff))
        assert buff <= content.buff_limit, "a buff is out of range"
        assert has(state.watchers, place) == bool(data.watches or data.stats), "a stale summary"
        assert has(state.with_health, place) == data.defends, "a stale set of fields and minions"
        assert state.any_bumped or not queued.bumped, "a bumped card is overlooked"
        assert not data.watches & ~state.watches, "a card's trigger is overlooked"
        assert not data.stats & ~state.stats, "a card's ongoing ability is overlooked"


def _check_player(state: State, content: Content, seat: int) -> None:
    player = state.players[seat]
    character = content.characters[player.character]
    assert character.side == side_of(seat), "a character is on the wrong side"
    assert player.max_health == content.max_health(player.character, seat), "a wrong maximum health"
    assert content.health_floor <= player.health <= player.max_health, "health is out of range"
    cap = content.boss_hand_cap if seat == BOSS else content.hero_hand_cap
    assert len(player.hand) <= cap, "a hand is over its cap"
    assert player.instants <= content.instants_per_round, "too many skills and counters"
    assert 0 <= player.buried <= len(player.decks[seat == BOSS]), "too many cards are buried"
    assert player.answers == hands.answers_of(player, content), "a hand's summary is stale"
    assert player.hand.is_sorted(), "a hand is not sorted"
    assert player.hand.includes(player.shown), "a shown card is not in hand"
    assert 0 <= player.skips <= MAX_SKIPS, "too many turns are to be skipped"
    for level, deck in enumerate(player.decks):
        for seen in player.peeked[level]:
            assert 0 <= seen <= min(len(deck), MAX_PEEK), "too much of a deck is known"
    for special in player.specials:
        assert special.card in character.specials, "a special belongs to someone else"
        assert 0 <= special.uses <= content.cards[special.card].uses, "a special is overused"


class _Census(Record):
    copies: Annotated[list[i16], MAX_CARDS]


def _check_cards(state: State, content: Content, seat: int) -> None:
    player, found = state.players[seat], _Census().copies
    for deck in player.decks:
        deck.tally(found)
    player.hand.tally(found)
    player.playing.tally(found)
    player.drafted.tally(found)
    player.discards.tally(found)
    for queued in state.queue:
        if queued.serial and queued.owner == seat:
            found[queued.card] += 1
    for deck in content.characters[player.character].decks:
        deck.tally(found, -1)
    if all_zero(found):
        return
    for card, data in enumerate(content.cards):
        if data.token:
            assert found[card] <= data.copies, "a token card is beyond its supply"
        else:
            assert found[card] == 0, "a card is lost or doubled"
