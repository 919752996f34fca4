"""A checkpoint is one safetensors file: weights, optimiser, and all that the run needs to go on."""

import json
import zlib
from pathlib import Path
from typing import Any

import safetensors
import safetensors.torch
import torch
from pydantic import BaseModel, ValidationError

from meeplegym.agents.network.focus import Cue
from meeplegym.agents.network.neural import MODEL_FILE
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.core.files import write_atomically
from meeplegym.training.policy import Policy
from meeplegym.training.recipe import Recipe

CHECKPOINT_FORMAT = 1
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
    cues: tuple[Cue, ...] = ()
    earlier: list[dict[str, Any]] = []
    """How the weights that it started from were made, a run each."""
    critic_steps: int = 0
    """The first decisions, which train only the critic, because a model brings none."""
    steps: int = 0
    seconds: float = 0
    curve: list[Point] = []
    pack: dict[str, Any]

    def about(self) -> dict[str, Any]:
        """What a model file records of its making."""
        left_out = {"format", "version", "game", "curve", "pack", "cues"}
        warm = self.recipe.imitation > 0 or any(run.get("warm_started") for run in self.earlier)
        return self.model_dump(mode="json", exclude=left_out) | {"warm_started": warm}


def _checksum(head: str, tensors: dict[str, torch.Tensor]) -> str:
    weights = b"".join(tensors[name].numpy().tobytes() for name in sorted(tensors))
    return str(zlib.crc32(head.encode() + weights))


def _finite(tensors: dict[str, torch.Tensor]) -> bool:
    return all(tensor.isfinite().all() for tensor in tensors.values())


def write_checkpoint(path: Path, progress: Progress, policy: Policy) -> None:
    tensors = {f"{name}/value": buffer for name, buffer in policy.named_buffers()}
    for name, parameter in policy.named_parameters():
        tensors[f"{name}/value"] = parameter.detach()
        moments = policy.optimizer.state.get(parameter, {})
        tensors |= {f"{name}/{key}": moment for key, moment in moments.items()}
    if not _finite(tensors):
        raise InputError(
            f"training diverged: the weights are not finite after {progress.steps:,} decisions, so "
            f"{path.parent} keeps its last checkpoint and model. Try a lower learning_rate"
        )
    head = progress.model_dump_json()
    metadata = {_KEY: head, _CHECKSUM: _checksum(head, tensors)}
    write_atomically(path, safetensors.torch.save(tensors, metadata))


def read_checkpoint(path: Path) -> tuple[Progress, dict[str, torch.Tensor]]:
    if not path.is_file():
        raise InputError(f"there is no run to resume in {path.parent}")
    try:
        with safetensors.safe_open(path, "pt") as file:
            metadata = file.metadata() or {}
            tensors = {name: file.get_tensor(name).clone() for name in file.keys()}  # noqa: SIM118
        head = json.loads(metadata[_KEY])
        if head["format"] != CHECKPOINT_FORMAT:
            raise ValueError(
                f"its format is {head['format']}; this release reads {CHECKPOINT_FORMAT}"
            )
        # The first release wrote no checksum.
        whole = metadata.get(_CHECKSUM) in (None, _checksum(metadata[_KEY], tensors))
        if not whole or not _finite(tensors):
            raise ValueError(
                f"it is damaged. A new run can --start-from the {MODEL_FILE} beside it"
            )
        return Progress.model_validate(head), tensors
    except (safetensors.SafetensorError, KeyError, TypeError, ValueError, ValidationError) as error:
        raise InputError(f"{path} is not a usable checkpoint: {error}") from None


def restore(policy: Policy, tensors: dict[str, torch.Tensor]) -> None:
    for name, parameter in (*policy.named_parameters(), *policy.named_buffers()):
        own = {k.rpartition("/")[2]: v for k, v in tensors.items() if k.startswith(f"{name}/")}
        if "value" not in own or own["value"].shape != parameter.shape:
            raise InputError(
                "the game's spaces differ from this checkpoint's, so it cannot train on. "
                "Its model file still plays, and a new run can --start-from it"
            )
        parameter.data.copy_(own.pop("value"))
        if own:
            policy.optimizer.state[parameter] = own
