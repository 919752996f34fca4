"""Random streams (SplitMix64) that give the same numbers interpreted and compiled."""

from meeplegym.envs.core.intrinsics import lowest_bit, unsigned_shift, wrapping_add, wrapping_mul
from meeplegym.envs.core.records import Record, i64

_GOLDEN_GAMMA = 0x9E3779B97F4A7C15 - (1 << 64)
_FIRST_MIXER = 0xBF58476D1CE4E5B9 - (1 << 64)
_SECOND_MIXER = 0x94D049BB133111EB - (1 << 64)

MAX_SEED = (1 << 63) - 1


def mix(word: int) -> int:
    word = wrapping_mul(word ^ unsigned_shift(word, 30), _FIRST_MIXER)
    word = wrapping_mul(word ^ unsigned_shift(word, 27), _SECOND_MIXER)
    return word ^ unsigned_shift(word, 31)


def derive(key: int, number: int) -> int:
    """The key of one numbered thing under another: a game of a seed, a stream of a game."""
    return derive_mixed(mix(key), number)


def derive_mixed(mixed_key: int, number: int) -> int:
    """The same from `mix(key)`, which many derivations can share."""
    return mix(wrapping_add(mixed_key, wrapping_mul(wrapping_add(number, 1), _GOLDEN_GAMMA)))


def noise_key(seed: int, game: int) -> int:
    """The key that players draw from in a game, apart from the game's own luck."""
    return derive(~seed, game) & MAX_SEED


class Stream(Record):
    position: i64

    def word(self) -> int:
        """64 random bits, as a signed number."""
        self.position = wrapping_add(self.position, _GOLDEN_GAMMA)
        return mix(self.position)

    def below(self, bound: int) -> int:
        """A uniform number from 0 to `bound - 1`, for bounds under 2**31."""
        return unsigned_shift(self.word(), 32) * bound >> 32

    def roll(self, sides: int) -> int:
        return 1 + self.below(sides)

    def uniform(self) -> float:
        return unsigned_shift(self.word(), 11) / (1 << 53)

    def member(self, members: int) -> int:
        """A uniform member of a set of bits that is not empty."""
        for _ in range(self.below(members.bit_count())):
            members &= members - 1
        return lowest_bit(members)

    def members(self, pool: int, count: int) -> int:
        """So many random members of a set of bits, or all of them if it is too small."""
        dealt = 0
        for _ in range(min(count, pool.bit_count())):
            dealt |= 1 << self.member(pool & ~dealt)
        return dealt
