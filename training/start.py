"""The network that a run goes on training: another run's, or a model's."""

import json
from typing import Any

import torch

from meeplegym.agents.network.files import load_model
from meeplegym.agents.network.model import Model
from meeplegym.agents.network.neural import shipped_model
from meeplegym.envs.core.errors import InputError
from meeplegym.training.learner import Learner
from meeplegym.training.recipe import Recipe

SHIPPED = "ppo"


def read_model(game: str, start: str) -> Model:
    model = shipped_model(game) if start == SHIPPED else load_model(start)
    if model.game != game:
        raise InputError(f"the model {start} plays {model.game}, not {game}")
    if model.activation != "relu":
        raise InputError(f"the model {start} uses {model.activation}, and training uses relu")
    return model


def shape_of(model: Model) -> dict[str, Any]:
    """The recipe's settings that a model's network fixes."""
    return {
        "hidden": tuple(len(biases) for _, biases in model.layers[:-1]),
        "focus": model.focus.action_weights.shape[1] if model.focus else 0,
    }


def check_shape(recipe: Recipe, shape: dict[str, Any], start: str) -> None:
    for setting, value in shape.items():
        if value != getattr(recipe, setting):
            raise InputError(
                f"the network of {start} has {setting} = {json.dumps(value)}: use that"
            )


def history(about: dict[str, Any]) -> list[dict[str, Any]]:
    """The runs that made a network, oldest first."""
    last = {name: value for name, value in about.items() if name != "earlier"}
    return [*about.get("earlier", ()), last]


def adopt(learner: Learner, model: Model) -> None:
    """Give the learner a model's policy as it was in training, before it was sharpened."""
    setup, policy = learner.setup, learner.policy
    sharpen = model.about.get("recipe", {}).get("sharpen", 1)
    model = model.mapped(setup.feature_names, setup.action_names)
    *layers, (weights, biases) = model.layers
    learner.standardise()
    with torch.no_grad():
        policy.set_actor_layers((*layers, (weights / sharpen, biases / sharpen)))
        if policy.focus and model.focus:
            policy.focus.adopt(model.focus, sharpen)
