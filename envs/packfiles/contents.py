"""Lists the sheets of a pack, whether it is a folder or a workbook."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from meeplegym.envs.core.packs.source import Findings, refusal
from meeplegym.envs.core.packs.spelling import keyword
from meeplegym.envs.packfiles.csv_file import read_csv
from meeplegym.envs.packfiles.sheet import Sheet
from meeplegym.envs.packfiles.workbook import Workbook

HEAD_FILE = "pack.toml"
_TEXT = (".csv", ".tsv", ".txt")
_WORKBOOKS = (".xlsx", ".xlsm")
_OTHER_SPREADSHEETS = (".xls", ".xlsb", ".ods", ".numbers")


@dataclass(frozen=True)
class Part:
    """A file or a worksheet, not yet read."""

    name: str
    where: str
    read: Callable[[str, Findings, str | None], Sheet]
    """Takes the key column's name, the findings and the pack's encoding."""


def list_parts(path: Path) -> tuple[Path | None, list[Part]]:
    """The pack's pack.toml, if it has one, and its sheets."""
    suffix = path.suffix.lower()
    if path.is_dir():
        return _list_folder(path)
    if not path.exists():
        raise refusal(path, "there is no such folder or workbook")
    if path.name.lower() == HEAD_FILE:
        return _list_folder(path.parent)
    if suffix in _WORKBOOKS:
        return None, _list_workbook(path)
    if suffix in _OTHER_SPREADSHEETS:
        raise refusal(path, "save it as .xlsx, the one kind of workbook that is read")
    raise refusal(path, f"a pack is an .xlsx workbook, or a folder with {HEAD_FILE} and CSV files")


def _list_folder(folder: Path) -> tuple[Path | None, list[Part]]:
    head, parts = None, []
    for file in sorted(folder.iterdir()):
        suffix = file.suffix.lower()
        if file.name.startswith((".", "~")) or file.is_dir():
            continue
        # Google Sheets saves a sheet as "Workbook - sheet.csv".
        name = keyword(file.stem.rpartition(" - ")[2])
        if file.name.lower() == HEAD_FILE:
            head = file
        elif suffix in _TEXT:
            parts.append(Part(name, str(file), partial(read_csv, file)))
        elif suffix in _WORKBOOKS + _OTHER_SPREADSHEETS:
            parts.append(Part(name, str(file), partial(_refuse_workbook, file)))
    return head, parts


def _refuse_workbook(file: Path, *_: object) -> Sheet:
    raise refusal(file, "a folder's tables are CSV files: save it as CSV, or use it as the pack")


def _list_workbook(path: Path) -> list[Part]:
    book = Workbook(path)

    def read(title: str, *_: object) -> Sheet:
        return book.read(title)

    return [Part(keyword(title), book.place(title), partial(read, title)) for title in book.titles]
