"""Translates calls of Python's built-in functions and of the core's intrinsics."""

import ast
import math
from collections.abc import Callable
from dataclasses import replace
from enum import IntEnum
from functools import partial, reduce
from typing import Any, cast

from meeplegym.envs.compiler import arithmetic, vectors
from meeplegym.envs.compiler.emitter import Variable
from meeplegym.envs.compiler.expressions import Expressions, Loop
from meeplegym.envs.compiler.float_vectors import ON_FLOATS
from meeplegym.envs.compiler.values import (
    CompileError,
    Group,
    Number,
    Place,
    Static,
    Value,
    describe,
    stored_kind,
)
from meeplegym.envs.core import intrinsics
from meeplegym.envs.core.frames import FrameBase
from meeplegym.envs.core.piles import Pile, scratch_pile
from meeplegym.envs.core.records import Array, Record, Scalar

NOTHING = Static(None)


def _length(out: Expressions, sequence: Value) -> Value:
    if isinstance(sequence, Static):
        return Static(len(sequence.value))
    if isinstance(sequence, Group):
        return Static(len(sequence.items))
    kind = out.in_memory(sequence).kind
    if isinstance(kind, Array):
        return Static(kind.length)
    return out.call(out.attribute(sequence, "__len__"), [], {})


def _int(out: Expressions, value: Value) -> Value:
    number = out.number(value)
    if not number.real:
        return value
    if out.module.checked:
        size = out.intrinsic("fabs.f64", "double", f"double {number.register}")
        beyond = out.op(f"fcmp uge double {size}, {out.number(Static(2.0**63)).register}")
        out.fault_if(beyond, "a float is not finite, or passes 63 bits as an int")
    return Number(out.intrinsic("fptosi.sat.i64.f64", "i64", f"double {number.register}"))


def _float(out: Expressions, value: Value) -> Value:
    real = out.real(value)
    if not out.number(value).real:
        out.true_floats.add(real.register)
    return real


def _round(out: Expressions, value: Value) -> Value:
    return _int(out, _math("rint", out, value)) if out.number(value).real else value


def member(out: Expressions, enum: type[IntEnum], value: Value) -> Value:
    """`enum(value)`, which is the number itself."""
    number = out.integer(value)
    if out.module.checked:
        known, unknown = out.label(), out.label()
        cases = " ".join(f"i64 {int(case)}, label %{known}" for case in enum)
        out.end_block(f"switch i64 {number}, label %{unknown} [{cases}]", unknown, known)
        out.start(unknown)
        out.fault(f"a number is not a valid {enum.__name__}")
        out.start(known)
    return value


def _is_instance(out: Expressions, value: Value, kind: Value) -> Value:
    if kind != Static(int):
        raise CompileError("isinstance can test only for int")
    if isinstance(value, Place):
        return Static(False)
    number = out.number(value)
    certain = not number.real or isinstance(value, Static) or number.register in out.true_floats
    # The core's helpers give an int and the equal float the same result.
    if not certain and not out.scope.is_helper:
        raise CompileError("isinstance cannot tell a float from an int that was kept as one")
    return Static(not number.real)


def new_record(out: Expressions, record: Any, arguments: dict[str, Value]) -> Place:
    if record.__init__ not in (Record.__init__, FrameBase.__init__):
        raise CompileError("a record that rules make cannot have an __init__")
    place = out.local(record._kind)
    if issubclass(record, FrameBase):
        for name, value in record.filled_with(arguments).items():
            out.store(
                out.field(place, name), arguments[name] if name in arguments else Static(value)
            )
    elif arguments:
        raise CompileError("only a frame is made with arguments")
    return place


def _viewed(view: Any, record: Value) -> Place:
    if not isinstance(record, Place) or stored_kind(record) is not view.stored:
        raise CompileError(f"{view} is no view of {describe(record)}")
    return replace(record, kind=view)


