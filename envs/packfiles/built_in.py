"""The rules that an automated player follows wherever a pack gives none."""

import csv
from collections.abc import Callable, Hashable
from functools import cache
from pathlib import Path
from typing import Any

from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.schema import R, Table


def with_built_in(
    pack: Pack, table: Table[R], file: Path, decision: Callable[[R], Hashable]
) -> tuple[R, ...]:
    """The pack's rows, then the file's for each decision that the pack says nothing about."""
    covered = set(map(decision, pack[table]))
    return (*pack[table], *(row for row in _rows(table, file) if decision(row) not in covered))


@cache
def _rows(table: Table[Any], file: Path) -> tuple[Any, ...]:
    lines = csv.DictReader(file.read_text("utf-8").splitlines())
    filled = ({name: cell for name, cell in line.items() if cell} for line in lines)
    return tuple(map(table.row.model_validate, filled))
