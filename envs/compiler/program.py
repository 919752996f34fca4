"""Translates calls, and with them every rule that a set of entry points reaches.

A function is translated once for each combination of argument types that it is called with.
"""

import ast
import inspect
import sys
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache, partial
from itertools import compress, count
from typing import Any, NewType, get_args, get_origin

from meeplegym.envs.compiler import lifetimes
from meeplegym.envs.compiler.builtin_calls import (
    NOTHING,
    ON_ITERABLES,
    ON_VALUES,
    member,
    new_record,
)
from meeplegym.envs.compiler.faults import CAUSE_BITS, LocatedError, Where, is_helper
from meeplegym.envs.compiler.module import UNLIKELY, Module
from meeplegym.envs.compiler.scope import Scope, line_of
from meeplegym.envs.compiler.sources import definition
from meeplegym.envs.compiler.statements import Statements
from meeplegym.envs.compiler.values import (
    CompileError,
    Dispatch,
    Group,
    Method,
    Number,
    Place,
    Static,
    Value,
    describe,
    leaves,
    places,
    rebuilt,
)
from meeplegym.envs.core.bits import Bits
from meeplegym.envs.core.records import Record, Struct

_signature = cache(partial(inspect.signature, follow_wrapped=False))
_CALL_DEPTH = 1000
"""Python's own default limit."""
_TRANSLATION_DEPTH = 20_000


@dataclass(frozen=True)
class Entry:
    """`function(*constants, state, content, a, b, c) -> int`, called with five machine words.

    The function may leave out trailing integers. A fault is returned as a negative number.
    """

    function: Any
    constants: tuple[object, ...]
    state: type[Record]
    content: type[Record]

    @property
    def integers(self) -> int:
        return len(inspect.signature(self.function).parameters) - len(self.constants) - 2


def _declared(hint: Any) -> Value | None:
    """The type that an annotation fixes, if it fixes one."""
    if hint is None:
        return NOTHING
    if isinstance(hint, NewType):
        return _declared(hint.__supertype__)
    if hint is float:
        return Number("", real=True)
    if isinstance(hint, type) and issubclass(hint, int):
        return Number("")
    if get_origin(hint) is tuple:
        items = [_declared(argument) for argument in get_args(hint)]
        known = tuple(item for item in items if item is not None)
        return Group(known) if len(known) == len(items) else None
    return None


def _as_annotated(value: Value, hint: Any) -> Value:
    """A view of a frame as the plainer frame that a rule asks for, so that it is compiled once."""
    if isinstance(value, Place) and isinstance(value.kind, Struct) and isinstance(hint, type):
        wanted = getattr(hint, "_kind", None)
        if wanted and wanted.stored is value.kind.stored and issubclass(value.kind.cls, hint):
            return replace(value, kind=wanted)
    return value


