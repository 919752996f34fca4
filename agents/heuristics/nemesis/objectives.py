"""Reading objectives: which is the easiest, and what it asks for."""

from meeplegym.agents.heuristics.nemesis import weights as w
from meeplegym.agents.heuristics.nemesis.mind import Mind, course_odds, rooms_with
from meeplegym.envs.core.bits import Bits, bit, each, has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.terms import NO_EFFECT, chain
from meeplegym.envs.nemesis.content import Content, Effect
from meeplegym.envs.nemesis.names import Mode, Specimen, Thing, World
from meeplegym.envs.nemesis.rules.endings import survivors
from meeplegym.envs.nemesis.rules.systems import specimen_of
from meeplegym.envs.nemesis.rules.victory import goal_met
from meeplegym.envs.nemesis.ship_vocabulary import Goal
from meeplegym.envs.nemesis.state import State
from meeplegym.envs.nemesis.vocabulary import Verb

_ALL_SPECIMENS = Bits.below(len(Specimen))


def _found(state: State, content: Content, verb: int) -> float:
    """How likely a room is to be reached in time."""
    return 0.9 if rooms_with(state, content, verb) else w.FINDING * state.time / content.time


def _ease(state: State, content: Content, seat: int, goal: Effect) -> float:
    if goal.verb != Goal.OTHERS_SURVIVE and goal_met(state, content, seat, goal):
        return 1.0
    others = survivors(state) & ~bit(seat)
    nest = _found(state, content, Verb.TAKE_EGG)
    match goal.verb:
        case Goal.SIGNAL:
            return _found(state, content, Verb.SIGNAL)
        case Goal.SHIP_REACHES:
            lost = state.asleep and course_odds(state, content, seat, bit(goal.world)) < 0.2
            if lost or 0 < state.self_destruct <= content.no_return:
                return 0.01
            return 0.95 if goal.world == World.EARTH else w.MARS
        case Goal.SHIP_DESTROYED:
            if state.self_destruct:
                return 1.0
            return 0.01 if state.asleep else 0.7 * _found(state, content, Verb.SELF_DESTRUCT)
        case Goal.NEST_DESTROYED:
            return nest / (1 + state.nest_eggs)
        case Goal.QUEEN_DEAD:
            return 0.03
        case Goal.ALL_EXPLORED:
            return 1 / (1 + (content.all_places & ~state.explored).bit_count() / 4)
        case Goal.SOLE_SURVIVOR:
            return 0.4 / (others.bit_count() * others.bit_count())
        case Goal.OTHERS_SURVIVE:
            return 0.8 if others.bit_count() >= goal.amount else 0.0
        case Goal.PLAYER_DIES:
            return 0.0 if state.players[seat].number == goal.amount else w.DEMISE
        case Goal.CARRY:
            return 0.7 * nest if goal.thing == Thing.EGG else 0.9
        case Goal.DELIVER:
            return 0.6
        case Goal.ESCAPE_WITH_ITEMS:
            return w.HOARD
        case Goal.WEAKNESS:
            source = nest if goal.specimen == Specimen.EGG else 0.6
            return 0.8 * source * _found(state, content, Verb.ANALYSE)
    return 0.5 * _found(state, content, Verb.ANALYSE)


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
            mind.signal = not met and not state.players[mind.seat].signal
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
            if not met or state.players[mind.seat].carries(goal.thing):
                mind.carry |= bit(goal.thing)
        case Goal.DELIVER:
            if not met:
                mind.deliver, mind.deliver_to = bit(goal.thing), goal.room
        case Goal.ESCAPE_WITH_ITEMS:
            mind.hoard, mind.by_pod = goal.amount, True
        case Goal.WEAKNESS:
            mind.specimens |= bit(goal.specimen) & ~state.revealed
        case Goal.WEAKNESSES:
            mind.specimens |= 0 if met else _ALL_SPECIMENS & ~state.revealed


def form_wishes(state: State, content: Content, mind: Mind) -> None:
    """Pursue the easiest objective held, and in co-op those of crewmates who are out of play."""
    mind.worlds = bit(World.EARTH)
    orphaned = state.everyone & ~state.awake if content.mode == Mode.COOP else 0
    for owner in each(orphaned | bit(mind.seat)):
        player, best, easiest = state.players[owner], NO_EFFECT, -1.0
        for slot, objective in enumerate(player.objectives):
            if player.kept in (NONE, slot):
                way, ease = easiest_way(state, content, mind.seat, objective)
                if ease > easiest:
                    best, easiest = way, ease
        mind.zeal = max(mind.zeal, w.OBJECTIVE * min(1.0, 0.1 + easiest / w.EASE))
        for goal in chain(content.effects, best):
            _wish(state, content, mind, goal)


def wanted_things(state: State, content: Content, mind: Mind) -> int:
    """The objects that are worth having in hand."""
    things = mind.carry | mind.deliver
    if mind.signal and not state.players[mind.seat].carries(Thing.BLUE_CORPSE):
        # It lies by the beds, so it can wait until the signal is sent.
        things &= ~bit(Thing.BLUE_CORPSE)
    for thing in range(len(Thing) if mind.specimens else 0):
        things |= has(mind.specimens, specimen_of(thing)) << thing
    return things
