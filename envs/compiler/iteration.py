"""Translates what can be looped over. A generator is written out inside the loop that reads it."""

import ast
import inspect
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from meeplegym.envs.compiler import arithmetic
from meeplegym.envs.compiler.emitter import Variable
from meeplegym.envs.compiler.expressions import Expressions, Loop, Visit
from meeplegym.envs.compiler.scope import Scope
from meeplegym.envs.compiler.values import (
    CompileError,
    Group,
    Method,
    Number,
    Static,
    Value,
    describe,
)
from meeplegym.envs.core.records import Array

Evaluate = Callable[[ast.expr], Value]


class Iteration(Expressions):
    @abstractmethod
    def bind(
        self, function: Any, arguments: list[Value], keywords: dict[str, Value]
    ) -> dict[str, Value]: ...

    @abstractmethod
    def function_body(self, scope: Scope, parameters: dict[str, Value]) -> None: ...

    @abstractmethod
    def assign(self, target: ast.expr, value: Value, fresh: bool = False) -> None: ...

    @contextmanager
    def inside(self, scope: Scope) -> Iterator[None]:
        outer, self.scope = self.scope, scope
        yield
        self.scope = outer

    def _here(self, visit: Visit) -> Visit:
        """Tie a loop's body to the present scope and line, wherever its items come from."""
        scope, where = self.scope, self.where

        def visit_here(item: Value) -> None:
            if self.reachable:
                outer, self.where = self.where, where
                with self.inside(scope):
                    visit(item)
                self.where = outer

        return visit_here

    def loop(self, node: ast.expr) -> Loop:
        items = self.iterable(node)
        return items if callable(items) else partial(self.for_each_in, items)

    def iterable(self, node: ast.expr, evaluate: Evaluate | None = None) -> Loop | Value:
        """Evaluate as much as Python does before it asks for the first item.

        `evaluate` is for the items of a generator expression.
        """
        if isinstance(node, ast.GeneratorExp):
            first = self.loop(node.generators[0].iter)
            return partial(self._expression, self.scope, node, first, evaluate or self.value)
        if not isinstance(node, ast.Call):
            return self.value(node)
        callee = self.value(node.func)
        if callee == Static(enumerate):
            items = self.loop(node.args[0])
            start = _start(*self.arguments(node.args[1:]), **self.keywords(node))
            return partial(self._enumerate, items, Number(self.integer(start)))
        if callee == Static(reversed) and len(node.args) == 1 and not node.keywords:
            return self._reversed(node.args[0])
        arguments, keywords = self.arguments(node.args), self.keywords(node)
        if isinstance(callee, Method):
            arguments.insert(0, callee.owner)
            callee = Static(callee.function)
        if callee == Static(range) and not keywords:
            return partial(self._count, *_range_parts(arguments))
        if isinstance(callee, Static) and inspect.isgeneratorfunction(callee.value):
            parameters = self.bind(callee.value, arguments, keywords)
            return partial(self._generator, callee.value, parameters)
        return self.call(callee, arguments, keywords)

    def is_range(self, node: ast.expr) -> bool:
        named = isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func
        return bool(named and self.scope.look_up(named.id) == Static(range))

    def for_each_in(self, sequence: Value, visit: Visit) -> None:
        if isinstance(sequence, Static) and isinstance(sequence.value, range):
            span = sequence.value
            self._count(Static(span.start), Static(span.stop), span.step, visit)
            return
        if isinstance(sequence, Static) and isinstance(sequence.value, Iterator):
            raise CompileError("a global iterator is used up by a loop: make it a tuple")
        if isinstance(sequence, Static) and isinstance(sequence.value, Iterable):
            constants = tuple(sequence.value)
            numeric = constants and all(map(_is_numeric, constants))
            alike = numeric and len({getattr(row, "_fields", None) for row in constants}) == 1
            sequence = Static(constants) if alike else Group(tuple(map(Static, constants)))
        if isinstance(sequence, Group) and not _all_numbers(self.runtime(sequence)):
            for item in sequence.items:
                self._here(visit)(item)
            return
        place = self.in_memory(sequence)
        if isinstance(place.kind, Array):
            length = Static(place.kind.length)
            self._count(Static(0), length, 1, lambda i: visit(self.load(self.item(place, i))))
            return
        method = self.special(place, "__iter__")
        if not isinstance(method, Method) or not inspect.isgeneratorfunction(method.function):
            raise CompileError(
                f"cannot loop over {describe(place)}: it needs an __iter__ that yields"
            )
        self._generator(method.function, self.bind(method.function, [place], {}), visit)

    def _count(self, start: Value, stop: Value, step: int, visit: Visit) -> None:
        head, body, after, counter = self.label(), self.label(), self.label(), Variable(self)
        counter.set(Number(self.integer(start)))
        stop = Number(self.integer(stop))
        self.start(head)
        index = counter.get()
        unfinished = arithmetic.compare(self, ast.Lt if step > 0 else ast.Gt, index, stop)
        self.branch(unfinished, body, after)
        self.start(body)
        self._here(visit)(index)
        if self.module.checked and abs(step) > 1:
            counter.set(arithmetic.binary(self, ast.Add, index, Static(step)))
        else:
            counter.set(Number(self.op(f"add nsw i64 {self.integer(index)}, {int(step)}")))
        self.loop_back(head)
        self.start(after)

    def _enumerate(self, items: Loop, start: Value, visit: Visit) -> None:
        counter = Variable(self)
        counter.set(start)

        def numbered(item: Value) -> None:
            index = counter.get()
            counter.set(arithmetic.binary(self, ast.Add, index, Static(1)))
            visit(Group((index, item)))

        items(numbered)

    def _reversed(self, node: ast.expr) -> Loop:
        def before(value: Value) -> Value:
            return arithmetic.binary(self, ast.Sub, value, Static(1))

        if isinstance(node, ast.Call) and self.is_range(node) and not node.keywords:
            start, stop, step = _range_parts(self.arguments(node.args))
            if step != 1:
                raise CompileError("a reversed range cannot have a step")
            return partial(self._count, before(stop), before(start), -1)
        sequence = self.value(node)
        if isinstance(sequence, Static):
            return partial(self.for_each_in, Static(tuple(reversed(sequence.value))))
        if self.special(sequence, "__reversed__"):
            raise CompileError("reversed() cannot use a record's own __reversed__")
        last = before(self.call(Static(len), [sequence], {}))
        return lambda visit: self._count(
            last, Static(-1), -1, lambda index: visit(self.subscript(sequence, index))
        )

    def _expression(
        self, scope: Scope, node: ast.GeneratorExp, first: Loop, evaluate: Evaluate, visit: Visit
    ) -> None:
        visit = self._here(visit)

        def run(items: Loop, clause: ast.comprehension, *later: ast.comprehension) -> None:
            def step(item: Value) -> None:
                skipped = self.label()
                self.assign(clause.target, item, fresh=True)
                for condition in clause.ifs:
                    kept = self.label()
                    self.test(condition, kept, skipped)
                    self.start(kept)
                if self.reachable and later:
                    run(self.loop(later[0].iter), *later)
                elif self.reachable:
                    visit(evaluate(node.elt))
                self.start(skipped)

            items(self._here(step))

        with self.inside(scope.nested(self.step())):
            for clause in node.generators:
                for part in ast.walk(clause.target):
                    if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
                        self.scope.local(part.id)
            run(first, *node.generators)

    def _generator(self, function: Any, parameters: dict[str, Value], visit: Visit) -> None:
        if self.scope.within(function):
            raise CompileError("a generator cannot loop over itself")
        after, on_yield = self.label(), self._here(visit)
        scope = Scope(function, self.step(), lambda _: self.jump(after), on_yield, self.scope)
        with self.inside(scope):
            self.function_body(scope, parameters)
        self.start(after)


def _start(start: Value | None = None) -> Value:
    return start or Static(0)


def _range_parts(arguments: list[Value]) -> tuple[Value, Value, int]:
    match arguments:
        case [stop]:
            return Static(0), stop, 1
        case [start, stop]:
            return start, stop, 1
        case [start, stop, Static(value=int(step))] if step:
            return start, stop, step
    raise CompileError("a range needs a constant step that is not 0")


def _is_numeric(value: object) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_numeric, value))
    return isinstance(value, int | float)


def _all_numbers(group: Value) -> bool:
    items = group.items if isinstance(group, Group) else ()
    return bool(items) and all(isinstance(item, Number) for item in items)
