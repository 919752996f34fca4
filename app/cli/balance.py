"""`meeplegym balance`"""

from collections.abc import Callable
from functools import wraps
from importlib import import_module
from inspect import Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from meeplegym.cli import output, shared
from meeplegym.envs.core.errors import InputError, needs_extra

app = typer.Typer(
    help="Balance experiments: what looks wrong, and what a change would do.",
    no_args_is_help=True,
)

Games = Annotated[
    int | None,
    typer.Option("--games", help="Games for each version played. By default, sized to the game."),
]
Margin = Annotated[
    float, typer.Option(metavar="POINTS", help="The smallest gap in a win rate that matters.")
]
Out = Annotated[
    Path | None,
    typer.Option(
        "--out", metavar="DIR", help="The folder for results. A stopped run resumes there."
    ),
]
Vary = Annotated[
    list[str],
    typer.Option(metavar="PATH=LOW:HIGH:STEP", help="A number, or options.NAME, and its values."),
]
Cards = Annotated[
    list[str] | None, typer.Option("--card", metavar="NAME", help="Only this table, id or pattern.")
]
OtherAgents = Annotated[
    str | None, typer.Option(help="The agents that try each finding again, with commas.")
]
Adapt = Annotated[
    bool, typer.Option("--adapt", help="Also ask players that first train on each version.")
]
AdaptSteps = Annotated[int, typer.Option(min=1, help="The decisions that each training takes.")]
_MARGIN, _ADAPT_STEPS = 3.0, 1_000_000


def _named(cards: list[str] | None) -> list[str]:
    return [name for names in cards or () for name in shared.listed(names)]


def _flags_of_all(
    agents: shared.Agents = "heuristic",
    games: Games = None,
    seed: shared.Seed = 0,
    option: shared.GameOptions = None,
    content: shared.Content = None,
    sets: shared.Sets = None,
    patch: shared.Patch = None,
    threads: shared.Threads = None,
    cluster: shared.Cluster = None,
    out: Out = None,
    as_json: shared.Json = False,
) -> None:
    """What every experiment takes after its own arguments. `_run` finds it in the context."""


def _experiment(command: Callable[..., None]) -> None:
    own, common = (signature(function).parameters for function in (command, _flags_of_all))

    @wraps(command)
    def run(**given: Any) -> None:
        command(**{name: given[name] for name in own})

    vars(run)["__signature__"] = Signature([*own.values(), *common.values()])
    run.__annotations__ = command.__annotations__ | _flags_of_all.__annotations__
    app.command()(run)


def _run(context: typer.Context, *arguments: Any, **own: Any) -> None:
    """Hands a command's shared arguments to the experiment of its name, and prints the result."""
    from meeplegym import api, balance
    from meeplegym.balance.folder import PAGE
    from meeplegym.envs.registry import find_game

    given, kind = context.params, context.command.name
    game, options = given["game"], shared.options_from(given["option"])
    find_game(game).options.read(game, {k: v for k, v in options.items() if k != "engine"})
    patch = shared.patch_from(game, given["sets"], given["patch"])
    if not given.get("adapt") and given.get("adapt_steps", _ADAPT_STEPS) != _ADAPT_STEPS:
        raise InputError("--adapt-steps needs --adapt")
    if given.get("adapt"):
        with needs_extra("train"):
            import_module("meeplegym.training.run")  # before any game is played
        own |= {"adapt": api.train, "adapt_steps": given["adapt_steps"]}
    study = getattr(balance, str(kind))(
        game,
        *arguments,
        **{"change" if kind == "compare" else "patch": patch},
        **{name: given[name] for name in ("games", "seed", "content", "threads", "cluster", "out")},
        **own,
        **options,
        agents=shared.one_or_each(given["agents"]),
        margin=given.get("margin", _MARGIN) / 100,
        _running=output.running,
        _stem=None if kind in ("compare", "cards", "pairs", "audit") else Path(f"{game}-{kind}"),
    )

    def show() -> None:
        print(study, end="\n\n")
        output.show_table(study.data["digest"][0], study.data["digest"][1:])
        if study.folder:
            print(f"Open {study.folder / PAGE}. The tables are beside it.")
        if study.folder and "patch" in study.data:
            flags = study.data.get("option_flags", "")
            print(f"Play the result with --patch {study.folder / 'patch.toml'} {flags}".strip())

    output.deliver(study.data, None, given["as_json"], show)


