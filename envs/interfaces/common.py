"""What the faces share: their arguments, spaces and rendering."""

import copy
import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from numbers import Real
from typing import Any, TypeVar

import numpy as np
from gymnasium import logger, spaces

from meeplegym.envs.core.errors import InputError, UnknownName, brief, whole_number
from meeplegym.envs.drawing.images import picture, pixels
from meeplegym.envs.interfaces.metadata import RENDER_MODES
from meeplegym.envs.runtime.position import ILLEGAL_MOVE, Position
from meeplegym.envs.runtime.setup import Setup
from meeplegym.envs.runtime.snapshot import state_vectors

T = TypeVar("T")

_MOST_LANES = 1 << 22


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
        logger.warn("render() shows nothing: give a render_mode when you make the env")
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


def checked_shaping(shaping: object) -> float:
    if isinstance(shaping, bool) or not isinstance(shaping, Real) or not 0 <= shaping < math.inf:  # type: ignore[operator]
        raise InputError(f"shaping must be a number of at least 0, not {brief(shaping)}")
    return float(shaping)


def patched(setup: Setup, patches: Sequence[Any]) -> list[Setup]:
    """The set-up under each of the patches, which must all leave it the same spaces."""
    if not patches:
        raise InputError("patch is an empty list: give one patch for each block of lanes")
    setups: list[Setup] = []
    for place, patch in enumerate(patches):
        try:
            setups.append(setup.variant(patch=patch))
        except InputError as error:
            raise InputError(f"patch[{place}]: {error}") from None
        for kind in ("action", "feature"):
            first, own = (getattr(each, f"{kind}_names") for each in (setups[0], setups[-1]))
            if own != first:
                odd = min(set(first) ^ set(own), default="their order")
                raise InputError(
                    "the patches of one batch must give the same spaces, but the "
                    f"{kind}s of patch[{place}] and patch[0] differ in {odd}"
                )
    return setups


def checked_lanes(setups: Sequence[Setup], num_envs: int) -> int:
    require_agents(setups[0])
    lanes = whole_number("num_envs", num_envs, 1, _MOST_LANES)
    if lanes < len(setups):
        raise InputError(f"{len(setups)} patches need as many lanes, but num_envs is {lanes}")
    return lanes


@contextmanager
def within_memory(lanes: int) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise InputError(f"{lanes:,} games do not fit in memory: lower num_envs") from None


def end_reasons(reasons: Sequence[str], ends: np.ndarray) -> np.ndarray:
    """Names for the drivers' numbers, with "" for a game that goes on."""
    names: np.ndarray = np.array([*reasons, ILLEGAL_MOVE, "truncated", ""])[ends]
    return names


def state_vector(position: Position) -> np.ndarray:
    with position.lock:
        views = [position.observe(seat)[0][None] for seat in range(len(position.setup.seat_names))]
        states = np.frombuffer(position.data, np.int8)[None]
        vector: np.ndarray = state_vectors(position.setup, views, states)[0]
    return vector


def sharing(env: T, opponents: Mapping[int, object]) -> T:
    """A deep copy of all but the opponents."""
    return copy.deepcopy(env, {id(player): player for player in opponents.values()})
