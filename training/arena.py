"""The games that a learner plays: a table for each line-up, side and opponent."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np

from meeplegym.agents.network.model import Model
from meeplegym.agents.network.neural import Neural
from meeplegym.agents.scripted import heuristic_of
from meeplegym.agents.specs import seat_opponents
from meeplegym.benchmarks.evaluation.scores import NO_OPPONENT, ROTATING, sides_of
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.core.state import WIN
from meeplegym.envs.runtime.players import AnyPlayer, CompiledPlayer, seen_by
from meeplegym.envs.runtime.setup import Setup
from meeplegym.envs.runtime.variants import variants
from meeplegym.training.recipe import PAST, SELF, LineUp, Recipe
from meeplegym.training.recorder import Recorder, lanes_for, rewards_of
from meeplegym.training.rollout import Games

FIRST_TRAINING_GAME = 1 << 60
"""Far from the game numbers that evaluations use."""
_FIRST_TEST_GAME = FIRST_TRAINING_GAME - (1 << 48)
_GAMES_A_TABLE, _GAMES_A_STAGE = 1 << 48, 1 << 40
_FIRST_VARIANT_SEED = 1 << 40
"""Far from the seeds that `score` and users draw variants with."""
_CHANGED_NUMBERS = 0.3
_FIRST_LENGTH = 500
"""A guess at a game's decisions, on the long side."""
_SLACK = 0.2
"""The part of a rollout that may be left for the next."""
_MOST_IDLE_GAMES = 1000
Mapper = Callable[..., Iterable[Any]]


@dataclass
class Tally:
    games: int = 0
    wins: float = 0

    def add(self, rewards: np.ndarray, seats: tuple[int, ...]) -> None:
        self.games += len(rewards)
        self.wins += float((rewards[:, seats] == WIN).mean(axis=1).sum())


@dataclass
class Table:
    role: str
    setup: Setup
    own: tuple[str, ...]
    against: str
    share: float
    opponents: dict[int, AnyPlayer] = field(default_factory=dict)
    next_game: int = 0
    owed: float = 0
    """The decisions that it has yet to give. Games are played whole, so it may be ahead."""
    length: float = _FIRST_LENGTH
    idle: int = 0

    @property
    def label(self) -> str:
        alone = len(self.own) == len(self.setup.agents)
        return f"{self.role} against {NO_OPPONENT if alone else self.against}".strip()

    @property
    def seats(self) -> tuple[int, ...]:
        """Against `self` the learner plays, and learns from, every seat."""
        return self.setup.agent_seats if self.against == SELF else self.own_seats

    @property
    def own_seats(self) -> tuple[int, ...]:
        return tuple(map(self.setup.seat_of, self.own))

    def deal(self, parts: int) -> Iterator[range]:
        games = math.ceil(self.owed / self.length)
        whole = all(isinstance(player, CompiledPlayer) for player in self.opponents.values())
        cuts = np.unique(np.linspace(0, games, 1 + (parts if whole else 1)).astype(int)).tolist()
        first, self.next_game = self.next_game, self.next_game + games
        return (range(first + low, first + high) for low, high in pairwise(cuts))

    def count(self, games: int, decisions: int) -> None:
        self.owed -= decisions
        self.length = max(1, decisions / games)
        self.idle = 0 if decisions else self.idle + games
        if self.idle > _MOST_IDLE_GAMES:
            raise InputError("game after game ends before these seats have any choice")


def _tables_of(setup: Setup, line_up: LineUp) -> Iterator[Table]:
    if line_up.options:
        setup.game.options.read(setup.game.name, line_up.options)
        setup = Setup(setup.game, setup.pack, engine=setup.mode, **line_up.options)
    options = " ".join(f"{name}={value}" for name, value in line_up.options.items())
    sides = sides_of(setup, line_up.seats)
    for against in line_up.against:
        for side in sides:
            role = f"{options} {'' if side.name == ROTATING else side.name}".strip()
            share = line_up.share / len(line_up.against) / len(sides) / len(side.rotation)
            yield from (Table(role, setup.default, own, against, share) for own in side.rotation)


def _with_second_pack(setup: Setup, name: str) -> Setup:
    other = setup.variant(content=name)
    if (other.feature_names, other.action_names) != (setup.feature_names, setup.action_names):
        raise InputError(f"second_pack: {name} has other features or actions than this run's pack")
    return other


