"""The rules, a module for each chapter. Importing a chapter registers its steps."""

from meeplegym.envs.boss_battle.rules import (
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

__all__ = [
    "combat",
    "costs",
    "countdown",
    "draw",
    "effects",
    "levels",
    "placement",
    "resolution",
    "steps",
    "weakening",
    "windows",
]
