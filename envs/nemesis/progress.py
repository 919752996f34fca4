"""How well a seat stands while the game goes on, for shaping and search."""

from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.terms import chain
from meeplegym.envs.nemesis.content import Content, Effect
from meeplegym.envs.nemesis.names import Hatch, Mode, Status, World
from meeplegym.envs.nemesis.rules.gear import item_count
from meeplegym.envs.nemesis.rules.victory import goal_met, safe_worlds
from meeplegym.envs.nemesis.ship_vocabulary import Goal
from meeplegym.envs.nemesis.state import State


def _ship_readiness(state: State, content: Content, worlds: int) -> float:
    """From 0 to 1: working engines, and a course for one of some destinations."""
    on_course = has(worlds, content.coordinates[state.coordinates].worlds[state.destination])
    engines = min(1.0, state.working_engines.bit_count() / max(1, content.engines_needed))
    return 0.0 if state.self_destruct else (engines + on_course) / 2


def _goal_progress(state: State, content: Content, seat: int, goal: Effect) -> float:
    player = state.players[seat]
    match goal.verb:
        case Goal.SHIP_REACHES:
            return _ship_readiness(state, content, bit(goal.world))
        case Goal.SHIP_DESTROYED:
            doomed = (
                state.self_destruct > 0
                or state.working_engines.bit_count() < content.engines_needed
            )
            return 0.8 * doomed
        case Goal.NEST_DESTROYED:
            return max(0.0, 1 - state.nest_eggs / content.nest_eggs)
        case Goal.ALL_EXPLORED:
            return state.explored.bit_count() / len(content.places)
        case Goal.ESCAPE_WITH_ITEMS:
            return min(1.0, item_count(player) / max(1, goal.amount))
        case Goal.WEAKNESSES:
            return min(1.0, state.revealed.bit_count() / goal.amount)
    return float(goal_met(state, content, seat, goal))


def _way_progress(state: State, content: Content, seat: int, script: int) -> float:
    total, goals = 0.0, 0
    for goal in chain(content.effects, script):
        total, goals = total + _goal_progress(state, content, seat, goal), goals + 1
    return total / max(1, goals)


def _objective_progress(state: State, content: Content, seat: int) -> float:
    player, best = state.players[seat], 0.0
    for slot, objective in enumerate(player.objectives):
        if objective != NONE and player.kept in (NONE, slot):
            data = content.objectives[objective]
            best = max(best, _way_progress(state, content, seat, data.goal))
            best = max(best, _way_progress(state, content, seat, data.alternative))
    return best


def _prospects(state: State, content: Content, seat: int) -> float:
    """From 0 to 1: health, and a way out."""
    player = state.players[seat]
    if player.status == Status.DEAD:
        return 0.0
    health = 0.8 if player.larva else 1.0
    if player.status >= Status.WAITING and player.status != Status.ASLEEP:
        return health
    worlds = bit(World.EARTH) if player.kept == NONE else safe_worlds(content, player.objective)
    ship = _ship_readiness(state, content, worlds)
    if player.status == Status.ASLEEP:
        return health * (1.0 if ship == 1.0 else 0.3 * ship)
    wounds = player.serious_wounds + player.light_wounds / content.light_wounds
    health *= 1 - 0.7 * wounds / (content.serious_wounds + 1)
    pod_open = any(pod.hatch == Hatch.UNLOCKED for pod in state.pods)
    means = 0.02 * min(5, len(player.inventory)) + 0.1 * state.explored.bit_count() / len(
        content.places
    )
    return health * (0.35 + means + 0.2 * max(ship, float(pod_open)))


def progress(state: State, content: Content, seat: int) -> float:
    if state.flow.over:
        return float(state.flow.rewards[seat])
    team, goals, life = state.everyone if content.mode == Mode.COOP else bit(seat), 0.0, 0.0
    for member in each(team):
        goals += _objective_progress(state, content, member) / team.bit_count()
        life += _prospects(state, content, member) / team.bit_count()
    return 2 * life * (0.4 + 0.6 * goals) - 1
