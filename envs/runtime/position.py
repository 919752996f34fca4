"""One game in progress, driven from Python a step at a time."""

import hashlib
import operator
import threading
from enum import StrEnum
from typing import Any, NamedTuple, NoReturn, Self

import numpy as np

from meeplegym.envs.core.actions import act_of, item_of
from meeplegym.envs.core.chance import MAX_SEED, derive
from meeplegym.envs.core.errors import IllegalAction, InputError, UnknownName, brief
from meeplegym.envs.core.intrinsics import address_of
from meeplegym.envs.core.limits import MAX_SEATS
from meeplegym.envs.core.metrics import Report
from meeplegym.envs.core.records import NONE, size_of
from meeplegym.envs.core.state import Flow
from meeplegym.envs.runtime.entries import ILLEGAL
from meeplegym.envs.runtime.log import LISTENER, Log
from meeplegym.envs.runtime.setup import Setup

_SEAT = Flow._kind.fields["seat"][0]
_LISTED = 12
ILLEGAL_MOVE = "illegal_move"
"""The end reason of a forfeit."""
STAND_IN_SEED = MAX_SEED
"""The seed of the player whose random move takes an illegal one's place."""


class OnIllegal(StrEnum):
    RAISE = "raise"
    LOSE = "lose"
    RANDOM = "random"

    @classmethod
    def read(cls, name: object) -> "OnIllegal":
        if not isinstance(name, str) or name not in list(cls):
            raise UnknownName("on_illegal", name, cls)
        return cls(name)


def action_number(setup: Setup, action: object) -> int:
    """The index of an action that is given by index or by name, or NONE if it is neither."""
    if isinstance(action, str):
        numbers = setup.action_numbers
        return numbers.get(action.strip(), numbers.get(action.strip().lower(), NONE))
    try:
        index = NONE if isinstance(action, bool) else operator.index(action)  # type: ignore[arg-type]
    except TypeError:
        return NONE
    return index if 0 <= index < len(setup.action_names) else NONE


class _Drafts(threading.local):
    """Copying from arrays at known addresses is quicker than finding a new array's address."""

    def __init__(self) -> None:
        self.by_size: dict[tuple[int, int], tuple[np.ndarray, np.ndarray, int, int]] = {}

    def add(self, size: tuple[int, int]) -> tuple[np.ndarray, np.ndarray, int, int]:
        values, mask = np.empty(size[0], np.float32), np.empty(size[1], np.int8)
        self.by_size[size] = values, mask, values.ctypes.data, mask.ctypes.data
        return self.by_size[size]


_DRAFTS = _Drafts()


class Mark(NamedTuple):
    """What `rewind` needs to undo the steps taken since."""

    data: bytes
    actions: int
    log: Log
    illegal: tuple[int, ...]


