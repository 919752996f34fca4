import pytest

from meeplegym.envs.boss_battle.state import Op

from boss_battle.table import ANN, BOB, CYD, LEFT, MIDDLE, OGRE, RIGHT, Table, active, card, field

IDLE = ("rest", "option:heal", "option:remove_token")
SHOVE = card(ANN, swords=1, cost_bump=1)


@pytest.mark.rule("BB-030", "BB-122")
def test_turns_alternate_and_the_captain_orders_the_heroes():
    table = Table()
    for seat, name in enumerate(("ann0", "bob0", "cyd0", "ogre1")):
        table.hand(seat, name)
    table.run(Op.NEXT_TURN)
    order = []
    while table.question:
        if table.question == Op.NEXT_HERO:
            assert table.seat == ANN
            table.play(max(table.legal))
        order.append(table.seat)
        table.play(*IDLE)
    assert order == [OGRE, CYD, OGRE, BOB, OGRE, ANN]


@pytest.mark.rule("BB-004", "BB-005", "BB-013", "BB-031", "BB-036")
@pytest.mark.parametrize("slot", [0, 1, 2])
def test_a_card_goes_in_its_slot_of_any_lane_of_its_side(slot):
    table = Table(x=card(ANN, swords=1, slot=slot)).hand(ANN, "x").turn(ANN)
    assert table.legal == {"rest", "card:x"}
    assert table.play("card:x").legal == {"lane:hero_left", "lane:hero_middle", "lane:hero_right"}
    assert table.play("lane:hero_right").board == {f"hero_right_{slot}": "x"}
    assert table.question is None and table.held(ANN) == []


@pytest.mark.rule("BB-032", "BB-033")
def test_a_card_is_revealed_paid_for_placed_and_then_takes_effect():
    table = Table(x=card(ANN, "when_placed(damage(2))", cost_discard=1))
    table.hand(ANN, "x", "ann0", "ann1").turn(ANN, "card:x")
    assert table.legal == {"card:ann0", "card:ann1"} and table.log(OGRE) == ["hero_0 plays x."]
    table.play("card:ann1")
    assert table.discards(ANN) == ["ann1"] and table.health[OGRE] == 50
    assert table.play("lane:hero_left").health[OGRE] == 48


@pytest.mark.rule("BB-006", "BB-036", "BB-039", "BB-072")
def test_a_replaced_card_goes_undestroyed_to_its_owners_discards():
    table = Table(wall=field(BOB, 3, "when_destroyed(damage(5))")).put("wall", RIGHT)
    table.hand(ANN, "ann0").turn(ANN, "card:ann0", "lane:hero_right")
    assert table.board == {"hero_right_0": "ann0"}
    assert table.discards(BOB) == ["wall"] and table.health[OGRE] == 50


@pytest.mark.rule("BB-034", "BB-039")
def test_a_bump_moves_anything_of_your_side_one_slot_back():
    table = Table(x=SHOVE).put("bob0", MIDDLE).put("ogre1").token("hero_right_1")
    table.hand(ANN, "x").turn(ANN, "card:x")
    assert table.legal == {"slot:hero_middle_0", "slot:hero_right_1"}
    assert table.play("slot:hero_middle_0").board["hero_middle_1"] == "bob0"


@pytest.mark.rule("BB-035")
def test_a_bump_cascades_and_discards_from_slot_2():
    table = Table(x=SHOVE).put("ann0").token("hero_left_1").put("cyd0", LEFT, 2)
    table.hand(ANN, "x").turn(ANN, "card:x", "slot:hero_left_0", "lane:hero_left")
    assert table.board == {"hero_left_0": "x", "hero_left_1": "ann0", "hero_left_2": "token"}
    assert table.discards(CYD) == ["cyd0"]


@pytest.mark.rule("BB-035")
def test_a_cascade_stops_at_a_gap():
    table = Table(x=SHOVE).put("ann0").put("cyd0", LEFT, 2).hand(ANN, "x")
    table.turn(ANN, "card:x", "slot:hero_left_0", "lane:hero_left")
    assert table.board == {"hero_left_0": "x", "hero_left_1": "ann0", "hero_left_2": "cyd0"}


@pytest.mark.rule("BB-037")
def test_no_card_is_placed_on_a_damage_token():
    table = Table().token("hero_left_0").hand(ANN, "ann0").turn(ANN, "card:ann0")
    assert table.legal == {"lane:hero_middle", "lane:hero_right"}


