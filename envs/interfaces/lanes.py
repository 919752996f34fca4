"""Many games side by side, with some seats played by seated players."""

import os
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache, partial
from typing import Any

import numpy as np

from meeplegym.envs.core.actions import act_of, item_of
from meeplegym.envs.core.chance import MAX_SEED
from meeplegym.envs.core.errors import IllegalAction, InputError, whole_number
from meeplegym.envs.core.events import Journal
from meeplegym.envs.core.limits import MAX_SEATS
from meeplegym.envs.core.records import NONE, size_of
from meeplegym.envs.interfaces.asking import decide, one_each
from meeplegym.envs.runtime import drivers, memory
from meeplegym.envs.runtime.engine import Mode
from meeplegym.envs.runtime.players import AnyPlayer, BatchAgent, CompiledPlayer, KeyedPlayer
from meeplegym.envs.runtime.position import Position
from meeplegym.envs.runtime.setup import Setup

_LANES_WORTH_A_THREAD = 128
_CACHED_OBSERVATIONS = 1 << 20
"""More bytes of observations than this would only push the states out of the cache."""
_ALIGNED_LANES = memory.CACHE_LINE // np.dtype(np.float32).itemsize
"""The observations of this many lanes fill whole cache lines."""
_ENTRIES = ("reset", "take", "observe", "observe_on_zeros", "progress", "measure", "player_key")
_COUNTERS = ("noise", "cycles", "leaders", "choices", "seats")
_VIEWS = ("observations", "masks", "progress")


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


def _empty(rows: int, columns: int, dtype: Any) -> np.ndarray:
    return np.empty((rows, columns), dtype)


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
        self.lock = threading.RLock()
        """The drivers run without the GIL, so whoever moves or reads the lanes holds this."""
        self.midway = False
        """Whether an error left some lanes short of the caller's next choice."""
        given = {"first": first, "stop": stop, "max_cycles": max_cycles, "detail": detail}
        self._rebuild = partial(Lanes, **given, threads=threads), (setup, count, players, seed)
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
                by_key = chooser.unit.addresses.get("choose_by_key")
                address = by_key or chooser.unit.addresses["choose"]
                compiled[seat] = address, player.seed, bool(by_key), chooser.setting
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
        self._state_size = size_of(setup.game.rules.state)
        self.tables = drivers.Tables(
            states=memory.table(count, memory.whole(self._state_size, memory.CACHE_LINE), np.int8),
            journals=self._journals(count if detail else 0),
            games=np.arange(first, first + count, dtype=np.int64),
            keys=np.zeros((count, MAX_SEATS), np.int64),
            **{name: np.zeros(count, np.int64) for name in _COUNTERS},
            **self._views(memory.table),
        )
        self.tables.choices[:] = drivers.DEAL
        share = memory.whole(-(-count // self._threads), _ALIGNED_LANES)
        streams = stop is None and self.tables.observations.nbytes > _CACHED_OBSERVATIONS
        self._shares = [
            (self._scratch(streams), low, min(low + share, count)) for low in range(0, count, share)
        ]

    def __reduce__(self) -> tuple[Any, ...]:
        """The plan holds addresses, which mean nothing to another process."""
        with self.lock:
            return *self._rebuild, (self.checkpoint(views=True), self.midway)

    def __setstate__(self, state: tuple[dict[str, np.ndarray], bool]) -> None:
        self._write(state[0])
        self.midway = state[1]

    def checkpoint(self, views: bool = False) -> dict[str, np.ndarray]:
        tables = self.tables._asdict().items()
        return {name: table.copy() for name, table in tables if views or name not in _VIEWS}

    def _write(self, tables: Mapping[str, np.ndarray]) -> None:
        if tables["states"].shape != self.tables.states.shape:
            raise InputError(f"this batch was pickled by another version of {self.setup.game.name}")
        for name, table in tables.items():
            getattr(self.tables, name)[:] = table

    def rewind(self, checkpoint: Mapping[str, np.ndarray], outcomes: drivers.Outcomes) -> None:
        self._write(checkpoint)
        self.tables.choices[self.tables.seats != NONE] = drivers.RESUME
        self.advance(outcomes)

    def _scratch(self, streams: bool) -> drivers.Scratch:
        room = self.tables.observations.strides[0] + 2 * memory.CACHE_LINE
        return drivers.Scratch(
            lines=np.zeros(self.tables.states.shape[1] // memory.CACHE_LINE, np.int64),
            draft=memory.table(1, room * streams, np.int8)[0],
        )

    def _journals(self, count: int) -> np.ndarray:
        journals = np.zeros((count, drivers.JOURNAL_WITHOUT_EVENTS), np.int8)
        starts = np.frombuffer(bytes(self.setup.content.table_starts), np.int8)
        offset = Journal._kind.fields["table_starts"][0]
        journals[:, offset : offset + len(starts)] = starts
        return journals

    def _views(self, new: Callable[[int, int, Any], np.ndarray]) -> dict[str, np.ndarray]:
        return {
            "observations": new(self.count, self.setup.feature_count, np.float32),
            "masks": new(self.count, len(self.setup.action_names), np.int8),
            "progress": new(self.count, len(self.setup.seat_names), np.float32),
        }

    def renew_views(self) -> None:
        """Leave the arrays that were handed out to their holders. Every lane must then move."""
        self.tables = self.tables._replace(**self._views(_empty))

    def position(self, lane: int) -> Position:
        """A copy of one lane's game, without its history."""
        position = Position(self.setup, self.tables.states[lane, : self._state_size].tobytes())
        position.seed, position.game = self.plan.seed, int(self.tables.games[lane])
        position.noise, position.origin = int(self.tables.noise[lane]), bytes(position.data)
        return position

    def choose(self, lanes: np.ndarray, actions: Any) -> None:
        """Set the lanes' next moves. If any is illegal, none is set."""
        given = one_each(actions, len(lanes))
        entry, tables = self.setup.unit.addresses["option_for"], self.tables
        place = drivers.find_options(
            entry, self.plan.content, tables.states, tables.choices, lanes, given.astype(np.int64)
        )
        if place != NONE:
            try:
                self.position(int(lanes[place])).step(given[place].item())
            except IllegalAction as error:
                raise IllegalAction(f"lane {lanes[place]}: {error}") from None

    def advance(self, outcomes: drivers.Outcomes) -> None:
        """Play the chosen moves, then the seated players, until only the caller is asked."""
        self.midway = True
        self._drive(outcomes)
        while self._ask_players():
            self._drive(outcomes)
        self.midway = False

    def _drive(self, outcomes: drivers.Outcomes) -> None:
        arguments = self.plan, self.tables, outcomes
        own, *others = self._shares
        pending = [
            _pool(self._threads, os.getpid()).submit(drivers.advance, *arguments, *share)
            for share in others
        ]
        try:
            results = [drivers.advance(*arguments, *own), *(task.result() for task in pending)]
        except KeyboardInterrupt:
            wait(pending)
            raise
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
        with self.lock:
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
        with self.lock:
            drivers.call_each(address, self.plan.content, self.tables.states, words)
        for lane in np.flatnonzero(words[:, 0] < 0):
            chooser.unit.fail(int(words[lane, 0]), self.position(int(lane)).where)
        starts = np.frombuffer(bytes(self.setup.content.action_starts), np.int16)
        choices: Any = words[:, 0]
        actions: np.ndarray = starts[act_of(choices)] + item_of(choices)
        return actions
