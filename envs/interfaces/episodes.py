"""Lanes as a single-agent learner meets them: one reward each, and a last view of every game."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from meeplegym.envs.core.errors import IllegalAction, InputError
from meeplegym.envs.core.records import NONE
from meeplegym.envs.interfaces import common, placing
from meeplegym.envs.interfaces.asking import one_each
from meeplegym.envs.interfaces.labels import BlockLabels
from meeplegym.envs.interfaces.lanes import Lanes, new_outcomes, thread_count
from meeplegym.envs.interfaces.starts import Start, read_start
from meeplegym.envs.narration.description import describe
from meeplegym.envs.runtime import drivers
from meeplegym.envs.runtime.players import AnyPlayer
from meeplegym.envs.runtime.position import OnIllegal, Position
from meeplegym.envs.runtime.setup import Setup
from meeplegym.envs.runtime.snapshot import state_size

Infos = dict[str, np.ndarray]
"""What `make_single` has in `info`, with a row for each lane."""


class Step(NamedTuple):
    rewards: np.ndarray
    terminated: np.ndarray
    truncated: np.ndarray
    ended: np.ndarray
    """The lanes in which a game ended."""
    last_observations: np.ndarray
    """A row for each of those."""
    infos: Infos
    """Before any game that ended was dealt again."""


class Episodes:
    """What both vector envs are made of. A finished game stays in its lane until it is dealt."""

    def __init__(
        self,
        setups: Sequence[Setup],
        opponents: Mapping[int, AnyPlayer],
        num_envs: int,
        *,
        one_seed: bool,
        threads: int | None = None,
        max_cycles: int | None = None,
        shaping: float = 0.0,
        on_illegal: str = "raise",
        render_mode: str | None = None,
    ) -> None:
        """With `one_seed`, the lanes share out its games, as a batch's do."""
        self.count, setup = common.checked_lanes(setups, num_envs), setups[0]
        self.shaping = common.checked_shaping(shaping)
        self.render_mode = common.checked_render_mode(render_mode)
        with common.within_memory(self.count):
            self.lanes = Lanes(
                setups,
                self.count,
                opponents,
                0,
                max_cycles=common.checked_max_cycles(max_cycles),
                threads=thread_count(threads),
                on_illegal=OnIllegal.read(on_illegal),
                stride=None if one_seed else 1,
                restarts=False,
            )
        self.lanes.tables.choices[:], self.lanes.tables.seats[:] = drivers.WAIT, NONE
        self.started = False
        self._own = [seat for seat in setup.agent_seats if seat not in opponents]
        self._outcomes = new_outcomes(setup, self.count)
        self._names = np.array(setup.seat_names, object)
        self._reasons = common.end_reasons(setup.end_reasons, self._outcomes.ends).astype(object)
        self._viewers = np.full(self.count, self._own[0])
        self._illegal = np.zeros_like(self.lanes.illegal)

    @property
    def finished(self) -> np.ndarray:
        held: np.ndarray = self.tables.seats == NONE
        return held

    def _require_start(self) -> None:
        if not self.started:
            raise InputError("call reset() first")

    @property
    def tables(self) -> drivers.Tables:
        self._require_start()
        return self.lanes.tables

    # Playing

    def read_starts(self, lanes: np.ndarray, options: Sequence[object]) -> list[Start]:
        """From `reset`'s options for each of these lanes. Options that they share are read once."""
        if len(options) != len(lanes):
            raise InputError(f"expected options for each of {len(lanes)} lanes")
        blocks, read = self.lanes.blocks[lanes].tolist(), {}
        for block, given in zip(blocks, options, strict=True):
            if (block, id(given)) not in read:
                read[block, id(given)] = read_start(self.lanes.setups[block], given)
        return [read[block, id(given)] for block, given in zip(blocks, options, strict=True)]

    def reset(
        self, lanes: np.ndarray, seeds: Sequence[int | None], starts: Sequence[Start]
    ) -> None:
        """A lane without a seed goes on to its last seed's next game."""
        games, stride = self.lanes, self.lanes.plan.stride
        with games.lock:
            if len(lanes) == self.count:
                games.midway = False
            elif not self.started:
                raise InputError("reset every lane first")
            with games.changing(self._outcomes):
                tables = games.tables
                for lane, seed, start in zip(lanes.tolist(), seeds, starts, strict=True):
                    first = lane % stride
                    if seed is None and start.game is None:
                        tables.games[lane] += stride
                    else:
                        tables.games[lane] = first + (start.game or 0)
                    if seed is not None:
                        tables.seeds[lane] = seed
                tables.choices[lanes] = drivers.DEAL
                placed = [start.position is not None for start in starts]
                positions = [start.position for start in starts if start.position]
                placing.put(games, lanes[placed], positions)
                games.advance(self._outcomes)
                # As in any other deal, a game that ends before the caller has a choice is skipped.
                self._deal(lanes[tables.seats[lanes] == NONE])
                games.advance(self._outcomes)
                self.started = True
                self._note(lanes)

    def _deal(self, lanes: np.ndarray) -> None:
        self.lanes.tables.games[lanes] += self.lanes.plan.stride
        self.lanes.tables.choices[lanes] = drivers.DEAL

    def step(self, actions: Any, deal_before: bool = False, deal_after: bool = False) -> Step:
        """Games that are over are dealt again in place of their action, or as soon as they end."""
        games, outcomes = self.lanes, self._outcomes
        with games.changing(outcomes):
            given, held, before = one_each(actions, self.count), self.finished, self.progress()
            dealt, moving = np.flatnonzero(held), np.flatnonzero(~held)
            if len(dealt) and not deal_before:
                raise IllegalAction(f"the game in lane {dealt[0]} is over: reset that lane")
            games.choose(moving, given[moving])
            self._deal(dealt)
            games.advance(outcomes)
            kept = self._viewers.copy(), self._reasons.copy(), self._illegal.copy()
            ended = np.flatnonzero(outcomes.ends != drivers.UNFINISHED)
            self._note(dealt, ended)
            truncated = outcomes.ends == drivers.TRUNCATED
            terminated = self.finished & ~truncated
            gained = np.where(terminated, 0, self.progress()) - before
            rewards = outcomes.rewards[:, self._own].mean(axis=1) + self.shaping * gained * ~held
            last = games.tables.observations[ended]
            step = Step(rewards, terminated, truncated, ended, last, self.infos())
            if deal_after and len(ended):
                self._deal(ended)
                games.illegal.fill(0)
                try:
                    games.advance(outcomes)
                except BaseException:
                    self._viewers, self._reasons, self._illegal = kept
                    raise
                self._note(ended)
            return step

    def _note(self, dealt: np.ndarray, ended: Sequence[int] | np.ndarray = ()) -> None:
        """Follow who is shown each lane, and write the last views of the games that just ended."""
        games, tables, ends = self.lanes, self.lanes.tables, self._outcomes.ends
        self._reasons[dealt], self._illegal[dealt] = "", 0
        self._illegal += games.illegal
        np.copyto(self._viewers, tables.seats, where=tables.seats != NONE)
        for lane in ended:
            position = games.position(lane)
            position.forfeited = ends[lane] == drivers.FORFEITED
            if position.seat != NONE:
                self._viewers[lane] = position.seat
            view = position.observe(int(self._viewers[lane]))
            tables.observations[lane], tables.masks[lane] = view
            tables.progress[lane] = position.progress()
            self._reasons[lane] = str(common.end_reasons(games.setup.end_reasons, ends[lane]))

    # Looking. Every array is the caller's own.

    def progress(self) -> np.ndarray:
        means: np.ndarray = self.tables.progress[:, self._own].mean(axis=1, dtype=float)
        return means

    def observations(self) -> np.ndarray:
        return self.tables.observations.copy()

    def state(self) -> np.ndarray:
        self._require_start()
        return self.lanes.state_vectors()

    def infos(self) -> Infos:
        infos = {
            "agent": self._names[self._viewers],
            "action_mask": self.tables.masks.copy(),
            "progress": self.progress(),
            "end_reason": self._reasons.copy(),
        }
        if self.lanes.on_illegal is not OnIllegal.RAISE:
            infos["illegal_moves"] = own = self._illegal[:, self._own].sum(axis=1)
            infos["opponents_illegal_moves"] = self._illegal.sum(axis=1) - own
        return infos

    def shown(self) -> list[tuple[Position, int]]:
        """Each lane's game, and the seat whose view of it the caller has."""
        with self.lanes.lock:
            self._require_start()
            seats = self._viewers.tolist()
            return [(self.lanes.position(lane), seat) for lane, seat in enumerate(seats)]


