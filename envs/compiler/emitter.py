"""Writes the instructions of one function: blocks, memory access and run-time checks."""

import struct
from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from meeplegym.envs.compiler.faults import Where
from meeplegym.envs.compiler.flow import Access, Flow, Step
from meeplegym.envs.compiler.module import UNLIKELY, Module
from meeplegym.envs.compiler.values import (
    CompileError,
    Group,
    Number,
    Place,
    Static,
    Value,
    describe,
    leaves,
    rebuilt,
    stored_kind,
)
from meeplegym.envs.core.records import Array, Kind, Record, Scalar, Struct

_STORED = {"?": "i8", "b": "i8", "h": "i16", "i": "i32", "q": "i64", "f": "float", "d": "double"}
_HOOKS = ("__getattribute__", "__setattr__")
_PURE = "nounwind willreturn memory(none)"


class Variable:
    """A stack slot for a value. Its type is that of the first value put in."""

    def __init__(self, emitter: "Emitter") -> None:
        self._emitter = emitter
        self.shape: Value | None = None
        self._slots: list[str] = []

    def set(self, value: Value) -> None:
        emitter = self._emitter
        value = emitter.runtime(value)
        if self.shape is None:
            self.shape = value
            self._slots = [emitter.slot(leaf.type) for leaf in leaves(value)]
        value = emitter.conform(value, self.shape)
        for leaf, slot in zip(leaves(value), self._slots, strict=True):
            emitter.line(f"store {leaf.type} {leaf.register}, ptr {slot}")
            if isinstance(leaf, Place):
                emitter.pointer_slots.add(slot)
                emitter.derive(slot, leaf.root)

    def get(self) -> Value:
        if self.shape is None:
            return Static(None)
        pairs = zip(leaves(self.shape), self._slots, strict=True)
        value = rebuilt(self.shape, (self._emitter.op(f"load {a.type}, ptr {b}") for a, b in pairs))
        for leaf, slot in zip(leaves(value), self._slots, strict=True):
            if isinstance(leaf, Place):
                self._emitter.derive(leaf.root, slot)
        return value


class Scratch(NamedTuple):
    place: Place
    made: Step


