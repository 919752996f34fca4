"""The learning curve, as a picture."""

import io
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, PercentFormatter

from meeplegym.envs.core.files import write_atomically
from meeplegym.training.checkpoint import Progress

_DASHES = ("-", "--", ":", "-.")


def draw_curve(progress: Progress, path: Path) -> None:
    figure = Figure(figsize=(9, 4.5), layout="constrained")
    axes = figure.subplots()
    for number, line_up in enumerate(dict.fromkeys(point.line_up for point in progress.curve)):
        points = [point for point in progress.curve if point.line_up == line_up]
        rates = [point.wins / point.games for point in points]
        label, dashes = line_up.replace("$", r"\$"), _DASHES[number % len(_DASHES)]
        axes.plot([point.steps for point in points], rates, dashes, marker=".", label=label)
    if progress.recipe.imitation:
        axes.axvspan(
            0, min(progress.recipe.imitation, progress.steps), color="0.92", label="warm start"
        )
    axes.set(xlabel="decisions", ylabel="wins while training", ylim=(0, 1), title=progress.game)
    axes.xaxis.set_major_formatter(EngFormatter())
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(alpha=0.3)
    if progress.curve:
        figure.legend(loc="outside right upper", fontsize="small")
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=120)
    write_atomically(path, picture.getvalue())
