"""standard-1 keeps to its design, and a designer's mistakes are named."""

from collections import Counter

import numpy as np
import pytest

import meeplegym as mg
from meeplegym.envs.boss_battle.board import Side
from meeplegym.envs.boss_battle.game import GAME
from meeplegym.envs.boss_battle.keywords import Verb
from meeplegym.envs.boss_battle.names import Type
from meeplegym.envs.boss_battle.released import RELEASED
from meeplegym.envs.boss_battle.tables import CARDS, CHARACTERS
from meeplegym.envs.boss_battle.vocabulary import ABILITIES
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.runtime.setup import Setup

from boss_battle.table import ANN, OGRE, Table, card, skill

PACK = Setup(GAME, "standard-1").pack
HEROES, BOSSES = ([row for row in PACK[CHARACTERS] if row.side == side] for side in Side)


def cards_of(id_):
    number = PACK.find(CHARACTERS, id_)
    return [row for row in PACK[CARDS] if row.character == number for _ in range(row.copies)]


def words_of(id_):
    return Counter(call.word.name for row in cards_of(id_) for call in row.text.walk())


@pytest.mark.rule("BB-140")
@pytest.mark.parametrize("hero", HEROES, ids=lambda row: row.id)
def test_heroes(hero):
    cards = cards_of(hero.id)
    types = Counter(row.type.name.lower() for row in cards if not row.token)
    assert len(HEROES) == 6 and types["passive"] == types["special"] == 1
    assert Counter(row.level for row in cards if row.in_deck) == {0: 10, 1: 5, 2: 5, 3: 5}
    assert 14 <= hero.health <= 22 and hero.hand_limit in (4, 5)
    assert 2 <= hero.heal_2 <= hero.heal_3 <= 5 and sum(row.token for row in cards) <= 3
    ranges = {
        "resolution": (11, 15),
        "field": (2, 5),
        "active": (2, 4),
        "skill": (2, 4),
        "counter": (1, 3),
    }
    assert {name: types[name] for name, (a, b) in ranges.items() if not a <= types[name] <= b} == {}


@pytest.mark.rule("BB-142")
@pytest.mark.parametrize("boss", BOSSES, ids=lambda row: row.id)
def test_bosses(boss):
    cards = cards_of(boss.id)
    specials = sorted(row.type for row in cards if row.type >= Type.SPECIAL)
    assert len(BOSSES) == 3 and specials == [Type.SPECIAL, Type.ULTIMATE, Type.PASSIVE]
    assert 45 <= boss.health <= 70 and 5 <= boss.power <= 7 and 3 <= boss.heal_2 <= boss.heal_3 <= 8
    for level, size in ((1, 18), (2, 14), (3, 10)):
        deck = [row for row in cards if row.in_deck and row.level == level]
        assert len(deck) == size and sum(row.queued for row in deck) >= 0.75 * size


@pytest.mark.rule("BB-141", "BB-142")
@pytest.mark.parametrize(
    ("leader", "count"),
    [
        ("guardian", lambda id_: sum(row.type == Type.FIELD for row in cards_of(id_))),
        ("duellist", lambda id_: sum(row.slot == 0 and row.speed >= 5 for row in cards_of(id_))),
        ("mage", lambda id_: sum(row.swords for row in cards_of(id_) if row.slot == 2)),
        ("healer", lambda id_: sum(row.hearts for row in cards_of(id_))),
        ("tactician", lambda id_: words_of(id_)["advance"] + words_of(id_)["bump"]),
        ("trapper", lambda id_: words_of(id_)["add_token"] + words_of(id_)["spawn"]),
        ("cinder_wyrm", lambda id_: words_of(id_)["add_token"]),
        ("bone_regent", lambda id_: sum(row.type == Type.MINION for row in cards_of(id_))),
        ("hourglass_witch", lambda id_: words_of(id_)["bump"] + words_of(id_)["buff_speed"]),
    ],
)
def test_each_character_leads_its_side_in_its_style(leader, count):
    side = next(rows for rows in (HEROES, BOSSES) if leader in [row.id for row in rows])
    assert all(count(leader) > count(row.id) for row in side if row.id != leader)


