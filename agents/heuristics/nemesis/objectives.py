"""Reading objectives: which is the easiest, and what it asks for."""

from meeplegym.agents.heuristics.nemesis import weights as w
from meeplegym.agents.heuristics.nemesis.mind import Mind, course_odds
from meeplegym.agents.heuristics.nemesis.reading import places_that
from meeplegym.envs.core.bits import Bits, bit, each, has, several
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.terms import NO_EFFECT, chain
from meeplegym.envs.nemesis.content import Content, Effect
from meeplegym.envs.nemesis.names import Mode, Specimen, Thing, World
from meeplegym.envs.nemesis.rules.endings import survivors
from meeplegym.envs.nemesis.rules.gear import item_count
from meeplegym.envs.nemesis.rules.queries import discovered
from meeplegym.envs.nemesis.rules.systems import specimens_among, things_to_study
from meeplegym.envs.nemesis.rules.victory import goal_met, signals_needed, signals_sent
from meeplegym.envs.nemesis.ship_vocabulary import Goal
from meeplegym.envs.nemesis.state import State
from meeplegym.envs.nemesis.vocabulary import Verb

_ALL_SPECIMENS = Bits.below(len(Specimen))


def _found(state: State, content: Content, seat: int, verb: int) -> float:
    """How likely a room is to be reached in time."""
    return 0.9 if places_that(state, content, seat, verb) else w.FINDING * state.time / content.time


def _ship_needed(state: State, content: Content) -> bool:
    """In co-op, whether any objective names a destination."""
    crew = state.everyone if content.mode == Mode.COOP else 0
    return any(content.objectives[state.players[seat].objective].worlds for seat in each(crew))


def _ease(state: State, content: Content, seat: int, goal: Effect) -> float:
    if goal.verb != Goal.OTHERS_SURVIVE and goal_met(state, content, seat, goal):
        return 1.0
    others = survivors(state) & ~bit(seat)
    match goal.verb:
        case Goal.SIGNAL:
            return _found(state, content, seat, Verb.SIGNAL)
        case Goal.SHIP_REACHES:
            lost = state.asleep and course_odds(state, content, seat, bit(goal.world)) < 0.2
            if lost or 0 < state.self_destruct <= content.no_return:
                return 0.0
            return 0.95 if goal.world == World.EARTH else w.MARS
        case Goal.SHIP_DESTROYED:
            if state.self_destruct or _ship_needed(state, content):
                return float(not _ship_needed(state, content))
            return w.WRECK * (
                0.3 if state.asleep else 0.5 + _found(state, content, seat, Verb.SELF_DESTRUCT) / 2
            )
        case Goal.NEST_DESTROYED:
            return w.NEST * _found(state, content, seat, Verb.TAKE_EGG) / (1 + state.nest_eggs)
        case Goal.QUEEN_DEAD:
            return 0.03
        case Goal.ALL_EXPLORED:
            unexplored = (content.all_places & ~state.explored).bit_count()
            return w.CHART * state.time / (state.time + 2 * unexplored)
        case Goal.SOLE_SURVIVOR:
            return w.SOLITUDE / others.bit_count()
        case Goal.OTHERS_SURVIVE:
            return 0.8 if others.bit_count() >= goal.amount else 0.0
        case Goal.PLAYER_DIES:
            return 0.0 if state.players[seat].number == goal.amount else w.DEMISE
        case Goal.CARRY:
            nest = _found(state, content, seat, Verb.TAKE_EGG)
            return w.EGG * nest if goal.thing == Thing.EGG else 0.9
        case Goal.DELIVER:
            return 0.9 if discovered(state, goal.room) else w.DELIVERY
        case Goal.ESCAPE_WITH_ITEMS:
            return w.HOARD / (1 + max(0, goal.amount - item_count(state.players[seat])) / 4)
        case Goal.WEAKNESS:
            egg = goal.specimen == Specimen.EGG
            source = w.EGG * _found(state, content, seat, Verb.TAKE_EGG) if egg else w.CARCASS
            return source * _found(state, content, seat, Verb.ANALYSE)
    return w.STUDIES * _found(state, content, seat, Verb.ANALYSE)


