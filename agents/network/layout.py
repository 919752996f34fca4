"""Lays a model's weights out in memory as the kernel reads them, and calls it on arrays."""

import math
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from meeplegym.agents.network import kernel, lookahead
from meeplegym.agents.network.focus import MISSING
from meeplegym.agents.network.kernel import Dense, Heads, Network, Rows
from meeplegym.agents.network.model import Model
from meeplegym.agents.network.reading import Layer
from meeplegym.envs.compiler.program import Entry
from meeplegym.envs.core.content import ContentBase
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.core.floats import TILE
from meeplegym.envs.core.intrinsics import address_of
from meeplegym.envs.core.limits import MAX_OPTIONS
from meeplegym.envs.core.state import StateBase
from meeplegym.envs.runtime.engine import Mode, Unit

_LARGEST_WORK = 700 << 10
"""Bytes. The kernel works on the stack, which on Windows is 1 MiB."""
_LINE = 64
_TOTAL_BITS = 30


@cache
def kernel_unit(mode: Mode = Mode.FAST) -> Unit:
    """It runs unchecked whatever a game's engine, as `Weights` has checked all that it reads."""
    positions = kernel.choose, kernel.choose_by_key, kernel.choose_with_chance, kernel.weigh
    table = {
        f.__name__: Entry(f, (), StateBase, ContentBase) for f in (*positions, lookahead.search)
    }
    table["run_rows"] = Entry(kernel.run_rows, (), Rows, Network)
    return Unit("the network", table, mode, cached=True, origin=__name__)


def _tiled(size: int) -> int:
    return max(TILE, size + -size % TILE)


def _padded(array: np.ndarray, *shape: int) -> np.ndarray:
    return np.pad(array, [(0, new - old) for new, old in zip(shape, array.shape, strict=True)])


class Weights:
    """A model without a reader, ready to run. It never changes, so threads share it."""

    def __init__(self, model: Model) -> None:
        assert model.reader is None, "a model that reads cards is folded first"
        if max(len(model.layers), len(model.critic)) > kernel.MAX_LAYERS:
            raise InputError(f"a model has at most {kernel.MAX_LAYERS} layers")
        self.model = model
        self._arrays: list[np.ndarray] = []
        network = self.network = Network()
        network.features, network.actions = len(model.features), len(model.actions)
        network.room, network.tanh = _tiled(network.features), model.activation == "tanh"
        layers = list(model.layers)
        if len(layers) > 1:
            # A power of two, so that no feature from -1 to 1 can overflow the whole-number sums.
            weights, biases = layers[0]
            most = max(1, np.abs(weights).sum(axis=0, dtype=np.float64).max())
            network.unit = 2.0 ** (math.ceil(math.log2(most)) - _TOTAL_BITS)
            layers[0] = weights / network.unit, biases
        self._chain(network.hidden, network.scores, layers)
        if model.critic:
            self._chain(network.critic, network.values, model.critic)
        if model.focus:
            self._pointer_head(model)
        dense = *network.hidden, *network.critic, network.context
        sizes = *(layer.width for layer in dense), network.cues.inputs, network.actions + 1
        network.widest = _tiled(max(*sizes, MAX_OPTIONS))
        network.zeros = self._stored(np.zeros(max(network.widest, network.room)))
        if kernel.work_size(network) + kernel.memory_size(network) > _LARGEST_WORK:
            raise InputError("this model's layers are too wide to play: 8,192 units would fit")

    def _stored(self, array: np.ndarray, dtype: Any = np.float32) -> int:
        """The address of a copy that starts on a cache line."""
        block = np.empty(array.size * np.dtype(dtype).itemsize + _LINE, np.int8)
        start = -block.ctypes.data % _LINE
        block[start : len(block) - _LINE + start].view(dtype).reshape(array.shape)[:] = array
        self._arrays.append(block)
        return int(block.ctypes.data + start)

    def _dense(self, dense: Dense, weights: np.ndarray, biases: np.ndarray) -> None:
        dense.inputs, dense.width = map(_tiled, weights.shape)
        tiles = _padded(weights, dense.inputs, dense.width).reshape(dense.inputs, -1, TILE)
        dense.weights = self._stored(tiles.transpose(1, 0, 2))
        dense.biases = self._stored(_padded(biases, *biases.shape[:-1], dense.width))

    def _chain(self, hidden: Any, heads: Heads, layers: Sequence[Layer]) -> None:
        for layer in layers[:-1]:
            self._dense(hidden.add(), *layer)
        weights, biases = layers[-1]
        heads.inputs = _tiled(len(weights))
        heads.weights = self._stored(_padded(weights.T, len(biases), heads.inputs))
        heads.biases = self._stored(biases)

    def _pointer_head(self, model: Model) -> None:
        network, focus = self.network, model.focus
        assert focus is not None
        self._dense(network.cues, focus.cue_weights, focus.action_weights)
        halves = np.hsplit(np.vstack([focus.weights, focus.biases]), 2)
        both = np.hstack([_padded(half, len(half), network.cues.width) for half in halves])
        self._dense(network.context, both[:-1], both[-1])
        counts, features, rows = [np.zeros(1)], [], []
        for group in model.groups:
            present = group.features != MISSING
            counts.append(present.sum(axis=1))
            features.append(group.features[present])
            rows.append(np.broadcast_to(group.cues, present.shape)[present])
        network.cue_starts = self._stored(np.concatenate(counts).cumsum(), np.int32)
        network.cue_features = self._stored(np.concatenate(features), np.int32)
        network.cue_rows = self._stored(np.concatenate(rows), np.int32)

    def copy_of_network(self, temperature: float) -> Network:
        network = Network.from_buffer(bytearray(bytes(self.network)))
        network.temperature = temperature
        return network

    def run(
        self,
        observations: np.ndarray,
        masks: np.ndarray,
        temperature: float = 1,
        mode: Mode = Mode.FAST,
        **arrays: np.ndarray,
    ) -> None:
        """Fill the arrays that are given, by their names in `kernel.Rows`, for the legal actions.

        An observation may have more features after the model's own.
        """
        observations = np.ascontiguousarray(observations, np.float32)
        masks = np.ascontiguousarray(masks if masks.dtype == np.int8 else masks != 0)
        assert observations.ndim == 2 and observations.shape[1] >= self.network.features
        assert masks.shape == (len(observations), self.network.actions)
        assert self.model.critic or "values" not in arrays
        rows, network = Rows(), self.copy_of_network(temperature)
        rows.count, rows.observation_size = len(observations), observations.strides[0]
        for name, array in (arrays | {"observations": observations, "masks": masks}).items():
            setattr(rows, name, array.ctypes.data)
        unit = kernel_unit(mode)
        if (result := unit.calls["run_rows"](address_of(rows), address_of(network), 0, 0, 0)) < 0:
            unit.fail(result, "a model")
