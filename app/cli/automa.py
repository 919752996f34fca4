"""`meeplegym automa`"""

from pathlib import Path
from typing import Annotated

import typer

from meeplegym.cli import shared
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.core.files import write_new
from meeplegym.envs.registry import load_game


def automa(
    game: shared.Game,
    options: shared.GameOptions = None,
    content: shared.Content = None,
    sets: shared.Sets = None,
    patch: shared.Patch = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="A new file for a sheet to print.")
    ] = None,
) -> None:
    """Print how to run a game's automated players at a real table."""
    from meeplegym.envs.narration import procedures

    if out and out.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"--out takes the name of a web page, such as sheet.html, not {out}")
    assumed = load_game(game).presentation.automa_options
    setup = shared.setup_from(game, options, content, sets, patch, assumed)
    if out:
        write_new(out, procedures.as_sheet(setup))
        print(f"Wrote {out}. Open it in a browser to print it.")
    else:
        print(procedures.as_text(setup))
