"""Model files: a policy network as safetensors, with the names of its features and actions."""

import json
import os
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy

from meeplegym.envs.core.errors import InputError
from meeplegym.envs.core.files import write_atomically
from meeplegym.envs.core.version import VERSION

MODEL_FORMAT = 1
ACTIVATIONS = ("relu", "tanh")
_KEY = "meeplegym"

Layer = tuple[np.ndarray, np.ndarray]
"""Weights [inputs, outputs] and biases."""


@dataclass(frozen=True, eq=False)
class Model:
    """A perceptron from observations to a score for each action."""

    game: str
    features: tuple[str, ...]
    actions: tuple[str, ...]
    layers: tuple[Layer, ...]
    activation: str = "relu"
    about: dict[str, Any] = field(default_factory=dict)
    """How it was made: options, pack hash, seed, recipe, steps, seconds."""

    def scores(self, observations: np.ndarray) -> np.ndarray:
        values = observations
        for weights, biases in self.layers[:-1]:
            values = values @ weights + biases
            values = np.maximum(values, 0) if self.activation == "relu" else np.tanh(values)
        scores: np.ndarray = values @ self.layers[-1][0] + self.layers[-1][1]
        return scores

    def mapped(self, features: tuple[str, ...], actions: tuple[str, ...]) -> "Model":
        """The model for other spaces. It ignores new features and gives new actions the mean."""
        if (features, actions) == (self.features, self.actions):
            return self
        layers = list(self.layers)
        weights, biases = layers[0]
        padded = np.vstack([weights, np.zeros_like(weights[:1])])
        layers[0] = padded[_places(features, self.features)], biases
        weights, biases = layers[-1]
        places = _places(actions, self.actions)
        kinds = np.array([name.partition(":")[0] for name in self.actions])
        weights, biases = weights[:, places], biases[places]
        for new in np.flatnonzero(places < 0):
            alike = kinds == actions[new].partition(":")[0]
            among = alike if alike.any() else ~alike
            weights[:, new] = layers[-1][0][:, among].mean(axis=1)
            biases[new] = layers[-1][1][among].mean()
        layers[-1] = weights, biases
        return Model(self.game, features, actions, tuple(layers), self.activation, self.about)


def _places(wanted: tuple[str, ...], known: tuple[str, ...]) -> np.ndarray:
    places = {name: place for place, name in enumerate(known)}
    return np.array([places.get(name, -1) for name in wanted])


def _checksum(tensors: dict[str, np.ndarray]) -> int:
    return zlib.crc32(b"".join(tensors[name].tobytes() for name in sorted(tensors)))


def save_model(model: Model, path: str | os.PathLike[str], dtype: str = "float32") -> None:
    tensors = {
        f"layers.{number}.{part}": np.ascontiguousarray(array, dtype)
        for number, layer in enumerate(model.layers)
        for part, array in zip(("weights", "biases"), layer, strict=True)
    }
    head = {"format": MODEL_FORMAT, "version": VERSION, "checksum": _checksum(tensors)}
    names = ("game", "activation", "about", "features", "actions")
    text = json.dumps(head | {name: getattr(model, name) for name in names})
    write_atomically(Path(path), safetensors.numpy.save(tensors, {_KEY: text}))


def load_model(path: str | os.PathLike[str]) -> Model:
    if not Path(path).is_file():
        raise InputError(f"there is no model file {path}")
    try:
        with safetensors.safe_open(path, "numpy") as file:
            text = (file.metadata() or {}).get(_KEY)
            tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        if text is None:
            raise ValueError("it holds no feature and action names")
        return _model(json.loads(text), tensors)
    except KeyError as error:
        raise InputError(f"{path} is not a usable model: it lacks {error}") from None
    except (safetensors.SafetensorError, OSError, ValueError, TypeError) as error:
        raise InputError(f"{path} is not a usable model: {error}") from None


def _model(head: dict[str, Any], tensors: dict[str, np.ndarray]) -> Model:
    if head["format"] != MODEL_FORMAT:
        raise ValueError(f"its format is {head['format']!r}; this release reads {MODEL_FORMAT}")
    if head["checksum"] != _checksum(tensors):
        raise ValueError("its weights are damaged")
    if head["activation"] not in ACTIVATIONS:
        raise ValueError(f"its activation {head['activation']!r} is unknown")
    layers, width = [], len(head["features"])
    for number in range(max(1, len(tensors) // 2)):
        weights = tensors[f"layers.{number}.weights"].astype(np.float32)
        biases = tensors[f"layers.{number}.biases"].astype(np.float32)
        if biases.ndim != 1 or weights.shape != (width, len(biases)):
            raise ValueError(f"layer {number} has the wrong shape")
        if not (np.isfinite(weights).all() and np.isfinite(biases).all()):
            raise ValueError(f"layer {number} holds numbers that are not finite")
        layers.append((weights, biases))
        width = len(biases)
    if width != len(head["actions"]):
        raise ValueError("its last layer does not match its actions")
    names = tuple(head["features"]), tuple(head["actions"])
    return Model(head["game"], *names, tuple(layers), head["activation"], head["about"])
