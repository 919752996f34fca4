"""The head that every stored result starts with."""

from typing import Any

from meeplegym.envs.core.setup import Setup
from meeplegym.envs.core.version import VERSION

RESULT_FORMAT = 1


def stamp(kind: str, setup: Setup, seed: int) -> dict[str, Any]:
    return {
        "kind": kind,
        "format": RESULT_FORMAT,
        "version": VERSION,
        "game": setup.game.name,
        "options": setup.option_values,
        "pack_hash": setup.pack.hash,
        "seed": seed,
    }
