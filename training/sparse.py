"""Products with sparse rows. Most features are 0 and most actions illegal, so these skip them.

A GPU is quicker at multiplying the zeros too, so `Dense` gives the same results that way.
"""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

import numba
import numpy as np
import torch
from scipy.sparse import csr_array
from torch import Tensor

from meeplegym.envs.compiler.driver_cache import DriverCache

Rows: TypeAlias = csr_array
F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile a loop over arrays. It may reorder sums, so that they vectorise."""
    dispatcher = numba.njit(nogil=True, fastmath={"reassoc", "contract"})(function)
    dispatcher._cache = DriverCache(function)
    compiled: F = dispatcher
    return compiled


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
        return None, _times(context.rows.tocsc(), gradient)


class _SampledProduct(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, places: Rows, left: Tensor, right: Tensor) -> Tensor:
        context.places = places
        context.save_for_backward(left, right)
        first, second = (each.detach().contiguous().numpy() for each in (left, right))
        return torch.from_numpy(_dots(first, second, places.indices, places.indptr))

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[None, Tensor, Tensor]:
        places, (left, right) = context.places, context.saved_tensors
        spread = Rows((gradient.contiguous().numpy(), places.indices, places.indptr), places.shape)
        return None, _times(spread, right), _times(spread.tocsc(), left)


class Sparse:
    device = torch.device("cpu")

    def tensor(self, array: np.ndarray) -> Tensor:
        return torch.from_numpy(array).to(self.device)

    def product(self, rows: Rows, matrix: Tensor) -> Tensor:
        """`rows @ matrix`"""
        result: Tensor = _Product.apply(rows, matrix)  # type: ignore[no-untyped-call]
        return result

    def sampled_product(self, places: Rows, left: Tensor, right: Tensor) -> Tensor:
        """The entries of `left @ right.T` at which `places` has one, row after row."""
        result: Tensor = _SampledProduct.apply(places, left, right)  # type: ignore[no-untyped-call]
        return result


class Dense(Sparse):
    """Only the entries cross to the device, where they are spread out."""

    def __init__(self, device: torch.device) -> None:
        self.device = device

    def _places(self, rows: Rows) -> tuple[Tensor, Tensor]:
        return self.tensor(row_numbers(rows)), self.tensor(rows.indices)

    def product(self, rows: Rows, matrix: Tensor) -> Tensor:
        dense = torch.zeros(rows.shape, device=self.device)
        return dense.index_put_(self._places(rows), self.tensor(rows.data)) @ matrix

    def sampled_product(self, places: Rows, left: Tensor, right: Tensor) -> Tensor:
        return (left @ right.T)[self._places(places)]
