import json
import math

import numpy as np
import pytest

import meeplegym as mg
from meeplegym.benchmarks.evaluation.ratings import ratings
from meeplegym.benchmarks.evaluation.tournament import Standings, mean_score, tournament
from meeplegym.benchmarks.evaluation.tournament_picture import picture
from meeplegym.envs.runtime.setup import Setup

from support.cli import run
from support.duel import GAME


def test_ratings_recover_known_strengths():
    true, luck = np.array([200, 0, -200]), np.random.default_rng(0)
    scores = {
        (a, b): (luck.random(20_000) < 1 / (1 + 10 ** ((true[b] - true[a]) / 400))).astype(float)
        for a, b in [(0, 1), (0, 2), (1, 2)]
    }
    for rating, expected in zip(ratings(3, scores), true, strict=True):
        assert rating.low < expected < rating.high < rating.low + 12


def test_an_agent_that_never_loses_has_a_finite_rating():
    best, worst = ratings(2, {(0, 1): np.ones(100)})
    assert best.value - worst.value == pytest.approx(400 * math.log10(100.5 / 0.5), abs=0.1)


def test_without_ties_the_interval_is_agresti_and_coulls():
    score = mean_score(np.array([1.0] * 30 + [0.0] * 70))
    assert (score.value, score.low, score.high) == pytest.approx((0.3, 0.2187, 0.3961), abs=2e-4)


def test_swapping_seats_cancels_an_unfair_deal():
    setup = Setup(GAME, patch={"settings.health": [30, 3]})
    standings = tournament(setup, ["heuristic", "heuristic:default"], 300)
    assert standings.scores["heuristic"]["heuristic:default"].value == 0.5


def test_a_score_is_that_of_the_same_games_from_both_seats(duel):
    first = mg.simulate(duel, ["heuristic", "random"], 301, seed=4).rewards[:, 0]
    second = mg.simulate(duel, ["random", "heuristic"], 301, seed=4).rewards[:, 1]
    scores = tournament(Setup(GAME), ["random", "heuristic"], 301, seed=4).scores
    expected = (np.mean([first, second]) + 1) / 2
    assert scores["heuristic"]["random"].value == pytest.approx(expected)
    assert scores["random"]["heuristic"].value == pytest.approx(1 - expected)


def test_agents_of_one_team_are_compared_deal_by_deal(duel):
    solo = {"automated": ["player_1"]}
    good, bad = (mg.simulate(duel, a, 300, **solo).rewards for a in ("heuristic", "random"))
    scores = tournament(Setup(GAME, **solo), ["heuristic", "random"], 300).scores
    expected = (good > bad).mean() + (good == bad).mean() / 2
    assert scores["heuristic"]["random"].value == pytest.approx(expected)


def test_the_command_writes_standings_and_a_picture(duel, tmp_path):
    ran = run("tournament", duel, "--agents", "random,heuristic", "--games", 50, "--out", tmp_path)
    stored = json.loads((tmp_path / "results.json").read_text())
    assert list(stored["ratings"]) == ["heuristic", "random"]
    assert f"{stored['scores']['heuristic']['random']['value']:.1%}" in ran.out
    assert (tmp_path / "tournament.png").read_bytes().startswith(b"\x89PNG")
    assert run("tournament", duel, "--out", tmp_path).status == 2


def test_a_path_is_drawn_as_text():
    even, names = mean_score(np.array([0.5])), (r"runs/$\nothing$", "random")
    scores = {names[0]: {names[1]: even}, names[1]: {names[0]: even}}
    assert picture(Standings(dict.fromkeys(names, even), scores), "Title").startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("agents", "message"),
    [("random", "at least two"), ("random,random", "twice"), ("random,serch", "Did you mean")],
)
def test_a_bad_field_is_refused(duel, agents, message):
    ran = run("tournament", duel, "--agents", agents)
    assert (ran.status, message in ran.err) == (2, True)
