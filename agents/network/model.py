"""Model files: a policy network as safetensors, with the names of its features and actions."""

import hashlib
import json
import os
import zlib
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy

from meeplegym.agents.network.focus import TENSORS, Focus, Group, groups_of
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.core.files import write_atomically
from meeplegym.envs.core.version import VERSION

PLAIN_FORMAT, FOCUS_FORMAT = MODEL_FORMATS = 1, 2
ACTIVATIONS = ("relu", "tanh")
LARGEST_MODEL = 1 << 30
_KEY = "meeplegym"

Layer = tuple[np.ndarray, np.ndarray]
"""Weights [inputs, outputs] and biases."""


@dataclass(frozen=True, eq=False)
class Model:
    """A perceptron from observations to a score for each action, to which a focus may add."""

    game: str
    features: tuple[str, ...]
    actions: tuple[str, ...]
    layers: tuple[Layer, ...]
    activation: str = "relu"
    about: dict[str, Any] = field(default_factory=dict)
    """How it was made: options, pack hash, seed, recipe, steps, seconds."""
    focus: Focus | None = None
    digest: str = ""
    """The hash of the file that it was read from."""

    @cached_property
    def groups(self) -> list[Group]:
        return groups_of(self.focus.cues if self.focus else (), self.features, self.actions)

    def scores_at(
        self, observations: np.ndarray, rows: np.ndarray, actions: np.ndarray
    ) -> np.ndarray:
        """The score of each pair of a row of the observations and an action."""
        hidden = observations
        for weights, biases in self.layers[:-1]:
            hidden = hidden @ weights + biases
            hidden = np.maximum(hidden, 0) if self.activation == "relu" else np.tanh(hidden)
        weights, biases = self.layers[-1]
        scores: np.ndarray = np.einsum("ij,ji->i", hidden[rows], weights[:, actions])
        scores += biases[actions]
        if self.focus:
            scores += self.focus.scores(self.groups, observations, hidden, rows, actions)
        return scores

    def scores(self, observations: np.ndarray) -> np.ndarray:
        """Of every action, for one observation or for rows of them."""
        table = np.atleast_2d(observations)
        rows, actions = np.indices((len(table), len(self.actions))).reshape(2, -1)
        return self.scores_at(table, rows, actions).reshape(*observations.shape[:-1], -1)

    def mapped(self, features: tuple[str, ...], actions: tuple[str, ...]) -> "Model":
        """The model for other spaces. It ignores new features and gives new actions the mean."""
        if (features, actions) == (self.features, self.actions):
            return self
        layers, focus = list(self.layers), self.focus
        weights, biases = layers[0]
        padded = np.vstack([weights, np.zeros_like(weights[:1])])
        layers[0] = padded[_places(features, self.features)], biases
        weights, biases = layers[-1]
        layers[-1] = self._rows_for(actions, weights.T).T, self._rows_for(actions, biases)
        if focus:
            focus = replace(focus, action_weights=self._rows_for(actions, focus.action_weights))
        return replace(self, features=features, actions=actions, layers=tuple(layers), focus=focus)

    def _rows_for(self, actions: tuple[str, ...], known: np.ndarray) -> np.ndarray:
        places = _places(actions, self.actions)
        kinds = np.array([name.partition(":")[0] for name in self.actions])
        rows: np.ndarray = known[places]
        for new in np.flatnonzero(places < 0):
            alike = kinds == actions[new].partition(":")[0]
            rows[new] = known[alike if alike.any() else ~alike].mean(axis=0)
        return rows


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
    head: dict[str, Any] = {"format": PLAIN_FORMAT, "version": VERSION}
    if focus := model.focus:
        head |= {"format": FOCUS_FORMAT, "cues": focus.cues}
        tensors |= {f"focus.{n}": np.ascontiguousarray(getattr(focus, n), dtype) for n in TENSORS}
    if not all(np.isfinite(tensor).all() for tensor in tensors.values()):
        raise InputError(f"{path} is not written: some weights are not finite as {dtype}")
    head["checksum"] = _checksum(tensors)
    names = ("game", "activation", "about", "features", "actions")
    text = json.dumps(head | {name: getattr(model, name) for name in names})
    write_atomically(Path(path), safetensors.numpy.save(tensors, {_KEY: text}))


def load_model(path: str | os.PathLike[str]) -> Model:
    if not Path(path).is_file():
        raise InputError(f"there is no model file {path}")
    try:
        if Path(path).stat().st_size > LARGEST_MODEL:
            raise ValueError(f"a model is at most {LARGEST_MODEL >> 30} GiB")
        with safetensors.safe_open(path, "numpy") as file:
            text = (file.metadata() or {}).get(_KEY)
            tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        if text is None:
            raise ValueError("it holds no feature and action names")
        digest = hashlib.sha256(Path(path).read_bytes()).hexdigest()[:16]
        return replace(_model(json.loads(text), tensors), digest=digest)
    except KeyError as error:
        raise InputError(f"{path} is not a usable model: it lacks {error}") from None
    except (safetensors.SafetensorError, OSError, ValueError, TypeError, RecursionError) as error:
        raise InputError(f"{path} is not a usable model: {error}") from None


def _model(head: dict[str, Any], tensors: dict[str, np.ndarray]) -> Model:
    if head["format"] not in MODEL_FORMATS:
        raise ValueError(f"its format is {head['format']!r}; this release reads 1 and 2")
    if head["checksum"] != _checksum(tensors):
        raise ValueError("its weights are damaged")
    if head["activation"] not in ACTIVATIONS:
        raise ValueError(f"its activation {head['activation']!r} is unknown")
    if not all(isinstance(name, str) for name in (*head["features"], *head["actions"])):
        raise ValueError("the names of its features and actions are not text")
    tensors = {name: tensor.astype(np.float32) for name, tensor in tensors.items()}
    for name, tensor in tensors.items():
        if not np.isfinite(tensor).all():
            raise ValueError(f"{name} holds numbers that are not finite")
    layers, width = [], len(head["features"])
    for number in range(max(1, sum(name.startswith("layers.") for name in tensors) // 2)):
        weights, biases = tensors[f"layers.{number}.weights"], tensors[f"layers.{number}.biases"]
        if biases.ndim != 1 or weights.shape != (width, len(biases)):
            raise ValueError(f"layer {number} has the wrong shape")
        layers.append((weights, biases))
        width = len(biases)
    if width != len(head["actions"]):
        raise ValueError("its last layer does not match its actions")
    names = tuple(head["features"]), tuple(head["actions"])
    focus = _focus(head, tensors, layers) if head["format"] == FOCUS_FORMAT else None
    return Model(head["game"], *names, tuple(layers), head["activation"], head["about"], focus)


def _focus(head: dict[str, Any], tensors: dict[str, np.ndarray], layers: list[Layer]) -> Focus:
    if len(layers) < 2:
        raise ValueError("its focus has no hidden layer to read")
    cues = tuple((str(kind), str(pattern)) for kind, pattern in head["cues"])
    parts = [tensors[f"focus.{name}"] for name in TENSORS]
    width, actions = tensors["focus.biases"].size // 2, len(head["actions"])
    shapes = [(len(cues), width), (actions, width), (len(layers[-1][0]), 2 * width), (2 * width,)]
    if [part.shape for part in parts] != shapes:
        raise ValueError("its focus has the wrong shape")
    return Focus(cues, *parts)
