"""Results go to stdout and progress to stderr. Users' text is never read as markup."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rich import box, progress
from rich.console import Console
from rich.table import Table

from meeplegym.envs.core.files import Contents, new_folder, write_together

if TYPE_CHECKING:
    from meeplegym.benchmarks.simulation.runner import Runner

RESULTS_FILE = "results.json"
_PIPED_WIDTH = 200
claims = ExitStack()
"""The folders that the running command holds until it ends."""


def console(stderr: bool = False) -> Console:
    made = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not made.is_terminal:
        made.width = _PIPED_WIDTH
    return made


def show_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in columns:
        table.add_column(column, overflow="fold")
    for row in rows:
        table.add_row(*map(str, row))
    console().print(table)
    print()


def claim_folder(folder: Path | None, *leftovers: str) -> None:
    """Refuse a folder that is in use or already holds something, before any work is done."""
    if folder:
        claims.enter_context(new_folder(folder, leftovers))


def deliver(
    data: dict[str, Any],
    out: Path | None,
    as_json: bool,
    show: Callable[[], None],
    files: Iterable[tuple[str, Contents]] = (),
) -> None:
    """`out` gets the results and the other `files`: all of them, or none."""
    text = json.dumps(data, indent=1)
    if out:
        write_together((out / n, held) for n, held in chain(files, [(RESULTS_FILE, text + "\n")]))
    if as_json:
        print(text)
    else:
        show()


def progress_bar() -> progress.Progress:
    errors = console(stderr=True)
    return progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        console=errors,
        transient=True,
        redirect_stdout=False,
        disable=not errors.is_terminal,
    )


@contextmanager
def running(threads: int | None, cluster: str | None = None) -> Iterator["Runner"]:
    """A runner with a progress bar."""
    from meeplegym.benchmarks.simulation.cluster import runner_for

    with runner_for(threads, cluster) as runner, progress_bar() as bar:
        task = bar.add_task("Games", total=0)
        runner.planned = lambda games: bar.update(task, total=(bar.tasks[0].total or 0) + games)
        runner.played = lambda games: bar.advance(task, games)
        yield runner
