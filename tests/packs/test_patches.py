"""Changes by dotted path."""

import numpy as np
import pytest
from packs.samples import HEAD, card, folder, load, problems

import meeplegym as mg
from meeplegym.envs.core.packs.patch import numbers
from meeplegym.envs.core.packs.writer import as_text
from meeplegym.envs.packfiles.loading import load_pack
from meeplegym.envs.registry import find_game


def effect(patch, id_):
    pack = load(patch=patch)
    return as_text(card(pack, id_).effect, pack)


def test_each_kind_of_path():
    patch = {
        "settings.turn_limit": np.int64(9),
        "Settings.Health.2": "7,0",
        "cards.cut.copies": 1.0,
        "cards.cut.effect.damage_2.amount": 5,
        "cards.last_stand.effect.damage.amount.1": 4,
    }
    changed = numbers(load(patch=patch)).items() - numbers(load()).items()
    assert dict(changed) == {
        "settings.turn_limit": 9,
        "settings.health.2": 7,
        "cards.cut.copies": 1,
        "cards.cut.effect.damage_2.amount": 5,
        "cards.last_stand.effect.damage.amount.1": 4,
    }


def test_a_patch_leaves_its_pack_as_it_was():
    patched = load(patch={"cards.jab.copies": 1})
    assert (card(patched, "jab").copies, card(load(), "jab").copies) == (1, 4)
    assert "cards.csv, row 3" in str(card(patched, "cut").problem("", ""))


def test_changes_are_made_in_order():
    patch = {"cards.jab.effect": "heal(1); damage(1)", "cards.jab.effect.damage.amount": 7}
    assert effect(patch, "jab") == "heal(amount=1); damage(amount=7)"
    patch = {"settings.health": "20 21", "settings.health.1": 5}
    assert load(patch=patch).settings.health == (5, 21)


def test_an_item_of_a_list_that_was_typed_as_text(tmp_path):
    folder(tmp_path, "id\n", HEAD.replace("[12, 13]", '"12 13"'))
    assert load(tmp_path, {"settings.health.1": 5}).settings.health == (5, 13)


def test_arithmetic_stays_one_argument():
    patch = {"cards.jab.effect": "heal(2 * hand(me))", "cards.jab.effect.heal.amount.1": "1 + 2"}
    assert effect(patch, "jab") == "heal(amount=((1 + 2) * hand(target=me)))"


def test_a_patch_file(tmp_path):
    text = "[Cards.Jab]\r\nremoved = TRUE\r\nforbidden = [\u201cPlayer_0\u201d]\r\n"
    (tmp_path / "patch.toml").write_bytes(text.encode("utf-16"))
    jab = card(load(patch=tmp_path / "patch.toml"), "jab")
    assert (jab.removed, jab.forbidden) == (True, ("player_0",))


@pytest.mark.parametrize(
    ("patch", "cause"),
    [
        ({"card.jab.copies": 1}, "Did you mean 'cards'?"),
        ({"cards.jabb.copies": 1}, "Did you mean 'jab'?"),
        ({"cards.jab.copy": 1}, "Did you mean 'copies'?"),
        ({"cards.jab": 1}, "a path is table.id.column"),
        ({"cards.jab.copies.1": 1}, "is a single value"),
        ({"cards.jab.copies": None}, "needs a value"),
        ({"cards.jab.copies": 1.5}, "expected a whole number"),
        ({"cards.jab.effect.damage.amout": 1}, "Did you mean 'damage.amount'?"),
        ({"cards.jab.effect.damage.amount": 99}, "from 0 to 20"),
        ({"settings.health.3": 1}, "unknown item '3'"),
        ({"settings.hand_size": 0}, "patch settings.hand_size, setting hand_size: must be 1 to 8"),
        ({"settings.hand_size": 2, "settings": {"hand_size": 3}}, "given twice"),
    ],
)
def test_a_bad_patch_names_the_cause(patch, cause):
    (problem,) = problems(patch=patch)
    assert cause in problem


@pytest.mark.parametrize("game", mg.games())
def test_every_listed_number_can_be_set(game):
    schema = find_game(game).schema
    before = numbers(load_pack(game, schema))
    assert numbers(load_pack(game, schema, patch=before)) == before
