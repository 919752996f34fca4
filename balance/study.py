"""What an experiment found: the parts of its page, and the result that callers get."""

import csv
import io
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from meeplegym.balance.wording import amount_range, estimate_in, gap_range

Row = dict[str, Any]
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


@dataclass(frozen=True)
class Finding:
    topic: str
    headline: str
    evidence: str
    """By how much, and how sure."""
    about: str = ""
    """The id of its row in the tables."""
    other_agents: dict[str, str] = field(default_factory=dict)
    """Whether it holds under each."""


@dataclass(frozen=True)
class Table:
    """Rows of plain numbers. Tables of one name share a CSV file."""

    name: str
    rows: list[Row]
    shown: Mapping[str, Callable[[Row], str]]
    """The columns that people read, by heading."""

    def texts(self, rows: Iterable[Row] | None = None) -> list[list[str]]:
        """The headings, then the rows."""
        chosen = self.rows if rows is None else rows
        return [list(self.shown), *([show(row) for show in self.shown.values()] for row in chosen)]


@dataclass(frozen=True)
class Panel:
    title: str
    note: str = ""
    table: Table | None = None
    plot: Callable[[], str] | None = None
    """Draws SVG. It runs only if a page is written."""
    listing: Sequence[str] = ()
    folded: bool = False


@dataclass(frozen=True)
class Section:
    title: str
    note: str
    panels: list[Panel]
    after_limits: bool = False


@dataclass(frozen=True)
class Draft:
    title: str
    summary: str
    findings: list[Finding]
    sections: list[Section]
    limits: list[str]
    digest: list[list[str]]
    """A short table for the terminal, headings first."""
    files: dict[str, str] = field(default_factory=dict)
    extra: dict[str, Any] = field(default_factory=dict)

    @property
    def tables(self) -> dict[str, list[Row]]:
        found: dict[str, list[Row]] = {}
        for section in self.sections:
            for table in (panel.table for panel in section.panels if panel.table):
                found.setdefault(table.name, []).extend(table.rows)
        return found


@dataclass(frozen=True)
class Study:
    """The result of an experiment. `data` is what results.json holds."""

    data: dict[str, Any] = field(repr=False)
    folder: Path | None

    @property
    def findings(self) -> list[Row]:
        return list(self.data["findings"])

    @property
    def tables(self) -> dict[str, list[Row]]:
        return dict(self.data["tables"])

    def __str__(self) -> str:
        lines = [self.data["summary"]]
        for finding in self.findings:
            lines.append(f"- {finding['headline']}. {finding['evidence']}")
            if others := finding["other_agents"]:
                lines.append("  " + "; ".join(f"{name}: {word}" for name, word in others.items()))
        return "\n".join(lines)


def cell(column: str, form: str = "") -> Callable[[Row], str]:
    """Shows one column of a row, or nothing where it is empty."""
    return lambda row: "" if row.get(column) is None else format(row[column], form)


def ranged(
    column: str, share: bool = True, signed: bool = False, unit: bool = True
) -> Callable[[Row], str]:
    """Shows an estimate with its interval."""
    words = partial(gap_range, unit=unit) if signed else amount_range
    return lambda row: "" if row.get(column) is None else words(estimate_in(row, column), share)


def grouped(rows: Iterable[Row], column: str) -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(row[column], []).append(row)
    return groups


def as_csv(rows: Sequence[Row]) -> bytes:
    """With the mark that makes spreadsheets read UTF-8, and no text that they would run."""
    text = io.StringIO()
    headings = list(dict.fromkeys(name for row in rows for name in row))
    writer = csv.writer(text)
    writer.writerow(map(_inert, headings))
    writer.writerows([_inert(row.get(name)) for name in headings] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _inert(value: object) -> object:
    runs = isinstance(value, str) and value.lstrip(" \n").startswith(_FORMULA_STARTS)
    return f"'{value}" if runs else value
