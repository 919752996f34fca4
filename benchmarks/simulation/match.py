"""Plays whole games, in shards whose size and order change no result."""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Self

import numpy as np

from meeplegym.agents.specs import Spec, seat_players
from meeplegym.benchmarks.simulation.results import Results
from meeplegym.envs.core.errors import whole_number
from meeplegym.envs.interfaces.asking import play_on
from meeplegym.envs.interfaces.lanes import Lanes, new_outcomes, thread_count
from meeplegym.envs.runtime.drivers import Outcomes
from meeplegym.envs.runtime.players import AnyPlayer, CompiledPlayer, needs_env
from meeplegym.envs.runtime.position import Position
from meeplegym.envs.runtime.setup import Setup

_SHARD_SECONDS = 0.1
"""Short enough for Ctrl-C and progress bars."""
_LARGEST_SHARD = 1 << 16
_BATCH = 512
_GAMES_A_LANE = 8
BATCHED_SHARD = _GAMES_A_LANE * _BATCH
"""The same everywhere, so that a model meets the same batches and rounds its sums alike."""
_MOST_GAMES = 1 << 61


def game_span(first: int, games: int) -> tuple[int, int]:
    """The number of the first game, and of the one after the last."""
    first = whole_number("first_game", first, 0, _MOST_GAMES)
    return first, first + whole_number("games", games, 1, _MOST_GAMES)


@dataclass(frozen=True, eq=False)
class Match:
    """Players seated at a set-up. It pickles whole, with its pack and models.

    With `detail`, results also count the use of cards and the changes of the lead.
    """

    setup: Setup
    players: dict[int, AnyPlayer]
    seed: int
    detail: bool = False

    @classmethod
    def seat(
        cls, setup: Setup, agents: Spec | Sequence[Spec], seed: int, detail: bool = False
    ) -> Self:
        seed = whole_number("seed", seed, 0)
        return cls(setup, seat_players(setup, agents, setup.agents, seed), seed, detail)

    @property
    def compiled(self) -> bool:
        return all(isinstance(player, CompiledPlayer) for player in self.players.values())

    @property
    def _needs_env(self) -> bool:
        return any(map(needs_env, self.players.values()))

    def play(self, first: int, games: int) -> Results:
        """One shard, on the calling thread."""
        outcomes = new_outcomes(self.setup, games, metrics=True, detail=self.detail)
        if not self.detail and self._needs_env:
            for row in range(games):
                self._write_row(self.record(first + row), row, outcomes)
        else:
            count, stop = 1 if self.compiled else max(1, min(games, _BATCH)), first + games
            lanes = Lanes(
                self.setup,
                count,
                self.players,
                self.seed,
                first=first,
                stop=stop,
                detail=self.detail,
            )
            lanes.advance(outcomes)
        return Results(self.setup, self.seed, first, outcomes)

    def record(self, game: int) -> Position:
        """Play one game with its log and actions kept."""
        position = Position(self.setup)
        position.reset(self.seed, game)
        play_on(position, self.players)
        return position

    def _write_row(self, position: Position, row: int, outcomes: Outcomes) -> None:
        flow, seats = position.state.flow, len(self.setup.seat_names)
        outcomes.ends[row], outcomes.rewards[row] = flow.end_reason, list(flow.rewards)[:seats]
        outcomes.decisions.view(np.int32)[row] = list(flow.decisions)[:seats]
        position.call("measure", outcomes.metrics[row].ctypes.data)

    def shards(self, games: int, first: int = 0, threads: int | None = None) -> Iterator[Results]:
        """Results in order. Only a few shards are held at a time, however many games there are."""
        first, stop = game_span(first, games)
        threads = thread_count(threads)
        if not self.compiled:
            size = _GAMES_A_LANE if self._needs_env else BATCHED_SHARD
            return (self.play(start, min(size, stop - start)) for start in range(first, stop, size))
        return self._threaded(first, stop, threads)

    def _threaded(self, first: int, stop: int, threads: int) -> Iterator[Results]:
        self.play(first, 0)  # compiles, on the thread that Ctrl-C reaches
        size = 1
        pending: deque[Future[tuple[Results, float]]] = deque()
        with ThreadPoolExecutor(threads, "meeplegym") as pool:
            try:
                while first < stop or pending:
                    while first < stop and len(pending) < 2 * threads:
                        games = min(size, -((first - stop) // threads))
                        pending.append(pool.submit(self._timed, first, games))
                        first += games
                    results, seconds = pending.popleft().result()
                    fits = int(results.games * _SHARD_SECONDS / max(seconds, 1e-6))
                    size = max(1, min(fits, 8 * size, _LARGEST_SHARD))
                    yield results
            finally:
                pool.shutdown(cancel_futures=True)

    def _timed(self, first: int, games: int) -> tuple[Results, float]:
        start = time.perf_counter()
        return self.play(first, games), time.perf_counter() - start

    def run(self, games: int, first: int = 0, threads: int | None = None) -> Results:
        return Results.joined(list(self.shards(games, first, threads)))
