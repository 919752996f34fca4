"""Translates statements and loops. A generator is written out inside the loop that reads it."""

import ast
import inspect
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from meeplegym.envs.compiler import arithmetic
from meeplegym.envs.compiler.emitter import Variable
from meeplegym.envs.compiler.expressions import Expressions, Visit
from meeplegym.envs.compiler.scope import Scope, assigned_names
from meeplegym.envs.compiler.sources import definition
from meeplegym.envs.compiler.values import (
    CompileError,
    Group,
    Method,
    Number,
    Place,
    Static,
    Value,
    describe,
)
from meeplegym.envs.core.records import Array, Struct


class Statements(Expressions):
    @abstractmethod
    def bind(
        self, function: Any, arguments: list[Value], keywords: dict[str, Value]
    ) -> dict[str, Value]: ...

    @contextmanager
    def inside(self, scope: Scope) -> Iterator[None]:
        outer, self.scope = self.scope, scope
        yield
        self.scope = outer

    def function_body(self, scope: Scope, parameters: dict[str, Value]) -> None:
        self.scope = scope
        self.module.reached.add(scope.function.__module__)
        for name, value in parameters.items():
            if name in assigned_names(scope.function):
                self.assign(ast.Name(name), value)
            else:
                scope.variables[name] = value
        self.block(definition(scope.function).body)

    def block(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            if not self.reachable:
                return
            self.where = self.scope.where(statement.lineno)
            self._statement(statement)

    def _statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Expr(value=ast.Yield(value=ast.expr() as item)) if self.scope.on_yield:
                self.scope.on_yield(self.value(item))
            case ast.Expr(value=ast.YieldFrom(value=items)) if self.scope.on_yield:
                self.for_each(items, self.scope.on_yield)
            case ast.Expr():
                self.value(node.value)
            case ast.Assign():
                value = self.value(node.value)
                for target in node.targets:
                    self.assign(target, value)
            case ast.AnnAssign(value=ast.expr() as initial):
                value = self.value(initial)
                real = ast.unparse(node.annotation) == "float"
                self.assign(node.target, self.real(value) if real else value)
            case ast.AugAssign():
                self._update(node)
            case ast.Return():
                self.scope.on_return(self.value(node.value) if node.value else Static(None))
            case ast.If():
                self._if(node)
            case ast.Match():
                self._match(node)
            case ast.While():
                self._while(node)
            case ast.For():
                self._for(node)
            case ast.Continue():
                self.jump(self.scope.loops[-1][0])
            case ast.Break():
                self.jump(self.scope.loops[-1][1])
            case ast.Raise(exc=ast.Call(args=[ast.Constant(value=str(message))])):
                self.fault(message)
            case ast.Assert():
                self._assert(node)
            case ast.Pass() | ast.AnnAssign():
                pass
            case _:
                first_line = ast.unparse(node).splitlines()[0]
                raise CompileError(f"`{first_line}` is not in the compiled subset of Python")

    def _assert(self, node: ast.Assert) -> None:
        if not self.module.checked:
            return
        holds, fails = self.label(), self.label()
        self.test(node.test, holds, fails)
        self.start(fails)
        named = node.msg.value if isinstance(node.msg, ast.Constant) else None
        self.fault(str(named or f"not true: {ast.unparse(node.test)}"))
        self.start(holds)

    # Assignment

    def assign(self, target: ast.expr, value: Value, fresh: bool = False) -> None:
        """A `fresh` name, such as a loop's variable, may change its type."""
        if isinstance(target, ast.Name):
            names = self.scope.variables.maps[0]
            if fresh and isinstance(value, Static) and not isinstance(value.value, int | float):
                names[target.id] = value
                return
            variable = names.get(target.id)
            value = self.runtime(value)
            retyped = fresh or target.id == "_"
            if not isinstance(variable, Variable) or (retyped and variable.shape != value):
                variable = names[target.id] = Variable(self)
            variable.set(value)
        elif isinstance(target, ast.Tuple):
            for part, item in zip(target.elts, self._unpack(value, len(target.elts)), strict=True):
                if isinstance(item, Place) and not isinstance(part, ast.Name | ast.Tuple):
                    raise CompileError("records cannot be stored or swapped by tuple assignment")
                self.assign(part, item, fresh)
        else:
            self._accessors(target)[1](value)

    def _unpack(self, value: Value, count: int) -> list[Value]:
        if isinstance(value, Place) and isinstance(value.kind, Struct):
            items = [self.attribute(value, name) for name in value.kind.fields]
        else:
            length = self.call(Static(len), [value], {})
            assert isinstance(length, Static)
            items = [self.subscript(value, Static(index)) for index in range(length.value)]
        if len(items) != count:
            raise CompileError(f"cannot unpack {describe(value)} into {count} names")
        return items

    def _accessors(self, target: ast.expr) -> tuple[Callable[[], Value], Callable[[Value], Any]]:
        """How to read and write a field or item, with its owner and index evaluated once."""
        if not isinstance(target, ast.Attribute | ast.Subscript):
            raise CompileError(f"cannot assign to `{ast.unparse(target)}`")
        owner = self.value(target.value)
        if not isinstance(owner, Place):
            raise CompileError(f"cannot change {describe(owner)}")
        if isinstance(target, ast.Attribute):
            if not isinstance(owner.kind, Struct) or target.attr not in owner.kind.fields:
                raise CompileError(f"{describe(owner)} has no field {target.attr!r}")
            place = self.field(owner, target.attr)
        elif isinstance(owner.kind, Array):
            place = self.item(owner, self.value(target.slice))
        else:
            index, setter = self.value(target.slice), self.attribute(owner, "__setitem__")
            return lambda: self.subscript(owner, index), lambda v: self.call(setter, [index, v], {})
        return lambda: self.load(place), lambda value: self.store(place, value)

    def _update(self, node: ast.AugAssign) -> None:
        op = type(node.op)
        if isinstance(node.target, ast.Name):
            old = self.value(node.target)
            self.assign(node.target, arithmetic.binary(self, op, old, self.value(node.value)))
        else:
            read, write = self._accessors(node.target)
            write(arithmetic.binary(self, op, read(), self.value(node.value)))

    # Branches

    def _if(self, node: ast.If) -> None:
        yes, no, after = self.label(), self.label(), self.label()
        self.test(node.test, yes, no)
        for label, statements in ((yes, node.body), (no, node.orelse)):
            self.start(label)
            self.block(statements)
            self.jump(after)
        self.start(after)

    def _match(self, node: ast.Match) -> None:
        subject, after = self.value(node.subject), self.label()
        for case in node.cases:
            matched, onward = self.label(), self.label()
            self._pattern(case.pattern, subject, matched)
            self.jump(onward)
            if self.start(matched) and case.guard:
                allowed = self.label()
                self.test(case.guard, allowed, onward)
                self.start(allowed)
            self.block(case.body)
            self.jump(after)
            self.start(onward)
        self.start(after)

    def _pattern(self, pattern: ast.pattern, subject: Value, matched: str) -> None:
        match pattern:
            case ast.MatchValue():
                onward = self.label()
                equal = arithmetic.compare(self, ast.Eq, subject, self.value(pattern.value))
                self.branch(equal, matched, onward)
                self.start(onward)
            case ast.MatchOr():
                for alternative in pattern.patterns:
                    self._pattern(alternative, subject, matched)
            case ast.MatchAs(pattern=None, name=None):
                self.jump(matched)
            case _:
                raise CompileError("a case may hold only constants, | and _")

    # Loops

    def _loop_body(self, statements: list[ast.stmt], after: str) -> None:
        onward = self.label()
        self.scope.loops.append((onward, after))
        self.block(statements)
        self.scope.loops.pop()
        self.start(onward)

    def _while(self, node: ast.While) -> None:
        head, body, exhausted, after = (self.label() for _ in range(4))
        self.start(head)
        self.test(node.test, body, exhausted)
        self.start(body)
        self._loop_body(node.body, after)
        self.loop_back(head)
        self.start(exhausted)
        self.block(node.orelse)
        self.start(after)

    def _for(self, node: ast.For) -> None:
        after = self.label()

        def visit(item: Value) -> None:
            self.assign(node.target, item, fresh=True)
            self._loop_body(node.body, after)

        self.for_each(node.iter, visit)
        self.block(node.orelse)
        self.start(after)

    def _here(self, visit: Visit) -> Visit:
        """Tie a loop's body to the present scope, wherever its items come from."""
        scope = self.scope

        def visit_here(item: Value) -> None:
            if self.reachable:
                with self.inside(scope):
                    visit(item)

        return visit_here

    def for_each(self, node: ast.expr, visit: Visit) -> None:
        visit = self._here(visit)
        if isinstance(node, ast.GeneratorExp):
            with self.inside(self.scope.nested()):
                self._comprehension(node.generators, node.elt, visit)
            return
        if not isinstance(node, ast.Call):
            self.for_each_in(self.value(node), visit)
            return
        callee = self.value(node.func)
        if callee == Static(enumerate):
            self._enumerate(node, visit)
            return
        if callee == Static(reversed):
            self._reversed(node.args[0], visit)
            return
        arguments = self.arguments(node.args)
        keywords = {str(keyword.arg): self.value(keyword.value) for keyword in node.keywords}
        if isinstance(callee, Method):
            arguments.insert(0, callee.owner)
            callee = Static(callee.function)
        if callee == Static(range):
            self._count(*_range_parts(arguments), visit)
        elif isinstance(callee, Static) and inspect.isgeneratorfunction(callee.value):
            self._generator(callee.value, self.bind(callee.value, arguments, keywords), visit)
        else:
            self.for_each_in(self.call(callee, arguments, keywords), visit)

    def for_each_in(self, sequence: Value, visit: Visit) -> None:
        visit = self._here(visit)
        if isinstance(sequence, Static) and isinstance(sequence.value, range):
            span = sequence.value
            self._count(Static(span.start), Static(span.stop), span.step, visit)
            return
        if isinstance(sequence, Static) and isinstance(sequence.value, Iterable):
            constants = tuple(sequence.value)
            numeric = constants and all(map(_is_numeric, constants))
            sequence = Static(constants) if numeric else Group(tuple(map(Static, constants)))
        if isinstance(sequence, Group) and not _all_numbers(self.runtime(sequence)):
            for item in sequence.items:
                visit(item)
            return
        place = self.in_memory(sequence)
        if isinstance(place.kind, Array):
            length = Static(place.kind.length)
            self._count(Static(0), length, 1, lambda i: visit(self.subscript(place, i)))
            return
        method = self.attribute(place, "__iter__")
        assert isinstance(method, Method)
        self._generator(method.function, self.bind(method.function, [place], {}), visit)

    def _count(self, start: Value, stop: Value, step: int, visit: Visit) -> None:
        head, body, after, counter = self.label(), self.label(), self.label(), Variable(self)
        counter.set(Number(self.integer(start)))
        self.start(head)
        index = counter.get()
        unfinished = arithmetic.compare(self, ast.Lt if step > 0 else ast.Gt, index, stop)
        self.branch(unfinished, body, after)
        self.start(body)
        visit(index)
        counter.set(Number(self.op(f"add nsw i64 {self.integer(index)}, {int(step)}")))
        self.loop_back(head)
        self.start(after)

    def _enumerate(self, node: ast.Call, visit: Visit) -> None:
        counter = Variable(self)
        start = [*node.args[1:], *(keyword.value for keyword in node.keywords)]
        counter.set(self.value(start[0]) if start else Static(0))

        def numbered(item: Value) -> None:
            index = counter.get()
            counter.set(arithmetic.binary(self, ast.Add, index, Static(1)))
            visit(Group((index, item)))

        self.for_each(node.args[0], numbered)

    def _reversed(self, node: ast.expr, visit: Visit) -> None:
        def before(value: Value) -> Value:
            return arithmetic.binary(self, ast.Sub, value, Static(1))

        if isinstance(node, ast.Call) and self.value(node.func) == Static(range):
            start, stop, step = _range_parts([self.value(argument) for argument in node.args])
            if step != 1:
                raise CompileError("a reversed range cannot have a step")
            self._count(before(stop), before(start), -1, visit)
            return
        sequence = self.value(node)
        if isinstance(sequence, Static):
            self.for_each_in(Static(tuple(sequence.value)[::-1]), visit)
            return
        last = before(self.call(Static(len), [sequence], {}))
        self._count(last, Static(-1), -1, lambda index: visit(self.subscript(sequence, index)))

    def _comprehension(self, clauses: list[ast.comprehension], item: ast.expr, to: Visit) -> None:
        if not clauses:
            to(self.value(item))
            return

        def visit(value: Value) -> None:
            skipped = self.label()
            self.assign(clauses[0].target, value, fresh=True)
            for condition in clauses[0].ifs:
                kept = self.label()
                self.test(condition, kept, skipped)
                self.start(kept)
            self._comprehension(clauses[1:], item, to)
            self.start(skipped)

        self.for_each(clauses[0].iter, visit)

    def _generator(self, function: Any, parameters: dict[str, Value], visit: Visit) -> None:
        after, where = self.label(), self.where

        def on_yield(item: Value) -> None:
            self.where = where
            visit(item)

        scope = Scope(function, on_return=lambda _: self.jump(after), on_yield=on_yield)
        with self.inside(scope):
            self.function_body(scope, parameters)
        self.where = where
        self.start(after)


def _range_parts(arguments: list[Value]) -> tuple[Value, Value, int]:
    match arguments:
        case [stop]:
            return Static(0), stop, 1
        case [start, stop]:
            return start, stop, 1
        case [start, stop, Static(value=int(step))]:
            return start, stop, step
    raise CompileError("a range needs a constant step")


def _is_numeric(value: object) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_numeric, value))
    return isinstance(value, int | float)


def _all_numbers(group: Value) -> bool:
    items = group.items if isinstance(group, Group) else ()
    return bool(items) and all(isinstance(item, Number) for item in items)
