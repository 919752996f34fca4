"""Finds in a workbook what calamine would read as blank or as 0, and how far its sheets reach."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO
from struct import unpack_from
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from olefile import OleFileIO

_SHARED_TEXTS = "xl/sharedstrings.xml"
_UNCALCULATED = "is a formula without a result: recalculate (LibreOffice: Ctrl+Shift+F9) and save"
_NO_RESULT = "is an error, or a formula without a result: type its value, or save as .xlsx"
_XLS_FORMULA, _XLS_SHEET, _XLS_YES_NO_OR_ERROR = 0x06, 0x85, 0x205
_XLS_NO_RESULT = re.compile(rb"[\2\3].{5}\xff\xff|\0{8}[\1\3]", re.DOTALL)
"""An error, a blank, or a 0 that is marked to be calculated."""
_XLSB_ROW, _XLSB_CELLS, _XLSB_FORMULA, _XLSB_SHEET = 0, range(2, 12), 9, 156
_XLSB_NO_RESULT = {3: b"", 8: bytes(4), 11: b""}
"""How the value starts in an error, and in a formula that gives text or an error."""


@dataclass
class Markup:
    """Of one sheet. Rows and columns count from 0."""

    rows: int = 0
    columns: int = 0
    characters: int = 0
    faults: dict[tuple[int, int], str] = field(default_factory=dict)
    zeros: list[tuple[int, int]] = field(default_factory=list)
    """Formulas that hold 0 in a binary format, which does not say if that was worked out."""
    merged: list[tuple[tuple[int, int], tuple[int, int]]] = field(default_factory=list)

    def reach(self, rows: int, columns: int) -> None:
        self.rows, self.columns = max(self.rows, rows), max(self.columns, columns)


def zipped_markup(archive: ZipFile) -> list[Markup]:
    """For each sheet, in order."""
    parts = {name.lower().replace("\\", "/"): name for name in archive.namelist()}

    def read(name: str) -> bytes:
        return archive.read(parts[name.lower()])

    if "content.xml" in parts:
        tables = fromstring(read("content.xml")).iterfind(".//{*}spreadsheet/{*}table")
        return list(map(_ods_sheet, tables))
    ending = "bin" if "xl/workbook.bin" in parts else "xml"
    rels = fromstring(read(f"xl/_rels/workbook.{ending}.rels"))
    links = {link.get("Id"): re.sub("^/?(xl/)?", "xl/", link.get("Target", "")) for link in rels}
    if ending == "bin":
        entries = (body for kind, body in _records(read("xl/workbook.bin")) if kind == _XLSB_SHEET)
        ids = (entry[12 : 12 + 2 * entry[8]].decode("utf-16-le") for entry in entries)
        return [_xlsb_sheet(read(links[id_])) for id_ in ids]
    book = fromstring(read("xl/workbook.xml"))
    # Scripts store 0 for every formula, and ask whoever opens the file to work them out.
    is_stale = any(c.get("fullCalcOnLoad") in ("1", "true") for c in book.iterfind("{*}calcPr"))
    texts = fromstring(read(_SHARED_TEXTS)) if _SHARED_TEXTS in parts else ()
    lengths = {str(number): _length(text) for number, text in enumerate(texts)}
    ids = (_attributes(sheet)["id"] for sheet in book.iterfind("{*}sheets/{*}sheet"))
    return [_xlsx_sheet(fromstring(read(links[id_])), is_stale, lengths) for id_ in ids]


def _attributes(element: Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.items()}


def _length(element: Element) -> int:
    return sum(map(len, element.itertext()))


def _xlsx_sheet(sheet: Element, is_stale: bool, lengths: dict[str, int]) -> Markup:
    markup, row = Markup(), 0
    for line in sheet.iterfind("{*}sheetData/{*}row"):
        row, column = int(line.get("r", row + 1)), 0
        for cell in line:
            column += 1
            if place := re.fullmatch(r"([A-Z]+)(\d+)", cell.get("r", "").upper()):
                column = sum((ord(c) - ord("@")) * 26**n for n, c in enumerate(place[1][::-1]))
                row = int(place[2])
            if len(cell):
                markup.reach(row, column)
            result, kind = cell.findtext("{*}v"), cell.get("t")
            markup.characters += lengths.get(result or "", 0) if kind == "s" else 0
            if kind == "e":
                markup.faults[row - 1, column - 1] = f"holds the spreadsheet error {result}"
            elif cell.find("{*}f") is not None and kind != "inlineStr":
                is_blank = result is None or (not result and kind != "str")
                if is_blank or (is_stale and result in ("0", "0.0") and kind in (None, "n")):
                    markup.faults[row - 1, column - 1] = _UNCALCULATED
    return markup


def _ods_sheet(table: Element) -> Markup:
    markup, bottom = Markup(), 0
    for line in table.iterfind(".//{*}table-row"):
        row, right = bottom, 0
        bottom += int(_attributes(line).get("number-rows-repeated", 1))
        for cell in line:
            given, shown, column = _attributes(cell), cell.findtext("{*}p"), right
            right += int(given.get("number-columns-repeated", 1))
            if len(cell) or "value-type" in given or "formula" in given:
                markup.reach(bottom, right)
                markup.characters += _length(cell) * (bottom - row) * (right - column)
            if given.get("value-type") == "error":
                markup.faults[row, column] = f"holds the spreadsheet error {shown}"
            elif "formula" in given and shown is None and given.get("value", "0") in ("0", "0.0"):
                markup.faults[row, column] = _UNCALCULATED
            down, across = (int(given.get(f"number-{n}-spanned", 1)) for n in ("rows", "columns"))
            if down * across > 1:
                markup.merged.append(((row, column), (row + down - 1, column + across - 1)))
    return markup


def xls_markup(data: bytes) -> list[Markup]:
    file, at, markup, sheets = OleFileIO(BytesIO(data)), 0, Markup(), dict[int, Markup]()
    stream = file.openstream("Workbook" if file.exists("Workbook") else "Book").read()
    while at + 4 <= len(stream):
        (kind, size), markup = unpack_from("<HH", stream, at), sheets.get(at, markup)
        body, at = stream[at + 4 : at + 4 + size], at + 4 + size
        is_error = kind == _XLS_YES_NO_OR_ERROR and body[7]
        if kind == _XLS_SHEET:
            sheets[unpack_from("<I", body)[0]] = Markup()
        elif is_error or (kind == _XLS_FORMULA and _XLS_NO_RESULT.match(body, 6)):
            markup.faults[unpack_from("<HH", body)] = _NO_RESULT
        elif kind == _XLS_FORMULA and not any(body[6:14]):
            markup.zeros.append(unpack_from("<HH", body))
    return list(sheets.values())


def _records(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Of an .xlsb part. Each starts with its kind and its size, in seven bits a byte."""
    at, head = 0, re.compile(rb"([\x80-\xff]?.)([\x80-\xff]{0,3}.)", re.DOTALL)
    while found := head.match(data, at):
        kind, size = (sum(b % 128 << 7 * n for n, b in enumerate(g)) for g in found.groups())
        at = found.end() + size
        yield kind, data[found.end() : at]


def _xlsb_sheet(data: bytes) -> Markup:
    markup, row = Markup(), 0
    for kind, body in _records(data):
        place = int.from_bytes(body[:4], "little")
        row = place if kind == _XLSB_ROW else row
        if kind in _XLSB_CELLS:
            markup.reach(row + 1, place + 1)
        if kind in _XLSB_NO_RESULT and body.startswith(_XLSB_NO_RESULT[kind], 8):
            markup.faults[row, place] = _NO_RESULT
        elif kind == _XLSB_FORMULA and not any(body[8:16]):
            markup.zeros.append((row, place))
    return markup
