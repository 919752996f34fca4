"""Many games side by side, with some seats played by seated players."""

import os
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np

from meeplegym.envs.core import drivers
from meeplegym.envs.core.chance import MAX_SEED
from meeplegym.envs.core.engine import Mode
from meeplegym.envs.core.errors import IllegalAction, InputError, whole_number
from meeplegym.envs.core.events import Journal
from meeplegym.envs.core.limits import MAX_SEATS
from meeplegym.envs.core.position import Position
from meeplegym.envs.core.records import NONE, size_of
from meeplegym.envs.core.setup import Setup
from meeplegym.envs.players import (
    AnyPlayer,
    BatchAgent,
    CompiledPlayer,
    KeyedPlayer,
    decide,
)

_LANES_WORTH_A_THREAD = 128
_ENTRIES = ("reset", "take", "option_for", "observe", "progress", "measure")
_COUNTERS = ("noise", "cycles", "leaders", "choices", "seats")


def thread_count(threads: int | None) -> int:
    if threads is not None:
        return whole_number("threads", threads, 1, 1024)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@cache
def _pool(threads: int, process: int) -> ThreadPoolExecutor:
    """Keyed by process, because a fork inherits no threads."""
    return ThreadPoolExecutor(threads, "meeplegym")


def new_outcomes(
    setup: Setup, rows: int, metrics: bool = False, detail: bool = False, truncates: bool = False
) -> drivers.Outcomes:
    seats, columns = len(setup.seat_names), max(1, setup.game.metrics.columns)
    cards = (len(setup.row_paths) if detail else 0, MAX_SEATS + 1, drivers.USED_AND_WON + 1)
    return drivers.Outcomes(
        ends=np.full(rows, drivers.UNFINISHED, np.int8),
        rewards=np.zeros((rows, seats), np.int8),
        # The drivers see states as bytes, and copy these counts as such.
        decisions=np.zeros((rows * metrics, seats), np.int32).view(np.int8),
        metrics=np.zeros((rows * metrics, columns), np.int16),
        lead_changes=np.zeros(rows * detail, np.int32),
        cards=np.zeros(cards, np.int64),
        final_observations=np.zeros((rows * seats * truncates, setup.feature_count), np.float32),
    )


