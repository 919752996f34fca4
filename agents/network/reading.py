"""The part of a model that reads cards: weights that come from a card's traits, not its id.

Each feature or action about a card gets `own + embedding[card] @ shared[pattern]`, where a pattern
is its name with the card left out, such as `hand:<>`. For one pack that sum is an ordinary matrix,
so reading costs nothing in play.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from meeplegym.agents.network.focus import LABEL
from meeplegym.envs.core.records import NONE
from meeplegym.envs.runtime.cards import Cards

Layer = tuple[np.ndarray, np.ndarray]
"""Weights [inputs, outputs] and biases."""


def places_of(wanted: Sequence[str], known: Sequence[str]) -> np.ndarray:
    places = {name: place for place, name in enumerate(known)}
    return np.array([places.get(name, NONE) for name in wanted], np.int64)


def patterns_of(names: Sequence[str], about: np.ndarray, cards: Cards) -> list[str]:
    """Each feature's or action's pattern, or "" if it is about no card."""
    patterns = [""] * len(names)
    for index in np.flatnonzero(about[: len(names)] != NONE).tolist():
        field, *labels = names[index].split(":")
        labels[labels.index(cards.names[about[index]].partition(".")[2])] = LABEL
        patterns[index] = ":".join((field, *labels))
    return patterns


def columns(values: np.ndarray, names: Sequence[str], wanted: Sequence[str]) -> np.ndarray:
    """The named columns of some traits. One that the schema lacks is 0."""
    places = places_of(wanted, names)
    found: np.ndarray = np.append(values, np.zeros((*values.shape[:-1], 1)), -1)[..., places]
    return found.astype(np.float32)


class Shared(NamedTuple):
    patterns: tuple[str, ...]
    weights: np.ndarray
    """[patterns, embedding, outputs]"""

    def rows(self, patterns: Sequence[str], embeddings: np.ndarray) -> np.ndarray:
        """What each feature or action gets, given its pattern and its card's embedding."""
        places = places_of(patterns, self.patterns)
        rows = np.zeros((len(patterns), self.weights.shape[2]), np.float32)
        for place in np.unique(places[places != NONE]):
            rows[places == place] = embeddings[places == place] @ self.weights[place]
        return rows


@dataclass(frozen=True, eq=False)
class Reader:
    traits: tuple[str, ...]
    embedding: tuple[Layer, ...]
    """A perceptron from those traits, with a ReLU between its layers."""
    features: Shared
    """Its outputs are the first layer's units."""
    actions: Shared
    """Its outputs are the last layer's weights, then its bias, then the pointer head's keys."""
    settings: tuple[str, ...]
    setting_weights: np.ndarray
    """[settings, units of the first layer]"""

    def embedded(self, cards: Cards) -> np.ndarray:
        """A row for each card, and a last row of zeros for no card."""
        values = columns(cards.traits, cards.trait_names, self.traits)
        for number, (weights, biases) in enumerate(self.embedding):
            values = (np.maximum(values, 0) if number else values) @ weights + biases
        return np.vstack([values, np.zeros((1, values.shape[1]), np.float32)])

    def first_biases(self, cards: Cards) -> np.ndarray:
        settings = columns(cards.setting_traits, cards.setting_trait_names, self.settings)
        biases: np.ndarray = settings @ self.setting_weights
        return biases
