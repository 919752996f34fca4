"""A seat's chance to win after a move, from what that seat knows."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from meeplegym.agents.scripted import best_scripted
from meeplegym.envs.core.chance import MAX_SEED, derive
from meeplegym.envs.core.records import NONE
from meeplegym.envs.runtime.position import Position

_LONGEST_PLAYOUT = 5000
"""Decisions. A game that outlasts them counts as not won."""
_EVIDENCE = 2.0
"""The standard errors by which one move must lead another to count as better."""


def win_chances(position: Position, actions: Sequence[int], worlds: range) -> np.ndarray:
    """[actions, worlds]: the chance that the seat to act wins after each action.

    Each world is dealt afresh from what the seat knows, and its number alone. All actions meet
    the same worlds, which the heuristic plays to the end.
    """
    setup, seat = position.setup, position.seat
    chooser, world = best_scripted(setup).chooser(setup), Position(setup)
    # The entry points are called directly, as these games need no log and no checks.
    choose, take = chooser.unit.calls["choose"], setup.unit.calls["take"]
    at = world.address, setup.content_address
    chances = np.zeros((len(actions), len(worlds)))
    for column, number in enumerate(worlds):
        key = derive(0, number) & MAX_SEED
        world.data[:] = position.data
        world.call("resample", key)
        dealt = bytes(world.data)
        for row, action in enumerate(actions):
            world.data[:], choice = dealt, setup.action_options[action]
            for _ in range(_LONGEST_PLAYOUT):
                if (fault := take(*at, choice, 0, 0)) < 0:
                    setup.unit.fail(fault, position.where)
                if world.seat == NONE:
                    chances[row, column] = world.state.flow.rewards[seat] > 0
                    break
                if (choice := choose(*at, key, 0, chooser.setting)) < 0:
                    chooser.unit.fail(choice, position.where)
    return chances


class Estimate(NamedTuple):
    action: int
    by_world: np.ndarray

    @property
    def chance(self) -> float:
        return float(self.by_world.mean())

    def beats(self, other: "Estimate") -> bool:
        """Whether it leads by more than luck explains."""
        gains = self.by_world - other.by_world
        return bool(gains.sum() > _EVIDENCE * math.sqrt(np.square(gains).sum()))
