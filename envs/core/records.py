"""Records: annotated classes laid out as flat bytes, shared by interpreted and compiled rules."""

import copy
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from inspect import get_annotations
from typing import Annotated, Any, ClassVar, NewType, Self, TypeAlias, get_args, get_origin

Buffer: TypeAlias = bytearray | memoryview


@dataclass(frozen=True)
class Scalar:
    """A stored number. `code` is its `struct` format character."""

    code: str
    enum: type[IntEnum] | None = None

    @cached_property
    def format(self) -> struct.Struct:
        return struct.Struct(self.code)

    @property
    def size(self) -> int:
        return self.format.size

    @property
    def align(self) -> int:
        return self.size

    @property
    def real(self) -> bool:
        return self.code in "fd"

    @cached_property
    def members(self) -> dict[int, IntEnum]:
        return {int(member): member for member in self.enum or ()}

    def read(self, buffer: Buffer, offset: int) -> Any:
        value = self.format.unpack_from(buffer, offset)[0]
        return self.members.get(value, value) if self.enum else value

    def write(self, buffer: Buffer, offset: int, value: Any) -> None:
        try:
            buffer[offset : offset + self.size] = self.format.pack(value)
        except struct.error:
            raise OverflowError(f"{value!r} does not fit {8 * self.size} bits") from None


class Compound:
    """A kind that is read as a live view of its bytes and written by copying them."""

    size: int

    @property
    def stored(self) -> Any:
        """The layout of the bytes, whatever names a view gives them."""
        return self

    def write(self, buffer: Buffer, offset: int, value: Any) -> None:
        if not isinstance(value, View) or value._kind.stored != self.stored:
            raise TypeError(f"cannot store {value!r} in a field of another layout")
        buffer[offset : offset + self.size] = bytes(value)


@dataclass(frozen=True)
class Array(Compound):
    item: "Kind"
    length: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "size", self.item.size * self.length)

    @property
    def align(self) -> int:
        return self.item.align

    def read(self, buffer: Buffer, offset: int) -> Any:
        return ArrayView(self, buffer, offset)

    def write(self, buffer: Buffer, offset: int, value: Any) -> None:
        if isinstance(value, list) and len(value) == self.length:
            for index, item in enumerate(value):
                self.item.write(buffer, offset + index * self.item.size, item)
        else:
            super().write(buffer, offset, value)


class Struct(Compound):
    """The layout of one record class: each field's offset and kind."""

    def __init__(self, cls: type["Record"], kinds: dict[str, "Kind"]) -> None:
        self.cls = cls
        self.fields: dict[str, tuple[int, Kind]] = {}
        self.align: int = max((kind.align for kind in kinds.values()), default=1)
        end = 0
        for name, kind in kinds.items():
            offset = end + -end % kind.align
            self.fields[name] = (offset, kind)
            end = offset + kind.size
        self.size = end + -end % self.align
        self.stored_names: dict[str, str] = {}
        self._stored = self

    @property
    def stored(self) -> "Struct":
        return self._stored

    def view(self, cls: type["Record"], names: dict[str, str], kinds: dict[str, "Kind"]) -> Self:
        """The same layout with more names for its fields."""
        view = copy.copy(self)
        view.cls, view.stored_names = cls, self.stored_names | names
        view.fields = self.fields | {n: (self.fields[names[n]][0], kinds[n]) for n in names}
        return view

    def __repr__(self) -> str:
        return f"{self.cls.__module__}.{self.cls.__name__}"

    def read(self, buffer: Buffer, offset: int) -> Any:
        return self.cls.from_buffer(buffer, offset)


Kind: TypeAlias = Scalar | Array | Struct

i8: TypeAlias = Annotated[int, Scalar("b")]
i16: TypeAlias = Annotated[int, Scalar("h")]
i32: TypeAlias = Annotated[int, Scalar("i")]
i64: TypeAlias = Annotated[int, Scalar("q")]

NONE = -1
"""No card, seat or place. It is never a valid index."""


def narrowest(low: int, high: int) -> str:
    """The format character of the smallest signed integer that holds a range."""
    return next(c for c in "bhiq" if max(high, -1 - low) < 1 << 8 * struct.calcsize(c) - 1)


