"""The positions that a game has passed through, for undo and replays."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from meeplegym.envs.core.errors import EngineFault, IllegalAction
from meeplegym.envs.runtime.position import Position
from meeplegym.envs.runtime.snapshot import snapshot

ASTRAY = (
    "This game's actions do not lead to its saved position: the file was edited, or the rules "
    "have changed since. The steps show what those actions do now, as far as they are legal, "
    "and the last step is the saved position."
)


class Moment(NamedTuple):
    data: bytes
    seat: int
    actions: int
    lines: int

    @classmethod
    def of(cls, position: Position) -> Self:
        lines = len(position.log.lines())
        return cls(bytes(position.data), position.seat, len(position.actions), lines)

    def within(self, later: Position) -> Position:
        """The position at this moment, with its share of a later one's history."""
        position = Position(later.setup, self.data)
        position.seed, position.game, position.noise = later.seed, later.game, later.noise
        position.origin, position.actions = later.origin, later.actions[: self.actions]
        position.log.worded = later.log.lines()[: self.lines]
        return position


@dataclass(frozen=True)
class Timeline:
    """A game's actions, run again from its deal."""

    moments: list[Moment]
    rerun: Position
    saved: Position
    faithful: bool
    """Whether they reach the saved position. If not, it follows as one more step."""

    @classmethod
    def of(cls, saved: Position) -> Self:
        setup = saved.setup
        rerun = Position(setup, saved.origin)
        if saved.origin is None:
            rerun.reset(saved.seed, saved.game)
        moments = [Moment.of(rerun)]
        for action in saved.actions:
            try:
                rerun.step(action)
            except (IllegalAction, EngineFault):
                return cls(moments, rerun, saved, faithful=False)
            moments.append(Moment.of(rerun))
        if snapshot(rerun.state, setup) != snapshot(saved.state, setup):
            return cls(moments, rerun, saved, faithful=False)
        # The saved log also holds whatever came before the origin.
        earlier = len(saved.log.lines()) - moments[-1].lines
        moments = [moment._replace(lines=max(0, moment.lines + earlier)) for moment in moments]
        return cls(moments, saved, saved, faithful=True)

    @property
    def last(self) -> int:
        return len(self.moments) - self.faithful

    def at(self, step: int) -> Position:
        return self.moments[step].within(self.rerun) if step < len(self.moments) else self.saved

    def next_action(self, step: int) -> int | None:
        return self.rerun.actions[step] if step + 1 < len(self.moments) else None
