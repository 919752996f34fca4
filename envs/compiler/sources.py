"""The source files behind compiled code: their syntax, and what they import."""

import ast
import hashlib
import linecache
import sys
import time
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from importlib.util import resolve_name
from pathlib import Path
from types import ModuleType
from typing import Any

from meeplegym.envs.compiler.values import CompileError

_IMPORTED_AT = time.time()


@lru_cache(maxsize=256)
def _statements(source: str) -> list[ast.stmt]:
    """Every statement of a file, at any depth."""
    found: list[Any] = list(ast.parse(source).body)
    for node in found:
        for part in ("body", "orelse", "finalbody", "handlers", "cases"):
            found += getattr(node, part, [])
    return found


@lru_cache(maxsize=256)
def _definitions(source: str) -> dict[int, ast.FunctionDef]:
    """A file's functions, by the first line of each (decorators included)."""
    return {
        min([node.lineno, *(part.lineno for part in node.decorator_list)]): node
        for node in _statements(source)
        if isinstance(node, ast.FunctionDef)
    }


@cache
def definition(function: Any) -> ast.FunctionDef:
    code = getattr(function, "__code__", None)
    if code is None:
        name = getattr(function, "__qualname__", function)
        raise CompileError(f"`{name}` is not in the compiled subset of Python")
    source = "".join(linecache.getlines(code.co_filename, function.__globals__))
    node = _definitions(source).get(code.co_firstlineno)
    if node is None or node.name != code.co_name:
        raise CompileError(f"cannot find the source of {function.__qualname__}: use def, in a file")
    return node


def _imports(module: ModuleType) -> Iterator[str]:
    for node in _statements("".join(linecache.getlines(module.__file__ or ""))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            origin = resolve_name("." * node.level + (node.module or ""), module.__package__)
            yield from (origin, *(f"{origin}.{alias.name}" for alias in node.names))


def files_behind(modules: Iterable[str]) -> list[str]:
    """The files of some modules, and of all that they import from their own packages.

    A constant does not say where it was defined, so only imports lead to its file.
    """
    pending = list(set(modules))
    seen, packages, files = set(pending), {name.partition(".")[0] for name in pending}, []
    for name in pending:
        if file := getattr(sys.modules.get(name), "__file__", None):
            files.append(file)
            ours = {n for n in _imports(sys.modules[name]) if n.partition(".")[0] in packages}
            pending += ours - seen
            seen |= ours
    return sorted(files)


def fingerprint(files: Iterable[str]) -> str | None:
    """A hash of the files' contents, or None if they may differ from what was imported."""
    digest = hashlib.sha256()
    for path in map(Path, files):
        try:
            if path.stat().st_mtime > _IMPORTED_AT:
                return None
            digest.update(path.read_bytes() + b"\0")
        except OSError:
            return None
    return digest.hexdigest()
