import shlex
import tomllib

import pytest
from scipy import stats

import meeplegym as mg
from meeplegym import balance
from meeplegym.balance.estimates import RISK

from support.cli import run

HAMMER = "hammer,Hammer,2,attack,damage(7)"
HEALTH = "settings.health.1"


def by(rows, column):
    return {row[column]: row for row in rows}


def test_compare_matches_bare_simulations(duel):
    change = {HEALTH: 18}
    study = balance.compare(duel, change, games=2000, seed=4, threads=1)
    row = by(study.tables["changes"], "metric")["wins.player_0"]
    before, after = (
        mg.simulate(duel, games=2000, seed=4, threads=1, patch=patch).wins[:, 0].astype(float)
        for patch in (None, change)
    )
    assert (row["before"], row["after"]) == pytest.approx((before.mean(), after.mean()))
    plain = stats.ttest_rel(after, before).confidence_interval()
    assert 0 < row["change_low"] < plain.low < plain.high < row["change_high"]
    assert row["verdict"] == "rises"
    assert study.findings[0]["headline"].startswith("Win rate of player")


def test_paired_games_give_narrower_intervals(duel):
    def width(**more):
        study = balance.compare(duel, {HEALTH: 13}, games=2000, threads=1, **more)
        row = study.tables["changes"][0]
        return row["change_high"] - row["change_low"]

    assert width() < 0.6 * width(after_seed=1)


def test_a_pack_against_itself_raises_no_more_alarms_than_stated(duel):
    runs = 300
    studies = [
        balance.compare(duel, games=200, seed=2 * n, after_seed=2 * n + 1, threads=1)
        for n in range(runs)
    ]
    alarms = sum(bool(study.findings) for study in studies)
    assert 0 < alarms <= stats.binom.ppf(0.99, runs, RISK)


def test_compare_takes_two_packs_and_says_when_nothing_changed(duel, pack):
    plain, strong = pack(), pack(HAMMER, name="strong")
    packs = "--content", plain, "--after", strong
    data = run("balance", "compare", duel, *packs, "--games", 500, "--threads", 1, "--json").json()
    assert by(data["tables"]["changes"], "metric")["rounds"]["verdict"] == "falls"
    idle = balance.compare(duel, {"settings.turn_limit": 99}, content=plain, games=500, threads=1)
    assert "Every game came out the same" in str(idle)
    assert not idle.findings


def test_cards_finds_the_planted_card_and_no_other(duel, pack):
    study = balance.cards(duel, content=pack(HAMMER), games=4000, threads=1)
    assert [finding["about"] for finding in study.findings] == ["cards.hammer"]
    rows = by(study.tables["cards"], "card")
    assert rows.pop("cards.hammer")["verdict"] == "above its peers"
    assert {row["verdict"] for row in rows.values()} <= {"in line", "not enough games"}


def test_a_cards_worth_is_what_its_side_loses_without_it(duel, pack):
    given = {"content": pack(HAMMER), "games": 1000, "threads": 1}
    (row,) = balance.cards(duel, "hammer", side="player_1", **given).tables["cards"]
    base, without = (
        mg.simulate(duel, patch=patch, **given).wins[:, 1].mean()
        for patch in (None, {"cards.hammer.forbidden": "player_1"})
    )
    assert row["worth"] * row["offered"] == pytest.approx(base - without)
    assert (row["method"], row["effect"], row["verdict"]) == ("forbid", "helps", "no peers")


def test_removing_a_card_shows_in_the_length_of_games(duel, pack):
    study = balance.cards(duel, "ham*", by="remove", content=pack(HAMMER), games=500, threads=1)
    assert study.tables["cards"][0]["rounds_added_high"] < 0


def test_identical_cards_raise_no_more_alarms_than_stated(duel, pack):
    # Half of the deck is junk, so that games hang on the luck of the draw.
    content, runs = pack(*(f"junk_{n},Junk,4,attack,heal(0)" for n in range(5))), 30
    given = {"content": content, "games": 200, "margin": 0.001, "threads": 1}
    studies = [balance.cards(duel, "plain_*", seed=seed, **given) for seed in range(runs)]
    assert sum(bool(study.findings) for study in studies) <= stats.binom.ppf(0.99, runs, RISK)


def test_a_card_that_never_comes_up_gets_no_verdict(duel, pack):
    study = balance.cards(duel, "gone", content=pack("gone,Gone,0,attack,heal(1)"), games=100)
    (row,) = study.tables["cards"]
    assert (row["verdict"], row["worth"]) == ("never offered", None)


def test_a_sweep_rises_with_health_and_matches_simulations(duel, tmp_path):
    out = tmp_path / "out"
    study = balance.sweep(duel, {HEALTH: "6:18:6"}, "wins.player_0", games=600, threads=1, out=out)
    rows = study.tables["sweep"]
    assert [row[HEALTH] for row in rows] == [6, 12, 18]
    assert rows[0]["value_high"] < rows[1]["value_low"] < rows[1]["value_high"] < rows[2]["value"]
    bare = mg.simulate(duel, games=600, threads=1, patch={HEALTH: 18})
    assert rows[2]["value"] == pytest.approx(bare.wins[:, 0].mean())
    assert (out / "report.html").read_text().count("<img") == 1


