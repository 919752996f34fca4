"""The words that work doors and the airlock."""

from meeplegym.envs.core.bits import bit, each
from meeplegym.envs.core.records import NONE
from meeplegym.envs.nemesis import events
from meeplegym.envs.nemesis.actions import Act
from meeplegym.envs.nemesis.content import Content, Effect
from meeplegym.envs.nemesis.names import VENTS, Colour, Fate
from meeplegym.envs.nemesis.rules.intruders import intruders_in, kill
from meeplegym.envs.nemesis.rules.registry import Pick, can, steps, word
from meeplegym.envs.nemesis.rules.ship import (
    close_door,
    destroy_door,
    exits_among,
    extinguish,
    toggle_door,
)
from meeplegym.envs.nemesis.rules.wounds import die
from meeplegym.envs.nemesis.state import Frame, Op, State
from meeplegym.envs.nemesis.vocabulary import Verb


class DoorCommand(Frame, stored_in="a b"):
    op: Op = Op.DOORS
    place: int
    exits_worked: int = 0


def _working_doors(state: State, content: Content, place: int) -> int:
    return exits_among(content, place, ~state.destroyed & ~bit(VENTS))


@can(Verb.DOOR, Verb.DESTROY_DOOR, pick=Pick.EXIT)
def doors_here(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    place = state.players[seat].place
    if effect.verb == Verb.DESTROY_DOOR:
        return exits_among(content, place, state.closed) if state.closed else 0
    return (
        content.places[place].doorways if effect.rebuild else _working_doors(state, content, place)
    )


@word(Verb.DOOR, Verb.DESTROY_DOOR)
def work_door(state: State, content: Content, seat: int, effect: Effect, exit_: int) -> None:
    corridor = content.places[state.players[seat].place].corridor[exit_]
    if effect.verb == Verb.DOOR:
        toggle_door(state, content, corridor)
    else:
        destroy_door(state, content, corridor)


@can(Verb.COMMAND_DOORS, pick=Pick.PLACE)
def rooms_with_doors(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    working = ~state.destroyed & ~bit(VENTS)
    return sum(bit(place) for place, data in enumerate(content.places) if data.corridors & working)


@word(Verb.COMMAND_DOORS)
def command_doors(state: State, content: Content, seat: int, effect: Effect, place: int) -> None:
    state.then(DoorCommand(seat=seat, node=effect.number, place=place))


@steps.offers(Op.DOORS)
def offer_doors(state: State, content: Content, frame: DoorCommand) -> None:
    state.offer_all(Act.EXIT, _working_doors(state, content, frame.place) & ~frame.exits_worked)
    if frame.exits_worked:
        state.offer(Act.DONE)


@steps.takes(Op.DOORS)
def command_door(state: State, content: Content, frame: DoorCommand, act: int, exit_: int) -> None:
    if act == Act.EXIT:
        toggle_door(state, content, content.places[frame.place].corridor[exit_])
        state.carry_on(Op.DOORS, frame).exits_worked |= bit(exit_)


@can(Verb.AIRLOCK, pick=Pick.PLACE)
def sealable(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    own = state.players[seat].place if remote == NONE else remote
    others = state.coloured[Colour.YELLOW] & ~bit(own) if state.airlock == NONE else 0
    return sum(bit(p) for p in each(others) if not content.places[p].corridors & state.destroyed)


@word(Verb.AIRLOCK)
def seal(state: State, content: Content, seat: int, effect: Effect, place: int) -> None:
    state.emit(events.SEALED, seat, state.called(place))
    doors = content.places[place].corridors & ~bit(VENTS)
    # Doors that were closed already count as the newest, so that none is taken for another.
    for corridor in each(doors & state.closed):
        state.door_tokens.remove(corridor)
        state.door_tokens.push(corridor)
    for corridor in each(doors & ~state.closed):
        close_door(state, content, corridor)
    state.airlock = NONE if doors & ~state.closed else place


def open_airlock(state: State, content: Content) -> None:
    place, state.airlock = state.airlock, NONE
    state.emit(events.VENTED, NONE, state.called(place))
    extinguish(state, place)
    for figure in each(intruders_in(state, bit(place))):
        kill(state, figure)
    for seat in state.in_order(state.places[place].crew):
        die(state, content, seat, Fate.AIRLOCK)
