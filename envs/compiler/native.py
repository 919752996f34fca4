"""Turns entry points into machine code, keeps it in a cache on disk, and loads it."""

import json
import sys
import threading
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import llvmlite

from meeplegym.envs.compiler import cache
from meeplegym.envs.compiler.faults import Faults
from meeplegym.envs.compiler.program import Entry, translate
from meeplegym.envs.compiler.sources import files_behind, fingerprint
from meeplegym.envs.compiler.targets import host

_LLVM_LOCK = threading.Lock()


@dataclass(frozen=True)
class Library:
    addresses: dict[str, int]
    faults: Faults
    owner: object
    """Keeps the code in memory."""


def build(
    title: str, entries: Mapping[str, Entry], checked: bool, origins: Sequence[str] = ()
) -> Library:
    """Machine code is filed under the hash of its LLVM text, so it can never be stale.

    If `origins` names the modules that built the entries' constants, an index spares translating
    again until one of the files behind them, or behind the rules that were reached, changes.
    """
    with _LLVM_LOCK:
        target = f"{llvmlite.__version__} {host()} {checked}"
        names = [_name(part) for e in entries.values() for part in (e.function, *e.constants)]
        index_name = f"{cache.digest(target, sys.version, __file__, title, *entries, *names)}.index"
        index = json.loads(cache.read(index_name) or "null") if origins else None
        fresh = index and index["fingerprint"] == fingerprint(index["files"])
        code = cache.read(index["code"]) if index and fresh else None
        if not index or not code:
            module = translate(entries, checked)
            text = module.text()
            index = {"code": f"{cache.digest(target, text)}.code", "faults": asdict(module.faults)}
            code = cache.read(index["code"])
            if not code:
                print(f"Compiling {title}. Later runs load it from a cache.", file=sys.stderr)
                code = host().compile(text)
                cache.write(index["code"], code)
            if origins:
                files = files_behind([__name__, *origins, *module.reached])
                index |= {"files": files, "fingerprint": fingerprint(files)}
                if index["fingerprint"]:
                    cache.write(index_name, json.dumps(index).encode())
        engine = host().load(code)
        addresses = {name: engine.get_function_address(f"entry.{name}") for name in entries}
        return Library(addresses, Faults(**index["faults"]), engine)


def _name(constant: Any) -> str:
    """Tells apart the constants that one title may be built with."""
    if isinstance(constant, int | float | str | tuple):
        return repr(constant)
    named = constant if hasattr(constant, "__qualname__") else type(constant)
    return f"{named.__module__}.{named.__qualname__}"
