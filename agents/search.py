"""`search:N`: tries each legal action in worlds that its seat cannot tell from the true one.

Everything but `Search` is compiled, with the game's rules and heuristic as constants.
"""

from collections.abc import Callable
from dataclasses import dataclass

from meeplegym.agents.contest import ITERATION, Contest, outcome, winner
from meeplegym.agents.heuristics import Style
from meeplegym.agents.scripted import choose_at_random, heuristic_of
from meeplegym.envs.core.chance import Stream, derive
from meeplegym.envs.core.content import ContentBase
from meeplegym.envs.core.game import Rules
from meeplegym.envs.core.intrinsics import copy
from meeplegym.envs.core.metrics import Report
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.state import StateBase
from meeplegym.envs.runtime import entries, scheduler
from meeplegym.envs.runtime.engine import player_unit
from meeplegym.envs.runtime.players import Chooser, CompiledPlayer
from meeplegym.envs.runtime.setup import Setup

Policy = Callable[..., int]

DEFAULT_ITERATIONS = 224
OVERHEAD = 4
"""What a playout is charged for copying and resampling, in decisions."""
HORIZON = 60
"""After this many decisions, a playout stops at the start of the next round."""
LONGEST_PLAYOUT = 3 * HORIZON
EVIDENCE = 1.8
"""The standard errors by which a rival must beat the heuristic's choice."""


def _round_of(rules: Rules, column: int, world: StateBase, content: ContentBase) -> int:
    report = Report()
    rules.measure(world, content, report)
    return report.values[column]


def _deal(
    contest: Contest,
    rules: Rules,
    policy: Policy,
    column: int,
    state: StateBase,
    start: StateBase,
    content: ContentBase,
) -> None:
    copy(start, state)
    entries.resample(rules, start, content, derive(contest.key, NONE))


def _play_out(
    contest: Contest,
    choice: int,
    rules: Rules,
    policy: Policy,
    column: int,
    state: StateBase,
    start: StateBase,
    content: ContentBase,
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
        return outcome(world.flow.rewards[seat], standing)
    return standing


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
    evidence = EVIDENCE if guided else 0.0
    choice = winner(
        contest, luck, evidence, _deal, _play_out, rules, policy, column, state, world, content
    )
    return scheduler.legal(state, choice)


@dataclass
class Search(CompiledPlayer):
    iterations: int = DEFAULT_ITERATIONS
    seed: int = 0

    def chooser(self, setup: Setup) -> Chooser:
        game, heuristic = setup.game, heuristic_of(setup.game)
        column = game.metrics.rounds_column
        constants = game.rules, heuristic or choose_at_random, heuristic is not None, column
        return Chooser(player_unit(game, setup.mode, "search", search, *constants), self.iterations)
