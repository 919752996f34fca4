import pytest

from meeplegym.envs.boss_battle.state import Op

from boss_battle.table import (
    ANN,
    BOB,
    CYD,
    MIDDLE,
    OGRE,
    RIGHT,
    Table,
    active,
    card,
    counter,
    field,
    passive,
    skill,
)

IDLE = ("rest", "option:heal", "option:remove_token")
ZAP = "free_window(damage(1))"
NO = "instant_played(cancel)"


def polled(table):
    """Pass through the windows, and list who was asked."""
    seats = []
    while table.question == Op.REACT:
        seats.append(table.seat)
        table.play("pass")
    return seats


@pytest.mark.rule("BB-060", "BB-076", "BB-077", "BB-078")
def test_a_skill_is_played_from_hand_on_anyones_turn_and_takes_no_turn():
    table = Table(zap=skill(ANN, ZAP, cost_discard=1)).hand(ANN, "zap", "ann0")
    assert table.turn(ANN).legal == {"rest", "card:ann0"}
    table.run(Op.NEXT_TURN).play("card:zap")
    assert table.discards(ANN) == ["ann0", "zap"] and table.health[OGRE] == 49
    assert table.board == {} and not table.players[ANN].acted and table.seat == OGRE


@pytest.mark.rule("BB-078")
def test_a_counter_answers_the_enemy_only():
    table = Table(no=counter(BOB, "card_placed(cancel)")).hand(BOB, "no")
    assert table.hand(ANN, "ann0").turn(ANN, "card:ann0", "lane:hero_left").question is None
    table.hand(OGRE, "ogre1").turn(OGRE, "card:ogre1", "lane:boss_left", "card:no")
    assert table.board == {"hero_left_0": "ann0"} and table.discards(OGRE) == ["ogre1"]


@pytest.mark.rule("BB-100")
@pytest.mark.parametrize(
    ("phases", "expected"),
    [("", [6, 2, 1]), (", placement", [6, 0, 0]), (", placement, your_side", [3, 0, 0])],
)
def test_the_free_windows_of_a_round(phases, expected):
    table = Table(zap=skill(ANN, f"free_window(damage(1){phases})")).hand(ANN, "zap")
    table.put("cyd0").next_round()
    asked = []
    while table.state.round == 2:
        if table.question == Op.REACT:
            asked.append(table.state.phase)
        table.play(next((n for n in ("pass", *IDLE) if n in table.legal), min(table.legal)))
    assert [asked.count(phase) for phase in range(4)] == [0, *expected]


@pytest.mark.rule("BB-101")
def test_each_event_opens_its_window_in_order():
    events = "card_placed rested before_resolve damage_incoming card_destroyed hero_weakened"
    cards = {name: counter(CYD, f"{name}(heal(1))") for name in events.split()}
    blast = card(OGRE, "when_placed(lose_health(1))", swords=5, double_swords=True)
    table = Table(x=blast, wall=field(ANN, 1), **cards).hand(CYD, *cards).set_health(bob=5)
    assert table.turn(OGRE, *IDLE[1:]).legal == {"pass", "card:rested"}
    table.put("wall", activated=True).hand(OGRE, "x").turn(OGRE, "card:x", "lane:boss_left")
    assert table.legal == {"pass", "card:card_placed"} and table.health[OGRE] == 49
    table.resolve()
    seen = []
    while table.question:
        seen.append((min(table.legal), table.health[BOB], table.state.markers[1]))
        table.play("pass")
    assert seen == [
        ("card:before_resolve", 5, 1),
        ("card:damage_incoming", 5, 1),
        ("card:card_destroyed", 0, 1),
        ("card:hero_weakened", 0, 2),
    ]


@pytest.mark.rule("BB-102")
def test_the_side_that_did_not_cause_an_event_is_polled_first():
    text = "rested(heal(1), by=anyone); free_window(heal(1), countdown)"
    table = Table(**{f"s{seat}": skill(seat, text) for seat in range(4)})
    for seat in range(4):
        table.hand(seat, f"s{seat}", f"s{seat}")
    assert polled(table.turn(BOB, *IDLE[1:])) == [OGRE, ANN, BOB, CYD]
    assert polled(table.turn(OGRE, *IDLE[1:])) == [ANN, BOB, CYD, OGRE]
    assert polled(table.countdown("card:s3")) == [ANN, BOB, CYD]


@pytest.mark.rule("BB-102", "BB-137")
def test_a_cancelled_card_is_discarded_unresolved_and_its_window_closes():
    text = "before_resolve(cancel)"
    table = Table(a=counter(ANN, text), b=counter(BOB, text)).hand(ANN, "a").hand(BOB, "b")
    table.put("ogre1").resolve("card:a")
    assert table.question is None and table.health[ANN] == 20 and table.discards(OGRE) == ["ogre1"]


