import json
import shlex
from dataclasses import replace

import pytest

import meeplegym as mg
from meeplegym.benchmarks.soak.run import mixes, soak
from meeplegym.envs.core.intrinsics import address_of
from meeplegym.envs.runtime.setup import Setup

from support import duel as rules
from support.cli import run
from support.games import registered


def broken(**changes):
    return replace(rules.GAME, rules=replace(rules.GAME.rules, **changes))


def test_a_sound_game_is_clean(duel):
    found = run("soak", duel, "--games", 3001, "--replay", 2, "--json").json()["games"][duel]
    assert (found["games"], found["inspected"], found["replayed"]) == (3001, 4, 2)
    assert (found["setups"], found["faults"]) == (["default", "solo"], [])


def test_the_soak_plays_the_games_that_simulate_does(duel):
    found = soak({"default": Setup(rules.GAME)}, 600, 3, 10, ["random"], 0, 0)
    assert (
        found.decisions == mg.simulate(duel, "random", 600, seed=3, first_game=10).decisions.sum()
    )


def test_every_kind_of_agent_plays_itself_and_others_in_every_seat():
    kinds = {"random", "heuristic", "heuristic:aggressive", "heuristic:cautious", "automa"}
    found = mixes(Setup(rules.GAME))
    assert {a for a, b in found if a == b} == kinds
    assert {a for a, b in found if a != b} == {b for a, b in found if a != b} == kinds
    limited = mixes(Setup(replace(rules.GAME, heuristic=None, automa_seats=("player_1",))))
    assert set(limited) == {("random", "random"), ("random", "automa")}


def rarely_fails(state, content):
    assert state.turn != 9 or state.players[0].health != 2, "a rare position"


def changes_own_hand(state, content, seat, luck):
    rules.resample(state, content, 1 - seat, luck)


def depends_on_the_engine(state, content):
    rules.set_up(state, content)
    state.flow.streams[1].position = address_of(state)


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (broken(check=rarely_fails), "a rare position"),
        (broken(resample=changes_own_hand), "resampling changed what the seat to act sees"),
        (broken(set_up=depends_on_the_engine), "engine's state differs"),
        (replace(broken(), render=lambda state, setup, seat: {}["table"]), "KeyError"),
    ],
    ids=["invariant", "resample", "engines", "view"],
)
def test_each_kind_of_fault_is_found_and_its_command_repeats_it(game, cause):
    with registered(game) as name:
        ran = run(
            "soak", name, "--games", 2000, "--seed", 5, "--set", "settings.hand_size=3", "--json"
        )
        found = json.loads(ran.out)["games"][name]
        assert (ran.status, found["games"]) == (1, 2000)
        fault = found["faults"][0]
        again = run(*shlex.split(fault["command"])[1:])
    assert cause in fault["cause"]
    assert again.status == 1
    assert fault["cause"] in again.out
    assert fault["command"] in again.out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--setup", "sole"], "Did you mean 'solo'"),
        (["--agents", "random,random,random"], "one each"),
        (["chess"], "unknown game"),
    ],
)
def test_a_mistake_is_refused(duel, arguments, message):
    ran = run("soak", duel, *arguments)
    assert (ran.status, message in ran.err) == (2, True)
