"""`meeplegym simulate`"""

import time
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from meeplegym.cli import output, shared
from meeplegym.envs.core.errors import InputError

if TYPE_CHECKING:
    from meeplegym.benchmarks.simulation.match import Match
    from meeplegym.benchmarks.simulation.summary import Summary


def simulate(
    game: shared.Game,
    agents: shared.Agents = "heuristic",
    games: shared.Games = 10_000,
    seed: shared.Seed = 0,
    first_game: Annotated[int, typer.Option(min=0, help="The number of the first game.")] = 0,
    option: shared.GameOptions = None,
    content: shared.Content = None,
    sets: shared.Sets = None,
    patch: shared.Patch = None,
    threads: shared.Threads = None,
    cluster: shared.Cluster = None,
    record: Annotated[
        int, typer.Option(metavar="N", min=0, help="Save the first N games in --out, to replay.")
    ] = 0,
    out: shared.Out = None,
    as_json: shared.Json = False,
) -> None:
    """Play whole games and report who wins. --out also gets a CSV row for each game."""
    from meeplegym.benchmarks.simulation.game_rows import game_rows
    from meeplegym.benchmarks.simulation.match import Match, game_span
    from meeplegym.benchmarks.simulation.stamp import stamp
    from meeplegym.benchmarks.simulation.summary import Summary

    setup = shared.setup_from(game, option, content, sets, patch)
    match = Match.seat(setup, shared.one_or_each(agents), seed)
    game_span(first_game, games)
    if record and not out:
        raise InputError("--record needs --out, the folder to save the games in")
    output.claim_folder(out)
    match.play(first_game, 0)
    summary, start = Summary(setup), time.perf_counter()
    with ExitStack() as stack:
        runner = stack.enter_context(output.running(threads, cluster))
        write = stack.enter_context(game_rows(out / "games.csv")) if out else None
        runner.planned(games)
        for results in runner.shards(match, games, first_game):
            summary.add(results)
            if write:
                write(results)
    seconds = time.perf_counter() - start
    if out:
        _record(match, range(first_game, first_game + min(record, games)), out)
    run = {"agents": shared.listed(agents), "first_game": first_game, "seconds": seconds}
    data = stamp("simulation", setup, seed) | run | summary.to_json()
    output.deliver(data, out, as_json, lambda: _show(summary, seconds))


def _record(match: "Match", games: range, out: Path) -> None:
    from meeplegym.envs.runtime import saves

    for game in games:
        saves.save(match.record(game), out / f"game_{game}.json")


def _show(summary: "Summary", seconds: float) -> None:
    print(
        f"{summary.games:,} games of {summary.setup.game.title} in {seconds:.1f} s: "
        f"{summary.games / seconds:,.0f} games and {summary.decisions / seconds:,.0f} decisions "
        "a second. Brackets hold 95% intervals.\n"
    )
    draws = summary.draws
    seats = ((seat, won.percent(), draws[seat].percent()) for seat, won in summary.wins.items())
    output.show_table(("seat", "wins", "draws"), seats)
    endings = ((reason, share.percent()) for reason, share in summary.endings.items())
    output.show_table(("ending", "games"), endings)
    means = ((name, "  ".join(f"{x:.2f}" for x in xs)) for name, xs in summary.means.items())
    output.show_table(("metric", "mean (by seat, where there are several)"), means)