class Position:
    def __init__(self, setup: Setup, data: bytes | None = None) -> None:
        self.setup, size = setup, size_of(setup.game.rules.state)
        self.lock = threading.RLock()
        """Machine code runs without the GIL, and would crash if its state changed under it."""
        self.data = bytearray(data or size)
        if len(self.data) != size:
            raise InputError(f"this position was pickled by another version of {setup.game.name}")
        self.state: Any = setup.game.rules.state.from_buffer(self.data)
        self.address = address_of(self.state)
        self.seed = self.game = self.noise = 0
        """`noise` is the key that scripted players draw from."""
        self.origin: bytes | None = None
        """The state that `actions` start from, if that is not the deal of `seed` and `game`."""
        self.actions: list[int] = []
        self.log = Log(setup)
        self.illegal: tuple[int, ...] = ()
        """The seat of each illegal move that was not refused."""
        self.forfeited = False
        """Whether the last of them ended the game. The state is as it was before that move."""
        self._signed = memoryview(self.data).cast("b")
        self._calls, self._content = setup.unit.calls, setup.content_address
        self._quick = setup.unit.quick_calls
        self._view_size = setup.feature_count, len(setup.action_names)

    def __reduce__(self) -> tuple[Any, ...]:
        with self.lock:
            return Position, (self.setup, bytes(self.data)), self._history()

    def __deepcopy__(self, memo: object) -> Self:
        return self.clone()

    def _history(self) -> dict[str, Any]:
        names = "seed", "game", "noise", "origin", "illegal", "forfeited"
        kept = {name: getattr(self, name) for name in names}
        log = Log(self.setup, self.log.lines())
        return kept | {"actions": self.actions.copy(), "log": log}

    def clone(self, setup: Setup | None = None) -> Self:
        """`setup` may differ from its own in the engine and the observation."""
        with self.lock:
            twin = type(self)(setup or self.setup, bytes(self.data))
            twin.illegal, twin.forfeited = self.illegal, self.forfeited
            twin.seed, twin.game, twin.noise = self.seed, self.game, self.noise
            twin.origin, twin.actions, twin.log = self.origin, self.actions.copy(), self.log.copy()
        return twin

    def mark(self) -> Mark:
        return Mark(bytes(self.data), len(self.actions), self.log.copy(), self.illegal)

    def rewind(self, mark: Mark) -> None:
        self.data[:], self.log = mark.data, mark.log
        self.illegal, self.forfeited = mark.illegal, False
        del self.actions[mark.actions :]

    @property
    def where(self) -> str:
        return (
            f"{self.setup.game.name} {self.setup.option_values}, seed {self.seed}, game {self.game}"
        )

    def call(self, entry: str, a: int = 0, b: int = 0, c: int = 0) -> int:
        with self.lock:
            result = self._calls[entry](self.address, self._content, a, b, c)
        if result < 0:
            self._fail(result)
        return result

    def _fail(self, result: int) -> NoReturn:
        LISTENER.drain()
        self.setup.unit.fail(result, self.where)

    # Playing

    def reset(self, seed: int, game: int) -> None:
        self.seed, self.game, self.illegal, self.forfeited = seed, game, (), False
        self.noise = self.call("reset", seed, game, LISTENER.address)
        self.origin, self.actions, self.log = None, [], Log(self.setup, raw=LISTENER.drain())

    def resume(self) -> None:
        """Go on from a state that was written from outside."""
        self.call("resume", LISTENER.address)
        self.log.raw += LISTENER.drain()

    @property
    def seat(self) -> int:
        """The seat to act, or NONE once the game is over."""
        return NONE if self.forfeited else self._signed[_SEAT]

    def legal_actions(self) -> list[int]:
        return sorted(self.setup.option_actions[choice] for choice in self.state.flow.options)

    def step(self, action: Any, on_illegal: OnIllegal = OnIllegal.RAISE) -> None:
        """Take an action, given by index or by name. Threads that share a position hold `lock`."""
        plain = type(action) is int and 0 <= action < self._view_size[1]
        index = action if plain else action_number(self.setup, action)
        # `step` and `observe` are most of an env's time, so they spare themselves `call`.
        play, journal = self._quick["play"], LISTENER.address
        result = ILLEGAL if self.forfeited else play(self.address, self._content, index, journal, 0)
        if result < 0:
            self._fail(result)
        elif result == ILLEGAL:
            self._answer_illegal(action, index, on_illegal)
        else:
            self.actions.append(index)
            self.log.raw += LISTENER.drain()

    def _answer_illegal(self, action: object, index: int, on_illegal: OnIllegal) -> None:
        names = self.setup.action_names
        if on_illegal is OnIllegal.RAISE or self.seat == NONE:
            if index == NONE and not isinstance(action, str):
                wanted = f"a name or a whole number from 0 to {len(names) - 1}"
                raise IllegalAction(f"an action is {wanted}, not {brief(action)}")
            given = brief(action) if index == NONE else f"{index} ({names[index]})"
            raise IllegalAction(self._refusal(given))
        self.illegal += (self.seat,)
        if on_illegal is OnIllegal.LOSE:
            self.forfeited = True
        else:
            legal, key = self.legal_actions(), self.call("decision_key", self.noise, STAND_IN_SEED)
            self.step(legal[key % len(legal)])

    def _refusal(self, action: str) -> str:
        if self.seat == NONE:
            return f"action {action} is illegal: the game is over"
        legal = [f"{index} ({self.setup.action_names[index]})" for index in self.legal_actions()]
        listed = ", ".join(legal[:_LISTED]) + (", ..." if len(legal) > _LISTED else "")
        return f"action {action} is illegal for {self.setup.seat_names[self.seat]}. Legal: {listed}"

    def resampled(self, seed: int) -> Self:
        """A world that the seat to act cannot tell from this one, with no trace of this one."""
        with self.lock:
            seat = self.seat
            if seat == NONE:
                raise InputError("a game that is over has no seat to resample for")
            twin = type(self)(self.setup, bytes(self.data))
            twin.seed, twin.noise, twin.log.worded = seed, self.noise, self.log.known_to(seat)
        twin.call("resample", derive(seed, NONE))
        twin.origin = bytes(twin.data)
        return twin

    # Looking

    def observe(self, seat: int) -> tuple[np.ndarray, np.ndarray]:
        size = self._view_size
        values, mask, values_at, mask_at = _DRAFTS.by_size.get(size) or _DRAFTS.add(size)
        with self.lock:
            observe = self._quick["observe"]
            result = observe(self.address, self._content, int(seat), values_at, mask_at)
        if result < 0:
            self._fail(result)
        return values.copy(), np.zeros_like(mask) if self.forfeited else mask.copy()

    def progress(self) -> np.ndarray:
        scores = np.zeros(MAX_SEATS, np.float32)
        self.call("progress", scores.ctypes.data)
        return scores[: len(self.setup.seat_names)]

    def metrics(self) -> dict[str, int | list[int]]:
        report = Report()
        self.call("measure", address_of(report))
        values, seats = list(report.values), len(self.setup.seat_names)
        return {
            m.name: values[m.column : m.column + seats] if m.per_seat else values[m.column]
            for m in self.setup.game.metrics
        }

    @property
    def rewards(self) -> list[int]:
        """By seat, with zeros until the game is over."""
        if self.forfeited:
            return list(self.setup.forfeit_rewards[self.illegal[-1]].tolist())
        return list(self.state.flow.rewards)[: len(self.setup.seat_names)]

    @property
    def end_reason(self) -> str | None:
        if self.forfeited:
            return ILLEGAL_MOVE
        return self.setup.end_reasons[self.state.flow.end_reason] if self.state.flow.over else None

    def render(self, seat: int) -> str:
        return self.setup.game.render(self.state, self.setup, seat)

    def prompt(self) -> str:
        return self.setup.game.prompt(self.state, self.setup)

    def caption(self, action: int) -> str:
        """A legal action in words."""
        setup, choice = self.setup, self.setup.action_options[action]
        if setup.game.caption:
            return setup.game.caption(self.state, setup, act_of(choice), item_of(choice))
        return setup.action_names[action].replace("_", " ").replace(":", " ")

    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()[:16]
