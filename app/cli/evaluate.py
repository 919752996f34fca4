"""`meeplegym evaluate`"""

from typing import Annotated

import typer

from meeplegym.cli import output, shared


def evaluate(
    game: shared.Game,
    agent: Annotated[
        str, shared.agents_option("The contenders, with commas.", "--agent", "--agents")
    ] = "heuristic",
    against: Annotated[
        str, shared.agents_option("The opponents, with commas. Each fills all other seats.")
    ] = "random,heuristic",
    seats: Annotated[
        str | None, typer.Option(help="The contender's seats or team. By default, each in turn.")
    ] = None,
    baseline: Annotated[
        str | None, shared.agents_option("An agent to compare the contenders with, game by game.")
    ] = None,
    games: shared.Games = 2000,
    seed: shared.Seed = 0,
    on_illegal: shared.OnIllegal = "raise",
    option: shared.GameOptions = None,
    content: shared.Content = None,
    sets: shared.Sets = None,
    patch: shared.Patch = None,
    threads: shared.Threads = None,
    cluster: shared.Cluster = None,
    out: shared.Out = None,
    as_json: shared.Json = False,
) -> None:
    """Measure agents' win rates against opponents, on the same games for each."""
    from meeplegym.benchmarks.evaluation import scores as evaluation

    setup = shared.setup_from(game, option, content, sets, patch)
    output.claim_folder(out)
    line_up = shared.listed(agent), shared.listed(against)
    own = shared.listed(seats) if seats else None
    with output.running(threads, cluster) as runner:
        found = evaluation.evaluate(setup, *line_up, games, seed, own, baseline, runner, on_illegal)
    output.deliver(found.data, out, as_json, lambda: output.show_table(*found.table()))
