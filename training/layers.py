"""Layers whose weights lie as a model's do: [inputs, outputs]."""

import math

import numpy as np
import torch
from torch import Tensor, nn

from meeplegym.agents.network.reading import Layer

_LEAST_SPREAD = 0.15
"""Keeps an input that is nearly always 0 from swamping the rest when it is not."""
RECTIFIED = math.sqrt(2)


def array(tensor: Tensor) -> np.ndarray:
    return tensor.detach().cpu().numpy().copy()


class Linear(nn.Module):
    def __init__(self, inputs: int, outputs: int, gain: float = RECTIFIED) -> None:
        super().__init__()
        spread = gain / math.sqrt(max(inputs, outputs))
        self.weights = nn.Parameter(torch.randn(inputs, outputs) * spread)
        self.biases = nn.Parameter(torch.zeros(outputs))

    def folded(self) -> tuple[Tensor, Tensor]:
        return self.weights, self.biases

    def forward(self, inputs: Tensor) -> Tensor:
        weights, biases = self.folded()
        return torch.addmm(biases, inputs, weights)

    def exported(self) -> Layer:
        weights, biases = self.folded()
        return array(weights), array(biases)


class Standardised(Linear):
    """It learns as if its inputs were standardised, but folds that into its weights."""

    mean: Tensor
    gain: Tensor

    def __init__(self, inputs: int, outputs: int, gain: float = RECTIFIED) -> None:
        super().__init__(inputs, outputs, gain)
        self.register_buffer("mean", torch.zeros(inputs))
        self.register_buffer("gain", torch.ones(inputs))

    def folded(self) -> tuple[Tensor, Tensor]:
        weights = self.weights * self.gain[:, None]
        return weights, self.biases - self.mean @ weights

    @torch.no_grad()
    def standardise(self, mean: np.ndarray, spread: np.ndarray, keep: bool) -> None:
        """With `keep`, the layer goes on giving the same results."""
        weights, biases = self.folded()
        self.mean.copy_(torch.from_numpy(mean))
        self.gain.copy_(torch.from_numpy(1 / np.maximum(spread, _LEAST_SPREAD)))
        if keep:
            self.weights.copy_(weights / self.gain[:, None])
            self.biases.copy_(biases + self.mean @ weights)
