"""A user's game, by its file or its entry point, in every command. Stored files import nothing."""

import io
import pickle
import shlex
import subprocess
import sys
from pathlib import Path

import kuhn_poker
import pytest

import meeplegym as mg
from meeplegym import balance
from meeplegym.envs import registry
from meeplegym.table.lobby import Lobby

from support.cli import run

POKER = Path(kuhn_poker.__file__).read_text("utf-8").replace('name="kuhn_poker"', 'name="mine"')
BARE = POKER.replace("    heuristic=bet_on_kings,\n", "")
TELLS = 'open(__file__ + ".ran", "w").close()\n'


@pytest.fixture(autouse=True)
def forgetful(monkeypatch, tmp_path):
    monkeypatch.setattr(registry, "_registered", {})
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setattr("sys.stdin", io.StringIO())
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def bare(tmp_path_factory):
    """A game with neither a heuristic nor a picture, in a file whose name a library has."""
    path = tmp_path_factory.mktemp("my games") / "random.py"
    path.write_text(BARE, "utf-8-sig", newline="\r\n")
    return path


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """Returns the file that appears once the package is imported."""
    (about := tmp_path / "site" / "theirs-1.0.dist-info").mkdir(parents=True)
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: theirs\nVersion: 1.0\n")
    entries = "mine = theirs:GAME\nmisnamed = theirs\nbroken = absent:GAME"
    (about / "entry_points.txt").write_text(f"[meeplegym.games]\n{entries}\n")
    about.with_name("theirs.py").write_text(POKER + TELLS)
    monkeypatch.syspath_prepend(about.parent)
    yield about.with_name("theirs.py.ran")
    sys.modules.pop("theirs", None)


@pytest.mark.parametrize(
    ("command", "shows"),
    [
        ("simulate GAME --games 20", "20 games of Kuhn poker"),
        ("evaluate GAME --games 20", "search:50"),
        ("tournament GAME --games 20", "search:50"),
        ("soak GAME --games 20", "faults"),
        ("bench GAME --rows copies --quick", "Kuhn poker"),
        ("content export GAME pack", "Wrote pack"),
        ("balance metrics GAME", "rounds"),
        ("play GAME --terminal --saves saves", "Pass or bet?"),
    ],
)
def test_commands_take_a_file_and_need_no_heuristic(bare, command, shows):
    ran = run(*(bare if word == "GAME" else word for word in command.split()))
    assert ran.status == 0, ran.err
    assert shows in ran.out


def test_functions_take_a_file_or_the_game_and_need_no_heuristic(bare):
    asked = mg.simulate(bare, "random", 50).rewards
    assert (mg.simulate(str(bare), games=50).rewards == asked).all()
    assert (mg.simulate(registry.find_game("mine"), games=50).rewards == asked).all()
    assert mg.make_single(bare).reset(seed=0)[1]["agent"] == "player_0"
    assert mg.make_batch(bare, 2, seats="player_1").reset().seats.tolist() == [1, 1]
    with pytest.raises(mg.InputError, match="mine has no heuristic"):
        mg.simulate(bare, "heuristic")


def test_an_experiment_gives_a_command_that_names_the_file(bare):
    study = balance.compare(bare, after_seed=1, games=20)
    command = study.data["command"]
    assert shlex.split(command)[3] == str(bare) and "--agents random" in command


def test_a_run_trains_resumes_and_plays(bare):
    small = "--out", "run", "--tune", "lanes=8", "--tune", "horizon=8", "--tune", "hidden=[8]"
    assert run("train", bare, "--steps", 64, *small, "--json").json()["steps"] == 64
    registry._registered.clear()
    assert run("train", bare, "--steps", 128, *small, "--resume", "--json").json()["steps"] == 128
    assert run("simulate", bare, "--agents", "run", "--games", 10).status == 0


def test_a_pickle_carries_the_file_to_a_process_that_has_none(tmp_path):
    (path := tmp_path / "gone.py").write_text(POKER)
    env = mg.make(path, engine="interpreted")
    env.reset(seed=3)
    path.unlink()
    script = (
        "import pickle, sys; e = pickle.load(sys.stdin.buffer); e.step(1); print(e.log('player_0'))"
    )
    there = subprocess.run(
        [sys.executable, "-c", script], input=pickle.dumps(env), capture_output=True
    )
    assert b"player_0: bet." in there.stdout, there.stderr


def test_an_edited_file_is_read_again(tmp_path):
    for title in ("One", "Two"):
        (tmp_path / "edited.py").write_text(POKER.replace('"Kuhn poker"', repr(title)))
        assert registry.load_game("edited.py").title == title


def test_an_installed_game_is_listed_and_loads_when_it_is_named(installed):
    assert "mine" in mg.games() and not installed.exists()
    assert registry.load_game("mine").title == "Kuhn poker" and installed.exists()
    assert "give its entry point that name" in run("simulate", "misnamed").err
    assert "No module named 'absent'" in run("simulate", "broken").err
    listing = run("games")
    assert "mine: Kuhn poker" in listing.out and "No module named 'absent'" in listing.err


@pytest.mark.parametrize("stored_name", ["mine", "mine.py"])
def test_a_save_or_a_page_imports_nothing(bare, installed, stored_name):
    run("simulate", bare, "--games", 1, "--record", 1, "--out", "out")
    save = Path("out/game_0.json")
    Path("edited.json").write_text(save.read_text().replace('"mine"', f'"{stored_name}"', 1))
    Path("mine.py").write_text(POKER + TELLS)
    registry._registered.clear()
    for command in (["replay", "edited.json"], ["play", "--resume", "edited.json"]):
        ran = run(*command, "--terminal")
        assert ran.status == 2 and "meeplegym replay FILE --game GAME" in ran.err
    with pytest.raises(mg.InputError, match="unknown game"):
        Lobby().set_up(stored_name, {})
    assert "mine" not in str(Lobby().to_json())
    assert not installed.exists() and not Path("mine.py.ran").exists()
    assert run("replay", save, "--game", bare, "--terminal").status == 0
    registry._registered.clear()
    assert mg.load(save, game=bare).setup.game.name == "mine"
    with pytest.raises(mg.InputError, match="is a game of mine, not nemesis"):
        mg.load(save, game="nemesis")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (None, "cannot read the game game.py: No such file"),
        ("x = 1", "must define GAME"),
        ("\n\nx = nowhere", "game.py, line 3)"),
        ("\ndef (", "SyntaxError: invalid syntax (game.py, line 2)"),
        (POKER.replace('"mine"', '"nemesis"'), "one of the package's own games"),
    ],
    ids=range(5),
)
def test_a_file_that_is_no_game_is_explained(text, cause):
    if text:
        Path("game.py").write_text(text)
    ran = run("simulate", "game.py")
    assert ran.status == 2 and cause in ran.err
