"""Writes what is left to do for a seat's objectives and its way out, and the way to each.

All of it follows from what the seat knows. It lets a network learn once how to run an errand,
rather than for each objective and each layout of the ship.
"""

from typing import Annotated

from meeplegym.envs.core.bits import bit, each, has, without
from meeplegym.envs.core.features import View
from meeplegym.envs.core.records import NONE, Record, i64
from meeplegym.envs.core.terms import chain
from meeplegym.envs.nemesis import features as f
from meeplegym.envs.nemesis.content import Content, Effect
from meeplegym.envs.nemesis.features import Errand
from meeplegym.envs.nemesis.names import (
    ENGINES,
    MAX_PLACES,
    Belief,
    Group,
    Mode,
    Role,
    Specimen,
    Thing,
    World,
)
from meeplegym.envs.nemesis.rules.cards import final_scan_risk
from meeplegym.envs.nemesis.rules.endings import survivors
from meeplegym.envs.nemesis.rules.gear import item_count
from meeplegym.envs.nemesis.rules.pods import boardable, docked_pods
from meeplegym.envs.nemesis.rules.queries import crew_in, known_places
from meeplegym.envs.nemesis.rules.systems import specimens_among, things_to_study
from meeplegym.envs.nemesis.rules.victory import goal_met
from meeplegym.envs.nemesis.ship_vocabulary import Goal
from meeplegym.envs.nemesis.state import State
from meeplegym.envs.nemesis.vocabulary import Verb

_MOVE, _CLOSED_DOOR, _INTRUDERS, _FIRE, _UNEXPLORED = 2, 4, 5, 1, 1
"""What each adds to the length of a way."""
_FAR = f.FAR * _MOVE
_UNREACHED = 1000
_STEPS = sum(bit(errand) for errand in Errand if errand <= Errand.HOARD)


class Agenda(Record):
    seat: i64
    team: i64
    open: i64
    """The set of errands that are still to do."""
    lost: i64
    """Those whose room has not been found."""
    places: Annotated[list[i64], len(Errand)]
    unseen: Annotated[list[i64], len(Group)]
    """The places of each group whose room the seat has not seen."""
    worlds: i64
    """The set of destinations that the objectives ask for."""
    carry: i64
    deliver: i64
    specimens: i64
    studies: i64
    """How many of those specimens must yet be analysed."""

    def at_places(self, errand: int, places: int) -> None:
        self.open |= bit(errand)
        self.places[errand] |= places

    def in_rooms(self, state: State, content: Content, errand: int, rooms: int) -> None:
        """A room that has not been found is sought where its tile can lie."""
        places = known_places(state, content, self.seat, rooms)
        for room in each(0 if places else rooms):
            places |= self.unseen[content.rooms[room].group]
            self.lost |= bit(errand)
        self.at_places(errand, places)


def _note_goal(state: State, content: Content, agenda: Agenda, goal: Effect) -> None:
    player = state.players[agenda.seat]
    match goal.verb:
        case Goal.SHIP_REACHES:
            agenda.worlds = agenda.worlds or bit(goal.world)
        case Goal.CARRY:
            agenda.carry |= bit(goal.thing)
    if goal_met(state, content, agenda.seat, goal):
        return
    match goal.verb:
        case Goal.SIGNAL if not player.signal:
            agenda.in_rooms(state, content, Errand.SIGNAL, content.verb_rooms[Verb.SIGNAL])
        case Goal.SHIP_DESTROYED if not (state.self_destruct or state.asleep):
            agenda.in_rooms(state, content, Errand.SCUTTLE, content.verb_rooms[Verb.SELF_DESTRUCT])
        case Goal.NEST_DESTROYED:
            agenda.in_rooms(state, content, Errand.RAZE, bit(content.room_of[Role.NEST]))
        case Goal.ALL_EXPLORED:
            agenda.at_places(Errand.CHART, content.all_places & ~state.explored)
        case Goal.ESCAPE_WITH_ITEMS if item_count(player) < goal.amount:
            stocked = sum(bit(place) for place in each(state.explored) if state.places[place].items)
            agenda.at_places(Errand.HOARD, stocked)
        case Goal.DELIVER:
            agenda.deliver |= bit(goal.thing)
            if player.carries(goal.thing):
                agenda.in_rooms(state, content, Errand.DELIVER, bit(goal.room))
        case Goal.WEAKNESS:
            agenda.specimens |= bit(goal.specimen)
            agenda.studies += 1
        case Goal.WEAKNESSES:
            agenda.specimens |= bit(len(Specimen)) - 1 & ~state.revealed
            agenda.studies = max(agenda.studies, goal.amount - state.revealed.bit_count())


