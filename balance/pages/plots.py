"""The pictures of a page, as SVG. Labels are drawn as they are, never read as mathematics."""

import io
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from meeplegym.benchmarks.intervals import Estimate

if TYPE_CHECKING:
    from matplotlib.axes import Axes

ALARM, CALM, UNSURE, PLAIN = "#c2410c", "#0f766e", "#8b929c", "#2f5d9b"
_BAND, _INK = "#e3f1ee", "#1f2933"
_WIDTH, _LINE_HEIGHT, _CELL_WIDTH = 4.8, 0.17, 0.45
"""In inches. A chart is as wide as a phone, so that its text keeps its size there."""
_LONGEST_LABEL, _LONGEST_LINE, _LONGEST_AXIS, _MOST_ANNOTATED = 66, 24, 36, 16
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "meeplegym",
    "text.parse_math": False,
    "text.usetex": False,
    "font.size": 10.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": UNSURE,
    "axes.axisbelow": True,
    "grid.color": "#e8eaed",
}


@dataclass(frozen=True)
class Mark:
    label: str
    estimate: Estimate
    colour: str = PLAIN


@contextmanager
def _drawing(height: float, svg: io.StringIO, width: float = _WIDTH) -> Iterator["Axes"]:
    # It is slow to import, and reading a stored study draws nothing.
    import matplotlib
    from matplotlib.figure import Figure

    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # the browser draws the text, with its own fonts
        figure = Figure((width, height), layout="constrained")
        yield figure.subplots()
        figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})


def _short(thing: object) -> str:
    label = "".join(letter if letter.isprintable() else " " for letter in str(thing))
    return label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…"


def _wrapped(thing: object, width: int = _LONGEST_LINE) -> str:
    return textwrap.fill(_short(thing), width)


def _height(marks: Sequence[Mark]) -> float:
    lines = max(_wrapped(mark.label).count("\n") + 1 for mark in marks)
    return 0.9 + _LINE_HEIGHT * (lines + 0.5) * len(marks)


def _scaled(estimates: Sequence[Estimate], share: bool) -> np.ndarray:
    """Rows of values, lows and highs."""
    scale = 100 if share else 1
    return np.array([(scale * e.value, scale * e.low, scale * e.high) for e in estimates]).T


def dots(marks: Sequence[Mark], axis: str, centre: float | None = None, margin: float = 0.0) -> str:
    """Shares with their intervals, and a band for what is close enough to the centre."""
    svg, rows = io.StringIO(), np.arange(len(marks))
    values, lows, highs = _scaled([mark.estimate for mark in marks], True)
    colours = [mark.colour for mark in marks]
    with _drawing(_height(marks), svg) as axes:
        if centre is not None:
            axes.axvspan(100 * (centre - margin), 100 * (centre + margin), color=_BAND, zorder=0)
            axes.axvline(100 * centre, color=UNSURE, linewidth=1)
        axes.hlines(rows, lows, highs, colours, linewidth=2)
        axes.scatter(values, rows, 28, colours, zorder=3)
        _label_rows(axes, marks, axis)
    return svg.getvalue()


def bars(marks: Sequence[Mark], axis: str) -> str:
    svg, rows = io.StringIO(), np.arange(len(marks))
    values, lows, highs = _scaled([mark.estimate for mark in marks], True)
    with _drawing(_height(marks), svg) as axes:
        axes.barh(rows, values, 0.65, color=[mark.colour for mark in marks])
        axes.hlines(rows, lows, highs, _INK, linewidth=1)
        for row, value, high in zip(rows, values, highs, strict=True):
            axes.annotate(
                f"{value:.1f}%", (high, row), (4, 0), textcoords="offset points", va="center"
            )
        axes.set_xlim(0, 1.3 * highs.max())
        _label_rows(axes, marks, axis)
    return svg.getvalue()


def _label_rows(axes: "Axes", marks: Sequence[Mark], axis: str) -> None:
    axes.set_yticks(range(len(marks)), [_wrapped(mark.label) for mark in marks])
    axes.set(ylim=(len(marks) - 0.4, -0.6), xlabel=_wrapped(axis, _LONGEST_AXIS))
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")


