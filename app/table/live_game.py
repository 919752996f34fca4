"""One game between people and agents. The browser and the terminal both play through it."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from meeplegym.envs.core.errors import IllegalAction, InputError, whole_number
from meeplegym.envs.core.limits import EVERYONE
from meeplegym.envs.core.records import NONE
from meeplegym.envs.interfaces.asking import decide
from meeplegym.envs.narration.players import Names
from meeplegym.envs.runtime.players import AnyPlayer
from meeplegym.envs.runtime.position import Position
from meeplegym.envs.runtime.setup import Setup
from meeplegym.table.seats import load_players, rivals
from meeplegym.table.timeline import Moment, Timeline
from meeplegym.table.work import Progress

_SEED_BITS = 32


@dataclass(frozen=True)
class LiveGame:
    """It is over or waits for a person. A move makes another, so a failed one loses nothing."""

    position: Position
    seats: dict[str, str]
    agents: dict[int, AnyPlayer]
    past: tuple[Moment, ...] = ()
    """Before each decision so far."""

    @classmethod
    def deal(
        cls, setup: Setup, seats: Mapping[str, str], seed: int | None, progress: Progress
    ) -> Self:
        seed = secrets.randbits(_SEED_BITS) if seed is None else whole_number("seed", seed, 0)
        agents, position = load_players(setup, seats, seed), Position(setup)
        position.reset(seed, 0)
        return cls(position, dict(seats), agents)._played_on(progress)

    @classmethod
    def resume(cls, timeline: Timeline, seats: Mapping[str, str], progress: Progress) -> Self:
        position, past = timeline.saved.clone(), tuple(timeline.moments[:-1])
        if not timeline.faithful:
            # The old actions lead elsewhere, so this game's record starts here.
            position.origin, position.actions, past = bytes(position.data), [], ()
        agents = load_players(position.setup, seats, position.seed)
        return cls(position, dict(seats), agents, past)._played_on(progress)

    def _played_on(self, progress: Progress, action: int | None = None) -> Self:
        position, past = self.position.clone(), list(self.past)
        while action is not None or position.seat in self.agents:
            past.append(Moment.of(position))
            if action is None:
                progress.tell(f"The others are playing. {_latest_news(position)}")
                action = decide(self.agents[position.seat], position)
            position.step(action)
            action = None
        return replace(self, position=position, past=tuple(past))

    @property
    def setup(self) -> Setup:
        return self.position.setup

    @property
    def over(self) -> bool:
        return self.position.seat == NONE

    @property
    def humans(self) -> list[int]:
        return [seat for seat in self.setup.agent_seats if seat not in self.agents]

    @property
    def rivals(self) -> bool:
        return rivals(self.setup, self.seats)

    @property
    def viewer(self) -> int:
        """Whose view is shown. A finished game hides nothing from rivals or onlookers."""
        if not self.over:
            return self.position.seat
        return NONE if self.rivals else next(iter(self.humans), NONE)

    def _last_move_by(self, seats: Sequence[int]) -> int | None:
        steps = reversed(range(len(self.past)))
        return next((step for step in steps if self.past[step].seat in seats), None)

    @property
    def can_undo(self) -> bool:
        return self._last_move_by(self.humans) is not None

    @property
    def unseen(self) -> tuple[Moment, ...]:
        """The moments from the viewer's last move on. Allies at one screen watch each other."""
        step = self._last_move_by([self.viewer] if self.rivals and not self.over else self.humans)
        return self.past[step:]

    @property
    def lines_seen(self) -> int:
        """How much of the whole log the viewer has read."""
        unseen = self.unseen
        return unseen[0].lines if unseen and unseen[0].seat in self.humans else 0

    def require_running(self) -> None:
        if self.over:
            raise IllegalAction("the game is over")

    def after(self, name: str, progress: Progress) -> Self:
        self.require_running()
        legal = {self.setup.action_names[a]: a for a in self.position.legal_actions()}
        if name not in legal:
            raise IllegalAction(f"{name!r} is not a legal move now")
        return self._played_on(progress, legal[name])

    def undone(self) -> Self:
        """Without a person's last move, and all that the agents did after it."""
        if (step := self._last_move_by(self.humans)) is None:
            raise InputError("there is no move to undo")
        return replace(self, position=self.past[step].within(self.position), past=self.past[:step])


def _latest_news(position: Position) -> str:
    """Only what everyone has heard: even who is thinking may be a secret."""
    public = (line.text for line in reversed(position.log.lines()) if line.audience == EVERYONE)
    return Names(position.state, position.setup)(next(public, ""))
