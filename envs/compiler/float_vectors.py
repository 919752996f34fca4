"""Translates `core.floats` into explicit vectors, which LLVM splits to suit any processor.

Left to the vectoriser, the same loops are several times slower.
"""

from collections.abc import Callable
from functools import partial

from meeplegym.envs.compiler.emitter import Emitter
from meeplegym.envs.compiler.values import Number, Value
from meeplegym.envs.core import floats
from meeplegym.envs.core.floats import FLOAT_SIZE, TILE

_TILE = f"<{TILE} x float>"
_BYTES = TILE * FLOAT_SIZE
_TOTALS = f"<{TILE} x i32>"
_FMULADD = f"llvm.fmuladd.v{TILE}f32"


def _places(byte: int) -> str:
    places = [place for place in range(8) if byte >> place & 1]
    return "".join(f"\\{place:02x}" for place in (places + [0] * 8)[:8])


def _spread(name: str, scalar: str) -> str:
    vector = f"<{TILE} x float>"
    return (
        f"{name}.one = insertelement {vector} poison, float {scalar}, i32 0\n"
        f"{name} = shufflevector {vector} {name}.one, {vector} poison, "
        f"<{TILE} x i32> zeroinitializer"
    )


def _load(name: str, kind: str, address: str, offset: str) -> str:
    return (
        f"{name}.at = add i64 {address}, {offset}\n"
        f"{name}.pointer = inttoptr i64 {name}.at to ptr\n"
        f"{name} = load {kind}, ptr {name}.pointer, align 1"
    )


def _store(name: str, kind: str, address: str, offset: str) -> str:
    return (
        f"{name}.to = add i64 {address}, {offset}\n"
        f"{name}.target = inttoptr i64 {name}.to to ptr\n"
        f"store {kind} {name}, ptr {name}.target, align 1"
    )


# Eight values at a time, with no branch on them: a table turns a set of them into places.
_LIST_CHANGES = f"""
@floats.places = internal constant [2048 x i8] c"{"".join(map(_places, range(256)))}", align 64
define internal i64 @floats.list_changes(i64 %values, i64 %before, i64 %length, i64 %indices)
nounwind {{
entry:
%end = mul i64 %length, {FLOAT_SIZE}
br label %next
next:
%offset = phi i64 [0, %entry], [%onward, %next]
%used = phi i64 [0, %entry], [%more, %next]
%first = phi <8 x i32> [zeroinitializer, %entry], [%later, %next]
{_load("%eight", "<8 x float>", "%values", "%offset")}
{_load("%old", "<8 x float>", "%before", "%offset")}
%truths = fcmp une <8 x float> %eight, %old
%byte = bitcast <8 x i1> %truths to i8
%set = zext i8 %byte to i64
%row = getelementptr i64, ptr @floats.places, i64 %set
%narrow = load <8 x i8>, ptr %row, align 8
%places = zext <8 x i8> %narrow to <8 x i32>
%found = add <8 x i32> %places, %first
%filled = shl i64 %used, 2
{_store("%found", "<8 x i32>", "%indices", "%filled")}
%count = call i64 @llvm.ctpop.i64(i64 %set)
%more = add i64 %used, %count
%later = add <8 x i32> %first, <{", ".join(["i32 8"] * 8)}>
%onward = add i64 %offset, {8 * FLOAT_SIZE}
%done = icmp eq i64 %onward, %end
br i1 %done, label %exit, label %next
exit:
ret i64 %more
}}"""


def _tiles(head: str, each_tile: str) -> str:
    """A function that goes along `%width` by `%offset`. A tile's work ends in the block `keep`."""
    return f"""
define internal void @floats.{head} nounwind noinline {{
entry:
%end = mul i64 %width, {FLOAT_SIZE}
br label %tile
tile:
%offset = phi i64 [0, %entry], [%onward, %keep]
{each_tile}
%onward = add i64 %offset, {_BYTES}
%done = icmp eq i64 %onward, %end
br i1 %done, label %exit, label %tile
exit:
ret void
}}"""


def _down_the_rows(kind: str, step: str) -> str:
    """From `%begun` to `%total`. Each `%line` of weights takes `%sofar` to `%after`."""
    return f"""
%skipped = mul i64 %offset, %rows
%block = add i64 %weights, %skipped
%last = shl i64 %count, 2
%none = icmp eq i64 %count, 0
br i1 %none, label %keep, label %row
row:
%place = phi i64 [0, %tile], [%further, %row]
%sofar = phi {kind} [%begun, %tile], [%after, %row]
{_load("%listed", "i32", "%indices", "%place")}
%index = zext i32 %listed to i64
%among = mul i64 %index, {FLOAT_SIZE}
{_load("%value", "float", "%values", "%among")}
{_spread("%factor", "%value")}
%down = mul i64 %index, {_BYTES}
{_load("%line", _TILE, "%block", "%down")}
{step}
%further = add i64 %place, 4
%summed = icmp eq i64 %further, %last
br i1 %summed, label %keep, label %row
keep:
%total = phi {kind} [%begun, %tile], [%after, %row]"""


def _whole_product(name: str, factor: str) -> str:
    return (
        f"{name}.real = fmul {_TILE} %line, {factor}\n"
        f"{name}.cut = fptosi {_TILE} {name}.real to {_TOTALS}\n"
        f"{name} = freeze {_TOTALS} {name}.cut"
    )


