"""The folder of saved games."""

from datetime import datetime
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from meeplegym.envs.core.errors import InputError, UnknownName
from meeplegym.envs.core.files import write_new
from meeplegym.table.sitting import Sitting


class Shelf:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or user_data_path("meeplegym", appauthor=False) / "saves"
        if self.folder.exists() and not self.folder.is_dir():
            raise InputError(f"{self.folder} is not a folder: choose another --saves")

    def names(self) -> list[str]:
        """The newest first."""
        files = (path for path in self.folder.glob("*.json") if path.is_file())
        return [path.name for path in sorted(files, key=lambda path: -path.stat().st_mtime_ns)]

    def find(self, name: str) -> Path:
        if name not in self.names():
            raise UnknownName("saved game", name, self.names())
        return self.folder / name

    def save(self, sitting: Sitting, path: Path | None = None) -> Path:
        """Always to a new file."""
        if path is None:
            stem = f"{sitting.setup.game.name}_{datetime.now():%Y-%m-%d_%H-%M-%S}"
            paths = (self.folder / f"{stem}{f'_{n}' if n > 1 else ''}.json" for n in count(1))
            path = next(path for path in paths if not path.exists())
        elif path.exists():
            raise InputError(f"{path} exists: choose another name")
        try:
            write_new(path, sitting.saved())
        except OSError as error:
            raise InputError(f"cannot save the game as {path}: {error.strerror}") from None
        sitting.unsaved = False
        return path

    def put_away(self, sitting: Sitting | None) -> Path | None:
        """Save a game that is left unfinished."""
        return self.save(sitting) if sitting and sitting.unsaved and not sitting.over else None
