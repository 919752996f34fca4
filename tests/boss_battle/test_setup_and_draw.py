from collections import Counter

import pytest

import meeplegym as mg
from meeplegym.envs.boss_battle.state import Op
from meeplegym.envs.boss_battle.tables import CHARACTERS
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.kit import Scenario

from boss_battle.table import ANN, BOB, CYD, OGRE, Table, active, card, passive


@pytest.mark.rule("BB-002", "BB-003")
def test_any_mix_of_roles_can_be_automated():
    assert mg.make("boss_battle").possible_agents == ["hero_0", "hero_1", "hero_2", "boss_0"]
    env = mg.make("boss_battle", automated=["hero_0", "hero_2", "boss_0"])
    env.reset(seed=0)
    agent, asked = mg.load_agent("random", seed=0), set()
    while not env.terminations["hero_1"]:
        asked.add(env.agent_selection)
        env.step(agent.act(env))
    assert asked == set(env.possible_agents) == {"hero_1"}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"boss": "guardian"}, "unknown boss 'guardian'.*cinder_wyrm"),
        ({"heroes": ["cinder_wyrm"]}, "unknown hero 'cinder_wyrm'.*guardian"),
        ({"heroes": ["mage", "mage"]}, "all different"),
        ({"heroes": ["mage", "healer", "trapper", "guardian"]}, "at most 3"),
        ({"automated": ["hero_3"]}, "hero_0"),
        ({"automated": ["hero_0", "hero_1", "hero_2", "boss_0"]}, "at most three"),
    ],
)
def test_bad_options_say_why(options, cause):
    with pytest.raises(InputError, match=cause):
        mg.make("boss_battle", **options)


@pytest.mark.rule("BB-016")
def test_named_heroes_take_their_lanes_and_the_rest_are_drawn_different():
    casts = set()
    for seed in range(12):
        game = Scenario("boss_battle", seed, heroes=["healer"])
        cast = [game.pack[CHARACTERS][player.character].id for player in game.state.players]
        assert cast[0] == "healer" and len(set(cast)) == 4
        casts.add(tuple(cast))
    assert len(casts) > 6


@pytest.mark.rule("BB-010", "BB-011")
def test_a_hero_keeps_two_of_three_level_1_cards():
    extras = {f"x{n}": card(ANN, swords=2, level=1) for n in range(4)}
    rock = passive(ANN, "ongoing(speed, 1)")
    table = Table(dealt=True, patch={"cards.ann1.copies": 0}, rock=rock, **extras)
    ann = table.players[ANN]
    drawn = table.ids(ann.drafted)
    assert (table.seat, table.question, len(drawn)) == (ANN, Op.LEAVE_OUT, 3)
    table.play(f"card:{drawn[0]}")
    assert Counter(table.ids(ann.decks[0])) == Counter(["ann0"] * 10 + drawn[1:])
    assert table.ids(special.card for special in ann.specials) == ["rock"]
    assert table.ids(ann.decks[2]) == ["ann2"] * 5 and table.ids(ann.decks[3]) == ["ann3"] * 5


@pytest.mark.rule("BB-008", "BB-012", "BB-014")
def test_everyone_starts_as_printed():
    table = Table(dealt=True)
    assert table.health == [20, 20, 20, 50] and table.state.power == 5
    assert list(table.state.markers) == list(table.state.levels) == [1, 1]
    decks = [table.ids(deck) for deck in table.players[OGRE].decks]
    assert decks == [[], ["ogre1"] * 10, ["ogre2"] * 10, ["ogre3"] * 10]


@pytest.mark.rule("BB-020", "BB-007", "BB-098")
def test_seven_rounds_of_four_phases_then_the_boss_wins():
    table = Table(dealt=True)
    while table.question:
        quiet = ("pass", "rest", "option:heal", "option:remove_token")
        table.play(next((name for name in quiet if name in table.legal), min(table.legal)))
    phases = [line for line in table.log() if line.startswith("Round") or line.endswith("phase.")]
    rounds = ([f"Round {n}.", "Resolution phase.", "Countdown phase."] for n in range(1, 8))
    assert phases == [line for lines in rounds for line in lines]
    assert list(table.state.markers) == [8, 8]
    assert (table.end_reason, table.rewards) == ("out_of_time", [-1, -1, -1, 1])


