"""CSV files as people save them give the same game, or a message that names the cause."""

import codecs
from itertools import product

import pytest
from packs.samples import EXTENDS, HEAD, card, folder, load, load_noting, problems

from meeplegym.envs.packfiles.loading import load_pack

from support.duel import GAME

CLEAN = """id,name,copies,kind,removed,effect
jab,Café,4,attack,no,damage(2)
low_cut,Cut,3,attack,yes,"damage(3); damage(1, target=me)"
"""
SCRIPT = '"damage(3); damage(1, target=me)"'


def separated(separator):
    return CLEAN.replace(",", separator).replace(f"1{separator} target", "1, target")


SAME = {
    "semicolons": separated(";"),
    "tabs": separated("\t"),
    "tabs, unquoted": separated("\t").replace('"', ""),
    "declared separator": "sep=;\n" + separated(";"),
    "BOM": codecs.BOM_UTF8 + CLEAN.encode(),
    "UTF-16": separated("\t").replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian, unmarked": CLEAN.encode("utf-16-be"),
    "UTF-32": CLEAN.encode("utf-32"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "capitals": CLEAN.upper().replace("CAFÉ", "Café").replace(",CUT,", ",Cut,"),
    "spaces": CLEAN.replace(",", " , ").replace('"\n', '" \n'),
    "no-break spaces": CLEAN.replace("kind", "\xa0kind\xa0").replace("); ", ");\xa0"),
    "id in words": CLEAN.replace("low_cut", "Low Cut"),
    "reordered": "effect,kind,removed,copies,name,id\ndamage(2),attack,,4,Café,jab\n"
    f"{SCRIPT},attack,x,3,Cut,low_cut",
    "remarks": CLEAN.replace("id,", "Designer notes,#art,id,")
    .replace("\njab", "\nweak?,1,jab")
    .replace("\nlow", "\n,,low"),
    "empty rows": "\n,,,\n" + CLEAN.replace("\n", "\n,,,,,\n  \n"),
    "empty column": CLEAN.replace("\n", ",\n"),
    "title": "My cards; second draft,,,\n\n" + CLEAN,
    "comment row": CLEAN + "#old,Old,1,attack,,damage(9)\n",
    "repeated header": CLEAN + CLEAN.splitlines()[0],
    "decimal point": CLEAN.replace(",4,", ",4.0,").replace("damage(2)", "damage(2.0)"),
    "decimal comma": separated(";").replace(";4;", ";4,00;"),
    "exponent": CLEAN.replace(",4,", ",4.00E+00,"),
    "full width": CLEAN.replace(",4,attack", ",\uff14,\uff41ttack"),
    "TRUE": CLEAN.replace("yes", "TRUE").replace(",no,", ",FALSE,"),
    "WAHR": CLEAN.replace("yes", "WAHR").replace(",no,", ",0,"),
    "curly cell": CLEAN.replace(SCRIPT, f"\u201c{SCRIPT[1:-1]}\u201d"),
    "curly name in a script": CLEAN.replace("=me", "=\u2018me\u2019"),
    "script on two lines": CLEAN.replace("); ", ")\n"),
    "separate accent": CLEAN.replace("é", "e\u0301"),
    "dashes": CLEAN.replace(",no,", ",\u2013,") + "---,---,---,---,---,---\n",
    "code block": f"```csv\n{CLEAN}```\n",
}


@pytest.mark.parametrize("form", SAME)
def test_the_same_game_however_it_is_saved(form, tmp_path):
    pack = load(folder(tmp_path / "messy", SAME[form]))
    assert [(c.id, c.name, c.copies, c.removed) for c in pack.rows["cards"]] == [
        ("jab", "Café", 4, False),
        ("low_cut", "Cut", 3, True),
    ]
    assert pack.hash == load(folder(tmp_path / "clean", CLEAN)).hash


@pytest.mark.parametrize(
    "name",
    [
        *("Cards.CSV", "cards.tsv", "cards.txt", "cards (1).csv", "My game - cards.csv"),
        *("my-game-cards.csv", "pack-cards.csv", "cards-Table 1.csv", "Cards-Tabelle 1.csv"),
        *("cards-表1.csv", "Sheet 1-cards.csv", "cards - Sheet1.csv"),
    ],
)
def test_the_names_that_spreadsheets_give_files(name, tmp_path):
    assert card(load(folder(tmp_path, CLEAN, name=name)), "jab").copies == 4


@pytest.mark.parametrize("word", ["Удар", "龍の牙", "ضربة", "वार", "Ærø"])
def test_ids_and_names_in_any_script(word, tmp_path):
    pack = load(folder(tmp_path, CLEAN.replace("jab,Café", f"{word},{word}")))
    assert card(load(pack, {f"cards.{word}.copies": 1}), word.lower()).name == word


NOTED = {
    "read as Windows-1252, as in 'Café'": CLEAN.encode("cp1252"),
    "row 4: is a row of totals": CLEAN + "Total,,7,,,\n",
    "row 1, column artist: is not one of": CLEAN.replace("effect", "effect,Artist").replace(
        "(2)", "(2),Me"
    ),
    "row 1: is above the header": "Exported,2024-05-01\n" + CLEAN,
}


@pytest.mark.parametrize("note", NOTED)
def test_what_is_assumed_or_left_out_is_noted(note, tmp_path):
    pack = load_noting(folder(tmp_path / "messy", NOTED[note]), note)
    assert pack.hash == load(folder(tmp_path / "clean", CLEAN)).hash


REFUSED = {
    "row 1, column copys: unknown column. Did you mean 'copies'?": CLEAN.replace("copies", "Copys"),
    "column copies: appears a second time": CLEAN.replace("removed", "copies"),
    "row 3, column G: 'target=me)' is under no column name": CLEAN.replace('"', ""),
    "row 3: cannot be read": CLEAN.replace('me)"', "me)"),
    "row 1: is above the header, which is row 2": "hit,Hit,1,attack,,damage(1)\n" + CLEAN,
    "row 2, column copies: '1.000' could be a decimal": CLEAN.replace(",4,", ",1.000,"),
    "row 2, column copies: expected a whole number, found '2.5'": CLEAN.replace(",4,", ",2.5,"),
    "row 2, column copies: must be 0 to 4, not 5": CLEAN.replace(",4,", ",5,"),
    "row 2, column name: holds the spreadsheet error #REF!": CLEAN.replace("Café", "#REF!"),
    "row 2, column id: holds the spreadsheet error #N/A": CLEAN.replace("jab", "#N/A"),
    "row 2, column name: '\\x1b[1m' holds the control": CLEAN.replace("Café", "\x1b[1m"),
    "row 2, column removed: expected yes or no": CLEAN.replace(",no,", ",maybe,"),
    "row 3, column id: 'jab' is used twice": CLEAN.replace("low_cut", "JAB"),
    "row 2, column id: an id is a letter": CLEAN.replace("jab", "1st"),
    "cannot be read as Unicode or Windows-1252": CLEAN.replace("Café", "、").encode("shift_jis"),
    "cannot be read as Unicode": CLEAN.encode("utf-16")[:-1],
    "has no header row with a column id": CLEAN.replace("id,", "key,"),
    "is empty": "",
    "is a workbook, not text": b"PK\x03\x04",
    "a file has at most 4 MB": "x" * (5 << 20),
    "a sheet has at most 2000 rows": CLEAN + "a\n" * 2000,
    "and 200 columns": CLEAN + "," * 200 + "a",
    "cards has 17 rows and room for 16": CLEAN + "".join(f"c{n}\n" for n in range(15)),
    "a cell has at most 2000 characters": CLEAN.replace("Café", "a" * 2001),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_doubtful_file_is_refused_with_the_cause(message, tmp_path):
    found = problems(folder(tmp_path, REFUSED[message]))
    assert any(message in problem and "cards.csv" in problem for problem in found), found


SHORT_NAMES = {
    "cp1252": ["É", "Ærø", "Über", "5 €", "½", "Don\u2019t", "…", "ÀÉÎÕ"],
    "Windows-1251": ["Я", "Удар"],
    "cp1250": ["Łódź"],
    "mac_roman": ["Œil"],
    "mac_croatian": ["Šđ"],
    "koi8_t": ["Қ"],
    "ISO 8859-2": ["Łódź"],
    "cp874": ["ดาบ"],
    "shift-jis": ["火", "龍の牙", "★★★"],
    "euc_kr": ["검"],
}


@pytest.mark.filterwarnings("ignore:.*was read as Windows-1252")
@pytest.mark.parametrize("legacy", SHORT_NAMES)
def test_a_short_name_in_any_encoding(legacy, tmp_path):
    """Scores of likelihood misread these. A named encoding gives way to Unicode."""
    head = EXTENDS + ("" if legacy == "cp1252" else f'encoding = "{legacy}"')
    unicode = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
    for name, encoding, end in product(SHORT_NAMES[legacy], (legacy, *unicode), ("", "\n")):
        folder(tmp_path, f"{name}\nid,name\njab,{name}{end}".encode(encoding), head)
        assert card(load_pack("duel", GAME.schema, tmp_path), "jab").name == name, encoding


def test_the_note_shows_a_misread_name_and_the_cure(tmp_path):
    cards = CLEAN.replace("Café", "Удар").encode("cp1251")
    load_noting(folder(tmp_path, cards), "as in 'Óäàð'. If that is wrong, .* encoding = ")
    load_noting(folder(tmp_path, CLEAN.encode().replace(b"Cut", b"C\xf4te")), "'CafÃ©', 'Côte'")


@pytest.mark.parametrize("named", ["klingon", "ascii", "hex"])
def test_a_named_encoding_that_cannot_read_a_table(named, tmp_path):
    folder(tmp_path, CLEAN.encode("cp1252"), f'{EXTENDS}encoding = "{named}"')
    assert f"cannot be read as Unicode or '{named}'" in problems(tmp_path)[0]


def test_pack_toml_may_be_unicode_and_name_another_encoding(tmp_path):
    head = f'encoding = "cp1252"\nname = "Café"\n{EXTENDS}'
    assert load(folder(tmp_path, head=head)).source.name == "Café"


def test_a_dash_is_a_blank_cell_unless_it_names_a_new_row(tmp_path):
    cards = "id,name,copies,kind,effect,forbidden\njab,-,1,-,-,-\nkick,-,2,attack,damage(1),-"
    pack = load(folder(tmp_path, cards, EXTENDS))
    assert (card(pack, "jab").name, card(pack, "jab").effect) == ("Jab", card(load(), "jab").effect)
    assert (card(pack, "kick").name, card(pack, "kick").forbidden) == ("-", ())


def test_a_decimal_comma_in_a_list_is_ambiguous(tmp_path):
    folder(tmp_path, "setting;value\nhealth;12,0\n", EXTENDS, "settings.csv")
    assert "could be a decimal or another item" in problems(tmp_path)[0]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("card.csv", "Did you mean 'cards'?"),
        ("new.csv", "unknown table"),
        ("mine-card.csv", "unknown table"),
    ],
)
def test_a_table_is_never_passed_over(name, message, tmp_path):
    assert message in problems(folder(tmp_path, CLEAN, EXTENDS, name))[0]


