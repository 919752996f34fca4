"""What each row of a pack does, as numbers that the schema alone defines. No id has a part."""

import zlib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

from meeplegym.envs.core.bits import clamp, has
from meeplegym.envs.core.packs import reference
from meeplegym.envs.core.packs.cells import Column, Keyword
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.schema import Fields, Schema, Table
from meeplegym.envs.core.packs.values import leaves, setting_names
from meeplegym.envs.core.packs.vocabulary import (
    Amount,
    Argument,
    Call,
    Condition,
    Flag,
    Name,
    Names,
    Number,
    Operation,
    Parameter,
    Ref,
    Script,
    Word,
)
from meeplegym.envs.core.terms import apply_operator

FINGERPRINTS = tuple(f"fingerprint:{part}" for part in range(2))
"""A hash of all that a row says. It parts rows that differ only in, say, their words' order."""
_LABELS = ("id", "name", "origin")
_TYPICAL_QUERY = 2
_HALF_WAY = 4
"""The total that is shown as one half, for a number with a narrow range."""
_LISTED_ITEMS = 6
"""A list's first items have traits of their own."""
_FEW_ROWS = 32
"""A reference into a table of this capacity is a category. Into a larger, it lends its numbers."""

Totals = defaultdict[str, float]


def _table(schema: Schema, ref: Ref) -> Table[Any]:
    return next(table for table in schema.tables if table.name == ref.table)


def _number_columns(table: Table[Any]) -> list[str]:
    return [name for name in table.row.model_fields if table.row.column(name).holds_number]


def _ref_names(schema: Schema, name: str, ref: Ref) -> list[str]:
    table = _table(schema, ref)
    if table.capacity <= _FEW_ROWS:
        return [f"{name}=row_{row + 1}" for row in range(table.capacity)]
    return [name, *(f"{name}.{column}" for column in _number_columns(table))]


def _column_names(schema: Schema, name: str, column: Column) -> list[str]:
    if column.item and column.item.holds_number:
        listed = min(_LISTED_ITEMS, column.limit("max_length") or _LISTED_ITEMS)
        return [name, *(f"{name}.{place + 1}" for place in range(listed))]
    column = column.item or column
    if column.ref:
        return _ref_names(schema, name, column.ref)
    if column.vocabulary:
        return [name, f"{name}.amounts"]
    return [f"{name}={word}" for word in column.keywords] or [name]


def _word_names(schema: Schema, word: Word) -> Iterator[str]:
    yield word.name
    for name, parameter in word.parameters.items():
        if isinstance(parameter, Number | Amount | Flag):
            yield f"{word.name}.{name}"
        if isinstance(parameter, Amount | Condition):
            yield f"{word.name}.{name}.computed"
        if isinstance(parameter, Name):
            yield from (f"{name}={member}" for member in parameter.members)
        if isinstance(parameter, Ref):
            yield from _ref_names(schema, f"{word.name}.{name}", parameter)


def _plays_a_part(name: str, column: Column) -> bool:
    """Labels and free text do not."""
    column = column.item or column
    is_text = column.hint is str and not any(isinstance(mark, Keyword) for mark in column.marks)
    return name not in _LABELS and not is_text


def _names(schema: Schema, columns: list[tuple[str, Column]]) -> dict[str, float]:
    halves: dict[str, float] = {}
    for name, column in columns:
        half = max(_HALF_WAY, ((column.item or column).limit("le") or 0) / 8)
        halves |= dict.fromkeys(_column_names(schema, name, column), half)
    for words in reference.vocabularies(schema, procedures=False):
        for word in words.words.values():
            halves |= dict.fromkeys(_word_names(schema, word), _HALF_WAY)
    return halves


@cache
def row_traits(schema: Schema) -> dict[str, float]:
    """The names of a row's traits, each with the total that it shows as one half."""
    columns = [
        (f"{table.name}.{name}", table.row.column(name))
        for table in schema.card_tables
        for name in table.row.model_fields
        if _plays_a_part(name, table.row.column(name))
    ]
    tables = dict.fromkeys((f"table={table.name}" for table in schema.card_tables), 0.0)
    return tables | _names(schema, columns) | dict.fromkeys(FINGERPRINTS, 0.0)


@cache
def setting_traits(schema: Schema) -> dict[str, float]:
    """The same for the settings, which have the words' traits only if some are scripts."""
    found = setting_names(schema.settings)
    columns = [(f"settings.{path}", group.column(name)) for path, group, name in found]
    scripted = any((column.item or column).vocabulary for _, column in columns)
    names = _names(schema, columns)
    return {n: half for n, half in names.items() if scripted or n.startswith("settings.")}


def _typical(part: Argument) -> int:
    if isinstance(part, Operation):
        left, right = (*map(_typical, part.operands), 0)[:2]
        return int(apply_operator(part.operator, left, right))
    return part if isinstance(part, int) else _TYPICAL_QUERY


