"""A validated pack."""

import hashlib
import json
from collections.abc import Mapping
from functools import cached_property
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from meeplegym.envs.core.errors import UnknownName, unknown
from meeplegym.envs.core.packs.schema import Fields, Row, Schema, Table, is_group
from meeplegym.envs.core.packs.source import Line, PackError, Problem, Source, refusal
from meeplegym.envs.core.packs.spelling import keyword, quoted
from meeplegym.envs.core.packs.values import cell_of, is_default, leaves

R = TypeVar("R", bound=Row)
M = TypeVar("M", bound=Fields)


class Pack:
    """Building one validates its source, and raises `PackError` with every problem found.

    Rows that are the same in the pack `like` are not read again, which makes patching quick.
    """

    def __init__(self, schema: Schema, source: Source, like: "Pack | None" = None) -> None:
        self.schema, self.source = schema, source
        self._problems: list[Problem] = []
        self.ids = {table.name: self._number(table) for table in schema.tables}
        for name, lines in source.tables.items():
            if name not in self.ids and lines:
                self._problems.append(Problem(lines[0].where, "", unknown("table", name, self.ids)))
        self.settings: Any = self._validate(schema.settings, source.settings, source.where)
        if like and not all(
            ids.items() <= self.ids[name].items() for name, ids in like.ids.items()
        ):
            like = None  # its rows refer to others by numbers that have changed
        self.rows: dict[str, tuple[Any, ...]] = {
            table.name: self._read(table, like) for table in schema.tables
        }
        if problems := self._problems or list(schema.check(self)):
            raise PackError(problems)

    def __getitem__(self, table: Table[R]) -> tuple[R, ...]:
        return self.rows[table.name]

    def find(self, table: Table[Any], id_: str, what: str = "") -> int:
        """The number of the row that an option names."""
        if keyword(id_) not in self.ids[table.name]:
            raise UnknownName(what or f"id in {table.name}", id_, self.ids[table.name])
        return self.ids[table.name][keyword(id_)]

    def problem(self, setting: str, cause: str) -> Problem:
        """A problem with the settings, or with the pack as a whole."""
        where = self.source.places.get(setting, self.source.where)
        return Problem(where + (f", setting {setting}" if setting else ""), "", cause)

    def owners(self) -> dict[str, Fields]:
        """The settings and every row, by path."""
        rows = {f"{table}.{row.id}": row for table, rows in self.rows.items() for row in rows}
        return {"settings": self.settings, **rows}

    @cached_property
    def hash(self) -> str:
        """Of the values, so that neither their spelling nor the kind of file changes it."""

        def values(fields: Fields) -> dict[str, object]:
            given = (leaf for leaf in leaves(fields) if not is_default(*leaf[1:]))
            return {path: cell_of(holder, name, self) for path, holder, name in given}

        tables = {name: list(map(values, rows)) for name, rows in self.rows.items() if rows}
        text = json.dumps([self.source.game, values(self.settings), tables], sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()[:16]

    def _lines(self, table: Table[Any]) -> list[Line]:
        return self.source.tables.get(table.name, [])

    def _number(self, table: Table[Any]) -> dict[str, int]:
        ids: dict[str, int] = {}
        lines = self._lines(table)
        if len(lines) > table.capacity:
            cause = f"{table.name} has {len(lines)} rows and room for {table.capacity}"
            raise refusal(lines[table.capacity].where, cause)
        for number, line in enumerate(lines):
            id_ = keyword(line.cells.get("id", ""))
            if id_ and ids.setdefault(id_, number) != number:
                cause = f"{id_!r} is used twice: see {lines[ids[id_]].where}"
                self._problems.append(Problem(line.where, "id", cause))
        return ids

    def _read(self, table: Table[Any], like: "Pack | None") -> tuple[Any, ...]:
        rows, known = [], like._lines(table) if like else []
        for number, line in enumerate(self._lines(table)):
            if like and number < len(known) and known[number].cells == line.cells:
                row = like.rows[table.name][number].model_copy()
            else:
                row = self._validate(table.row, line.cells, line.where)
            if row:
                row._where = line.where
            rows.append(row)
        return tuple(rows)

    def _validate(self, model: type[M], cells: Mapping[str, Any], where: str) -> M | None:
        try:
            return model.model_validate(cells, context=self.ids)
        except ValidationError as error:
            details = error.errors()
        # pydantic drops a list's bad items, and then finds the list too short.
        spoilt = {detail["loc"][:-1] for detail in details}
        for detail in details:
            if detail["type"] == "too_short" and detail["loc"] in spoilt:
                continue
            name = ".".join(part for part in detail["loc"] if isinstance(part, str))
            cause = _cause(model, detail)
            is_row = issubclass(model, Row)
            problem = Problem(where, name, cause) if is_row else self.problem(name, cause)
            self._problems.append(problem)
        return None


def _cause(model: type[Fields], detail: ErrorDetails) -> str:
    path, found = detail["loc"], detail["input"]
    if not path or detail["type"] == "value_error":
        return detail["msg"].removeprefix("Value error, ")
    if detail["type"] == "extra_forbidden":
        group = model.column_at(path[:-1]).hint if path[:-1] else model
        return unknown("name", path[-1], group.model_fields)
    column = model.column_at(path)
    match detail["type"]:
        case "missing" | "model_type" if is_group(column):
            return f"needs the settings {', '.join(column.hint.model_fields)}"
        case "missing":
            return "needs a value"
        case "greater_than_equal" | "less_than_equal" if column.item:
            return f"each number must be {column.item.span}, not {found}"
        case "greater_than_equal" | "less_than_equal":
            return f"must be {column.span}, not {found}"
        case "too_short" | "too_long":
            return f"needs {column.span} items, not {len(found)}"
        case "string_pattern_mismatch" if path == ("id",):
            return f"an id is a letter, then letters, digits or underscores, not {quoted(found)}"
    return f"{detail['msg'][:1].lower()}{detail['msg'][1:]}, not {quoted(found)}"
