"""A pack's cards and settings as a designer reads them: in plain words, with their paths."""

from collections.abc import Iterator, Mapping
from typing import NotRequired, TypedDict

from meeplegym.envs.core.errors import UnknownName
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.patch import numbers_in
from meeplegym.envs.core.packs.printer import in_words
from meeplegym.envs.core.packs.schema import Fields
from meeplegym.envs.core.packs.spelling import keyword
from meeplegym.envs.core.packs.values import Cell, is_default, leaves
from meeplegym.envs.core.packs.vocabulary import Script
from meeplegym.envs.packfiles.export import typed_setting, written

SETTINGS = "settings"


class Shown(TypedDict):
    """One cell or setting."""

    value: Cell
    is_default: bool
    words: NotRequired[str]
    numbers: NotRequired[dict[str, int]]
    """Those inside a script or a list, by path."""


def find(pack: Pack, wanted: str | None) -> list[str]:
    """The paths of the rows that an id, a name, a table or `table.id` stands for."""
    rows = {f"{table}.{row.id}": row for table, rows in pack.rows.items() for row in rows}
    if wanted is None:
        return [SETTINGS, *rows]
    name = keyword(wanted)
    if name == SETTINGS:
        return [SETTINGS]
    found = [
        path for path, row in rows.items() if name in (path, *path.split("."), keyword(row.name))
    ]
    if not found and name not in pack.rows:
        valid = dict.fromkeys([SETTINGS, *pack.rows, *(row.id for row in rows.values())])
        raise UnknownName("id or table", wanted, valid)
    return found


def show(pack: Pack, path: str) -> dict[str, Shown]:
    """Every cell of a row, or every setting, by its path."""
    if path == SETTINGS:
        typed = {name: typed_setting(pack, name) for name, _, _ in leaves(pack.settings)}
        return dict(_cells(pack, pack.settings, typed, path))
    table, id_ = path.split(".")
    number = pack.ids[table][id_]
    return dict(
        _cells(pack, pack.rows[table][number], pack.source.tables[table][number].cells, path)
    )


def _cells(
    pack: Pack, fields: Fields, typed: Mapping[str, object], prefix: str
) -> Iterator[tuple[str, Shown]]:
    for path, holder, name in leaves(fields):
        value, whole = getattr(holder, name), f"{prefix}.{path}"
        shown = Shown(
            value=written(holder, name, typed.get(path), pack), is_default=is_default(holder, name)
        )
        if isinstance(value, Script) and value:
            shown["words"] = in_words(value, pack)
        inside = {whole + part: n for part, n in numbers_in(value, holder.column(name)) if part}
        if inside:
            shown["numbers"] = inside
        yield whole, shown
