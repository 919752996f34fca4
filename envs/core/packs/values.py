"""Validated values, written back as cells in their one standard spelling."""

from collections.abc import Iterator
from typing import Any

from meeplegym.envs.core.packs.cells import Column
from meeplegym.envs.core.packs.schema import Fields, Row, Rows, is_group
from meeplegym.envs.core.packs.writer import as_text

Cell = bool | int | str | list["Cell"]
_LAST_COLUMNS = ("origin", "removed", "forbidden")


def columns_of(row: type[Row]) -> list[str]:
    """A table's columns, with those that all tables share at either end."""
    return sorted(row.model_fields, key=lambda name: name in _LAST_COLUMNS)


def setting_names(model: type[Fields], prefix: str = "") -> Iterator[tuple[str, type[Fields], str]]:
    """Each setting's dotted name, with its group and its name in the group."""
    for name in model.model_fields:
        if is_group(column := model.column(name)):
            yield from setting_names(column.hint, f"{prefix}{name}.")
        else:
            yield prefix + name, model, name


def leaves(fields: Fields, prefix: str = "") -> Iterator[tuple[str, Fields, str]]:
    """Like `setting_names`, for a validated row or validated settings."""
    for name, value in fields:
        if isinstance(value, Fields):
            yield from leaves(value, f"{prefix}{name}.")
        else:
            yield prefix + name, fields, name


def is_default(fields: Fields, name: str) -> bool:
    default = type(fields).model_fields[name].get_default(call_default_factory=True)
    return bool(getattr(fields, name) == default)


def as_cell(value: Any, column: Column, pack: Rows) -> Cell:
    if value is None:
        return ""
    if column.item:
        return [as_cell(item, column.item, pack) for item in value]
    if column.vocabulary:
        return as_text(value, pack)
    if column.ref:
        return pack.rows[column.ref.table][value].id if value >= 0 else ""
    if column.keywords:
        return next((word for word, member in column.keywords.items() if member == value), "")
    return value if isinstance(value, int) else str(value)


def cell_of(fields: Fields, name: str, pack: Rows) -> Cell:
    return as_cell(getattr(fields, name), fields.column(name), pack)


def cell_text(cell: object) -> str:
    if isinstance(cell, list | tuple):
        return ", ".join(map(cell_text, cell)) or "[]"
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    return str(cell).strip()
