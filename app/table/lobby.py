"""The set-up form, built from each game's own declaration of its options."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from meeplegym.envs.core.errors import InputError
from meeplegym.envs.core.limits import MAX_SEATS
from meeplegym.envs.core.setup import Setup
from meeplegym.envs.registry import find_game, game_names
from meeplegym.table.seats import HUMAN, agents_for, arrange

_NO_ID = "?"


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
            fields = _fields(self.set_up(game, {}), options)
            return {"fields": fields, "seats": [], "problem": str(error)}
        return {"fields": _fields(setup, {}), "seats": self._seats(setup), "problem": ""}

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


def _fields(setup: Setup, typed: Mapping[str, Any]) -> list[dict[str, Any]]:
    schema = setup.game.options.model_json_schema()
    values, fields = setup.option_values | dict(typed), []
    for name, declared in schema["properties"].items():
        forms = list(_forms(declared, schema))
        lists = [form for form in forms if form.get("type") == "array"]
        items = [item for form in lists for item in _forms(_item(form), schema)]
        singles = [form for form in forms if form not in lists]
        takes_text = any(_is_text(form) for form in (*singles, *items))
        ids = _ids(setup, name, is_list=bool(lists)) if takes_text else []
        fields.append(
            {
                "name": name,
                "meaning": declared.get("description", "").replace("`", ""),
                "value": values[name],
                "choices": _choices(singles, ids),
                "members": _choices(items, ids),
            }
        )
    return fields


def _item(array: dict[str, Any]) -> dict[str, Any]:
    return dict(array.get("items") or next(iter(array.get("prefixItems", ())), {}))


def _forms(declared: dict[str, Any], schema: dict[str, Any]) -> Iterator[dict[str, Any]]:
    if "$ref" in declared:
        yield from _forms(schema["$defs"][declared["$ref"].rpartition("/")[2]], schema)
    elif "anyOf" in declared:
        for form in declared["anyOf"]:
            yield from _forms(form, schema)
    else:
        yield declared


def _choices(forms: list[dict[str, Any]], ids: list[tuple[str, str]]) -> list[tuple[Any, str]]:
    """Values with their labels, or none if the value has to be typed."""
    found: list[tuple[Any, str]] = []
    for form in forms:
        if "enum" in form or "const" in form:
            values = form.get("enum") or [form["const"]]
            found += ((value, str(value).replace("_", " ")) for value in values)
        elif form.get("type") == "null":
            found.insert(0, (None, "default"))
        elif form.get("type") == "boolean":
            found += (False, "no"), (True, "yes")
        elif _is_text(form) and ids:
            found += ids
        else:
            return []
    return found


def _is_text(form: dict[str, Any]) -> bool:
    return form.get("type") == "string" and not {"enum", "const"} & set(form)


def _ids(setup: Setup, option: str, is_list: bool) -> list[tuple[str, str]]:
    """Only a game knows which rows an option takes, and it lists them when it refuses another."""
    lists = ([f"{_NO_ID}_{n}" for n in range(length)] for length in range(1, MAX_SEATS))
    for wrong in lists if is_list else [_NO_ID]:
        try:
            setup.variant(**{option: wrong})
        except InputError as error:
            valid = str(error).partition("Valid: ")[2].split(", ")
            for rows in setup.pack.rows.values():
                names = {row.id: row.name for row in rows}
                if all(id_ in names for id_ in valid):
                    return [(id_, names[id_]) for id_ in valid]
    return []
