"""The set-up page: the games, and for one of them its options and seats."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from meeplegym.envs.core.errors import InputError
from meeplegym.envs.registry import find_game, game_names
from meeplegym.envs.runtime.setup import Setup
from meeplegym.table.option_fields import option_fields
from meeplegym.table.seats import HUMAN, agents_for, arrange


@dataclass(frozen=True)
class Lobby:
    """What the command line asked for. Its pack, seats and agents apply to its own game."""

    setup: Setup | None = None
    humans: Sequence[str] = ()
    agents: Sequence[str] = ()
    seed: int | None = None

    def to_json(self) -> dict[str, Any]:
        games = map(find_game, game_names())
        options = self.setup.options if self.setup else None
        return {
            "games": [{"name": g.name, "title": g.title, "summary": g.summary} for g in games],
            "game": self.setup and self.setup.game.name,
            "options": options.model_dump(mode="json", exclude_defaults=True) if options else {},
            "seed": "" if self.seed is None else str(self.seed),
        }

    def _own(self, game: str) -> Setup | None:
        return self.setup if self.setup and self.setup.game.name == game else None

    def set_up(self, game: str, options: Mapping[str, Any]) -> Setup:
        found, own = find_game(game), self._own(game)
        found.options.read(game, options)  # so that no option can name a file
        pack, engine = (own.pack, own.mode) if own else (None, None)
        return Setup(found, pack, None, engine, **options)

    def form(self, game: str, options: Mapping[str, Any]) -> dict[str, Any]:
        """Options that do not fit together are a problem to show, as the form is half filled."""
        try:
            setup = self.set_up(game, options)
        except InputError as error:
            fields = option_fields(self.set_up(game, {}), options)
            return {"fields": fields, "seats": [], "problem": str(error)}
        return {"fields": option_fields(setup, {}), "seats": self._seats(setup), "problem": ""}

    def _seats(self, setup: Setup) -> list[dict[str, Any]]:
        own = self._own(setup.game.name)
        same_seats = own and own.agents == setup.agents
        usual = arrange(setup, self.humans, self.agents) if same_seats else arrange(setup)
        return [
            {
                "name": seat,
                "player": usual.get(seat),
                "choices": [HUMAN, *agents_for(setup, seat, self.agents)] if seat in usual else [],
            }
            for seat in setup.seat_names
        ]
