"""What a finished game reports."""

from meeplegym.envs.core.axes import Axis
from meeplegym.envs.core.bits import has
from meeplegym.envs.core.metrics import Metrics, Report
from meeplegym.envs.core.records import NONE
from meeplegym.envs.nemesis.actions import WORLD
from meeplegym.envs.nemesis.content import Content
from meeplegym.envs.nemesis.events import FATE
from meeplegym.envs.nemesis.names import MAX_PLAYERS, Status
from meeplegym.envs.nemesis.rules.endings import survivors
from meeplegym.envs.nemesis.rules.gear import item_count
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
ACTIVE = _add("active_rounds", "Rounds with at least one action.", per_seat=True)
IDLE = _add(
    "idle_rounds",
    "Rounds passed without an action, outside a pod.",
    per_seat=True,
    instead_of=ACTIVE,
)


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
        report.put(ACTIVE, player.active_rounds, seat)
        report.put(IDLE, player.idle_rounds, seat)
