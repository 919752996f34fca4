"""Streams a simulation to CSV, a row for each game."""

import csv
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from meeplegym.benchmarks.simulation.results import Results
from meeplegym.benchmarks.spreadsheets import inert
from meeplegym.envs.core.files import writing


def _columns(results: Results) -> Iterator[tuple[str, np.ndarray]]:
    yield "game", results.first_game + np.arange(results.games)
    yield "end_reason", results.end_reasons
    yield "decisions", results.decisions
    for name, values in ({"reward": results.outcomes.rewards} | results.metrics).items():
        if name in results.labels:
            values = np.array([*map(inert, results.labels[name]), ""])[values]
        if values.ndim == 1:
            yield name, values
        elif name != "won":
            yield from ((f"{name}:{s}", values[:, n]) for n, s in enumerate(results.all_seats))


def write_rows(path: Path, results: Results, first: bool) -> None:
    """The `first` shard starts the file afresh."""
    columns = dict(_columns(results))
    with writing(path), path.open("w" if first else "a", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        if first:
            writer.writerow(map(inert, columns))
        writer.writerows(zip(*(values.tolist() for values in columns.values()), strict=True))
