"""How an action runs: it is declared, paid for, open to interruption, and then resolved.

A script's alternatives and its first pick are the declaration, so they come before the payment.
"""

from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.intrinsics import lowest_bit, zero
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.terms import NO_EFFECT
from meeplegym.envs.nemesis import events
from meeplegym.envs.nemesis.actions import Act
from meeplegym.envs.nemesis.content import Content, Effect, Part
from meeplegym.envs.nemesis.names import Reaction
from meeplegym.envs.nemesis.rules.gear import owns
from meeplegym.envs.nemesis.rules.possible import choices, possible
from meeplegym.envs.nemesis.rules.queries import (
    branch,
    holds,
    mode_script,
    room_here,
    working_computers,
)
from meeplegym.envs.nemesis.rules.reactions import may_react, offer_reactions, pay, react, use_up
from meeplegym.envs.nemesis.rules.registry import OUTCOMES, PICKS, Pick, can, steps, word
from meeplegym.envs.nemesis.state import Frame, Op, Stage, State
from meeplegym.envs.nemesis.vocabulary import Verb

MODES = 3
PICK_ACTS = (
    Act.DONE,
    Act.EXIT,
    Act.PLACE,
    Act.SEAT,
    Act.TARGET,
    Act.OBJECT,
    Act.DECK,
    Act.WOUND,
    Act.POD,
    Act.LETTER,
    Act.SPECIMEN,
    Act.ITEM,
    Act.ITEM,
    Act.ITEM,
)
"""The kind of action for each `Pick`."""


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
    state.then(Op.APPLY, seat, node, pick)


@steps.does(Op.APPLY)
def apply_word(state: State, content: Content, frame: Frame) -> None:
    """`a` is the pick."""
    deed, effect = state.deed, content.effects[frame.node]
    if deed.stage == Stage.PAID:
        deed.stage = Stage.RESOLVING
        # An item that is also a reaction may have gone on cancelling an interruption.
        used = deed.act in (Act.USE, Act.AUTOLOAD)
        if used and owns(content, state.players[deed.seat], deed.row):
            use_up(state, content, deed.seat, deed.row)
    if effect.verb in OUTCOMES:
        OUTCOMES[effect.verb](state, content, frame.seat, effect, frame.a)


def picked(state: State, content: Content, seat: int, pick: int, member: int) -> int:
    """What a member of a set of choices is called in actions and outcomes."""
    if pick == Pick.HELD:
        return state.players[seat].held[member].item
    if pick == Pick.RECIPE:
        return content.recipes[member].item
    return state.players[seat].quests[member] if pick == Pick.QUEST else member


@steps.does(Op.EFFECT)
def resolve(state: State, content: Content, frame: Frame) -> None:
    seat = frame.seat
    if frame.node == NO_EFFECT or not state.players[seat].active:
        return
    effect = content.effects[frame.node]
    members = choices(state, content, seat, effect, state.deed.remote)
    if not members:
        if effect.part == Part.REQUIREMENT:
            return
    elif effect.verb == Verb.EITHER:
        state.then(Op.MODE, seat, frame.node)
    elif effect.verb == Verb.OPTIONALLY:
        state.then(Op.OPTIONAL, seat, frame.node)
    elif effect.verb == Verb.WHEN:
        state.then(Op.EFFECT, seat, branch(state, content, seat, effect))
    elif effect.verb == Verb.ROOM_ACTION:
        state.then(Op.EFFECT, seat, room_here(state, content, seat).effect)
    elif members & members - 1:
        state.then(Op.AIM, seat, frame.node)
    elif effect.verb != Verb.NEEDS:
        only = picked(state, content, seat, PICKS[effect.verb], lowest_bit(members))
        carry_out(state, seat, frame.node, only)
    if effect.following != NO_EFFECT:
        state.then(Op.EFFECT, seat, effect.following)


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
    return any(
        possible(state, content, seat, mode_script(effect, mode), remote) for mode in range(MODES)
    )


@steps.offers(Op.MODE)
def offer_modes(state: State, content: Content, frame: Frame) -> None:
    for mode in range(MODES):
        script = mode_script(content.effects[frame.node], mode)
        if possible(state, content, frame.seat, script, state.deed.remote):
            state.offer(Act.MODE, mode)


@steps.takes(Op.MODE)
def choose_mode(state: State, content: Content, frame: Frame, act: int, mode: int) -> None:
    state.then(Op.EFFECT, frame.seat, mode_script(content.effects[frame.node], mode))


@can(Verb.OPTIONALLY)
def option_possible(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    return possible(state, content, seat, effect.then, remote)


@steps.offers(Op.OPTIONAL, Op.CONSENT, Op.REROLL, Op.OVERCHARGE, Op.BURY_EVENT)
def offer_yes_or_no(state: State, content: Content, frame: Frame) -> None:
    state.offer(Act.YES)
    state.offer(Act.NO)


@steps.takes(Op.OPTIONAL)
def take_option(state: State, content: Content, frame: Frame, act: int, item: int) -> None:
    if act == Act.YES:
        state.then(Op.EFFECT, frame.seat, content.effects[frame.node].then)


@can(Verb.WHEN)
def branch_possible(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    script = branch(state, content, seat, effect)
    # Once an action is under way, a branch that only harms still happens.
    return state.deed.stage == Stage.RESOLVING or possible(state, content, seat, script, remote)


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
    state.then(Op.EFFECT, seat, content.rooms[state.places[place].room].effect)


# Interruption


def _open_window(state: State, content: Content, unasked: int, cancelled: int) -> None:
    for seat in state.in_order(unasked):
        unasked &= ~bit(seat)
        if may_react(state, content, seat, bit(Reaction.INTERRUPT)):
            state.then(Op.INTERRUPT, seat, a=unasked, b=cancelled)
            return
    if cancelled:
        state.emit(events.CANCELLED, state.deed.seat)
        for frame in reversed(state.frames):
            if frame.op == Op.ACTION_DONE:
                return
            zero(frame)


@steps.does(Op.WINDOW)
def let_others_interrupt(state: State, content: Content, frame: Frame) -> None:
    """`b` says whether the action stands cancelled so far."""
    _open_window(state, content, state.company(frame.seat), frame.b)


@steps.offers(Op.INTERRUPT, silent=Act.PASS)
def offer_interruption(state: State, content: Content, frame: Frame) -> None:
    """`a` is the set of seats that come later, and `b` as for the window."""
    offer_reactions(state, content, frame.seat, bit(Reaction.INTERRUPT))


@steps.takes(Op.INTERRUPT)
def interrupt(state: State, content: Content, frame: Frame, act: int, row: int) -> None:
    if act == Act.PASS:
        _open_window(state, content, frame.a, frame.b)
    else:
        react(state, content, frame.seat, act, row)
        state.then(Op.WINDOW, frame.seat, b=not frame.b)
