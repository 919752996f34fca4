"""Finds games: the folders beside this file, and users' own.

A user's game is code, so it is imported only by `load_game`, for what the user typed or passed.
A name that comes out of a stored file or a web page goes to `find_game`, which imports none.
"""

import importlib
import os
import threading
from importlib.metadata import entry_points
from pathlib import Path
from typing import TypeAlias

from meeplegym.envs.core.errors import InputError, UnknownName
from meeplegym.envs.core.game import Game
from meeplegym.envs.core.user_code import Code, explained, read_code, remember, run_code

GameSpec: TypeAlias = str | os.PathLike[str] | Game
"""A name, a Python file that defines `GAME`, or the game itself."""
ENTRY_POINTS = "meeplegym.games"
BUILT_IN = tuple(
    sorted(
        p.parent.parent.parent.name
        for p in Path(__file__).parent.glob("*/packs/standard/pack.toml")
    )
)


class UnknownGame(UnknownName):
    def __init__(self, name: object, valid: tuple[str, ...], advice: str) -> None:
        super().__init__("game", name, valid)
        self.args = name, valid, advice

    def __str__(self) -> str:
        name, valid, advice = self.args
        return f"{UnknownName('game', name, valid)}. {advice}"


_registered: dict[str, Game] = {}
_from_files: dict[Code, Game] = {}
_LOADING = threading.RLock()


def game_names() -> tuple[str, ...]:
    """The package's own games, and those that the user has named so far."""
    return tuple(sorted({*BUILT_IN, *_registered}))


def available_names() -> tuple[str, ...]:
    """Those, and the games that installed packages announce."""
    return tuple(sorted({*game_names(), *entry_points(group=ENTRY_POINTS).names}))


def find_game(name: str) -> Game:
    if not isinstance(name, str) or name not in game_names():
        advice = (
            "What is stored of a game of your own opens once you name that game, by its file or "
            "its installed name: `meeplegym play GAME --resume FILE`, "
            "`meeplegym replay FILE --game GAME` or `meeplegym.load(FILE, game=GAME)`"
        )
        raise UnknownGame(name, game_names(), advice)
    return _registered.get(name) or importlib.import_module(f"{__package__}.{name}.game").GAME


def add_game(game: Game) -> Game:
    if game.name in BUILT_IN:
        raise InputError(f"{game.name} is one of the package's own games: choose another name")
    _registered[game.name] = game
    return game


def load_game(spec: GameSpec) -> Game:
    """The game that the user means. From then on `find_game` knows its name."""
    if isinstance(spec, Game):
        return spec if spec.name in BUILT_IN and spec is find_game(spec.name) else add_game(spec)
    if isinstance(spec, os.PathLike) or (isinstance(spec, str) and spec.lower().endswith(".py")):
        return _run(read_code(Path(spec), "game"))
    if not isinstance(spec, str) or spec in game_names():
        return find_game(spec)
    for entry in entry_points(group=ENTRY_POINTS, name=spec):
        where = f"the installed game {spec} ({entry.value})"
        with explained(where):
            found = entry.load()
        game = _game_in(found, where)
        if game.name != spec:
            raise InputError(f"{where} calls itself {game.name}: give its entry point that name")
        return add_game(game)
    near = (f"{spec}.py", os.path.join(str(spec), f"{Path(str(spec)).name}.py"))
    example = next(filter(os.path.isfile, near), "FILE.py")
    advice = f"Name a game of your own by its file: {example}"
    raise UnknownGame(spec, available_names(), advice)


def file_of(game: Game) -> Code | None:
    """It travels with a pickled set-up, so a worker needs no copy."""
    return next((file for file, found in _from_files.items() if found is game), None)


def sent_game(name: str, file: Code | None) -> Game:
    """The game that another process of the user's means."""
    return _run(file) if file else load_game(name)


def spec_of(game: Game) -> str:
    """What names this game in another command."""
    file = file_of(game)
    return file.path if file else game.name


def _run(file: Code) -> Game:
    """Each text runs once, so a file that was edited since gives a new game."""
    with _LOADING:
        remember(file)
        if file not in _from_files:
            _from_files[file] = _game_in(run_code(file), file.path)
        return add_game(_from_files[file])


def _game_in(found: object, where: str) -> Game:
    game = getattr(found, "GAME", found)
    if not isinstance(game, Game):
        raise InputError(f"{where} must define GAME = Game(...), as `meeplegym new` does")
    return game
