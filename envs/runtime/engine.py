"""Runs entry points in one of three ways: compiled, compiled with checks, or interpreted."""

import copy
import ctypes
import enum
import os
import sys
import threading
import traceback
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any, NoReturn

from meeplegym.envs.compiler import native
from meeplegym.envs.compiler.faults import Faults, Where
from meeplegym.envs.compiler.program import Entry
from meeplegym.envs.core.errors import EngineFault, UnknownName
from meeplegym.envs.core.game import Game
from meeplegym.envs.core.intrinsics import at
from meeplegym.envs.runtime import entries

Call = Callable[[int, int, int, int, int], int]
_SIGNATURE = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * 5)
_QUICK_SIGNATURE = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_void_p] * 5)
"""ctypes converts these arguments in half the time, but takes no NumPy integer for one."""
_PACKAGE = "meeplegym."
_BUILDING = threading.RLock()


class Mode(enum.StrEnum):
    FAST = "fast"
    CHECKED = "checked"
    INTERPRETED = "interpreted"

    @classmethod
    def read(cls, name: str | None) -> "Mode":
        name = (os.environ.get("MEEPLEGYM_ENGINE") or cls.FAST) if name is None else name
        if not isinstance(name, str) or name not in list(cls):
            raise UnknownName("engine", name, cls)
        return cls(name)


class Unit:
    """Entry points that are built together. Each takes five integers and returns one.

    `calls` are for Python and `addresses` for drivers. A negative result goes to `fail`.
    """

    def __init__(
        self, title: str, table: Mapping[str, Entry], mode: Mode, cached: bool, origin: str = ""
    ) -> None:
        """`cached` entries are built by the module `origin`, so that its sources identify them."""
        self.calls: dict[str, Call]
        self.quick_calls: dict[str, Call]
        self._faults = Faults()
        self._raised = threading.local()
        if mode is Mode.INTERPRETED:
            self.calls = {name: self._interpreted(entry) for name, entry in table.items()}
            self.quick_calls = self.calls
            callbacks = {name: _SIGNATURE(call) for name, call in self.calls.items()}
            self._owner: object = callbacks
            self.addresses = {
                name: ctypes.cast(callback, ctypes.c_void_p).value or 0
                for name, callback in callbacks.items()
            }
            return
        origins = (__name__, origin) if cached else ()
        library = native.build(title, table, mode is Mode.CHECKED, origins)
        self._owner, self._faults, self.addresses = library, library.faults, library.addresses
        self.calls = {name: _SIGNATURE(address) for name, address in self.addresses.items()}
        self.quick_calls = {name: _QUICK_SIGNATURE(x) for name, x in self.addresses.items()}
        for call in (*self.calls.values(), *self.quick_calls.values()):
            vars(call)["owner"] = library  # a call may outlive its unit

    def _interpreted(self, entry: Entry) -> Call:
        integers = entry.integers

        def call(state: int, content: int, a: int, b: int, c: int) -> int:
            records = at(entry.state, state), at(entry.content, content)
            try:
                return int(entry.function(*entry.constants, *records, *(a, b, c)[:integers]) or 0)
            except BaseException as error:  # it cannot cross a driver, so `fail` raises it
                self._raised.error = error
                return -1

        return call

    def calling(self, game: "Unit", names: Mapping[str, str]) -> "Unit":
        """Some entries under other names, for code whose only faults are those of a game's."""
        unit = copy.copy(game)
        unit.calls = {name: self.calls[own] for name, own in names.items()}
        unit.addresses = {name: self.addresses[own] for name, own in names.items()}
        unit._owner = self, game
        return unit

    def fail(self, result: int, where: str) -> NoReturn:
        error = self._raised.__dict__.pop("error", None)
        if error is not None and not isinstance(error, Exception):
            raise error
        cause = _describe(error) if error else self._faults.describe(-result)
        raise EngineFault(f"{cause}; in {where}") from error


def _describe(error: BaseException) -> str:
    """An error of interpreted rules, at the line that compiled ones would name."""
    trail = [
        Where.of(frame.f_globals.get("__name__", ""), code.co_filename, line, code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if (code := frame.f_code).co_filename != enum.__file__
    ]
    where = next((where for where in reversed(trail) if not where.in_helper), trail[-1])
    return f"{type(error).__name__}: {error} ({where.text})"


@cache
def _unit(game: Game, mode: Mode, player: Any) -> Unit:
    rules, origin = game.rules, f"{_PACKAGE}envs.{game.name}.game"
    # Only a game of the package's own, unchanged, is identified by its sources.
    cached = getattr(sys.modules.get(origin), "GAME", None) is game
    title = game.title + (" with checks" if mode is Mode.CHECKED else "")
    if player is None:
        table = {
            f.__name__: Entry(f, (rules,), rules.state, rules.content) for f in entries.GAME_ENTRIES
        }
        return Unit(title, table, mode, cached, origin)
    name, function, constants = player
    table = {"choose": Entry(function, constants, rules.state, rules.content)}
    if function is entries.choose:
        table["choose_by_key"] = replace(table["choose"], function=entries.choose_by_key)
    return Unit(f"the {name} player of {title}", table, mode, cached, origin)


def game_unit(game: Game, mode: Mode) -> Unit:
    with _BUILDING:
        return _unit(game, mode, None)


def player_unit(game: Game, mode: Mode, name: str, function: Any, *constants: object) -> Unit:
    """Builds `function(*constants, state, content, noise, seed, setting) -> option`."""
    with _BUILDING:
        return _unit(game, mode, (name, function, constants))
