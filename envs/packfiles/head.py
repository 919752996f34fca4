"""What a pack says of itself, and its settings: pack.toml, or the sheets `pack` and `settings`."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from meeplegym.envs.core.errors import unknown
from meeplegym.envs.core.packs.source import REVISIONS, Findings, check_format, refusal
from meeplegym.envs.core.packs.spelling import keyword, plain, quoted, read_number, read_text
from meeplegym.envs.packfiles.contents import HEAD_FILE, Part
from meeplegym.envs.packfiles.sheet import EMPTY, is_remark, read_lines
from meeplegym.envs.packfiles.text_file import File
from meeplegym.envs.packfiles.toml_file import flatten, read_toml

PACK_SHEET, SETTINGS_SHEET = "pack", "settings"
KEY, VALUE = "setting", "value"
_FIRST_NAME = "standard"
"""Packs that were written before there were revisions extend the first by this name."""
_KEYS = ("format", "game", "name", "extends", "encoding")


class Entry(NamedTuple):
    where: str
    value: Any
    separator: str = ""
    """Of its file, if that is CSV."""


class Head(NamedTuple):
    where: str
    name: str
    extends: str | None
    encoding: str | None
    settings: dict[str, Entry]


def read_head(
    path: Path, file: File | None, sheets: dict[str, Part], game: str, findings: Findings
) -> Head:
    if file is None and PACK_SHEET not in sheets:
        start = f"`meeplegym content export {game} NEW --blank` writes one to fill in"
        raise refusal(path, f"has no {HEAD_FILE} and no sheet named {PACK_SHEET}. {start}")
    prefix, own, settings, seen = f"{SETTINGS_SHEET}.", {}, {}, set()
    for name, entry in _entries(file, sheets, findings):
        name = ".".join(map(keyword, name.split(".")))
        if name in seen:
            findings.problem(entry.where, "", f"{name} is given twice")
        elif name.startswith(prefix):
            settings[name.removeprefix(prefix)] = entry
        elif name in _KEYS and entry.value != "":
            own[name] = entry
        elif name not in _KEYS and not is_remark(name):
            cause = f"{unknown('key', name, _KEYS)}. The game's numbers go under settings"
            findings.problem(entry.where, "", cause)
        seen.add(name)
    _check_identity(own, game)
    name = path.resolve().parent.name if path.name.lower() == HEAD_FILE else path.resolve().stem
    if "name" in own:
        try:
            name = read_text(own["name"].value)
        except ValueError as error:
            findings.problem(own["name"].where, "", f"name: {error}")
    encoding = plain(str(own["encoding"].value)) if "encoding" in own else None
    extends = _revision(own["extends"]) if "extends" in own else None
    return Head(str(file or path), name, extends, encoding, settings)


def _revision(entry: Entry) -> str:
    known = {_FIRST_NAME: REVISIONS[0]} | {keyword(name): name for name in REVISIONS}
    if keyword(entry.value) not in known:
        advice = f"write {' or '.join(map(repr, REVISIONS))}, or leave it out"
        raise refusal(entry.where, f"extends is {quoted(entry.value)}: {advice}")
    return known[keyword(entry.value)]


def _entries(
    file: File | None, sheets: dict[str, Part], findings: Findings
) -> Iterator[tuple[str, Entry]]:
    if file:
        for name, value in flatten(read_toml(file, findings), str(file)).items():
            yield name, Entry(str(file), value)
    for title, prefix in ((PACK_SHEET, ""), (SETTINGS_SHEET, f"{SETTINGS_SHEET}.")):
        if title not in sheets:
            continue
        sheet = sheets[title].read(KEY, findings, None)
        for line in read_lines(sheet, KEY, (KEY, VALUE), findings, _is_entry):
            if KEY not in line.cells:
                findings.problem(line.where, KEY, "needs the name that the value is for")
            elif VALUE in line.cells:
                value = "" if plain(line.cells[VALUE]) == EMPTY else line.cells[VALUE]
                name = prefix + line.cells[KEY].removeprefix(prefix)
                yield name, Entry(line.where, value, sheet.separator)


def _is_entry(cells: dict[str, str]) -> bool:
    return keyword(cells.get(KEY, "")) in _KEYS or cells.get(VALUE, "").isdigit()


def _check_identity(own: dict[str, Entry], game: str) -> None:
    """Nothing else is worth reporting about a pack for another format or game."""
    if entry := own.get("format"):
        version = entry.value
        with suppress(ValueError):
            version = read_number(version)
        check_format(version, entry.where)
    if (entry := own.get("game")) and keyword(entry.value) != keyword(game):
        raise refusal(entry.where, f"game is {quoted(entry.value)}, not {game!r}")
