"""Python's operators on 64-bit numbers, with Python's rounding."""

import ast
import operator
from collections.abc import Callable
from typing import Any

from meeplegym.envs.compiler.emitter import Emitter, Variable
from meeplegym.envs.compiler.module import UNLIKELY
from meeplegym.envs.compiler.values import CompileError, Number, Static, Value

_PYTHON: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Is: operator.is_,
    ast.IsNot: operator.is_not,
}
_INTEGER: dict[type[ast.AST], str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.LShift: "shl",
    ast.RShift: "ashr",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.BitXor: "xor",
}
_OVERFLOWS: dict[type[ast.AST], tuple[str, str]] = {
    ast.Add: ("sadd", "a sum"),
    ast.Sub: ("ssub", "a difference"),
    ast.Mult: ("smul", "a product"),
}
_LAST_BIT = 63
_REAL: dict[type[ast.AST], str] = {
    ast.Add: "fadd",
    ast.Sub: "fsub",
    ast.Mult: "fmul",
    ast.Div: "fdiv",
}
_COMPARISONS: dict[type[ast.AST], tuple[str, str]] = {
    ast.Eq: ("eq", "oeq"),
    ast.NotEq: ("ne", "une"),
    ast.Lt: ("slt", "olt"),
    ast.LtE: ("sle", "ole"),
    ast.Gt: ("sgt", "ogt"),
    ast.GtE: ("sge", "oge"),
}


def binary(out: Emitter, op: type[ast.AST], left: Value, right: Value) -> Value:
    if isinstance(left, Static) and isinstance(right, Static):
        return Static(_PYTHON[op](left.value, right.value))
    if op is ast.Div or out.number(left).real or out.number(right).real:
        if op not in _REAL:
            raise CompileError("floats take only + - * /")
        whole = not (out.number(left).real or out.number(right).real)
        a, b = ((out.exact_real if whole else out.real)(side).register for side in (left, right))
        if op is ast.Div and out.module.checked and not (isinstance(right, Static) and right.value):
            out.fault_if(out.op(f"fcmp oeq double {b}, 0.0"), "division by zero")
        result = out.op(f"{_REAL[op]} double {a}, {b}")
        if op is ast.Div:
            out.true_floats.add(result)
        return Number(result, real=True)
    if op in (ast.FloorDiv, ast.Mod):
        return _divide(out, op, out.integer(left), right)
    if op in (ast.LShift, ast.RShift):
        return _shift(out, op, out.integer(left), out.integer(right))
    if op not in _INTEGER:
        raise CompileError("** and @ take only constants")
    a, b = out.integer(left), out.integer(right)
    if out.module.checked and op in _OVERFLOWS:
        name, result = _OVERFLOWS[op]
        pair = out.intrinsic(f"{name}.with.overflow.i64", "{i64,i1}", f"i64 {a}", f"i64 {b}")
        out.fault_if(out.op(f"extractvalue {{i64,i1}} {pair}, 1"), f"{result} passes 63 bits")
    return Number(out.op(f"{_INTEGER[op]} i64 {a}, {b}"))


def _shift(out: Emitter, op: type[ast.AST], a: str, b: str) -> Number:
    if b.startswith("%"):
        if out.module.checked:
            out.fault_if(out.op(f"icmp slt i64 {b}, 0"), "a shift is negative")
        # The core's sets have no member past 62, and are too hot to ask.
        if op is ast.RShift and not out.where.in_helper:
            b = out.intrinsic("umin.i64", "i64", f"i64 {b}", f"i64 {_LAST_BIT}")
        elif out.module.checked:
            out.fault_if(out.op(f"icmp ugt i64 {b}, {_LAST_BIT}"), "a shift passes 63 bits")
    elif op is ast.RShift and int(b) > _LAST_BIT:
        b = str(_LAST_BIT)
    elif not 0 <= int(b) <= _LAST_BIT:
        out.fault_here("a shift is negative" if int(b) < 0 else "a shift passes 63 bits")
    result = out.op(f"{_INTEGER[op]} i64 {a}, {b}")
    if op is ast.LShift and out.module.checked:
        back = out.op(f"ashr i64 {result}, {b}")
        out.fault_if(out.op(f"icmp ne i64 {back}, {a}"), "a shift passes 63 bits")
    return Number(result)


def _divide(out: Emitter, op: type[ast.AST], a: str, divisor: Value) -> Value:
    b = out.integer(divisor)
    known = divisor.value if isinstance(divisor, Static) else 0
    if known > 0 and known.bit_count() == 1:
        if op is ast.Mod:
            return Number(out.op(f"and i64 {a}, {known - 1}"))
        return Number(out.op(f"ashr i64 {a}, {known.bit_length() - 1}"))
    if known > 0:
        return _floor(out, op, a, b, negative=False)
    result, after = Variable(out), out.label()
    with out.when(out.op(f"icmp sle i64 {b}, 0"), UNLIKELY):
        out.fault_if(out.op(f"icmp eq i64 {b}, 0"), "division by zero")
        with out.when(out.op(f"icmp eq i64 {b}, -1")):  # the processor traps on -2**63 / -1
            result.set(Static(0) if op is ast.Mod else binary(out, ast.Sub, Static(0), Number(a)))
            out.jump(after)
        result.set(_floor(out, op, a, b, negative=True))
        out.jump(after)
    result.set(_floor(out, op, a, b, negative=False))
    out.start(after)
    return result.get()


def _floor(out: Emitter, op: type[ast.AST], a: str, b: str, negative: bool) -> Number:
    """The processor rounds towards zero, and Python down. `negative` is the divisor's sign."""
    remainder = out.op(f"srem i64 {a}, {b}")
    borrow = out.op(f"ashr i64 {out.op(f'sub i64 0, {remainder}') if negative else remainder}, 63")
    if op is ast.Mod:
        return Number(out.op(f"add i64 {remainder}, {out.op(f'and i64 {borrow}, {b}')}"))
    return Number(out.op(f"add i64 {out.op(f'sdiv i64 {a}, {b}')}, {borrow}"))


def compare(out: Emitter, op: type[ast.AST], left: Value, right: Value) -> str:
    """The one-bit result of a comparison."""
    if isinstance(left, Static) and isinstance(right, Static):
        return "true" if _PYTHON[op](left.value, right.value) else "false"
    if op in (ast.Is, ast.IsNot) and right == Static(None):
        return "false" if op is ast.Is else "true"
    if op not in _COMPARISONS:
        raise CompileError("`is` takes only constants: use ==")
    whole, real = _COMPARISONS[op]
    if out.number(left).real or out.number(right).real:
        a, b = out.exact_real(left).register, out.exact_real(right).register
        return out.op(f"fcmp {real} double {a}, {b}")
    return out.op(f"icmp {whole} i64 {out.integer(left)}, {out.integer(right)}")


def extreme(out: Emitter, op: type[ast.AST], best: Value, other: Value) -> Value:
    """One step of `min` (op is <) or `max` (op is >)."""
    if isinstance(best, Static) and isinstance(other, Static):
        return other if _PYTHON[op](other.value, best.value) else best
    a, b = out.number(best), out.number(other)
    if a.real or b.real:
        a, b = out.exact_real(a), out.exact_real(b)
    better = compare(out, op, b, a)
    chosen = out.op(f"select i1 {better}, {a.type} {b.register}, {a.type} {a.register}")
    return Number(chosen, a.real)
