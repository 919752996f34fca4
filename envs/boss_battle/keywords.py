"""The keywords of scripts, as rules meet them. vocabulary.py says how each is written."""

from enum import IntEnum, auto


class Trigger(IntEnum):
    ONGOING = 0
    WHEN_PLACED = auto()
    WHEN_RESOLVED = auto()
    WHEN_DESTROYED = auto()
    WHEN_BUMPED = auto()
    WHEN_DAMAGED = auto()
    ROUND_START = auto()
    COUNTDOWN_START = auto()
    LEVEL_UP = auto()
    CARD_PLACED = auto()
    RESTED = auto()
    BEFORE_RESOLVE = auto()
    DAMAGE_INCOMING = auto()
    CARD_DESTROYED = auto()
    HERO_WEAKENED = auto()
    INSTANT_PLAYED = auto()
    FREE_WINDOW = auto()


ABOUT_ITSELF = tuple(trigger for trigger in Trigger if trigger.name.startswith("WHEN_"))
WITHOUT_A_WINDOW = (Trigger.ROUND_START, Trigger.COUNTDOWN_START, Trigger.LEVEL_UP)


class Stat(IntEnum):
    STRENGTH = 0
    SPEED = auto()
    COST = auto()
    DAMAGE_TAKEN = auto()
    HEALING = auto()
    HAND_LIMIT = auto()


class Whose(IntEnum):
    ANYONE = 0
    YOU = auto()
    YOUR_SIDE = auto()
    THE_ENEMY = auto()


class Target(IntEnum):
    """Half-lanes. An effect on a character falls on the lane's owner."""

    ANY_LANE = 0
    THIS_LANE = auto()
    OPPOSITE_LANE = auto()
    TRIGGERING_LANE = auto()
    ADJACENT_FRIENDLY_LANES = auto()
    ADJACENT_ENEMY_LANES = auto()
    FRIENDLY_LANES = auto()
    ENEMY_LANES = auto()
    YOURSELF = auto()
    THE_BOSS = auto()
    ALL_HEROES = auto()
    WEAKEST_HERO = auto()
    CHOSEN_HERO = auto()
    CHOSEN_FRIENDLY_LANE = auto()
    CHOSEN_ENEMY_LANE = auto()


CHOSEN = (Target.CHOSEN_HERO, Target.CHOSEN_FRIENDLY_LANE, Target.CHOSEN_ENEMY_LANE)


class Which(IntEnum):
    CHOSEN_CARD = 0
    EVERY_CARD = auto()
    THIS_CARD = auto()
    TRIGGERING_CARD = auto()


class Query(IntEnum):
    HEALTH = 1
    WOUNDS = auto()
    HAND = auto()
    LEVEL = auto()
    ROUND = auto()
    CARDS = auto()
    TOKENS = auto()
    EMPTY = auto()
    OPEN = auto()
    WEAKENED = auto()
    SPEED = auto()
    SWORDS = auto()
    THREAT = auto()
    INCOMING = auto()
    LANES_HIT = auto()
    DEALT = auto()
    ROLLED = auto()
    COUNTERS = auto()


class Verb(IntEnum):
    WHEN = 1
    MAY = auto()
    CHOOSE = auto()
    PREVENT = auto()
    CANCEL = auto()
    RECOVER = auto()
    GAIN_POWER = auto()

    DAMAGE = auto()
    PIERCE = auto()
    REDIRECT = auto()
    HEAL = auto()
    LOSE_HEALTH = auto()
    DRAW = auto()
    DISCARD = auto()

    DAMAGE_CARD = auto()
    REPAIR = auto()
    DESTROY = auto()
    BUFF_STRENGTH = auto()
    BUFF_SPEED = auto()
    BUMP = auto()
    ADVANCE = auto()
    SHIFT_LANE = auto()
    RETURN_TO_HAND = auto()
    ACTIVATE = auto()

    ADD_TOKEN = auto()
    REMOVE_TOKEN = auto()
    SPAWN = auto()

    PEEK_HAND = auto()
    PEEK_DECK = auto()
    SKIP_TURN = auto()

    CHANCE = auto()
    ROLL = auto()
    ADD_COUNTERS = auto()
    SPEND_COUNTERS = auto()
    CHARGES = auto()
    ONCE_PER_GAME = auto()
    FOR_ROUNDS = auto()
    AFTER_ROUNDS = auto()


RATIONED = (Verb.SPEND_COUNTERS, Verb.CHARGES, Verb.ONCE_PER_GAME)
"""The words that hold a script and can run out."""


class Aim(IntEnum):
    NOTHING = 0
    LANE = auto()
    CARD = auto()
    SLOT = auto()
