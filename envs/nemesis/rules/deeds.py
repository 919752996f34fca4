"""How an action runs: it is declared, paid for, open to interruption, and then resolved.

A script's alternatives and its first pick are the declaration, so they come before the payment.
"""

from meeplegym.envs.core.bits import bit, each, first, has, several
from meeplegym.envs.core.records import NONE
from meeplegym.envs.nemesis import events
from meeplegym.envs.nemesis.actions import Act
from meeplegym.envs.nemesis.content import Content, Effect, Part
from meeplegym.envs.nemesis.events import COMMON
from meeplegym.envs.nemesis.names import MODES, Reaction
from meeplegym.envs.nemesis.rules.gear import owns
from meeplegym.envs.nemesis.rules.possible import choices, possible
from meeplegym.envs.nemesis.rules.queries import holds, room_here, working_computers
from meeplegym.envs.nemesis.rules.reactions import may_react, offer_reactions, pay, react, use_up
from meeplegym.envs.nemesis.rules.registry import (
    OUTCOMES,
    PICK_ACTS,
    PICKS,
    Pick,
    can,
    run_script,
    scripts,
    steps,
    word,
)
from meeplegym.envs.nemesis.state import Frame, Op, Stage, State
from meeplegym.envs.nemesis.vocabulary import Verb


class Application(Frame, stored_in="a"):
    op: Op = Op.APPLY
    pick: int


class Window(Frame, stored_in="a b"):
    """A chance to interrupt the action in progress."""

    op: Op = Op.WINDOW
    unasked: int = 0
    cancelled: bool = False
    """Whether the action stands cancelled so far."""


def declare(state: State, seat: int, act: int, cost: int, row: int = 0) -> None:
    deed = state.deed
    deed.stage, deed.seat, deed.act, deed.row = Stage.DECLARED, seat, act, row
    deed.cost, deed.remote = cost, NONE


def carry_out(state: State, seat: int, node: int, pick: int) -> None:
    """Schedule a word whose pick is made, after the payment if that is still due."""
    deed = state.deed
    if deed.stage == Stage.DECLARED:
        deed.stage, deed.node, deed.pick = Stage.PAID, node, pick
        pay(state, seat, deed.cost)
        if state.company(seat):
            state.then(Op.WINDOW, seat)
    state.then(Application(seat=seat, node=node, pick=pick))


@steps.does(Op.APPLY)
def apply_word(state: State, content: Content, frame: Application) -> None:
    deed, effect = state.deed, content.effects[frame.node]
    if deed.stage == Stage.PAID:
        deed.stage = Stage.RESOLVING
        # An item that is also a reaction may have gone on cancelling an interruption.
        used = deed.act in (Act.USE, Act.AUTOLOAD)
        if used and owns(content, state.players[deed.seat], deed.row):
            use_up(state, content, deed.seat, deed.row)
    if effect.verb in OUTCOMES:
        OUTCOMES[effect.verb](state, content, frame.seat, effect, frame.pick)


def picked(state: State, content: Content, seat: int, pick: int, member: int) -> int:
    """What a member of a set of choices is called in actions and outcomes."""
    if pick == Pick.HELD:
        return state.players[seat].held[member].item
    if pick == Pick.RECIPE:
        return content.recipes[member].item
    return state.players[seat].quests[member] if pick == Pick.QUEST else member


@steps.does(Op.EFFECT)
def resolve(state: State, content: Content, frame: Frame) -> None:
    if state.players[frame.seat].active:
        scripts.run(state, content, frame, _begin_word)


def _begin_word(state: State, content: Content, frame: Frame, effect: Effect) -> None:
    seat = frame.seat
    members = choices(state, content, seat, effect, state.deed.remote)
    if effect.verb in COMMON.effect_verbs:
        # These happen even if they can only do harm.
        carry_out(state, seat, frame.node, 0)
    elif not members:
        if effect.part == Part.REQUIREMENT:
            scripts.stop(frame)
    elif effect.verb == Verb.EITHER:
        state.carry_on(Op.MODE, frame)
    elif effect.verb == Verb.OPTIONALLY:
        state.carry_on(Op.OPTIONAL, frame)
    elif effect.verb == Verb.WHEN:
        scripts.branch(state, frame, effect, holds(state, content, seat, effect))
    elif effect.verb == Verb.ROOM_ACTION:
        scripts.go_on(state, frame, room_here(state, content, seat).effect)
    elif several(members):
        state.carry_on(Op.AIM, frame)
    elif effect.verb != Verb.NEEDS:
        only = picked(state, content, seat, PICKS[effect.verb], first(members))
        carry_out(state, seat, frame.node, only)


