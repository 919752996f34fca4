"""The ship's systems, and looking at secrets."""

from meeplegym.envs.core.bits import Bits, bit, each, has
from meeplegym.envs.core.knowledge import face
from meeplegym.envs.core.records import NONE
from meeplegym.envs.nemesis import events
from meeplegym.envs.nemesis.actions import Act
from meeplegym.envs.nemesis.content import Content, Effect
from meeplegym.envs.nemesis.names import (
    ENGINES,
    LETTERS,
    NEST_EGGS,
    OBJECTIVES_DEALT,
    Belief,
    Role,
    Specimen,
    Thing,
)
from meeplegym.envs.nemesis.rules.gear import gain_object
from meeplegym.envs.nemesis.rules.intruders import restock_events
from meeplegym.envs.nemesis.rules.queries import room_here
from meeplegym.envs.nemesis.rules.registry import Pick, always_offer, can, steps, word
from meeplegym.envs.nemesis.rules.ship import egg_groups, set_self_destruct
from meeplegym.envs.nemesis.ship_vocabulary import Trait
from meeplegym.envs.nemesis.state import Frame, Luck, Op, Player, State
from meeplegym.envs.nemesis.vocabulary import Verb

_ALL_ENGINES, _ALL_LETTERS = Bits.below(ENGINES), Bits.below(LETTERS)


class EngineWork(Frame, stored_in="a"):
    op: Op = Op.SET_ENGINE
    engine: int


def _may_remark(state: State, content: Content, seat: int) -> None:
    if content.table_talk:
        state.then(Op.REMARK, seat)


def engine_here(state: State, content: Content, seat: int) -> int:
    role = room_here(state, content, seat).role
    return role - Role.ENGINE_1 if role >= Role.ENGINE_1 else NONE


def engine_status(state: State, engine: int) -> Belief:
    return Belief.WORKING if has(state.working_engines, engine) else Belief.DAMAGED


def _learn_engine(state: State, seat: int, engine: int) -> None:
    state.players[seat].engine_beliefs[engine] = engine_status(state, engine)
    state.players[seat].stale_engines &= ~bit(engine)


def _see_engine(state: State, seat: int, engine: int) -> None:
    _learn_engine(state, seat, engine)
    state.emit(events.SEES_ENGINE, seat, engine, engine_status(state, engine), to=bit(seat))


def _engines_shown(state: State, content: Content, seat: int, effect: Effect) -> int:
    if effect.verb == Verb.SEE_ENGINES:
        return _ALL_ENGINES
    engine = engine_here(state, content, seat)
    return 0 if engine == NONE else bit(engine)


