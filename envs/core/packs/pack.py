"""A validated pack, and how one is loaded."""

import hashlib
import json
import os
from collections.abc import Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from pydantic import ValidationError

from meeplegym.envs.core.errors import InputError, unknown
from meeplegym.envs.core.packs.folder import read_folder
from meeplegym.envs.core.packs.patch import apply_patch, read_patch
from meeplegym.envs.core.packs.schema import Fields, Row, Schema, Table
from meeplegym.envs.core.packs.source import Line, PackError, Problem, Source

PathLike: TypeAlias = str | os.PathLike[str]
R = TypeVar("R", bound=Row)
M = TypeVar("M", bound=Fields)


class Pack:
    """Building one validates its source, and raises `PackError` with every problem found."""

    def __init__(self, schema: Schema, source: Source) -> None:
        self.schema, self.source = schema, source
        self._problems: list[Problem] = []
        self.ids = {table.name: self._number(table) for table in schema.tables}
        for name, lines in source.tables.items():
            if name not in self.ids and lines:
                self._problems.append(Problem(lines[0].where, "", unknown("table", name, self.ids)))
        self.settings: Any = self._validate(schema.settings, source.settings, source.where)
        self.rows = {table.name: self._read(table) for table in schema.tables}
        if problems := self._problems or list(schema.check(self)):
            raise PackError(problems)

    def __getitem__(self, table: Table[R]) -> tuple[R, ...]:
        return self.rows[table.name]

    def find(self, table: Table[Any], id_: str, what: str = "") -> int:
        """The number of the row that an option names."""
        if id_ not in self.ids[table.name]:
            raise InputError(unknown(what or f"id in {table.name}", id_, self.ids[table.name]))
        return self.ids[table.name][id_]

    def problem(self, setting: str, cause: str) -> Problem:
        """A problem with the settings, or with the pack as a whole."""
        return Problem(self.source.where + (f", setting {setting}" if setting else ""), "", cause)

    @cached_property
    def hash(self) -> str:
        text = json.dumps(self.source.to_json() | {"name": ""}, sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()[:16]

    def _lines(self, table: Table[Any]) -> list[Line]:
        return self.source.tables.get(table.name, [])

    def _number(self, table: Table[Any]) -> dict[str, int]:
        ids: dict[str, int] = {}
        for number, line in enumerate(self._lines(table)):
            if "id" in line.cells and ids.setdefault(line.cells["id"], number) != number:
                self._problems.append(
                    Problem(line.where, "id", f"{line.cells['id']!r} is used twice")
                )
            if number == table.capacity:
                cause = f"{table.name} has room for {table.capacity} rows"
                raise PackError([Problem(line.where, "", cause)])
        return ids

    def _read(self, table: Table[Any]) -> tuple[Any, ...]:
        rows = []
        for line in self._lines(table):
            if row := self._validate(table.row, line.cells, line.where):
                row._where = line.where
            rows.append(row)
        return tuple(rows)

    def _validate(self, model: type[M], cells: Mapping[str, Any], where: str) -> M | None:
        try:
            return model.model_validate(cells, context=self.ids)
        except ValidationError as error:
            for detail in error.errors():
                column = ".".join(map(str, detail["loc"]))
                cause = detail["msg"].removeprefix("Value error, ")
                if detail["type"] == "extra_forbidden":
                    cause = unknown("name", detail["loc"][-1], model.model_fields)
                elif detail["type"] == "missing":
                    cause = "needs a value"
                elif detail["type"] != "value_error":
                    cause = f"{cause}, not {detail['input']!r}"
                is_row = issubclass(model, Row)
                self._problems.append(
                    Problem(where, column, cause) if is_row else self.problem(column, cause)
                )
            return None


@cache
def standard_pack(game: str, schema: Schema) -> Pack:
    blank = Source("the settings", game, "standard")
    return Pack(schema, read_folder(schema.standard) if schema.standard else blank)


def load_pack(
    game: str,
    schema: Schema,
    content: PathLike | Source | Pack | None = None,
    patch: PathLike | Mapping[str, Any] | None = None,
) -> Pack:
    if content is None:
        pack = standard_pack(game, schema)
    elif isinstance(content, Pack):
        pack = content
    else:
        if not isinstance(content, Source | str | os.PathLike):
            raise InputError(f"content must be the path of a pack, not {content!r}")
        source = content if isinstance(content, Source) else read_folder(Path(content))
        if source.game != game:
            raise PackError([Problem(source.where, "", f"game is {source.game!r}, not {game!r}")])
        pack = Pack(schema, source)
    changes = read_patch(patch)
    return Pack(schema, apply_patch(pack, changes)) if changes else pack
