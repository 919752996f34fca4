"""Writing files so that neither a crash nor a second command leaves half of one, or a mixture."""

import os
import re
import uuid
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from meeplegym.envs.core.errors import InputError

Contents = bytes | str | Path
"""A path is a finished draft, which is moved."""
_LOCK = ".meeplegym.lock"
_DRAFT = re.compile(r"\.[0-9a-f]{32}\.tmp")


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Makes an error name the file, which a full disk's does not."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from None


def write_together(files: Iterable[tuple[Path, Contents]]) -> None:
    """No file takes its name until all are whole. They then take them in order."""
    with ExitStack() as drafts:
        moves = []
        for path, data in files:
            draft = data if isinstance(data, Path) else path.with_name(f".{uuid.uuid4().hex}.tmp")
            if not isinstance(data, Path):
                with writing(path):
                    path.parent.mkdir(parents=True, exist_ok=True)
                    drafts.callback(draft.unlink, missing_ok=True)
                    draft.write_bytes(data.encode() if isinstance(data, str) else data)
            moves.append((draft, path))
        for draft, path in moves:
            with writing(path):
                os.replace(draft, path)


def write_atomically(path: Path, data: bytes | str) -> None:
    write_together([(path, data)])


def write_new(path: Path, data: bytes | str) -> None:
    """Never in place of another file."""
    with _locked(path.with_name(f".{path.name}{_LOCK}"), path):
        if path.exists():
            raise InputError(f"{path} already exists: choose another name, or remove it")
        write_atomically(path, data)


@contextmanager
def _locked(file: Path, guarded: Path) -> Iterator[None]:
    """The system frees the lock of a process that is killed."""
    lock = FileLock(file, blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(
            f"another command is writing to {guarded}, so it is not an empty folder or a new "
            "file: choose another, or wait"
        ) from None
    try:
        yield
    finally:
        with suppress(OSError):  # Windows removes it on release
            file.unlink()
        lock.release()


@contextmanager
def held(folder: Path) -> Iterator[None]:
    """Keeps other commands out of a folder. One that is made here and stays empty is removed."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is not an empty folder, but a file: choose another")
    made = [path for path in (folder, *folder.parents) if not path.exists()]
    try:
        with _locked(folder / _LOCK, folder):
            for path in folder.iterdir():
                if _DRAFT.fullmatch(path.name):
                    path.unlink(missing_ok=True)
            yield
    finally:
        with suppress(OSError):
            for path in made:
                path.rmdir()


def names_in(folder: Path) -> set[str]:
    """What a folder holds, apart from its lock and the drafts of a command that was killed."""
    names = (path.name for path in folder.glob("*"))
    return {name for name in names if name != _LOCK and not _DRAFT.fullmatch(name)}


@contextmanager
def new_folder(folder: Path, leftovers: Iterable[str] = ()) -> Iterator[None]:
    """Holds a folder that has nothing in it but the `leftovers` of a run that stopped."""
    with held(folder):
        if names_in(folder) - set(leftovers):
            raise InputError(f"{folder} is not an empty folder: choose another, or remove it")
        yield
