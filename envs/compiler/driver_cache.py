"""Keeps numba's code in our cache folder.

numba's own cache watches only the file that defines a function, and trusts what it reads back.
"""

import pickle
import sys
from functools import lru_cache
from typing import Any

import numba
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from meeplegym.envs.compiler import cache
from meeplegym.envs.compiler.sources import fingerprint


@lru_cache
def _inputs(module: str) -> str | None:
    """A hash of what numba builds into a module's functions: code, and the globals' values."""
    modules, constants, package = [module], [], module.partition(".")[0]
    for name in modules:
        for key, value in vars(sys.modules[name]).items():
            if isinstance(value, int | float | tuple):
                constants.append((name, key, value))
            elif _is_built_in(value):
                home = value.__module__
                if home.partition(".")[0] == package and home not in modules:
                    modules.append(home)
    code = fingerprint(sys.modules[name].__file__ or "" for name in modules)
    return code and cache.digest(code, constants)


def _is_built_in(value: object) -> bool:
    """Whether numba compiles this into its users: a function of its own, a named tuple, an enum."""
    if isinstance(value, type):
        return issubclass(value, tuple | int)
    return type(value).__module__.startswith("numba.")


class DriverCache:
    """Stands in for the cache of a numba dispatcher."""

    cache_path = None

    def __init__(self, function: Any) -> None:
        self._function = function

    def _name(self, signature: Any, codegen: Any) -> str | None:
        module, name = self._function.__module__, self._function.__qualname__
        inputs, tools = _inputs(module), (sys.version, numba.__version__, codegen.magic_tuple())
        return inputs and f"{cache.digest(inputs, tools, module, name, signature)}.driver"

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        name = self._name(signature, context.codegen())
        stored = name and cache.read(name)
        return CompileResult._rebuild(context, *pickle.loads(stored)) if stored else None

    def save_overload(self, signature: Any, result: Any) -> None:
        if name := self._name(signature, result.codegen):
            cache.write(name, dumps(result._reduce()))

    def flush(self) -> None:
        """Nothing here can be stale."""
