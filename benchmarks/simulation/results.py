"""What a run of games leaves behind."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from meeplegym.envs.core.state import WIN
from meeplegym.envs.runtime.drivers import FORFEITED, Outcomes
from meeplegym.envs.runtime.position import ILLEGAL_MOVE
from meeplegym.envs.runtime.setup import Setup


@dataclass(frozen=True, eq=False)
class Results:
    """Arrays have a row for each game, in the order of the games' numbers."""

    setup: Setup = field(repr=False)
    seed: int
    first_game: int
    outcomes: Outcomes = field(repr=False)
    models: dict[str, str] = field(default_factory=dict)
    """The hash of each agent's file, by the agent's name."""
    illegal_by_seat: np.ndarray | None = field(default=None, repr=False)
    """None if an illegal move would have raised."""

    @classmethod
    def joined(cls, parts: Sequence["Results"]) -> "Results":
        """Consecutive runs as one."""
        columns = zip(
            Outcomes._fields, zip(*(part.outcomes for part in parts), strict=True), strict=True
        )
        arrays = (
            np.sum(c, axis=0) if name == "cards" else np.concatenate(c) for name, c in columns
        )
        counts = [part.illegal_by_seat for part in parts if part.illegal_by_seat is not None]
        illegal = np.concatenate(counts) if counts else None
        return replace(parts[0], outcomes=Outcomes(*arrays), illegal_by_seat=illegal)

    @property
    def games(self) -> int:
        return len(self.outcomes.ends)

    @property
    def pack_hash(self) -> str:
        return self.setup.pack.hash

    @property
    def rules_revision(self) -> int:
        return self.setup.game.revision

    @property
    def seats(self) -> tuple[str, ...]:
        """The seats that agents played."""
        return self.setup.agents

    @property
    def all_seats(self) -> tuple[str, ...]:
        """The automated seats too. Metrics that are per seat have these columns."""
        return self.setup.seat_names

    @cached_property
    def rewards(self) -> np.ndarray:
        return self.outcomes.rewards[:, list(self.setup.agent_seats)].astype(np.float32)

    @cached_property
    def wins(self) -> np.ndarray:
        won: np.ndarray = self.rewards == WIN
        return won

    @cached_property
    def decisions(self) -> np.ndarray:
        counts: np.ndarray = self.outcomes.decisions.view(np.int32).sum(axis=1, dtype=np.int64)
        return counts

    @cached_property
    def end_reasons(self) -> np.ndarray:
        names: np.ndarray = np.array([*self.setup.end_reasons, ILLEGAL_MOVE], object)[self.endings]
        return names

    @cached_property
    def endings(self) -> np.ndarray:
        """Places among the game's end reasons, with a forfeit after the last."""
        ends = self.outcomes.ends
        return np.where(ends == FORFEITED, len(self.setup.end_reasons), ends)

    @cached_property
    def illegal(self) -> np.ndarray:
        if self.illegal_by_seat is None:
            return np.zeros((self.games, len(self.seats)), int)
        return self.illegal_by_seat[:, list(self.setup.agent_seats)]

    @cached_property
    def metrics(self) -> dict[str, np.ndarray]:
        """The game's own, and `won` for every seat. Categories are places in `labels`, or -1."""
        table, seats = self.outcomes.metrics, len(self.all_seats)
        found = {
            m.name: table[:, m.column : m.column + seats] if m.per_seat else table[:, m.column]
            for m in self.setup.game.metrics
        }
        return {"won": self.outcomes.rewards == WIN} | found

    @cached_property
    def labels(self) -> dict[str, tuple[str, ...]]:
        metrics, pack = self.setup.game.metrics, self.setup.pack
        return {m.name: m.categories.labels(pack) for m in metrics if m.categories}
