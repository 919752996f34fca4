import pytest

from meeplegym.envs.boss_battle.rules.automa_cards import rank
from meeplegym.envs.boss_battle.rules.queries import threat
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
    active,
    card,
    field,
    minion,
    skill,
)


def arsenal(seat):
    return {
        "jab": card(seat, swords=3, level=1),
        "maul": card(seat, swords=6, slot=1, level=2),
        "balm": card(seat, hearts=3, level=1),
        "wall": field(seat, 4, level=1),
        "song": active(seat, "ongoing(speed, 1)", level=1),
        "big": card(OGRE if seat != OGRE else ANN, swords=4),
    }


@pytest.mark.rule("BB-110")
def test_rank():
    cards = {
        "level": card(ANN, swords=1, level=1, speed=1),
        "banner": card(ANN, swords=1, hearts=3, speed=1),
        "speed": card(ANN, swords=2, speed=6),
        "first": card(ANN, swords=2),
        "second": card(ANN, swords=2),
        "reminder": active(ANN, "ongoing(speed, 1)", swords=9),
    }
    table = Table(**cards)
    assert sorted(cards, key=lambda id_: -rank(table.content, table.card(id_))) == list(cards)


@pytest.mark.rule("BB-111")
def test_threat():
    table = Table(
        sweep=card(OGRE, "when_resolved(damage(9))", swords=2, double_swords=True),
        song=active(OGRE, "ongoing(speed, 1)", swords=9),
    )
    table.put("ogre1", strength_buff=2).put("sweep", MIDDLE).put("song", RIGHT).put(
        "ogre1", LEFT, 1
    )
    assert [threat(table.state, table.content, half) for half in range(3)] == [5, 2, 2]


@pytest.mark.rule("BB-112")
def test_it_never_replaces_a_card_or_heals_the_unhurt():
    table = Table(**arsenal(ANN)).hand(ANN, "balm")
    assert table.turn(ANN).automa_picks == "rest"
    assert table.set_health(cyd=19).turn(ANN).automa_plays() == ["card:balm", "lane:hero_right"]
    assert table.put("bob0").put("bob0", MIDDLE).hand(ANN, "jab").turn(ANN).automa_picks == "rest"


@pytest.mark.rule("BB-113")
@pytest.mark.parametrize(
    ("space", "power", "levels"), [(1, 5, [1] * 5), (3, 7, [2, 2, 2, 1]), (5, 10, [3, 3, 3, 1])]
)
def test_the_boss_draws_high_but_keeps_power_for_four_cards(space, power, levels):
    table = Table(automated=["boss_0"]).on_space(space, space)
    table.state.power = power
    drawn = [line for line in table.next_round().log(ANN) if line.startswith("boss_0 draws")]
    assert drawn == [f"boss_0 draws a level {level} card." for level in levels]


@pytest.mark.rule("BB-113")
def test_it_keeps_the_best_cards_and_never_mulligans():
    extras = {f"x{n}": card(ANN, swords=2 + n, level=1) for n in range(5)}
    table = Table(dealt=True, patch={"cards.ann1.copies": 0}, **extras)
    assert table.automa_picks == f"card:{min(table.ids(table.players[ANN].drafted))}"
    while table.question != Op.MULLIGAN:
        table.play(table.automa_picks)
    assert table.automa_picks == "pass"


@pytest.mark.rule("BB-114")
def test_the_lines_of_the_boss():
    def first(arrange, hand=("jab", "maul", "balm", "wall", "song")):
        return arrange(Table(**arsenal(OGRE)).hand(OGRE, *hand)).turn(OGRE).automa_plays()[:2]

    def burning(table):
        return table.token("boss_left_1", "boss_left_2").set_health(ogre=25)

    assert first(lambda t: burning(t).set_health(ann=0, bob=3, cyd=2)) == [
        "card:jab",
        "lane:boss_right",
    ]
    assert first(burning)[0] == "rest"
    assert first(lambda t: t.set_health(ogre=25))[0] == "card:balm"
    assert first(lambda t: t.set_health(ogre=26))[0] == "card:wall"
    assert first(lambda t: t.put("wall", LEFT, 2))[0] == "card:song"
    assert first(lambda t: t.put("wall", LEFT, 2).put("song", RIGHT, 2))[0] == "card:maul"
    assert first(lambda t: t.put("wall", LEFT, 2), ["wall"])[0] == "card:wall"


@pytest.mark.rule("BB-115")
def test_the_lines_of_a_hero():
    def first(arrange, hand=("jab", "maul", "balm", "wall", "song")):
        return arrange(Table(**arsenal(ANN)).hand(ANN, *hand)).turn(ANN).automa_plays()[:2]

    assert first(lambda t: t.put("bob0").set_health(ogre=4, bob=5))[0] == "card:jab"
    assert first(lambda t: t.set_health(ann=3, bob=2)) == ["card:balm", "lane:hero_middle"]
    assert first(lambda t: t.set_health(ann=3), ["maul"])[0] == "rest"
    assert first(lambda t: t.token("hero_left_1", "hero_left_2"))[0] == "rest"
    assert first(lambda t: t.put("big", RIGHT)) == ["card:wall", "lane:hero_right"]
    assert first(lambda t: t.put("ogre1", RIGHT))[0] == "card:song"
    assert first(lambda t: t.on_space(6, 6))[0] == "card:maul"
    assert first(lambda t: t, ["wall"])[0] == "card:wall"


