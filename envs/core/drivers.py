"""The loops that play many games without the GIL. They reach a game only by its entry points."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic

from meeplegym.envs.core.entries import ILLEGAL
from meeplegym.envs.core.events import Journal
from meeplegym.envs.core.limits import MAX_SEATS
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.state import WIN, Flow

F = TypeVar("F", bound=Callable[..., Any])

WAIT, DEAL = -1, -2
"""What a lane may be told in place of an option."""
UNFINISHED, TRUNCATED = -1, -2
"""What stands in place of an end reason."""
ADDRESS, SEED, SETTING = range(3)
"""The columns of `Plan.players`."""
OFFERED, USED, USED_AND_WON = range(3)
ANY_SEAT = MAX_SEATS
"""The axes of `Outcomes.cards`."""
LEAD_MARGIN = 0.05
"""How far a seat's progress must pass the leader's to count as taking the lead."""
STALLED = -(1 << 40)
_MOST_SKIPPED = 10_000
_CACHE_LINE = 64

# numba renews its cache only when this file changes: touch it after moving one of these fields.
_SEAT, _END, _REWARDS, _DECISIONS = (
    Flow._kind.fields[name][0] for name in ("seat", "end_reason", "rewards", "decisions")
)
_TALLIES = Journal._kind.fields["tallies"][0]
JOURNAL_WITHOUT_EVENTS = Journal._kind.fields["events"][0]


class Plan(NamedTuple):
    content: int
    reset: int
    take: int
    option_for: int
    observe: int
    progress: int
    measure: int
    check: int
    """0 unless invariants are checked after every step."""
    seats: int
    seed: int
    stop: int
    """The first game number that is not played."""
    first_row: int
    """The game whose outcome goes in row 0, or NONE for a row per lane."""
    callers: int
    """The set of seats whose decisions count toward `max_cycles`."""
    max_cycles: int
    players: np.ndarray
    """A compiled player for each seat, or the address 0."""


class Tables(NamedTuple):
    """A row for each lane. An array without rows is not written."""

    states: np.ndarray
    journals: np.ndarray
    games: np.ndarray
    noise: np.ndarray
    cycles: np.ndarray
    leaders: np.ndarray
    choices: np.ndarray
    seats: np.ndarray
    observations: np.ndarray
    masks: np.ndarray
    progress: np.ndarray


class Outcomes(NamedTuple):
    ends: np.ndarray
    rewards: np.ndarray
    decisions: np.ndarray
    metrics: np.ndarray
    lead_changes: np.ndarray
    cards: np.ndarray
    """Counts of games: [pack row, seat or ANY_SEAT, OFFERED or USED or USED_AND_WON]."""
    final_observations: np.ndarray


def _driver(function: F) -> F:
    # Without the runtime's reference counts, passing tuples of arrays costs nothing.
    compiled: F
    try:
        compiled = numba.njit(nogil=True, _nrt=False, cache=True)(function)
    except RuntimeError:  # numba found no folder that it can write to
        compiled = numba.njit(nogil=True, _nrt=False)(function)
    return compiled


def _call_address(_: Any, address: Any, state: Any, content: Any, a: Any, b: Any, c: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        word = ir.IntType(64)
        pointer = ir.FunctionType(word, [word] * 5).as_pointer()
        return builder.call(builder.inttoptr(arguments[0], pointer), arguments[1:])

    return numba.int64(*[numba.int64] * 6), generate


def _prefetch_address(_: Any, address: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        word, pointer = ir.IntType(32), ir.PointerType(ir.IntType(8))
        form = ir.FunctionType(ir.VoidType(), [pointer, word, word, word])
        prefetch = builder.module.declare_intrinsic("llvm.prefetch", [pointer], form)
        for_reading, into_second_level, as_data = word(0), word(2), word(1)
        line = builder.inttoptr(arguments[0], pointer)
        builder.call(prefetch, [line, for_reading, into_second_level, as_data])
        return context.get_dummy_value()

    return numba.void(numba.int64), generate


if TYPE_CHECKING:

    def _call(address: int, state: int, content: int, a: int, b: int, c: int) -> int: ...
    def _prefetch(address: int) -> None: ...

else:
    _call, _prefetch = intrinsic(_call_address), intrinsic(_prefetch_address)


@_driver
def _row(array: np.ndarray, index: int) -> int:
    """The address of a row, or 0 if the array has none."""
    return np.int64(array.ctypes.data) + index * array.strides[0] if len(array) else 0  # type: ignore[return-value]


@_driver
def _fetch_row(array: np.ndarray, index: int) -> None:
    for offset in range(0, array.strides[0], _CACHE_LINE):
        _prefetch(_row(array, index) + offset)


@_driver
def find_options(plan: Plan, tables: Tables, lanes: np.ndarray, actions: np.ndarray) -> int:
    """Turn actions into the lanes' next choices. Returns the first illegal one's place, or NONE."""
    for place, lane in enumerate(lanes):
        state = _row(tables.states, lane)
        tables.choices[lane] = _call(plan.option_for, state, plan.content, actions[place], 0, 0)
        if not 0 <= tables.choices[lane] < ILLEGAL:
            tables.choices[:] = WAIT
            return place
    return NONE


@_driver
def call_each(entry: int, content: int, states: np.ndarray, words: np.ndarray) -> None:
    """Call an entry for each row of lane and three arguments. Results replace the lanes."""
    for row in words:
        row[0] = _call(entry, _row(states, row[0]), content, row[1], row[2], row[3])


@_driver
def advance(plan: Plan, tables: Tables, out: Outcomes, low: int, high: int) -> tuple[int, int, int]:
    """Play lanes until each needs Python. Returns a fault or 0, its lane and its player's seat."""
    for lane in range(low, high):
        if tables.choices[lane] != WAIT:
            # A batch's states outgrow the cache, and rules read them in no order.
            if lane + 1 < high:
                _fetch_row(tables.states, lane + 1)
            fault, seat = _advance_lane(plan, tables, out, lane)
            if fault:
                return fault, lane, seat
    return 0, NONE, NONE


