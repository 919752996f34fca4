"""Bounded lists inside records: decks, hands, discards, stacks of frames."""

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from meeplegym.envs.core.chance import Stream
from meeplegym.envs.core.intrinsics import count_between, zero_item
from meeplegym.envs.core.records import NONE, Array, Kind, Record, Scalar, Struct

T = TypeVar("T")
_LONG, _COUNTED = 16, 128


class Pile(Record, Generic[T], fields={}):
    """Declared as `Annotated[Pile[i8], capacity]`. The top is the last item.

    Unused places are kept at zero, so equal piles have equal bytes and nothing stale can leak.
    """

    if TYPE_CHECKING:
        size: int
        items: list[T]

    @staticmethod
    @cache
    def sized(item: Kind, capacity: int) -> Struct:
        fields: dict[str, Kind] = {"size": Scalar("h"), "items": Array(item, capacity)}
        pile: Any = type(f"Pile[{item}, {capacity}]", (Pile,), {}, fields=fields)
        layout: Struct = pile._kind
        return layout

    def __len__(self) -> int:
        return self.size

    def __getitem__(self, index: int) -> T:
        assert 0 <= index < self.size, "index outside a pile"
        return self.items[index]

    def __setitem__(self, index: int, item: T) -> None:
        assert 0 <= index < self.size, "index outside a pile"
        self.items[index] = item

    def __iter__(self) -> Iterator[T]:
        index = 0
        while index < self.size:
            yield self.items[index]
            index += 1

    def __repr__(self) -> str:
        return repr(list(self))

    @property
    def full(self) -> bool:
        return self.size == len(self.items)

    @property
    def top(self) -> T:
        return self.items[self.size - 1]

    def _grow(self) -> int:
        if self.full:
            raise OverflowError("a pile or stack is full")
        self.size += 1
        return self.size - 1

    def push(self, item: T) -> None:
        """Put a number, or a copy of a record, on top."""
        self.items[self._grow()] = item

    def add(self) -> T:
        """Put a zeroed record on top and return it, to be filled in."""
        return self.items[self._grow()]

    def insert(self, index: int, item: T) -> None:
        """Index 0 puts the item under the pile."""
        for place in range(self._grow(), index, -1):
            self.items[place] = self.items[place - 1]
        self.items[index] = item

    def drop(self) -> None:
        """Delete the top item."""
        self.size -= 1
        zero_item(self.items, self.size)

    def delete(self, index: int) -> None:
        assert 0 <= index < self.size, "index outside a pile"
        for place in range(index + 1, self.size):
            self.items[place - 1] = self.items[place]
        self.drop()

    def clear(self) -> None:
        for index in range(self.size):
            zero_item(self.items, index)
        self.size = 0

    def extend(self, other: "Pile[T]") -> None:
        for item in other:
            self.push(item)

    def take_all(self, other: "Pile[T]") -> None:
        self.extend(other)
        other.clear()

    # The rest is for piles of numbers.

    def pop(self: "Pile[int]") -> int:
        item = self.top
        self.drop()
        return item

    def take(self: "Pile[int]", index: int) -> int:
        item = self[index]
        self.delete(index)
        return item

    def find(self: "Pile[int]", item: int) -> int:
        """The index of the lowest copy, or NONE."""
        return next((index for index in range(self.size) if self.items[index] == item), NONE)

    def count(self: "Pile[int]", item: int) -> int:
        return sum(other == item for other in self)

    def count_between(self: "Pile[int]", low: int, high: int) -> int:
        """How many items are from `low` to `high`. It tests many at once."""
        return count_between(self.items, self.size, low, high)

    def remove(self: "Pile[int]", item: int) -> None:
        index = self.find(item)
        if index == NONE:
            raise ValueError("the item to remove is not in the pile")
        self.delete(index)

    def insert_sorted(self: "Pile[int]", item: int) -> None:
        """Keep a hand in order, so that it does not record the order of the draws."""
        place = self._grow()
        while place > 0 and self.items[place - 1] > item:
            self.items[place] = self.items[place - 1]
            place -= 1
        self.items[place] = item

    def sort(self: "Pile[int]") -> None:
        unsorted = self.size
        self.size = 0
        for index in range(unsorted):
            self.insert_sorted(self.items[index])

    def shuffle(self: "Pile[int]", stream: Stream) -> None:
        for last in range(self.size - 1, 0, -1):
            other = stream.below(last + 1)
            self.items[last], self.items[other] = self.items[other], self.items[last]

    def shuffle_in(self: "Pile[int]", other: "Pile[int]", stream: Stream) -> None:
        """Shuffle another pile, such as the discards, into this one."""
        self.take_all(other)
        self.shuffle(stream)

    def reshuffle(self: "Pile[int]", stream: Stream) -> None:
        """Shuffle so that the result does not depend on the old order, as resampling needs."""
        if self.size < _LONG or not self._sort_by_counting():
            self.sort()
        self.shuffle(stream)

    def _sort_by_counting(self: "Pile[int]") -> bool:
        """Whether the items were small enough for that."""
        if self.count_between(0, _COUNTED - 1) < self.size:
            return False
        copies, highest, place = [0] * _COUNTED, 0, 0
        for item in self:
            copies[item] += 1
            highest = max(highest, item)
        for item in range(highest + 1):
            for _ in range(copies[item]):
                self.items[place] = item
                place += 1
        return True

    def is_sorted(self: "Pile[int]") -> bool:
        return all(self.items[index - 1] <= self.items[index] for index in range(1, self.size))

    def includes(self: "Pile[int]", part: "Pile[int]") -> bool:
        """Whether this pile has every item of another, in as many copies."""
        return all(part.count(item) <= self.count(item) for item in part)

    def tally(self: "Pile[int]", copies: list[int], change: int = 1) -> None:
        """Count each item into a list, to check that none is lost."""
        for item in self:
            copies[item] += change


def scratch_pile(capacity: int) -> Pile[int]:
    """An empty pile of 16-bit numbers that lasts until the calling rule returns."""
    pile: Any = Pile.sized(Scalar("h"), capacity).cls()
    result: Pile[int] = pile
    return result
