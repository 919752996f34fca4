"""Trains a model's `Focus`."""

import numpy as np
import torch
from torch import Tensor, nn

from meeplegym.agents.network.focus import MISSING, Focus, groups_of
from meeplegym.training.layers import Linear, array
from meeplegym.training.names import Names
from meeplegym.training.sparse import Rows, Sparse, kernel

KEY_GAIN = 4.0
"""Cues are few and small, so their weights must move faster than a dense layer's."""
_CUE_SPREAD, ACTION_SPREAD, _FIRST_CONTEXT = 0.15, 0.05, 0.06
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
        for k in range(bounds[row], bounds[row + 1]):
            dense[features[k]] = 0
    return found[:end], columns[:end], starts


class FocusHead(nn.Module):
    def __init__(self, names: Names, hidden: int, width: int) -> None:
        super().__init__()
        self.names = names
        self.cues = nn.Parameter(torch.randn(len(names.cues), width) * _CUE_SPREAD)
        self.context = Linear(hidden, 2 * width, _FIRST_CONTEXT)
        # An action's own keys are those of a last cue that is always 1.
        places, columns, starts = [], [], [0]
        for group in groups_of(names.cues, names.features, names.actions):
            for action, row in zip(group.actions, group.features, strict=True):
                places += [*row[row != MISSING], len(names.features)]
                columns += [*group.cues[row != MISSING], len(names.cues) + action]
                starts.append(len(places))
        self._table = np.array(places), np.array(columns), np.array(starts)

    def forward(
        self,
        ops: Sparse,
        observations: Rows,
        legal: Rows,
        rows: Tensor,
        hidden: Tensor,
        own: Tensor,
    ) -> Tensor:
        """`rows` has the row of each legal action, and `own` each action's keys."""
        seen, offered = ((each.data, each.indices, each.indptr) for each in (observations, legal))
        keys = torch.cat([self.cues, own]) * KEY_GAIN
        found = _read_cues(seen, offered, self._table, len(self.names.features))
        cues = ops.product(Rows(found, (len(rows), len(keys))), keys)
        shift, query = (part.index_select(0, rows) for part in self.context(hidden).chunk(2, 1))
        scores: Tensor = ((cues + shift).relu_() * query).sum(dim=1)
        return scores

    def exported(self, action_weights: np.ndarray, sharpen: float) -> Focus:
        weights, biases = (
            x * context_scale(self.cues.shape[1], sharpen) for x in self.context.exported()
        )
        return Focus(self.names.cues, array(self.cues) * KEY_GAIN, action_weights, weights, biases)


def context_scale(width: int, sharpen: float) -> np.ndarray:
    """Sharpening multiplies the query and leaves the shift."""
    return np.repeat(np.array([1, sharpen], np.float32), width)
