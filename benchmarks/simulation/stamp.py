"""The head that every stored result starts with."""

from typing import Any

from meeplegym.envs.core.version import VERSION
from meeplegym.envs.runtime.setup import Setup

RESULT_FORMAT = 1


def stamp(kind: str, setup: Setup | None, seed: int) -> dict[str, Any]:
    """A result that covers several set-ups has none in its head."""
    head: dict[str, Any] = {"kind": kind, "format": RESULT_FORMAT, "version": VERSION}
    if setup:
        head |= {"game": setup.game.name, "options": setup.option_values}
        head["pack_hash"] = setup.pack.hash
    return head | {"seed": seed}
