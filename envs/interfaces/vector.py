"""Gymnasium's vector face: what `SyncVectorEnv` over `make_single` gives, from one batch."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from meeplegym.envs.core.chance import MAX_SEED
from meeplegym.envs.core.errors import InputError, UnknownName, brief, whole_number
from meeplegym.envs.interfaces import common
from meeplegym.envs.interfaces.episodes import Episodes, EpisodeViews, Infos
from meeplegym.envs.interfaces.metadata import METADATA
from meeplegym.envs.interfaces.spaces import LegalActionsByLane

_MODES = {mode.value: mode for mode in AutoresetMode}
_BATCHED = ("observation_space", "action_space")


class GameVectorEnv(EpisodeViews, VectorEnv[np.ndarray, np.ndarray, np.ndarray]):
    def __init__(
        self, episodes: Episodes, autoreset_mode: str | AutoresetMode = AutoresetMode.NEXT_STEP
    ) -> None:
        self._hold(episodes)
        name = autoreset_mode.value if isinstance(autoreset_mode, AutoresetMode) else autoreset_mode
        if not isinstance(name, str) or name not in _MODES:
            raise UnknownName("autoreset_mode", name, _MODES)
        self.autoreset_mode = _MODES[name]
        self.metadata = METADATA | {"autoreset_mode": self.autoreset_mode}
        self.num_envs, self.render_mode = episodes.count, episodes.render_mode
        self.single_observation_space = common.unit_box(len(self.feature_names))
        self.single_action_space = spaces.Discrete(len(self.action_names))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = self._actions = LegalActionsByLane(
            len(self.action_names), self.num_envs
        )
        self._dealer: np.random.Generator | None = None
        """What `np_random` was at the last reset. Another one gives the lanes new seeds."""

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[np.ndarray, dict[str, Any]]:
        episodes, chosen = self._episodes, np.ones(self.num_envs, bool)
        if isinstance(options, Mapping) and "reset_mask" in options:
            options = dict(options)
            chosen = options.pop("reset_mask")
            if getattr(chosen, "dtype", None) != np.bool_ or chosen.shape != (self.num_envs,):
                wanted = f"an array of {self.num_envs} bools"
                raise InputError(f"reset_mask must be {wanted}, not {brief(chosen)}")
        lanes, seeds = np.flatnonzero(chosen), self._seeds(seed)
        starts = episodes.read_starts(lanes, [options] * len(lanes))
        with episodes.lanes.lock:
            episodes.reset(lanes, [seeds[lane] for lane in lanes], starts)
            if seed is not None and not isinstance(seed, Sequence):
                super().reset(seed=seeds[0])
            self._dealer = self._np_random
            return episodes.observations(), self._shown(episodes.infos(), chosen)

    def _seeds(self, seed: Any) -> list[int | None]:
        count = self.num_envs
        if seed is not None and not isinstance(seed, list | tuple):
            first = whole_number("seed", seed, 0, MAX_SEED - count + 1)
            return list(range(first, first + count))
        if seed is not None and len(seed) != count:
            raise InputError(f"expected one seed, or one for each of {count} lanes: {brief(seed)}")
        seeds = [x if x is None else whole_number("seed", x, 0) for x in seed or [None] * count]
        if self._episodes.started and self._dealer is self._np_random:
            return seeds
        drawn = self.np_random.integers(MAX_SEED, size=count).tolist()
        return [new if given is None else given for given, new in zip(seeds, drawn, strict=True)]

    def step(
        self, actions: Any
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, dict[str, Any]]:
        episodes, same_step = self._episodes, self.autoreset_mode is AutoresetMode.SAME_STEP
        with episodes.lanes.lock:
            step = episodes.step(actions, self.autoreset_mode is AutoresetMode.NEXT_STEP, same_step)
            everyone = np.ones(self.num_envs, bool)
            if same_step and len(step.ended):
                infos, over = (
                    self._shown(episodes.infos(), everyone),
                    step.terminated | step.truncated,
                )
                last = np.full(self.num_envs, None, object)
                for lane, values in zip(step.ended, step.last_observations, strict=True):
                    last[lane] = values
                infos |= _marked({"final_obs": last, "final_info": _marked(step.infos, over)}, over)
            else:
                infos = self._shown(step.infos, everyone)
            return episodes.observations(), step.rewards, step.terminated, step.truncated, infos

    def _shown(self, infos: Infos, lanes: np.ndarray) -> dict[str, Any]:
        self._actions.legal = infos["action_mask"].copy()
        if self.render_mode == "human":
            self.render()
        return _marked(infos, lanes)

    def render(self) -> tuple[Any, ...]:
        return tuple(self._frames())

    def call(self, name: str, *arguments: Any, **keywords: Any) -> tuple[Any, ...]:
        """A method's result, or an attribute, for each lane."""
        found = getattr(self, f"single_{name}" if name in _BATCHED else name)
        if name in self.BY_LANE:
            return tuple(found(*arguments, **keywords))
        return (found(*arguments, **keywords) if callable(found) else found,) * self.num_envs

    def get_attr(self, name: str) -> tuple[Any, ...]:
        return self.call(name)

    def set_attr(self, name: str, values: Any) -> None:
        """As in Gymnasium, a list or tuple has a value for each lane."""
        each = list(values) if isinstance(values, list | tuple) else [values] * self.num_envs
        if each != each[:1] * self.num_envs or not each:
            raise InputError(f"the lanes share {name}, so give one value, not {brief(values)}")
        setattr(self, name, each[0])


def _marked(infos: Mapping[str, Any], lanes: np.ndarray) -> dict[str, Any]:
    """Gymnasium pairs each key with one that says which lanes have it."""
    return {**infos, **{f"_{key}": lanes.copy() for key in infos}}
