"""Observations: named fields, declared once, and the view that a game writes them to."""

import math
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from typing import Annotated, NamedTuple

from meeplegym.envs.core.axes import Axis, Labelled, Members
from meeplegym.envs.core.bits import clamp
from meeplegym.envs.core.intrinsics import at, unit_float
from meeplegym.envs.core.limits import MAX_FEATURE_BLOCKS, MAX_FEATURES
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.records import NONE, Record, i32, i64

MAX_AXES = 3
_COMMON_BLOCKS = 2
"""The fields that the core adds to every full observation."""
_LISTED = 256
"""Whole numbers up to this size are scaled by looking them up, which is quicker."""


@cache
def _scaled_numbers(scale: float) -> tuple[float, ...]:
    return tuple(unit_float(number * (1 / scale)) for number in range(-_LISTED, _LISTED + 1))


@dataclass(frozen=True, eq=False)
class Feature:
    number: int
    name: str
    meaning: str
    axes: tuple[Labelled, ...]
    scale: float
    full: bool = False
    """Whether it is only in the full observation."""

    @cached_property
    def fixed_strides(self) -> tuple[int, ...]:
        """Each axis's stride, for compiling in, or 0 if it depends on the pack."""
        lengths = [(isinstance(axis, Axis) and axis.fixed_length) or 0 for axis in self.axes]
        return tuple(math.prod(lengths[axis + 1 :]) for axis in range(MAX_AXES))

    @cached_property
    def places(self) -> tuple[tuple[int, ...], ...]:
        """For each axis, where each index lies on it, or nothing if the index is its place."""
        tables = [axis.places if isinstance(axis, Members) else () for axis in self.axes]
        tables += [()] * (MAX_AXES - len(tables))
        return tuple(() if table == tuple(range(len(table))) else table for table in tables)

    @cached_property
    def scaled_numbers(self) -> tuple[float, ...]:
        """From -_LISTED up, or none if larger numbers would not be clipped."""
        return _scaled_numbers(self.scale) if abs(self.scale) < _LISTED else ()

    def names(self, pack: Pack) -> tuple[str, ...]:
        cells = product(*(axis.labels(pack) for axis in self.axes))
        return tuple(":".join((self.name, *cell)) for cell in cells)


class Features(list[Feature]):
    def add(
        self, name: str, meaning: str, *axes: Labelled, scale: float = 1, full: bool = False
    ) -> Feature:
        """Declare a field with up to three axes. Values are divided by `scale` and clipped.

        A `full` field is only in the full observation, and only `observe_full` may write it.
        """
        if len(axes) > MAX_AXES or len(self) == MAX_FEATURE_BLOCKS:
            raise TypeError(f"{name}: at most {MAX_AXES} axes and {MAX_FEATURE_BLOCKS} fields")
        self.append(Feature(len(self), name, meaning, axes, scale, full))
        return self[-1]


class FeatureGroup(NamedTuple):
    """One field of an observation: `observation[group.slice].reshape(group.shape)`."""

    slice: slice
    shape: tuple[int, ...]
    axes: tuple[str, ...]
    labels: tuple[tuple[str, ...], ...]
    """For each axis, what its indices stand for."""
    meaning: str


class Block(Record):
    """Where one feature lies in the vector."""

    start: i32
    lengths: Annotated[list[i32], MAX_AXES]
    strides: Annotated[list[i32], MAX_AXES]


class Layout(Record):
    size: i32
    full: bool
    hears: bool
    """Whether a full observation has its last events. A network that ignores them is spared."""
    blocks: Annotated[list[Block], MAX_FEATURE_BLOCKS + _COMMON_BLOCKS]


class Floats(Record):
    values: Annotated[list[float], MAX_FEATURES]


def _shows(feature: Feature, a: int, b: int, c: int) -> bool:
    if feature.places[0] and feature.places[0][a] == NONE:
        return False
    if feature.places[1] and feature.places[1][b] == NONE:
        return False
    return not (feature.places[2] and feature.places[2][c] == NONE)


class View(Record):
    """One seat's observation as it is being written. It starts as zeros."""

    values_address: i64
    layout_address: i64

    def _index(self, feature: Feature, a: int, b: int, c: int) -> int:
        block = at(Layout, self.layout_address).blocks[feature.number]
        if feature.places[0]:
            a = feature.places[0][a]
        if feature.places[1]:
            b = feature.places[1][b]
        if feature.places[2]:
            c = feature.places[2][c]
        assert 0 <= a < block.lengths[0], "a feature's first index is off its axis"
        assert 0 <= b < block.lengths[1], "a feature's second index is off its axis"
        assert 0 <= c < block.lengths[2], "a feature's third index is off its axis"
        first = feature.fixed_strides[0] or block.strides[0]
        second = feature.fixed_strides[1] or block.strides[1]
        return block.start + a * first + b * second + c

    def flag(self, feature: Feature, a: int = 0, b: int = 0, c: int = 0) -> None:
        if _shows(feature, a, b, c):
            at(Floats, self.values_address).values[self._index(feature, a, b, c)] = 1.0

    def put(self, feature: Feature, value: int | float, a: int = 0, b: int = 0, c: int = 0) -> None:
        if isinstance(value, int) and feature.scaled_numbers:
            scaled = feature.scaled_numbers[clamp(value, -_LISTED, _LISTED) + _LISTED]
        else:
            scaled = unit_float(value * (1 / feature.scale))
        if _shows(feature, a, b, c):
            at(Floats, self.values_address).values[self._index(feature, a, b, c)] = scaled

    def write(self, feature: Feature, value: float, a: int = 0, b: int = 0, c: int = 0) -> None:
        """Like `put`, for a value that is already within -1 and 1."""
        at(Floats, self.values_address).values[self._index(feature, a, b, c)] = value

    def add(self, feature: Feature, value: float, a: int = 0, b: int = 0, c: int = 0) -> None:
        """Count into a field, as for the copies of a card in a pile."""
        if _shows(feature, a, b, c):
            values, index = at(Floats, self.values_address).values, self._index(feature, a, b, c)
            values[index] = unit_float(values[index] + value * (1 / feature.scale))
