"""Products with sparse rows. Most features are 0 and most actions illegal, so these skip them."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, TypeVar

import numba
import numpy as np
import torch
from scipy.sparse import csr_array
from torch import Tensor

Rows: TypeAlias = csr_array
F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile a loop over arrays. It may reorder sums, so that they vectorise."""
    compiled: F = numba.njit(fastmath={"reassoc", "contract"})(function)
    return compiled


@kernel
def _pack(dense: np.ndarray, values: np.ndarray, columns: np.ndarray, starts: np.ndarray) -> None:
    end = np.uint64(starts[0])
    for row in range(len(dense)):
        for column in range(dense.shape[1]):
            # A zero is written too, and then overwritten: a branch would cost more.
            values[end], columns[end] = dense[row, column], column
            end += np.uint64(dense[row, column] != 0)
        starts[row + 1] = end


def packed(blocks: Sequence[np.ndarray]) -> Rows:
    """Dense blocks, one below the other."""
    count, width = sum(map(len, blocks)), blocks[0].shape[1]
    values, columns = np.empty(count * width, np.float32), np.empty(count * width, np.int32)
    starts, row = np.zeros(count + 1, np.int32), 0
    for block in blocks:
        _pack(block, values, columns, starts[row:])
        row += len(block)
    return Rows((values[: starts[-1]].copy(), columns[: starts[-1]].copy(), starts), (count, width))


def row_numbers(rows: Rows) -> np.ndarray:
    """The row of each entry."""
    return np.repeat(np.arange(rows.shape[0]), np.diff(rows.indptr))


def _times(rows: Rows, matrix: Tensor) -> Tensor:
    return torch.nn.functional.embedding_bag(
        torch.from_numpy(rows.indices),
        matrix.detach().contiguous(),
        torch.from_numpy(rows.indptr),
        mode="sum",
        per_sample_weights=torch.from_numpy(rows.data),
        include_last_offset=True,
    )


@kernel
def _dots(
    left: np.ndarray, right: np.ndarray, columns: np.ndarray, starts: np.ndarray
) -> np.ndarray:
    products = np.empty(len(columns), np.float32)
    for row in range(len(left)):
        for place in range(starts[row], starts[row + 1]):
            first, second, total = left[row], right[columns[place]], np.float32(0)
            for k in range(len(first)):
                total += first[k] * second[k]
            products[place] = total
    return products


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: Rows, matrix: Tensor) -> Tensor:
        context.rows = rows
        return _times(rows, matrix)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[None, Tensor]:
        return None, _times(context.rows.T.tocsr(), gradient)


class _SampledProduct(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, places: Rows, left: Tensor, right: Tensor) -> Tensor:
        context.places = places
        context.save_for_backward(left, right)
        arrays = left.detach().numpy(), right.detach().numpy()
        return torch.from_numpy(_dots(*arrays, places.indices, places.indptr))

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[None, Tensor, Tensor]:
        places, (left, right) = context.places, context.saved_tensors
        spread = Rows((gradient.contiguous().numpy(), places.indices, places.indptr), places.shape)
        return None, _times(spread, right), _times(spread.T.tocsr(), left)


def product(rows: Rows, matrix: Tensor) -> Tensor:
    """`rows @ matrix`"""
    result: Tensor = _Product.apply(rows, matrix)  # type: ignore[no-untyped-call]
    return result


def sampled_product(places: Rows, left: Tensor, right: Tensor) -> Tensor:
    """The entries of `left @ right.T` at which `places` has one, row after row."""
    result: Tensor = _SampledProduct.apply(places, left, right)  # type: ignore[no-untyped-call]
    return result
