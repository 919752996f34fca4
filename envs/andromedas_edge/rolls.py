"""The dice that one side has rolled."""

from collections.abc import Iterable, Iterator
from typing import NewType

from meeplegym.envs.andromedas_edge.names import DIE_FACES

Roll = NewType("Roll", int)
"""A byte for each face counts the dice that show it, so the greater number is the better roll."""
NO_DICE = Roll(0)
_BYTE, _BITS = 0xFF, 8


def with_die(roll: Roll, face: int) -> Roll:
    return Roll(roll + (1 << _BITS * face))


def roll_of(faces: Iterable[int]) -> Roll:
    return Roll(sum(with_die(NO_DICE, face) for face in faces))


def showing(roll: Roll, face: int) -> int:
    return roll >> _BITS * face & _BYTE


def best_first(roll: Roll) -> Iterator[int]:
    for face in range(DIE_FACES, 0, -1):
        for _ in range(showing(roll, face)):
            yield face


def best_die(roll: Roll) -> int:
    return next(best_first(roll), 0)


def three_dice(roll: Roll, skipped: int) -> int:
    """The best three dice after some, as the digits of a number that fits a line of the log."""
    digits = 0
    for place, face in enumerate(best_first(roll)):
        if skipped <= place < skipped + 3:
            digits = digits * (DIE_FACES + 1) + face
    return digits


def jammed(roll: Roll) -> Roll:
    """A roll without its highest die."""
    return Roll(roll - with_die(NO_DICE, best_die(roll))) if roll else roll
