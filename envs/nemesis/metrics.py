"""What a game reports when it ends, and how well each seat stands before then."""

from meeplegym.envs.core.axes import Axis
from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.metrics import Metrics, Report
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.terms import chain
from meeplegym.envs.nemesis.actions import WORLD
from meeplegym.envs.nemesis.content import Content, Effect
from meeplegym.envs.nemesis.events import FATE
from meeplegym.envs.nemesis.names import MAX_PLAYERS, Hatch, Mode, Status, World
from meeplegym.envs.nemesis.rules.gear import item_count
from meeplegym.envs.nemesis.rules.victory import goal_met, safe_worlds, survivors
from meeplegym.envs.nemesis.ship_vocabulary import Goal
from meeplegym.envs.nemesis.state import State
from meeplegym.envs.nemesis.tables import CHARACTERS, COORDINATES, OBJECTIVES

metrics = Metrics()
_add = metrics.add
ROUNDS = _add("rounds", "Rounds begun.")
SURVIVORS = _add("survivors", "Characters alive at the end.")
EXPLORED = _add("explored", "Rooms face up, the printed ones included.")
ENCOUNTERS = _add("encounters", "Encounters resolved.")
REVEALED = _add("weaknesses", "Weaknesses revealed.")
WORKING = _add("working_engines", "Engines that work at the end.")
DESTROYED = _add("ship_destroyed", "1 if the ship was destroyed.")
QUEEN_KILLED = _add("queen_killed", "1 if the Queen was killed before the end.")
ARRIVAL = _add("arrival", "Where the ship arrived, if it did with anyone alive.", categories=WORLD)
SURVIVED = _add("survived", "1 if the character passed every check alive.", per_seat=True)
FATES = _add("fate", "`alive`, or what killed the character.", per_seat=True, categories=FATE)
ESCAPED = _add("escaped", "1 if the character left in a pod.", per_seat=True)
KILLS = _add("kills", "Intruders that the character killed.", per_seat=True)
ITEMS_OWNED = _add("items", "Items owned at the end.", per_seat=True)
KEPT = _add(
    "objective", "The objective that was kept.", per_seat=True, categories=OBJECTIVES, drawn=True
)
FIRST = _add(
    "first_objective",
    "The personal (or first) objective dealt.",
    per_seat=True,
    categories=OBJECTIVES,
    drawn=True,
)
SECOND = _add(
    "second_objective",
    "The corporate (or second) objective dealt.",
    per_seat=True,
    categories=OBJECTIVES,
    drawn=True,
)
CHARACTER = _add("character", "The character.", per_seat=True, categories=CHARACTERS, drawn=True)
NUMBER = _add(
    "number",
    "The player number.",
    per_seat=True,
    categories=Axis("number", range(1, MAX_PLAYERS + 1)),
    drawn=True,
)
COURSE = _add("coordinates", "The coordinates card.", categories=COORDINATES, drawn=True)


def measure(state: State, content: Content, report: Report) -> None:
    report.put(ROUNDS, state.round)
    report.put(SURVIVORS, survivors(state).bit_count())
    report.put(EXPLORED, state.explored.bit_count())
    report.put(ENCOUNTERS, state.encounters)
    report.put(REVEALED, state.revealed.bit_count())
    report.put(WORKING, state.working_engines.bit_count())
    report.put(DESTROYED, state.ship_destroyed)
    report.put(QUEEN_KILLED, state.queen_dead)
    report.put(ARRIVAL, state.arrival)
    report.put(COURSE, state.coordinates)
    for seat in range(state.seats):
        player = state.players[seat]
        report.put(SURVIVED, player.status != Status.DEAD, seat)
        report.put(FATES, player.fate, seat)
        launched = player.pod != NONE and has(state.pods[player.pod].crew, seat)
        report.put(ESCAPED, launched and player.status != Status.WAITING, seat)
        report.put(KILLS, player.kills, seat)
        report.put(ITEMS_OWNED, item_count(player), seat)
        report.put(KEPT, player.objective, seat)
        report.put(FIRST, player.objectives[0], seat)
        report.put(SECOND, player.objectives[1], seat)
        report.put(CHARACTER, player.character, seat)
        report.put(NUMBER, player.number - 1, seat)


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
    team, goals, life = bit(state.seats) - 1 if content.mode == Mode.COOP else bit(seat), 0.0, 0.0
    for member in each(team):
        goals += _objective_progress(state, content, member) / team.bit_count()
        life += _prospects(state, content, member) / team.bit_count()
    return 2 * life * (0.4 + 0.6 * goals) - 1
