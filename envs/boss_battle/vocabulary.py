"""The words that cards are written in (BB-133 to BB-137)."""

from typing import Any

from meeplegym.envs.boss_battle import phrases
from meeplegym.envs.boss_battle.keywords import (
    CHOSEN,
    Aim,
    Query,
    Stat,
    Target,
    Trigger,
    Verb,
    Which,
    Whose,
)
from meeplegym.envs.boss_battle.names import MAX_AMOUNT, MAX_PEEK, MAX_USES, Phase, Type
from meeplegym.envs.boss_battle.phrases import (
    AS_AREAS,
    AS_HEALED,
    AS_LANES,
    AS_PLAYERS,
    AS_TOTALS,
    FILTERS,
    TAGGED,
)
from meeplegym.envs.core.packs.vocabulary import (
    Amount,
    Condition,
    Effects,
    Flag,
    Keeps,
    Name,
    Names,
    Number,
    Ref,
    Vocabulary,
)
from meeplegym.envs.core.records import NONE

_AREAS = tuple(target for target in Target if target not in CHOSEN)
_AIMED = tuple(target for target in Target if target != Target.ANY_LANE)
_KINDS: dict[str, Any] = {"types": Names(Type, 0, phrases.TYPES), "tag": Ref("tags", NONE)}
_A_CARD = "a [{types}|card]" + TAGGED
_SLOT = Number(0, 2, NONE)


def _within(default: Target) -> Name:
    return Name(_AREAS, default, AS_AREAS)


# What an ongoing ability may look at: nothing here depends on another ongoing ability.
FACTS = Vocabulary("facts", "Numbers that any amount or condition can look up.")
QUERIES = Vocabulary("queries", "Numbers that amounts and conditions can look up.")
_OF, _ANYWHERE = Name(_AREAS, Target.YOURSELF, AS_TOTALS), _within(Target.ANY_LANE)
for _words in (FACTS, QUERIES):
    _words.add(Query.HEALTH, "{of:'s} health", of=_OF)
    _words.add(Query.WOUNDS, "the health that {of} {of:has/have} lost", of=_OF)
    _words.add(Query.HAND, "the number of cards in {of:'s} hand", of=_OF)
    _words.add(Query.LEVEL, "your level")
    _words.add(Query.ROUND, "the round's number")
    _words.add(
        Query.CARDS,
        "the number of [{types:s}|cards]" + TAGGED + "[ in slot {slot}] in {within}",
        within=_ANYWHERE,
        **_KINDS,
        slot=_SLOT,
    )
    _words.add(Query.TOKENS, "the number of damage tokens in {within}", within=_ANYWHERE)
    _words.add(
        Query.EMPTY,
        "the number of empty slots[ numbered {slot}] in {within}",
        within=_ANYWHERE,
        slot=_SLOT,
    )
    _words.add(Query.OPEN, "the number of undefended lanes in {within}", within=_ANYWHERE)
    _words.add(Query.WEAKENED, "the number of weakened heroes")
    _words.rewords(Query.WOUNDS, Query.ROUND, Query.CARDS, Query.OPEN, Query.WEAKENED)(
        phrases.lookup
    )
_THAT_CARD = {Which.TRIGGERING_CARD: "that card"}
_ONE_CARD = Name((Which.THIS_CARD, Which.TRIGGERING_CARD), Which.TRIGGERING_CARD, _THAT_CARD)
QUERIES.add(Query.SPEED, "{card:'s} speed", card=_ONE_CARD)
QUERIES.add(Query.SWORDS, "the number of swords on {card}", card=_ONE_CARD)
QUERIES.add(
    Query.THREAT,
    "the number of swords aimed at {within} from slot 0",
    within=_within(Target.THIS_LANE),
)
QUERIES.add(Query.INCOMING, "the incoming damage")
QUERIES.add(Query.LANES_HIT, "the number of lanes being hit")
QUERIES.add(Query.DEALT, "the damage just dealt", Keeps.RESULT)
QUERIES.rewords(Query.SWORDS, Query.LANES_HIT)(phrases.lookup)

EFFECTS = Vocabulary("effects", "What an ability does.")
_AMOUNT = Amount(0, MAX_AMOUNT, QUERIES)
_FEW = Amount(0, 9, QUERIES, 1)
_CHANGE = Amount(-9, 9, QUERIES)
_DO = Effects(EFFECTS)


_PLAYER = Name(_AIMED, Target.YOURSELF, AS_PLAYERS)
_OPPONENT = Name(_AIMED, Target.OPPOSITE_LANE, AS_PLAYERS)
_LANE = Name(_AIMED, Target.OPPOSITE_LANE, AS_LANES)


def _on_cards(verb: Verb, meaning: str, **amount: Amount) -> None:
    EFFECTS.add(
        verb,
        meaning.replace("{card}", "{card}" + FILTERS),
        **amount,
        card=Name(Which, Which.CHOSEN_CARD, _THAT_CARD),
        within=_ANYWHERE,
        **_KINDS,
        slot=_SLOT,
    )
    EFFECTS.rewords(verb)(phrases.on_cards)


