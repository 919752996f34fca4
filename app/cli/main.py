"""Gathers the commands, and turns a user's mistake into one message and exit status 2."""

import io
import sys
import warnings

import typer

from meeplegym.cli import (
    automa,
    balance,
    baselines,
    bench,
    check,
    collect,
    content,
    evaluate,
    games,
    new,
    output,
    play,
    replay,
    score,
    simulate,
    soak,
    tournament,
    train,
)
from meeplegym.envs.core.errors import EngineFault, InputError
from meeplegym.envs.core.version import VERSION

MISTAKE, FAULT = 2, 1

app = typer.Typer(
    help="Four heavy board games as fast reinforcement-learning environments.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(games.games)
app.command()(simulate.simulate)
app.command()(collect.collect)
app.command()(train.train)
app.command()(evaluate.evaluate)
app.command()(score.score)
app.command()(baselines.baselines)
app.add_typer(balance.app, name="balance")
app.command()(tournament.tournament)
app.add_typer(content.app, name="content")
app.command()(automa.automa)
app.command()(play.play)
app.command()(replay.replay)
app.command()(bench.bench)
app.command()(soak.soak)
app.command()(new.new)
app.command()(check.check)


@app.callback(invoke_without_command=True)
def _version(version: bool = typer.Option(False, "--version", help="Print the version.")) -> None:
    if version:
        print(VERSION)
        raise typer.Exit


def main(arguments: list[str] | None = None) -> None:
    warnings.formatwarning = lambda message, *_, **__: f"Note: {message}\n"
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pack's names may hold letters that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with output.claims:
            app(arguments, prog_name="meeplegym")
    except (InputError, OSError) as error:
        print(f"Error: {error}", *getattr(error, "__notes__", ()), sep="\n", file=sys.stderr)
        sys.exit(MISTAKE)
    except MemoryError:
        print("Error: this needs more memory than there is. Ask for less.", file=sys.stderr)
        sys.exit(MISTAKE)
    except EngineFault as error:
        print(f"Engine fault: {error}", file=sys.stderr)
        sys.exit(FAULT)
