"""The actor and the critic, in torch. They give what the kernel gives for the model they export."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from meeplegym.agents.network.kernel import WIN_HEAD
from meeplegym.agents.network.model import Model
from meeplegym.envs.runtime.setup import Setup
from meeplegym.training.focus import ACTION_SPREAD, KEY_GAIN, FocusHead
from meeplegym.training.layers import Linear, Standardised, array
from meeplegym.training.names import Names, observed
from meeplegym.training.reader import CardReader, Deck
from meeplegym.training.recipe import Recipe
from meeplegym.training.recording import RETURN_HEAD
from meeplegym.training.sparse import Rows, Sparse, row_numbers

_FIRST_SCORES = 0.01


class Outputs(NamedTuple):
    log_probs: Tensor
    """Of the legal actions, row after row."""
    rows: Tensor
    """The row of each of those."""
    values: Tensor
    win_logits: Tensor


def action_scale(hidden: int, focus: int, sharpen: float) -> np.ndarray:
    """From the columns of `Policy.actions` to a model's."""
    return np.array([sharpen] * (hidden + 1) + [KEY_GAIN] * focus, np.float32)


class Policy(nn.Module):
    """The first layer does most of the work, so the actor and the critic share it."""

    ops = Sparse()
    in_bfloat16 = False

    def __init__(self, setup: Setup, recipe: Recipe, names: Names) -> None:
        super().__init__()
        self.game, self.names = setup.game.name, names
        first, last, actions = recipe.hidden[0], recipe.hidden[-1], len(names.actions)
        self.first = Standardised(len(names.features), first)
        self.hidden = nn.ModuleList(Linear(*sizes) for sizes in pairwise(recipe.hidden))
        self._columns = last, 1, recipe.focus
        spreads = np.repeat(
            np.array([_FIRST_SCORES * last**-0.5, 0, ACTION_SPREAD], np.float32), self._columns
        )
        self.actions = nn.Parameter(torch.randn(actions, len(spreads)) * torch.from_numpy(spreads))
        """A row for each action: its weights, its bias, and its keys for the focus."""
        self.critic = Linear(first, recipe.critic)
        self.values = Linear(recipe.critic, RETURN_HEAD + 1, gain=0.1)
        self.focus = FocusHead(names, last, recipe.focus) if recipe.focus else None
        self.reader = None
        if names.traits:
            seen = observed(setup, recipe)
            self.reader = CardReader(names, seen, recipe.reader, first, len(spreads))

    def folded(self, deck: Deck | None) -> tuple[Tensor, Tensor, Tensor]:
        """The first layer's weights and biases, and the actions' rows."""
        own = *self.first.folded(), self.actions
        return self.reader(self.ops, deck, *own) if self.reader else own

    def forward(self, observations: Rows, legal: Rows, deck: Deck | None) -> Outputs:
        ops, (weights, biases, actions) = self.ops, self.folded(deck)
        shared = hidden = (ops.product(observations, weights) + biases).relu_()
        with torch.autocast(ops.device.type, torch.bfloat16, enabled=self.in_bfloat16):
            for layer in self.hidden:
                hidden = layer(hidden).relu_()
            critic = self.critic(shared).relu_()
        hidden, rows = hidden.float(), ops.tensor(row_numbers(legal))
        weights, biases, keys = torch.split(actions, list(self._columns), dim=1)
        scores = ops.sampled_product(legal, hidden, weights)
        scores = scores + biases.flatten().index_select(0, ops.tensor(legal.indices))
        if self.focus:
            scores = scores + self.focus(ops, observations, legal, rows, hidden, keys)
        zeros = scores.new_zeros(len(hidden))
        highest = zeros.scatter_reduce(0, rows, scores.detach(), "amax", include_self=False)
        scores = scores - highest.index_select(0, rows)
        log_probs = scores - zeros.index_add(0, rows, scores.exp()).log().index_select(0, rows)
        values = self.values(critic.float())
        return Outputs(log_probs, rows, values[:, RETURN_HEAD], values[:, WIN_HEAD])

    def hold_actor(self, held: bool) -> None:
        """While it is held, only the critic's own layers learn."""
        self.requires_grad_(not held)
        self.critic.requires_grad_(True)
        self.values.requires_grad_(True)

    @torch.no_grad()
    def playing(self, deck: Deck | None, sharpen: float = 1) -> Model:
        """The model for a rollout, with the deck folded in."""
        weights, biases, actions = map(array, self.folded(deck))
        return self._model(weights, biases, actions, sharpen)

    @torch.no_grad()
    def model(self, sharpen: float, about: dict[str, Any]) -> Model:
        (weights, biases), reader = self.first.exported(), None
        if self.reader:
            last, _, focus = self._columns
            reader, constant = self.reader.exported(action_scale(last, focus, sharpen))
            biases += constant
        actions = array(self.actions)
        return self._model(weights, biases, actions, sharpen, about=about, reader=reader)

    def _model(
        self,
        first: np.ndarray,
        biases: np.ndarray,
        actions: np.ndarray,
        sharpen: float,
        **more: Any,
    ) -> Model:
        last, _, width = self._columns
        actions = actions * action_scale(last, width, sharpen)
        hidden: Any = self.hidden
        scores = actions[:, :last].T, actions[:, last]
        layers = (first, biases), *(layer.exported() for layer in hidden), scores
        focus = self.focus.exported(actions[:, last + 1 :], sharpen) if self.focus else None
        critic = self.critic.exported(), self.values.exported()
        names = self.names.features, self.names.actions
        return Model(self.game, *names, layers, focus=focus, critic=critic, **more)
