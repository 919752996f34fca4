"""No pack or patch that passes validation may crash, hang or corrupt a game.

MEEPLEGYM_PACK_SEEDS=100:200 tries other seeds. A failing pack is left in the test's folder.
"""

import os
import random
from dataclasses import replace

import numpy as np
import pytest
from packs.mutation import Mutator

import meeplegym as mg
from meeplegym.benchmarks.simulation.match import Match
from meeplegym.envs.core.records import NONE
from meeplegym.envs.packfiles.export import export_pack
from meeplegym.envs.packfiles.loading import load_pack
from meeplegym.envs.packfiles.showing import find, show
from meeplegym.envs.registry import find_game
from meeplegym.envs.runtime.pack_check import differences
from meeplegym.envs.runtime.position import Position
from meeplegym.envs.runtime.setup import Setup

from support.duel import GAME as DUEL

SEEDS = range(*map(int, os.environ.get("MEEPLEGYM_PACK_SEEDS", "0:10").split(":")))
GAMES_IN_BULK, STEPS_WATCHED, STEPS_INTERPRETED = 40, 300, 40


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


def play_in_bulk(setup, seed):
    """The checked engine tests every index and field, and the game's invariants at each step."""
    for agents in ("random", "heuristic"):
        assert Match.seat(setup, agents, seed).play(0, GAMES_IN_BULK).games == GAMES_IN_BULK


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


def survive(mutator, seed, folder):
    pack = mutator.pack
    setup = Setup(mutator.game, pack, engine="checked", **mutator.options)
    try:
        play_in_bulk(setup, seed)
        watch_one_game(setup, seed)
    except Exception as error:
        export_pack(pack, folder / "pack")
        error.add_note(f"The pack is {folder / 'pack'}; options {mutator.options}, seed {seed}")
        raise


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
