"""Every agent against every other, on the same deals, each played from both sides."""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from itertools import combinations, product
from typing import Any

import numpy as np
from scipy import special

from meeplegym.agents.specs import Agents, Spec, by_name, load_agent
from meeplegym.benchmarks.evaluation.ratings import ratings
from meeplegym.benchmarks.evaluation.scores import ROTATING, Side, side_matches, sides_of
from meeplegym.benchmarks.intervals import TAIL, Estimate
from meeplegym.benchmarks.markdown import markdown_table
from meeplegym.benchmarks.simulation.match import Match
from meeplegym.benchmarks.simulation.runner import Runner
from meeplegym.benchmarks.simulation.stamp import stamp
from meeplegym.envs.core.errors import InputError, whole_number
from meeplegym.envs.runtime.setup import Setup


@dataclass(frozen=True)
class Standings:
    ratings: dict[str, Estimate]
    """The strongest agent first."""
    scores: dict[str, dict[str, Estimate]]
    """How often one agent does better than another. A tie counts as half."""
    about: dict[str, Any] = field(default_factory=dict, repr=False)

    @property
    def data(self) -> dict[str, Any]:
        own = asdict(self)
        return self.about | {"ratings": own["ratings"], "scores": own["scores"]}

    def rating_table(self) -> tuple[list[str], list[list[str]]]:
        return ["agent", "rating (Elo scale)"], [
            [agent, f"{round(r.value):+d} ({round(r.low):+d} to {round(r.high):+d})"]
            for agent, r in self.ratings.items()
        ]

    def __str__(self) -> str:
        return markdown_table(*self.rating_table())


def mean_score(scores: np.ndarray) -> Estimate:
    """Agresti and Coull's interval, with the spread that was seen: ties narrow it."""
    deals, z = len(scores), float(special.ndtri(1 - TAIL))
    total, squares = (float(x.sum(dtype=np.float64)) for x in (scores, scores * scores))
    padded, added_wins = deals + z * z, z * z / 2
    centre = (total + added_wins) / padded
    half = z * math.sqrt(((squares + added_wins) / padded - centre * centre) / padded)
    value = total / deals
    low, high = min(value, centre - half), max(value, centre + half)
    return Estimate(value, max(0.0, low), min(1.0, high), deals)


def _leads(matches: list[Match], side: Side, deals: int, runner: Runner) -> np.ndarray:
    """On each deal, the side's mean reward less that of the other seats, if there are any."""
    leads, turns = [], len(matches)
    for turn, (match, own) in enumerate(zip(matches, side.rotation, strict=True)):
        start, stop = deals * turn // turns, deals * (turn + 1) // turns
        mine = np.isin(match.setup.agents, own)
        for results in runner.shards(match, stop - start, start) if stop > start else ():
            others = 0 if mine.all() else results.rewards[:, ~mine].mean(axis=1)
            leads.append(results.rewards[:, mine].mean(axis=1) - others)
    return np.concatenate(leads)


def _score(lead: np.ndarray) -> np.ndarray:
    score: np.ndarray = (np.sign(lead) + 1) / 2
    return score


def _play(
    setup: Setup, players: Sequence[Spec], deals: int, seed: int, runner: Runner
) -> dict[tuple[int, int], np.ndarray]:
    """The first agent's score on each deal, for every pair."""
    side = Side(ROTATING, tuple(team for own in sides_of(setup) for team in own.rotation))
    pairs = list(combinations(range(len(players)), 2))
    together = len(side.rotation) == 1
    meetings = [(a, b) for a, b in product(range(len(players)), repeat=2) if (a == b) == together]
    # Everyone is seated before anyone plays, so that a mistake costs no time.
    seated = {(a, b): side_matches(setup, players[a], players[b], side, seed) for a, b in meetings}
    runner.planned(len(seated) * deals)
    leads = {meeting: _leads(matches, side, deals, runner) for meeting, matches in seated.items()}
    if together:
        return {(a, b): _score(leads[a, a] - leads[b, b]) for a, b in pairs}
    return {(a, b): (_score(leads[a, b]) + _score(-leads[b, a])) / 2 for a, b in pairs}


def tournament(
    setup: Setup, agents: Agents, games: int, seed: int = 0, runner: Runner | None = None
) -> Standings:
    """On each of `games` deals, one of a pair takes a team and the other the rest; then they swap.

    Where all seats are one team, each agent plays each deal alone and the results are compared.
    """
    entered = by_name(agents)
    names, deals = list(entered), whole_number("games", games, 1)
    if len(names) < 2:
        raise InputError("a tournament needs at least two agents, with commas between them")
    about = stamp("tournament", setup, seed, entered) | {"games": deals}
    players = [load_agent(agent, seed) for agent in entered.values()]
    played = _play(setup, players, deals, seed, runner or Runner())
    rated = ratings(len(names), played)
    order = sorted(range(len(names)), key=lambda agent: -rated[agent].value)
    played |= {(b, a): 1 - score for (a, b), score in played.items()}
    return Standings(
        {names[a]: rated[a] for a in order},
        {names[a]: {names[b]: mean_score(played[a, b]) for b in order if b != a} for a in order},
        about,
    )
