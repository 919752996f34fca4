"""What the page can ask for. Each tab names its own game or replay, so tabs are independent."""

import secrets
from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import ConfigDict, validate_call

from meeplegym.envs.core.errors import InputError
from meeplegym.envs.drawing.images import picture
from meeplegym.envs.narration.glossary import glossary
from meeplegym.table import hints, review, work
from meeplegym.table.autosave import Autosave
from meeplegym.table.live_game import LiveGame
from meeplegym.table.lobby import Lobby
from meeplegym.table.opponents import agents_for, described
from meeplegym.table.recap import recap
from meeplegym.table.replay import Replay
from meeplegym.table.saved_games import SavedGames, Source
from meeplegym.table.seat_view import SeatView
from meeplegym.table.timeline import Timeline
from meeplegym.table.work import Progress

Json = dict[str, Any]
T = TypeVar("T")
Method = TypeVar("Method", bound=Callable[..., Json])
REQUESTS: set[str] = set()
URGENT = {"progress", "cancel"}
"""The requests that are answered while another is at work."""
_MOST_REPLAYS = 16
_checked = validate_call(config=ConfigDict(strict=True))


class Stale(InputError):
    """The page that asked shows an earlier position."""


def _request(method: Method) -> Method:
    REQUESTS.add(method.__name__)
    return _checked(method)


