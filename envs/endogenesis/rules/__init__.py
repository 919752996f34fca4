"""The rules, a module for each chapter. Importing a chapter registers its steps."""

from meeplegym.envs.endogenesis.rules import (  # noqa: F401
    battles,
    building,
    cards,
    chaos,
    effects,
    responses,
    rounds,
    setup,
    tactical,
    timers,
    turns,
)
from meeplegym.envs.endogenesis.rules.registry import steps

__all__ = ["steps"]
