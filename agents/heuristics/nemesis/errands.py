"""What there is to do in each room, and whose job it is."""

from meeplegym.agents.heuristics.nemesis import weights as w
from meeplegym.agents.heuristics.nemesis.goods import CREW_CORPSES, gain_worth, has_energy_weapon
from meeplegym.agents.heuristics.nemesis.mind import (
    Mind,
    ammo_of,
    course_odds,
    engine_odds,
    engines_odds,
    infection_risk,
)
from meeplegym.agents.heuristics.nemesis.objectives import wanted_things
from meeplegym.agents.heuristics.nemesis.reading import (
    holds_word,
    places_that,
    rooms_that,
)
from meeplegym.envs.core.bits import bit, each, first, has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.nemesis.content import Content
from meeplegym.envs.nemesis.names import ENGINES, Group, Kind, Mode, Role, Thing, World
from meeplegym.envs.nemesis.rules.gear import item_count
from meeplegym.envs.nemesis.rules.intruders import of_kinds, places_of
from meeplegym.envs.nemesis.rules.queries import crew_in, discovered, known_places, located
from meeplegym.envs.nemesis.rules.systems import things_to_study
from meeplegym.envs.nemesis.ship_vocabulary import Trait
from meeplegym.envs.nemesis.state import State
from meeplegym.envs.nemesis.vocabulary import Verb

_LIFE = 100.0
_CRITICAL = 4
"""With fewer malfunction markers left than this, one event can destroy the ship."""


def _taker(state: State, content: Content, mind: Mind, seats: int, place: int) -> int:
    """Who of some characters is nearest to a place and least busy. Ties go by player number."""
    best, least = NONE, 0.0
    for seat in each(seats):
        player = state.players[seat]
        way = content.places[place].distance[player.place] + mind.loads[seat] + player.number / 64
        if best == NONE or way < least:
            best, least = seat, way
    return best


def _claim(state: State, content: Content, mind: Mind, seats: int, place: int) -> int:
    """Every crewmate hands out the jobs alike, from public facts, so none needs to say so."""
    taker = _taker(state, content, mind, seats, place)
    if taker != NONE:
        mind.loads[taker] += w.LOAD
    return taker


def workers(state: State, mind: Mind) -> int:
    return mind.team & crew_in(state, state.crewed)


def _add_duty(state: State, mind: Mind, place: int, value: float, mine: bool = True) -> None:
    """A step of the objective. One that is another's is a duty only for a character with time."""
    mind.errands[place] += value * (1.0 if mine else w.BACKUP)
    bearing = state.players[mind.seat].carried & mind.carry
    if mind.hopeful and (mine or mind.expendable or (state.time > w.TEAM_TIME and not bearing)):
        mind.duties |= bit(place)
        mind.pledges |= bit(place) if mine else 0


def seek(state: State, content: Content, mind: Mind, value: float, needed: bool) -> None:
    """Look for one of the basic rooms."""
    mind.seeking, unseen = True, 0
    for place in each(content.all_places & ~state.explored):
        seen = has(state.places[place].room_knowers, mind.seat)
        unseen |= bit(place) if content.places[place].group == Group.BASIC and not seen else 0
    for place in each(unseen):
        worth = value * (1 + w.CLUSTER * (content.places[place].adjacent & unseen).bit_count())
        if needed:
            mine = _taker(state, content, mind, workers(state, mind), place) == mind.seat
            _add_duty(state, mind, place, worth, mine)
        else:
            mind.errands[place] += worth
    mind.chores += w.SEARCH_CHORE * needed


def _visit(state: State, content: Content, mind: Mind, verb: int, value: float) -> None:
    """An errand in any room that has a word, or a search for one."""
    rooms = rooms_that(state, content, mind.seat, verb)
    places = known_places(state, content, mind.seat, rooms)
    for place in each(places):
        mind.errands[place] += value
    if rooms and not places:
        seek(state, content, mind, value * w.LONG_SHOT, False)


def job(state: State, content: Content, mind: Mind, rooms: int, able: int, hands: int = 1) -> None:
    """A step of the objective in one of some rooms, for so many of the characters who are able."""
    places = known_places(state, content, mind.seat, rooms)
    if rooms and not places:
        seek(state, content, mind, mind.zeal * w.HIDDEN_ROOM, True)
    _job_at(state, content, mind, places, able, hands)


def _job_at(
    state: State, content: Content, mind: Mind, places: int, able: int, hands: int = 1
) -> None:
    mind.chores += hands
    takers = 0
    if places and not places & state.explored:
        able &= state.places[first(places)].room_knowers
    for _ in range(hands if places else 0):
        taker = _claim(state, content, mind, able & ~takers, first(places))
        takers |= 0 if taker == NONE else bit(taker)
    for place in each(places if has(able, mind.seat) else 0):
        _add_duty(state, mind, place, mind.zeal, has(takers, mind.seat))


