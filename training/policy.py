"""The actor and critic that MaskablePPO trains."""

from typing import Any, NamedTuple

import numpy as np
import torch
from gymnasium import spaces
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from torch import Tensor, nn

from meeplegym.agents.network.reading import Layer
from meeplegym.training.focus import FocusHead
from meeplegym.training.sparse import Rows, product, row_numbers, sampled_product

_CRITIC_WIDTH = 128
_LEAST_SPREAD = 0.15
"""Keeps a feature that is nearly always 0 from swamping the rest when it is not."""


class SharedLayer(BaseFeaturesExtractor):
    """The first layer does most of the work, so the actor and the critic share it.

    It learns as if its inputs were standardised, but folds that into its weights.
    """

    mean: Tensor
    gain: Tensor

    def __init__(self, observation_space: spaces.Box, width: int) -> None:
        super().__init__(observation_space, width)
        self.linear = nn.Linear(observation_space.shape[0], width)
        self.register_buffer("mean", torch.zeros(observation_space.shape))
        self.register_buffer("gain", torch.ones(observation_space.shape))

    def standardise(self, observations: Tensor) -> None:
        self.mean = observations.mean(dim=0)
        self.gain = 1 / observations.std(dim=0).clamp(min=_LEAST_SPREAD)

    def folded(self) -> tuple[Tensor, Tensor]:
        """Weights [features, width] and biases."""
        weights = self.linear.weight * self.gain
        return weights.T.contiguous(), self.linear.bias - weights @ self.mean

    def unfold(self, weights: Tensor, biases: Tensor) -> None:
        """The reverse of `folded`."""
        self.linear.weight.copy_(weights.T / self.gain)
        self.linear.bias.copy_(biases + self.mean @ weights)

    def forward(self, observations: Tensor) -> Tensor:
        weights, biases = self.folded()
        return torch.addmm(biases, observations, weights).relu()


def network(hidden: tuple[int, ...]) -> dict[str, Any]:
    """The `policy_kwargs` of any maskable policy with these layers."""
    return {
        "features_extractor_class": SharedLayer,
        "features_extractor_kwargs": {"width": hidden[0]},
        "net_arch": {"pi": list(hidden[1:]), "vf": [min(_CRITIC_WIDTH, hidden[0])]},
        "activation_fn": nn.ReLU,
    }


class Choices(NamedTuple):
    """What a minibatch gives the policy in place of masks."""

    legal: Rows
    taught: np.ndarray
    """The heuristic's actions, if it was asked."""


class Policy(MaskableActorCriticPolicy):
    """Reads only the features that are not 0, and scores only the legal actions."""

    features_extractor: SharedLayer
    precision = torch.float32
    entropy, guidance = 1.0, 0.0
    """The weights of the two parts of the bonus."""

    def __init__(self, *args: Any, focus: FocusHead | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.focus = focus
        if focus:
            self.optimizer.add_param_group({"params": list(focus.parameters())})

    def scores_and_values(
        self, observations: Rows, legal: Rows, first_layer: tuple[Tensor, Tensor] | None = None
    ) -> tuple[Tensor, Tensor]:
        """The scores are those of the legal actions, row after row."""
        weights, biases = first_layer or self.features_extractor.folded()
        shared = (product(observations, weights) + biases).relu_()
        with torch.autocast("cpu", torch.bfloat16, enabled=self.precision == torch.bfloat16):
            actor, critic = self.mlp_extractor(shared)
        head: Any = self.action_net
        actor = actor.float()
        scores = sampled_product(legal, actor, head.weight)
        if self.focus:
            scores = scores + self.focus(
                observations, legal, actor, torch.from_numpy(row_numbers(legal))
            )
        scores = scores + head.bias.index_select(0, torch.from_numpy(legal.indices))
        return scores, self.value_net(critic.float()).flatten()

    def evaluate_actions(
        self, obs: Any, actions: Tensor, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Values, log probabilities, and the bonus that MaskablePPO takes for the entropy."""
        legal, taught = action_masks
        scores, values = self.scores_and_values(obs, legal)
        rows = row_numbers(legal)
        own, zeros = torch.from_numpy(rows), torch.zeros(len(values))
        highest = np.maximum.reduceat(scores.detach().numpy(), legal.indptr[:-1])
        scores = scores - torch.from_numpy(highest[rows])
        log_probs = scores - zeros.index_add(0, own, scores.exp()).log().index_select(0, own)

        def log_probs_of(chosen: np.ndarray) -> Tensor:
            places = np.flatnonzero(legal.indices == chosen[rows])
            return log_probs.index_select(0, torch.from_numpy(places))

        bonus = self.entropy * zeros.index_add(0, own, -log_probs.exp() * log_probs)
        if self.guidance:
            bonus = bonus + self.guidance * log_probs_of(taught)
        return values, log_probs_of(actions.numpy()), bonus

    def _later_layers(self) -> list[nn.Linear]:
        actor = *self.mlp_extractor.policy_net, self.action_net
        return [module for module in actor if isinstance(module, nn.Linear)]

    def actor_layers(self) -> tuple[Layer, ...]:
        later = ((module.weight.T, module.bias) for module in self._later_layers())
        layers = [self.features_extractor.folded(), *later]
        return tuple((w.detach().numpy().copy(), b.detach().numpy().copy()) for w, b in layers)

    def set_actor_layers(self, layers: tuple[Layer, ...]) -> None:
        first, *later = ((torch.tensor(w), torch.tensor(b)) for w, b in layers)
        self.features_extractor.unfold(*first)
        for module, (weights, biases) in zip(self._later_layers(), later, strict=True):
            module.weight.copy_(weights.T)
            module.bias.copy_(biases)

    def hold_actor(self, held: bool) -> None:
        """While it is held, only the critic's own layers learn."""
        self.requires_grad_(not held)
        self.mlp_extractor.value_net.requires_grad_(True)
        self.value_net.requires_grad_(True)