class Function(Statements):
    def __init__(self, program: "Program", name: str) -> None:
        super().__init__(program.module, name)
        self.program = program
        self.result: Value | None = None
        self.finished = False
        self._last_rule: Where | None = None
        self.handed_back: list[bool] = []
        """For each record or array passed in, whether the result may point into it."""

    def translate(self, function: Any, parameters: dict[str, Value]) -> None:
        registers = (f"%a{number}" for number in count())
        received = {name: rebuilt(shape, registers) for name, shape in parameters.items()}
        self.result = _declared(_signature(function).return_annotation)
        scope = Scope(function, self.step(), on_return=self._return)
        self.where = scope.where(definition(function).lineno)
        try:
            self.function_body(scope, received)
            if self.result in (None, NOTHING):
                self._return(NOTHING)
            self.fault("the function ended without returning")
            lifetimes.settle(self)
        except LocatedError as error:
            if error.where.in_helper and not self.where.in_helper:
                raise LocatedError(self.where, error.cause) from error
            raise
        except Exception as error:  # a constant expression may raise anything
            # A helper fails when the rule that it calls takes or returns the wrong things.
            where = self._last_rule if self.where.in_helper else None
            raise LocatedError(where or self.where, error) from error
        given, returned = Group(tuple(received.values())), {root for root, _ in self.returned}
        self.handed_back = [bool(returned & {*self.flow.holders(p.root)}) for p in places(given)]
        arguments = [f"{leaf.type} {leaf.register}" for leaf in leaves(given)]
        depth = ["i64 %depth"] * self.module.checked
        self.define("internal", self.result_type, [*depth, *arguments])
        members = ["i32", *(leaf.type for leaf in leaves(self.result or NOTHING))]
        self.module.types.append(f"{self.result_type} = type {{{', '.join(members)}}}")
        self.finished = True

    def define(self, linkage: str, result: str, arguments: list[str]) -> None:
        head = f"define {linkage} {result} @{self.name}({', '.join(arguments)}) nounwind {{"
        self.module.definitions.append("\n".join([head, *self.body(), "}"]))

    def _return(self, value: Value) -> None:
        if not self.reachable:
            return
        value = self.runtime(value)
        self.result = self.result or value
        result = self.op(f"insertvalue {self.result_type} poison, i32 0, 0")
        for place, leaf in enumerate(leaves(self.conform(value, self.result)), start=1):
            if isinstance(leaf, Place):
                self.returned.append((leaf.root, self.where))
            item = f"{leaf.type} {leaf.register}"
            result = self.op(f"insertvalue {self.result_type} {result}, {item}, {place}")
        self.end_block(f"ret {self.result_type} {result}")

    def call_node(self, node: ast.Call) -> Value:
        callee = self.value(node.func)
        builtin = callee.value if isinstance(callee, Static) else None
        if builtin is bool and len(node.args) == 1 and not node.keywords:
            return self.call(callee, [self.condition(node.args[0])], {})
        if builtin not in ON_ITERABLES or (builtin in ON_VALUES and len(node.args) > 1):
            return self.call(callee, self.arguments(node.args), self.keywords(node))
        source = node.args[0]
        items = self.iterable(source, self.condition if builtin in (any, all) else None)
        if builtin is next and (not callable(items) or self.is_range(source)):
            raise CompileError("next() takes a generator")
        loop = items if callable(items) else partial(self.for_each_in, items)
        arguments = [self, loop, *self.arguments(node.args[1:])]
        return _built_in(builtin, ON_ITERABLES[builtin], arguments, self.keywords(node))

    def call(self, callee: Value, arguments: list[Value], keywords: dict[str, Value]) -> Value:
        if isinstance(callee, Method):
            return self.call(Static(callee.function), [callee.owner, *arguments], keywords)
        if isinstance(callee, Dispatch):
            # Inlining a whole table would make one huge function, which LLVM is slow to optimise.
            return self.switch(
                callee.key,
                callee.functions,
                lambda function: self.invoke(function, arguments, keywords, "noinline"),
            )
        if not isinstance(callee, Static):
            raise CompileError(f"cannot call {describe(callee)}")
        function = callee.value
        if function in ON_VALUES:
            return _built_in(function, ON_VALUES[function], [self, *arguments], keywords)
        only = arguments[0] if len(arguments) == 1 and not keywords else None
        if isinstance(function, NewType) and only:
            return only
        if isinstance(function, type) and issubclass(function, IntEnum) and only:
            if "_missing_" in vars(function):
                raise CompileError(f"{function.__name__} cannot define _missing_")
            return member(self, function, only)
        if isinstance(function, type) and issubclass(function, Bits) and only:
            return only
        if isinstance(function, type) and issubclass(function, Record) and not arguments:
            return new_record(self, function, keywords)
        return self.invoke(function, arguments, keywords)

    def bind(
        self, function: Any, arguments: list[Value], keywords: dict[str, Value]
    ) -> dict[str, Value]:
        definition(function)
        signature = _signature(function)
        given = signature.bind(*arguments, **keywords).arguments
        bound = {}
        for name, parameter in signature.parameters.items():
            value = given[name] if name in given else Static(parameter.default)
            if parameter.kind is parameter.VAR_KEYWORD:
                raise CompileError(f"{function.__name__} cannot take **{name}")
            if parameter.kind is parameter.VAR_POSITIONAL:
                bound[name] = self.runtime(Group(given.get(name, ())))
                continue
            if not isinstance(value, Static) or isinstance(value.value, int | float):
                value = self.runtime(value)
            value = _as_annotated(value, parameter.annotation)
            declared = _declared(parameter.annotation)
            bound[name] = self.conform(value, declared) if isinstance(declared, Number) else value
        return bound

    def invoke(
        self, function: Any, arguments: list[Value], keywords: dict[str, Value], hint: str = ""
    ) -> Value:
        if inspect.isfunction(function) and not is_helper(function.__module__):
            self._last_rule = line_of(function, function.__code__.co_firstlineno)
        if inspect.isgeneratorfunction(function):
            raise CompileError("a generator must be looped over where it is called")
        parameters = self.bind(function, arguments, keywords)
        callee = self.program.specialise(function, parameters)
        if callee.result is None and not callee.finished:
            raise CompileError("a recursive function must be annotated to return numbers or None")
        passed = Group(tuple(parameters.values()))
        operands = [*self._deeper(callee), *(f"{a.type} {a.register}" for a in leaves(passed))]
        returned = self.op(
            f"call {callee.result_type} @{callee.name}({', '.join(operands)}) {hint}"
        )
        members = (self.op(f"extractvalue {callee.result_type} {returned}, {n}") for n in count(1))
        roots = [place.root for place in places(passed)]
        for root in roots:
            self.note(root)
        if callee.can_fault or not callee.finished:
            fault = self.op(f"extractvalue {callee.result_type} {returned}, 0")
            with self.when(self.op(f"icmp ne i32 {fault}, 0"), UNLIKELY):
                ours = is_helper(function.__module__) and not self.where.in_helper
                self.pass_on_fault(self._at_this_line(fault) if ours else fault)
        result = rebuilt(callee.result or NOTHING, members)
        for place in places(result):
            sources = compress(roots, callee.handed_back) if callee.finished else roots
            self.derive(place.root, *sources)
        return result

    def _deeper(self, callee: "Function") -> list[str]:
        """Checked code counts calls, so that endless recursion is a fault and no crash."""
        if not self.module.checked:
            return []
        if not callee.finished:
            self.fault_if(self.op(f"icmp sge i64 %depth, {_CALL_DEPTH}"), "recursion is too deep")
        return [f"i64 {self.op('add i64 %depth, 1')}"]

    def _at_this_line(self, fault: str) -> str:
        located = self.op(f"or i32 {fault}, {self.module.faults.line(self.where)}")
        bare = self.op(f"icmp ult i32 {fault}, {1 << CAUSE_BITS}")
        return self.op(f"select i1 {bare}, i32 {located}, i32 {fault}")


