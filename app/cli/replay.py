"""`meeplegym replay`"""

from pathlib import Path
from typing import Annotated

import typer

from meeplegym.cli.play import Browser, Port, Saves, Terminal


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved game.")],
    view: Annotated[
        str, typer.Option(metavar="SEAT", help="Whose view to start in; all shows every secret.")
    ] = "all",
    terminal: Terminal = False,
    saves: Saves = None,
    port: Port = 0,
    browser: Browser = True,
) -> None:
    """Step back and forth through a saved game."""
    from meeplegym.envs.runtime.saves import load
    from meeplegym.table import terminal as text
    from meeplegym.table.host import Host
    from meeplegym.table.server import serve
    from meeplegym.table.shelf import Shelf
    from meeplegym.table.sitting import seats_in
    from meeplegym.table.timeline import Timeline

    position, saved = load(file)
    if terminal:
        text.replay(Timeline.of(position), view)
        return
    host = Host(Shelf(saves))
    host.watch(position, seats_in(saved), view)
    serve(host, port, browser)
