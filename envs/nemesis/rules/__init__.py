"""The rules, a module for each chapter. Importing a chapter registers its steps."""

from meeplegym.envs.nemesis.rules import (  # noqa: F401
    attacks,
    card_words,
    combat,
    common_words,
    crafting,
    deeds,
    doors,
    endings,
    event_phase,
    gear,
    hazards,
    items,
    medicine,
    movement,
    pods,
    reactions,
    setup,
    systems,
    talk,
    trade,
    turns,
    victory,
)
from meeplegym.envs.nemesis.rules.registry import steps

__all__ = ["steps"]