@pytest.mark.rule("BB-021", "BB-094")
@pytest.mark.parametrize(("space", "limit"), [(2, 4), (3, 5), (5, 6)])
def test_heroes_draw_to_their_limit(space, limit):
    table = Table().on_space(space, space).hand(BOB, "bob0").set_health(cyd=0).next_round("pass")
    assert [len(table.held(seat)) for seat in (ANN, BOB, CYD)] == [limit, limit, limit - 1]


@pytest.mark.rule("BB-022", "BB-028")
def test_an_empty_deck_is_remade_from_the_discards_while_there_are_any():
    table = Table().hand(CYD, *["cyd0"] * 6)
    for seat, discards in ((ANN, 5), (BOB, 1)):
        player = table.players[seat]
        while len(player.decks[0]) > 1:
            top = player.decks[0].pop()
            if len(player.discards) < discards:
                player.discards.push(top)
    table.next_round("pass")
    assert [len(table.held(seat)) for seat in (ANN, BOB, CYD)] == [4, 2, 6]
    assert len(table.players[ANN].decks[0]) == 2 and table.discards(ANN) == []


@pytest.mark.rule("BB-023", "BB-024", "BB-026")
def test_the_boss_draws_singly_from_open_decks_within_its_power():
    table = Table().on_space(3, 3).next_round()
    assert table.legal == {"pass", "deck:1", "deck:2"}
    table.play("deck:2", "deck:2")
    assert table.legal == {"pass", "deck:1"}
    table.play("deck:1")
    assert table.question == Op.TURN and table.state.power == 5
    assert table.held(OGRE) == ["ogre1", "ogre2", "ogre2"]


@pytest.mark.rule("BB-023", "BB-026")
def test_hand_power_never_passes_twelve():
    table = Table().on_space(5, 5)
    table.state.power = 15
    table.next_round(*["deck:3"] * 4)
    assert table.question == Op.TURN


@pytest.mark.rule("BB-024")
def test_an_emptied_boss_deck_stays_empty():
    table = Table().on_space(3, 3)
    table.players[OGRE].discards.take_all(table.players[OGRE].decks[1])
    assert table.next_round().legal == {"pass", "deck:2"}


@pytest.mark.rule("BB-025", "BB-027")
def test_the_mulligan_comes_in_round_1_only():
    table = Table(a=card(ANN, swords=2), b=card(ANN, swords=3)).hand(ANN, "a", "b")
    table.state.round = 0
    table.next_round("deck:1", "pass")
    assert (table.seat, table.question, len(table.held(CYD))) == (OGRE, Op.MULLIGAN, 4)
    table.play("card:ogre1")
    assert (table.seat, table.held(OGRE)) == (ANN, ["ogre1"])
    table.play("card:a", "card:b")
    assert table.held(ANN) == ["ann0"] * 4 and table.ids(table.players[ANN].decks[0])[:2] == [
        "b",
        "a",
    ]
    assert table.seat == BOB and table.play("pass").seat == CYD
    assert Table().next_round("deck:1", "pass").question == Op.TURN


@pytest.mark.rule("BB-028")
def test_later_draws_ignore_power_but_not_the_decks_open_this_round():
    table = Table().on_space(3, 3).hand(OGRE, *["ogre3"] * 3)
    table.state.levels[1] = 3
    table.turn(OGRE, "rest", "option:draw")
    assert table.legal == {"deck:1", "deck:2"}
    assert len(table.play("deck:2").held(OGRE)) == 4


@pytest.mark.rule("BB-107")
@pytest.mark.parametrize(("seat", "id_", "cap"), [(ANN, "ann0", 10), (OGRE, "ogre1", 16)])
def test_a_full_hand_draws_nothing(seat, id_, cap):
    table = Table().hand(seat, *[id_] * cap).turn(seat, "rest", "option:draw", "option:heal")
    assert len(table.held(seat)) == cap


@pytest.mark.rule("BB-137")
def test_an_ongoing_ability_changes_the_hand_limit():
    table = Table(flag=active(ANN, "ongoing(hand_limit, 2, by=you)")).put("flag", slot=2)
    table.next_round("pass")
    assert [len(table.held(seat)) for seat in (ANN, BOB)] == [6, 4]
