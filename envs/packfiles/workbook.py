"""Reads the sheets of a workbook as text."""

import io
from pathlib import Path

from python_calamine import CalamineWorkbook, SheetTypeEnum

from meeplegym.envs.core.packs.source import Findings, PackError, refusal
from meeplegym.envs.packfiles.markup import xls_markup, zipped_markup
from meeplegym.envs.packfiles.sheet import Sheet, letters
from meeplegym.envs.packfiles.text_file import ZIP_START, read_archive, read_bytes

MAX_CELLS, MAX_CHARACTERS = 4_000_000, 16_000_000


class Workbook:
    def __init__(self, path: Path) -> None:
        self._path, data = path, read_bytes(path)
        is_zip = data.startswith(ZIP_START)
        try:
            marks = zipped_markup(read_archive(path, data)) if is_zip else xls_markup(data)
            # Calamine lays out every cell up to the last, each with a copy of its text.
            self._limit(sum(markup.rows * markup.columns for markup in marks))
            if sum(markup.characters for markup in marks) > MAX_CHARACTERS:
                raise refusal(path, f"a workbook holds at most {MAX_CHARACTERS:,} characters")
            book = CalamineWorkbook.from_filelike(io.BytesIO(data))
            self._markup = dict(zip(book.sheet_names, marks, strict=True))
            titles = (s.name for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet)
            self.sheets = {title: book.get_sheet_by_name(title) for title in titles}
        except (PackError, KeyboardInterrupt):
            raise
        except BaseException as error:  # a panic in calamine is no Exception
            raise refusal(path, f"is damaged, has a password or is no workbook: {error}") from None
        self._limit(sum(cells.total_height * cells.total_width for cells in self.sheets.values()))

    def _limit(self, cells: int) -> None:
        if cells > MAX_CELLS:
            raise refusal(self._path, f"spans over {MAX_CELLS:,} cells: delete those far out")

    def read(self, title: str, _key: str, findings: Findings, _encoding: str | None) -> Sheet:
        sheet, cells = Sheet(f"{self._path}, sheet {title}"), self.sheets[title]
        markup = self._markup[title]
        if zeros := ", ".join(f"{letters(column)}{row + 1}" for row, column in markup.zeros):
            cause = f"the formulas in {zeros} hold 0, as they would if they were never calculated"
            findings.note(sheet.where, "", f"{cause}: recalculate, and save as .xlsx")
        for row, values in enumerate(cells.to_python(skip_empty_area=False) if cells.end else ()):
            for column, value in enumerate(values):
                if value != "":
                    sheet.put(row + 1, column, *_text(value))
        for (row, column), fault in markup.faults.items():
            sheet.put(row + 1, column, "?", fault)
        merged = cells.merged_cell_ranges or markup.merged
        self._limit(len(merged) * len(sheet.rows))
        for (top, left), (bottom, right) in merged:
            # A merged cell counts for each row that it covers, and a number for each column too.
            text = sheet.rows.get(top + 1, {}).get(left, "")
            for row in [row for row in sheet.rows if top < row <= bottom + 1]:
                for column in range(left, right + 1) if text.lstrip("-").isdigit() else [left]:
                    sheet.put(row, column, text, sheet.faults.get((top + 1, left), ""))
        return sheet


def _text(value: object) -> tuple[str, str]:
    """A cell's text, and its fault if it has one."""
    if isinstance(value, float):
        return f"{value:.15g}", ""  # the digits that a spreadsheet shows
    if isinstance(value, str | int):
        return str(value).replace("\r", ""), ""
    return str(value), f"became the date or time {value}: format it as text and type it again"
