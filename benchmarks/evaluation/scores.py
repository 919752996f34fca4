"""How often agents win against fixed opponents, all on the same games."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple, Self

import numpy as np

from meeplegym.agents.specs import Agents, Spec, by_name, find_seats, load_agent, name_of
from meeplegym.benchmarks.intervals import Estimate, difference, rate
from meeplegym.benchmarks.markdown import markdown_table
from meeplegym.benchmarks.simulation.match import Match
from meeplegym.benchmarks.simulation.runner import Runner
from meeplegym.benchmarks.simulation.stamp import stamp
from meeplegym.envs.core.errors import InputError, whole_number
from meeplegym.envs.core.state import DRAW, WIN
from meeplegym.envs.runtime.setup import Setup

NO_OPPONENT = "the game"
ROTATING = "each seat in turn"


class Played(NamedTuple):
    """The share of a side's seats that won, and that drew, in each game."""

    wins: np.ndarray
    draws: np.ndarray
    illegal: int = 0
    opponents_illegal: int = 0
    """The illegal moves of the side and of the others, in all the games."""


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
    illegal: int = 0
    opponents_illegal: int = 0

    @classmethod
    def of(
        cls, agent: str, against: str, side: Side, played: Played, par: np.ndarray | None
    ) -> Self:
        """`par` is the baseline's wins in the same games."""
        won, drew = (rate(float(x.sum(dtype=np.float64)), len(x)) for x in played[:2])
        gain = None if par is None else difference(played.wins, par)
        return cls(
            agent, against, side.name, won, drew, gain, played.illegal, played.opponents_illegal
        )

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class Evaluation:
    scores: list[Score]
    about: dict[str, Any] = field(repr=False)

    @property
    def data(self) -> dict[str, Any]:
        return self.about | {"scores": [score.to_json() for score in self.scores]}

    def __iter__(self) -> Iterator[Score]:
        return iter(self.scores)

    def table(self) -> tuple[list[str], list[list[str]]]:
        scores, baseline = self.scores, self.about["baseline"]
        columns = {
            "agent": [s.agent for s in scores],
            "as": [s.side for s in scores],
            "against": [s.against for s in scores],
            "games": [f"{s.wins.games:,}" for s in scores],
            "wins (95% interval)": [s.wins.percent() for s in scores],
            "draws (95% interval)": [s.draws.percent() for s in scores],
        }
        if baseline:
            gains = [s.gain.percent(signed=True) if s.gain else "" for s in scores]
            columns[f"wins over {baseline}"] = gains
        if self.about["on_illegal"] != "raise":
            columns["illegal moves"] = [f"{s.illegal:,}" for s in scores]
        if any(s.opponents_illegal for s in scores):
            columns["opponents' illegal moves"] = [f"{s.opponents_illegal:,}" for s in scores]
        return list(columns), list(map(list, zip(*columns.values(), strict=True)))

    def __str__(self) -> str:
        return markdown_table(*self.table())


def side_matches(
    setup: Setup, agent: Spec, against: Spec, side: Side, seed: int, on_illegal: str = "raise"
) -> list[Match]:
    contender, opponent = load_agent(agent, seed), load_agent(against, seed)
    return [
        Match.seat(
            setup,
            [contender if a in own else opponent for a in setup.agents],
            seed,
            on_illegal=on_illegal,
        )
        for own in side.rotation
    ]


def play_side(
    matches: list[Match], side: Side, games: int, runner: Runner, first: int = 0
) -> Played:
    wins, draws, illegal, by_all, turns = [], [], 0, 0, len(side.rotation)
    for turn, (match, own) in enumerate(zip(matches, side.rotation, strict=True)):
        start, stop = games * turn // turns, games * (turn + 1) // turns
        columns = [match.setup.seat_of(agent) for agent in own]
        for results in runner.shards(match, stop - start, first + start) if stop > start else ():
            rewards = results.outcomes.rewards[:, columns]
            wins.append((rewards == WIN).mean(axis=1, dtype=np.float32))
            draws.append((rewards == DRAW).mean(axis=1, dtype=np.float32))
            illegal += int(results.illegal[:, np.isin(results.seats, own)].sum())
            by_all += int(results.illegal.sum())
    return Played(np.concatenate(wins), np.concatenate(draws), illegal, by_all - illegal)


def evaluate(
    setup: Setup,
    agents: Agents,
    against: Agents,
    games: int,
    seed: int = 0,
    seats: str | Sequence[str] | None = None,
    baseline: Spec | None = None,
    runner: Runner | None = None,
    on_illegal: str = "raise",
) -> Evaluation:
    runner, games = runner or Runner(), whole_number("games", games, 1)
    contenders, opponents, par_name = by_name(agents), by_name(against), None
    if not contenders or not opponents:
        raise InputError("name at least one agent and one opponent")
    if baseline is not None:
        other = name_of(baseline) + " (baseline)" * (name_of(baseline) in contenders)
        par_name = next((name for name, spec in contenders.items() if spec == baseline), other)
        contenders = {par_name: baseline} | contenders
    about = stamp("evaluation", setup, seed, opponents | contenders)
    # Everyone is seated before anyone plays, so that a mistake costs no time.
    cells = []
    for side in sides_of(setup, seats):
        alone = len(side.rotation[0]) == len(setup.agents)
        for place, (name, opponent) in enumerate(opponents.items()):
            seating = opponent, side, seed, on_illegal
            matches = [side_matches(setup, agent, *seating) for agent in contenders.values()]
            if not (alone and place):
                cells.append((side, NO_OPPONENT if alone else name, matches))
    runner.planned(len(cells) * len(contenders) * games)
    scores = []
    for side, opponent_name, matches in cells:
        played = [play_side(own, side, games, runner) for own in matches]
        for place, (name, own) in enumerate(zip(contenders, played, strict=True)):
            par = played[0].wins if baseline is not None and place else None
            scores.append(Score.of(name, opponent_name, side, own, par))
    return Evaluation(scores, about | {"baseline": par_name, "on_illegal": on_illegal})
