"""Each word of the vocabulary, on a card of Bob's that resolves first, in the left lane."""

import pytest

from boss_battle.table import (
    ANN,
    BOB,
    LEFT,
    MIDDLE,
    OGRE,
    RIGHT,
    Table,
    card,
    counter,
    field,
    minion,
    passive,
)


def table_for(effects, **cards):
    text = f"when_resolved([{effects}])"
    return Table(x=card(BOB, text, speed=6), **cards).put("x")


@pytest.mark.rule("BB-135")
@pytest.mark.parametrize(
    ("target", "losses"),
    [
        ("this_lane", [1, 0, 0, 0]),
        ("opposite_lane", [0, 0, 0, 1]),
        ("adjacent_friendly_lanes", [0, 1, 0, 0]),
        ("adjacent_enemy_lanes", [0, 0, 0, 1]),
        ("friendly_lanes", [1, 1, 1, 0]),
        ("enemy_lanes", [0, 0, 0, 3]),
        ("yourself", [0, 1, 0, 0]),
        ("the_boss", [0, 0, 0, 1]),
        ("all_heroes", [1, 1, 1, 0]),
        ("weakest_hero", [0, 0, 1, 0]),
    ],
)
def test_lane_targets(target, losses):
    table = table_for(f"damage(1, {target})").set_health(cyd=10).resolve()
    assert [a - b for a, b in zip((20, 20, 10, 50), table.health, strict=True)] == losses


@pytest.mark.rule("BB-135", "BB-048")
def test_the_owner_chooses_among_the_targets_that_pass_the_filters():
    effects = "damage(1, chosen_enemy_lane), heal(1, chosen_hero), destroy(types=field, tag=shield)"
    table = table_for(effects, a=field(ANN, 1, tags="shield"), b=field(ANN, 1))
    table.put("a", LEFT, 1).put("a", LEFT, 2).put("b", RIGHT, 1).resolve()
    assert table.seat == BOB
    assert table.legal == {"lane:boss_left", "lane:boss_middle", "lane:boss_right"}
    assert table.play("lane:boss_left").legal == {
        f"lane:hero_{n}" for n in ("left", "middle", "right")
    }
    assert table.play("lane:hero_left").legal == {"slot:hero_left_1", "slot:hero_left_2"}


@pytest.mark.rule("BB-136")
@pytest.mark.parametrize(
    ("amount", "value"),
    [
        ("health", 12),
        ("wounds(all_heroes)", 28),
        ("hand(the_boss)", 2),
        ("level", 2),
        ("round", 3),
        ("cards", 3),
        ("cards(enemy_lanes, minion, slot=0)", 1),
        ("tokens(friendly_lanes)", 1),
        ("empty(friendly_lanes, 1)", 1),
        ("open(enemy_lanes)", 2),
        ("weakened", 1),
        ("speed(this_card)", 6),
        ("min(3, 2 + cards)", 3),
        ("health > 5 and not (weakened == 0 or round < 3)", 1),
    ],
)
def test_amounts_and_conditions(amount, value):
    table = table_for(f"lose_health({amount}, the_boss)", imp=minion(1, 9)).on_space(3, 3)
    table.set_health(ann=0, bob=12).hand(OGRE, "ogre1", "ogre1").token("hero_right_1")
    table.put("imp", RIGHT, activated=True).put("ann0", MIDDLE, 1)
    assert table.resolve().health[OGRE] == 50 - value


@pytest.mark.rule("BB-137")
@pytest.mark.parametrize(
    ("effects", "boss", "imp_damage"),
    [
        ("damage(3)", 50, 5),
        ("pierce(3)", 47, 2),
        ("lose_health(3, opposite_lane)", 47, 2),
        ("damage_card(4)", 50, 6),
        ("repair(5)", 50, 0),
        ("when(health > 30, pierce(1), pierce(2))", 48, 2),
    ],
)
def test_effects_on_a_defended_lane(effects, boss, imp_damage):
    table = table_for(effects, imp=minion(1, 9)).put("imp", activated=True, damage=2).resolve()
    assert (table.health[OGRE], table.at("boss_left_0").damage) == (boss, imp_damage)


