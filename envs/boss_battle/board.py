"""The geometry of the table.

Seats 0 to 2 are the heroes, each in the lane of the same number, and seat 3 is the boss. A *half*
is one side of one lane: 0 to 2 for the heroes, 3 to 5 for the boss. A *place* is one slot of one
half, numbered in board order. Sets of halves and of places are bits.
"""

from enum import IntEnum

from meeplegym.envs.core.bits import bit, each

LANES = SLOTS = HEROES = 3
BOSS = HEROES
SEATS = HEROES + 1
HALVES = 2 * LANES
PLACES = HALVES * SLOTS
MIDDLE_LANE = 1
LAST_SLOT = SLOTS - 1

SEAT_NAMES = ("hero_0", "hero_1", "hero_2", "boss_0")
LANE_NAMES = ("left", "middle", "right")


class Side(IntEnum):
    HERO = 0
    BOSS = 1


ALL_HALVES = bit(HALVES) - 1
HERO_HALVES = bit(LANES) - 1
BOSS_HALVES = HERO_HALVES << LANES
NEIGHBOURS = (0b010, 0b101, 0b010)
"""The lanes beside each lane."""

PLACES_IN = tuple(
    sum(bit(SLOTS) - 1 << half * SLOTS for half in each(halves)) for halves in range(bit(HALVES))
)
"""The places in each set of halves."""
FRONT = sum(bit(half * SLOTS) for half in range(HALVES))
"""Every slot 0."""
BACK = FRONT << LAST_SLOT


def side_of(seat: int) -> int:
    return int(seat == BOSS)


def team_of(seat: int) -> int:
    """The seats that share this seat's secrets."""
    return bit(BOSS) if seat == BOSS else bit(HEROES) - 1


def halves_of(side: int) -> int:
    return HERO_HALVES << side * LANES


def queue_of(side: int) -> int:
    return PLACES_IN[HERO_HALVES] << side * LANES * SLOTS


def home_of(seat: int) -> int:
    """The halves whose damage this seat suffers."""
    return BOSS_HALVES if seat == BOSS else bit(seat)


def half_at(side: int, lane: int) -> int:
    return side * LANES + lane


def half_of(place: int) -> int:
    return place // SLOTS


def lane_of(half: int) -> int:
    return half if half < LANES else half - LANES


def slot_of(place: int) -> int:
    return place % SLOTS


def place_at(half: int, slot: int) -> int:
    return half * SLOTS + slot


def owner_of(half: int) -> int:
    return min(half, BOSS)


def opposite(half: int) -> int:
    return half + LANES if half < LANES else half - LANES


def column(slot: int) -> int:
    """Every place with this slot number."""
    return FRONT << slot
