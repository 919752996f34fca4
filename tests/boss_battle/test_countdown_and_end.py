import pytest

from meeplegym.envs.boss_battle.state import Op

from boss_battle.table import (
    ANN,
    BOB,
    CYD,
    LEFT,
    MIDDLE,
    OGRE,
    RIGHT,
    Table,
    card,
    counter,
    field,
    passive,
    skill,
)

CLUB = card(OGRE, swords=5, speed=6)


@pytest.mark.rule("BB-050", "BB-051", "BB-054")
def test_front_tokens_go_and_everything_else_advances_if_it_can():
    table = Table(imp=card(OGRE, swords=1, token=True)).token("hero_left_0", "hero_middle_2")
    table.put("ann0", LEFT, 1).put("ann1", LEFT, 2).put("bob0", MIDDLE).put("bob1", MIDDLE, 1)
    table.put("imp").put("ogre1", LEFT, 2).countdown()
    assert table.board == {
        "hero_left_0": "ann0",
        "hero_left_1": "ann1",
        "hero_middle_0": "bob0",
        "hero_middle_1": "bob1",
        "hero_middle_2": "token",
        "boss_left_0": "imp",
        "boss_left_1": "ogre1",
    }


@pytest.mark.rule("BB-052", "BB-055")
def test_each_remaining_token_costs_its_lanes_owner_one_health():
    table = Table(wall=field(ANN, 5), ward=skill(ANN, "damage_incoming(prevent(1), by=anyone)"))
    table.token("hero_left_1", "hero_left_2", "hero_middle_0", "boss_left_1", "boss_right_2")
    table.put("wall", activated=True).hand(ANN, "ward").countdown()
    assert table.health == [18, 20, 20, 48] and table.question is None
    assert table.at("hero_left_0").damage == 0


@pytest.mark.rule("BB-053")
def test_turn_markers_clear_and_both_round_markers_advance():
    table = Table().on_space(1, 3)
    table.players[BOB].acted = True
    assert list(table.countdown().state.markers) == [2, 4] and not table.players[BOB].acted


@pytest.mark.rule("BB-056")
def test_the_order_of_a_countdown():
    table = Table(last=skill(BOB, "free_window(damage(9), countdown)")).on_space(2, 3)
    table.set_health(ann=1, ogre=4).token("hero_left_2").hand(BOB, "last").countdown("card:last")
    marks = ("is weakened", "marker", "reaches", "plays", "heroes win")
    assert [line for line in table.log() if any(mark in line for mark in marks)] == [
        "hero_0 is weakened.",
        "The boss marker moves to space 4.",
        "The boss marker moves to space 5.",
        "The boss side reaches level 3.",
        "The hero marker moves to space 3.",
        "The hero side reaches level 2.",
        "hero_1 plays last.",
        "The boss falls: the heroes win.",
    ]


@pytest.mark.rule("BB-008", "BB-088", "BB-089")
@pytest.mark.parametrize(
    ("space", "level", "power", "health"),
    [
        (1, 1, 5, [10, 20, 40]),
        (2, 2, 8, [12, 20, 43]),
        (3, 2, 5, [10, 20, 40]),
        (4, 3, 7, [14, 20, 45]),
    ],
)
def test_level_ups(space, level, power, health):
    table = Table().on_space(space, space).set_health(ann=10, ogre=40).countdown()
    assert list(table.state.levels) == [level, level] and table.state.power == power
    assert [table.health[seat] for seat in (ANN, BOB, OGRE)] == health
    added = [id_ for id_ in table.ids(table.players[CYD].decks[0]) if id_ != "cyd0"]
    assert added == ([f"cyd{level}"] * 2 if space in (2, 4) else [])


@pytest.mark.rule("BB-088", "BB-090")
def test_heroes_draft_in_lane_order_and_leave_their_discards():
    table = Table(a=card(ANN, swords=2, level=2), b=card(BOB, swords=2, level=2)).on_space(2, 2)
    for seat, id_ in ((ANN, "a"), (BOB, "b")):
        set_aside = table.players[seat].decks[2]
        while len(set_aside) > 2:
            set_aside.pop()
        set_aside.push(table.card(id_))
    table.players[ANN].discards.push(table.card("ann0"))
    assert table.countdown().legal == {"card:a", "card:ann2"}
    assert table.play("card:ann2").legal == {"card:b", "card:bob2"}
    table.play("card:b")
    assert sorted(table.ids(table.players[ANN].decks[0])) == ["a", *["ann0"] * 10, "ann2"]
    assert "b" not in table.ids(table.players[BOB].decks[0]) and table.discards(ANN) == ["ann0"]


@pytest.mark.rule("BB-091", "BB-092")
def test_a_weakening_moves_the_boss_marker_once_the_card_is_done():
    table = Table(x=card(OGRE, swords=5, hearts=1)).on_space(2, 2).set_health(ann=5, ogre=40)
    log = table.put("x").resolve().log()
    assert log.index("boss_0 heals 1 and has 41 health.") < log.index(
        "The boss marker moves to space 3."
    )
    assert list(table.state.markers) == [2, 3] and list(table.state.levels) == [1, 2]


