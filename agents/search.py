"""`search:N`: tries each legal action in worlds that its seat cannot tell from the true one.

All actions meet the same worlds and the same noise, so their differences show after few playouts.
Everything but `Search` is compiled, with the game's rules and heuristic as constants.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from meeplegym.agents.heuristics import Style
from meeplegym.agents.scripted import choose_at_random, heuristic_of
from meeplegym.envs.core.chance import Stream, derive
from meeplegym.envs.core.content import ContentBase
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.core.game import Rules
from meeplegym.envs.core.intrinsics import copy
from meeplegym.envs.core.limits import MAX_OPTIONS
from meeplegym.envs.core.metrics import Report
from meeplegym.envs.core.piles import Pile
from meeplegym.envs.core.records import NONE, Record, i32, i64
from meeplegym.envs.core.state import StateBase
from meeplegym.envs.runtime import entries, scheduler
from meeplegym.envs.runtime.engine import player_unit
from meeplegym.envs.runtime.players import Chooser, CompiledPlayer
from meeplegym.envs.runtime.setup import Setup

Policy = Callable[..., int]

DEFAULT_ITERATIONS = 224
MOST_ITERATIONS = 100_000
ITERATION = 80
"""The simulated decisions that an iteration pays for: one playout cut short, or several brief."""
OVERHEAD = 4
"""What a playout is charged for copying and resampling, in decisions."""
HORIZON = 60
"""After this many decisions, a playout stops at the start of the next round."""
LONGEST_PLAYOUT = 3 * HORIZON
MARGIN = 0.5
"""What the progress score adds to a finished game's reward: a clear win beats a narrow one."""
EVIDENCE = 1.8
"""The standard errors by which a rival must beat the heuristic's choice."""
HOPELESS = 1.5
"""The standard errors by which it must trail to be dropped out of turn."""
DECISIVE = 3.0
"""The lead with which the last rival wins at once."""
PATIENCE = 32
"""A rival that has made no difference in this many worlds is dropped."""


class Rival(Record):
    """An option, and its gains over the favourite in the worlds so far."""

    choice: i32
    gain: float
    squares: float


class Contest(Record):
    favourite: i32
    rivals: Annotated[Pile[Rival], MAX_OPTIONS]
    budget: i32
    """The simulated decisions that are left."""
    worlds: i32
    key: i64
    """Of the present world."""
    last_round: i32
    """Where this world's playouts stop. The favourite's playout sets it."""


def _round_of(rules: Rules, column: int, world: StateBase, content: ContentBase) -> int:
    report = Report()
    rules.measure(world, content, report)
    return report.values[column]


def _play_out(
    rules: Rules,
    policy: Policy,
    column: int,
    start: StateBase,
    content: ContentBase,
    contest: Contest,
    choice: int,
) -> float:
    """What an option is worth to the seat to act, if the policy then plays every seat."""
    seat, world = start.flow.seat, rules.state()
    copy(world, start)
    contest.budget -= OVERHEAD
    for played in range(LONGEST_PLAYOUT):
        entries.take(rules, world, content, choice, 0)
        contest.budget -= 1
        if world.flow.over:
            break
        # Stopping after a count of decisions would reward actions that only put off a blow.
        if contest.last_round != NONE:
            if _round_of(rules, column, world, content) > contest.last_round:
                break
        elif played >= HORIZON:
            contest.last_round = _round_of(rules, column, world, content)
        choice = entries.choose(policy, world, content, contest.key, 0, Style.DEFAULT)
    standing = max(-1.0, min(1.0, rules.progress(world, content, seat)))
    if world.flow.over:
        return (world.flow.rewards[seat] + MARGIN * standing) / (1 + MARGIN)
    return standing


