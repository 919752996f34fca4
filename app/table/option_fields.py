"""The set-up form's fields, built from a game's own declaration of its options."""

from collections.abc import Iterator, Mapping
from typing import Any

from meeplegym.envs.core.errors import InputError, UnknownName
from meeplegym.envs.core.limits import MAX_SEATS
from meeplegym.envs.core.wording import capitalised, words
from meeplegym.envs.narration.players import seat_label
from meeplegym.envs.runtime.setup import Setup

_NO_ID = "?"
_LONGEST_MENU = 12
_FIRST = ("mode", "players", "automated", "difficulty")
"""The options that a new player must find without scrolling."""
_DIFFICULTIES = ("easy", "normal", "hard")


def option_fields(setup: Setup, typed: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Each has `choices` for a menu, `members` for a list, or neither if it is typed."""
    schema = setup.game.options.model_json_schema()
    values, fields = setup.option_values | dict(typed), []
    for name, declared in schema["properties"].items():
        forms = list(_forms(declared, schema))
        lists = [form for form in forms if form.get("type") == "array"]
        items = [item for form in lists for item in _forms(_item(form), schema)]
        singles = [form for form in forms if form not in lists]
        takes_text = any(_is_text(form) for form in (*singles, *items))
        examples = [(example, words(example)) for example in declared.get("examples", ())]
        ids = (examples or _ids(setup, name, is_list=bool(lists))) if takes_text else []
        fields.append(
            {
                "name": name,
                "label": capitalised(words(name)),
                "meaning": declared.get("description", "").replace("`", "").replace("_", " "),
                "value": values[name],
                "choices": _choices(singles, [] if items else ids, setup),
                "members": _choices(items, ids, setup),
            }
        )
    return sorted(fields, key=lambda field: field["name"] not in _FIRST)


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


def _choices(
    forms: list[dict[str, Any]], ids: list[tuple[str, str]], setup: Setup
) -> list[tuple[Any, str]]:
    """Values with their labels, or none if the value has to be typed."""
    found: list[tuple[Any, str]] = []
    for form in forms:
        if "enum" in form or "const" in form:
            values = form.get("enum") or [form["const"]]
            if set(values) <= set(_DIFFICULTIES):
                values = sorted(values, key=_DIFFICULTIES.index)
            found += ((value, _label(value, setup)) for value in values)
        elif form.get("type") == "integer" and 0 < len(span := _span(form)) <= _LONGEST_MENU:
            found += ((number, str(number)) for number in span)
        elif form.get("type") == "null":
            found.insert(0, (None, "default"))
        elif form.get("type") == "boolean":
            found += (False, "no"), (True, "yes")
        elif _is_text(form) and ids:
            found += ids
        else:
            return []
    return found


def _label(value: object, setup: Setup) -> str:
    return seat_label(str(value), setup.seat_names) if value in setup.seat_names else words(value)


def _span(form: dict[str, Any]) -> range:
    is_bounded = {"minimum", "maximum"} <= set(form)
    return range(form["minimum"], form["maximum"] + 1) if is_bounded else range(0)


def _is_text(form: dict[str, Any]) -> bool:
    return form.get("type") == "string" and not {"enum", "const"} & set(form)


def _ids(setup: Setup, option: str, is_list: bool) -> list[tuple[str, str]]:
    """Only a game knows which rows an option takes, and it says so when it refuses another."""
    lists = ([f"{_NO_ID}_{n}" for n in range(length)] for length in range(1, MAX_SEATS))
    for wrong in lists if is_list else [_NO_ID]:
        try:
            setup.variant(**{option: wrong})
        except UnknownName as error:
            for rows in setup.pack.rows.values():
                names = {row.id: row.name for row in rows}
                if names.keys() >= set(error.valid):
                    return [(id_, names[id_]) for id_ in error.valid]
        except InputError:
            continue  # the list may need another length
    return []
