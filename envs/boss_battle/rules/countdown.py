"""The countdown phase and the end of the game (BB-050 to BB-056, BB-097 to BB-099)."""

from meeplegym.envs.boss_battle import events
from meeplegym.envs.boss_battle.board import (
    BOSS,
    FRONT,
    HEROES,
    PLACES_IN,
    SEATS,
    SLOTS,
    Side,
    behind,
    column,
    home_of,
    team_of,
)
from meeplegym.envs.boss_battle.content import Content
from meeplegym.envs.boss_battle.keywords import Trigger
from meeplegym.envs.boss_battle.names import Phase, Type
from meeplegym.envs.boss_battle.rules import combat, queue
from meeplegym.envs.boss_battle.rules.announcing import Window, is_awaited, is_watched, report
from meeplegym.envs.boss_battle.rules.levels import advance_marker
from meeplegym.envs.boss_battle.rules.registry import steps
from meeplegym.envs.boss_battle.rules.weakening import must_wait
from meeplegym.envs.boss_battle.state import End, Event, Frame, Op, State
from meeplegym.envs.core.bits import each
from meeplegym.envs.core.limits import EVERYONE


@steps.does(Op.COUNTDOWN_PHASE)
def start_countdown(state: State, content: Content, frame: Frame) -> None:
    state.phase = Phase.COUNTDOWN
    state.emit(events.COUNTDOWN)
    if is_watched(state, Trigger.COUNTDOWN_START, BOSS):
        report(state, Trigger.COUNTDOWN_START, Event(seat=BOSS))
    state.then(Op.COUNTDOWN)
    state.then(Op.MARKERS)
    state.then(Op.HERO_MARKER)
    state.then(Op.LAST_WINDOW)


@steps.does(Op.COUNTDOWN)
def count_down(state: State, content: Content, frame: Frame) -> None:
    if must_wait(state, content, frame):
        return
    for place in each(state.cards):
        queued = state.queue[place]
        queued.resolved = False
        if content.cards[queued.card].type == Type.MINION:
            queued.activated = False
    for place in each(state.tokens & FRONT):
        queue.remove_token(state, place)
    for slot in range(1, SLOTS):
        for place in each(state.occupied & column(slot) & ~behind(state.occupied)):
            queue.move(state, place, place - 1)
    for seat in range(SEATS):
        tokens = (state.tokens & PLACES_IN[home_of(seat)]).bit_count()
        combat.lose_health(state, content, seat, tokens * content.token_loss, 0, events.BURNS)


@steps.does(Op.MARKERS)
def advance_boss_marker(state: State, content: Content, frame: Frame) -> None:
    if must_wait(state, content, frame):
        return
    for player in state.players:
        player.acted = player.rested = False
    advance_marker(state, content, Side.BOSS)


@steps.does(Op.HERO_MARKER)
def advance_hero_marker(state: State, content: Content, frame: Frame) -> None:
    advance_marker(state, content, Side.HERO)


@steps.does(Op.LAST_WINDOW)
def last_window(state: State, content: Content, frame: Frame) -> None:
    if must_wait(state, content, frame):
        return
    if is_awaited(state, Trigger.FREE_WINDOW, BOSS):
        state.then(Window(trigger=Trigger.FREE_WINDOW))
    state.then(Op.END_CHECK)


@steps.does(Op.END_CHECK)
def check_for_the_end(state: State, content: Content, frame: Frame) -> None:
    heroes_fell = all(state.players[seat].weakened for seat in range(HEROES))
    boss_fell = state.boss.health <= 0
    if heroes_fell and boss_fell:
        state.finish(End.BOTH_FELL, 0, drawers=EVERYONE)
    elif boss_fell:
        state.finish(End.BOSS_DEFEATED, team_of(content.captain))
    elif heroes_fell:
        state.finish(End.HEROES_WEAKENED, team_of(BOSS))
    elif state.markers[Side.BOSS] > content.rounds:
        state.finish(End.OUT_OF_TIME, team_of(BOSS))
    else:
        return
    state.emit(events.ENDS, a=state.flow.end_reason)
