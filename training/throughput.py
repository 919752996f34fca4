"""Times the trainer, and plain MaskablePPO on `make_sb3` and on an env that costs nothing."""

import time
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from sb3_contrib import MaskablePPO
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.vec_env import VecEnv
from torch import Tensor, nn

from meeplegym.agents.heuristics import USUAL
from meeplegym.agents.specs import seat_opponents
from meeplegym.envs.interfaces.batch import BatchEnv
from meeplegym.envs.interfaces.episodes import Episodes
from meeplegym.envs.interfaces.sb3 import GameVecEnv
from meeplegym.envs.runtime.setup import Setup
from meeplegym.training.learner import Learner
from meeplegym.training.recipe import LineUp, Recipe

_RECIPE = Recipe(
    steps=1 << 40,
    hidden=(256, 256),
    critic=128,
    focus=0,
    bfloat16=False,
    line_ups=(LineUp(against=("heuristic",)),),
)
_LANES, _HORIZON, _MINIBATCH, _EPOCHS = 512, 32, 1024, 2
"""MaskablePPO's."""
_LONGER = 6
"""The trainer is timed on so many times the steps, which take it about as long."""


class _SharedLayer(BaseFeaturesExtractor):
    def __init__(self, observation_space: spaces.Box) -> None:
        super().__init__(observation_space, _RECIPE.hidden[0])
        self.linear = nn.Linear(observation_space.shape[0], self.features_dim)

    def forward(self, observations: Tensor) -> Tensor:
        return torch.relu(self.linear(observations))


_NETWORK = {
    "features_extractor_class": _SharedLayer,
    "net_arch": {"pi": list(_RECIPE.hidden[1:]), "vf": [_RECIPE.critic]},
    "activation_fn": nn.ReLU,
}


class _FreeEnv(VecEnv):
    """Shows the same real observations and masks for ever."""

    def __init__(self, setup: Setup, lanes: int) -> None:
        batch = BatchEnv(setup, {}, lanes, seed=0, threads=1)
        first = batch.reset()
        self._observations, self._masks = first.observations, first.masks.astype(bool)
        self._infos: list[dict[str, Any]] = [{}] * lanes
        super().__init__(lanes, batch.observation_space, spaces.Discrete(len(batch.action_names)))

    def reset(self) -> np.ndarray:
        return self._observations

    def step_wait(self) -> Any:
        rewards, ended = np.zeros(self.num_envs, np.float32), np.zeros(self.num_envs, bool)
        return self._observations, rewards, ended, self._infos

    def env_method(self, *_: Any, **__: Any) -> Any:
        return self._masks

    def get_attr(self, *_: Any, **__: Any) -> list[Any]:
        return [None] * self.num_envs

    def _ignore(self, *_: Any, **__: Any) -> Any:
        return None

    step_async = close = set_attr = env_is_wrapped = _ignore


def _real_env(setup: Setup, lanes: int) -> VecEnv:
    opponents = seat_opponents(setup, setup.agents[0], USUAL, seed=0)
    return GameVecEnv(Episodes([setup], opponents, lanes, one_seed=True, threads=1), seed=0)


def steps_per_second(setup: Setup, steps: int, row: str) -> float:
    """All learn in float32 on one thread. Each plays whole rollouts, at least `steps` long."""
    torch.set_num_threads(1)
    if row != "training":
        plain = MaskablePPO(
            "MlpPolicy",
            (_FreeEnv if row == "free" else _real_env)(setup, _LANES),
            n_steps=_HORIZON,
            batch_size=_MINIBATCH,
            n_epochs=_EPOCHS,
            policy_kwargs=_NETWORK,
            device="cpu",
        )
        start = time.perf_counter()
        return plain.learn(steps).num_timesteps / (time.perf_counter() - start)
    learner = Learner(setup, _RECIPE, seed=0)
    learner.standardise(keep=False)
    start = time.perf_counter()
    return learner.learn(_LONGER * steps).num_timesteps / (time.perf_counter() - start)
