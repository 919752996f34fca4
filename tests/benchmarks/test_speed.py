"""What the benchmark counts and reports. No test depends on how long anything takes."""

import importlib.util
import json
import re
import sys

import numpy as np
import pytest

import meeplegym as mg
from meeplegym.api import set_up
from meeplegym.benchmarks.speed import figures, lookahead, paths, peers, report, suite
from meeplegym.benchmarks.speed.timing import Comparison, Sample, compare, size_for
from meeplegym.envs.interfaces.aec import GameEnv
from meeplegym.envs.runtime.setup import Setup

from support.cli import run
from support.duel import GAME

BRIEF = suite.Effort(repeats=1, seconds=0.002, training_repeats=1, search_decisions=2)


def test_a_ratio_is_the_median_of_samples_taken_by_turns():
    rates = iter([1, 4, 10, 20, 2, 18])
    found = compare(lambda: next(rates), lambda: next(rates), 3)
    assert found == Comparison(ours=18, peer=2, ratio=4, low=2, high=9)


def test_work_is_sized_to_its_time():
    assert size_for(lambda size: Sample(size, size / 1000), 0.5) == 500


def test_only_real_choices_count(duel):
    expected = mg.simulate(duel, "random", 50).decisions.sum()
    assert paths.whole_games(Setup(GAME), "random")(50).decisions == expected


def test_hearts_counts_its_plays_and_passes_but_not_its_deal():
    pytest.importorskip("pyspiel")
    with peers.hearts() as work:
        # 52 cards are played, and in three deals of four each player first passes three.
        assert work(2000).decisions / 2000 == pytest.approx(52 + 12 * 3 / 4, abs=0.5)


def test_tic_tac_toe_counts_its_moves():
    pytest.importorskip("pygame")
    with peers.tic_tac_toe() as work:
        # A random game lasts 7.63 moves on average.
        assert work(200).decisions / 200 == pytest.approx(7.63, abs=0.3)


@pytest.mark.skipif(not importlib.util.find_spec("pgx"), reason="needs the peers extra")
def test_mahjong_runs_outside_this_process():
    with peers.sparrow_mahjong() as work:
        assert work(2).decisions == 2 * 1024
    assert "jax" not in sys.modules


def test_what_is_absent_is_reported_as_missing(monkeypatch):
    for module in ("pyspiel", "pgx", "pygame"):
        monkeypatch.setitem(sys.modules, module, None)
    results = suite.bench([Setup(GAME)], ["random", "heuristic", "batch", "aec", "training"], BRIEF)
    *beside_peers, training = results["games"]["duel"]["ratios"].values()
    assert all(row["ours"] > 0 and row["ratio"] is None for row in beside_peers)
    assert "train extra" in training["missing"]
    assert report.markdown(results).count("missing: ") == 5


def test_a_row_gives_the_ratio_to_its_peer():
    def trainer(setup, steps, row):
        return {"free": 1000.0, "training": 800.0, "sb3": 900.0}[row]

    results = suite.bench([Setup(GAME)], ["training", "sb3"], BRIEF, trainer)
    assert results["games"]["duel"]["ratios"]["sb3"]["ratio"] == 0.9
    row = results["games"]["duel"]["ratios"]["training"]
    assert (row["ratio"], row["target"]) == (0.8, None)
    assert "| 800 | 1,000 | 0.800x (0.800 to 0.800) |\n" in report.markdown(results)


def test_the_batched_search_and_that_on_clones_find_the_same_values():
    setup = Setup(GAME)
    critic, ends = lookahead.critic_for(setup), 0
    on_lanes, on_clones = lookahead.on_lanes(setup, critic), lookahead.on_clones(critic)
    for number, position in zip(range(6), figures.positions(setup), strict=False):
        case = GameEnv.at(position), lookahead.luck_of(number)
        values = on_lanes(*case)
        assert values == pytest.approx(on_clones(*case), abs=1e-5)
        ends += (abs(values) == 1).sum()
    assert 0 < ends < 6 * lookahead.SIMULATIONS
    results = suite.bench([setup], ["lookahead"], BRIEF)
    assert results["games"]["duel"]["ratios"]["lookahead"]["peer"] > 0


def test_the_search_with_the_shipped_critic_finds_the_same_values_on_two_threads():
    setup, model = set_up("boss_battle"), mg.load_agent("ppo")
    case = GameEnv.at(next(figures.positions(setup))), lookahead.luck_of(0)
    values = lookahead.on_lanes(setup, model, threads=2)(*case)
    assert values == pytest.approx(lookahead.on_clones(model)(*case), abs=1e-6)
    assert len(np.unique(values)) > 10
    assert suite.bench([setup], ["guided"], BRIEF)["games"]["boss_battle"]["ratios"]["guided"][
        "peer"
    ]


def test_collecting_is_timed_for_each_agent_that_the_game_has():
    results = suite.bench([Setup(GAME)], ["collect"], BRIEF)
    found = results["games"]["duel"]["figures"]
    assert found["collect_random_ratio"] > 0 and found["collect_heuristic_ratio"] > 0
    assert report.markdown(results).count("collect beside simulate") == 2


def test_the_checksum_follows_behaviour_alone():
    setups = (
        Setup(GAME),
        Setup(GAME, engine="checked"),
        Setup(GAME, patch={"settings.hand_size": 2}),
    )
    fast, checked, changed = (figures.lengths(setup)["checksum"] for setup in setups)
    assert fast == checked != changed


def test_two_processes_each_play_the_games():
    setup = set_up("boss_battle")
    with paths.two_processes(setup) as work:
        assert work(20).decisions == 2 * paths.whole_games(setup, "random")(20).decisions


def test_figures_from_other_processes():
    setup = set_up("boss_battle")
    scale = figures.scaling(setup, 0.002, games=30)
    assert scale["scale_games"] == 30
    assert 10 < scale["scale_peak_megabytes"] < 10_000
    assert list(figures.first_step(setup, 1, cold=False)) == ["cached_start_seconds"]


def test_the_command_writes_json_and_markdown(duel, tmp_path):
    ran = run("bench", duel, "--quick", "--rows", "copies,search", "--markdown", "--out", tmp_path)
    found = json.loads((tmp_path / "results.json").read_text())["games"][duel]["figures"]
    assert ran.out == (tmp_path / "results.md").read_text()
    assert f"| State (bytes) | {len(bytes(GAME.rules.state())):,} |" in ran.out
    assert f"| Checksum | {found['checksum']} |" in ran.out


def test_the_help_names_every_row():
    assert set(suite.ROWS) <= set(re.findall(r"\w+", run("bench", "--help").out))


def test_an_unknown_row_is_refused(duel):
    ran = run("bench", duel, "--rows", "bach")
    assert (ran.status, "Did you mean 'batch'" in ran.err) == (2, True)
