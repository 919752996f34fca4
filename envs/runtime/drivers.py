"""The loops that play many games without the GIL. They reach a game only by its entry points."""

from typing import NamedTuple

import numpy as np

from meeplegym.envs.core.events import Journal
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.state import Flow
from meeplegym.envs.runtime.entries import ILLEGAL
from meeplegym.envs.runtime.jit import call, driver, part, row_of
from meeplegym.envs.runtime.memory import CACHE_LINE, finish_sending, move_line, prefetch, send_line
from meeplegym.envs.runtime.tallies import count_cards, leader_of

WAIT, DEAL, RESUME, FORFEIT = -1, -2, -3, -4
"""What a lane may be told in place of an option. It RESUMEs from a state written from outside."""
UNFINISHED, TRUNCATED, FORFEITED = -1, -2, -3
"""What stands in place of an end reason."""
ADDRESS, SEED, BY_KEY, SETTING = range(4)
"""The columns of `Plan.players`. A player BY_KEY takes its `player_key` in place of the noise."""
STALLED = -(1 << 40)
_MOST_SKIPPED = 10_000
_GROUP = 4
"""Lanes that move before any is observed, so that each stage's code stays in the cache."""
_AHEAD = 12
"""Lanes between fetching a state's options and reading them."""
_SAMPLE = 2 * _GROUP
"""Lanes whose states show which cache lines are in use."""

_SEAT, _END, _REWARDS, DECISIONS, _OPTIONS = (
    Flow._kind.fields[name][0] for name in ("seat", "end_reason", "rewards", "decisions", "options")
)
JOURNAL_WITHOUT_EVENTS = Journal._kind.fields["events"][0]


class Plan(NamedTuple):
    contents: np.ndarray
    """The address of each lane's content."""
    reset: int
    take: int
    observe: int
    observe_on_zeros: int
    progress: int
    measure: int
    player_key: int
    check: int
    """0 unless invariants are checked after every step."""
    seats: int
    stride: int
    """From the number of a lane's game to that of its next."""
    restarts: bool
    """If not, a finished game stays in its lane, with nobody asked, until it is told to DEAL."""
    stop: int
    """The first game number that is not played."""
    first_row: int
    """The game whose outcome goes in row 0, or NONE for a row per lane."""
    callers: int
    """The set of seats whose decisions count toward `max_cycles`."""
    max_cycles: int
    players: np.ndarray
    """A compiled player for each seat, or the address 0."""
    forfeit_rewards: np.ndarray


class Tables(NamedTuple):
    """A row for each lane. An array without rows is not written."""

    states: np.ndarray
    """Padded to whole cache lines."""
    journals: np.ndarray
    seeds: np.ndarray
    games: np.ndarray
    noise: np.ndarray
    keys: np.ndarray
    """What each seat's compiled player is given to draw its noise from."""
    cycles: np.ndarray
    loaded: np.ndarray
    """1 for a game that was put in its lane, and so is never skipped."""
    leaders: np.ndarray
    choices: np.ndarray
    seats: np.ndarray
    observations: np.ndarray
    masks: np.ndarray
    progress: np.ndarray


class Scratch(NamedTuple):
    """One thread's working space."""

    lines: np.ndarray
    """Room for the offset of each cache line of a state."""
    draft: np.ndarray
    """Room for an observation and two more cache lines, or none if the lanes never stream."""


class Outcomes(NamedTuple):
    ends: np.ndarray
    rewards: np.ndarray
    decisions: np.ndarray
    metrics: np.ndarray
    lead_changes: np.ndarray
    cards: np.ndarray
    """Counts of games: [pack row, seat or ANY_SEAT, OFFERED or USED or USED_AND_WON]."""
    final_observations: np.ndarray


@driver
def find_options(
    entry: int,
    contents: np.ndarray,
    states: np.ndarray,
    choices: np.ndarray,
    lanes: np.ndarray,
    actions: np.ndarray,
) -> int:
    """Turn actions into the lanes' next choices. Returns how many became ILLEGAL."""
    refused = 0
    for place, lane in enumerate(lanes):
        if place + _AHEAD < len(lanes):
            _fetch_span(row_of(states, lanes[place + _AHEAD]), _OPTIONS + CACHE_LINE)
        choices[lane] = call(entry, row_of(states, lane), contents[lane], actions[place], 0, 0)
        if not 0 <= choices[lane] < ILLEGAL:
            choices[lane] = ILLEGAL
            refused += 1
    return refused


