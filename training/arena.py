"""The games that a learner plays: a batch for each line-up, side and opponent."""

from dataclasses import dataclass, field

import numpy as np

from meeplegym.agents.network.model import Model
from meeplegym.agents.network.neural import Neural
from meeplegym.agents.scripted import Heuristic, Random, heuristic_of
from meeplegym.agents.specs import seat_opponents
from meeplegym.benchmarks.evaluation.scores import NO_OPPONENT, ROTATING, sides_of
from meeplegym.envs.core.state import WIN
from meeplegym.envs.interfaces.batch import BatchEnv, Transition
from meeplegym.envs.runtime.setup import Setup
from meeplegym.training.recipe import PAST, SELF, LineUp, Recipe

FIRST_TRAINING_GAME = 1 << 60
"""Far from the game numbers that evaluations use."""
_GAMES_A_TABLE, _GAMES_A_STAGE = 1 << 48, 1 << 40
_SURVEY_STEPS, _SURVEY_STRIDE = 250, 7


@dataclass
class Tally:
    games: int = 0
    wins: float = 0


@dataclass
class Table:
    label: str
    batch: BatchEnv
    own: list[int]
    """The learner's places among the agents."""
    lanes: slice
    past: Neural | None
    now: Transition = field(init=False)

    def seat(self, past: Model) -> None:
        assert self.past is not None
        self.past.swap(past)
        self.batch.lanes.use(self.batch.lanes.setups)


@dataclass(frozen=True)
class _Wanted:
    label: str
    setup: Setup
    own: tuple[str, ...]
    against: str
    share: float


def _tables_of(setup: Setup, line_up: LineUp) -> list[_Wanted]:
    if line_up.options:
        setup.game.options.read(setup.game.name, line_up.options)
        setup = Setup(setup.game, setup.pack, engine=setup.mode, **line_up.options)
    options = " ".join(f"{name}={value}" for name, value in line_up.options.items())
    sides, wanted = sides_of(setup, line_up.seats), []
    for against in line_up.against:
        for side in sides:
            for own in side.rotation:
                opponent = NO_OPPONENT if len(own) == len(setup.agents) else against
                role = "" if side.name == ROTATING else side.name
                label = " ".join(filter(None, (options, role, "against", opponent)))
                share = line_up.share / len(line_up.against) / len(sides) / len(side.rotation)
                wanted.append(_Wanted(label, setup, own, against, share))
    return wanted


class Arena:
    """Against `self` the learner plays, and learns from, every seat."""

    def __init__(self, setup: Setup, recipe: Recipe, seed: int) -> None:
        wanted = [table for line_up in recipe.line_ups for table in _tables_of(setup, line_up)]
        total = sum(table.share for table in wanted)
        self.tables: list[Table] = []
        self.tallies = {table.label: Tally() for table in wanted}
        self.lanes = 0
        for table in wanted:
            lanes = max(1, round(recipe.lanes * table.share / total))
            past = Neural(blank_model(setup), seed=seed) if table.against == PAST else None
            opponents = {}
            if table.against != SELF:
                opponents = seat_opponents(table.setup, table.own, past or table.against, seed)
            batch = BatchEnv(table.setup, opponents, lanes, seed, threads=1, copy=False)
            own = [table.setup.agents.index(agent) for agent in table.own]
            span = slice(self.lanes, self.lanes + lanes)
            self.tables.append(Table(table.label, batch, own, span, past))
            self.lanes += lanes

    def reset(self, steps_done: int, stage: int = 0) -> None:
        """A run that is resumed, or starts from another, deals games that it has not seen."""
        for number, table in enumerate(self.tables):
            first = (
                FIRST_TRAINING_GAME + number * _GAMES_A_TABLE + stage * _GAMES_A_STAGE + steps_done
            )
            table.now = table.batch.reset(first_game=first)

    def survey(self) -> np.ndarray:
        """Observations from all stages of the games, as the heuristic or random play meets them."""
        self.reset(0)
        seen = []
        for table in self.tables:
            player = Heuristic() if heuristic_of(table.batch.setup.game) else Random()
            for step in range(_SURVEY_STEPS):
                if step % _SURVEY_STRIDE == 0:
                    seen.append(table.now.observations.copy())
                table.now = table.batch.step(table.batch.lanes.advise(player))
        return np.concatenate(seen)

    def step(self, table: Table, actions: np.ndarray) -> np.ndarray:
        """Returns the table's lanes whose games ended."""
        table.now = table.batch.step(actions)
        ended = np.flatnonzero(table.now.terminated)
        tally = self.tallies[table.label]
        tally.games += len(ended)
        tally.wins += float((table.now.rewards[ended][:, table.own] == WIN).sum()) / len(table.own)
        return ended


def blank_model(setup: Setup) -> Model:
    """Plays at random."""
    shapes = (setup.feature_count, 1), (1, len(setup.action_names))
    layers = tuple(
        (np.zeros(shape, np.float32), np.zeros(shape[1], np.float32)) for shape in shapes
    )
    return Model(setup.game.name, setup.feature_names, setup.action_names, layers)
