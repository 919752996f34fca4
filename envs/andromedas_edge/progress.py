"""How well a seat stands while the game goes on, for shaping and search."""

import math
from collections.abc import Iterator

from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.names import MAX_PLAYERS
from meeplegym.envs.andromedas_edge.rules.scoring import public_score, top_vp
from meeplegym.envs.andromedas_edge.state import State

_HALF_LEAD = 25
"""The lead in VP at which the progress score is one half."""
_UNSPENT_VP, _SHIP_VP, _MODULE_VP = 0.5, 2.0, 1.0


def _prospects(state: State, content: Content, seat: int, time_left: float) -> float:
    """The score as it stands, and a little for the means of scoring while there is time."""
    player = state.players[seat]
    fleet = player.fleet.bit_count()
    unspent = player.resources + len(player.moons) + 2 * player.tokens.bit_count()
    means = _UNSPENT_VP * unspent + _SHIP_VP * fleet + _MODULE_VP * sum(player.row_sizes)
    return public_score(state, content, seat) + means * time_left


def all_progress(state: State, content: Content) -> Iterator[float]:
    time_left = max(0.0, 1 - top_vp(state, content) / content.terminus)
    prospects, best, second = [0.0] * MAX_PLAYERS, -math.inf, -math.inf
    for seat in content.each_seat():
        own = prospects[seat] = _prospects(state, content, seat, time_left)
        best, second = max(best, own), max(second, min(best, own))
    for seat in content.each_seat():
        lead = prospects[seat] - (second if prospects[seat] == best else best)
        yield lead / (abs(lead) + _HALF_LEAD)


def progress(state: State, content: Content, seat: int) -> float:
    return next(score for other, score in enumerate(all_progress(state, content)) if other == seat)
