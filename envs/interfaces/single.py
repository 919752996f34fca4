"""The Gymnasium face of every game: the caller plays some seats, and opponents the rest."""

import warnings
from collections.abc import Mapping
from functools import cached_property
from typing import Any, Self

import gymnasium
import numpy as np

from meeplegym.envs.core.chance import MAX_SEED
from meeplegym.envs.core.errors import IllegalAction, InputError
from meeplegym.envs.core.records import NONE
from meeplegym.envs.drawing.images import picture
from meeplegym.envs.interfaces import common
from meeplegym.envs.interfaces.asking import play_on
from meeplegym.envs.interfaces.labels import Labels
from meeplegym.envs.interfaces.metadata import METADATA
from meeplegym.envs.interfaces.spaces import LegalActions
from meeplegym.envs.interfaces.starts import next_deal, read_start
from meeplegym.envs.narration.description import describe
from meeplegym.envs.runtime.players import AnyPlayer
from meeplegym.envs.runtime.position import OnIllegal, Position
from meeplegym.envs.runtime.setup import Setup
from meeplegym.envs.runtime.snapshot import state_size

_MOST_SKIPPED = 1000


class SingleEnv(Labels, gymnasium.Env[np.ndarray, Any]):
    """The observation is that of the caller's seat to act. The reward is its seats' mean."""

    metadata = METADATA

    def __init__(
        self,
        setup: Setup,
        opponents: Mapping[int, AnyPlayer],
        render_mode: str | None = None,
        max_cycles: int | None = None,
        shaping: float = 0.0,
        on_illegal: str = "raise",
    ) -> None:
        self.setup, self._opponents = setup, dict(opponents)
        self.render_mode = common.checked_render_mode(render_mode)
        self.max_cycles = common.checked_max_cycles(max_cycles)
        self.shaping, self.on_illegal = common.checked_shaping(shaping), OnIllegal.read(on_illegal)
        self.observation_space = common.unit_box(setup.feature_count)
        self.action_space = self._actions = LegalActions(len(setup.action_names))
        self.action_names, self.feature_names = setup.action_names, setup.feature_names
        self._own = [seat for seat in setup.agent_seats if seat not in opponents]
        self._position: Position | None = None
        self._dealt: tuple[int, int] | None = None
        self._dealer: np.random.Generator | None = None
        """What `np_random` was at the last deal. Another one starts a new run of games."""
        self._seat, self._cycles, self._progress = self._own[0], 0, 0.0

    @property
    def position(self) -> Position:
        if self._position is None:
            raise InputError("call reset() first")
        return self._position

    @cached_property
    def state_space(self) -> gymnasium.spaces.Box:
        return common.unit_box(state_size(self.setup))

    # Playing

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[np.ndarray, dict[str, Any]]:
        start = read_start(self.setup, options)
        last = self._dealt if self._dealer is self._np_random else None
        deal = next_deal(last, seed, start.game, lambda: int(self.np_random.integers(MAX_SEED)))
        if position := start.position:
            play_on(position, self._opponents, self.on_illegal)
            if position.seat == NONE:
                raise InputError("this position's game ends before these seats have any choice")
        else:
            position = self._first_with_a_choice(*deal)
            deal = position.seed, position.game
        if self._position:
            position.lock = self._position.lock
        with position.lock:
            super().reset(seed=None if seed is None else deal[0])
            self._position, self._cycles = position, 0
            self._dealt, self._dealer = deal, self._np_random
            return self._look()

    def _first_with_a_choice(self, seed: int, first: int) -> Position:
        position = Position(self.setup)
        for game in range(first, first + _MOST_SKIPPED):
            position.reset(seed, game)
            play_on(position, self._opponents, self.on_illegal)
            if position.seat != NONE:
                return position
        raise InputError("game after game ends before these seats have any choice")

    def step(self, action: Any) -> tuple[np.ndarray, float, bool, bool, dict[str, Any]]:
        with self.position.lock:
            position, before = self.position, self._progress
            if position.seat == NONE or self._cycles == self.max_cycles:
                raise IllegalAction("the game is over: call reset()")
            self._play(position, action)
            self._cycles += 1
            values, info = self._look()
            over = position.seat == NONE
            reward = self._mean(position.rewards) if over else 0.0
            reward += self.shaping * ((0 if over else self._progress) - before)
            return values, reward, over, not over and self._cycles == self.max_cycles, info

    def _play(self, position: Position, action: Any) -> None:
        own, mark = self.on_illegal, position.mark()
        drawn = self._cycles == 0 and action is not None and action is self._actions.drawn
        if drawn and own is OnIllegal.RAISE and action not in position.legal_actions():
            # Gymnasium's check_env draws an action in one game and plays it in the next.
            cause = f"action {action} was sampled before reset() and is illegal now"
            warnings.warn(f"{cause}: a random move takes its place", stacklevel=3)
            own = OnIllegal.RANDOM
        try:
            position.step(action, own)
            play_on(position, self._opponents, self.on_illegal)
        except BaseException:
            position.rewind(mark)
            raise

    def _mean(self, by_seat: list[Any]) -> float:
        return float(sum(by_seat[seat] for seat in self._own) / len(self._own))

    def _look(self) -> tuple[np.ndarray, dict[str, Any]]:
        position = self.position
        if position.seat != NONE:
            self._seat = position.seat
        values, mask = position.observe(self._seat)
        self._actions.legal, self._progress = mask, self._mean(position.progress().tolist())
        stopped = "truncated" if self._cycles == self.max_cycles else ""
        info = {
            "agent": self.setup.seat_names[self._seat],
            "action_mask": mask.copy(),
            "progress": self._progress,
            "end_reason": position.end_reason or stopped,
        }
        if self.on_illegal is not OnIllegal.RAISE:
            own = sum(map(position.illegal.count, self._own))
            info |= {"illegal_moves": own, "opponents_illegal_moves": len(position.illegal) - own}
        if self.render_mode == "human":
            self.render()
        return values, info

    # Looking

    def action_masks(self) -> np.ndarray:
        return self.position.observe(self._seat)[1].astype(bool)

    def progress(self) -> float:
        return self._mean(self.position.progress().tolist())

    def state(self) -> np.ndarray:
        return common.state_vector(self.position)

    def describe(self) -> str:
        with self.position.lock:
            return describe(self.position, self._seat, stopped=self._cycles == self.max_cycles)

    def render(self) -> Any:
        return common.render(self.position, self._seat, self.render_mode)

    def _repr_svg_(self) -> str | None:
        return picture(self._position, self._seat) if self._position else None

    # Copies

    def clone(self) -> Self:
        """Only the opponents are shared."""
        return common.sharing(self, self._opponents)

    __copy__ = clone

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        plain = self._actions
        self._actions = LegalActions(int(plain.n), plain._np_random)
        if self.action_space is plain:
            self.action_space = self._actions
        if self._position:
            self._actions.legal = self._position.observe(self._seat)[1]
