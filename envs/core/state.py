"""The part of a game's state that the core keeps, and what rules may ask of it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from meeplegym.envs.core.actions import act_of, item_of, option
from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.chance import Stream
from meeplegym.envs.core.events import MOST_BETWEEN_DECISIONS, EventKind, Heard, Journal, Tally
from meeplegym.envs.core.frames import FrameBase
from meeplegym.envs.core.intrinsics import at, new_item, viewed_like
from meeplegym.envs.core.limits import EVERYONE, MAX_OPTIONS, MAX_SEATS, MAX_SLOTS, MAX_STREAMS
from meeplegym.envs.core.packs.schema import Table
from meeplegym.envs.core.piles import Pile
from meeplegym.envs.core.records import Record, i8, i16, i32, i64

F = TypeVar("F", bound=FrameBase)

WIN, DRAW, LOSS = 1, 0, -1
_FILTER_BITS = 63
_LINE_BITS = 16


class Flow(Record):
    over: bool
    end_reason: i8
    seat: i8
    """Who is being asked. This is the referee's knowledge: observations must use `is_asked`."""
    rewards: Annotated[list[i8], MAX_SEATS]
    remembering: i8
    """The set of seats whose `heard` is kept up, which a full observation needs."""
    older: i16
    """How many frames were pending when the running step began, and 0 between steps."""
    decisions: Annotated[list[i32], MAX_SEATS]
    journal: i64
    """The listener's address while an entry point runs, else 0."""
    offered: i64
    """A one-word filter that spares most offers a search for a duplicate."""
    options: Annotated[Pile[i32], MAX_OPTIONS]
    streams: Annotated[list[Stream], MAX_STREAMS]
    kept: Annotated[list[list[i16]], MAX_SLOTS, MAX_SEATS]
    """What the common script words keep, by slot and seat."""
    heard: Annotated[list[Heard], MAX_SEATS]


class StateBase(Record):
    """A game's state adds `frames`, a pile of its own frames, and whatever else it needs."""

    flow: Flow
    if TYPE_CHECKING:
        frames: Pile[Any]

    # Scheduling

    def then(self, work: int | FrameBase, seat: int | None = None) -> None:
        """Schedule a frame, or an operation that needs no more than a seat.

        What one step schedules runs in that order, before all that was pending already.
        """
        if isinstance(work, int):
            frame = new_item(self.frames.items)
            frame.op = work
            if seat is not None:
                frame.seat = seat
            self.frames.push(frame)
        else:
            self.frames.push(work)

    def carry_on(self, op: int, frame: F) -> F:
        """Schedule more work with the same arguments. Returns the new frame, to change some."""
        self.frames.push(frame)
        self.frames.top.op = op
        return viewed_like(frame, self.frames.top)

    @property
    def has_scheduled(self) -> bool:
        """Whether the running step has scheduled work, which all that follows must wait for."""
        return len(self.frames) > self.flow.older

    # Asking

    def offer(self, act: int, item: int = 0) -> None:
        """Make an action legal. Offering it again changes nothing."""
        flow, choice = self.flow, option(act, item)
        mark = bit((item + act * 11 & 0xFFFF) % _FILTER_BITS)
        if flow.offered & mark and choice in flow.options:
            return
        flow.offered |= mark
        flow.options.push(choice)

    def offer_all(self, act: int, items: int) -> None:
        """Offer each member of a set."""
        for item in each(items):
            self.offer(act, item)

    def offer_each(self, act: int, items: Pile[int]) -> None:
        """Offer each card of a pile, such as a hand. Copies are one action."""
        for item in items:
            self.offer(act, item)

    def offer_new(self, act: int, item: int = 0) -> None:
        """Like `offer`, for an action that is known not to be on offer yet."""
        self.flow.options.push(option(act, item))

    def offer_if(self, legal: bool, act: int, item: int = 0) -> None:
        """Like `offer_new`, without a branch: a processor guesses badly at what a hand holds."""
        options = self.flow.options
        options.items[options.size] = option(act, item) * legal
        options.size += legal

    def offers(self, act: int, item: int = 0) -> bool:
        return option(act, item) in self.flow.options

    def options(self) -> Iterator[tuple[int, int]]:
        """The kind and item of each legal action, in the order offered."""
        for choice in self.flow.options:
            yield act_of(choice), item_of(choice)

    def is_asked(self, seat: int) -> bool:
        """Whether the top frame is a question to this seat, who alone may see it."""
        return self.flow.seat == seat and seat >= 0

    # Chance and the end

    def stream(self, purpose: int) -> Stream:
        return self.flow.streams[purpose]

    def finish(self, reason: int, winners: int, drawers: int = 0) -> None:
        """End the game once the running step returns. The arguments are sets of seats."""
        self.flow.over = True
        self.flow.end_reason = reason
        for seat in range(MAX_SEATS):
            standing = DRAW if has(drawers, seat) else LOSS
            self.flow.rewards[seat] = WIN if has(winners, seat) else standing

    # Telling listeners

    def emit(
        self,
        kind: EventKind,
        seat: int = -1,
        a: int = 0,
        b: int = 0,
        c: int = 0,
        d: int = 0,
        to: int = EVERYONE,
    ) -> None:
        if self.flow.journal | self.flow.remembering:
            lines = kind.heard_as << _LINE_BITS | kind.veiled_as
            _tell(self.flow, lines << _LINE_BITS | kind.number, seat, a, b, c, d, to & EVERYONE)

    def note_offered(self, table: Table[Any], row: int, seat: int) -> None:
        """Count that a seat had the chance to use a card."""
        if self.flow.journal:
            _tally(at(Journal, self.flow.journal), table.number, row, seat).offered = True

    def note_used(self, table: Table[Any], row: int, seat: int) -> None:
        """Count that a card took effect. One that belongs to nobody is noted for seat 0."""
        if self.flow.journal:
            tally = _tally(at(Journal, self.flow.journal), table.number, row, seat)
            tally.offered = tally.used = True


def _tell(flow: Flow, told: int, seat: int, a: int, b: int, c: int, d: int, to: int) -> None:
    """`told` packs an event's number and lines, which keeps the many calls of this small."""
    lines, number = divmod(told, 1 << _LINE_BITS)
    heard_as, veiled_as = divmod(lines, 1 << _LINE_BITS)
    if flow.journal:
        _log(at(Journal, flow.journal), number, seat, a, b, c, d, to)
    for hearer in each(flow.remembering if veiled_as else flow.remembering & to):
        line = heard_as if has(to, hearer) else veiled_as
        flow.heard[hearer].add(line, to == EVERYONE, seat, (a, b, c, d))


def _log(journal: Journal, kind: int, seat: int, a: int, b: int, c: int, d: int, to: int) -> None:
    journal.scripts.eventful = True
    if not journal.logging:
        return
    journal.told = min(journal.told, MOST_BETWEEN_DECISIONS) + 1
    if journal.told <= MOST_BETWEEN_DECISIONS:
        event = journal.events[journal.told - 1]
        event.kind, event.seat, event.audience = kind, seat, to
        event.arguments[0], event.arguments[1], event.arguments[2], event.arguments[3] = a, b, c, d


def _tally(journal: Journal, table: int, row: int, seat: int) -> Tally:
    assert row >= 0, "a card that is noted must exist"
    return journal.tallies[journal.table_starts[table] + row][seat]
