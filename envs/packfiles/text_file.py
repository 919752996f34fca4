"""Reads a file's bytes or its text, within the limits of size."""

import io
import math
import re
import zipfile
from pathlib import Path
from typing import TypeAlias

from charset_normalizer import from_bytes

from meeplegym.envs.core.packs.source import Findings, refusal
from meeplegym.envs.core.packs.spelling import quoted

File: TypeAlias = Path | zipfile.Path
MAX_FILE_MB, MAX_UNPACKED_MB, _MB = 4, 16, 1 << 20
ZIP_START, _XLS_START = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ADVICE = 'save it as UTF-8, or name the tables\' encoding in pack.toml, as in encoding = "cp1251"'


def read_bytes(path: File) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_MB * _MB + 1)
    except (OSError, ValueError) as error:
        raise refusal(path, f"cannot be read: {getattr(error, 'strerror', error)}") from None
    if len(data) > MAX_FILE_MB * _MB:
        raise refusal(path, f"a file has at most {MAX_FILE_MB} MB")
    return data


def read_archive(path: Path, data: bytes) -> zipfile.ZipFile:
    """A zipped folder or workbook, all of whose files are sound."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        is_small = sum(file.file_size for file in archive.infolist()) <= MAX_UNPACKED_MB * _MB
        if is_small and (spoilt := archive.testzip()):
            raise zipfile.BadZipFile(f"its part {quoted(spoilt)} is spoilt")
    except Exception as error:  # each kind of compression has its own
        raise refusal(path, f"is damaged, or has a password: {error}") from None
    if not is_small:
        raise refusal(path, f"a workbook or a zip unpacks to at most {MAX_UNPACKED_MB} MB")
    archive.filename = str(path)
    return archive


def read_text(path: File, findings: Findings, named: str | None = None) -> str:
    """With Unix line ends. `named` is the encoding to use if the file is not Unicode."""
    data = read_bytes(path)
    if data.startswith((ZIP_START, _XLS_START)):
        raise refusal(path, "is a workbook, not text: save it as CSV, or use it as the whole pack")
    # A few short names are too little to go by, so the library only tells which Unicode this is.
    # Its scores are not to rule out a reading, or to find UTF-16 in bytes that have no zeros.
    is_wide = data.count(0) > len(data) // 4
    allowed = ["utf_16", "utf_32", *(["utf_16_le", "utf_16_be"] if is_wide else ["utf_8"])]
    found = from_bytes(data, cp_isolation=allowed, threshold=math.inf, preemptive_behaviour=False)
    try:
        text = str(found[0]) if found else data.decode("utf_16" if is_wide else named or "cp1252")
    except (LookupError, ValueError):
        cause = f"cannot be read as Unicode or {quoted(named) if named else 'Windows-1252'}"
        raise refusal(path, f"{cause}: {_ADVICE}") from None
    text = re.sub(r"\r+\n|\r", "\n", text.replace("\0", ""))
    if not (found or named):
        words = ", ".join(map(quoted, re.findall(r"\w{0,20}[^\0-\x7f]\w{0,20}", text)[:3]))
        cause = f"is not Unicode, so was read as Windows-1252, as in {words}. If that is wrong"
        findings.note(str(path), "", f"{cause}, {_ADVICE}")
    # What is left of a code block, when the text was copied from a page.
    return re.sub(r"\A```\w*$|^```\s*\Z", "", text, flags=re.MULTILINE)
