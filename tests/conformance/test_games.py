"""The conformance suite, on every game and set-up."""

import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

import meeplegym as mg
from meeplegym.benchmarks.conformance import coverage, leaks, play, twins
from meeplegym.benchmarks.conformance.suite import BRIEF, CHECKS, THOROUGH, notes_of
from meeplegym.benchmarks.simulation.match import Match
from meeplegym.envs.registry import find_game
from meeplegym.envs.runtime.setup import Setup

from conformance import playthrough

TESTS = Path(__file__).parent.parent
STORED_SETUPS = {
    "andromedas_edge": {"random": "exotech", "mixed": "vortexes"},
    "boss_battle": {"random": "automated_heroes", "mixed": "solo_hero"},
    "endogenesis": {"random": "tactical_3", "mixed": "royale_pair_easy"},
    "nemesis": {"random": "five_talking", "mixed": "solo"},
}


def _setup_names(game):
    try:
        return list(find_game(game).setups)
    except Exception:  # one game that cannot be imported fails its own tests, not all
        return ["default"]


@cache
def setup_of(game, name):
    return Setup(find_game(game), engine="fast", **find_game(game).setups[name])


def all_setups(game):
    return [setup_of(game, name) for name in find_game(game).setups]


def notes(game):
    return notes_of(find_game(game))


every_game = pytest.mark.parametrize("game", mg.games())


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
@pytest.mark.parametrize(("game", "name"), [(g, n) for g in mg.games() for n in _setup_names(g)])
def test_setup(game, name, check):
    check(setup_of(game, name), THOROUGH if name == "default" else BRIEF)


@every_game
def test_resampling_varies_each_secret(game):
    assert notes(game).secrets
    leaks.varies_each_secret(all_setups(game), notes(game).secrets)


@every_game
def test_every_secret_that_twin_games_reveal_is_resampled(game):
    twins.resamples_every_secret(setup_of(game, "default"), BRIEF)


@every_game
def test_rewards_are_wins_draws_and_losses(game):
    for setup in all_setups(game):
        assert set(Match.seat(setup, "heuristic", 1).run(30, threads=1).rewards.flat) <= {-1, 0, 1}


@every_game
def test_every_card_is_used(game):
    coverage.uses_every_card(all_setups(game), notes(game).never_used)


@every_game
def test_removed_and_forbidden_cards_are_not_used(game):
    coverage.honours_bans(setup_of(game, "default"))


@every_game
def test_every_action_is_legal_and_every_feature_varies(game):
    exceptions = notes(game).never_legal, notes(game).never_varies
    coverage.uses_every_action_and_feature(all_setups(game), *exceptions)


@every_game
def test_a_seed_gives_the_same_games_in_another_process(game):
    script = f"import meeplegym as mg; print(mg.simulate({game!r}, games=20).decisions.tolist())"
    there = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert there.stdout.strip() == str(mg.simulate(game, games=20).decisions.tolist()), there.stderr


@every_game
@pytest.mark.parametrize("mix", ["random", "heuristic", "mixed"])
def test_stored_playthroughs(game, mix):
    setup = setup_of(game, STORED_SETUPS[game].get(mix, "default")).variant(content="standard-1")
    agents = play.mixes(setup)[-1] if mix == "mixed" else mix
    playthrough.matches_stored(setup, agents, TESTS / game / "playthroughs" / f"{mix}.txt")


def rules_without_scenario(page, sources):
    rules = re.findall(r"^\s*- \*\*([A-Z]{2}-\d{3})\*\*(.*)", page, re.MULTILINE)
    marks = " ".join(re.findall(r"mark\.rule\((.*?)\)", "\n".join(sources), re.DOTALL))
    marked = set(re.findall(r"[A-Z]{2}-\d{3}", marks))
    assert rules and marked <= dict(rules).keys(), "a scenario names a rule that is not there"
    exempt = {rule for rule, text in rules if "[components]" in text or "[scope]" in text}
    return sorted(dict(rules).keys() - marked - exempt)


@every_game
def test_every_rule_has_a_scenario(game):
    page = (TESTS.parent / "docs" / "rules" / f"{game}.md").read_text("utf-8")
    sources = [path.read_text("utf-8") for path in (TESTS / game).rglob("*.py")]
    assert rules_without_scenario(page, sources) == []


def test_a_rule_without_a_scenario_is_noticed():
    page = "- **XX-001** [S] a\n- **XX-002** [S] b\n- **XX-003** [S] [scope] c"
    assert rules_without_scenario(page, ['@pytest.mark.rule("XX-001")']) == ["XX-002"]


@every_game
def test_the_folder_follows_the_plan_in_the_manual(game):
    page = (TESTS.parent / "docs" / "adding-a-game.md").read_text("utf-8")
    plan = re.search(r"\| File \| Holds \|\n(.*?)\n\n", page, re.DOTALL)[1]
    paths = [p for row in plan.splitlines() for p in re.findall(r"`(.*?)`", row.split("|")[1])]
    assert paths and [p for p in paths if not (TESTS.parent / "envs" / game / p).exists()] == []