def _totalling(name: str, changes: bool) -> str:
    head = "i64 %totals, i64 %weights, i64 %rows, i64 %width, i64 %values, i64 %indices, i64 %count"
    begin = f"%begun = freeze {_TOTALS} zeroinitializer"
    step = f"{_whole_product('%new', '%factor')}\n%after = add {_TOTALS} %sofar, %new"
    if changes:
        head += ", i64 %before"
        begin = _load("%begun", _TOTALS, "%totals", "%offset")
        step = f"""{_load("%was", "float", "%before", "%among")}
{_spread("%earlier", "%was")}
{_whole_product("%new", "%factor")}
{_whole_product("%old", "%earlier")}
%change = sub {_TOTALS} %new, %old
%after = add {_TOTALS} %sofar, %change"""
    kept = _store("%total", _TOTALS, "%totals", "%offset")
    return _tiles(f"{name}({head})", f"{begin}{_down_the_rows(_TOTALS, step)}\n{kept}")


_ABOVE_THE_FLOOR = f"""
%least = fptrunc double %floor to float
{_spread("%floors", "%least")}
%above = fcmp ogt {_TILE} %total, %floors
%kept = select <{TILE} x i1> %above, {_TILE} %total, {_TILE} %floors
{_store("%kept", _TILE, "%sums", "%offset")}"""

_WEIGHED = f"%after = call {_TILE} @{_FMULADD}({_TILE} %line, {_TILE} %factor, {_TILE} %sofar)"
_ADD_ROWS = _tiles(
    "add_rows(i64 %sums, i64 %start, i64 %shift, i64 %weights, i64 %rows, i64 %width, "
    "i64 %values, i64 %indices, i64 %count, double %floor)",
    f"""{_load("%own", _TILE, "%start", "%offset")}
{_load("%shared", _TILE, "%shift", "%offset")}
%begun = fadd {_TILE} %own, %shared{_down_the_rows(_TILE, _WEIGHED)}{_ABOVE_THE_FLOOR}""",
)

_SCALE_TOTALS = _tiles(
    "scale_totals(i64 %sums, i64 %totals, i64 %start, i64 %width, double %unit, double %floor)",
    f"""br label %keep
keep:
{_load("%whole", _TOTALS, "%totals", "%offset")}
{_load("%own", _TILE, "%start", "%offset")}
%real = sitofp {_TOTALS} %whole to {_TILE}
%narrow = fptrunc double %unit to float
{_spread("%units", "%narrow")}
%total = call {_TILE} @{_FMULADD}({_TILE} %real, {_TILE} %units, {_TILE} %own){_ABOVE_THE_FLOOR}""",
)

_DOT = f"""
define internal double @floats.dot(i64 %first, i64 %second, i64 %length) nounwind noinline {{
entry:
%end = mul i64 %length, {FLOAT_SIZE}
br label %tile
tile:
%offset = phi i64 [0, %entry], [%onward, %tile]
%before = phi {_TILE} [zeroinitializer, %entry], [%after, %tile]
{_load("%left", _TILE, "%first", "%offset")}
{_load("%right", _TILE, "%second", "%offset")}
%after = call {_TILE} @{_FMULADD}({_TILE} %left, {_TILE} %right, {_TILE} %before)
%onward = add i64 %offset, {_BYTES}
%done = icmp eq i64 %onward, %end
br i1 %done, label %exit, label %tile
exit:
%total = call reassoc float @llvm.vector.reduce.fadd.v{TILE}f32(float -0.0, {_TILE} %after)
%wide = fpext float %total to double
ret double %wide
}}"""

_DECLARED = (
    "declare i64 @llvm.ctpop.i64(i64)",
    f"declare {_TILE} @{_FMULADD}({_TILE}, {_TILE}, {_TILE})",
    f"declare float @llvm.vector.reduce.fadd.v{TILE}f32(float, {_TILE})",
)


def _call(name: str, result: str, text: str, out: Emitter, *arguments: Value) -> Value | None:
    out.module.declarations |= dict.fromkeys((*_DECLARED, text))
    operands = ", ".join(f"{n.type} {n.register}" for n in map(out.number, arguments))
    call = f"call {result} @floats.{name}({operands})"
    if result == "void":
        out.line(call)
        return None
    return Number(out.op(call), real=result == "double")


def _stack_space(out: Emitter, size: Value) -> Value:
    space = out.op(f"alloca i8, i64 {out.integer(size)}, align {TILE}")
    return Number(out.op(f"ptrtoint ptr {space} to i64"))


def _copy_bytes(out: Emitter, target: Value, source: Value, size: Value) -> None:
    ends = (f"ptr {out.op(f'inttoptr i64 {out.integer(end)} to ptr')}" for end in (target, source))
    out.intrinsic("memmove.p0.p0.i64", "void", *ends, f"i64 {out.integer(size)}", "i1 false")


def _call_entry(out: Emitter, address: Value, *words: Value) -> Value:
    entry = out.op(f"inttoptr i64 {out.integer(address)} to ptr")
    return Number(out.op(f"call i64 {entry}({', '.join(f'i64 {out.integer(w)}' for w in words)})"))


ON_FLOATS: dict[object, Callable[..., Value | None]] = {
    floats.stack_space: _stack_space,
    floats.copy_bytes: _copy_bytes,
    floats.call_entry: _call_entry,
    floats.list_changes: partial(_call, "list_changes", "i64", _LIST_CHANGES),
    floats.total_rows: partial(_call, "total_rows", "void", _totalling("total_rows", False)),
    floats.change_totals: partial(
        _call, "change_totals", "void", _totalling("change_totals", True)
    ),
    floats.scale_totals: partial(_call, "scale_totals", "void", _SCALE_TOTALS),
    floats.add_rows: partial(_call, "add_rows", "void", _ADD_ROWS),
    floats.dot: partial(_call, "dot", "double", _DOT),
}
