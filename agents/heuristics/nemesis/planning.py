"""Choosing where to go: the best errand that leaves time to get out, or else the way out."""

from meeplegym.agents.heuristics.nemesis import weights as w
from meeplegym.agents.heuristics.nemesis.errands import (
    care_errands,
    job,
    objective_errands,
    seek,
    ship_errands,
    workers,
)
from meeplegym.agents.heuristics.nemesis.mind import (
    Mind,
    course_odds,
    engines_odds,
    infection_risk,
    threat_in,
)
from meeplegym.agents.heuristics.nemesis.reading import (
    owns_word,
    places_that,
    rooms_that,
)
from meeplegym.envs.core.bits import bit, each, has, several, without
from meeplegym.envs.core.records import NONE
from meeplegym.envs.nemesis.content import Content
from meeplegym.envs.nemesis.names import MAX_PLACES, Hatch, Mode, Role
from meeplegym.envs.nemesis.rules.endings import survivors
from meeplegym.envs.nemesis.rules.pods import docked_pods
from meeplegym.envs.nemesis.rules.queries import known_places, located
from meeplegym.envs.nemesis.rules.ship import noisy_exits
from meeplegym.envs.nemesis.state import State
from meeplegym.envs.nemesis.vocabulary import Verb

_FAR = 1000.0
_LIFE = 100.0


def _route(state: State, content: Content, mind: Mind) -> None:
    """The cheapest way to every place, in cards."""
    tolls = [0.0] * MAX_PLACES
    for place, data in enumerate(content.places):
        mind.costs[place], tolls[place] = _FAR, w.TOLL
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
    rooms = 0
    keyed = owns_word(state, content, mind.seat, Verb.POD_LOCK)
    for pod in state.pods:
        unlockable = pod.hatch == Hatch.LOCKED and (
            keyed or state.self_destruct > content.no_return
        )
        if pod.hatch == Hatch.UNLOCKED or unlockable:
            rooms |= bit(content.room_of[pod.section])
    return rooms


def _exit_cost(state: State, mind: Mind, place: int) -> float:
    """The cards that it takes to reach a way out and make it usable."""
    blocked = w.BESIEGED * has(state.infested, place) + w.STRANDED * has(state.broken, place)
    return mind.costs[place] + blocked


def _best_exit(state: State, mind: Mind, places: int) -> int:
    best, least = NONE, 0.0
    for place in each(places):
        cost = _exit_cost(state, mind, place)
        if best == NONE or cost < least:
            best, least = place, cost
    return best


def _docks(state: State, content: Content, mind: Mind) -> int:
    """The known evacuation rooms that still have a pod, open or not."""
    rooms = 0
    for pod in each(docked_pods(state)):
        rooms |= bit(content.room_of[state.pods[pod].section])
    return known_places(state, content, mind.seat, rooms)


def _is_expendable(state: State, content: Content, mind: Mind) -> bool:
    """Whether a crewmate has got out, or bears what must be carried home and so has to."""
    if state.players[mind.seat].carried & mind.carry:
        return False
    for mate in each(without(mind.team & survivors(state), mind.seat)):
        player = state.players[mate]
        healthy = infection_risk(state, content, player) < w.HEALTHY
        if (
            healthy
            and (mind.carry or not has(state.awake, mate))
            and not mind.carry & ~player.carried
        ):
            return True
    return False


def _team_is_out(state: State, mind: Mind) -> bool:
    return mind.expendable and mind.team & survivors(state) & ~state.awake != 0


def _pick_way_out(state: State, content: Content, mind: Mind) -> None:
    beds = state.place_of[content.room_of[Role.HIBERNATORIUM]]
    sections = _open_sections(state, content, mind)
    section = _best_exit(state, mind, known_places(state, content, mind.seat, sections))
    course = course_odds(state, content, mind.seat, mind.worlds)
    ready = course * engines_odds(state, content, mind.seat)
    doomed = state.self_destruct > 0 or (state.asleep != 0 and course < 0.2)
    if (
        content.mode != Mode.SEMI_COOP
        and ready < w.UNREADY
        and not (mind.needs_ship or state.asleep)
    ):
        # Self-destruct unlocks the pods, which is quicker than mending the ship.
        generator = places_that(state, content, mind.seat, Verb.SELF_DESTRUCT)
        mind.by_pod = mind.by_pod or (generator != 0 and _docks(state, content, mind) != 0)
    wait = w.WAIT * max(0, state.time - content.hibernation_time)
    risks = w.SHIP_RISK * (1 - ready) + w.FIRE_RISK * state.burning.bit_count()
    sleep = (
        0.0
        if doomed or mind.by_pod
        else _LIFE - risks - w.WALK * _exit_cost(state, mind, beds) - wait
    )
    mind.way_out, mind.stake = beds, 0.0 if doomed or mind.by_pod else w.SHIP
    in_time = section != NONE and (doomed or mind.costs[section] / w.PACE < rounds_left(state))
    if in_time and (
        doomed or mind.by_pod or w.POD - w.WALK * _exit_cost(state, mind, section) > sleep
    ):
        mind.way_out = section
        mind.stake *= state.asleep & mind.team != 0
    if mind.needs_ship:
        mind.stake = w.SHIP


def _escape_errands(state: State, content: Content, mind: Mind) -> None:
    """Find a pod, and have it unlocked."""
    sections, docks = _open_sections(state, content, mind), _docks(state, content, mind)
    if known_places(state, content, mind.seat, sections) or not docked_pods(state):
        return
    if not _team_is_out(state, mind) and (mind.by_pod or state.self_destruct > 0):
        if sections or not docks:
            seek(state, content, mind, mind.zeal * w.HIDDEN_ROOM, True)
    elif sections:
        seek(state, content, mind, w.POD_SEARCH, False)
    for place in each(0 if sections else places_that(state, content, mind.seat, Verb.POD_LOCK)):
        mind.errands[place] += w.HATCH * (docks != 0) + w.HATCH_NEEDED * mind.by_pod


