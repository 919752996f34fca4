"""A compiled player for each game: `<game>.choose(state, content, style, noise) -> option`."""

from enum import IntEnum


class Style(IntEnum):
    DEFAULT = 0
    AGGRESSIVE = 1
    CAUTIOUS = 2
