"""What an expression can stand for while it is being translated."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeAlias

from meeplegym.envs.core.records import Kind, Scalar


class CompileError(TypeError):
    """A rule uses Python that the compiler does not take."""


@dataclass(frozen=True, eq=False)
class Static:
    """Anything known while compiling: a constant, a table, a function, a module."""

    value: Any

    @cached_property
    def _key(self) -> object:
        return _identity(self.value)

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Static) and self._key == other._key


def _identity(value: object) -> object:
    """Constants that Python calls equal may still act differently: 1 and 1.0, two named tuples."""
    if isinstance(value, tuple):
        return type(value), *map(_identity, value)
    if isinstance(value, int | float | str):
        return type(value), repr(value)
    return id(value)


@dataclass(frozen=True)
class Number:
    """A 64-bit integer (booleans too) or a double. Equality compares types, not registers."""

    register: str = field(compare=False)
    real: bool = False

    @property
    def type(self) -> str:
        return "double" if self.real else "i64"


@dataclass(frozen=True)
class Place:
    """A pointer to stored data. Scalars with different `alias` names never overlap."""

    register: str = field(compare=False)
    kind: Kind
    alias: str = field(default="", compare=False)
    root: str = field(default="", compare=False)
    """The register that this pointer was derived from, by which `Flow` follows it."""
    python: type | None = None
    """`tuple` or `list` if that is what Python has here. Both take negative indices."""

    @property
    def type(self) -> str:
        return "ptr"


@dataclass(frozen=True)
class Group:
    """A tuple, held in registers."""

    items: tuple["Value", ...]


@dataclass(frozen=True)
class Method:
    function: Any
    owner: "Value"


@dataclass(frozen=True)
class Dispatch:
    """A function picked at run time from a constant table."""

    functions: Mapping[int, Any]
    key: Number


Value: TypeAlias = Static | Number | Place | Group | Method | Dispatch


def leaves(value: Value) -> list[Number | Place]:
    """The registers that make up a value."""
    if isinstance(value, Group):
        return [leaf for item in value.items for leaf in leaves(item)]
    if isinstance(value, Method | Dispatch):
        raise CompileError("a method or a function from a table must be called at once")
    return [] if isinstance(value, Static) else [value]


def places(value: Value) -> list[Place]:
    return [leaf for leaf in leaves(value) if isinstance(leaf, Place)]


def rebuilt(shape: Value, registers: Iterator[str]) -> Value:
    """A value of the same type in other registers."""
    if isinstance(shape, Group):
        return Group(tuple(rebuilt(item, registers) for item in shape.items))
    if isinstance(shape, Place):
        register = next(registers)
        return replace(shape, register=register, root=register)
    if isinstance(shape, Number):
        return replace(shape, register=next(registers))
    return shape


def stored_kind(value: Value) -> Kind | None:
    """The layout of a record or array, whatever names a view gives it."""
    if not isinstance(value, Place) or isinstance(value.kind, Scalar):
        return None
    stored: Kind = value.kind.stored
    return stored


def describe(value: Value) -> str:
    if isinstance(value, Number):
        return "a float" if value.real else "an int"
    if isinstance(value, Group):
        return f"({', '.join(map(describe, value.items))})"
    if isinstance(value, Place):
        return f"a {value.python.__name__} ({value.kind})" if value.python else str(value.kind)
    return repr(value.value) if isinstance(value, Static) else "a function"