def _way_ease(state: State, content: Content, seat: int, script: int) -> float:
    ease = float(script != NO_EFFECT)
    for goal in chain(content.effects, script):
        ease *= _ease(state, content, seat, goal)
    return ease


def easiest_way(state: State, content: Content, seat: int, objective: int) -> tuple[int, float]:
    data = content.objectives[objective]
    first = _way_ease(state, content, seat, data.goal)
    second = _way_ease(state, content, seat, data.alternative)
    return data.goal if first >= second else data.alternative, max(first, second)


def _wish(state: State, content: Content, mind: Mind, goal: Effect) -> None:
    met = goal_met(state, content, mind.seat, goal)
    match goal.verb:
        case Goal.SIGNAL:
            together = content.mode == Mode.COOP
            wanting = signals_needed(state, content) - signals_sent(state) if together else 1
            mind.signals = 0 if met else max(1, wanting)
        case Goal.SHIP_REACHES:
            mind.worlds, mind.needs_ship = bit(goal.world), True
        case Goal.SHIP_DESTROYED:
            mind.wreck_ship = mind.by_pod = True
        case Goal.NEST_DESTROYED:
            mind.raze_nest = not met
        case Goal.QUEEN_DEAD:
            mind.slay_queen = not met
        case Goal.ALL_EXPLORED:
            mind.explore = not met
        case Goal.SOLE_SURVIVOR:
            mind.quarry = survivors(state) & ~bit(mind.seat)
        case Goal.PLAYER_DIES:
            for other in range(state.seats):
                mind.quarry |= (state.players[other].number == goal.amount) << other
        case Goal.CARRY:
            mind.carry |= bit(goal.thing)
        case Goal.DELIVER:
            mind.deliver, mind.deliver_to = 0 if met else bit(goal.thing), goal.room
        case Goal.ESCAPE_WITH_ITEMS:
            mind.hoard, mind.by_pod = goal.amount, True
        case Goal.WEAKNESS:
            mind.specimens |= bit(goal.specimen) & ~state.revealed
            mind.studies += not met
        case Goal.WEAKNESSES:
            mind.specimens |= 0 if met else _ALL_SPECIMENS & ~state.revealed
            mind.studies = max(mind.studies, goal.amount - state.revealed.bit_count())


def form_wishes(state: State, content: Content, mind: Mind) -> None:
    """Pursue the easiest objective held, and in co-op everyone's."""
    mind.worlds = bit(World.EARTH)
    for owner in state.in_order(mind.team):
        player, best, easiest = state.players[owner], NO_EFFECT, -1.0
        for slot, objective in enumerate(player.objectives):
            if player.kept in (NONE, slot):
                way, ease = easiest_way(state, content, mind.seat, objective)
                if ease > easiest:
                    best, easiest = way, ease
        mind.zeal = max(mind.zeal, w.OBJECTIVE * min(1.0, 0.1 + easiest / w.EASE))
        mind.hopeful = mind.hopeful or easiest > w.HOPE
        for goal in chain(content.effects, best):
            _wish(state, content, mind, goal)
    _list_things_to_fetch(state, mind)


def _list_things_to_fetch(state: State, mind: Mind) -> None:
    aboard, anywhere = 0, 0
    for mate in each(mind.team & survivors(state)):
        anywhere |= state.players[mate].carried
        aboard |= state.players[mate].carried * has(state.awake, mate)
    mind.fetch = mind.carry & ~anywhere | mind.deliver & ~aboard
    if mind.signals and not several(mind.team):
        # It lies by the beds, so it can wait until the signal is sent.
        mind.fetch &= ~(mind.carry & bit(Thing.BLUE_CORPSE))
    in_hand = specimens_among(aboard) & mind.specimens
    if in_hand.bit_count() < mind.studies:
        mind.fetch |= things_to_study(mind.specimens & ~in_hand)
        if mind.deliver_to != NONE and not mind.deliver:
            mind.fetch &= ~bit(Thing.BLUE_CORPSE)


def wanted_things(mind: Mind) -> int:
    """The objects that are worth keeping in hand."""
    return mind.carry | mind.deliver | things_to_study(mind.specimens)


def must_signal(state: State, mind: Mind) -> bool:
    return mind.signals > 0 and not state.players[mind.seat].signal
