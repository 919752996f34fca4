"""Cards as numbers for networks, and the variants of a pack that they are trained on."""

import re

import numpy as np
import pytest

import meeplegym as mg
from meeplegym.api import set_up
from meeplegym.envs.core.packs.patch import numbers
from meeplegym.envs.core.packs.traits import FINGERPRINTS
from meeplegym.envs.runtime.setup import Setup

from support import duel

GAMES = pytest.mark.parametrize("game", mg.games())


def jab(text, **cells):
    changes = {f"cards.jab.{name}": cell for name, cell in {"effect": text, **cells}.items()}
    cards = Setup(duel.GAME, patch=changes).cards
    row = zip(cards.trait_names, cards.traits[cards.names.index("cards.jab")], strict=True)
    return {name: float(value) for name, value in row if value}


def meaningful(traits):
    return {name: value for name, value in traits.items() if name not in FINGERPRINTS}


def test_a_card_shows_its_columns_words_targets_and_amounts():
    assert meaningful(jab("damage(4); heal(1)", copies=2)) == pytest.approx(
        {
            "table=cards": 1,
            "cards.copies": 2 / 6,
            "cards.kind=attack": 1,
            "cards.effect": 1,
            "cards.effect.amounts": 5 / 9,
            "damage": 1 / 5,
            "damage.amount": 4 / 8,
            "target=foe": 1,
            "heal": 1 / 5,
            "heal.amount": 1 / 5,
        }
    )


def test_a_computed_amount_counts_at_a_typical_value_within_its_range():
    computed = jab("damage(hand(me) * 2)")
    assert computed["damage.amount"] == jab("damage(4)")["damage.amount"]
    assert computed["damage.amount.computed"] == 1 and "hand" in computed
    assert jab("damage(hand(me) + 99)")["damage.amount"] == jab("damage(20)")["damage.amount"]


def test_a_branch_counts_as_often_as_it_may_run():
    half = jab("when(hand(me) > 2, damage(4), otherwise=heal(4))")
    assert half["damage.amount"] == half["heal.amount"] == jab("damage(2)")["damage.amount"]
    never = jab("when(1 > 2, damage(4), otherwise=heal(4))")
    assert "damage.amount" not in never and never["heal.amount"] == jab("heal(4)")["heal.amount"]
    assert "heal.amount" not in jab("when(2 > 1, damage(4), otherwise=heal(4))")


def test_cards_that_play_differently_differ_and_spelling_makes_no_difference():
    texts = [
        "damage(2); heal(1)",
        "heal(1); damage(2)",
        "damage(1); damage(2, target=me)",
        "damage(2); damage(1, target=me)",
        "when(hand(me) > 2, damage(1))",
        "when(hand(me) > 3, damage(1))",
        "when(hand(me) < 3, damage(1))",
    ]
    assert len({tuple(jab(text).items()) for text in texts}) == len(texts)
    assert jab("Damage(amount=2, target=foe)", name="Poke") == jab("damage(2)")


@GAMES
def test_any_number_of_a_card_changes_its_traits_alone(game):
    setup, changed = set_up(game), 0
    tables = {table.name for table in setup.game.schema.card_tables}
    paths = [path for path in numbers(setup.pack).items() if path[0].split(".")[0] in tables]
    for path, number in paths[:: len(paths) // 12]:
        try:
            cards = setup.variant(patch={path: number + 1}).cards
        except mg.InputError:
            continue
        moved = (cards.traits != setup.cards.traits).any(axis=1)
        row = cards.names.index(".".join(path.split(".")[:2]))
        assert moved[row] and moved.sum() <= 4, path  # cards that name it borrow its numbers
        changed += 1
    assert changed >= 4


@GAMES
def test_ids_have_no_part_in_traits(game):
    setup = set_up(game)
    source, renamed = setup.pack.source.copy(), 0
    text = " ".join(str(line.cells) for lines in source.tables.values() for line in lines)
    for lines in source.tables.values():
        for line in lines:
            id_ = line.cells["id"]
            if "_" in id_ and len(re.findall(rf"\b{id_}\b", f"{text} {source.settings}")) == 1:
                line.cells |= {"id": f"card_{renamed}", "name": "Nameless"}
                renamed += 1
    cards = Setup(setup.game, source).cards
    assert renamed > 20 and cards.names != setup.cards.names
    assert np.array_equal(cards.traits, setup.cards.traits)
    assert np.array_equal(cards.of_features, setup.cards.of_features)


@GAMES
def test_features_and_actions_point_at_the_cards_that_they_name(game):
    env = mg.make(game, observation="full")
    assert env.card_features.shape == (len(env.card_names), len(env.card_feature_names))
    assert np.abs(env.card_features).max() <= 1
    pairs = (env.feature_names, env.feature_cards), (env.action_names, env.action_cards)
    for names, cards in pairs:
        for name, card in zip(names, cards, strict=True):
            assert card >= 0 or not name.startswith(("hand:", "card:")), name
            assert card < 0 or env.card_names[card].split(".")[1] in name.split(":"), name
    assert env.action_cards[env.action_names.index("pass")] == -1


@GAMES
def test_variants_are_valid_keep_the_spaces_and_follow_their_seed(game):
    first, second = mg.variants(game, 2, seed=5)
    assert mg.variants(game, 1, seed=5) == [first] != [second]
    setup = set_up(game)
    before, varied = numbers(setup.pack), setup.variant(patch=first)
    assert len(first) > 30 and all(before[path] != number for path, number in first.items())
    assert any(path.startswith("settings.") for path in first | second)
    assert (varied.feature_names, varied.action_names) == (setup.feature_names, setup.action_names)
    mg.simulate(game, "random", 20, patch=first, engine="checked")


@pytest.mark.parametrize("wrong", [{"count": -1}, {"count": 1.5}, {"share": 0}, {"seed": "a"}])
def test_a_wrong_request_for_variants_names_its_argument(wrong):
    with pytest.raises(mg.InputError, match=next(iter(wrong))):
        mg.variants("boss_battle", **wrong)
