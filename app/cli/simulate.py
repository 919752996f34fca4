"""`meeplegym simulate`"""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from meeplegym.cli import output, shared
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.core.files import Contents

if TYPE_CHECKING:
    from meeplegym.benchmarks.simulation.match import Match
    from meeplegym.benchmarks.simulation.summary import Summary

ROWS_FILE, ROWS_SO_FAR = "games.csv", "games.partial"


def simulate(
    game: shared.Game,
    agents: shared.Agents = "heuristic",
    games: shared.Games = 10_000,
    seed: shared.Seed = 0,
    first_game: Annotated[int, typer.Option(min=0, help="The number of the first game.")] = 0,
    start: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Play on from a saved game, its secrets dealt afresh."),
    ] = None,
    on_illegal: shared.OnIllegal = "raise",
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
    from meeplegym.benchmarks.simulation.game_rows import write_rows
    from meeplegym.benchmarks.simulation.match import Match, game_span
    from meeplegym.benchmarks.simulation.stamp import stamp
    from meeplegym.benchmarks.simulation.summary import Summary
    from meeplegym.envs.interfaces.starts import find_position

    if start and (option or content or sets or patch):
        raise InputError("a saved game has its own options and pack: leave those out")
    position = find_position(start) if start else None
    setup = position.setup if position else shared.setup_from(game, option, content, sets, patch)
    if setup.game.name != game:
        raise InputError(f"{start} is a game of {setup.game.name}, not {game}")
    match = Match.seat(
        setup, shared.one_or_each(agents), seed, on_illegal=on_illegal, start=position
    )
    game_span(first_game, games)
    if record and not out:
        raise InputError("--record needs --out, the folder to save the games in")
    output.claim_folder(out, ROWS_SO_FAR)
    match.play(first_game, 0)
    summary, began = Summary(setup), time.perf_counter()
    with output.running(threads, cluster) as runner:
        runner.planned(games)
        for results in runner.shards(match, games, first_game):
            if out:
                write_rows(out / ROWS_SO_FAR, results, first=not summary.games)
            summary.add(results)
    seconds = time.perf_counter() - began
    run = {"agents": shared.listed(agents), "first_game": first_game, "seconds": seconds}
    run |= {"on_illegal": on_illegal, "start": start and str(start)}
    data = stamp("simulation", setup, seed) | {"models": match.models} | run | summary.to_json()
    files = _files(match, range(first_game, first_game + min(record, games)), out) if out else ()
    output.deliver(data, out, as_json, lambda: _show(summary, seconds), files)


def _files(match: "Match", recorded: range, out: Path) -> Iterator[tuple[str, Contents]]:
    from meeplegym.envs.runtime import saves

    yield ROWS_FILE, out / ROWS_SO_FAR
    for game in recorded:
        yield f"game_{game}.json", saves.to_text(saves.describe(match.record(game)))


def _show(summary: "Summary", seconds: float) -> None:
    print(
        f"{summary.games:,} games of {summary.setup.game.title} in {seconds:.1f} s: "
        f"{summary.games / seconds:,.0f} games and {summary.decisions / seconds:,.0f} decisions "
        "a second. Brackets hold 95% intervals.\n"
    )
    draws = summary.draws
    seats = ((seat, won.percent(), draws[seat].percent()) for seat, won in summary.wins.items())
    output.show_table(("seat", "wins", "draws"), seats)
    if any(summary.illegal.values()):
        output.show_table(("seat", "illegal moves"), summary.illegal.items())
    endings = ((reason, share.percent()) for reason, share in summary.endings.items())
    output.show_table(("ending", "games"), endings)
    means = ((name, "  ".join(f"{x:.2f}" for x in xs)) for name, xs in summary.means.items())
    output.show_table(("metric", "mean (by seat, where there are several)"), means)
