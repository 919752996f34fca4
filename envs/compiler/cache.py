"""The folder of compiled code. A missing, damaged or unwritable file only makes a start slower."""

import contextlib
import hashlib
import os
import sys
import time
from functools import cache
from pathlib import Path

import platformdirs

from meeplegym.envs.core.files import write_atomically

_CHECKSUM_SIZE = hashlib.sha256().digest_size
_NAME_SIZE = 32
_SUFFIXES = ("code", "index", "driver")
_UNUSED_FOR = 30 * 24 * 3600


def cache_folder() -> Path:
    return Path(os.environ.get("MEEPLEGYM_CACHE") or platformdirs.user_cache_dir("meeplegym"))


def digest(*parts: object) -> str:
    return hashlib.sha256("\0".join(map(str, parts)).encode()).hexdigest()[:_NAME_SIZE]


def read(name: str) -> bytes | None:
    """A cached file, unless it is missing or damaged."""
    path = cache_folder() / name
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    with contextlib.suppress(OSError):
        os.utime(path)
    checksum, data = stored[:_CHECKSUM_SIZE], stored[_CHECKSUM_SIZE:]
    return data if _checksum(name, data) == checksum else None


def write(name: str, data: bytes) -> None:
    try:
        write_atomically(cache_folder() / name, _checksum(name, data) + data)
        _evict(cache_folder())
    except OSError as error:
        _warn(cache_folder(), error.strerror)


def _checksum(name: str, data: bytes) -> bytes:
    return hashlib.sha256(name.encode() + data).digest()


@cache
def _warn(folder: Path, cause: str) -> None:
    print(f"Cannot cache compiled code in {folder}: {cause}. Set MEEPLEGYM_CACHE.", file=sys.stderr)


@cache
def _evict(folder: Path) -> None:
    for suffix in _SUFFIXES:
        for path in folder.glob("[0-9a-f]" * _NAME_SIZE + f".{suffix}"):
            with contextlib.suppress(OSError):
                if path.stat().st_mtime < time.time() - _UNUSED_FOR:
                    path.unlink()
