"""What drivers are written with: numba's settings, and calls to machine code by its address."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic

from meeplegym.envs.compiler.driver_cache import DriverCache

F = TypeVar("F", bound=Callable[..., Any])


def driver(function: F) -> F:
    # Without the runtime's reference counts, passing tuples of arrays costs nothing.
    dispatcher = numba.njit(nogil=True, _nrt=False)(function)
    dispatcher._cache = DriverCache(function)
    compiled: F = dispatcher
    return compiled


def part(function: F) -> F:
    # A call would copy every array's shape and strides, which costs more than most parts do.
    compiled: F = numba.njit(_nrt=False, forceinline=True, no_cpython_wrapper=True)(function)
    return compiled


def _call_address(_: Any, address: Any, state: Any, content: Any, a: Any, b: Any, c: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        word = ir.IntType(64)
        pointer = ir.FunctionType(word, [word] * 5).as_pointer()
        return builder.call(builder.inttoptr(arguments[0], pointer), arguments[1:])

    return numba.int64(*[numba.int64] * 6), generate


if TYPE_CHECKING:

    def call(address: int, state: int, content: int, a: int, b: int, c: int) -> int: ...

else:
    call = intrinsic(_call_address)


@part
def row_of(array: np.ndarray, index: int) -> int:
    """The address of a row, or 0 if the array has none."""
    return np.int64(array.ctypes.data) + index * array.strides[0] if len(array) else 0  # type: ignore[return-value]
