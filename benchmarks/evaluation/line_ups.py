"""The protocol's line-ups, each with its packs, seats and deals."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from meeplegym.agents.specs import Spec
from meeplegym.benchmarks.evaluation.scores import (
    NO_OPPONENT,
    Played,
    Side,
    play_side,
    side_matches,
    sides_of,
)
from meeplegym.benchmarks.simulation.match import Match
from meeplegym.benchmarks.simulation.runner import Runner
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.core.game import Game
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.source import Source
from meeplegym.envs.packfiles.loading import standard_pack
from meeplegym.envs.runtime.setup import Setup
from meeplegym.envs.runtime.variants import variants

PROTOCOL = tomllib.loads(Path(__file__).with_name("protocol.toml").read_text("utf-8"))
SELF = "self"
GAMES_A_CELL = 1 << 32
"""Each cell has deals of its own, so the cells' errors are independent."""


@dataclass(frozen=True)
class LineUp:
    game: Game
    number: int
    title: str
    options: Mapping[str, Any] = field(default_factory=dict)
    seats: Sequence[str] | None = None
    against: str | None = None
    held_out: bool = False
    new_ids: Sequence[str] = ()
    counted: bool = True

    @cached_property
    def setup(self) -> Setup:
        pack = pack_of(self.game)
        return Setup(
            self.game, renamed(pack, self.new_ids) if self.new_ids else pack, **self.options
        )

    @cached_property
    def side(self) -> Side:
        return sides_of(self.setup, self.seats)[0]

    @cached_property
    def _setups(self) -> list[Setup]:
        packs = held_out(self.game) if self.held_out else ()
        return [self.setup.variant(content=pack) for pack in packs] or [self.setup]

    def opponent(self, usual: str) -> str:
        """Its name in a table."""
        alone = len(self.side.rotation[0]) == len(self.setup.agents)
        return NO_OPPONENT if alone else self.against or usual

    def matches(
        self, agent: Spec, usual: Spec, seed: int, on_illegal: str = "raise"
    ) -> list[Match]:
        given = agent if self.against == SELF else usual, self.side, seed, on_illegal
        return [match for setup in self._setups for match in side_matches(setup, agent, *given)]

    def play(self, matches: list[Match], games: int, runner: Runner) -> Played:
        turns = Side(self.side.name, self.side.rotation * len(self._setups))
        first = PROTOCOL["first_game"] + self.number * GAMES_A_CELL
        return play_side(matches, turns, games, runner, first)


def pack_of(game: Game) -> Pack:
    return standard_pack(game.name, game.schema, PROTOCOL["content"])


@cache
def held_out(game: Game) -> list[Pack]:
    with suppress(InputError):  # a game of a user's own may have no numbers to vary
        given = (PROTOCOL[key] for key in ("variants", "seed", "variants_share"))
        setup = Setup(game, pack_of(game))
        return [setup.variant(patch=patch).pack for patch in variants(setup, *given)]
    return []


def renamed(pack: Pack, tables: Sequence[str]) -> Source:
    """The same game with other ids, in the rows themselves and wherever others name them."""
    ids = re.compile(rf"\b({'|'.join(id_ for table in tables for id_ in pack.ids[table])})\b")
    source = pack.source.copy()
    for lines in source.tables.values():
        for line in lines:
            line.cells = {name: ids.sub(r"new_\1", cell) for name, cell in line.cells.items()}
    return source


def _cells(game: Game) -> Iterator[dict[str, Any]]:
    """A game of a user's own is played on each side of each of its named set-ups."""
    if game.name in PROTOCOL["cells"]:
        yield from PROTOCOL["cells"][game.name]
        return
    for name, options in game.setups.items():
        setup = Setup(game, **options)
        sides = sides_of(setup) if setup.agents else []
        for side in sides:
            seats = side.rotation[0] if sides[1:] else None
            yield {"title": f"{name}, {side.name}", "options": options, "seats": seats}
    if held_out(game):
        yield {"title": "held-out variants", "held_out": True}
    yield {"title": "full table", "against": SELF, "counted": False}


def line_ups(game: Game) -> list[LineUp]:
    return [LineUp(game, number, **cell) for number, cell in enumerate(_cells(game))]
