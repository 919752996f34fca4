"""A saved or finished game, open to be stepped through."""

from dataclasses import dataclass, field
from typing import Any, Self

from meeplegym.envs.core.records import NONE
from meeplegym.table.opponents import HUMAN
from meeplegym.table.review import Review
from meeplegym.table.saved_games import Source, read, seats_in
from meeplegym.table.seat_view import ALL, SeatView, viewer_of
from meeplegym.table.timeline import ASTRAY, Timeline

SPOILER = "This game is not finished, and its replay shows every player's secrets."


@dataclass
class Replay:
    timeline: Timeline
    seats: dict[str, str]
    view: str = ALL
    step: int = 0
    reviews: dict[int, Review] = field(default_factory=dict)

    @classmethod
    def open(cls, source: Source, view: str = ALL) -> Self:
        timeline, notes = read(source)
        return cls(timeline, seats_in(notes), view)

    def __post_init__(self) -> None:
        self.seek(self.step, self.view)

    def seek(self, step: int, view: str) -> None:
        self.shown = SeatView.replayed(self.timeline, step, view)
        self.step, self.view = step, view

    @property
    def warning(self) -> str:
        return "" if self.timeline.faithful else ASTRAY

    @property
    def spoils(self) -> bool:
        """Whether people may yet go on with the game."""
        return self.timeline.saved.seat != NONE and HUMAN in self.seats.values()

    @property
    def subject(self) -> int:
        """Whose win chances are of interest: the seat in view, or else the first person's."""
        setup, viewer = self.timeline.saved.setup, viewer_of(self.timeline, self.view)
        people = [seat for seat in setup.agents if self.seats.get(seat) == HUMAN]
        return viewer if viewer != NONE else setup.seat_of((people or setup.agents)[0])

    @property
    def names(self) -> tuple[str, ...]:
        return self.shown.names.of

    def to_json(self) -> dict[str, Any]:
        review = self.reviews.get(self.subject)
        return self.shown.to_json() | {
            "mode": "replay",
            "seats": self.seats,
            "players": self.shown.players(self.seats),
            "step": self.step,
            "last": self.timeline.last,
            "view": self.view,
            "views": [ALL, *self.timeline.saved.setup.seat_names],
            "warning": self.warning,
            "spoiler": SPOILER if self.spoils else "",
            "subject": self.names[self.subject],
            "points": review and review.points,
            "mistakes": [(m.step, str(m)) for m in review.mistakes] if review else [],
        }
