"""What a game's packs hold: settings, and tables of rows."""

from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Generic, Protocol, TypeVar

from pydantic import BaseModel, ConfigDict, Field, PrivateAttr, ValidationInfo, field_validator

from meeplegym.envs.core.limits import MAX_ROWS, MAX_TABLES
from meeplegym.envs.core.packs.cells import Column, Keyword
from meeplegym.envs.core.packs.source import Problem

ID_PATTERN = r"[^\W\d]\w*"


def between(low: int, high: int) -> Any:
    """The range of a number, as in `cost: Annotated[int, between(0, 9)]`."""
    return Field(ge=low, le=high)


def at_most(items: int) -> Any:
    """The length of a list."""
    return Field(max_length=items)


def exactly(items: int) -> Any:
    """The length of a list."""
    return Field(min_length=items, max_length=items)


class Fields(BaseModel):
    """Fields are ints, bools, text, IntEnums, references, scripts, or tuples of one of these.

    A docstring under a field is its description in the manual.
    """

    model_config = ConfigDict(
        extra="forbid", frozen=True, arbitrary_types_allowed=True, use_attribute_docstrings=True
    )

    @classmethod
    @cache
    def column(cls, name: str) -> Column:
        declared = cls.model_fields[name]
        return Column.of(declared.annotation, tuple(declared.metadata))

    @classmethod
    def column_at(cls, path: Sequence[object]) -> Column:
        """The column that holds a value, found through any groups of settings."""
        column = cls.column(str(path[0]))
        return column.hint.column_at(path[1:]) if path[1:] and is_group(column) else column

    @field_validator("*", mode="before")
    @classmethod
    def _read(cls, cell: Any, info: ValidationInfo) -> Any:
        return cls.column(info.field_name or "").read(cell, info.context or {})


class Settings(Fields):
    """The numbers under `[settings]` in pack.toml. A field may itself be a `Settings`."""


def is_group(column: Column) -> bool:
    """Whether a setting is itself a group of settings."""
    return isinstance(column.hint, type) and issubclass(column.hint, Fields)


class Origin(IntEnum):
    STAND_IN = 0
    PUBLISHED = 1


class Row(Fields):
    id: Annotated[str, Field(pattern=f"^{ID_PATTERN}$", max_length=48), Keyword()]
    """What scripts, patches and action names call this row: letters, digits and underscores."""
    name: Annotated[str, Field(max_length=80)]
    """What players read."""
    origin: Origin = Origin.STAND_IN
    """Whether the row's numbers are published facts or stand-ins."""
    _where: str = PrivateAttr("")

    def problem(self, column: str, cause: str) -> Problem:
        return Problem(f"{self._where} ({self.id})", column, cause)


class Card(Row):
    """A row that balance experiments may remove or forbid, and whose use the rules note."""

    removed: bool = False
    """Leaves the card in the box."""
    forbidden: Annotated[tuple[str, ...], Keyword()] = ()
    """The seats or teams that may not use the card, or `all`."""


R = TypeVar("R", bound=Row)


class Rows(Protocol):
    """As much of a `Pack` as it takes to name its rows."""

    rows: dict[str, tuple[Any, ...]]


class Table(Generic[R]):
    """One CSV file. It is also an axis, whose labels are the ids of its rows.

    The rows of a `procedure` are an automated player's rules. They are not cards to a network,
    and variants leave them alone. Such tables come last.
    """

    number: int

    def __init__(
        self, name: str, row: type[R], capacity: int, meaning: str, *, procedure: bool = False
    ) -> None:
        self.name, self.row, self.capacity, self.meaning = name, row, capacity, meaning
        self.procedure = procedure

    def labels(self, pack: Rows) -> tuple[str, ...]:
        return tuple(row.id for row in pack.rows[self.name])

    def words(self, pack: Rows) -> tuple[str, ...]:
        return tuple(row.name for row in pack.rows[self.name])


class Schema:
    """`check(pack)` finds the problems that lie between rows, once every row is valid alone.

    Compiled rules test no bounds, so whatever would overflow them must be refused here.
    A game without a `standard` folder plays on the defaults of its settings. That folder is the
    first revision. A later one is a folder of its name beside it, which extends the one before.
    """

    def __init__(
        self,
        settings: type[Settings] = Settings,
        tables: Sequence[Table[Any]] = (),
        standard: Path | None = None,
        check: Callable[[Any], Iterable[Problem]] = lambda pack: (),
    ) -> None:
        if len(tables) > MAX_TABLES or sum(table.capacity for table in tables) > MAX_ROWS:
            raise TypeError(f"a pack has at most {MAX_TABLES} tables and {MAX_ROWS} rows")
        self.settings, self.tables, self.standard, self.check = settings, tables, standard, check
        self.card_tables = [table for table in tables if not table.procedure]
        if list(tables[: len(self.card_tables)]) != self.card_tables:
            raise TypeError("the tables of a procedure come after all others")
        for number, table in enumerate(tables):
            table.number = number
