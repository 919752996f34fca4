"""`play --terminal`, `replay --terminal`, and mistakes on the command line."""

import io
import json
import subprocess
import sys

import pytest

import meeplegym as mg
from meeplegym.envs.narration.narrator import Narrator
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
    ran = typed([1] * 3000, "play", game, "--seed", 1)
    assert (ran.status, "Game over" in ran.out) == (0, True)


def test_hint_undo_cards_and_mistakes(typed, duel, tmp_path):
    file = tmp_path / "mine.json"
    lines = [
        "hint heuristic",
        "99",
        "card a",
        "card zzz",
        "pass",
        "undo",
        "undo",
        f"save {file}",
        "quit",
    ]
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


def test_a_tilde_that_names_no_user_is_part_of_the_name(typed, duel, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert typed(["save ~draft.json"], "play", duel).status == 0
    assert (tmp_path / "~draft.json").exists()


def test_leaving_saves_the_game_to_resume_or_replay(typed, duel, tmp_path):
    typed([1, 1], "play", duel, "--seed", 1, "--seats", "player_1", "--agents", "random")
    (file,) = (tmp_path / "saves").iterdir()
    position, saved = saves.load(file)
    assert saved.notes["seats"] == {"player_0": "random", "player_1": "human"}
    assert Narrator(position, 1).table in typed([], "play", "--resume", file).out
    assert list((tmp_path / "saves").iterdir()) == [file]

    steps = typed(
        ["", "back", "end", "view Player 1", "chances", "9999", "view x"], "replay", file
    ).out
    last = len(saved.actions)
    for said in (
        f"step 1 of {last}",
        f"step {last} of",
        "<- chosen",
        "step must",
        "unknown view",
        "chance to win",
    ):
        assert said in steps
    assert Narrator(position, 0).table in steps


def test_a_killed_terminal_has_saved_every_move(tmp_path):
    arguments = ["play", "boss_battle", "--terminal", "--agents", "random", "--saves", tmp_path]
    command, pipe = [sys.executable, "-u", "-m", "meeplegym", *arguments], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe) as process:
        process.stdin.write(b"1\n1\nxyzzy\n")
        process.stdin.flush()
        assert any(b"xyzzy" in line for line in process.stdout)
        process.kill()
    (file,) = tmp_path.glob("*.json")
    assert len(json.loads(file.read_text())["actions"]) >= 2


def test_a_folder_that_cannot_be_made_is_refused_at_the_start(duel, tmp_path):
    (tmp_path / "file").touch()
    ran = run("play", duel, "--no-browser", "--saves", tmp_path / "file" / "saves")
    assert (ran.status, "cannot save games in" in ran.err) == (2, True)


def test_rivals_get_a_curtain_from_the_start_and_before_a_replay(typed, duel, tmp_path):
    ran = typed([], "play", duel, "--seats", "player_0,player_1")
    assert "Pass the screen to Player 1" in ran.out and "Attack?" not in ran.out
    (file,) = (tmp_path / "saves").iterdir()
    assert "Attack?" not in typed(["quit"], "replay", file).out
    assert "Attack?" in typed([""], "replay", file).out


def test_an_enter_that_is_typed_ahead_lifts_no_curtain(duel, tmp_path, monkeypatch):
    keyboard = type("Keyboard", (io.StringIO,), {"isatty": lambda self: True})
    monkeypatch.setattr("sys.stdin", keyboard("\n"))
    monkeypatch.setattr("meeplegym.table.terminal._HASTY_SECONDS", 600)
    ran = run("play", duel, "--seats", "player_0,player_1", "--terminal", "--saves", tmp_path)
    assert ran.out.count("Pass the screen") == 2 and "Attack?" not in ran.out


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
