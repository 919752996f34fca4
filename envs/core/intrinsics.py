"""Operations that the compiler knows by name, as the interpreter runs them."""

import ctypes
from functools import lru_cache
from typing import Any, TypeVar, cast

from meeplegym.envs.core.records import Record, Struct

R = TypeVar("R", bound=Record)
T = TypeVar("T")

_WORD = (1 << 64) - 1
_SIGN = 1 << 63


def zero(target: Any) -> None:
    """Reset a whole record or array."""
    if isinstance(target, list):
        target[:] = [0] * len(target)
    else:
        size = target._kind.size
        target._buffer[target._offset : target._offset + size] = bytes(size)


def zero_item(array: Any, index: int) -> None:
    """Reset one item of an array, whether it is a number or a record."""
    if isinstance(array[index], int | float):
        array[index] = 0
    else:
        zero(array[index])


def zero_bytes(address: int, size: int) -> None:
    ctypes.memset(address, 0, size)


def copy(target: T, source: T) -> None:
    """Overwrite a record or array with another of the same layout."""
    if isinstance(target, list):
        target[:] = cast(list[Any], source)
    else:
        view: Any = target
        view._kind.write(view._buffer, view._offset, source)


@lru_cache(maxsize=256)
def _window(kind: Struct, address: int) -> Any:
    memory = (ctypes.c_char * kind.size).from_address(address)
    return kind.read(memoryview(memory).cast("B"), 0)


def at(record: type[R], address: int) -> R:
    """View memory that a caller owns as a record."""
    view: R = _window(record._kind, address)
    return view


def viewed_as(view: type[R], record: Record) -> R:
    """A record's bytes under the names of another class with the same layout."""
    if view._kind.stored is not record._kind.stored:
        raise TypeError(f"{view.__name__} is no view of {type(record).__name__}")
    return view.from_buffer(record._buffer, record._offset)


def viewed_like(example: R, record: Record) -> R:
    """The same under the names of another record's class."""
    return viewed_as(type(example), record)


def new_item(array: list[R]) -> R:
    """A new record of the class that an array holds."""
    return type(array[0])()


def address_of(record: Record) -> int:
    return ctypes.addressof(ctypes.c_char.from_buffer(record._buffer, record._offset))


def all_zero(array: list[int]) -> bool:
    """Like the next, this is compiled to test many items at once."""
    return not any(array)


def count_between(array: list[int], length: int, low: int, high: int) -> int:
    return sum(low <= array[index] <= high for index in range(length))


def unit_float(value: float) -> float:
    """Clip to [-1, 1] and round to 32 bits."""
    return ctypes.c_float(max(-1.0, min(1.0, value))).value


def wrapping_add(a: int, b: int) -> int:
    return (a + b + _SIGN & _WORD) - _SIGN


def wrapping_mul(a: int, b: int) -> int:
    return (a * b + _SIGN & _WORD) - _SIGN


def unsigned_shift(word: int, places: int) -> int:
    """Shift 64 bits right by 1 to 63 places, filling with zeros."""
    assert 0 < places < 64, "a shift is not by 1 to 63 places"
    return (word & _WORD) >> places


def lowest_bit(mask: int) -> int:
    """The position of the lowest set bit of a mask, or 64 if it is 0."""
    return (mask & -mask).bit_length() - 1 if mask else 64
