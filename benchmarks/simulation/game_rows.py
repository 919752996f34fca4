"""Streams a simulation to CSV, a row for each game."""

import csv
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from meeplegym.benchmarks.simulation.results import Results


def _columns(results: Results) -> Iterator[tuple[str, np.ndarray]]:
    yield "game", results.first_game + np.arange(results.games)
    yield "end_reason", results.end_reasons
    yield "decisions", results.decisions
    for name, values in ({"reward": results.outcomes.rewards} | results.metrics).items():
        if name in results.labels:
            # Labels are ids, which start with a letter, so no spreadsheet reads a formula.
            values = np.array([*results.labels[name], ""])[values]
        if values.ndim == 1:
            yield name, values
        elif name != "won":
            yield from ((f"{name}:{s}", values[:, n]) for n, s in enumerate(results.all_seats))


@contextmanager
def game_rows(path: Path) -> Iterator[Callable[[Results], None]]:
    """The file takes its name once it is whole. A run that stops leaves it as `*.partial`."""
    draft = path.with_suffix(".partial")
    with draft.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)

        def write(results: Results) -> None:
            columns = dict(_columns(results))
            if file.tell() == 0:
                writer.writerow(columns)
            writer.writerows(zip(*(values.tolist() for values in columns.values()), strict=True))

        yield write
    os.replace(draft, path)
