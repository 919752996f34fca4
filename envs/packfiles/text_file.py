"""Reads a file's text, in whichever encoding it was saved."""

import codecs
import re
from pathlib import Path

from meeplegym.envs.core.packs.source import Findings, refusal
from meeplegym.envs.core.packs.spelling import quoted

MAX_FILE_MEGABYTES = 4
MEGABYTE = 1 << 20
ZIP_START, OLD_OFFICE_START = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SOME_UTF8 = re.compile(rb"[\xc2\xc3][\x80-\xbf]|\xe2\x80[\x80-\xbf]")
# Other scripts, read as Windows-1252, give runs of accented letters or signs inside words.
_NOT_WESTERN = re.compile(
    r"[^\x00-\x7f\xa0]{4}|[\xc0-\xff]{3}|\w[\xa1-\xac\xb1-\xb3\xb9-\xbf\u0192]\w"
)
_ADVICE = 'Save it as "CSV UTF-8", or name its encoding in pack.toml, as in encoding = "cp1251"'


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_MEGABYTES * MEGABYTE + 1)
    except (OSError, ValueError) as error:
        raise refusal(path, f"cannot be read: {getattr(error, 'strerror', error)}") from None
    if len(data) > MAX_FILE_MEGABYTES * MEGABYTE:
        raise refusal(path, f"a file has at most {MAX_FILE_MEGABYTES} MB")
    return data


def read_text(path: Path, findings: Findings, legacy: str | None = None) -> str:
    """With Unix line ends. `legacy` is the encoding to use if the file is not Unicode."""
    data = read_bytes(path)
    if data.startswith((ZIP_START, OLD_OFFICE_START)):
        raise refusal(path, "is a workbook, not text: give it the ending .xlsx, or save it as CSV")
    encoding = _unicode_encoding(data)
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeError as error:
        if encoding:
            raise refusal(path, f"is damaged: it starts as {encoding}, but {error}") from None
        text = _decode_legacy(path, data, legacy, findings)
    text = re.sub(r"\r+\n|\r", "\n", text.replace("\0", ""))
    # What is left of a code block, when the text was copied from a page.
    return re.sub(r"\A```\w*$|^```\s*\Z", "", text, flags=re.MULTILINE)


def _unicode_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    for start, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if data[start::2].count(0) > len(data) // 4:
            return encoding
    return None


def _decode_legacy(path: Path, data: bytes, named: str | None, findings: Findings) -> str:
    if named:
        try:
            return data.decode(named)
        except (LookupError, ValueError) as error:
            raise refusal(path, f"cannot be read as {quoted(named)}: {error}") from None
    text = data.decode("cp1252", errors="replace")
    if "\ufffd" in text or _NOT_WESTERN.search(text):
        raise refusal(path, f"is neither Unicode nor Windows-1252{_guess(data)}. {_ADVICE}")
    if _SOME_UTF8.search(data):
        raise refusal(path, f"mixes UTF-8 with another encoding. {_ADVICE}")
    sample = re.search(r"\w{0,20}[^\x00-\x7f]\w{0,20}", text)
    reading = quoted(sample[0] if sample else "")
    findings.note(str(path), "", f"is not Unicode, so was read as Windows-1252, as in {reading}")
    return text


def _guess(data: bytes) -> str:
    """Only a hint: a few short names are too little to tell code pages apart."""
    from charset_normalizer import from_bytes

    best = from_bytes(b" ".join(re.findall(rb"[\x80-\xff][^,;\t\r\n]*", data))).best()
    return f" (perhaps it is {best.encoding})" if best else ""