def test_a_sweep_of_two_numbers_covers_the_grid(duel, tmp_path):
    vary = "--vary", f"{HEALTH}=9,15", "--vary", "settings.hand_size=2:4", "--metric", "rounds"
    data = run("balance", "sweep", duel, *vary, "--games", 50, "--out", tmp_path, "--json").json()
    points = [(row[HEALTH], row["settings.hand_size"]) for row in data["tables"]["sweep"]]
    assert points == [(health, hand) for health in (9, 15) for hand in (2, 3, 4)]
    assert "<img" in (tmp_path / "report.html").read_text()


def test_a_sweeps_printed_command_runs_whatever_the_margin(duel, tmp_path):
    study = balance.sweep(duel, {HEALTH: "6,9"}, "rounds", games=20, margin=0.1, threads=1)
    again = run(*shlex.split(study.data["command"])[1:], "--out", tmp_path, "--json").json()
    assert again["tables"] == study.tables


def test_tune_reaches_a_reachable_target(duel, tmp_path):
    vary = {HEALTH: "4:40", "settings.health.2": "4:40"}
    earlier = {"settings.hand_size": 4}
    given = {"trials": 25, "patch": earlier, "threads": 1, "out": tmp_path}
    study = balance.tune(duel, vary, {"wins.player_0": "70%"}, **given)
    assert study.data["reached"]
    patch = tmp_path / "patch.toml"
    assert tomllib.loads(patch.read_text()) == study.data["patch"]
    assert study.data["patch"].keys() == {*vary, *earlier}
    moved = abs(study.data["patch"][HEALTH] - 12) + abs(
        study.data["patch"]["settings.health.2"] - 13
    )
    assert moved <= 8, "of the many settings that meet the target, one near the pack's is wanted"
    unseen = mg.simulate(duel, games=20_000, seed=77, threads=1, patch=patch)
    assert unseen.wins[:, 0].mean() == pytest.approx(0.7, abs=0.03)


def test_tune_says_when_a_target_is_out_of_reach(duel):
    study = balance.tune(duel, {HEALTH: [10, 11, 12]}, {"wins.player_0": 0.9}, games=300, threads=1)
    assert not study.data["reached"]
    assert study.tables["confirmation"][0]["verdict"] == "missed"
    assert f"widen the range of {HEALTH}" in str(study)


def test_tune_passes_over_settings_that_the_pack_refuses(duel):
    study = balance.tune(duel, {HEALTH: "30:60:2"}, {"rounds": 20}, trials=8, games=100, threads=1)
    assert study.data["patch"][HEALTH] <= 40
    assert "the pack refuses it" in str(study)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("compare", "nothing to compare"),
        ("compare --set cards.jap.copies=1", "Did you mean 'jab'"),
        ("cards --card jap", "unknown card 'jap'"),
        ("cards --by burn", "unknown method 'burn'"),
        ("cards --side boss", "unknown side 'boss'"),
        ("cards --games 3", "at least 20"),
        ("report --agents clever", "unknown agent 'clever'"),
        ("report --other-agents clever", "unknown agent 'clever'"),
        ("report --margin 0", "margin"),
        ("report -o games=4", "unknown duel option 'games'"),
        ("sweep --vary settings.helth.1=1:3", "Did you mean 'settings.health.1'"),
        (f"sweep --vary {HEALTH}=3:1", "at least two values"),
        (f"sweep --vary {HEALTH}=1:3:0", "LOW:HIGH:STEP"),
        (f"sweep --vary {HEALTH}=1.5,2", "whole numbers"),
        (f"sweep --vary {HEALTH}=1:99999999999", "larger steps"),
        (f"sweep --vary {HEALTH}=30:50:10", "1 to 40, not 50"),
        (f"sweep --vary {HEALTH}=1:2 --metric fun", "unknown metric 'fun'"),
        (f"tune --vary {HEALTH}=1:9 --target wins.player_0=50", "such as 50% or 0.5"),
        (f"tune --vary {HEALTH}=1:9 --target rounds=nan", "a plain number"),
        (f"tune --vary {HEALTH}=50:52 --target rounds=9", "no setting could be measured"),
        ("cards --adapt-steps 9", "needs --adapt"),
    ],
)
def test_a_mistake_gets_one_message_and_leaves_nothing(duel, tmp_path, arguments, message):
    command, *rest = arguments.split()
    ran = run("balance", command, duel, *rest, "--out", tmp_path / "out")
    assert ran.status == 2
    assert message in ran.err
    assert not (tmp_path / "out").exists()


def test_metrics_lists_what_a_target_may_name(duel):
    names = run("balance", "metrics", duel, "--json").json()
    assert {"wins.player_0", "draws", "ending.knockout", "rounds", "health.player_1"} <= set(names)


def test_a_card_that_others_can_stand_in_for_is_still_forbidden(duel, pack):
    (row,) = balance.cards(duel, "plain_9", content=pack(), games=500, threads=1).tables["cards"]
    assert (row["method"], row["worth"]) == ("forbid", 0)
