"""Turns entry points into machine code, keeps it in a cache on disk, and loads it."""

import contextlib
import hashlib
import json
import os
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import llvmlite
import llvmlite.binding as llvm
import platformdirs

from meeplegym.envs.core.compiler.program import Entry, translate
from meeplegym.envs.core.files import write_atomically

_LLVM_LOCK = threading.Lock()
_DIGEST_SIZE = hashlib.sha256().digest_size
_UNUSED_FOR = 30 * 24 * 3600


@dataclass(frozen=True)
class Library:
    addresses: dict[str, int]
    faults: list[str]
    owner: object
    """Keeps the code in memory."""


def cache_folder() -> Path:
    return Path(os.environ.get("MEEPLEGYM_CACHE") or platformdirs.user_cache_dir("meeplegym"))


def build(
    title: str, entries: Mapping[str, Entry], checked: bool, sources: Sequence[Path] = ()
) -> Library:
    """Machine code is filed under the hash of its LLVM text, so it can never be stale.

    If `sources` lists every file that the entries depend on, their hash is a short cut to it.
    """
    with _LLVM_LOCK:
        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        machine = _machine()
        target = f"{llvmlite.__version__} {machine.triple} {_features()} {checked}"
        short_cut = _digest(target, title, *entries, *(path.read_text("utf-8") for path in sources))
        index = json.loads(_read(f"{short_cut}.index") or "null") if sources else None
        code = _read(index["code"]) if index else None
        if not index or not code:
            module = translate(entries, checked)
            text = module.text()
            index = {"code": f"{_digest(target, text)}.code", "faults": module.faults}
            code = _read(index["code"])
            if not code:
                print(f"Compiling {title}. Later runs load it from a cache.", file=sys.stderr)
                code = _compile(text, machine)
                _write(index["code"], code)
                _evict()
            if sources:
                _write(f"{short_cut}.index", json.dumps(index).encode())
        engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine, use_lmm=True)
        engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        engine.finalize_object()
        addresses = {name: engine.get_function_address(f"entry.{name}") for name in entries}
        return Library(addresses, index["faults"], engine)


def _features() -> str:
    try:
        return str(llvm.get_host_cpu_features().flatten())
    except RuntimeError:
        return ""


def _machine() -> Any:
    return llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(
        cpu=llvm.get_host_cpu_name(), features=_features(), reloc="pic", codemodel="small", jit=True
    )


def _compile(text: str, machine: Any) -> bytes:
    module = llvm.parse_assembly(text, llvm.create_context())
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    options = llvm.create_pipeline_tuning_options(speed_level=2)
    # Rules loop over a handful of items: vector code for that is larger and slower.
    options.loop_vectorization = options.loop_interleaving = False
    options.loop_unrolling = options.slp_vectorization = True
    passes = llvm.create_pass_builder(machine, options)
    passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))


def _digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:32]


def _read(name: str) -> bytes | None:
    """A cached file, unless it is missing or damaged."""
    path = cache_folder() / name
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    with contextlib.suppress(OSError):
        os.utime(path)
    checksum, data = stored[:_DIGEST_SIZE], stored[_DIGEST_SIZE:]
    return data if hashlib.sha256(data).digest() == checksum else None


def _write(name: str, data: bytes) -> None:
    try:
        write_atomically(cache_folder() / name, hashlib.sha256(data).digest() + data)
    except OSError as error:
        print(f"Cannot cache compiled code ({error}). Set MEEPLEGYM_CACHE.", file=sys.stderr)


def _evict() -> None:
    for pattern in ("*.code", "*.index"):
        for path in cache_folder().glob("[0-9a-f]" * 32 + pattern[1:]):
            with contextlib.suppress(OSError):
                if path.stat().st_mtime < time.time() - _UNUSED_FOR:
                    path.unlink()
