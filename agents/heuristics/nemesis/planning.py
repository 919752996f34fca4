"""Choosing where to go: the best errand that leaves time to get out, or else the way out."""

from meeplegym.agents.heuristics.nemesis import weights as w
from meeplegym.agents.heuristics.nemesis.mind import (
    Mind,
    course_odds,
    engine_odds,
    engines_odds,
    holds_word,
    infection_risk,
    known_places,
    rooms_with,
    threat_in,
)
from meeplegym.agents.heuristics.nemesis.objectives import form_wishes, wanted_things
from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.nemesis.content import Content
from meeplegym.envs.nemesis.names import (
    ENGINES,
    MAX_PLACES,
    Group,
    Hatch,
    Kind,
    Mode,
    Role,
    Thing,
    Weapon,
    World,
)
from meeplegym.envs.nemesis.rules.gear import belongings, item_count
from meeplegym.envs.nemesis.rules.intruders import of_kinds
from meeplegym.envs.nemesis.rules.queries import crew_in, located
from meeplegym.envs.nemesis.rules.ship import noisy_exits
from meeplegym.envs.nemesis.state import State
from meeplegym.envs.nemesis.vocabulary import Verb

_FAR = 1000.0
_LIFE = 100.0


def _route(state: State, content: Content, mind: Mind) -> None:
    """The cheapest way to every place, in cards."""
    tolls = [0.0] * MAX_PLACES
    for place, data in enumerate(content.places):
        mind.costs[place], tolls[place] = _FAR, 1.2
        tolls[place] += w.UNKNOWN_STEP * (not has(state.explored, place))
        if data.corridors & state.noise and not has(state.crewed, place):
            tolls[place] += w.NOISY_STEP * noisy_exits(state, content, place)
    for place in each(state.burning):
        tolls[place] += w.FIRE_STEP * mind.frailty
    for place in each(state.infested):
        tolls[place] += w.INTRUDER_STEP * threat_in(state, content, mind, place)
    mind.costs[mind.here], mind.first_exits[mind.here] = 0.0, NONE
    frontier = bit(mind.here)
    while frontier:
        wave, frontier = frontier, 0
        for place in each(wave):
            data = content.places[place]
            for exit_ in each(data.doorways):
                beyond = data.beyond[exit_]
                cost = mind.costs[place] + tolls[beyond]
                cost += w.DOOR_STEP * has(state.closed, data.corridor[exit_])
                if cost < mind.costs[beyond] - 0.01:
                    mind.costs[beyond] = cost
                    mind.first_exits[beyond] = (
                        exit_ if place == mind.here else mind.first_exits[place]
                    )
                    frontier |= bit(beyond)


def rounds_left(state: State) -> int:
    return min(state.time, state.self_destruct or state.time)


def _open_sections(state: State, content: Content, mind: Mind) -> int:
    """The evacuation rooms in which a pod is open to this player, or soon will be."""
    player, rooms = state.players[mind.seat], 0
    keyed = any(content.item_verbs[c.item][Verb.POD_LOCK] for c in belongings(content, player))
    for pod in state.pods:
        unlockable = pod.hatch == Hatch.LOCKED and (
            keyed or state.self_destruct > content.no_return
        )
        if pod.hatch == Hatch.UNLOCKED or unlockable:
            rooms |= bit(content.room_of[pod.section])
    return rooms


def _nearest(mind: Mind, places: int) -> int:
    best = NONE
    for place in each(places):
        if best == NONE or mind.costs[place] < mind.costs[best]:
            best = place
    return best


def _pick_way_out(state: State, content: Content, mind: Mind) -> None:
    beds = state.place_of[content.room_of[Role.HIBERNATORIUM]]
    sections = _open_sections(state, content, mind)
    section = _nearest(mind, known_places(state, content, mind.seat, sections))
    course = course_odds(state, content, mind.seat, mind.worlds)
    ready = course * engines_odds(state, content, mind.seat)
    doomed = state.self_destruct > 0 or (state.asleep != 0 and course < 0.2)
    wait = max(0, state.time - content.hibernation_time)
    sleep = 0.0 if doomed else _LIFE * (0.5 + ready / 2) - 2 * mind.costs[beds] - 4 * wait
    mind.way_out, mind.stake = beds, 0.0 if doomed else w.SHIP
    if section != NONE:
        in_time = mind.costs[section] / w.PACE < rounds_left(state) or doomed
        if in_time and w.POD * (1 + mind.by_pod) - 2 * mind.costs[section] > sleep:
            mind.way_out = section
            mind.stake *= mind.needs_ship
    elif doomed:
        _seek(state, content, mind, _LIFE / 2)
    elif mind.by_pod or sections:
        value = mind.zeal * w.HIDDEN_ROOM if mind.by_pod else w.POD_SEARCH * (2 - ready)
        _seek(state, content, mind, value)
    found = located(state, content, Role.SECTION_A) | located(state, content, Role.SECTION_B)
    if section == NONE and found:
        for place in each(rooms_with(state, content, Verb.POD_LOCK) if not sections else 0):
            mind.errands[place] += w.HATCH


