"""Ways to reach many kinds of position. Random play alone never sees the late game."""

import random
from functools import lru_cache

from meeplegym.benchmarks.simulation.match import Match
from meeplegym.envs.core.records import NONE
from meeplegym.envs.interfaces.asking import decide
from meeplegym.envs.runtime.position import Position

_MIXED = ("heuristic:aggressive", "random", "heuristic:cautious", "heuristic", "random", "random")


class Staller:
    """Always takes the first legal action, or always the last."""

    def __init__(self, last):
        self.last = last

    def act_batch(self, observations, masks):
        return masks.shape[1] - 1 - masks[:, ::-1].argmax(1) if self.last else masks.argmax(1)


def mixes(setup):
    return ["random", "heuristic", list(_MIXED[: len(setup.agents)])]


def positions(setup, agents, game):
    """Each position of one game, with the action that was taken in it."""
    match, position = Match.seat(setup, agents, seed=7), Position(setup)
    position.reset(match.seed, game)
    while position.seat != NONE:
        action = decide(match.players[position.seat], position)
        yield position.clone(), action
        position.step(action)


@lru_cache(maxsize=2)
def _by_question(setup, games):
    found = {}
    for game in range(games):
        for step in positions(setup, mixes(setup)[game % len(mixes(setup))], game):
            found.setdefault(step[0].state.frames.top.op, []).append(step)
    return list(found.values())


def sample(setup, count):
    """Positions with their actions, spread evenly over the kinds of question."""
    luck = random.Random(count)
    groups = _by_question(setup, 3 + count // 20)
    groups = luck.sample(groups, len(groups))
    steps = (luck.choice(groups[number % len(groups)]) for number in range(count))
    return [(position.clone(), action) for position, action in steps]
