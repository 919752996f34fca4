"""The rulebook's terms, and the sizes that bound a pack."""

from enum import IntEnum, auto

MAX_CHARACTERS, MAX_CARDS, MAX_TAGS = 24, 512, 30
MAX_RULES = 128
MAX_LEVEL, MAX_SPEED, MAX_COST = 3, 6, 2
MAX_HAND, MAX_DECK, MAX_SPECIALS, MAX_DRAFT = 16, 40, 6, 5
MAX_HEALTH, MAX_POWER = 250, 30
MAX_AMOUNT = 30
MAX_USES = 3
MAX_PEEK, MAX_SKIPS = 3, 3


class Type(IntEnum):
    RESOLUTION = 0
    FIELD = auto()
    MINION = auto()
    ACTIVE = auto()
    SKILL = auto()
    COUNTER = auto()
    SPECIAL = auto()
    ULTIMATE = auto()
    PASSIVE = auto()


QUEUED = (Type.RESOLUTION, Type.FIELD, Type.MINION, Type.ACTIVE)
FACE_UP = (Type.SPECIAL, Type.ULTIMATE, Type.PASSIVE)


class Phase(IntEnum):
    DRAW = 0
    PLACEMENT = auto()
    RESOLUTION = auto()
    COUNTDOWN = auto()


class Rest(IntEnum):
    DISCARD = 0
    DRAW = auto()
    HEAL = auto()
    REMOVE_TOKEN = auto()
