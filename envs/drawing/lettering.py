"""Measures and wraps text, which SVG cannot do for itself."""

import unicodedata
from functools import lru_cache

FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif"
ELLIPSIS = "…"
# The widths, in ems, that those fonts share.
_USUAL = 0.556
_REGULAR = {
    "ijl'": 0.22,
    "|": 0.26,
    " !,./:;I[]ft·": 0.28,
    "()-r{}": 0.33,
    "*": 0.39,
    "^": 0.47,
    "Jcksvxyz": 0.5,
    "+<=>~": 0.58,
    "FTZ": 0.61,
    "&ABEKPSVXY": 0.67,
    "CDHNRUw": 0.72,
    "GOQ": 0.78,
    "Mm": 0.83,
    "%": 0.89,
    "W": 0.94,
    "…→": 1.0,
    "@": 1.01,
}
_BOLD = {
    " ,./Iijl|'·": 0.28,
    "!()-:;[]ft": 0.33,
    "*r{}": 0.39,
    "z": 0.5,
    "+<=>^~": 0.58,
    "?FLTZbdghnopqu": 0.61,
    "EPSVXY": 0.67,
    "&ABCDHKNRU": 0.72,
    "GOQw": 0.78,
    "M": 0.83,
    "%m": 0.89,
    "W": 0.94,
    "@": 0.97,
    "…→": 1.0,
}
_WIDTHS = {
    bold: {letter: width for letters, width in table.items() for letter in letters}
    for bold, table in ((False, _REGULAR), (True, _BOLD))
}


def printable(text: str) -> str:
    """Without the control characters that break XML and drive terminals. Line breaks stay."""
    return "".join(letter if letter.isprintable() or letter == "\n" else " " for letter in text)


@lru_cache(maxsize=1 << 14)
def ems(text: str, bold: bool = False) -> float:
    widths = _WIDTHS[bold]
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
