"""`meeplegym collect`"""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from meeplegym.cli import output, shared


def collect(
    game: shared.Game,
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new or empty folder for the shards.")],
    agents: shared.Agents = "heuristic",
    games: shared.Games = 1000,
    seed: shared.Seed = 0,
    first_game: Annotated[int, typer.Option(min=0, help="The number of the first game.")] = 0,
    observation: Annotated[
        str, typer.Option(metavar="default|full", help="What to store.")
    ] = "default",
    option: shared.GameOptions = None,
    content: shared.Content = None,
    sets: shared.Sets = None,
    patch: shared.Patch = None,
    threads: shared.Threads = None,
    as_json: shared.Json = False,
) -> None:
    """Play whole games and store every decision, as compressed NumPy arrays."""
    from meeplegym.benchmarks.datasets import collect as collecting

    setup = shared.setup_from(game, option, content, sets, patch).variant(observation=observation)
    line_up = shared.one_or_each(agents)
    with output.progress_bar() as bar:
        played = partial(bar.advance, bar.add_task("Games", total=games))
        made = collecting.collect(setup, line_up, games, out, seed, first_game, threads, played)
    said = f"Wrote {made.metadata['decisions']:,} decisions of {games:,} games to {out}."
    output.deliver(made.metadata, None, as_json, lambda: print(said))
