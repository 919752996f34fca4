"""`meeplegym soak`"""

import shlex
import time
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from meeplegym.cli import output, shared
from meeplegym.envs.core.errors import UnknownName
from meeplegym.envs.registry import game_names, load_game

if TYPE_CHECKING:
    from meeplegym.benchmarks.soak.run import Fault
    from meeplegym.envs.runtime.setup import Setup


def soak(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[GAME]...", help="By default, every game.")
    ] = None,
    games: Annotated[int, typer.Option(min=1, help="How many to play of each game.")] = 1_000_000,
    seed: shared.Seed = 0,
    first_game: Annotated[int, typer.Option(min=0, help="The number of the first game.")] = 0,
    setup: Annotated[
        str | None, typer.Option(help="Named set-ups, with commas. By default, all.")
    ] = None,
    agents: Annotated[
        str | None, shared.agents_option("One agent, or one for each seat. By default, many mixes.")
    ] = None,
    inspect: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, help="Games to observe and resample at every step."),
    ] = None,
    replay: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Games to replay on all three engines.")
    ] = None,
    content: shared.Content = None,
    sets: shared.Sets = None,
    patch: shared.Patch = None,
    threads: shared.Threads = None,
    out: shared.Out = None,
    as_json: shared.Json = False,
) -> None:
    """Play very many games with every check on. The exit status is 1 if any shows a fault."""
    from meeplegym.benchmarks.simulation.stamp import provenance, stamp
    from meeplegym.benchmarks.soak import run as soaking

    chosen = {
        name: _setups(name, setup, content, shared.patch_from(name, sets, patch))
        for name in names or game_names()
    }
    output.claim_folder(out)
    line_up = None if agents is None else shared.listed(agents)
    pack = [*_flag("--content", content), *_flag("--patch", patch), *_flag("--set", *sets or ())]
    found = {}
    with output.progress_bar() as bar:
        for name, setups in chosen.items():
            start, played = (
                time.perf_counter(),
                partial(bar.advance, bar.add_task(name, total=games)),
            )
            findings = soaking.soak(
                setups, games, seed, first_game, line_up, inspect, replay, threads, played
            )
            found[name] = asdict(findings) | {
                **provenance(next(iter(setups.values())), line_up or ()),
                "setups": list(setups),
                "seconds": time.perf_counter() - start,
                "faults": [
                    asdict(fault) | {"command": _command(name, fault, seed, pack)}
                    for fault in findings.faults
                ],
            }
    head = stamp("soak", None, seed)
    output.deliver(head | {"games": found}, out, as_json, lambda: _show(found))
    if any(game["faults"] for game in found.values()):
        raise typer.Exit(1)


def _setups(
    name: str, wanted: str | None, content: Path | None, changes: dict[str, Any]
) -> dict[str, "Setup"]:
    from meeplegym.envs.runtime.setup import Setup

    game = load_game(name)
    names = list(game.setups) if wanted is None else shared.listed(wanted) or [wanted]
    for setup in names:
        if setup not in game.setups:
            raise UnknownName(f"set-up of {name}", setup, game.setups)
    found = {setup: Setup(game, content, **game.setups[setup]) for setup in names}
    return {key: s.variant(patch=changes) if changes else s for key, s in found.items()}


def _flag(flag: str, *values: object) -> list[str]:
    return [word for value in values if value for word in (flag, str(value))]


def _command(name: str, fault: "Fault", seed: int, pack: list[str]) -> str:
    where = ["--setup", fault.setup, *_flag("--agents", ",".join(fault.agents)), *pack]
    deal = f"--seed {seed} --first-game {fault.game} --games 1".split()
    return shlex.join(["meeplegym", "soak", name, *where, *deal])


def _show(found: dict[str, dict[str, Any]]) -> None:
    counts = ("games", "decisions", "inspected", "replayed")
    output.show_table(
        ("game", "set-ups", *counts, "faults", "seconds"),
        (
            (
                name,
                len(game["setups"]),
                *(f"{game[key]:,}" for key in counts),
                f"{sum(fault['count'] for fault in game['faults']):,}",
                f"{game['seconds']:.0f}",
            )
            for name, game in found.items()
        ),
    )
    for name, game in found.items():
        for fault in game["faults"]:
            print(f"{name}, {fault['count']:,} of the games of {fault['setup']}: {fault['cause']}")
            print(f"  {fault['command']}")
