"""A grid of text, from a CSV file or a worksheet, and how to find the table in it."""

import difflib
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from meeplegym.envs.core.packs.source import Findings, Line, refusal
from meeplegym.envs.core.packs.spelling import SPREADSHEET_ERROR, keyword, plain, quoted

MAX_SHEET_ROWS = 2000
MAX_SHEET_COLUMNS = 200
HEADER_SEARCH_ROWS = 50
EMPTY = "(empty)"
"""Empties a cell or a setting that the standard pack fills."""
_NEAR_MISS = 0.75
_IF_REMARK = "If it is your own, start its name with #."
_REMARK = re.compile(r"[#_].*|(.*_)?(notes?|comments?|read_?me|export_summary)_?\d*", re.DOTALL)


def is_remark(name: str) -> bool:
    """Whether a column, sheet or file says by its name that it is only for people."""
    return bool(_REMARK.fullmatch(name))


def is_dash(cell: str) -> bool:
    """What people type for nothing."""
    return plain(cell) in ("-", "--", "---")


def near_miss(name: str, among: Collection[str]) -> str | None:
    """The name that was probably meant. It need be less alike if it starts the same."""
    kin = [other for other in among if other[:3] == name[:3]]
    close = difflib.get_close_matches(name, list(among), n=1, cutoff=_NEAR_MISS)
    return next(iter(close or difflib.get_close_matches(name, kin, n=1)), None)


def letters(column: int) -> str:
    """A column's name in a spreadsheet."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


@dataclass
class Sheet:
    where: str
    separator: str = ""
    """Empty for a worksheet."""
    rows: dict[int, dict[int, str]] = field(default_factory=dict)
    """The filled cells, by row from 1 and column from 0."""
    faults: dict[tuple[int, int], str] = field(default_factory=dict)
    """Why a cell cannot be trusted. It matters only if its column is used."""

    def put(self, row: int, column: int, text: str, fault: str = "") -> None:
        if not (text := text.strip()):
            return
        self.rows.setdefault(row, {})[column] = text
        if len(self.rows) > MAX_SHEET_ROWS or column >= MAX_SHEET_COLUMNS:
            size = f"{MAX_SHEET_ROWS} rows and {MAX_SHEET_COLUMNS} columns"
            raise refusal(self.place(row), f"a sheet has at most {size}")
        if SPREADSHEET_ERROR.fullmatch(text):
            fault = f"holds the spreadsheet error {text}"
        if fault:
            self.faults[row, column] = fault

    def place(self, row: int) -> str:
        return f"{self.where}, row {row}"

    def header(self, key: str, known: Collection[str] = ()) -> int | None:
        """Of the first rows that name the key column, the one that names most known columns."""
        scores = {}
        for row in sorted(self.rows)[:HEADER_SEARCH_ROWS]:
            if key in (names := set(map(keyword, self.rows[row].values()))):
                scores[row] = len(names.intersection(known))
        return max(scores, key=scores.__getitem__, default=None)


def read_lines(
    sheet: Sheet,
    key: str,
    known: Collection[str],
    findings: Findings,
    is_data: Callable[[dict[str, str]], bool],
) -> list[Line]:
    """The rows under the header. `is_data` tells a stray row from a title."""
    if not sheet.rows:
        raise refusal(sheet.where, f"is empty: it needs at least a header, with a column {key}")
    header = sheet.header(key, known)
    if header is None:
        cause = f"has no header row with a column {key}. The columns are: {', '.join(known)}"
        raise refusal(sheet.where, cause)
    columns = _columns(sheet, header, known, findings)
    lines = []
    for row, typed in sorted(sheet.rows.items()):
        cells = {name: typed[place] for place, name in columns.items() if place in typed}
        lead, where = cells.get(key, typed[min(typed)] if len(typed) == 1 else ""), sheet.place(row)
        is_comment = lead.startswith("#") and not SPREADSHEET_ERROR.fullmatch(lead)
        if is_comment or typed == sheet.rows[header] or all(map(is_dash, typed.values())):
            continue
        cells = {name: cell for name, cell in cells.items() if name == "name" or not is_dash(cell)}
        if row < header and is_data(cells):
            findings.problem(where, "", f"is above the header, which is row {header}: move it down")
        elif row < header and len(typed) > 1:
            findings.note(where, "", f"is above the header, which is row {header}, so is not read")
        elif row > header:
            _check_cells(sheet, header, row, columns, findings)
            if cells:
                lines.append(Line(where, cells))
    return lines


def _columns(
    sheet: Sheet, header: int, known: Collection[str], findings: Findings
) -> dict[int, str]:
    names = {place: keyword(text) for place, text in sheet.rows[header].items()}
    absent = [name for name in known if name not in names.values()]
    used = {place for row, typed in sheet.rows.items() if row > header for place in typed}
    where, columns = sheet.place(header), dict[int, str]()
    for place, name in sorted(names.items()):
        if name in columns.values():
            findings.problem(where, name, f"appears a second time, as column {letters(place)}")
        elif name in known:
            columns[place] = name
        elif is_remark(name) or place not in used:
            continue
        elif meant := near_miss(name, absent):
            findings.problem(where, name, f"unknown column. Did you mean {meant!r}? {_IF_REMARK}")
            columns[place] = meant
            absent.remove(meant)
        else:
            findings.note(where, name, f"is not one of the table's, so is not read. {_IF_REMARK}")
    if not sheet.separator:
        for place in sorted(used - set(names)):
            findings.note(where, letters(place), "has no name, so is not read")
    return columns


def _check_cells(
    sheet: Sheet, header: int, row: int, columns: dict[int, str], findings: Findings
) -> None:
    named, where = sheet.rows[header], sheet.place(row)
    for place, name in columns.items():
        if (row, place) in sheet.faults:
            findings.problem(where, name, sheet.faults[row, place])
    # A CSV cell with no column is the sign of a separator that lacks its quotes.
    loose = [place for place in sheet.rows[row] if place not in named and place > min(named)]
    if sheet.separator and loose:
        cure = f"Name the column, or put double quotes round a cell that holds {sheet.separator!r}"
        cause = f"{quoted(sheet.rows[row][loose[0]])} is under no column name. {cure}"
        findings.problem(where, letters(loose[0]), cause)
