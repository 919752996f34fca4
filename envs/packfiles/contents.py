"""Lists the sheets of a pack, whether it is a folder, a zipped folder or a workbook."""

import re
import zipfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath

from meeplegym.envs.core.packs.source import Findings, refusal
from meeplegym.envs.packfiles.csv_file import read_csv
from meeplegym.envs.packfiles.sheet import Sheet
from meeplegym.envs.packfiles.text_file import File, read_archive, read_bytes
from meeplegym.envs.packfiles.workbook import Workbook

HEAD_FILE = "pack.toml"
TEXT = (".csv", ".tsv", ".txt")
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_HEAD = re.compile(r"(?![._~])(.*- ?)?pack( ?-.*\d)?\.(toml|csv|tsv)", re.IGNORECASE)


@dataclass(frozen=True)
class Part:
    """A file or a worksheet, not yet read."""

    title: str
    where: str
    read: Callable[[str, Findings, str | None], Sheet]
    """Takes the key column's name, the findings and the pack's encoding."""


def list_parts(path: Path) -> tuple[File | None, list[Part]]:
    """The pack's pack.toml, if it has one, and its sheets."""
    if not path.exists():
        raise refusal(path, "there is no such folder or workbook")
    if path.is_dir() or path.name.lower() == HEAD_FILE:
        return _list_folder((path if path.is_dir() else path.parent).iterdir())
    if path.suffix.lower() == ".zip":
        return _list_folder(_zipped_folder(path))
    if path.suffix.lower() not in WORKBOOKS:
        kinds = f"a workbook ({' '.join(WORKBOOKS)}), or a folder or a .zip of CSV files"
        raise refusal(path, f"a pack is {kinds}: export it as one of these")
    book = Workbook(path)
    return None, [Part(t, f"{path}, sheet {t}", partial(book.read, t)) for t in book.sheets]


def _zipped_folder(path: Path) -> list[zipfile.Path]:
    """The files beside the pack's head, however deep that lies."""
    archive = read_archive(path, read_bytes(path))
    names = {name: PurePosixPath(name.replace("\\", "/")) for name in archive.namelist()}
    folders = {file.parent for file in names.values() if _HEAD.fullmatch(file.name)}
    tops = [folder for folder in folders if folders.isdisjoint(folder.parents)]
    if len(tops) > 1:
        raise refusal(path, f"holds {len(tops)} packs: zip one alone")
    return [zipfile.Path(archive, name) for name, file in names.items() if file.parent in tops]


def _list_folder(files: Iterable[File]) -> tuple[File | None, list[Part]]:
    head, parts = None, []
    for file in sorted(files, key=str):
        name = PurePosixPath(file.name.replace("\\", "/"))
        if name.name.startswith((".", "~")) or file.is_dir():
            continue
        if name.name.lower() == HEAD_FILE:
            head = file
        elif name.suffix.lower() in (*TEXT, *WORKBOOKS, ".numbers"):
            parts.append(Part(name.stem, str(file), partial(read_csv, file)))
    return head, parts
