"""Telling the table that something happens: scheduling triggered abilities and windows.

A window is scheduled just before the frame of its event, which so lies directly under it. Whether
anyone could answer depends on secret hands, so `is_awaited` may spare a window only when it would
be the very next thing to run. Pending frames then never betray a hand.
"""

from meeplegym.envs.boss_battle.board import BACK, FRONT, half_of, lane_of, side_of
from meeplegym.envs.boss_battle.content import Content, moment
from meeplegym.envs.boss_battle.state import CROWDED, Frame, Op, State
from meeplegym.envs.boss_battle.vocabulary import Trigger
from meeplegym.envs.core.bits import bit, each
from meeplegym.envs.core.terms import NO_EFFECT

_BEHIND_THE_FRONT = FRONT << 1 | BACK


def is_watched(state: State, trigger: int, seat: int) -> bool:
    """Whether a card in play might trigger. This is public."""
    return state.watches & moment(trigger, state.phase, side_of(seat)) != 0


def is_awaited(state: State, trigger: int, seat: int) -> bool:
    moments = state.watches
    for player in state.players:
        moments |= player.answers
    return moments & moment(trigger, state.phase, side_of(seat)) != 0


def open_window(state: State, trigger: int, cause: int, depth: int = 0) -> None:
    """Schedule the triggers and polls of the event that the caller schedules next."""
    window = state.then(Op.WINDOW, cause)
    window.node, window.depth = trigger, depth


def report(state: State, trigger: int, seat: int, halves: int = 0, depth: int = 0) -> Frame:
    """Announce something that has happened and cannot be cancelled."""
    open_window(state, trigger, seat, depth)
    event = state.then(Op.HAPPENED, seat)
    event.among = halves
    return event


def point_at(frame: Frame, state: State, place: int) -> None:
    """Make a frame be about a queued card."""
    queued, half = state.queue[place], half_of(place)
    frame.seat, frame.card, frame.serial = queued.owner, queued.card, queued.serial
    frame.lane, frame.among = lane_of(half), bit(half)


def trigger_own(state: State, content: Content, place: int, trigger: int, depth: int) -> None:
    """Schedule a queued card's ability about itself, if it has one."""
    node = content.cards[state.queue[place].card].abilities[trigger]
    if node != NO_EFFECT and len(state.frames) < CROWDED:
        ability = state.then(Op.ABILITY)
        point_at(ability, state, place)
        ability.node, ability.depth = node, depth


def trigger_bumped(state: State, content: Content, depth: int) -> None:
    if not state.any_bumped:
        return
    state.any_bumped = False
    for place in each(state.cards & _BEHIND_THE_FRONT):
        if state.queue[place].bumped:
            state.queue[place].bumped = False
            trigger_own(state, content, place, Trigger.WHEN_BUMPED, depth)
