"""Pending work is a stack of frames. This runs them until a seat has a real choice."""

from collections.abc import Callable
from enum import IntEnum
from typing import TYPE_CHECKING, Any, TypeVar

from meeplegym.envs.core.actions import act_of, item_of, option
from meeplegym.envs.core.bits import has
from meeplegym.envs.core.content import ContentBase
from meeplegym.envs.core.intrinsics import copy
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.state import StateBase

if TYPE_CHECKING:
    from meeplegym.envs.core.game import Rules

F = TypeVar("F", bound=Callable[..., None])

CANCELLED = 0
"""The operation of a zeroed frame, which is skipped."""
PAUSE = -1
"""The operation of a frame at which a scenario stops the engine."""
_RUNAWAY = 500_000
_USUAL_OPTIONS = 16


class Steps:
    """What each operation means. A game's operations are an IntEnum that counts from 1."""

    def __init__(self) -> None:
        self.doers: dict[int, Callable[..., None]] = {}
        self.offerers: dict[int, Callable[..., None]] = {}
        self.takers: dict[int, Callable[..., None]] = {}
        self.silent: dict[int, IntEnum] = {}

    def does(self, *ops: IntEnum) -> Callable[[F], F]:
        """`(state, content, frame)`: work with no choice, or a question's, if it has no option."""
        return _registers(self.doers, ops)

    def offers(self, *ops: IntEnum, silent: IntEnum | None = None) -> Callable[[F], F]:
        """`(state, content, frame)`: offer `frame.seat` its legal actions and change nothing.

        If other sides must not learn that the question was put, name its pass as `silent`.
        """
        if silent is not None:
            self.silent.update(dict.fromkeys(ops, silent))
        return _registers(self.offerers, ops)

    def takes(self, *ops: IntEnum) -> Callable[[F], F]:
        """`(state, content, frame, act, item)`: carry out the action that was chosen."""
        return _registers(self.takers, ops)


def _registers(table: dict[int, Any], ops: tuple[IntEnum, ...]) -> Callable[[F], F]:
    def register(function: F) -> F:
        for op in ops:
            if op in table or op <= CANCELLED:
                raise TypeError(f"{op!r} is handled twice, or its number is not positive")
            table[op] = function
        return function

    return register


def run(rules: "Rules", state: StateBase, content: ContentBase) -> None:
    flow, frames = state.flow, state.frames
    flow.seat = NONE
    for _ in range(_RUNAWAY):
        if flow.over:
            frames.clear()
            return
        if not frames:
            raise RuntimeError("no work is pending, yet the game is not over")
        op = frames.top.op
        if op == PAUSE:
            return
        if op in rules.steps.offerers:
            rules.steps.offerers[op](state, content, frames.top)
            if len(flow.options) == 1:
                take(rules, state, content, flow.options[0])
                continue
            if flow.options:
                flow.seat = frames.top.seat
                if rules.automa is None or not has(content.automated, flow.seat):
                    return
                take(rules, state, content, legal(state, rules.automa(state, content)))
                continue
        _do(rules, state, content, op)
    raise RuntimeError("the rules ran away without asking anyone")


def _do(rules: "Rules", state: StateBase, content: ContentBase, op: int) -> None:
    frame = rules.frame()
    copy(frame, state.frames.top)
    state.frames.drop()
    if op in rules.steps.doers:
        older = len(state.frames)
        rules.steps.doers[op](state, content, frame)
        put_in_order(rules, state, older)
    else:
        assert op == CANCELLED or op in rules.steps.offerers, "a frame has no step"


def take(rules: "Rules", state: StateBase, content: ContentBase, choice: int) -> None:
    """Answer the question on top of the stack, and run nothing more."""
    frame, op = rules.frame(), state.frames.top.op
    copy(frame, state.frames.top)
    state.frames.drop()
    withdraw_options(state)
    older = len(state.frames)
    rules.steps.takers[op](state, content, frame, act_of(choice), item_of(choice))
    put_in_order(rules, state, older)


def withdraw_options(state: StateBase) -> None:
    # Clearing a fixed number of places is quicker than clearing as many as were used.
    options = state.flow.options
    for place in range(_USUAL_OPTIONS):
        options.items[place] = 0
    for place in range(_USUAL_OPTIONS, options.size):
        options.items[place] = 0
    options.size = 0
    state.flow.offered = 0
    state.flow.seat = NONE


def put_in_order(rules: "Rules", state: StateBase, older: int) -> None:
    """Turn over the frames that a step scheduled, so that the first of them runs first."""
    frames, low, high = state.frames.items, older, len(state.frames) - 1
    while low < high:
        spare = rules.frame()
        copy(spare, frames[low])
        frames[low] = frames[high]
        frames[high] = spare
        low, high = low + 1, high - 1


def legal(state: StateBase, choice: int) -> int:
    if not state.flow.options.count_between(choice, choice):
        raise RuntimeError("a scripted player chose an option that was not offered")
    return choice


def best_option(
    score: Callable[..., float], state: StateBase, content: ContentBase, *context: Any
) -> int:
    """The first option with the highest `score(state, content, act, item, *context)`."""
    best, highest = NONE, 0.0
    for act, item in state.options():
        value = float(score(state, content, act, item, *context))
        if best == NONE or value > highest:
            best, highest = option(act, item), value
    return best
