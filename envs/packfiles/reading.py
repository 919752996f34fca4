"""Reads a folder or a workbook into a source, laid over the standard pack if it extends that."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from meeplegym.envs.core.errors import unknown
from meeplegym.envs.core.packs.cells import Column
from meeplegym.envs.core.packs.schema import ID_PATTERN, Row, Schema, Table
from meeplegym.envs.core.packs.source import REVISIONS, Findings, Line, PackError, Source
from meeplegym.envs.core.packs.spelling import keyword, plain, quoted
from meeplegym.envs.core.packs.values import setting_names
from meeplegym.envs.packfiles.contents import Part, list_parts
from meeplegym.envs.packfiles.head import KEY, PACK_SHEET, SETTINGS_SHEET, Head, read_head
from meeplegym.envs.packfiles.sheet import EMPTY, is_dash, is_remark, near_miss, read_lines


def read_source(
    path: Path,
    game: str,
    schema: Schema,
    standard: Callable[[str], Source] | None,
    findings: Findings,
) -> Source:
    """Raises `PackError` if this is no pack for the game. Lesser problems go in `findings`.

    `standard` gives a revision by its name.
    """
    file, parts = list_parts(path)
    tables = [table.name for table in schema.tables]
    sheets = _sort_parts(parts, [*tables, PACK_SHEET, SETTINGS_SHEET], findings)
    head = read_head(path, file, sheets, game, findings)
    source = Source(head.where, game, head.name, extends=head.extends)
    if head.extends and standard:
        base = standard(head.extends).copy()
        source.settings, source.tables = base.settings, base.tables
    _read_settings(head, schema, source, findings)
    lacking = []
    for table in schema.tables:
        if table.name in sheets:
            lines = source.tables.setdefault(table.name, [])
            _read_table(sheets[table.name], table, head, lines, findings)
        elif standard and not head.extends and standard(REVISIONS[0]).tables.get(table.name):
            lacking.append(table.name)
    if lacking:
        advice = f'To keep the rows of the standard pack, set extends = "{REVISIONS[-1]}"'
        findings.problem(str(path), "", f"has no table {', '.join(lacking)}. {advice}")
        findings.unread.update(lacking)
    return source


def _sort_parts(parts: list[Part], known: Collection[str], findings: Findings) -> dict[str, Part]:
    sheets: dict[str, Part] = {}
    unnamed = set(known).difference(keyword(part.title) for part in parts)
    names = [_table_name(part, known, unnamed) for part in parts]
    absent = [name for name in known if name not in names]
    for name, part in zip(names, parts, strict=True):
        if name in sheets:
            cause = f"is a second table {name}, beside {sheets[name].where}"
            findings.problem(part.where, "", cause)
        elif name in known:
            sheets[name] = part
        elif is_remark(name):
            continue
        elif near_miss(name, absent) or _has_column(part, "id"):
            advice = "If it is your own, start its name with _"
            findings.problem(part.where, "", f"{unknown('table', name, known)}. {advice}")
        else:
            findings.note(part.where, "", "is not one of the game's tables, so is not read")
    return sheets


def _table_name(part: Part, known: Collection[str], unnamed: Collection[str]) -> str:
    """Google Sheets writes "Book - cards", LibreOffice "Book-cards", Numbers "cards-Table 1"."""
    name = keyword(part.title.rpartition(" - ")[2])
    pieces = re.sub(r"( - \w+ ?|-\w+ |-\u8868)\d+$| \(\d+\)$", "", part.title).split("-")
    for start in () if name in known or is_remark(name) else range(len(pieces)):
        end = keyword("-".join(pieces[start:]))
        key = KEY if end in (PACK_SHEET, SETTINGS_SHEET) else "id"
        if is_remark(end) or (end in unnamed and _has_column(part, key) is not False):
            return end
    return name


def _has_column(part: Part, key: str) -> bool | None:
    """None if it cannot be read."""
    with suppress(PackError):
        return part.read(key, Findings(), "latin_1").header(key) is not None
    return None


def _read_settings(head: Head, schema: Schema, source: Source, findings: Findings) -> None:
    columns = {path: group.column(name) for path, group, name in setting_names(schema.settings)}
    for name, entry in head.settings.items():
        if name not in columns:
            findings.problem(entry.where, "", unknown("setting", name, columns))
            continue
        if cause := _ambiguity(entry.value, columns[name], entry.separator):
            findings.problem(f"{entry.where}, setting {name}", "", cause)
        source.set(name, _storable(entry.value), entry.where)


def _storable(value: Any) -> Any:
    """Saved games hold the source as JSON, which has no dates."""
    if isinstance(value, list):
        return [item if isinstance(item, int) else str(item) for item in value]
    return value if isinstance(value, int) else str(value)


def _ambiguity(cell: Any, column: Column, separator: str) -> str:
    """Files that do not separate with commas come from places where 3,0 is a number."""
    is_numbers = column.item and column.item.holds_number and separator not in ("", ",")
    if is_numbers and re.search(r"(?<![\d,])\d+,0+(?![\d,])", str(cell)):
        return f"in {quoted(cell)}, ,0 could be a decimal or another item: separate with spaces"
    return ""


def _read_table(
    part: Part, table: Table[Any], head: Head, base: list[Line], findings: Findings
) -> None:
    try:
        sheet = part.read("id", findings, head.encoding)
        columns = list(table.row.model_fields)
        lines = read_lines(sheet, "id", columns, findings, partial(_is_row, table.row))
    except PackError as error:
        findings.problems += error.problems
        findings.unread.add(table.name)
        return
    for line in lines:
        for name, cell in line.cells.items():
            if cause := _ambiguity(cell, table.row.column(name), sheet.separator):
                findings.problem(line.where, name, cause)
    header = set(map(keyword, sheet.rows[sheet.header("id", columns) or 0].values()))
    _lay_over(base, lines, header, findings)


def _is_row(model: type[Row], cells: dict[str, str]) -> bool:
    """Whether cells have an id and some number, keyword or script, as no title has."""
    if re.fullmatch(ID_PATTERN, keyword(cells.get("id", ""))):
        for name, cell in cells.items():
            if model.column(name).hint is not str and name != "forbidden":
                with suppress(ValueError):
                    model.column(name).read(cell, defaultdict(dict))
                    return True
    return False


def _lay_over(base: list[Line], lines: list[Line], header: set[str], findings: Findings) -> None:
    """A row with a known id changes the cells that it fills. Any other is added."""
    unchanged = {keyword(line.cells["id"]): line for line in base}
    known = set(unchanged)
    for line in lines:
        id_ = keyword(line.cells.get("id", ""))
        target = unchanged.pop(id_, None)
        if target and is_dash(line.cells.get("name", "")):
            del line.cells["name"]
        if target is None and id_ in ("total", "totals", "sum") and "name" not in line.cells:
            findings.note(line.where, "", "is a row of totals, so is not read")
            continue
        if target is None:
            target = Line(line.where, {})
            base.append(target)
            is_change = "name" not in line.cells and id_ not in known
            if is_change and (meant := near_miss(id_, known)):
                cause = f"unknown id {id_!r}. Did you mean {meant!r}? A new row needs a name."
                findings.problem(line.where, "id", cause)
        elif "name" in line.cells and 2 * len(line.cells) > len(target.cells):
            # This looks like an edited copy, whose author may have meant to empty these.
            for name in sorted(header.intersection(target.cells).difference(line.cells)):
                kept = f"keeps the standard {quoted(target.cells[name])}"
                findings.note(line.where, name, f"{kept}. To empty it, type {EMPTY}")
        cells = target.cells | line.cells
        target.where = line.where
        target.cells = {name: cell for name, cell in cells.items() if plain(cell) != EMPTY}
