"""Tests many items of an array at once, which spares a loop whose end is hard to predict."""

import ast
from collections.abc import Iterator

from meeplegym.envs.compiler import arithmetic
from meeplegym.envs.compiler.emitter import Emitter, Variable
from meeplegym.envs.compiler.values import CompileError, Number, Place, Static, Value
from meeplegym.envs.core.records import Array, Scalar

_VECTOR_SIZE = 32


class _Chunk:
    """The items of an array that one vector holds."""

    def __init__(self, out: Emitter, array: Place, start: int, length: int, bits: int) -> None:
        self.out, self.array, self.start, self.length = out, array, start, length
        self.item, self.type = f"i{bits}", f"<{length} x i{bits}>"
        self.bits, self.largest = bits, (1 << bits - 1) - 1

    def load(self) -> str:
        first = self.out.item(self.array, Static(self.start))
        tag = self.out.module.alias_tag(first.alias)
        return self.out.op(f"load {self.type}, ptr {first.register}, align 1, {tag}")

    def matches(self, items: str, predicate: str, number: Value) -> Number:
        """The set of places whose item compares so with a number that fits an item."""
        out, narrow = self.out, self.out.integer(number)
        if self.item != "i64":
            narrow = out.op(f"trunc i64 {narrow} to {self.item}")
        first = out.op(f"insertelement {self.type} poison, {self.item} {narrow}, i32 0")
        everywhere = f"<{self.length} x i32> zeroinitializer"
        spread = out.op(f"shufflevector {self.type} {first}, {self.type} poison, {everywhere}")
        truths = out.op(f"icmp {predicate} {self.type} {items}, {spread}")
        places = out.op(f"bitcast <{self.length} x i1> {truths} to i{self.length}")
        return Number(out.op(f"zext i{self.length} {places} to i64"))


def _chunks(out: Emitter, array: Value) -> Iterator[_Chunk]:
    kind = array.kind if isinstance(array, Place) else None
    if not isinstance(kind, Array) or not isinstance(kind.item, Scalar) or kind.item.real:
        raise CompileError("expected an array of integers")
    assert isinstance(array, Place)
    width = _VECTOR_SIZE // kind.item.size
    for start in range(0, kind.length, width):
        yield _Chunk(out, array, start, min(width, kind.length - start), 8 * kind.item.size)


def all_zero(out: Emitter, array: Value) -> Value:
    zeros = "true"
    for chunk in _chunks(out, array):
        whole = f"i{chunk.length * chunk.bits}"
        bits = out.op(f"bitcast {chunk.type} {chunk.load()} to {whole}")
        zeros = out.op(f"and i1 {zeros}, {out.op(f'icmp eq {whole} {bits}, 0')}")
    return out.boolean(zeros)


def count_between(out: Emitter, array: Value, length: Value, low: Value, high: Value) -> Value:
    chunks, total, after = list(_chunks(out, array)), Variable(out), out.label()
    if out.module.checked:
        capacity = sum(chunk.length for chunk in chunks)
        too_long = out.op(f"icmp ugt i64 {out.integer(length)}, {capacity}")
        out.fault_if(too_long, f"an index is outside an array of {capacity}")
    low = arithmetic.extreme(out, ast.Gt, low, Static(~chunks[0].largest))
    high = arithmetic.extreme(out, ast.Lt, high, Static(chunks[0].largest))
    total.set(Static(0))
    onward = arithmetic.compare(out, ast.LtE, low, high)
    for chunk in chunks:
        body = out.label()
        out.branch(onward, body, after)
        if not out.start(body):
            break
        left = arithmetic.binary(out, ast.Sub, length, Static(chunk.start))
        used = out.integer(arithmetic.extreme(out, ast.Lt, left, Static(chunk.length)))
        items, places = chunk.load(), out.op(f"sub i64 {out.op(f'shl i64 1, {used}')}, 1")
        for predicate, bound in (("sge", low), ("sle", high)):
            places = out.op(f"and i64 {places}, {chunk.matches(items, predicate, bound).register}")
        count = Number(out.intrinsic("ctpop.i64", "i64", f"i64 {places}"))
        total.set(arithmetic.binary(out, ast.Add, total.get(), count))
        onward = arithmetic.compare(out, ast.Gt, left, Static(chunk.length))
    out.start(after)
    return total.get()
