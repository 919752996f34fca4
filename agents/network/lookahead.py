"""Search that a model guides: its policy picks the candidates and plays, and its critic judges.

Like the kernel, it is compiled once and reaches a game only by address. Every playout starts in a
world that was dealt afresh, so it sees no secret.
"""

from meeplegym.agents.contest import ITERATION, Contest, outcome, winner
from meeplegym.agents.network import kernel
from meeplegym.agents.network.kernel import Ints, Memory, Network, Networks, Work
from meeplegym.envs.core.chance import Stream, derive, mix
from meeplegym.envs.core.content import ContentBase
from meeplegym.envs.core.features import Floats
from meeplegym.envs.core.floats import call_entry, copy_bytes, stack_space
from meeplegym.envs.core.intrinsics import address_of, at, zero_bytes
from meeplegym.envs.core.metrics import Report
from meeplegym.envs.core.records import NONE, Record, i64
from meeplegym.envs.core.state import StateBase
from meeplegym.envs.runtime import entries

DEFAULT_ITERATIONS = 80
MOST_RIVALS = 5
LEAST_CHANCE = 1e-6
"""An option that the policy takes more rarely is no candidate. Sharpening makes most rare."""
HORIZON = 12
"""After this many decisions, a playout stops in the next round."""
LONGEST_PLAYOUT = 240
EVIDENCE = 1.0
"""The standard errors by which a rival must beat the policy's favourite."""


class Game(Record):
    """A game's entry points, and the size of its state."""

    take: i64
    resample: i64
    progress: i64
    measure: i64
    rounds_column: i64
    state_size: i64


class Guided(Networks):
    game: Game
    iterations: i64


class Worlds(Record):
    """The addresses of the true state, a world dealt from it, and a playout in that world."""

    true: i64
    dealt: i64
    played: i64
    content: i64
    fault: i64

    def call(self, entry: int, state: int, argument: int) -> None:
        if not self.fault:
            self.fault = min(0, call_entry(entry, state, self.content, argument, 0, 0))

    def look(self, network: Network, work: Work, address: int) -> bool:
        if not self.fault:
            content = at(ContentBase, self.content)
            self.fault = kernel.look(network, work, at(StateBase, address), content)
        return not self.fault


def _deal(contest: Contest, game: Game, network: Network, work: Work, worlds: Worlds) -> None:
    copy_bytes(worlds.dealt, worlds.true, game.state_size)
    if not network.hears:
        at(StateBase, worlds.dealt).flow.remembering = 0
    worlds.call(game.resample, worlds.dealt, derive(contest.key, NONE))


def _round(game: Game, worlds: Worlds) -> int:
    report = Report()
    worlds.call(game.measure, worlds.played, address_of(report))
    return report.values[game.rounds_column]


def _standing(game: Game, work: Work, worlds: Worlds, seat: int) -> float:
    worlds.call(game.progress, worlds.played, work.keys)
    return at(Floats, work.keys).values[seat]


def _play_out(
    contest: Contest, choice: int, game: Game, network: Network, work: Work, worlds: Worlds
) -> float:
    """What an option is worth to the seat to act, if the policy then plays every seat."""
    copy_bytes(worlds.played, worlds.dealt, game.state_size)
    world, key = at(StateBase, worlds.played), mix(contest.key)
    seat, late = world.flow.seat, False
    for played in range(LONGEST_PLAYOUT):
        worlds.call(game.take, worlds.played, choice)
        contest.budget -= 1
        if worlds.fault or world.flow.over:
            break
        # Stopping after a count of decisions would reward actions that only put off a blow.
        if contest.last_round != NONE:
            late = late or _round(game, worlds) > contest.last_round
        elif played >= HORIZON:
            contest.last_round = _round(game, worlds)
        if (late and not network.values.inputs) or not worlds.look(network, work, worlds.played):
            break
        # The critic knows only positions in which its seat is asked.
        if late and world.flow.seat == seat:
            expected = 2 * kernel.win_chance(network, work) - 1
            return outcome(expected, _standing(game, work, worlds, seat))
        kernel.score(network, work)
        kernel.soften(network, work)
        choice = at(Ints, work.choices).values[kernel.draw(work, entries.next_key(world, key))]
    standing = _standing(game, work, worlds, seat)
    return outcome(world.flow.rewards[seat], standing) if world.flow.over else standing


def _enter_candidates(contest: Contest, work: Work) -> None:
    chances, choices = at(Floats, work.scores).values, at(Ints, work.choices).values
    for rank in range(1 + MOST_RIVALS):
        place = kernel.best(work)
        if not rank:
            contest.favourite = choices[place]
        elif chances[place] >= LEAST_CHANCE:
            contest.rivals.add().choice = choices[place]
        chances[place] = 0


def search(state: StateBase, content: ContentBase, noise: int, seed: int, setting: int) -> int:
    guided, network = at(Guided, setting), kernel.network_for(setting, content)
    work, worlds, contest, luck = Work(), Worlds(), Contest(), Stream()
    work.lay_out(network, stack_space(kernel.work_size(network)))
    worlds.true, worlds.content = address_of(state), address_of(content)
    worlds.dealt = stack_space(guided.game.state_size)
    worlds.played = stack_space(guided.game.state_size)
    memory, space = Memory(), stack_space(kernel.memory_size(network))
    zero_bytes(space, kernel.memory_size(network))
    memory.lay_out(network, space)
    work.memory = address_of(memory)
    if not worlds.look(network, work, worlds.true):
        return worlds.fault
    kernel.score(network, work)
    kernel.soften(network, work)
    _enter_candidates(contest, work)
    luck.position = derive(entries.decision_key(None, state, content, noise, seed), NONE)
    contest.budget = guided.iterations * ITERATION
    choice = winner(contest, luck, EVIDENCE, _deal, _play_out, guided.game, network, work, worlds)
    return worlds.fault or choice