def _seek(state: State, content: Content, mind: Mind, value: float) -> None:
    mind.seeking = True
    for place in each(content.all_places & ~state.explored):
        seen = has(state.places[place].room_knowers, mind.seat)
        if content.places[place].group == Group.BASIC and not seen:
            mind.errands[place] = max(mind.errands[place], value)


def _visit(state: State, content: Content, mind: Mind, rooms: int, value: float) -> None:
    """An errand in any of some rooms, or a search for them."""
    places = known_places(state, content, mind.seat, rooms)
    for place in each(places):
        mind.errands[place] += value
    if rooms and not places:
        _seek(state, content, mind, value * w.HIDDEN_ROOM)


def _nearest_mate(state: State, content: Content, seats: int, place: int) -> int:
    best, least = NONE, 0
    for seat in each(seats):
        distance = content.places[place].distance[state.players[seat].place]
        if best == NONE or distance < least:
            best, least = seat, distance
    return best


def engine_gain(state: State, content: Content, mind: Mind, engine: int) -> float:
    odds = engines_odds(state, content, mind.seat)
    gain = engines_odds(state, content, mind.seat, bit(engine)) - odds
    if odds < 0.1 and engine_odds(state, content, mind.seat, engine) < 0.9:
        return 0.4
    return gain if gain > 0.07 else 0.0


def _ship_errands(state: State, content: Content, mind: Mind) -> None:
    crew = crew_in(state, state.crewed)
    # When a job is overdue, nobody counts on the others any more.
    share = w.OTHERS_JOB if state.time > content.hibernation_time else 1.0
    course = course_odds(state, content, mind.seat, mind.worlds)
    if course < 0.8 and not state.asleep:
        for cockpit in each(rooms_with(state, content, Verb.SET_DESTINATION)):
            pilot = _nearest_mate(state, content, crew, cockpit)
            knows = has(state.coordinates_knowers, mind.seat)
            mine = pilot == mind.seat or knows or mind.worlds != bit(World.EARTH)
            mind.errands[cockpit] += mind.stake * (1 - course) * (1.0 if mine else share / 2)
            if crew != bit(pilot):
                crew &= ~bit(pilot)
    for engine in range(ENGINES):
        gain = engine_gain(state, content, mind, engine)
        if gain:
            place = state.place_of[content.room_of[Role.ENGINE_1 + engine]]
            mine = _nearest_mate(state, content, crew, place) == mind.seat
            mind.errands[place] += mind.stake * gain * (1.0 if mine else share)


def _fetch(state: State, content: Content, mind: Mind, things: int, value: float) -> None:
    for place in each(state.explored):
        if state.places[place].things & things:
            mind.errands[place] += value
    if has(things, Thing.EGG) and state.nest_eggs:
        _visit(state, content, mind, content.verb_rooms[Verb.TAKE_EGG], value)


def wreck_ready(state: State, content: Content, mind: Mind) -> bool:
    """Whether to start self-destruct: all else is done, and a pod can be reached."""
    sections = bit(content.room_of[Role.SECTION_A]) | bit(content.room_of[Role.SECTION_B])
    pending = mind.signal or state.self_destruct > 0 or state.asleep != 0
    if pending or not mind.by_pod or item_count(state.players[mind.seat]) < mind.hoard:
        return False
    needed = mind.wreck_ship or not _open_sections(state, content, mind)
    return needed and known_places(state, content, mind.seat, sections) != 0