@pytest.mark.rule("BB-143")
def test_the_numbers_on_cards():
    placed = [r for r in PACK[CARDS] for _ in range(r.copies) if r.in_deck and r.queued]
    for row in placed:
        price = row.slot + row.cost_discard + row.cost_bump
        if row.type == Type.RESOLUTION and row.swords and not row.double_swords:
            low, high = ((2, 3), (3, 4), (4, 6), (6, 8))[row.level]
            assert low + price <= row.swords <= high + 2 * price, row.id
        assert row.type != Type.FIELD or 3 <= row.health <= 10, row.id
        assert row.type != Type.MINION or (3 <= row.health <= 9 and 2 <= row.swords <= 6), row.id
    shares = np.bincount([row.slot for row in placed]) / len(placed)
    assert shares == pytest.approx([0.45, 0.3, 0.25], abs=0.02)
    free = np.mean([not row.cost_discard + row.cost_bump for row in placed])
    assert free == pytest.approx(0.5, abs=0.02)
    assert {row.speed for row in placed} == {1, 2, 3, 4, 5, 6}


@pytest.mark.rule("BB-144")
@pytest.mark.parametrize("boss", BOSSES, ids=lambda row: row.id)
def test_automata_are_evenly_matched(boss):
    results = mg.simulate("boss_battle", "automa", 1500, threads=1, content=PACK, boss=boss.id)
    assert 0.35 <= results.wins[:, 0].mean() <= 0.65
    assert np.median(results.metrics["rounds"]) >= 5


def test_the_pack_uses_every_word_that_the_tutorial_needs():
    used = {call.word.name for row in PACK[CARDS] for call in row.text.walk()}
    assert used >= {*ABILITIES.words, *(verb.name.lower() for verb in RELEASED.members(Verb))}


@pytest.mark.rule("BB-132", "BB-134", "BB-069")
@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (card(ANN), "text.*would do nothing"),
        (card(ANN, swords=1, cost_discard=2, cost_bump=1), "at most 2 units"),
        (card(ANN, "when_resolved(heal(dealt))", swords=3), "dealt needs an earlier damage"),
        (card(ANN, "when_resolved(heal(rolled))"), "rolled needs a die"),
        (card(ANN, "when_placed(after_rounds(1, bump(this_card)))"), "a later round has no"),
        (skill(ANN, "damage_incoming(for_rounds(2, prevent(1)))"), "a later round has no"),
        (card(ANN, type="minion", health=1), "only a boss has minions"),
        (card(ANN, type="field"), "health.*fields and minions have health"),
        (card(OGRE, swords=1, level=0), "levels 1 to 3"),
        (card(ANN, "free_window(heal(1))", "special"), "a special needs a cost"),
        (card(ANN, "when_resolved(prevent(1))"), "only under damage_incoming"),
        (card(ANN, "when_resolved(cancel)"), "cancel works only under"),
        (card(ANN, "when_resolved(spawn(ann0))"), "needs a token card"),
        (card(ANN, "when_placed(heal(1)); when_placed(heal(1))"), "used twice"),
        (card(ANN, "when_resolved(may(may(may(may(heal(1))))))"), "nested at most 3"),
        (card(ANN, "when_resolved(bump(triggering_card))"), "no triggering card"),
        (skill(ANN, "when_placed(heal(1))"), "cannot work on this card"),
        (skill(ANN, "rested(bump(this_card))"), "not in the queue"),
        (skill(ANN, "rested(heal(1))", slot=1), "slot.*never enters the queue"),
    ],
)
def test_a_broken_card_is_refused(row, cause):
    with pytest.raises(InputError, match=f"(?s)x.*{cause}"):
        Table(x=row)


def test_a_deck_that_would_not_fit_is_refused():
    with pytest.raises(InputError, match="over 34 cards of level 0"):
        Table(**{f"x{n}": card(ANN, swords=1, copies=12) for n in range(3)})
