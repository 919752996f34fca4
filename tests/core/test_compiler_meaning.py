"""Where compiled code could differ from Python: it agrees, raises at the line, or refuses."""

import functools
import inspect
import math
from collections import defaultdict
from typing import Annotated

import pytest

from meeplegym.envs.compiler.program import Entry, translate
from meeplegym.envs.compiler.values import CompileError
from meeplegym.envs.core.bits import each
from meeplegym.envs.core.errors import EngineFault
from meeplegym.envs.core.intrinsics import address_of, copy, lowest_bit
from meeplegym.envs.core.records import Record, i8
from meeplegym.envs.runtime import entries
from meeplegym.envs.runtime.engine import Mode, Unit

from support.programs import parts
from support.programs.parts import COST, GAIN, GRID, NUMBERS, RAGGED, STEPS, Pair, Suit, Table

AGREES, RAISES, PAST_A_LIMIT, REFUSED = {}, {}, {}, {}
"""Rules by name. Each is called with x = 3 and y = 2, and fails at the line marked `# here`."""


def case(kind, expected=None):
    def add(rule):
        kind[rule.__name__] = rule, expected
        return rule

    return add


@functools.cache
def unit(mode):
    rules = AGREES | RAISES | PAST_A_LIMIT
    table = {name: Entry(rule, (), Table, Pair) for name, (rule, _) in rules.items()}
    return Unit("a test", table, mode, cached=False)


def run(mode, name):
    table, content = Table(), Pair()
    result = unit(mode).calls[name](address_of(table), address_of(content), 3, 2, 0)
    return result if result >= 0 else unit(mode).fail(result, "a test")


def marked_line(rule):
    lines, first = inspect.getsourcelines(rule)
    line = first + next(number for number, text in enumerate(lines) if "# here" in text)
    return f"test_compiler_meaning.py:{line} in "


@case(AGREES, 12)
def equal_named_tuples(t, _, x, y):
    return parts.coins_of(COST) * 10 + parts.coins_of(GAIN)


@case(AGREES, 12)
def rows_of_two_classes(t, _, x, y):
    total = 0
    for row in (COST, GAIN):
        total = total * 10 + row.coins
    return total


@case(AGREES, 5)
def record_kept_from_an_earlier_turn(t, _, x, y):
    best = Pair()
    for turn in range(x):
        trial = Pair()
        trial.left = 5 - turn
        if trial.left > best.left:
            best = trial
    return best.left


@case(AGREES, 8)
def lists_kept_from_two_earlier_turns(t, _, x, y):
    older, newer = [1] * 2, [1] * 2
    for _turn in range(x + 1):
        made = [0] * 2
        made[0] = older[0] + newer[0]
        older, newer = newer, made
    return newer[0]


@case(AGREES, 3)
def scratch_kept_in_an_argument(t, _, x, y):
    kept = t.pair
    for _turn in range(x):
        kept = parts.either(kept, Pair(), kept.left)
        kept.left += 1
    return kept.left


def lends_scratch(t):
    return parts.own_pair(t, Pair())


@case(AGREES, 3)
def state_returned_past_scratch(t, _, x, y):
    lends_scratch(t).left = x
    return t.pair.left


@case(AGREES, 40_000 + 600 + 5 + 9 + 6)
def negative_indices(t, _, x, y):
    nines, last = [9] * 4, y - x
    return NUMBERS[last] + GRID[last][last] + RAGGED[y][last] + nines[last] + STEPS[-x](x)


@case(AGREES, 1)
def negative_operands(t, _, x, y):
    lowest = (-1 << 63) + x - 3
    divides = x // -y == -2 and x % -y == -1 and -x // -y == 1 and lowest % (y - x) == 0
    return divides and (-x).bit_count() == 2 and (-x).bit_length() == 2


@case(AGREES, 1)
def long_shifts(t, _, x, y):
    return x >> 64 == 0 and -x >> x * 30 == -1 and lowest_bit(x - 3) == 64


