"""What holds at every question."""

from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.intrinsics import all_zero
from meeplegym.envs.core.records import NONE
from meeplegym.envs.endogenesis.content import MAX_CARDS, MAX_CHAOS_CARDS, ChaosKind, Content
from meeplegym.envs.endogenesis.names import MAX_ENERGY, MAX_HAND, MONSTER_SLOTS, TIERS, Mode
from meeplegym.envs.endogenesis.rules.building import meets, shard_limit, slots_of_size
from meeplegym.envs.endogenesis.state import (
    BASIC_SLOTS,
    FIGHTERS,
    FIRST_MONSTER,
    PLAYER_FIGHTERS,
    ULTIMATE_SLOT,
    Attack,
    Fighters,
    State,
)


def check(state: State, content: Content) -> None:
    assert 0 <= state.round <= content.round_limit, "the round is out of range"
    assert 0 <= state.first < content.seats, "the first player is not at the table"
    assert 1 <= state.open_slots <= (MONSTER_SLOTS if content.royale else 1), "too many monsters"
    assert state.pot >= 0 and not state.present & ~content.players, "the table is out of range"
    offered = state.flow.options
    assert all(offered.count(choice) == 1 for choice in offered), "an action is offered twice"
    _check_knowledge(state, content)
    _check_wonders(state, content)
    _check_chaos(state, content)
    for seat in range(content.seats):
        _check_player(state, content, seat)
    for fighter in range(FIGHTERS):
        health = state.health[fighter]
        assert 0 <= health <= state.max_health[fighter], "health is out of range"
        assert has(state.alive, fighter) or health == 0, "the dead have health"
        fighting = state.battle.attack != Attack.NOTHING
        assert health > 0 or fighting or not has(state.alive, fighter), "a death went unnoticed"
    assert not state.alive & PLAYER_FIGHTERS & Fighters(~state.present), "an absent player is alive"


def _check_player(state: State, content: Content, seat: int) -> None:
    player = state.players[seat]
    assert player.shards >= 0 and player.prisms >= 0, "shards or prisms are negative"
    assert 0 <= state.turn.energy[seat] <= MAX_ENERGY, "energy is out of range"
    assert state.max_health[seat] <= content.health_cap, "maximum health is above its cap"
    assert len(player.hand) <= MAX_HAND, "a hand is too large"
    assert player.hand.is_sorted(), "a hand is not sorted"
    assert player.hand.includes(player.shown), "a shown card is not in hand"
    assert not player.shown_wonders & ~player.wonders, "a shown wonder is not in hand"
    assert not state.turn.exhausted[seat] & ~player.filled, "an empty slot is exhausted"
    for slot, place in enumerate(player.slots):
        assert 0 <= place.shards <= shard_limit(content, slot), "a slot has too many shards"
        assert has(player.filled, slot) == (place.card != NONE), "`filled` is out of step"
        if place.card == NONE:
            assert place.wonder == NONE and not has(player.face_down, slot), "a slot is half empty"
        else:
            skill = content.cards[place.card]
            assert skill.skill and has(slots_of_size(skill.size), slot), "a card does not fit"
            assert skill.reaction == has(player.face_down, slot), "a skill is the wrong way up"
    if has(player.filled, ULTIMATE_SLOT):
        assert player.filled & BASIC_SLOTS == BASIC_SLOTS, "an ultimate lacks its basic skills"
    if player.class_ != NONE:
        assert not has(state.classes_left, player.class_), "a class is both owned and on offer"
        assert meets(content, player, content.classes[player.class_].prerequisite), "class broken"


def _check_knowledge(state: State, content: Content) -> None:
    found = [0] * MAX_CARDS
    state.deck.tally(found)
    state.discards.tally(found)
    state.boxed.tally(found)
    for player in state.players:
        player.hand.tally(found)
        player.aside.tally(found)
        for slot in each(player.filled):
            found[player.slots[slot].card] += 1
    content.knowledge_deck.tally(found, -1)
    assert all_zero(found), "a knowledge card is lost or copied"


def _check_wonders(state: State, content: Content) -> None:
    in_deck = sum(bit(wonder) for wonder in state.wonder_deck)
    found = in_deck | state.wonder_discards
    count = len(state.wonder_deck) + state.wonder_discards.bit_count()
    for player in state.players:
        assert not player.rejected_wonders & ~in_deck, "a rejected wonder is not in the deck"
        found |= player.wonders
        count += player.wonders.bit_count()
        for place in player.slots:
            if place.wonder != NONE:
                found |= bit(place.wonder)
                count += 1
    assert found == content.wonder_set and count == found.bit_count(), "a wonder is lost or copied"


def _check_chaos(state: State, content: Content) -> None:
    found = [0] * MAX_CHAOS_CARDS
    state.chaos_deck.tally(found)
    state.chaos_discards.tally(found)
    for slot, card in enumerate(state.monsters):
        if card == NONE:
            assert not has(state.alive, FIRST_MONSTER + slot), "an empty monster slot is alive"
        else:
            assert content.chaos[card].kind == ChaosKind.MONSTER, "a monster slot has no monster"
            found[card] += 1
    if state.distortion != NONE:
        assert content.chaos[state.distortion].kind == ChaosKind.DISTORTION, "not a distortion"
        found[state.distortion] += 1
    count = sum(copies for copies in found)
    content.chaos_deck.tally(found, -1)
    expected = TIERS if content.mode == Mode.TACTICAL else len(content.chaos_deck)
    assert count == expected and all(n <= 0 for n in found), "a chaos card is lost or copied"
    assert 0 <= state.spared_now <= state.spared, "the count of spared monsters is out of range"
    assert 0 <= state.early_left <= len(state.chaos_deck) - state.spared, "the layers overlap"
