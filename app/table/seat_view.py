"""What one seat is shown of a position. Nothing else about a game reaches the page."""

from collections.abc import Mapping
from typing import Any, Self

from meeplegym.envs.core.errors import UnknownName, whole_number
from meeplegym.envs.core.records import NONE
from meeplegym.envs.drawing.images import picture
from meeplegym.envs.narration.ending import Ending
from meeplegym.envs.narration.narrator import Narrator
from meeplegym.envs.runtime.position import Position
from meeplegym.table.live_game import LiveGame
from meeplegym.table.opponents import described
from meeplegym.table.timeline import Timeline

ALL = "all"


class SeatView(Narrator):
    def __init__(
        self, position: Position, viewer: int, lines_seen: int, taken: int | None = None
    ) -> None:
        """`taken` is the action that comes next in a replay."""
        super().__init__(position, viewer)
        self.news, self.taken = self.log(lines_seen), taken if self.asked else None

    @classmethod
    def live(cls, game: LiveGame) -> Self:
        return cls(game.position, game.viewer, game.lines_seen)

    @classmethod
    def replayed(cls, timeline: Timeline, step: int, view: str) -> Self:
        step = whole_number("step", step, 0, timeline.last)
        seen = timeline.moments[step - 1].lines if step else 0
        return cls(timeline.at(step), viewer_of(timeline, view), seen, timeline.next_action(step))

    @property
    def chooser(self) -> str:
        return self.names.of[self.position.seat] if self.asked else ""

    def players(self, seats: Mapping[str, str]) -> list[str]:
        """Each seat's name, and who plays it."""
        setup = self.position.setup
        seats = {**seats, **dict.fromkeys(setup.seating.automated, "automa")}
        named = zip(setup.seat_names, self.names.of, strict=True)
        return [f"{name}: {described(seats[seat]).label}" for seat, name in named if seat in seats]

    def to_json(self) -> dict[str, Any]:
        position, setup = self.position, self.position.setup
        return {
            "title": setup.game.title,
            "picture": picture(position, self.viewer),
            "over": position.seat == NONE,
            "asker": setup.seat_names[position.seat] if self.asked else "",
            "names": list(self.names.of),
            "chooser": self.chooser,
            "prompt": self.question,
            "moves": [move._asdict() for move in self.moves],
            "taken": None if self.taken is None else setup.action_names[self.taken],
            "log": self.log(),
            "news": len(self.news),
            "ending": self.ending and _ending_json(self.ending),
        }


def viewer_of(timeline: Timeline, view: str) -> int:
    names = timeline.saved.setup.seat_names
    if view != ALL and view not in names:
        raise UnknownName("view", view, (ALL, *names))
    return NONE if view == ALL else names.index(view)


def _ending_json(ending: Ending) -> dict[str, Any]:
    results = [
        {
            "player": player,
            "own": own,
            "result": result,
            "fate": standing.fate,
            "score": standing.score,
            "objectives": [{**goal._asdict(), "met": goal.met} for goal in standing.objectives],
        }
        for player, own, result, standing in ending.results
    ]
    return {"why": ending.why, "results": results}
