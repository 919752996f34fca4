"""All that a seat is shown of a position, and where two such things differ."""

from typing import Any

import numpy as np

from meeplegym.envs.runtime.position import Position
from meeplegym.envs.runtime.snapshot import snapshot

_LISTED = 6


def observed(position: Position, seat: int) -> dict[str, float]:
    values, names = position.observe(seat)[0], position.setup.feature_names
    return {names[index]: values[index] for index in np.flatnonzero(values)}


def drawn(position: Position, seat: int) -> str | None:
    picture = position.setup.game.picture
    return picture(position.state, position.setup, seat) if picture else None


def shown_to(position: Position, seat: int) -> dict[str, Any]:
    return {
        "observation": observed(position, seat),
        "text": position.render(seat),
        "picture": drawn(position, seat),
        "log": position.log.read_by(seat),
    }


def question(position: Position) -> dict[str, Any]:
    return {
        "prompt": position.prompt(),
        "captions": [position.caption(action) for action in position.legal_actions()],
    }


def differing(first: Any, second: Any, path: str = "") -> list[str]:
    """The dotted paths at which two nested values differ."""
    if isinstance(first, dict) and isinstance(second, dict):
        keys = first | second
        return [p for k in keys for p in differing(first.get(k), second.get(k), f"{path}.{k}")]
    records = isinstance(first, list) and first and isinstance(first[0], dict)
    if records and len(first) == len(second):
        return differing(dict(enumerate(first)), dict(enumerate(second)), path)
    return [] if first == second else [path[1:]]


def listed(names: list[str]) -> str:
    more = len(names) - _LISTED
    return ", ".join(names[:_LISTED]) + (f" and {more} more" if more > 0 else "")


def fields_apart(first: Position, second: Position) -> str:
    """The fields in which two states differ, for a message."""
    paths = differing(snapshot(first.state, first.setup), snapshot(second.state, second.setup))
    # What was heard only echoes a difference that has a better name.
    paths = [path for path in paths if not path.startswith("flow.heard")] or paths
    return listed([f"state.{path}" for path in paths]) or "the options on offer"
