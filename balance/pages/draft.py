"""What an experiment found, as the parts of its page."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from meeplegym.balance.pages.wording import amount_range, estimate_in, gap_range
from meeplegym.envs.runtime.setup import Setup

Row = dict[str, Any]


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
    next_step: str = ""
    paths: list[str] = field(default_factory=list)
    command: str = ""
    proposal: dict[str, int] = field(default_factory=dict)
    """A patch that was tested."""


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
class Contrast:
    """Two versions that an experiment compared, for players who adapt to try again."""

    question: str
    before: Setup
    after: Setup
    metrics: Sequence[str]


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
    contrasts: Sequence[Contrast] = ()

    @property
    def tables(self) -> dict[str, list[Row]]:
        found: dict[str, list[Row]] = {}
        for section in self.sections:
            for table in (panel.table for panel in section.panels if panel.table):
                found.setdefault(table.name, []).extend(table.rows)
        return found


def cell(column: str, form: str = "") -> Callable[[Row], str]:
    """Shows one column of a row, or nothing where it is empty."""
    return lambda row: "" if row.get(column) is None else format(row[column], form)


def verdict(row: Row) -> str:
    needed = row.get("games_needed")
    return f"{row['verdict']}: about {needed:,} would do" if needed else str(row["verdict"])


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
