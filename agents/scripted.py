"""The players that move inside the compiled core: random, the heuristics and the automa."""

import importlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from meeplegym.agents.heuristics import USUAL, Style
from meeplegym.envs.core.chance import Stream
from meeplegym.envs.core.content import ContentBase
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.core.game import Game
from meeplegym.envs.core.state import StateBase
from meeplegym.envs.registry import BUILT_IN
from meeplegym.envs.runtime import entries
from meeplegym.envs.runtime.engine import player_unit
from meeplegym.envs.runtime.players import Chooser, CompiledPlayer
from meeplegym.envs.runtime.scheduler import legal
from meeplegym.envs.runtime.setup import Setup

T = TypeVar("T")


def choose_at_random(state: StateBase, content: ContentBase, setting: int, noise: Stream) -> int:
    return state.flow.options[noise.below(len(state.flow.options))]


def _ask_automa(automa: Callable[..., int], state: StateBase, content: ContentBase) -> int:
    return legal(state, automa(state, content))


@cache
def heuristic_of(game: Game) -> Callable[..., int] | None:
    if game.heuristic or game.name not in BUILT_IN:
        return game.heuristic
    module: Any = importlib.import_module(f"{__package__}.heuristics.{game.name}")
    choose: Callable[..., int] = module.choose
    return choose


def or_random(spec: T, game: Game) -> T | str:
    return "random" if spec is USUAL and heuristic_of(game) is None else spec


@dataclass
class Random(CompiledPlayer):
    seed: int = 0

    def chooser(self, setup: Setup) -> Chooser:
        unit = player_unit(setup.game, setup.mode, "random", entries.choose, choose_at_random)
        return Chooser(unit, 0)


@dataclass
class Heuristic(CompiledPlayer):
    style: Style = Style.DEFAULT
    seed: int = 0

    def prepare(self, setup: Setup, agent: str) -> None:
        if heuristic_of(setup.game) is None:
            raise InputError(
                f"{setup.game.name} has no heuristic: name another agent, such as random or search"
            )

    def chooser(self, setup: Setup) -> Chooser:
        choose = heuristic_of(setup.game)
        unit = player_unit(setup.game, setup.mode, "heuristic", entries.choose, choose)
        return Chooser(unit, int(self.style))


@dataclass
class Automa(CompiledPlayer):
    """The game's own automated player, in a live seat."""

    seed: int = 0

    def prepare(self, setup: Setup, agent: str) -> None:
        if not has_automa(setup, agent):
            raise InputError(f"{setup.game.name} has no automa that can play {agent}")

    def chooser(self, setup: Setup) -> Chooser:
        automa = setup.game.rules.automa
        return Chooser(player_unit(setup.game, setup.mode, "automa", _ask_automa, automa), 0)


def best_scripted(setup: Setup) -> CompiledPlayer:
    return Heuristic() if heuristic_of(setup.game) else Random()


def has_automa(setup: Setup, agent: str) -> bool:
    seats = setup.game.automa_seats
    return setup.game.rules.automa is not None and (seats is None or agent in seats)