def _carriers(state: State, mind: Mind, things: int) -> int:
    return sum(bit(s) for s in each(workers(state, mind)) if state.players[s].carried & things)


def _fetch(state: State, content: Content, mind: Mind, things: int, able: int) -> None:
    places = sum(bit(p) for p in each(state.explored) if state.places[p].things & things)
    if has(things, Thing.EGG) and state.nest_eggs:
        nest = known_places(
            state, content, mind.seat, rooms_that(state, content, mind.seat, Verb.TAKE_EGG)
        )
        if not (nest | places):
            seek(state, content, mind, mind.zeal * w.HIDDEN_ROOM, True)
        places |= nest
    _job_at(state, content, mind, places, able)
    if has(things, Thing.CARCASS) and not places and ammo_of(state.players[mind.seat]) > 1:
        game = of_kinds(state, state.figures, bit(Kind.CREEPER) | bit(Kind.ADULT))
        for place in each(places_of(state, game)):
            mind.errands[place] += mind.zeal * w.HUNT


def _object_errands(state: State, content: Content, mind: Mind) -> None:
    seat, specimens = mind.seat, things_to_study(mind.specimens)
    empty_handed = workers(state, mind) & ~_carriers(state, mind, wanted_things(mind))
    for bearer in each(_carriers(state, mind, mind.carry)):
        mind.loads[bearer] += w.BEARER
    if mind.studies > 0:
        bearers = _carriers(state, mind, specimens)
        laboratory = rooms_that(state, content, seat, Verb.ANALYSE)
        job(state, content, mind, laboratory, bearers, max(1, bearers.bit_count()))
    if mind.deliver:
        bearers = _carriers(state, mind, mind.deliver & ~specimens)
        job(state, content, mind, bit(mind.deliver_to), bearers)
    for thing in each(mind.fetch & (mind.carry | mind.deliver)):
        _fetch(state, content, mind, bit(thing), empty_handed or workers(state, mind))
    if mind.fetch & specimens:
        _fetch(state, content, mind, mind.fetch & specimens, empty_handed)


def _chart_errands(state: State, content: Content, mind: Mind) -> None:
    unexplored = content.all_places & ~state.explored
    mind.chores += unexplored.bit_count() * w.CHART_CHORE
    for place in each(unexplored):
        # A room that is passed by while its neighbours are explored means a long way back.
        stranded = 1 / (1 + (content.places[place].adjacent & unexplored).bit_count())
        remote = content.places[mind.way_out].distance[place]
        worth = mind.zeal * (w.CHARTING + w.STRAGGLER * stranded + w.OUTSKIRTS * remote)
        mine = _taker(state, content, mind, workers(state, mind), place) == mind.seat
        _add_duty(state, mind, place, worth, mine)


def _hoard_errands(state: State, content: Content, mind: Mind) -> None:
    seat, player = mind.seat, state.players[mind.seat]
    mind.chores += (mind.hoard - item_count(player)) * w.HOARD_CHORE
    job(state, content, mind, rooms_that(state, content, seat, Verb.REQUISITION), bit(seat))
    for place in each(state.explored if holds_word(state, content, seat, Verb.SEARCH) else 0):
        if state.places[place].items:
            _add_duty(state, mind, place, mind.zeal * w.RUMMAGE)


