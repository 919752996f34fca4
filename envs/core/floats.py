"""Vector operations on 32-bit floats in memory, as the interpreter runs them.

They are for networks, not rules: arguments are addresses, and nothing is checked. Every length is
a multiple of `TILE`, and each sum is taken in an order that depends on the arguments alone.
"""

import ctypes
from collections import deque

import numpy as np

TILE = 64
"""So many sums stay in registers while a layer's rows go by."""
FLOAT_SIZE = 4
_LIVE_SPACES: deque[np.ndarray] = deque(maxlen=64)


def _floats(address: int, count: int) -> np.ndarray:
    return np.ctypeslib.as_array((ctypes.c_float * count).from_address(address))


def _indices(address: int, count: int) -> np.ndarray:
    return np.ctypeslib.as_array((ctypes.c_int32 * count).from_address(address))


def stack_space(size: int) -> int:
    """Bytes that start on a cache line, hold anything, and last until the caller returns."""
    _LIVE_SPACES.append(np.empty(size + TILE, np.int8))
    return int(_LIVE_SPACES[-1].ctypes.data + -_LIVE_SPACES[-1].ctypes.data % TILE)


def copy_bytes(target: int, source: int, size: int) -> None:
    ctypes.memmove(target, source, size)


def call_entry(address: int, state: int, content: int, a: int, b: int, c: int) -> int:
    """Call an entry point of another unit. A negative result is a fault of that unit."""
    return int(ctypes.CFUNCTYPE(*[ctypes.c_int64] * 6)(address)(state, content, a, b, c))


def list_changes(values: int, before: int, length: int, indices: int) -> int:
    """Write the places at which two vectors differ, given room for `length` of them."""
    found = np.flatnonzero(_floats(values, length) != _floats(before, length))
    _indices(indices, len(found))[:] = found
    return len(found)


def add_rows(
    sums: int,
    start: int,
    shift: int,
    weights: int,
    rows: int,
    width: int,
    values: int,
    indices: int,
    count: int,
    floor: float,
) -> None:
    """`sums = max(floor, start + shift + values @ weights)`, over the listed rows alone.

    The weights lie as [width / TILE, rows, TILE].
    """
    listed = _indices(indices, count)
    tiles = _floats(weights, rows * width).reshape(-1, rows, TILE)[:, listed]
    total = (_floats(values, rows)[listed] @ tiles).ravel()
    _floats(sums, width)[:] = np.maximum(
        floor, _floats(start, width) + _floats(shift, width) + total
    )


def total_rows(
    totals: int, weights: int, rows: int, width: int, values: int, indices: int, count: int
) -> None:
    """Like `add_rows`, into 32-bit integers from 0. Each product is cut to a whole number.

    Such sums are exact, so `change_totals` reaches the very same ones from any earlier values.
    """
    _indices(totals, width)[:] = _whole_sums(weights, rows, width, values, _indices(indices, count))


def change_totals(
    totals: int,
    weights: int,
    rows: int,
    width: int,
    values: int,
    indices: int,
    count: int,
    before: int,
) -> None:
    """Bring the totals of the values `before` up to date, given the places that changed."""
    new, old = (
        _whole_sums(weights, rows, width, x, _indices(indices, count)) for x in (values, before)
    )
    _indices(totals, width)[:] += new - old


def _whole_sums(weights: int, rows: int, width: int, values: int, listed: np.ndarray) -> np.ndarray:
    tiles = _floats(weights, rows * width).reshape(-1, rows, TILE)[:, listed]
    products = (tiles * _floats(values, rows)[listed, None]).astype(np.int32)
    sums: np.ndarray = products.sum(axis=1, dtype=np.int32).ravel()
    return sums


def scale_totals(sums: int, totals: int, start: int, width: int, unit: float, floor: float) -> None:
    """`sums = max(floor, start + totals * unit)`"""
    _floats(sums, width)[:] = np.maximum(
        floor, _floats(start, width) + _indices(totals, width) * unit
    )


def dot(first: int, second: int, length: int) -> float:
    return float(_floats(first, length) @ _floats(second, length))
