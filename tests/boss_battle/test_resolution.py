import pytest

from boss_battle.table import (
    ANN,
    BOB,
    CYD,
    LEFT,
    MIDDLE,
    OGRE,
    RIGHT,
    Table,
    active,
    card,
    field,
    minion,
    passive,
)


@pytest.mark.rule("BB-045", "BB-061", "BB-015")
def test_only_cards_in_0_slots_resolve_fastest_first():
    table = Table(slow=card(ANN, swords=2, speed=1), fast=card(BOB, swords=4, speed=6))
    table.put("slow").put("fast", RIGHT).put("ogre1", MIDDLE).put("cyd0", MIDDLE, 1).resolve()
    assert table.resolved == ["fast", "ogre1", "slow"]
    assert table.health == [20, 19, 20, 44] and table.board == {"hero_middle_1": "cyd0"}
    assert table.discards(ANN) == ["slow"]


@pytest.mark.rule("BB-046")
def test_the_boss_wins_ties_and_each_side_orders_its_own():
    table = Table().put("ann0").put("bob0", MIDDLE).put("ogre1").put("ogre2", RIGHT).resolve()
    assert (table.seat, table.legal) == (OGRE, {"slot:boss_left_0", "slot:boss_right_0"})
    assert table.play("slot:boss_right_0").seat == ANN
    assert table.play("slot:hero_middle_0").resolved == ["ogre2", "ogre1", "bob0", "ann0"]


@pytest.mark.rule("BB-047")
def test_each_pick_uses_the_table_as_it_then_is():
    text = (
        "when_resolved([bump(within=opposite_lane), advance(within=friendly_lanes, slot=1),"
        "buff_speed(-2, within=enemy_lanes, slot=0)])"
    )
    table = Table(x=card(ANN, text, speed=6), y=card(OGRE, swords=1, speed=4))
    table.put("x").put("ogre1").put("y", MIDDLE).put("cyd0", RIGHT, 1).resolve()
    assert table.resolved == ["x", "cyd0", "y"]


@pytest.mark.rule("BB-048", "BB-061", "BB-063")
def test_text_then_swords_then_hearts_then_activation():
    table = Table(x=minion(2, 3, "when_resolved(lose_health(1))", hearts=5)).put("x").resolve()
    assert table.log()[3:] == [
        "boss_0 loses 1 health to x and has 49.",
        "hero_0 takes 2 damage from x and has 18 health.",
        "boss_0 heals 1 and has 50 health.",
        "x now defends the left boss lane.",
    ]


@pytest.mark.rule("BB-062", "BB-012", "BB-013")
def test_banners_work_on_the_cards_lane_whoever_owns_it():
    table = Table(balm=card(ANN, hearts=5, speed=6), club=card(OGRE, swords=4))
    table.set_health(ann=10, bob=17).put("balm", MIDDLE).put("club", RIGHT).resolve()
    assert table.health == [10, 20, 16, 50]


@pytest.mark.rule("BB-063", "BB-064")
def test_double_banners_work_in_every_lane():
    both = {"swords": 2, "double_swords": True, "hearts": 1, "double_hearts": True}
    table = Table(x=card(ANN, speed=6, **both), y=card(OGRE, **both))
    table.set_health(ann=10, bob=10, cyd=10).put("x").put("y").resolve()
    assert table.health == [9, 9, 9, 50 - 6 + 3]


@pytest.mark.rule("BB-064")
def test_healing_goes_to_the_owner_and_not_to_a_defender():
    table = Table(wall=field(ANN, 5), x=card(BOB, hearts=2, double_hearts=True))
    table.set_health(ann=10).put("wall", activated=True, damage=3).put("x", RIGHT).resolve()
    assert table.health[ANN] == 12 and table.at("hero_left_0").damage == 3


@pytest.mark.rule("BB-065", "BB-066")
@pytest.mark.parametrize(("speed", "health", "damage"), [(3, 17, 0), (4, 20, 3)])
def test_a_field_defends_only_once_it_has_resolved(speed, health, damage):
    table = Table(wall=field(ANN, 5, speed=speed), x=card(OGRE, swords=3))
    table.put("wall").put("x").resolve()
    wall = table.at("hero_left_0")
    assert (table.health[ANN], wall.damage, wall.activated) == (health, damage, True)


