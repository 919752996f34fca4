"""What a listener counts of scripts: the conditions that held, and the words that did anything."""

from typing import Annotated

from meeplegym.envs.core.intrinsics import at
from meeplegym.envs.core.limits import MAX_COUNTED_NODES, MAX_TERMS
from meeplegym.envs.core.records import Record, i32


class Count(Record):
    times: i32
    hits: i32
    """The times that its value was not 0."""
    most: i32

    def add(self, value: int) -> None:
        self.times += 1
        self.hits += value != 0
        self.most = max(self.most, value)


class ScriptCounts(Record):
    """It opens the journal, so it has the journal's address."""

    counting: bool
    eventful: bool
    """Whether an event was told since the last word was counted."""
    terms: Annotated[list[Count], MAX_TERMS]
    nodes: Annotated[list[Count], MAX_COUNTED_NODES]


def count_term(journal: int, term: int, value: int) -> None:
    counts = at(ScriptCounts, journal)
    if counts.counting:
        counts.terms[term].add(value)


def begin_word(journal: int) -> None:
    at(ScriptCounts, journal).eventful = False


def count_word(journal: int, node: int, scheduled: bool) -> None:
    """A word did something if it told an event or led to more work."""
    counts = at(ScriptCounts, journal)
    if counts.counting and node < MAX_COUNTED_NODES:
        counts.nodes[node].add(int(scheduled or counts.eventful))
