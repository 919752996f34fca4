"""One game between people and agents. The browser and the terminal both play through it."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Self

from meeplegym.agents.specs import seat_players
from meeplegym.envs.core.errors import IllegalAction, InputError, whole_number
from meeplegym.envs.core.records import NONE
from meeplegym.envs.interfaces.asking import decide, play_on
from meeplegym.envs.runtime import saves
from meeplegym.envs.runtime.position import Position
from meeplegym.envs.runtime.setup import Setup
from meeplegym.table.seats import arrange, load_players
from meeplegym.table.timeline import Moment, Timeline

_SEATS_NOTE = "seats"
_SEED_BITS = 32


class Sitting:
    """Between calls, the game is over or waits for a person."""

    def __init__(
        self, position: Position, seats: Mapping[str, str], past: Sequence[Moment] = ()
    ) -> None:
        self.setup, self.seats = position.setup, dict(seats)
        self._players = load_players(self.setup, seats, position.seed)
        self.humans = [seat for seat in self.setup.agent_seats if seat not in self._players]
        self._past = [moment for moment in past if moment.seat in self.humans]
        """Where a person chose."""
        self.position = position
        self.unsaved = False
        play_on(position, self._players)

    @classmethod
    def deal(cls, setup: Setup, seats: Mapping[str, str], seed: int | None = None) -> Self:
        seed = secrets.randbits(_SEED_BITS) if seed is None else whole_number("seed", seed, 0)
        position = Position(setup)
        position.reset(seed, 0)
        return cls(position, seats)

    @classmethod
    def resume(
        cls,
        position: Position,
        saved: saves.Saved,
        humans: Sequence[str] = (),
        agents: Sequence[str] = (),
    ) -> Self:
        seats = arrange(position.setup, humans, agents, saved.notes.get(_SEATS_NOTE))
        timeline = Timeline.of(position)
        if timeline.faithful:
            return cls(position, seats, timeline.moments[:-1])
        # The old actions lead elsewhere, so this game's record starts here.
        position.origin, position.actions = bytes(position.data), []
        return cls(position, seats)

    @property
    def over(self) -> bool:
        return self.position.seat == NONE

    @property
    def viewer(self) -> int:
        """Whose view is shown. With nobody playing, the game is over and hides nothing."""
        if not self.over:
            return self.position.seat
        return self._past[-1].seat if self._past else next(iter(self.humans), NONE)

    @property
    def rivals(self) -> bool:
        """Whether people who play against each other share the screen."""
        names = {self.setup.seat_names[seat] for seat in self.humans}
        return not any(names <= set(team) for team in self.setup.teams.values()) and len(names) > 1

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def lines_seen(self) -> int:
        """How much of the whole log there was at the viewer's last move."""
        return next((m.lines for m in reversed(self._past) if m.seat == self.viewer), 0)

    def move(self, name: str) -> None:
        legal = {self.setup.action_names[action]: action for action in self._legal()}
        if name not in legal:
            raise IllegalAction(f"{name!r} is not a legal move now")
        # On a copy, so that an agent that fails loses nothing.
        before, position = Moment.of(self.position), self.position.clone()
        position.step(legal[name])
        play_on(position, self._players)
        self._past.append(before)
        self.position, self.unsaved = position, True

    def _legal(self) -> list[int]:
        if self.over:
            raise IllegalAction("the game is over")
        return self.position.legal_actions()

    def undo(self) -> None:
        """Take back a person's last move, and all that the agents did after it."""
        if not self._past:
            raise InputError("there is no move to undo")
        self.position, self.unsaved = self._past.pop().within(self.position), True

    def hint(self, spec: str) -> int:
        self._legal()
        seat = self.position.seat
        players = seat_players(self.setup, spec, [self.setup.seat_names[seat]], self.position.seed)
        return int(decide(players[seat], self.position))

    def saved(self) -> str:
        return saves.to_text(saves.describe(self.position, notes={_SEATS_NOTE: self.seats}))


def seats_in(saved: saves.Saved) -> dict[str, str]:
    noted = saved.notes.get(_SEATS_NOTE)
    return {seat: str(spec) for seat, spec in noted.items()} if isinstance(noted, dict) else {}
