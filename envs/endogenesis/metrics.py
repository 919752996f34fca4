"""What a finished game reports."""

from meeplegym.envs.core.metrics import Metrics, Report
from meeplegym.envs.endogenesis.content import Content
from meeplegym.envs.endogenesis.rules.endings import score
from meeplegym.envs.endogenesis.state import ULTIMATE_SLOT, State
from meeplegym.envs.endogenesis.tables import CLASSES, SKILLS

metrics = Metrics()
ROUNDS = metrics.add("rounds", "Rounds begun.")
MONSTERS_KILLED = metrics.add("monsters_killed", "Monsters that died.")
CHAOS_LEFT = metrics.add("chaos_left", "Cards left in the chaos deck.")
SCORE = metrics.add("score", "The final score.", per_seat=True)
PRISMS = metrics.add("prisms", "Prisms held at the end.", per_seat=True)
MAX_HEALTH = metrics.add("max_health", "Maximum health at the end.", per_seat=True)
MONSTER_KILLS = metrics.add("monster_kills", "Killing blows on monsters.", per_seat=True)
PLAYER_KILLS = metrics.add("player_kills", "Killing blows on opponents.", per_seat=True)
DEATHS = metrics.add("deaths", "Times that the player died.", per_seat=True)
CLASS = metrics.add("class", "The class held at the end.", per_seat=True, categories=CLASSES)
ULTIMATE = metrics.add(
    "ultimate", "The ultimate skill equipped at the end.", per_seat=True, categories=SKILLS
)
ACTIVE = metrics.add("active_turns", "Turns with at least one action.", per_seat=True)
IDLE = metrics.add(
    "idle_turns", "Turns passed or skipped without an action.", per_seat=True, instead_of=ACTIVE
)


def measure(state: State, content: Content, report: Report) -> None:
    report.put(ROUNDS, state.round)
    report.put(MONSTERS_KILLED, state.monsters_killed)
    report.put(CHAOS_LEFT, len(state.chaos_deck))
    for seat in range(content.seats):
        player, tally = state.players[seat], state.tallies[seat]
        report.put(SCORE, score(state, content, seat), seat)
        report.put(PRISMS, player.prisms, seat)
        report.put(MAX_HEALTH, state.max_health[seat], seat)
        report.put(MONSTER_KILLS, tally.monster_kills, seat)
        report.put(PLAYER_KILLS, tally.player_kills, seat)
        report.put(DEATHS, tally.deaths, seat)
        report.put(CLASS, player.class_, seat)
        report.put(ULTIMATE, player.slots[ULTIMATE_SLOT].card, seat)
        report.put(ACTIVE, tally.active_turns, seat)
        report.put(IDLE, tally.idle_turns, seat)