def objective_errands(state: State, content: Content, mind: Mind) -> None:
    seat, crew = mind.seat, workers(state, mind)
    _object_errands(state, content, mind)
    if mind.signals:
        silent = sum(bit(s) for s in each(crew) if not state.players[s].signal)
        job(
            state,
            content,
            mind,
            rooms_that(state, content, seat, Verb.SIGNAL),
            silent,
            mind.signals,
        )
    ablaze = located(state, content, Role.NEST) & state.burning
    if mind.raze_nest and not (ablaze and state.nest_eggs < state.time - 1):
        job(state, content, mind, bit(content.room_of[Role.NEST]), crew, 1 + state.nest_eggs // 4)
    if mind.explore:
        _chart_errands(state, content, mind)
    if item_count(state.players[seat]) < mind.hoard:
        _hoard_errands(state, content, mind)
    if mind.slay_queen and ammo_of(state.players[seat]) > 1:
        for place in each(places_of(state, of_kinds(state, state.figures, bit(Kind.QUEEN)))):
            _add_duty(state, mind, place, mind.zeal)


def engine_gain(state: State, content: Content, mind: Mind, engine: int) -> float:
    """How much nearer to its wish work on an engine would bring the ship."""
    odds, own = (
        engines_odds(state, content, mind.seat),
        engine_odds(state, content, mind.seat, engine),
    )
    if mind.sabotage:
        return 0.4 if own > 0.1 and odds > 0.1 else 0.0
    if odds < 0.1 and own < 0.9:
        return 0.4
    gain = engines_odds(state, content, mind.seat, engine) - odds
    return gain if gain > 0.07 else 0.0


def _ship_errand(
    state: State, content: Content, mind: Mind, place: int, value: float, own: bool
) -> None:
    taker = _claim(state, content, mind, crew_in(state, state.crewed), place)
    # When a job is overdue, nobody counts on the others any more.
    mine = own or taker == mind.seat or state.time <= w.OVERDUE
    mind.errands[place] += value * (1.0 if mine else w.OTHERS_JOB)
    hopeless = engines_odds(state, content, mind.seat) < w.DERELICT
    if mine and (hopeless or (mind.needs_ship and value > w.SHIP * w.SHIP_DUTY)):
        mind.duties |= bit(place)


def ship_errands(state: State, content: Content, mind: Mind) -> None:
    course = course_odds(state, content, mind.seat, mind.worlds)
    if course < w.ON_COURSE and not state.asleep and not mind.sabotage:
        own = has(state.coordinates_knowers, mind.seat) or mind.worlds != bit(World.EARTH)
        for cockpit in each(places_that(state, content, mind.seat, Verb.SET_DESTINATION)):
            _ship_errand(state, content, mind, cockpit, w.COURSE * mind.stake * (1 - course), own)
    for engine in range(ENGINES):
        gain = engine_gain(state, content, mind, engine)
        place = state.place_of[content.room_of[Role.ENGINE_1 + engine]]
        if gain and mind.sabotage:
            _add_duty(state, mind, place, mind.stake * gain)
        elif gain:
            _ship_errand(state, content, mind, place, mind.stake * gain, False)
    if mind.needs_ship and state.self_destruct > content.no_return:
        generator = rooms_that(state, content, mind.seat, Verb.SELF_DESTRUCT)
        job(state, content, mind, generator, workers(state, mind))


def _stewardship(content: Content) -> float:
    """Without rivals, there is nobody else to leave the ship's upkeep to."""
    return 1.0 if content.mode == Mode.SEMI_COOP else w.STEWARD


def fire_worth(state: State, content: Content) -> float:
    """What putting out one fire is worth. Fires spread, so each makes the next worse."""
    fires = state.burning.bit_count()
    return (w.FIREFIGHTING + fires * (w.BLAZE + w.INFERNO * fires)) * _stewardship(content)


def upkeep_worth(state: State, content: Content) -> float:
    """What clearing one malfunction is worth. Single events bring several."""
    broken = state.broken.bit_count()
    critical = max(0, _CRITICAL - (content.malfunction_markers - broken))
    return (w.UPKEEP * broken * broken + w.BREAKDOWN * critical) * _stewardship(content)


def care_errands(state: State, content: Content, mind: Mind) -> None:
    seat, player = mind.seat, state.players[mind.seat]
    risk = infection_risk(state, content, player) * (not mind.expendable)
    if risk and player.serious_wounds < content.serious_wounds:
        _visit(state, content, mind, Verb.PURGE, _LIFE * w.CURE * risk)
    if player.serious_wounds:
        relief = w.SICKBAY * player.serious_wounds + w.BLEEDING * player.trait(Trait.BLEED)
        _visit(state, content, mind, Verb.HEAL_SERIOUS, relief * mind.frailty)
    if state.burning:
        _visit(state, content, mind, Verb.SPRINKLE, w.FIRE_CONTROL * fire_worth(state, content))
        for place in each(
            state.burning if holds_word(state, content, seat, Verb.PUT_OUT_FIRE) else 0
        ):
            mind.errands[place] += w.EXTINGUISHER * fire_worth(state, content)
    if state.broken and holds_word(state, content, seat, Verb.REPAIR):
        for place in each(state.broken):
            mind.errands[place] += w.MAINTENANCE * upkeep_worth(state, content)
    if has_energy_weapon(content, player) and ammo_of(player) < 2:
        for place in each(places_that(state, content, seat, Verb.RELOAD) & ~state.broken):
            mind.errands[place] += w.REARM * (2 - ammo_of(player))
    for place in each(places_that(state, content, seat, Verb.SELF_DESTRUCT) & state.broken):
        mind.errands[place] += w.GENERATOR * (mind.stake > 0 and not mind.by_pod)
    for quest in player.quests:
        room = content.items[quest].task_room
        for place in each(
            0 if room == NONE or content.items[quest].instant else discovered(state, room)
        ):
            mind.errands[place] += w.QUEST * gain_worth(state, content, mind, quest)
    if content.mode == Mode.COOP and player.carried & CREW_CORPSES:
        for place in each(located(state, content, Role.EMERGENCY)):
            mind.errands[place] += w.REVIVAL