@pytest.mark.rule("BB-137", "BB-106")
@pytest.mark.parametrize(
    ("effects", "actions", "board"),
    [
        ("destroy(every_card, enemy_lanes)", [], {}),
        ("bump(every_card, enemy_lanes)", [], {"boss_left_2": "ogre1"}),
        (
            "advance(within=enemy_lanes, slot=2)",
            [],
            {"boss_left_1": "ogre1", "boss_left_2": "ogre2"},
        ),
        (
            "shift_lane(within=enemy_lanes, slot=1)",
            ["lane:boss_right"],
            {"boss_right_1": "ogre1", "boss_left_2": "ogre2"},
        ),
        ("return_to_hand(within=enemy_lanes, slot=1)", [], {"boss_left_2": "ogre2"}),
        (
            "add_token(2, opposite_lane), add_token(1, this_lane, 2), remove_token(5)",
            [],
            {"boss_left_0": "token", "boss_left_1": "ogre1", "boss_left_2": "ogre2"},
        ),
    ],
)
def test_effects_on_the_queue(effects, actions, board):
    table = table_for(effects).put("ogre1", LEFT, 1).put("ogre2", LEFT, 2).resolve(*actions)
    assert table.board == board and table.question is None


@pytest.mark.rule("BB-137")
def test_effects_on_hands_and_power():
    table = table_for("draw(2), recover(1), discard(1, the_boss), gain_power(-2)")
    table.players[BOB].discards.push(table.card("bob3"))
    table.hand(OGRE, "ogre1", "ogre2").resolve()
    assert table.seat == OGRE and table.held(BOB) == ["bob0", "bob0", "bob3"]
    assert table.play("card:ogre2").held(OGRE) == ["ogre1"] and table.state.power == 3


@pytest.mark.rule("BB-137")
@pytest.mark.parametrize(
    ("mode", "health"), [("first", [20, 10, 20, 48]), ("second", [20, 13, 20, 50])]
)
def test_modes(mode, health):
    table = table_for("choose(damage(2), heal(3))").set_health(bob=10)
    assert table.resolve(f"mode:{mode}").health == health


@pytest.mark.rule("BB-137")
def test_activate_raises_a_field_early():
    table = table_for("activate()", wall=field(ANN, 5, speed=1))
    assert table.put("wall", RIGHT).put("ogre1", RIGHT).resolve().at("hero_right_0").damage == 1


@pytest.mark.rule("BB-137", "BB-109")
@pytest.mark.parametrize(("double", "health"), [(False, [20, 17, 20]), (True, [17, 17, 17])])
def test_redirect_moves_damage_aimed_at_one_lane(double, health):
    table = Table(
        mine=counter(BOB, "damage_incoming(redirect(yourself))"),
        x=card(OGRE, swords=3, double_swords=double),
    )
    assert table.hand(BOB, "mine").put("x").resolve("card:mine").health[:3] == health


@pytest.mark.rule("BB-133", "BB-136")
def test_triggers_are_filtered_by_side_type_tag_and_condition():
    text = "before_resolve(damage(swords), types=resolution, tag=fire, only_if=speed > 1)"
    table = Table(
        echo=passive(ANN, text),
        hot=card(OGRE, swords=4, tags="fire", speed=5),
        slow=card(OGRE, swords=2, tags="fire", speed=1),
        imp=minion(1, 30, tags="fire", speed=2),
        ours=card(ANN, hearts=1, tags="fire"),
    )
    table.put("hot").put("slow", MIDDLE).put("imp", RIGHT).put("ours").resolve()
    assert table.put("ogre1").resolve().health[OGRE] == 46


@pytest.mark.rule("BB-133", "BB-137")
def test_when_damaged_and_ongoing_healing():
    table = Table(
        wall=field(ANN, 5, "when_damaged(heal(1))"), care=passive(BOB, "ongoing(healing, 2)")
    )
    assert (
        table.set_health(ann=9).put("wall", activated=True).put("ogre1").resolve().health[ANN] == 12
    )
