"""`meeplegym new`"""

import keyword
import re
import shlex
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from meeplegym.cli import output
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.core.files import write_together
from meeplegym.envs.registry import BUILT_IN

_TEMPLATE = Path(__file__).parent.with_name("template")
_FILES = ("my_game.py", "test_my_game.py", "pack/pack.toml", "pack/cards.csv")


def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="Such as dice_duel.")],
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A new or empty folder; by default NAME.")
    ] = None,
) -> None:
    """Write a small working game of your own, with a pack, a heuristic and tests."""
    _check_name(name)
    folder, title = out or Path(name), name.replace("_", " ").title()

    def renamed(text: str) -> str:
        return text.replace("My Game", title).replace("my_game", name)

    output.claim_folder(folder)
    write_together(
        (folder / renamed(file), renamed((_TEMPLATE / file).read_text("utf-8"))) for file in _FILES
    )
    game = shlex.quote(str(folder / f"{name}.py"))
    print(f"Wrote {game}, its pack and its tests. Try:")
    print(f"  meeplegym play {game}")
    print(f"  meeplegym check {game}")
    print(f"  pytest {shlex.quote(str(folder))}")


def _check_name(name: str) -> None:
    if not re.fullmatch("[a-z][a-z0-9_]*", name):
        raise InputError(
            f"{name!r} cannot name a Python file: use lower-case letters, digits and underscores, "
            "such as dice_duel. --out chooses the folder"
        )
    # A plain folder of that name, such as the one to be written, has no origin.
    module = find_spec(name)
    if name in BUILT_IN or keyword.iskeyword(name) or (module and module.origin):
        raise InputError(f"{name} is taken by a game, a module or Python itself: try {name}_game")
