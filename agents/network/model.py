"""A model: a network's weights, with the names of the features and actions that they are for."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from meeplegym.agents.network.focus import Focus, Group, groups_of
from meeplegym.agents.network.reading import Layer, Reader, patterns_of, places_of
from meeplegym.envs.core.recollection import COMMON_FEATURES, HEARD
from meeplegym.envs.core.records import NONE
from meeplegym.envs.runtime.setup import Setup

ACTIVATIONS = ("relu", "tanh")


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
    critic: tuple[Layer, ...] = ()
    """From the first hidden layer. Its first output is the logit of the seat's chance to win."""
    reader: Reader | None = None

    @cached_property
    def groups(self) -> list[Group]:
        return groups_of(self.focus.cues if self.focus else (), self.features, self.actions)

    def mapped(self, features: tuple[str, ...], actions: tuple[str, ...]) -> "Model":
        """The model for other spaces. It ignores new features and gives new actions the mean."""
        if (features, actions) == (self.features, self.actions):
            return self
        layers, focus = list(self.layers), self.focus
        weights, biases = layers[0]
        padded = np.vstack([weights, np.zeros_like(weights[:1])])
        layers[0] = padded[places_of(features, self.features)], biases
        weights, biases = layers[-1]
        layers[-1] = self._rows_for(actions, weights.T).T, self._rows_for(actions, biases)
        if focus:
            focus = replace(focus, action_weights=self._rows_for(actions, focus.action_weights))
        return replace(self, features=features, actions=actions, layers=tuple(layers), focus=focus)

    def _rows_for(self, actions: tuple[str, ...], known: np.ndarray) -> np.ndarray:
        places = places_of(actions, self.actions)
        kinds = np.array([name.partition(":")[0] for name in self.actions])
        rows: np.ndarray = known[places]
        for new in np.flatnonzero(places == NONE):
            kind = actions[new].partition(":")[0]
            # A new card is played by its traits alone.
            read = self.reader and any(
                p.startswith(f"{kind}:") for p in self.reader.actions.patterns
            )
            alike = kinds == kind
            rows[new] = 0 if read else known[alike if alike.any() else ~alike].mean(axis=0)
        return rows

    @cached_property
    def fields(self) -> frozenset[str]:
        return frozenset(name.partition(":")[0] for name in self.features)

    @property
    def hears(self) -> bool:
        return HEARD.name in self.fields

    def reads_full(self, setup: Setup) -> bool:
        """Whether it has weights for features that only the full observation shows."""
        fields = *setup.game.features, *COMMON_FEATURES
        return any(field.full and field.name in self.fields for field in fields)

    def folded(self, setup: Setup) -> "Model":
        """A model without a reader that plays this set-up's pack as this one does."""
        seen = setup.full if self.reads_full(setup) else setup.default
        model, reader = self.mapped(seen.feature_names, seen.action_names), self.reader
        if reader is None:
            return model
        cards, layers, focus = seen.cards, list(model.layers), model.focus
        embeddings = reader.embedded(cards)
        patterns = patterns_of(model.features, cards.of_features, cards)
        added = reader.features.rows(patterns, embeddings[cards.of_features])
        layers[0] = layers[0][0] + added, layers[0][1] + reader.first_biases(cards)
        patterns = patterns_of(model.actions, cards.of_actions, cards)
        added, width = (
            reader.actions.rows(patterns, embeddings[cards.of_actions]),
            len(layers[-1][0]),
        )
        layers[-1] = layers[-1][0] + added[:, :width].T, layers[-1][1] + added[:, width]
        if focus:
            focus = replace(focus, action_weights=focus.action_weights + added[:, width + 1 :])
        return replace(model, layers=tuple(layers), focus=focus, reader=None)