@pytest.mark.rule("BB-067")
@pytest.mark.parametrize("swords", [5, 9])
def test_a_destroyed_field_stops_the_whole_attack(swords):
    table = Table(wall=field(ANN, 5, "when_destroyed(damage(2))"), x=card(OGRE, swords=swords))
    table.put("wall", activated=True).put("x").resolve()
    assert table.health == [20, 20, 20, 48] and table.discards(ANN) == ["wall"]


@pytest.mark.rule("BB-068", "BB-047")
def test_an_activated_field_keeps_its_damage_and_its_place():
    table = Table(wall=field(ANN, 5), x=card(ANN, swords=1, cost_bump=1))
    table.put("wall", activated=True, damage=2).countdown().resolve()
    assert table.resolved == [] and table.at("hero_left_0").damage == 2
    assert table.hand(ANN, "x", "ann0").turn(ANN).legal == {"rest", "card:ann0"}


@pytest.mark.rule("BB-069", "BB-070", "BB-071")
def test_a_minion_strikes_and_defends_anew_in_each_round():
    table = Table(imp=minion(6, 4, speed=4), quick=card(ANN, swords=2, speed=5))
    table.put("imp").put("ann0").resolve()
    assert table.health == [14, 20, 20, 50] and table.at("boss_left_0").damage == 1
    assert not table.countdown().at("boss_left_0").activated
    table.put("quick").resolve()
    assert table.health == [8, 20, 20, 48] and table.at("boss_left_0").damage == 1


@pytest.mark.rule("BB-071")
@pytest.mark.parametrize("activated", [False, True])
def test_only_an_inactive_minion_pays_a_bump(activated):
    table = Table(imp=minion(1, 4), x=card(OGRE, swords=1, cost_bump=1))
    table.put("imp", activated=activated).hand(OGRE, "x", "ogre1").turn(OGRE)
    assert ("card:x" in table.legal) != activated


@pytest.mark.rule("BB-072")
def test_a_defender_that_is_moved_back_deactivates_and_keeps_its_damage():
    table = Table(wall=field(ANN, 5), x=card(OGRE, "when_resolved(bump(within=opposite_lane))"))
    wall = table.put("wall", activated=True, damage=2).put("x").resolve().at("hero_left_1")
    assert (wall.activated, wall.damage) == (False, 2)


@pytest.mark.rule("BB-072")
def test_a_card_that_leaves_the_queue_loses_its_damage_and_buffs():
    text = "when_resolved(return_to_hand(within=opposite_lane))"
    table = Table(wall=field(ANN, 5), x=card(OGRE, text))
    table.put("wall", activated=True, damage=2, strength_buff=1).put("x").resolve()
    wall = table.turn(ANN, "card:wall", "lane:hero_left").at("hero_left_0")
    assert (wall.activated, wall.damage, wall.strength_buff) == (False, 0, 0)


@pytest.mark.rule("BB-073", "BB-074", "BB-075")
def test_an_active_card_works_until_it_resolves_and_has_no_banner():
    table = Table(song=active(BOB, "ongoing(strength, 2)", swords=9, speed=6))
    table.hand(BOB, "song").turn(BOB, "card:song", "lane:hero_right")
    boss_health = [table.put("ann0").resolve().countdown().health[OGRE]]
    table.on_space(1, 1)
    boss_health.append(table.put("ann0").resolve().countdown().health[OGRE])
    boss_health.append(table.put("ann0").resolve().health[OGRE])
    assert boss_health == [47, 44, 43] and table.discards(BOB) == ["song"]


