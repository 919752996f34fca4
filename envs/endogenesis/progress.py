"""How well a seat stands while the game goes on, for shaping and search."""

from collections.abc import Iterator

from meeplegym.envs.core.bits import each
from meeplegym.envs.core.seats import rivals
from meeplegym.envs.endogenesis.content import Content
from meeplegym.envs.endogenesis.hidden import max_health_seen, player_seen
from meeplegym.envs.endogenesis.names import MAX_PLAYERS, Mode
from meeplegym.envs.endogenesis.rules.endings import prism_points, shard_score
from meeplegym.envs.endogenesis.state import MONSTER_FIGHTERS, Phase, State

# Progress is counted in shards.
_PRISM, _SKILL, _CARD, _WONDER = 9.0, 1.0, 0.3, 0.8
_SPENT_WELL = 0.3
"""More for a shard that is at work, on health or under a skill."""
_HALF_WAY_LEAD = 15.0


def _standing(state: State, content: Content, seat: int, other: int) -> float:
    player, max_health = player_seen(state, seat, other), max_health_seen(state, seat, other)
    at_work = max_health + sum(player.slots[slot].shards for slot in each(player.filled))
    worth = shard_score(content, player, max_health) + _SPENT_WELL * at_work
    worth += _SKILL * player.filled.bit_count() + _CARD * len(player.hand)
    worth += _WONDER * player.wonders.bit_count()
    if content.mode == Mode.TACTICAL:
        return worth + prism_points(content, player.prisms)
    return worth + _PRISM * player.prisms


def _team_progress(state: State, content: Content) -> float:
    """Mostly the share of the monsters that is beaten, and partly the team's fitness to go on."""
    beaten = float(state.monsters_killed)
    for monster in each(state.alive & MONSTER_FIGHTERS):
        beaten += 0.5 * (1 - state.health[monster] / state.max_health[monster])
    health = sum(state.health[seat] for seat in each(state.present))
    skills = sum(state.players[seat].filled.bit_count() for seat in each(state.present))
    fitness = (health / content.health_cap + skills / 8) / content.seats
    return 1.4 * beaten / content.monster_count + 0.3 * fitness - 0.9


def progress(state: State, content: Content, seat: int) -> float:
    if content.royale:
        return _team_progress(state, content)
    rival = max(_standing(state, content, seat, other) for other in rivals(seat, content.seats))
    return _squashed(_standing(state, content, seat, seat) - rival)


def _squashed(lead: float) -> float:
    return lead / (abs(lead) + _HALF_WAY_LEAD)


def all_progress(state: State, content: Content) -> Iterator[float]:
    """Except while they prepare in secret, all seats see the same standings."""
    if content.royale or state.phase == Phase.PREPARATION:
        yield from (progress(state, content, seat) for seat in range(content.seats))
        return
    standings = [0.0] * MAX_PLAYERS
    for seat in range(content.seats):
        standings[seat] = _standing(state, content, seat, seat)
    for seat in range(content.seats):
        rival = max(standings[other] for other in rivals(seat, content.seats))
        yield _squashed(standings[seat] - rival)
