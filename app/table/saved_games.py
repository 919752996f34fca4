"""The folder of saved games."""

import json
import tempfile
from datetime import datetime
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_data_path

from meeplegym.envs.core.errors import InputError, UnknownName
from meeplegym.envs.core.files import write_atomically, write_new
from meeplegym.envs.core.wording import words
from meeplegym.envs.narration.narrator import Narrator
from meeplegym.envs.narration.players import seat_label
from meeplegym.envs.registry import find_game
from meeplegym.envs.runtime import saves
from meeplegym.table.live_game import LiveGame
from meeplegym.table.opponents import described
from meeplegym.table.timeline import Timeline

_SEATS, _STANDING = "seats", "standing"
"""The table's notes in a saved game."""


class Summary(NamedTuple):
    name: str
    when: str
    title: str = ""
    """Empty if the file is no saved game."""
    seats: str = ""
    standing: str = "This file cannot be read as a saved game."
    over: bool = False


Source = Path | tuple[str, str]
"""A file, or the text and the name of one."""


def read(source: Source) -> tuple[Timeline, dict[str, Any]]:
    """A saved game, and its notes."""
    position, saved = saves.load(source) if isinstance(source, Path) else saves.from_text(*source)
    return Timeline.of(position), saved.notes


def seats_in(notes: dict[str, Any]) -> dict[str, str]:
    noted = notes.get(_SEATS)
    return {seat: str(spec) for seat, spec in noted.items()} if isinstance(noted, dict) else {}


def write(game: LiveGame, path: Path, again: bool = False, **more: str) -> None:
    position = game.position
    standing = f"Round {position.metrics()['rounds']}"
    if ending := Narrator(position, game.viewer).ending:
        standing += f". {ending.headline}"
    notes = {_SEATS: game.seats, _STANDING: standing, **more}
    text = saves.to_text(saves.describe(position, notes=notes))
    try:
        (write_atomically if again else write_new)(path, text)
    except OSError as error:
        raise InputError(f"cannot save the game as {path}: {error.strerror}") from None


def stamp_of(path: Path) -> tuple[int, int] | None:
    """Changes whenever the file is written again."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ino


@lru_cache(maxsize=1024)
def _summary(path: Path, stamp: tuple[int, int]) -> Summary:
    when = f"{datetime.fromtimestamp(stamp[0] / 1e9):%Y-%m-%d %H:%M}"
    try:
        data = json.loads(path.read_bytes())
        notes, flow = data.get("notes", {}), data["state"]["flow"]
        title, seats, over = find_game(data["game"]).title, seats_in(notes), bool(flow.get("over"))
        plain = f"Game over: {words(flow['end_reason'])}" if over else "Unfinished"
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return Summary(path.name, when)
    who = (f"{seat_label(s, tuple(seats))}: {described(spec).label}" for s, spec in seats.items())
    return Summary(path.name, when, title, ", ".join(who), str(notes.get(_STANDING, plain)), over)


class SavedGames:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or user_data_path("meeplegym", appauthor=False) / "saves"
        if self.folder.exists() and not self.folder.is_dir():
            raise InputError(f"{self.folder} is not a folder: choose another --saves")

    def require_writable(self) -> None:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self.folder).close()
        except OSError as error:
            raise InputError(
                f"cannot save games in {self.folder}: {error.strerror}. Choose another --saves"
            ) from None

    def _stamps(self) -> list[tuple[tuple[int, int], Path]]:
        files = (path for path in self.folder.glob("*.json") if path.is_file())
        return sorted(((stamp, path) for path in files if (stamp := stamp_of(path))), reverse=True)

    def names(self) -> list[str]:
        """The newest first."""
        return [path.name for _, path in self._stamps()]

    def summaries(self) -> list[Summary]:
        return [_summary(path, stamp) for stamp, path in self._stamps()]

    def find(self, name: str) -> Path:
        if name not in (names := self.names()):
            raise UnknownName("saved game", name, names)
        return self.folder / name

    def delete(self, name: str) -> None:
        try:
            self.find(name).unlink()
        except OSError as error:
            raise InputError(f"cannot delete {name}: {error.strerror}") from None

    def new_path(self, game: LiveGame) -> Path:
        stem = f"{game.setup.game.name}_{datetime.now():%Y-%m-%d_%H-%M-%S}"
        paths = (self.folder / f"{stem}{f'_{n}' if n > 1 else ''}.json" for n in count(1))
        return next(path for path in paths if not path.exists())

    def save_copy(self, game: LiveGame, path: Path | None = None) -> Path:
        """To a new file, which further play leaves alone."""
        write(game, path := path or self.new_path(game))
        return path
