"""Axes give names to the numbers that actions, observations, events and metrics are made of."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import Any, Protocol

from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.records import NONE


class Labelled(Protocol):
    """An `Axis`, or a pack's `Table`."""

    @property
    def name(self) -> str: ...

    def labels(self, pack: Pack) -> tuple[str, ...]:
        """Stable identifiers, one for each number from 0."""

    def words(self, pack: Pack) -> tuple[str, ...]:
        """The same things as a player would read them."""


class Axis:
    """Labels are a list, an IntEnum that counts from 0, or a function of the pack alone.

    Members of an IntEnum in a list are labelled by their names.
    """

    def __init__(
        self,
        name: str,
        labels: Sequence[object] | type[IntEnum] | Callable[[Pack], Sequence[str]],
        words: Sequence[str] | Callable[[Pack], Sequence[str]] | None = None,
    ) -> None:
        if isinstance(labels, type) and issubclass(labels, IntEnum):
            labels = [labels(number) for number in range(max(labels) + 1)]
        if not callable(labels):
            labels = [x.name.lower() if isinstance(x, IntEnum) else x for x in labels]
        self.name, self._words = name, words
        self._labels: Any = labels

    @property
    def fixed_length(self) -> int | None:
        """The number of labels, unless it depends on the pack."""
        return None if callable(self._labels) else len(self._labels)

    def labels(self, pack: Pack) -> tuple[str, ...]:
        return tuple(map(str, self._labels(pack) if callable(self._labels) else self._labels))

    def words(self, pack: Pack) -> tuple[str, ...]:
        if self._words is None:
            return tuple(label.replace("_", " ") for label in self.labels(pack))
        return tuple(self._words(pack) if callable(self._words) else self._words)


class Members(Axis):
    """Some members of an IntEnum. Rules index it by the member, and any other is not shown."""

    def __init__(
        self, name: str, members: Sequence[IntEnum], words: Sequence[str] | None = None
    ) -> None:
        enum = type(members[0])
        numbers = range(max(enum) + 1)
        names = {int(member): member.name.lower().replace("_", " ") for member in enum}
        super().__init__(name, members, words or [names.get(number, "") for number in numbers])
        places = {int(member): place for place, member in enumerate(members)}
        self.places = tuple(places.get(number, NONE) for number in numbers)
        """By a member's number, its place on the axis or NONE."""
