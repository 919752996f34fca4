"""The words that a game's cards are written in, and the scripts that they make."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Any, NamedTuple, TypeAlias

from pydantic import ConfigDict

from meeplegym.envs.core.bits import has
from meeplegym.envs.core.errors import unknown
from meeplegym.envs.core.terms import Operator

Ids: TypeAlias = Mapping[str, Mapping[str, int]]
"""Each table's row numbers by id."""


def word_for(member: IntEnum) -> str:
    return member.name.lower().removesuffix("_")


@dataclass(frozen=True)
class Number:
    """A plain number. A parameter without a default must be given."""

    low: int
    high: int
    default: int | None = None


@dataclass(frozen=True)
class Amount:
    """A number, or arithmetic on queries whose result is then held within the range."""

    low: int
    high: int
    queries: "Vocabulary"
    default: int | None = None


@dataclass(frozen=True)
class Condition:
    """Comparisons of amounts, joined by `and`, `or` and `not`. Any value but 0 is true."""

    queries: "Vocabulary"
    default: bool | None = None


@dataclass(frozen=True)
class Flag:
    default: bool = False


@dataclass(frozen=True)
class Name:
    """A member of an IntEnum in lower case, or of the listed members only."""

    among: type[IntEnum] | tuple[IntEnum, ...]
    default: int | None = None
    words: Mapping[Any, str] = field(default_factory=dict, compare=False)
    """What players read for a member, if not its name."""
    plural: tuple[int, ...] = ()
    """The members that take a plural verb, as "you" does by itself."""

    @property
    def members(self) -> dict[str, IntEnum]:
        return {word_for(member): member for member in self.among}

    def named(self, value: int) -> list[str]:
        return [name for name, member in self.members.items() if member == value][:1]


@dataclass(frozen=True)
class Names(Name):
    """One name or a list of them, stored as a set of bits."""

    def named(self, value: int) -> list[str]:
        return [name for name, member in self.members.items() if has(value, member)]


@dataclass(frozen=True)
class Ref:
    """The id of a row in a table, stored as its number. It also marks a column."""

    table: str
    default: int | None = None

    def find(self, id_: str, ids: Ids) -> int:
        if id_ not in ids[self.table]:
            raise ValueError(unknown(f"id in {self.table}", id_, ids[self.table]))
        return ids[self.table][id_]


@dataclass(frozen=True)
class Effects:
    """A nested script: one word, or a list of them in square brackets."""

    words: "Vocabulary"
    optional: bool = False

    @property
    def default(self) -> "Script | None":
        return Script() if self.optional else None


Parameter: TypeAlias = Number | Amount | Condition | Flag | Name | Ref | Effects


class Keeps(IntEnum):
    """What a word keeps in the state from one use to the next."""

    COUNTERS = 0
    ROLL = 1
    USES = 2
    TIMER = 3
    RESULT = 4
    """A number that the game's rules write for a card, such as the damage that it dealt."""


class Comparison(NamedTuple):
    """How a condition tests a query against a number: EQUAL, UNEQUAL, AT_LEAST or AT_MOST."""

    operator: Operator
    number: int


SOME, NOT_ANY = Comparison(Operator.AT_LEAST, 1), Comparison(Operator.EQUAL, 0)
"""However a script asks whether a count is above 0 or a statement holds, and the opposite."""
Rewording: TypeAlias = Callable[["Call", Comparison | None], str | None]


@dataclass(frozen=True)
class Word:
    verb: IntEnum
    meaning: str
    parameters: Mapping[str, Parameter]
    keeps: Keeps | None = None
    reword: Rewording | None = None

    @property
    def name(self) -> str:
        return word_for(self.verb)

    @property
    def flags(self) -> list[str]:
        return [name for name, kind in self.parameters.items() if isinstance(kind, Flag)]


class Vocabulary:
    """A set of words. As the mark of a column, it says that the cells are scripts in them."""

    def __init__(self, name: str, meaning: str) -> None:
        self.name, self.meaning = name, meaning
        self.words: dict[str, Word] = {}

    def add(
        self, verb: IntEnum, meaning: str, keeps: Keeps | None = None, /, **parameters: Parameter
    ) -> None:
        """Declare a word. `meaning` is a template (templates.py), as in "draw {amount} card(s)"."""
        word = Word(verb, meaning, parameters, keeps)
        self.words[word.name] = word

    def rewords(self, *verbs: IntEnum) -> Callable[[Rewording], Rewording]:
        """`(call, comparison)`: a better template for this use of a word, or None.

        Given a comparison, the template is the whole condition. Otherwise it replaces the meaning.
        """

        def register(function: Rewording) -> Rewording:
            for name in map(word_for, verbs):
                self.words[name] = replace(self.words[name], reword=function)
            return function

        return register

    def add_when(self, verb: IntEnum, queries: "Vocabulary") -> None:
        """Declare the word that branches on a condition into more of these words."""
        self.add(
            verb,
            "if {condition}, {then}[; otherwise {otherwise}]",
            condition=Condition(queries),
            then=Effects(self),
            otherwise=Effects(self, optional=True),
        )

        @self.rewords(verb)
        def _nested(call: "Call", _: Comparison | None) -> str | None:
            """An inner "otherwise" must not read as this word's own."""
            then = call["then"]
            inner = then.calls if isinstance(then, Script) and not call["otherwise"] else []
            is_nested = any(each.given.get("otherwise") for each in inner)
            return "only if {condition}: {then}" if is_nested else None


@dataclass
class Operation:
    operator: Operator
    operands: list["Expression"]


@dataclass
class Call:
    word: Word
    given: dict[str, "Argument"]

    @property
    def verb(self) -> IntEnum:
        return self.word.verb

    def __getitem__(self, name: str) -> "Argument":
        """An argument, or its default."""
        value = self.given.get(name, self.word.parameters[name].default)
        assert value is not None
        return value

    def number(self, name: str) -> int:
        """An argument that is neither arithmetic nor a script."""
        value = self[name]
        assert isinstance(value, int)
        return value


@dataclass
class Script:
    """The parsed form of one cell. An empty script is false."""

    # Without a configuration of its own, pydantic parses this file for every column of scripts.
    __pydantic_config__ = ConfigDict(arbitrary_types_allowed=True)

    calls: list[Call] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.calls)

    def walk(self) -> Iterator[Call]:
        """Every call in the script, nested ones and queries included, as they are written."""
        return _calls_in(self)


Expression: TypeAlias = int | Operation | Call
Argument: TypeAlias = Expression | Script


def _calls_in(part: Argument) -> Iterator[Call]:
    inner: list[Argument] = []
    if isinstance(part, Script):
        inner += part.calls
    elif isinstance(part, Operation):
        inner += part.operands
    elif isinstance(part, Call):
        yield part
        inner += part.given.values()
    for item in inner:
        yield from _calls_in(item)
