"""Patches: changes to a pack by dotted path.

settings.round_limit                    a setting; `settings.costs.2` is a list's second item
cards.ember_bolt.speed                  a cell
cards.ember_bolt.effect.damage.amount   an argument in a script; `damage_2` is a second damage
cards.ember_bolt.effect.damage.amount.1 the first number in an argument that is arithmetic
"""

import copy
import os
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping
from enum import IntEnum
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeGuard

from meeplegym.envs.core.errors import InputError, unknown
from meeplegym.envs.core.packs.printer import as_text
from meeplegym.envs.core.packs.schema import Fields
from meeplegym.envs.core.packs.source import Line, Source
from meeplegym.envs.core.packs.vocabulary import Amount, Number, Operation, Ref, Script

if TYPE_CHECKING:
    from meeplegym.envs.core.packs.pack import Pack

Slot = tuple[Any, Any]
"""A dict or list, and the key in it that a path leads to."""


def read_patch(patch: object) -> dict[str, Any]:
    """A patch, given as a dict or a TOML file and nested or not, by dotted path."""
    if isinstance(patch, str | os.PathLike):
        try:
            patch = tomllib.loads(Path(patch).read_text("utf-8-sig"))
        except (OSError, ValueError) as error:
            raise InputError(f"cannot read the patch {patch}: {error}") from None
    if patch is not None and not isinstance(patch, Mapping):
        raise InputError(f"patch must be a dict or the path of a TOML file, not {patch!r}")
    return dict(_flatten(patch or {}, ""))


def _flatten(tree: Mapping[Any, Any], prefix: str) -> Iterator[tuple[str, Any]]:
    for key, value in tree.items():
        if isinstance(value, Mapping):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def _as_cell(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(_as_cell, value))
    return str(value).lower() if isinstance(value, bool) else str(value).strip()


def _pick(what: str, name: str, among: Any, path: str) -> Any:
    if name not in among:
        raise InputError(f"patch {path}: {unknown(what, name, among)}")
    return among[name]


def apply_patch(pack: "Pack", changes: Mapping[str, Any]) -> Source:
    """The source of the changed pack, still to be validated."""
    source = pack.source.copy()
    scripts: dict[tuple[str, int, str], Script] = {}
    for path, value in changes.items():
        head, *rest = path.split(".")
        ids = _pick("table", head, {"settings": {}, **pack.ids}, path)
        if head == "settings":
            _set_setting(source.settings, pack.settings, rest, value, path)
            source.where = f"{pack.source.where}, as patched"
            continue
        if len(rest) < 2:
            raise InputError(f"patch {path}: a path is table.id.column, or settings.name")
        id_, column, *inside = rest
        number = _pick(f"id in {head}", id_, ids, path)
        row, line = pack.rows[head][number], source.tables[head][number]
        held = _pick("column", column, dict(row), path)
        line.where = f"patch {path}"
        if isinstance(held, Script) and inside:
            script = scripts.setdefault((head, number, column), _editable(held))
            holder, key = _pick("part of this script", ".".join(inside), _slots(script), path)
            holder[key] = f"[{_as_cell(value)}]" if isinstance(value, list) else _as_cell(value)
            value = as_text(script, pack)
        elif inside:
            items = line.cells.get(column, "").replace(",", " ").replace(";", " ").split()
            value = _with_item(items if isinstance(held, tuple) else [], inside, value, path)
        _set_cell(line, column, _as_cell(value))
    return source


def _set_cell(line: Line, column: str, text: str) -> None:
    line.cells[column] = text
    if not text:
        del line.cells[column]


def _editable(script: Script) -> Script:
    """A copy of a script that shares its words."""
    return copy.deepcopy(script, {id(call.word): call.word for call in script.walk()})


def _with_item(items: list[Any], inside: list[str], value: Any, path: str) -> list[Any]:
    places = {str(place + 1): place for place in range(len(items))}
    items[_pick("item", ".".join(inside), places, path)] = value
    return items


def _set_setting(raw: dict[str, Any], held: Fields, keys: list[str], value: Any, path: str) -> None:
    name, *inside = keys or [""]
    current = _pick("setting", name, dict(held), path)
    if isinstance(current, Fields):
        _set_setting(raw.setdefault(name, {}), current, inside, value, path)
    elif inside:
        items = list(raw.get(name, current)) if isinstance(current, tuple) else []
        raw[name] = _with_item(items, inside, _as_cell(value), path)
    else:
        raw[name] = value if isinstance(value, int | str | list) else _as_cell(value)


def _slots(script: Script) -> dict[str, Slot]:
    slots: dict[str, Slot] = {}
    seen: Counter[str] = Counter()
    for call in script.walk():
        seen[call.word.name] += 1
        label = call.word.name + (f"_{seen[call.word.name]}" if seen[call.word.name] > 1 else "")
        for name in call.word.parameters:
            slots[f"{label}.{name}"] = (call.given, name)
            for place, slot in enumerate(_literals(call[name]), start=1):
                slots[f"{label}.{name}.{place}"] = slot
    return slots


def _literals(expression: object) -> Iterator[Slot]:
    if isinstance(expression, Operation):
        for place, operand in enumerate(expression.operands):
            if isinstance(operand, int | str):
                yield expression.operands, place
            yield from _literals(operand)


def numbers(pack: "Pack") -> dict[str, int]:
    """Every number of a pack that a patch can set, by path."""
    found = dict(_numbers_in(pack.settings, "settings"))
    for table, rows in pack.rows.items():
        for row in rows:
            found.update(_numbers_in(row, f"{table}.{row.id}"))
    return found


def _is_number(value: object) -> TypeGuard[int]:
    return isinstance(value, int) and not isinstance(value, bool | IntEnum)


def _numbers_in(fields: Fields, prefix: str) -> Iterator[tuple[str, int]]:
    for name, value in fields:
        path = f"{prefix}.{name}"
        if any(isinstance(mark, Ref) for mark in fields.column(name).marks):
            continue
        if isinstance(value, Fields):
            yield from _numbers_in(value, path)
        elif isinstance(value, Script):
            yield from ((f"{path}.{part}", number) for part, number in _script_numbers(value))
        elif isinstance(value, tuple):
            yield from ((f"{path}.{n}", x) for n, x in enumerate(value, 1) if _is_number(x))
        elif _is_number(value):
            yield path, value


def _script_numbers(script: Script) -> Iterator[tuple[str, int]]:
    calls = {id(call.given): call for call in script.walk()}
    for part, (holder, key) in _slots(script).items():
        call = calls.get(id(holder))
        value = holder[key] if call is None else call[key]
        counted = call is None or isinstance(call.word.parameters[key], Number | Amount)
        if counted and _is_number(value):
            yield part, value
