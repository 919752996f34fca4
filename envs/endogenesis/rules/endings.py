"""Scores, and the ways in which a game ends."""

from meeplegym.envs.core.bits import bit, each
from meeplegym.envs.core.seats import rivals
from meeplegym.envs.endogenesis import events
from meeplegym.envs.endogenesis.content import Content
from meeplegym.envs.endogenesis.names import MAX_HEALTH, Mode
from meeplegym.envs.endogenesis.state import MONSTER_FIGHTERS, End, Player, State


def shard_score(content: Content, player: Player, max_health: int) -> int:
    """Every shard held or spent."""
    dear = max(0, max_health - content.cheap_health)
    on_slots = sum(place.shards for place in player.slots)
    return player.shards + on_slots + max_health - dear + dear * content.dear_health_cost


def prism_points(content: Content, prisms: int) -> int:
    points = content.tactical.prism_points
    return points[min(prisms, len(points)) - 1] if prisms > 0 else 0


def score(state: State, content: Content, seat: int) -> int:
    player, maximum = state.players[seat], state.max_health[seat]
    total = shard_score(content, player, maximum)
    if content.mode == Mode.TACTICAL:
        total += prism_points(content, player.prisms)
        rival = max(state.max_health[other] for other in rivals(seat, content.seats))
        if maximum > rival:
            total += content.tactical.health_points
        elif maximum == rival:
            total += content.tactical.tied_health_points
    return total


def finish_on_score(state: State, content: Content, reason: End, contenders: int) -> None:
    winners, best = 0, -1
    for seat in each(contenders):
        points = score(state, content, seat)
        state.emit(events.SCORES, seat, points)
        rank = points * (MAX_HEALTH + 1) + state.max_health[seat]
        if rank > best:
            winners, best = 0, rank
        if rank == best:
            winners |= bit(seat)
    state.finish(reason, winners)


def _holding(state: State, content: Content, prisms: int) -> int:
    return sum(bit(seat) for seat in range(content.seats) if state.players[seat].prisms >= prisms)


def check_prisms(state: State, content: Content) -> bool:
    outright = _holding(state, content, content.prisms_to_win)
    contenders = _holding(state, content, content.prisms_to_score)
    if outright:
        state.finish(End.PRISMS, outright)
    elif contenders.bit_count() > 1:
        finish_on_score(state, content, End.SCORE, contenders)
    return state.flow.over


def check_chaos_cleared(state: State, content: Content) -> None:
    if content.royale and not state.chaos_deck and not state.alive & MONSTER_FIGHTERS:
        state.finish(End.CHAOS_CLEARED, content.players)


def check_out_of_cards(state: State, content: Content) -> bool:
    if content.royale and not state.deck and not any(len(p.hand) for p in state.players):
        state.finish(End.OUT_OF_CARDS, 0)
    return state.flow.over


def finish_last_round(state: State, content: Content) -> None:
    if content.royale:
        state.finish(End.ROUND_LIMIT, 0)
    elif content.mode == Mode.TACTICAL:
        finish_on_score(state, content, End.SCORE, content.players)
    else:
        most = max(player.prisms for player in state.players)
        finish_on_score(state, content, End.ROUND_LIMIT, _holding(state, content, most))
