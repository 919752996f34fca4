"""Whose view is being drawn."""

from dataclasses import dataclass

from meeplegym.envs.core.bits import has
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.setup import Setup
from meeplegym.envs.nemesis.actions import SEAT_OFFSET
from meeplegym.envs.nemesis.state import Frame, State


@dataclass(frozen=True)
class Sight:
    state: State
    setup: Setup
    seat: int
    """NONE sees everything."""

    @property
    def pack(self) -> Pack:
        return self.setup.pack

    def knows(self, knowers: int) -> bool:
        return self.seat == NONE or has(knowers, self.seat)

    @property
    def question(self) -> Frame | None:
        """The pending question, if this view may see it."""
        asked = self.state.flow.seat
        return self.state.frames.top if asked != NONE and self.seat in (asked, NONE) else None

    def is_chooser(self, other: int) -> bool:
        return self.question is not None and self.state.flow.seat == other

    def picks_seat(self, other: int) -> list[str]:
        if self.question is None:
            return []
        offset = self.state.offset(self.state.flow.seat, other)
        return [f"seat:{SEAT_OFFSET.labels(self.pack)[offset]}"]

    def objectives(self, other: int) -> list[int]:
        """Those of a player's objectives that this view knows of and has not seen discarded."""
        player = self.state.players[other]
        return [
            objective
            for slot, objective in enumerate(player.objectives)
            if objective != NONE
            and not (self.knows(player.kept_knowers) and player.kept not in (NONE, slot))
            and (self.seat == NONE or player.shows_objective(slot, self.seat))
        ]
