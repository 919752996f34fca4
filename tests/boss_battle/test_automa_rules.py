"""The automa's rules as rows of a pack."""

import pytest

import meeplegym as mg
from meeplegym.envs.core.errors import InputError

from boss_battle.table import (
    ANN,
    BOSS_HEALTH,
    LEFT,
    MIDDLE,
    OGRE,
    RIGHT,
    Table,
    card,
    minion,
    skill,
)
from support.cli import run

CARDS = {
    "jab": card(OGRE, swords=5),
    "sweep": card(OGRE, swords=1, double_swords=True),
    "balm": card(OGRE, hearts=3),
    "imp": minion(1, 1),
    "maul": card(OGRE, swords=9, level=2),
}


def rule(text, order=10, side="boss", **columns):
    return {"side": side, "order": order, "rule": text, **columns}


def table_with(*rules, **given):
    rows = [{"id": f"r{n}", "name": f"Rule {n}", **row} for n, row in enumerate(rules)]
    return Table(rules=rows, **CARDS | given)


def first_move(*rules, **given):
    return table_with(*rules, **given).hand(OGRE, "jab", "sweep", "balm").turn(OGRE).automa_picks


@pytest.mark.rule("BB-123")
def test_rules_go_by_order_then_by_row_and_zero_is_off():
    swords, double = "place(swords)", "place(double_swords)"
    assert first_move(rule(double), rule(swords)) == "card:sweep"
    assert first_move(rule(double, 11), rule(swords)) == "card:jab"
    assert first_move(rule(double, 0), rule(swords)) == "card:jab"
    assert first_move(rule("rest"), rule(swords)) == "rest"
    assert first_move(rule("place(types=minion)")) == "rest"
    patch = {"automa.r0.rule.rest.only_if.1": 1}
    assert first_move(rule("rest(round >= 2)"), rule(swords)) == "card:jab"
    assert first_move(rule("rest(round >= 2)"), rule(swords), patch=patch) == "rest"


@pytest.mark.rule("BB-123")
def test_a_rule_may_be_for_one_character():
    rules = rule("rest", side="hero", character="bob"), rule("place", side="hero")
    picks = [table_with(*rules).hand(seat, "ann0").turn(seat).automa_picks for seat in range(3)]
    assert picks == ["card:ann0", "rest", "card:ann0"]


@pytest.mark.rule("BB-123")
def test_the_built_in_rules_serve_where_a_side_has_none():
    table = table_with(rule("rest")).set_health(ogre=9).hand(OGRE, "jab")
    assert table.turn(OGRE).automa_plays()[:3] == ["rest", "option:heal", "option:draw"]
    assert table.hand(ANN, "ann0").turn(ANN).automa_picks == "card:ann0"


@pytest.mark.rule("BB-123")
@pytest.mark.parametrize(
    ("text", "lane"),
    [
        ("place", "left"),
        ("place(lane=middle)", "middle"),
        ("place(lane=healthiest)", "right"),
        ("place(only_if=health(opposite_lane) == 7)", "middle"),
    ],
)
def test_a_rule_can_choose_the_lane(text, lane):
    table = table_with(rule(text)).set_health(ann=6, bob=7, cyd=8).hand(OGRE, "jab")
    assert table.turn(OGRE).automa_plays() == ["card:jab", f"lane:boss_{lane}"]


@pytest.mark.rule("BB-112", "BB-123")
def test_only_a_rule_that_says_so_replaces_a_card_and_only_one_of_a_lower_level():
    def moves(text, held):
        table = table_with(rule(text)).put("maul", LEFT).put("imp", MIDDLE).put("maul", RIGHT)
        return table.hand(OGRE, held).turn(OGRE).automa_plays()[:2]

    assert moves("place(replacing=true)", "maul") == ["card:maul", "lane:boss_middle"]
    assert moves("place(replacing=true)", "jab")[0] == moves("place", "maul")[0] == "rest"


