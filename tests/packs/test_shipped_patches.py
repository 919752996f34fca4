"""A patch that ships with a game is given by its name."""

import pytest

import meeplegym as mg
from meeplegym.envs.packfiles.loading import shipped_patches
from meeplegym.envs.registry import find_game
from meeplegym.envs.runtime.setup import Setup

from support.cli import run

GAME = find_game("endogenesis")
SHIPPED = [(game, name) for game in mg.games() for name in shipped_patches(find_game(game).schema)]


@pytest.mark.parametrize(("game", "name"), SHIPPED)
def test_each_is_listed_and_changes_the_pack(game, name):
    assert name in run("games", "--json").json()[game]["patches"]
    assert Setup(find_game(game), patch=name).pack.hash != Setup(find_game(game)).pack.hash


def test_the_command_line_takes_the_name():
    ran = run("content", "show", "endogenesis", "settings", "--patch", "even-seats", "--json")
    assert ran.json()["settings"]["settings.handicap.cards"]["value"] == [0, 0, 1]


def test_a_wrong_name_lists_the_right_ones():
    with pytest.raises(mg.InputError, match="neither a file nor a patch of this game: even-seats"):
        Setup(GAME, patch="even")


def test_a_file_of_that_name_is_still_read_but_a_folder_is_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "even-seats").mkdir()
    assert Setup(GAME, patch="even-seats").pack.settings.handicap.cards == (0, 0, 1)
    (tmp_path / "even-seats").rmdir()
    (tmp_path / "even-seats").write_text("settings.draw = 4")
    with pytest.warns(UserWarning, match="in place of the game's own patch"):
        assert Setup(GAME, patch="even-seats").pack.settings.draw == 4
