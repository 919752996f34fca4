"""Plays a trained model with NumPy alone."""

import warnings
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np

from meeplegym.agents.network.model import Model, load_model
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.runtime.players import KeyedPlayer
from meeplegym.envs.runtime.setup import Setup

SHIPPED = Path(__file__).parents[1] / "weights"
MODEL_FILE = "model.safetensors"
"""The name of the model in the folder of a training run."""
_NAMED = 5
_KEY_RANGE = float(1 << 63)


class UnmatchedNames(UserWarning):
    """A model plays on spaces other than those that it was trained on."""


def shipped_path(game: str) -> Path:
    return SHIPPED / f"{game}.safetensors"


@cache
def shipped_model(game: str) -> Model:
    path = shipped_path(game)
    if not path.exists():
        raise InputError(f"no ppo model ships for {game}: train one, and give its path")
    return load_model(path)


class Scoring(KeyedPlayer):
    """Samples the softmax of its scores for the legal actions, or takes the best."""

    greedy: bool

    def scores_at(
        self, setup: Setup, observations: np.ndarray, rows: np.ndarray, actions: np.ndarray
    ) -> np.ndarray:
        raise NotImplementedError

    def drawn(
        self, setup: Setup, observations: np.ndarray, masks: np.ndarray, keys: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Actions, and the log of the probability with which each was chosen."""
        rows, actions = np.divmod(np.flatnonzero(masks.view(bool)), masks.shape[1])
        scores = self.scores_at(setup, observations, rows, actions)
        bounds = np.searchsorted(rows, np.arange(len(masks) + 1))
        if self.greedy:
            return actions[np.lexsort((-scores, rows))[bounds[:-1]]], np.zeros(len(masks))
        places, log_probabilities = draw(scores, bounds, keys / _KEY_RANGE)
        return actions[places], log_probabilities

    def actions(
        self, setup: Setup, observations: np.ndarray, masks: np.ndarray, keys: np.ndarray
    ) -> np.ndarray:
        return self.drawn(setup, observations, masks, keys)[0]


class Neural(Scoring):
    """Without a model of its own, it plays each game's shipped one."""

    def __init__(self, model: Model | None, greedy: bool = False, seed: int = 0) -> None:
        self.model, self.greedy, self.seed = model, greedy, seed
        self._fitted: dict[tuple[str, str, str], Model] = {}
        self._reads_full: dict[tuple[str, str], bool] = {}

    @classmethod
    def from_file(cls, path: Path, greedy: bool, seed: int) -> Self:
        return cls(load_model(path / MODEL_FILE if path.is_dir() else path), greedy, seed)

    def swap(self, model: Model) -> None:
        self.model, self._fitted, self._reads_full = model, {}, {}

    def prepare(self, setup: Setup, agent: str) -> None:
        self._model_for(self.sees(setup))

    def sees(self, setup: Setup) -> Setup:
        key = setup.game.name, setup.pack.hash
        if key not in self._reads_full:
            model = self.model or shipped_model(setup.game.name)
            more = set(model.features) - set(setup.feature_names[: setup.default_feature_count])
            self._reads_full[key] = bool(more and more.intersection(setup.full.feature_names))
        return setup.full if self._reads_full[key] else setup.default

    def _model_for(self, setup: Setup) -> Model:
        key = setup.game.name, setup.pack.hash, setup.observation
        if key not in self._fitted:
            model = self.model or shipped_model(setup.game.name)
            if model.game != setup.game.name:
                raise InputError(f"this model plays {model.game}, not {setup.game.name}")
            _report_unmatched(model, setup)
            self._fitted[key] = model.mapped(setup.feature_names, setup.action_names)
        return self._fitted[key]

    def scores_at(
        self, setup: Setup, observations: np.ndarray, rows: np.ndarray, actions: np.ndarray
    ) -> np.ndarray:
        return self._model_for(setup).scores_at(observations, rows, actions)


def draw(scores: np.ndarray, bounds: np.ndarray, luck: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Sample the softmax of each run of scores between two bounds, by a number from 0 to 1.

    Returns the places drawn and their log probabilities.
    """
    scores = scores.astype(np.float64)
    scores -= np.repeat(np.maximum.reduceat(scores, bounds[:-1]), np.diff(bounds))
    totals = np.concatenate([[0], np.cumsum(np.exp(scores))])
    low, sums = totals[bounds[:-1]], np.diff(totals[bounds])
    drawn = np.searchsorted(totals, low + luck * sums, side="right") - 1
    drawn = np.clip(drawn, bounds[:-1], bounds[1:] - 1)
    return drawn, scores[drawn] - np.log(sums)


def _report_unmatched(model: Model, setup: Setup) -> None:
    gaps = {
        "features that it ignores": set(setup.feature_names) - set(model.features),
        "actions that it never learned": set(setup.action_names) - set(model.actions),
        "features that it misses": set(model.features) - set(setup.feature_names),
        "actions that are gone": set(model.actions) - set(setup.action_names),
    }
    parts = [
        f"{len(names)} {what}, such as {', '.join(sorted(names)[:_NAMED])}"
        for what, names in gaps.items()
        if names
    ]
    if parts:
        message = f"the model was trained on other spaces: {'; '.join(parts)}"
        warnings.warn(message, UnmatchedNames, stacklevel=2)
