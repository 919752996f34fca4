"""The errors that callers see, and the wording that they share."""

import difflib
import operator
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

_MOST_LISTED = 40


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


def unknown(what: str, name: object, valid: Iterable[object]) -> str:
    """Say that a name is unknown, with the nearest valid one and the rest."""
    names = list(map(str, valid))
    near = difflib.get_close_matches(str(name).lower(), names, n=1)
    hint = f" Did you mean {near[0]!r}?" if near else ""
    more = f" and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else ""
    return (
        f"unknown {what} {name!r}.{hint} Valid: {', '.join(names[:_MOST_LISTED]) or 'none'}{more}"
    )


def whole_number(name: str, value: Any, low: int, high: int = (1 << 63) - 1) -> int:
    """A caller's integer argument, checked."""
    if isinstance(value, bool) or not hasattr(value, "__index__") or not low <= value <= high:
        span = (
            f"from {low} to {high}"
            if high < 1 << 62 or (isinstance(value, int) and value > high)
            else f"of at least {low}"
        )
        raise InputError(f"{name} must be a whole number {span}, not {value!r}")
    return operator.index(value)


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
