"""`meeplegym content export|check|show`"""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from meeplegym.cli import output, shared
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.registry import find_game

if TYPE_CHECKING:
    from meeplegym.envs.core.packs.pack import Pack
    from meeplegym.envs.packfiles.showing import Shown

app = typer.Typer(help="Export, check and read packs of cards.", no_args_is_help=True)


def _load(game: str, content: Path | None, sets: list[str] | None, patch: Path | None) -> "Pack":
    from meeplegym.envs.packfiles.loading import load_pack

    return load_pack(game, find_game(game).schema, content, shared.patch_from(game, sets, patch))


@app.command()
def export(
    game: shared.Game,
    to: Annotated[Path, typer.Argument(metavar="DIR|FILE.xlsx", help="It must be new.")],
    blank: Annotated[
        bool, typer.Option("--blank", help="Write only headers, to extend the standard pack.")
    ] = False,
    content: shared.Content = None,
    sets: shared.Sets = None,
    patch: shared.Patch = None,
) -> None:
    """Write a pack for editing, as a folder of CSV files or as one workbook."""
    from meeplegym.envs.packfiles.export import export_pack

    if blank and (content or sets or patch):
        raise InputError("--blank writes no rows, so it takes no --content, --set or --patch")
    export_pack(_load(game, content, sets, patch), to, blank)
    print(f"Wrote {to}. Edit it, then play it with --content.")


@app.command()
def check(
    game: shared.Game,
    pack: Annotated[Path, typer.Argument(metavar="PACK", help="A folder, a zip or a workbook.")],
    sets: shared.Sets = None,
    patch: shared.Patch = None,
    as_json: shared.Json = False,
) -> None:
    """List every problem in a pack, or say how it differs from the standard one."""
    from meeplegym.envs.runtime.pack_check import check_pack, differences

    loaded, findings = check_pack(find_game(game), pack, shared.patch_from(game, sets, patch))
    changes = differences(loaded) if loaded else {}

    def show() -> None:
        for note in findings.notes:
            print(f"Note: {note}")
        for problem in findings.problems:
            print(problem)
        if loaded:
            print(f"{pack} is a valid pack for {game}, with the hash {loaded.hash}.")
            for kind, paths in changes.items():
                if paths:
                    print(f"{kind.capitalize()}: {', '.join(paths)}")
            if not any(changes.values()):
                print("It has the same rows and settings as the standard pack.")

    data = {
        "problems": list(map(asdict, findings.problems)),
        "notes": list(map(asdict, findings.notes)),
        "hash": loaded.hash if loaded else None,
    }
    output.deliver(data | changes, None, as_json, show)
    if count := len(findings.problems):
        raise InputError(f"{pack} has {count} problem{'s' * (count > 1)}")


@app.command()
def show(
    game: shared.Game,
    wanted: Annotated[
        str | None,
        typer.Argument(metavar="[ID]", help="A card's id or name, a table, or settings."),
    ] = None,
    content: shared.Content = None,
    sets: shared.Sets = None,
    patch: shared.Patch = None,
    as_json: shared.Json = False,
) -> None:
    """Print cards in plain words, with the paths that --set accepts."""
    from meeplegym.envs.packfiles import showing

    pack = _load(game, content, sets, patch)
    rows = {path: showing.show(pack, path) for path in showing.find(pack, wanted)}

    def print_rows() -> None:
        for path, cells in rows.items():
            _print_row(path, cells, brief=len(rows) > 1)

    output.deliver(rows, None, as_json, print_rows)


def _print_row(row: str, cells: dict[str, "Shown"], brief: bool) -> None:
    from meeplegym.envs.core.packs.values import cell_text

    is_card = f"{row}.id" in cells
    print(f"{cells[f'{row}.name']['value']} ({row})" if is_card else "Settings")
    for path, cell in cells.items():
        if "words" in cell:
            print(f"  {path.rpartition('.')[2].replace('_', ' ').capitalize()}: {cell['words']}")
    for path, cell in cells.items():
        if path in (f"{row}.id", f"{row}.name") or (brief and is_card and cell["is_default"]):
            continue
        print(f"    {path} = {' '.join(cell_text(cell['value']).splitlines())}")
        for part, number in cell.get("numbers", {}).items():
            print(f"    {part} = {number}")
    print()
