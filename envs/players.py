"""The kinds of player that can be seated inside an env, and how each is asked."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol, runtime_checkable

import numpy as np

from meeplegym.envs.core.engine import Unit
from meeplegym.envs.core.errors import IllegalAction
from meeplegym.envs.core.position import Position
from meeplegym.envs.core.setup import Setup

if TYPE_CHECKING:
    from meeplegym.envs.aec import GameEnv


@dataclass(frozen=True)
class Chooser:
    """A unit whose entry "choose" picks an option."""

    unit: Unit
    setting: int


class Player:
    """One of the package's own players. The same seed and position give the same action."""

    seed: int = 0

    def prepare(self, setup: Setup, agent: str) -> None:
        """Raise `InputError` if this player cannot take that seat."""

    def action(self, position: Position) -> int:
        raise NotImplementedError

    def act(self, env: "GameEnv") -> int:
        """An action for `env.agent_selection`."""
        game: GameEnv = env.unwrapped
        position = game.position
        if position.seat < 0:
            raise IllegalAction("the game is over: step with None")
        self.prepare(position.setup, position.setup.seat_names[position.seat])
        return self.action(position)


class CompiledPlayer(Player):
    """Moves inside the drivers, so whole games never return to Python."""

    def chooser(self, setup: Setup) -> Chooser:
        raise NotImplementedError

    def action(self, position: Position) -> int:
        setup, chooser = position.setup, self.chooser(position.setup)
        words = position.noise, self.seed, chooser.setting
        choice = chooser.unit.calls["choose"](position.address, setup.content_address, *words)
        if choice < 0:
            chooser.unit.fail(choice, position.where)
        return setup.option_actions[choice]


class KeyedPlayer(Player):
    """Moves in batches, drawing each row's noise from its key, so batching changes no game."""

    def actions(
        self, setup: Setup, observations: np.ndarray, masks: np.ndarray, keys: np.ndarray
    ) -> np.ndarray:
        raise NotImplementedError

    def action(self, position: Position) -> int:
        values, mask = position.observe(position.seat)
        keys = np.array([position.call("decision_key", position.noise, self.seed)])
        return int(self.actions(position.setup, values[None], mask[None], keys)[0])


@runtime_checkable
class BatchAgent(Protocol):
    def act_batch(self, observations: np.ndarray, masks: np.ndarray) -> Any: ...


@runtime_checkable
class EnvAgent(Protocol):
    def act(self, env: Any) -> Any: ...


AnyPlayer = Player | BatchAgent | EnvAgent


def needs_env(player: AnyPlayer) -> bool:
    return not isinstance(player, Player | BatchAgent)


def decide(player: AnyPlayer, position: Position) -> Any:
    """Ask any player for one action. A user's own is shown a resampled world."""
    if isinstance(player, Player):
        return player.action(position)
    if isinstance(player, BatchAgent):
        values, mask = position.observe(position.seat)
        return player.act_batch(values[None], mask[None])[0]
    from meeplegym.envs.aec import GameEnv

    world = position.resampled(position.call("decision_key", position.noise, 0))
    return player.act(GameEnv.at(world))


def play_on(position: Position, players: dict[int, AnyPlayer]) -> None:
    """Let players move, by seat, until the game ends or a seat without one is asked."""
    while position.seat in players:
        position.step(decide(players[position.seat], position))