EFFECTS.add(Verb.DAMAGE, "deal {amount} damage to {to}", amount=_AMOUNT, to=_LANE)
EFFECTS.add(Verb.PIERCE, "deal {amount} piercing damage to {to}", amount=_AMOUNT, to=_LANE)
EFFECTS.add(
    Verb.HEAL,
    "{to} {to:heals/heal} {amount}",
    amount=_AMOUNT,
    to=Name(_AIMED, Target.YOURSELF, AS_HEALED),
)
EFFECTS.add(Verb.LOSE_HEALTH, "{to} {to:loses/lose} {amount} health", amount=_AMOUNT, to=_PLAYER)
EFFECTS.add(Verb.DRAW, "[{to} draws|draw] {amount} card(s)", amount=_FEW, to=_PLAYER)
EFFECTS.add(Verb.DISCARD, "[{to} discards|discard] {amount} card(s)", amount=_FEW, to=_PLAYER)
EFFECTS.add(Verb.SKIP_TURN, "{to} {to:skips/skip} a turn", to=_OPPONENT)
EFFECTS.add(Verb.PEEK_HAND, "look at the hand of {to}", to=_OPPONENT)
EFFECTS.add(
    Verb.PEEK_DECK,
    "look at the top {amount} card(s) of [the deck of {to}|your deck]",
    amount=Amount(0, MAX_PEEK, QUERIES, 1),
    to=_PLAYER,
)
EFFECTS.add(
    Verb.PREVENT, "prevent {amount} of that damage in each lane that it hits", amount=_AMOUNT
)
EFFECTS.add(
    Verb.REDIRECT,
    "move that damage (if it hits only one lane) to {to}",
    to=Name(_AIMED, Target.THIS_LANE, AS_LANES),
)
EFFECTS.add(Verb.CANCEL, "cancel it")
EFFECTS.add(Verb.RECOVER, "take {amount} of your discards into your hand", amount=_FEW)
EFFECTS.add(Verb.GAIN_POWER, "the boss gets {amount:+} power", amount=_CHANGE)
_on_cards(Verb.DAMAGE_CARD, "deal {amount} damage to {card}", amount=_AMOUNT)
_on_cards(Verb.REPAIR, "remove {amount} damage from {card}", amount=_AMOUNT)
_on_cards(Verb.BUFF_STRENGTH, "give {amount:+} strength to {card}", amount=_CHANGE)
_on_cards(Verb.BUFF_SPEED, "give {amount:+} speed to {card}", amount=_CHANGE)
_on_cards(Verb.DESTROY, "destroy {card}")
_on_cards(Verb.BUMP, "bump back {card}")
_on_cards(Verb.ADVANCE, "advance {card}")
_on_cards(Verb.SHIFT_LANE, "move {card} to an empty slot of the same number")
_on_cards(Verb.RETURN_TO_HAND, "return {card} to its owner's hand")
_on_cards(Verb.ACTIVATE, "activate {card}")
EFFECTS.add(
    Verb.ADD_TOKEN,
    "put {amount} damage token(s) in [slot {slot} of ]{within}"
    "[, discarding any card there{replacing}]",
    amount=_FEW,
    within=_within(Target.ENEMY_LANES),
    slot=_SLOT,
    replacing=Flag(),
)
EFFECTS.add(
    Verb.REMOVE_TOKEN,
    "remove {amount} damage token(s) from [slot {slot} of ]{within}",
    amount=_FEW,
    within=_within(Target.FRIENDLY_LANES),
    slot=_SLOT,
)
EFFECTS.add(
    Verb.SPAWN,
    "spawn {amount} {token} token card(s) in [slot {slot} of ]{within}",
    token=Ref("cards"),
    amount=_FEW,
    within=_within(Target.FRIENDLY_LANES),
    slot=_SLOT,
)
EFFECTS.add(
    Verb.WHEN,
    "if {only_if}, {do}[; otherwise {otherwise}]",
    only_if=Condition(QUERIES),
    do=_DO,
    otherwise=Effects(EFFECTS, optional=True),
)
EFFECTS.add(Verb.MAY, "if you wish, {do}", do=_DO)
EFFECTS.add(Verb.CHOOSE, "choose one: {do}; or {otherwise}", do=_DO, otherwise=_DO)

_AIMS = {"to": Aim.LANE, "card": Aim.CARD, "slot": Aim.SLOT}
_TAKES = {int(word.verb): word.parameters for word in EFFECTS.words.values()}
AIM_OF = tuple(
    next((aim for name, aim in _AIMS.items() if name in _TAKES.get(verb, ())), Aim.NOTHING)
    for verb in range(max(Verb) + 1)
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
        meaning + "[, if {only_if}][ (limit: {limit} a round)]: {do}",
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
_ability(Trigger.ROUND_START, "each round, after the draw phase")
_ability(Trigger.COUNTDOWN_START, "each round, as the countdown starts")
_ability(Trigger.LEVEL_UP, "when {by} {by:levels/level} up", by=_BY_FRIEND)
_ability(Trigger.CARD_PLACED, "after {by} {by:places/place} " + _A_CARD, by=_BY_ENEMY, **_KINDS)
_ability(Trigger.RESTED, "after {by} {by:rests/rest}", by=_BY_ENEMY)
_ONE_OF = _A_CARD + " owned by {by}"
_ability(Trigger.BEFORE_RESOLVE, f"before {_ONE_OF} resolves", by=_BY_ENEMY, **_KINDS)
_ability(
    Trigger.DAMAGE_INCOMING,
    "before {by} {by:deals/deal} damage[ with a {types}][ with a card tagged {tag}]",
    by=_BY_ENEMY,
    **_KINDS,
)
_ability(Trigger.CARD_DESTROYED, f"after {_ONE_OF} is destroyed", by=_BY_FRIEND, **_KINDS)
_ability(Trigger.HERO_WEAKENED, "after a hero is weakened")
_ability(
    Trigger.INSTANT_PLAYED,
    "when {by} {by:plays/play} a [{types}|skill, counter, special or ultimate]" + TAGGED,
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
    within=_ANYWHERE,
    **_KINDS,
    only_if=Condition(FACTS, True),
)
ABILITIES.rewords(Trigger.FREE_WINDOW)(phrases.free_window)
ABILITIES.rewords(Trigger.ONGOING)(phrases.ongoing_change)