@pytest.mark.rule("BB-038", "BB-039")
def test_no_bump_pushes_a_token_out():
    table = Table(x=SHOVE).put("ann0").put("ann0", LEFT, 1).put("ann0", MIDDLE)
    table.token("hero_left_2", "hero_middle_2", "hero_right_1").hand(ANN, "x").turn(ANN, "card:x")
    assert table.legal == {"slot:hero_middle_0", "slot:hero_right_1"}


@pytest.mark.rule("BB-040")
def test_a_card_is_offered_only_if_its_whole_cost_can_be_paid():
    table = Table(
        x=SHOVE,
        two=card(ANN, swords=1, cost_discard=2),
        both=card(ANN, swords=1, cost_discard=1, cost_bump=1),
    )
    assert table.hand(ANN, "x", "two").turn(ANN).question == Op.REST
    table.put("bob0").put("bob0", RIGHT).hand(ANN, "both", "two", "ann0").turn(ANN, "card:both")
    assert table.question == Op.PAY_DISCARD and table.play("card:two").question == Op.PAY_BUMP


@pytest.mark.rule("BB-040")
def test_a_payment_must_leave_a_slot():
    table = Table(x=SHOVE).token("hero_left_0", "hero_middle_0", "hero_right_0")
    table.put("bob0", RIGHT, 2).hand(ANN, "x", "ann0").turn(ANN)
    assert table.legal == {"rest", "card:x"}
    assert table.play("card:x").legal == {f"slot:hero_{n}_0" for n in ("left", "middle", "right")}


@pytest.mark.rule("BB-041", "BB-042")
def test_a_rest_is_two_different_options():
    table = Table().set_health(ann=10, bob=10).turn(ANN)
    assert table.legal == {f"option:{n}" for n in ("discard", "draw", "heal", "remove_token")}
    assert "option:heal" not in table.play("option:heal").legal
    table.play("option:draw")
    assert table.health[:2] == [13, 10] and table.held(ANN) == ["ann0"] and table.question is None


@pytest.mark.rule("BB-041", "BB-042")
def test_a_rest_discards_any_cards_and_a_token_of_any_friendly_lane():
    table = Table().token("hero_middle_1", "hero_right_2", "boss_left_0").hand(ANN, *["ann0"] * 3)
    table.turn(ANN, "rest", "option:discard", "card:ann0", "card:ann0", "pass")
    assert table.play("option:remove_token").legal == {"slot:hero_middle_1", "slot:hero_right_2"}
    assert "hero_right_2" not in table.play("slot:hero_right_2").board
    assert table.held(ANN) == ["ann0"]


@pytest.mark.rule("BB-043")
@pytest.mark.parametrize(("replacing", "found"), [("false", "ogre1"), ("true", "token")])
def test_a_token_needs_an_empty_slot_unless_it_replaces(replacing, found):
    text = f"when_placed(add_token(1, opposite_lane, slot=0, replacing={replacing}))"
    table = Table(x=card(ANN, text)).put("ogre1").hand(ANN, "x")
    table.turn(ANN, "card:x", "lane:hero_left")
    assert table.board == {"hero_left_0": "x", "boss_left_0": found}
    assert table.discards(OGRE) == ["ogre1"] * (found == "token")


@pytest.mark.rule("BB-109", "BB-133")
def test_a_bumped_cards_ability_waits_until_the_card_paid_for_is_placed():
    table = Table(x=SHOVE, pike=card(BOB, "when_bumped(damage(2))")).put("pike").hand(ANN, "x")
    assert table.turn(ANN, "card:x").health[OGRE] == 50
    assert table.play("lane:hero_right").health[OGRE] == 48


@pytest.mark.rule("BB-109", "BB-137")
def test_ongoing_abilities_raise_and_lower_costs():
    table = Table(
        toll=active(OGRE, "ongoing(cost, 1, by=the_enemy)"),
        boon=active(BOB, "ongoing(cost, -2)"),
        both=card(ANN, swords=1, cost_discard=1, cost_bump=1),
    )
    table.put("toll", slot=2).hand(ANN, "ann0", "ann1").turn(ANN, "card:ann0", "lane:hero_left")
    assert table.discards(ANN) == ["ann1"]
    table.put("boon", RIGHT, 2).hand(ANN, "both").turn(ANN, "card:both")
    assert table.question == Op.PAY_BUMP
