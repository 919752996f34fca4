"""The errors that callers see, and the wording that they share."""

import difflib
import operator
import os
import reprlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

_MOST_LISTED = 40
_LONGEST_QUOTE = 200
_DEEPEST_VALUE = 32
_LARGEST_VALUE = 1 << 20
"""Items and characters together."""
_WIDEST_NUMBER = 256


class InputError(ValueError):
    """A caller's mistake. Nothing was changed."""


class IllegalAction(InputError):
    """An action that the seat to act may not take now."""


class UnknownName(InputError):
    """A name that is none of `valid`. The message may list only some of them."""

    def __init__(self, what: str, name: object, valid: Iterable[object]) -> None:
        self.valid = tuple(map(str, valid))
        super().__init__(what, name, self.valid)  # pickle calls the class with these

    def __str__(self) -> str:
        return unknown(*self.args)


class EngineFault(RuntimeError):
    """A rule broke one of the engine's own limits or invariants."""


class _Brief(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxlevel, self.maxstring, self.maxother = 2, _LONGEST_QUOTE, _LONGEST_QUOTE

    def repr_int(self, x: int, level: int) -> str:
        # Python refuses to print a very long number at all.
        return repr(x) if x.bit_length() <= _WIDEST_NUMBER else f"a {x.bit_length()}-bit number"


def brief(value: object) -> str:
    """A caller's value for a message: its `repr`, cut short however large or deep it is."""
    return _Brief().repr(value)[:_LONGEST_QUOTE]


def check_size(name: str, value: object) -> None:
    """Refuse a value that is too large or too deep to read, or that holds itself."""
    level, size = [value], 0
    for _ in range(_DEEPEST_VALUE):
        size += sum(len(x) for x in level if isinstance(x, str | list | tuple | Mapping))
        numbers = (x for x in level if isinstance(x, int))
        if size > _LARGEST_VALUE or any(x.bit_length() > _WIDEST_NUMBER for x in numbers):
            raise InputError(f"{name} is too large: {brief(value)}")
        level = [item for x in level for item in _items(x)]
    if level:
        raise InputError(f"{name} is nested over {_DEEPEST_VALUE} deep: {brief(value)}")


def _items(value: object) -> Iterable[object]:
    if isinstance(value, Mapping):
        return *value, *value.values()
    return value if isinstance(value, list | tuple) else ()


def unknown(what: str, name: object, valid: Iterable[object]) -> str:
    """Say that a name is unknown, with the nearest valid one and the rest."""
    names = list(map(str, valid))
    text = name[:_LONGEST_QUOTE] if isinstance(name, str) else brief(name)
    near = difflib.get_close_matches(text.lower(), names, n=1)
    hint = f" Did you mean {near[0]!r}?" if near else ""
    more = f" and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else ""
    listed = ", ".join(names[:_MOST_LISTED]) or "none"
    return f"unknown {what} {brief(name)}.{hint} Valid: {listed}{more}"


def whole_number(name: str, value: Any, low: int, high: int = (1 << 63) - 1) -> int:
    """A caller's integer argument, checked."""
    try:
        number = None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        number = None
    if number is None or not low <= number <= high:
        span = (
            f"from {low} to {high}"
            if high < 1 << 62 or (isinstance(value, int) and value > high)
            else f"of at least {low}"
        )
        raise InputError(f"{name} must be a whole number {span}, not {brief(value)}")
    return number


def given_path(name: str, value: object) -> Path:
    """A caller's path argument, checked."""
    if not isinstance(value, str | os.PathLike):
        raise InputError(f"{name} must be a path, not {brief(value)}")
    return Path(value)


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Wraps the imports of an optional extra, to say how to add it if it is missing."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(
            f"{error.name} is missing. It comes with the {extra} extra: "
            f'run pip install ".[{extra}]" in a clone of meeplegym'
        ) from None
