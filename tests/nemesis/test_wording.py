"""What a player reads."""

import re

import pytest

import meeplegym as mg
from meeplegym.api import set_up
from meeplegym.envs.core.records import NONE
from meeplegym.envs.narration.glossary import glossary
from meeplegym.envs.narration.narrator import Narrator
from meeplegym.envs.runtime.position import Position

from nemesis.table import Table

RAW = re.compile(r"\(s\)|\w_\w|[{}]|\b[EMVD]{4}\b|\b1 (injuries|cards|items|eggs|rounds)\b|\.\.")


def moves(t):
    t.refresh()
    return {move.name: str(move) for move in Narrator(t.position, t.seat).moves}


@pytest.mark.parametrize(
    ("agent", "options"), [("heuristic", {"mode": "coop"}), ("random", {"table_talk": True})]
)
def test_no_code_reaches_a_player(agent, options):
    setup, player = set_up("nemesis", **options), mg.load_agent(agent)
    said = {str(entry) for entry in glossary(setup).cards + glossary(setup).terms}
    for game in range(2):
        position = Position(setup)
        position.reset(0, game)
        while position.seat != NONE:
            told = Narrator(position, position.seat)
            said |= {told.question, *map(str, told.moves)}
            position.step(player.action(position))
        told = Narrator(position, NONE)
        said |= {*told.table.splitlines(), *told.log(), *told.ending.lines()}
    assert [line for line in said if RAW.search(line)] == []


def test_a_fight_states_its_odds_and_its_risks():
    t = Table()
    t.spawn("adult")
    t.combat_rolls("small", "medium", "hit", "double")
    said = moves(t)
    # Medium, hit and double injure an Adult.
    assert said["shoot"] == "Shoot. Costs 1 card and 1 ammo. Rifle hits the Adult on 3 in 20 rolls."
    assert "gain contamination" in said["melee"] and "serious wound" in said["melee"]
    assert (
        "escape attack from the Adult" in said["move:1"] and "attack by the Adult" in said["pass"]
    )


def test_a_shot_in_the_nest_names_the_eggs():
    assert "the Nest's eggs" in moves(Table(at=16))["shoot"]


def test_a_move_states_the_chance_of_an_encounter():
    t = Table()
    t.make_noise(6, 11)
    t.noise_rolls(2, 2, 1)
    assert "Costs 1 card. 10% encounter risk" in moves(t)["move:1"]


def test_a_card_that_pays_for_an_action_is_not_offered_as_an_action():
    t = Table()
    t.hand(0, "search", "rest")
    t.play("move:1")
    assert sorted(moves(t).values()) == ["Discard Rest", "Discard Search"]


def test_an_objective_joins_the_clauses_that_it_needs_together():
    (mars,) = glossary(set_up("nemesis")).named("Reach Mars")
    assert mars.rules == (
        "Either the ship reaches Mars; or the ship reaches Earth and the Nest is destroyed."
    )


def test_the_ending_says_which_clause_was_met():
    t = Table()
    t.aim_for(0, "earth")
    t.aim_for(1, "egg")
    t.retire(0, "escaped")
    t.jump(world="mars")
    lines = Narrator(t.position, 1).ending.lines()
    assert "It reaches Mars." in lines[0]
    assert lines[1].startswith("Captain #2 (you) lost. Was still awake aboard")
    assert "    You send the signal (missed); and you finish carrying an egg (missed)" in lines
    assert lines[-2:] == [
        "    The ship reaches Earth (missed)",
        "    Or: Nobody else survives (met)",
    ]
