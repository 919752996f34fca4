"""A game's words for people. Every part is optional, and has a plain default."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from meeplegym.envs.core.packs.schema import Table


@dataclass(frozen=True, kw_only=True)
class MoveWords:
    """What a legal action means in this position, from what the seat to act knows."""

    cost: str = ""
    """What it takes, as a noun phrase: "2 energy and a discard"."""
    effect: str = ""
    """What follows, risks included, in whole sentences."""
    group: str = ""
    """The heading that it stands under."""
    for_good: bool = False
    """Whether it spends something for good. A click on the board then asks first."""
    last: bool = False
    """Whether it ends the turn or declines, and so stands after all groups."""
    card: tuple[Table[Any], int] | None = None
    """The row whose text goes with it, if that is not the row that its action names."""


class CardWords(NamedTuple):
    """A row of a pack. With neither part, players are not shown it."""

    facts: Sequence[str] = ()
    """Its printed numbers and keywords, a phrase each: "level 2", "costs 1 discard"."""
    rules: str = ""
    """Whole sentences, with a line for each ability."""


class Clause(NamedTuple):
    text: str
    met: bool


class Objective(NamedTuple):
    name: str
    ways: Sequence[Sequence[Clause]]
    """It takes every clause of any one way."""

    @property
    def met(self) -> bool:
        return any(all(clause.met for clause in way) for way in self.ways)


@dataclass(frozen=True, kw_only=True)
class Standing:
    """How a finished game left one seat."""

    fate: str = ""
    """A sentence without the player's name: "Escaped in pod 2 in round 9."."""
    score: Sequence[tuple[str, int]] = ()
    """Points by source. They add up to the final score."""
    objectives: Sequence[Objective] = ()


class AutomaRule(NamedTuple):
    name: str
    """What the log calls it."""
    text: str


class AutomaSection(NamedTuple):
    heading: str
    note: str = ""
    """How to go through the rules, and what to do if none applies."""
    rules: Sequence[AutomaRule] = ()


class Procedure(NamedTuple):
    """All that a person needs to run an automated player at a real table."""

    title: str
    sections: Sequence[AutomaSection]


@dataclass(frozen=True, kw_only=True)
class Presentation:
    """Its functions run in Python, never compiled, and take the state and the set-up first."""

    player: Callable[[Any, Any, int], str] | None = None
    """A seat's one name, from public facts. No two seats may share one."""
    move: Callable[[Any, Any, int, int], MoveWords] | None = None
    """A legal action, given by kind and item."""
    groups: Sequence[str] = ()
    """The order of the moves' groups, the likeliest first. Others follow."""
    card: Callable[[Any, Table[Any], Any], CardWords | None] | None = None
    """`(setup, table, row)`. None leaves a row to the default."""
    terms: Callable[[Any], Mapping[str, str]] | None = None
    """`(setup)`: the game's jargon, in the singular, with a sentence or two on each."""
    why: Callable[[Any, Any], str] | None = None
    """Why the game ended as it did, in whole sentences."""
    standing: Callable[[Any, Any, int], Standing] | None = None
    """A seat's part in the ending. The game is over, so it may tell secrets."""
    automata: Callable[[Any], Sequence[Procedure]] | None = None
    """`(setup)`: each automated player that the game has, by this pack and these options."""
    automa_options: Mapping[str, Any] = field(default_factory=dict)
    """The options that seat those players, which `meeplegym automa` assumes unless told others."""
