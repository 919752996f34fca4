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
    from meeplegym.table import terminal as text
    from meeplegym.table.controller import Controller
    from meeplegym.table.replay import Replay
    from meeplegym.table.saved_games import SavedGames
    from meeplegym.table.server import serve

    named = None if game is None else load_game(game).name
    opened = Replay.open(file, view)
    if named not in (None, played := opened.timeline.saved.setup.game.name):
        raise InputError(f"{file} is a game of {played}, not {named}")
    if terminal:
        text.replay(opened)
        return
    controller = Controller(SavedGames(saves))
    controller.watch(opened)
    serve(controller, port, browser)
