"""The batched face of every game: many games stepped at once, with finished ones restarted."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, Self

import numpy as np
from gymnasium import spaces

from meeplegym.envs.core.errors import InputError, whole_number
from meeplegym.envs.interfaces import common, placing
from meeplegym.envs.interfaces.labels import BlockLabels
from meeplegym.envs.interfaces.lanes import (
    VIEWS,
    Lanes,
    addresses_of,
    blocks,
    new_outcomes,
    thread_count,
)
from meeplegym.envs.runtime import drivers
from meeplegym.envs.runtime.players import AnyPlayer
from meeplegym.envs.runtime.position import OnIllegal
from meeplegym.envs.runtime.setup import Setup


@dataclass(frozen=True)
class Transition:
    """Rewards and endings are those of the step. All else is of the game now in each lane."""

    observations: np.ndarray
    masks: np.ndarray
    seats: np.ndarray
    """Who is to act, as a place in `possible_agents`."""
    rewards: np.ndarray
    terminated: np.ndarray
    truncated: np.ndarray
    game_ids: np.ndarray
    progress: np.ndarray
    final_observations: np.ndarray
    """[lane, seat, feature]: the last views of the games just truncated, and zeros elsewhere."""
    illegal_moves: np.ndarray
    """[lane, seat]: how many this step forgave or punished."""
    _ends: np.ndarray = field(repr=False)
    _reasons: tuple[str, ...] = field(repr=False)

    @cached_property
    def end_reasons(self) -> np.ndarray:
        """Names, with "" for a game that goes on."""
        return common.end_reasons(self._reasons, self._ends)


@cache
def _zeros(dtype: type[np.generic], *shape: int) -> np.ndarray:
    """Read-only, and of no size in memory."""
    return np.broadcast_to(dtype(0), shape)


class BatchEnv(BlockLabels):
    """With `copy=False`, a step overwrites the observations and masks of the last."""

    def __init__(
        self,
        setup: Setup | Sequence[Setup],
        opponents: Mapping[int, AnyPlayer],
        num_envs: int,
        seed: int,
        threads: int | None = None,
        copy: bool = True,
        max_cycles: int | None = None,
        on_illegal: str = "raise",
    ) -> None:
        """Several set-ups, as `common.patched` gives them, get equal blocks of lanes."""
        self.setups = (setup,) if isinstance(setup, Setup) else tuple(setup)
        self.setup = setup = self.setups[0]
        self._opponents, self._copy = opponents, copy
        self.num_envs = common.checked_lanes(self.setups, num_envs)
        self.lane_patches = blocks(self.num_envs, len(self.setups))
        self.seed, self._threads = whole_number("seed", seed, 0), thread_count(threads)
        self.max_cycles = common.checked_max_cycles(max_cycles)
        self.on_illegal = OnIllegal.read(on_illegal)
        self.possible_agents = list(setup.agents)
        self.action_names, self.feature_names = setup.action_names, setup.feature_names
        self.observation_space = common.unit_box(setup.feature_count)
        self.action_space: spaces.Discrete[Any] = spaces.Discrete(len(setup.action_names))
        self._all, self._agent_seats = np.arange(self.num_envs), np.array(setup.agent_seats)
        with common.within_memory(self.num_envs):
            self._outcomes = new_outcomes(setup, self.num_envs, truncates=bool(self.max_cycles))
        self._lanes: Lanes | None = None
        self._observed = True
        """Whether every lane's observation and progress are those of its position."""

    @property
    def lanes(self) -> Lanes:
        if self._lanes is None:
            raise InputError("call reset() first")
        return self._lanes

    def reset(self, seed: int | None = None, first_game: int = 0) -> Transition:
        seed = self.seed if seed is None else whole_number("seed", seed, 0)
        first = whole_number("first_game", first_game, 0, 1 << 62)
        with common.within_memory(self.num_envs):
            lanes = Lanes(
                self.setups,
                self.num_envs,
                self._opponents,
                seed,
                first=first,
                max_cycles=self.max_cycles,
                threads=self._threads,
                on_illegal=self.on_illegal,
            )
        if self._lanes:
            lanes.lock = self._lanes.lock
        with lanes.lock:
            self._outcomes.ends.fill(drivers.UNFINISHED)
            self._outcomes.rewards.fill(0)
            now = self._advance(lanes)
            self.seed, self._lanes = seed, lanes
        return now

    def step(self, actions: Any, lanes: Any = None, *, observe: bool = True) -> Transition:
        """One action for each lane, or for each of `lanes`. If any is refused, no lane moves."""
        with self._changing() as games:
            actions = [actions] if np.isscalar(lanes) and np.isscalar(actions) else actions
            games.choose(self._all if lanes is None else self._numbers("lanes", lanes), actions)
            return self._go_on(games, observe, everyone=lanes is None)

    def load(self, lanes: Any, positions: Any, *, observe: bool = True) -> Transition:
        """Put an env's position or a saved game in each of `lanes`, or the same one in all."""
        if self._lanes is None:
            self.reset()
        with self._changing() as games:
            placing.load(games, self._numbers("lanes", lanes), positions)
            return self._go_on(games, observe)

    def copy_lanes(self, source: Any, target: Any, *, observe: bool = True) -> Transition:
        """Give each lane of `target` the game of its `source`, as it was before the call."""
        with self._changing() as games:
            sources = placing.lane_numbers("source", source, self.num_envs, repeats=True)
            # With `copy`, the last views are the caller's, and new ones are written.
            views = () if self._copy else VIEWS if observe else ("masks",)
            placing.copy(games, sources, self._numbers("target", target), views)
            return self._go_on(games, observe)

    def resample(self, lanes: Any, seed: Any = 0, *, observe: bool = True) -> Transition:
        """Deal afresh, in each of `lanes`, all that its seat to act cannot know."""
        with self._changing() as games:
            placing.resample(games, lanes := self._numbers("lanes", lanes), seed)
            if observe and not self._copy:
                # The seat to act sees what it saw, so only the referee's scores have changed.
                games.call_each("progress", lanes, addresses_of(games.tables.progress)[lanes])
            return self._go_on(games, observe)

    def _numbers(self, name: str, lanes: Any) -> np.ndarray:
        return placing.lane_numbers(name, lanes, self.num_envs)

    @contextmanager
    def _changing(self) -> Iterator[Lanes]:
        # A reset in another thread hands the lock on to new lanes.
        with self.lanes.lock, self.lanes.changing(self._outcomes):
            yield self.lanes

    def _go_on(self, lanes: Lanes, observe: bool, everyone: bool = False) -> Transition:
        if self._copy:
            lanes.renew_views()
        if not everyone and (self._copy or (observe and not self._observed)):
            lanes.show_waiting()
        return self._advance(lanes, observe)

    def _advance(self, lanes: Lanes, observe: bool = True) -> Transition:
        setup, own, outcomes = self.setup, self._agent_seats, self._outcomes
        lanes.advance(outcomes, observe)
        self._observed, unseen = observe, _zeros(np.float32, self.num_envs, 0)
        tables, truncated = lanes.tables, outcomes.ends == drivers.TRUNCATED
        terminated, illegal = outcomes.ends >= 0, _zeros(np.int64, self.num_envs, len(own))
        if self.on_illegal is not OnIllegal.RAISE:
            terminated |= outcomes.ends == drivers.FORFEITED
            illegal = lanes.illegal.take(own, 1)
        final = _zeros(np.float32, self.num_envs, len(own), setup.feature_count)
        if self.max_cycles is not None and truncated.any():
            final = outcomes.final_observations.reshape(self.num_envs, -1, setup.feature_count)
            final = np.where(truncated[:, None, None], final[:, own], np.float32(0))
        return Transition(
            observations=tables.observations if observe else unseen,
            masks=tables.masks,
            seats=setup.agent_of_seat.take(tables.seats),
            rewards=self._of_agents(outcomes.rewards),
            terminated=terminated,
            truncated=truncated,
            game_ids=tables.games.copy(),
            progress=self._of_agents(tables.progress) if observe else unseen,
            final_observations=final,
            illegal_moves=illegal,
            _ends=outcomes.ends.copy(),
            _reasons=setup.end_reasons,
        )

    def _of_agents(self, by_seat: np.ndarray) -> np.ndarray:
        """A copy of the agents' columns."""
        everyone = len(self._agent_seats) == by_seat.shape[1]
        return (by_seat if everyone else by_seat.take(self._agent_seats, 1)).astype(np.float32)

    def observe(self, seat: int | str) -> np.ndarray:
        """[lane, feature]: what one agent, named or numbered, sees in every game."""
        if not isinstance(seat, str):
            seat = self.setup.agents[whole_number("seat", seat, 0, len(self.setup.agents) - 1)]
        return self.lanes.observe(self.setup.seat_of(seat))

    def state(self) -> np.ndarray:
        return self.lanes.state_vectors()

    def clone(self) -> Self:
        """An independent copy of every lane. Only the opponents are shared."""
        return common.sharing(self, self._opponents)

    __copy__ = clone
