"""What the default pack changes."""

from pathlib import Path

import numpy as np
import pytest

import meeplegym as mg
from meeplegym.envs.core.packs.schema import Origin
from meeplegym.envs.endogenesis.game import GAME
from meeplegym.envs.endogenesis.tables import CLASSES, TABLES
from meeplegym.envs.runtime.setup import Setup

from conformance import playthrough
from endogenesis.table import Table, dealt

PACK = "standard-2"


def play(games, **options):
    return mg.simulate(GAME, "heuristic", games, seed=7, threads=1, content=PACK, **options)


def test_only_stand_ins_and_the_hard_deal_differ():
    first, second = (Setup(GAME, revision).pack for revision in ("standard-1", PACK))
    pairs = (pair for table in TABLES for pair in zip(first[table], second[table], strict=True))
    assert {old.origin for old, new in pairs if dict(old) != dict(new)} == {Origin.STAND_IN}
    patched = Setup(GAME, PACK, {"settings.chaos_royale.hard_deal": 2}).pack
    assert dict(patched.settings.chaos_royale) == dict(first.settings.chaos_royale)
    assert dict(second.settings, chaos_royale=None) == dict(first.settings, chaos_royale=None)


@pytest.mark.rule("EN-117")
def test_the_hard_hand():
    state = dealt(content=PACK, mode="chaos_royale", difficulty="hard").state
    assert len(state.players[0].hand) == 3


def damage(slot, *skills):
    game = Table(content=PACK).equip(0, *skills).give(0, "cell")
    game.turn().play("energy:cell", f"use:{slot}", "monster:1")
    return 50 - game.monster_health


@pytest.mark.rule("EN-144")
def test_kinship():
    lone = damage("basic_1", "ember_dart", "mend", "parry")  # a face-down skill is no kin
    assert damage("basic_1", "ember_dart", "jab") == lone + 1
    assert damage("basic_1", "ember_dart", "jab", "jab") == lone + 1
    lone = damage("ultimate", "mend", "mend", "mend", "phoenix_dive")
    assert damage("ultimate", "jab", "jab", "jab", "phoenix_dive") == lone + 2 * 3


@pytest.mark.rule("EN-145")
@pytest.mark.parametrize(
    ("leader", "maximum", "cards", "after"),
    [
        (0, 4, 3, (2, 0, 2)),
        (0, 4, 4, (4, 1, 3)),
        (2, 4, 3, (2, 0, 2)),
        (0, 5, 3, (5, 0, 2)),
        (0, 7, 3, (7, 0, 3)),
    ],
)
def test_an_ambush(leader, maximum, cards, after):
    game = Table(content=PACK, chaos=["rift_rat"]).equip(1, "smash").monster("prey")
    game.players[2].prisms = leader == 2
    for seat in range(3):
        game.state.health[seat] = game.state.max_health[seat] = maximum
    game.give(0, *["cell"] * cards).give(2, *["cell"] * cards).turn(1).hit()
    seats = list(zip(game.health, game.shards, game.hand_sizes, strict=True))
    assert (seats[leader], seats[2 - leader]) == (after, (maximum, 0, cards))


def test_every_class_is_taken_and_the_patch_evens_the_seats():
    run = play(3000, patch="even-seats")
    classes = run.metrics["class"]
    shares = np.bincount(classes[classes >= 0]) / (classes >= 0).sum()
    assert len(shares) == len(Setup(GAME).pack[CLASSES])
    assert shares.min() >= 0.05 and shares.max() <= 0.4
    wins = run.wins.mean(axis=0)
    assert np.abs(wins - wins.mean()).max() < 0.03


def test_the_solo_levels_are_apart():
    levels = ("easy", "normal", "hard")
    wins = [play(1000, mode="chaos_royale", difficulty=level).wins.mean() for level in levels]
    assert np.diff(wins).max() < -0.05


def test_the_stored_playthrough():
    path = Path(__file__).parent / "playthroughs" / "standard-2" / "heuristic.txt"
    playthrough.matches_stored(Setup(GAME, PACK), "heuristic", path)
