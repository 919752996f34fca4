"""Puts games into chosen lanes, as a search needs: loaded, copied or dealt afresh."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from meeplegym.envs.core.chance import MAX_SEED
from meeplegym.envs.core.errors import InputError, brief, whole_number
from meeplegym.envs.core.state import Flow
from meeplegym.envs.interfaces.lanes import Lanes
from meeplegym.envs.interfaces.starts import find_position, position_for
from meeplegym.envs.runtime import drivers
from meeplegym.envs.runtime.position import Position

_SMALL_TABLES = ("noise", "keys", "cycles", "seats")
_MEMORY = [Flow._kind.fields[name] for name in ("remembering", "heard")]
_MIXING = (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)


def _whole_numbers(given: Any, high: int) -> np.ndarray | None:
    try:
        numbers = np.atleast_1d(given)
    except (ValueError, TypeError, RuntimeError):
        return None
    if numbers.ndim > 1 or (len(numbers) and numbers.dtype.kind not in "iu"):
        return None
    in_range = not len(numbers) or 0 <= numbers.min() <= numbers.max() <= high
    return numbers.astype(np.int64) if in_range else None


def lane_numbers(name: str, given: Any, count: int, repeats: bool = False) -> np.ndarray:
    """From a number, a list or array of them, a slice, or an array with a bool for each lane."""
    is_mask = isinstance(given, np.ndarray) and given.dtype == bool and given.shape == (count,)
    if is_mask or isinstance(given, slice):
        lanes: np.ndarray = np.arange(count)[given].copy()
        return lanes
    numbers = _whole_numbers(given, count - 1)
    if numbers is None:
        raise InputError(f"{name} must be lanes from 0 to {count - 1}, not {brief(given)}")
    if not repeats and (uses := np.bincount(numbers, minlength=1)).max() > 1:
        raise InputError(f"{name} has lane {uses.argmax()} twice")
    return numbers


def _one_each(name: str, given: int, lanes: np.ndarray) -> None:
    if given not in (1, len(lanes)):
        raise InputError(f"expected one {name}, or one for each of {len(lanes)} lanes, not {given}")


def load(games: Lanes, lanes: np.ndarray, sources: Any) -> None:
    listed = sources if isinstance(sources, list | tuple) else [sources]
    _one_each("position", len(listed), lanes)
    fitted: dict[tuple[int, int], Position] = {}
    positions = []
    for place, block in enumerate(games.blocks[lanes].tolist()):
        source = listed[place % len(listed)]
        if (id(source), block) not in fitted:
            fitted[id(source), block] = position_for(games.setups[block], find_position(source))
        positions.append(fitted[id(source), block])
    put(games, lanes, positions)


def put(games: Lanes, lanes: np.ndarray, positions: list[Position]) -> None:
    """The positions are from `position_for`. Seated players move in them at the next `advance`."""
    if any(position.setup.mode is not games.setup.mode for position in positions):
        games.use([setup.checked for setup in games.setups])
    tables = games.tables
    for lane, position in zip(lanes.tolist(), positions, strict=True):
        tables.states[lane, : games.state_size] = np.frombuffer(position.data, np.int8)
        tables.noise[lane] = position.noise
    if not games.setup.content.layout.full:
        # Like the games that are dealt here, these keep no events for the full observation.
        for offset, kind in _MEMORY:
            tables.states[lanes, offset : offset + kind.size] = 0
    tables.cycles[lanes], tables.loaded[lanes], tables.choices[lanes] = 0, 1, drivers.RESUME


def copy(games: Lanes, sources: np.ndarray, targets: np.ndarray, views: Sequence[str]) -> None:
    """A lane keeps its own numbering of games, so no deal is played twice."""
    _one_each("source", len(sources), targets)
    sources, tables = np.broadcast_to(sources, len(targets)).copy(), games.tables
    for place in np.flatnonzero(games.blocks[sources] != games.blocks[targets])[:1]:
        raise InputError(f"lanes {sources[place]} and {targets[place]} have different patches")
    overwritten = np.zeros(games.count, bool)
    overwritten[targets] = sources != targets
    overlaps = overwritten[sources].any()
    for name in ("states", *views):
        table = getattr(tables, name).view(np.int8)
        before = table.copy() if overlaps else table
        games.in_parts(partial(drivers.copy_rows, before, table), sources, targets)
    for name in _SMALL_TABLES:
        table = getattr(tables, name)
        table[targets] = table[sources]
    tables.loaded[targets] = 1


def _mix(words: np.ndarray) -> np.ndarray:
    """`chance.mix` of each."""
    mixed = words.astype(np.uint64)
    for shift, factor in _MIXING:
        mixed = (mixed ^ mixed >> np.uint64(shift)) * np.uint64(factor)
    return mixed.view(np.int64)


def resample(games: Lanes, lanes: np.ndarray, seed: Any) -> None:
    """One seed gives each lane another world. A seed for each gives that of `env.resampled`."""
    if not isinstance(seed, list | tuple | range | np.ndarray):
        seeds = _mix(_mix(np.array([whole_number("seed", seed, 0)])) + lanes) & MAX_SEED
    elif (given := _whole_numbers(seed, MAX_SEED)) is not None and len(given) == len(lanes):
        seeds = given
    else:
        raise InputError(f"expected one seed, or one for each of {len(lanes)} lanes: {brief(seed)}")
    games.call_each("resample", lanes, _mix(_mix(seeds)))  # `derive(seed, NONE)`
