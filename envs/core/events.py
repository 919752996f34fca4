"""Events: what rules tell logs and card statistics, and who may hear each."""

import re
from dataclasses import dataclass, replace
from enum import Enum, IntEnum, auto
from functools import cache
from string import Formatter
from typing import Annotated, TypeAlias

from meeplegym.envs.core.axes import Labelled
from meeplegym.envs.core.bits import has, set_of
from meeplegym.envs.core.limits import MAX_ROWS, MAX_SEATS, MAX_TABLES
from meeplegym.envs.core.records import NONE, Record, i8, i16, i32
from meeplegym.envs.core.script_counts import ScriptCounts

MAX_ARGUMENTS = 4
HEARD_EVENTS = 16
_PARTS = MAX_ARGUMENTS + 1
"""The arguments of an event, and its seat."""
MOST_BETWEEN_DECISIONS = 1_000_000


class Plain(Enum):
    """The arguments of an event that lie on no axis."""

    NUMBER = auto()
    SEAT = auto()


NUMBER, SEAT = Plain.NUMBER, Plain.SEAT
Form: TypeAlias = tuple[str, tuple[Labelled | Plain, ...]]


@dataclass(frozen=True, eq=False)
class EventKind:
    number: int
    text: str
    arguments: tuple[Labelled | Plain, ...]
    veiled: str | None
    heard_as: int = 0
    """How its audience remembers it: see `_remembered_as`."""
    veiled_as: int = 0


class Events(list[EventKind]):
    def add(self, text: str, *arguments: Labelled | Plain, veiled: str | None = None) -> EventKind:
        """Declare a log line, such as `"{seat} draws {0}."`.

        Seats outside an event's audience read `veiled` instead, or nothing if there is none.
        """
        if len(arguments) > MAX_ARGUMENTS:
            raise TypeError(f"{text!r} has over {MAX_ARGUMENTS} arguments")
        kind = EventKind(len(self), text, arguments, veiled)
        self.append(kind)
        forms = self.forms()
        heard_as, veiled_as = (_remembered_as(words, kind, forms) for words in (text, veiled))
        self[-1] = replace(kind, heard_as=heard_as, veiled_as=veiled_as)
        return self[-1]

    def forms(self) -> list[Form]:
        """The lines that can be heard. Kinds that sound alike are one, so none is told apart."""
        texts = ((text, kind) for kind in self for text in (kind.text, kind.veiled) if text)
        return list(dict.fromkeys(_form(text, kind) for text, kind in texts))


@cache
def _spoken(text: str) -> frozenset[str]:
    fields = (name for _, name, _, _ in Formatter().parse(text) if name)
    return frozenset(re.split(r"\W", name)[0] for name in fields)


def _form(text: str, kind: EventKind) -> Form:
    return text, tuple(axis for n, axis in enumerate(kind.arguments) if str(n) in _spoken(text))


def _remembered_as(text: str | None, kind: EventKind, forms: list[Form]) -> int:
    """A line's form counted from 1, above the set of the parts that it speaks of."""
    if not text:
        return 0
    names = (*map(str, range(MAX_ARGUMENTS)), "seat")
    parts = set_of(part for part, name in enumerate(names) if name in _spoken(text))
    return forms.index(_form(text, kind)) + 1 << _PARTS | parts


class Event(Record):
    kind: i16
    seat: i8
    audience: i8
    arguments: Annotated[list[i16], MAX_ARGUMENTS]


class Audibility(IntEnum):
    PRIVATE = 0
    PUBLIC = 1


class Heard(Record):
    """A ring of the last lines that one seat heard, holding only what their words gave away."""

    newest: i8
    events: Annotated[list[Event], HEARD_EVENTS]
    """A `kind` here is a form counted from 1, and an `audience` an `Audibility`."""

    def before(self, age: int) -> Event:
        return self.events[(self.newest - age) % HEARD_EVENTS]

    def next_place(self) -> int:
        self.newest = (self.newest + 1) % HEARD_EVENTS
        return self.newest

    def add(self, line: int, public: bool, seat: int, arguments: tuple[int, int, int, int]) -> None:
        event = self.events[self.next_place()]
        event.kind, event.audience = line >> _PARTS, public
        event.seat = seat if has(line, MAX_ARGUMENTS) else NONE
        for place, number in enumerate(arguments):
            event.arguments[place] = number * has(line, place)


class Tally(Record):
    offered: bool
    used: bool


class Journal(Record):
    """The listener's buffer. It lies outside the state, so listening changes no game."""

    scripts: ScriptCounts
    logging: bool
    table_starts: Annotated[list[i16], MAX_TABLES]
    tallies: Annotated[list[list[Tally]], MAX_ROWS, MAX_SEATS]
    told: i32
    """The number of events. It stops at one more than there is room for."""
    events: Annotated[list[Event], MOST_BETWEEN_DECISIONS]
