"""Small sets (of seats, rooms, slots) held as the bits of one integer, members 0 to 62."""

from collections.abc import Iterable, Iterator

from meeplegym.envs.core.intrinsics import lowest_bit


def bit(member: int) -> int:
    return 1 << member


def has(members: int, member: int) -> bool:
    return members >> member & 1 != 0


def set_of(members: Iterable[int]) -> int:
    """For filling content. Rules cannot pass a generator, so they sum bits."""
    return sum(map(bit, set(members)))


def each(members: int) -> Iterator[int]:
    """The members of a set, lowest first."""
    while members:
        yield lowest_bit(members)
        members &= members - 1


def clamp(value: int, low: int, high: int) -> int:
    return max(low, min(high, value))
