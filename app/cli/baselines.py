"""`meeplegym baselines`"""

from dataclasses import asdict
from typing import Annotated

import typer

from meeplegym.cli import output, shared


def baselines(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[GAME]...", help="By default, all four.")
    ] = None,
    games: shared.Games = 2000,
    search_games: Annotated[
        int, typer.Option(min=0, help="Games for each cell of search, which is slow.")
    ] = 200,
    agents: Annotated[
        str | None, typer.Option(help="The columns to fill, with commas. By default, all.")
    ] = None,
    seed: Annotated[int | None, typer.Option(min=0, help="By default, the protocol's.")] = None,
    threads: shared.Threads = None,
    cluster: shared.Cluster = None,
    out: shared.Out = None,
    as_json: shared.Json = False,
) -> None:
    """Print every shipped agent's win rates in the protocol of `score`, as Markdown.

    A run that stops goes on from the finished cells in --out.
    """
    from meeplegym.benchmarks.evaluation import baselines as table
    from meeplegym.benchmarks.evaluation.line_ups import PROTOCOL
    from meeplegym.benchmarks.simulation.stamp import stamp

    seed = PROTOCOL["seed"] if seed is None else seed
    kept = out and out / table.CELLS_FOLDER
    output.claim_folder(out, table.CELLS_FOLDER)
    columns = shared.listed(agents) if agents else table.AGENTS
    with output.running(threads, cluster) as runner:
        cells = table.Cells(seed, runner, kept)
        tables = list(table.baselines(names or (), columns, games, search_games, cells))
    head = stamp("baselines", None, seed) | {"protocol": PROTOCOL["version"]}
    data = head | {"rows": [asdict(row) for each in tables for row in each.rows]}
    data["means"] = {game: {a: asdict(x) for a, x in means.items()} for game, _, means in tables}
    output.deliver(data, out, as_json, lambda: print(table.as_markdown(tables)))
