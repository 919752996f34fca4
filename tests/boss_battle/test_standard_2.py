"""standard-2 plays as its rulings say."""

from pathlib import Path

import numpy as np
import pytest

import meeplegym as mg
from meeplegym.envs.boss_battle.board import BOSS
from meeplegym.envs.boss_battle.game import GAME
from meeplegym.envs.runtime.setup import Setup

from conformance import playthrough

BOSSES = ("cinder_wyrm", "bone_regent", "hourglass_witch")


@pytest.mark.rule("BB-145")
def test_the_numbers_from_the_tutorial_stay():
    first, second = (Setup(GAME, f"standard-{n}").pack for n in (1, 2))
    assert second.settings == first.settings
    kinds = [
        [(row.type, row.level, row.copies) for row in p.rows["cards"]] for p in (first, second)
    ]
    assert kinds[0] == kinds[1]


@pytest.mark.rule("BB-146")
def test_between_heuristics_the_game_is_even_and_the_boss_fights():
    results = mg.simulate("boss_battle", "heuristic", 4000, threads=1)
    won, metrics = results.wins[:, 0], results.metrics
    assert 0.4 <= won.mean() <= 0.6
    for number, name in enumerate(results.labels["character"]):
        took_part = (metrics["character"] == number).any(axis=1)
        # Two points are for sampling error.
        assert won[took_part].mean() == pytest.approx(won.mean(), abs=0.08 + 0.02), name
    placed, rested = (metrics[name][:, BOSS].sum() for name in ("cards_placed", "rests"))
    assert placed / (placed + rested) >= 0.6
    boss_wins = np.asarray(results.end_reasons)[results.wins[:, BOSS] > 0]
    assert (boss_wins == "heroes_weakened").mean() >= 0.25


@pytest.mark.rule("BB-124")
@pytest.mark.parametrize("boss", BOSSES)
@pytest.mark.parametrize(
    ("difficulty", "least", "most"), [("easy", 0.75, 1), ("normal", 0.4, 0.6), ("hard", 0, 0.25)]
)
def test_each_difficulty_is_in_its_band(boss, difficulty, least, most):
    options = {"boss": boss, "difficulty": difficulty, "automated": ["boss_0"]}
    results = mg.simulate("boss_battle", "heuristic", 1000, threads=1, **options)
    assert least <= results.wins[:, 0].mean() <= most


def test_the_stored_playthrough():
    setup = Setup(GAME, "standard-2", automated=["hero_2", "boss_0"], difficulty="hard")
    stored = Path(__file__).with_name("playthroughs") / "standard_2.txt"
    playthrough.matches_stored(setup, "heuristic", stored)
