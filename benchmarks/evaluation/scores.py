"""How often agents win against fixed opponents, all on the same games."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Self

import numpy as np

from meeplegym.agents.specs import Spec, find_seats, load_agent, name_of
from meeplegym.benchmarks.intervals import Estimate, difference, rate
from meeplegym.benchmarks.simulation.match import Match
from meeplegym.benchmarks.simulation.runner import Runner
from meeplegym.envs.core.errors import InputError, whole_number
from meeplegym.envs.core.state import DRAW, WIN
from meeplegym.envs.runtime.setup import Setup

NO_OPPONENT = "the game"
ROTATING = "each seat in turn"
Played = tuple[np.ndarray, np.ndarray]
"""The share of a side's seats that won, and that drew, in each game."""


@dataclass(frozen=True)
class Side:
    """A role, and the groups of seats that take turns to fill it."""

    name: str
    rotation: tuple[tuple[str, ...], ...]


def sides_of(setup: Setup, seats: str | Sequence[str] | None = None) -> list[Side]:
    if not setup.agents:
        raise InputError("every seat is automated, which leaves none for an agent")
    if seats:
        return [
            Side(seats if isinstance(seats, str) else "+".join(seats), (find_seats(setup, seats),))
        ]
    if setup.seating.alike and len(setup.teams) > 1:
        return [Side(ROTATING, tuple(setup.teams.values()))]
    return [Side(name, (team,)) for name, team in setup.teams.items()]


@dataclass(frozen=True)
class Score:
    agent: str
    against: str
    side: str
    wins: Estimate
    draws: Estimate
    gain: Estimate | None = None
    """Over the baseline, in the same seats and games."""

    @classmethod
    def of(
        cls, agent: str, against: str, side: Side, played: Played, par: np.ndarray | None
    ) -> Self:
        """`par` is the baseline's wins in the same games."""
        won, drew = (rate(float(x.sum(dtype=np.float64)), len(x)) for x in played)
        gain = None if par is None else difference(played[0], par)
        return cls(agent, against, side.name, won, drew, gain)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def side_matches(setup: Setup, agent: Spec, against: Spec, side: Side, seed: int) -> list[Match]:
    contender, opponent = load_agent(agent, seed), load_agent(against, seed)
    return [
        Match.seat(setup, [contender if a in own else opponent for a in setup.agents], seed)
        for own in side.rotation
    ]


def play_side(
    matches: list[Match], side: Side, games: int, runner: Runner, first: int = 0
) -> Played:
    wins, draws, turns = [], [], len(side.rotation)
    for turn, (match, own) in enumerate(zip(matches, side.rotation, strict=True)):
        start, stop = games * turn // turns, games * (turn + 1) // turns
        columns = [match.setup.seat_of(agent) for agent in own]
        for results in runner.shards(match, stop - start, first + start) if stop > start else ():
            rewards = results.outcomes.rewards[:, columns]
            wins.append((rewards == WIN).mean(axis=1, dtype=np.float32))
            draws.append((rewards == DRAW).mean(axis=1, dtype=np.float32))
    return np.concatenate(wins), np.concatenate(draws)


def evaluate(
    setup: Setup,
    agents: Sequence[Spec],
    against: Sequence[Spec],
    games: int,
    seed: int = 0,
    seats: str | Sequence[str] | None = None,
    baseline: Spec | None = None,
    runner: Runner | None = None,
) -> list[Score]:
    runner, games = runner or Runner(), whole_number("games", games, 1)
    if not agents or not against:
        raise InputError("name at least one agent and one opponent")
    contenders = [*([] if baseline is None else [baseline]), *(a for a in agents if a != baseline)]
    # Everyone is seated before anyone plays, so that a mistake costs no time.
    cells = []
    for side in sides_of(setup, seats):
        alone = len(side.rotation[0]) == len(setup.agents)
        for place, opponent in enumerate(against):
            matches = [side_matches(setup, agent, opponent, side, seed) for agent in contenders]
            if not (alone and place):
                cells.append((side, NO_OPPONENT if alone else name_of(opponent), matches))
    runner.planned(len(cells) * len(contenders) * games)
    scores = []
    for side, opponent_name, matches in cells:
        played = [play_side(own, side, games, runner) for own in matches]
        for place, (agent, own) in enumerate(zip(contenders, played, strict=True)):
            par = played[0][0] if baseline is not None and place else None
            scores.append(Score.of(name_of(agent), opponent_name, side, own, par))
    return scores
