"""Packs that hold only what they add to the standard one or change in it."""

import pickle
import shutil

from packs.samples import EXTENDS, HEAD, card, folder, load, load_noting, problems

import meeplegym as mg


def test_rows_are_changed_in_place_and_added_at_the_end(tmp_path):
    cards = "id,name,copies,kind,effect\nkick,Kick,,attack,damage(4)\nCut,,1,,\n"
    pack = load(folder(tmp_path, cards, EXTENDS + "[settings]\nhand_size = 5"))
    assert list(pack.ids["cards"]) == ["jab", "cut", "last_stand", "salve", "parry", "kick"]
    assert (card(pack, "cut").copies, card(pack, "cut").name) == (1, "Cut")
    assert (pack.settings.hand_size, pack.settings.turn_limit) == (5, 30)
    assert card(load(), "cut").copies == 3


def test_a_cell_can_be_emptied(tmp_path):
    assert card(load(folder(tmp_path, "id,copies\njab,(Empty)", EXTENDS)), "jab").copies == 1


def test_a_gap_in_an_edited_copy_of_a_row_is_noted(tmp_path):
    folder(tmp_path, "id,name,copies,kind,effect\njab,Jab,,attack,damage(3)", EXTENDS)
    assert card(load_noting(tmp_path, "column copies: keeps the standard '4'"), "jab").copies == 4


def test_a_misspelt_id_gets_a_suggestion(tmp_path):
    assert "Did you mean 'parry'?" in problems(folder(tmp_path, "id,copies\npary,1", EXTENDS))[0]


def test_a_row_cannot_be_changed_twice(tmp_path):
    found = problems(folder(tmp_path, "id,copies\njab,1\njab,2", EXTENDS))
    assert "row 3, column id: 'jab' is used twice" in found[0]


def test_a_pack_that_extends_nothing_needs_every_table(tmp_path):
    (problem,) = problems(folder(tmp_path, None, HEAD))
    assert "has no table cards" in problem and 'extends = "standard-2"' in problem


def test_saves_and_pickles_need_no_files(duel, tmp_path):
    pack = folder(tmp_path / "mine", "id,name,kind,effect\nkick,Kick,attack,damage(4)", EXTENDS)
    env = mg.make(duel, content=pack)
    env.reset(seed=0)
    env.save(tmp_path / "game.json")
    shutil.rmtree(pack)
    for twin in (mg.load(tmp_path / "game.json"), pickle.loads(pickle.dumps(env))):
        assert "card:kick" in twin.action_names