def histogram(values: Sequence[int], shares: Sequence[float], axis: str) -> str:
    svg = io.StringIO()
    with _drawing(2.3, svg) as axes:
        axes.bar(values, 100 * np.array(shares), 0.85, color=PLAIN)
        axes.set(xlabel=axis, ylabel="% of games")
        axes.locator_params(axis="x", integer=True, min_n_ticks=1)
        axes.grid(axis="y")
    return svg.getvalue()


def scatter(spots: Sequence[tuple[float, float, bool]], across: str, up: str) -> str:
    """Shares against shares. Some spots are picked out."""
    svg = io.StringIO()
    with _drawing(3.4, svg) as axes:
        xs, ys = ([100 * spot[n] for spot in spots] for n in (0, 1))
        axes.scatter(xs, ys, 22, [ALARM if spot[2] else PLAIN for spot in spots], alpha=0.65)
        axes.set(xlabel=across, ylabel=up, xlim=(-2, 102), ylim=(-4, 104))
        axes.grid()
    return svg.getvalue()


def curve(
    xs: Sequence[Any],
    estimates: Sequence[Estimate],
    across: str,
    up: str,
    share: bool,
    target: float | None = None,
    joined: bool = True,
) -> str:
    svg, (values, lows, highs) = io.StringIO(), _scaled(estimates, share)
    with _drawing(3.2, svg) as axes:
        if joined:
            axes.fill_between(xs, lows, highs, color=PLAIN, alpha=0.18, linewidth=0)
        axes.vlines(xs, lows, highs, PLAIN, linewidth=1)
        axes.plot(xs, values, "o-" if joined else "o", color=PLAIN, markersize=4)
        if target is not None:
            axes.axhline(target * (100 if share else 1), color=CALM, linestyle="--", label="target")
            axes.legend(frameon=False)
        axes.set(xlabel=across, ylabel=_wrapped(up, _LONGEST_AXIS) + " (%)" * share)
        if isinstance(xs[0], int):
            axes.locator_params(axis="x", integer=True, min_n_ticks=1)
        axes.grid()
    return svg.getvalue()


def heat_map(
    cells: dict[tuple[Any, Any], Estimate], down: str, across: str, key: str, share: bool = True
) -> str:
    """Cells by row and column label. Each shows its value and the reach of its interval."""
    rows, columns = (sorted({cell[n] for cell in cells}) for n in (0, 1))
    grid, svg = np.full((len(rows), len(columns)), np.nan), io.StringIO()
    places = [(rows.index(row), columns.index(column)) for row, column in cells]
    values, lows, highs = _scaled(list(cells.values()), share)
    grid[tuple(zip(*places, strict=True))] = values
    slanted = max(len(str(c)) for c in columns) * len(columns) > 30
    annotated, digits = len(columns) <= _MOST_ANNOTATED, 1 if share else 2
    height = 1.0 + slanted + (0.45 if annotated else 0.24) * max(len(rows), 3)
    width = max(_WIDTH, 2.8 + _CELL_WIDTH * len(columns) / (1 if annotated else 2))
    with _drawing(height, svg, width) as axes:
        mesh = axes.pcolormesh(grid, cmap="YlGnBu", edgecolors="white", linewidth=1)
        axes.figure.colorbar(mesh, label=_short(key) + " (%)" * share)
        reaches = np.maximum(highs - values, values - lows)
        for (row, column), value, reach in zip(places, values, reaches, strict=True):
            if annotated:
                text = f"{value:.{digits}f}\n±{reach:.{digits}f}"
                ink = "white" if value - values.min() > 0.55 * np.ptp(values) else _INK
                axes.text(column + 0.5, row + 0.5, text, ha="center", va="center", size=9.5, c=ink)
        slant: dict[str, Any] = {"rotation": 35, "ha": "right"} if slanted else {}
        axes.set_xticks(np.arange(len(columns)) + 0.5, list(map(_short, columns)), **slant)
        axes.set_yticks(
            np.arange(len(rows)) + 0.5, list(map(_wrapped if annotated else _short, rows))
        )
        axes.set(xlabel=across, ylabel=down, ylim=(len(rows), 0))
        axes.spines[:].set_visible(False)
        axes.tick_params(length=0)
    return svg.getvalue()