class EpisodeViews(BlockLabels):
    """What both vector envs show. Each method has a row for each lane."""

    BY_LANE = ("action_masks", "progress", "state", "describe", "render")

    @property
    def lanes(self) -> Lanes:
        return self._episodes.lanes

    def _hold(self, episodes: Episodes) -> None:
        self._episodes, setup = episodes, episodes.lanes.setup
        self.setup, self.setups = setup, episodes.lanes.setups
        self.lane_patches = episodes.lanes.blocks
        self.action_names, self.feature_names = setup.action_names, setup.feature_names
        self.state_space = common.unit_box(state_size(setup))

    @property
    def shaping(self) -> float:
        return self._episodes.shaping

    @shaping.setter
    def shaping(self, weight: float) -> None:
        self._episodes.shaping = common.checked_shaping(weight)

    def action_masks(self) -> np.ndarray:
        return self._episodes.tables.masks.astype(bool)

    def progress(self) -> np.ndarray:
        return self._episodes.progress()

    def state(self) -> np.ndarray:
        return self._episodes.state()

    def describe(self) -> list[str]:
        games = zip(self._episodes.shown(), self._episodes.finished, strict=True)
        return [describe(position, seat, stopped) for (position, seat), stopped in games]

    def _frames(self) -> list[Any]:
        mode = self._episodes.render_mode
        return [common.render(position, seat, mode) for position, seat in self._episodes.shown()]

    def __copy__(self) -> Any:
        return common.sharing(self, self._episodes.lanes.players)
