"""Pending work is a stack of frames. This runs them until a seat has a real choice."""

from meeplegym.envs.core.actions import act_of, item_of
from meeplegym.envs.core.bits import has
from meeplegym.envs.core.content import ContentBase
from meeplegym.envs.core.game import Rules
from meeplegym.envs.core.intrinsics import copy
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.state import StateBase
from meeplegym.envs.core.steps import CANCELLED

PAUSE = -1
"""The operation of a frame at which a scenario stops the engine."""
_USUAL_OPTIONS = 16


def run(rules: Rules, state: StateBase, content: ContentBase) -> None:
    flow, frames = state.flow, state.frames
    flow.seat = NONE
    for _ in range(rules.most_steps):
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


def _do(rules: Rules, state: StateBase, content: ContentBase, op: int) -> None:
    frame = rules.frame()
    copy(frame, state.frames.top)
    state.frames.drop()
    if op in rules.steps.doers:
        state.flow.older = len(state.frames)
        rules.steps.doers[op](state, content, frame)
        put_in_order(rules, state)
    else:
        assert op == CANCELLED or op in rules.steps.offerers, "a frame has no step"


def take(rules: Rules, state: StateBase, content: ContentBase, choice: int) -> None:
    """Answer the question on top of the stack, and run nothing more."""
    frame, op = rules.frame(), state.frames.top.op
    copy(frame, state.frames.top)
    state.frames.drop()
    withdraw_options(state)
    state.flow.older = len(state.frames)
    rules.steps.takers[op](state, content, frame, act_of(choice), item_of(choice))
    put_in_order(rules, state)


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


def put_in_order(rules: Rules, state: StateBase) -> None:
    """Turn over the frames that a step scheduled, so that the first of them runs first."""
    frames, low, high = state.frames.items, state.flow.older, len(state.frames) - 1
    state.flow.older = 0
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
