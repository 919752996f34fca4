"""Many games side by side, with some seats played by seated players."""

import os
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

import numpy as np

from meeplegym.envs.core.actions import act_of, item_of
from meeplegym.envs.core.chance import MAX_SEED
from meeplegym.envs.core.errors import IllegalAction, InputError, whole_number
from meeplegym.envs.core.events import Journal
from meeplegym.envs.core.limits import MAX_SEATS
from meeplegym.envs.core.records import NONE, size_of
from meeplegym.envs.interfaces.asking import ask, decide, one_each
from meeplegym.envs.runtime import drivers, memory
from meeplegym.envs.runtime.engine import Mode, Unit
from meeplegym.envs.runtime.entries import ILLEGAL
from meeplegym.envs.runtime.players import (
    AnyPlayer,
    BatchAgent,
    Chooser,
    CompiledPlayer,
    Context,
    KeyedPlayer,
    Player,
    seen_by,
)
from meeplegym.envs.runtime.position import STAND_IN_SEED, OnIllegal, Position, action_number
from meeplegym.envs.runtime.setup import Setup
from meeplegym.envs.runtime.snapshot import state_vectors
from meeplegym.envs.runtime.tallies import USED_AND_WON

_LANES_WORTH_A_THREAD = 128
_CACHED_OBSERVATIONS = 1 << 20
"""More bytes of observations than this would only push the states out of the cache."""
_ALIGNED_LANES = memory.CACHE_LINE // np.dtype(np.float32).itemsize
"""The observations of this many lanes fill whole cache lines."""
_ENTRIES = ("reset", "take", "observe", "observe_on_zeros", "progress", "measure", "player_key")
_COUNTERS = ("noise", "cycles", "loaded", "leaders", "choices", "seats")
VIEWS = ("observations", "masks", "progress")


def thread_count(threads: int | None) -> int:
    if threads is not None:
        return whole_number("threads", threads, 1, 1024)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@cache
def _pool(threads: int, process: int) -> ThreadPoolExecutor:
    """Keyed by process, because a fork inherits no threads."""
    return ThreadPoolExecutor(threads, "meeplegym")


def blocks(lanes: int, count: int) -> np.ndarray:
    """Each lane's block. Their sizes differ by one lane at most."""
    return np.arange(lanes) * count // lanes


def new_outcomes(
    setup: Setup, rows: int, metrics: bool = False, detail: bool = False, truncates: bool = False
) -> drivers.Outcomes:
    seats, columns = len(setup.seat_names), max(1, setup.game.metrics.columns)
    cards = (len(setup.row_paths) if detail else 0, MAX_SEATS + 1, USED_AND_WON + 1)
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


def nth_legal(masks: np.ndarray, draws: np.ndarray) -> np.ndarray:
    """A legal action for each row, picked by a large random number, or 0 if it has none."""
    legal, starts = np.flatnonzero(masks.view(bool)), np.arange(len(masks) + 1) * masks.shape[1]
    bounds = np.searchsorted(legal, starts)
    counts, picked = np.diff(bounds), np.zeros(len(masks), np.int64)
    rows = np.flatnonzero(counts)
    picked[rows] = legal[bounds[rows] + draws[rows] % counts[rows]] - starts[rows]
    return picked


def addresses_of(table: np.ndarray) -> np.ndarray:
    return table.ctypes.data + np.arange(len(table)) * table.strides[0]


def _empty(rows: int, columns: int, dtype: Any) -> np.ndarray:
    return np.empty((rows, columns), dtype)


