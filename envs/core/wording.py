"""Putting names and lists in a player's words, for text and pictures alike."""

from collections.abc import Iterable


def words(name: object) -> str:
    """An identifier or an enum's member, as a player would read it."""
    return str(getattr(name, "name", name)).lower().replace("_", " ").strip()


def listed(items: Iterable[str], nothing: str = "none") -> str:
    return ", ".join(items) or nothing
