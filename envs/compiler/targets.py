"""Builds and loads machine code in the way that each platform's loader needs."""

import ctypes
import sys
from dataclasses import dataclass
from functools import cache
from typing import Any

import llvmlite.binding as llvm

WINDOWS_SYMBOLS = {
    "ucrtbase": ("memset", "memmove", "memcpy", "exp", "log", "rint"),
    "ntdll": ("__chkstk",),
}
"""All that code calls there. Other libraries have an `exp` and a `log` that are not Python's."""


@dataclass(frozen=True)
class Target:
    triple: str
    cpu: str
    features: str = ""

    @property
    def _windows(self) -> bool:
        return "windows" in self.triple

    def _machine(self) -> Any:
        # The C library may lie any distance from loaded code. Only on x86-64 Linux do we count on
        # the loader to bridge that. Elsewhere calls take a whole address, as in numba's own code.
        near = self.triple.startswith("x86_64") and "linux" in self.triple
        # The loader cannot take Windows' own object format.
        triple = f"{self.triple}-elf" if self._windows else self.triple
        return llvm.Target.from_triple(triple).create_target_machine(
            cpu=self.cpu,
            features=self.features,
            reloc="pic" if near else "static",
            codemodel="small" if near else "large",
            jit=True,
        )

    def compile(self, text: str) -> bytes:
        machine, module = self._machine(), llvm.parse_assembly(text, llvm.create_context())
        module.triple, module.data_layout = machine.triple, str(machine.target_data)
        module.verify()
        options = llvm.create_pipeline_tuning_options(speed_level=2)
        # Rules loop over a handful of items: vector code for that is larger and slower.
        options.loop_vectorization = options.loop_interleaving = False
        options.loop_unrolling = options.slp_vectorization = True
        passes = llvm.create_pass_builder(machine, options)
        passes.getModulePassManager().run(module, passes)
        return bytes(machine.emit_object(module))

    def load(self, code: bytes) -> Any:
        """An engine, which holds the code in memory and knows its functions' addresses."""
        machine, module = self._machine(), llvm.parse_assembly("")
        module.triple = machine.triple
        # llvmlite's memory manager keeps code near its tables, which ARM needs in any code model.
        engine = llvm.create_mcjit_compiler(module, machine, use_lmm=not self._windows)
        engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        engine.finalize_object()
        return engine


@cache
def host() -> Target:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    if sys.platform == "win32":
        for library, names in WINDOWS_SYMBOLS.items():
            for name in names:
                address = ctypes.cast(ctypes.CDLL(library)[name], ctypes.c_void_p).value
                llvm.add_symbol(name, address)
    try:
        features = str(llvm.get_host_cpu_features().flatten())
    except RuntimeError:  # not every system lists them
        features = ""
    return Target(llvm.get_process_triple(), llvm.get_host_cpu_name(), features)
