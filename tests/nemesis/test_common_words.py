"""Chance, counters, charges, lasting effects, computed amounts and handicaps."""

import pytest

import meeplegym as mg
from meeplegym.envs.nemesis.state import Op

from nemesis.table import Table


def with_card(effect, **options):
    """Seat 0 holds three copies of a free card with this effect."""
    return Table(hand=["motivation"] * 3, patch={"cards.motivation.effect": effect}, **options)


def wounds_after_each_play(t):
    return [t.run(Op.TURN, seat=0).do("play:motivation").me.light_wounds for _ in range(2)]


def next_round(t):
    for seat in range(t.state.seats):
        t.hand(seat, *["rest"] * 5)
    return t.run(Op.ROUND)


@pytest.mark.rule("NE-183")
@pytest.mark.parametrize(
    ("effect", "wounds"),
    [
        ("chance(100, wound(1)); signal; draw(1)", [1, 2]),
        ("chance(0, wound(2), otherwise=wound(1)); draw(1)", [1, 2]),
        ("once_per_game(wound(1)); draw(1)", [1, 1]),
        ("add_counters(1); when(counters == 2, wound(counters))", [0, 2]),
        ("spend_counters(1, wound(1), otherwise=add_counters(1)); draw(1)", [0, 1]),
        ("when(light_wounds == 0, wound(1)); draw(1)", [1, 1]),
    ],
)
def test_harm_that_comes_first_still_happens(effect, wounds):
    assert wounds_after_each_play(with_card(effect)) == wounds


def test_a_roll_is_made_once_and_can_be_an_amount():
    t = with_card("roll(2, [wound(rolled), contaminate(rolled)])").do("play:motivation")
    light, _, contamination = t.hurt()
    assert light == contamination and light in (1, 2)


def test_a_card_with_no_charge_left_cannot_be_played():
    t = with_card("charges(2, draw(1))")
    for _ in range(2):
        t.run(Op.TURN, seat=0).do("play:motivation")
    assert not t.run(Op.TURN, seat=0).can("play:motivation")


@pytest.mark.rule("NE-183")
def test_a_requirement_in_a_branch_must_be_met():
    t = with_card("when(time > 0, spend_ammo(9)); draw(1)")
    assert not t.can("play:motivation")


@pytest.mark.rule("NE-184")
def test_a_lasting_effect_acts_as_each_round_begins():
    t = with_card("for_rounds(3, contaminate(1))").do("play:motivation")
    assert [t.hurt()[2], *(next_round(t).hurt()[2] for _ in range(3))] == [1, 2, 3, 3]


@pytest.mark.rule("NE-184")
def test_a_delayed_pass_skips_the_round():
    t = with_card("after_rounds(1, end_turn)").do("play:motivation")
    t.state.first_player = 1
    next_round(t).play("done")
    assert (t.state.passed, t.seat, t.question) == (1, 1, Op.TURN)


def test_a_rush_cannot_wait():
    with pytest.raises(mg.InputError, match="rush needs a turn"):
        with_card("after_rounds(1, rush)")


def test_handicaps_change_one_seat():
    patch = {"settings.handicap.cards": [0, -2], "settings.handicap.ammo": [3]}
    env = mg.make("nemesis", characters=["scout", "pilot", "soldier"], patch=patch)
    env.reset(seed=0)
    players = env.unwrapped.position.state.players
    assert [len(players[seat].hand) for seat in range(3)] == [5, 3, 5]
    assert [players[seat].held[0].ammo for seat in range(3)] == [4 + 3, 2, 5]


def test_a_word_that_came_after_the_release_is_not_observed_as_a_released_one():
    t = with_card("either(chance(50, draw(1)), [end_turn, draw(1)])").do("play:motivation")
    modes = [value for name, value in t.sees(0).items() if name.startswith("prompt_modes:")]
    released = 77  # words, of which end_turn is the last
    assert modes == pytest.approx([-1 / released, 1])
