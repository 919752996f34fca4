"""The batched face of every game: many games stepped at once, with finished ones restarted."""

import copy
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, Self

import numpy as np
from gymnasium import spaces

from meeplegym.envs.core.errors import InputError, whole_number
from meeplegym.envs.interfaces import common
from meeplegym.envs.interfaces.labels import Labels
from meeplegym.envs.interfaces.lanes import Lanes, new_outcomes, thread_count
from meeplegym.envs.runtime import drivers
from meeplegym.envs.runtime.players import AnyPlayer, Player
from meeplegym.envs.runtime.setup import Setup
from meeplegym.envs.runtime.snapshot import state_vectors

_MOST_LANES = 1 << 22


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
    _ends: np.ndarray = field(repr=False)
    _reasons: tuple[str, ...] = field(repr=False)

    @cached_property
    def end_reasons(self) -> np.ndarray:
        """Names, with "" for a game that goes on."""
        names: np.ndarray = np.array([*self._reasons, "truncated", ""])[self._ends]
        return names


@cache
def _zeros(dtype: type[np.generic], *shape: int) -> np.ndarray:
    """Read-only, and of no size in memory."""
    return np.broadcast_to(dtype(0), shape)


@contextmanager
def _within_memory(lanes: int) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise InputError(f"{lanes:,} games do not fit in memory: lower num_envs") from None


class BatchEnv(Labels):
    """With `copy=False`, a step overwrites the observations and masks of the last."""

    def __init__(
        self,
        setup: Setup,
        opponents: Mapping[int, AnyPlayer],
        num_envs: int,
        seed: int,
        threads: int | None = None,
        copy: bool = True,
        max_cycles: int | None = None,
    ) -> None:
        common.require_agents(setup)
        self.setup, self._opponents, self._copy = setup, opponents, copy
        self.num_envs = whole_number("num_envs", num_envs, 1, _MOST_LANES)
        self.seed, self._threads = whole_number("seed", seed, 0), thread_count(threads)
        self.max_cycles = common.checked_max_cycles(max_cycles)
        self.possible_agents = list(setup.agents)
        self.action_names, self.feature_names = setup.action_names, setup.feature_names
        self.observation_space = common.unit_box(setup.feature_count)
        self.action_space: spaces.Discrete[Any] = spaces.Discrete(len(setup.action_names))
        self._all, self._agent_seats = np.arange(self.num_envs), np.array(setup.agent_seats)
        with _within_memory(self.num_envs):
            self._outcomes = new_outcomes(setup, self.num_envs, truncates=bool(self.max_cycles))
        self._lanes: Lanes | None = None

    @property
    def lanes(self) -> Lanes:
        if self._lanes is None:
            raise InputError("call reset() first")
        return self._lanes

    def reset(self, seed: int | None = None, first_game: int = 0) -> Transition:
        seed = self.seed if seed is None else whole_number("seed", seed, 0)
        first = whole_number("first_game", first_game, 0, 1 << 62)
        with _within_memory(self.num_envs):
            lanes = Lanes(
                self.setup,
                self.num_envs,
                self._opponents,
                seed,
                first=first,
                max_cycles=self.max_cycles,
                threads=self._threads,
            )
            now = self._advance(lanes)
        self.seed, self._lanes = seed, lanes
        return now

    def step(self, actions: Any) -> Transition:
        """One action for each lane. If any is illegal, no lane moves."""
        with self._changing() as lanes:
            lanes.choose(self._all, actions)
            if self._copy:
                lanes.renew_views()
            return self._advance(lanes)

    @contextmanager
    def _changing(self) -> Iterator[Lanes]:
        """One thread's turn with the lanes, undone if a user's own opponent fails in it."""
        lanes = self.lanes
        with lanes.lock:
            if lanes.midway:
                raise InputError("an error cut the last step short: call reset()")
            ours = all(isinstance(player, Player) for player in self._opponents.values())
            before = None if ours else lanes.checkpoint()
            try:
                yield lanes
            except BaseException:
                if before and lanes.midway:
                    lanes.rewind(before, self._outcomes)
                raise

    def _advance(self, lanes: Lanes) -> Transition:
        setup, own = self.setup, self._agent_seats
        outcomes = self._outcomes
        outcomes.ends.fill(drivers.UNFINISHED)
        outcomes.rewards.fill(0)
        lanes.advance(outcomes)
        tables, truncated = lanes.tables, outcomes.ends == drivers.TRUNCATED
        final = _zeros(np.float32, self.num_envs, len(own), setup.feature_count)
        if self.max_cycles is not None and truncated.any():
            final = outcomes.final_observations.reshape(self.num_envs, -1, setup.feature_count)
            final = np.where(truncated[:, None, None], final[:, own], np.float32(0))
        return Transition(
            observations=tables.observations,
            masks=tables.masks,
            seats=setup.agent_of_seat.take(tables.seats),
            rewards=self._of_agents(outcomes.rewards),
            terminated=outcomes.ends >= 0,
            truncated=truncated,
            game_ids=tables.games.copy(),
            progress=self._of_agents(tables.progress),
            final_observations=final,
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
        lanes = self.lanes
        with lanes.lock:
            views = [lanes.observe(seat) for seat in range(len(self.setup.seat_names))]
            return state_vectors(self.setup, views, lanes.tables.states)

    def clone(self) -> Self:
        """An independent copy of every lane. Only the opponents are shared."""
        return copy.deepcopy(self, {id(player): player for player in self._opponents.values()})

    __copy__ = clone
