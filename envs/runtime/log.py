"""A game's log: raw events, put into words only when someone reads them."""

import struct
import threading
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from meeplegym.envs.core.axes import Labelled
from meeplegym.envs.core.bits import has
from meeplegym.envs.core.events import (
    MAX_ARGUMENTS,
    MOST_BETWEEN_DECISIONS,
    NUMBER,
    Event,
    Journal,
    Plain,
)
from meeplegym.envs.core.intrinsics import address_of
from meeplegym.envs.core.limits import EVERYONE
from meeplegym.envs.core.records import NONE, size_of
from meeplegym.envs.runtime.setup import Setup

_EVENT = struct.Struct(f"hbb{MAX_ARGUMENTS}h")
_EVENT_SIZE = size_of(Event)
assert _EVENT.size == _EVENT_SIZE
_GAP = _EVENT.pack(NONE, NONE, EVERYONE, *[0] * MAX_ARGUMENTS)
_GAP_TEXT = "So much happened before the next decision that the log leaves out the rest."


class Line(NamedTuple):
    text: str
    audience: int
    veiled: str | None

    def read_by(self, seat: int) -> str | None:
        return self.text if seat == NONE or has(self.audience, seat) else self.veiled


class Listener(threading.local):
    """One journal for each thread, emptied after every call."""

    def __init__(self) -> None:
        # NumPy's zeros take no memory until they are written.
        memory = np.zeros(size_of(Journal), np.uint8).data
        journal = Journal.from_buffer(memory)
        journal.logging = True
        self.address = address_of(journal)
        told, events = (Journal._kind.fields[name][0] for name in ("told", "events"))
        self._parts = memory[told:events].cast("i"), memory[events:]

    def drain(self) -> bytes:
        count, events = self._parts
        told, count[0] = count[0], 0
        raw = events[: told * _EVENT_SIZE].tobytes()
        return raw + _GAP if told > MOST_BETWEEN_DECISIONS else raw


LISTENER = Listener()


@dataclass
class Log:
    setup: Setup
    worded: tuple[Line, ...] = ()
    raw: bytes = b""
    _known: dict[int, tuple[tuple[Line, ...], tuple[Line, ...]]] = field(default_factory=dict)
    """For each seat, the lines that `known_to` last read, and what it made of them."""

    def copy(self) -> "Log":
        return Log(self.setup, self.worded, self.raw, self._known.copy())

    def lines(self) -> tuple[Line, ...]:
        if self.raw:
            words: dict[Labelled | Plain, tuple[str, ...]] = {Plain.SEAT: self.setup.seat_names}
            self.worded += tuple(self._line(words, *e) for e in _EVENT.iter_unpack(self.raw))
            self.raw = b""
        return self.worded

    def read_by(self, seat: int) -> list[str]:
        return [text for line in self.lines() if (text := line.read_by(seat))]

    def known_to(self, seat: int) -> tuple[Line, ...]:
        """The lines with no trace of what a seat has not heard. Each is worked out only once."""
        lines, (read, known) = self.lines(), self._known.get(seat, ((), ()))
        if read is not lines:
            if lines[: len(read)] != read:
                read = known = ()
            known += tuple(
                Line(text, EVERYONE if line.audience == EVERYONE else 1 << seat, None)
                for line in lines[len(read) :]
                if (text := line.read_by(seat))
            )
            self._known[seat] = lines, known
        return known

    def _line(
        self,
        words: dict[Labelled | Plain, tuple[str, ...]],
        number: int,
        seat: int,
        audience: int,
        *values: int,
    ) -> Line:
        def word(axis: Labelled | Plain, value: int) -> str | int:
            if axis is NUMBER:
                return value
            if axis not in words and not isinstance(axis, Plain):
                words[axis] = axis.words(self.setup.pack)
            return (
                words[axis][value] if value >= 0 else "nobody" if axis is Plain.SEAT else "nothing"
            )

        if number == NONE:
            return Line(_GAP_TEXT, audience, None)
        kind = self.setup.game.events[number]
        arguments, actor = list(map(word, kind.arguments, values)), word(Plain.SEAT, seat)
        veiled = kind.veiled and kind.veiled.format(*arguments, seat=actor)
        return Line(kind.text.format(*arguments, seat=actor), audience, veiled)