def _note_objectives(state: State, content: Content, agenda: Agenda) -> None:
    for owner in each(agenda.team):
        player = state.players[owner]
        for slot, objective in enumerate(player.objectives):
            discarded = has(player.kept_knowers, agenda.seat) and player.kept != slot
            if objective != NONE and not discarded and player.shows_objective(slot, agenda.seat):
                for goal in chain(content.effects, content.objectives[objective].goal):
                    _note_goal(state, content, agenda, goal)
                for goal in chain(content.effects, content.objectives[objective].alternative):
                    _note_goal(state, content, agenda, goal)


def _note_objects(state: State, content: Content, agenda: Agenda, view: View) -> None:
    aboard, anywhere = 0, 0
    for mate in each(agenda.team & survivors(state)):
        anywhere |= state.players[mate].carried
        aboard |= state.players[mate].carried * has(state.awake, mate)
    wanted = agenda.carry & ~anywhere | agenda.deliver & ~aboard
    in_hand, studied = specimens_among(aboard) & agenda.specimens, things_to_study(agenda.specimens)
    if in_hand.bit_count() < agenda.studies:
        wanted |= things_to_study(agenda.specimens & ~in_hand)
    if state.players[agenda.seat].carried & studied:
        agenda.in_rooms(state, content, Errand.ANALYSE, content.verb_rooms[Verb.ANALYSE])
    for thing in each(agenda.carry | agenda.deliver | studied):
        view.put(f.WANTED, 1.0 if has(wanted, thing) else 0.5, thing)
    lying = sum(
        bit(p) for p in each(state.explored if wanted else 0) if state.places[p].things & wanted
    )
    if lying:
        agenda.at_places(Errand.PICK_UP, lying)
    if has(wanted, Thing.EGG) and state.nest_eggs:
        agenda.in_rooms(state, content, Errand.TAKE_EGG, content.verb_rooms[Verb.TAKE_EGG])


def _note_ship(state: State, content: Content, agenda: Agenda, view: View) -> None:
    player, sound, doubtful = state.players[agenda.seat], 0, 0
    for engine in range(ENGINES):
        works = has(state.handled_engines, engine)
        if player.knows_engine(engine):
            works = player.engine_beliefs[engine] == Belief.WORKING
        sound += works
        doubtful |= 0 if works else bit(content.room_of[Role.ENGINE_1 + engine])
    view.put(f.OUTLOOK, (content.engines_needed - sound) / ENGINES, f.Outlook.ENGINES_IN_DOUBT)
    if sound < content.engines_needed:
        agenda.in_rooms(state, content, Errand.ENGINES, doubtful)
    on_course = False
    if has(state.coordinates_knowers, agenda.seat):
        for letter, world in enumerate(content.coordinates[state.coordinates].worlds):
            if has(agenda.worlds or bit(World.EARTH), world):
                view.flag(f.GOOD_LETTERS, letter)
                on_course = on_course or letter == state.destination
        view.flag(f.OUTLOOK, f.Outlook.ON_COURSE if on_course else f.Outlook.OFF_COURSE)
    else:
        view.put(f.OUTLOOK, state.coordinates_knowers != 0, f.Outlook.COURSE_SEEN_BY_ANOTHER)
    if not (on_course or state.asleep):
        agenda.in_rooms(state, content, Errand.COURSE, content.verb_rooms[Verb.SET_DESTINATION])


def _note_ways_out(state: State, content: Content, agenda: Agenda, view: View) -> None:
    player, sections, unlocked = state.players[agenda.seat], 0, 0
    for number in each(docked_pods(state)):
        pod = state.pods[number]
        sections |= bit(content.room_of[pod.section])
        unlocked |= (
            bit(content.room_of[pod.section]) if boardable(state, content, pod.section) else 0
        )
    if unlocked or (sections and state.self_destruct):
        agenda.in_rooms(state, content, Errand.BOARD, unlocked or sections)
    elif sections:
        agenda.in_rooms(state, content, Errand.LOCKED_POD, sections)
    if not state.self_destruct:
        agenda.in_rooms(state, content, Errand.HIBERNATE, bit(content.room_of[Role.HIBERNATORIUM]))
    risk = final_scan_risk(state, content, player)
    view.put(f.OUTLOOK, risk, f.Outlook.FINAL_SCAN_RISK)
    if risk:
        agenda.in_rooms(state, content, Errand.SURGERY, content.verb_rooms[Verb.PURGE])
    rounds = min(state.time, state.self_destruct or state.time)
    view.put(f.OUTLOOK, 1 / max(1, rounds), f.Outlook.HURRY)
    for mate in each(without(agenda.team & survivors(state) & ~state.awake, agenda.seat)):
        if not agenda.carry & ~state.players[mate].carried:
            view.flag(f.OUTLOOK, f.Outlook.TEAMMATE_OUT)


