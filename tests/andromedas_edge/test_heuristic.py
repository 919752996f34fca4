"""The strength of the heuristic player and of Unity, over fixed seeds."""

import numpy as np
import pytest

import meeplegym as mg
from meeplegym.envs.kit import Scenario

from andromedas_edge.table import GAME
from support.equivalents import equivalent_patch


def play(agents, games=1000, **options):
    return mg.simulate(GAME, agents=agents, games=games, seed=0, threads=1, **options)


def test_it_beats_two_random_players():
    assert play(["heuristic", "random", "random"]).wins[:, 0].mean() >= 0.9


def test_games_among_heuristics_reach_the_terminus():
    assert np.mean(np.asarray(play("heuristic").end_reasons) == "terminus") > 0.99


def test_unity_is_a_real_opponent_and_unity_evolved_a_harder_one():
    standard, evolved = (
        play("heuristic", 2000, players=1, unity=u).wins.mean() for u in ("standard", "evolved")
    )
    assert 0.35 <= standard <= 0.65 and evolved < standard - 0.05


def test_the_styles_differ_in_how_often_they_fight():
    metrics = play(["heuristic:cautious", "heuristic", "heuristic:aggressive"]).metrics
    cautious, default, aggressive = (metrics["battles_won"] + metrics["battles_lost"]).mean(axis=0)
    assert cautious + 1 < default < aggressive - 0.5


@pytest.mark.parametrize(
    "columns",
    [
        ("tactics.effect", "tokens.effect", "developments.effect"),
        ("modules.effect", "spaces.effect", "sites.action"),
        (
            "factions.start",
            "factions.ability",
            "upgrades.ability",
            "raiders.reward",
            "events.effect",
        ),
    ],
)
def test_equivalent_scripts_give_the_same_games(columns):
    # A card that so much as mentions the discards is not found there, so none may look.
    base = {"tactics.old_playbook.copies": 0}
    patch = equivalent_patch(Scenario(GAME).pack, columns, "hand < 0", seed=0)
    plain, rewritten = (play("heuristic", 100, patch=base | changes) for changes in ({}, patch))
    assert (plain.decisions == rewritten.decisions).all()
    assert (plain.metrics["score"] == rewritten.metrics["score"]).all()
