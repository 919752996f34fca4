"""A rule's source and the names visible in it."""

import ast
import builtins
from collections import ChainMap
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

from meeplegym.envs.compiler.emitter import Variable
from meeplegym.envs.compiler.sources import definition
from meeplegym.envs.compiler.values import CompileError, Static, Value


@cache
def assigned_names(function: Any) -> frozenset[str]:
    names = (node for node in ast.walk(definition(function)) if isinstance(node, ast.Name))
    return frozenset(name.id for name in names if isinstance(name.ctx, ast.Store))


@dataclass
class Scope:
    """One function body, or one generator being written out inside its caller's loop."""

    function: Any
    on_return: Callable[[Value], None]
    on_yield: Callable[[Value], None] | None = None
    variables: ChainMap[str, Variable | Value] = field(default_factory=ChainMap)
    loops: list[tuple[str, str]] = field(default_factory=list)
    """The labels that `continue` and `break` jump to."""

    def nested(self) -> "Scope":
        return replace(self, variables=self.variables.new_child())

    def where(self, line: int) -> str:
        path = Path(self.function.__code__.co_filename)
        return f"{path.parent.name}/{path.name}:{line} in {self.function.__name__}"

    def look_up(self, name: str) -> Value:
        if name in self.variables:
            variable = self.variables[name]
            return variable.get() if isinstance(variable, Variable) else variable
        code = self.function.__code__
        if name in code.co_freevars:
            return Static(self.function.__closure__[code.co_freevars.index(name)].cell_contents)
        if name in code.co_varnames or name in code.co_cellvars:
            raise CompileError(f"{name} is read before it is assigned")
        for namespace in (self.function.__globals__, vars(builtins)):
            if name in namespace:
                return Static(namespace[name])
        raise CompileError(f"{name} is not defined")
