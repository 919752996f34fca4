"""Putting names and lists in a player's words, for text and pictures alike."""

from collections.abc import Iterable


def words(name: object) -> str:
    """An identifier or an enum's member, as a player would read it."""
    return str(getattr(name, "name", name)).lower().replace("_", " ").strip()


def listed(items: Iterable[str], nothing: str = "none") -> str:
    return ", ".join(items) or nothing


def joined(items: Iterable[str], word: str = "and") -> str:
    """As in a sentence: "a, b and c"."""
    *first, last = list(items) or [""]
    return f"{', '.join(first)} {word} {last}" if first else last


def counted(number: int, one: str, many: str = "") -> str:
    """As in "1 card" and "2 cards". Give `many` where an s will not do."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves names alone."""
    return text[:1].upper() + text[1:]