@pytest.mark.rule("BB-116")
def test_paying():
    table = Table(x=card(ANN, swords=9, level=3, cost_discard=1, cost_bump=1), **arsenal(ANN))
    table.put("bob0", RIGHT, 1).put("song", MIDDLE, 1).put("cyd0", RIGHT).put("song", LEFT, 2)
    actions = table.hand(ANN, "x", "jab", "ann0").turn(ANN).automa_plays()
    assert actions == ["card:x", "card:ann0", "slot:hero_middle_1", "lane:hero_left"]
    table = Table(x=card(ANN, swords=9, cost_bump=1)).put("bob0", RIGHT, 2).hand(ANN, "x")
    assert table.turn(ANN).automa_picks == "rest"


@pytest.mark.rule("BB-117")
def test_lanes():
    def lane(id_, arrange):
        table = Table(shield=field(ANN, 9), **arsenal(OGRE)).hand(OGRE, id_)
        return arrange(table).turn(OGRE).automa_plays()[-1]

    assert lane("maul", lambda t: t.set_health(ann=0, cyd=9)) == "lane:boss_right"
    guarded = lane(
        "maul", lambda t: t.set_health(bob=15, cyd=9).put("shield", RIGHT, activated=True)
    )
    assert guarded == "lane:boss_middle"
    assert lane("wall", lambda t: t.put("ann0").put("big", RIGHT)) == "lane:boss_right"
    assert lane("song", lambda t: t.put("ogre1").token("boss_middle_1")) == "lane:boss_right"


@pytest.mark.rule("BB-118")
def test_resting():
    table = Table().set_health(bob=3).token("hero_left_2", "hero_middle_0", "hero_middle_1")
    assert table.turn(BOB).automa_plays() == [
        "option:remove_token",
        "slot:hero_middle_1",
        "option:heal",
    ]
    table = Table(**arsenal(ANN)).hand(ANN, "balm", "balm").turn(ANN)
    assert table.automa_plays() == ["rest", "option:discard", "card:balm", "pass", "option:draw"]
    table = Table().on_space(3, 3).turn(OGRE)
    assert table.automa_plays() == ["option:draw", "deck:2", "option:heal"]


@pytest.mark.rule("BB-119")
def test_windows():
    text = "free_window(damage(1))"
    table = Table(
        doom=card(OGRE, text, "ultimate"),
        knack=card(OGRE, text, "special", cost_health=1),
        low=skill(OGRE, text),
        high=skill(OGRE, text, level=2),
        shy=skill(OGRE, "free_window(damage(1), auto_if=round > 1)", level=3),
    )
    assert table.hand(OGRE, "low", "high", "shy").resolve().automa_picks == "card:high"
    assert table.hand(OGRE, "shy").resolve().automa_picks == "card:knack"
    assert table.play("card:knack").resolve().automa_picks == "pass"
    assert table.set_health(ogre=16).hand(OGRE, "high").resolve().automa_picks == "card:doom"
    assert table.set_health(ogre=50).on_space(5, 5).resolve().automa_picks == "card:doom"


@pytest.mark.rule("BB-120")
@pytest.mark.parametrize(
    ("effect", "answer"),
    [
        ("may(heal(1))", "accept"),
        ("choose(heal(1), draw(1))", "mode:first"),
        ("damage(1, chosen_enemy_lane)", "lane:hero_middle"),
        ("heal(1, chosen_hero)", "lane:hero_middle"),
        ("destroy()", "slot:hero_right_1"),
        ("buff_strength(1)", "slot:boss_right_2"),
        ("destroy(within=friendly_lanes, slot=2)", "slot:boss_left_2"),
        ("add_token()", "slot:hero_middle_2"),
        ("spawn(imp)", "slot:boss_middle_0"),
    ],
)
def test_other_choices(effect, answer):
    table = Table(x=card(OGRE, f"when_resolved({effect})"), imp=minion(1, 1, token=True))
    table.set_health(bob=9).put("ann0", LEFT, 1).put("ann2", RIGHT, 1).put("x")
    assert table.put("ogre2", LEFT, 2).put("ogre3", RIGHT, 2).resolve().automa_picks == answer


@pytest.mark.rule("BB-121")
@pytest.mark.parametrize(
    ("hand", "slot", "answer"),
    [(3, 1, "card:ann0"), (2, 1, "slot:hero_right_1"), (2, 2, "give_up")],
)
def test_weakening(hand, slot, answer):
    table = Table().set_health(ann=1).put("ogre1").put("ann0", RIGHT, slot)
    assert table.hand(ANN, *["ann0", "ann1", "ann2"][:hand]).resolve().automa_picks == answer


@pytest.mark.rule("BB-122")
def test_the_captain_is_the_lowest_live_hero():
    table = Table(automated=["hero_0", "boss_0"]).run(Op.NEXT_TURN)
    assert (table.seat, table.question) == (BOB, Op.NEXT_HERO)
    assert table.put("ann0").put("cyd0", RIGHT).resolve().seat == BOB
    table = Table(automated=["hero_0", "hero_1", "hero_2"]).run(Op.NEXT_TURN)
    table.automa_plays()
    rests = [line for line in table.log() if line.startswith("hero") and line.endswith("rests.")]
    assert rests == [f"hero_{seat} rests." for seat in (ANN, BOB, CYD)]
