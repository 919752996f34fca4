"""Compiled rules give what Python gives, and what cannot be compiled is refused by line."""

import itertools
import math
from enum import IntEnum
from typing import Annotated, NamedTuple, NewType

import pytest

from meeplegym.envs.compiler.program import Entry, translate
from meeplegym.envs.compiler.values import CompileError
from meeplegym.envs.core.bits import each
from meeplegym.envs.core.chance import Stream
from meeplegym.envs.core.errors import EngineFault
from meeplegym.envs.core.intrinsics import address_of, all_zero, copy, unit_float
from meeplegym.envs.core.piles import Pile, scratch_pile
from meeplegym.envs.core.records import Record, i8, i16, i64
from meeplegym.envs.runtime.engine import Mode, Unit

Colour = IntEnum("Colour", "RED GREEN BLUE", start=0)


class Price(NamedTuple):
    coins: int
    weight: float


RAGGED = ((1,), (), (2, 3, 5))
PRICES = (Price(1, 0.5), Price(300, 1.5), Price(-7, 2.0))
BY_COLOUR = {Colour.RED: 4, Colour.GREEN: 9, Colour.BLUE: -2}


class Pair(Record):
    left: i8
    right: i16

    @property
    def total(self):
        return self.left + self.right


class Board(Record):
    out: Annotated[list[i64], 8]
    real: float
    small: i8
    colour: Colour
    pairs: Annotated[list[Pair], 3]
    pile: Annotated[Pile[i16], 8]
    luck: Stream


def arithmetic(board, _, a, b):
    divisor = abs(b) + 1
    board.out[0], board.out[1] = divmod(a, divisor)
    board.out[2] = a // 4 + a % 8 * 100 + a // 3 * 10_000
    board.out[3] = (a << 3 ^ b >> 1) & ~a | -b
    board.out[4] = int(a / divisor) + round(a / 2) * 100
    board.out[5] = abs(a).bit_count() + abs(b).bit_length() * 100
    board.real = max(a, 0.25) * math.sqrt(divisor) - min(a, b, 3) / 3


def conditions(board, _, a, b):
    board.out[0] = a and b
    board.out[1] = a or b
    board.out[2] = (-3 < a <= b < 9) + 2 * (not a) + 4 * (a in (1, b)) + 8 * (b not in RAGGED[2])
    board.real = a if a > b else 0.5
    match a % 3:
        case Colour.RED if b > 0:
            board.out[3] = 1
        case Colour.GREEN | Colour.BLUE:
            board.colour = Colour(a % 3)
        case _:
            board.out[3] = 2


def loops(board, _, a, b):
    for step in range(a, b, 2):
        if step == 3:
            continue
        if step > 6:
            break
        board.out[0] += step
    else:
        board.out[1] = 1
    for place, value in enumerate(reversed(range(a, b)), 1):
        board.out[2] += place * value
    board.out[3] = sum(x * y for x in each(abs(a)) for y in range(x) if y != b)
    board.out[4] = any(x > b for x in each(abs(a))) + 2 * all(x for x in (a, b))
    board.out[5] = max((x % 5 for x in range(a, b)), default=-9)
    board.out[6] = next((x for x in range(a, 9) if x * x > b), 99)


def tables(board, _, a, b):
    coins, weight = PRICES[a % 3]
    board.out[0] = sum(RAGGED[b % 3]) + len(RAGGED[a % 3]) * 100 + coins * 1000
    board.out[1] = BY_COLOUR[b % 3] + HANDLERS[a % 2](b)
    board.real = weight * PRICES[b % 3].weight


def twice(value: int, times: int = 2) -> int:
    return value * times


def triangle(n: int) -> int:
    return 0 if n <= 0 else n + triangle(n - 1)


def ordered(a: int, b: int) -> tuple[int, int]:
    return (a, b) if a < b else (b, a)


def apply(function, *arguments):
    return function(*arguments)


HANDLERS = (twice, triangle)


def calls(board, _, a, b):
    board.out[0], board.out[1] = ordered(a, b)
    board.out[2] = twice(times=a, value=b) + apply(twice, a) + apply(triangle, b)


def records(board, _, a, b):
    board.pairs[0].left, board.pairs[1].right = a, b
    spare = Pair()
    copy(spare, board.pairs[0])
    board.pairs[0] = board.pairs[1]
    board.pairs[2] = spare
    board.out[0] = sum(pair.total for pair in board.pairs)
    counts, drawn = [0] * 4, scratch_pile(8)
    board.luck.position = a * 31 + b
    for _draw in range(6):
        drawn.insert_sorted(board.luck.below(4))
        counts[drawn.top] += 1
    board.pile.take_all(drawn)
    board.pile.shuffle(board.luck)
    board.pile.remove(board.pile[2])
    board.out[1] = max(counts) + board.pile.pop() * 10


