"""Tells whether two machines would play a game alike, which a version number does not."""

import hashlib
import linecache
import sys
from functools import cache
from pathlib import Path

from meeplegym import agents, envs
from meeplegym.envs.core.game import Game
from meeplegym.envs.core.version import VERSION


@cache
def rules_mark(game: Game) -> str:
    """With a hash of the engine, the agents and the files that define the game's functions."""
    steps = game.rules.steps
    parts = [*vars(game.rules).values(), game.fill, game.heuristic]
    parts += (f for table in (steps.doers, steps.offerers, steps.takers) for f in table.values())
    modules = (sys.modules.get(getattr(part, "__module__", "")) for part in parts)
    files = {Path(file).resolve() for m in modules if (file := getattr(m, "__file__", None))}
    for package in (envs, agents):
        files |= set(Path(package.__path__[0]).resolve().rglob("*.py"))
    # As text and without their paths, so that neither line ends nor the folder count.
    # A game's file that was sent to a worker is only in its line cache.
    texts = sorted("".join(linecache.getlines(str(file))) for file in files)
    code = hashlib.sha256("\0".join(texts).encode())
    return f"meeplegym {VERSION}, rules revision {game.revision}, code {code.hexdigest()[:12]}"