@pytest.mark.rule("BB-123")
def test_rules_for_draws_rests_windows_and_weakening():
    table = table_with(rule("draw_for(6)"), automated=["boss_0"]).on_space(3, 3)
    table.state.power = 7
    drawn = [line for line in table.next_round().log(ANN) if line.startswith("boss_0 draws")]
    assert drawn == [f"boss_0 draws a level {level} card." for level in (2, 1, 1, 1, 1, 1)]

    table = table_with(rule("rest"), rule("rest_to(discard)")).hand(OGRE, "maul", "jab")
    assert table.turn(OGRE).automa_plays()[:4] == ["rest", "option:discard", "card:jab", "pass"]

    text = "free_window(damage(1))"
    cards = {"trick": skill(OGRE, text), "knack": card(OGRE, text, "special", cost_health=1)}
    table = table_with(rule("use(special)"), rule("use(skill, only_if=round > 1)"), **cards)
    assert table.hand(OGRE, "trick").resolve().automa_picks == "card:knack"
    assert table.play("card:knack").resolve().automa_picks == "pass"

    table = table_with(rule("discard_to_keep", side="hero")).set_health(ann=1).put("ogre1")
    assert table.put("ann0", RIGHT, 1).hand(ANN, "ann1").resolve().automa_picks == "card:ann1"


@pytest.mark.rule("BB-124")
def test_difficulty_picks_the_rules_and_only_an_automated_boss_has_the_handicap():
    rules = rule("rest", difficulty="easy, normal"), rule("place(swords)")
    picks = [first_move(*rules, difficulty=level) for level in ("easy", "normal", "hard")]
    assert picks == ["rest", "rest", "card:jab"]

    def start(**options):
        table = table_with(rule("handicap(health=7, power=2)", difficulty="hard"), **options)
        return table.players[OGRE].max_health, table.state.power

    assert start(difficulty="hard", automated=["boss_0"]) == (BOSS_HEALTH + 7, 7)
    assert start(difficulty="hard") == start(automated=["boss_0"]) == (BOSS_HEALTH, 5)


@pytest.mark.rule("BB-125", "BB-153")
def test_the_log_names_the_rule_even_where_the_move_was_forced():
    def said(*hand, rest="rest(round > 1)", automated=("boss_0",)):
        table = table_with(rule(rest), rule("place"), automated=automated).hand(OGRE, *hand)
        table.turn(OGRE).automa_plays()
        return table.log(ANN)[-9:]

    assert 'boss_0 follows the rule "Rule 1".' in said("jab")
    assert 'boss_0 follows the rule "Rule 0".' in said("jab", rest="rest")
    assert 'boss_0 follows the rule "Rule 0".' in said(rest="rest")
    assert not any("follows" in line for line in said("jab", automated=()))


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (rule("place; rest"), "a rule is one word"),
        (rule("place", character="ann"), "character.*is not a boss"),
        (rule("draw_for(4)", side="hero"), "draw_for is not for a hero"),
        (rule("bump_to_keep"), "bump_to_keep is not for a boss"),
        (rule("rest(open(triggering_lane))"), "no triggering lane"),
        (rule("rest(incoming > 2)"), "unknown word among the sights 'incoming'"),
        (rule("place", difficulty="brutal"), "unknown keyword 'brutal'"),
    ],
)
def test_a_broken_rule_is_refused(row, cause):
    with pytest.raises(InputError, match=cause):
        table_with(row)


def test_variants_and_card_traits_leave_the_rules_alone():
    assert not any(p.startswith("automa.") for p in mg.variants("boss_battle", 1, share=1)[0])
    first, second = (mg.make("boss_battle", content=f"standard-{n}") for n in (1, 2))
    assert first.card_names == second.card_names


def test_the_printed_procedure_follows_the_pack_and_the_options():
    def printed(*flags):
        return " ".join(run("automa", "boss_battle", *flags).out.split())

    both = printed()
    assert "The automated boss: normal" in both and "An automated hero" in both
    assert "(The Bone Regent only): Place a minion." in both and "Sweep" not in both
    assert "Bone Shield: If the incoming damage is at least 3." in both
    options = "automated=boss_0", "boss=cinder_wyrm", "difficulty=hard"
    patch = "--set", "automa.boss_sweeps.order=1"
    one = printed(*(word for option in options for word in ("-o", option)), *patch)
    assert "1. Sweep: Place a card with double swords. 2. Finish a hero" in one
    assert not any(other in one for other in ("automated hero", "Regent", "Bone Shield"))
