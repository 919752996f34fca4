"""The words that cards are written in (BB-133 to BB-137)."""

from enum import IntEnum, auto
from typing import Any

from meeplegym.envs.boss_battle.names import MAX_AMOUNT, MAX_USES, Phase, Type
from meeplegym.envs.core.packs.vocabulary import (
    Amount,
    Condition,
    Effects,
    Flag,
    Name,
    Names,
    Number,
    Ref,
    Vocabulary,
)
from meeplegym.envs.core.records import NONE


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


class Aim(IntEnum):
    NOTHING = 0
    LANE = auto()
    CARD = auto()
    SLOT = auto()


_AREAS = tuple(target for target in Target if target not in CHOSEN)
_AIMED = tuple(target for target in Target if target != Target.ANY_LANE)
_KINDS: dict[str, Any] = {"types": Names(Type, 0), "tag": Ref("tags", NONE)}
_KIND = "[ of type {types}][ tagged {tag}]"
_SLOT = Number(0, 2, NONE)

# What an ongoing ability may look at: nothing here depends on another ongoing ability.
FACTS = Vocabulary("facts", "Numbers that any amount or condition can look up.")
QUERIES = Vocabulary("queries", "Numbers that amounts and conditions can look up.")
for _words in (FACTS, QUERIES):
    _of = Name(_AREAS, Target.YOURSELF)
    _within = Name(_AREAS, Target.ANY_LANE)
    _words.add(Query.HEALTH, "the health of {of}", of=_of)
    _words.add(Query.WOUNDS, "the health lost by {of}", of=_of)
    _words.add(Query.HAND, "the hand size of {of}", of=_of)
    _words.add(Query.LEVEL, "your level")
    _words.add(Query.ROUND, "the round")
    _words.add(
        Query.CARDS,
        "the number of cards" + _KIND + "[ in slot {slot}] in {within}",
        within=_within,
        **_KINDS,
        slot=_SLOT,
    )
    _words.add(Query.TOKENS, "the number of damage tokens in {within}", within=_within)
    _words.add(
        Query.EMPTY,
        "the number of empty slots[ numbered {slot}] in {within}",
        within=_within,
        slot=_SLOT,
    )
    _words.add(Query.OPEN, "the number of undefended lanes among {within}", within=_within)
    _words.add(Query.WEAKENED, "the number of weakened heroes")
_ONE_CARD = Name((Which.THIS_CARD, Which.TRIGGERING_CARD), Which.TRIGGERING_CARD)
QUERIES.add(Query.SPEED, "the speed of {card}", card=_ONE_CARD)
QUERIES.add(Query.SWORDS, "the swords of {card}", card=_ONE_CARD)
QUERIES.add(
    Query.THREAT, "the swords aimed at {within} from slot 0", within=Name(_AREAS, Target.THIS_LANE)
)
QUERIES.add(Query.INCOMING, "the incoming damage")
QUERIES.add(Query.LANES_HIT, "the number of lanes being hit")

EFFECTS = Vocabulary("effects", "What an ability does.")
_AMOUNT = Amount(0, MAX_AMOUNT, QUERIES)
_FEW = Amount(0, 9, QUERIES, 1)
_CHANGE = Amount(-9, 9, QUERIES)
_DO = Effects(EFFECTS)


def _on_lanes(verb: Verb, meaning: str, default: Target, amount: Amount = _AMOUNT) -> None:
    EFFECTS.add(verb, meaning, amount=amount, to=Name(_AIMED, default))


def _on_cards(verb: Verb, meaning: str, within: Target, **amount: Amount) -> None:
    """`within` is where a chosen card, or every card, is looked for unless a script says."""
    EFFECTS.add(
        verb,
        meaning.replace("{card}", "{card}" + _KIND + "[ in slot {slot}][ in {within}]"),
        **amount,
        card=Name(Which, Which.CHOSEN_CARD),
        within=Name(_AREAS, within),
        **_KINDS,
        slot=_SLOT,
    )


_on_lanes(Verb.DAMAGE, "deal {amount} damage to {to}", Target.OPPOSITE_LANE)
_on_lanes(Verb.PIERCE, "deal {amount} damage to {to}, past any defender", Target.OPPOSITE_LANE)
_on_lanes(Verb.HEAL, "heal {to} by {amount}", Target.YOURSELF)
_on_lanes(Verb.LOSE_HEALTH, "take {amount} health from {to}", Target.YOURSELF)
_on_lanes(Verb.DRAW, "draw {amount}[ for {to}]", Target.YOURSELF, _FEW)
_on_lanes(Verb.DISCARD, "make {to} discard {amount}", Target.YOURSELF, _FEW)
EFFECTS.add(Verb.PREVENT, "prevent {amount} of that damage in each lane", amount=_AMOUNT)
EFFECTS.add(
    Verb.REDIRECT,
    "move that damage, if it hits one lane only, to {to}",
    to=Name(_AIMED, Target.THIS_LANE),
)
EFFECTS.add(Verb.CANCEL, "cancel it")
EFFECTS.add(Verb.RECOVER, "take {amount} of your discards into your hand", amount=_FEW)
EFFECTS.add(Verb.GAIN_POWER, "change the boss's power by {amount}", amount=_CHANGE)
for _verb, _meaning in (
    (Verb.DAMAGE_CARD, "deal {amount} damage to {card} (fields and minions only)"),
    (Verb.REPAIR, "remove {amount} damage from {card}"),
):
    _on_cards(_verb, _meaning, Target.ANY_LANE, amount=_AMOUNT)
for _verb, _meaning in (
    (Verb.BUFF_STRENGTH, "give {amount} strength to {card}"),
    (Verb.BUFF_SPEED, "give {amount} speed to {card}"),
):
    _on_cards(_verb, _meaning, Target.ANY_LANE, amount=_CHANGE)
