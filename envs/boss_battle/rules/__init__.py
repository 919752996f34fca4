"""The rules, a module for each chapter. Importing a chapter registers its steps."""

from meeplegym.envs.boss_battle.rules import (  # noqa: F401
    combat,
    costs,
    countdown,
    draw,
    effects,
    levels,
    placement,
    resolution,
    weakening,
    windows,
)
from meeplegym.envs.boss_battle.rules.registry import steps

__all__ = ["steps"]
