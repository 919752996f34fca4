"""A pack as it was typed: settings and cells of text, each knowing where it came from."""

import copy
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from meeplegym.envs.core.errors import InputError

PACK_FORMAT = 1
_MOST_SHOWN = 25


@dataclass(frozen=True)
class Problem:
    where: str
    """The file or sheet, and the row."""
    column: str
    cause: str

    def __str__(self) -> str:
        return f"{self.where}{f', column {self.column}' if self.column else ''}: {self.cause}"


class PackError(InputError):
    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        lines = [str(problem) for problem in self.problems[:_MOST_SHOWN]]
        if len(self.problems) > _MOST_SHOWN:
            lines.append(f"... and {len(self.problems) - _MOST_SHOWN} more problems")
        super().__init__("\n".join(lines))

    def __reduce__(self) -> tuple[Any, ...]:
        return PackError, (self.problems,)


@dataclass
class Line:
    where: str
    cells: dict[str, str]
    """By column name. Empty cells are left out."""


@dataclass
class Source:
    where: str
    game: str
    name: str
    settings: dict[str, Any] = field(default_factory=dict)
    tables: dict[str, list[Line]] = field(default_factory=dict)

    def copy(self) -> "Source":
        tables = {
            name: [Line(line.where, dict(line.cells)) for line in lines]
            for name, lines in self.tables.items()
        }
        return Source(self.where, self.game, self.name, copy.deepcopy(self.settings), tables)

    def to_json(self) -> dict[str, Any]:
        tables = {name: [line.cells for line in lines] for name, lines in self.tables.items()}
        head = {"format": PACK_FORMAT, "game": self.game, "name": self.name}
        return head | {"settings": self.settings, "tables": tables}

    @classmethod
    def from_json(cls, data: dict[str, Any], where: str) -> "Source":
        check_format(data.get("format"), where)
        tables = {
            name: [
                Line(f"{where}, table {name}, row {number}", {k: str(v) for k, v in cells.items()})
                for number, cells in enumerate(rows, start=1)
            ]
            for name, rows in data["tables"].items()
        }
        return cls(where, data["game"], data["name"], dict(data["settings"]), tables)


def check_format(version: object, where: str) -> None:
    if version != PACK_FORMAT:
        cause = f"format is {version!r}, and this release reads format = {PACK_FORMAT}"
        raise PackError([Problem(where, "", cause)])
