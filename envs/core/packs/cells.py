"""Turns the text of one cell into the value that its column's annotation asks for."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated, Any, get_args, get_origin

from meeplegym.envs.core.errors import unknown
from meeplegym.envs.core.packs.parser import parse_script
from meeplegym.envs.core.packs.vocabulary import Ids, Ref, Vocabulary

_TRUTH: Mapping[str, bool] = {"true": True, "yes": True, "false": False, "no": False}


@dataclass(frozen=True)
class Column:
    hint: Any
    marks: tuple[Any, ...]

    @property
    def vocabulary(self) -> Vocabulary | None:
        return next((mark for mark in self.marks if isinstance(mark, Vocabulary)), None)

    def read(self, cell: Any, ids: Ids) -> Any:
        if get_origin(self.hint) is Annotated:
            hint, *marks = get_args(self.hint)
            return Column(hint, (*self.marks, *marks)).read(cell, ids)
        if get_origin(self.hint) is tuple:
            parts = re.findall(r"[^\s,;]+", cell) if isinstance(cell, str) else cell
            if not isinstance(parts, list | tuple):
                raise ValueError(f"expected a list, found {cell!r}")
            return tuple(Column(get_args(self.hint)[0], self.marks).read(p, ids) for p in parts)
        if self.vocabulary is not None:
            return parse_script(str(cell), self.vocabulary, ids)
        for mark in self.marks:
            if isinstance(mark, Ref):
                return mark.find(str(cell), ids)
        if self.hint is bool:
            return _pick("yes or no", cell, _TRUTH)
        if self.hint is int:
            if not re.fullmatch(r"[+-]?[0-9]{1,9}", str(cell)):
                raise ValueError(f"expected a whole number, found {cell!r}")
            return int(cell)
        if isinstance(self.hint, type) and issubclass(self.hint, IntEnum):
            return _pick("keyword", cell, {member.name.lower(): member for member in self.hint})
        return cell


def _pick(what: str, cell: Any, values: Mapping[str, Any]) -> Any:
    if str(cell).lower() not in values:
        raise ValueError(unknown(what, cell, values))
    return values[str(cell).lower()]
