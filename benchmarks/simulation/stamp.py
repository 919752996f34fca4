"""The head that every stored result starts with."""

from collections.abc import Iterable, Mapping
from typing import Any

from meeplegym.agents.specs import Spec, model_hashes
from meeplegym.envs.core.version import VERSION
from meeplegym.envs.runtime.setup import Setup

RESULT_FORMAT = 1
Players = Iterable[Spec] | Mapping[str, Spec]


def provenance(setup: Setup, agents: Players = ()) -> dict[str, Any]:
    """What must be the same for two results of a game to compare."""
    models = model_hashes(agents, setup.game.name)
    return {"pack_hash": setup.pack.hash, "rules_revision": setup.game.revision, "models": models}


def stamp(kind: str, setup: Setup | None, seed: int, agents: Players = ()) -> dict[str, Any]:
    """A result that covers several set-ups has none in its head."""
    head: dict[str, Any] = {"kind": kind, "format": RESULT_FORMAT, "version": VERSION}
    if setup:
        head |= {"game": setup.game.name, "options": setup.option_values}
        head |= provenance(setup, agents)
    return head | {"seed": seed}
