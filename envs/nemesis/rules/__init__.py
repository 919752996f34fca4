"""The rules, a module for each chapter. Importing them registers their steps and words."""

from meeplegym.envs.nemesis.rules import (
    attacks,
    card_words,
    combat,
    crafting,
    deeds,
    doors,
    event_phase,
    items,
    medicine,
    movement,
    pods,
    setup,
    systems,
    talk,
    trade,
    turns,
    victory,
)
from meeplegym.envs.nemesis.rules.base import steps

__all__ = [
    "attacks",
    "card_words",
    "combat",
    "crafting",
    "deeds",
    "doors",
    "event_phase",
    "items",
    "medicine",
    "movement",
    "pods",
    "setup",
    "steps",
    "systems",
    "talk",
    "trade",
    "turns",
    "victory",
]
