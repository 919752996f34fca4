"""A position as one seat is told it."""

from functools import cached_property

from meeplegym.envs.core.records import NONE
from meeplegym.envs.narration.ending import Ending, ending
from meeplegym.envs.narration.glossary import Entry, glossary
from meeplegym.envs.narration.moves import Move, legal_moves
from meeplegym.envs.narration.players import Names
from meeplegym.envs.runtime.position import Position


class Narrator:
    """The viewer NONE is told every secret. Make another once the position has moved on."""

    def __init__(self, position: Position, viewer: int) -> None:
        self.position, self.viewer = position, viewer
        self.names = Names(position.state, position.setup)

    @property
    def asked(self) -> bool:
        """Whether the viewer may see the question."""
        return self.position.seat != NONE and self.viewer in (NONE, self.position.seat)

    @property
    def table(self) -> str:
        return self.names(self.position.render(self.viewer))

    @property
    def question(self) -> str:
        if self.ending:
            return self.ending.headline
        return self.names(self.position.prompt()) if self.asked else "Waiting for the others."

    @cached_property
    def moves(self) -> list[Move]:
        return legal_moves(self.position, self.names) if self.asked else []

    @property
    def terms(self) -> list[Entry]:
        """Those that the question and its moves use."""
        said = "\n".join([self.question, *map(str, self.moves)])
        return glossary(self.position.setup).terms_in(said)

    @cached_property
    def ending(self) -> Ending | None:
        is_over = self.position.seat == NONE
        return ending(self.position, self.viewer, self.names) if is_over else None

    def log(self, start: int = 0) -> list[str]:
        """What the viewer has heard, from this line of the whole log on."""
        heard = (line.read_by(self.viewer) for line in self.position.log.lines()[start:])
        return [self.names(text) for text in heard if text]
