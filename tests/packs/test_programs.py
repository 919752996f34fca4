"""Packs in the forms that spreadsheet programs save.

LibreOffice 7.4 wrote the files in libreoffice/. It opened an export of the duel's pack, was given
the changes in `EDITS`, a title row and formulas, and saved that in each form. In the workbooks,
two cards share a merged cell for their copies. In error.*, a formula divides by zero.
"""

import csv
import io
import random
import re
import shutil
import struct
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
NOTES = {
    "edited.xls": r"sheet cards: the formulas in \w3, \w9 hold 0",
    "csv_1252": "read as Windows-1252, as in 'épée'",
}


@pytest.mark.parametrize("name", ["edited.xlsx", "edited.ods", "edited.xls", "csv", "csv_1252"])
def test_an_export_that_was_edited_in_libreoffice(name, tmp_path):
    pack = load_noting(SAVED / name, NOTES[name]) if name in NOTES else load(SAVED / name)
    head = EXTENDS + "[settings]\nhealth = [7, 8]\nhand_size = 5"
    assert pack.hash == load(folder(tmp_path, EDITS, head)).hash


@pytest.mark.parametrize("name", ["error.xlsx", "error.ods"])
def test_a_failed_formula_is_refused_by_cell(name):
    (problem,) = problems(SAVED / name)
    assert problem.endswith("cards, row 8, column copies: holds the spreadsheet error #DIV/0!")


def xls_with(result, path):
    """Each formula's saved number and flags give way to these bytes."""
    formula = re.compile(rb"(\x06\0.\0.\0.\0.\0)\0{6}.\x40.", re.DOTALL)
    path.write_bytes(formula.sub(lambda m: m[1] + result, (SAVED / "edited.xls").read_bytes()))
    return path


@pytest.mark.parametrize(
    "result",
    [bytes(8) + b"\3", b"\3\0\0\0\0\0\xff\xff\0", b"\2\0\7\0\0\0\xff\xff\0"],
    ids=["0, to be calculated", "blank, as xlwt leaves it", "#DIV/0!"],
)
def test_an_xls_formula_without_a_result_is_refused_by_cell(result, tmp_path):
    found = problems(xls_with(result, tmp_path / "a.xls"))
    assert any("cards, row 8, column copies: is an error, or a formula" in line for line in found)


def xlsb(path, kind, value, row=1, column=1):
    """A pack whose jab has this record for its copies, laid out as [MS-XLSB] says."""

    def record(kind, body=b""):
        start = [kind] if kind < 128 else [kind % 128 + 128, kind // 128]
        return bytes([*start, len(body), *body])

    def text(words):
        return struct.pack("<I", len(words)) + words.encode("utf-16-le")

    def line(row, *words):
        cells = (record(6, struct.pack("<II", n, 0) + text(word)) for n, word in enumerate(words))
        return record(0, struct.pack("<I13x", row)) + b"".join(cells)

    copies = line(row) * (row > 1) + record(kind, struct.pack("<II", column, 0) + value)
    sheets = {
        "pack": line(0, "setting", "value") + line(1, "extends", "standard"),
        "cards": line(0, "id", "copies") + line(1, "jab") + copies,
    }
    entries = b"".join(record(156, bytes(8) + text(title) * 2) for title in sheets)
    link = '<Relationship Id="{0}" Target="worksheets/{0}.bin" Type="{1}"/>'
    kind_of_link = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"
    links = "".join(link.format(title, kind_of_link) for title in sheets)
    files = {
        "_rels/.rels": '<Relationships><Relationship Id="a" Target="xl/workbook.bin" Type="'
        + kind_of_link.replace("worksheet", "officeDocument")
        + '"/></Relationships>',
        "xl/workbook.bin": record(143) + entries + record(144) + record(132),
        "xl/_rels/workbook.bin.rels": f"<Relationships>{links}</Relationships>",
    }
    for title, rows in sheets.items():
        start = record(129) + record(148, bytes(16)) + record(145)
        files[f"xl/worksheets/{title}.bin"] = start + rows + record(146) + record(130)
    return zipped(path / "a.xlsb", files)


def test_an_xlsb_formula_gives_its_result_or_is_refused_by_cell(tmp_path):
    error, number, text_formula, number_formula, failed_formula = 3, 5, 8, 9, 11
    assert card(load(xlsb(tmp_path, number_formula, struct.pack("<d10x", 3))), "jab").copies == 3
    assert card(load(xlsb(tmp_path, number, bytes(8))), "jab").copies == 0
    load_noting(xlsb(tmp_path, number_formula, bytes(18)), "the formulas in B2 hold 0")
    for kind in (error, text_formula, failed_formula):
        (problem,) = problems(xlsb(tmp_path, kind, bytes(18)))
        assert "cards, row 2, column copies: is an error, or a formula" in problem
    assert "spans over" in problems(xlsb(tmp_path, number, bytes(8), 9999, 999))[0]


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
