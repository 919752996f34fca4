"""`meeplegym bench`"""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

import typer

from meeplegym.cli import output, shared
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.registry import game_names

if TYPE_CHECKING:
    from meeplegym.benchmarks.speed.suite import Trainer

TABLES_FILE = "results.md"


def bench(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[GAME]...", help="By default, every game.")
    ] = None,
    rows: Annotated[
        str | None,
        typer.Option(
            help="Some of random, heuristic, ppo, network, batch, aec, threads, training, sb3, "
            "lookahead, guided, copies, search, act, collect, start and scale, with commas; "
            "by default all."
        ),
    ] = None,
    quick: Annotated[
        bool, typer.Option("--quick", help="Fewer and shorter samples, and no cold start.")
    ] = False,
    repeats: Annotated[
        int | None, typer.Option(min=1, help="How many samples each median is of.")
    ] = None,
    scale_games: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="The scale row compares N games with ten times N."),
    ] = None,
    markdown: Annotated[bool, typer.Option("--markdown", help="Print Markdown tables.")] = False,
    out: shared.Out = None,
    as_json: shared.Json = False,
) -> None:
    """Measure speed beside other engines, in each game's default set-up."""
    from meeplegym.benchmarks.speed import report, suite

    if markdown and as_json:
        raise InputError("choose --json or --markdown; --out writes both")
    wanted = list(suite.ROWS) if rows is None else shared.listed(rows) or [rows]
    suite.check_rows(wanted)
    setups = [shared.setup_from(name, None) for name in dict.fromkeys(names or game_names())]
    effort = replace(suite.QUICK if quick else suite.Effort(), scale_games=scale_games)
    if repeats:
        effort = replace(effort, repeats=repeats, training_repeats=repeats)
    output.claim_folder(out)
    trainer = _trainer() if {"training", "sb3"} & set(wanted) else None
    errors = output.console(stderr=True)

    # A live progress bar would draw from a thread, inside the timed samples.
    def starting(what: str) -> None:
        if errors.is_terminal:
            errors.print(f"Timing {what}")

    results = suite.bench(setups, wanted, effort, trainer, starting)
    files = [(TABLES_FILE, report.markdown(results))]
    output.deliver(results, out, as_json, lambda: _show(results, markdown), files)


def _trainer() -> "Trainer | None":
    try:
        from meeplegym.training.throughput import steps_per_second
    except ModuleNotFoundError:
        return None
    return steps_per_second


def _show(results: dict[str, Any], markdown: bool) -> None:
    from meeplegym.benchmarks.speed import report

    if markdown:
        print(report.markdown(results), end="")
        return
    for table in report.tables(results):
        output.show_table(*table)
    print(report.hardware(results))
