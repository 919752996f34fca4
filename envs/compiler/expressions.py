"""Translates expressions other than calls."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from types import FunctionType, MethodType

from meeplegym.envs.compiler import arithmetic
from meeplegym.envs.compiler.emitter import Emitter, Variable
from meeplegym.envs.compiler.scope import Scope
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
)
from meeplegym.envs.core.records import Array, Scalar, Struct

Visit = Callable[[Value], None]


class Expressions(Emitter, ABC):
    scope: Scope

    @abstractmethod
    def call_node(self, node: ast.Call) -> Value: ...

    @abstractmethod
    def call(self, callee: Value, arguments: list[Value], keywords: dict[str, Value]) -> Value: ...

    @abstractmethod
    def for_each(self, node: ast.expr, visit: Visit) -> None: ...

    @abstractmethod
    def for_each_in(self, sequence: Value, visit: Visit) -> None: ...

    def value(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant():
                return Static(node.value)
            case ast.Name():
                return self.scope.look_up(node.id)
            case ast.Attribute():
                return self.attribute(self.value(node.value), node.attr)
            case ast.Subscript():
                return self.subscript(self.value(node.value), self.value(node.slice))
            case ast.Call():
                return self.call_node(node)
            case ast.Tuple():
                items = tuple(map(self.value, node.elts))
                known = tuple(item.value for item in items if isinstance(item, Static))
                return Static(known) if len(known) == len(items) else Group(items)
            case ast.BinOp(left=ast.List(elts=[fill]), op=ast.Mult()):
                return self._local_list(self.value(fill), self.value(node.right))
            case ast.BinOp():
                left, right = self.value(node.left), self.value(node.right)
                return arithmetic.binary(self, type(node.op), left, right)
            case ast.UnaryOp(op=ast.USub()):
                return arithmetic.binary(self, ast.Mult, self.value(node.operand), Static(-1))
            case ast.UnaryOp(op=ast.Invert()):
                return arithmetic.binary(self, ast.Sub, Static(-1), self.value(node.operand))
            case ast.Compare(ops=[op], comparators=[right_node]):
                return self.boolean(self._compare(op, node.left, right_node))
            case ast.Compare() | ast.UnaryOp(op=ast.Not()):
                return self._select(node, ast.Constant(True), ast.Constant(False))
            case ast.BoolOp():
                return self._short_circuit(node)
            case ast.IfExp():
                return self._select(node.test, node.body, node.orelse)
        raise CompileError(f"`{ast.unparse(node)}` is not in the compiled subset of Python")

    def arguments(self, nodes: list[ast.expr]) -> list[Value]:
        values: list[Value] = []
        for node in nodes:
            if not isinstance(node, ast.Starred):
                values.append(self.value(node))
            elif isinstance(group := self.runtime(self.value(node.value)), Group):
                values += group.items
            else:
                raise CompileError("* takes only a tuple")
        return values

    def attribute(self, owner: Value, name: str) -> Value:
        if isinstance(owner, Static) and hasattr(owner.value, name):
            found = getattr(owner.value, name)
            if isinstance(found, MethodType):
                return Method(found.__func__, Static(found.__self__))
            if not (isinstance(owner.value, int) and callable(found)):
                return Static(found)
        if isinstance(owner, Place) and isinstance(owner.kind, Struct):
            if name in owner.kind.fields:
                return self.load(self.field(owner, name))
            member = getattr(owner.kind.cls, name, None)
            if isinstance(member, property):
                return self.call(Static(member.fget), [owner], {})
            if isinstance(member, FunctionType):
                return Method(member, owner)
        if name in ("bit_count", "bit_length"):
            return Method(getattr(int, name), owner)
        raise CompileError(f"{describe(owner)} has no attribute {name!r}")

    def subscript(self, owner: Value, index: Value) -> Value:
        if isinstance(owner, Static) and isinstance(index, Static):
            return Static(owner.value[index.value])
        if isinstance(owner, Group) and isinstance(index, Static):
            item: Value = owner.items[index.value]
            return item
        if isinstance(owner, Static) and isinstance(owner.value, Mapping):
            return self._look_up(owner.value, self.number(index))
        if isinstance(owner, Static) and any(map(callable, owner.value)):
            return Dispatch(dict(enumerate(owner.value)), self.number(index))
        place = self.in_memory(owner)
        if isinstance(place.kind, Array):
            return self.load(self.item(place, index))
        return self.call(self.attribute(place, "__getitem__"), [index], {})

    def in_memory(self, sequence: Value) -> Place:
        """Give a tuple an address, so that it can be indexed or looped over."""
        if isinstance(sequence, Place):
            return sequence
        if isinstance(sequence, Static) and isinstance(sequence.value, tuple):
            return self.module.table(sequence.value)
        if not isinstance(sequence, Group):
            raise CompileError(f"expected a record, array or tuple, found {describe(sequence)}")
        numbers = [self.number(item) for item in sequence.items]
        item = Scalar("d" if any(number.real for number in numbers) else "q")
        array = self.local(Array(item, len(numbers)))
        for index, number in enumerate(numbers):
            self.store(self.item(array, Static(index)), number)
        return array

    def _look_up(self, table: Mapping[int, object], key: Number) -> Value:
        if any(map(callable, table.values())):
            return Dispatch(table, key)
        return self.switch(key, table, lambda found: Static(found))

    def switch(
        self, key: Number, table: Mapping[int, object], case: Callable[[object], Value]
    ) -> Value:
        labels = {id(entry): (self.label(), entry) for entry in table.values()}
        missing, after, result = self.label(), self.label(), Variable(self)
        cases = " ".join(f"i64 {int(k)}, label %{labels[id(v)][0]}" for k, v in table.items())
        targets = [label for label, _ in labels.values()]
        self.end_block(f"switch i64 {key.register}, label %{missing} [{cases}]", missing, *targets)
        for label, entry in labels.values():
            self.start(label)
            result.set(case(entry))
            self.jump(after)
        self.start(missing)
        self.fault("a table has no entry for this key")
        self.start(after)
        return result.get()

    def _local_list(self, fill: Value, length: Value) -> Place:
        if not isinstance(length, Static):
            raise CompileError("a local list needs a constant length")
        array = self.local(Array(Scalar("d" if self.number(fill).real else "q"), length.value))
        if not isinstance(fill, Static) or fill.value != 0:
            self.for_each_in(
                Static(range(length.value)), lambda i: self.store(self.item(array, i), fill)
            )
        return array

    # Conditions

    def truth(self, value: Value) -> str:
        if isinstance(value, Static):
            return "true" if value.value else "false"
        if isinstance(value, Place):
            value = self.call(self.attribute(value, "__len__"), [], {})
        return arithmetic.compare(self, ast.NotEq, value, Static(0))

    def test(self, node: ast.expr, yes: str, no: str) -> None:
        """Jump on a condition, evaluating no more of it than Python would."""
        match node:
            case ast.UnaryOp(op=ast.Not()):
                self.test(node.operand, no, yes)
            case ast.BoolOp(values=[*firsts, last]):
                for operand in firsts:
                    onward = self.label()
                    both = isinstance(node.op, ast.And)
                    self.test(operand, *((onward, no) if both else (yes, onward)))
                    if not self.start(onward):
                        return
                self.test(last, yes, no)
            case ast.Compare(ops=[op], comparators=[right]):
                self.branch(self._compare(op, node.left, right), yes, no)
            case ast.Compare():
                left = self.value(node.left)
                for op, operand in zip(node.ops, node.comparators, strict=True):
                    onward, other = self.label(), self.value(operand)
                    self.branch(arithmetic.compare(self, type(op), left, other), onward, no)
                    self.start(onward)
                    left = other
                self.jump(yes)
            case _:
                self.branch(self.truth(self.value(node)), yes, no)

    def _compare(self, op: ast.cmpop, left: ast.expr, right: ast.expr) -> str:
        wanted = self.value(left)
        if not isinstance(op, ast.In | ast.NotIn):
            return arithmetic.compare(self, type(op), wanted, self.value(right))
        found, after = Variable(self), self.label()
        found.set(Static(isinstance(op, ast.In)))

        def visit(item: Value) -> None:
            onward = self.label()
            self.branch(arithmetic.compare(self, ast.Eq, wanted, item), after, onward)
            self.start(onward)

        if isinstance(right, ast.Call | ast.GeneratorExp):
            self.for_each(right, visit)
        elif isinstance(among := self.value(right), Static):
            if not among.value:
                return "false" if isinstance(op, ast.In) else "true"
            for constant in among.value:
                visit(Static(constant))
        else:
            self.for_each_in(among, visit)
        found.set(Static(isinstance(op, ast.NotIn)))
        self.start(after)
        return self.truth(found.get())

    def _short_circuit(self, node: ast.BoolOp) -> Value:
        result, after = Variable(self), self.label()
        for operand in node.values:
            value, onward = self.value(operand), self.label()
            if isinstance(value, Place):
                value = self.boolean(self.truth(value))
            result.set(value)
            labels = (onward, after) if isinstance(node.op, ast.And) else (after, onward)
            self.branch(self.truth(value), *labels)
            if not self.start(onward):
                break
        self.start(after)
        return result.get()

    def _select(self, condition: ast.expr, first: ast.expr, second: ast.expr) -> Value:
        yes, no, after = self.label(), self.label(), self.label()
        self.test(condition, yes, no)
        # Both sides are translated before either is stored: an int beside a float becomes one.
        sides = []
        for label, node in ((yes, first), (no, second)):
            if self.start(label):
                sides.append((self.runtime(self.value(node)), self.label()))
                self.jump(sides[-1][1])
        result = Variable(self)
        for value, label in sorted(sides, key=lambda side: side[0] != Number("", real=True)):
            self.start(label)
            result.set(value)
            self.jump(after)
        self.start(after)
        return result.get()
