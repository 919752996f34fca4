"""A new user types the manual's hero into a pack, and every one of her cards is played."""

import csv
import re
from pathlib import Path

import pytest

from meeplegym.api import set_up
from meeplegym.benchmarks.conformance import checks, leaks, recollection
from meeplegym.benchmarks.conformance.suite import BRIEF
from meeplegym.benchmarks.simulation.match import Match
from meeplegym.envs.runtime.tallies import ANY_SEAT, USED

from support.cli import run

PAGE = (Path(__file__).parents[2] / "docs" / "games" / "boss_battle.md").read_text("utf-8")


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gambler") / "mine"
    assert run("content", "export", "boss_battle", folder, "--blank").status == 0
    section = PAGE[PAGE.index("### Example: a new hero") : PAGE.index("## The heuristic")]
    tables = re.findall(r"(?:^\|.*\n)+", section, re.MULTILINE)
    for name, table in zip(("characters", "cards"), tables, strict=True):
        rows = [[cell.strip(" `") for cell in line.split("|")[1:-1]] for line in table.splitlines()]
        with (folder / f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([rows[0], *rows[2:]])
    return folder


def test_the_heuristic_uses_every_card_and_wins_games(pack):
    setup = set_up("boss_battle", content=pack, heroes=["gambler"])
    match = Match.seat(setup, "heuristic", 0, detail=True)
    uses = match.play(0, 300).outcomes.cards[:, ANY_SEAT, USED]
    hers = [
        n
        for n, path in enumerate(setup.row_paths)
        if path not in set_up("boss_battle").row_paths and path.startswith("cards.")
    ]
    assert len(hers) == 9 and all(uses[hers] > 0)
    assert 0.3 < match.run(300, threads=1).wins[:, 0].mean() < 0.95


@pytest.mark.parametrize(
    "check",
    [
        checks.keeps_its_invariants,
        leaks.hides_what_it_resamples,
        recollection.observes_all_that_it_is_told,
        recollection.hears_only_words,
    ],
    ids=lambda check: check.__name__,
)
def test_conformance(pack, check):
    check(set_up("boss_battle", content=pack, heroes=["gambler"]), BRIEF)