def _is_computed(part: Argument) -> bool:
    if isinstance(part, Operation):
        return any(map(_is_computed, part.operands))
    return isinstance(part, Call)


class _Reader:
    """Adds up the traits of one row. A category is 1 or 0, and any other total is squashed."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.totals: Totals = defaultdict(float)
        self.categories: set[str] = set()

    def cell(self, name: str, value: Any, column: Column) -> None:
        if column.item:
            for place, item in enumerate(value or (), start=1):
                self.cell(name, item, column.item)
                if column.item.holds_number:
                    self.totals[f"{name}.{place}"] += item
        elif isinstance(value, Script):
            self.categories |= {name} if value else set()
            self.totals[f"{name}.amounts"] += self.part(value, 1)
        elif column.ref:
            self.ref(name, value, column.ref, 1)
        elif column.keywords:
            self.categories |= {f"{name}={w}" for w, m in column.keywords.items() if m == value}
        elif column.holds_number:
            self.totals[name] += value or 0
        elif value:
            self.categories.add(name)

    def ref(self, name: str, row: int | None, ref: Ref, weight: float) -> None:
        if row is None or row < 0:
            return
        table = _table(self.pack.schema, ref)
        self.totals[f"{name}=row_{row + 1}" if table.capacity <= _FEW_ROWS else name] += weight
        for column in _number_columns(table):
            self.totals[f"{name}.{column}"] += weight * (
                getattr(self.pack[table][row], column) or 0
            )

    def part(self, part: Argument, weight: float) -> float:
        """`weight` is how likely the part is to happen. Returns the sum of its amounts."""
        if isinstance(part, Script | Operation):
            inner = part.calls if isinstance(part, Script) else part.operands
            return sum(self.part(item, weight) for item in inner)
        if not isinstance(part, Call):
            return 0
        holds = fails = 1.0
        for name, parameter in part.word.parameters.items():
            if isinstance(parameter, Condition):
                holds = 0.5 if _is_computed(part[name]) else bool(_typical(part[name]))
                fails = 1 - holds
        self.totals[part.word.name] += weight
        return sum(
            self.argument(part, name, parameter, weight * fails, weight * holds)
            for name, parameter in part.word.parameters.items()
        )

    def argument(
        self, call: Call, name: str, parameter: Parameter, otherwise: float, weight: float
    ) -> float:
        value, path = call[name], f"{call.word.name}.{name}"
        if isinstance(value, Script):
            return self.part(value, otherwise if name == "otherwise" else weight)
        if _is_computed(value):
            self.categories.add(f"{path}.computed")
            self.part(value, weight)
        number = _typical(value)
        if isinstance(parameter, Number | Amount):
            number = number if value == number else clamp(number, parameter.low, parameter.high)
            self.totals[path] += weight * number
            return weight * number * (name == "amount")
        if isinstance(parameter, Flag) and number:
            self.categories.add(path)
        elif isinstance(parameter, Ref):
            self.ref(path, number, parameter, weight)
        elif isinstance(parameter, Name):
            many = isinstance(parameter, Names)
            for word, member in parameter.members.items():
                if has(number, member) if many else number == member:
                    self.categories.add(f"{name}={word}")
        return 0

    def read(self, prefix: str, fields: Fields, halves: dict[str, float]) -> dict[str, float]:
        for path, holder, name in leaves(fields, f"{prefix}."):
            self.cell(path, getattr(holder, name), holder.column(name))
        shown = {n: x / (abs(x) + halves[n]) for n, x in self.totals.items() if x and n in halves}
        return shown | {name: 1.0 for name in self.categories if name in halves}


def _essence(value: Any) -> object:
    """A value without its spelling. A reference is its row's place, whatever the row is called."""
    match value:
        case Fields():
            cells = ((n, getattr(h, n), h.column(n)) for _, h, n in leaves(value))
            return [_essence(cell) for n, cell, column in cells if _plays_a_part(n, column)]
        case Script():
            return _essence(tuple(value.calls))
        case Call():
            return value.word.name, [_essence(value[name]) for name in value.word.parameters]
        case Operation():
            return int(value.operator), _essence(tuple(value.operands))
        case tuple():
            return [_essence(item) for item in value]
    return int(value) if isinstance(value, int) else value


def traits_of_row(pack: Pack, table: Table[Any], row: Fields) -> dict[str, float]:
    """The traits that are not 0, each from -1 to 1."""
    traits = _Reader(pack).read(table.name, row, row_traits(pack.schema))
    mark = zlib.crc32(repr(_essence(row)).encode())
    parts = (part / (1 << 16) for part in divmod(mark, 1 << 16))
    return traits | {f"table={table.name}": 1.0} | dict(zip(FINGERPRINTS, parts, strict=True))


def traits_of_settings(pack: Pack) -> dict[str, float]:
    return _Reader(pack).read("settings", pack.settings, setting_traits(pack.schema))
