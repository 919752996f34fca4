"""The part of a model that looks at what an action names.

A perceptron must learn for each region apart that its yields bear on picking it. Here the
features that carry an action's label, its cues, go through weights that all actions of its kind
share, and the perceptron's last hidden layer says what to look for in them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

Cue = tuple[str, str]
"""A kind of action, and a feature's name with `LABEL` where the action's label goes."""
LABEL = "<>"
MISSING = -1


def _labels_by_kind(actions: Sequence[str]) -> dict[str, dict[int, str]]:
    kinds: dict[str, dict[int, str]] = {}
    for action, name in enumerate(actions):
        kind, _, label = name.partition(":")
        kinds.setdefault(kind, {})[action] = label
    return kinds


@dataclass(frozen=True, eq=False)
class Group:
    """The actions of one kind, which stand side by side, and their cues."""

    actions: range
    cues: np.ndarray
    features: np.ndarray
    """[action, cue]: a place in the observation, or `MISSING`."""


@lru_cache(maxsize=16)
def groups_of(
    cues: tuple[Cue, ...], features: tuple[str, ...], actions: tuple[str, ...]
) -> list[Group]:
    places, groups = {name: place for place, name in enumerate(features)}, []
    for kind, labels in _labels_by_kind(actions).items():
        own = [number for number, cue in enumerate(cues) if cue[0] == kind]
        table = [
            [places.get(cues[number][1].replace(LABEL, label), MISSING) for number in own]
            for label in labels.values()
        ]
        first = min(labels)
        span = range(first, first + len(labels))
        if list(span) != list(labels):
            raise ValueError(f"its {kind} actions do not stand together")
        groups.append(Group(span, np.array(own, np.int64), np.array(table, np.int64)))
    return groups


@dataclass(frozen=True, eq=False)
class Focus:
    """Adds `relu(action_weights + shift + cues @ cue_weights) . query` to an action's score."""

    cues: tuple[Cue, ...]
    cue_weights: np.ndarray
    """[cues, width]"""
    action_weights: np.ndarray
    """[actions, width]"""
    weights: np.ndarray
    """[last hidden layer, 2 x width]: with the biases, gives a shift and then a query."""
    biases: np.ndarray


TENSORS = ("cue_weights", "action_weights", "weights", "biases")
