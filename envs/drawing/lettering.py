"""Measures and wraps text, which SVG cannot do for itself."""

import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

from fontTools.afmLib import AFM
from fontTools.agl import toUnicode

FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif"
ELLIPSIS = "…"
_USUAL = 0.556
"""The width, in ems, of a digit."""


@cache
def _widths(bold: bool) -> dict[str, float]:
    """Those fonts share Helvetica's widths, which matplotlib ships. Arrows are in Symbol."""
    folder = files("matplotlib") / "mpl-data" / "fonts" / "pdfcorefonts"
    fonts = (AFM(folder / f"{name}.afm") for name in ("Symbol", "Helvetica" + "-Bold" * bold))
    return {toUnicode(glyph): font[glyph][1] / 1000 for font in fonts for glyph in font.chars()}


def printable(text: str) -> str:
    """Without the control characters that break XML and drive terminals. Line breaks stay."""
    return "".join(letter if letter.isprintable() or letter == "\n" else " " for letter in text)


@lru_cache(maxsize=1 << 14)
def ems(text: str, bold: bool = False) -> float:
    widths = _widths(bold)
    return sum(
        widths.get(letter) or (1 if unicodedata.east_asian_width(letter) in "WF" else _USUAL)
        for letter in text
    )


def shortened(text: str, room: float, bold: bool = False) -> str:
    """As much of the text as fits so many ems."""
    if ems(text, bold) <= room:
        return text
    used = ems(ELLIPSIS)
    for length, letter in enumerate(text):
        used += ems(letter, bold)
        if used > room:
            return text[:length].rstrip() + ELLIPSIS
    return text


@lru_cache(maxsize=1 << 12)
def wrapped(text: str, room: float, bold: bool = False) -> tuple[str, ...]:
    """Lines of at most so many ems, but for single words that are longer."""
    lines: list[str] = []
    for paragraph in text.splitlines():
        line: list[str] = []
        used = 0.0
        for word in paragraph.split():
            if line and used + ems(word, bold) > room:
                lines.append(" ".join(line))
                line, used = [], 0
            line.append(word)
            used += ems(word, bold) + ems(" ")
        if line:
            lines.append(" ".join(line))
    return tuple(lines)
