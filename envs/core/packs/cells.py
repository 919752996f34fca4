"""Turns the text of one cell into the value that its column's annotation asks for."""

import re
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from meeplegym.envs.core.errors import unknown
from meeplegym.envs.core.packs.parser import parse_script
from meeplegym.envs.core.packs.spelling import (
    keyword,
    plain,
    quoted,
    read_number,
    read_text,
    read_truth,
)
from meeplegym.envs.core.packs.vocabulary import Ids, Ref, Vocabulary, word_for

MAX_CELL_LENGTH = 2000


class Keyword:
    """Marks a column of text in which letter case and spacing do not matter."""


@dataclass(frozen=True)
class Column:
    hint: Any
    marks: tuple[Any, ...]

    @classmethod
    def of(cls, hint: Any, marks: tuple[Any, ...] = ()) -> "Column":
        if get_origin(hint) is Annotated:
            inner, *more = get_args(hint)
            for mark in more:
                marks += tuple(mark.metadata) if isinstance(mark, FieldInfo) else (mark,)
            return cls.of(inner, marks)
        if get_origin(hint) in (Union, UnionType):
            return cls.of(next(part for part in get_args(hint) if part is not NoneType), marks)
        return cls(hint, marks)

    @cached_property
    def vocabulary(self) -> Vocabulary | None:
        return next((mark for mark in self.marks if isinstance(mark, Vocabulary)), None)

    @cached_property
    def ref(self) -> Ref | None:
        return next((mark for mark in self.marks if isinstance(mark, Ref)), None)

    @cached_property
    def item(self) -> "Column | None":
        """What each item is, if the column holds lists."""
        if get_origin(self.hint) is not tuple:
            return None
        shared = (mark for mark in self.marks if isinstance(mark, Ref | Vocabulary | Keyword))
        return Column.of(get_args(self.hint)[0], tuple(shared))

    @cached_property
    def keywords(self) -> dict[str, Any]:
        """The values by name, if the column holds one of a fixed few."""
        if get_origin(self.hint) is Literal:
            values = get_args(self.hint)
            return {word_for(v) if isinstance(v, IntEnum) else keyword(v): v for v in values}
        if isinstance(self.hint, type) and issubclass(self.hint, IntEnum):
            return {word_for(member): member for member in self.hint}
        return {}

    @property
    def holds_number(self) -> bool:
        return self.hint is int and not self.ref

    def limit(self, name: Literal["ge", "le", "min_length", "max_length"]) -> int | None:
        found = [getattr(mark, name) for mark in self.marks if hasattr(mark, name)]
        return found[-1] if found else None

    @property
    def span(self) -> str:
        """The range of a number or of a list's length, in words."""
        if self.item:
            low, high = self.limit("min_length"), self.limit("max_length")
        else:
            low, high = self.limit("ge"), self.limit("le")
        if low is None or high is None:
            return f"at most {high}" if high is not None else f"at least {low}" if low else ""
        return str(low) if low == high else f"{low} to {high}"

    def read(self, cell: Any, ids: Ids) -> Any:
        """Raises ValueError with the cause."""
        if isinstance(cell, str) and len(cell) > MAX_CELL_LENGTH:
            raise ValueError(f"a cell has at most {MAX_CELL_LENGTH} characters")
        if self.item:
            return self._read_list(self.item, cell, ids)
        if self.vocabulary:
            return parse_script(str(cell), self.vocabulary, ids)
        if self.ref:
            return self.ref.find(keyword(cell), ids)
        if self.hint is bool:
            return read_truth(cell)
        if self.hint is int:
            return read_number(cell)
        if self.keywords:
            word = keyword(cell).removesuffix("_")
            if word not in self.keywords:
                raise ValueError(unknown("keyword", cell, self.keywords))
            return self.keywords[word]
        if self.hint is str:
            text = read_text(cell)
            return keyword(text) if any(isinstance(m, Keyword) for m in self.marks) else text
        return cell

    @staticmethod
    def _read_list(item: "Column", cell: Any, ids: Ids) -> tuple[Any, ...]:
        if isinstance(cell, list | tuple):
            return tuple(item.read(part, ids) for part in cell)
        text = str(cell) if item.hint is str else plain(str(cell))
        parts = re.split(r"[,;\n]", text.strip().removeprefix("[").removesuffix("]"))
        values = []
        for part in parts:
            # "deep space" may be two items, or the one that is called deep_space.
            words, whole = part.split(), []
            if len(words) > 1 and (item.ref or item.keywords):
                with suppress(ValueError):
                    whole = [item.read(part, ids)]
            try:
                values += [item.read(word, ids) for word in words]
            except ValueError:
                if not whole:
                    raise
                values += whole
            else:
                if whole and len(parts) > 1:
                    raise ValueError(
                        f"{quoted(part.strip())} could be one item or several: "
                        "use underscores or commas"
                    )
        return tuple(values)
