"""Whose view is being drawn."""

from meeplegym.envs.core.records import NONE
from meeplegym.envs.drawing.sight import SightBase
from meeplegym.envs.nemesis.actions import SEAT_OFFSET, THING
from meeplegym.envs.nemesis.names import Thing
from meeplegym.envs.nemesis.state import Frame, State
from meeplegym.envs.nemesis.view import knows


class Sight(SightBase[State]):
    def thing_name(self, thing: int) -> str:
        if thing >= Thing.CORPSE_0:
            return f"The corpse of {self.names[thing - Thing.CORPSE_0]}"
        return THING.words(self.pack)[thing].capitalize()

    def knows(self, knowers: int) -> bool:
        return knows(knowers, self.seat)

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
        offset = self.setup.content.offset(self.state.flow.seat, other)
        return [f"seat:{SEAT_OFFSET.labels(self.pack)[offset]}"]
