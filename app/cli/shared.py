"""The arguments that commands share, and how they are read."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from meeplegym.envs.core.errors import InputError
from meeplegym.envs.core.option_text import listed as listed
from meeplegym.envs.core.option_text import option_value
from meeplegym.envs.registry import BUILT_IN, load_game

if TYPE_CHECKING:
    from meeplegym.envs.runtime.setup import Setup


def named_game(context: typer.Context, spec: str | None) -> str | None:
    """Loads the game that was typed, so that the command finds it by the name returned."""
    if spec is None:
        return None
    game = load_game(spec)
    if game.name not in BUILT_IN and game.heuristic is None:
        # Flags that were left out get their defaults after this, and so without the heuristic.
        context.default_map = {
            str(flag.name): _without_heuristics(flag.default)
            for flag in context.command.params
            if isinstance(flag.default, str) and "heuristic" in flag.default
        }
    return game.name


def _without_heuristics(agents: str) -> str:
    """Search takes their place in a list, which is there to compare."""
    others = [agent for agent in listed(agents) if not agent.startswith("heuristic")]
    return ",".join([*others, "search:50"]) if others else "random"


def named_agents(specs: str | None) -> str | None:
    """Runs the files of the agents that were typed, so that the command finds them."""
    if specs:
        from meeplegym.agents.specs import admit

        admit(listed(specs))
    return specs


def agents_option(about: str, *flags: str) -> Any:
    return typer.Option(*flags, callback=named_agents, help=about)


GAME_HELP = "A name from `meeplegym games`, or a FILE.py that defines GAME."
Game = Annotated[str, typer.Argument(metavar="GAME", callback=named_game, help=GAME_HELP)]
GameOptions = Annotated[
    list[str] | None,
    typer.Option("--option", "-o", metavar="NAME=VALUE", help="A game option; lists take commas."),
]
Content = Annotated[
    Path | None,
    typer.Option("--content", metavar="PACK", help="A pack to play with, or standard-1."),
]
Sets = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="PATH=VALUE", help="Change one thing in the pack."),
]
Patch = Annotated[
    Path | None,
    typer.Option(
        "--patch", metavar="FILE", help="A TOML file of such changes, or a shipped patch's name."
    ),
]
Agents = Annotated[
    str, agents_option("One agent for all seats, or one for each, with commas.", "--agents")
]
OnIllegal = Annotated[
    str, typer.Option(metavar="raise|lose|random", help="What an agent's illegal move leads to.")
]
Games = Annotated[int, typer.Option("--games", min=1, help="How many games to play.")]
Seed = Annotated[int, typer.Option("--seed", min=0, help="The same seed gives the same games.")]
Threads = Annotated[
    int | None, typer.Option("--threads", min=1, help="By default, one for each core.")
]
Cluster = Annotated[
    str | None, typer.Option("--cluster", metavar="ADDRESS", help="Play on this Dask scheduler.")
]
Out = Annotated[
    Path | None, typer.Option("--out", metavar="DIR", help="A new or empty folder for the results.")
]
Json = Annotated[bool, typer.Option("--json", help="Print the results as JSON.")]


def one_or_each(text: str) -> str | list[str]:
    names = listed(text)
    return names[0] if len(names) == 1 else names


def pairs_from(flag: str, pairs: list[str] | None) -> dict[str, str]:
    found = {}
    for pair in pairs or ():
        name, equals, value = pair.partition("=")
        if not equals or not name.strip():
            raise InputError(f"{flag} takes NAME=VALUE, not {pair!r}")
        found[name.strip()] = value.strip()
    return found


def options_from(pairs: list[str] | None, flag: str = "-o") -> dict[str, Any]:
    return {name: option_value(text) for name, text in pairs_from(flag, pairs).items()}


def patch_from(game: str, sets: list[str] | None, patch: Path | None) -> dict[str, Any]:
    """The file's changes, then those of --set."""
    from meeplegym.envs.packfiles.loading import read_patch

    later, first = pairs_from("--set", sets), read_patch(patch, load_game(game).schema)
    # A union would leave a repeated path in the file's place, ahead of earlier --set flags.
    return {path: v for path, v in first.items() if path not in later} | later


def setup_from(
    game: str,
    options: list[str] | None,
    content: Path | None = None,
    sets: list[str] | None = None,
    patch: Path | None = None,
    assumed: Mapping[str, Any] | None = None,
) -> "Setup":
    from meeplegym.envs.runtime.setup import Setup

    found, given = load_game(game), {**(assumed or {}), **options_from(options)}
    engine = given.pop("engine", None)
    found.options.read(found.name, given)
    return Setup(found, content, patch_from(game, sets, patch), engine, **given)
