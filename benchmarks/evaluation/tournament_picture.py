"""A tournament's pairwise scores and ratings, as one picture."""

import io
import textwrap

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from meeplegym.benchmarks.evaluation.tournament import Standings

_CELL_INCHES = 1.15
_LABEL_WIDTH = 24
_DARK = 0.3
"""How far from an even score a cell must be to need white text."""


def picture(standings: Standings, title: str) -> bytes:
    """A PNG."""
    side = _CELL_INCHES * len(standings.ratings)
    # Agents are named by paths, in which a dollar sign is not mathematics.
    with matplotlib.rc_context({"text.parse_math": False}):
        figure = Figure((side + 6, side + 2), dpi=130, layout="constrained")
        grid, bars = figure.subplots(1, 2, sharey=True, width_ratios=[side, 3.5])
        _draw_scores(grid, standings)
        _draw_ratings(bars, standings)
        figure.suptitle(title)
        file = io.BytesIO()
        figure.savefig(file, format="png")
    return file.getvalue()


def _draw_scores(axes: Axes, standings: Standings) -> None:
    names = list(standings.ratings)
    values = np.full((len(names), len(names)), np.nan)
    for row, agent in enumerate(names):
        for other, score in standings.scores[agent].items():
            column = names.index(other)
            values[row, column] = score.value
            colour = "white" if abs(score.value - 0.5) > _DARK else "black"
            text = f"{score.value:.1%}\n{100 * score.low:.1f} to {100 * score.high:.1f}"
            axes.text(column, row, text, ha="center", va="center", color=colour, size=9)
    axes.imshow(values, cmap="RdBu", vmin=0, vmax=1, aspect="auto")
    labels = [textwrap.fill(name, _LABEL_WIDTH) for name in names]
    axes.set_xticks(range(len(names)), labels, rotation=30, ha="right")
    axes.set_yticks(range(len(names)), labels)
    axes.set_title("Score of row against column", size=10)


def _draw_ratings(axes: Axes, standings: Standings) -> None:
    for row, rating in enumerate(standings.ratings.values()):
        axes.hlines(row, rating.low, rating.high, color="C0")
        axes.plot(rating.value, row, "o", color="C0", markersize=4)
        label = f"{round(rating.value):+d}"
        axes.annotate(label, (rating.value, row), (0, 7), textcoords="offset points", ha="center")
    axes.margins(x=0.15)
    axes.grid(axis="x", alpha=0.3)
    axes.set_title("Rating (Elo scale)", size=10)
