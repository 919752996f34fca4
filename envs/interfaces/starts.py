"""Where a game starts: a seed's deal, another env's position or a saved game."""

import difflib
import os
import warnings
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from meeplegym.envs.core.chance import MAX_SEED
from meeplegym.envs.core.errors import InputError, brief, whole_number
from meeplegym.envs.core.options import SHARED
from meeplegym.envs.core.records import NONE
from meeplegym.envs.runtime import saves
from meeplegym.envs.runtime.engine import Mode
from meeplegym.envs.runtime.position import Position
from meeplegym.envs.runtime.setup import Setup

_OF_RESET = ("game", "position")
_OF_MAKE = (*SHARED, "engine", "observation", "on_illegal", "opponents", "seats", "shaping")
_NEAR = 0.8
"""How alike a key and a name must be for the key to count as a slip."""


class Start(NamedTuple):
    """What `reset`'s options ask for."""

    game: int | None = None
    position: Position | None = None


def read_start(setup: Setup, options: object) -> Start:
    if options is None:
        return Start()
    if not isinstance(options, Mapping):
        raise InputError(f"options must be a dict, not {brief(options)}")
    game, source = options.get("game"), options.get("position")
    if game is not None and source is not None:
        raise InputError("options may give a game or a position, not both")
    for key in options:
        if isinstance(key, str) and key not in _OF_RESET:
            _warn_of(key, setup)
    return Start(
        None if game is None else whole_number("game", game, 0, 1 << 62),
        None if source is None else position_for(setup, find_position(source)),
    )


def _warn_of(key: str, setup: Setup) -> None:
    """Other keys pass in silence: wrappers and PettingZoo's tests send their own."""
    names = [*_OF_RESET, "seed", *_OF_MAKE, *setup.game.options.model_fields]
    for name in difflib.get_close_matches(key[:100].lower(), names, n=1, cutoff=_NEAR):
        if name in _OF_RESET:
            advice = f"did you mean {name!r}?"
        elif name == "seed":
            advice = "give it as reset(seed=...)"
        else:
            advice = f"set it when you make the env, as in make({setup.game.name!r}, {name}=...)"
        warnings.warn(f"reset ignores the option {brief(key)}: {advice}", stacklevel=4)


def next_deal(
    last: tuple[int, int] | None, seed: int | None, game: int | None, new_seed: Callable[[], int]
) -> tuple[int, int]:
    """A seed starts at its game 0. Without one, the last seed goes on to its next game."""
    if seed is not None:
        seed, following = whole_number("seed", seed, 0), 0
    else:
        seed, following = (last[0], (last[1] + 1) % MAX_SEED) if last else (new_seed(), 0)
    return seed, following if game is None else game


def find_position(source: Any) -> Position:
    """That of an env, however it is wrapped, or of a saved game."""
    if isinstance(source, str | os.PathLike):
        return saves.load(source)[0]
    position = getattr(getattr(source, "unwrapped", None), "position", source)
    if not isinstance(position, Position):
        raise InputError(f"a position is an env or the path of a saved game, not {brief(source)}")
    return position


def position_for(setup: Setup, position: Position) -> Position:
    """A copy to play on from under `setup`.

    A saved game may have been edited, so only what the fast engine made goes back to it.
    """
    own = position.setup
    if own.game.name != setup.game.name:
        raise InputError(f"the position is of {own.game.name}, not {setup.game.name}")
    if own.options != setup.options:
        wanted = setup.option_values
        odd = [
            f"{key}={value!r}" for key, value in own.option_values.items() if wanted[key] != value
        ]
        raise InputError(f"the position has other options: make this env with {', '.join(odd)}")
    if own.pack.hash != setup.pack.hash:
        raise InputError("the position has other cards: make this env with its content and patch")
    twin = position.clone(setup if own.mode is Mode.FAST else setup.checked)
    if twin.seat == NONE:
        raise InputError("the position's game is over")
    return twin
