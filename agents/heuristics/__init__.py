"""A compiled player for each game: `<game>.choose(state, content, style, noise) -> option`."""

from enum import IntEnum


class Style(IntEnum):
    DEFAULT = 0
    AGGRESSIVE = 1
    CAUTIOUS = 2


class _Default(str):
    """Tells an argument that was left out from the same name, asked for."""


USUAL: str = _Default("heuristic")
"""The agent that nobody named: the heuristic, or random play in a game that has none."""
