"""Events: what rules tell logs and card statistics, and who may hear each."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Annotated

from meeplegym.envs.core.axes import Labelled
from meeplegym.envs.core.limits import MAX_ROWS, MAX_SEATS, MAX_TABLES
from meeplegym.envs.core.records import Record, i8, i16, i32

MAX_ARGUMENTS = 4
MOST_BETWEEN_DECISIONS = 1_000_000


class Plain(Enum):
    """The arguments of an event that lie on no axis."""

    NUMBER = auto()
    SEAT = auto()


NUMBER, SEAT = Plain.NUMBER, Plain.SEAT


@dataclass(frozen=True, eq=False)
class EventKind:
    number: int
    text: str
    arguments: tuple[Labelled | Plain, ...]
    veiled: str | None


class Events(list[EventKind]):
    def add(self, text: str, *arguments: Labelled | Plain, veiled: str | None = None) -> EventKind:
        """Declare a log line, such as `"{seat} draws {0}."`.

        Seats outside an event's audience read `veiled` instead, or nothing if there is none.
        """
        if len(arguments) > MAX_ARGUMENTS:
            raise TypeError(f"{text!r} has over {MAX_ARGUMENTS} arguments")
        self.append(EventKind(len(self), text, arguments, veiled))
        return self[-1]


class Event(Record):
    kind: i16
    seat: i8
    audience: i8
    arguments: Annotated[list[i16], MAX_ARGUMENTS]


class Tally(Record):
    offered: bool
    used: bool


class Journal(Record):
    """The listener's buffer. It lies outside the state, so listening changes no game."""

    logging: bool
    table_starts: Annotated[list[i16], MAX_TABLES]
    tallies: Annotated[list[list[Tally]], MAX_ROWS, MAX_SEATS]
    told: i32
    """The number of events. It stops at one more than there is room for."""
    events: Annotated[list[Event], MOST_BETWEEN_DECISIONS]
