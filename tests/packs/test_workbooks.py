"""Workbooks as people keep them."""

import datetime
import random
import shutil
import zipfile
from pathlib import Path

import pytest
from packs.samples import card, load, load_noting, problems, rewrite, workbook

from meeplegym import InputError

HEADER = ("id", "name", "copies", "kind", "removed", "effect")
KICK = ("kick", "Kick", 2, "attack", False, "damage(4)")
FAR_CELL = b'<row r="1000000"><c r="CA1000000"><v>1</v></c></row>'


def kick_with(copies):
    return [HEADER, (*KICK[:2], copies, *KICK[3:])]


@pytest.mark.parametrize(
    "sheets",
    [
        {"cards": kick_with(2.0000000000000004)},
        {"cards": kick_with(" 2,0 ")},
        {" Cards ": [("My cards",), (), (None, *HEADER), (), (None, *KICK)]},
        {"Notes": [("id", "anything")], "cards": [HEADER[::-1], KICK[::-1]]},
    ],
)
def test_the_same_game_however_it_is_laid_out(sheets, tmp_path):
    clean = load(workbook(tmp_path, cards=[HEADER, KICK]))
    assert card(clean, "kick").copies == 2
    assert load(workbook(tmp_path, **sheets)).hash == clean.hash


def test_settings_have_a_sheet(tmp_path):
    rows = [("Setting", "Value", "Note"), ("Hand size", 5), ("health", "7 8"), ("turn_limit", None)]
    settings = load(workbook(tmp_path, settings=rows)).settings
    assert (settings.hand_size, settings.health, settings.turn_limit) == (5, (7, 8), 30)
    path = workbook(tmp_path, settings=[rows[0], ("hand_size", 99)])
    assert problems(path) == [
        f"{path}, sheet settings, row 2, setting hand_size: must be 1 to 8, not 99"
    ]


def test_a_formula_gives_its_saved_result(tmp_path):
    path = workbook(tmp_path, cards=kick_with("=1+2"))
    assert "row 2, column copies: is a formula without a result" in problems(path)[0]
    with zipfile.ZipFile(path) as archive:
        empty = b"<v />" if b"<v />" in archive.read("xl/worksheets/sheet2.xml") else b"<v></v>"
    assert card(load(rewrite(path, empty, b"<v>3</v>")), "kick").copies == 3


def test_the_zero_that_a_script_stores_for_a_formula_is_no_result(tmp_path):
    path = workbook(tmp_path, cards=kick_with(0))
    rewrite(path, b'<v>0</v></c><c r="D2', b'<f>1-1</f><v>0</v></c><c r="D2')
    assert "row 2, column copies: is a formula without a result" in problems(path)[0]
    assert card(load(rewrite(path, b'fullCalcOnLoad="1"', b"")), "kick").copies == 0


def test_a_spoilt_cell_in_a_column_of_ones_own_does_no_harm(tmp_path):
    path = workbook(tmp_path, cards=[(*HEADER, "#a", "#b"), (*KICK, "=1+1", "#REF!")])
    assert card(load(path), "kick").copies == 2


def test_a_merged_cell_counts_for_each_of_its_rows(tmp_path):
    rows = [HEADER, KICK, ("knee", "Knee", None, *KICK[3:])]
    path = workbook(tmp_path, lambda book: book["cards"].merge_cells("C2:C3"), cards=rows)
    assert card(load(path), "knee").copies == 2


def test_a_wrongly_stated_size_hides_no_row(tmp_path):
    path = rewrite(workbook(tmp_path, cards=[HEADER, KICK]), b'ref="A1:F2"', b'ref="A1:A1"')
    assert card(load(path), "kick").copies == 2


def test_what_is_left_out_is_noted(tmp_path):
    load_noting(workbook(tmp_path, cards=[HEADER, (*KICK, "hm")]), "column G: has no name")
    load_noting(workbook(tmp_path, Sums=[(1, 2)]), "sheet Sums: is not one of the game's tables")


@pytest.mark.parametrize(
    ("copies", "cause"),
    [(datetime.date(2024, 1, 2), "became the date"), ("#DIV/0!", "holds the spreadsheet error")],
)
def test_a_spoilt_cell(copies, cause, tmp_path):
    (problem,) = problems(workbook(tmp_path, cards=kick_with(copies)))
    assert f"pack.xlsx, sheet cards, row 2, column copies: {cause}" in problem


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"Kick", b" " * (17 << 20), "unpacks to at most 16 MB"),
        (b"</sheetData>", FAR_CELL + b"</sheetData>", "spans over 4,000,000 cells"),
        (b"</sheetData>", b'<row r="99999999999"/></sheetData>', "damaged"),
        (b"</sheetData>", b"", "damaged"),
    ],
    ids=["size", "far cell", "rows", "damage"],
)
def test_past_a_limit(old, new, cause, tmp_path):
    assert cause in problems(rewrite(workbook(tmp_path, cards=[HEADER, KICK]), old, new))[0]


def test_a_long_text_that_many_cells_share(tmp_path):
    path = Path(shutil.copy(Path(__file__).with_name("libreoffice") / "edited.xlsx", tmp_path))
    rewrite(path, b">attack<", b">" + b"a" * 3_000_000 + b"<")
    assert "holds at most 16,000,000 characters" in problems(path)[0]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.xlsx", b"", "is no workbook"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0", "has a password"),
        ("a.numbers", b"", "export it as one of these"),
        ("a.zip", b"", "is damaged"),
        ("cards.csv", b"", "a pack is a workbook"),
    ],
)
def test_other_files(name, data, cause, tmp_path):
    (tmp_path / name).write_bytes(data)
    assert cause in problems(tmp_path / name)[0]


def test_a_damaged_workbook_is_refused_or_read_rightly(tmp_path):
    path = workbook(tmp_path, cards=[HEADER, KICK])
    sound, expected, rng, refused = path.read_bytes(), load(path).hash, random.Random(0), 0
    for _ in range(150):
        data = bytearray(sound)
        data[rng.randrange(len(data))] ^= rng.randrange(1, 256)
        path.write_bytes(data)
        try:
            assert load(path).hash == expected
        except InputError:
            refused += 1
    assert refused > 50
