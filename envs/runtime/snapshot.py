"""A state by field name: as JSON for saved games, and as a vector for centralised critics."""

from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from meeplegym.envs.core.errors import InputError, UnknownName, brief
from meeplegym.envs.core.game import Game
from meeplegym.envs.core.piles import Pile
from meeplegym.envs.core.records import Array, ArrayView, Kind, Scalar, Struct
from meeplegym.envs.core.state import Flow, StateBase
from meeplegym.envs.runtime.setup import Setup

_DERIVED = ("seat", "remembering", "older", "journal", "offered", "options")
_MOSTLY_BLANK = ("kept", "heard")
_HALF_WAY = 8
"""The stored number that a state vector maps to one half."""


def snapshot(state: StateBase, setup: Setup) -> dict[str, Any]:
    data: dict[str, Any] = _plain(state, state._kind)
    for name in _DERIVED:
        del data["flow"][name]
    for name in _MOSTLY_BLANK:
        rows = zip(data["flow"][name], getattr(state.flow, name), strict=True)
        used = max((n for n, (_, row) in enumerate(rows, 1) if any(bytes(row))), default=0)
        del data["flow"][name][used:]
    data["flow"]["end_reason"] = setup.end_reasons[state.flow.end_reason]
    return data


def _plain(value: Any, kind: Kind) -> Any:
    if isinstance(kind, Scalar):
        return value.name.lower() if kind.enum and value in kind.members else value
    if isinstance(value, Pile | ArrayView):
        return [_plain(item, _item_kind(kind)) for item in value]
    assert isinstance(kind, Struct)
    return {name: _plain(getattr(value, name), field) for name, (_, field) in kind.fields.items()}


def _item_kind(kind: Array | Struct) -> Kind:
    array = kind if isinstance(kind, Array) else kind.fields["items"][1]
    assert isinstance(array, Array)
    return array.item


def restore(state: StateBase, data: Any, setup: Setup) -> None:
    """Write a snapshot into a zeroed state. A field that it lacks stays zero."""
    if not isinstance(data, dict) or not isinstance(data.get("flow"), dict):
        raise InputError("state must be an object with a field flow")
    flow = {name: value for name, value in data["flow"].items() if name not in _DERIVED}
    if flow.get("end_reason") not in setup.end_reasons:
        raise UnknownName("end reason", flow.get("end_reason"), setup.end_reasons)
    flow["end_reason"] = setup.end_reasons.index(flow["end_reason"])
    _write(state._kind, state._buffer, state._offset, data | {"flow": flow}, "state")


def _write(kind: Kind, buffer: Any, offset: int, value: Any, path: str) -> None:
    if isinstance(kind, Scalar):
        try:
            kind.write(buffer, offset, _number(kind, value, path))
        except OverflowError as error:
            raise InputError(f"{path}: {error}") from None
    elif isinstance(kind, Array):
        if not isinstance(value, list) or len(value) > kind.length:
            raise InputError(f"{path} must be a list of at most {kind.length} items")
        for index, item in enumerate(value):
            _write(kind.item, buffer, offset + index * kind.item.size, item, f"{path}.{index}")
    elif issubclass(kind.cls, Pile):
        start, items = kind.fields["items"]
        _write(items, buffer, offset + start, value, path)
        kind.read(buffer, offset).size = len(value)
    elif not isinstance(value, dict):
        raise InputError(f"{path} must be an object with the fields {', '.join(kind.fields)}")
    else:
        for name, item in value.items():
            if name not in kind.fields:
                raise UnknownName(f"field of {path}", name, kind.fields)
            start, field = kind.fields[name]
            _write(field, buffer, offset + start, item, f"{path}.{name}")


def _number(kind: Scalar, value: Any, path: str) -> int | float:
    if kind.enum and isinstance(value, str):
        members = {member.name.lower(): member for member in kind.enum}
        if value not in members:
            raise UnknownName(f"value of {path}", value, members)
        return members[value]
    if kind.code == "?" and not isinstance(value, bool):
        raise InputError(f"{path} must be true or false, not {brief(value)}")
    if not isinstance(value, int | float) or (isinstance(value, float) and not kind.real):
        raise InputError(f"{path} must be a whole number, not {brief(value)}")
    return value


def _scalars(kind: Kind, offset: int) -> Iterator[tuple[str, Scalar, int]]:
    if isinstance(kind, Scalar):
        yield kind.code, kind, offset
    elif isinstance(kind, Array):
        for index in range(kind.length):
            yield from _scalars(kind.item, offset + index * kind.item.size)
    else:
        for name, (start, field) in kind.fields.items():
            if name != "flow" or not issubclass(kind.cls, StateBase):
                yield from _scalars(field, offset + start)


class _Columns(NamedTuple):
    """Numbers of one kind: where they lie in a state, and where they go in its vector."""

    dtype: np.dtype[Any]
    sources: np.ndarray
    targets: np.ndarray
    numbers: np.ndarray | None
    """What to show for each member of an enum."""


@cache
def _columns(game: Game, full: bool) -> tuple[_Columns, ...]:
    state, released = game.rules.state._kind, game.released
    by_width: dict[str, list[tuple[Scalar, int]]] = {}
    for width, kind, offset in released.scalars(state) if released else _scalars(state, 0):
        by_width.setdefault(width, []).append((kind, offset))
    shown = list(chain(*by_width.values()))
    if full:
        offsets = {offset for _, offset in shown}
        start, kept = Flow._kind.fields["kept"]
        every = chain(_scalars(state, 0), _scalars(kept, start))
        shown += [(kind, offset) for _, kind, offset in every if offset not in offsets]
    by_kind: dict[Scalar, list[tuple[int, int]]] = {}
    for target, (kind, offset) in enumerate(shown):
        by_kind.setdefault(kind, []).append((offset // kind.size, target))
    columns = []
    for kind, places in by_kind.items():
        numbers = None
        if released and kind.enum and kind.enum.__name__ in released.enums:
            numbers = np.array(released.numbers(kind.enum))
        sources, targets = np.array(places).T
        columns.append(_Columns(np.dtype(kind.code), sources, targets, numbers))
    return tuple(columns)


def _columns_of(setup: Setup) -> tuple[_Columns, ...]:
    return _columns(setup.game, setup.observation == "full")


def _field_count(setup: Setup) -> int:
    return sum(columns.sources.size for columns in _columns_of(setup))


def state_size(setup: Setup) -> int:
    return setup.game.max_seats * setup.feature_count + _field_count(setup)


def state_vectors(setup: Setup, views: list[np.ndarray], states: np.ndarray) -> np.ndarray:
    """Every seat's observation, then each number of the state squashed into (-1, 1)."""
    absent = [np.zeros_like(views[0])] * (setup.game.max_seats - len(views))
    raw = np.empty((len(states), _field_count(setup)), np.float32)
    for dtype, sources, targets, numbers in _columns_of(setup):
        values = states.view(dtype)[:, sources]
        if numbers is not None:
            listed = (values >= 0) & (values < len(numbers))
            values = np.where(listed, numbers.take(values, mode="clip"), values)
        raw[:, targets] = values
    return np.hstack([*views, *absent, raw / (np.abs(raw) + _HALF_WAY)])
