"""Ways to reach many kinds of position. Random play alone never sees the late game."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from meeplegym.agents.scripted import heuristic_of
from meeplegym.benchmarks.simulation.match import Match
from meeplegym.envs.core.errors import EngineFault
from meeplegym.envs.core.records import NONE
from meeplegym.envs.interfaces.asking import decide
from meeplegym.envs.runtime.position import Position
from meeplegym.envs.runtime.setup import Setup

Step = tuple[Position, int]
"""A position, and the action that was taken in it."""
_MIXED = ("heuristic:aggressive", "random", "heuristic:cautious", "heuristic", "random", "random")


class Remark(EngineFault):
    """What may be a slip in a game that works all the same. `check` notes it, and does not fail."""


def require(holds: object, fault: str) -> None:
    if not holds:
        raise EngineFault(fault)


@dataclass
class Staller:
    """Always takes the first legal action, or always the last."""

    last: bool

    def act_batch(self, observations: np.ndarray, masks: np.ndarray) -> Any:
        return masks.shape[1] - 1 - masks[:, ::-1].argmax(1) if self.last else masks.argmax(1)


def mixes(setup: Setup) -> list[str | list[str]]:
    """Line-ups of scripted players. The last is the most varied."""
    if not heuristic_of(setup.game):
        return ["random"]
    return ["random", "heuristic", list(_MIXED[: len(setup.agents)])]


def positions(setup: Setup, agents: str | list[str], game: int) -> Iterator[Step]:
    """Each step of one game."""
    match, position = Match.seat(setup, agents, seed=7), Position(setup)
    position.reset(match.seed, game)
    while position.seat != NONE:
        action = decide(match.players[position.seat], position)
        yield position.clone(), action
        position.step(action)


@lru_cache(maxsize=2)
def _by_question(setup: Setup, games: int) -> list[list[Step]]:
    found: dict[int, list[Step]] = {}
    for game in range(games):
        for step in positions(setup, mixes(setup)[game % len(mixes(setup))], game):
            found.setdefault(step[0].state.frames.top.op, []).append(step)
    require(found, f"in {games} games, no seat ever has a choice")
    return list(found.values())


def sample(setup: Setup, count: int) -> list[Step]:
    """Steps spread evenly over the kinds of question."""
    luck = random.Random(count)
    groups = _by_question(setup, 3 + count // 20)
    groups = luck.sample(groups, len(groups))
    steps = (luck.choice(groups[number % len(groups)]) for number in range(count))
    return [(position.clone(), action) for position, action in steps]
