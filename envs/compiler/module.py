"""The text of one LLVM module: its functions, constant tables, alias tags and fault messages."""

from collections.abc import Sequence
from ctypes import c_float
from typing import Any

from meeplegym.envs.compiler.faults import Faults
from meeplegym.envs.compiler.values import CompileError, Place
from meeplegym.envs.core.piles import Pile
from meeplegym.envs.core.records import Array, Kind, Record, Scalar, Struct, narrowest

UNLIKELY = "!prof !0"
# The loader reserves one block for a module's sections but overlooks the small table through
# which x86-64 calls memset. One writable word makes it reserve a page, where that table fits.
_WRITABLE_WORD = "@reserve = global i64 1"


class Module:
    def __init__(self, checked: bool) -> None:
        self.checked = checked
        self.types: list[str] = []
        self.declarations: dict[str, None] = {_WRITABLE_WORD: None}
        self.definitions: list[str] = []
        self.faults = Faults()
        self.reached: set[str] = set()
        """The Python modules whose functions were translated."""
        self.doubled: set[str] = set()
        self._metadata = ['!{!"branch_weights", i32 1, i32 100000}', '!{!"records"}']
        self._aliases: dict[str, str] = {}
        self._tables: dict[int, tuple[object, Place]] = {}

    def alias_tag(self, alias: str) -> str:
        """Tells LLVM that a write to one field leaves every other field as it was."""
        if alias not in self._aliases:
            node = len(self._metadata)
            self._metadata += [f'!{{!"{node}", !1, i64 0}}', f"!{{!{node}, !{node}, i64 0}}"]
            self._aliases[alias] = f"!tbaa !{node + 1}"
        return self._aliases[alias]

    def loop_tag(self) -> str:
        """Unrolling a loop of unknown length adds one for the rest, whose end is mispredicted."""
        node = len(self._metadata)
        self._metadata.append(f'distinct !{{!{node}, !{{!"llvm.loop.unroll.runtime.disable"}}}}')
        return f"!llvm.loop !{node}"

    def table(self, rows: Sequence[Any]) -> Place:
        """A constant tuple as read-only data, so that a run-time index can reach it.

        The data is stored twice, and the place is the second copy: a negative index costs nothing.
        """
        if id(rows) not in self._tables:
            kind = _table_kind([tuple(rows)])
            assert not isinstance(kind, Scalar)
            data = bytearray(kind.size)
            _fill(kind, data, 0, rows)
            name = f"@table.{len(self._tables)}"
            text = "".join(f"\\{byte:02X}" for byte in data) * 2
            line = f'{name} = private constant [{2 * len(data)} x i8] c"{text}", align 8'
            self.declarations[line] = None
            second = f"getelementptr inbounds (i8, ptr {name}, i64 {len(data)})"
            self.doubled.add(second)
            self._tables[id(rows)] = (rows, Place(second, kind, python=tuple))
        return self._tables[id(rows)][1]

    def text(self) -> str:
        metadata = [f"!{number} = {node}" for number, node in enumerate(self._metadata)]
        return "\n".join([*self.types, *self.declarations, *self.definitions, *metadata])


def _table_kind(values: list[Any]) -> Kind:
    """One layout that holds each of the values."""
    if all(isinstance(value, int) for value in values):
        if not all(-(1 << 63) <= value < 1 << 63 for value in values):
            raise CompileError("a number in this table does not fit 64 bits")
        return Scalar(narrowest(min(values, default=0), max(values, default=0)))
    if all(isinstance(value, int | float) for value in values):
        return Scalar("f" if all(c_float(value).value == value for value in values) else "d")
    if not all(isinstance(value, tuple) for value in values):
        raise CompileError("a table read at run time may hold only numbers and tuples of them")
    if names := getattr(values[0], "_fields", None):
        if any(getattr(row, "_fields", None) != names for row in values):
            raise CompileError("the rows of a table read at run time must have the same fields")
        fields = {name: _table_kind([getattr(row, name) for row in values]) for name in names}
        record: Any = type(type(values[0]).__name__, (Record,), {}, fields=fields)
        layout: Struct = record._kind
        return layout
    item = _table_kind([item for row in values for item in row])
    lengths = set(map(len, values))
    return Array(item, max(lengths)) if len(lengths) == 1 else Pile.sized(item, max(lengths))


def _fill(kind: Kind, data: bytearray, offset: int, value: Any) -> None:
    if isinstance(kind, Scalar):
        kind.write(data, offset, value)
    elif isinstance(kind, Array):
        for index, item in enumerate(value):
            _fill(kind.item, data, offset + index * kind.item.size, item)
    else:
        items = (len(value), value) if issubclass(kind.cls, Pile) else value
        for (start, field), item in zip(kind.fields.values(), items, strict=True):
            _fill(field, data, offset + start, item)
