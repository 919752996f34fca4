"""The values that a sweep or a search may give to a pack's numbers and a game's options."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from meeplegym.balance.versions import OPTIONS, Versions, is_option
from meeplegym.envs.core.errors import InputError, UnknownName, whole_number
from meeplegym.envs.core.option_text import option_text, option_value

Ranges = dict[str, list[Any]]
_ITEM = re.compile(r"\[[^]]*]|[^,\s]+")
"""One of an option's values, which may itself be a list in square brackets."""
_MOST_VALUES = 1000
_LARGEST = 1 << 31


def read_ranges(versions: Versions, vary: Mapping[str, str | Iterable[Any]]) -> Ranges:
    """Each is a list, or text: `40:70:5` with both ends, `1:4` or `1,2,5`."""
    if not isinstance(vary, Mapping) or not vary:
        raise InputError("name a number to vary, as in --vary PATH=LOW:HIGH:STEP")
    known, ranges = versions.values, {}
    for path, given in vary.items():
        if path not in known:
            row = OPTIONS if is_option(path) else ".".join(str(path).split(".")[:2]) + "."
            near = [other for other in known if other.startswith(row)]
            raise UnknownName("option" if is_option(path) else "number", path, near or known)
        values: list[Any] = []
        for value in _values(path, given):
            values += [value] * (value not in values)
            if len(values) > _MOST_VALUES:
                raise InputError(f"{path} has over {_MOST_VALUES} values: take larger steps")
        if len(values) < 2:
            raise InputError(f"{path} needs at least two values to vary, not {given!r}")
        ranges[path] = sorted(values) if are_numbers(values) else values
    return ranges


def _values(path: str, given: str | Iterable[Any]) -> Iterator[Any]:
    if isinstance(given, str) and is_option(path) and ":" not in given:
        given = map(option_value, _ITEM.findall(given))
    elif isinstance(given, str):
        given = _parse(path, given)
    for value in given if isinstance(given, Iterable) else [given]:
        if is_option(path) and isinstance(value, str | bool | list | tuple):
            yield tuple(value) if isinstance(value, list) else value
        else:
            yield whole_number(path, value, -_LARGEST, _LARGEST)


def are_numbers(values: Iterable[Any]) -> bool:
    return all(type(value) is int for value in values)


def _parse(path: str, text: str) -> Iterable[int]:
    try:
        match [int(part) for part in text.split(":")] if ":" in text else None:
            case None:
                return [int(part) for part in text.split(",")]
            case [low, high]:
                return range(low, high + 1)
            case [low, high, step] if step > 0:
                return range(low, high + 1, step)
    except ValueError:
        pass
    raise InputError(
        f"{path} takes whole numbers as LOW:HIGH, LOW:HIGH:STEP or A,B,C; not {text!r}"
    )


def range_text(values: list[Any]) -> str:
    if are_numbers(values):
        step = values[1] - values[0]
        if values == list(range(values[0], values[-1] + 1, step)):
            return f"{values[0]}:{values[-1]}:{step}"
    return ",".join(map(option_text, values))


def plain(point: Mapping[str, Any]) -> dict[str, Any]:
    """As cells of a table: a number, or else text."""
    return {path: v if type(v) is int else option_text(v) for path, v in point.items()}


def combinations(ranges: Ranges) -> int:
    return math.prod(map(len, ranges.values()))


def point_text(point: Mapping[str, object]) -> str:
    return ", ".join(f"{path} = {value}" for path, value in point.items())