@_driver
def _advance_lane(plan: Plan, tables: Tables, out: Outcomes, lane: int) -> tuple[int, int]:
    state, journal = _row(tables.states, lane), _row(tables.journals, lane)
    flow, choice, skipped = tables.states[lane], tables.choices[lane], 0
    tables.choices[lane] = WAIT
    if choice != DEAL and plan.callers >> tables.seats[lane] & 1:
        tables.cycles[lane] += 1
    while True:
        if choice != DEAL:
            result = _call(plan.take, state, plan.content, choice, journal, 0)
        elif tables.games[lane] < plan.stop:
            result = _call(plan.reset, state, plan.content, plan.seed, tables.games[lane], journal)
            tables.noise[lane], tables.cycles[lane], tables.leaders[lane] = result, 0, NONE
        else:
            tables.seats[lane] = NONE
            return 0, NONE
        if result >= 0 and plan.check:
            result = _call(plan.check, state, plan.content, 0, 0, 0)
        if result >= 0 and journal:
            result = _follow_lead(plan, tables, out, lane)
        if result < 0:
            return result, NONE
        seat = flow[_SEAT]
        if seat != NONE and plan.players[seat, ADDRESS]:
            address, seed = plan.players[seat, ADDRESS], plan.players[seat, SEED]
            setting = plan.players[seat, SETTING]
            choice = _call(address, state, plan.content, tables.noise[lane], seed, setting)
            if choice < 0:
                return choice, seat
        elif seat == NONE or (tables.cycles[lane] >= plan.max_cycles and plan.callers >> seat & 1):
            # A game in which the caller never had a choice is nothing that it could learn from.
            if tables.cycles[lane] or not plan.callers:
                result = _record(plan, tables, out, lane)
            elif (skipped := skipped + 1) > _MOST_SKIPPED:
                result = STALLED
            if result < 0:
                return result, NONE
            tables.games[lane] += len(tables.games)
            choice = DEAL
        else:
            tables.seats[lane] = seat
            values, mask = _row(tables.observations, lane), _row(tables.masks, lane)
            result = _call(plan.observe, state, plan.content, seat, values, mask)
            if result >= 0:
                result = _call(
                    plan.progress, state, plan.content, _row(tables.progress, lane), 0, 0
                )
            return min(result, 0), NONE


@_driver
def _follow_lead(plan: Plan, tables: Tables, out: Outcomes, lane: int) -> int:
    scores, leader = tables.progress[lane], tables.leaders[lane]
    state = _row(tables.states, lane)
    result = _call(plan.progress, state, plan.content, _row(tables.progress, lane), 0, 0)
    best = worst = 0
    for seat in range(plan.seats):
        best = seat if scores[seat] > scores[best] else best
        worst = seat if scores[seat] < scores[worst] else worst
    if scores[best] > scores[worst if leader == NONE else leader] + LEAD_MARGIN:
        out.lead_changes[tables.games[lane] - plan.first_row] += leader != NONE
        tables.leaders[lane] = best
    return result


@_driver
def _record(plan: Plan, tables: Tables, out: Outcomes, lane: int) -> int:
    row = lane if plan.first_row == NONE else tables.games[lane] - plan.first_row
    flow, state, result = tables.states[lane], _row(tables.states, lane), 0
    out.ends[row] = flow[_END] if flow[_SEAT] == NONE else TRUNCATED
    for seat in range(plan.seats):
        out.rewards[row, seat] = flow[_REWARDS + seat]
        if out.ends[row] == TRUNCATED:
            values = _row(out.final_observations, row * plan.seats + seat)
            result = min(result, _call(plan.observe, state, plan.content, seat, values, 0))
    if len(out.metrics):
        for place in range(out.decisions.shape[1]):
            out.decisions[row, place] = flow[_DECISIONS + place]
        result = min(result, _call(plan.measure, state, plan.content, _row(out.metrics, row), 0, 0))
    if len(tables.journals):
        _count_cards(tables.journals[lane], out.rewards[row], out.cards)
    return result


@_driver
def _count_cards(journal: np.ndarray, rewards: np.ndarray, cards: np.ndarray) -> None:
    for card in range(len(cards)):
        offered = used = won = False
        for seat in range(len(rewards)):
            tally = _TALLIES + 2 * (card * MAX_SEATS + seat)
            if journal[tally + OFFERED]:
                use = journal[tally + USED] != 0
                win = use and rewards[seat] == WIN
                _count(cards[card, seat], True, use, win)
                offered, used, won = True, used or use, won or win
                journal[tally + OFFERED] = journal[tally + USED] = 0
        _count(cards[card, ANY_SEAT], offered, used, won)


@_driver
def _count(counts: np.ndarray, offered: bool, used: bool, won: bool) -> None:
    counts[OFFERED] += offered
    counts[USED] += used
    counts[USED_AND_WON] += won
