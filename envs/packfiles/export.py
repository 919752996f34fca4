"""Writes a pack out for editing, as a folder or a workbook."""

import csv
import io
from pathlib import Path
from typing import Any

import tomli_w

from meeplegym.envs.core.errors import InputError
from meeplegym.envs.core.files import names_in, new_folder, write_new, write_together
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.reference import explain
from meeplegym.envs.core.packs.schema import Fields, Table
from meeplegym.envs.core.packs.source import PACK_FORMAT, REVISIONS
from meeplegym.envs.core.packs.values import Cell, cell_of, columns_of, is_default, leaves
from meeplegym.envs.packfiles.contents import HEAD_FILE, TEXT, WORKBOOKS
from meeplegym.envs.packfiles.csv_file import FORMULA
from meeplegym.envs.packfiles.draft import Draft, Setting, flat
from meeplegym.envs.packfiles.workbook_export import workbook_bytes


def export_pack(pack: Pack, path: Path, blank: bool = False) -> None:
    """With `blank`, write an extension of the standard pack that as yet changes nothing."""
    suffix = path.suffix.lower()
    if suffix != ".xlsx" and suffix in (*TEXT, *WORKBOOKS, ".toml", ".zip"):
        raise InputError(f"{path}: a pack is written as a folder or as an .xlsx workbook")
    if path.exists() and (suffix == ".xlsx" or not path.is_dir() or names_in(path)):
        raise InputError(f"{path} already exists: choose another name, or remove it")
    own = {"name": path.resolve().stem, "extends": REVISIONS[-1]} if blank else {}
    head: dict[str, int | str] = {"format": PACK_FORMAT, "game": pack.source.game}
    head |= own or {"name": pack.source.name}
    tables = {
        table: [list[int | str](columns_of(table.row)), *([] if blank else _rows(pack, table))]
        for table in pack.schema.tables
    }
    draft = Draft(head, _settings(pack, blank), tables)
    if suffix == ".xlsx":
        write_new(path, workbook_bytes(draft))
    else:
        _write_folder(draft, path)


def written(fields: Fields, name: str, typed: object, pack: Pack) -> Cell:
    """A script as its author typed it, and anything else in the standard spelling."""
    if fields.column(name).vocabulary and isinstance(typed, str):
        return "\n".join(" ".join(line.split()) for line in typed.splitlines())
    return cell_of(fields, name, pack)


def typed_setting(pack: Pack, path: str) -> object:
    value: Any = pack.source.settings
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _settings(pack: Pack, blank: bool) -> list[Setting]:
    settings = []
    for path, group, name in leaves(pack.settings):
        value = written(group, name, typed_setting(pack, path), pack)
        given = not blank and not (value == "" and is_default(group, name))
        settings.append(Setting(path, value, explain(type(group), name), given))
    return settings


def _rows(pack: Pack, table: Table[Any]) -> list[list[int | str]]:
    return [
        [
            flat(written(row, name, line.cells[name], pack)) if name in line.cells else ""
            for name in columns_of(table.row)
        ]
        for row, line in zip(pack[table], pack.source.tables.get(table.name, ()), strict=True)
    ]


def _toml(draft: Draft) -> str:
    groups: dict[str, list[str]] = {"": []}
    for setting in draft.settings:
        group, _, name = setting.path.rpartition(".")
        line = f"{name} = {_toml_value(setting.value)}"
        lines = groups.setdefault(group and f".{group}", [])
        lines += [f"# {setting.note}", line if setting.given else f"# {line}"]
    sections = (
        f"\n[settings{group}]\n" + "\n".join([*lines, ""]) for group, lines in groups.items()
    )
    return tomli_w.dumps(draft.head) + "".join(sections)


def _toml_value(value: Cell) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_toml_value, value))}]"
    return tomli_w.dumps({"v": value}).removeprefix("v = ").strip()


def _csv(rows: list[list[int | str]]) -> bytes:
    """With the byte-order mark that Excel needs in order to read UTF-8.

    All text is quoted, as a spreadsheet may split at other separators than the comma.
    """
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerows(
        [f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def _write_folder(draft: Draft, folder: Path) -> None:
    """pack.toml comes last, so that half a folder is never taken for a pack."""
    tables = [(folder / f"{t.name}.csv", _csv(rows)) for t, rows in draft.tables.items()]
    with new_folder(folder):
        write_together([*tables, (folder / HEAD_FILE, _toml(draft))])
