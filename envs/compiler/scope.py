"""A rule's source and the names visible in it."""

import ast
import builtins
from collections import ChainMap
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from meeplegym.envs.compiler.emitter import Variable
from meeplegym.envs.compiler.faults import Where, is_helper
from meeplegym.envs.compiler.flow import Step
from meeplegym.envs.compiler.sources import definition
from meeplegym.envs.compiler.values import CompileError, Static, Value


@cache
def assigned_names(function: Any) -> frozenset[str]:
    names = (node for node in ast.walk(definition(function)) if isinstance(node, ast.Name))
    return frozenset(name.id for name in names if isinstance(name.ctx, ast.Store))


@cache
def line_of(function: Any, line: int) -> Where:
    return Where.of(function.__module__, function.__code__.co_filename, line, function.__name__)


@dataclass(eq=False)
class Local:
    """A name that is assigned to. It has no value from `start` until then."""

    name: str
    start: Step
    binding: Variable | Value | None = None


@dataclass
class Scope:
    """One function body, or one generator being written out inside its caller's loop."""

    function: Any
    start: Step
    on_return: Callable[[Value], None]
    on_yield: Callable[[Value], None] | None = None
    caller: "Scope | None" = None
    """Where a generator is being written out."""
    variables: ChainMap[str, Local | Value] = field(default_factory=ChainMap)
    loops: list[tuple[str, str]] = field(default_factory=list)
    """The labels that `continue` and `break` jump to."""

    def nested(self, start: Step) -> "Scope":
        return replace(self, start=start, variables=self.variables.new_child())

    def within(self, function: Any) -> bool:
        return function is self.function or bool(self.caller and self.caller.within(function))

    @property
    def is_helper(self) -> bool:
        return is_helper(self.function.__module__)

    def where(self, line: int) -> Where:
        return self.start.where if self.caller and self.is_helper else line_of(self.function, line)

    def local(self, name: str) -> Local:
        found = self.variables.maps[0].setdefault(name, Local(name, self.start))
        assert isinstance(found, Local)
        return found

    def look_up(self, name: str) -> Local | Value:
        if name in self.variables:
            return self.variables[name]
        code = self.function.__code__
        if name in code.co_freevars:
            return Static(self.function.__closure__[code.co_freevars.index(name)].cell_contents)
        if name in code.co_varnames or name in code.co_cellvars:
            raise CompileError(f"{name} is read before it is assigned")
        for namespace in (self.function.__globals__, vars(builtins)):
            if name in namespace:
                return Static(namespace[name])
        raise CompileError(f"{name} is not defined")
