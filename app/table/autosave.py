"""A game in play, and the file that follows it move by move."""

import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from meeplegym.envs.core.errors import InputError
from meeplegym.table.live_game import LiveGame
from meeplegym.table.saved_games import SavedGames, Source, read, seats_in, stamp_of, write
from meeplegym.table.seats import arrange
from meeplegym.table.work import Progress

_NOTE = "autosave"
"""Holds the version. Only a file with this note is ever written over."""


class Autosave:
    """Nothing is written before `begin`."""

    def __init__(self, folder: SavedGames, game: LiveGame) -> None:
        self._folder, self.game = folder, game
        self.path = folder.new_path(game)
        self._stamp: tuple[int, int] | None = None
        self.version = ""
        """A fresh token at every move."""
        self.problem = ""
        """Why the last move could not be saved."""

    @classmethod
    def resume(
        cls,
        folder: SavedGames,
        source: Source,
        progress: Progress,
        humans: Sequence[str] = (),
        agents: Sequence[str] = (),
    ) -> Self:
        """In the same file, if the table was keeping it and none of its history would go."""
        timeline, notes = read(source)
        seats = arrange(timeline.saved.setup, humans, agents, seats_in(notes))
        kept = cls(folder, LiveGame.resume(timeline, seats, progress))
        is_own = _NOTE in notes and timeline.faithful
        if (
            is_own
            and isinstance(source, Path)
            and source.parent.resolve() == folder.folder.resolve()
        ):
            kept.path, kept._stamp = folder.folder / source.name, stamp_of(source)
            kept.version = str(notes[_NOTE]) if seats == seats_in(notes) else ""
        return kept

    def begin(self) -> None:
        if not self.version:
            self.keep(self.game)

    @property
    def is_current(self) -> bool:
        """False once another table has gone on in the file."""
        return stamp_of(self.path) in (self._stamp, None)

    def keep(self, game: LiveGame) -> None:
        self.game, self.version, self.problem = game, secrets.token_hex(8), ""
        if not self.is_current:
            self.path, self._stamp = self._folder.new_path(game), None
        try:
            write(game, self.path, self._stamp is not None, autosave=self.version)
            self._stamp = stamp_of(self.path)
        except InputError as error:
            self.problem = f"The game goes on, but is not saved: {error}."
