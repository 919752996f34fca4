"""The geometry of the table.

Seats 0 to 2 are the heroes, each in the lane of the same number, and seat 3 is the boss. A *half*
is one side of one lane: 0 to 2 for the heroes, 3 to 5 for the boss. A *place* is one slot of one
half, numbered in board order.
"""

from enum import IntEnum

from meeplegym.envs.core.bits import Bits, has, set_of
from meeplegym.envs.core.seats import Seats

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


class Halves(Bits):
    """A set of halves."""


class Places(Bits):
    """A set of places."""


NOWHERE = Places(0)
ALL_HALVES, HERO_HALVES = Halves.below(HALVES), Halves.below(LANES)
BOSS_HALVES = ALL_HALVES & ~HERO_HALVES
NEIGHBOURS = tuple(
    Halves(set_of(h for h in (half - 1, half + 1) if h // LANES == half // LANES))
    for half in range(HALVES)
)
"""The halves beside each half."""
PLACES_IN = tuple(
    Places(set_of(place for place in range(PLACES) if has(halves, place // SLOTS)))
    for halves in range(ALL_HALVES + 1)
)
"""The places in each set of halves."""
FRONT, BACK = (Places(set_of(range(slot, PLACES, SLOTS))) for slot in (0, LAST_SLOT))
"""Every slot 0, and every slot 2."""


def side_of(seat: int) -> int:
    return int(seat == BOSS)


def side_at(half: int) -> int:
    return int(half >= LANES)


def enemy_of(side: int) -> int:
    return Side.BOSS - side


def team_of(seat: int) -> Seats:
    """The seats that share this seat's secrets."""
    return Seats.only(BOSS) if seat == BOSS else Seats.below(HEROES)


def halves_of(side: int) -> Halves:
    return Halves(HERO_HALVES << side * LANES)


def queue_of(side: int) -> Places:
    return Places(PLACES_IN[HERO_HALVES] << side * LANES * SLOTS)


def home_of(seat: int) -> Halves:
    """The halves whose damage this seat suffers."""
    return BOSS_HALVES if seat == BOSS else Halves.only(seat)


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


def reach(is_double: bool, half: int) -> Halves:
    """Where a banner that points at a half applies (BB-062, BB-063)."""
    return halves_of(side_at(half)) if is_double else Halves.only(half)


def column(slot: int) -> Places:
    """Every place with this slot number."""
    return Places(FRONT << slot)


def behind(places: Places) -> Places:
    """The places one slot further back. Nothing is behind slot 2."""
    return Places((places & ~BACK) << 1)


def ahead(places: Places) -> Places:
    return Places((places & ~FRONT) >> 1)
