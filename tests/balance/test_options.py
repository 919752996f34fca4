import shlex
import tomllib

import pytest

import meeplegym as mg
from meeplegym import balance

from support.cli import run

FEW = {"games": 40, "threads": 1}


def test_compare_changes_the_player_count_and_keeps_the_versions_games_apart(tmp_path):
    study = balance.compare("endogenesis", {"options.players": 4}, out=tmp_path, **FEW)
    row = next(row for row in study.tables["changes"] if row["metric"] == "rounds")
    three, four = (mg.simulate("endogenesis", players=n, **FEW).metrics["rounds"] for n in (3, 4))
    assert (row["before"], row["after"]) == pytest.approx((three.mean(), four.mean()))
    again = run(*shlex.split(study.data["command"])[1:], "--json").json()
    assert again["tables"] == study.tables


def test_a_sweep_of_modes_gives_each_its_own_players_and_sides(tmp_path):
    modes = ["tactical", "chaos_royale"]
    study = balance.sweep("endogenesis", {"options.mode": ",".join(modes)}, out=tmp_path, **FEW)
    rows = {(row["metric"], row["options.mode"]): row["value"] for row in study.tables["sweep"]}
    for mode in modes:
        bare = mg.simulate("endogenesis", mode=mode, **FEW)
        assert rows["rounds", mode] == pytest.approx(bare.metrics["rounds"].mean())
    assert ("wins.player_3", "tactical") in rows
    assert ("wins.player_3", "chaos_royale") not in rows


def test_an_options_values_may_be_lists_and_share_a_grid_with_a_number(duel, tmp_path):
    vary = "--vary", "options.automated=[],[player_1]", "--vary", "settings.hand_size=2,3"
    data = run("balance", "sweep", duel, *vary, "--games", 40, "--out", tmp_path, "--json").json()
    *_, last = (row for row in data["tables"]["sweep"] if row["metric"] == "rounds")
    bare = mg.simulate(duel, automated="player_1", **FEW)
    assert last["value"] == pytest.approx(bare.metrics["rounds"].mean())
    again = run(*shlex.split(data["command"])[1:], "--out", tmp_path, "--json").json()
    assert again == data


def test_tune_picks_an_option_and_keeps_it_out_of_the_patch(duel, tmp_path):
    vary = {"options.automated": ["player_0", "player_1"], "settings.health.1": "4:30"}
    study = balance.tune(duel, vary, {"wins.player_0": 0.8}, trials=12, games=300, out=tmp_path)
    assert study.data["option_flags"].startswith("-o automated=player_")
    assert list(tomllib.loads((tmp_path / "patch.toml").read_text())) == ["settings.health.1"]
    flags = *study.data["option_flags"].split(), "--patch", tmp_path / "patch.toml"
    assert run("simulate", duel, *flags, "--games", 5).status == 0


def test_an_unset_option_is_in_the_command_that_repeats_an_experiment():
    study = balance.compare("boss_battle", {"options.boss": None}, boss="bone_regent", **FEW)
    again = run(*shlex.split(study.data["command"])[1:], "--json").json()
    assert again["tables"] == study.tables


@pytest.mark.parametrize(
    ("game", "path", "values", "metric", "best", "cause"),
    [
        ("endogenesis", "options.players", [2, 3], "wins.player_2", 3, "it has no"),
        (
            "boss_battle",
            "options.boss",
            ["cinder_wyrm", "bone_regent"],
            "wins.character.bone_regent",
            "bone_regent",
            "came up in none",
        ),
    ],
)
def test_tune_passes_over_settings_that_lack_its_metric(game, path, values, metric, best, cause):
    study = balance.tune(game, {path: values}, {metric: 0.3}, **FEW)
    assert study.data["option_flags"].endswith(f"={best}")
    assert f"{values[0]}, " in study.data["summary"] and cause in study.data["summary"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("compare --set options.player=4", "Did you mean 'players'"),
        ("compare --set options.players=9", "players is one of"),
        ("compare --set options.content=x", "cannot be given here"),
        ("tune --vary options.players=3:4 --target wins.player_3=25%", "start from one of those"),
        ("sweep --vary options.mod=a,b", "Did you mean 'options.mode'"),
        ("sweep --vary options.mode=standard,quick", "mode='quick'"),
        ("sweep --vary options.players=3:4 --agents random,random,random", "found 3"),
    ],
)
def test_a_mistake_in_an_option_costs_no_games(tmp_path, arguments, message):
    command, *rest = arguments.split()
    ran = run("balance", command, "endogenesis", *rest, "--out", tmp_path / "out")
    assert (ran.status, message in ran.err) == (2, True), ran.err
    assert not (tmp_path / "out").exists()
