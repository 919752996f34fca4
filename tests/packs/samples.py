"""Small packs for the duel game, written out as files."""

import warnings
import zipfile

import openpyxl
import pytest

from meeplegym.envs.core.packs.source import PackError
from meeplegym.envs.packfiles.loading import load_pack

from support.duel import GAME

HEAD = 'format = 1\ngame = "duel"\n[settings]\nhealth = [12, 13]\nhand_size = 3\nturn_limit = 30\n'
EXTENDS = 'extends = "standard"\n'


def folder(path, cards=None, head=HEAD, name="cards.csv"):
    path.mkdir(exist_ok=True)
    for file, data in (("pack.toml", head), (name, cards)):
        if data is not None:
            (path / file).write_bytes(data.encode() if isinstance(data, str) else data)
    return path


def workbook(path, edit=lambda book: None, **sheets):
    """An extension of the standard pack."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in {"pack": [("setting", "value"), ("extends", "standard")], **sheets}.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    edit(book)
    book.save(path / "pack.xlsx")
    return path / "pack.xlsx"


def rewrite(path, old, new):
    """Change a workbook's XML, for what openpyxl cannot write."""
    with zipfile.ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert any(old in data for data in files.values())
    return zipped(path, {name: data.replace(old, new) for name, data in files.items()})


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


def load(content=None, patch=None):
    """Fails on a note."""
    with warnings.catch_warnings(action="error"):
        return load_pack("duel", GAME.schema, content, patch)


def load_noting(content, note):
    with pytest.warns(UserWarning, match=note):
        return load_pack("duel", GAME.schema, content)


def problems(content=None, patch=None):
    with pytest.raises(PackError) as refused:
        load(content, patch)
    return [str(problem) for problem in refused.value.problems]


def card(pack, id_):
    return pack.rows["cards"][pack.ids["cards"][id_]]