@pytest.mark.rule("BB-091")
def test_a_reply_does_not_bring_forward_the_penalties_of_the_card_it_answers():
    text = "when_resolved([lose_health(5, opposite_lane), damage(1, opposite_lane)])"
    table = Table(x=card(OGRE, text), ward=counter(BOB, "damage_incoming(prevent(0))"))
    log = table.set_health(ann=5).put("x").hand(BOB, "ward").resolve("card:ward").log()
    assert log[-3:] == [
        "hero_0 takes 1 damage from x and has -1 health.",
        "hero_0 now suffers the penalties of being weakened.",
        "The boss marker moves to space 2.",
    ]


@pytest.mark.rule("BB-093", "BB-096")
def test_each_queued_card_of_a_weakened_hero_needs_a_payment():
    table = Table(x=CLUB).set_health(ann=5).hand(ANN, "ann0").token("hero_right_1").put("x")
    table.put("ann1", LEFT, 1).put("ann2", MIDDLE, 1).put("ann3", MIDDLE, 2).put("bob0", RIGHT, 2)
    slots = {f"slot:hero_{n}" for n in ("left_1", "middle_1", "middle_2", "right_2")}
    assert table.resolve().legal == {"give_up", "card:ann0", *slots}
    table.play("card:ann0", "slot:hero_right_2", "give_up")
    assert table.discards(ANN) == ["ann0", "ann3"] and table.discards(BOB) == ["bob0"]
    assert table.question is None


@pytest.mark.rule("BB-096")
def test_heroes_pay_in_lane_order_even_if_healed_and_not_for_cards_that_left():
    text = "when_resolved([lose_health(5, all_heroes), heal(3, all_heroes)])"
    table = Table(x=card(OGRE, text)).set_health(ann=5, cyd=5).put("x")
    table.put("cyd0", LEFT, 1).put("ann0", RIGHT, 1).put("ann1", RIGHT, 2).resolve()
    assert table.seat == ANN and table.play("slot:hero_right_1").seat == CYD
    assert table.state.markers[1] == 3


@pytest.mark.rule("BB-094", "BB-095")
def test_only_a_hero_who_was_healed_can_be_weakened_again():
    table = Table(x=card(OGRE, swords=9), balm=card(BOB, hearts=11)).set_health(ann=5)
    for health in (-4, -10):
        assert (table.put("x").resolve().health[ANN], table.state.markers[1]) == (health, 2)
    assert table.put("balm").resolve().health[ANN] == 1
    assert table.put("x").resolve().state.markers[1] == 3


@pytest.mark.rule("BB-095", "BB-097")
def test_the_fallen_play_on_until_the_countdown_ends():
    table = Table(balm=card(OGRE, hearts=3)).set_health(ann=0, ogre=-2).hand(ANN, "ann0")
    assert "card:ann0" in table.turn(ANN).legal
    table.hand(OGRE, "balm").turn(OGRE, "card:balm", "lane:boss_left").resolve().countdown()
    assert table.end_reason is None and table.health[OGRE] == 1


@pytest.mark.rule("BB-001", "BB-097", "BB-098", "BB-099")
@pytest.mark.parametrize(
    ("space", "heroes", "boss", "reason", "rewards"),
    [
        (1, (0, 0, 1), 1, None, [0, 0, 0, 0]),
        (1, (0, 0, 0), 1, "heroes_weakened", [-1, -1, -1, 1]),
        (1, (0, 0, 1), 0, "boss_defeated", [1, 1, 1, -1]),
        (1, (0, 0, 0), 0, "both_fell", [0, 0, 0, 0]),
        (7, (9, 9, 9), 1, "out_of_time", [-1, -1, -1, 1]),
        (7, (9, 9, 9), 0, "boss_defeated", [1, 1, 1, -1]),
    ],
)
def test_the_end(space, heroes, boss, reason, rewards):
    table = Table().on_space(1, space).set_health(ann=heroes[0], bob=heroes[1], cyd=heroes[2])
    table.set_health(ogre=boss).countdown()
    assert (table.end_reason, table.rewards) == (reason, rewards)


@pytest.mark.rule("BB-099", "BB-008")
def test_the_round_in_which_the_marker_arrives_is_played_out():
    table = Table(x=CLUB).on_space(6, 7).set_health(ann=1, ogre=1).put("x").put("bob0", RIGHT)
    table.run(Op.RESOLUTION_PHASE, Op.COUNTDOWN_PHASE)
    assert table.state.markers[1] == 8 and table.end_reason == "boss_defeated"


@pytest.mark.rule("BB-133")
def test_level_up_and_round_start_abilities():
    table = Table(grow=passive(OGRE, "level_up(damage(2)); round_start(damage(1, all_heroes))"))
    assert table.on_space(2, 1).countdown().health == [20, 20, 20, 50]
    assert table.countdown().health == [20, 18, 20, 50]
    assert table.next_round("pass").health == [19, 17, 19, 50]
