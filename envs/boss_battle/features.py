"""The fields of an observation. Your own standing comes first; lanes and slots keep their names."""

from enum import IntEnum, auto

from meeplegym.envs.boss_battle.actions import DECK, HALF, PLACE, REST_OPTION
from meeplegym.envs.boss_battle.board import HEROES, SEAT_NAMES, SLOTS, Side
from meeplegym.envs.boss_battle.names import MAX_LEVEL, Phase
from meeplegym.envs.boss_battle.released import RELEASED
from meeplegym.envs.boss_battle.state import Op
from meeplegym.envs.boss_battle.tables import CARDS, CHARACTERS
from meeplegym.envs.boss_battle.vocabulary import Trigger, Verb
from meeplegym.envs.core.axes import Axis
from meeplegym.envs.core.features import Features


class Trait(IntEnum):
    """What is shown of a card, each from 0 to 1."""

    RESOLUTION = 0
    FIELD = auto()
    MINION = auto()
    ACTIVE = auto()
    SWORDS = auto()
    HEARTS = auto()
    DOUBLE = auto()
    SPEED = auto()
    HEALTH = auto()


_SEAT = Axis("seat", SEAT_NAMES)
_HERO = Axis("hero", SEAT_NAMES[:HEROES])
_SIDE = RELEASED.axis("side", Side)
_TRAIT = RELEASED.axis("trait", Trait)
_DECK_CARD = Axis("deck card", lambda pack: [row.id for row in pack[CARDS] if row.in_deck])
_HERO_CARD = Axis(
    "hero card",
    lambda pack: [
        row.id
        for row in pack[CARDS]
        if row.in_deck and pack[CHARACTERS][row.character].side == Side.HERO
    ],
)
_QUEUE_CARD = Axis("queue card", lambda pack: [row.id for row in pack[CARDS] if row.queued])
_QUESTION = RELEASED.span("question", Op.LEAVE_OUT, Op.PAY_PENALTY)
_WINDOW = RELEASED.span("window", Trigger.CARD_PLACED, Trigger.FREE_WINDOW)
_EFFECT = RELEASED.span("effect", Verb.DAMAGE, Verb.SPAWN)
NUMBER_SCALE = 10
"""The scale of swords, hearts and a card's health."""

features = Features()
SEAT = features.add("seat", "Your seat, which for a hero is also your lane.", _SEAT)
OWN_HEALTH = features.add("own_health", "Your health, as a share of your maximum.")
QUESTION = features.add("question", "What you are being asked.", _QUESTION)
AMOUNT = features.add("amount", "The size of the effect, or the picks made or left.", scale=6)
SUBJECT = features.add("subject", "The card that the question is about.", _TRAIT)
SUBJECT_SLOT = features.add("subject_slot", "Its slot number.", Axis("number", range(SLOTS)))
SUBJECT_PLACE = features.add("subject_place", "Where it is in the queue.", PLACE)
WINDOW = features.add("window", "The window in which you may play a card.", _WINDOW)
EVENT_LANES = features.add("event_lanes", "The lanes of the event being answered.", HALF)
INCOMING = features.add("incoming", "The damage about to be dealt.", scale=NUMBER_SCALE)
EFFECT = features.add("effect", "The effect that you are aiming.", _EFFECT)
REST_TAKEN = features.add("rest_taken", "The rest option already taken.", REST_OPTION)

PHASE = features.add("phase", "The phase.", RELEASED.axis("phase", Phase))
TURNS = features.add("turns", "Placement turns begun this round.", scale=2 * HEROES)
SPACES_LEFT = features.add("spaces_left", "Spaces from each marker to game over.", _SIDE, scale=7)
LEVEL = features.add("level", "Each side's level.", _SIDE, scale=MAX_LEVEL)
CHARACTER = features.add("character", "The characters in the game.", CHARACTERS)
HEALTH = features.add("health", "Health, as a share of the maximum.", _SEAT)
HERO_HEALTH = features.add("hero_health", "A hero's health.", _HERO, scale=24)
BOSS_HEALTH = features.add("boss_health", "The boss's health.", scale=80)
WEAKENED = features.add("weakened", "Whether health is 0 or less.", _SEAT)
ACTED = features.add("acted", "Whether a hero has had this round's turn.", _HERO)
HAND_SIZE = features.add("hand_size", "Cards in hand.", _SEAT, scale=10)
DECK_SIZE = features.add("deck_size", "Cards in a hero's deck.", _HERO, scale=16)
SPECIAL_USES = features.add("special_uses", "Uses of specials left this round.", _SEAT, scale=2)
ULTIMATE = features.add("ultimate", "Whether the boss still has an ultimate.")
POWER = features.add("power", "The boss's power.", scale=12)
HAND_POWER = features.add("hand_power", "The power of the cards in the boss's hand.", scale=12)
BOSS_HAND = features.add("boss_hand", "The boss's hand by level.", DECK, scale=6)
BOSS_DECKS = features.add("boss_decks", "Cards in each boss deck.", DECK, scale=18)

THREAT = features.add("threat", "Swords aimed at a lane from 0 slots.", HALF, scale=12)
TOKEN = features.add("token", "Whether a slot holds a damage token.", PLACE)
QUEUE = features.add(
    "queue", "Each queued card, with its buffs, ongoing changes and damage.", PLACE, _TRAIT
)
DEFENDED = features.add("defended", "Whether a lane has an activated defender.", HALF)
RESOLVED = features.add("resolved", "Whether the card in slot 0 has resolved this round.", HALF)
IN_PLAY = features.add("in_play", "Copies in the queues or being placed.", _QUEUE_CARD, scale=2)
HAND = features.add(
    "hand",
    "Copies in your side's hands or drawn for a draft, and those known to be in the enemy's.",
    _DECK_CARD,
    scale=2,
)
DECKS = features.add(
    "deck", "Copies in the heroes' decks. Only heroes see it.", _HERO_CARD, scale=4
)
DISCARDS = features.add("discards", "Copies in discard piles.", _DECK_CARD, scale=4)
