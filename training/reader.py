"""Trains a model's `Reader`: the weights that come from a card's traits."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from meeplegym.agents.network import reading
from meeplegym.agents.network.reading import columns, patterns_of, places_of
from meeplegym.envs.core.records import NONE
from meeplegym.envs.runtime.cards import Cards
from meeplegym.envs.runtime.setup import Setup
from meeplegym.training.layers import Linear, Standardised, array
from meeplegym.training.names import Names
from meeplegym.training.sparse import Rows, Sparse

_WIDER = 4
"""Than the embedding, the layer before it."""


class Deck(NamedTuple):
    """One variant of the pack, as the network reads it in one rollout."""

    traits: Rows
    settings: np.ndarray
    known: np.ndarray | None = None
    """1 for each card that keeps the weights of its id, and a last 1 for no card."""


class Shared(nn.Module):
    """Adds `embedding[card] @ weights[pattern]` to the rows that are about a card."""

    rows: Tensor
    cards: Tensor

    def __init__(
        self, patterns: Sequence[str], found: Sequence[str], about: np.ndarray, *shape: int
    ) -> None:
        """`found` and `about` have each row's pattern and card."""
        super().__init__()
        self.weights = nn.Parameter(torch.zeros(len(patterns), *shape))
        self.about, places = about, places_of(found, patterns)
        rows = np.argsort(places, kind="stable")[(places == NONE).sum() :]
        self.register_buffer("rows", torch.from_numpy(rows), persistent=False)
        self.register_buffer("cards", torch.from_numpy(about[rows]), persistent=False)
        self._runs = [(len(list(run)), size) for size, run in groupby(np.bincount(places[rows]))]

    def forward(self, own: Tensor, embeddings: Tensor, known: Tensor | None) -> Tensor:
        if not self._runs:
            return own
        cards = torch.split(embeddings.index_select(0, self.cards), [n * x for n, x in self._runs])
        weights = torch.split(self.weights, [count for count, _ in self._runs])
        added = [
            torch.bmm(part.view(len(shared), -1, part.shape[1]), shared).flatten(0, 1)
            for part, shared in zip(cards, weights, strict=True)
        ]
        own = own if known is None else own * known[self.about, None]
        return own.index_add(0, self.rows, torch.cat(added))


class CardReader(nn.Module):
    """It begins with no effect, so it can be added to a network that is trained already."""

    def __init__(self, names: Names, seen: Setup, size: int, first: int, last: int) -> None:
        super().__init__()
        self.names, cards = names, seen.cards
        self.traits = Standardised(len(names.traits), _WIDER * size)
        self.embedding = Linear(_WIDER * size, size, gain=1)
        self.settings = Standardised(len(names.settings), first, gain=0)
        places = places_of(names.features, seen.feature_names)
        found = np.array(patterns_of(seen.feature_names, cards.of_features, cards))[places].tolist()
        about = cards.of_features[places]
        self.features = Shared(names.feature_patterns, found, about, size, first)
        found = patterns_of(names.actions, cards.of_actions, cards)
        self.actions = Shared(names.action_patterns, found, cards.of_actions.copy(), size, last)

    def deck(self, cards: Cards) -> Deck:
        traits = columns(cards.traits, cards.trait_names, self.names.traits)
        settings = columns(cards.setting_traits, cards.setting_trait_names, self.names.settings)
        return Deck(Rows(traits), settings[None])

    def standardise(self, cards: Cards, keep: bool) -> None:
        deck = self.deck(cards)
        traits = deck.traits.toarray()
        self.traits.standardise(traits.mean(axis=0), traits.std(axis=0), keep)
        self.settings.standardise(deck.settings[0], np.zeros_like(deck.settings[0]), keep)

    def forward(
        self, ops: Sparse, deck: Deck, features: Tensor, biases: Tensor, actions: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """The first layer's weights and biases, and the actions' weights, for one deck."""
        weights, shifts = self.traits.folded()
        embeddings = self.embedding((ops.product(deck.traits, weights) + shifts).relu_())
        embeddings = embeddings * self.scale
        known = None if deck.known is None else ops.tensor(deck.known)
        return (
            self.features(features, embeddings, known),
            biases + self.settings(ops.tensor(deck.settings))[0],
            self.actions(actions, embeddings, known),
        )

    @property
    def scale(self) -> float:
        """All of an embedding's numbers move a row at once, so each must be small."""
        return float(len(self.embedding.biases) ** -0.5)

    def exported(self, action_scale: np.ndarray) -> tuple[reading.Reader, np.ndarray]:
        """With what it adds to the first layer's biases in every pack."""
        weights, biases = self.embedding.exported()
        setting_weights, constant = self.settings.exported()
        names = self.names
        reader = reading.Reader(
            names.traits,
            (self.traits.exported(), (weights * self.scale, biases * self.scale)),
            reading.Shared(names.feature_patterns, array(self.features.weights)),
            reading.Shared(names.action_patterns, array(self.actions.weights) * action_scale),
            names.settings,
            setting_weights,
        )
        return reader, constant