def kind_of(hint: Any, lengths: tuple[int, ...] = ()) -> Kind:
    """Read a field's annotation. Lengths go to its lists and piles from the outside in."""
    origin, args = get_origin(hint), get_args(hint)
    if origin is Annotated:
        if isinstance(args[1], Scalar):
            return args[1]
        if get_origin(args[1]) is Annotated:  # a named number with its width: Annotated[Seat, i8]
            return kind_of(args[1])
        return kind_of(args[0], (*lengths, *args[1:]))
    if origin is not None and lengths:
        item = kind_of(args[0], lengths[1:])
        return Array(item, lengths[0]) if origin is list else origin.sized(item, lengths[0])
    if isinstance(hint, NewType):
        return kind_of(hint.__supertype__, lengths)
    if hint is bool:
        return Scalar("?")
    if hint is float:
        return Scalar("f")
    if isinstance(hint, type) and issubclass(hint, IntEnum):
        return Scalar(narrowest(min(hint), max(hint)), hint)
    if isinstance(hint, type) and issubclass(hint, Record):
        return hint._kind
    raise TypeError(
        f"{hint!r} cannot be a record field: use i8, i16, i32, i64, bool, float, an IntEnum, "
        "a record, Annotated[list[...], length] or Annotated[Pile[...], capacity]"
    )


class View:
    """A window on some bytes."""

    _kind: Any
    _buffer: Buffer
    _offset: int

    def __bytes__(self) -> bytes:
        return bytes(self._buffer[self._offset : self._offset + self._kind.size])


class ArrayView(View):
    """A fixed-length list that, like checked compiled code, refuses negative indices."""

    def __init__(self, kind: Array, buffer: Buffer, offset: int) -> None:
        self._kind, self._buffer, self._offset = kind, buffer, offset
        self._item, self._stride, self._length = kind.item, kind.item.size, kind.length
        self._views: dict[int, View] = {}

    def _locate(self, index: int) -> int:
        if not 0 <= index < self._length:
            raise IndexError(f"index {index} is outside an array of {self._length}")
        return self._offset + index * self._stride

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: int) -> Any:
        if index in self._views:
            return self._views[index]
        value = self._item.read(self._buffer, self._locate(index))
        if isinstance(value, View):
            self._views[index] = value
        return value

    def __setitem__(self, index: int, value: Any) -> None:
        self._item.write(self._buffer, self._locate(index), value)

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(self._length))

    def __repr__(self) -> str:
        return repr(list(self))


class _Field:
    """Reads a field. A nested view is then kept in the instance, which takes precedence."""

    def __init__(self, name: str, offset: int, kind: Kind) -> None:
        self.name, self.offset, self.kind = name, offset, kind
        self.nested = not isinstance(kind, Scalar)

    def __get__(self, record: "Record | None", owner: type) -> Any:
        if record is None:
            return self
        value = self.kind.read(record._buffer, record._offset + self.offset)
        if self.nested:
            record.__dict__[self.name] = value
        return value


class Record(View):
    """Subclass this and annotate fields. A new record is all zeros; a subclass adds fields."""

    _kind: ClassVar[Struct]  # type: ignore[misc]

    def __init_subclass__(cls, fields: dict[str, Kind] | None = None) -> None:
        super().__init_subclass__()
        inherited = cls._kind.fields if hasattr(cls, "_kind") else {}
        if fields is None:
            fields = {n: kind_of(hint) for n, hint in get_annotations(cls, eval_str=True).items()}
        for name in fields:
            if hasattr(cls, name):
                raise TypeError(f"{cls.__name__}.{name} has a default or hides another name")
        cls._lay_out(Struct(cls, {name: kind for name, (_, kind) in inherited.items()} | fields))

    @classmethod
    def _lay_out(cls, layout: Struct) -> None:
        cls._kind = layout
        for name, (offset, kind) in layout.fields.items():
            setattr(cls, name, _Field(name, offset, kind))

    def __init__(self) -> None:
        self.__dict__.update(_buffer=bytearray(self._kind.size), _offset=0)

    @classmethod
    def from_buffer(cls, buffer: Buffer, offset: int = 0) -> Self:
        """View existing bytes as this record."""
        record = cls.__new__(cls)
        record.__dict__.update(_buffer=buffer, _offset=offset)
        return record

    def _set(self, name: str, value: Any) -> None:
        if name not in self._kind.fields:
            raise AttributeError(f"{type(self).__name__} has no field {name!r}")
        offset, kind = self._kind.fields[name]
        try:
            kind.write(self._buffer, self._offset + offset, value)
        except OverflowError as error:
            raise OverflowError(f"{type(self).__name__}.{name}: {error}") from None

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in self._kind.fields)
        return f"{type(self).__name__}({fields})"


# Assigned here because a `__setattr__` in the class would stop mypy from checking field names.
Record.__setattr__ = Record._set  # type: ignore[method-assign, assignment]


def size_of(record: type[Record]) -> int:
    return record._kind.size
