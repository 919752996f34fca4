"""Finds games by name: the folders beside this file, and those that users register."""

import importlib
from pathlib import Path

from meeplegym.envs.core.errors import InputError, UnknownName
from meeplegym.envs.core.game import Game

BUILT_IN = tuple(
    sorted(
        p.parent.parent.parent.name
        for p in Path(__file__).parent.glob("*/packs/standard/pack.toml")
    )
)
_registered: dict[str, Game] = {}


def game_names() -> tuple[str, ...]:
    return tuple(sorted({*BUILT_IN, *_registered}))


def find_game(name: str) -> Game:
    if not isinstance(name, str) or name not in game_names():
        raise UnknownName("game", name, game_names())
    return _registered.get(name) or importlib.import_module(f"{__package__}.{name}.game").GAME


def add_game(game: Game) -> None:
    if game.name in BUILT_IN:
        raise InputError(f"{game.name} is one of the package's own games: choose another name")
    _registered[game.name] = game
