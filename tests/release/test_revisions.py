"""Line N of a game's playthroughs/revisions.txt stands for how its rules revision N plays."""

import hashlib
import re
from pathlib import Path

import pytest

from meeplegym.envs.registry import BUILT_IN, find_game

TESTS = Path(__file__).parents[1]
# The moves and the checksum of many games' outcomes. New wording is no new revision.
PLAY = re.compile(r"^(?:The first \d+ games .*|[a-z]+_\d+: \S+)$", re.MULTILINE)


def stored(game):
    files = (TESTS / game / "playthroughs" / f"{m}.txt" for m in ("random", "heuristic", "mixed"))
    return "".join(file.read_text("utf-8") for file in files)


def digest(text):
    return hashlib.sha256("\n".join(PLAY.findall(text)).encode()).hexdigest()[:16]


@pytest.mark.parametrize("game", BUILT_IN)
def test_the_revision_rises_when_the_playthroughs_change(game):
    path, now = TESTS / game / "playthroughs" / "revisions.txt", digest(stored(game))
    listed = path.read_text("utf-8").split()
    assert listed[-1] == now, f"raise `revision` in the game's game.py, and add {now} to {path}"
    assert find_game(game).revision == len(listed)


@pytest.mark.parametrize("game", BUILT_IN)
def test_another_move_or_outcome_is_a_change_and_another_log_line_is_none(game):
    text = stored(game)
    outcomes, move, *_ = PLAY.findall(text)
    assert digest(text.replace(outcomes, f"{outcomes}0")) != digest(text)
    assert digest(text.replace(f"\n{move}\n", f"\n{move}s\n", 1)) != digest(text)
    assert digest(text.replace("\n  ", "\n  Now ")) == digest(text)
