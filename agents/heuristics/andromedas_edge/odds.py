"""The exact chance that one roll beats another."""

import math
from bisect import bisect_left
from itertools import accumulate, combinations_with_replacement

from meeplegym.envs.andromedas_edge.names import DIE_FACES
from meeplegym.envs.andromedas_edge.rolls import roll_of

_MOST = DIE_FACES + 1


def _outcomes(dice: int, targeting: int) -> list[tuple[int, float]]:
    """Each roll, as the number that the rules compare, with its chance; the worst comes first."""
    faces = range(max(1, targeting), _MOST)
    rolls = []
    for roll in combinations_with_replacement(faces, dice):
        orders = math.factorial(dice) // math.prod(math.factorial(roll.count(f)) for f in faces)
        rolls.append((roll_of(roll), orders / len(faces) ** dice))
    return sorted(rolls)


def _table() -> tuple[float, ...]:
    pools = [_outcomes(dice, targeting) for dice in range(_MOST) for targeting in range(_MOST)]
    rivals = [
        ([roll for roll, _ in pool], [0.0, *accumulate(p for _, p in pool)]) for pool in pools
    ]
    return tuple(
        round(math.fsum(p * below[bisect_left(rolls, roll)] for roll, p in pool), 9)
        for pool in pools
        for rolls, below in rivals
    )


_CHANCES = _table()


def chance_to_beat(dice: int, targeting: int, their_dice: int, their_targeting: int) -> float:
    return _CHANCES[((dice * _MOST + targeting) * _MOST + their_dice) * _MOST + their_targeting]


def chance_to_top(dice: int, targeting: int, face: int) -> float:
    """That some die shows more than a face."""
    miss = 1.0
    for _ in range(dice):
        miss *= max(0, face + 1 - targeting) / (_MOST - targeting)
    return 1 - miss
