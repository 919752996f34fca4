import csv
import json

import numpy as np
import pytest
from scipy import stats

import meeplegym as mg
from meeplegym.benchmarks.evaluation import line_ups
from meeplegym.benchmarks.intervals import difference, rate

from support.cli import run


@pytest.mark.parametrize("hits", [0, 7, 50])
def test_a_rate_has_the_exact_binomial_interval(hits):
    found = rate(hits, 50)
    assert (found.low, found.high) == pytest.approx(stats.binomtest(hits, 50).proportion_ci())


def test_a_difference_has_the_paired_t_interval():
    first, second = (np.random.default_rng(0).random((2, 8000)) < 0.5).astype(float)
    found = difference(first, second)
    low, high = stats.ttest_rel(first, second).confidence_interval()
    assert low - 1e-5 < found.low < low and high < found.high < high + 1e-5


def test_a_few_games_that_agree_are_no_certainty():
    # Twenty games in a row agree one time in eight, if a tenth of all games differ.
    assert difference(np.ones(20), np.ones(20)).high > 0.1


def test_evaluate_rotates_seats_over_the_same_games_for_each_contender(duel):
    arguments = "--agent", "heuristic", "--baseline", "automa", "--against", "random"
    scores = run("evaluate", duel, *arguments, "--games", 200, "--json").json()["scores"]
    for score in scores:
        first = mg.simulate(duel, [score["agent"], "random"], 100).wins[:, 0]
        second = mg.simulate(duel, ["random", score["agent"]], 100, first_game=100).wins[:, 1]
        assert score["wins"]["value"] == (first.sum() + second.sum()) / 200
    assert scores[1]["gain"]["value"] == pytest.approx(
        scores[1]["wins"]["value"] - scores[0]["wins"]["value"]
    )


def test_a_side_without_opponents_is_scored_once(duel):
    ran = run("evaluate", duel, "-o", "automated=player_1", "--games", 20, "--json")
    assert [score["against"] for score in ran.json()["scores"]] == ["the game"]


def test_simulate_writes_what_python_returns_and_keeps_an_earlier_run(duel, tmp_path):
    arguments = "simulate", duel, "--games", 300, "--seed", 2, "--agents", "random,heuristic"
    ran = run(*arguments, "--set", "settings.hand_size=2", "--out", tmp_path, "--record", 2)
    results = mg.simulate(
        duel, ["random", "heuristic"], 300, seed=2, patch={"settings.hand_size": 2}
    )
    stored = json.loads((tmp_path / "results.json").read_text())
    assert stored["wins"]["player_1"]["value"] == results.wins[:, 1].mean()
    assert f"{100 * results.wins[:, 1].mean():.1f}% (" in ran.out
    with (tmp_path / "games.csv").open() as file:
        assert [int(row["decisions"]) for row in csv.DictReader(file)] == results.decisions.tolist()
    assert len(mg.load(tmp_path / "game_1.json").position.actions) == results.decisions[1]
    again = run(*arguments, "--out", tmp_path)
    assert again.status == 2 and "not an empty folder" in again.err
    assert json.loads((tmp_path / "results.json").read_text()) == stored


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-o", "automated"], "NAME=VALUE"),
        (["-o", "patch=x"], "patch"),
        (["-o", "[red]=1"], "'[red]'"),
        (["--set", "cards.jab.copies=many"], "expected a whole number"),
        (["--patch", "missing.toml"], "missing.toml: cannot be read"),
        (["--content", "missing"], "missing"),
        (["--agents", "missing.safetensors"], "no model file"),
        (["--games", "0"], "--games"),
        (["--record", "1"], "--out"),
    ],
)
def test_a_mistake_gets_a_message_and_status_2(duel, arguments, cause):
    ran = run("simulate", duel, *arguments)
    assert (ran.status, ran.out) == (2, "") and cause in ran.err


def test_baselines_are_what_score_measures():
    small = "boss_battle", "--games", 30, "--agents", "automa,ppo,ppo+search", "--search-games"
    table, card = (
        run("baselines", *small, 0, "--json").json(),
        mg.score("ppo", "boss_battle", games=30),
    )
    rows = table["rows"]
    assert [row["against"] for row in rows[:4]] == ["random", "heuristic"] * 2
    assert [
        (row["title"], row["scores"]["ppo"]["wins"]) for row in rows if row["against"] != "random"
    ] == [(f"Boss Battle, {cell['title']}", cell["wins"]) for cell in card.data["cells"]]
    assert table["means"]["boss_battle"]["ppo"] == card.data["mean"]
    printed = run("baselines", *small, 1).out
    assert printed.count("\n") == 3 + len(rows) and printed.count("N=") == 3


def test_stopped_baselines_go_on_from_their_finished_cells(tmp_path, monkeypatch):
    small = "baselines", "boss_battle", "--games", 30, "--agents", "automa", "--out", tmp_path
    whole = run(*small).out
    assert "not an empty folder" in run(*small).err
    (tmp_path / "results.json").unlink()
    next((tmp_path / "cells").iterdir()).write_bytes(b"half a file")
    played, play = [], line_ups.play_side
    monkeypatch.setattr(line_ups, "play_side", lambda *a: played.append(a) or play(*a))
    assert run(*small).out == whole and len(played) == 1
    (tmp_path / "results.json").unlink()
    assert run(*small, "--seed", 1).out != whole
    assert "unknown column 'pop'" in run("baselines", "--agents", "pop").err
