"""A set of modules, which are too many for the bits of one number."""

from collections.abc import Iterator
from typing import Annotated

from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.records import Record, i64

_WORD, _WORDS = 56, 4


class ModuleSet(Record):
    words: Annotated[list[i64], _WORDS]

    def has(self, module: int) -> bool:
        return has(self.words[module // _WORD], module % _WORD)

    def add(self, module: int) -> None:
        self.words[module // _WORD] |= bit(module % _WORD)

    def remove(self, module: int) -> None:
        self.words[module // _WORD] &= ~bit(module % _WORD)

    def __len__(self) -> int:
        return sum(word.bit_count() for word in self.words)

    def __iter__(self) -> Iterator[int]:
        for word in range(_WORDS):
            for member in each(self.words[word]):
                yield word * _WORD + member

    def among(self, other: "ModuleSet") -> Iterator[int]:
        for word in range(_WORDS):
            for member in each(self.words[word] & other.words[word]):
                yield word * _WORD + member
