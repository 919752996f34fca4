"""Runs a Python file that the user named, such as a game or an agent of their own."""

import linecache
import sys
import traceback
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from importlib.util import decode_source, find_spec, module_from_spec
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from meeplegym.envs.core.errors import InputError


class Code(NamedTuple):
    path: str
    text: str


def read_code(path: Path, what: str) -> Code:
    try:
        return Code(str(path.resolve()), decode_source(path.read_bytes()))
    except OSError as error:
        raise InputError(f"cannot read the {what} {path}: {error.strerror}") from None
    except (SyntaxError, UnicodeDecodeError) as error:
        raise InputError(f"cannot read the {what} {path}: save it as UTF-8 ({error})") from None


def remember(code: Code) -> None:
    """Rules are compiled later, from this text, whatever has become of the file by then."""
    linecache.cache[code.path] = (0, None, code.text.splitlines(keepends=True), code.path)


def run_code(code: Code) -> ModuleType:
    remember(code)
    module = module_from_spec(ModuleSpec(_module_name(Path(code.path)), None, origin=code.path))
    module.__file__, sys.modules[module.__name__] = code.path, module
    with explained(code.path):
        exec(compile(code.text, code.path, "exec"), vars(module))
    return module


def _module_name(path: Path) -> str:
    """The file may import those beside it, and they it, unless its name is taken."""
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    if path.stem in sys.modules:
        holder = getattr(sys.modules[path.stem], "__file__", None)
    else:
        found = find_spec(path.stem) if path.stem.isidentifier() else None
        holder = found.origin if found else None
    return path.stem if holder == str(path) else f"_own_{zlib.crc32(bytes(path)):08x}"


@contextmanager
def explained(where: str) -> Iterator[None]:
    """An error in a user's module, with the last line of theirs that led to it."""
    try:
        yield
    except Exception as error:
        lines = [
            f" ({frame.f_code.co_filename}, line {line})"
            for frame, line in traceback.walk_tb(error.__traceback__)
            if frame.f_code.co_name == "<module>"
        ]
        cause = f"{type(error).__name__}: {error}{''.join(lines[-1:])}"
        raise InputError(f"cannot load {where}: {cause}") from error
