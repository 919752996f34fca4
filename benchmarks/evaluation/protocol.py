"""One agent in fixed line-ups on fixed deals, so that scores from different hands compare."""

import math
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from meeplegym.agents.heuristics import USUAL
from meeplegym.agents.scripted import or_random
from meeplegym.agents.specs import Spec, load_agent, name_of
from meeplegym.benchmarks.evaluation.scores import (
    NO_OPPONENT,
    Played,
    Score,
    Side,
    play_side,
    side_matches,
    sides_of,
)
from meeplegym.benchmarks.intervals import TAIL, Estimate, t_interval
from meeplegym.benchmarks.markdown import markdown_table
from meeplegym.benchmarks.simulation.match import Match
from meeplegym.benchmarks.simulation.runner import Runner
from meeplegym.benchmarks.simulation.stamp import stamp
from meeplegym.envs.core.errors import InputError, whole_number
from meeplegym.envs.core.game import Game
from meeplegym.envs.runtime.setup import Setup
from meeplegym.envs.runtime.variants import Patch, variants

PROTOCOL = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
SELF = "self"
_GAMES_A_CELL = 1 << 32
"""Each cell has deals of its own, so the cells' errors are independent."""


@dataclass(frozen=True)
class LineUp:
    title: str
    options: Mapping[str, Any] = field(default_factory=dict)
    seats: Sequence[str] | None = None
    against: str | None = None
    held_out: bool = False
    counted: bool = True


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


@cache
def _held_out(game: Game) -> list[Patch]:
    with suppress(InputError):  # a game of a user's own may have no numbers to vary
        given = (PROTOCOL[key] for key in ("variants", "seed", "variants_share"))
        return list(variants(Setup(game), *given))
    return []


def _line_ups(game: Game) -> Iterator[LineUp]:
    """A game of a user's own is played on each side of each of its named set-ups."""
    if game.name in PROTOCOL["cells"]:
        yield from (LineUp(**cell) for cell in PROTOCOL["cells"][game.name])
        return
    for name, options in game.setups.items():
        setup = Setup(game, **options)
        sides = sides_of(setup) if setup.agents else []
        for side in sides:
            yield LineUp(f"{name}, {side.name}", options, side.rotation[0] if sides[1:] else None)
    if _held_out(game):
        yield LineUp("held-out variants", held_out=True)
    yield LineUp("full table", against=SELF, counted=False)


class _Seated(NamedTuple):
    line_up: LineUp
    setup: Setup
    side: Side
    own: list[Match]
    par: list[Match]


def _seat(game: Game, line_up: LineUp, players: tuple[Spec, Spec], on_illegal: str) -> _Seated:
    setup = Setup(game, **line_up.options)
    side, yardstick = sides_of(setup, line_up.seats)[0], players[1]
    packs = [setup.variant(patch=p) for p in _held_out(game)] if line_up.held_out else [setup]

    def matches(player: Spec) -> list[Match]:
        given = player if line_up.against == SELF else yardstick, side, PROTOCOL["seed"], on_illegal
        return [match for pack in packs for match in side_matches(pack, player, *given)]

    turns = Side(side.name, side.rotation * len(packs))
    return _Seated(line_up, setup, turns, *map(matches, players))


def _mean(cells: Sequence[np.ndarray]) -> Estimate:
    """Of the cells' means, from a number for each game."""
    table = np.array(cells, np.float64)
    error = math.sqrt(table.var(axis=1).sum() / max(1, table.shape[1] - 1)) / len(table)
    return t_interval(float(table.mean()), error, table.size, 1 / table.size, TAIL, bound=1)


def score(
    agent: Spec, game: Game, runner: Runner, games: int | None = None, on_illegal: str = "raise"
) -> Scorecard:
    games = PROTOCOL["games"] if games is None else whole_number("games", games, 1, _GAMES_A_CELL)
    seed, yardstick, name = PROTOCOL["seed"], str(or_random(USUAL, game)), name_of(agent)
    about = stamp("score", Setup(game), seed, [agent]) | {"protocol": PROTOCOL["version"]}
    about |= {"agent": name, "yardstick": yardstick, "games": games, "on_illegal": on_illegal}
    players = load_agent(agent, seed), load_agent(yardstick, seed)
    # Everyone is seated before anyone plays, so that a mistake costs no time.
    seated = [_seat(game, line_up, players, on_illegal) for line_up in _line_ups(game)]
    runner.planned(2 * games * len(seated))
    cells: list[Cell] = []
    counted: list[tuple[Played, Played]] = []
    for number, (line_up, setup, side, *both) in enumerate(seated):
        first = PROTOCOL["first_game"] + number * _GAMES_A_CELL
        own, par = (play_side(matches, side, games, runner, first) for matches in both)
        alone = len(side.rotation[0]) == len(setup.agents)
        against = NO_OPPONENT if alone else line_up.against or yardstick
        found = vars(Score.of(name, against, side, own, par.wins))
        cells.append(
            Cell(**found, title=line_up.title, options=setup.option_values, counted=line_up.counted)
        )
        counted += [(own, par)] * line_up.counted
    mean, gain = (
        _mean([own.wins for own, _ in counted]),
        _mean([a.wins - b.wins for a, b in counted]),
    )
    mean = Estimate(mean.value, max(0.0, mean.low), mean.high, mean.games)
    return Scorecard(cells, mean, gain, about | {"standard": games == PROTOCOL["games"]})
