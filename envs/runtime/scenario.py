"""Builds a position, plays named actions and lets a test assert a rule's outcome.

Scenarios run interpreted, so a failure has a traceback. MEEPLEGYM_ENGINE=checked compiles them.
"""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import count
from typing import Any, Self

from meeplegym.envs.core.chance import Stream
from meeplegym.envs.core.errors import IllegalAction, InputError
from meeplegym.envs.core.game import Game
from meeplegym.envs.core.packs.schema import Table
from meeplegym.envs.core.packs.source import Line
from meeplegym.envs.core.records import NONE
from meeplegym.envs.registry import GameSpec, load_game
from meeplegym.envs.runtime import scheduler
from meeplegym.envs.runtime.position import Position
from meeplegym.envs.runtime.setup import Setup

_MOST_OUTCOMES = 6**7


class _Same:
    """Arguments that are equal if they print alike."""

    def __init__(self, **arguments: Any) -> None:
        self.arguments = arguments

    def __hash__(self) -> int:
        return hash(repr(self.arguments))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and repr(self.arguments) == repr(other.arguments)


@lru_cache(maxsize=64)
def _setup(game: Game, same: _Same) -> Setup:
    arguments = dict(same.arguments)
    source = arguments.pop("content", None)
    if rows := arguments.pop("rows"):
        source = Setup(game, source).pack.source.copy()
        for table, added in rows.items():
            lines = (Line("a test", {k: str(v) for k, v in row.items()}) for row in added)
            source.tables.setdefault(table, []).extend(lines)
    return Setup(
        game, source, engine=os.environ.get("MEEPLEGYM_ENGINE", "interpreted"), **arguments
    )


class Scenario:
    """A freshly dealt game. `rows` adds cards to the standard pack: {table: [{column: cell}]}."""

    usual_seat = NONE
    """Whose work `run` schedules unless it is told."""
    usual_content: str | None = None
    """The pack that it plays unless it is given `content`."""

    def __init__(
        self,
        game: GameSpec,
        seed: int = 0,
        rows: Mapping[str, Sequence[Mapping[str, Any]]] | None = None,
        **options: Any,
    ) -> None:
        game = game if isinstance(game, Game) else load_game(game)
        self.setup = _setup(game, _Same(rows=rows, **{"content": self.usual_content} | options))
        self.pack, self.content = self.setup.pack, self.setup.content
        self.position = Position(self.setup)
        self.state = self.position.state
        self.position.reset(seed, 0)

    def row(self, table: Table[Any], id_: str) -> int:
        return self.pack.find(table, id_)

    @contextmanager
    def only(self) -> Iterator[Any]:
        """Forget all pending work, run the frames scheduled inside the block, then stand still."""
        self.state.frames.clear()
        self.state.frames.add().op = scheduler.PAUSE
        self.position.log.worded, self.position.log.raw = (), b""
        self.state.flow.older = 1
        yield self.state
        scheduler.put_in_order(self.setup.game.rules, self.state)
        self.position.resume()

    def run(self, *ops: int, seat: int | None = None, **fields: Any) -> Self:
        """Run these operations alone, for one seat."""
        with self.only() as state:
            for op in ops:
                state.then(op, self.usual_seat if seat is None else seat)
                for name, value in fields.items():
                    setattr(state.frames.top, name, value)
        return self

    def refresh(self) -> None:
        """Put the present question again, after the state was edited."""
        self.position.resume()

    def load_dice(self, purpose: int, sides: int, *rolls: int) -> Self:
        """Make a stream's next rolls these, by finding a place in it where they come."""
        if not all(1 <= roll <= sides for roll in rolls) or sides ** len(rolls) > _MOST_OUTCOMES:
            raise InputError(f"load a few rolls at a time, each from 1 to {sides}, not {rolls}")
        trial = Stream()
        for start in count():
            trial.position = start
            if all(trial.roll(sides) == roll for roll in rolls):
                self.state.stream(purpose).position = start
                break
        return self

    @property
    def seat(self) -> int:
        """The seat being asked, or NONE if the game is over or stands still."""
        return self.position.seat

    @property
    def question(self) -> Any:
        return None if self.seat == NONE else self.state.frames.top.op

    @property
    def legal(self) -> set[str]:
        return {self.setup.action_names[action] for action in self.position.legal_actions()}

    def offered(self, kind: str) -> set[str]:
        """The items of the legal actions of one kind."""
        return {name.partition(":")[2] for name in self.legal if name.startswith(f"{kind}:")}

    def name_of(self, choice: int) -> str:
        """The action for an option that an automa or a heuristic chose."""
        return self.setup.action_names[self.setup.option_actions[choice]]

    def play(self, *names: str) -> Self:
        for name in names:
            if name not in self.legal:
                raise IllegalAction(f"{name} is not among {sorted(self.legal)} ({self.question!r})")
            self.position.step(self.setup.action_names.index(name))
        return self

    def play_while(self, holds: Callable[[Self], object]) -> Self:
        """Take the first action by name for as long as something holds."""
        while holds(self):
            self.play(min(self.legal))
        return self

    def sees(self, seat: int) -> dict[str, float]:
        """The features of a seat's observation that are not 0, by name."""
        values, _ = self.position.observe(seat)
        return {n: float(v) for n, v in zip(self.setup.feature_names, values, strict=True) if v}

    def log(self, seat: int = NONE) -> list[str]:
        return self.position.log.read_by(seat)

    def told(self, text: str, seat: int = NONE) -> int:
        """How many lines of a seat's log hold some text."""
        return sum(text in line for line in self.log(seat))

    @property
    def rewards(self) -> list[int]:
        return list(self.state.flow.rewards)[: len(self.setup.seat_names)]

    @property
    def end_reason(self) -> str | None:
        return self.position.end_reason
