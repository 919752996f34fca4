"""`meeplegym score`"""

from typing import Annotated

import typer

from meeplegym.cli import output, shared
from meeplegym.envs.registry import find_game

TABLE_FILE = "results.md"


def score(
    game: shared.Game,
    agent: Annotated[str, shared.agents_option("The agent to score.")],
    games: Annotated[
        int | None, typer.Option(min=1, help="Games a cell, for a trial. The protocol has 2,000.")
    ] = None,
    on_illegal: shared.OnIllegal = "raise",
    threads: shared.Threads = None,
    cluster: shared.Cluster = None,
    out: shared.Out = None,
    as_json: shared.Json = False,
) -> None:
    """Score an agent on the fixed protocol, and print a table to cite, as Markdown."""
    from meeplegym.benchmarks.evaluation import protocol

    output.claim_folder(out)
    with output.running(threads, cluster) as runner:
        card = protocol.score(agent, find_game(game), runner, games, on_illegal)
    output.deliver(card.data, out, as_json, lambda: print(card), [(TABLE_FILE, f"{card}\n")])
