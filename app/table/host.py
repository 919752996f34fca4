"""What the page can ask for. One host keeps one game and one replay, so a reload loses nothing."""

import secrets
from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import ConfigDict, validate_call

from meeplegym.envs.core.errors import InputError
from meeplegym.envs.runtime import saves
from meeplegym.envs.runtime.position import Position
from meeplegym.table import scenes
from meeplegym.table.lobby import Lobby
from meeplegym.table.scenes import ALL, Scene
from meeplegym.table.seats import agents_for
from meeplegym.table.shelf import Shelf
from meeplegym.table.sitting import Sitting, seats_in
from meeplegym.table.timeline import Timeline

Json = dict[str, Any]
Method = TypeVar("Method", bound=Callable[..., Json])
REQUESTS: set[str] = set()
_checked = validate_call(config=ConfigDict(strict=True))


class Stale(InputError):
    """The page that asked shows an earlier position."""


def _request(method: Method) -> Method:
    REQUESTS.add(method.__name__)
    return _checked(method)


class Host:
    def __init__(self, shelf: Shelf, lobby: Lobby | None = None) -> None:
        self.shelf, self.asked_for = shelf, lobby or Lobby()
        self.sitting: Sitting | None = None
        self._timeline: Timeline | None = None
        self._replayed_seats: dict[str, str] = {}
        self._step, self._view = 0, ALL
        self._advisers: dict[int, list[str]] = {}
        self._renew()

    def _renew(self) -> None:
        # Not a count, which a page left over from an earlier server could match.
        self._version = secrets.token_hex(8)

    def sit(self, sitting: Sitting) -> str:
        """Gives a notice if an unfinished game had to make room."""
        kept = self.shelf.put_away(self.sitting)
        self.sitting, self._timeline = sitting, None
        names = sitting.setup.seat_names
        more = (*self.asked_for.agents, *sitting.seats.values())
        self._advisers = {s: agents_for(sitting.setup, names[s], more) for s in sitting.humans}
        self._renew()
        return f"The unfinished game was saved as {kept}." if kept else ""

    def watch(self, position: Position, seats: dict[str, str], view: str = ALL) -> None:
        timeline = Timeline.of(position)
        Scene.replayed(timeline, 0, view)
        self._timeline, self._replayed_seats, self._step, self._view = timeline, seats, 0, view

    def _playing(self, version: str) -> Sitting:
        if self.sitting is None or version != self._version:
            raise Stale("The game has moved on since this page was drawn. Nothing was changed.")
        return self.sitting

    # Looking

    @_request
    def look(self) -> Json:
        if self._timeline:
            setup = self._timeline.saved.setup
            return Scene.replayed(self._timeline, self._step, self._view).to_json() | {
                "mode": "replay",
                "title": setup.game.title,
                "seats": self._replayed_seats,
                "step": self._step,
                "last": self._timeline.last,
                "view": self._view,
                "views": [ALL, *setup.seat_names],
                "warning": scenes.warning(self._timeline),
            }
        if not (sitting := self.sitting):
            return {"mode": "lobby"}
        return Scene(sitting.position, sitting.viewer, sitting.lines_seen).to_json() | {
            "mode": "play",
            "title": sitting.setup.game.title,
            "seats": sitting.seats | dict.fromkeys(sitting.setup.seating.automated, "automa"),
            "version": self._version,
            "rivals": sitting.rivals,
            "undo": sitting.can_undo,
            "advisers": self._advisers.get(sitting.viewer, []),
            # The seed would give away every deck.
            "seed": str(sitting.position.seed) if sitting.over else None,
        }

    @_request
    def cards(self) -> Json:
        shown = self._timeline.saved if self._timeline else self.sitting
        return {"cards": scenes.glossary_json(shown.setup) if shown else []}

    # Setting up

    @_request
    def lobby(self) -> Json:
        shelf = {"saves": self.shelf.names(), "folder": str(self.shelf.folder)}
        return self.asked_for.to_json() | shelf

    @_request
    def form(self, game: str, options: Json) -> Json:
        return self.asked_for.form(game, options)

    @_request
    def start(self, game: str, options: Json, seats: dict[str, str], seed: str = "") -> Json:
        try:
            number = int(seed) if seed.strip() else None
        except ValueError:
            raise InputError(f"the seed must be a whole number, not {seed!r}") from None
        notice = self.sit(Sitting.deal(self.asked_for.set_up(game, options), seats, number))
        return dict(self.look(), notice=notice)

    @_request
    def open(self, name: str, replay: bool, text: str | None = None) -> Json:
        """A game from the shelf, or the text of a file that the page was given."""
        position, saved = (
            saves.load(self.shelf.find(name)) if text is None else saves.from_text(text, name)
        )
        if replay:
            self.watch(position, seats_in(saved))
            return self.look()
        notice = self.sit(Sitting.resume(position, saved))
        return dict(self.look(), notice=notice)

    # Playing

    @_request
    def move(self, version: str, action: str) -> Json:
        self._playing(version).move(action)
        self._renew()
        return self.look()

    @_request
    def undo(self, version: str) -> Json:
        self._playing(version).undo()
        self._renew()
        return self.look()

    @_request
    def hint(self, version: str, agent: str) -> Json:
        sitting = self._playing(version)
        return scenes.move(sitting.position, sitting.hint(agent))._asdict()

    @_request
    def save(self, version: str) -> Json:
        return {"notice": f"Saved as {self.shelf.save(self._playing(version))}."}

    # Replaying

    @_request
    def review(self, version: str) -> Json:
        sitting = self._playing(version)
        if not sitting.over:
            raise InputError("a replay shows every secret, so it waits until the game is over")
        self.watch(sitting.position, sitting.seats)
        return self.look()

    @_request
    def seek(self, step: int, view: str) -> Json:
        if not self._timeline:
            raise Stale("That replay has been closed.")
        Scene.replayed(self._timeline, step, view)
        self._step, self._view = step, view
        return self.look()

    @_request
    def close(self) -> Json:
        self._timeline = None
        return self.look()
