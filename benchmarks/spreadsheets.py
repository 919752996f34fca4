"""Keeps the text in a table of results from running as a formula."""

import re

# Some spreadsheets split a line at other marks than the comma, and then heed no quotes.
_FORMULA_START = re.compile(r'(?<![^;|\t\r\n])(?=[\s"]*[=+\-@])')


def inert(cell: object) -> object:
    return _FORMULA_START.sub("'", cell) if isinstance(cell, str) else cell
