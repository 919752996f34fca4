"""Packs in the forms that spreadsheet programs save.

LibreOffice 7.4 wrote the files in libreoffice/. It opened an export of the duel's pack, was given
the changes in `EDITS`, a title row and formulas, and saved that in each form. In the workbooks,
two cards share a merged cell for their copies. In error.*, a formula divides by zero.
"""

import csv
import io
import random
import shutil
from functools import cache
from pathlib import Path

import openpyxl
import pytest
from packs.samples import EXTENDS, card, folder, load, load_noting, problems, rewrite, zipped

import meeplegym as mg
from meeplegym.envs.core.packs.source import Findings, PackError
from meeplegym.envs.packfiles.export import export_pack
from meeplegym.envs.packfiles.loading import load_pack, read_pack
from meeplegym.envs.registry import find_game

from support.duel import GAME

SAVED = Path(__file__).with_name("libreoffice")
EDITS = """id,name,copies,kind,effect,removed
last_stand,,3,,,
salve,,3,,,
kick,Coup d'épée,2,attack,damage(4); heal(1),
knee,=Knee,0,attack,damage(1),yes
"""
NOTES = {"edited.xls": "reads as blank", "csv_1252": "read as Windows-1252, as in 'épée'"}


@pytest.mark.parametrize("name", ["edited.xlsx", "edited.ods", "edited.xls", "csv", "csv_1252"])
def test_an_export_that_was_edited_in_libreoffice(name, tmp_path):
    pack = load_noting(SAVED / name, NOTES[name]) if name in NOTES else load(SAVED / name)
    head = EXTENDS + "[settings]\nhealth = [7, 8]\nhand_size = 5"
    assert pack.hash == load(folder(tmp_path, EDITS, head)).hash


@pytest.mark.parametrize("name", ["error.xlsx", "error.ods"])
def test_a_failed_formula_is_refused_by_cell(name):
    (problem,) = problems(SAVED / name)
    assert problem.endswith("cards, row 8, column copies: holds the spreadsheet error #DIV/0!")


ROW = '<table:table-row table:number-rows-repeated="{}">{}</table:table-row></table:table>'
CELL = '<table:table-cell {} office:value-type="string"><text:p>id</text:p></table:table-cell>'


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (
            ROW.format(900_000, CELL.format('table:number-columns-repeated="100"')),
            "spans over 4,000,000 cells",
        ),
        (ROW.format(9000, CELL.format("").replace(">id<", f">{'a' * 2000}<")), "characters"),
        (ROW.format(1, '<table:table-cell table:formula="of:=1"/>'), "formula without a result"),
    ],
    ids=["repeats", "text", "formula"],
)
def test_an_ods_file_from_a_script(row, cause, tmp_path):
    path = Path(shutil.copy(SAVED / "edited.ods", tmp_path))
    header = b'<table:table table:name="cards"'
    rewrite(path, header, b'<table:table table:name="_old"')
    sheet = (
        header.decode() + ">" + ROW.format(1, CELL.format("")).removesuffix("</table:table>") + row
    )
    rewrite(path, b"</office:spreadsheet>", sheet.encode() + b"</office:spreadsheet>")
    assert cause in problems(path)[0]


@pytest.mark.parametrize("name", ["edited.ods", "edited.xls"])
def test_damage_never_crashes_the_reader(name, tmp_path):
    sound, rng, refused = (SAVED / name).read_bytes(), random.Random(0), 0
    for _ in range(60):
        (tmp_path / name).write_bytes(sound[: rng.randrange(len(sound))])
        try:
            pack = read_pack("duel", GAME.schema, tmp_path / name, Findings())
            assert card(pack, "kick").copies == 2
        except PackError:
            refused += 1
    assert refused > 30


@pytest.mark.parametrize("inside", ["", "mine/", "packs/mine/", "mine\\"])
def test_a_zipped_folder(inside, tmp_path):
    files = {f"{inside}pack.toml": EXTENDS, f"{inside}cards.csv": "id,copies\njab,1"}
    others = {"README.txt": "Mine", "__MACOSX/._pack.toml": "", f"{inside}old/pack.toml": ""}
    pack = load(zipped(tmp_path / "mine.zip", files | others))
    assert (pack.source.name, card(pack, "jab").copies) == ("mine", 1)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a/pack.toml": EXTENDS, "b/pack.toml": EXTENDS}, "holds 2 packs"),
        ({"cards.csv": "id"}, "has no pack.toml"),
        ({"pack.toml": EXTENDS, "cards.csv": "id,copies\njab,9"}, "a.zip/cards.csv, row 2"),
        ({"pack.toml": EXTENDS, "cards.csv": " " * (5 << 20)}, "a file has at most 4 MB"),
        ({"pack.toml": EXTENDS, "art.png": " " * (17 << 20)}, "unpacks to at most 16 MB"),
    ],
    ids=["two", "none", "cell", "file", "size"],
)
def test_a_bad_zip(files, cause, tmp_path):
    assert cause in problems(zipped(tmp_path / "a.zip", files))[0]


def as_files(sheets, name, title="", blank=""):
    files = {}
    for sheet, rows in sheets.items():
        text = io.StringIO()
        cells = ([blank if cell is None else cell for cell in row] for row in rows)
        csv.writer(text).writerows([[title], *cells])
        files[name.format(sheet)] = text.getvalue()
    return files


def in_folder(path, files):
    (path := path.with_suffix("")).mkdir()
    for name, text in files.items():
        (path / name).write_bytes(text.encode())
    return path


def numbers_workbook(path, sheets):
    book = openpyxl.Workbook()
    book.active.title = "Export Summary"
    book.active.append(["Numbers Sheet Name", "Numbers Table Name", "Excel Worksheet Name"])
    for title, rows in sheets.items():
        sheet = book.create_sheet(f"{title} - Table 1")
        for row in [["Table 1"], *rows]:
            sheet.append(row)
    book.save(path)
    return path


def strict(path):
    old, new = b"http://schemas.openxmlformats.org/", b"http://purl.oclc.org/ooxml/"
    rewrite(path, old + b"spreadsheetml/2006/main", new + b"spreadsheetml/main")
    return rewrite(
        path, old + b"officeDocument/2006/relationships", new + b"officeDocument/relationships"
    )


FORMS = {
    "Strict Open XML": lambda path, _: strict(path),
    "empty fill": lambda path, _: rewrite(path, b"</fills>", b"<fill/></fills>"),
    "Numbers' workbook": numbers_workbook,
    "Numbers' CSV": lambda path, s: in_folder(path, as_files(s, "{}-Table 1.csv", "Table 1")),
    "LibreOffice's CSV": lambda path, s: in_folder(path, as_files(s, "my-pack-{}.csv")),
    "dashes": lambda path, s: in_folder(path, as_files(s, "{}.csv", blank="-")),
    "zip": lambda path, s: zipped(path.with_suffix(".zip"), as_files(s, "a/Mine - {}.csv")),
}


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    @cache
    def export(game):
        path = tmp_path_factory.mktemp(game) / "pack.xlsx"
        export_pack(load_pack(game, find_game(game).schema), path)
        return path, {sheet.title: list(sheet.values) for sheet in openpyxl.load_workbook(path)}

    return export


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("game", mg.games())
def test_every_game_in_every_form(game, form, exported, tmp_path):
    (path, sheets), schema = exported(game), find_game(game).schema
    saved = FORMS[form](Path(shutil.copy(path, tmp_path)), sheets)
    assert load_pack(game, schema, saved).hash == load_pack(game, schema).hash
