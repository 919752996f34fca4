"""The registries of steps and words, and when a script may be used."""

from collections.abc import Callable
from enum import IntEnum, auto

from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.steps import Steps
from meeplegym.envs.core.terms import chain, evaluate
from meeplegym.envs.nemesis.content import Content, Effect, Part, RoomData
from meeplegym.envs.nemesis.names import Timing
from meeplegym.envs.nemesis.ship_vocabulary import Trait
from meeplegym.envs.nemesis.state import State
from meeplegym.envs.nemesis.vocabulary import Query, Verb

steps = Steps()


class Pick(IntEnum):
    """What the members of a word's set of choices are."""

    NOTHING = 0
    EXIT = auto()
    PLACE = auto()
    SEAT = auto()
    TARGET = auto()
    OBJECT = auto()
    DECK = auto()
    WOUND = auto()
    POD = auto()
    LETTER = auto()
    SPECIMEN = auto()
    HELD = auto()
    RECIPE = auto()
    QUEST = auto()


Choices = Callable[[State, Content, int, Effect, int], int]
Outcome = Callable[[State, Content, int, Effect, int], None]
CHOICES: dict[int, Choices] = {}
OUTCOMES: dict[int, Outcome] = {}
PICKS: dict[int, Pick] = dict.fromkeys(Verb, Pick.NOTHING)


def can(*verbs: Verb, pick: Pick = Pick.NOTHING) -> Callable[[Choices], Choices]:
    """`(state, content, seat, effect, remote)`: the set of choices that would achieve something.

    A word without a pick gives true or false. `remote` is the place whose action is being taken
    through the computers, or NONE.
    """

    def register(function: Choices) -> Choices:
        CHOICES.update(dict.fromkeys(verbs, function))
        PICKS.update(dict.fromkeys(verbs, pick))
        return function

    return register


def word(*verbs: Verb) -> Callable[[Outcome], Outcome]:
    """`(state, content, seat, effect, pick)`: carry a word out."""

    def register(function: Outcome) -> Outcome:
        OUTCOMES.update(dict.fromkeys(verbs, function))
        return function

    return register


def choices(state: State, content: Content, seat: int, effect: Effect, remote: int = NONE) -> int:
    if effect.verb in CHOICES:
        return int(CHOICES[effect.verb](state, content, seat, effect, remote))
    return 1


def possible(state: State, content: Content, seat: int, script: int, remote: int = NONE) -> bool:
    """Whether a script's requirements are met and one of its words would achieve something."""
    achieves = False
    for effect in chain(content.effects, script):
        leading_choice = effect.number == script and effect.verb == Verb.EITHER
        if effect.part == Part.REQUIREMENT or leading_choice:
            if not choices(state, content, seat, effect, remote):
                return False
            achieves = achieves or leading_choice
        elif effect.part == Part.BENEFIT and not achieves:
            achieves = choices(state, content, seat, effect, remote) != 0
    return achieves


def timely(timing: int, in_combat: bool) -> bool:
    return timing != (Timing.OUT_OF_COMBAT if in_combat else Timing.IN_COMBAT)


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
    return _ship_query(state, content, query)


def holds(state: State, content: Content, seat: int, effect: Effect) -> bool:
    return evaluate(effect.condition, _query, state, content, seat) != 0


def branch(state: State, content: Content, seat: int, effect: Effect) -> int:
    """The script that a `when` word leads to."""
    return effect.then if holds(state, content, seat, effect) else effect.otherwise


def mode_script(effect: Effect, mode: int) -> int:
    """One of the alternatives of an `either` word."""
    return effect.first if mode == 0 else effect.second if mode == 1 else effect.third


def offer_all(state: State, act: int, members: int) -> None:
    for member in each(members):
        state.offer(act, member)
