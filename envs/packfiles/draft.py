"""A pack's cells, on their way to a folder or a workbook."""

from dataclasses import dataclass
from typing import Any

from meeplegym.envs.core.packs.schema import Table
from meeplegym.envs.core.packs.values import Cell, cell_text


@dataclass(frozen=True)
class Setting:
    path: str
    value: Cell
    note: str
    given: bool
    """If not, the value is only shown."""


@dataclass(frozen=True)
class Draft:
    """A pack's cells, ready for either kind of file."""

    head: dict[str, int | str]
    settings: list[Setting]
    tables: dict[Table[Any], list[list[int | str]]]
    """Each with its header."""


def flat(cell: Cell) -> int | str:
    """A number stays one, so that a spreadsheet can sum and sort it."""
    return cell if type(cell) is int else cell_text(cell)
