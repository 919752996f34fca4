"""Trains a model's `Focus`."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from meeplegym.agents.network.focus import MISSING, Cue, Focus, groups_of
from meeplegym.training.sparse import Rows, kernel, product

_GAIN = 4.0
"""Cues are few and small, so their weights must move faster than a dense layer's."""
_CUE_SPREAD, _ACTION_SPREAD, _FIRST_CONTEXT = 0.15, 0.05, 0.1
_Arrays = tuple[np.ndarray, np.ndarray, np.ndarray]
"""The values, columns and starts of sparse rows."""


@kernel
def _read_cues(observations: _Arrays, legal: _Arrays, table: _Arrays, one: int) -> _Arrays:
    """A row for each legal action, with its cues' values. The feature `one` is always 1."""
    values, features, bounds = observations
    _, actions, spans = legal
    places, cues, runs = table
    most = (runs[actions + 1] - runs[actions]).sum()
    found, columns = np.empty(most, np.float32), np.empty(most, np.int32)
    starts, dense = np.zeros(len(actions) + 1, np.int32), np.zeros(one + 1, np.float32)
    dense[one], end = 1, 0
    for row in range(len(bounds) - 1):
        for k in range(bounds[row], bounds[row + 1]):
            dense[features[k]] = values[k]
        for entry in range(spans[row], spans[row + 1]):
            for k in range(runs[actions[entry]], runs[actions[entry] + 1]):
                found[end], columns[end] = dense[places[k]], cues[k]
                end += found[end] != 0
            starts[entry + 1] = end
        dense[:one] = 0
    return found[:end], columns[:end], starts


class FocusHead(nn.Module):
    def __init__(
        self,
        cues: tuple[Cue, ...],
        features: Sequence[str],
        actions: Sequence[str],
        hidden: int,
        width: int,
    ) -> None:
        super().__init__()
        self.cues, self._one = cues, len(features)
        # An action's own weights are those of a last cue that is always 1.
        spreads = torch.tensor([_CUE_SPREAD] * len(cues) + [_ACTION_SPREAD] * len(actions))
        self.keys = nn.Parameter(torch.randn(len(spreads), width) * spreads[:, None])
        self.context = nn.Linear(hidden, 2 * width)
        self.context.weight.data *= _FIRST_CONTEXT
        self.context.bias.data.zero_()
        places, columns, starts = [], [], [0]
        for group in groups_of(cues, features, actions):
            for action, row in zip(group.actions, group.features, strict=True):
                places += [*row[row != MISSING], self._one]
                columns += [*group.cues[row != MISSING], len(cues) + action]
                starts.append(len(places))
        self._table = np.array(places), np.array(columns), np.array(starts)

    def forward(self, observations: Rows, legal: Rows, hidden: Tensor, rows: Tensor) -> Tensor:
        """`rows` has the row of each legal action."""
        seen, offered = ((each.data, each.indices, each.indptr) for each in (observations, legal))
        cues = Rows(_read_cues(seen, offered, self._table, self._one), (len(rows), len(self.keys)))
        shift, query = (part.index_select(0, rows) for part in self.context(hidden).chunk(2, 1))
        scores: Tensor = ((product(cues, self.keys * _GAIN) + shift).relu_() * query).sum(dim=1)
        return scores

    def exported(self, sharpen: float) -> Focus:
        keys = (self.keys * _GAIN).detach().numpy()
        scale = self._scale(sharpen)
        weights, biases = (x.detach().numpy().T * scale for x in self.context.parameters())
        return Focus(self.cues, keys[: len(self.cues)], keys[len(self.cues) :], weights, biases)

    def adopt(self, focus: Focus, sharpen: float) -> None:
        """The reverse of `exported`."""
        self.keys.copy_(torch.tensor(np.vstack([focus.cue_weights, focus.action_weights]) / _GAIN))
        self.context.weight.copy_(torch.tensor((focus.weights / self._scale(sharpen)).T))
        self.context.bias.copy_(torch.tensor(focus.biases / self._scale(sharpen)))

    def _scale(self, sharpen: float) -> np.ndarray:
        """Sharpening multiplies the query and leaves the shift."""
        return np.repeat(np.array([1, sharpen], np.float32), self.keys.shape[1])
