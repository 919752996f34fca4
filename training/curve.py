"""The learning curve, as a picture."""

import io
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, PercentFormatter

from meeplegym.envs.core.files import write_atomically
from meeplegym.training.checkpoint import Progress

_DASHES = ("-", "--", ":", "-.")
_TEST: dict[str, Any] = {"marker": "o", "linewidth": 2}
_MIX: dict[str, Any] = {"marker": ".", "linewidth": 1, "alpha": 0.5}


def draw_curve(progress: Progress, path: Path) -> None:
    figure = Figure(figsize=(9, 4.5), layout="constrained")
    axes = figure.subplots()
    for kind, curve, style in (("test", progress.tests, _TEST), ("training", progress.curve, _MIX)):
        for number, line_up in enumerate(dict.fromkeys(point.line_up for point in curve)):
            points = [point for point in curve if point.line_up == line_up]
            rates = [point.wins / point.games for point in points]
            label = f"{kind}: {line_up}".replace("$", r"\$")
            dashes = _DASHES[number % len(_DASHES)]
            axes.plot([point.steps for point in points], rates, dashes, label=label, **style)
    if progress.recipe.imitation:
        axes.axvspan(
            0, min(progress.recipe.imitation, progress.steps), color="0.92", label="warm start"
        )
    axes.set(xlabel="decisions", ylabel="wins", ylim=(0, 1), title=progress.game)
    axes.xaxis.set_major_formatter(EngFormatter())
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(alpha=0.3)
    if progress.curve or progress.tests:
        figure.legend(loc="outside right upper", fontsize="small")
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=120)
    write_atomically(path, picture.getvalue())