class Emitter:
    """Every function returns a struct whose first member is a fault number, or 0."""

    def __init__(self, module: Module, name: str) -> None:
        self.module, self.name = module, name
        self.result_type = f"%{name}.result"
        self.where = Where("", in_helper=True)
        self.can_fault = False
        self.reachable = True
        self.slots: list[str] = []
        self.lines: list[str] = []
        self.flow = Flow()
        self.scratch: list[Scratch] = []
        self.pointer_slots: set[str] = set()
        self.returned: list[tuple[str, Where]] = []
        self.true_floats: set[str] = set()
        """Registers that are floats in Python too, never ints that were made floats here."""
        self._block = ""
        self._steps = count()
        self._inserted: dict[int, list[str]] = defaultdict(list)
        self._numbers = count()
        self._reached: set[str] = set()
        self._loaded: set[str] = set()
        self._narrow: set[str] = set()

    def line(self, text: str) -> None:
        if self.reachable:
            self.lines.append(text)

    def op(self, text: str) -> str:
        register = f"%v{next(self._numbers)}"
        self.line(f"{register} = {text}")
        return register

    def intrinsic(self, name: str, result: str, *arguments: str) -> str:
        """Call one of LLVM's own functions. Each argument is a type and a register."""
        types = ", ".join(argument.split()[0] for argument in arguments)
        self.module.declarations[f"declare {result} @llvm.{name}({types})"] = None
        call = f"call {result} @llvm.{name}({', '.join(arguments)})"
        if result != "void":
            return self.op(call)
        self.line(call)
        return ""

    def slot(self, type_: str) -> str:
        register = f"%v{next(self._numbers)}"
        self.slots.append(f"{register} = alloca {type_}, align 8")
        return register

    def body(self) -> Iterator[str]:
        yield from self.slots
        for number, line in enumerate(self.lines):
            yield from self._inserted.get(number, ())
            yield line

    # What `lifetimes` works from

    def step(self) -> Step:
        return Step(self._block, len(self.lines), next(self._steps), self.where)

    def note(self, key: Hashable, writes: bool = False, binding: object = None) -> None:
        if self.reachable:
            self.flow.accesses[key].append(Access(self.step(), writes, binding))

    def derive(self, holder: str, *sources: str) -> None:
        """A register or slot gets a pointer into the same data as one of the sources."""
        for source in sources:
            self.note(source)
            self.flow.copies[source].append(holder)
        self.note(holder, writes=True)

    @contextmanager
    def back_at(self, step: Step) -> Iterator[None]:
        """Add lines to a function that is already written."""
        lines, self.lines = self.lines, self._inserted[step.line]
        self.reachable, self.where, self._block = True, step.where, self.label()
        yield
        self.lines, self.reachable = lines, False

    # Control flow

    def label(self) -> str:
        return f"b{next(self._numbers)}"

    def end_block(self, text: str, *targets: str) -> None:
        if self.reachable:
            self.lines.append(text)
            self._reached.update(targets)
            self.flow.successors[self._block] = targets
        self.reachable = False

    def jump(self, label: str) -> None:
        self.end_block(f"br label %{label}", label)

    def loop_back(self, head: str) -> None:
        self.end_block(f"br label %{head}, {self.module.loop_tag()}", head)

    def branch(self, condition: str, yes: str, no: str, weights: str = "") -> None:
        if condition in ("true", "false"):
            self.jump(yes if condition == "true" else no)
        else:
            hint = f", {weights}" if weights else ""
            self.end_block(f"br i1 {condition}, label %{yes}, label %{no}{hint}", yes, no)

    def start(self, label: str) -> bool:
        """Begin a block, falling into it from the one before. False if nothing leads there."""
        self.jump(label)
        self.reachable, self._block = label in self._reached, label
        self.line(f"{label}:")
        return self.reachable

    @contextmanager
    def when(self, condition: str, weights: str = "") -> Iterator[None]:
        body, after = self.label(), self.label()
        self.branch(condition, body, after, weights)
        self.start(body)
        yield
        self.start(after)

    def pass_on_fault(self, number: str) -> None:
        self.can_fault |= self.reachable
        result = self.op(f"insertvalue {self.result_type} poison, i32 {number}, 0")
        self.end_block(f"ret {self.result_type} {result}")

    def fault(self, message: str) -> None:
        if self.reachable:
            self.pass_on_fault(str(self.module.faults.number(message, self.where)))

    def fault_if(self, condition: str, message: str) -> None:
        with self.when(condition, UNLIKELY):
            self.fault(message)

    def fault_here(self, message: str) -> None:
        """A certain fault inside an expression, whose rest is still translated for its type."""
        self.fault_if(self.op("icmp eq i64 0, 0"), message)

    # Conversions

    def number(self, value: Value) -> Number:
        if isinstance(value, Number):
            return value
        if isinstance(value, Static) and isinstance(value.value, int):
            if not -(1 << 63) <= value.value < 1 << 63:
                raise CompileError(f"{value.value} does not fit 64 bits")
            return Number(str(int(value.value)))
        if isinstance(value, Static) and isinstance(value.value, float):
            return Number(f"0x{struct.pack('>d', value.value).hex()}", real=True)
        raise CompileError(f"expected a number, found {describe(value)}")

    def integer(self, value: Value) -> str:
        number = self.number(value)
        if number.real:
            raise CompileError("expected an int, found a float")
        return number.register

    def real(self, value: Value) -> Number:
        number = self.number(value)
        if number.real:
            return number
        whole = number.register
        if whole.startswith("%") and whole not in self._loaded:
            # If LLVM sees that this is 0 or 1, it picks between two floats with a branch.
            whole = self.op(f'call i64 asm "", "=r,0"(i64 {whole}) {_PURE}')
        return Number(self.op(f"sitofp i64 {whole} to double"), real=True)

    def exact_real(self, value: Value) -> Number:
        """The same, where Python would go on with the int itself."""
        number, real = self.number(value), self.real(value)
        if number.real or number.register in self._narrow:
            return real
        if not number.register.startswith("%"):
            if int(number.register) != float(number.register):
                raise CompileError(f"a float cannot hold {number.register} exactly")
        elif self.module.checked:
            back = self.intrinsic("fptosi.sat.i64.f64", "i64", f"double {real.register}")
            changed = self.op(f"icmp ne i64 {back}, {number.register}")
            self.fault_if(changed, "an int passes the 53 bits of a float")
        return real

    def boolean(self, condition: str) -> Number:
        return Number(self.op(f"zext i1 {condition} to i64"))

    def runtime(self, value: Value) -> Value:
        """Move constant numbers, and tuples of them, into registers."""
        if isinstance(value, Static) and isinstance(value.value, int | float):
            return self.number(value)
        if isinstance(value, Static) and type(value.value) is tuple:
            value = Group(tuple(map(Static, value.value)))
        if isinstance(value, Group):
            return Group(tuple(map(self.runtime, value.items)))
        return value

    def conform(self, value: Value, shape: Value) -> Value:
        if isinstance(shape, Number) and shape.real:
            return self.exact_real(value)
        groups = isinstance(value, Group) and isinstance(shape, Group)
        if groups and len(value.items) == len(shape.items):  # type: ignore[union-attr]
            return Group(tuple(map(self.conform, value.items, shape.items)))  # type: ignore[union-attr]
        if value != shape:
            raise CompileError(f"this is {describe(value)} here and {describe(shape)} elsewhere")
        return value

    # Memory

    def local(self, kind: Kind, python: type | None = None) -> Place:
        register = self.slot(f"[{kind.size} x i8]")
        place = Place(register, kind, root=register, python=python)
        if self.reachable:
            self.scratch.append(Scratch(place, self.step()))
        self.zero(place)
        return place

    def zero(self, place: Place) -> None:
        self._change(place)
        self.zero_bytes(place.register, str(place.kind.size))

    def _change(self, place: Place) -> None:
        if place.python is tuple:
            raise CompileError("a tuple cannot be changed")
        self.note(place.root)

    def zero_bytes(self, pointer: str, size: str) -> None:
        self.intrinsic("memset.p0.i64", "void", f"ptr {pointer}", "i8 0", f"i64 {size}", "i1 false")

    def field(self, place: Place, name: str) -> Place:
        assert isinstance(place.kind, Struct)
        cls: object = place.kind.cls
        if any(getattr(cls, hook) is not getattr(Record, hook) for hook in _HOOKS):
            raise CompileError(f"{place.kind} cannot define {' or '.join(_HOOKS)}")
        offset, kind = place.kind.fields[name]
        pointer = self.op(f"getelementptr inbounds i8, ptr {place.register}, i64 {offset}")
        alias = f"{place.kind.stored}.{place.kind.stored_names.get(name, name)}"
        return replace(place, register=pointer, kind=kind, alias=alias)

    def from_end(self, index: Value, length: Value) -> Value:
        """An index as a tuple or list reads it: a negative one counts from the end."""
        if isinstance(index, Static) and index.value >= 0:
            return index
        position = self.integer(index)
        extra = self.op(f"and i64 {self.op(f'ashr i64 {position}, 63')}, {self.integer(length)}")
        return Number(self.op(f"add i64 {position}, {extra}"))

    def indexed(self, place: Place, index: Value) -> Place:
        """The item that a rule's own index names."""
        assert isinstance(place.kind, Array)
        unaided = place.register in self.module.doubled and not self.module.checked
        if place.python and not unaided:
            index = self.from_end(index, Static(place.kind.length))
        return self.item(place, Number(self.integer(index)) if unaided else index)

    def item(self, place: Place, index: Value) -> Place:
        assert isinstance(place.kind, Array)
        item, length, position = place.kind.item, place.kind.length, self.integer(index)
        if isinstance(index, Static) and not 0 <= index.value < length:
            self.fault_here(f"index {index.value} is outside an array of {length}")
        elif self.module.checked and not isinstance(index, Static):
            outside = self.op(f"icmp uge i64 {position}, {length}")
            self.fault_if(outside, f"an index is outside an array of {length}")
        self.note(place.root)
        step = f"[{item.size} x i8], ptr {place.register}, i64 {position}"
        pointer = self.op(f"getelementptr inbounds {step}")
        return replace(place, register=pointer, kind=item, alias=str(place.kind))

    def load(self, place: Place) -> Value:
        """A stored number's value. Records and arrays stay where they are."""
        if not isinstance(place.kind, Scalar):
            return place
        self.note(place.root)
        stored = _STORED[place.kind.code]
        tag = self.module.alias_tag(place.alias)
        value = self.op(f"load {stored}, ptr {place.register}, {tag}")
        if stored == "float":
            value = self.op(f"fpext float {value} to double")
        elif stored not in ("i64", "double"):
            value = self.op(f"sext {stored} {value} to i64")
            self._narrow.add(value)
        self._loaded.add(value)
        return Number(value, place.kind.real)

    def store(self, place: Place, value: Value) -> None:
        self._change(place)
        if not isinstance(place.kind, Scalar):
            fits = stored_kind(value) == place.kind.stored
            if not fits or not isinstance(value, Place) or value.python is tuple:
                raise CompileError(f"cannot copy {describe(value)} to {place.kind}")
            self.note(value.root)
            pointers = f"ptr {place.register}", f"ptr {value.register}"
            size = f"i64 {place.kind.size}"
            self.intrinsic("memmove.p0.p0.i64", "void", *pointers, size, "i1 false")
            return
        stored = _STORED[place.kind.code]
        to_real = self.exact_real if place.python else self.real
        narrow = wide = to_real(value).register if place.kind.real else self.integer(value)
        if stored == "float":
            narrow = self.op(f"fptrunc double {wide} to float")
        elif place.kind.code == "?":
            narrow = self.op(f"zext i1 {self.op(f'icmp ne i64 {wide}, 0')} to i8")
        elif stored not in ("i64", "double"):
            narrow = self.op(f"trunc i64 {wide} to {stored}")
            if self.module.checked:
                back = self.op(f"sext {stored} {narrow} to i64")
                self.fault_if(self.op(f"icmp ne i64 {back}, {wide}"), f"an {stored} overflows")
        tag = self.module.alias_tag(place.alias)
        self.line(f"store {stored} {narrow}, ptr {place.register}, {tag}")