@pytest.mark.rule("BB-080", "BB-081")
def test_buffs_add_up_within_limits_and_move_with_the_card():
    buffs = "[buff_strength(6, this_card), buff_strength(6, this_card), buff_speed(9, this_card)]"
    table = Table(x=card(ANN, f"when_placed({buffs})", swords=1, hearts=2, slot=1))
    table.set_health(ann=1).hand(ANN, "x").turn(ANN, "card:x", "lane:hero_left").countdown()
    assert table.speed("hero_left_0") == 6
    assert table.resolve().health == [12, 20, 20, 40]


@pytest.mark.rule("BB-081")
def test_strength_and_speed_have_floors():
    table = Table().set_health(ogre=40).put("ann0", strength_buff=-5, speed_buff=-5)
    assert table.speed("hero_left_0") == 1 and table.resolve().health[OGRE] == 40


@pytest.mark.rule("BB-081")
def test_a_field_whose_health_falls_to_its_damage_is_destroyed():
    sap = card(OGRE, "when_resolved(buff_strength(-2, within=opposite_lane))")
    table = Table(wall=field(ANN, 5), x=sap).put("wall", activated=True, damage=3)
    assert table.put("x").resolve().board == {}
    table = Table(wall=field(ANN, 5), song=active(BOB, "ongoing(strength, 2)"))
    table.put("wall", activated=True, damage=5).put("song", RIGHT).resolve()
    assert table.board == {} and "wall is destroyed in the left hero lane." in table.log()


@pytest.mark.rule("BB-083", "BB-106")
def test_damage_is_printed_plus_buffs_plus_ongoing_changes():
    table = Table(
        rage=passive(OGRE, "ongoing(strength, 2)"),
        hide=passive(ANN, "ongoing(damage_taken, -4, by=you)"),
        shell=passive(CYD, "ongoing(damage_taken, -9, by=you)"),
        x=card(OGRE, swords=3, double_swords=True),
    )
    assert table.put("x", strength_buff=1).resolve().health == [18, 14, 20, 50]


@pytest.mark.rule("BB-084", "BB-085")
def test_token_cards_come_from_a_supply_and_return_to_it():
    table = Table(
        imp=card(OGRE, swords=2, speed=1, token=True, copies=2, level=0),
        call=card(OGRE, "when_placed(spawn(imp, 3, slot=0))", slot=2),
    )
    ogre = table.content.characters[table.players[OGRE].character]
    assert not any("imp" in table.ids(deck) for deck in ogre.decks)
    table.hand(OGRE, "call").turn(OGRE, "card:call", "lane:boss_left")
    table.play("slot:boss_left_0", "slot:boss_right_0")
    assert table.question is None and list(table.board.values()).count("imp") == 2
    assert table.resolve("slot:boss_left_0").health == [18, 20, 18, 50]
    assert table.discards(OGRE) == []
    assert table.hand(OGRE, "call").turn(OGRE, "card:call", "lane:boss_right").question


@pytest.mark.rule("BB-107")
def test_a_resolution_phase_ends_after_18_picks():
    table = Table(
        imp=card(ANN, "when_resolved(spawn(imp, slot=0))", swords=1, token=True, copies=2)
    )
    table.put("imp", LEFT).resolve()
    table.automa_plays()
    assert table.health[OGRE] == 50 - 18


@pytest.mark.rule("BB-109")
def test_a_fields_abilities_work_only_while_it_is_activated():
    table = Table(shrine=field(ANN, 3, "countdown_start(damage(2))"))
    assert table.put("shrine").countdown().health[OGRE] == 50
    assert table.on_space(1, 1).resolve().countdown().health[OGRE] == 48


@pytest.mark.rule("BB-137")
def test_a_repair_is_aimed_when_two_cards_are_damaged():
    table = Table(wall=field(ANN, 5), x=card(BOB, "when_resolved(repair(3))"))
    table.put("wall", activated=True, damage=4).put("wall", RIGHT, activated=True, damage=2)
    assert table.put("x", MIDDLE).resolve().legal == {"slot:hero_left_0", "slot:hero_right_0"}
    assert "effect:repair" in table.sees(BOB)
    table.play("slot:hero_left_0")
    assert [table.at(f"hero_{lane}_0").damage for lane in ("left", "right")] == [1, 2]
