"""Reads one table from separated text."""

import csv
import io
import re
from contextlib import suppress
from itertools import islice

from meeplegym.envs.core.packs.source import Findings, PackError, refusal
from meeplegym.envs.core.packs.spelling import keyword
from meeplegym.envs.packfiles.sheet import Sheet
from meeplegym.envs.packfiles.text_file import File, read_text

_SEPARATORS = ",;\t|"
_SNIFFED_CHARACTERS, _SNIFFED_ROWS = 1 << 16, 200
# A spreadsheet runs a cell that starts so, unless an apostrophe comes first.
FORMULA = re.compile(r"'*[=+\-@]")


def read_csv(path: File, key: str, findings: Findings, encoding: str | None = None) -> Sheet:
    """`key` names a column that the header must have."""
    text = read_text(path, findings, encoding)
    declared = re.match(rf'"?sep=(?:([{_SEPARATORS}])|.)"? *\n', text, re.IGNORECASE)
    text = text[declared.end() :] if declared else text
    separator = (declared and declared[1]) or _separator(text, key)
    text = _straighten_quotes(text, separator, key)
    try:
        return _sheet(path, text, separator)
    except PackError:
        return _sheet(path, re.sub(f'" +(?=[{separator}\n]|$)', '"', text), separator)


def _separator(text: str, key: str) -> str:
    """The one that gives the widest header.

    Counting characters, as sniffers do, goes wrong here: scripts are full of both , and ;
    """
    widths = dict.fromkeys(_SEPARATORS, 0)
    for separator in _SEPARATORS:
        start = io.StringIO(text[:_SNIFFED_CHARACTERS])
        rows = csv.reader(start, delimiter=separator, skipinitialspace=True)
        with suppress(csv.Error):
            for row in islice(rows, _SNIFFED_ROWS):
                if key in map(keyword, row):
                    widths[separator] = max(widths[separator], len(row))
    return max(widths, key=widths.__getitem__)


def _straighten_quotes(text: str, separator: str, key: str) -> str:
    """A word processor curls the quotes that hold a cell together."""
    if '"' in text or "\u201d" not in text:
        return text
    edge, curls = f"[^{separator}\n]", "\u201c\u201d"
    cell = re.compile(f"(?<!{edge}) *[{curls}]([^{curls}\n]*)[{curls}] *(?!{edge})")
    if any(separator in inside or keyword(inside) == key for inside in cell.findall(text)):
        return cell.sub(r'"\1"', text)
    return text


def _sheet(path: File, text: str, separator: str) -> Sheet:
    sheet, number = Sheet(str(path), separator), 0
    rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for number, row in enumerate(rows, start=1):
            for column, cell in enumerate(row):
                is_escaped = cell.startswith("'") and FORMULA.match(cell)
                sheet.put(number, column, cell[1:] if is_escaped else cell)
    except csv.Error as error:
        advice = "Double quotes go round a whole cell, and are doubled inside it"
        raise refusal(sheet.place(number + 1), f"cannot be read ({error}). {advice}") from None
    return sheet
