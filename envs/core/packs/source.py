"""A pack as it was typed: settings and cells of text, each knowing where it came from."""

import copy
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from meeplegym.envs.core.errors import InputError

PACK_FORMAT = 1
REVISIONS = ("standard-1", "standard-2")
"""The names of the standard pack, oldest first. The last is the default."""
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
            more = len(self.problems) - _MOST_SHOWN
            lines.append(f"... and {more} more problems: `meeplegym content check` lists them all")
        super().__init__("\n".join(lines))

    def __reduce__(self) -> tuple[Any, ...]:
        return PackError, (self.problems,)


@dataclass
class Findings:
    """What reading a pack turned up. A note tells of something that was assumed or left out."""

    problems: list[Problem] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)
    unread: set[str] = field(default_factory=set)
    """The tables that lack some rows because of the problems."""

    def problem(self, where: str, column: str, cause: str) -> None:
        self.problems.append(Problem(where, column, cause))

    def note(self, where: str, column: str, cause: str) -> None:
        self.notes.append(Problem(where, column, cause))

    def warn(self) -> None:
        for note in self.notes:
            warnings.warn(str(note), stacklevel=3)


def refusal(where: object, cause: str) -> PackError:
    return PackError([Problem(str(where), "", cause)])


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
    places: dict[str, str] = field(default_factory=dict)
    """Where each setting was typed, by its dotted name."""
    extends: str | None = None
    """The revision that it was laid over."""

    def copy(self) -> "Source":
        tables = {
            name: [Line(line.where, dict(line.cells)) for line in lines]
            for name, lines in self.tables.items()
        }
        settings = copy.deepcopy(self.settings)
        return replace(self, settings=settings, tables=tables, places=dict(self.places))

    def set(self, setting: str, value: Any, where: str) -> None:
        """Give a value to a setting, named with dots if it is in a group."""
        *groups, name = setting.split(".")
        holder = self.settings
        for group in groups:
            holder = holder.setdefault(group, {})
        holder[name], self.places[setting] = value, where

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
        raise refusal(where, f"format is {version!r}, and this release reads format {PACK_FORMAT}")
