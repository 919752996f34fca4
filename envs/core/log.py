"""A game's log: raw events, put into words only when someone reads them."""

import struct
import threading
from dataclasses import dataclass
from typing import NamedTuple

from meeplegym.envs.core.axes import Labelled
from meeplegym.envs.core.bits import has
from meeplegym.envs.core.events import MAX_ARGUMENTS, NUMBER, Event, Journal, Plain
from meeplegym.envs.core.intrinsics import address_of
from meeplegym.envs.core.records import NONE, size_of
from meeplegym.envs.core.setup import Setup

_EVENT = struct.Struct(f"hbb{MAX_ARGUMENTS}h")
_COUNT = struct.Struct("h")
_EVENT_SIZE = size_of(Event)
assert _EVENT.size == _EVENT_SIZE


class Line(NamedTuple):
    text: str
    audience: int
    veiled: str | None

    def read_by(self, seat: int) -> str | None:
        return self.text if seat == NONE or has(self.audience, seat) else self.veiled


class Listener(threading.local):
    """One journal for each thread, emptied after every call."""

    def __init__(self) -> None:
        journal = Journal()
        journal.logging = True
        self.address = address_of(journal)
        self._bytes = journal._buffer
        self._count, self._events = journal.events._offset, journal.events.items._offset  # type: ignore[attr-defined]

    def drain(self) -> bytes:
        data, start = self._bytes, self._events
        (count,) = _COUNT.unpack_from(data, self._count)
        if not count:
            return b""
        _COUNT.pack_into(data, self._count, 0)
        return bytes(data[start : start + count * _EVENT_SIZE])


LISTENER = Listener()


@dataclass
class Log:
    setup: Setup
    worded: tuple[Line, ...] = ()
    raw: bytes = b""

    def lines(self) -> tuple[Line, ...]:
        if self.raw:
            words: dict[Labelled | Plain, tuple[str, ...]] = {Plain.SEAT: self.setup.seat_names}
            self.worded += tuple(self._line(words, *e) for e in _EVENT.iter_unpack(self.raw))
            self.raw = b""
        return self.worded

    def read_by(self, seat: int) -> list[str]:
        return [text for line in self.lines() if (text := line.read_by(seat))]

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

        kind = self.setup.game.events[number]
        arguments, actor = list(map(word, kind.arguments, values)), word(Plain.SEAT, seat)
        veiled = kind.veiled and kind.veiled.format(*arguments, seat=actor)
        return Line(kind.text.format(*arguments, seat=actor), audience, veiled)
