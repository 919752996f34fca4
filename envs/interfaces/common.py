"""What the three faces share: spaces, rendering and the numbering of games."""

import secrets
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces

from meeplegym.envs.core.errors import InputError, UnknownName, brief, whole_number
from meeplegym.envs.drawing.images import picture, pixels
from meeplegym.envs.runtime.position import Position
from meeplegym.envs.runtime.setup import Setup

RENDER_MODES = ("ansi", "human", "rgb_array", "svg")


def unit_box(size: int) -> spaces.Box:
    return spaces.Box(-1, 1, (size,), np.float32)


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and not (isinstance(mode, str) and mode in RENDER_MODES):
        raise UnknownName("render_mode", mode, RENDER_MODES)
    return mode


def checked_max_cycles(max_cycles: int | None) -> int | None:
    return None if max_cycles is None else whole_number("max_cycles", max_cycles, 1)


def require_agents(setup: Setup) -> None:
    if not setup.agents:
        raise InputError("every seat is automated, which leaves no agent: use simulate")


def render(position: Position, seat: int, mode: str | None) -> Any:
    if mode is None:
        return None
    if mode == "svg":
        return picture(position, seat)
    if mode == "rgb_array":
        return pixels(picture(position, seat))
    text = position.render(seat)
    if mode == "human":
        print(text)
        return None
    return text


def next_deal(
    last: Position | None, seed: int | None, options: Mapping[str, Any] | None
) -> tuple[int, int]:
    """A seed starts at its game 0. Without one, the last seed goes on to its next game."""
    if not isinstance(options, Mapping | None):
        raise InputError(f"options must be a dict, not {brief(options)}")
    if seed is not None:
        seed, game = whole_number("seed", seed, 0), 0
    else:
        seed, game = (last.seed, last.game + 1) if last else (secrets.randbits(63), 0)
    return seed, whole_number("game", (options or {}).get("game", game), 0)
