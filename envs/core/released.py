"""The shapes that users' networks were trained on, which a game's code may outgrow."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum

from meeplegym.envs.core.axes import Members
from meeplegym.envs.core.piles import Pile
from meeplegym.envs.core.records import NONE, Array, Kind, Scalar, Struct

_GAP = "-"
_SIZE = "i16"
"""The width of a pile's size."""


@dataclass(frozen=True, eq=False)
class Released:
    """A game's enums and state as they were released, by name.

    The default observation, actions and `state()` follow this, so a member, a field or a longer
    array that comes later moves nothing. Only a renamed field is ever edited here.
    """

    enums: Mapping[str, str]
    """Each enum's members in the order of their numbers from 0, with "-" for a gap."""
    records: Mapping[str, str]
    """Each record's fields as `name:kind` or `name:kind[lengths]`, starting from "State"."""

    def members(self, enum: type[IntEnum]) -> tuple[IntEnum, ...]:
        names = self.enums[enum.__name__].upper().split()
        return tuple(enum[name] for name in names if name != _GAP)

    def numbers(self, enum: type[IntEnum]) -> tuple[int, ...]:
        """By a member's present number, its released one, or NONE if it came later."""
        names = self.enums[enum.__name__].upper().split()
        numbers = {int(m): names.index(m.name) if m.name in names else NONE for m in enum}
        return tuple(numbers.get(number, number) for number in range(max(enum) + 1))

    def axis(self, name: str, enum: type[IntEnum], words: Sequence[str] | None = None) -> Members:
        return Members(name, self.members(enum), words)

    def span(self, name: str, first: IntEnum, last: IntEnum) -> Members:
        """An axis of the released members from one to another."""
        members = self.members(type(first))
        return Members(name, members[members.index(first) : members.index(last) + 1])

    def scalars(self, state: Struct) -> Iterator[tuple[str, Scalar, int]]:
        """Each number of the released state: its width then, and its kind and offset now."""
        return self._scalars(state, 0, "State", ())

    def _scalars(
        self, kind: Kind, offset: int, was: str, lengths: tuple[int, ...]
    ) -> Iterator[tuple[str, Scalar, int]]:
        if isinstance(kind, Scalar):
            yield was, kind, offset
        elif isinstance(kind, Array):
            if kind.length < lengths[0]:
                raise TypeError(f"a list of {lengths[0]} {was} was released, and cannot shrink")
            for index in range(lengths[0]):
                yield from self._scalars(
                    kind.item, offset + index * kind.item.size, was, lengths[1:]
                )
        elif issubclass(kind.cls, Pile):
            for name, part in (("size", _SIZE), ("items", was)):
                start, field = kind.fields[name]
                yield from self._scalars(field, offset + start, part, lengths)
        else:
            for text in self.records[was].split():
                name, part, *sizes = re.findall(r"\w+", text)
                if name not in kind.fields:
                    raise TypeError(f"{kind} lost {name}: give its new name in released.py")
                start, field = kind.fields[name]
                yield from self._scalars(field, offset + start, part, tuple(map(int, sizes)))
