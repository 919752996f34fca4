"""The set-up page: the games, and for one of them its options and seats."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from meeplegym.envs.core.errors import InputError
from meeplegym.envs.narration.players import seat_label
from meeplegym.envs.registry import find_game, game_names
from meeplegym.envs.runtime.setup import Setup
from meeplegym.table.opponents import HUMAN, agents_for, described
from meeplegym.table.option_fields import option_fields
from meeplegym.table.seats import arrange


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

    def form(self, game: str, options: Mapping[str, Any], latest: str = "") -> dict[str, Any]:
        """The option that was set last has its way, if changing one other makes room for it.

        Otherwise options that do not fit are a problem to show, as the form is half filled.
        """
        try:
            return self._filled(self.set_up(game, options), options)
        except InputError as error:
            fields, problem = option_fields(self.set_up(game, {}), options), str(error)
        for field, changed in _adjustments(fields, options, latest):
            with suppress(InputError):
                form = self._filled(self.set_up(game, changed), changed)
                now = next(f for f in form["fields"] if f["name"] == field["name"])
                shown = dict(now["choices"]).get(now["value"], now["value"])
                return form | {"adjusted": f"{field['label']} is now {shown}, to fit."}
        return {"fields": fields, "seats": [], "options": options, "problem": problem}

    def _filled(self, setup: Setup, options: Mapping[str, Any]) -> dict[str, Any]:
        fields = option_fields(setup, {})
        return {"fields": fields, "seats": self._seats(setup), "options": options, "problem": ""}

    def _seats(self, setup: Setup) -> list[dict[str, Any]]:
        own = self._own(setup.game.name)
        same_seats = own and own.agents == setup.agents
        usual = arrange(setup, self.humans, self.agents) if same_seats else arrange(setup)
        seats = []
        for seat in setup.seat_names:
            choices = [HUMAN, *agents_for(setup, seat, self.agents)] if seat in usual else []
            seats.append(
                {
                    "name": seat,
                    "label": seat_label(seat, setup.seat_names),
                    "player": usual.get(seat),
                    "choices": choices,
                    "opponents": [described(spec)._asdict() for spec in choices],
                }
            )
        return seats


def _adjustments(
    fields: list[dict[str, Any]], options: Mapping[str, Any], latest: str
) -> Iterator[tuple[dict[str, Any], dict[str, Any]]]:
    """The options with one menu other than the latest back at its default, then at each choice."""
    menus = [f for f in fields if latest not in ("", f["name"]) and not f["members"]]
    for field in menus:
        yield field, {name: value for name, value in options.items() if name != field["name"]}
    for field in menus:
        for value, _ in field["choices"]:
            yield field, {**options, field["name"]: value}
