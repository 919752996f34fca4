"""Finds games: the folders beside this file, and users' own.

A user's game is code, so it is imported only by `load_game`, for what the user typed or passed.
A name that comes out of a stored file or a web page goes to `find_game`, which imports none.
"""

import importlib
import linecache
import os
import sys
import threading
import traceback
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from importlib.metadata import entry_points
from importlib.util import decode_source, find_spec, module_from_spec
from pathlib import Path
from typing import NamedTuple, TypeAlias

from meeplegym.envs.core.errors import InputError, UnknownName
from meeplegym.envs.core.game import Game

GameSpec: TypeAlias = str | os.PathLike[str] | Game
"""A name, a Python file that defines `GAME`, or the game itself."""
ENTRY_POINTS = "meeplegym.games"
BUILT_IN = tuple(
    sorted(
        p.parent.parent.parent.name
        for p in Path(__file__).parent.glob("*/packs/standard/pack.toml")
    )
)


class GameFile(NamedTuple):
    """It travels with a pickled set-up, so a worker needs no copy."""

    path: str
    text: str


class UnknownGame(UnknownName):
    def __init__(self, name: object, valid: tuple[str, ...], advice: str) -> None:
        super().__init__("game", name, valid)
        self.args = name, valid, advice

    def __str__(self) -> str:
        name, valid, advice = self.args
        return f"{UnknownName('game', name, valid)}. {advice}"


_registered: dict[str, Game] = {}
_from_files: dict[GameFile, Game] = {}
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
        return _run(_read(Path(spec)))
    if not isinstance(spec, str) or spec in game_names():
        return find_game(spec)
    for entry in entry_points(group=ENTRY_POINTS, name=spec):
        where = f"the installed game {spec} ({entry.value})"
        with _explained(where):
            found = entry.load()
        game = _game_in(found, where)
        if game.name != spec:
            raise InputError(f"{where} calls itself {game.name}: give its entry point that name")
        return add_game(game)
    near = (f"{spec}.py", os.path.join(str(spec), f"{Path(str(spec)).name}.py"))
    example = next(filter(os.path.isfile, near), "FILE.py")
    advice = f"Name a game of your own by its file: {example}"
    raise UnknownGame(spec, available_names(), advice)


def file_of(game: Game) -> GameFile | None:
    return next((file for file, found in _from_files.items() if found is game), None)


def sent_game(name: str, file: GameFile | None) -> Game:
    """The game that another process of the user's means."""
    return _run(file) if file else load_game(name)


def spec_of(game: Game) -> str:
    """What names this game in another command."""
    file = file_of(game)
    return file.path if file else game.name


def _read(path: Path) -> GameFile:
    try:
        return GameFile(str(path.resolve()), decode_source(path.read_bytes()))
    except OSError as error:
        raise InputError(f"cannot read the game {path}: {error.strerror}") from None
    except (SyntaxError, UnicodeDecodeError) as error:
        raise InputError(f"cannot read the game {path}: save it as UTF-8 ({error})") from None


def _run(file: GameFile) -> Game:
    """Each text runs once, so a file that was edited since gives a new game."""
    with _LOADING:
        # Rules are compiled later, from this text, whatever has become of the file by then.
        linecache.cache[file.path] = (0, None, file.text.splitlines(keepends=True), file.path)
        if file not in _from_files:
            name = _module_name(Path(file.path))
            module = module_from_spec(ModuleSpec(name, None, origin=file.path))
            module.__file__, sys.modules[name] = file.path, module
            with _explained(file.path):
                exec(compile(file.text, file.path, "exec"), vars(module))
            _from_files[file] = _game_in(module, file.path)
        return add_game(_from_files[file])


def _module_name(path: Path) -> str:
    """The file may import those beside it, and they it, unless its name is taken."""
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    if path.stem in sys.modules:
        holder = getattr(sys.modules[path.stem], "__file__", None)
    else:
        found = find_spec(path.stem) if path.stem.isidentifier() else None
        holder = found.origin if found else None
    return path.stem if holder == str(path) else f"_game_{zlib.crc32(bytes(path)):08x}"


def _game_in(found: object, where: str) -> Game:
    game = getattr(found, "GAME", found)
    if not isinstance(game, Game):
        raise InputError(f"{where} must define GAME = Game(...), as `meeplegym new` does")
    return game


@contextmanager
def _explained(where: str) -> Iterator[None]:
    """An error in a user's module, with the last line of theirs that led to it."""
    try:
        yield
    except Exception as error:
        lines = [
            f" ({frame.f_code.co_filename}, line {line})"
            for frame, line in traceback.walk_tb(error.__traceback__)
            if frame.f_code.co_name == "<module>"
        ]
        cause = f"{type(error).__name__}: {error}{''.join(lines[-1:])}"
        raise InputError(f"cannot load {where}: {cause}") from error
