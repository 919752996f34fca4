"""Which writes can reach which reads in one function, and what its pointers may point into."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from meeplegym.envs.compiler.faults import Where


class Step(NamedTuple):
    """A moment in a function: just before one of its lines of LLVM."""

    block: str
    line: int
    order: int
    where: Where


class Access(NamedTuple):
    step: Step
    writes: bool
    binding: object = None


class Flow:
    def __init__(self) -> None:
        self.successors: dict[str, tuple[str, ...]] = {}
        self.accesses: dict[Hashable, list[Access]] = defaultdict(list)
        self.copies: dict[str, list[str]] = defaultdict(list)
        """For a register or slot with a pointer, those that get a pointer into the same data."""

    def reads_after(self, start: Step, key: Hashable) -> Iterator[Access]:
        """The reads of something that can follow a step with no write between."""
        blocks = defaultdict(list)
        for access in self.accesses[key]:
            blocks[access.step.block].append(access)
        pending, seen = [(start.block, start.order)], set()
        for block, order in pending:
            for access in (a for a in blocks.get(block, ()) if a.step.order > order):
                if access.writes:
                    break
                yield access
            else:
                onward = [label for label in self.successors.get(block, ()) if label not in seen]
                seen.update(onward)
                pending += [(label, -1) for label in onward]

    def holders(self, pointer: str) -> list[str]:
        """A pointer, and every register and slot that may come to point into the same data."""
        found = [pointer]
        for holder in found:
            found += [copy for copy in dict.fromkeys(self.copies[holder]) if copy not in found]
        return found