@case(AGREES, 1)
def widest_numbers(t, _, x, y):
    most = (1 << 63) - 4 + x
    return -most - 1 < 0 and round(most - y) == most - y and (x << 51) / 3 == 2.0**51


@case(AGREES, 1)
def iterable_before_default(t, _, x, y):
    return next((n for n in range(t.tick(), 9)), t.tick())


@case(AGREES, 1)
def own_protocols(t, _, x, y):
    return x in t.odds and 4 not in t.odds and not t.odds and t.pair.scaled(y) == 6


@case(AGREES, 7)
def pile_picked_by_or(t, _, x, y):
    t.stack.add().left = 7
    return (t.stack or t.stack).top.left + bool(x and t.pile)


@case(AGREES, 6)
def list_copied_both_ways(t, _, x, y):
    four = [x] * 4
    t.wide = four
    t.wide[0] *= y
    copy(four, t.wide)
    return four[0]


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("name", AGREES)
def test_every_engine_gives_pythons_result(name, mode):
    assert run(mode, name) == AGREES[name][1]


@case(RAISES)
def unassigned(t, _, x, y):
    if x > 100:
        late = 7
    return late  # here


@case(RAISES)
def after_an_empty_loop(t, _, x, y):
    for turn in range(x, y):
        t.note(turn)
    return turn  # here


def stale(first):
    if first:
        value = 1
    yield value  # here


@case(RAISES, stale)
def unassigned_in_a_new_generator(t, _, x, y):
    return sum(value for turn in range(x) for value in stale(turn == 0))


@case(RAISES)
def root_of_a_negative(t, _, x, y):
    t.real = math.sqrt(-x)  # here


@case(RAISES)
def log_of_zero(t, _, x, y):
    t.real = math.log(x - 3)  # here


@case(RAISES)
def huge_exp(t, _, x, y):
    t.real = math.exp(x * 1000)  # here


@case(RAISES)
def int_of_infinity(t, _, x, y):
    return int(x * 1e308)  # here


@case(RAISES)
def constant_zero_divisor(t, _, x, y):
    t.real = x / 0  # here


@case(RAISES)
def negative_shift(t, _, x, y):
    return x >> -1  # here


@case(RAISES)
def no_such_member(t, _, x, y):
    return Suit(x)  # here


@case(RAISES)
def before_the_start(t, _, x, y):
    return NUMBERS[-x - y]  # here


@case(RAISES)
def empty_pile(t, _, x, y):
    t.note(x)
    return max(
        y,
        t.pile.pop(),  # here
    )


@case(RAISES)
def too_wide_inside_a_helpers_loop(t, _, x, y):
    for member in each(x):
        t.pile.insert_sorted(member << 20)  # here


def forever(n: int) -> int:
    return forever(n + 1) // 2  # here


@case(RAISES, forever)
def endless_recursion(t, _, x, y):
    return forever(x)


@pytest.mark.parametrize("mode", [Mode.INTERPRETED, Mode.CHECKED])
@pytest.mark.parametrize("name", RAISES)
def test_checked_code_raises_where_python_does_and_names_the_rules_line(name, mode):
    rule, culprit = RAISES[name]
    with pytest.raises(EngineFault, match=marked_line(culprit or rule)):
        run(mode, name)


@case(PAST_A_LIMIT)
def wide_sum(t, _, x, y):
    return (1 << 62) + x + (1 << 62) > 0  # here


@case(PAST_A_LIMIT)
def wide_difference(t, _, x, y):
    return (-1 << 63) + y - x < 0  # here


@case(PAST_A_LIMIT)
def inexact_comparison(t, _, x, y):
    return (1 << 60) + x > 2.0**60  # here


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_checked_code_raises_past_the_width_of_a_number(name):
    assert run(Mode.INTERPRETED, name) == 1
    with pytest.raises(EngineFault, match=f"passes.*{marked_line(PAST_A_LIMIT[name][0])}"):
        run(Mode.CHECKED, name)


