"""Reads pack.toml and patch files."""

import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from meeplegym.envs.core.packs.source import Findings, refusal
from meeplegym.envs.core.packs.spelling import quoted
from meeplegym.envs.packfiles.text_file import File, read_text

_DEEPEST_PATH = 12
_LONGEST_LINE = 4000
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u00a0\u202f\u3000", " ") | dict.fromkeys("\u201c\u201d\u201e", '"')
)


def read_toml(path: File, findings: Findings) -> dict[str, Any]:
    text = read_text(path, findings)
    lines = text.split("\n")
    if any(len(line) > _LONGEST_LINE for line in lines):
        raise refusal(path, f"a line has at most {_LONGEST_LINE} characters")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause = str(error)
    text = re.sub("(?m)= *\u2018(.*)\u2019 *$", r"= '\1'", text.translate(_TYPOGRAPHY))
    with suppress(ValueError, RecursionError):
        return tomllib.loads(re.sub(r"(?im)=\s*(true|false) *$", lambda m: m[0].lower(), text))
    if place := re.search(r"at line (\d+)", cause):
        cause += f": {quoted(lines[int(place[1]) - 1].strip())}"
    raise refusal(path, f"is not valid TOML. {cause}")


def flatten(tree: Mapping[Any, Any], where: str) -> dict[str, Any]:
    """Nested values by dotted path."""
    flat: dict[str, Any] = {}

    def add(branch: Mapping[Any, Any], above: tuple[str, ...]) -> None:
        if len(above) > _DEEPEST_PATH:
            raise refusal(where, f"a path has at most {_DEEPEST_PATH} parts")
        for key, value in branch.items():
            path = (*above, str(key))
            if isinstance(value, Mapping):
                add(value, path)
            elif ".".join(path) in flat:
                raise refusal(where, f"{'.'.join(path)} is given twice")
            else:
                flat[".".join(path)] = value

    add(tree, ())
    return flat
