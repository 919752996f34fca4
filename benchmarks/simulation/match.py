"""Plays whole games, in shards whose size and order change no result."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from meeplegym.agents.scripted import or_random
from meeplegym.agents.specs import Spec, model_hashes, seat_players, specs_in
from meeplegym.benchmarks.simulation.results import Results
from meeplegym.benchmarks.simulation.shards import Timed, in_order
from meeplegym.envs.core.chance import MAX_SEED, derive, noise_key
from meeplegym.envs.core.errors import whole_number
from meeplegym.envs.interfaces import placing
from meeplegym.envs.interfaces.asking import decide
from meeplegym.envs.interfaces.lanes import Lanes, new_outcomes, thread_count
from meeplegym.envs.interfaces.starts import position_for
from meeplegym.envs.runtime.drivers import FORFEITED, Outcomes
from meeplegym.envs.runtime.players import AnyPlayer, CompiledPlayer, Player, needs_env, seen_by
from meeplegym.envs.runtime.position import OnIllegal, Position
from meeplegym.envs.runtime.setup import Setup
from meeplegym.envs.runtime.tallies import script_counts, start_counting

_SHARD_SECONDS = 0.1
"""Short enough for Ctrl-C and progress bars."""
_BATCH = 512
_GAMES_A_LANE = 8
_MOST_GAMES = 1 << 61
Told = Callable[[np.ndarray, np.ndarray], None]
"""Hears games' numbers and the options that a player chose in them, unless it is compiled."""


def game_span(first: int, games: int) -> range:
    first = whole_number("first_game", first, 0, _MOST_GAMES)
    return range(first, first + whole_number("games", games, 1, _MOST_GAMES))


class _Plain:
    """Keeps a user's agent on the default observation, at a table where another reads the full."""

    def __init__(self, agent: AnyPlayer) -> None:
        own = getattr(agent, "observation", None)
        self.observation = own if isinstance(own, str) else "default"
        vars(self).update({m: getattr(agent, m) for m in ("act", "act_batch") if hasattr(agent, m)})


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
    on_illegal: OnIllegal = OnIllegal.RAISE
    start: Position | None = None
    """Where every game starts, with its secrets and luck dealt afresh."""

    @classmethod
    def seat(
        cls,
        setup: Setup,
        agents: Spec | Sequence[Spec],
        seed: int,
        detail: bool = False,
        on_illegal: str = OnIllegal.RAISE,
        start: Position | None = None,
    ) -> Self:
        seed, answer = whole_number("seed", seed, 0), OnIllegal.read(on_illegal)
        players = seat_players(setup, agents, setup.agents, seed)
        models = model_hashes(
            specs_in(or_random(agents, setup.game)) if players else (), setup.game.name
        )
        if any(seen_by(p, setup).feature_count > setup.feature_count for p in players.values()):
            plain: Any = {
                id(p): p if isinstance(p, Player) else _Plain(p) for p in players.values()
            }
            setup, players = setup.full, {seat: plain[id(p)] for seat, p in players.items()}
        if start:
            start = position_for(setup, start)
            start.state.flow.decisions[start.seat] = 0  # resampling clears the others'
        return cls(start.setup if start else setup, players, seed, detail, models, answer, start)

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

    def play(self, first: int, games: int, told: Told | None = None) -> Results:
        """One shard, on the calling thread."""
        if self.start and games > _BATCH:
            # A lane that finished would deal its next game in the usual way.
            starts = range(first, first + games, _BATCH)
            return Results.joined(
                [self.play(n, min(_BATCH, starts.stop - n), told) for n in starts]
            )
        outcomes = new_outcomes(self.setup, games, metrics=True, detail=self.detail)
        if not self.detail and self._needs_env:
            illegal = np.zeros_like(outcomes.rewards, int)
            for row in range(games):
                position = self.record(first + row, told)
                self._write_row(position, row, outcomes)
                np.add.at(illegal[row], list(position.illegal), 1)
        else:
            lanes = self._lanes(first, games)
            lanes.told, illegal = told, lanes.illegal
            lanes.advance(outcomes)
        counted = None if self.on_illegal is OnIllegal.RAISE else illegal
        return Results(self.setup, self.seed, first, outcomes, self.models, counted)

    def count_scripts(self, games: int) -> tuple[np.ndarray, np.ndarray]:
        """With `detail`: the times, hits and most of each term and each node in the first games."""
        lanes = self._lanes(0, games)
        start_counting(lanes.tables.journals)
        lanes.advance(new_outcomes(self.setup, games, metrics=True, detail=True))
        terms, nodes = (script_counts(lanes.tables.journals, part) for part in ("terms", "nodes"))
        return terms, nodes

    def _lanes(self, first: int, games: int) -> Lanes:
        lanes = Lanes(
            self.setup,
            1 if self.compiled and not self.start else max(1, min(games, _BATCH)),
            self.players,
            self.seed,
            first=first,
            stop=first + games,
            detail=self.detail,
            on_illegal=self.on_illegal,
        )
        if self.start and games:
            every, numbers = np.arange(games), range(first, first + games)
            placing.put(lanes, every, [self.start] * games)
            placing.resample(lanes, every, [self._world(game) for game in numbers])
            lanes.tables.noise[:] = [noise_key(self.seed, game) for game in numbers]
        return lanes

    def _world(self, game: int) -> int:
        return derive(self.seed, game) & MAX_SEED

    def record(self, game: int, told: Told | None = None) -> Position:
        """Play one game with its log and actions kept."""
        if self.start:
            position = self.start.resampled(self._world(game))
            position.game, position.noise = game, noise_key(self.seed, game)
        else:
            position = Position(self.setup)
            position.reset(self.seed, game)
        while position.seat in self.players:
            player = self.players[position.seat]
            position.step(decide(player, position), self.on_illegal)
            if told and not isinstance(player, CompiledPlayer):
                told(np.array([game]), np.array([self.setup.action_options[position.actions[-1]]]))
        return position

    def _write_row(self, position: Position, row: int, outcomes: Outcomes) -> None:
        flow, seats = position.state.flow, len(self.setup.seat_names)
        outcomes.ends[row] = FORFEITED if position.forfeited else flow.end_reason
        outcomes.rewards[row] = position.rewards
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
