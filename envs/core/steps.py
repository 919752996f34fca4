"""What each operation of a game's pending work means."""

from collections.abc import Callable
from enum import IntEnum
from inspect import signature
from typing import Any, TypeVar

from meeplegym.envs.core.actions import option
from meeplegym.envs.core.content import ContentBase
from meeplegym.envs.core.frames import FrameBase
from meeplegym.envs.core.intrinsics import viewed_as
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.state import StateBase

F = TypeVar("F", bound=Callable[..., None])

CANCELLED = 0
"""The operation of a zeroed frame, which is skipped."""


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
        step = _given_its_view(function)
        for op in ops:
            if op in table or op <= CANCELLED:
                raise TypeError(f"{op!r} is handled twice, or its number is not positive")
            table[op] = step
        return function

    return register


def _given_its_view(function: Callable[..., None]) -> Callable[..., None]:
    """A step receives its frame under the names of the view that it is annotated with."""
    hints = [parameter.annotation for parameter in signature(function).parameters.values()]
    view: Any = hints[2] if len(hints) > 2 else None
    if isinstance(view, str):
        view = function.__globals__.get(view)
    if not isinstance(view, type) or not issubclass(view, FrameBase):
        return function

    def step(state: StateBase, content: ContentBase, frame: FrameBase, *chosen: int) -> None:
        function(state, content, viewed_as(view, frame), *chosen)

    return function if view._kind.stored is view._kind else step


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
