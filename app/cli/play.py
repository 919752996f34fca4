"""`meeplegym play`"""

from pathlib import Path
from typing import Annotated

import typer

from meeplegym.cli import shared
from meeplegym.envs.core.errors import InputError

Terminal = Annotated[bool, typer.Option("--terminal", help="Use text instead of a browser.")]
Port = Annotated[
    int, typer.Option("--port", min=0, max=65535, help="On 127.0.0.1. 0 takes any free one.")
]
Browser = Annotated[bool, typer.Option(help="Open the page, as well as printing its address.")]
Saves = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="The folder of saved games, if not your data folder."),
]


def play(
    game: Annotated[
        str | None,
        typer.Argument(metavar="[GAME]", callback=shared.named_game, help=shared.GAME_HELP),
    ] = None,
    seats: Annotated[
        str, typer.Option(help="The seats or teams that people play, with commas.")
    ] = "",
    agents: Annotated[
        str, shared.agents_option("One agent for all other seats, or one for each, with commas.")
    ] = "",
    seed: Annotated[int | None, typer.Option(min=0, help="By default, a secret one.")] = None,
    option: shared.GameOptions = None,
    content: shared.Content = None,
    sets: shared.Sets = None,
    patch: shared.Patch = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Go on with a saved game.")
    ] = None,
    terminal: Terminal = False,
    saves: Saves = None,
    port: Port = 0,
    browser: Browser = True,
) -> None:
    """Play against the agents, in a browser or in the terminal."""
    from meeplegym.table import terminal as text
    from meeplegym.table.autosave import Autosave
    from meeplegym.table.controller import Controller
    from meeplegym.table.live_game import LiveGame
    from meeplegym.table.lobby import Lobby
    from meeplegym.table.saved_games import SavedGames
    from meeplegym.table.seats import arrange, load_players
    from meeplegym.table.server import serve

    humans, opponents, folder = shared.listed(seats), shared.listed(agents), SavedGames(saves)
    sets_up = bool(option or content or sets or patch) or seed is not None
    lobby, kept = Lobby(agents=opponents), None
    folder.require_writable()
    if resume:
        if sets_up:
            raise InputError("a saved game has its own options, pack and seed: leave those out")
        kept = text.wait_for(lambda told: Autosave.resume(folder, resume, told, humans, opponents))
        if game not in (None, name := kept.game.setup.game.name):
            raise InputError(f"{resume} is a game of {name}, not {game}")
    elif game is not None:
        setup = shared.setup_from(game, option, content, sets, patch)
        players = arrange(setup, humans, opponents)
        load_players(setup, players, 0)
        lobby = Lobby(setup, humans, opponents, seed)
        if terminal:
            dealt = text.wait_for(lambda told: LiveGame.deal(setup, players, seed, told))
            kept = Autosave(folder, dealt)
    elif terminal or sets_up or humans or opponents:
        raise InputError("name the game to play (see `meeplegym games`), or give --resume FILE")
    controller = Controller(folder, lobby)
    if kept:
        kept.begin()
        if terminal:
            text.play(kept, folder)
            return
        controller.sit(kept)
    serve(controller, port, browser)
