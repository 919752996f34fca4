"""The values that a sweep or a search may give to numbers in a pack."""

import math
from collections.abc import Iterable, Mapping

from meeplegym.envs.core.errors import InputError, UnknownName, whole_number
from meeplegym.envs.core.packs.patch import numbers
from meeplegym.envs.runtime.setup import Setup

Ranges = dict[str, list[int]]
_MOST_VALUES = 1000
_LARGEST = 1 << 31


def read_ranges(setup: Setup, vary: Mapping[str, str | Iterable[int]]) -> Ranges:
    """Each is a list of whole numbers, or text: `40:70:5` with both ends, `1:4` or `1,2,5`."""
    if not isinstance(vary, Mapping) or not vary:
        raise InputError("name a number to vary, as in --vary PATH=LOW:HIGH:STEP")
    known, ranges = numbers(setup.pack), {}
    for path, given in vary.items():
        if path not in known:
            row = ".".join(str(path).split(".")[:2]) + "."
            near = [other for other in known if other.startswith(row)]
            raise UnknownName("number", path, near or known)
        listed = _parse(path, given) if isinstance(given, str) else given
        values: set[int] = set()
        for value in listed if isinstance(listed, Iterable) else [listed]:
            values.add(whole_number(path, value, -_LARGEST, _LARGEST))
            if len(values) > _MOST_VALUES:
                raise InputError(f"{path} has over {_MOST_VALUES} values: take larger steps")
        if len(values) < 2:
            raise InputError(f"{path} needs at least two values to vary, not {given!r}")
        ranges[path] = sorted(values)
    return ranges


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


def range_text(values: list[int]) -> str:
    step = values[1] - values[0]
    if values == list(range(values[0], values[-1] + 1, step)):
        return f"{values[0]}:{values[-1]}:{step}"
    return ",".join(map(str, values))


def combinations(ranges: Ranges) -> int:
    return math.prod(map(len, ranges.values()))


def point_text(point: Mapping[str, object]) -> str:
    return ", ".join(f"{path} = {value}" for path, value in point.items())
