"""Plays a stock MaskablePPO model, with noise that is drawn as for the package's own."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

from meeplegym.agents.network.sampling import Scoring
from meeplegym.envs.core.errors import InputError, needs_extra
from meeplegym.envs.runtime.setup import Setup


@dataclass(eq=False)
class Maskable(Scoring):
    policy: Any
    greedy: bool = False
    seed: int = 0

    @classmethod
    def from_file(cls, path: Path, greedy: bool) -> Self:
        """This unpickles the file."""
        with needs_extra("train"):
            from sb3_contrib import MaskablePPO

        try:
            return cls(MaskablePPO.load(path, device="cpu").policy, greedy)
        except Exception as error:  # whatever a pickle may raise
            raise InputError(f"{path} is not a MaskablePPO model: {error}") from error

    def sees(self, setup: Setup) -> Setup:
        is_default = self.policy.observation_space.shape == (setup.default_feature_count,)
        return setup.default if is_default else setup.full

    def prepare(self, setup: Setup, agent: str) -> None:
        own = self.policy.observation_space.shape, getattr(self.policy.action_space, "n", None)
        if own != ((self.sees(setup).feature_count,), len(setup.action_names)):
            raise InputError(
                f"this MaskablePPO model takes observations of shape {own[0]} and has {own[1]} "
                f"actions, but this pack of {setup.game.name} has {setup.default_feature_count} "
                f"features ({setup.full.feature_count} in full) and {len(setup.action_names)} "
                "actions"
            )

    def scores_at(
        self, setup: Setup, observations: np.ndarray, rows: np.ndarray, actions: np.ndarray
    ) -> np.ndarray:
        import torch

        self.policy.set_training_mode(False)
        with torch.no_grad():
            odds = self.policy.get_distribution(self.policy.obs_to_tensor(observations)[0])
        scores: np.ndarray = odds.distribution.logits.cpu().numpy()[rows, actions]
        return scores
