"""A checkpoint is one safetensors file: weights, optimiser, and all that the run needs to go on."""

import json
import zlib
from pathlib import Path
from typing import Any

import safetensors
import safetensors.torch
from pydantic import BaseModel, ValidationError

from meeplegym.agents.network.files import load_model
from meeplegym.agents.network.neural import MODEL_FILE
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.core.files import write_atomically
from meeplegym.envs.core.packs.source import Source
from meeplegym.envs.registry import find_game
from meeplegym.envs.runtime.setup import Setup
from meeplegym.training import format_1
from meeplegym.training.names import Names
from meeplegym.training.recipe import Recipe
from meeplegym.training.stored import Stored, Tensors

CHECKPOINT_FORMAT = 2
_KEY, _CHECKSUM = "meeplegym", "checksum"


class Point(BaseModel):
    """The learner's results in one line-up since that line-up's last point."""

    steps: int
    line_up: str
    games: int
    wins: float


class Progress(BaseModel):
    format: int = CHECKPOINT_FORMAT
    version: str
    game: str
    options: dict[str, Any]
    pack_hash: str
    rules_revision: int = 1
    seed: int
    recipe: Recipe
    earlier: list[dict[str, Any]] = []
    """How the weights that it started from were made, a run each."""
    critic_steps: int = 0
    """The first decisions, which train only the critic, because a model brings none."""
    steps: int = 0
    seconds: float = 0
    curve: list[Point] = []
    tests: list[Point] = []
    """The saved model's results against fixed opponents."""
    pack: dict[str, Any]

    def setup(self, folder: Path) -> Setup:
        source = Source.from_json(self.pack, f"the pack in {folder}")
        return Setup(find_game(self.game), source, **self.options)

    def about(self) -> dict[str, Any]:
        """What a model file records of its making."""
        left_out = {"format", "version", "game", "curve", "tests", "pack"}
        warm = self.recipe.imitation > 0 or any(run.get("warm_started") for run in self.earlier)
        return self.model_dump(mode="json", exclude=left_out) | {"warm_started": warm}


def _checksum(head: str, tensors: Tensors) -> str:
    weights = b"".join(tensors[name].numpy().tobytes() for name in sorted(tensors))
    return str(zlib.crc32(head.encode() + weights))


def _finite(tensors: Tensors) -> bool:
    return all(tensor.isfinite().all() for tensor in tensors.values())


def write_checkpoint(path: Path, progress: Progress, stored: Stored) -> None:
    tensors = stored.tensors
    if not _finite(tensors):
        raise InputError(
            f"training diverged: the weights are not finite after {progress.steps:,} decisions, so "
            f"{path.parent} keeps its last checkpoint and model. Try a lower learning_rate"
        )
    head = json.dumps(progress.model_dump(mode="json") | {"names": stored.names.model_dump()})
    metadata = {_KEY: head, _CHECKSUM: _checksum(head, tensors)}
    write_atomically(path, safetensors.torch.save(tensors, metadata))


def read_checkpoint(path: Path) -> tuple[Progress, Stored]:
    if not path.is_file():
        raise InputError(f"there is no run to resume in {path.parent}")
    try:
        with safetensors.safe_open(path, "pt") as file:
            metadata = file.metadata() or {}
            tensors = {name: file.get_tensor(name).clone() for name in file.keys()}  # noqa: SIM118
        head = json.loads(metadata[_KEY])
        if head["format"] not in (1, CHECKPOINT_FORMAT):
            raise ValueError(f"its format is {head['format']}; this release reads 1 and 2")
        # The first release wrote no checksum.
        whole = metadata.get(_CHECKSUM) in (None, _checksum(metadata[_KEY], tensors))
        if not whole or not _finite(tensors):
            raise ValueError(
                f"it is damaged. A new run can --start-from the {MODEL_FILE} beside it"
            )
        if head["format"] == 1:
            return _from_format_1(head, tensors, path.parent)
        return Progress.model_validate(head), Stored(Names(**head["names"]), tensors)
    except InputError:
        raise
    except (safetensors.SafetensorError, KeyError, TypeError, ValueError, ValidationError) as error:
        raise InputError(f"{path} is not a usable checkpoint: {error}") from None


def _from_format_1(head: dict[str, Any], tensors: Tensors, folder: Path) -> tuple[Progress, Stored]:
    """It names no features or actions, but the model beside it does."""
    newer = {"format": CHECKPOINT_FORMAT, "recipe": format_1.recipe(head["recipe"])}
    progress, cues = Progress.model_validate(head | newer), head.get("cues", ())
    try:
        model = load_model(folder / MODEL_FILE)
        features, actions = model.features, model.actions
    except InputError:
        setup = progress.setup(folder)
        features, actions = setup.feature_names, setup.action_names
    names = Names(features=features, actions=actions, cues=cues)
    return progress, Stored(names, format_1.migrated(tensors, len(cues)))
