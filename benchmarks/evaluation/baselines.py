"""Every shipped agent in the line-ups of the protocol, and in some of them against random play."""

import hashlib
import io
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from meeplegym.agents.scripted import has_automa
from meeplegym.benchmarks.evaluation.line_ups import SELF, LineUp, line_ups
from meeplegym.benchmarks.evaluation.protocol import mean_wins
from meeplegym.benchmarks.evaluation.scores import NO_OPPONENT, Played, Score
from meeplegym.benchmarks.intervals import Estimate, difference
from meeplegym.benchmarks.markdown import markdown_table
from meeplegym.benchmarks.simulation.runner import Runner
from meeplegym.benchmarks.simulation.stamp import provenance
from meeplegym.envs.core.errors import UnknownName
from meeplegym.envs.core.files import write_atomically
from meeplegym.envs.core.version import VERSION
from meeplegym.envs.registry import find_game

AGENTS = "random", "heuristic", "automa", "search", "ppo:1", "ppo", "ppo+search"
RANDOM, YARDSTICK, AUTOMA, SEARCH, FIRST_PPO, PPO, GUIDED = AGENTS
CELLS_FOLDER = "cells"
_LISTED = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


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
    guided_gain: Estimate | None
    """Of `ppo+search` over `ppo`."""


class GameTable(NamedTuple):
    game: str
    rows: list[Row]
    means: dict[str, Estimate]
    """What `score` gives, for the agents that play every line-up."""


@dataclass(frozen=True)
class Cells:
    """Plays the table's cells. Those kept in `folder` are not played again."""

    seed: int
    runner: Runner
    folder: Path | None = None
    _known: dict[str, Played | None] = field(default_factory=dict)

    def score(self, line_up: LineUp, agent: str, against: str, games: int) -> Score:
        played = self.played(line_up, agent, against, games)
        par = None if agent == YARDSTICK else self.played(line_up, YARDSTICK, against, games).wins
        return Score.of(agent, line_up.opponent(against), line_up.side, played, par)

    def played(self, line_up: LineUp, agent: str, against: str, games: int) -> Played:
        setup = line_up.setup
        about = VERSION, provenance(setup, [agent]), setup.option_values, line_up.number
        cell = *about, line_up.side, agent, against, games, self.seed
        key = hashlib.sha256(repr(cell).encode()).hexdigest()[:16]
        path = self.folder / f"{setup.game.name}-{key}.npy" if self.folder else None
        if key not in self._known:
            self._known[key] = _kept(path)
        if (played := self._known[key]) is None:
            self.runner.planned(games)
            matches = line_up.matches(agent, against, self.seed)
            played = self._known[key] = line_up.play(matches, games, self.runner)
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


def _columns(
    line_up: LineUp, against: str, games: int, search_games: int
) -> dict[str, tuple[str, int]]:
    """The agent in each, and its number of games."""
    columns = dict.fromkeys((RANDOM, YARDSTICK, AUTOMA, FIRST_PPO, PPO), games)
    seats = line_up.setup.agents if line_up.against == SELF else line_up.side.rotation[0]
    if not all(has_automa(line_up.setup, seat) for seat in seats):
        del columns[AUTOMA]
    found = {agent: (agent, count) for agent, count in columns.items()}
    if (own := _LISTED["games"][line_up.game.name]["line_ups"].get(line_up.title)) is not None:
        budgets = _LISTED | own
        budget = budgets["iterations_against_random" if against == RANDOM else "iterations"]
        found[SEARCH] = f"{SEARCH}:{budget}", search_games
        if against != RANDOM:
            found[GUIDED] = f"{GUIDED}:{budgets['guided_iterations']}", search_games
    return found


def _rows(
    line_up: LineUp, agents: Sequence[str], games: int, search_games: int, cells: Cells
) -> Iterator[Row]:
    listed, setup = _LISTED["games"][line_up.game.name], line_up.setup
    both = line_up.title in listed["line_ups"] and line_up.opponent(RANDOM) != NO_OPPONENT
    for against in (RANDOM, YARDSTICK) if both else (YARDSTICK,):
        scores = {
            column: cells.score(line_up, agent, against, count)
            for column, (agent, count) in _columns(line_up, against, games, search_games).items()
            if count and column in agents
        }
        gain = None
        if guided := scores.get(GUIDED):
            pair = (cells.played(line_up, x, against, search_games) for x in (guided.agent, PPO))
            gain = difference(*(played.wins for played in pair))
        yield Row(
            f"{listed['title']}, {line_up.title}",
            setup.option_values,
            **provenance(setup, (score.agent for score in scores.values())),
            against=line_up.opponent(against),
            scores=scores,
            guided_gain=gain,
        )


def baselines(
    names: Sequence[str], agents: Sequence[str], games: int, search_games: int, cells: Cells
) -> Iterator[GameTable]:
    """`names` are the games to include, or empty for all."""
    for name in names:
        find_game(name)
    for agent in agents:
        if agent not in AGENTS:
            raise UnknownName("column", agent, AGENTS)
    for name in (name for name in _LISTED["games"] if not names or name in names):
        listed = line_ups(find_game(name))
        rows = [row for each in listed for row in _rows(each, agents, games, search_games, cells)]
        means = {
            agent: mean_wins(
                [cells.played(x, agent, YARDSTICK, games) for x in listed if x.counted]
            )
            for agent in agents
            if all(agent in row.scores for row in rows)
        }
        yield GameTable(name, rows, means)


def as_markdown(tables: Sequence[GameTable]) -> str:
    def wins(score: Score | None) -> str:
        if score is None:
            return ""
        _, _, iterations = score.agent.partition(f"{SEARCH}:")
        return score.wins.percent() + (f", N={iterations}" if iterations else "")

    def points(gain: Estimate | None) -> str:
        return gain.percent(signed=True).replace("%", "") if gain else ""

    gains = *(f"{a} over {YARDSTICK}" for a in (SEARCH, PPO)), f"{GUIDED} over {PPO}"
    lines = []
    for game, rows, means in tables:
        for row in rows:
            own = (row.scores[a].gain if a in row.scores else None for a in (SEARCH, PPO))
            rates = (wins(row.scores.get(agent)) for agent in AGENTS)
            lines.append([row.title, row.against, *rates, *map(points, (*own, row.guided_gain))])
        rates = (means[agent].percent() if agent in means else "" for agent in AGENTS)
        lines.append(
            [f"**{_LISTED['games'][game]['title']}, mean**", "", *rates, *[""] * len(gains)]
        )
    return markdown_table(["Line-up", "Against", *AGENTS, *gains], lines)
