"""The kinds of player that can be seated inside an env."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, runtime_checkable

import numpy as np

from meeplegym.envs.core.errors import IllegalAction, InputError, UnknownName, brief
from meeplegym.envs.runtime.engine import Unit
from meeplegym.envs.runtime.position import Position
from meeplegym.envs.runtime.setup import OBSERVATIONS, Setup


@dataclass(frozen=True)
class Chooser:
    """A unit whose entry "choose" picks an option."""

    unit: Unit
    setting: int
    kept: object = None
    """Whatever memory the setting points into."""


class Player:
    """One of the package's own players. The same seed and position give the same action."""

    seed: int = 0

    def prepare(self, setup: Setup, agent: str) -> None:
        """Raise `InputError` if this player cannot take that seat."""

    def sees(self, setup: Setup) -> Setup:
        """The set-up with the observation that this player reads."""
        return setup

    def action(self, position: Position) -> int:
        raise NotImplementedError

    def act(self, env: Any) -> int:
        """An action for `env.agent_selection`."""
        try:
            position: Position = env.unwrapped.position
        except AttributeError:
            wrong = f"act takes an env, not {brief(env)}: a batch goes to advise"
            raise InputError(wrong) from None
        if position.seat < 0:
            raise IllegalAction("the game is over: step with None")
        self.prepare(position.setup, position.setup.seat_names[position.seat])
        return self.action(position)

    def advise(self, batch: Any) -> np.ndarray:
        """An action for the seat to act in each lane of a batch."""
        if not hasattr(batch, "num_envs"):
            raise InputError(f"advise takes a batch, not {brief(batch)}: an env goes to act")
        actions: np.ndarray = getattr(batch, "unwrapped", batch).lanes.advise(self)
        return actions


class CompiledPlayer(Player):
    """Moves inside the drivers, so whole games never return to Python."""

    def chooser(self, setup: Setup) -> Chooser:
        raise NotImplementedError

    def chooser_for(self, setups: Sequence[Setup], one_game: bool = False) -> Chooser:
        """One for several variants of a pack, or for a caller that plays `one_game` at a time."""
        return self.chooser(setups[0])

    def action(self, position: Position) -> int:
        setup, chooser = position.setup, self.chooser(position.setup)
        words = position.noise, self.seed, chooser.setting
        with position.lock:
            if position.seat < 0:
                raise IllegalAction("the game is over")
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
        position = as_seen_by(self, position)
        values, mask = position.observe(position.seat)
        keys = np.array([position.call("decision_key", position.noise, self.seed)])
        return int(self.actions(position.setup, values[None], mask[None], keys)[0])


class Context(NamedTuple):
    """What an `act_batch` that takes `context` is told of each row."""

    games: np.ndarray
    seats: np.ndarray
    """As places among the agents."""
    patches: np.ndarray
    """As places among a batch's patches, and otherwise 0."""
    first: np.ndarray
    """Whether this is the seat's first decision of its game."""
    card_features: tuple[np.ndarray, ...]
    """For each of those patches, or the one pack in play: an env's `card_features`."""


@runtime_checkable
class BatchAgent(Protocol):
    def act_batch(self, observations: np.ndarray, masks: np.ndarray) -> Any: ...


@runtime_checkable
class EnvAgent(Protocol):
    def act(self, env: Any) -> Any: ...


AnyPlayer = Player | BatchAgent | EnvAgent


def needs_env(player: AnyPlayer) -> bool:
    return not isinstance(player, Player | BatchAgent)


def seen_by(player: AnyPlayer, setup: Setup) -> Setup:
    """A user's agent reads the `observation` that it names, or else the set-up's own."""
    if isinstance(player, Player):
        return player.sees(setup)
    wanted = getattr(player, "observation", None)
    if not isinstance(wanted, str):
        return setup
    if wanted not in OBSERVATIONS:
        raise UnknownName("observation of an agent", wanted, OBSERVATIONS)
    return setup.full if wanted == "full" else setup.default


def as_seen_by(player: AnyPlayer, position: Position) -> Position:
    setup = seen_by(player, position.setup)
    return position if setup is position.setup else position.clone(setup)
