"""Translates expressions other than calls."""

import ast
import inspect
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Set
from dataclasses import replace
from enum import EnumType
from types import FunctionType, MethodType

from meeplegym.envs.compiler import arithmetic
from meeplegym.envs.compiler.emitter import Emitter, Variable
from meeplegym.envs.compiler.scope import Local, Scope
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
from meeplegym.envs.core.piles import Pile
from meeplegym.envs.core.records import Array, Scalar, Struct

# Before 3.12, asking whether an int is in an enum raises.
_SEARCHABLE = (tuple, list, range, Set, Mapping, *[EnumType] * (sys.version_info >= (3, 12)))

Visit = Callable[[Value], None]
Loop = Callable[[Visit], None]
"""Writes the loop over something that has been evaluated, but not yet iterated."""


def _is_ragged_row(place: Place) -> bool:
    kind = place.kind
    return place.python is tuple and isinstance(kind, Struct) and issubclass(kind.cls, Pile)


class Expressions(Emitter, ABC):
    scope: Scope

    @abstractmethod
    def call_node(self, node: ast.Call) -> Value: ...

    @abstractmethod
    def call(self, callee: Value, arguments: list[Value], keywords: dict[str, Value]) -> Value: ...

    @abstractmethod
    def iterable(self, node: ast.expr) -> Loop | Value: ...

    @abstractmethod
    def for_each_in(self, sequence: Value, visit: Visit) -> None: ...

    def value(self, node: ast.expr) -> Value:
        outer, self.where = self.where, self.scope.where(node.lineno)
        value = self._value(node)
        self.where = outer
        return value

    def _value(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant():
                return Static(node.value)
            case ast.Name():
                return self._read(node.id)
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
                operand = self.value(node.operand)
                if isinstance(operand, Static):
                    return Static(~operand.value)
                return arithmetic.binary(self, ast.BitXor, operand, Static(-1))
            case ast.Compare(ops=[op], comparators=[right_node]):
                return self.boolean(self._compare(op, node.left, right_node))
            case ast.Compare() | ast.UnaryOp(op=ast.Not()):
                yes, no = (ast.copy_location(ast.Constant(b), node) for b in (True, False))
                return self._select(node, yes, no)
            case ast.BoolOp():
                return self._short_circuit(node, self.value)
            case ast.IfExp():
                return self._select(node.test, node.body, node.orelse)
        raise CompileError(f"`{ast.unparse(node)}` is not in the compiled subset of Python")

    def _read(self, name: str) -> Value:
        found = self.scope.look_up(name)
        if not isinstance(found, Local):
            return found
        if found.binding is None:
            raise CompileError(f"{name} is read before it is assigned")
        self.note(found, binding=found.binding)
        return found.binding.get() if isinstance(found.binding, Variable) else found.binding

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

    def keywords(self, node: ast.Call) -> dict[str, Value]:
        if any(keyword.arg is None for keyword in node.keywords):
            raise CompileError("** cannot pass arguments")
        return {str(keyword.arg): self.value(keyword.value) for keyword in node.keywords}

    def attribute(self, owner: Value, name: str) -> Value:
        if isinstance(owner, Static) and hasattr(owner.value, name):
            found = getattr(owner.value, name)
            if isinstance(found, MethodType):
                return Method(found.__func__, Static(found.__self__))
            if not (isinstance(owner.value, int) and callable(found)):
                return Static(found)
        if isinstance(owner, Place) and isinstance(owner.kind, Struct):
            # A ragged table's rows are laid out as piles, but Python has tuples there.
            if _is_ragged_row(owner) and not hasattr((), name) and not self.scope.is_helper:
                raise CompileError(f"a tuple has no attribute {name!r}")
            if name in owner.kind.fields:
                return self.load(self.field(owner, name))
            member = inspect.getattr_static(owner.kind.cls, name, None)
            if isinstance(member, property):
                return self.call(Static(member.fget), [owner], {})
            if isinstance(member, FunctionType):
                return Method(member, owner)
            if isinstance(member, staticmethod | classmethod):
                return self.attribute(Static(owner.kind.cls), name)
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
            return self._look_up(owner.value, Number(self.integer(index)))
        if isinstance(owner, Static) and any(map(callable, owner.value)):
            length = len(owner.value)
            functions = {key: owner.value[key] for key in range(-length, length)}
            return Dispatch(functions, Number(self.integer(index)))
        place = self.in_memory(owner)
        if isinstance(place.kind, Array):
            return self.load(self.indexed(place, index))
        if _is_ragged_row(place):
            index = self.from_end(index, self.load(self.field(place, "size")))
        return self.call(self.attribute(place, "__getitem__"), [index], {})

    def special(self, owner: Value, name: str) -> Value | None:
        """A record's own method for one of Python's protocols, if its class has one."""
        if isinstance(owner, Place) and isinstance(owner.kind, Struct):
            return self.attribute(owner, name) if hasattr(owner.kind.cls, name) else None
        return None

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
        array = self.local(Array(item, len(numbers)), list)
        for index, number in enumerate(numbers):
            self.store(self.item(array, Static(index)), number)
        return replace(array, python=tuple)

    def _look_up(self, table: Mapping[int, object], key: Number) -> Value:
        if hasattr(table, "__missing__") or not all(isinstance(k, int) for k in table):
            raise CompileError("a dict read at run time must have int keys and no default")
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
        number = self.number(fill)
        array = self.local(Array(Scalar("d" if number.real else "q"), max(length.value, 0)), list)
        if fill not in (Static(0), Static(0.0), Static(False)):
            self.for_each_in(
                Static(range(length.value)), lambda i: self.store(self.item(array, i), fill)
            )
        return array

    # Conditions

    def truth(self, value: Value) -> str:
        if isinstance(value, Static):
            return "true" if value.value else "false"
        if method := self.special(value, "__bool__"):
            value = self.call(method, [], {})
        elif isinstance(value, Place | Group):
            return self.truth(self.call(Static(len), [value], {}))
        return arithmetic.compare(self, ast.NotEq, value, Static(0))

    def condition(self, node: ast.expr) -> Value:
        """A value of which only the truth matters, so that piles and numbers may be mixed."""
        if isinstance(node, ast.BoolOp):
            return self._short_circuit(node, self.condition)
        value = self.value(node)
        return self.boolean(self.truth(value)) if isinstance(value, Place) else value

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
                    if not self.start(onward):
                        return
                    left = other
                self.jump(yes)
            case _:
                self.branch(self.truth(self.value(node)), yes, no)

    def _compare(self, op: ast.cmpop, left: ast.expr, right: ast.expr) -> str:
        wanted = self.value(left)
        if not isinstance(op, ast.In | ast.NotIn):
            return arithmetic.compare(self, type(op), wanted, self.value(right))
        among, inside = self.iterable(right), isinstance(op, ast.In)
        if isinstance(among, Static) and isinstance(wanted, Static):
            return "true" if (wanted.value in among.value) == inside else "false"
        if not callable(among) and (method := self.special(among, "__contains__")):
            holds = self.truth(self.call(method, [wanted], {}))
            return holds if inside else self.op(f"xor i1 {holds}, true")
        found, after = Variable(self), self.label()
        found.set(Static(inside))

        def visit(item: Value) -> None:
            onward = self.label()
            self.branch(arithmetic.compare(self, ast.Eq, wanted, item), after, onward)
            self.start(onward)

        if callable(among):
            among(visit)
        elif isinstance(among, Static):
            if not issubclass(type(among.value), _SEARCHABLE):
                raise CompileError(f"`in` cannot search {describe(among)}")
            if not among.value:
                return "false" if inside else "true"
            for constant in among.value:
                visit(Static(constant))
        else:
            self.for_each_in(among, visit)
        found.set(Static(not inside))
        self.start(after)
        return self.truth(found.get())

    def _short_circuit(self, node: ast.BoolOp, evaluate: Callable[[ast.expr], Value]) -> Value:
        result, after = Variable(self), self.label()
        for operand in node.values:
            value, onward = evaluate(operand), self.label()
            result.set(value)
            if operand is node.values[-1]:
                break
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
