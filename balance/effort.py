"""How many games to play by default.

Sizes follow from the number of decisions in a few games and never from a clock, so the same
command gives the same numbers on every machine.
"""

import math
from functools import cached_property

from meeplegym.agents.network.neural import SHIPPED
from meeplegym.agents.scripted import heuristic_of
from meeplegym.agents.specs import decision_cost, specs_in
from meeplegym.balance.lab import LineUp
from meeplegym.benchmarks.simulation.match import Match
from meeplegym.envs.runtime.setup import Setup

FEWEST_GAMES = 20
_PILOT_GAMES = 32


def line_up_cost(agents: LineUp) -> float:
    costs = [decision_cost(spec) for spec in specs_in(agents)]
    return sum(costs) / len(costs) if costs else 1


def rounded(games: float) -> int:
    """Down to two significant figures."""
    whole = max(FEWEST_GAMES, int(games))
    unit: int = 10 ** (int(math.log10(whole)) - 1)
    return whole // unit * unit


class Effort:
    def __init__(self, setup: Setup, agents: LineUp) -> None:
        self._setup, self._agents = setup, agents

    @cached_property
    def _game_cost(self) -> float:
        setup = self._setup
        scripted = all(decision_cost(spec) == 1 for spec in specs_in(self._agents))
        pilot = Match.seat(setup, self._agents if scripted else plain_agent(setup), 0)
        decisions = pilot.play(0, _PILOT_GAMES).outcomes.decisions.view("int32")
        return max(1.0, float(decisions.sum()) / _PILOT_GAMES) * line_up_cost(self._agents)

    def games(self, decisions: float, most: int) -> int:
        """As many games as cost so many of a heuristic's decisions."""
        return rounded(min(most, decisions / self._game_cost))


def plain_agent(setup: Setup) -> str:
    return "heuristic" if heuristic_of(setup.game) else "random"


def trained_agents(setup: Setup) -> list[str]:
    return ["ppo"] * (SHIPPED / f"{setup.game.name}.safetensors").exists()
