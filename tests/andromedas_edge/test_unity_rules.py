"""Unity's priorities as rows of the pack, and its difficulties."""

import re

import pytest

import meeplegym as mg
from meeplegym.envs.andromedas_edge.game import GAME
from meeplegym.envs.andromedas_edge.names import BAY, Track
from meeplegym.envs.andromedas_edge.rules.unity_facts import Candidate, look_up
from meeplegym.envs.andromedas_edge.state import Op
from meeplegym.envs.andromedas_edge.unity_words import FACTS, PRIORITIES
from meeplegym.envs.core.packs.parser import parse_script
from meeplegym.envs.core.packs.store import store_script
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.terms import evaluate
from meeplegym.envs.narration.procedures import as_text
from meeplegym.envs.runtime.setup import Setup
from meeplegym.envs.runtime.variants import _variable

from andromedas_edge.table import FOE, Table, labels, place

UNITY = FOE


def solo(difficulty="normal", content="standard-2", **patch):
    patch = {f"unity.{path.replace('__', '.')}": value for path, value in patch.items()}
    return Table(1, content=content, difficulty=difficulty, patch=patch)


def fired(t):
    return [found[1] for line in t.log() if (found := re.fullmatch("Unity's rule: (.*).", line))]


@pytest.mark.rule("AE-230")
@pytest.mark.parametrize("content", ["standard-1", "standard-2"])
def test_easy_launches_transports_away_from_bases(content):
    t = solo("easy", content)
    t.ship("fighter", "bay", UNITY)
    assert t.unity_lands("a2").where(0, UNITY) == "a3"
    assert fired(t) == ["Transports first", "Wander"]
    assert t.told("The probe goes on to a3, the next region that Unity's rules leave.")


@pytest.mark.rule("AE-228", "AE-230")
@pytest.mark.parametrize(("content", "landing"), [("standard-1", "a1"), ("standard-2", "a2")])
def test_normal_avoids_an_even_fight(content, landing):
    t = solo(content=content)
    t.ship("transport", "a1")
    assert t.unity_lands("a1").state.probe == place(landing)


@pytest.mark.rule("AE-228", "AE-230")
@pytest.mark.parametrize(("content", "developed"), [("standard-1", set()), ("standard-2", {"a1"})])
def test_normal_returns_to_develop(content, developed):
    t = solo(content=content)
    t.ship("transport", "a1", UNITY)
    t.foe.leaders = 1
    assert labels(t.unity_lands("a3").foe.developments) == developed


@pytest.mark.rule("AE-230")
def test_hard_settles_then_fetches_leaders_then_turns_the_wheel():
    assert solo("hard").unity_lands("a1").state.probe == place("a2")
    t = solo("hard")
    t.leaders("b4", 1, UNITY)
    assert t.unity_lands("a1").state.probe == place("b4")
    t = solo("hard")
    t.leaders("b4", 1, UNITY), t.leaders("c1", 1, UNITY)
    assert t.unity_lands("a1").state.probe == place("c1") and fired(t) == ["Settle"]
    assert list(t.do("gain_module", UNITY).foe.row_sizes) == [0, 0, 0, 1]


@pytest.mark.rule("AE-229")
def test_order_and_difficulty_are_patched():
    for patch, landing in (
        ({"turn_the_wheel__order": 5}, "a2"),
        ({"fetch_leaders__difficulty": "easy"}, "a2"),
        ({"fetch_leaders__order": 0}, "a2"),
        ({"fetch_leaders__rule__prefer__condition__1": 2}, "a2"),
        ({}, "b5"),
    ):
        t = solo("hard", **patch)
        t.leaders("b5", 1, UNITY)
        assert t.unity_lands("a1").state.probe == place(landing), patch


@pytest.mark.rule("AE-229")
def test_a_rule_that_leaves_nothing_is_skipped():
    t = solo(pick_fights__rule="prefer(at_a(swamp)); avoid(true)")
    assert t.unity_lands("a3").state.probe == place("a3") and not fired(t)


@pytest.mark.rule("AE-229")
def test_unity_returns_by_choice_only_with_a_ship_out():
    t = solo(return_to_develop__rule="never")
    assert t.unity_lands("a3").where(0, UNITY) == "a3"
    t.state.command = 4
    assert t.run(Op.UNITY_TURN, seat=UNITY).foe.at[BAY] == t.foe.fleet
    assert t.log()[:2] == ["Unity's rule: Return to develop.", "unity returns to station."]