@can(Verb.SEE_ENGINE, Verb.SEE_ENGINES)
def engines_unknown(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    shown = _engines_shown(state, content, seat, effect)
    return any(not state.players[seat].knows_engine(engine) for engine in each(shown))


@word(Verb.SEE_ENGINE, Verb.SEE_ENGINES)
def see_engines(state: State, content: Content, seat: int, effect: Effect, pick: int) -> None:
    for engine in each(_engines_shown(state, content, seat, effect)):
        _see_engine(state, seat, engine)
    _may_remark(state, content, seat)


@can(Verb.SET_ENGINE)
def at_engine(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    return engine_here(state, content, seat) != NONE


@word(Verb.SET_ENGINE)
def open_engine(state: State, content: Content, seat: int, effect: Effect, pick: int) -> None:
    _see_engine(state, seat, engine_here(state, content, seat))
    state.then(EngineWork(seat=seat, engine=engine_here(state, content, seat)))
    _may_remark(state, content, seat)


always_offer(Op.SET_ENGINE, Act.WORKING, Act.DAMAGED)
always_offer(Op.BURY_EVENT, Act.YES, Act.NO)


@steps.takes(Op.SET_ENGINE)
def set_engine(state: State, content: Content, frame: EngineWork, act: int, item: int) -> None:
    seat, engine, worker = frame.seat, frame.engine, state.players[frame.seat]
    changed = has(state.working_engines, engine) != (act == Act.WORKING)
    state.working_engines ^= bit(engine) if changed else 0
    state.handled_engines |= bit(engine)
    state.emit(events.SETS_ENGINE, seat, engine, engine_status(state, engine), to=bit(seat))
    if content.official:
        state.emit(events.ENGINE_CHANGED, seat, engine, changed)
        worker.engines_changed |= bit(engine) if changed else 0
    for other in range(state.seats):
        state.players[other].engines_last_worked &= ~bit(engine)
        if state.players[other].knows_engine(engine):
            if content.official or other == seat:
                _learn_engine(state, other, engine)
            else:
                state.players[other].stale_engines |= bit(engine)
    worker.engines_worked |= bit(engine)
    worker.engines_last_worked |= bit(engine)


@can(Verb.SEE_COORDINATES)
def course_unknown(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    return not has(state.coordinates_knowers, seat)


@word(Verb.SEE_COORDINATES)
def see_coordinates(state: State, content: Content, seat: int, effect: Effect, pick: int) -> None:
    state.coordinates_knowers |= bit(seat)
    to = content.coordinates[state.coordinates].worlds
    state.emit(events.SEES_COORDINATES, seat, to[0], to[1], to[2], to[3], to=bit(seat))
    _may_remark(state, content, seat)


@can(Verb.SET_DESTINATION, pick=Pick.LETTER)
def other_letters(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    return 0 if state.asleep else _ALL_LETTERS & ~bit(state.destination)


@word(Verb.SET_DESTINATION)
def set_destination(state: State, content: Content, seat: int, effect: Effect, letter: int) -> None:
    state.destination, state.course_setter = letter, seat
    state.players[seat].letters_chosen |= bit(letter)
    state.emit(events.SETS_COURSE, seat, letter)


@can(Verb.SEE_ROOM, pick=Pick.PLACE)
def unseen_rooms(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    unseen = 0
    for place in each(content.all_places & ~state.explored):
        spot = state.places[place]
        if not has(spot.token_knowers if effect.token else spot.room_knowers, seat):
            unseen |= bit(place)
    return unseen


@word(Verb.SEE_ROOM)
def see_room(state: State, content: Content, seat: int, effect: Effect, place: int) -> None:
    spot = state.places[place]
    spot.room_knowers |= bit(seat)
    state.emit(events.SEES_ROOM, seat, place, spot.room, to=bit(seat))
    if effect.token:
        spot.token_knowers |= bit(seat)
        token = content.exploration[spot.token]
        state.emit(events.SEES_TOKEN, seat, place, token.symbol, token.items, to=bit(seat))
    _may_remark(state, content, seat)


@can(Verb.SEE_EVENT)
def events_left(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    return len(state.events) + len(state.event_discards) > 0


@word(Verb.SEE_EVENT)
def see_event(state: State, content: Content, seat: int, effect: Effect, pick: int) -> None:
    if not state.events:
        restock_events(state)
    state.events.push(state.events.pop() | bit(seat))
    state.emit(events.SEES_EVENT, seat, face(state.events.top), to=bit(seat))
    state.then(Op.BURY_EVENT, seat)
    _may_remark(state, content, seat)


@steps.takes(Op.BURY_EVENT)
def bury_event(state: State, content: Content, frame: Frame, act: int, item: int) -> None:
    if act == Act.YES:
        state.events.insert(0, state.events.pop())
        state.emit(events.BURIES_EVENT, frame.seat)


def _secret_objective(player: Player, seat: int) -> bool:
    if player.kept != NONE:
        return not has(player.kept_knowers, seat)
    return any(not has(seats, seat) for seats in player.objective_knowers)


@can(Verb.SEE_OBJECTIVE, pick=Pick.SEAT)
def secretive(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    return sum(
        bit(other)
        for other in range(state.seats)
        if _secret_objective(state.players[other], seat)
        and (state.players[other].signal or not effect.signaller)
    )


@word(Verb.SEE_OBJECTIVE)
def see_objective(state: State, content: Content, seat: int, effect: Effect, other: int) -> None:
    player, slot = state.players[other], state.players[other].kept
    if slot == NONE:
        slot = state.stream(Luck.BLIND_PICKS).below(OBJECTIVES_DEALT)
        player.objective_knowers[slot] |= bit(seat)
    else:
        player.kept_knowers |= bit(seat)
    state.emit(
        events.SEES_OBJECTIVE, seat, other, player.objectives[slot], to=bit(seat) | bit(other)
    )
    _may_remark(state, content, seat)


@can(Verb.SIGNAL)
def unsignalled(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    return not state.players[seat].signal


@word(Verb.SIGNAL)
def send_signal(state: State, content: Content, seat: int, effect: Effect, pick: int) -> None:
    state.players[seat].signal = True
    state.emit(events.SIGNALS, seat)


def specimen_of(thing: int) -> int:
    if thing == Thing.EGG:
        return Specimen.EGG
    return Specimen.CARCASS if thing == Thing.CARCASS else Specimen.CORPSE


def specimens_among(things: int) -> int:
    specimens = 0
    for thing in each(things):
        specimens |= bit(specimen_of(thing))
    return specimens


def things_to_study(specimens: int) -> int:
    return (
        sum(bit(thing) for thing in Thing if has(specimens, specimen_of(thing))) if specimens else 0
    )


@can(Verb.ANALYSE, pick=Pick.SPECIMEN)
def specimens(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    things, carriers = 0, bit(seat)
    if effect.anywhere or content.official or remote != NONE:
        place = state.places[state.players[seat].place if remote == NONE else remote]
        things, carriers = place.things, place.crew
    for carrier in each(carriers):
        things |= state.players[carrier].carried
    slots = 0
    for thing in each(things):
        slots |= bit(specimen_of(thing))
    return slots & ~state.revealed


@word(Verb.ANALYSE)
def analyse(state: State, content: Content, seat: int, effect: Effect, specimen: int) -> None:
    state.revealed |= bit(specimen)
    flaws = content.weaknesses[state.weaknesses[specimen]]
    for trait in range(len(Trait)):
        state.flaws.amounts[trait] += flaws.amounts[trait]
    state.emit(events.REVEALS, seat, specimen, state.weaknesses[specimen])


@can(Verb.TAKE_EGG)
def eggs_here(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    return has(egg_groups(state, content, state.players[seat].place), NEST_EGGS)


@word(Verb.TAKE_EGG)
def take_egg(state: State, content: Content, seat: int, effect: Effect, pick: int) -> None:
    state.nest_eggs -= 1
    gain_object(state, content, seat, Thing.EGG)
    state.then(Op.NOISE, seat)


@can(Verb.SELF_DESTRUCT)
def switchable(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    return state.self_destruct > content.no_return if state.self_destruct else not state.asleep


@word(Verb.SELF_DESTRUCT)
def switch_self_destruct(
    state: State, content: Content, seat: int, effect: Effect, pick: int
) -> None:
    if state.self_destruct:
        state.self_destruct = 0
        state.emit(events.SELF_DESTRUCT_OFF, seat)
    else:
        set_self_destruct(state, content, content.self_destruct_time)
