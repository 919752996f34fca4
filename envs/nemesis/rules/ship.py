"""Markers on the ship: doors, fire, malfunctions, noise, objects, pod locks and self-destruct."""

from meeplegym.envs.core.bits import bit, each, first, has, last
from meeplegym.envs.core.records import NONE
from meeplegym.envs.nemesis import events
from meeplegym.envs.nemesis.content import Content
from meeplegym.envs.nemesis.names import (
    EXITS,
    LOOSE_EGGS,
    MAX_COUNT,
    NEST_EGGS,
    PODS,
    Corridors,
    End,
    Hatch,
    Places,
    Role,
    Thing,
)
from meeplegym.envs.nemesis.rules.endings import end_game, place_character
from meeplegym.envs.nemesis.state import State

_OPEN, _CLOSED, _DESTROYED = range(3)


def exits_among(content: Content, place: int, corridors: int) -> int:
    """The distinct exits of a place that are in a set of corridors."""
    data = content.places[place]
    exits = sum(has(corridors, data.corridor[exit_]) << exit_ for exit_ in range(EXITS))
    return exits & data.distinct_exits


def open_exits(state: State, content: Content, place: int) -> int:
    """The exits that lead to neighbours."""
    data = content.places[place]
    if state.closed & data.corridors:
        return data.doorways & ~exits_among(content, place, state.closed)
    return data.doorways


def neighbours(state: State, content: Content, place: int) -> int:
    data = content.places[place]
    places = data.adjacent
    for corridor in each(state.closed & data.corridors):
        places &= ~content.corridor_ends[corridor]
    return places


def exit_towards(content: Content, place: int, neighbour: int) -> int:
    return next(e for e in range(EXITS) if content.places[place].beyond[e] == neighbour)


def _door_changed(state: State, content: Content, corridor: int, door: int) -> None:
    ends = content.corridor_ends[corridor]
    state.emit(events.DOOR, NONE, state.called(first(ends)), state.called(last(ends)), door)
    if door != _CLOSED and state.airlock != NONE and has(ends, state.airlock):
        state.airlock = NONE


def open_door(state: State, content: Content, corridor: int) -> None:
    state.closed &= ~Corridors.only(corridor)
    state.destroyed &= ~Corridors.only(corridor)
    state.door_tokens.remove(corridor)
    _door_changed(state, content, corridor, _OPEN)


def close_door(state: State, content: Content, corridor: int) -> None:
    if not has(state.closed | state.destroyed, corridor):
        if len(state.door_tokens) == content.door_tokens:
            open_door(state, content, state.door_tokens[0])
        state.door_tokens.push(corridor)
    state.closed |= Corridors.only(corridor)
    state.destroyed &= ~Corridors.only(corridor)
    _door_changed(state, content, corridor, _CLOSED)


def toggle_door(state: State, content: Content, corridor: int) -> None:
    if has(state.closed, corridor):
        open_door(state, content, corridor)
    else:
        close_door(state, content, corridor)


def destroy_door(state: State, content: Content, corridor: int) -> None:
    state.closed &= ~Corridors.only(corridor)
    state.destroyed |= Corridors.only(corridor)
    _door_changed(state, content, corridor, _DESTROYED)


def ignite(state: State, content: Content, place: int) -> None:
    if has(state.burning, place) or state.ship_destroyed:
        return
    if state.burning.bit_count() == content.fire_markers:
        end_game(state, End.FIRE)
    else:
        state.burning |= Places.only(place)
        state.emit(events.FIRE, NONE, state.called(place))


def extinguish(state: State, place: int) -> None:
    if has(state.burning, place):
        state.burning &= ~Places.only(place)
        state.emit(events.FIRE_OUT, NONE, state.called(place))


def breakable(state: State, content: Content, place: int) -> bool:
    intact = has(state.explored & ~state.broken, place)
    return intact and not content.rooms[state.places[place].room].sturdy


def break_room(state: State, content: Content, place: int) -> None:
    if not breakable(state, content, place) or state.ship_destroyed:
        return
    if state.broken.bit_count() == content.malfunction_markers:
        end_game(state, End.MALFUNCTION)
    else:
        state.broken |= Places.only(place)
        state.emit(events.MALFUNCTION, NONE, state.called(place))


def noise_all_around(state: State, content: Content, place: int) -> None:
    state.noise |= content.places[place].corridors
    state.emit(events.NOISE_AROUND, NONE, state.called(place))


def turn_face_up(state: State, content: Content, place: int) -> None:
    room = state.places[place].room
    state.explored |= Places.only(place)
    state.place_of[room] = place
    state.coloured[content.rooms[room].colour] |= bit(place)
    if content.rooms[room].computer:
        state.computers |= Places.only(place)


def put_object(state: State, place: int, thing: int) -> None:
    floor = state.places[place]
    floor.objects[thing] = min(MAX_COUNT, floor.objects[thing] + 1)
    floor.things |= bit(thing)


def remove_object(state: State, place: int, thing: int, count: int = 1) -> None:
    floor = state.places[place]
    floor.objects[thing] -= count
    if not floor.objects[thing]:
        floor.things &= ~bit(thing)


def egg_groups(state: State, content: Content, place: int) -> int:
    """The set of targets that are uncarried eggs."""
    groups = bit(LOOSE_EGGS) if has(state.places[place].things, Thing.EGG) else 0
    if state.nest_eggs and state.place_of[content.room_of[Role.NEST]] == place:
        groups |= bit(NEST_EGGS)
    return groups


def destroy_eggs(state: State, place: int, group: int, count: int) -> None:
    if group == NEST_EGGS:
        count = min(count, state.nest_eggs)
        state.nest_eggs -= count
    else:
        count = min(count, state.places[place].objects[Thing.EGG])
        remove_object(state, place, Thing.EGG, count)
    state.eggs -= count
    if count:
        state.emit(events.EGGS_LOST, NONE, state.called(place), count)


def set_hatch(state: State, pod: int, hatch: Hatch) -> None:
    state.pods[pod].hatch = hatch
    state.emit(events.HATCH, NONE, pod, hatch)


def unlock_pods(state: State) -> None:
    for pod in range(PODS):
        if state.pods[pod].hatch == Hatch.LOCKED:
            set_hatch(state, pod, Hatch.UNLOCKED)


def leave_pod(state: State, seat: int) -> None:
    player = state.players[seat]
    state.pods[player.pod].crew &= ~bit(seat)
    player.pod = NONE
    place_character(state, seat, player.place)
    state.emit(events.LEAVES_POD, seat)


def set_self_destruct(state: State, content: Content, space: int) -> None:
    was_stoppable = state.self_destruct == 0 or state.self_destruct > content.no_return
    state.self_destruct = space
    state.emit(events.SELF_DESTRUCT, NONE, space)
    if was_stoppable and space <= content.no_return:
        unlock_pods(state)


def noisy_exits(state: State, content: Content, place: int) -> int:
    """How many of a room's four numbers would cause an encounter."""
    return sum(has(state.noise, corridor) for corridor in content.places[place].corridor)
