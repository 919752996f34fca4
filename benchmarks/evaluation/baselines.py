"""Every shipped agent against random and heuristic play, in the line-ups of baselines.toml."""

import hashlib
import io
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from meeplegym.agents.scripted import has_automa
from meeplegym.benchmarks.evaluation.scores import (
    NO_OPPONENT,
    Played,
    Score,
    Side,
    play_side,
    side_matches,
    sides_of,
)
from meeplegym.benchmarks.markdown import markdown_table
from meeplegym.benchmarks.simulation.runner import Runner
from meeplegym.benchmarks.simulation.stamp import provenance
from meeplegym.envs.core.errors import UnknownName
from meeplegym.envs.core.files import write_atomically
from meeplegym.envs.core.version import VERSION
from meeplegym.envs.registry import find_game
from meeplegym.envs.runtime.setup import Setup

AGENTS = RANDOM, YARDSTICK, AUTOMA, SEARCH, PPO = "random", "heuristic", "automa", "search", "ppo"
OPPONENTS = RANDOM, YARDSTICK
CELLS_FOLDER = "cells"


@dataclass(frozen=True)
class Row:
    title: str
    options: dict[str, object]
    pack_hash: str
    rules_revision: int
    models: dict[str, str]
    against: str
    scores: dict[str, Score]
    """By agent. Each gain is over the heuristic in the same seats and games."""


@dataclass(frozen=True)
class Cells:
    """Plays the table's cells. Those kept in `folder` are not played again."""

    seed: int
    runner: Runner
    folder: Path | None = None
    _known: dict[str, Played | None] = field(default_factory=dict)

    def score(self, setup: Setup, side: Side, agent: str, against: str, games: int) -> Score:
        played = self._played(setup, side, agent, against, games)
        par = None
        if agent != YARDSTICK:
            par = self._played(setup, side, YARDSTICK, against, games).wins
        return Score.of(agent, against, side, played, par)

    def _played(self, setup: Setup, side: Side, agent: str, against: str, games: int) -> Played:
        about = VERSION, provenance(setup, [agent]), setup.option_values
        cell = *about, side, agent, against, games, self.seed
        key = hashlib.sha256(repr(cell).encode()).hexdigest()[:16]
        path = self.folder / f"{setup.game.name}-{key}.npy" if self.folder else None
        if key not in self._known:
            self._known[key] = _kept(path)
        if (played := self._known[key]) is None:
            opponent = YARDSTICK if against == NO_OPPONENT else against
            self.runner.planned(games)
            matches = side_matches(setup, agent, opponent, side, self.seed)
            played = self._known[key] = play_side(matches, side, games, self.runner)
            if path:
                np.save(data := io.BytesIO(), played[:2])
                write_atomically(path, data.getvalue())
        return played


def _kept(path: Path | None) -> Played | None:
    """A damaged cell is played again."""
    if path is None:
        return None
    try:
        wins, draws = np.load(path, allow_pickle=False)
    except (OSError, ValueError, EOFError):
        return None
    return Played(wins, draws)


def baselines(
    names: Sequence[str], agents: Sequence[str], games: int, search_games: int, cells: Cells
) -> Iterator[Row]:
    """`names` are the games to include, or empty for all."""
    listed = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    for name in names:
        find_game(name)
    for agent in agents:
        if agent not in AGENTS:
            raise UnknownName("column", agent, AGENTS)
    for line_up in (each for each in listed["line_ups"] if not names or each["game"] in names):
        setup = Setup(find_game(line_up["game"]), **line_up.get("options", {}))
        side = sides_of(setup, line_up.get("seats"))[0]
        columns = {agent: (agent, games) for agent in AGENTS}
        if not all(has_automa(setup, seat) for seat in side.rotation[0]):
            del columns[AUTOMA]
        for against in (NO_OPPONENT,) if side.rotation[0] == setup.agents else OPPONENTS:
            budget = "iterations_against_random" if against == RANDOM else "iterations"
            columns[SEARCH] = f"{SEARCH}:{(listed | line_up)[budget]}", search_games
            scores = {
                column: cells.score(setup, side, agent, against, count)
                for column, (agent, count) in columns.items()
                if count and column in agents
            }
            about = provenance(setup, (score.agent for score in scores.values()))
            yield Row(
                line_up["title"], setup.option_values, **about, against=against, scores=scores
            )


def as_markdown(rows: Sequence[Row]) -> str:
    def wins(score: Score | None) -> str:
        if score is None:
            return ""
        _, _, iterations = score.agent.partition(":")
        return score.wins.percent() + (f", N={iterations}" if iterations else "")

    def gain(score: Score | None) -> str:
        return score.gain.percent(signed=True).replace("%", "") if score and score.gain else ""

    head = ["Line-up", "Against", *AGENTS, *(f"{a} over {YARDSTICK}" for a in (SEARCH, PPO))]
    lines = []
    for row in rows:
        gains = (gain(row.scores.get(agent)) for agent in (SEARCH, PPO))
        lines.append([row.title, row.against, *(wins(row.scores.get(a)) for a in AGENTS), *gains])
    return markdown_table(head, lines)
