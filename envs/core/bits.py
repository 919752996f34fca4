"""Small sets (of seats, rooms, slots) held as the bits of one integer, members 0 to 62."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Self, TypeVar, cast

from meeplegym.envs.core.intrinsics import lowest_bit

S = TypeVar("S", bound=int)


class Bits(int):
    """Subclass this to tell a type checker what a set holds. Its values are plain integers."""

    def __new__(cls, members: int = 0) -> Self:
        return cast("Self", members)

    @classmethod
    def only(cls, member: int) -> Self:
        """The set of one member."""
        return cls(1 << member)

    @classmethod
    def below(cls, limit: int) -> Self:
        """The set of the members from 0 to `limit - 1`."""
        return cls((1 << limit) - 1)

    if TYPE_CHECKING:

        def __or__(self, other: Self) -> Self: ...  # type: ignore[override]
        def __and__(self, other: Self) -> Self: ...  # type: ignore[override]
        def __xor__(self, other: Self) -> Self: ...  # type: ignore[override]
        def __invert__(self) -> Self: ...


def bit(member: int) -> int:
    """The set of one member."""
    return 1 << member


def has(members: int, member: int) -> bool:
    """Whether a set holds a member."""
    return members >> member & 1 != 0


def with_member(members: S, member: int) -> S:
    """A set with one member more."""
    return cast("S", members | 1 << member)


def without(members: S, member: int) -> S:
    """A set with one member less, if it had it."""
    return cast("S", members & ~(1 << member))


def after(members: S, member: int) -> S:
    """The members of a set that are higher than one."""
    return cast("S", members & -2 << member)


def first(members: int) -> int:
    """The lowest member of a set that is not empty."""
    return lowest_bit(members)


def last(members: int) -> int:
    """The highest member of a set, or NONE if it is empty."""
    return members.bit_length() - 1


def several(members: int) -> bool:
    """Whether a set has more than one member."""
    return members & members - 1 != 0


def set_of(members: Iterable[int]) -> int:
    """For filling content. Rules cannot pass a generator, so they sum bits."""
    return sum(map(bit, set(members)))


def each(members: int) -> Iterator[int]:
    """The members of a set, lowest first."""
    while members:
        yield lowest_bit(members)
        members &= members - 1


def each_from_last(members: int) -> Iterator[int]:
    """The members of a set, highest first."""
    while members:
        yield last(members)
        members = without(members, last(members))


def clamp(value: int, low: int, high: int) -> int:
    """A value held within a range."""
    return max(low, min(high, value))