def _math(name: str, out: Expressions, value: Value) -> Value:
    argument = f"double {out.real(value).register}"
    return Number(out.intrinsic(f"{name}.f64", "double", argument), real=True)


def _math_above(name: str, outside: type[ast.AST], out: Expressions, value: Value) -> Value:
    """A function that is not defined where `value OUTSIDE 0`."""
    real = out.real(value)
    if out.module.checked:
        out.fault_if(arithmetic.compare(out, outside, real, Static(0.0)), f"{name}() is undefined")
    return _math(name, out, real)


def _exp(out: Expressions, value: Value) -> Value:
    real = out.real(value)
    result = _math("exp", out, real)
    if out.module.checked:
        with out.when(arithmetic.compare(out, ast.Eq, result, Static(math.inf))):
            out.fault_if(arithmetic.compare(out, ast.Lt, real, result), "exp() overflows")
    return result


def _unit_float(out: Expressions, value: Value) -> Value:
    # Rounding first gives the same result, and lets LLVM keep exact arithmetic in 32 bits.
    narrow = out.op(f"fptrunc double {out.real(value).register} to float")
    for inside, bound in (("olt", 1.0), ("ogt", -1.0)):
        keep = out.op(f"fcmp {inside} float {narrow}, {bound}")
        narrow = out.op(f"select i1 {keep}, float {narrow}, float {bound}")
    return Number(out.op(f"fpext float {narrow} to double"), real=True)


def _abs(out: Expressions, value: Value) -> Value:
    if isinstance(value, Static):
        return Static(abs(value.value))
    if out.number(value).real:
        return _math("fabs", out, value)
    negated = arithmetic.binary(out, ast.Sub, Static(0), value)
    return arithmetic.extreme(out, ast.Gt, value, negated)


def _extreme(op: type[ast.AST], out: Expressions, *values: Value) -> Value:
    return reduce(partial(arithmetic.extreme, out, op), values)


def _divmod(out: Expressions, a: Value, b: Value) -> Value:
    return Group(tuple(arithmetic.binary(out, op, a, b) for op in (ast.FloorDiv, ast.Mod)))


def _instruction(name: str, out: Expressions, a: Value, b: Value) -> Value:
    return Number(out.op(f"{name} i64 {out.integer(a)}, {out.integer(b)}"))


def _bits(name: str, out: Expressions, value: Value, *flags: str) -> Number:
    return Number(out.intrinsic(f"{name}.i64", "i64", f"i64 {out.integer(value)}", *flags))


def _bit_count(out: Expressions, value: Value) -> Value:
    return _bits("ctpop", out, _bits("abs", out, value, "i1 false"))


def _bit_length(out: Expressions, value: Value) -> Value:
    size = _bits("abs", out, value, "i1 false")
    return _instruction("sub", out, Static(64), _bits("ctlz", out, size, "i1 false"))


def _unsigned_shift(out: Expressions, word: Value, places: Value) -> Value:
    if out.module.checked:
        before = out.op(f"sub i64 {out.integer(places)}, 1")
        out.fault_if(out.op(f"icmp uge i64 {before}, 63"), "a shift is not by 1 to 63 places")
    return _instruction("lshr", out, word, places)


def _pointer(out: Expressions, address: Value) -> str:
    return out.op(f"inttoptr i64 {out.integer(address)} to ptr")


def _address_of(out: Expressions, record: Value) -> Value:
    return Number(out.op(f"ptrtoint ptr {out.in_memory(record).register} to i64"))


def _zero_item(out: Expressions, array: Value, index: Value) -> None:
    item = out.indexed(out.in_memory(array), index)
    if isinstance(item.kind, Scalar):
        out.store(item, Static(0))
    else:
        out.zero(item)


def _constant(value: Value) -> Any:
    if not isinstance(value, Static):
        raise CompileError("this argument must be a constant")
    return value.value