def _built_in(
    function: Any, translator: Any, arguments: list[Any], keywords: dict[str, Value]
) -> Value:
    try:
        _signature(translator).bind(*arguments, **keywords)
    except TypeError:
        raise CompileError(
            f"compiled {function.__name__}() does not take these arguments"
        ) from None
    return translator(*arguments, **keywords) or NOTHING


class EntryPoint(Function):
    """The exported wrapper that turns machine words into an entry's arguments."""

    def export(self, entry: Entry) -> None:
        records: list[Value] = [
            Place(self.op("inttoptr i64 %a0 to ptr"), entry.state._kind),
            Place(self.op("inttoptr i64 %a1 to ptr"), entry.content._kind),
        ]
        integers = [Number(f"%a{2 + number}") for number in range(entry.integers)]
        result = self.invoke(
            entry.function, [*map(Static, entry.constants), *records, *integers], {}
        )
        self.end_block(f"ret i64 {0 if result == NOTHING else self.integer(result)}")
        self.define("", "i64", [f"i64 %a{number}" for number in range(5)])

    def _deeper(self, callee: Function) -> list[str]:
        return ["i64 0"] * self.module.checked

    def pass_on_fault(self, number: str) -> None:
        wide = self.op(f"zext i32 {number} to i64")
        self.end_block(f"ret i64 {self.op(f'sub i64 0, {wide}')}")


class Program:
    def __init__(self, checked: bool) -> None:
        self.module = Module(checked)
        self._functions: dict[tuple[object, ...], Function] = {}

    def specialise(self, function: Any, parameters: dict[str, Value]) -> Function:
        key = (function, *parameters.values())
        if key not in self._functions:
            name = function.__name__.encode("ascii", "ignore").decode()
            self._functions[key] = Function(self, f"rule.{name}.{len(self._functions)}")
            self._functions[key].translate(function, parameters)
        return self._functions[key]


def translate(entries: Mapping[str, Entry], checked: bool) -> Module:
    """With `checked`, indices, field widths and `assert` statements are tested at run time."""
    program = Program(checked)
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, _TRANSLATION_DEPTH))
    try:
        for name, entry in entries.items():
            EntryPoint(program, f"entry.{name}").export(entry)
    except LocatedError as error:
        raise CompileError(str(error)) from None  # the translator's own stack says nothing
    finally:
        sys.setrecursionlimit(limit)
    return program.module
