"""The words that all games share: chance, counters, charges, and effects that last."""

from meeplegym.envs.core.bits import has
from meeplegym.envs.core.intrinsics import zero
from meeplegym.envs.nemesis.actions import Act
from meeplegym.envs.nemesis.content import Content, Effect
from meeplegym.envs.nemesis.events import COMMON
from meeplegym.envs.nemesis.names import PERCENT
from meeplegym.envs.nemesis.rules.deeds import declare
from meeplegym.envs.nemesis.rules.possible import possible
from meeplegym.envs.nemesis.rules.queries import amount_of
from meeplegym.envs.nemesis.rules.registry import can, run_script, steps, word
from meeplegym.envs.nemesis.state import Frame, Op, Stage, State
from meeplegym.envs.nemesis.vocabulary import Verb


@can(*COMMON.effect_verbs)
def could_achieve(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    if effect.verb in (Verb.ROLL, Verb.ADD_COUNTERS, Verb.FOR_ROUNDS, Verb.AFTER_ROUNDS):
        return True
    amount = amount_of(state, content, seat, effect)
    may_fail = effect.verb == Verb.CHANCE and amount < PERCENT
    if may_fail and possible(state, content, seat, effect.otherwise, remote):
        return True
    return possible(state, content, seat, COMMON.branch(state, effect, seat, amount), remote)


@word(*COMMON.effect_verbs)
def common_word(state: State, content: Content, seat: int, effect: Effect, pick: int) -> None:
    amount = amount_of(state, content, seat, effect)
    run_script(state, seat, COMMON.carry_out(state, effect, seat, amount))


@steps.does(Op.TIMERS)
def run_timers(state: State, content: Content, frame: Frame) -> None:
    """What is due resolves like an action that has been paid for and let stand."""
    declare(state, frame.seat, Act.PASS, 0)
    state.deed.stage, state.must_pass = Stage.RESOLVING, False
    for script, _ in COMMON.due(state, content, frame.seat):
        run_script(state, frame.seat, script)
    state.then(Op.TIMERS_DONE, frame.seat)


@steps.does(Op.TIMERS_DONE)
def finish_timers(state: State, content: Content, frame: Frame) -> None:
    zero(state.deed)
    if state.must_pass and has(state.awake & ~state.passed, frame.seat):
        state.then(Op.PASS, frame.seat)
