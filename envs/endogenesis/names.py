"""The rulebook's terms, and the sizes that bound a pack."""

from enum import IntEnum, auto

MAX_PLAYERS, MONSTER_SLOTS = 5, 3
MAX_SKILLS, MAX_ARTIFACTS, MAX_WONDERS, MAX_CLASSES = 100, 24, 48, 14
MAX_MONSTERS, MAX_EVENTS, MAX_DISTORTIONS = 72, 28, 24
MAX_KNOWLEDGE_DECK, MAX_CHAOS_DECK = 200, 120
MAX_HAND, MAX_WONDER_HAND, MAX_ENERGY, MAX_HEALTH = 20, 6, 30, 40
MAX_OPENING_SKILLS = 8
LEVELS = 7
"""A skill has a row of values for each number of shards on its slot, from none up."""
TIERS = 6
MAX_AMOUNT = 30


class SkillType(IntEnum):
    COSMIC = 0
    ORGANIC = auto()
    MYTHIC = auto()
    PYRO = auto()
    ENTROPY = auto()


class Mode(IntEnum):
    STANDARD = 0
    TACTICAL = auto()
    CHAOS_ROYALE = auto()


class Size(IntEnum):
    BASIC = 0
    ULTIMATE = auto()


class Timing(IntEnum):
    ACTIVE = 0
    REACTION = auto()


class Fate(IntEnum):
    DISCARD = 0
    RETURN = auto()
    ATTACH = auto()


class Ending(IntEnum):
    REPLACED = 0
    ROUND_END = auto()
    MONSTER_KILLED = auto()
    PLAYER_KILLED = auto()


class Cause(IntEnum):
    """Why a player discards."""

    EFFECT = 0
    DRAW_PHASE = auto()
    COST = auto()
    DEATH = auto()
    HAND_LIMIT = auto()
    GLYPH = auto()


class Prerequisite(IntEnum):
    COSMIC = SkillType.COSMIC
    ORGANIC = SkillType.ORGANIC
    MYTHIC = SkillType.MYTHIC
    PYRO = SkillType.PYRO
    ENTROPY = SkillType.ENTROPY
    MIXED = auto()
