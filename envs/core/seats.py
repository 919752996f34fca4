"""Seats, sets of them, and turn order."""

from collections.abc import Iterator
from typing import NewType

from meeplegym.envs.core.bits import Bits, each
from meeplegym.envs.core.limits import MAX_SEATS

Seat = NewType("Seat", int)


class Seats(Bits):
    """A set of seats."""


NOBODY = Seats(0)


def clockwise(members: int, start: int, seats: int = MAX_SEATS) -> Iterator[Seat]:
    """A set of seats in turn order, from `start` round the table.

    Members from `seats` up sit nowhere, like monsters, and come last.
    """
    # The seats before the start move up by a lap, so that one pass meets all in order.
    seated, earlier = members & Seats.below(seats), members & Seats.below(start)
    for place in each(seated & ~earlier | (earlier | members & ~seated) << seats):
        yield Seat(place if place < seats else place - seats)


def next_in_turn(members: int, seat: int) -> Seat:
    """The first of a set of seats that is not empty, clockwise after a seat. It may be that one."""
    return next(clockwise(members, seat + 1))


def rivals(seat: int, seats: int) -> Iterator[Seat]:
    """The other seats of a table of so many, clockwise."""
    yield from clockwise(Seats.below(seats) & ~Seats.only(seat), seat)
