"""The part of a game's read-only content that the core fills in."""

from typing import TYPE_CHECKING, Annotated, Any

from meeplegym.envs.core.actions import act_of, item_of
from meeplegym.envs.core.bits import has
from meeplegym.envs.core.features import Layout
from meeplegym.envs.core.limits import (
    MAX_ACTION_KINDS,
    MAX_ROWS,
    MAX_SEATS,
    MAX_SLOTS,
    MAX_TABLES,
    MAX_TERMS,
)
from meeplegym.envs.core.packs.schema import Table
from meeplegym.envs.core.packs.slots import Slots
from meeplegym.envs.core.packs.vocabulary import Keeps
from meeplegym.envs.core.piles import Pile
from meeplegym.envs.core.records import Record, i8, i16
from meeplegym.envs.core.seats import Seat
from meeplegym.envs.core.terms import Term

REMOVED = MAX_SEATS
"""The member of a card's bans that stands for its removal from the game."""


class StoredSlot(Record):
    keeps: Keeps
    row: i16
    node: i16
    """A word that uses it. A timer has only one."""


class ContentBase(Record):
    """A game's content adds its cards and options, and `effects` if its pack has scripts."""

    seats: i8
    automated: i8
    """The set of seats that the game's automa plays."""
    action_count: i16
    action_starts: Annotated[list[i16], MAX_ACTION_KINDS]
    action_sizes: Annotated[list[i16], MAX_ACTION_KINDS]
    layout: Layout
    table_starts: Annotated[list[i16], MAX_TABLES]
    bans: Annotated[list[i8], MAX_ROWS]
    terms: Annotated[Pile[Term], MAX_TERMS]
    kept_slots: Annotated[Pile[StoredSlot], MAX_SLOTS]
    if TYPE_CHECKING:
        effects: Pile[Any]

    def lay_out_slots(self, slots: Slots) -> None:
        """This comes before any script is stored."""
        vars(self)["_slot_numbers"] = slots.numbers
        for slot in slots.slots:
            stored = self.kept_slots.add()
            stored.keeps, stored.row = slot.keeps, slot.row

    def slot_for(self, call: object, node: int) -> int:
        """The slot of a word of the pack, which is being stored as this node."""
        number: int = vars(self)["_slot_numbers"][id(call)]
        self.kept_slots[number].node = node
        return number

    def includes(self, table: Table[Any], row: int) -> bool:
        """False for a card that was removed, which set-up must leave in the box."""
        return not has(self.bans[self.table_starts[table.number] + row], REMOVED)

    def allows(self, table: Table[Any], row: int, seat: int) -> bool:
        """False for a card that is removed or that this seat is forbidden to use."""
        return not has(self.bans[self.table_starts[table.number] + row], seat)

    def seat_after(self, seat: int, places: int = 1) -> Seat:
        """The seat so many places clockwise, for at most one lap."""
        later = seat + places
        return Seat(later - self.seats if later >= self.seats else later)

    def offset(self, seat: int, other: int) -> int:
        """How many places clockwise from a seat another sits."""
        return other - seat if other >= seat else other - seat + self.seats

    def action_of(self, choice: int) -> int:
        assert item_of(choice) < self.action_sizes[act_of(choice)], "an item is off its axis"
        return self.action_starts[act_of(choice)] + item_of(choice)
