"""The round: a draw phase, each player's turn, then the monsters' turns."""

from meeplegym.envs.core.bits import has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.endogenesis import events
from meeplegym.envs.endogenesis.actions import Act
from meeplegym.envs.endogenesis.content import Content, MonsterSkill
from meeplegym.envs.endogenesis.names import Cause, Ending, Mode
from meeplegym.envs.endogenesis.rules import battles, cards, tactical, turns
from meeplegym.envs.endogenesis.rules.chaos import then_reveal
from meeplegym.envs.endogenesis.rules.deaths import end_distortion
from meeplegym.envs.endogenesis.rules.endings import check_out_of_cards, finish_last_round
from meeplegym.envs.endogenesis.rules.fighters import revive
from meeplegym.envs.endogenesis.rules.powers import extra_draws
from meeplegym.envs.endogenesis.rules.registry import steps
from meeplegym.envs.endogenesis.rules.timers import then_timers
from meeplegym.envs.endogenesis.state import (
    FIRST_MONSTER,
    MONSTER_FIGHTERS,
    NO_ONE,
    Frame,
    Op,
    Phase,
    State,
)


def start_round(state: State, content: Content) -> None:
    state.round += 1
    state.phase, state.active, state.turns_taken = Phase.DRAW, NONE, 0
    state.emit(events.ROUND, NONE, state.round)
    if content.rotate_first_player and content.seats > 1:
        state.emit(events.GOES_FIRST, state.first)
    if state.round > 1:
        for seat in state.in_order(state.present):
            state.then(Op.DRAW_PHASE, seat)
    if content.mode == Mode.TACTICAL:
        state.then(Op.PREPARATION)
    else:
        then_timers(state, content)
        state.then(Op.NEXT_TURN)


@steps.does(Op.DRAW_PHASE)
def draw_phase(state: State, content: Content, frame: Frame) -> None:
    seat = frame.seat
    count = content.draw
    if content.royale:
        count = content.chaos_royale.draw
    elif content.mode == Mode.STANDARD and state.players[seat].prisms > 0:
        count = content.prism_draw
    else:
        state.then_pick(Op.DISCARD, seat, content.draw_discard, Cause.DRAW_PHASE)
    cards.draw(state, content, seat, count + extra_draws(state, content, seat))


@steps.does(Op.NEXT_TURN)
def next_turn(state: State, content: Content, frame: Frame) -> None:
    if state.turns_taken == 0:
        turns.refresh_all(state)
    elif check_out_of_cards(state, content):
        return
    if content.mode == Mode.TACTICAL:
        tactical.revive_all(state, content)
    place = state.turns_taken
    state.turns_taken += 1
    if place < content.seats:
        _player_turn(state, content, (state.first + place) % content.seats)
    elif place < content.seats + state.open_slots:
        _monster_turn(state, content, FIRST_MONSTER + place - content.seats)
    else:
        _end_round(state, content)


def _player_turn(state: State, content: Content, seat: int) -> None:
    player = state.players[seat]
    state.phase, state.active = Phase.PLAYER_TURNS, seat
    if player.misses_turn:
        player.misses_turn = False
        state.emit(events.MISSES_TURN, seat)
        state.then(Op.NEXT_TURN)
    elif not has(state.present, seat):
        state.then(Op.NEXT_TURN)
    else:
        if not has(state.alive, seat):
            revive(state, seat)
        if content.mode == Mode.STANDARD and not state.alive & MONSTER_FIGHTERS:
            then_reveal(state)
        turns.start_turn(state, content, seat)


def _monster_turn(state: State, content: Content, monster: int) -> None:
    if state.phase != Phase.MONSTER_TURNS:
        state.phase, state.newcomers = Phase.MONSTER_TURNS, NO_ONE
    state.active = monster
    if content.royale and has(state.alive, monster):
        for seat in state.in_order(state.present):
            if state.players[seat].prisms > 0:
                state.then(Op.PRISM_WINDOW, seat)
    state.then(Op.MONSTER_TURN, monster)


@steps.offers(Op.PRISM_WINDOW)
def offer_prism_window(state: State, content: Content, frame: Frame) -> None:
    state.offer(Act.PASS)
    turns.offer_prisms(state, frame.seat)


@steps.takes(Op.PRISM_WINDOW)
def take_prism_window(state: State, content: Content, frame: Frame, act: int, slot: int) -> None:
    if act == Act.PRISM:
        battles.spend_prism(state, content, frame.seat, slot)
        state.then(Op.PRISM_WINDOW, frame.seat)


@steps.does(Op.MONSTER_TURN)
def monster_acts(state: State, content: Content, frame: Frame) -> None:
    if has(state.alive & ~state.newcomers, frame.seat):
        battles.then_monster_skill(state, content, frame.seat, MonsterSkill.ACTIVE)
    state.then(Op.END_MONSTER_TURN)


@steps.does(Op.END_MONSTER_TURN)
def end_monster_turn(state: State, content: Content, frame: Frame) -> None:
    turns.refresh_all(state)
    next_turn(state, content, frame)


def _end_round(state: State, content: Content) -> None:
    end_distortion(state, content, Ending.ROUND_END)
    if content.mode == Mode.TACTICAL:
        tactical.end_round(state, content)
    if content.rotate_first_player:
        state.first = content.seat_after(state.first)
    if state.round >= content.round_limit:
        finish_last_round(state, content)
    else:
        start_round(state, content)
