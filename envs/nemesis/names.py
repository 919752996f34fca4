"""The rulebook's terms, and the sizes that bound a pack."""

from enum import IntEnum, auto

from meeplegym.envs.core.bits import Bits

MAX_PLAYERS = 5
MAX_PLACES, MAX_ROOMS, MAX_EXPLORATION, MAX_TOKENS = 42, 56, 60, 60
MAX_CARDS, MAX_ITEMS, MAX_ITEM_CARDS, MAX_CHARACTERS, MAX_RECIPES = 60, 100, 120, 16, 16
MAX_EVENTS, MAX_ATTACKS, MAX_WOUND_KINDS, MAX_WOUND_CARDS = 48, 48, 16, 40
MAX_WEAKNESSES, MAX_COORDINATES, MAX_OBJECTIVES = 16, 24, 60
MAX_ACTION_DECK, MAX_CONTAMINATION, MAX_ITEM_DECK, MAX_INVENTORY = 20, 54, 64, 40
MAX_SERIOUS_WOUNDS, MAX_HAND_SLOTS, MAX_QUESTS, MAX_AMMO, MAX_SEARCH = 6, 4, 4, 20, 4
MAX_INTRUDERS, MAX_DOORS, MAX_FACES, MAX_EFFECTS = 40, 24, 20, 4000
MAX_COUNT = 99
"""Where counters that could grow without end stop."""
EXITS, ENGINES, LETTERS, PODS, OBJECTIVES_DEALT = 4, 3, 4, 4, 2
PERCENT = 100
MODES = 3
"""The most alternatives of one word."""
VENTS = 62
"""The technical corridors' member in a set of corridors."""


class Places(Bits):
    """A set of spaces of the map."""


class Corridors(Bits):
    """A set of corridors, of which the vents are one."""


class Mode(IntEnum):
    SEMI_COOP = 0
    COOP = auto()
    SOLO = auto()


class Group(IntEnum):
    """Which tiles may lie in a place: a printed room, the "1" tiles or the "2" tiles."""

    SPECIAL = 0
    BASIC = auto()
    EXTRA = auto()


class Colour(IntEnum):
    RED = 0
    YELLOW = auto()
    GREEN = auto()
    WHITE = auto()
    NONE = auto()


class Deck(IntEnum):
    """Where an item card comes from. The first three match `Colour`."""

    RED = 0
    YELLOW = auto()
    GREEN = auto()
    CRAFTED = auto()
    PERSONAL = auto()


ITEM_DECKS = 3


class Role(IntEnum):
    """The rooms that the general rules speak of."""

    NONE = 0
    HIBERNATORIUM = auto()
    NEST = auto()
    SECTION_A = auto()
    SECTION_B = auto()
    EMERGENCY = auto()
    ENGINE_1 = auto()
    ENGINE_2 = auto()
    ENGINE_3 = auto()


class Find(IntEnum):
    """The symbol on an exploration token."""

    MALFUNCTION = 0
    DOOR = auto()
    FIRE = auto()
    SILENCE = auto()
    SLIME = auto()
    DANGER = auto()


class Noise(IntEnum):
    EXIT_1 = 0
    EXIT_2 = auto()
    EXIT_3 = auto()
    EXIT_4 = auto()
    SILENCE = auto()
    DANGER = auto()


class Face(IntEnum):
    BLANK = 0
    SMALL = auto()
    MEDIUM = auto()
    HIT = auto()
    DOUBLE = auto()


class Kind(IntEnum):
    """Intruders by size, and the blank token."""

    LARVA = 0
    CREEPER = auto()
    ADULT = auto()
    BREEDER = auto()
    QUEEN = auto()
    BLANK = auto()


INTRUDER_KINDS = 5
TARGET_RANKS = 4
NEST_EGGS = INTRUDER_KINDS * TARGET_RANKS
"""A target is a kind and a rank by injuries, most injured first, or a group of eggs."""
LOOSE_EGGS = NEST_EGGS + 1


class Thing(IntEnum):
    """Heavy objects. Each seat has a corpse of its own."""

    BLUE_CORPSE = 0
    EGG = auto()
    CARCASS = auto()
    CORPSE_0 = auto()
    CORPSE_1 = auto()
    CORPSE_2 = auto()
    CORPSE_3 = auto()
    CORPSE_4 = auto()


class Specimen(IntEnum):
    """The three weakness slots."""

    CORPSE = 0
    EGG = auto()
    CARCASS = auto()


class World(IntEnum):
    EARTH = 0
    MARS = auto()
    VENUS = auto()
    DEEP_SPACE = auto()


class Timing(IntEnum):
    ANY = 0
    IN_COMBAT = auto()
    OUT_OF_COMBAT = auto()


class Reaction(IntEnum):
    NONE = 0
    INTERRUPT = auto()
    IGNORE_ATTACK = auto()
    IGNORE_SURPRISE_ATTACK = auto()
    REROLL_NOISE = auto()


class Symbol(IntEnum):
    NONE = 0
    BATTERY = auto()
    FLAME = auto()
    TOOL = auto()
    CLOTH = auto()
    CROSS = auto()


class Weapon(IntEnum):
    NONE = 0
    ENERGY = auto()
    CLASSIC = auto()


class Afterwards(IntEnum):
    DISCARD = 0
    REMOVE = auto()
    RESHUFFLE = auto()


class Agenda(IntEnum):
    """The objective decks."""

    PERSONAL = 0
    CORPORATE = auto()
    COOP = auto()


class Status(IntEnum):
    ACTIVE = 0
    WAITING = auto()
    ASLEEP = auto()
    ESCAPED = auto()
    DEAD = auto()


class Fate(IntEnum):
    """That a character lives, or what killed it."""

    ALIVE = 0
    ATTACK = auto()
    MELEE = auto()
    FIRE = auto()
    BLEEDING = auto()
    MISHAP = auto()
    LARVA = auto()
    AIRLOCK = auto()
    JUMP = auto()
    EXPLOSION = auto()
    ENGINES = auto()
    DESTINATION = auto()
    CONTAMINATION = auto()


class End(IntEnum):
    JUMP = 0
    EVACUATED = auto()
    CREW_DEAD = auto()
    SELF_DESTRUCT = auto()
    FIRE = auto()
    MALFUNCTION = auto()


class Belief(IntEnum):
    UNKNOWN = 0
    WORKING = auto()
    DAMAGED = auto()


class Hatch(IntEnum):
    ABSENT = 0
    LOCKED = auto()
    UNLOCKED = auto()
    LAUNCHED = auto()


class Topic(IntEnum):
    ENGINE = 0
    COORDINATES = auto()
    ROOM = auto()
    OBJECTIVE = auto()
    INFECTED = auto()
    HEADING = auto()
    REQUEST = auto()
    WANT = auto()
    DISTRUST = auto()
    AGREE = auto()


class Taint(IntEnum):
    """Contamination cards, numbered above the action cards.

    Whether one is infected is drawn when it is first scanned. It is `SEEN` from a scan until it
    is next shuffled, after which nobody can tell it from its owner's others.
    """

    UNSCANNED = MAX_CARDS
    CLEAN = auto()
    INFECTED = auto()
    SEEN_CLEAN = auto()
    SEEN_INFECTED = auto()
