"""`meeplegym train`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from meeplegym.cli import output, shared
from meeplegym.envs.core.errors import needs_extra
from meeplegym.envs.core.files import held


def train(
    game: shared.Game,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The run's folder.")],
    steps: Annotated[int | None, typer.Option(min=1, help="The learner's decisions.")] = None,
    seats: Annotated[
        str | None, typer.Option(help="The learner's seats or team. By default, each in turn.")
    ] = None,
    against: Annotated[
        str | None,
        shared.agents_option("Agents, self or past, with commas. By default random,heuristic."),
    ] = None,
    recipe: Annotated[
        str | None, typer.Option(metavar="FILE", help="A TOML recipe, or `baseline`.")
    ] = None,
    tune: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="Change a recipe's setting.")
    ] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Go on with the run in --out.")] = False,
    export_onnx: Annotated[
        bool, typer.Option("--export-onnx", help="Also write the model as ONNX.")
    ] = False,
    seed: Annotated[int | None, typer.Option(min=0, help="0 by default.")] = None,
    option: shared.GameOptions = None,
    content: shared.Content = None,
    sets: shared.Sets = None,
    patch: shared.Patch = None,
    threads: shared.Threads = None,
    as_json: shared.Json = False,
    start_from: Annotated[
        str | None,
        typer.Option(metavar="PATH", help="Begin with a run's network, a model file's or `ppo`."),
    ] = None,
    minutes: Annotated[float | None, typer.Option(help="The time that the run may take.")] = None,
    device: Annotated[
        str, typer.Option(help="Where torch learns: cpu, cuda, or auto for a GPU if there is one.")
    ] = "auto",
) -> None:
    """Train a PPO agent. The model in --out plays without torch."""
    from meeplegym.agents.network.files import load_model
    from meeplegym.agents.network.neural import MODEL_FILE

    setup = shared.setup_from(game, option, content, sets, patch)
    with needs_extra("train"):
        from meeplegym.training.request import Request
        from meeplegym.training.run import CURVE_FILE

        if export_onnx:
            from meeplegym.agents.network import onnx_file

    request = Request(
        setup,
        out,
        steps,
        minutes,
        seats=shared.listed(seats) if seats else (),
        against=shared.listed(against) if against else (),
        recipe=recipe,
        tune=shared.options_from(tune, "--tune"),
        seed=seed,
        start_from=start_from,
        resume=resume,
        device=device,
        options_given=bool(option),
        pack_given=bool(content or sets or patch),
        for_onnx=export_onnx,
    )
    output.claims.enter_context(held(out))
    run = request.run()
    with output.progress_bar() as bar:
        task = bar.add_task("Percent", total=100)
        try:
            run.train(threads, lambda done: bar.update(task, completed=100 * done))
        except KeyboardInterrupt:
            print(f"Stopped. Add --resume to go on from the checkpoint in {out}.", file=sys.stderr)
            raise
    files = {"model": str(out / MODEL_FILE), "curve": str(out / CURVE_FILE)}
    if export_onnx:
        files["onnx"] = str(out / "model.onnx")
        onnx_file.export_onnx(load_model(files["model"]), run.learner.setup, Path(files["onnx"]))
    done = run.progress.model_dump(mode="json", exclude={"curve", "pack"})
    head = f"Trained on {run.progress.steps:,} decisions in {run.progress.seconds:.0f} s."
    lines = [head, *(f"{name}: {path}" for name, path in files.items())]
    output.deliver(done | files, None, as_json, lambda: print("\n".join(lines)))
