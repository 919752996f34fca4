"""The network that a run goes on training: another run's, or a model's."""

import json
from typing import Any

import numpy as np
import torch

from meeplegym.agents.network.files import load_model
from meeplegym.agents.network.model import Model
from meeplegym.agents.network.neural import SHIPPED_FOLDERS, shipped_model
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.runtime.setup import Setup
from meeplegym.training.focus import KEY_GAIN, context_scale
from meeplegym.training.names import Names
from meeplegym.training.policy import action_scale
from meeplegym.training.recipe import Recipe
from meeplegym.training.recording import RETURN_HEAD
from meeplegym.training.stored import VALUE, Stored


def read_model(game: str, start: str) -> Model:
    model = shipped_model(game, start) if start in SHIPPED_FOLDERS else load_model(start)
    if model.game != game:
        raise InputError(f"the model {start} plays {model.game}, not {game}")
    if model.activation != "relu":
        raise InputError(f"the model {start} uses {model.activation}, and training uses relu")
    if len(model.layers) < 2 or (model.reader and len(model.reader.embedding) != 2):
        raise InputError(f"the model {start} has other layers than training makes")
    return model


def _brings_critic(model: Model) -> bool:
    return len(model.critic) == 2 and len(model.critic[1][1]) == RETURN_HEAD + 1


def shape_of(model: Model) -> dict[str, Any]:
    return {
        "hidden": tuple(len(biases) for _, biases in model.layers[:-1]),
        "critic": len(model.critic[0][1]) if _brings_critic(model) else 0,
        "focus": model.focus.action_weights.shape[1] if model.focus else 0,
        "reader": model.reader.features.weights.shape[1] if model.reader else 0,
        "hears": model.hears,
    }


def fitted(recipe: Recipe, shape: dict[str, Any], start: str) -> Recipe:
    """The recipe with a network's shape. A network may gain any part but a focus."""
    shape = {name: x for name, x in shape.items() if x or name == "focus"}
    for setting, value in shape.items():
        if setting in recipe.model_fields_set and value != getattr(recipe, setting):
            raise InputError(
                f"the network of {start} has {setting} = {json.dumps(value)}: use that"
            )
    return recipe.model_copy(update=shape)


def history(about: dict[str, Any]) -> list[dict[str, Any]]:
    """The runs that made a network, oldest first."""
    last = {name: value for name, value in about.items() if name != "earlier"}
    return [*about.get("earlier", ()), last]


def stored_model(model: Model, setup: Setup) -> Stored:
    """A model as it was in training, before it was sharpened."""
    sharpen, shape = model.about.get("recipe", {}).get("sharpen", 1), shape_of(model)
    model = model.mapped(model.features, setup.action_names)
    first, *hidden, (weights, biases) = model.layers
    scale = action_scale(len(weights), shape["focus"], sharpen)
    keys = [model.focus.action_weights] if model.focus else []
    arrays = {"actions": np.column_stack([weights.T, biases, *keys]) / scale}
    layers = {"first": first} | {f"hidden.{n}": layer for n, layer in enumerate(hidden)}
    names: dict[str, Any] = {"features": model.features, "actions": model.actions}
    if _brings_critic(model):
        layers["critic"], layers["values"] = model.critic
    if focus := model.focus:
        names["cues"], arrays["focus.cues"] = focus.cues, focus.cue_weights / KEY_GAIN
        context = context_scale(shape["focus"], sharpen)
        layers["focus.context"] = focus.weights / context, focus.biases / context
    if reader := model.reader:
        names |= {"traits": reader.traits, "settings": reader.settings}
        names["feature_patterns"], arrays["reader.features.weights"] = reader.features
        names["action_patterns"] = reader.actions.patterns
        arrays["reader.actions.weights"] = reader.actions.weights / scale
        layers["reader.traits"], (weights, biases) = reader.embedding
        layers["reader.embedding"] = weights * len(biases) ** 0.5, biases * len(biases) ** 0.5
        layers["reader.settings"] = reader.setting_weights, np.zeros_like(first[1])
    for name, layer in layers.items():
        arrays[f"{name}.weights"], arrays[f"{name}.biases"] = layer
    tensors = {
        f"{name}/{VALUE}": torch.tensor(x, dtype=torch.float32) for name, x in arrays.items()
    }
    return Stored(Names(**names), tensors)
