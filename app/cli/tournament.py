"""`meeplegym tournament`"""

from typing import TYPE_CHECKING, Annotated

import typer

from meeplegym.cli import output, shared

if TYPE_CHECKING:
    from meeplegym.benchmarks.evaluation.tournament import Standings

PICTURE_FILE = "tournament.png"


def tournament(
    game: shared.Game,
    agents: Annotated[
        str, shared.agents_option("Two or more agents, with commas.")
    ] = "random,heuristic,heuristic:aggressive,heuristic:cautious",
    games: Annotated[
        int, typer.Option(min=1, help="How many deals each pair plays, from both sides.")
    ] = 1000,
    seed: shared.Seed = 0,
    option: shared.GameOptions = None,
    content: shared.Content = None,
    sets: shared.Sets = None,
    patch: shared.Patch = None,
    threads: shared.Threads = None,
    cluster: shared.Cluster = None,
    out: shared.Out = None,
    as_json: shared.Json = False,
) -> None:
    """Play every agent against every other and rate them. --out also gets a picture."""
    from meeplegym.benchmarks.evaluation import tournament as contest

    setup = shared.setup_from(game, option, content, sets, patch)
    output.claim_folder(out)
    with output.running(threads, cluster) as runner:
        standings = contest.tournament(setup, shared.listed(agents), games, seed, runner)
    title = f"{setup.game.title}: {games:,} deals for each pair, with 95% intervals"
    files = []
    if out:
        from meeplegym.benchmarks.evaluation.tournament_picture import picture

        files.append((PICTURE_FILE, picture(standings, title)))
    output.deliver(standings.data, out, as_json, lambda: _show(standings, title), files)


def _show(standings: "Standings", title: str) -> None:
    print(f"{title}.\n")
    output.show_table(*standings.rating_table())
    print("How often the row does better than the column. A tie counts as half.\n")
    output.show_table(
        ("", *standings.ratings),
        (
            (agent, *(row[other].percent() if other in row else "" for other in standings.ratings))
            for agent, row in standings.scores.items()
        ),
    )
