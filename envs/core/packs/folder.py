"""Reads a pack from a folder: pack.toml, and a CSV file for each table."""

import csv
import tomllib
from pathlib import Path

from meeplegym.envs.core.packs.source import Line, PackError, Problem, Source, check_format


def read_folder(folder: Path) -> Source:
    path = folder / "pack.toml"
    try:
        head = tomllib.loads(path.read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise PackError([Problem(str(path), "", f"cannot be read: {error}")]) from None
    check_format(head.get("format"), str(path))
    tables = {file.stem: _read_table(file) for file in sorted(folder.glob("*.csv"))}
    name = head.get("name", folder.name)
    return Source(str(path), head.get("game", ""), name, head.get("settings", {}), tables)


def _read_table(path: Path) -> list[Line]:
    lines = []
    with path.open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    for number, row in enumerate(rows, start=2):
        where = f"{path}, row {number}"
        if len(row) > len(header):
            raise PackError([Problem(where, "", "has more cells than the header: quote commas")])
        cells = {
            name: cell.strip() for name, cell in zip(header, row, strict=False) if cell.strip()
        }
        if cells:
            lines.append(Line(where, cells))
    return lines