def _objective_errands(state: State, content: Content, mind: Mind) -> None:
    player, rooms = state.players[mind.seat], content.verb_rooms
    in_hand, wanted = player.carried, wanted_things(state, content, mind)
    if mind.signal:
        _visit(state, content, mind, rooms[Verb.SIGNAL], mind.zeal)
    if wanted and not wanted & in_hand:
        _fetch(state, content, mind, wanted, mind.zeal)
    elif mind.specimens:
        _visit(state, content, mind, rooms[Verb.ANALYSE], mind.zeal)
    elif mind.deliver:
        _visit(state, content, mind, bit(mind.deliver_to), mind.zeal)
    if mind.raze_nest:
        _visit(state, content, mind, rooms[Verb.TAKE_EGG], mind.zeal)
    if mind.explore:
        for place in each(content.all_places & ~state.explored):
            mind.errands[place] += mind.zeal / 2
    if wreck_ready(state, content, mind):
        _visit(state, content, mind, rooms[Verb.SELF_DESTRUCT], mind.zeal)
    elif mind.needs_ship and state.self_destruct > content.no_return:
        _visit(state, content, mind, rooms[Verb.SELF_DESTRUCT], mind.zeal / 3)
    if item_count(player) < mind.hoard:
        _visit(state, content, mind, rooms[Verb.REQUISITION], mind.zeal)
        for place in each(state.explored if holds_word(content, player, Verb.SEARCH) else 0):
            mind.errands[place] += mind.zeal / 3 * (state.places[place].items > 0)
    if mind.slay_queen and any(held.ammo > 2 for held in player.held):
        for queen in each(of_kinds(state, state.figures, bit(Kind.QUEEN))):
            mind.errands[state.intruders[queen].place] += mind.zeal


def _care_errands(state: State, content: Content, mind: Mind) -> None:
    player = state.players[mind.seat]
    risk = infection_risk(state, content, player)
    if risk and player.serious_wounds < content.serious_wounds:
        _visit(state, content, mind, content.verb_rooms[Verb.PURGE], _LIFE * w.CURE * risk)
    if player.serious_wounds:
        for place in each(rooms_with(state, content, Verb.HEAL_SERIOUS) & ~state.broken):
            mind.errands[place] += w.SICKBAY * w.LIGHT_WOUND * mind.frailty
    if state.burning:
        for place in each(rooms_with(state, content, Verb.SPRINKLE) & ~state.broken):
            mind.errands[place] += w.FIREFIGHTING
    if any(
        h.capacity > 0 and not h.ammo and content.items[h.item].weapon == Weapon.ENERGY
        for h in player.held
    ):
        for place in each(rooms_with(state, content, Verb.RELOAD) & ~state.broken):
            mind.errands[place] += w.REARM
    for place in each(rooms_with(state, content, Verb.SELF_DESTRUCT) & state.broken):
        mind.errands[place] += w.GENERATOR * (mind.stake > 0)
    if content.mode == Mode.COOP and player.carried >= bit(Thing.CORPSE_0):
        _visit(state, content, mind, bit(content.room_of[Role.EMERGENCY]), mind.zeal / 3)


def plan(state: State, content: Content, mind: Mind) -> None:
    form_wishes(state, content, mind)
    _route(state, content, mind)
    _pick_way_out(state, content, mind)
    if mind.stake:
        _ship_errands(state, content, mind)
    _objective_errands(state, content, mind)
    _care_errands(state, content, mind)
    home, best = content.places[mind.way_out].distance, 0.0
    rounds = rounds_left(state) - w.MARGIN * mind.caution
    hopeless = (
        state.self_destruct > 0
        and content.rooms[state.places[mind.way_out].room].role == Role.HIBERNATORIUM
        and has(state.explored, mind.way_out)
    )
    mind.goal = mind.way_out
    for place in range(len(content.places)):
        if mind.errands[place] > 0:
            cost = mind.costs[place] + w.STRANDED * has(state.broken, place)
            score = mind.errands[place] - w.DETOUR * (
                cost + w.HOMEWARD * (home[place] - home[mind.here])
            )
            grace = min(w.MARGIN, w.GRACE * mind.errands[place] / w.OBJECTIVE) + (
                place == mind.here
            )
            in_time = hopeless or (cost + 1.7 * home[place] + 2) / w.PACE <= rounds + grace
            if score > best and in_time:
                mind.goal, best = place, score
    mind.leaving = best == 0
    mind.heading = mind.first_exits[mind.goal] if mind.costs[mind.goal] < _FAR else NONE
    slack = rounds_left(state) - (mind.costs[mind.goal] + 1.7 * home[mind.goal] + 2) / w.PACE
    mind.haste = w.HASTE / (1 + 1.5 * max(0.0, slack) * max(0.0, slack))
    to_bed = mind.leaving and has(located(state, content, Role.HIBERNATORIUM), mind.goal)
    wait = state.time - content.hibernation_time
    mind.camping = to_bed and wait >= w.WAKE and home[mind.here] <= 1
    if mind.camping:
        mind.heading, mind.haste = NONE, 0.0
    elif mind.leaving and (not to_bed or wait < w.WAKE + home[mind.here] / 2):
        mind.haste += w.EAGERNESS