@driver
def copy_rows(source: np.ndarray, target: np.ndarray, rows: np.ndarray, to: np.ndarray) -> None:
    """NumPy would gather the rows in a new array first."""
    for place in range(len(rows)):
        old, new = source[rows[place]], target[to[place]]
        for column in range(len(old)):
            new[column] = old[column]


@driver
def call_each(entry: int, content: int, states: np.ndarray, words: np.ndarray) -> None:
    """Call an entry for each row of lane and three arguments. Results replace the lanes."""
    for row in words:
        row[0] = call(entry, row_of(states, row[0]), content, row[1], row[2], row[3])


@driver
def advance(
    plan: Plan, tables: Tables, out: Outcomes, scratch: Scratch, low: int, high: int
) -> tuple[int, int, int]:
    """Play lanes until each needs Python. Returns a fault or 0, its lane and its player's seat."""
    used = _find_used_lines(tables.states, low, scratch.lines) if high - low > _SAMPLE else 0
    # A burst of prefetches stalls, so they are spread over the stages.
    early, late = scratch.lines[: used // 2], scratch.lines[used // 2 : used]
    draft = row_of(scratch.draft, 0) if _can_stream(tables, scratch, low, high) else 0
    scratch.draft[:] = 0
    for first in range(low, high, _GROUP):
        group, asked = range(first, min(first + _GROUP, high)), 0
        for lane in group:
            _fetch(tables, lane + _GROUP, high, early)
            if tables.choices[lane] != WAIT:
                fault, seat = _advance_lane(plan, tables, out, lane)
                if fault:
                    return fault, lane, seat
                asked |= (tables.seats[lane] != NONE) << lane - first
        for lane in group:
            _fetch(tables, lane + _GROUP, high, late)
            if asked >> lane - first & 1:
                result = _show(plan, tables, lane, draft)
                if result < 0:
                    return result, lane, NONE
    finish_sending()
    return 0, NONE, NONE


@part
def _can_stream(tables: Tables, scratch: Scratch, low: int, high: int) -> bool:
    """Whether every lane will move, and their observations fill whole cache lines."""
    for lane in range(low, high):
        if tables.choices[lane] == WAIT:
            return False
    edges = row_of(tables.observations, low) | row_of(tables.observations, high)
    return edges != 0 and (edges | row_of(scratch.draft, 0)) % CACHE_LINE == 0


@part
def _find_used_lines(states: np.ndarray, first: int, lines: np.ndarray) -> int:
    """Unused places in a state are zeros, and about half its lines hold nothing else."""
    count = 0
    for offset in range(0, states.shape[1], CACHE_LINE):
        bits = np.int8(0)
        for lane in range(first, first + _SAMPLE):
            line = states[lane, offset:]
            for place in range(CACHE_LINE):
                bits = np.int8(bits | line[place])
        lines[count] = offset
        count += bits != 0
    return count


@part
def _fetch(tables: Tables, lane: int, high: int, lines: np.ndarray) -> None:
    """Rules read a state in no order that the processor could foresee."""
    if lane < high and tables.choices[lane] != WAIT:
        state = row_of(tables.states, lane)
        for offset in lines:
            prefetch(state + offset)


@part
def _fetch_span(start: int, size: int) -> None:
    for address in range(start, start + size, CACHE_LINE):
        prefetch(address)


@part
def _show(plan: Plan, tables: Tables, lane: int, draft: int) -> int:
    """Write the observation and mask of the seat that is asked, and every seat's progress.

    With a draft, the observation is put together there and streamed to its row past the cache.
    """
    state, seat, content = row_of(tables.states, lane), tables.seats[lane], plan.contents[lane]
    row, mask = row_of(tables.observations, lane), row_of(tables.masks, lane)
    _fetch_span(row_of(tables.masks, lane + 1), tables.masks.strides[0] + CACHE_LINE)
    if draft:
        # The draft starts with the end of the last row, which shares a line with this one.
        held = row % CACHE_LINE
        result = call(plan.observe_on_zeros, state, content, seat, draft + held, mask)
        filled = (held + tables.observations.strides[0]) // CACHE_LINE * CACHE_LINE
        for offset in range(0, filled, CACHE_LINE):
            send_line(draft + offset, row - held + offset)
        if filled:
            move_line(draft + filled, draft)
    else:
        result = call(plan.observe, state, content, seat, row, mask)
    if result < 0 or not len(tables.progress):
        return result
    return call(plan.progress, state, content, row_of(tables.progress, lane), 0, 0)


@part
def _advance_lane(plan: Plan, tables: Tables, out: Outcomes, lane: int) -> tuple[int, int]:
    state, journal = row_of(tables.states, lane), row_of(tables.journals, lane)
    flow, choice, skipped = tables.states[lane], tables.choices[lane], 0
    content, tables.choices[lane] = plan.contents[lane], WAIT
    if (choice >= 0 or choice == FORFEIT) and plan.callers >> tables.seats[lane] & 1:
        tables.cycles[lane] += 1
    while True:
        if choice >= 0:
            result = call(plan.take, state, content, choice, journal, 0)
        elif choice != DEAL:
            result = 0
            _find_keys(plan, state, content, tables.noise[lane], tables.keys[lane])
        elif tables.games[lane] < plan.stop:
            result = call(
                plan.reset, state, content, tables.seeds[lane], tables.games[lane], journal
            )
            tables.noise[lane], tables.cycles[lane], tables.leaders[lane] = result, 0, NONE
            tables.loaded[lane] = 0
            _find_keys(plan, state, content, result, tables.keys[lane])
        else:
            tables.seats[lane] = NONE
            return 0, NONE
        if result >= 0 and plan.check:
            result = call(plan.check, state, content, 0, 0, 0)
        if result >= 0 and journal:
            result = _follow_lead(plan, tables, out, lane)
        if result < 0:
            return result, NONE
        seat = flow[_SEAT]
        if seat != NONE and plan.players[seat, ADDRESS]:
            address, seed = plan.players[seat, ADDRESS], plan.players[seat, SEED]
            setting = plan.players[seat, SETTING]
            choice = call(address, state, content, tables.keys[lane, seat], seed, setting)
            if choice < 0:
                return choice, seat
        elif (
            seat == NONE
            or choice == FORFEIT
            or (tables.cycles[lane] >= plan.max_cycles and plan.callers >> seat & 1)
        ):
            # A game in which the caller never had a choice is nothing that it could learn from.
            if tables.cycles[lane] or tables.loaded[lane] or not plan.callers:
                result = _record(plan, tables, out, lane, choice == FORFEIT)
                if not plan.restarts:
                    tables.seats[lane] = NONE
                    return min(result, 0), NONE
            elif (skipped := skipped + 1) > _MOST_SKIPPED:
                result = STALLED
            if result < 0:
                return result, NONE
            tables.games[lane] += plan.stride
            choice = DEAL
        else:
            tables.seats[lane] = seat
            return 0, NONE


@part
def _find_keys(plan: Plan, state: int, content: int, noise: int, keys: np.ndarray) -> None:
    for seat in range(plan.seats):
        keys[seat] = noise
        if plan.players[seat, BY_KEY]:
            seed = plan.players[seat, SEED]
            keys[seat] = call(plan.player_key, state, content, noise, seed, 0)


@driver
def _follow_lead(plan: Plan, tables: Tables, out: Outcomes, lane: int) -> int:
    scores, leader = tables.progress[lane], tables.leaders[lane]
    state, content = row_of(tables.states, lane), plan.contents[lane]
    result = call(plan.progress, state, content, row_of(tables.progress, lane), 0, 0)
    tables.leaders[lane] = now = leader_of(scores, leader)
    out.lead_changes[tables.games[lane] - plan.first_row] += leader != NONE and now != leader
    return result


@driver
def _record(plan: Plan, tables: Tables, out: Outcomes, lane: int, forfeited: bool) -> int:
    row = lane if plan.first_row == NONE else tables.games[lane] - plan.first_row
    flow, state, result = tables.states[lane], row_of(tables.states, lane), 0
    content, asked = plan.contents[lane], flow[_SEAT]
    out.ends[row] = flow[_END] if asked == NONE else FORFEITED if forfeited else TRUNCATED
    for seat in range(plan.seats):
        reward = plan.forfeit_rewards[asked, seat] if forfeited else flow[_REWARDS + seat]
        out.rewards[row, seat] = reward
        if out.ends[row] == TRUNCATED and len(out.final_observations):
            values = row_of(out.final_observations, row * plan.seats + seat)
            result = min(result, call(plan.observe, state, content, seat, values, 0))
    if len(out.metrics):
        for place in range(out.decisions.shape[1]):
            out.decisions[row, place] = flow[DECISIONS + place]
        result = min(result, call(plan.measure, state, content, row_of(out.metrics, row), 0, 0))
    if len(tables.journals):
        count_cards(tables.journals[lane], out.rewards[row], out.cards)
    return result
