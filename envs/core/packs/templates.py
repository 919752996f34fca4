"""The templates in which a word's meaning is written. docs/adding-a-game.md has their forms."""

import re
from collections.abc import Callable, Collection
from typing import NamedTuple

from meeplegym.envs.core.wording import joined

_LIST = re.compile(r"<(.*?)>")
_OPTIONAL = re.compile(r"\[([^]|]*)\|?(.*?)]")
_BLANK = re.compile(r"(?P<article>\ba )?{(?P<name>\w+):?(?P<form>[^}]*)}|\(s\)")
_TAKES_AN = re.compile(r"[aeio]|u(?!ni|s)|8|1[18]\b", re.IGNORECASE)


class Phrase(NamedTuple):
    """An argument in words."""

    items: list[str]
    """One, except for a list of names."""
    plural: bool = False
    is_number: bool = False


def blanks(template: str) -> list[str]:
    """The parameters that a template names, in order."""
    return [blank["name"] for blank in _BLANK.finditer(template) if blank["name"]]


def trimmed(template: str, given: Collection[str], flags: Collection[str]) -> str:
    """Without the optional parts that name no given parameter. A flag in one decides alone."""

    def optional(part: re.Match[str]) -> str:
        deciding = set(blanks(part[1])).intersection(flags) or set(blanks(part[1]))
        return part[1] if deciding.intersection(given) else part[2]

    def listed(parts: re.Match[str]) -> str:
        return joined(filter(None, map(optional, _OPTIONAL.finditer(parts[1])))) or "nothing"

    return _OPTIONAL.sub(optional, _LIST.sub(listed, template))


def filled(template: str, phrase_for: Callable[[str], Phrase]) -> str:
    """A trimmed template with its arguments in place, and its grammar in agreement with them."""
    many = True

    def fill(blank: re.Match[str]) -> str:
        nonlocal many
        if not blank["name"]:
            return "s" * many
        phrase = phrase_for(blank["name"])
        many = phrase.plural if phrase.is_number else many
        text = _in_form(phrase, blank["form"])
        return f"{'an' if _TAKES_AN.match(text) else 'a'} {text}" if blank["article"] else text

    return _BLANK.sub(fill, template)


def _in_form(phrase: Phrase, form: str) -> str:
    text = joined(phrase.items, "or")
    match form.removeprefix("+").split("/"):
        case [up, down] if form.startswith("+"):
            return f"{text[1:]} {down}" if text.startswith("-") else f"{text} {up}"
        case [singular, plural]:
            return plural if phrase.plural else singular
        case ["'s"] if text == "you":
            return "your"
        case ["'s"]:
            return f"{text}'" if phrase.plural and text.endswith("s") else f"{text}'s"
        case ["they"]:
            return re.sub(r"\byou(r?)\b", lambda you: "their" if you[1] else "they", text)
        case ["and"]:
            return joined(phrase.items)
        case ["s"]:
            return joined(f"{item}s" for item in phrase.items)
    return f"+{text}" if form == "+" and not text.startswith("-") else text


def outline(template: str, flags: Collection[str]) -> str:
    """For the manual: all of a template, with each parameter's name in capitals."""

    def phrase_for(name: str) -> Phrase:
        text = f" (with {name.upper()})" if name in flags else name.upper()
        return Phrase([text], plural=True, is_number=True)

    spaced = _LIST.sub(lambda parts: parts[1].replace("][", "] ["), template)
    plain = re.sub(r"(\ba) {", r"\1  {", spaced).replace(":s}", "}").replace("|", " / ")
    return " ".join(filled(plain, phrase_for).split())
