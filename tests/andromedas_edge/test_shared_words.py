"""Chance, counters, charges and durations, handicaps, and what the heuristic makes of scripts."""

import pytest

import meeplegym as mg
from meeplegym.envs.andromedas_edge.names import Resource
from meeplegym.envs.andromedas_edge.state import Op
from meeplegym.envs.core.common_words import LUCK
from meeplegym.envs.kit import Scenario

from andromedas_edge.table import FOE, GAME, ME, Table


def holding(effect):
    t = Table(patch={"tactics.barter.effect": effect})
    t.hand("barter")
    return t


def gains(t, plays):
    """The VP from each of so many plays of the card, or None where it cannot be played."""
    scored = []
    for _ in range(plays):
        before, playable = t.me.vp, "card:barter" in t.free().legal
        if playable:
            t.play("card:barter").hand("barter")
        scored.append(t.me.vp - before if playable else None)
    return scored


@pytest.mark.rule("AE-225")
@pytest.mark.parametrize(
    "effect, scored",
    [
        ("once_per_game(vp(3))", [3, None]),
        ("once_per_game(vp(3), otherwise=vp)", [3, 1, 1]),
        ("charges(2, vp(3))", [3, 3, None]),
        ("add_counters(2); vp(counters)", [2, 4, 6]),
        ("spend_counters(2, vp(5), otherwise=add_counters(1))", [0, 0, 5, 0]),
        ("spend_counters(1, vp(5))", [None]),
        ("chance(100, vp(2), otherwise=vp(7))", [2, 2]),
        ("chance(0, vp(2), otherwise=vp(7))", [7, 7]),
    ],
)
def test_a_card_keeps_count(effect, scored):
    assert gains(holding(effect), len(scored)) == scored


@pytest.mark.rule("AE-225")
def test_a_roll_is_an_amount():
    t = holding("roll(6, vp(rolled))").load_dice(LUCK, 6, 4, 1)
    assert gains(t, 2) == [4, 1] and t.told("player_0 rolls 1 for Barter.")


@pytest.mark.rule("AE-225")
@pytest.mark.parametrize(
    "effect, scored",
    [("for_rounds(3, vp(2))", [2, 2, 2, 0]), ("after_rounds(2, vp(5))", [0, 0, 5, 0])],
)
def test_a_round_begins_with_its_players_own_turn(effect, scored):
    t = holding(effect)
    found = gains(t, 1)
    for _ in range(3):
        before = t.me.vp
        assert t.run(Op.START_TURN, seat=FOE).me.vp == before
        found.append(t.run(Op.START_TURN).me.vp - before)
    assert found == scored and t.foe.vp == 10


@pytest.mark.rule("AE-227")
def test_a_condition_that_does_nothing_does_not_bar_the_rest_of_a_card():
    assert gains(holding("when(hand > 9, cards); vp(2)"), 1) == [2]
    assert gains(holding("when(hand > 9, cards); develop"), 1) == [None]
    assert gains(holding("when(hand > 9, cards)"), 1) == [None]


@pytest.mark.rule("AE-226")
@pytest.mark.parametrize("by_turn_order", [False, True])
def test_a_handicap_goes_to_its_seat_or_its_place_in_turn_order(by_turn_order):
    handicap = {"vp": [0, 4], "credits": [0, 2], "cards": [0, 1], "by_turn_order": by_turn_order}
    patch = {f"settings.handicap.{name}": value for name, value in handicap.items()}
    options = {"players": 2, "factions": ["allied_tribes", "zodian_warmongers"]}
    firsts = set()
    for seed in range(10):
        plain, helped = (
            Scenario(GAME, seed, patch=changes, **options).state for changes in ({}, patch)
        )
        firsts.add(plain.first)
        favoured = 1 - plain.first if by_turn_order else FOE
        for seat in (ME, FOE):
            was, now = plain.players[seat], helped.players[seat]
            credits = now.stock[Resource.CREDIT] - was.stock[Resource.CREDIT]
            more = now.vp - was.vp, credits, len(now.hand) - len(was.hand)
            assert more == ((4, 2, 1) if seat == favoured else (0, 0, 0))
    assert firsts == {ME, FOE}


@pytest.mark.parametrize(
    "effect, played",
    [
        ("chance(90, vp(5), otherwise=lose_vp(5))", True),
        ("chance(10, vp(5), otherwise=lose_vp(5))", False),
        ("roll(6, vp(rolled))", True),
        ("roll(6, lose_vp(rolled))", False),
        ("once_per_game(vp(5))", True),
        ("for_rounds(3, vp(2))", True),
        ("after_rounds(2, vp(6))", True),
        ("after_rounds(2, lose_vp(6))", False),
        ("exotech(3 * developments)", False),
        ("first_of(lose_vp(3), vp(9))", False),
    ],
)
def test_the_heuristic_prices_a_card_in_the_position(effect, played):
    t = Table(patch={"tactics.barter.effect": effect})
    t.hand("barter")
    choice = mg.load_agent("heuristic").action(t.free().position)
    assert t.setup.action_names[choice] == ("card:barter" if played else "pass")
