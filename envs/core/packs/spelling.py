"""The many ways in which people and spreadsheets spell one word, number or name."""

import re
import unicodedata
from decimal import Decimal

SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z_]+(/0)?[!?])|Err:\d+")
_LONGEST_QUOTED = 60
_MARKS = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff\ufe0f", "")
    | {"\u00d7": "*", "\u2264": "<=", "\u2265": ">=", "\u2260": "!=", "\u3001": ","}
)
_YES = ("true", "yes", "y", "x", "\u2713", "\u2714", "\u2611", "\u2705")
_NO = ("false", "no", "n", "\u2610")
# What spreadsheets write for TRUE and FALSE in other languages.
_TRUE = ("wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "prawda", "истина")
_FALSE = ("falsch", "faux", "falso", "onwaar", "fałsz", "ложь")
_TRUTH = dict.fromkeys(_YES + _TRUE, True) | dict.fromkeys(_NO + _FALSE, False)


def plain(text: str) -> str:
    """Lower case, without the typography of word processors and full-width keyboards."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_MARKS)
    return text.lower().strip()


def keyword(text: object) -> str:
    """The one spelling of an id, a column's name or a keyword: `Fire Bolt` is `fire_bolt`."""
    return re.sub(r"[\s-]+", "_", plain(str(text)).removesuffix(".").strip("'\" "))


def quoted(cell: object) -> str:
    """A cell as a message shows it."""
    text = str(cell)
    return repr(text if len(text) <= _LONGEST_QUOTED else text[:_LONGEST_QUOTED] + "...")


def read_number(cell: object) -> int:
    text = plain(str(cell))
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", text):
        raise ValueError(
            f"{quoted(cell)} could be a decimal or a number in the thousands: write plain digits"
        )
    if re.fullmatch(r"[+-]?\d{1,18}([.,]\d{0,18})?(e[+-]?0?\d)?", text):
        value = Decimal(text.replace(",", "."))
        if value == int(value):
            return int(value)
    raise ValueError(f"expected a whole number, found {quoted(cell)}")


def read_truth(cell: object) -> bool:
    word = re.sub(r"[.,]0+$", "", keyword(cell))
    if word in ("0", "1"):
        return word == "1"
    if word not in _TRUTH:
        raise ValueError(f"expected yes or no, found {quoted(cell)}")
    return _TRUTH[word]


def read_text(cell: object) -> str:
    """A name keeps its letters and marks, on one line."""
    if isinstance(cell, list | tuple | dict):
        raise ValueError(f"expected text, found {quoted(cell)}")
    text = " ".join(unicodedata.normalize("NFC", str(cell)).split())
    if SPREADSHEET_ERROR.fullmatch(text):
        raise ValueError(f"holds the spreadsheet error {text}")
    if odd := re.search(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", text):
        raise ValueError(f"{quoted(text)} holds the control character U+{ord(odd[0]):04X}")
    return text
