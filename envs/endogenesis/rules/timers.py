"""Effects that last or wait for some rounds."""

from meeplegym.envs.core.bits import bit, first, has, without
from meeplegym.envs.core.records import NONE
from meeplegym.envs.endogenesis.content import Content
from meeplegym.envs.endogenesis.rules.battles import open_battle
from meeplegym.envs.endogenesis.rules.registry import steps
from meeplegym.envs.endogenesis.state import Attack, Fighters, Frame, Op, Role, State
from meeplegym.envs.endogenesis.vocabulary import COMMON


def then_timers(state: State, content: Content) -> None:
    for seat in state.in_order(state.present if content.kept_slots else 0):
        state.then(Op.TIMERS, seat)


@steps.does(Op.TIMERS)
def count_down(state: State, content: Content, frame: Frame) -> None:
    if has(state.present, frame.seat):
        for _, timer in COMMON.due(state, content, frame.seat):
            state.due_timers |= bit(timer)
        state.then(Op.DUE_EFFECT, frame.seat)


@steps.does(Op.DUE_EFFECT)
def run_due_effect(state: State, content: Content, frame: Frame) -> None:
    """Each is a battle that cannot be answered, so deaths are settled between them."""
    seat = frame.seat
    if not state.due_timers or not has(state.present, seat):
        state.due_timers = 0
        return
    timer = first(state.due_timers)
    state.due_timers = without(state.due_timers, timer)
    script = content.effects[content.kept_slots[timer].node].then
    if has(state.chaos_timers, timer):
        open_battle(state, Attack.UNANSWERABLE, NONE, NONE)
        state.then_script(script, NONE, Role.EVENT, Fighters.only(seat))
    else:
        open_battle(state, Attack.UNANSWERABLE, seat, NONE)
        state.then_script(script, seat, Role.USER, state.timer_targets[seat][timer] & state.alive)
    state.then(Op.END_BATTLE)
    state.then(frame)
