"""The records, tables and small functions that random programs are made of."""

from enum import IntEnum
from typing import Annotated, NamedTuple

from meeplegym.envs.core.chance import Stream
from meeplegym.envs.core.frames import FrameBase
from meeplegym.envs.core.intrinsics import wrapping_add, wrapping_mul
from meeplegym.envs.core.piles import Pile
from meeplegym.envs.core.records import Record, i8, i16, i32, i64

Suit = IntEnum("Suit", "CUPS COINS SWORDS", start=0)


class Cost(NamedTuple):
    coins: int
    wood: int


class Gain(NamedTuple):
    wood: int
    coins: int


COST, GAIN = Cost(1, 2), Gain(1, 2)
WHOLE, HALF = (1, 2), (1.0, 2.0)
NUMBERS = (3, -70, 0, 40_000)
WEIGHTS = (0.1, -2.0, 1e30, 0.0)
GRID = ((1, 2, 3), (-4, 5, 600))
RAGGED = ((1,), (7, -7), (2, 3, 5), ())
COSTS = (Cost(1, 2), Cost(300, -1), Cost(0, 0))
BY_SUIT = {Suit.CUPS: 4, Suit.COINS: -9, Suit.SWORDS: 0}


class Pair(Record):
    left: i8
    right: i32

    @property
    def total(self):
        return self.left + self.right

    def grow(self, by=1):
        self.right += by
        return self.right

    @staticmethod
    def scaled(value, by=3):
        return value * by


class Odds(Record):
    """Its protocols disagree with each other, so using the wrong one shows."""

    limit: i8

    def __len__(self):
        return 2

    def __bool__(self):
        return self.limit > 0

    def __contains__(self, number):
        return number % 2 == 1

    def __getitem__(self, index):
        return index * self.limit

    def __iter__(self):
        yield self.limit
        yield 4


class Frame(FrameBase):
    op: i8 = 1
    first: i16 = 0


class Walk(Frame, stored_in="first"):
    steps: int = 2


class Table(Record):
    trace: i64
    ticks: i32
    small: i8
    flag: bool
    suit: Suit
    real: float
    reals: Annotated[list[float], 8]
    row: Annotated[list[i16], 4]
    wide: Annotated[list[i64], 4]
    grid: Annotated[list[list[i8]], 2, 3]
    pair: Pair
    pairs: Annotated[list[Pair], 3]
    pile: Annotated[Pile[i16], 12]
    stack: Annotated[Pile[Pair], 6]
    odds: Odds
    frame: Frame
    luck: Stream

    def note(self, value):
        """Every value that is noted, and their order, shows in the trace."""
        self.trace = wrapping_add(wrapping_mul(self.trace, 1_000_003), wrapping_add(value, 1))
        return value

    def note_real(self, value):
        """Two narrow floats hold nearly all of a wide one."""
        place = self.tick() % 4 * 2
        self.reals[place] = value
        self.reals[place + 1] = value - self.reals[place]

    def tick(self):
        self.ticks += 1
        return self.note(self.ticks % 5)


def twice(value):
    return 2 * value


def less(value: int, by: int = 1) -> int:
    return value - by


def triangle(n: int) -> int:
    return 0 if n % 8 == 0 else n % 8 + triangle(n % 8 - 1)


STEPS = (twice, less, triangle)
STEP_OF = {Suit.CUPS: less, Suit.COINS: twice, Suit.SWORDS: less}


def apply(function, *arguments):
    return function(*arguments)


def ordered(a: int, b: int) -> tuple[int, int]:
    return (a, b) if a < b else (b, a)


def half(value: float) -> float:
    return value / 2


def coins_of(row):
    return row.coins


def is_whole(row):
    return isinstance(row[0], int)


def either(first, second, choice):
    return first if choice else second


def own_pair(table, other):
    table.note(other.left)
    return table.pair


def is_missing(value=None):
    return value is None
