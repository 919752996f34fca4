"""Everything that stands between a pack and a game played with it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from meeplegym.envs.core.errors import InputError
from meeplegym.envs.core.game import Game
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.source import Findings, PackError
from meeplegym.envs.core.packs.values import Cell, cell_of, leaves
from meeplegym.envs.packfiles.loading import load_pack, read_pack, standard_pack
from meeplegym.envs.runtime.setup import Setup


def check_pack(game: Game, path: Path, patch: Mapping[str, Any]) -> tuple[Pack | None, Findings]:
    """The pack, unless it has problems, and what was found. Nothing is compiled."""
    findings = Findings()
    try:
        pack = read_pack(game.name, game.schema, path, findings)
        pack = load_pack(game.name, game.schema, pack, patch)
    except PackError as error:
        findings.problems = error.problems
        return None, findings
    # A pack may suit only some set-ups, as when it has too few characters for five players.
    refusals: dict[str, InputError] = {}
    for name, options in game.setups.items():
        try:
            Setup(game, pack, **options)
        except InputError as error:
            refusals[name] = error
    if len(refusals) < len(game.setups):
        for name, refused in refusals.items():
            given = " ".join(f"{key}={value}" for key, value in game.setups[name].items())
            cause = f"cannot be played with {given or 'the default options'}: {refused}"
            findings.note(str(path), "", cause)
        return pack, findings
    first = next(iter(refusals.values()))
    if isinstance(first, PackError):
        findings.problems = first.problems
    else:
        findings.problem(str(path), "", str(first))
    return None, findings


def differences(pack: Pack) -> dict[str, list[str]]:
    """The paths of the rows added to the standard pack or left out, and of the cells changed."""
    ours = _cells(pack)
    standard = _cells(standard_pack(pack.source.game, pack.schema, pack.source.extends))
    return {
        "added": [row for row in ours if row not in standard],
        "changed": [
            f"{row}.{name}"
            for row, cells in ours.items()
            for name, cell in cells.items()
            if row in standard and cell != standard[row][name]
        ],
        "missing": [row for row in standard if row not in ours],
    }


def _cells(pack: Pack) -> dict[str, dict[str, Cell]]:
    return {
        owner: {path: cell_of(holder, name, pack) for path, holder, name in leaves(fields)}
        for owner, fields in pack.owners().items()
    }