def _wreck_wanted(state: State, content: Content, mind: Mind) -> bool:
    if state.self_destruct or state.asleep or not mind.by_pod:
        return False
    return mind.wreck_ship or not (
        _team_is_out(state, mind) or _open_sections(state, content, mind)
    )


def wreck_ready(state: State, content: Content, mind: Mind) -> bool:
    """Whether to start self-destruct: what is left to do fits in its countdown."""
    if not _wreck_wanted(state, content, mind):
        return False
    last_chance = w.LAST_WRECK if content.mode != Mode.SEMI_COOP else w.FIRST_SLEEPER
    ready = mind.chores <= w.COUNTDOWN * workers(state, mind).bit_count()
    return (ready or state.time <= last_chance) and (
        _team_is_out(state, mind) or _docks(state, content, mind) != 0
    )


def _wreck_errands(state: State, content: Content, mind: Mind) -> None:
    generator = rooms_that(state, content, mind.seat, Verb.SELF_DESTRUCT)
    if wreck_ready(state, content, mind):
        chores = mind.chores
        job(state, content, mind, generator, workers(state, mind))
        mind.chores = chores
    elif _wreck_wanted(state, content, mind) and not known_places(
        state, content, mind.seat, generator
    ):
        seek(state, content, mind, mind.zeal * w.HIDDEN_ROOM, mind.wreck_ship)
    to_pod = not has(located(state, content, Role.HIBERNATORIUM), mind.way_out)
    too_late = state.asleep != 0 or state.time <= w.LAST_WRECK
    wanted = (mind.wreck_ship and too_late) or mind.quarry & state.asleep != 0
    harmless = (to_pod or _team_is_out(state, mind)) and not mind.needs_ship
    mind.sabotage = wanted and harmless and not state.self_destruct
    if mind.sabotage:
        mind.stake = w.SABOTAGE


def _choose_goal(state: State, content: Content, mind: Mind) -> None:
    """The best errand that leaves time to get out. One that is no duty must be worth its way."""
    home, best = content.places[mind.way_out].distance, -_FAR
    to_bed = has(located(state, content, Role.HIBERNATORIUM), mind.way_out)
    no_return = mind.expendable or (state.self_destruct > 0 and to_bed)
    # Time matters less once the countdown has fixed it.
    margin = (w.COUNTDOWN_MARGIN if state.self_destruct else w.MARGIN) * mind.caution
    mind.goal, mind.leaving = mind.way_out, True
    for place in range(len(content.places)):
        if mind.errands[place] <= 0:
            continue
        duty = has(mind.duties, place)
        cost = mind.costs[place] + w.STRANDED * has(state.broken, place)
        homeward = 0.0 if no_return else w.HOMEWARD * (home[place] - home[mind.here])
        score = mind.errands[place] - w.DETOUR * (cost + homeward)
        score -= w.FIRE_STAY * mind.frailty * has(state.burning, place)
        grace = w.GRACE * mind.errands[place] / w.OBJECTIVE + (place == mind.here)
        last_call = w.CHART_CALL if mind.explore and not several(mind.team) else w.LAST_CALL
        spare = last_call * mind.caution if duty else max(w.LAST_CALL, margin - grace)
        rounds = (cost + w.STEP * home[place] + 2) / w.PACE + spare
        pledged = has(mind.pledges, place) and several(mind.team & state.awake)
        in_time = no_return or pledged or rounds <= rounds_left(state)
        if score > best and in_time and (duty or score > 0):
            mind.goal, mind.leaving, best = place, False, score


def _set_pace(state: State, content: Content, mind: Mind) -> None:
    home = content.places[mind.way_out].distance
    slack = rounds_left(state) - (mind.costs[mind.goal] + w.STEP * home[mind.goal] + 2) / w.PACE
    on_duty = has(mind.duties, mind.goal) and not mind.leaving
    if on_duty:
        slack -= w.CHORE * mind.chores / max(1, workers(state, mind).bit_count())
    mind.haste = w.HASTE / (1 + w.SLACK * max(0.0, slack) * max(0.0, slack))
    if on_duty:
        mind.haste += w.DILIGENCE + w.TEAM_HASTE * several(mind.team) + w.CHART_HASTE * mind.explore
    to_bed = mind.leaving and has(located(state, content, Role.HIBERNATORIUM), mind.goal)
    wait = state.time - content.hibernation_time
    mind.camping = to_bed and wait >= w.WAKE and home[mind.here] <= 1
    if mind.camping:
        mind.heading, mind.haste = NONE, 0.0
    elif mind.leaving and (not to_bed or wait < w.WAKE + home[mind.here] / 2):
        mind.haste += w.EAGERNESS


def plan(state: State, content: Content, mind: Mind) -> None:
    mind.expendable = _is_expendable(state, content, mind)
    _route(state, content, mind)
    _pick_way_out(state, content, mind)
    objective_errands(state, content, mind)
    _escape_errands(state, content, mind)
    _wreck_errands(state, content, mind)
    if mind.stake:
        ship_errands(state, content, mind)
    care_errands(state, content, mind)
    _choose_goal(state, content, mind)
    mind.heading = mind.first_exits[mind.goal] if mind.costs[mind.goal] < _FAR else NONE
    _set_pace(state, content, mind)
