"""`meeplegym evaluate`"""

from typing import TYPE_CHECKING, Annotated

import typer

from meeplegym.cli import output, shared

if TYPE_CHECKING:
    from meeplegym.benchmarks.evaluation.scores import Score


def evaluate(
    game: shared.Game,
    agent: Annotated[
        str, typer.Option("--agent", "--agents", help="The contenders, with commas.")
    ] = "heuristic",
    against: Annotated[
        str, typer.Option(help="The opponents, with commas. Each fills all other seats.")
    ] = "random,heuristic",
    seats: Annotated[
        str | None, typer.Option(help="The contender's seats or team. By default, each in turn.")
    ] = None,
    baseline: Annotated[
        str | None, typer.Option(help="An agent to compare the contenders with, game by game.")
    ] = None,
    games: shared.Games = 2000,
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
    """Measure agents' win rates against opponents, on the same games for each."""
    from meeplegym.benchmarks.evaluation import scores as evaluation
    from meeplegym.benchmarks.simulation.stamp import stamp

    setup = shared.setup_from(game, option, content, sets, patch)
    output.claim_folder(out)
    line_up = shared.listed(agent), shared.listed(against)
    head = stamp("evaluation", setup, seed, [*line_up[0], *line_up[1], *filter(None, [baseline])])
    with output.running(threads, cluster) as runner:
        own = shared.listed(seats) if seats else None
        scores = evaluation.evaluate(setup, *line_up, games, seed, own, baseline, runner)
    data = head | {"scores": [score.to_json() for score in scores]}
    output.deliver(data, out, as_json, lambda: show_scores(scores, baseline))


def show_scores(scores: list["Score"], baseline: str | None = None) -> None:
    columns = ["agent", "as", "against", "games", "wins (95% interval)", "draws (95% interval)"]
    rows = [
        [s.agent, s.side, s.against, f"{s.wins.games:,}", s.wins.percent(), s.draws.percent()]
        for s in scores
    ]
    if baseline:
        columns.append(f"wins over {baseline}")
        for row, score in zip(rows, scores, strict=True):
            row.append(score.gain.percent(signed=True) if score.gain else "")
    output.show_table(columns, rows)
