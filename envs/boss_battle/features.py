"""The fields of an observation. Your own standing comes first; lanes and slots keep their names."""

from enum import IntEnum, auto
from functools import partial

from meeplegym.envs.boss_battle.actions import DECK, HALF, PLACE, REST_OPTION
from meeplegym.envs.boss_battle.board import HEROES, SEAT_NAMES, SLOTS, Side
from meeplegym.envs.boss_battle.keywords import Trigger, Verb
from meeplegym.envs.boss_battle.names import (
    MAX_AMOUNT,
    MAX_CARDS,
    MAX_HAND,
    MAX_LEVEL,
    MAX_PEEK,
    MAX_SPECIALS,
    MAX_USES,
    Phase,
)
from meeplegym.envs.boss_battle.released import RELEASED
from meeplegym.envs.boss_battle.state import Op
from meeplegym.envs.boss_battle.tables import CARDS, CHARACTERS, has_peeks
from meeplegym.envs.core.axes import Axis, Members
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


class Mark(IntEnum):
    """What lies on a queued card."""

    STRENGTH_BUFF = 0
    SPEED_BUFF = auto()
    DAMAGE = auto()
    TRIGGERED = auto()


class Tally(IntEnum):
    HAND_LIMIT = 0
    RESTED = auto()
    INSTANTS = auto()
    BURIED = auto()
    SKIPS = auto()


_full = partial(features.add, full=True)
_NUMBERED = "1 + its row in `cards`"
ROUND = _full("round", "The round.", scale=14)
OPEN_DECKS = _full("open_decks", "The boss's level in this round's draw phase.", scale=MAX_LEVEL)
LANE_HERO = _full("lane_hero", "The character in each hero's seat.", _HERO, CHARACTERS)
TALLIES = _full(
    "tallies",
    "A hero's hand limit; a rest, and skills and counters played, this round; cards that the "
    "mulligan left under the deck; turns to skip.",
    _SEAT,
    Members("tally", tuple(Tally)),
    scale=MAX_HAND,
)
SPENT = _full(
    "spent",
    "How often each face-up card has been used, or has triggered, this round.",
    _SEAT,
    Axis("special", range(MAX_SPECIALS)),
    scale=2 * MAX_USES,
)
SUBJECT_CARD = _full(
    "subject_card", f"The card that the question is about: {_NUMBERED}.", scale=MAX_CARDS
)
NEW_EFFECT = _full(
    "aiming",
    "An effect that you are aiming, and that `effect` lacks.",
    Members("effect", (Verb.PEEK_HAND, Verb.PEEK_DECK, Verb.SKIP_TURN)),
)
QUEUED_CARD = _full("queued_card", f"The card in each slot: {_NUMBERED}.", PLACE, scale=MAX_CARDS)
MARKS = _full(
    "marks",
    "Its buffs and damage, and its triggers this round.",
    PLACE,
    Members("mark", tuple(Mark)),
    scale=MAX_AMOUNT,
)
KNOWN = _full(
    "known",
    "Copies in your side's hands that the enemy knows of. The boss also has the drafted cards "
    "that it saw before a hero's reshuffle.",
    _DECK_CARD,
    scale=2,
)
UNDER_DECK = _full(
    "under_deck",
    f"Each card that your side's mulligans left under a deck, lowest first: {_NUMBERED}.",
    _SEAT,
    Axis("place", lambda pack: [str(n) for n in range(pack.settings.mulligan)]),
    scale=MAX_CARDS,
)
PEEKED = _full(
    "peeked",
    "Cards that your side has seen on a deck: 1/2 for the top one, plus 1/4 for the second, plus "
    "1/8 for the third. Only in packs that use `peek_deck`.",
    Axis("deck card", lambda pack: _DECK_CARD.labels(pack) if has_peeks(pack) else []),
)
ENEMY_PEEKED = _full(
    "enemy_peeked",
    "How many cards the enemy has seen on top of each deck. Only in those packs.",
    Axis("seat", lambda pack: SEAT_NAMES if has_peeks(pack) else []),
    Axis("deck", range(MAX_LEVEL + 1)),
    scale=MAX_PEEK,
)
LAST_SLOT = _full(
    "last_slot", "The slot that each last aimed at, or put first in a tie.", _SEAT, PLACE
)
