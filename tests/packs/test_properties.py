"""No pack or patch that passes validation may crash, hang or corrupt a game.

MEEPLEGYM_PACK_SEEDS=100:200 tries other seeds, and MEEPLEGYM_PACK_WALKS=0:50 more walks. A failing
pack is left in the test's folder.
"""

import os
import random
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from packs.mutation import Mutator

import meeplegym as mg
from meeplegym.benchmarks.simulation.match import Match
from meeplegym.envs.core.limits import EVERYONE
from meeplegym.envs.core.records import NONE
from meeplegym.envs.drawing.images import picture
from meeplegym.envs.interfaces.aec import GameEnv
from meeplegym.envs.narration.narrator import Narrator
from meeplegym.envs.packfiles.export import export_pack
from meeplegym.envs.packfiles.loading import load_pack
from meeplegym.envs.packfiles.showing import find, show
from meeplegym.envs.registry import find_game
from meeplegym.envs.runtime.pack_check import differences
from meeplegym.envs.runtime.position import Position
from meeplegym.envs.runtime.setup import Setup

from support.duel import GAME as DUEL

SEEDS = range(*map(int, os.environ.get("MEEPLEGYM_PACK_SEEDS", "0:10").split(":")))
WALKS = range(*map(int, os.environ.get("MEEPLEGYM_PACK_WALKS", "0:1").split(":")))
GAMES_IN_BULK, STEPS_WATCHED, STEPS_INTERPRETED = 40, 300, 40
PACKS_IN_A_WALK, GAMES_ON_A_WALK, MOST_DECISIONS = 25, 3, 2000


@pytest.fixture(params=["duel", *mg.games()])
def game(request):
    return DUEL if request.param == "duel" else find_game(request.param)


def strange(game, seed):
    """Each move comes last in one of every few packs."""
    mutator = Mutator(game, seed)
    moves = Mutator.MOVES
    before = mutator.rng.choices((*moves, "new_scripts"), k=mutator.rng.randint(2, 6))
    mutator.mutated([*before, moves[seed % len(moves)]])
    return mutator


def play_in_bulk(setup, seed, games):
    """The checked engine tests every index and field, and the game's invariants at each step."""
    for agents in ("random", "heuristic"):
        assert Match.seat(setup, agents, seed).play(0, games).games == games


def watch_one_game(setup, seed):
    """Everything else that reads a pack, with the interpreted rules alongside at first."""
    rng, position = random.Random(seed), Position(setup)
    twin = Position(setup.variant(engine="interpreted"))
    position.reset(seed, 0)
    twin.reset(seed, 0)
    for step in range(STEPS_WATCHED):
        if position.seat == NONE:
            break
        values, mask = position.observe(position.seat)
        assert np.abs(values).max() <= 1 and np.abs(position.progress()).max() <= 1
        action = rng.choice(np.flatnonzero(mask).tolist())
        assert position.prompt() and position.caption(action)
        if step % 25 == 0:
            position.render(position.seat)
            position.resampled(step).call("check")
        position.step(action)
        if step < STEPS_INTERPRETED:
            twin.step(action)
            assert twin.data == position.data
    position.log.lines()


def play_the_env(setup, seed):
    """One game through PettingZoo's loop, which alone keeps a log."""
    rng, env = random.Random(seed), GameEnv(setup, max_cycles=MOST_DECISIONS)
    env.reset(seed=seed)
    for _ in env.agent_iter():
        seen, _, over, cut, _ = env.last()
        env.step(None if over or cut else rng.choice(seen["action_mask"].nonzero()[0].tolist()))
    public = {line.text for line in env.position.log.lines() if line.audience == EVERYONE}
    assert all(public <= set(env.log(agent)) for agent in env.possible_agents)
    assert np.abs(env.state()).max() <= 1
    return env.position


def show_and_save(position, folder):
    told = Narrator(position, NONE)
    assert told.question and told.table and told.log()
    picture(position, NONE)
    GameEnv.at(position).save(folder / "save.json")
    loaded = GameEnv.load(folder / "save.json").position
    assert loaded.data == position.data and loaded.log.read_by(0) == position.log.read_by(0)


@contextmanager
def keeping_a_failure(mutator, seed, folder):
    try:
        yield
    except Exception as error:
        export_pack(mutator.pack, folder / "pack")
        error.add_note(f"The pack is {folder / 'pack'}; options {mutator.options}, seed {seed}")
        raise


def survive(mutator, seed, folder):
    setup = Setup(mutator.game, mutator.pack, engine="checked", **mutator.options)
    with keeping_a_failure(mutator, seed, folder):
        play_in_bulk(setup, seed, GAMES_IN_BULK)
        watch_one_game(setup, seed)
        position = play_the_env(setup, seed)
        if mutator.game.name in mg.games():
            show_and_save(position, folder)


@pytest.mark.parametrize("name", mg.games())
@pytest.mark.parametrize("walk", WALKS)
def test_every_pack_of_a_walk_plays(name, walk, tmp_path):
    """Many packs and few games of each. The last and strangest is also shown and saved."""
    mutator = Mutator(find_game(name), f"walk {walk}")
    for seed, setup in enumerate(islice(mutator.walk(), PACKS_IN_A_WALK)):
        with keeping_a_failure(mutator, seed, tmp_path):
            play_in_bulk(setup, seed, GAMES_ON_A_WALK)
            position = play_the_env(setup, seed)
            if seed == PACKS_IN_A_WALK - 1:
                show_and_save(position, tmp_path)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_valid_pack_plays_and_survives_export(game, seed, tmp_path):
    mutator = strange(game, seed)
    survive(mutator, seed, tmp_path)
    pack, path = mutator.pack, tmp_path / ("copy.xlsx" if seed % 3 == 0 else "copy")
    export_pack(pack, path)
    assert load_pack(game.name, game.schema, path).hash == pack.hash
    assert all(show(pack, row) for row in find(pack, None))


@pytest.mark.parametrize("seed", SEEDS[::3])
def test_a_valid_patch_plays(game, seed, tmp_path):
    mutator = Mutator(game, seed)

    mutator.patch()
    survive(mutator, seed, tmp_path)


def test_most_of_a_pack_really_changes(game):
    standard = load_pack(game.name, game.schema)
    touched = set()
    for move in Mutator.MOVES:
        changes = differences(Mutator(game, move).mutated([move] * 2))
        touched |= {".".join(path.split(".")[:2]) for paths in changes.values() for path in paths}
    rows = set(find(standard, None))
    assert len(touched & rows) > len(rows) / 2
    assert touched - rows


def test_a_hole_in_validation_is_found(tmp_path):
    """Here the decks outgrow the state, as nothing limits a card's copies to what fits."""

    def fill(content, pack, options):
        DUEL.fill(content, pack, options)
        for card in content.cards:
            card.copies *= 2

    mutator = Mutator(replace(DUEL, fill=fill), 0)
    mutator.lean = 1
    mutator.mutated(["full_tables", "extreme_numbers"])
    with pytest.raises(mg.EngineFault):
        survive(mutator, 0, tmp_path)