class Heap(Record):
    small: Annotated[Pile[i8], 74]
    wide: Annotated[list[i64], 9]


def many_at_once(board, _, a, b):
    heap = Heap()
    for item in range(min(74, abs(a) * 8)):
        heap.small.push(item % 13 - 4)
    heap.wide[abs(b) % 9] = a
    board.out[0] = heap.small.count_between(a, b)
    board.out[1] = heap.small.count_between(b * 50, 1000)
    board.out[2] = heap.small.count_between(-1000, b * 30)
    board.out[3] = all_zero(heap.wide) + 2 * isinstance(a, int) + 4 * isinstance(a / 2, int)
    board.out[4] = int(unit_float(a / 7 + b / 3) * (1 << 40))


def run_in(mode, function):
    unit = Unit("a test", {"f": Entry(function, (), Board, Pair)}, mode, cached=False)

    def run(a, b):
        board, content = Board(), Pair()
        result = unit.calls["f"](address_of(board), address_of(content), a, b, 0)
        if result < 0:
            unit.fail(result, "a test")
        return repr(board)

    return run


@pytest.mark.parametrize(
    "function", [arithmetic, conditions, loops, tables, calls, records, many_at_once]
)
def test_compiled_code_agrees_with_python(function):
    runs = [run_in(mode, function) for mode in Mode]
    results = set()
    for a, b in itertools.product((-9, -4, -1, 0, 1, 2, 5, 11), repeat=2):
        assert len({run(a, b) for run in runs}) == 1, (a, b)
        results.add(runs[0](a, b))
    assert len(results) > 30


def overflows(board, _, a, b):
    board.small = a


def indexes(board, _, a, b):
    board.out[a] = 1


def asserts(board, _, a, b):
    assert a < 3, "too many"


@pytest.mark.parametrize("mode", [Mode.CHECKED, Mode.INTERPRETED])
@pytest.mark.parametrize(
    ("function", "bad"), [(overflows, 128), (indexes, -1), (indexes, 8), (asserts, 3)]
)
def test_checks_catch_what_would_pass_silently(mode, function, bad):
    run = run_in(mode, function)
    run(2, 0)
    with pytest.raises(EngineFault):
        run(bad, 0)


def fills(board, _, a, b):
    for item in range(a):
        board.pile.push(item)


@pytest.mark.parametrize("mode", Mode)
def test_a_full_pile_faults_on_every_engine(mode):
    run_in(mode, fills)(8, 0)
    with pytest.raises(EngineFault, match="full"):
        run_in(mode, fills)(9, 0)


def retypes(board, _, a, b):
    total = 0
    total += 0.5


def swaps(board, _, a, b):
    board.pairs[0], board.pairs[1] = board.pairs[1], board.pairs[0]


def builds_a_list(board, _, a, b):
    board.small = len([x for x in range(a)])  # noqa: C416


@pytest.mark.parametrize(
    ("function", "cause"),
    [(retypes, "a float here"), (swaps, "swapped"), (builds_a_list, "subset")],
)
def test_a_compile_error_names_its_line_and_cause(function, cause):
    with pytest.raises(
        CompileError, match=rf"test_compiler.py:\d+ in {function.__name__}: .*{cause}"
    ):
        run_in(Mode.FAST, function)


Seat = NewType("Seat", int)
Weight = NewType("Weight", i16)


class Seated(Record):
    seat: Annotated[Seat, i8]
    others: Annotated[list[Annotated[Seat, i8]], 2]
    weight: Weight


class Unseated(Record):
    seat: i8
    others: Annotated[list[i8], 2]
    weight: i16


def test_a_new_type_costs_nothing():
    def text(record, after):
        def rule(state, _, a):
            state.seat = state.others[1] = after(a)
            state.weight = a

        return translate({"f": Entry(rule, (), record, Pair)}, checked=False).text()

    def typed():
        def after(seat: Seat) -> Seat:
            return Seat(seat - 3) if seat < 3 else after(Seat(seat - 1))

        return after

    def plain():
        def after(seat: int) -> int:
            return seat - 3 if seat < 3 else after(seat - 1)

        return after

    assert text(Seated, typed()) == text(Unseated, plain())