class Lanes:
    """Lane k plays games `first + k`, `first + k + count`, and so on, until `stop`.

    With a `stop`, outcomes and `illegal` have a row for each game. Without one they have a row for
    each lane. Several set-ups, which differ only in their packs' values, get equal blocks of lanes.
    """

    def __init__(
        self,
        setup: Setup | Sequence[Setup],
        count: int,
        players: Mapping[int, AnyPlayer],
        seed: int,
        *,
        first: int = 0,
        stop: int | None = None,
        max_cycles: int | None = None,
        detail: bool = False,
        threads: int = 1,
        on_illegal: OnIllegal = OnIllegal.RAISE,
        stride: int | None = None,
        restarts: bool = True,
    ) -> None:
        self.count, self.players, self.on_illegal = count, players, on_illegal
        self.lock = threading.RLock()
        """The drivers run without the GIL, so whoever moves or reads the lanes holds this."""
        self.midway = False
        """Whether an error left some lanes short of the caller's next choice."""
        self._settings: dict[str, Any] = {
            "first": first,
            "stop": stop,
            "max_cycles": max_cycles,
            "detail": detail,
            "threads": threads,
            "on_illegal": on_illegal,
            "stride": stride,
            "restarts": restarts,
        }
        self.use((setup,) if isinstance(setup, Setup) else setup)
        most = 1 if self.setup.mode is Mode.INTERPRETED else count // _LANES_WORTH_A_THREAD
        self._threads = max(1, min(threads, most))
        # Seats that share a player share its batch.
        self._in_python: dict[int, tuple[AnyPlayer, np.ndarray]] = {}
        for seat, player in players.items():
            self._require_shown(player)
            if not isinstance(player, CompiledPlayer):
                group = player, np.zeros(MAX_SEATS + 1, bool)
                self._in_python.setdefault(id(player), group)[1][seat] = True
        self.told: Callable[[np.ndarray, np.ndarray], None] | None = None
        """Hears the games' numbers and the options, whenever a player has been asked."""
        self.illegal = np.zeros((count if stop is None else stop - first, self.plan.seats), int)
        """[row, seat]: how many illegal moves were not refused."""
        self.state_size = size_of(self.setup.game.rules.state)
        self.tables = drivers.Tables(
            states=memory.table(count, memory.whole(self.state_size, memory.CACHE_LINE), np.int8),
            journals=self._journals(count if detail else 0),
            seeds=np.full(count, seed, np.int64),
            games=np.arange(first, first + count, dtype=np.int64),
            keys=np.zeros((count, MAX_SEATS), np.int64),
            **{name: np.zeros(count, np.int64) for name in _COUNTERS},
            **self._views(memory.table),
        )
        self.tables.choices[:] = drivers.DEAL
        share = memory.whole(-(-count // self._threads), _ALIGNED_LANES)
        large = self.tables.observations.nbytes > _CACHED_OBSERVATIONS
        streams = large and restarts and stop is None
        self._shares = [
            (self._scratch(streams), low, min(low + share, count)) for low in range(0, count, share)
        ]

    def use(self, setups: Sequence[Setup]) -> None:
        """Find the machine code and the contents that the lanes run on."""
        setup, given = setups[0], self._settings
        choosers = {}
        compiled = np.zeros((MAX_SEATS, drivers.SETTING + 1), np.int64)
        for seat, player in self.players.items():
            if isinstance(player, CompiledPlayer):
                chooser = choosers[seat] = player.chooser_for(setups, one_game=self.count == 1)
                by_key = chooser.unit.addresses.get("choose_by_key")
                address = by_key or chooser.unit.addresses["choose"]
                compiled[seat] = address, player.seed, bool(by_key), chooser.setting
        addresses = setup.unit.addresses
        self.setup, self.setups, self._choosers = setup, tuple(setups), choosers
        self._adviser: tuple[CompiledPlayer, Chooser] | None = None
        self.blocks = blocks(self.count, len(setups))
        self.plan = drivers.Plan(
            contents=np.array([each.content_address for each in setups], np.int64)[self.blocks],
            **{entry: addresses[entry] for entry in _ENTRIES},
            check=0 if setup.mode is Mode.FAST else addresses["check"],
            seats=len(setup.seat_names),
            stride=given["stride"] or self.count,
            restarts=given["restarts"],
            stop=MAX_SEED if given["stop"] is None else given["stop"],
            first_row=NONE if given["stop"] is None else given["first"],
            callers=sum(1 << seat for seat in setup.agent_seats if seat not in self.players),
            max_cycles=given["max_cycles"] or MAX_SEED,
            players=compiled,
            forfeit_rewards=setup.forfeit_rewards,
        )

    def __reduce__(self) -> tuple[Any, ...]:
        """The plan holds addresses, which mean nothing to another process."""
        with self.lock:
            state = self._checkpoint(views=True), self.midway
        return partial(Lanes, **self._settings), (self.setups, self.count, self.players, 0), state

    def __setstate__(self, state: tuple[dict[str, np.ndarray], bool]) -> None:
        self._write(state[0])
        self.midway = state[1]

    def _checkpoint(self, views: bool = False) -> dict[str, np.ndarray]:
        tables = self.tables._asdict().items()
        return {name: table.copy() for name, table in tables if views or name not in VIEWS}

    def _write(self, tables: Mapping[str, np.ndarray]) -> None:
        if tables["states"].shape != self.tables.states.shape:
            raise InputError(f"this batch was pickled by another version of {self.setup.game.name}")
        for name, table in tables.items():
            getattr(self.tables, name)[:] = table

    @contextmanager
    def changing(self, outcomes: drivers.Outcomes) -> Iterator[None]:
        """One thread's turn with the lanes, undone if a user's own player fails in it."""
        with self.lock:
            if self.midway:
                raise InputError("an error cut the last step short: call reset()")
            ours = all(isinstance(player, Player) for player in self.players.values())
            before = None if ours else self._checkpoint()
            outcomes.ends.fill(drivers.UNFINISHED)
            outcomes.rewards.fill(0)
            if self.on_illegal is not OnIllegal.RAISE:
                self.illegal.fill(0)
            try:
                yield
            except BaseException:
                if before and self.midway:
                    self._write(before)
                    self.show_waiting()
                    self.advance(outcomes)
                raise

    def show_waiting(self) -> None:
        """Have the next `advance` write the views of the lanes that do not move, too."""
        choices = self.tables.choices
        choices[(choices == drivers.WAIT) & (self.tables.seats != NONE)] = drivers.RESUME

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
        tables = self.tables
        with self.lock:
            data = tables.states[lane, : self.state_size].tobytes()
        position = Position(self.setups[self.blocks[lane]], data)
        position.seed, position.game = int(tables.seeds[lane]), int(tables.games[lane])
        position.noise, position.origin = int(tables.noise[lane]), data
        return position

    def by_setup(self, lanes: np.ndarray) -> Iterator[tuple[Setup, slice | np.ndarray]]:
        """Each set-up among these lanes, with the places of its own."""
        if len(self.setups) == 1:
            yield self.setup, slice(None)
            return
        among = self.blocks[lanes]
        for block in np.unique(among):
            yield self.setups[block], np.flatnonzero(among == block)

    def choose(self, lanes: np.ndarray, actions: Any) -> None:
        """Set the lanes' next moves. If any is refused, none is set."""
        given = one_each(actions, len(lanes))
        self._choose(lanes, given.tolist() if given.dtype == object else given)

    def _choose(self, lanes: np.ndarray, given: np.ndarray | list[Any]) -> None:
        numbers = [action_number(self.setup, x) for x in given] if type(given) is list else given
        entry, tables = self.setup.unit.addresses["option_for"], self.tables
        arrays = self.plan.contents, tables.states, tables.choices
        if not drivers.find_options(entry, *arrays, lanes, np.array(numbers, np.int64)):
            return
        places = np.flatnonzero(tables.choices[lanes] == ILLEGAL)
        wrong = lanes[places]
        if self.on_illegal is OnIllegal.RAISE:
            tables.choices[lanes] = drivers.WAIT
            action = given[places[0]]
            try:
                self.position(wrong[0]).step(action if type(given) is list else int(action))
            except IllegalAction as error:
                raise IllegalAction(f"lane {wrong[0]}: {error}") from None
        rows = wrong if self.plan.first_row == NONE else tables.games[wrong] - self.plan.first_row
        self.illegal[rows, tables.seats[wrong]] += 1
        tables.choices[wrong] = drivers.FORFEIT
        if self.on_illegal is OnIllegal.RANDOM:
            masks = np.empty((len(wrong), tables.masks.shape[1]), np.int8)
            self.call_each("observe", wrong, tables.seats[wrong], 0, addresses_of(masks))
            keys = self.call_each("decision_key", wrong, tables.noise[wrong], STAND_IN_SEED)
            self._choose(wrong, nth_legal(masks, keys))

    def advance(self, outcomes: drivers.Outcomes, observe: bool = True) -> None:
        """Play the chosen moves, then the seated players, until only the caller is asked.

        Without `observe`, the only views that are sure to be written are the masks.
        """
        tables, self.midway = self.tables, True
        if not (observe or self._in_python):
            unwritten = tables.observations[:0]
            tables = tables._replace(observations=unwritten, progress=unwritten)
        self._drive(tables, outcomes)
        while self._ask_players():
            self._drive(tables, outcomes)
        self.midway = False

    def _side_by_side(self, driver: Callable[..., Any], calls: Sequence[Any]) -> list[Any]:
        """Each call has a thread, and the first has this one."""
        pending = [_pool(self._threads, os.getpid()).submit(driver, *call) for call in calls[1:]]
        try:
            return [*(driver(*call) for call in calls[:1]), *(task.result() for task in pending)]
        finally:
            wait(pending)

    def in_parts(self, driver: Callable[..., Any], *columns: np.ndarray) -> None:
        """Share out a driver's arrays, with a row for each of some lanes, among the threads."""
        rows = len(columns[0])
        size = max(_LANES_WORTH_A_THREAD, -(-rows // self._threads))
        parts = [[column[low : low + size] for column in columns] for low in range(0, rows, size)]
        self._side_by_side(driver, parts)

    def _drive(self, tables: drivers.Tables, outcomes: drivers.Outcomes) -> None:
        moving = tables.choices != drivers.WAIT
        shares = [(room, low, high) for room, low, high in self._shares if moving[low:high].any()]
        advance = partial(drivers.advance, self.plan, tables, outcomes)
        for fault, lane, seat in self._side_by_side(advance, shares):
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
                keys = self.call_each("decision_key", lanes, tables.noise[lanes], player.seed)
                for setup, places in self.by_setup(lanes):
                    seen, own = player.sees(setup), lanes[places]
                    self.choose(own, player.actions(seen, *self._shown(seen, own), keys[places]))
            elif isinstance(player, BatchAgent):
                views = self._shown(seen_by(player, self.setup), lanes)
                self.choose(lanes, ask(player, *views, partial(self._context, lanes)))
            else:
                self._choose(lanes, [decide(player, self.position(n)) for n in lanes.tolist()])
            if self.told:
                self.told(tables.games[lanes], tables.choices[lanes])
            asked = True
        return asked

    def _shown(self, seen: Setup, lanes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return self.tables.observations[lanes, : seen.feature_count], self.tables.masks[lanes]

    def _context(self, lanes: np.ndarray) -> Context:
        tables, seats = self.tables, self.tables.seats[lanes]
        made = tables.states[:, drivers.DECISIONS :].view(np.int32)
        agents = self.setup.agent_of_seat[seats]
        first, cards = made[lanes, seats] == 0, tuple(setup.cards.traits for setup in self.setups)
        return Context(tables.games[lanes], agents, self.blocks[lanes], first, cards)

    def call_each(
        self,
        entry: str,
        lanes: np.ndarray,
        a: Any,
        b: Any = 0,
        c: Any = 0,
        unit: Unit | None = None,
    ) -> np.ndarray:
        """The results of an entry, by default one of the game's own, in each of these lanes."""
        unit, words = unit or self.setup.unit, np.empty((len(lanes), 4), np.int64)
        for column, values in enumerate((lanes, a, b, c)):
            words[:, column] = values
        with self.lock:
            for setup, places in self.by_setup(lanes):
                own, address = words[places], unit.addresses[entry]
                arguments = address, setup.content_address, self.tables.states
                self.in_parts(partial(drivers.call_each, *arguments), own)
                words[places, 0] = own[:, 0]
        for place in np.flatnonzero(words[:, 0] < 0):
            unit.fail(int(words[place, 0]), self.position(int(lanes[place])).where)
        return words[:, 0]

    def observe(self, seat: int) -> np.ndarray:
        """What one seat sees in every lane, whether or not it is asked."""
        values = np.empty_like(self.tables.observations)
        self.call_each("observe", np.arange(self.count), seat, addresses_of(values))
        return values

    def state_vectors(self) -> np.ndarray:
        with self.lock:
            views = [self.observe(seat) for seat in range(self.plan.seats)]
            return state_vectors(self.setup, views, self.tables.states)

    def _require_shown(self, player: AnyPlayer) -> None:
        if seen_by(player, self.setup).feature_count > self.setup.feature_count:
            raise InputError('an agent reads the full observation: add observation="full"')

    def chooser_of(self, player: CompiledPlayer) -> Chooser:
        """For a player that has no seat here. The last one is kept, as it will ask again."""
        if self._adviser is None or self._adviser[0] is not player:
            self._require_shown(player)
            self._adviser = player, player.chooser_for(self.setups)
        return self._adviser[1]

    def advise(self, player: Player) -> np.ndarray:
        """The action that a player would take in each lane, or 0 where nobody is asked."""
        actions = np.zeros(self.count, np.int64)
        with self.lock:
            seats = self.tables.seats
            lanes = np.flatnonzero(seats != NONE)
            for seat in np.flatnonzero(np.bincount(seats[lanes])):
                player.prepare(self.setup, self.setup.seat_names[seat])
            if not isinstance(player, CompiledPlayer):
                self._require_shown(player)
                actions[lanes] = [player.action(self.position(n)) for n in lanes.tolist()]
                return actions
            chooser = self.chooser_of(player)
            words = self.tables.noise[lanes], player.seed, chooser.setting
            choices: Any = self.call_each("choose", lanes, *words, unit=chooser.unit)
        starts = np.frombuffer(bytes(self.setup.content.action_starts), np.int16)
        actions[lanes] = starts[act_of(choices)] + item_of(choices)
        return actions