def _try_world(
    rules: Rules,
    policy: Policy,
    column: int,
    state: StateBase,
    content: ContentBase,
    contest: Contest,
) -> None:
    world = rules.state()
    copy(world, state)
    entries.resample(rules, world, content, derive(contest.key, NONE))
    contest.last_round, contest.worlds = NONE, contest.worlds + 1
    par = _play_out(rules, policy, column, world, content, contest, contest.favourite)
    for rival in contest.rivals:
        gain = _play_out(rules, policy, column, world, content, contest, rival.choice) - par
        rival.gain += gain
        rival.squares += gain * gain


def _leads_by(rival: Rival, errors: float) -> bool:
    return rival.gain > errors * math.sqrt(rival.squares)


def _keep_best(rivals: Pile[Rival], count: int) -> None:
    while len(rivals) > count:
        worst = 0
        for place in range(len(rivals)):
            if rivals[place].gain <= rivals[worst].gain:
                worst = place
        rivals.delete(worst)


def _drop_hopeless(contest: Contest) -> None:
    for place in reversed(range(len(contest.rivals))):
        rival = contest.rivals[place]
        idle = rival.squares == 0 and contest.worlds >= PATIENCE
        if idle or rival.gain < -HOPELESS * math.sqrt(rival.squares):
            contest.rivals.delete(place)


def _settled(rivals: Pile[Rival]) -> bool:
    return not rivals or (len(rivals) == 1 and _leads_by(rivals[0], DECISIVE))


def _stages(rivals: int) -> int:
    """How many stages of halving leave one rival, with a last stage for that one."""
    stages = 1
    while rivals > 1:
        rivals, stages = (rivals + 1) // 2, stages + 1
    return stages


def search(
    rules: Rules,
    policy: Policy,
    guided: bool,
    column: int,
    state: StateBase,
    content: ContentBase,
    noise: int,
    seed: int,
    iterations: int,
) -> int:
    """Sequential halving among the rivals of the policy's own choice."""
    luck, contest, world = Stream(), Contest(), rules.state()
    luck.position = derive(entries.decision_key(None, state, content, noise, seed), NONE)
    # Even the policy is shown a resampled world, so that one which peeks gains nothing.
    copy(world, state)
    entries.resample(rules, world, content, luck.word())
    contest.favourite = entries.choose(policy, world, content, noise, seed, Style.DEFAULT)
    rivals = contest.rivals
    for choice in state.flow.options:
        if choice != contest.favourite:
            rivals.add().choice = choice
    while len(rivals) > iterations // 2:
        rivals.delete(luck.below(len(rivals)))
    contest.budget = iterations * ITERATION
    while contest.budget > 0 and not _settled(rivals):
        saved = contest.budget - max(1, contest.budget // _stages(len(rivals)))
        survivors = (len(rivals) + 1) // 2
        while contest.budget > saved and not _settled(rivals):
            contest.key = luck.word()
            _try_world(rules, policy, column, state, content, contest)
            if guided:
                _drop_hopeless(contest)
        _keep_best(rivals, survivors)
    _keep_best(rivals, 1)
    if rivals and _leads_by(rivals[0], EVIDENCE if guided else 0.0):
        return scheduler.legal(state, rivals[0].choice)
    return scheduler.legal(state, contest.favourite)


@dataclass
class Search(CompiledPlayer):
    iterations: int = DEFAULT_ITERATIONS
    seed: int = 0

    @classmethod
    def read(cls, iterations: str, seed: int) -> "Search":
        """From the N of `search:N`."""
        digits = iterations.isdecimal() and len(iterations) <= len(str(MOST_ITERATIONS))
        if not digits or not 1 <= int(iterations) <= MOST_ITERATIONS:
            raise InputError(
                f"search:N takes a number of iterations from 1 to {MOST_ITERATIONS}, "
                f"not {iterations!r}"
            )
        return cls(int(iterations), seed)

    def chooser(self, setup: Setup) -> Chooser:
        game, heuristic = setup.game, heuristic_of(setup.game)
        column = next(metric.column for metric in game.metrics if metric.name == "rounds")
        constants = game.rules, heuristic or choose_at_random, heuristic is not None, column
        return Chooser(player_unit(game, setup.mode, "search", search, *constants), self.iterations)
