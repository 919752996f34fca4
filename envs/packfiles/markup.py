"""Finds in a workbook's XML what calamine would read as blank or as 0, and how far sheets reach."""

import re
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

_SHARED_TEXTS = "xl/sharedstrings.xml"
_UNCALCULATED = "is a formula without a result: recalculate (LibreOffice: Ctrl+Shift+F9) and save"


@dataclass
class Markup:
    """Of one sheet. Rows and columns count from 0."""

    rows: int = 0
    columns: int = 0
    characters: int = 0
    faults: dict[tuple[int, int], str] = field(default_factory=dict)
    merged: list[tuple[tuple[int, int], tuple[int, int]]] = field(default_factory=list)

    def reach(self, rows: int, columns: int) -> None:
        self.rows, self.columns = max(self.rows, rows), max(self.columns, columns)


def read_markup(archive: ZipFile) -> dict[str, Markup]:
    """By the sheet's title. The binary formats have none."""
    parts = {name.lower().replace("\\", "/"): name for name in archive.namelist()}

    def parse(name: str) -> Element:
        return fromstring(archive.read(parts[name.lower()]))

    if "content.xml" in parts:
        tables = parse("content.xml").iterfind(".//{*}spreadsheet/{*}table")
        return {_attributes(table)["name"]: _ods_sheet(table) for table in tables}
    if "xl/workbook.xml" not in parts:
        return {}
    book = parse("xl/workbook.xml")
    rels = parse("xl/_rels/workbook.xml.rels")
    links = {link.get("Id"): re.sub("^/?(xl/)?", "xl/", link.get("Target", "")) for link in rels}
    # Scripts store 0 for every formula, and ask whoever opens the file to work them out.
    is_stale = any(c.get("fullCalcOnLoad") in ("1", "true") for c in book.iterfind("{*}calcPr"))
    texts = parse(_SHARED_TEXTS) if _SHARED_TEXTS in parts else ()
    lengths = {str(number): _length(text) for number, text in enumerate(texts)}
    return {
        sheet["name"]: _xlsx_sheet(parse(links[sheet["id"]]), is_stale, lengths)
        for sheet in map(_attributes, book.iterfind("{*}sheets/{*}sheet"))
    }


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
