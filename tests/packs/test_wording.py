"""Scripts read as correct sentences."""

from enum import IntEnum

import pytest

from meeplegym.envs.core.packs import vocabulary as kinds
from meeplegym.envs.core.packs.parser import parse_script
from meeplegym.envs.core.packs.printer import in_words
from meeplegym.envs.core.packs.reference import word_meaning

Verb = IntEnum(
    "Verb", "DRAW HURT BUFF PAY SMASH WHEN MAY ON_PLAY HEALTH SHIPS FIRES MARKED ROUND X"
)
Who = IntEnum("Who", "YOU BOSS HEROES")
Kind = IntEnum("Kind", "ACTIVE FIELD MINION")
QUERIES, EFFECTS, ABILITIES = (kinds.Vocabulary(name, "") for name in "qea")
WHO = kinds.Name(Who, Who.YOU, {Who.BOSS: "the boss", Who.HEROES: "the heroes"}, (Who.HEROES,))
AMOUNT, PRICE = kinds.Amount(-9, 9, QUERIES), kinds.Number(0, 9, 0)
QUERIES.add(Verb.HEALTH, "{of:'s} health", of=WHO)
QUERIES.add(Verb.SHIPS, "your number of ships")
QUERIES.add(Verb.FIRES, "the number of rooms that are on fire")
QUERIES.add(Verb.MARKED, "the target is marked")
QUERIES.add(Verb.ROUND, "the round")
QUERIES.add(Verb.X, "X")
EFFECTS.add(Verb.DRAW, "[{who} ]{who:draws/draw} {amount} card(s)", amount=AMOUNT, who=WHO)
EFFECTS.add(Verb.HURT, "deal {amount} {amount:injury/injuries}", amount=AMOUNT)
EFFECTS.add(Verb.BUFF, "gain {amount:+} speed and pay {amount:+more/less}", amount=AMOUNT)
EFFECTS.add(
    Verb.PAY,
    "pay <[{ice} ice][{credits} credit(s)][{cards} card(s)]>",
    ice=PRICE,
    credits=PRICE,
    cards=PRICE,
)
EFFECTS.add(
    Verb.SMASH,
    "smash [all {types:s}{every}|a {types}]",
    types=kinds.Names(Kind, 2),
    every=kinds.Flag(),
)
EFFECTS.add_when(Verb.WHEN, QUERIES)
EFFECTS.add(Verb.MAY, "you may {then}", then=kinds.Effects(EFFECTS))
ABILITIES.add(Verb.ON_PLAY, "when played: {then}", then=kinds.Effects(EFFECTS))


@QUERIES.rewords(Verb.ROUND)
def from_a_round(call, comparison):
    return f"it is round {comparison.number} or later" if comparison else None


def said(text, words=EFFECTS):
    return in_words(parse_script(text, words, {}), None)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("draw(1); draw(2, boss)", "Draw 1 card. The boss draws 2 cards."),
        ("draw(x, heroes)", "The heroes draw X cards."),
        ("hurt(1); hurt(3)", "Deal 1 injury. Deal 3 injuries."),
        ("buff(2); buff(-1)", "Gain +2 speed and pay 2 more. Gain -1 speed and pay 1 less."),
        ("pay(2, 1, 3); pay(credits=2)", "Pay 2 ice, 1 credit and 3 cards. Pay 2 credits."),
        ("smash([active, field, minion])", "Smash an active, field or minion."),
        ("smash([field, minion], yes)", "Smash all fields and minions."),
        ("draw(ships)", "Draw 1 card for each of your ships."),
        ("hurt(min(6, ships * 2))", "Deal 2 injuries for each of your ships, up to 6 in all."),
        ("hurt(health(boss) - 3)", "Deal N injuries, where N is the boss's health minus 3."),
        (
            "draw(max(1, health // 2))",
            "Draw N cards, where N is half of your health, rounded down, but at least 1.",
        ),
        ("draw(3 * (x + 1))", "Draw N cards, where N is 3 times (X plus 1)."),
        ("draw(marked)", "Draw N cards, where N is 1 if the target is marked, and otherwise 0."),
    ],
)
def test_nouns_and_verbs_agree_and_arithmetic_is_in_words(text, words):
    assert said(text) == words


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ("ships", "you have any ships"),
        ("ships < 1", "you have no ships"),
        ("2 < fires", "there are at least 3 rooms that are on fire"),
        ("not ships > 1", "you have fewer than 2 ships"),
        ("ships == 1", "your number of ships is exactly 1"),
        ("health(heroes) <= 0", "the heroes' health is at most 0"),
        ("health", "your health is not 0"),
        ("health > ships", "your health is more than your number of ships"),
        ("not (marked or x > 2)", "the target is not marked and X is at most 2"),
        (
            "x == 2 and (marked or x >= 4)",
            "X is exactly 2 and either the target is marked or X is at least 4",
        ),
        ("round > 1", "it is round 2 or later"),
    ],
)
def test_a_condition_is_a_plain_statement(condition, words):
    assert said(f"when({condition}, draw(1))") == f"If {words}, draw 1 card."


def test_it_is_clear_where_an_inner_script_ends():
    assert said("on_play([may([draw(1), hurt(1)]), draw(2)])", ABILITIES) == (
        "When played: you may draw 1 card, then deal 1 injury. Then draw 2 cards."
    )
    assert said("when(marked, when(ships, draw(1)), draw(2))") == (
        "If the target is marked, (if you have any ships, draw 1 card); otherwise draw 2 cards."
    )


def test_the_manual_shows_a_template_without_its_marks():
    assert word_meaning(EFFECTS.words["pay"]) == "pay [ICE ice] [CREDITS credits] [CARDS cards]"
    assert word_meaning(EFFECTS.words["hurt"]) == "deal AMOUNT injuries"
