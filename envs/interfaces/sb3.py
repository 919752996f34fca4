"""The stable-baselines3 face. Only `make_sb3` imports this file, and with it torch."""

import secrets
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from stable_baselines3.common.vec_env import VecEnv
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices

from meeplegym.envs.core.errors import InputError, whole_number
from meeplegym.envs.interfaces import common
from meeplegym.envs.interfaces.episodes import Episodes, EpisodeViews, Infos
from meeplegym.envs.interfaces.metadata import METADATA


class GameVecEnv(EpisodeViews, VecEnv):
    def __init__(self, episodes: Episodes, seed: int | None = None) -> None:
        self._hold(episodes)
        self.num_envs, self.render_mode = episodes.count, episodes.render_mode
        observations = common.unit_box(len(self.feature_names))
        super().__init__(self.num_envs, observations, spaces.Discrete(len(self.action_names)))
        self.metadata["render_fps"] = METADATA["render_fps"]
        self._actions: Any = None
        self.seed(seed)

    def seed(self, seed: int | None = None) -> Sequence[int | None]:
        """Lanes share out one seed's games. With a seed for each, runs 0 and 1 would overlap."""
        seed = secrets.randbits(63) if seed is None else whole_number("seed", seed, 0)
        self._seeds = [seed] * self.num_envs
        return self._seeds

    def reset(self) -> np.ndarray:
        episodes, lanes = self._episodes, np.arange(self.num_envs)
        with episodes.lanes.lock:
            episodes.reset(lanes, self._seeds, episodes.read_starts(lanes, self._options))
            self._reset_seeds()
            self._reset_options()
            self.reset_infos = _by_lane(episodes.infos())
            return episodes.observations()

    def step_async(self, actions: np.ndarray) -> None:
        self._actions = actions

    def step(self, actions: np.ndarray) -> Any:
        with self._episodes.lanes.lock:
            return super().step(actions)

    def step_wait(self) -> Any:
        episodes = self._episodes
        step = episodes.step(self._actions, deal_after=True)
        infos = _by_lane(step.infos | {"TimeLimit.truncated": step.truncated})
        if len(step.ended):
            new = _by_lane({key: rows[step.ended] for key, rows in episodes.infos().items()})
            for lane, last, info in zip(step.ended, step.last_observations, new, strict=True):
                infos[lane]["terminal_observation"], self.reset_infos[lane] = last, info
        over = step.terminated | step.truncated
        return episodes.observations(), step.rewards.astype(np.float32), over, infos

    def close(self) -> None:
        pass

    def get_images(self) -> Sequence[np.ndarray | None]:
        return self._frames() if self.render_mode == "rgb_array" else [None] * self.num_envs

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        value = getattr(self, attr_name)
        return [value for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        if len(set(self._get_indices(indices))) < self.num_envs:
            raise InputError("the lanes share their attributes: set them for all lanes at once")
        setattr(self, attr_name, value)

    def env_method(
        self, method_name: str, *arguments: Any, indices: VecEnvIndices = None, **keywords: Any
    ) -> list[Any]:
        if method_name not in self.BY_LANE:
            raise AttributeError(f"a lane has no {method_name}. It has {', '.join(self.BY_LANE)}")
        method = self._frames if method_name == "render" else getattr(self, method_name)
        rows = method(*arguments, **keywords)
        return list(rows) if indices is None else [rows[n] for n in self._get_indices(indices)]

    def env_is_wrapped(self, wrapper_class: Any, indices: VecEnvIndices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]


def _by_lane(infos: Infos) -> list[dict[str, Any]]:
    columns = (rows if rows.ndim > 1 else rows.tolist() for rows in infos.values())
    return [dict(zip(infos, row, strict=True)) for row in zip(*columns, strict=True)]
