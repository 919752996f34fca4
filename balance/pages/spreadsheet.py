"""Writes an experiment's tables as CSV."""

import csv
import io
from collections.abc import Sequence

from meeplegym.balance.pages.draft import Row
from meeplegym.benchmarks.spreadsheets import inert


def as_csv(rows: Sequence[Row]) -> bytes:
    """With the mark that makes spreadsheets read UTF-8, and no text that they would run."""
    text = io.StringIO()
    headings = list(dict.fromkeys(name for row in rows for name in row))
    writer = csv.writer(text)
    writer.writerow(map(inert, headings))
    writer.writerows([inert(row.get(name)) for name in headings] for row in rows)
    return text.getvalue().encode("utf-8-sig")
