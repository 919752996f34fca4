"""Plays whole games, in shards whose size and order change no result."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from meeplegym.agents.specs import Spec, model_hashes, seat_players, specs_in
from meeplegym.benchmarks.simulation.results import Results
from meeplegym.benchmarks.simulation.shards import Timed, in_order
from meeplegym.envs.core.errors import whole_number
from meeplegym.envs.interfaces.asking import play_on
from meeplegym.envs.interfaces.lanes import Lanes, new_outcomes, thread_count
from meeplegym.envs.runtime.drivers import Outcomes
from meeplegym.envs.runtime.players import AnyPlayer, CompiledPlayer, needs_env
from meeplegym.envs.runtime.position import Position
from meeplegym.envs.runtime.setup import Setup

_SHARD_SECONDS = 0.1
"""Short enough for Ctrl-C and progress bars."""
_BATCH = 512
_GAMES_A_LANE = 8
_MOST_GAMES = 1 << 61


def game_span(first: int, games: int) -> range:
    first = whole_number("first_game", first, 0, _MOST_GAMES)
    return range(first, first + whole_number("games", games, 1, _MOST_GAMES))


@dataclass(frozen=True, eq=False)
class Match:
    """Players seated at a set-up. It pickles whole, with its pack and models.

    With `detail`, results also count the use of cards and the changes of the lead.
    """

    setup: Setup
    players: dict[int, AnyPlayer]
    seed: int
    detail: bool = False
    models: dict[str, str] = field(default_factory=dict)

    @classmethod
    def seat(
        cls, setup: Setup, agents: Spec | Sequence[Spec], seed: int, detail: bool = False
    ) -> Self:
        seed = whole_number("seed", seed, 0)
        players = seat_players(setup, agents, setup.agents, seed)
        models = model_hashes(specs_in(agents) if players else (), setup.game.name)
        return cls(setup, players, seed, detail, models)

    @property
    def compiled(self) -> bool:
        return all(isinstance(player, CompiledPlayer) for player in self.players.values())

    @property
    def _needs_env(self) -> bool:
        return any(map(needs_env, self.players.values()))

    @property
    def fixed_shard(self) -> int | None:
        """The same everywhere, so that a model meets the same batches and rounds its sums alike."""
        return None if self.compiled else _GAMES_A_LANE * (1 if self._needs_env else _BATCH)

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
        return Results(self.setup, self.seed, first, outcomes, self.models)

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
        span, threads = game_span(first, games), thread_count(threads)
        if size := self.fixed_shard:
            return (self.play(start, min(size, span.stop - start)) for start in span[::size])
        return self._threaded(span, threads)

    def _threaded(self, span: range, threads: int) -> Iterator[Results]:
        self.play(span.start, 0)  # compiles, on the thread that Ctrl-C reaches
        pool = ThreadPoolExecutor(threads, "meeplegym")

        def start(first: int, games: int) -> Callable[[], Timed]:
            return pool.submit(self.timed, first, games).result

        try:
            yield from in_order(span, start, lambda: threads, None, _SHARD_SECONDS)
        finally:
            pool.shutdown(cancel_futures=True)

    def timed(self, first: int, games: int) -> Timed:
        start = time.perf_counter()
        return self.play(first, games), time.perf_counter() - start

    def run(self, games: int, first: int = 0, threads: int | None = None) -> Results:
        return Results.joined(list(self.shards(games, first, threads)))