@steps.offers(Op.AIM)
def offer_picks(state: State, content: Content, frame: Frame) -> None:
    effect, seat = content.effects[frame.node], frame.seat
    pick = PICKS[effect.verb]
    for member in each(choices(state, content, seat, effect, state.deed.remote)):
        item = picked(state, content, seat, pick, member)
        state.offer(PICK_ACTS[pick], content.offset(seat, item) if pick == Pick.SEAT else item)


@steps.takes(Op.AIM)
def aim(state: State, content: Content, frame: Frame, act: int, item: int) -> None:
    pick = content.seat_after(frame.seat, item) if act == Act.SEAT else item
    carry_out(state, frame.seat, frame.node, pick)


@can(Verb.EITHER)
def any_mode(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    return any(possible(state, content, seat, effect.branch(mode), remote) for mode in range(MODES))


def _open_modes(state: State, content: Content, frame: Frame) -> int:
    effect, remote = content.effects[frame.node], state.deed.remote
    return sum(
        bit(mode)
        for mode in range(MODES)
        if possible(state, content, frame.seat, effect.branch(mode), remote)
    )


scripts.add_either(Op.MODE, Act.MODE, _open_modes)
scripts.add_may(Op.OPTIONAL, Act.YES, Act.NO, yes=Act.YES)


@can(Verb.OPTIONALLY)
def option_possible(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    return possible(state, content, seat, effect.then, remote)


@can(Verb.NEEDS)
def need_met(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    return holds(state, content, seat, effect)


def room_usable(state: State, content: Content, seat: int) -> bool:
    blocked = has(state.broken | state.infested, state.players[seat].place)
    return not blocked and possible(state, content, seat, room_here(state, content, seat).effect)


@can(Verb.ROOM_ACTION)
def room_possible(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    return room_usable(state, content, seat)


@can(Verb.REMOTE_ACTION, pick=Pick.PLACE)
def remote_rooms(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    return sum(
        bit(place)
        for place in each(0 if state.in_combat(seat) else working_computers(state))
        if possible(state, content, seat, content.rooms[state.places[place].room].effect, place)
    )


@word(Verb.REMOTE_ACTION)
def act_remotely(state: State, content: Content, seat: int, effect: Effect, place: int) -> None:
    state.deed.remote = place
    run_script(state, seat, content.rooms[state.places[place].room].effect)


# Interruption


def _open_window(state: State, content: Content, unasked: int, cancelled: bool) -> None:
    for seat in state.in_order(unasked):
        unasked &= ~bit(seat)
        if may_react(state, content, seat, bit(Reaction.INTERRUPT)):
            state.then(Window(op=Op.INTERRUPT, seat=seat, unasked=unasked, cancelled=cancelled))
            return
    if cancelled:
        state.emit(events.CANCELLED, state.deed.seat)
        state.abandon_work(until=Op.ACTION_DONE)


@steps.does(Op.WINDOW)
def let_others_interrupt(state: State, content: Content, frame: Window) -> None:
    _open_window(state, content, state.company(frame.seat), frame.cancelled)


@steps.offers(Op.INTERRUPT, silent=Act.PASS)
def offer_interruption(state: State, content: Content, frame: Frame) -> None:
    offer_reactions(state, content, frame.seat, bit(Reaction.INTERRUPT))


@steps.takes(Op.INTERRUPT)
def interrupt(state: State, content: Content, frame: Window, act: int, row: int) -> None:
    if act == Act.PASS:
        _open_window(state, content, frame.unasked, frame.cancelled)
    else:
        state.players[frame.seat].interrupted |= bit(state.deed.seat)
        react(state, content, frame.seat, act, row)
        state.then(Window(seat=frame.seat, cancelled=not frame.cancelled))
