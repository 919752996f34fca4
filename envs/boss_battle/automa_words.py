"""The words that the automa's rules are written in (BB-123)."""

from enum import IntEnum, auto

from meeplegym.envs.boss_battle import phrases
from meeplegym.envs.boss_battle.board import LAST_SLOT
from meeplegym.envs.boss_battle.keywords import Query
from meeplegym.envs.boss_battle.names import MAX_HAND, QUEUED, Rest, Type
from meeplegym.envs.boss_battle.vocabulary import QUERIES
from meeplegym.envs.core.packs.vocabulary import (
    NOT_ANY,
    SOME,
    Call,
    Comparison,
    Condition,
    Flag,
    Name,
    Names,
    Number,
    Ref,
    Vocabulary,
    word_for,
)
from meeplegym.envs.core.records import NONE


class Difficulty(IntEnum):
    EASY = 0
    NORMAL = auto()
    HARD = auto()


class Order(IntEnum):
    """What a rule tells the automa to do."""

    HANDICAP = 1
    DRAW_FOR = auto()
    PLACE = auto()
    REST = auto()
    REST_TO = auto()
    USE = auto()
    DISCARD_TO_KEEP = auto()
    BUMP_TO_KEEP = auto()


class Topic(IntEnum):
    """The rules of one topic are tried in order."""

    SET_UP = 0
    DRAWING = auto()
    TURN = auto()
    RESTING = auto()
    WINDOWS = auto()
    WEAKENING = auto()


TOPIC_OF: dict[int, Topic] = {
    Order.HANDICAP: Topic.SET_UP,
    Order.DRAW_FOR: Topic.DRAWING,
    Order.PLACE: Topic.TURN,
    Order.REST: Topic.TURN,
    Order.REST_TO: Topic.RESTING,
    Order.USE: Topic.WINDOWS,
    Order.DISCARD_TO_KEEP: Topic.WEAKENING,
    Order.BUMP_TO_KEEP: Topic.WEAKENING,
}


class Banner(IntEnum):
    ANY = 0
    SWORDS = auto()
    DOUBLE_SWORDS = auto()
    HEARTS = auto()
    FINISHING = auto()


class LaneChoice(IntEnum):
    USUAL = 0
    HEALTHIEST = auto()
    MIDDLE = auto()


class Sight(IntEnum):
    """What a rule can look up and a card cannot. Their numbers follow those of `Query`."""

    OWN_CARDS = max(Query) + 1
    MAX_HEALTH = auto()
    BOSS_MARKER = auto()
    RESTED = auto()
    STUCK = auto()


_PUBLIC = (
    Query.HEALTH,
    Query.WOUNDS,
    Query.HAND,
    Query.LEVEL,
    Query.ROUND,
    Query.CARDS,
    Query.TOKENS,
    Query.EMPTY,
    Query.OPEN,
    Query.WEAKENED,
    Query.THREAT,
)
SIGHTS = Vocabulary("sights", "What an automa's rule can look up. Its seat knows all of it.")
SIGHTS.words = {name: QUERIES.words[name] for name in map(word_for, _PUBLIC)}
SIGHTS.add(
    Sight.OWN_CARDS,
    "your number of [{types:s}|cards] in the queue",
    types=Names(QUEUED, 0, phrases.TYPES),
)
SIGHTS.add(Sight.MAX_HEALTH, "your maximum health")
SIGHTS.add(Sight.BOSS_MARKER, "the boss marker's space")
SIGHTS.add(Sight.RESTED, "you have rested this round")
SIGHTS.add(Sight.STUCK, "you are stuck")


@SIGHTS.rewords(Sight.OWN_CARDS)
def _own_cards(call: Call, comparison: Comparison | None) -> str | None:
    if comparison not in (SOME, NOT_ANY):
        return None
    return f"you have {'a' if comparison == SOME else 'no'} [{{types}}|card] in the queue"


@SIGHTS.rewords(Sight.RESTED)
def _rested(call: Call, comparison: Comparison | None) -> str | None:
    return "you have not rested this round" if comparison == NOT_ANY else None


_BANNERS = {
    Banner.SWORDS: "with swords",
    Banner.DOUBLE_SWORDS: "with double swords",
    Banner.HEARTS: "with hearts",
    Banner.FINISHING: "that finishes an enemy",
}
_LANES = {
    LaneChoice.HEALTHIEST: "an open lane opposite, then the enemy with most health",
    LaneChoice.MIDDLE: "the middle lane",
}
_REST_OPTIONS = {
    Rest.DISCARD: "discard your worst card",
    Rest.DRAW: "draw a card",
    Rest.REMOVE_TOKEN: "remove a damage token",
}
_PLAYED_IN_WINDOWS = (Type.SKILL, Type.COUNTER, Type.SPECIAL, Type.ULTIMATE)
_IF, _ONLY_IF = "[if {only_if}, ]", Condition(SIGHTS, True)

ORDERS = Vocabulary(
    "orders",
    "What an automa's rule says. In the condition of `place`, `this_lane` is each lane in turn "
    "where the card could go.",
)
ORDERS.add(
    Order.HANDICAP,
    "start with <[{health:+more/less} health][{power:+more/less} power]>",
    health=Number(-99, 99, 0),
    power=Number(-9, 9, 0),
)
ORDERS.add(
    Order.DRAW_FOR,
    _IF + "draw for a hand of {amount} card(s)",
    amount=Number(0, MAX_HAND),
    only_if=_ONLY_IF,
)
ORDERS.add(
    Order.PLACE,
    _IF + "place a [{types}|card]" + phrases.TAGGED + "[ for slot {slot}][ {banner}]"
    "[ in place of a card of a lower level{replacing}][, preferring {lane}]",
    banner=Name(Banner, Banner.ANY, _BANNERS),
    types=Names(QUEUED, 0, phrases.TYPES),
    tag=Ref("tags", NONE),
    slot=Number(0, LAST_SLOT, NONE),
    replacing=Flag(),
    lane=Name(LaneChoice, LaneChoice.USUAL, _LANES),
    only_if=_ONLY_IF,
)
ORDERS.add(Order.REST, _IF + "rest", only_if=_ONLY_IF)
ORDERS.add(
    Order.REST_TO, _IF + "{option}", option=Name(Rest, None, _REST_OPTIONS), only_if=_ONLY_IF
)
ORDERS.add(
    Order.USE,
    _IF + "play a [{types}|skill, counter, special or ultimate]" + phrases.TAGGED,
    types=Names(_PLAYED_IN_WINDOWS, 0),
    tag=Ref("tags", NONE),
    only_if=_ONLY_IF,
)
ORDERS.add(Order.DISCARD_TO_KEEP, _IF + "discard your worst card", only_if=_ONLY_IF)
ORDERS.add(Order.BUMP_TO_KEEP, _IF + "bump a card", only_if=_ONLY_IF)
