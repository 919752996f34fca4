"""Asking any kind of player for its move."""

from typing import Any

from meeplegym.envs.interfaces.aec import GameEnv
from meeplegym.envs.runtime.players import AnyPlayer, BatchAgent, Player
from meeplegym.envs.runtime.position import Position


def decide(player: AnyPlayer, position: Position) -> Any:
    """Ask any player for one action. A user's own is shown a resampled world."""
    if isinstance(player, Player):
        return player.action(position)
    if isinstance(player, BatchAgent):
        values, mask = position.observe(position.seat)
        return player.act_batch(values[None], mask[None])[0]
    world = position.resampled(position.call("decision_key", position.noise, 0))
    return player.act(GameEnv.at(world))


def play_on(position: Position, players: dict[int, AnyPlayer]) -> None:
    """Let players move, by seat, until the game ends or a seat without one is asked."""
    while position.seat in players:
        position.step(decide(players[position.seat], position))
