"""Model files: safetensors, with the names of the model's features and actions in the header."""

import hashlib
import json
import os
import zlib
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, takewhile
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy

from meeplegym.agents.network.focus import TENSORS, Focus
from meeplegym.agents.network.model import ACTIVATIONS, Model
from meeplegym.agents.network.reading import Layer, Reader, Shared
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.core.files import write_atomically
from meeplegym.envs.core.version import VERSION

PLAIN_FORMAT, FOCUS_FORMAT, READING_FORMAT = MODEL_FORMATS = 1, 2, 3
LARGEST_MODEL = 1 << 30
_KEY = "meeplegym"
Tensors = dict[str, np.ndarray]


def _checksum(tensors: Tensors) -> int:
    return zlib.crc32(b"".join(tensors[name].tobytes() for name in sorted(tensors)))


def _named(prefix: str, layers: tuple[Layer, ...]) -> Iterator[tuple[str, np.ndarray]]:
    for number, (weights, biases) in enumerate(layers):
        yield from {
            f"{prefix}.{number}.weights": weights,
            f"{prefix}.{number}.biases": biases,
        }.items()


def save_model(model: Model, path: str | os.PathLike[str], dtype: str = "float32") -> None:
    """In the first format that holds the model."""
    tensors = dict((*_named("layers", model.layers), *_named("critic", model.critic)))
    head: dict[str, Any] = {"format": PLAIN_FORMAT, "version": VERSION}
    if focus := model.focus:
        head |= {"format": FOCUS_FORMAT, "cues": focus.cues}
        tensors |= {f"focus.{name}": getattr(focus, name) for name in TENSORS}
    if model.critic or model.reader:
        head["format"] = READING_FORMAT
    if reader := model.reader:
        head["reader"] = {
            "traits": reader.traits,
            "settings": reader.settings,
            "features": reader.features.patterns,
            "actions": reader.actions.patterns,
        }
        tensors |= dict(_named("reader.embedding", reader.embedding)) | {
            "reader.features": reader.features.weights,
            "reader.actions": reader.actions.weights,
            "reader.settings": reader.setting_weights,
        }
    tensors = {name: np.ascontiguousarray(tensor, dtype) for name, tensor in tensors.items()}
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


def _names(names: Any) -> tuple[str, ...]:
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise ValueError("the names of its features and actions are not text")
    return tuple(names)


def _layers(tensors: Tensors, prefix: str, width: int) -> tuple[Layer, ...]:
    """A chain of at least one layer, from so many inputs."""
    layers = []
    for number in takewhile(lambda n: not n or f"{prefix}.{n}.weights" in tensors, count()):
        weights, biases = (tensors[f"{prefix}.{number}.{part}"] for part in ("weights", "biases"))
        if biases.ndim != 1 or not len(biases) or weights.shape != (width, len(biases)):
            raise ValueError(f"{prefix}.{number} has the wrong shape")
        layers.append((weights, biases))
        width = len(biases)
    return tuple(layers)


def _model(head: dict[str, Any], tensors: Tensors) -> Model:
    if head["format"] not in MODEL_FORMATS:
        raise ValueError(f"its format is {head['format']!r}; this release reads 1, 2 and 3")
    if head["checksum"] != _checksum(tensors):
        raise ValueError("its weights are damaged")
    if head["activation"] not in ACTIVATIONS:
        raise ValueError(f"its activation {head['activation']!r} is unknown")
    features, actions = _names(head["features"]), _names(head["actions"])
    tensors = {name: tensor.astype(np.float32) for name, tensor in tensors.items()}
    for name, tensor in tensors.items():
        if not np.isfinite(tensor).all():
            raise ValueError(f"{name} holds numbers that are not finite")
    layers = _layers(tensors, "layers", len(features))
    if len(layers[-1][1]) != len(actions):
        raise ValueError("its last layer does not match its actions")
    model = Model(head["game"], features, actions, layers, head["activation"], head["about"])
    if head["format"] == PLAIN_FORMAT:
        return model
    if len(layers) < 2:
        raise ValueError("it has no hidden layer for its heads to read")
    if head["format"] == FOCUS_FORMAT or "cues" in head:
        model = replace(model, focus=_focus(head, tensors, model))
    if "critic.0.weights" in tensors:
        model = replace(model, critic=_layers(tensors, "critic", len(layers[0][1])))
    return (
        replace(model, reader=_reader(head["reader"], tensors, model))
        if "reader" in head
        else model
    )


def _focus(head: dict[str, Any], tensors: Tensors, model: Model) -> Focus:
    cues = tuple((str(kind), str(pattern)) for kind, pattern in head["cues"])
    parts = [tensors[f"focus.{name}"] for name in TENSORS]
    width, hidden = tensors["focus.biases"].size // 2, len(model.layers[-1][0])
    shapes = [(len(cues), width), (len(model.actions), width), (hidden, 2 * width), (2 * width,)]
    if [part.shape for part in parts] != shapes:
        raise ValueError("its focus has the wrong shape")
    return Focus(cues, *parts)


def _reader(head: dict[str, Any], tensors: Tensors, model: Model) -> Reader:
    traits, settings = _names(head["traits"]), _names(head["settings"])
    embedding = _layers(tensors, "reader.embedding", len(traits))
    features, actions = (
        Shared(_names(head[part]), tensors[f"reader.{part}"]) for part in ("features", "actions")
    )
    size, first = len(embedding[-1][1]), len(model.layers[0][1])
    last = len(model.layers[-1][0]) + 1 + (model.focus.biases.size // 2 if model.focus else 0)
    if (features.weights.shape, actions.weights.shape, tensors["reader.settings"].shape) != (
        (len(features.patterns), size, first),
        (len(actions.patterns), size, last),
        (len(settings), first),
    ):
        raise ValueError("its reader has the wrong shape")
    return Reader(traits, embedding, features, actions, settings, tensors["reader.settings"])
