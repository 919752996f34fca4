"""How numbers and names are put for a reader who knows no statistics."""

from collections.abc import Mapping, Sequence
from typing import Any

from meeplegym.benchmarks.intervals import Estimate

_MOST_NAMED = 6


def spoken(name: str) -> str:
    return name.replace("_", " ").replace("`", "")


def opening(text: str) -> str:
    return text[:1].upper() + text[1:]


def amount(value: float, share: bool = True) -> str:
    return f"{100 * value:z.1f}%" if share else f"{value:z,.2f}"


def gap(value: float, share: bool = True) -> str:
    """A difference of shares is in percentage points."""
    return f"{100 * value:+z.1f}" if share else f"{value:+z,.2f}"


def points(value: float) -> str:
    return f"{100 * value:.3g} point{'' if round(100 * value, 6) == 1 else 's'}"


def amount_range(found: Estimate, share: bool = True) -> str:
    low, high = (amount(end, share).rstrip("%") for end in (found.low, found.high))
    return f"{amount(found.value, share)} ({low} to {high})"


def gap_range(found: Estimate, share: bool = True, unit: bool = True) -> str:
    value, low, high = (gap(x, share) for x in (found.value, found.low, found.high))
    return f"{value}{' points' * (share and unit)} ({low} to {high})"


def columns(name: str, found: Estimate | None) -> dict[str, float | None]:
    """An estimate as three cells of a row."""
    values = (found.value, found.low, found.high) if found else (None, None, None)
    return dict(zip((name, f"{name}_low", f"{name}_high"), values, strict=True))


def estimate_in(row: Mapping[str, Any], name: str) -> Estimate:
    return Estimate(row[name], row[f"{name}_low"], row[f"{name}_high"], row.get("games", 0))


def series(names: Sequence[str]) -> str:
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1} more"]
    return all_of(names)


def all_of(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"
