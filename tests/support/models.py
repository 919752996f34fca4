"""Models with random weights, of any format, and any model's raw scores."""

from itertools import pairwise

import numpy as np

from meeplegym.agents.network.focus import Focus
from meeplegym.agents.network.layout import Weights
from meeplegym.agents.network.model import Model
from meeplegym.agents.network.reading import Reader, Shared, patterns_of
from meeplegym.api import set_up
from meeplegym.envs.runtime.engine import Mode


def random_model(game, hidden, activation="relu", focus=0, critic=None, embedding=0, **options):
    setup, luck = set_up(game, **options), np.random.default_rng(0)
    features, actions, cards = setup.feature_names, setup.action_names, setup.cards

    def weights(*shape):
        return (luck.normal(size=shape) / np.sqrt(max(4, *shape[-2:-1], 0))).astype(np.float32)

    def layers(*sizes):
        return tuple((weights(a, b), weights(b)) for a, b in pairwise(filter(None, sizes)))

    def shared(names, about, width):
        patterns = tuple(sorted(set(patterns_of(names, about, cards)) - {""}))
        return Shared(patterns, weights(len(patterns), embedding, width))

    parts = {}
    if focus:
        cues = ("card", "hand:<>"), ("card", "discards:<>"), ("pass", "turn")
        context = layers(hidden[-1], 2 * focus)[0]
        parts["focus"] = Focus(cues, weights(3, focus), weights(len(actions), focus), *context)
    if critic is not None:
        parts["critic"] = layers(hidden[0], critic, 2)
    if embedding:
        parts["reader"] = Reader(
            cards.trait_names[::-1],
            layers(len(cards.trait_names), 12, embedding),
            shared(features, cards.of_features, hidden[0]),
            shared(actions, cards.of_actions, hidden[-1] + 1 + focus),
            cards.setting_trait_names,
            weights(len(cards.setting_trait_names), hidden[0]),
        )
    network = layers(len(features), *hidden, len(actions))
    return Model(setup.game.name, features, actions, network, activation, **parts)


def scores_of(model, observations, mode=Mode.FAST):
    """Of every action, for one observation or for rows of them."""
    table = np.atleast_2d(observations)
    scores = np.zeros((len(table), len(model.actions)), np.float32)
    Weights(model).run(table, np.ones(scores.shape, np.int8), mode=mode, scores=scores)
    return scores.reshape(*observations.shape[:-1], -1)
