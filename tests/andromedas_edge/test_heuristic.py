"""The strength of the heuristic player and of Unity, over fixed seeds."""

import numpy as np

import meeplegym as mg
from meeplegym.envs.core.records import NONE
from meeplegym.envs.kit import Scenario

from andromedas_edge.table import GAME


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


def test_every_question_and_option_has_words():
    for seed, options in enumerate(
        ({"players": 1}, {"players": 2, "events": "twilight", "genesis": ["all", "destiny"]})
    ):
        position, luck = Scenario(GAME, seed, **options).position, np.random.default_rng(seed)
        while position.seat != NONE:
            captions = [position.caption(action) for action in position.legal_actions()]
            assert all(captions) and "{" not in position.prompt() + "".join(captions)
            position.step(luck.choice(position.legal_actions()))
