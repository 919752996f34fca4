"""Translates statements."""

import ast
from collections.abc import Callable
from typing import Any

from meeplegym.envs.compiler import arithmetic
from meeplegym.envs.compiler.emitter import Variable
from meeplegym.envs.compiler.iteration import Iteration
from meeplegym.envs.compiler.scope import Scope, assigned_names
from meeplegym.envs.compiler.sources import definition
from meeplegym.envs.compiler.values import CompileError, Group, Place, Static, Value, describe
from meeplegym.envs.core.piles import Pile
from meeplegym.envs.core.records import Array, Struct


class Statements(Iteration):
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
            outer, self.where = self.where, self.scope.where(statement.lineno)
            self._statement(statement)
            self.where = outer

    def _statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Expr(value=ast.Yield(value=ast.expr() as item)) if self.scope.on_yield:
                self.scope.on_yield(self.value(item))
            case ast.Expr(value=ast.YieldFrom(value=items)) if self.scope.on_yield:
                self.loop(items)(self.scope.on_yield)
            case ast.Expr():
                self.value(node.value)
            case ast.Assign():
                value = self.value(node.value)
                for target in node.targets:
                    self.assign(target, value)
            case ast.AnnAssign(value=ast.expr() as initial):
                value = self.value(initial)
                real = ast.unparse(node.annotation) == "float"
                self.assign(node.target, self.exact_real(value) if real else value)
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
            local = self.scope.local(target.id)
            if fresh and isinstance(value, Static) and not isinstance(value.value, int | float):
                local.binding = value
            else:
                variable, value = local.binding, self.runtime(value)
                retyped = fresh or target.id == "_"
                if not isinstance(variable, Variable) or (retyped and variable.shape != value):
                    variable = local.binding = Variable(self)
                variable.set(value)
            self.note(local, writes=True, binding=local.binding)
        elif isinstance(target, ast.Tuple):
            for part, item in zip(target.elts, self._unpack(value, len(target.elts)), strict=True):
                if isinstance(item, Place) and not isinstance(part, ast.Name | ast.Tuple):
                    raise CompileError("records cannot be stored or swapped by tuple assignment")
                self.assign(part, item, fresh)
        else:
            self._accessors(target)[1](value)

    def _unpack(self, value: Value, count: int) -> list[Value]:
        if isinstance(value, Static):
            items: list[Value] = list(map(Static, value.value))
        elif isinstance(value, Group):
            items = list(value.items)
        elif isinstance(value, Place) and isinstance(value.kind, Array):
            items = [self.subscript(value, Static(index)) for index in range(value.kind.length)]
        elif isinstance(value, Place) and (names := _named_fields(value)):
            items = [self.attribute(value, name) for name in names]
        else:
            raise CompileError(f"cannot unpack {describe(value)}: index it")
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
            place = self.indexed(owner, self.value(target.slice))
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

        self.loop(node.iter)(visit)
        self.block(node.orelse)
        self.start(after)


def _named_fields(row: Place) -> list[str]:
    """The fields of a named tuple in a constant table."""
    kind = row.kind
    named = row.python is tuple and isinstance(kind, Struct) and not issubclass(kind.cls, Pile)
    return list(kind.fields) if named and isinstance(kind, Struct) else []
