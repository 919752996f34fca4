"""Loads a pack from wherever a user gives it, and applies a patch."""

import os
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeAlias

from meeplegym.envs.core.errors import InputError
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.patch import apply_patch
from meeplegym.envs.core.packs.schema import Schema
from meeplegym.envs.core.packs.source import REVISIONS, Findings, PackError, Source, refusal
from meeplegym.envs.packfiles.diagnosis import all_problems
from meeplegym.envs.packfiles.reading import read_source
from meeplegym.envs.packfiles.toml_file import flatten, read_toml

PathLike: TypeAlias = str | os.PathLike[str]


def standard_pack(game: str, schema: Schema, revision: str | None = None) -> Pack:
    return _revision(game, schema, REVISIONS.index(revision or REVISIONS[-1]))


def _standard_source(game: str, schema: Schema, revision: str | None) -> Source:
    return standard_pack(game, schema, revision).source


@cache
def _revision(game: str, schema: Schema, number: int) -> Pack:
    """A revision that a game has no folder for is the same as the one before."""
    if schema.standard is None:
        return Pack(schema, Source("the settings", game, "standard"))
    folder, earlier = schema.standard, None
    if number:
        folder, earlier = folder.parent / REVISIONS[number], partial(_standard_source, game, schema)
        if not folder.is_dir():
            return _revision(game, schema, number - 1)
    findings = Findings()
    source = replace(read_source(folder, game, schema, earlier, findings), extends=None)
    if findings.problems or findings.notes:
        raise PackError(findings.problems + findings.notes)
    return Pack(schema, source)


def read_pack(game: str, schema: Schema, path: Path, findings: Findings) -> Pack:
    """A user's folder or workbook, or a revision by its name. Notes are left in `findings`."""
    if str(path) in REVISIONS:
        if not path.exists():
            return standard_pack(game, schema, str(path))
        findings.note(str(path.resolve()), "", "is read in place of the standard pack of that name")
    source = read_source(path, game, schema, partial(_standard_source, game, schema), findings)
    try:
        pack = Pack(schema, source)
    except PackError as error:
        standard = _standard_source(game, schema, source.extends)
        raise PackError(all_problems(schema, source, standard, findings, error.problems)) from None
    if findings.problems:
        raise PackError(findings.problems)
    return pack


def load_pack(
    game: str,
    schema: Schema,
    content: PathLike | Source | Pack | None = None,
    patch: PathLike | Mapping[str, Any] | None = None,
) -> Pack:
    if content is None:
        pack = standard_pack(game, schema)
    elif isinstance(content, Pack):
        pack = content
    elif isinstance(content, Source):
        if content.game != game:
            raise refusal(content.where, f"game is {content.game!r}, not {game!r}")
        pack = Pack(schema, content)
    elif isinstance(content, str | os.PathLike):
        findings = Findings()
        pack = read_pack(game, schema, Path(content), findings)
        findings.warn()
    else:
        raise InputError(f"content must be the path of a pack, not {content!r}")
    changes = read_patch(patch, schema)
    return Pack(schema, apply_patch(pack, changes), pack) if changes else pack


def shipped_patches(schema: Schema) -> dict[str, Path]:
    """The files in the folder `patches`, beside a game's standard pack, by name."""
    files = (schema.standard.parent / "patches").glob("*.toml") if schema.standard else ()
    return {file.stem: file for file in sorted(files)}


def _patch_file(path: Path, schema: Schema, findings: Findings) -> Path:
    shipped = shipped_patches(schema)
    if os.path.exists(path) and not os.path.isdir(path):
        if str(path) in shipped:
            findings.note(str(path.resolve()), "", "is read in place of the game's own patch")
        return path
    if shipped and str(path) not in shipped:
        raise refusal(path, f"is neither a file nor a patch of this game: {', '.join(shipped)}")
    return shipped.get(str(path), path)


def read_patch(patch: object, schema: Schema) -> dict[str, Any]:
    """A dict, a TOML file or a shipped patch's name, nested or not, by dotted path."""
    if isinstance(patch, str | os.PathLike):
        findings = Findings()
        file = _patch_file(Path(patch), schema, findings)
        changes = flatten(read_toml(file, findings), str(patch))
        if not changes:
            findings.note(str(patch), "", "this patch changes nothing")
        findings.warn()
        return changes
    if patch is not None and not isinstance(patch, Mapping):
        raise InputError(f"patch must be a dict or the path of a TOML file, not {patch!r}")
    return flatten(patch or {}, "the patch")
