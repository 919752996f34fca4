"""`meeplegym check`"""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from meeplegym.cli import output, shared
from meeplegym.envs.registry import find_game

if TYPE_CHECKING:
    from meeplegym.benchmarks.conformance.suite import Checked


def check(
    game: shared.Game,
    setup: Annotated[
        str | None, typer.Option(help="Named set-ups, with commas. By default, all.")
    ] = None,
    as_json: shared.Json = False,
) -> None:
    """Run the conformance suite on a game. The exit status is 1 if a check fails."""
    from meeplegym.benchmarks.conformance.suite import Checked, verdicts

    with output.progress_bar() as bar:
        running = verdicts(find_game(game), shared.listed(setup or ""))
        checked = Checked(game, list(bar.track(running, description="Checks")))
    data = asdict(checked) | {"passed": bool(checked)}
    output.deliver(data, None, as_json, lambda: _show(checked))
    if not checked:
        raise typer.Exit(1)


def _show(checked: "Checked") -> None:
    # A check's row shows the worst that it found in any set-up.
    rows = {v.check: v for v in (*checked.verdicts, *checked.notes, *checked.failures)}
    columns = ("check", "result", "what must hold")
    output.show_table(columns, ((v.check, v.status, v.meaning) for v in rows.values()))
    print(checked)
