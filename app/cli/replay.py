"""`meeplegym replay`"""

from pathlib import Path
from typing import Annotated

import typer

from meeplegym.cli.play import Browser, Port, Saves, Terminal
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.registry import load_game


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved game.")],
    view: Annotated[
        str, typer.Option(metavar="SEAT", help="Whose view to start in; all shows every secret.")
    ] = "all",
    game: Annotated[
        str | None, typer.Option(help="The game's FILE.py or installed name, if it is your own.")
    ] = None,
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

    named = None if game is None else load_game(game).name
    position, saved = load(file)
    if named not in (None, saved.game):
        raise InputError(f"{file} is a game of {saved.game}, not {named}")
    if terminal:
        text.replay(Timeline.of(position), view)
        return
    host = Host(Shelf(saves))
    host.watch(position, seats_in(saved), view)
    serve(host, port, browser)
