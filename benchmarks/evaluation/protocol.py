"""One agent in fixed line-ups on fixed deals, so that scores from different hands compare."""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np

from meeplegym.agents.heuristics import USUAL
from meeplegym.agents.scripted import or_random
from meeplegym.agents.specs import Spec, load_agent, name_of
from meeplegym.benchmarks.evaluation.line_ups import GAMES_A_CELL, PROTOCOL, line_ups, pack_of
from meeplegym.benchmarks.evaluation.scores import (
    Played,
    Score,
)
from meeplegym.benchmarks.intervals import TAIL, Estimate, t_interval
from meeplegym.benchmarks.markdown import markdown_table
from meeplegym.benchmarks.simulation.runner import Runner
from meeplegym.benchmarks.simulation.stamp import stamp
from meeplegym.envs.core.errors import whole_number
from meeplegym.envs.core.game import Game
from meeplegym.envs.runtime.setup import Setup


@dataclass(frozen=True)
class Cell(Score):
    """Its gain is over the yardstick, in the same line-up and deals."""

    title: str = ""
    options: dict[str, Any] = field(default_factory=dict)
    counted: bool = True


@dataclass(frozen=True)
class Scorecard:
    cells: list[Cell]
    mean: Estimate
    gain: Estimate
    """The means of the counted cells."""
    about: dict[str, Any] = field(repr=False)

    @property
    def data(self) -> dict[str, Any]:
        means = {"mean": asdict(self.mean), "gain": asdict(self.gain)}
        return self.about | means | {"cells": [cell.to_json() for cell in self.cells]}

    @property
    def citation(self) -> str:
        about, games = self.about, self.about["games"]
        usual = (
            "" if about["standard"] else f" (not standard: the protocol has {PROTOCOL['games']:,})"
        )
        models = "".join(f", file {digest}" for digest in about["models"].values())
        # At a full table the opponents are the agent too, and the yardstick makes no such move.
        illegal = sum(cell.illegal + cell.opponents_illegal for cell in self.cells)
        return (
            f"meeplegym {about['version']}, protocol {about['protocol']}: {about['game']}, rules "
            f"revision {about['rules_revision']}, pack {about['pack_hash']}, {games:,} games a "
            f"cell{usual}. Agent {about['agent']}{models}"
            + (
                f", {illegal:,} illegal moves (on_illegal={about['on_illegal']})."
                if illegal
                else "."
            )
        )

    def __str__(self) -> str:
        rows = [
            [
                cell.title + " (not in the mean)" * (not cell.counted),
                cell.against,
                cell.wins,
                cell.gain,
            ]
            for cell in self.cells
        ]
        table: list[Any] = [*rows, ["**mean**", "", self.mean, self.gain]]
        head = ["Line-up", "Against", "Wins (95% interval)", f"Over {self.about['yardstick']}"]
        texts = (
            [*words, wins.percent(), gain.percent(signed=True)] for *words, wins, gain in table
        )
        return f"{markdown_table(head, texts)}\n\n{self.citation}"


def _mean(cells: Sequence[np.ndarray]) -> Estimate:
    """Of the cells' means, from a number for each game."""
    table = np.array(cells, np.float64)
    error = math.sqrt(table.var(axis=1).sum() / max(1, table.shape[1] - 1)) / len(table)
    return t_interval(float(table.mean()), error, table.size, 1 / table.size, TAIL, bound=1)


def mean_wins(cells: Sequence[Played]) -> Estimate:
    mean = _mean([played.wins for played in cells])
    return replace(mean, low=max(0.0, mean.low))


def score(
    agent: Spec, game: Game, runner: Runner, games: int | None = None, on_illegal: str = "raise"
) -> Scorecard:
    games = PROTOCOL["games"] if games is None else whole_number("games", games, 1, GAMES_A_CELL)
    seed, yardstick, name = PROTOCOL["seed"], str(or_random(USUAL, game)), name_of(agent)
    about = stamp("score", Setup(game, pack_of(game)), seed, [agent])
    about |= {"protocol": PROTOCOL["version"], "agent": name, "yardstick": yardstick}
    about |= {"games": games, "on_illegal": on_illegal, "standard": games == PROTOCOL["games"]}
    players = load_agent(agent, seed), load_agent(yardstick, seed)
    # Everyone is seated before anyone plays, so that a mistake costs no time.
    seated = [
        (line_up, [line_up.matches(player, players[1], seed, on_illegal) for player in players])
        for line_up in line_ups(game)
    ]
    runner.planned(2 * games * len(seated))
    cells: list[Cell] = []
    counted: list[tuple[Played, Played]] = []
    for line_up, both in seated:
        own, par = (line_up.play(matches, games, runner) for matches in both)
        found = vars(Score.of(name, line_up.opponent(yardstick), line_up.side, own, par.wins))
        options = line_up.setup.option_values
        cells.append(Cell(**found, title=line_up.title, options=options, counted=line_up.counted))
        counted += [(own, par)] * line_up.counted
    gain = _mean([own.wins - par.wins for own, par in counted])
    return Scorecard(cells, mean_wins([own for own, _ in counted]), gain, about)
