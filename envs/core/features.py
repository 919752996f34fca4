"""Observations: named fields, declared once, and the view that a game writes them to."""

from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING, Annotated

from meeplegym.envs.core.axes import Labelled
from meeplegym.envs.core.intrinsics import at
from meeplegym.envs.core.limits import MAX_FEATURE_BLOCKS, MAX_FEATURES
from meeplegym.envs.core.records import Record, i32, i64

if TYPE_CHECKING:
    from meeplegym.envs.core.packs.pack import Pack

MAX_AXES = 3


@dataclass(frozen=True, eq=False)
class Feature:
    number: int
    name: str
    meaning: str
    axes: tuple[Labelled, ...]
    scale: float

    def names(self, pack: "Pack") -> tuple[str, ...]:
        cells = product(*(axis.labels(pack) for axis in self.axes))
        return tuple(":".join((self.name, *cell)) for cell in cells)


class Features(list[Feature]):
    def add(self, name: str, meaning: str, *axes: Labelled, scale: float = 1) -> Feature:
        """Declare a field with up to three axes. Values are divided by `scale` and clipped."""
        if len(axes) > MAX_AXES or len(self) == MAX_FEATURE_BLOCKS:
            raise TypeError(f"{name}: at most {MAX_AXES} axes and {MAX_FEATURE_BLOCKS} fields")
        self.append(Feature(len(self), name, meaning, axes, scale))
        return self[-1]


class Block(Record):
    """Where one feature lies in the vector."""

    start: i32
    lengths: Annotated[list[i32], MAX_AXES]
    strides: Annotated[list[i32], MAX_AXES]


class Layout(Record):
    size: i32
    blocks: Annotated[list[Block], MAX_FEATURE_BLOCKS]


class Floats(Record):
    values: Annotated[list[float], MAX_FEATURES]


class View(Record):
    """One seat's observation as it is being written. It starts as zeros."""

    values_address: i64
    layout_address: i64

    def _index(self, feature: Feature, a: int, b: int, c: int) -> int:
        block = at(Layout, self.layout_address).blocks[feature.number]
        assert 0 <= a < block.lengths[0], "a feature's first index is off its axis"
        assert 0 <= b < block.lengths[1], "a feature's second index is off its axis"
        assert 0 <= c < block.lengths[2], "a feature's third index is off its axis"
        return block.start + a * block.strides[0] + b * block.strides[1] + c * block.strides[2]

    def flag(self, feature: Feature, a: int = 0, b: int = 0, c: int = 0) -> None:
        at(Floats, self.values_address).values[self._index(feature, a, b, c)] = 1.0

    def put(self, feature: Feature, value: float, a: int = 0, b: int = 0, c: int = 0) -> None:
        scaled = max(-1.0, min(1.0, value * (1 / feature.scale)))
        at(Floats, self.values_address).values[self._index(feature, a, b, c)] = scaled

    def add(self, feature: Feature, value: float, a: int = 0, b: int = 0, c: int = 0) -> None:
        """Count into a field, as for the copies of a card in a pile."""
        values, index = at(Floats, self.values_address).values, self._index(feature, a, b, c)
        values[index] = max(-1.0, min(1.0, values[index] + value * (1 / feature.scale)))
