"""The course of a turn."""

from meeplegym.envs.andromedas_edge import events
from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.names import (
    BARGE,
    BAY,
    HULLS,
    SCRAPYARD,
    SHIPS_OF,
    Keyword,
    Kind,
    Perk,
    Timing,
    Trigger,
    Until,
)
from meeplegym.envs.andromedas_edge.rules.event_cards import reveal_event
from meeplegym.envs.andromedas_edge.rules.launch import launch_targets, ship_to_launch
from meeplegym.envs.andromedas_edge.rules.movement import move_ship
from meeplegym.envs.andromedas_edge.rules.perks import expire, fire, open_window
from meeplegym.envs.andromedas_edge.rules.possible import action_of
from meeplegym.envs.andromedas_edge.rules.registry import steps
from meeplegym.envs.andromedas_edge.rules.scoring import end_game
from meeplegym.envs.andromedas_edge.rules.station import start_return
from meeplegym.envs.andromedas_edge.rules.tactics import offer_free_actions, take_free_action
from meeplegym.envs.andromedas_edge.state import End, Frame, Op, State
from meeplegym.envs.core.bits import bit, each
from meeplegym.envs.core.intrinsics import zero
from meeplegym.envs.core.limits import EVERYONE
from meeplegym.envs.core.records import NONE

_TURN_DURATIONS = bit(Until.TURN_END) | bit(Until.BATTLE_END) | bit(Until.LAUNCH_END)


@steps.does(Op.START_TURN)
def start_turn(state: State, content: Content, frame: Frame) -> None:
    seat, player = frame.seat, state.players[frame.seat]
    state.active, state.words_run, state.under_way = seat, 0, True
    state.emit(events.STARTS_TURN, seat, state.turn + 1)
    for script, _ in events.COMMON.due(state, content, seat):
        state.run(seat, script)
    if seat == content.unity_seat:
        state.then(Op.UNITY_TURN, seat)
    else:
        fire(state, content, seat, Trigger.TURN_START)
        for vortex in each(player.regions & state.kinds[Kind.VORTEX]):
            state.run(seat, action_of(state, content, vortex), vortex)
        state.then(Op.TURN, seat)
        state.then(Op.FREE_ACTIONS, seat)
    open_window(state, EVERYONE & ~bit(seat), Timing.ANY_TURN)
    state.then(Op.LIMITS, seat)
    state.then(Op.END_TURN, seat)


@steps.offers(Op.TURN)
def offer_turn(state: State, content: Content, frame: Frame) -> None:
    seat, player = frame.seat, state.players[frame.seat]
    for hull in range(HULLS):
        if player.at[BAY] & SHIPS_OF[hull]:
            ship = ship_to_launch(player, hull)
            if any(True for _ in launch_targets(state, content, seat, ship)):
                state.offer(Act.LAUNCH, hull)
    away = player.afloat | player.at[SCRAPYARD] | player.at[BARGE]
    if away or not state.flow.options:
        state.offer(Act.RETURN)
    if player.afloat and player.perks[Perk.RECALL]:
        state.offer(Act.RECALL)
    offer_free_actions(state, content, seat, bit(Timing.LAUNCH) if player.at[BAY] else 0)


@steps.takes(Op.TURN)
def take_turn(state: State, content: Content, frame: Frame, act: Act, item: int) -> None:
    seat = frame.seat
    if act == Act.LAUNCH:
        state.then(
            Frame(op=Op.DESTINATION, seat=seat, ship=ship_to_launch(state.players[seat], item))
        )
    elif act == Act.RETURN:
        start_return(state, seat)
    elif act == Act.RECALL:
        state.then(Op.RECALL, seat)
    else:
        take_free_action(state, content, frame, act, item)


@steps.does(Op.END_TURN)
def end_turn(state: State, content: Content, frame: Frame) -> None:
    player = state.players[frame.seat]
    for ship in each(player.at[SCRAPYARD]):
        if player.has_keyword(ship, Keyword.REBUILD):
            move_ship(state, frame.seat, ship, BAY)
    state.region, state.struck = NONE, False
    if state.event_due and not state.ending:
        # An event is a turn of its own for what may be done once a turn.
        _forget_turn(state, content)
        reveal_event(state, content)
    state.then(Op.NEXT_TURN, frame.seat)


def _forget_turn(state: State, content: Content) -> None:
    for seat in content.each_seat():
        player = state.players[seat]
        player.unlimited = 0
        zero(player.borrowed)
        for hook in player.hooks:
            hook.spent = False


@steps.does(Op.NEXT_TURN)
def next_turn(state: State, content: Content, frame: Frame) -> None:
    _forget_turn(state, content)
    for seat in content.each_seat():
        state.players[seat].free_actions = 0
        expire(state.players[seat], content, _TURN_DURATIONS)
    state.turn += 1
    if state.ending and state.turn > state.last_turn:
        end_game(state, content, End.TERMINUS)
    elif state.turn >= content.turn_limit * content.seats:
        end_game(state, content, End.TURN_LIMIT)
    else:
        state.then(Op.START_TURN, content.seat_after(frame.seat))
