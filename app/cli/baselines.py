"""`meeplegym baselines`"""

from dataclasses import asdict
from typing import Annotated

import typer

from meeplegym.cli import output, shared
from meeplegym.envs.core.version import VERSION


def baselines(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[GAME]...", help="By default, all four.")
    ] = None,
    games: shared.Games = 10_000,
    search_games: Annotated[
        int, typer.Option(min=0, help="Games for each cell of search, which is slow.")
    ] = 1000,
    seed: shared.Seed = 2026,
    threads: shared.Threads = None,
    cluster: shared.Cluster = None,
    out: shared.Out = None,
    as_json: shared.Json = False,
) -> None:
    """Print the manual's table of every shipped agent's win rates, as Markdown."""
    from meeplegym.benchmarks import baselines as table
    from meeplegym.benchmarks.stamp import RESULT_FORMAT

    output.claim_folder(out)
    with output.running(threads, cluster) as runner:
        rows = list(table.baselines(names or (), games, search_games, seed, runner))
    head = {"kind": "baselines", "format": RESULT_FORMAT, "version": VERSION, "seed": seed}
    data = head | {"rows": [asdict(row) for row in rows]}
    output.deliver(data, out, as_json, lambda: print(table.as_markdown(rows)))
