"""Reads the tensors of a checkpoint in format 1, which lie as MaskablePPO's do."""

import re
from typing import Any

import torch

from meeplegym.training.stored import Tensors

_WIDEST_CRITIC = 128
_LAYERS = {
    "features_extractor.linear": "first",
    "features_extractor": "first",
    "mlp_extractor.value_net.0": "critic",
    "value_net": "values",
    "focus.context": "focus.context",
}
_PARTS = {"weight": "weights", "bias": "biases", "mean": "mean", "gain": "gain"}


def recipe(stored: dict[str, Any]) -> dict[str, Any]:
    """With how the run trained, for the settings that it does not name."""
    critic = min(_WIDEST_CRITIC, stored["hidden"][0])
    return {"critic": critic, "focus": 0, "reader": 0, "observation": "default", "keep": 1} | stored


def migrated(old: Tensors, cues: int) -> Tensors:
    new = {}
    for key, tensor in old.items():
        name, _, moment = key.partition("/")
        layer, _, part = name.rpartition(".")
        if hidden := re.fullmatch(r"mlp_extractor\.policy_net\.(\d+)", layer):
            new[f"hidden.{int(hidden[1]) // 2}.{_PARTS[part]}/{moment}"] = tensor.t()
        elif layer in _LAYERS:
            if layer == "value_net" and tensor.ndim:
                tensor = torch.cat([torch.zeros_like(tensor), tensor])  # the head for wins is new
            new[f"{_LAYERS[layer]}.{_PARTS[part]}/{moment}"] = tensor.t()
        elif name == "focus.keys":
            new[f"focus.cues/{moment}"] = tensor[:cues] if tensor.ndim else tensor.clone()
        elif name == "action_net.weight":
            if tensor.ndim:
                keys = [old[f"focus.keys/{moment}"][cues:]] if "focus.keys/value" in old else []
                tensor = torch.column_stack([tensor, old[f"action_net.bias/{moment}"], *keys])
            new[f"actions/{moment}"] = tensor
    return {key: tensor.contiguous() for key, tensor in new.items()}