@pytest.mark.rule("BB-103", "BB-087")
def test_counters_nest_two_deep_and_the_last_resolves_first():
    table = Table(
        zap=skill(ANN, ZAP), late=skill(OGRE, NO), no=counter(OGRE, NO), yes=counter(BOB, NO)
    )
    table.hand(ANN, "zap").hand(BOB, "yes").hand(OGRE, "no", "no", "late").countdown("card:zap")
    assert table.legal == {"pass", "card:no"}
    table.play("card:no", "card:yes")
    assert table.question is None and table.health[OGRE] == 49
    assert (table.discards(OGRE), table.held(OGRE)) == (["no"], ["late", "no"])


@pytest.mark.rule("BB-082", "BB-104", "BB-134")
def test_a_special_is_paid_for_stays_and_has_uses_each_round():
    table = Table(x=card(ANN, ZAP, "special", cost_health=4, uses=2))
    assert table.resolve("card:x").resolve("card:x").resolve().question is None
    assert table.health == [12, 20, 20, 48] and table.discards(ANN) == []
    assert table.next_round("pass").legal == {"pass", "card:x"}
    assert table.set_health(ann=4).resolve().question is None


@pytest.mark.rule("BB-086", "BB-087")
def test_a_cancelled_ultimate_is_spent_and_a_cancelled_special_stays():
    table = Table(
        doom=card(OGRE, ZAP, "ultimate"),
        knack=card(OGRE, ZAP, "special", cost_health=2),
        no=counter(ANN, NO),
    )
    table.hand(ANN, "no", "no").resolve("card:doom", "card:no").resolve("card:knack", "card:no")
    assert table.health == [20, 20, 20, 48]
    assert table.next_round("pass").legal == {"pass", "card:knack"}


@pytest.mark.rule("BB-104")
def test_an_ability_triggers_three_times_a_round():
    table = Table(spite=passive(OGRE, "rested(lose_health(1, triggering_lane))"))
    assert [table.turn(ANN, *IDLE[2:], "option:discard").health[ANN] for _ in range(4)] == [
        19,
        18,
        17,
        17,
    ]
    table.next_round("pass").hand(ANN).turn(ANN, "option:remove_token", "option:discard")
    assert table.health[ANN] == 16


@pytest.mark.rule("BB-105")
def test_triggers_come_before_the_window_boss_first_and_passives_first():
    text = "rested(heal(1), by=anyone)"
    table = Table(
        cyd_p=passive(CYD, text),
        ann_p=passive(ANN, text),
        ogre_p=passive(OGRE, text),
        early=active(CYD, text),
        late=active(ANN, "rested(may(heal(1)), by=anyone)"),
        ogre_a=active(OGRE, text),
        s=skill(OGRE, text),
    )
    table.put("early").put("late", RIGHT).put("ogre_a").hand(OGRE, "s").turn(ANN, *IDLE[1:])
    order = [line.split()[0] for line in table.log() if "triggers" in line]
    assert order == ["ogre_p", "ogre_a", "ann_p", "cyd_p", "early", "late"]
    assert table.legal == {"pass", "accept"} and table.play("pass").legal == {"pass", "card:s"}


@pytest.mark.rule("BB-106")
@pytest.mark.parametrize(("prevented", "health"), [(2, 17), (9, 20)])
def test_prevention(prevented, health):
    ward = counter(BOB, f"damage_incoming(prevent({prevented}))")
    table = Table(ward=ward, x=card(OGRE, swords=5, double_swords=True)).hand(BOB, "ward")
    assert table.put("x").resolve("card:ward").health == [health] * 3 + [50]


@pytest.mark.rule("BB-107")
def test_eight_skills_and_counters_a_round():
    table = Table(zap=skill(ANN, ZAP)).hand(ANN, *["zap"] * 10)
    for _ in range(8):
        table.resolve("card:zap")
    assert table.resolve().question is None


@pytest.mark.rule("BB-108")
def test_abilities_that_feed_each_other_come_to_an_end():
    text = "when_destroyed([spawn(imp, 2), destroy(every_card)])"
    table = Table(
        imp=card(OGRE, text, token=True, copies=9),
        x=card(ANN, "when_resolved(destroy(within=enemy_lanes))"),
        automated=["boss_0"],
    )
    table.put("imp", MIDDLE, 1).put("x").resolve()
    assert table.question is None and 10 < table.state.triggered <= 100


@pytest.mark.rule("BB-109")
def test_a_card_that_leaves_while_resolving_does_no_more():
    table = Table(x=card(ANN, "when_resolved([return_to_hand(this_card), damage(1)])", swords=5))
    assert table.put("x").resolve().health[OGRE] == 49 and table.held(ANN) == ["x"]
