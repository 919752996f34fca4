"""Telling the table that something happens: scheduling triggered abilities and windows.

A window is scheduled just before the frame of its event, which so lies directly under it. Whether
anyone could answer depends on secret hands, so `is_awaited` may spare a window only when it would
be the very next thing to run. Pending frames then never betray a hand.
"""

from meeplegym.envs.boss_battle.board import FRONT, Halves, Side, half_of, lane_of, side_of
from meeplegym.envs.boss_battle.content import Content, moment
from meeplegym.envs.boss_battle.keywords import Trigger
from meeplegym.envs.boss_battle.state import Event, Frame, Op, State
from meeplegym.envs.core.bits import each
from meeplegym.envs.core.seats import NOBODY, Seats
from meeplegym.envs.core.terms import NO_EFFECT


class Window(Frame, stored_in="node amount among"):
    """The triggers and polls of the event that is scheduled next. At first `seat` is its cause."""

    op: Op = Op.WINDOW
    trigger: Trigger
    first: Side = Side.HERO
    unpolled: Seats = NOBODY


def is_watched(state: State, trigger: int, seat: int) -> bool:
    """Whether a card in play might trigger. This is public."""
    return state.watches & moment(trigger, state.phase, side_of(seat)) != 0


def is_awaited(state: State, trigger: int, seat: int) -> bool:
    moments = state.watches
    for player in state.players:
        moments |= player.answers
    return moments & moment(trigger, state.phase, side_of(seat)) != 0


def report(state: State, trigger: Trigger, event: Event, depth: int = 0) -> None:
    """Announce something that has happened and cannot be cancelled."""
    state.then(Window(trigger=trigger, seat=event.seat, depth=depth))
    state.then(event)


def point_at(frame: Frame, state: State, place: int) -> None:
    """Make a frame be about a queued card."""
    queued, half = state.queue[place], half_of(place)
    frame.seat, frame.card, frame.serial = queued.owner, queued.card, queued.serial
    frame.lane, Event.of(frame).halves = lane_of(half), Halves.only(half)


def then_about(state: State, place: int, frame: Frame) -> None:
    point_at(frame, state, place)
    state.then(frame)


def trigger_own(state: State, content: Content, place: int, trigger: int, depth: int) -> None:
    """Schedule a queued card's ability about itself, if it has one."""
    node = content.cards[state.queue[place].card].abilities[trigger]
    if node != NO_EFFECT and not state.is_crowded:
        then_about(state, place, Frame(op=Op.ABILITY, node=node, depth=depth))


def trigger_bumped(state: State, content: Content, depth: int) -> None:
    if not state.any_bumped:
        return
    state.any_bumped = False
    for place in each(state.cards & ~FRONT):
        if state.queue[place].bumped:
            state.queue[place].bumped = False
            trigger_own(state, content, place, Trigger.WHEN_BUMPED, depth)