ON_VALUES: dict[object, Callable[..., Value | None]] = {
    len: _length,
    int: _int,
    float: _float,
    bool: lambda out, value: out.boolean(out.truth(value)),
    round: _round,
    isinstance: _is_instance,
    abs: _abs,
    min: partial(_extreme, ast.Lt),
    max: partial(_extreme, ast.Gt),
    divmod: _divmod,
    int.bit_count: _bit_count,
    int.bit_length: _bit_length,
    math.sqrt: partial(_math_above, "sqrt", ast.Lt),
    math.exp: _exp,
    math.log: partial(_math_above, "log", ast.LtE),
    intrinsics.unit_float: _unit_float,
    intrinsics.wrapping_add: partial(_instruction, "add"),
    intrinsics.wrapping_mul: partial(_instruction, "mul"),
    intrinsics.unsigned_shift: _unsigned_shift,
    intrinsics.lowest_bit: lambda out, mask: _bits("cttz", out, mask, "i1 false"),
    intrinsics.all_zero: vectors.all_zero,
    intrinsics.count_between: vectors.count_between,
    intrinsics.zero: lambda out, target: out.zero(out.in_memory(target)),
    intrinsics.zero_item: _zero_item,
    intrinsics.zero_bytes: lambda out, to, n: out.zero_bytes(_pointer(out, to), out.integer(n)),
    intrinsics.copy: lambda out, target, source: out.store(out.in_memory(target), source),
    intrinsics.at: lambda out, record, to: Place(_pointer(out, to), _constant(record)._kind),
    intrinsics.viewed_as: lambda out, view, record: _viewed(_constant(view)._kind, record),
    intrinsics.viewed_like: lambda out, example, record: _viewed(example.kind, record),
    intrinsics.new_item: lambda out, array: new_record(out, array.kind.item.cls, {}),
    cast: lambda out, _, value: value,
    intrinsics.address_of: _address_of,
    **ON_FLOATS,
    scratch_pile: lambda out, capacity: out.local(Pile.sized(Scalar("h"), _constant(capacity))),
}


def _sum(out: Expressions, items: Loop, /, start: Value | None = None) -> Value:
    total = Variable(out)
    total.set(start or Static(0))

    def add(item: Value) -> None:
        if out.number(item).real and not out.number(total.get()).real:
            raise CompileError("a sum of floats needs a float start: sum(..., 0.0)")
        total.set(arithmetic.binary(out, ast.Add, total.get(), item))

    items(add)
    return total.get()


def _search(stop_on: bool, out: Expressions, items: Loop, /) -> Value:
    """`any` stops on a true item, `all` on a false one."""
    result, after = Variable(out), out.label()
    result.set(Static(stop_on))

    def visit(item: Value) -> None:
        onward = out.label()
        out.branch(out.truth(item), *((after, onward) if stop_on else (onward, after)))
        out.start(onward)

    items(visit)
    result.set(Static(not stop_on))
    out.start(after)
    return result.get()


def _next(out: Expressions, items: Loop, default: Value | None = None, /) -> Value:
    result, after = Variable(out), out.label()

    def visit(item: Value) -> None:
        result.set(item)
        out.jump(after)

    items(visit)
    if default is None:
        out.fault("next() found nothing")
    else:
        result.set(default)
    out.start(after)
    return result.get()


def _best(
    op: type[ast.AST], out: Expressions, items: Loop, /, *, default: Value | None = None
) -> Value:
    best, empty = Variable(out), Variable(out)
    empty.set(Static(True))

    def visit(item: Value) -> None:
        with out.when(out.truth(empty.get())):
            best.set(item)
        best.set(arithmetic.extreme(out, op, best.get(), item))
        empty.set(Static(False))

    items(visit)
    with out.when(out.truth(empty.get())):
        if default is None:
            out.fault("min() or max() of nothing")
        else:
            best.set(default)
    return best.get()


ON_ITERABLES: dict[object, Callable[..., Value]] = {
    sum: _sum,
    any: partial(_search, True),
    all: partial(_search, False),
    next: _next,
    min: partial(_best, ast.Lt),
    max: partial(_best, ast.Gt),
}
