"""What the command and `mg.train` are asked for, as a run that is new or resumed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from meeplegym.envs.runtime.setup import Setup
from meeplegym.training.recipe import read_recipe
from meeplegym.training.run import Run, changed


@dataclass(frozen=True)
class Request:
    """Whatever is None or empty was not given."""

    setup: Setup
    out: Path
    steps: int | None = None
    minutes: float | None = None
    seats: Sequence[str] = ()
    against: Sequence[str] = ()
    recipe: str | Path | None = None
    tune: Mapping[str, Any] = field(default_factory=dict)
    seed: int | None = None
    start_from: str | None = None
    resume: bool = False
    device: str = "auto"
    options_given: bool = False
    pack_given: bool = False
    for_onnx: bool = False
    """Whoever runs an ONNX file feeds it, and has the default observation at hand."""

    def run(self) -> Run:
        """The caller holds the folder."""
        setup, game = self.setup, self.setup.game.name
        limits = {
            k: x for k, x in (("steps", self.steps), ("minutes", self.minutes)) if x is not None
        }
        line_up = {k: x for k, x in (("seats", self.seats), ("against", self.against)) if x}
        changes = {**self.tune, **limits} | ({"line_ups": [line_up]} if line_up else {})
        wanted = read_recipe(game, self.recipe, changes)
        if not self.resume:
            wanted = wanted.unless_named(observation="default") if self.for_onnx else wanted
            return Run.new(setup, wanted, self.seed or 0, self.out, self.start_from, self.device)
        limits = {name: getattr(wanted, name) for name in limits}
        run = Run.resume(game, self.out, limits, setup if self.pack_given else None, self.device)
        began, named = run.progress, wanted.model_fields_set - {"steps", "minutes"}
        same = {
            "recipe": wanted.model_dump(include=named) == began.recipe.model_dump(include=named),
            "start": not self.start_from or bool(began.earlier),
            "seed": self.seed in (None, began.seed),
            "set of options": not self.options_given or setup.option_values == began.options,
        }
        if differing := [name for name, agrees in same.items() if not agrees]:
            raise changed(self.out, differing[0])
        return run