class Lanes:
    """Lane k plays games `first + k`, `first + k + count`, and so on, until `stop`.

    With a `stop`, outcomes have a row for each game. Without one they have a row for each lane.
    """

    def __init__(
        self,
        setup: Setup,
        count: int,
        players: Mapping[int, AnyPlayer],
        seed: int,
        *,
        first: int = 0,
        stop: int | None = None,
        max_cycles: int | None = None,
        detail: bool = False,
        threads: int = 1,
    ) -> None:
        self.setup, self.count = setup, count
        self._threads = max(1, min(threads, count // _LANES_WORTH_A_THREAD))
        self._choosers = {
            seat: player.chooser(setup)
            for seat, player in players.items()
            if isinstance(player, CompiledPlayer)
        }
        compiled = np.zeros((MAX_SEATS, drivers.SETTING + 1), np.int64)
        # Seats that share a player share its batch.
        self._in_python: dict[int, tuple[AnyPlayer, np.ndarray]] = {}
        for seat, player in players.items():
            if isinstance(player, CompiledPlayer):
                chooser = self._choosers[seat]
                compiled[seat] = chooser.unit.addresses["choose"], player.seed, chooser.setting
            else:
                group = player, np.zeros(MAX_SEATS + 1, bool)
                self._in_python.setdefault(id(player), group)[1][seat] = True
        addresses = setup.unit.addresses
        self.plan = drivers.Plan(
            content=setup.content_address,
            **{entry: addresses[entry] for entry in _ENTRIES},
            check=0 if setup.mode is Mode.FAST else addresses["check"],
            seats=len(setup.seat_names),
            seed=seed,
            stop=MAX_SEED if stop is None else stop,
            first_row=NONE if stop is None else first,
            callers=sum(1 << seat for seat in setup.agent_seats if seat not in players),
            max_cycles=max_cycles or MAX_SEED,
            players=compiled,
        )
        self.tables = drivers.Tables(
            states=np.zeros((count, size_of(setup.game.rules.state)), np.int8),
            journals=self._journals(count if detail else 0),
            games=np.arange(first, first + count, dtype=np.int64),
            **{name: np.zeros(count, np.int64) for name in _COUNTERS},
            **self._views(),
        )
        self.tables.choices[:] = drivers.DEAL

    def _journals(self, count: int) -> np.ndarray:
        journals = np.zeros((count, drivers.JOURNAL_WITHOUT_EVENTS), np.int8)
        starts = np.frombuffer(bytes(self.setup.content.table_starts), np.int8)
        offset = Journal._kind.fields["table_starts"][0]
        journals[:, offset : offset + len(starts)] = starts
        return journals

    def _views(self) -> dict[str, np.ndarray]:
        return {
            "observations": np.empty((self.count, self.setup.feature_count), np.float32),
            "masks": np.empty((self.count, len(self.setup.action_names)), np.int8),
            "progress": np.empty((self.count, len(self.setup.seat_names)), np.float32),
        }

    def renew_views(self) -> None:
        """Leave the arrays that were handed out to their holders. Every lane must then move."""
        self.tables = self.tables._replace(**self._views())

    def position(self, lane: int) -> Position:
        """A copy of one lane's game, without its history."""
        position = Position(self.setup, self.tables.states[lane].tobytes())
        position.seed, position.game = self.plan.seed, int(self.tables.games[lane])
        position.noise, position.origin = int(self.tables.noise[lane]), bytes(position.data)
        return position

    def choose(self, lanes: np.ndarray, actions: Any) -> None:
        """Set the lanes' next moves. If any is illegal, none is set."""
        given = np.asarray(actions)
        if given.shape != lanes.shape or given.dtype.kind not in "iu":
            found = f"shape {given.shape} and type {given.dtype}"
            raise IllegalAction(f"expected {len(lanes)} whole-number actions, found {found}")
        place = drivers.find_options(self.plan, self.tables, lanes, given.astype(np.int64))
        if place != NONE:
            try:
                self.position(int(lanes[place])).step(given[place].item())
            except IllegalAction as error:
                raise IllegalAction(f"lane {lanes[place]}: {error}") from None

    def advance(self, outcomes: drivers.Outcomes) -> None:
        """Play the chosen moves, then the seated players, until only the caller is asked."""
        self._drive(outcomes)
        while self._ask_players():
            self._drive(outcomes)

    def _drive(self, outcomes: drivers.Outcomes) -> None:
        arguments = self.plan, self.tables, outcomes
        own, *others = pairwise(self.count * n // self._threads for n in range(self._threads + 1))
        pool = _pool(self._threads, os.getpid())
        pending = [pool.submit(drivers.advance, *arguments, *span) for span in others]
        results = [drivers.advance(*arguments, *own), *(task.result() for task in pending)]
        for fault, lane, seat in results:
            if fault == drivers.STALLED:
                raise InputError("game after game ends before these seats have any choice")
            if fault:
                unit = self.setup.unit if seat == NONE else self._choosers[seat].unit
                unit.fail(fault, self.position(lane).where)

    def _ask_players(self) -> bool:
        tables, asked = self.tables, False
        for player, plays in self._in_python.values():
            lanes = np.flatnonzero(plays[tables.seats])
            if not len(lanes):
                continue
            if isinstance(player, KeyedPlayer):
                keys = self._call_each("decision_key", lanes, tables.noise[lanes], player.seed)
                views = tables.observations[lanes], tables.masks[lanes]
                self.choose(lanes, player.actions(self.setup, *views, keys))
            elif isinstance(player, BatchAgent):
                self.choose(
                    lanes, player.act_batch(tables.observations[lanes], tables.masks[lanes])
                )
            else:
                self.choose(lanes, [decide(player, self.position(n)) for n in lanes.tolist()])
            asked = True
        return asked

    def _call_each(self, entry: str, lanes: np.ndarray, a: Any, b: Any, c: Any = 0) -> np.ndarray:
        words = np.stack(np.broadcast_arrays(lanes, a, b, c), axis=1).astype(np.int64)
        address = self.setup.unit.addresses[entry]
        drivers.call_each(address, self.plan.content, self.tables.states, words)
        for place in np.flatnonzero(words[:, 0] < 0):
            self.setup.unit.fail(int(words[place, 0]), self.position(int(lanes[place])).where)
        return words[:, 0]

    def observe(self, seat: int) -> np.ndarray:
        """What one seat sees in every lane, whether or not it is asked."""
        values, lanes = np.empty_like(self.tables.observations), np.arange(self.count)
        self._call_each("observe", lanes, seat, values.ctypes.data + lanes * values.strides[0])
        return values

    def advise(self, player: CompiledPlayer) -> np.ndarray:
        """The action that a player would take in each lane."""
        chooser, lanes = player.chooser(self.setup), np.arange(self.count)
        columns = np.broadcast_arrays(lanes, self.tables.noise, player.seed, chooser.setting)
        words = np.stack(columns, axis=1)
        address = chooser.unit.addresses["choose"]
        drivers.call_each(address, self.plan.content, self.tables.states, words)
        for lane in np.flatnonzero(words[:, 0] < 0):
            chooser.unit.fail(int(words[lane, 0]), self.position(int(lane)).where)
        return np.array([self.setup.option_actions[choice] for choice in words[:, 0].tolist()])
