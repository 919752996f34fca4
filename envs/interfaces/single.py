"""The Gymnasium face of every game: the caller plays some seats, and opponents the rest."""

import copy
from collections.abc import Mapping
from typing import Any, Self

import gymnasium
import numpy as np

from meeplegym.envs.core.errors import IllegalAction, InputError
from meeplegym.envs.core.records import NONE
from meeplegym.envs.drawing.images import picture
from meeplegym.envs.interfaces import common
from meeplegym.envs.interfaces.asking import play_on
from meeplegym.envs.interfaces.labels import Labels
from meeplegym.envs.runtime.players import AnyPlayer
from meeplegym.envs.runtime.position import Position
from meeplegym.envs.runtime.setup import Setup

_MOST_SKIPPED = 1000


class SingleEnv(Labels, gymnasium.Env[np.ndarray, Any]):
    """The observation is that of the caller's seat to act. The reward is its seats' mean."""

    metadata = {"render_modes": list(common.RENDER_MODES), "render_fps": 2}

    def __init__(
        self,
        setup: Setup,
        opponents: Mapping[int, AnyPlayer],
        render_mode: str | None = None,
        max_cycles: int | None = None,
    ) -> None:
        self.setup, self._opponents = setup, dict(opponents)
        self.render_mode = common.checked_render_mode(render_mode)
        self.max_cycles = common.checked_max_cycles(max_cycles)
        self.observation_space = common.unit_box(setup.feature_count)
        self.action_space = self._actions = _LegalActions(len(setup.action_names))
        self.action_names, self.feature_names = setup.action_names, setup.feature_names
        self._own = [seat for seat in setup.agent_seats if seat not in opponents]
        self._position: Position | None = None
        self._seat, self._cycles = self._own[0], 0

    @property
    def position(self) -> Position:
        if self._position is None:
            raise InputError("call reset() first")
        return self._position

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[np.ndarray, dict[str, Any]]:
        deal, first = common.next_deal(self._position, seed, options)
        position = Position(self.setup)
        for game in range(first, first + _MOST_SKIPPED):
            position.reset(deal, game)
            play_on(position, self._opponents)
            if position.seat != NONE:
                super().reset(seed=None if seed is None else deal)
                self._position, self._cycles = position, 0
                return self._look()
        raise InputError("game after game ends before these seats have any choice")

    def step(self, action: Any) -> tuple[np.ndarray, float, bool, bool, dict[str, Any]]:
        with self.position.lock:
            return self._step(self.position, action)

    def _step(
        self, position: Position, action: Any
    ) -> tuple[np.ndarray, float, bool, bool, dict[str, Any]]:
        if position.seat == NONE or self._cycles == self.max_cycles:
            raise IllegalAction("the game is over: call reset()")
        if self._cycles == 0 and action is self._actions.drawn and not self._actions.legal[action]:
            # Drawn before the reset, as Gymnasium's own checker does.
            action = position.legal_actions()[action % int(self._actions.legal.sum())]
        before = position.mark()
        try:
            position.step(action)
            play_on(position, self._opponents)
        except BaseException:
            position.rewind(before)
            raise
        self._cycles += 1
        values, info = self._look()
        over = position.seat == NONE
        truncated = not over and self._cycles == self.max_cycles
        reward = np.mean([position.state.flow.rewards[seat] for seat in self._own]) if over else 0
        if over or truncated:
            info["end_reason"] = position.end_reason or "truncated"
        if self.render_mode == "human":
            self.render()
        return values, float(reward), over, truncated, info

    def _look(self) -> tuple[np.ndarray, dict[str, Any]]:
        if self.position.seat != NONE:
            self._seat = self.position.seat
        values, mask = self.position.observe(self._seat)
        self._actions.legal = mask
        return values, {"agent": self.setup.seat_names[self._seat], "action_mask": mask.copy()}

    def action_masks(self) -> np.ndarray:
        return self.position.observe(self._seat)[1].astype(bool)

    def render(self) -> Any:
        return common.render(self.position, self._seat, self.render_mode)

    def _repr_svg_(self) -> str | None:
        return picture(self._position, self._seat) if self._position else None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_position": self._position and self._position.clone()}

    def __copy__(self) -> Self:
        """Only the opponents are shared."""
        return copy.deepcopy(self, {id(player): player for player in self._opponents.values()})


class _LegalActions(gymnasium.spaces.Discrete):
    """Samples among the legal actions unless given a mask, as tools that know no masks need."""

    def __init__(self, size: int) -> None:
        super().__init__(size)
        self.legal = np.ones(size, np.int8)
        self.drawn: Any = object()

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        unmasked = mask is None and probability is None
        self.drawn = super().sample(self.legal if unmasked else mask, probability)
        return self.drawn
