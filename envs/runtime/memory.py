"""Moves a batch's tables through the cache, which they outgrow."""

from typing import TYPE_CHECKING, Any

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic

CACHE_LINE = 64
HUGE_PAGE = 1 << 21
_BYTE_POINTER = ir.PointerType(ir.IntType(8))
_LINE = ir.VectorType(ir.IntType(64), CACHE_LINE // 8)


def table(rows: int, columns: int, dtype: type[np.generic]) -> np.ndarray:
    """Zeros that start on a cache line, and on huge pages if they would fill most of one."""
    size = rows * columns * np.dtype(dtype).itemsize
    unit = HUGE_PAGE if 2 * size > HUGE_PAGE else CACHE_LINE
    block = np.zeros(whole(size, unit) + unit, np.int8)
    start = -block.ctypes.data % unit
    return block[start : start + size].view(dtype).reshape(rows, columns)


def whole(size: int, unit: int) -> int:
    return size + -size % unit


def _prefetch(_: Any, address: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        word = ir.IntType(32)
        form = ir.FunctionType(ir.VoidType(), [_BYTE_POINTER, word, word, word])
        function = builder.module.declare_intrinsic("llvm.prefetch", [_BYTE_POINTER], form)
        for_reading, into_second_level, as_data = word(0), word(2), word(1)
        line = builder.inttoptr(arguments[0], _BYTE_POINTER)
        builder.call(function, [line, for_reading, into_second_level, as_data])
        return context.get_dummy_value()

    return numba.void(numba.int64), generate


def _line_mover(past_the_cache: bool) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        source, target = (builder.inttoptr(word, _LINE.as_pointer()) for word in arguments)
        store = builder.store(builder.load(source, align=CACHE_LINE), target, align=CACHE_LINE)
        if past_the_cache:
            store.set_metadata("nontemporal", builder.module.add_metadata([ir.IntType(32)(1)]))
        builder.store(_LINE(None), source, align=CACHE_LINE)
        return context.get_dummy_value()

    return numba.void(numba.int64, numba.int64), generate


def _move_line(_: Any, source: Any, target: Any) -> Any:
    return _line_mover(past_the_cache=False)


def _send_line(_: Any, source: Any, target: Any) -> Any:
    return _line_mover(past_the_cache=True)


def _finish_sending(_: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.fence("seq_cst")
        return context.get_dummy_value()

    return numba.void(), generate


if TYPE_CHECKING:

    def prefetch(address: int) -> None:
        """Start loading a cache line. Any address is safe."""

    def move_line(source: int, target: int) -> None:
        """Move one cache line's bytes to another, and leave zeros behind."""

    def send_line(source: int, target: int) -> None:
        """The same, straight to memory: the target is neither read nor kept in the cache."""

    def finish_sending() -> None:
        """Other threads see the lines that were sent only after this."""

else:
    prefetch, move_line, send_line, finish_sending = map(
        intrinsic, (_prefetch, _move_line, _send_line, _finish_sending)
    )
