"""Any row of a pack in plain words, from its columns alone."""

from enum import IntEnum
from typing import Any

from meeplegym.envs.core.packs.cells import Column
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.printer import in_words
from meeplegym.envs.core.packs.schema import Card, Row
from meeplegym.envs.core.packs.vocabulary import Script
from meeplegym.envs.core.wording import words

_USUAL_SCRIPT = "effect"


def rules_of(row: Row, pack: Pack) -> str:
    """A line for each script, headed by its column unless it is the card's plain effect."""
    return "\n".join(
        ("" if name == _USUAL_SCRIPT else f"{words(name).capitalize()}: ") + in_words(value, pack)
        for name, value in row
        if isinstance(value, Script) and value
    )


def facts_of(row: Row, pack: Pack) -> list[str]:
    """The other columns, where they say anything."""
    facts = []
    for name, value in row:
        is_usual = value == type(row).model_fields[name].default or value in (None, "", ())
        if name in Card.model_fields or isinstance(value, Script) or is_usual or value is False:
            continue
        if value is True:
            facts.append(words(name))
        elif said := _said(value, row.column(name), pack):
            facts.append(f"{words(name)}{' ' if said.isdecimal() else ': '}{said}")
    return facts


def _said(value: Any, column: Column, pack: Pack) -> str:
    if isinstance(value, tuple):
        return ", ".join(_said(item, column.item or column, pack) for item in value)
    if column.ref:
        return pack.rows[column.ref.table][value].name if value >= 0 else ""
    return words(value) if isinstance(value, IntEnum) else str(value)
