"""A network as it is stored: tensors with named rows, which any policy of its shape can take up."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from meeplegym.agents.network.reading import places_of
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.core.records import NONE
from meeplegym.training.learner import Learner
from meeplegym.training.names import Names

VALUE = "value"
Tensors = dict[str, Tensor]
"""`PARAMETER/value`, and `PARAMETER/MOMENT` for the optimiser's state."""
_STANDARDISED = {"first": "features", "reader.traits": "traits", "reader.settings": "settings"}
_ROWS = {
    **{f"{k}.{part}": v for k, v in _STANDARDISED.items() for part in ("weights", "mean", "gain")},
    "actions": "actions",
    "focus.cues": "cues",
    "reader.features.weights": "feature_patterns",
    "reader.actions.weights": "action_patterns",
}
"""Which of the `Names` a tensor's rows have."""


@dataclass(frozen=True)
class Stored:
    names: Names
    tensors: Tensors

    def has(self, parameter: str) -> bool:
        return f"{parameter}/{VALUE}" in self.tensors


def stored_of(learner: Learner) -> Stored:
    tensors = {f"{name}/{VALUE}": x for name, x in learner.policy.state_dict().items()}
    for name, parameter in learner.policy.named_parameters():
        moments = learner.optimizer.state.get(parameter, {})
        tensors |= {f"{name}/{key}": moment for key, moment in moments.items()}
    return Stored(learner.names, {name: x.cpu().contiguous() for name, x in tensors.items()})


def restore(learner: Learner, stored: Stored) -> None:
    """Rows are found by name, and a new one has no effect. A part that is not stored stays."""
    for name, target in learner.policy.state_dict(keep_vars=True).items():
        if not stored.has(name):
            continue
        own = {
            k.rpartition("/")[2]: x for k, x in stored.tensors.items() if k.startswith(f"{name}/")
        }
        if axis := _ROWS.get(name):
            known, wanted = getattr(stored.names, axis), getattr(learner.names, axis)
            usual = target.data if name.endswith((".mean", ".gain")) else None
            own = {key: _by_name(x, known, wanted, usual) for key, x in own.items()}
        if own[VALUE].shape != target.shape:
            raise InputError(f"the stored network does not fit this one: {name} has another shape")
        target.data.copy_(own.pop(VALUE))
        if own:
            learner.optimizer.state[target] = {k: x.to(target.device) for k, x in own.items()}


def _by_name(tensor: Tensor, known: Any, wanted: Any, usual: Tensor | None) -> Tensor:
    if not tensor.ndim:
        return tensor
    if len(tensor) != len(known):
        raise InputError(
            "the game's spaces differ from this checkpoint's, so it cannot train on. "
            "Its model file still plays, and a new run can --start-from it"
        )
    places = torch.from_numpy(places_of(wanted, known))
    rows = torch.zeros(len(wanted), *tensor.shape[1:]) if usual is None else usual.cpu().clone()
    rows[places != NONE] = tensor[places[places != NONE]]
    return rows
