"""Running totals of a simulation, in memory that does not grow with its games."""

import zlib
from dataclasses import asdict
from typing import Any

import numpy as np

from meeplegym.benchmarks.intervals import Estimate, rate
from meeplegym.benchmarks.simulation.results import Results
from meeplegym.envs.core.state import DRAW, WIN
from meeplegym.envs.runtime.position import ILLEGAL_MOVE
from meeplegym.envs.runtime.setup import Setup


class Summary:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.games = self.decisions = self.checksum = 0
        self._wins = np.zeros(len(setup.seat_names), np.int64)
        self._draws = self._wins.copy()
        self._endings = np.zeros(len(setup.end_reasons) + 1, np.int64)
        self._illegal = np.zeros(len(setup.agents), np.int64)
        self._metrics = np.zeros(max(1, setup.game.metrics.columns), np.int64)

    def add(self, results: Results) -> None:
        out = results.outcomes
        self.games += results.games
        self.decisions += int(results.decisions.sum())
        self._wins += (out.rewards == WIN).sum(axis=0)
        self._draws += (out.rewards == DRAW).sum(axis=0)
        self._endings += np.bincount(results.endings, minlength=len(self._endings))
        self._illegal += results.illegal.sum(axis=0)
        self._metrics += out.metrics.sum(axis=0, dtype=np.int64)
        rows = np.hstack([out.ends[:, None], out.rewards, out.decisions])
        self.checksum = zlib.crc32(rows.tobytes(), self.checksum)

    def _rates(self, names: tuple[str, ...], counts: np.ndarray) -> dict[str, Estimate]:
        return {name: rate(int(n), self.games) for name, n in zip(names, counts, strict=True)}

    @property
    def wins(self) -> dict[str, Estimate]:
        return self._rates(self.setup.seat_names, self._wins)

    @property
    def draws(self) -> dict[str, Estimate]:
        return self._rates(self.setup.seat_names, self._draws)

    @property
    def endings(self) -> dict[str, Estimate]:
        names = self.setup.end_reasons + (ILLEGAL_MOVE,) * bool(self._endings[-1])
        return self._rates(names, self._endings[: len(names)])

    @property
    def illegal(self) -> dict[str, int]:
        return dict(zip(self.setup.agents, self._illegal.tolist(), strict=True))

    @property
    def means(self) -> dict[str, list[float]]:
        """Of each metric that is a count: one number, or one for each seat."""
        means, seats = (self._metrics / self.games).tolist(), len(self.setup.seat_names)
        return {
            metric.name: means[metric.column : metric.column + (seats if metric.per_seat else 1)]
            for metric in self.setup.game.metrics
            if metric.categories is None
        }

    def to_json(self) -> dict[str, Any]:
        rates = {"wins": self.wins, "draws": self.draws, "end_reasons": self.endings}
        return {
            "games": self.games,
            "decisions": self.decisions,
            "checksum": f"{self.checksum:08x}",
            **{key: {n: asdict(e) for n, e in group.items()} for key, group in rates.items()},
            "means": self.means,
            "illegal": self.illegal,
        }
