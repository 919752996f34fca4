"""What a finished game reports."""

from meeplegym.envs.boss_battle.board import Side
from meeplegym.envs.boss_battle.content import Content
from meeplegym.envs.boss_battle.state import State
from meeplegym.envs.boss_battle.tables import CHARACTERS
from meeplegym.envs.core.metrics import Metrics, Report

metrics = Metrics()
ROUNDS = metrics.add("rounds", "Rounds played.")
CHARACTER = metrics.add(
    "character", "The seat's hero or boss.", per_seat=True, categories=CHARACTERS, drawn=True
)
HEALTH = metrics.add("health", "Health at the end.", per_seat=True)
DAMAGE = metrics.add("damage_dealt", "Damage that reached a hero or the boss.", per_seat=True)
PLACED = metrics.add("cards_placed", "Turns spent placing a card.", per_seat=True)
RESTS = metrics.add("rests", "Turns spent resting.", per_seat=True, instead_of=PLACED)
WEAKENED = metrics.add("times_weakened", "Weakening penalties paid.", per_seat=True)
BOSS_MARKER = metrics.add("boss_marker", "The boss marker's space at the end.")


def measure(state: State, content: Content, report: Report) -> None:
    report.put(ROUNDS, state.round)
    report.put(BOSS_MARKER, state.markers[Side.BOSS])
    for seat, player in enumerate(state.players):
        report.put(CHARACTER, player.character, seat)
        report.put(HEALTH, player.health, seat)
        report.put(DAMAGE, player.damage_dealt, seat)
        report.put(PLACED, player.cards_placed, seat)
        report.put(RESTS, player.rests, seat)
        report.put(WEAKENED, player.times_weakened, seat)
