"""Builds rules for other platforms, loads them here, and runs them on an emulated processor.

`python tests/support/emulator.py [GAME]` prints each platform's results beside Python's. It is a
program because LLVM's symbols are global, and a relocation that is out of range aborts.
"""

import ctypes
import json
import math
import struct
import sys
from typing import Annotated

import llvmlite.binding as llvm
import unicorn
from unicorn import arm64_const as arm
from unicorn import x86_const as x86

import meeplegym as mg
from meeplegym.agents.scripted import choose_at_random
from meeplegym.envs.compiler.program import Entry, translate
from meeplegym.envs.compiler.targets import WINDOWS_SYMBOLS, Target
from meeplegym.envs.core.bits import bit
from meeplegym.envs.core.intrinsics import (
    address_of,
    all_zero,
    copy,
    lowest_bit,
    wrapping_add,
    zero,
)
from meeplegym.envs.core.piles import Pile
from meeplegym.envs.core.records import Record, i8, i64
from meeplegym.envs.runtime import entries

PLATFORMS = {
    "Apple silicon": Target("arm64-apple-darwin23.0.0", "apple-m1"),
    "Intel macOS": Target("x86_64-apple-darwin23.0.0", "x86-64-v2"),
    "Windows x64": Target("x86_64-pc-windows-msvc", "x86-64"),
    "ARM Linux": Target("aarch64-unknown-linux-gnu", "generic"),
}
PAGE = 4096
FAR = 1 << 36
"""Where the C library seems to be: out of the reach of any short call."""
LIBRARY = {
    "memset": ctypes.memset,
    "memmove": ctypes.memmove,
    "memcpy": ctypes.memmove,
    "bzero": lambda to, size, _: ctypes.memset(to, 0, size),
    "__bzero": lambda to, size, _: ctypes.memset(to, 0, size),
    "memset_pattern16": lambda to, pattern, size: ctypes.memmove(
        to, ctypes.string_at(pattern, 16) * (size // 16 + 1), size
    ),
    "exp": math.exp,
    "log": math.log,
    "rint": round,
    "__chkstk": None,
}


class Processor:
    """Shares this process's memory. A call of the C library comes back to Python."""

    def __init__(self, target):
        self.is_arm, self.windows = not target.triple.startswith("x86"), "windows" in target.triple
        if self.is_arm:
            self.cpu = unicorn.Uc(unicorn.UC_ARCH_ARM64, unicorn.UC_MODE_ARM)
            self.cpu.ctl_set_cpu_model(arm.UC_CPU_ARM64_MAX)
            self.words = [getattr(arm, f"UC_ARM64_REG_X{n}") for n in range(5)]
            self.result, self.real = arm.UC_ARM64_REG_X0, arm.UC_ARM64_REG_D0
        else:
            self.cpu = unicorn.Uc(unicorn.UC_ARCH_X86, unicorn.UC_MODE_64)
            names = "RCX RDX R8 R9" if self.windows else "RDI RSI RDX RCX R8"
            self.words = [getattr(x86, f"UC_X86_REG_{name}") for name in names.split()]
            self.result, self.real = x86.UC_X86_REG_RAX, x86.UC_X86_REG_XMM0
        self.stack, self.called = ctypes.create_string_buffer(1 << 20), set()
        self.cpu.mem_map(FAR, PAGE)
        self.cpu.mem_write(FAR, (b"\xc0\x03\x5f\xd6" if self.is_arm else b"\xc3" * 4) * (PAGE // 4))
        self.cpu.hook_add(unicorn.UC_HOOK_MEM_UNMAPPED, self._share)
        self.cpu.hook_add(unicorn.UC_HOOK_CODE, self._serve, begin=FAR, end=FAR + 4 * len(LIBRARY))
        for number, name in enumerate(LIBRARY):
            llvm.add_symbol("_" * ("apple" in target.triple) + name, FAR + 4 * number)

    def _share(self, cpu, access, address, *_):
        page = address - address % PAGE
        cpu.mem_map_ptr(page, PAGE, unicorn.UC_PROT_ALL, page)
        return True

    def _serve(self, cpu, address, *_):
        name = list(LIBRARY)[(address - FAR) // 4]
        self.called.add(name)
        if name in ("exp", "log", "rint"):
            (value,) = struct.unpack("d", struct.pack("Q", cpu.reg_read(self.real) % 2**64))
            cpu.reg_write(self.real, *struct.unpack("Q", struct.pack("d", LIBRARY[name](value))))
        elif LIBRARY[name]:
            words = [cpu.reg_read(register) for register in self.words[:3]]
            LIBRARY[name](*words)
            cpu.reg_write(self.result, words[0])

    def call(self, function, *words):
        end, top = FAR + PAGE // 2, (ctypes.addressof(self.stack) + len(self.stack) - PAGE) & -16
        for register, word in zip(self.words, words, strict=False):
            self.cpu.reg_write(register, word)
        if self.is_arm:
            self.cpu.reg_write(arm.UC_ARM64_REG_LR, end)
            self.cpu.reg_write(arm.UC_ARM64_REG_SP, top)
        else:  # Windows has the fifth word on the stack, past room for the other four
            ctypes.memmove(top - 8, struct.pack("6q", end, 0, 0, 0, 0, words[4]), 48)
            self.cpu.reg_write(x86.UC_X86_REG_RSP, top - 8)
        self.cpu.emu_start(function, end)
        return self.cpu.reg_read(self.result)


class Large(Record):
    numbers: Annotated[list[i64], 900]
    pile: Annotated[Pile[i8], 70]


def _fall(n: int) -> int:
    return 1 if n < 2 else _fall(n - 1) + _fall(n - 2)


SQUARES = tuple(n * n for n in range(40))
STEPS = (_fall, bit, _fall, lowest_bit, _fall)


def sample(state, _, a, b, c):
    """Tables, jumps, vectors, a large stack frame and every kind of call into the C library."""
    spare, sevens = Large(), [7] * 300
    for n in range(a + 30):
        spare.numbers[n * 20] = SQUARES[n - b] + sevens[n * c]
        spare.pile.push(n % 9)
    copy(state, spare)
    total = sum(state.numbers) + state.pile.count_between(b, c) + STEPS[a % 5](c)
    zero(state)
    state.numbers[a] = c
    real = math.exp(a / 3) + math.log(b + 0.5) + math.sqrt(c)
    return total + round(real * 1e6) + all_zero(state.numbers)


def whole_game(rules, state, content, game, observation, mask):
    """The sum of a random game's moves, with an observation at each."""
    total, noise = 0, entries.reset(rules, state, content, 1, game, 0)
    while not state.flow.over:
        entries.observe(rules, state, content, state.flow.seat, observation, mask)
        choice = entries.choose(choose_at_random, state, content, noise, 0, 0)
        entries.take(rules, state, content, choice, 0)
        total = wrapping_add(total, choice)
    return total


def main(game=None):
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    if game:
        env = mg.make(game, engine="interpreted")
        env.reset(seed=0)
        setup = env.unwrapped.position.setup
        rules, content, out = setup.game.rules, setup.content, ctypes.create_string_buffer(1 << 20)
        entry = Entry(whole_game, (rules,), rules.state, rules.content)
        calls = [(number, ctypes.addressof(out), 0) for number in range(3)]
    else:
        entry, content, calls = Entry(sample, (), Large, Large), Large(), [(1, 2, 5), (8, 4, 7)]
    state = entry.state()
    print(
        "Python", json.dumps([entry.function(*entry.constants, state, content, *c) for c in calls])
    )
    for name, target in PLATFORMS.items():
        for checked in (False,) if game else (False, True):
            processor = Processor(target)
            engine = target.load(target.compile(translate({"f": entry}, checked).text()))
            words = engine.get_function_address("entry.f"), address_of(state), address_of(content)
            print(name, json.dumps([processor.call(*words, *call) for call in calls]), flush=True)
            assert game or {"exp", "log"} < processor.called
            if processor.windows:
                assert processor.called <= {n for names in WINDOWS_SYMBOLS.values() for n in names}


if __name__ == "__main__":
    main(*sys.argv[1:])
