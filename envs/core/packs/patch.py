"""Patches: changes to a pack by dotted path, made in the order given.

settings.round_limit                    a setting; `settings.costs.2` is a list's second item
cards.ember_bolt.speed                  a cell
cards.ember_bolt.effect.damage.amount   an argument in a script; `damage_2` is a second damage
cards.ember_bolt.effect.damage.amount.1 the first number in an argument that is arithmetic
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from enum import IntEnum
from typing import Any, TypeGuard, TypeVar

import numpy as np

from meeplegym.envs.core.errors import unknown
from meeplegym.envs.core.packs.cells import Column
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.schema import Fields
from meeplegym.envs.core.packs.source import PackError, Problem, Source
from meeplegym.envs.core.packs.spelling import keyword, read_number
from meeplegym.envs.core.packs.values import as_cell, cell_text, leaves
from meeplegym.envs.core.packs.vocabulary import (
    Amount,
    Call,
    Number,
    Operation,
    Parameter,
    Script,
    word_for,
)
from meeplegym.envs.core.packs.writer import as_text

Slot = tuple[Any, Any]
"""A dict or list, and the key in it that a path leads to."""
T = TypeVar("T")


def apply_patch(pack: Pack, changes: Mapping[str, Any]) -> Source:
    """The source of the changed pack, still to be validated."""
    source, problems = pack.source.copy(), []
    for path, value in changes.items():
        try:
            head, *keys = map(keyword, path.split("."))
            _pick("table", head, {"settings": {}, **pack.ids})
            if head == "settings":
                _set_setting(pack, source, keys, _typed(value), f"patch {path}")
            else:
                _set_cell(pack, source, head, keys, _typed(value), f"patch {path}")
        except ValueError as error:
            problems.append(Problem(f"patch {path}", "", str(error)))
    if problems:
        raise PackError(problems)
    return source


def _typed(value: Any) -> str | list[str]:
    """A Python value as someone would type it."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [cell_text(_typed(item)) for item in value]
    if value is None:
        raise ValueError('needs a value; "" empties a cell')
    if isinstance(value, IntEnum):
        return word_for(value)
    return str(value).lower() if isinstance(value, bool) else str(value).strip()


def _pick(what: str, name: str, among: Mapping[str, T]) -> T:
    if name not in among:
        raise ValueError(unknown(what, name, among))
    return among[name]


def _set_cell(
    pack: Pack, source: Source, table: str, keys: list[str], value: str | list[str], where: str
) -> None:
    if len(keys) < 2:
        raise ValueError("a path is table.id.column, or settings.name")
    id_, name, *inside = keys
    number = _pick(f"id in {table}", id_, pack.ids[table])
    row, line = pack.rows[table][number], source.tables[table][number]
    _pick("column", name, dict(row))
    text = _changed(pack, row, name, line.cells.get(name), inside, value)
    line.where, line.cells[name] = where, text
    if not text:
        del line.cells[name]


def _set_setting(
    pack: Pack, source: Source, keys: list[str], value: str | list[str], where: str
) -> None:
    group, typed, inside = pack.settings, source.settings, keys or [""]
    while isinstance(held := _pick("setting", inside[0], dict(group)), Fields):
        group, typed, inside = held, typed.get(inside[0], {}), inside[1:] or [""]
    name, *inside = inside
    text = _changed(pack, group, name, typed.get(name), inside, value)
    source.set(".".join(keys[: len(keys) - len(inside)]), text, where)


def _changed(
    pack: Pack, fields: Fields, name: str, typed: Any, inside: list[str], value: str | list[str]
) -> str:
    """A cell's new text. `typed` is the cell as earlier changes left it, if it is not empty."""
    column = fields.column(name)
    if not inside:
        is_script = column.vocabulary and isinstance(value, list)
        return "; ".join(value) if is_script else cell_text(value)
    default = type(fields).model_fields[name].get_default(call_default_factory=True)
    if column.vocabulary:
        if typed is None:
            typed = as_text(default, pack) if isinstance(default, Script) else ""
        script = column.read(typed, pack.ids)
        holder, key = _pick("part of this script", ".".join(inside), _slots(script))
        holder[key] = _argument(value)
        return as_text(script, pack)
    if not column.item:
        raise ValueError(f"{name} is a single value, so the path ends there")
    held = column.read(typed, pack.ids) if typed else default if isinstance(default, tuple) else ()
    items = [as_cell(item, column.item, pack) for item in held]
    place = _pick("item", ".".join(inside), {str(n + 1): n for n in range(len(items))})
    items[place] = as_cell(column.item.read(cell_text(value), pack.ids), column.item, pack)
    return cell_text(items)


def _argument(value: str | list[str]) -> str:
    """In brackets, so that it is one argument and keeps its meaning inside arithmetic."""
    if isinstance(value, list):
        return f"[{', '.join(value)}]"
    with suppress(ValueError):
        return str(read_number(value))
    if not value:
        raise ValueError("needs a value")
    return f"({value.replace(';', ',')})"


def labelled(script: Script) -> Iterator[tuple[str, Call]]:
    """Each word, with its name in a path."""
    seen: Counter[str] = Counter()
    for call in script.walk():
        seen[call.word.name] += 1
        count = seen[call.word.name]
        yield call.word.name + (f"_{count}" if count > 1 else ""), call


def _slots(script: Script) -> dict[str, Slot]:
    slots: dict[str, Slot] = {}
    for label, call in labelled(script):
        for name in call.word.parameters:
            slots[f"{label}.{name}"] = (call.given, name)
            for place, slot in enumerate(_literals(call[name]), start=1):
                slots[f"{label}.{name}.{place}"] = slot
    return slots


def _literals(expression: object) -> Iterator[Slot]:
    if isinstance(expression, Operation):
        for place, operand in enumerate(expression.operands):
            if isinstance(operand, int):
                yield expression.operands, place
            yield from _literals(operand)


def numbers(pack: Pack) -> dict[str, int]:
    """Every number of a pack that a patch can set, by path."""
    return {
        path + part: number
        for owner, fields in pack.owners().items()
        for path, holder, name in leaves(fields, f"{owner}.")
        for part, number in numbers_in(getattr(holder, name), holder.column(name))
    }


def numbers_in(value: Any, column: Column) -> Iterator[tuple[str, int]]:
    """The numbers in one cell, each with the rest of its path."""
    if isinstance(value, Script):
        calls = {id(call.given): call for call in value.walk()}
        for part, (holder, key) in _slots(value).items():
            call = calls.get(id(holder))
            number = holder[key] if call is None else call[key]
            if _is_number(number) and (call is None or _fits(number, call.word.parameters[key])):
                yield f".{part}", number
    elif column.item and column.item.holds_number:
        yield from ((f".{place}", item) for place, item in enumerate(value or (), start=1))
    elif column.holds_number and _is_number(value):
        yield "", value


def _fits(number: int, parameter: Parameter) -> bool:
    """A default outside the range stands for "any", and is no number to turn."""
    return isinstance(parameter, Number | Amount) and parameter.low <= number <= parameter.high


def _is_number(value: object) -> TypeGuard[int]:
    return isinstance(value, int) and not isinstance(value, bool | IntEnum)
