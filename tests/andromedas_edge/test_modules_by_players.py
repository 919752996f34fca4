"""Every player count with no Genesis module, with each one alone and with all of them.

`Game.setups` puts each player count and each module through the whole conformance suite once.
Here every pairing plays whole games with the invariants checked after each step. With
MEEPLEGYM_EVERY_CHECK=1 in the environment it also takes the suite's checks, which is slow.
"""

import os
from itertools import product

import pytest

from meeplegym.benchmarks.conformance.play import mixes
from meeplegym.benchmarks.conformance.suite import BRIEF, CHECKS
from meeplegym.benchmarks.simulation.match import Match
from meeplegym.envs.andromedas_edge.game import GAME
from meeplegym.envs.andromedas_edge.options import GENESIS_MODULES, EdgeOptions
from meeplegym.envs.runtime.setup import Setup

PLAYERS, MODULES = range(1, 6), ("none", *GENESIS_MODULES, "all")


@pytest.mark.parametrize(("players", "genesis"), list(product(PLAYERS, MODULES)))
def test_a_pairing_conforms(players, genesis):
    setup = Setup(GAME, engine="fast", players=players, genesis=genesis)
    checked = setup.variant(engine="checked")
    for agents in mixes(setup):
        results = Match.seat(checked, agents, 0).run(5, threads=1)
        assert set(results.end_reasons) == {"terminus"}
    for check in CHECKS if os.environ.get("MEEPLEGYM_EVERY_CHECK") else ():
        check(setup, BRIEF)


def test_the_setups_hold_each_player_count_and_each_module_alone():
    setups = [EdgeOptions(**options) for options in GAME.setups.values()]
    assert {s.players for s in setups if s.genesis == "none"} == set(PLAYERS)
    assert {s.players for s in setups if s.genesis == "all" or "all" in s.genesis} == set(PLAYERS)
    assert {s.genesis for s in setups} >= set(GENESIS_MODULES)
