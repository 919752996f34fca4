"""Reads the sheets of an xlsx workbook as text."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils.cell import range_boundaries

from meeplegym.envs.core.packs.source import PackError, refusal
from meeplegym.envs.core.packs.spelling import quoted
from meeplegym.envs.packfiles.sheet import Sheet
from meeplegym.envs.packfiles.text_file import MEGABYTE, OLD_OFFICE_START, read_bytes

MAX_UNPACKED_MEGABYTES = 16
_MOST_CELLS = 4_000_000
"""In all sheets, with the empty rows and cells that come before formatted ones."""
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_TIMES = (datetime.date, datetime.time, datetime.timedelta)


class Workbook:
    """Sheets are read only when asked for."""

    def __init__(self, path: Path) -> None:
        self._path, self._cells_left = path, _MOST_CELLS
        data = read_bytes(path)
        if data.startswith(OLD_OFFICE_START):
            raise refusal(path, "has a password or is an old .xls file: save it as a plain .xlsx")
        try:
            _test_archive(path, data)
            with warnings.catch_warnings(action="ignore"):
                # One view has the results of formulas, and the other shows where formulas are.
                self._results, self._typed = (
                    openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=results)
                    for results in (True, False)
                )
        except PackError:
            raise
        except Exception as error:  # openpyxl has no one class for a damaged file
            raise refusal(path, f"is not an xlsx workbook, or is damaged: {error}") from None
        self.titles = [sheet.title for sheet in self._results.worksheets]

    def place(self, title: str) -> str:
        return f"{self._path}, sheet {title}"

    def read(self, title: str) -> Sheet:
        sheet = Sheet(self.place(title))
        try:
            with warnings.catch_warnings(action="ignore"):
                self._read(title, sheet)
        except PackError:
            raise
        except Exception as error:
            raise refusal(sheet.where, f"is damaged: {error}") from None
        return sheet

    def _read(self, title: str, sheet: Sheet) -> None:
        results: Any = self._results[title]
        with results._get_source() as file:  # read-only sheets have no public list of merges
            xml = file.read()
        calculated = set()
        for row, column, cell in self._cells(results):
            if cell.value is not None or cell.data_type == "str":
                calculated.add((row, column))
            if cell.value is not None:
                sheet.put(row, column, *_text(cell.value))
        if re.search(rb"<(\w+:)?f[ >/]", xml):
            for row, column, cell in self._cells(self._typed[title]):
                if cell.data_type == "f" and (row, column) not in calculated:
                    fault = "is a formula without a result: open the workbook and save it again"
                    sheet.put(row, column, str(cell.value), fault)
        for span in _MERGED.findall(xml):
            self._spread(sheet, span.decode())

    def _cells(self, worksheet: Any) -> Iterator[tuple[int, int, Any]]:
        worksheet.reset_dimensions()  # some programs state a wrong size
        for row, cells in enumerate(worksheet.iter_rows(), start=1):
            self._spend(len(cells) + 1)
            yield from ((row, column, cell) for column, cell in enumerate(cells))

    def _spend(self, cells: int) -> None:
        self._cells_left -= cells
        if self._cells_left < 0:
            cause = f"spans over {_MOST_CELLS:,} cells: delete the unused rows and columns"
            raise refusal(self._path, cause)

    def _spread(self, sheet: Sheet, span: str) -> None:
        """A merged cell counts for each row that it covers, and a number for each column too."""
        left, top, right, bottom = (bound or 1 for bound in range_boundaries(span))
        text = sheet.rows.get(top, {}).get(left - 1, "")
        columns = range(left - 1, right if text.lstrip("-").isdigit() else left)
        self._spend(len(sheet.rows))
        for row in [row for row in sheet.rows if top <= row <= bottom]:
            self._spend(len(columns))
            for column in columns:
                sheet.put(row, column, text, sheet.faults.get((top, left - 1), ""))


def _test_archive(path: Path, data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_MEGABYTES * MEGABYTE:
            raise refusal(path, f"a workbook unpacks to at most {MAX_UNPACKED_MEGABYTES} MB")
        # openpyxl passes over a sheet that it cannot find.
        if spoilt := archive.testzip():
            raise zipfile.BadZipFile(f"its part {quoted(spoilt)} is spoilt")


def _text(value: object) -> tuple[str, str]:
    """A cell's text, and its fault if it has one."""
    if isinstance(value, _TIMES):
        return str(value), f"became the date or time {value}: format it as text and type it again"
    if isinstance(value, float):
        return f"{value:.15g}", ""  # the digits that a spreadsheet shows
    return str(value).replace("_x000D_", ""), ""