def _nearest_to(state: State, content: Content, seat: int, seats: int, places: int) -> int:
    """Those of some places that none of some characters is nearer to. Ties go by player number."""
    player = state.players[seat]
    own = content.places[player.place].distance
    for other in each(without(seats & crew_in(state, state.crewed), seat)):
        theirs = content.places[state.players[other].place].distance
        tie = state.players[other].number < player.number
        places = sum(bit(place) for place in each(places) if own[place] + tie <= theirs[place])
    return places


def _share_out(state: State, content: Content, agenda: Agenda) -> None:
    steps = 0
    for errand in each(agenda.open & _STEPS):
        steps |= agenda.places[errand]
    if agenda.open & _STEPS:
        agenda.at_places(Errand.ANY_STEP, steps)
    yours = agenda.places[Errand.DELIVER] | agenda.places[Errand.ANALYSE]
    yours |= _nearest_to(state, content, agenda.seat, agenda.team, steps)
    if yours:
        agenda.at_places(Errand.YOUR_STEP, yours)
    chores = agenda.places[Errand.ENGINES] | agenda.places[Errand.COURSE]
    yours = _nearest_to(state, content, agenda.seat, state.everyone, chores)
    if yours:
        agenda.at_places(Errand.YOUR_CHORE, yours)


def _route(state: State, content: Content, here: int, lengths: list[int], ways: list[int]) -> None:
    """The length of the easiest way to each place, and the set of exits that start one."""
    lengths[here], frontier = 0, bit(here)
    while frontier:
        wave, frontier = frontier, 0
        for place in each(wave):
            data = content.places[place]
            for exit_ in each(data.doorways):
                beyond, start = data.beyond[exit_], bit(exit_) if place == here else ways[place]
                length = lengths[place] + _MOVE + _INTRUDERS * has(state.infested, beyond)
                length += _CLOSED_DOOR * has(state.closed, data.corridor[exit_])
                length += _FIRE * has(state.burning, beyond)
                length += _UNEXPLORED * (not has(state.explored, beyond))
                if length < lengths[beyond]:
                    lengths[beyond], ways[beyond] = length, start
                    frontier |= bit(beyond)
                elif length == lengths[beyond] and start & ~ways[beyond]:
                    ways[beyond] |= start
                    frontier |= bit(beyond)


def observe_errands(state: State, content: Content, seat: int, view: View) -> None:
    agenda, here = Agenda(), state.players[seat].place
    agenda.seat, agenda.team = seat, state.everyone if content.mode == Mode.COOP else bit(seat)
    for place in each(content.all_places & ~state.explored):
        if not has(state.places[place].room_knowers, seat):
            agenda.unseen[content.places[place].group] |= bit(place)
    _note_objectives(state, content, agenda)
    _note_objects(state, content, agenda, view)
    _note_ship(state, content, agenda, view)
    _note_ways_out(state, content, agenda, view)
    _share_out(state, content, agenda)
    lengths, ways = [_UNREACHED] * MAX_PLACES, [0] * MAX_PLACES
    _route(state, content, here, lengths, ways)
    for errand in each(agenda.open):
        shortest, exits = _UNREACHED, 0
        for place in each(agenda.places[errand]):
            length = lengths[place]
            exits = exits * (shortest <= length) | ways[place] * (length <= shortest)
            shortest = min(shortest, length)
        view.flag(
            f.ERRANDS, errand, f.Bearing.SOUGHT if has(agenda.lost, errand) else f.Bearing.OPEN
        )
        view.put(f.ERRANDS, shortest == 0, errand, f.Bearing.HERE)
        view.put(f.ERRANDS, shortest / _FAR, errand, f.Bearing.DISTANCE)
        for exit_ in each(exits):
            view.flag(f.ERRAND_WAYS, errand, exit_)
