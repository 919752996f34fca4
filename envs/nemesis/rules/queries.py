"""What scripts look up, and the branches that they take."""

from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.terms import evaluate
from meeplegym.envs.nemesis.content import Content, Effect, RoomData
from meeplegym.envs.nemesis.events import COMMON
from meeplegym.envs.nemesis.ship_vocabulary import Trait
from meeplegym.envs.nemesis.state import State
from meeplegym.envs.nemesis.vocabulary import Query


def located(state: State, content: Content, role: int) -> int:
    """The set of the one place where a room has been discovered, or the empty set."""
    return discovered(state, content.room_of[role])


def discovered(state: State, room: int) -> int:
    return 0 if state.place_of[room] == NONE else bit(state.place_of[room])


def room_here(state: State, content: Content, seat: int) -> RoomData:
    return content.rooms[state.places[state.players[seat].place].room]


def working_computers(state: State) -> int:
    return state.computers & ~state.broken


def crew_in(state: State, places: int) -> int:
    """The active characters in a set of places."""
    return sum(state.places[place].crew for place in each(places & state.crewed))


def _ship_query(state: State, content: Content, query: Effect) -> int:
    if query.verb == Query.TIME:
        return state.time
    marked = state.broken if query.verb == Query.BROKEN else state.burning
    return marked & discovered(state, query.room) != 0


def _query(state: State, content: Content, query: Effect, seat: int) -> int:
    if seat == NONE:
        return _ship_query(state, content, query)
    player = state.players[seat]
    match query.verb:
        case Query.AT_COMPUTER:
            return has(working_computers(state), player.place)
        case Query.ONLINE:
            portable = player.trait(Trait.PORTABLE_COMPUTER) > 0
            return portable or has(working_computers(state), player.place)
        case Query.COMPUTER_HERE:
            return has(state.computers, player.place)
        case Query.IN_ROOM:
            return state.place_of[query.room] == player.place
        case Query.IN_COMBAT:
            return state.in_combat(seat)
        case Query.SLIMED:
            return player.slimed
        case Query.LIGHT_WOUNDS:
            return player.light_wounds
        case Query.SERIOUS_WOUNDS:
            return player.serious_wounds
        case Query.HAND:
            return len(player.hand)
        case Query.ROLLED | Query.COUNTERS:
            return COMMON.answer(state, query, seat)
    return _ship_query(state, content, query)


def amount_of(state: State, content: Content, seat: int, effect: Effect) -> int:
    return evaluate(effect.amount, _query, state, content, seat)


def holds(state: State, content: Content, seat: int, effect: Effect) -> bool:
    return evaluate(effect.condition, _query, state, content, seat) != 0


def branch(state: State, content: Content, seat: int, effect: Effect) -> int:
    """The script that a `when` word leads to."""
    return effect.then if holds(state, content, seat, effect) else effect.otherwise


def known_places(state: State, content: Content, seat: int, rooms: int) -> int:
    """Where some rooms are, as far as a seat has seen."""
    places = sum(discovered(state, room) for room in each(rooms))
    if places.bit_count() < rooms.bit_count():
        for place in each(content.all_places & ~state.explored):
            spot = state.places[place]
            if has(spot.room_knowers, seat) and has(rooms, spot.room):
                places |= bit(place)
    return places