@pytest.mark.parametrize("start", [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"])
@pytest.mark.parametrize("name", ["cards.xlsx", "mine-cards.csv"])
def test_a_workbook_is_no_table_of_a_folder(name, start, tmp_path):
    assert "save it as CSV" in problems(folder(tmp_path, start, EXTENDS, name))[0]


def test_a_file_that_only_sounds_like_a_table_is_noted(tmp_path):
    load_noting(folder(tmp_path, "Have fun", EXTENDS, "starter-pack.txt"), "is not one of the")


def test_two_files_for_one_table(tmp_path):
    assert "second table" in problems(folder(folder(tmp_path, CLEAN), CLEAN, name="cards.tsv"))[0]


def test_ones_own_files_may_lie_beside_the_tables(tmp_path):
    exported = ("mine-_ideas.csv", "notes-Table 1.csv", "_old-cards.csv")
    for name in (*exported, "_ideas.csv", "README.txt", "~$cards.xlsx", "._cards.csv", "art.png"):
        folder(tmp_path, CLEAN, EXTENDS, name)
    assert load(tmp_path).hash == load().hash


@pytest.mark.parametrize(
    "head",
    [
        HEAD.replace("\n", "\r\n").encode("utf-16"),
        HEAD.replace('"duel"', "\u201cDuel\u201d").replace(" = ", "\xa0= "),
        HEAD.replace("hand_size = 3", '"Hand size" = "3,0"').replace("settings", "Settings"),
        HEAD.replace("[12, 13]", '"12 13"').replace("30", "30.0"),
    ],
)
def test_pack_toml_as_people_save_it(head, tmp_path):
    assert load(folder(tmp_path, CLEAN, head)).settings == load().settings


@pytest.mark.parametrize(
    ("head", "message"),
    [
        (None, "has no pack.toml"),
        (HEAD.replace("= 1", "= 2"), "format is 2"),
        (HEAD.replace("duel", "chess"), "game is 'chess', not 'duel'"),
        ('extends = "mine"', "extends is 'mine'"),
        ('extend = "standard"\n' + HEAD, "Did you mean 'extends'?"),
        (HEAD + "hand_sise = 2", "Did you mean 'hand_size'?"),
        (HEAD + "Hand_Size = 2", "given twice"),
        (HEAD + "x = three", "'x = three'"),
        (HEAD + "x = " + "[" * 3000, "not valid TOML"),
        (HEAD.replace("= 30", "= 2024-01-01"), "setting turn_limit: expected a whole number"),
        (HEAD.replace("12, 13", "12"), "setting health: needs 2 items, not 1"),
    ],
)
def test_a_bad_pack_toml(head, message, tmp_path):
    assert message in problems(folder(tmp_path, CLEAN, head))[0]
