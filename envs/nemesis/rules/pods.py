"""Leaving play alive: hibernation and the escape pods."""

from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.nemesis import events
from meeplegym.envs.nemesis.actions import Act
from meeplegym.envs.nemesis.content import Content, Effect
from meeplegym.envs.nemesis.names import Hatch, Role, Status
from meeplegym.envs.nemesis.rules.endings import lift_character, retire
from meeplegym.envs.nemesis.rules.queries import room_here
from meeplegym.envs.nemesis.rules.registry import Pick, always_offer, can, steps, word
from meeplegym.envs.nemesis.rules.ship import set_hatch
from meeplegym.envs.nemesis.state import Frame, Op, State
from meeplegym.envs.nemesis.vocabulary import Verb


def docked_pods(state: State) -> int:
    return sum(
        bit(n) for n, pod in enumerate(state.pods) if pod.hatch in (Hatch.LOCKED, Hatch.UNLOCKED)
    )


def pods_of(state: State, section: int) -> int:
    return sum(bit(pod) for pod in each(docked_pods(state)) if state.pods[pod].section == section)


def boardable(state: State, content: Content, section: int) -> int:
    return sum(
        bit(number)
        for number, pod in enumerate(state.pods)
        if pod.section == section
        and pod.hatch == Hatch.UNLOCKED
        and pod.crew.bit_count() < content.pod_seats
    )


@can(Verb.POD_LOCK, pick=Pick.POD)
def lockable(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    section = room_here(state, content, seat).role
    return docked_pods(state) if effect.anywhere else pods_of(state, section)


@word(Verb.POD_LOCK)
def turn_lock(state: State, content: Content, seat: int, effect: Effect, pod: int) -> None:
    set_hatch(state, pod, Hatch.UNLOCKED if state.pods[pod].hatch == Hatch.LOCKED else Hatch.LOCKED)


@can(Verb.BOARD)
def seat_free(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    return boardable(state, content, room_here(state, content, seat).role) != 0


@can(Verb.HIBERNATE)
def chambers_open(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    there = room_here(state, content, seat).role == Role.HIBERNATORIUM
    return there and state.time <= content.hibernation_time


@word(Verb.BOARD, Verb.HIBERNATE)
def try_to_leave(state: State, content: Content, seat: int, effect: Effect, pick: int) -> None:
    state.intruded = state.infested
    state.then(Op.NOISE, seat)
    state.then(Frame(op=Op.SETTLE, seat=seat, node=effect.number))


@steps.does(Op.SETTLE)
def settle(state: State, content: Content, frame: Frame) -> None:
    player = state.players[frame.seat]
    if not player.active:
        return
    if has(state.intruded, player.place):
        state.emit(events.DISTURBED, frame.seat)
    elif content.effects[frame.node].verb == Verb.BOARD:
        state.then(Op.POD_SEAT, frame.seat)
    else:
        state.emit(events.SLEEPS, frame.seat)
        state.asleep |= bit(frame.seat)
        retire(state, frame.seat, Status.ASLEEP)


@steps.offers(Op.POD_SEAT)
def offer_seats(state: State, content: Content, frame: Frame) -> None:
    state.offer_all(Act.POD, boardable(state, content, room_here(state, content, frame.seat).role))


@steps.takes(Op.POD_SEAT)
def board(state: State, content: Content, frame: Frame, act: int, pod: int) -> None:
    player = state.players[frame.seat]
    lift_character(state, frame.seat)
    player.status, player.pod = Status.WAITING, pod
    state.pods[pod].crew |= bit(frame.seat)
    state.emit(events.BOARDS, frame.seat, pod)
    state.must_pass = True
    state.then(Op.LAUNCH, frame.seat)


always_offer(Op.LAUNCH, Act.LAUNCH, Act.PASS)


@steps.takes(Op.LAUNCH)
def launch_or_wait(state: State, content: Content, frame: Frame, act: int, item: int) -> None:
    if act == Act.LAUNCH:
        launch(state, state.players[frame.seat].pod)


def launch(state: State, pod: int) -> None:
    set_hatch(state, pod, Hatch.LAUNCHED)
    for seat in each(state.pods[pod].crew):
        state.emit(events.ESCAPES, seat)
        retire(state, seat, Status.ESCAPED)
