"""Lays a pack out as a workbook, with a note on each column and lists to pick keywords from."""

import io
import re
from collections.abc import Sequence
from typing import Any

import openpyxl
from openpyxl.comments import Comment
from openpyxl.styles import Font
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from meeplegym.envs.core.packs.reference import explain
from meeplegym.envs.core.packs.schema import Table
from meeplegym.envs.core.packs.values import columns_of
from meeplegym.envs.packfiles.draft import Draft, flat
from meeplegym.envs.packfiles.head import KEY, PACK_SHEET, SETTINGS_SHEET, VALUE
from meeplegym.envs.packfiles.sheet import EMPTY, letters

_TEXT_FORMAT = "@"
_NARROWEST, _WIDEST, _MARGIN = 8, 70, 2
_LONGEST_PICK_LIST = 255
"""Excel's limit, in characters."""


def workbook_bytes(draft: Draft) -> bytes:
    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    _fill(book.create_sheet(PACK_SHEET), [(KEY, VALUE), *draft.head.items()])
    settings: list[Sequence[int | str]] = [(KEY, VALUE, "note")]
    for setting in draft.settings:
        value = flat(setting.value)
        if setting.given:
            settings.append((setting.path, EMPTY if value == "" else value, setting.note))
        else:
            settings.append((setting.path, "", f"{setting.note} Standard: {value}"))
    _fill(book.create_sheet(SETTINGS_SHEET), settings)
    for table, rows in draft.tables.items():
        sheet = book.create_sheet(table.name)
        _fill(sheet, rows)
        _guide(sheet, table)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _fill(sheet: Worksheet, rows: Sequence[Sequence[int | str]]) -> None:
    for row, values in enumerate(rows, start=1):
        for column, value in enumerate(values, start=1):
            if value == "":
                continue
            cell = sheet.cell(row, column, value)
            if isinstance(value, str):
                # In a workbook, _x0041_ stands for A.
                cell.value = re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", value)
                # openpyxl would store text that starts with = as a formula.
                cell.data_type, cell.number_format = "s", _TEXT_FORMAT
            if row == 1:
                cell.font = Font(bold=True)
    for column, values in enumerate(zip(*rows, strict=True)):
        width = max(_NARROWEST, *(len(str(value)) for value in values)) + _MARGIN
        sheet.column_dimensions[letters(column)].width = min(width, _WIDEST)
    sheet.freeze_panes = "B2"


def _guide(sheet: Worksheet, table: Table[Any]) -> None:
    for place, name in enumerate(columns_of(table.row)):
        column, letter = table.row.column(name), letters(place)
        sheet[f"{letter}1"].comment = Comment(explain(table.row, name), "meeplegym", 160, 320)
        if not column.holds_number:
            # Otherwise a list such as 1,2 becomes a decimal or a date as it is typed.
            sheet.column_dimensions[letter].number_format = _TEXT_FORMAT
        picks = ",".join(("yes", "no") if column.hint is bool else column.keywords)
        if 0 < len(picks) <= _LONGEST_PICK_LIST:
            rule = DataValidation(type="list", formula1=f'"{picks}"', allow_blank=True)
            rule.add(f"{letter}2:{letter}{table.capacity + 1}")
            sheet.add_data_validation(rule)
