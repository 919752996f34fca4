"""What the default pack changes."""

from pathlib import Path

import pytest

from meeplegym.envs.andromedas_edge.game import GAME
from meeplegym.envs.andromedas_edge.names import Track
from meeplegym.envs.andromedas_edge.tables import TABLES
from meeplegym.envs.core.packs.schema import Origin
from meeplegym.envs.runtime.setup import Setup

from andromedas_edge.table import Table, labels
from conformance import playthrough


def table(genesis="none"):
    return Table(2, genesis, content="standard-2")


@pytest.mark.rule("AE-228")
def test_only_stand_ins_differ():
    first, second = (Setup(GAME, revision).pack for revision in ("standard-1", "standard-2"))
    kept = (table for table in TABLES if first[table])
    pairs = (pair for table in kept for pair in zip(first[table], second[table], strict=True))
    changed = [old for old, new in pairs if dict(old) != dict(new)]
    assert len(changed) == 9 and {row.origin for row in changed} == {Origin.STAND_IN}


def test_the_stored_playthrough():
    setup = Setup(GAME, "standard-2", engine="fast", players=1, difficulty="hard")
    path = Path(__file__).parent / "playthroughs" / "standard_2.txt"
    playthrough.matches_stored(setup, "heuristic", path)


@pytest.mark.rule("AE-165")
def test_precogs_score_after_an_event():
    plain, precog = table("exotech"), table("exotech")
    precog.faction("precog_hybrids")
    assert precog.event("age_of_dread").me.vp == plain.event("age_of_dread").me.vp + 2
    assert precog.exotech() == 1


@pytest.mark.rule("AE-166")
def test_a_hab_scores_at_once():
    t = table()
    t.faction("martian_terraformers"), t.ship("transport", "bay")
    t.launch("transport", "a1").play("option:1")
    assert labels(t.me.habs) == {"a1"} and t.me.vp == 10 + 2


@pytest.mark.rule("AE-167")
def test_one_marker_buys_a_step():
    t = table()
    t.faction("wood_whisperers"), t.module("library", damaged=True)
    t.ship("transport", "a1"), t.go_home().play("pass")
    assert t.me.marks == 1 and not len(t.me.damaged)
    assert t.free("ability:1", "track:commerce").me.tracks[Track.COMMERCE] == 1
