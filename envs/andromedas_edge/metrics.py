"""What a finished game reports."""

from functools import partial

from meeplegym.envs.andromedas_edge.actions import TRACK
from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.names import TRACKS, Rank
from meeplegym.envs.andromedas_edge.rules.scoring import development_score, final_score, track_score
from meeplegym.envs.andromedas_edge.state import State
from meeplegym.envs.andromedas_edge.tables import FACTIONS, RAIDERS
from meeplegym.envs.core.axes import Axis
from meeplegym.envs.core.metrics import Metrics, Report
from meeplegym.envs.core.records import NONE

metrics = Metrics()
_per_seat = partial(metrics.add, per_seat=True)
ROUNDS = metrics.add("rounds", "The turns that the first player took.")
EVENTS_RESOLVED = metrics.add("events", "Events resolved.")
SCORE = _per_seat("score", "The final score.")
VP_IN_PLAY = _per_seat("vp_in_play", "VP before final scoring.")
TRACK_VP = _per_seat("track_vp", "Final VP from tracks and enshrined leaders.")
DEVELOPMENT_VP = _per_seat("development_vp", "Final VP from developments and their neighbours.")
DEVELOPED = _per_seat("developments", "Developments that are not inert.")
MODULES_OWNED = _per_seat("modules", "Modules gained.")
DAMAGED = _per_seat("damaged_modules", "Modules that count as damaged at the end.")
UPGRADED = _per_seat("upgrades", "Upgrades gained.")
WON = _per_seat("battles_won", "Battles won.")
LOST = _per_seat("battles_lost", "Battles lost.")
FACTION = _per_seat("faction", "The faction kept.", categories=FACTIONS, drawn=True)
TURN_ORDER = _per_seat(
    "turn_order",
    "The place in turn order.",
    categories=Axis("place", ("first", "second", "third", "fourth", "fifth")),
    drawn=True,
)
DESTINY = _per_seat(
    "destiny", "The main track of the destiny card kept.", categories=TRACK, drawn=True
)
_RAIDER_METRICS = tuple(
    metrics.add(
        f"raider_{rank.name.lower()}",
        f"The raider of class {rank.name}, if it entered.",
        categories=RAIDERS,
        drawn=True,
    )
    for rank in Rank
)


def measure(state: State, content: Content, report: Report) -> None:
    report.put(ROUNDS, (state.turn + content.seats - 1) // content.seats)
    report.put(EVENTS_RESOLVED, state.events_resolved)
    for rank, metric in enumerate(_RAIDER_METRICS):
        report.put(metric, state.raiders[rank].card)
    for seat in content.each_seat():
        player = state.players[seat]
        report.put(SCORE, final_score(state, content, seat), seat)
        report.put(VP_IN_PLAY, player.vp, seat)
        report.put(TRACK_VP, track_score(player, content), seat)
        report.put(DEVELOPMENT_VP, development_score(state, content, player), seat)
        report.put(DEVELOPED, player.developments.bit_count(), seat)
        report.put(MODULES_OWNED, sum(player.row_sizes), seat)
        report.put(DAMAGED, player.broken, seat)
        report.put(UPGRADED, sum(tile != NONE for tile in player.upgrades), seat)
        report.put(WON, player.battles_won, seat)
        report.put(LOST, player.battles_lost, seat)
        report.put(FACTION, player.faction, seat)
        report.put(TURN_ORDER, content.offset(state.first, seat), seat)
        report.put(DESTINY, player.destinies[0] // TRACKS if player.destinies else NONE, seat)