class Controller:
    """A game goes by the name of its file, and a replay by a token. No name means the latest."""

    def __init__(self, folder: SavedGames, lobby: Lobby | None = None) -> None:
        self.folder, self.asked_for = folder, lobby or Lobby()
        self.games: list[Autosave] = []
        self._replays: dict[str, Replay] = {}
        self._watched = ""
        self._advisers: dict[tuple[Autosave, int], list[str]] = {}
        self._progress, self._closing = Progress(cancelled=True), False

    def sit(self, kept: Autosave) -> Json:
        self.games = [other for other in self.games if other.path != kept.path] + [kept]
        self._watched = ""
        return self._table(kept)

    def watch(self, replay: Replay) -> Json:
        self._watched = secrets.token_hex(8)
        self._replays[self._watched] = replay
        self._replays = dict(list(self._replays.items())[-_MOST_REPLAYS:])
        return self.look()

    def shut_down(self) -> None:
        self._closing = self._progress.cancelled = True

    def _run(self, job: Callable[[Progress], T]) -> T:
        self._progress = Progress(cancelled=self._closing)
        return work.run(job, self._progress)

    def _resume(self, source: Source) -> Autosave:
        kept = self._run(lambda progress: Autosave.resume(self.folder, source, progress))
        kept.begin()
        return kept

    def _game(self, name: str) -> Autosave:
        """A tab may outlive its server, so a game that is not in play is fetched from its file."""
        if kept := next((kept for kept in self.games if kept.path.name == name), None):
            return kept
        if name not in self.folder.names():
            raise Stale("That game is no longer among the saved games.")
        self.games.insert(0, self._resume(self.folder.find(name)))
        return self.games[0]

    def _playing(self, version: str) -> Autosave:
        name, _, token = version.rpartition("/")
        if not name or (kept := self._game(name)).version != token:
            raise Stale("The game has moved on since this page was drawn. Nothing was changed.")
        return kept

    def _replay(self, token: str) -> Replay:
        if (token := token or self._watched) not in self._replays:
            raise Stale("That replay has been closed.")
        return self._replays[token]

    def _table(self, kept: Autosave) -> Json:
        game, setup = kept.game, kept.game.setup
        shown, key = SeatView.live(game), (kept, game.viewer)
        if not game.over and key not in self._advisers:
            more = (*self.asked_for.agents, *game.seats.values())
            self._advisers[key] = agents_for(setup, setup.seat_names[game.viewer], more)
        advisers = self._advisers.get(key, [])
        return shown.to_json() | {
            "mode": "play",
            "game": kept.path.name,
            "version": f"{kept.path.name}/{kept.version}",
            "seats": game.seats | dict.fromkeys(setup.seating.automated, "automa"),
            "players": shown.players(game.seats),
            "rivals": game.rivals,
            "undo": game.can_undo,
            "advisers": advisers,
            "labels": [described(spec).label for spec in advisers],
            "warning": kept.problem,
            # The seed would give away every deck.
            "seed": str(game.position.seed) if game.over else None,
        }

    # Looking

    @_request
    def look(self, game: str = "", replay: str = "") -> Json:
        if game:
            return self._table(self._game(game))
        if token := replay or self._watched:
            return self._replay(token).to_json() | {"replay": token}
        return self._table(self.games[-1]) if self.games else {"mode": "lobby"}

    @_request
    def cards(self, game: str = "", replay: str = "") -> Json:
        if not game and (replay or self._watched):
            position = self._replay(replay).timeline.saved
        elif game or self.games:
            position = (self._game(game) if game else self.games[-1]).game.position
        else:
            return {"cards": [], "terms": []}
        found = glossary(position.setup)
        return {
            "cards": [card._asdict() for card in found.cards],
            "terms": [term._asdict() for term in found.terms],
        }

    @_request
    def progress(self) -> Json:
        now = self._progress
        return {"text": "" if now.cancelled else now.text, "share": now.share}

    @_request
    def cancel(self) -> Json:
        self._progress.cancelled = True
        return {}

    # Setting up

    @_request
    def lobby(self) -> Json:
        summaries = self.folder.summaries()
        return self.asked_for.to_json() | {
            "saves": [summary.name for summary in summaries],
            "summaries": [summary._asdict() for summary in summaries],
            "folder": str(self.folder.folder),
        }

    @_request
    def form(self, game: str, options: Json, latest: str = "") -> Json:
        return self.asked_for.form(game, options, latest)

    @_request
    def start(self, game: str, options: Json, seats: dict[str, str], seed: str = "") -> Json:
        try:
            number = int(seed) if seed.strip() else None
        except ValueError:
            raise InputError(f"the seed must be a whole number, not {seed!r}") from None
        setup = self.asked_for.set_up(game, options)
        dealt = self._run(lambda progress: LiveGame.deal(setup, seats, number, progress))
        kept = Autosave(self.folder, dealt)
        kept.begin()
        return self.sit(kept)

    @_request
    def open(self, name: str, replay: bool, text: str | None = None) -> Json:
        """A game from the folder, or the text of a file that the page was given."""
        source = self.folder.find(name) if text is None else (text, name)
        if replay:
            return self.watch(self._run(lambda _: Replay.open(source)))
        in_play = (kept for kept in self.games if kept.path == source and kept.is_current)
        return self.sit(next(in_play, None) or self._resume(source))

    @_request
    def delete(self, name: str) -> Json:
        self.folder.delete(name)
        self.games = [kept for kept in self.games if kept.path.name != name]
        return self.lobby()

    # Playing

    @_request
    def move(self, version: str, action: str) -> Json:
        kept = self._playing(version)
        kept.keep(self._run(lambda progress: kept.game.after(action, progress)))
        return self._table(kept)

    @_request
    def undo(self, version: str) -> Json:
        kept = self._playing(version)
        kept.keep(kept.game.undone())
        return self._table(kept)

    @_request
    def hint(self, version: str, agent: str = "") -> Json:
        game = self._playing(version).game
        game.require_running()
        found = self._run(lambda progress: hints.hint(game.position, agent, progress))
        moves = {move.action: move._asdict() for move in SeatView.live(game).moves}
        best = [moves[move.action] | {"chance": move.chance} for move in found.moves]
        return best[0] | {"best": best, "note": found.note}

    @_request
    def recap(self, version: str) -> Json:
        game = self._playing(version).game
        steps = [(picture(step.position, game.viewer), step.lines) for step in recap(game)]
        return {"steps": [{"picture": drawn, "lines": lines} for drawn, lines in steps]}

    @_request
    def save(self, version: str) -> Json:
        return {"notice": f"Saved a copy as {self.folder.save_copy(self._playing(version).game)}."}

    # Replaying

    @_request
    def review(self, version: str) -> Json:
        game = self._playing(version).game
        if not game.over:
            raise InputError("a replay shows every secret, so it waits until the game is over")
        return self.watch(Replay(Timeline.of(game.position), game.seats))

    @_request
    def seek(self, step: int, view: str, replay: str = "") -> Json:
        self._replay(replay).seek(step, view)
        return self.look(replay=replay)

    @_request
    def chances(self, replay: str = "") -> Json:
        shown = self._replay(replay)
        timeline, seat = shown.timeline, shown.subject
        shown.reviews[seat] = self._run(lambda progress: review.review(timeline, seat, progress))
        return self.look(replay=replay)

    @_request
    def close(self, replay: str = "") -> Json:
        self._replays.pop(replay or self._watched, None)
        if self._watched not in self._replays:
            self._watched = ""
        return self._table(self.games[-1]) if self.games else {"mode": "lobby"}
