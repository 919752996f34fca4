"""Names the line of a failure: the user's, where a helper of the core fails on its behalf."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from meeplegym.envs.compiler.values import CompileError

CAUSE_BITS = 15
"""A fault's number has its cause in the low bits, and above them its line, once that is known."""
_LINE_BITS = 31 - CAUSE_BITS
_HELPERS = ("meeplegym.envs.core.", "meeplegym.envs.runtime.")


class Where(NamedTuple):
    text: str
    in_helper: bool

    @classmethod
    def of(cls, module: str, file: str, line: int, function: str) -> "Where":
        path = Path(file)
        return cls(f"{path.parent.name}/{path.name}:{line} in {function}", is_helper(module))


def is_helper(module: str) -> bool:
    return module.startswith(_HELPERS)


class LocatedError(CompileError):
    """A compile error that already names its line."""

    def __init__(self, where: Where, cause: object) -> None:
        super().__init__(f"{where.text}: {cause}")
        self.where, self.cause = where, cause


@dataclass
class Faults:
    """The numbers, from 1, under which compiled code reports its failures."""

    causes: dict[str, int] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)

    def number(self, message: str, where: Where) -> int:
        if where.in_helper:
            return _number(self.causes, f"{message}\0{where.text}", CAUSE_BITS)
        return _number(self.causes, message, CAUSE_BITS) | self.line(where)

    def line(self, where: Where) -> int:
        return _number(self.lines, where.text, _LINE_BITS) << CAUSE_BITS

    def describe(self, number: int) -> str:
        line, cause = divmod(number, 1 << CAUSE_BITS)
        message, _, helper = list(self.causes)[cause - 1].partition("\0")
        return f"{message} ({list(self.lines)[line - 1] if line else helper})"


def _number(numbers: dict[str, int], text: str, bits: int) -> int:
    if numbers.setdefault(text, len(numbers) + 1) >> bits:
        raise CompileError("the rules are too large to compile")
    return numbers[text]