def test_a_row_replaces_the_built_in_rules_of_its_decision_alone(tmp_path):
    (tmp_path / "pack.toml").write_text('extends = "standard-1"')
    (tmp_path / "unity.csv").write_text("id,name,decision,rule\nlead,Lead,track,most(steps)")
    t = solo(content=tmp_path)
    t.reach(Track.COMMERCE, 6, UNITY)
    assert t.do("advance", UNITY).foe.tracks[Track.COMMERCE] == 2 and fired(t) == ["Lead"]
    assert list(t.do("gain_module", UNITY).foe.row_sizes) == [1, 0, 0, 0]


_ON_THE_TABLE = {
    "next_command(research)": 1,
    "next_command(scheme)": 0,
    "can_develop": 1,
    "station_leaders": 1,
    "ships_out": 2,
    "short_of_transports": 0,
    "lead": -3,
    "last_turns": 0,
    "fighting": 0,
    "ship(heavy_cruiser)": 1,
    "weapons": 3,
    "free_shield": 1,
    "at(trade_hub)": 0,
    "at_a(planet)": 1,
    "moon": 1,
    "undeveloped": 1,
    "within_means": 1,
    "development_vp": 1 + 2,
    "own_leaders": 1,
    "player_ships": 1,
    "opposing_weapons": 2 + 4,
    "threatened": 1,
    "raider_weapons": 4,
}
_ON_THE_TRACK = {"track(science)": 1, "steps": 2, "step_vp": 1, "step_reward": 1, "developments": 1}


def test_every_fact():
    t, candidate = solo(), Candidate()
    t.ship("transport", "c1", UNITY), t.ship("fighter", "a3"), t.leaders("a3", 1, UNITY)
    t.moon_on("a3", "ice"), t.developed("a1", UNITY), t.reach(Track.SCIENCE, 7, UNITY)
    t.foe.leaders, t.me.vp = 1, 13
    candidate.ship, candidate.hull = t.ship("heavy_cruiser", "b5", UNITY), 3
    candidate.region, candidate.figure = place("a3"), t.raider("ion_storm", "a3")

    def value(fact):
        rule = store_script(t.content, parse_script(f"most({fact})", PRIORITIES, t.pack.ids))
        return evaluate(t.content.effects[rule].amount, look_up, t.state, t.content, candidate)

    for candidate.track, expected in ((NONE, _ON_THE_TABLE), (Track.SCIENCE, _ON_THE_TRACK)):
        assert {fact: value(fact) for fact in expected} == expected
    assert {fact.split("(")[0] for fact in _ON_THE_TABLE | _ON_THE_TRACK} == set(FACTS.words)


@pytest.mark.parametrize(
    ("row", "rule", "cause"),
    [
        ("wander", "never(moon)", "a destination must be picked, so use avoid"),
        ("even_tracks", "prefer(moon)", "moon is about a region, and track picks none"),
        ("best_site", "class_order(d)", "class_order is about a raider"),
        ("wander", "when(moon, reading_order)", "when is tested once"),
        ("wander", "vp(2)", "word among the priorities"),
        ("wander", "[]", "needs a script"),
    ],
)
def test_a_rule_that_cannot_apply_is_refused(row, rule, cause):
    with pytest.raises(mg.InputError, match=cause):
        Setup(GAME, patch={f"unity.{row}.rule": rule})


def test_difficulty_needs_the_solo_game():
    with pytest.raises(mg.InputError, match="difficulty='hard' needs players=1"):
        Setup(GAME, difficulty="hard")


def test_rules_are_no_cards_and_are_not_varied():
    env = mg.make(GAME.name, players=1, engine="interpreted")
    named = [*env.card_names, *env.card_feature_names, *_variable(env.setup)]
    assert not [name for name in named if name.startswith(("unity.", "table=unity", "prefer"))]


def test_the_procedure_follows_the_pack_and_the_options():
    def text(**options):
        return " ".join(as_text(Setup(GAME, players=1, **options)).split())

    hard = text(difficulty="hard", unity="evolved", patch={"settings.unity.region_vp": 3})
    assert "3. Turn the wheel: Prefer those where the region is an Alliance Base." in hard
    assert "score 3 VP" in hard and "1 step on every track" in hard and "Shrine" in hard
    plain = text(genesis="none", content="standard-1")
    assert "1. Warships first" in plain
    assert not any(part in plain for part in ("Turn the wheel", "every track", "Shrine"))


@pytest.mark.parametrize(
    ("difficulty", "low", "high"), [("easy", 0.75, 1), ("normal", 0.4, 0.6), ("hard", 0, 0.25)]
)
def test_the_heuristics_wins_at_each_difficulty(difficulty, low, high):
    wins = mg.simulate(GAME.name, games=600, threads=1, players=1, difficulty=difficulty).wins
    assert low <= wins.mean() <= high