for _verb, _meaning in (
    (Verb.DESTROY, "destroy {card}"),
    (Verb.BUMP, "bump back {card}"),
    (Verb.ADVANCE, "advance {card} into an empty slot"),
    (Verb.SHIFT_LANE, "move {card} to the same slot of another lane, if empty"),
    (Verb.RETURN_TO_HAND, "return {card} to its owner's hand"),
    (Verb.ACTIVATE, "activate {card} (fields in slot 0 only)"),
):
    _on_cards(_verb, _meaning, Target.ANY_LANE)
EFFECTS.add(
    Verb.ADD_TOKEN,
    "put {amount} damage token(s)[ on slot {slot}] in {within}[, replacing cards{replacing}]",
    amount=_FEW,
    within=Name(_AREAS, Target.ENEMY_LANES),
    slot=_SLOT,
    replacing=Flag(),
)
EFFECTS.add(
    Verb.REMOVE_TOKEN,
    "remove {amount} damage token(s)[ on slot {slot}] from {within}",
    amount=_FEW,
    within=Name(_AREAS, Target.FRIENDLY_LANES),
    slot=_SLOT,
)
EFFECTS.add(
    Verb.SPAWN,
    "spawn {amount} {token}[ on slot {slot}] in {within}",
    token=Ref("cards"),
    amount=_FEW,
    within=Name(_AREAS, Target.FRIENDLY_LANES),
    slot=_SLOT,
)
EFFECTS.add(
    Verb.WHEN,
    "if {only_if}, {do}[; otherwise {otherwise}]",
    only_if=Condition(QUERIES),
    do=_DO,
    otherwise=Effects(EFFECTS, optional=True),
)
EFFECTS.add(Verb.MAY, "you may {do}", do=_DO)
EFFECTS.add(Verb.CHOOSE, "either {do}; or {otherwise}", do=_DO, otherwise=_DO)

_AIMS = {"to": Aim.LANE, "card": Aim.CARD, "slot": Aim.SLOT}
AIM_OF = tuple(
    next((aim for name, aim in _AIMS.items() if name in parameters), Aim.NOTHING)
    for parameters in ((), *(EFFECTS.words[verb.name.lower()].parameters for verb in Verb))
)
"""What each verb aims at, by the first of those parameters that it takes."""

ABILITIES = Vocabulary(
    "abilities",
    "When a card does something. `limit` is the most times a round that a card in play does it, "
    "and `auto_if` says when the automa plays a skill, counter, special or ultimate.",
)


def _ability(trigger: Trigger, meaning: str, **filters: Any) -> None:
    ABILITIES.add(
        trigger,
        meaning + "[, if {only_if}][ (at most {limit} a round)]: {do}",
        do=_DO,
        **filters,
        only_if=Condition(QUERIES, True),
        limit=Number(1, MAX_USES, MAX_USES),
        auto_if=Condition(QUERIES, True),
    )


_BY_ENEMY = Name(Whose, Whose.THE_ENEMY)
_BY_FRIEND = Name(Whose, Whose.YOUR_SIDE)
_FREE_PHASES = (Phase.PLACEMENT, Phase.RESOLUTION, Phase.COUNTDOWN)

_ability(Trigger.WHEN_PLACED, "when placed")
_ability(Trigger.WHEN_RESOLVED, "when resolved")
_ability(Trigger.WHEN_DESTROYED, "when destroyed")
_ability(Trigger.WHEN_BUMPED, "when bumped")
_ability(Trigger.WHEN_DAMAGED, "when damaged but not destroyed")
_ability(Trigger.ROUND_START, "after the draw phase")
_ability(Trigger.COUNTDOWN_START, "as the countdown starts")
_ability(Trigger.LEVEL_UP, "when {by} levels up", by=_BY_FRIEND)
_ability(Trigger.CARD_PLACED, "after a card" + _KIND + " is placed by {by}", by=_BY_ENEMY, **_KINDS)
_ability(Trigger.RESTED, "after a rest by {by}", by=_BY_ENEMY)
_ability(
    Trigger.BEFORE_RESOLVE,
    "before a card" + _KIND + " owned by {by} resolves",
    by=_BY_ENEMY,
    **_KINDS,
)
_ability(
    Trigger.DAMAGE_INCOMING,
    "before damage is dealt by {by}[ with a card of type {types}][ with the tag {tag}]",
    by=_BY_ENEMY,
    **_KINDS,
)
_ability(
    Trigger.CARD_DESTROYED,
    "after a card" + _KIND + " owned by {by} is destroyed",
    by=_BY_FRIEND,
    **_KINDS,
)
_ability(Trigger.HERO_WEAKENED, "after a hero is weakened")
_ability(
    Trigger.INSTANT_PLAYED,
    "when a card" + _KIND + " is played in a window by {by}",
    by=_BY_ENEMY,
    **_KINDS,
)
_ability(
    Trigger.FREE_WINDOW,
    "in a free window[ of the {phases} phase][, before a turn of {by}]",
    phases=Names(_FREE_PHASES, 0),
    by=Name((Whose.ANYONE, Whose.YOUR_SIDE, Whose.THE_ENEMY), Whose.ANYONE),
)
ABILITIES.add(
    Trigger.ONGOING,
    "while in play, {stat} changes by {amount} for {by}[, on cards of type {types}]"
    "[, on cards tagged {tag}][, in {within}][, if {only_if}]",
    stat=Name(Stat),
    amount=Amount(-9, 9, FACTS),
    by=_BY_FRIEND,
    within=Name(_AREAS, Target.ANY_LANE),
    **_KINDS,
    only_if=Condition(FACTS, True),
)
