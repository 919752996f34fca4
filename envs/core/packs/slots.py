"""What a pack's scripts keep from one use to the next: counters, uses, rolls and timers."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from meeplegym.envs.core.limits import MAX_SLOTS
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.schema import Fields, Row
from meeplegym.envs.core.packs.source import PackError
from meeplegym.envs.core.packs.values import leaves
from meeplegym.envs.core.packs.vocabulary import Call, Keeps, Script
from meeplegym.envs.core.records import NONE


@dataclass(frozen=True)
class Slot:
    """One number that the state keeps for each seat."""

    keeps: Keeps
    label: str
    name: str
    """The card that it belongs to, as a player reads it."""
    row: int
    """Among all the rows of the pack, or NONE."""


@dataclass
class Slots:
    slots: list[Slot] = field(default_factory=list)
    numbers: dict[int, int] = field(default_factory=dict)
    """Each word's slot, by the `id` of its call."""


def _keeping_calls(fields: Fields) -> Iterator[tuple[str, Call]]:
    for path, holder, name in leaves(fields):
        value = getattr(holder, name)
        for script in value if isinstance(value, tuple) else (value,):
            if isinstance(script, Script):
                yield from ((path, call) for call in script.walk() if call.word.keeps is not None)


@lru_cache(maxsize=64)
def slots_of(pack: Pack) -> Slots:
    """A card's words share its counters and its die. Uses and timers belong to one word each."""
    found = Slots()
    for row, (path, owner) in enumerate(pack.owners().items(), start=NONE):
        name = owner.name if isinstance(owner, Row) else "the rules"
        for count, (column, call) in enumerate(_keeping_calls(owner)):
            keeps = call.word.keeps
            assert keeps is not None
            label = f"{path}.{keeps.name.lower()}"
            if call.given.get("pooled"):
                slot = Slot(keeps, "pooled_counters", "the pool", NONE)
            elif keeps in (Keeps.COUNTERS, Keeps.ROLL, Keeps.RESULT):
                slot = Slot(keeps, label, name, row)
            else:
                slot = Slot(keeps, f"{label}_{count}", name, row)
            if slot not in found.slots:
                if len(found.slots) == MAX_SLOTS:
                    cause = f"a pack keeps at most {MAX_SLOTS} counters, dice, charges and timers"
                    problem = owner.problem if isinstance(owner, Row) else pack.problem
                    raise PackError([problem(column, cause)])
                found.slots.append(slot)
            found.numbers[id(call)] = found.slots.index(slot)
    return found
