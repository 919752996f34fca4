"""The actor and critic that MaskablePPO trains."""

from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from torch import Tensor, nn

from meeplegym.agents.model import Layer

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
        weights = self.linear.weight * self.gain
        return weights, self.linear.bias - (weights * self.mean).sum(dim=1)

    def forward(self, observations: Tensor) -> Tensor:
        return torch.relu(nn.functional.linear(observations, *self.folded()))


def network(hidden: tuple[int, ...]) -> dict[str, Any]:
    """The `policy_kwargs` of any maskable policy with these layers."""
    return {
        "features_extractor_class": SharedLayer,
        "features_extractor_kwargs": {"width": hidden[0]},
        "net_arch": {"pi": list(hidden[1:]), "vf": [min(_CRITIC_WIDTH, hidden[0])]},
        "activation_fn": nn.ReLU,
    }


def has_bfloat16() -> bool:
    tests = ("_is_avx512_bf16_supported", "_is_amx_tile_supported")
    return any(getattr(torch.cpu, test, bool)() for test in tests)


class Policy(MaskableActorCriticPolicy):
    """Takes its softmax over the few legal actions, and not over the whole space."""

    features_extractor: SharedLayer
    precision = torch.float32

    def scores_and_values(self, observations: Tensor) -> tuple[Tensor, Tensor]:
        with torch.autocast("cpu", torch.bfloat16, enabled=self.precision == torch.bfloat16):
            actor, critic = self.mlp_extractor(self.features_extractor(observations))
            scores = self.action_net(actor)
        return scores, self.value_net(critic.float()).flatten()

    def evaluate_actions(
        self, obs: Any, actions: Tensor, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        scores, values = self.scores_and_values(obs)
        places = torch.from_numpy(np.flatnonzero(action_masks.numpy()))
        rows = places // scores.shape[1]
        legal, zeros = scores.flatten()[places].float(), torch.zeros(len(scores))
        highest = zeros.scatter_reduce(0, rows, legal.detach(), "amax", include_self=False)
        legal = legal - highest[rows]
        log_probs = legal - zeros.index_add(0, rows, legal.exp()).log()[rows]
        entropy = zeros.index_add(0, rows, -log_probs.exp() * log_probs)
        return values, log_probs[places % scores.shape[1] == actions[rows]], entropy

    def actor_layers(self) -> tuple[Layer, ...]:
        later = (
            m for m in (*self.mlp_extractor.policy_net, self.action_net) if isinstance(m, nn.Linear)
        )
        layers = [self.features_extractor.folded(), *((m.weight, m.bias) for m in later)]
        return tuple((w.detach().numpy().T.copy(), b.detach().numpy().copy()) for w, b in layers)
