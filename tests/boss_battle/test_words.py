"""What players read: cards, moves and the log."""

import random
import re

import pytest

from meeplegym.api import set_up
from meeplegym.envs.boss_battle.tables import CARDS
from meeplegym.envs.boss_battle.view import describe_card
from meeplegym.envs.narration.glossary import glossary
from meeplegym.envs.narration.narrator import Narrator
from meeplegym.envs.runtime.position import Position

from boss_battle.table import ANN, BOB, LEFT, OGRE, Table, card, skill

RAW = re.compile(
    r"\(s\)|[a-z]_[a-z0-9]|[{}|]|\bNone\b|slot:? -1"
    r"|\b1 (?:card|sword|heart|bump|discard)s\b|\w  \w| [,.]\s"
)
SETUP = set_up("boss_battle")


def moves(table):
    return {move.name: str(move) for move in Narrator(table.position, table.seat).moves}


@pytest.mark.parametrize(
    ("id_", "words"),
    [
        (
            "twin_cut",
            "Twin Cut (level 2 resolution, slot 0, speed 6, 7 swords, costs 1 bump, Blade). "
            "When resolved: deal 2 damage to an enemy lane of your choice.",
        ),
        ("intercept", "that lane is undefended and a lane in your side's queue is defended:"),
        ("raise_shields", "if your side has more fields in slot 0 than defended lanes:"),
        (
            "deadfall",
            "give +1 strength to this card for each of the damage tokens in the enemy queue, "
            "up to 4 in all.",
        ),
        ("shatter", "if there is a field or minion in the enemy queue:"),
        ("wailing_shade", "When destroyed: the opposite lane's owner discards 1 card."),
        ("toll_of_hours", "Ongoing: the enemy's skills and counters cost 1 more."),
    ],
)
def test_a_card_reads_as_a_sentence(id_, words):
    assert words in describe_card(SETUP.pack, SETUP.pack.find(CARDS, id_))


def test_no_code_reaches_a_player():
    texts = [str(entry) for entry in (*glossary(SETUP).cards, *glossary(SETUP).terms)]
    position, luck = Position(SETUP), random.Random(0)
    for game in range(3):
        position.reset(0, game)
        while position.seat >= 0:
            narrator = Narrator(position, position.seat)
            texts += [narrator.question, *map(str, narrator.moves)]
            position.step(luck.choice(list(position.legal_actions())))
        narrator = Narrator(position, BOB)
        texts += [
            *narrator.log(),
            *narrator.ending.lines(),
            " ".join(narrator.table.split()).replace(" .", ""),
        ]
    assert [text for text in set(texts) if RAW.search(text)] == []


def test_a_move_says_which_card_it_would_discard():
    table = Table(x=card(ANN, swords=4, cost_bump=1)).hand(ANN, "x").put("bob0", LEFT, 0)
    table.put("bob1", LEFT, 1).put("ann2", LEFT, 2).put("cyd0", 1, 0).turn(ANN, "card:x")
    bump = moves(table)["slot:hero_left_1"]
    assert "Bump back bob1" in bump and "goes to slot 2" in bump and "discards your ann2" in bump
    lanes = moves(table.play("slot:hero_middle_0"))
    assert "discards bob's bob0" in lanes["lane:hero_left"]
    assert (
        "discards" not in lanes["lane:hero_middle"]
        and "50 of 50 health" in lanes["lane:hero_middle"]
    )


def test_a_reaction_adds_no_condition_that_its_card_lacks():
    slow = skill(ANN, "card_placed(buff_speed(-3, triggering_card), by=you)")
    table = Table(x=card(ANN, swords=4), y=slow).hand(ANN, "x", "y").turn(ANN, "card:x")
    assert moves(table.play("lane:hero_left"))["card:y"].endswith("Give -3 speed to that card.")


def test_modes_have_their_numbers_and_free_windows_are_explained():
    table = Table(x=skill(ANN, "free_window(choose(damage(4), heal(2, all_heroes)), countdown)"))
    table.hand(ANN, "x").countdown()
    assert "A pause" in str(Narrator(table.position, ANN).terms)
    first, second = moves(table.play("card:x")).values()
    assert "Deal 4 damage to the opposite lane" in first and "Each hero heals 2" in second


def test_the_log_says_why_health_was_lost():
    table = Table().token("boss_left_1", "boss_right_2").countdown()
    assert "boss_0 loses 2 health to damage tokens and has 48." in table.log(OGRE)