@case(REFUSED, "depends on the way")
def function_after_a_break(t, _, x, y):
    for step in STEPS:
        if step(x):
            break
    return step(10)  # here


@case(REFUSED, "depends on the way")
def retyped_by_a_later_loop(t, _, x, y):
    value = 1
    while x:
        t.real, x = value, x - 1  # here
        for value in (0.5, 1.5):
            t.real += value


@case(REFUSED, "outlive")
def scratch_returned_through_a_call(t, _, x, y):
    return parts.either(t.pair, Pair(), x)  # here


@case(REFUSED, "outlive")
def scratch_returned_through_a_variable(t, _, x, y):
    pair = t.pair
    if x:
        pair = Pair()
    return pair  # here


@case(REFUSED, "tuple cannot be changed")
def changes_a_table(t, _, x, y):
    GRID[x][0] = 1  # here


@case(REFUSED, "no attribute 'top'")
def row_as_a_pile(t, _, x, y):
    return RAGGED[x].top  # here


@case(REFUSED, "cannot unpack")
def unpacks_a_record(t, _, x, y):
    x, y = t.pair  # here
    return x + y


@case(REFUSED, "elsewhere")
def pile_or_number(t, _, x, y):
    t.small = t.pile or x  # here


@case(REFUSED, "takes a generator")
def next_of_a_range(t, _, x, y):
    return next(range(x))  # here


@case(REFUSED, "not 0")
def still_range(t, _, x, y):
    return sum(range(x, y, 0))  # here


@case(REFUSED, "does not take")
def rounds_to_digits(t, _, x, y):
    t.real = round(x / y, 2)  # here


@case(REFUSED, "negative shift")
def constant_that_raises(t, _, x, y):
    return 1 << -1  # here


@case(REFUSED, "found a float")
def wrong_type_inside_a_helper(t, _, x, y):
    t.pile.push(x / y)  # here


@case(REFUSED, "cannot tell")
def int_kept_as_a_float(t, _, x, y):
    return isinstance(x if y else 0.5, int)  # here


SPARSE = defaultdict(int, {1: 2})


@case(REFUSED, "no default")
def dict_with_a_default(t, _, x, y):
    return SPARSE[x]  # here


PRICES = {1: 2}


@case(REFUSED, "`dict.get` is not in the compiled subset")
def method_of_a_dict(t, _, x, y):
    return PRICES.get(x, 0)  # here


class Stocked(Record):
    cards: Annotated[list[i8], 2]

    def __init__(self):
        super().__init__()
        self.cards[0] = 1


@case(REFUSED, "__init__")
def record_with_an_init(t, _, x, y):
    return Stocked().cards[0]  # here


@pytest.mark.parametrize("name", REFUSED)
def test_what_cannot_agree_is_refused_at_the_rules_line(name):
    rule, cause = REFUSED[name]
    with pytest.raises(CompileError, match=f"{marked_line(rule)}.*{cause}"):
        translate({name: Entry(rule, (), Table, Pair)}, checked=False)


def countdown(n):
    if n:
        yield from countdown(n - 1)  # here


def test_a_recursive_generator_is_refused():
    def rule(t, _, x):
        return sum(countdown(x))

    with pytest.raises(CompileError, match=f"{marked_line(countdown)}.*itself"):
        translate({"f": Entry(rule, (), Table, Pair)}, checked=False)


def test_a_rule_that_the_core_cannot_call_is_named():
    def set_up(state):  # here
        pass

    def deal(rules, t, content):
        rules.set_up(t, content)

    deal.__module__, rules = entries.__name__, type("Rules", (), {"set_up": set_up})
    with pytest.raises(CompileError, match=f"{marked_line(set_up)}.*too many"):
        translate({"f": Entry(deal, (rules,), Table, Pair)}, checked=False)