@_experiment
def report(
    context: typer.Context,
    game: shared.Game,
    other_agents: OtherAgents = None,
    margin: Margin = _MARGIN,
) -> None:
    """Write a page on fairness, pacing, cards and skill, opening with what looks wrong."""
    _run(context, other_agents=None if other_agents is None else shared.listed(other_agents))


@_experiment
def compare(
    context: typer.Context,
    game: shared.Game,
    after: Annotated[
        Path | None, typer.Option(metavar="PACK", help="A second pack, to compare with the first.")
    ] = None,
    after_seed: Annotated[
        int | None, typer.Option(min=0, help="Another seed for the games after the change.")
    ] = None,
    adapt: Adapt = False,
    adapt_steps: AdaptSteps = _ADAPT_STEPS,
    margin: Margin = _MARGIN,
) -> None:
    """Play the same games before and after a change (--set, --patch or --after)."""
    _run(context, after=after, after_seed=after_seed)


@_experiment
def cards(
    context: typer.Context,
    game: shared.Game,
    card: Cards = None,
    by: Annotated[
        str, typer.Option(help="forbid, remove, or auto to pick for each card.")
    ] = "auto",
    side: Annotated[
        str | None, typer.Option(help="Whose win rate counts. By default, the card's user's.")
    ] = None,
    adapt: Adapt = False,
    adapt_steps: AdaptSteps = _ADAPT_STEPS,
    margin: Margin = _MARGIN,
) -> None:
    """Measure each card's strength by taking it away."""
    _run(context, _named(card), by=by, side=side)


@_experiment
def pairs(
    context: typer.Context,
    game: shared.Game,
    card: Cards = None,
    other_agents: OtherAgents = None,
    margin: Margin = _MARGIN,
) -> None:
    """Find cards that are stronger together than apart."""
    others = None if other_agents is None else shared.listed(other_agents)
    _run(context, _named(card), other_agents=others)


@_experiment
def sweep(
    context: typer.Context,
    game: shared.Game,
    vary: Vary,
    metric: Annotated[
        list[str] | None, typer.Option(help="What to measure. By default, win rates and rounds.")
    ] = None,
) -> None:
    """Turn one or two numbers through their ranges, and plot what happens."""
    _run(context, shared.pairs_from("--vary", vary), metric or ())


@_experiment
def tune(
    context: typer.Context,
    game: shared.Game,
    vary: Vary,
    target: Annotated[
        list[str], typer.Option(metavar="METRIC=VALUE", help="Such as wins.heroes=50%.")
    ],
    trials: Annotated[int, typer.Option(min=2, help="How many settings to try.")] = 30,
    adapt: Adapt = False,
    adapt_steps: AdaptSteps = _ADAPT_STEPS,
    margin: Margin = _MARGIN,
) -> None:
    """Search numbers for a target, confirm the best on fresh games and write it as a patch."""
    _run(
        context,
        shared.pairs_from("--vary", vary),
        shared.pairs_from("--target", target),
        trials=trials,
    )


@_experiment
def audit(
    context: typer.Context,
    game: shared.Game,
    faults: Annotated[int, typer.Option(min=0, help="How many faults to plant.")] = 10,
    combos: Annotated[int, typer.Option(min=0, help="How many combos to plant.")] = 3,
    together: Annotated[int, typer.Option(min=1, help="How many faults share one report.")] = 1,
    margin: Margin = _MARGIN,
) -> None:
    """Plant faults and combos in the pack, and count those that the lab finds."""
    _run(context, faults=faults, combos=combos, together=together)


@app.command()
def metrics(
    game: shared.Game,
    option: shared.GameOptions = None,
    content: shared.Content = None,
    as_json: shared.Json = False,
) -> None:
    """List the names that --metric and --target take."""
    from meeplegym.balance.measures import measures

    titles = {
        name: m.title for name, m in measures(shared.setup_from(game, option, content)).items()
    }
    output.deliver(
        titles, None, as_json, lambda: output.show_table(("metric", "meaning"), titles.items())
    )
