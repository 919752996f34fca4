"""`play --terminal`, `replay --terminal`, and mistakes on the command line."""

import io

import pytest

import meeplegym as mg
from meeplegym.envs.registry import BUILT_IN
from meeplegym.envs.runtime import saves

from support.cli import run


@pytest.fixture
def typed(monkeypatch, tmp_path):
    def typed(lines, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return run(*arguments, "--terminal", "--saves", tmp_path / "saves")

    return typed


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_game_is_played_to_its_end(typed, game):
    ran = typed([2, 1] * 3000, "play", game, "--seed", 1)
    assert (ran.status, "Game over" in ran.out) == (0, True)


def test_hint_undo_cards_and_mistakes(typed, duel, tmp_path):
    file = tmp_path / "mine.json"
    lines = ["hint", "99", "card a", "card zzz", "pass", "undo", "undo", f"save {file}", "quit"]
    ran = typed(lines, "play", duel, "--seed", 1)
    for said in (
        "heuristic suggests",
        "'99' is not a move",
        "damage",
        "no card",
        "no move to undo",
    ):
        assert said in ran.out
    assert saves.load(file)[0].actions == []
    assert not (tmp_path / "saves").exists()


def test_a_tilde_that_names_no_user_is_part_of_the_name(typed, duel, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert typed(["save ~draft.json"], "play", duel).status == 0
    assert (tmp_path / "~draft.json").exists()


def test_leaving_saves_the_game_to_resume_or_replay(typed, duel, tmp_path):
    typed([1, 1], "play", duel, "--seed", 1, "--seats", "player_1", "--agents", "random")
    (file,) = (tmp_path / "saves").iterdir()
    position, saved = saves.load(file)
    assert saved.notes["seats"] == {"player_0": "random", "player_1": "human"}
    assert position.render(1) in typed([], "play", "--resume", file).out

    steps = typed(["", "back", "end", "view player_0", "9999", "view x"], "replay", file).out
    last = len(saved.actions)
    for said in (f"step 1 of {last}", f"step {last} of", "<- chosen", "step must", "unknown view"):
        assert said in steps
    assert position.render(0) in steps


def test_a_saved_log_cannot_drive_the_terminal(typed, duel, tmp_path):
    env = mg.make(duel)
    env.reset(seed=0)
    env.save(file := tmp_path / "game.json")
    file.write_text(file.read_text().replace(" draws ", " \\u001b[2J "))
    ran = typed([], "replay", file)
    assert "[2J" in ran.out
    assert "\x1b" not in ran.out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["play"], "name the game"),
        (["play", "chess"], "unknown game"),
        (["play", "duel", "--seats", "me"], "unknown seat"),
        (["play", "duel", "--agents", "oracle"], "unknown agent"),
        (["play", "duel", "--agents", "random,random"], "expected one agent"),
        (["play", "--resume", "none.json"], "cannot read"),
        (["play", "--resume", "none.json", "--seed", 1], "its own options"),
        (["replay", "none.json"], "cannot read"),
    ],
)
def test_a_mistake_gets_one_message(typed, duel, arguments, cause):
    ran = typed([], *arguments)
    assert (ran.status, cause in ran.err) == (2, True)
