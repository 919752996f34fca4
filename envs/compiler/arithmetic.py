"""Python's operators on 64-bit numbers, with Python's rounding."""

import ast
import operator
from collections.abc import Callable
from typing import Any

from meeplegym.envs.compiler.emitter import Emitter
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
        a, b = out.real(left).register, out.real(right).register
        if op is ast.Div and out.module.checked and not isinstance(right, Static):
            out.fault_if(out.op(f"fcmp oeq double {b}, 0.0"), "division by zero")
        return Number(out.op(f"{_REAL[op]} double {a}, {b}"), real=True)
    if op in (ast.FloorDiv, ast.Mod):
        return _divide(out, op, out.integer(left), right)
    if op not in _INTEGER:
        raise CompileError("** takes only constants")
    a, b = out.integer(left), out.integer(right)
    if out.module.checked:
        _check_range(out, op, a, b)
    return Number(out.op(f"{_INTEGER[op]} i64 {a}, {b}"))


def _check_range(out: Emitter, op: type[ast.AST], a: str, b: str) -> None:
    """Catch the results that Python's unbounded integers would give differently."""
    if op in (ast.LShift, ast.RShift) and b.startswith("%"):
        out.fault_if(out.op(f"icmp ugt i64 {b}, 63"), "a shift is negative or over 63")
    if op is ast.LShift:
        back = out.op(f"ashr i64 {out.op(f'shl i64 {a}, {b}')}, {b}")
        out.fault_if(out.op(f"icmp ne i64 {back}, {a}"), "a shift passes 63 bits")
    if op is ast.Mult:
        pair = out.intrinsic("smul.with.overflow.i64", "{i64,i1}", f"i64 {a}", f"i64 {b}")
        out.fault_if(out.op(f"extractvalue {{i64,i1}} {pair}, 1"), "a product passes 63 bits")


def _divide(out: Emitter, op: type[ast.AST], a: str, divisor: Value) -> Number:
    b = out.integer(divisor)
    known = divisor.value if isinstance(divisor, Static) else 0
    if known > 0 and known.bit_count() == 1:
        if op is ast.Mod:
            return Number(out.op(f"and i64 {a}, {known - 1}"))
        return Number(out.op(f"ashr i64 {a}, {known.bit_length() - 1}"))
    if known <= 0:
        out.fault_if(out.op(f"icmp sle i64 {b}, 0"), "a divisor is not positive")
    remainder = out.op(f"srem i64 {a}, {b}")
    borrow = out.op(f"ashr i64 {remainder}, 63")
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
        return out.op(f"fcmp {real} double {out.real(left).register}, {out.real(right).register}")
    return out.op(f"icmp {whole} i64 {out.integer(left)}, {out.integer(right)}")


def extreme(out: Emitter, op: type[ast.AST], best: Value, other: Value) -> Value:
    """One step of `min` (op is <) or `max` (op is >)."""
    if isinstance(best, Static) and isinstance(other, Static):
        return other if _PYTHON[op](other.value, best.value) else best
    a, b = out.number(best), out.number(other)
    if a.real or b.real:
        a, b = out.real(a), out.real(b)
    better = compare(out, op, b, a)
    chosen = out.op(f"select i1 {better}, {a.type} {b.register}, {a.type} {a.register}")
    return Number(chosen, a.real)