class Arena:
    """The first variants are the packs themselves."""

    def __init__(self, setup: Setup, recipe: Recipe, seed: int) -> None:
        self.tables = [table for each in recipe.line_ups for table in _tables_of(setup, each)]
        self.tallies = {table.label: Tally() for table in self.tables}
        self.past = Neural(None, seed=seed)
        self._seed, self._hears = seed, recipe.hears
        self.meets_past = any(table.against == PAST for table in self.tables)
        total = sum(table.share for table in self.tables)
        for table in self.tables:
            table.share /= total
            if table.against == PAST:
                others = set(table.setup.agent_seats) - set(table.seats)
                table.opponents = dict.fromkeys(others, self.past)
            elif table.against != SELF:
                table.opponents = seat_opponents(table.setup, table.own, table.against, seed)
        self.setups = [setup]
        if recipe.second_pack:
            self.setups.append(_with_second_pack(setup, recipe.second_pack))
        self.packs = len(self.setups)
        self._patches = [
            variants(each, recipe.variants, _FIRST_VARIANT_SEED + seed, _CHANGED_NUMBERS)
            for each in self.setups
        ]
        self._varied: dict[tuple[Setup, int], Setup] = {}

    def reset(self, steps_done: int, stage: int = 0) -> None:
        """A run that is resumed, or starts from another, deals games that it has not seen."""
        for number, table in enumerate(self.tables):
            offset = number * _GAMES_A_TABLE + stage * _GAMES_A_STAGE + steps_done
            table.next_game = FIRST_TRAINING_GAME + offset
            table.owed, table.length = 0, _FIRST_LENGTH
        self.tallies = {label: Tally() for label in self.tallies}

    def variant(self, number: int) -> Setup:
        """Each takes a tenth of a second or so, so it is made when it is first played."""
        while len(self.setups) <= number:
            pack = len(self.setups) % self.packs
            self.setups.append(self.setups[pack].variant(patch=next(self._patches[pack])))
        return self.setups[number]

    def _setup_of(self, table: Table, variant: int) -> Setup:
        setup = table.setup
        if variant:
            if (setup, variant) not in self._varied:
                self._varied[setup, variant] = self._with_pack(setup, self.variant(variant))
            setup = self._varied[setup, variant]
        # Only a full set-up keeps what seats have heard.
        seen = (seen_by(player, setup) for player in table.opponents.values())
        return setup.full if self._hears or any(each is not setup for each in seen) else setup

    @staticmethod
    def _with_pack(setup: Setup, other: Setup) -> Setup:
        try:
            return setup.variant(content=other.pack)
        except InputError:
            return setup  # a variant may leave too few cards for a line-up's players

    def play(
        self,
        model: Model,
        decisions: int,
        variant: int = 0,
        teacher_leads: float | None = None,
        parts: int = 1,
        mapper: Mapper = map,
    ) -> list[Games]:
        """About so many decisions, in whole games. They are the same in any number of `parts`."""
        player, played = Neural(model, seed=self._seed), []
        recorders: dict[Setup, Recorder] = {}
        for table in self.tables:
            table.owed += table.share * decisions
        while sum(table.owed for table in self.tables) > _SLACK * decisions:
            jobs = []
            for table in (table for table in self.tables if table.owed > 0):
                if (setup := self._setup_of(table, variant)) not in recorders:
                    recorders[setup] = Recorder(player, setup, teacher_leads)
                jobs += [(table, recorders[setup], games) for games in table.deal(parts)]
            results = list(mapper(lambda j: j[1].play(j[0].seats, j[0].opponents, j[2]), jobs))
            for table in self.tables:
                if own := [x for job, x in zip(jobs, results, strict=True) if job[0] is table]:
                    rewards = np.concatenate([games.rewards for games in own])
                    table.count(len(rewards), sum(len(games.integers) for games in own))
                    self.tallies[table.label].add(rewards, table.own_seats)
            played += results
        return played

    def test(self, model: Model, decisions: float, least: int) -> dict[str, Tally]:
        """Each role among heuristics, on the pack itself and on the same deals every time."""
        player, tallies = Neural(model, seed=self._seed), dict[str, Tally]()
        against = "heuristic" if heuristic_of(self.setups[0].game) else "random"
        tables = {(table.role, table.own): table for table in self.tables}.values()
        roles = [table.role for table in tables]
        for table in tables:
            fixed = Table(table.role, table.setup, table.own, against, 0)
            fixed.opponents = seat_opponents(table.setup, table.own, against, self._seed)
            count = max(decisions / len(roles) / table.length, least / roles.count(table.role))
            games = range(_FIRST_TEST_GAME, _FIRST_TEST_GAME + math.ceil(count))
            players = fixed.opponents | dict.fromkeys(fixed.seats, player)
            rewards = rewards_of(lanes_for(self._setup_of(fixed, 0), players, 0, games), len(games))
            tallies.setdefault(fixed.label, Tally()).add(rewards, fixed.seats)
        return tallies
