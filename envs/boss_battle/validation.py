"""What a pack must satisfy beyond the range of each cell, so that rules stay in bounds."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from meeplegym.envs.boss_battle.automa_words import Topic
from meeplegym.envs.boss_battle.board import HEROES, Side
from meeplegym.envs.boss_battle.keywords import (
    ABOUT_ITSELF,
    RATIONED,
    WITHOUT_A_WINDOW,
    Query,
    Target,
    Trigger,
    Verb,
    Which,
)
from meeplegym.envs.boss_battle.names import MAX_COST, MAX_DECK, MAX_LEVEL, MAX_SPECIALS, Type
from meeplegym.envs.boss_battle.tables import (
    AUTOMA,
    CARDS,
    CHARACTERS,
    TABLES,
    AutomaRow,
    BossBattleSettings,
    CardRow,
)
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.schema import Schema
from meeplegym.envs.core.packs.source import Problem
from meeplegym.envs.core.packs.vocabulary import Argument, Call, Script
from meeplegym.envs.core.records import NONE

MAX_BRANCHING = 3
MAX_EFFECTS = 12

_WINDOWS = set(Trigger) - {Trigger.ONGOING, *ABOUT_ITSELF, *WITHOUT_A_WINDOW}
_IN_PLAY = set(Trigger) - {Trigger.FREE_WINDOW, *ABOUT_ITSELF}
_QUEUED = set(ABOUT_ITSELF) - {Trigger.WHEN_DAMAGED}
_TRIGGERS = {
    Type.RESOLUTION: _QUEUED | set(WITHOUT_A_WINDOW),
    Type.FIELD: _QUEUED | _IN_PLAY | {Trigger.WHEN_DAMAGED},
    Type.MINION: _QUEUED | _IN_PLAY | {Trigger.WHEN_DAMAGED},
    Type.ACTIVE: _QUEUED | _IN_PLAY,
    Type.SKILL: _WINDOWS,
    Type.COUNTER: _WINDOWS - {Trigger.FREE_WINDOW},
    Type.SPECIAL: _WINDOWS,
    Type.ULTIMATE: _WINDOWS,
    Type.PASSIVE: _IN_PLAY,
}
_ABOUT_A_QUEUED_CARD = {Trigger.CARD_PLACED, Trigger.BEFORE_RESOLVE, Trigger.DAMAGE_INCOMING}
_CANCELLABLE = _ABOUT_A_QUEUED_CARD | {Trigger.INSTANT_PLAYED}
_ABOUT_DAMAGE = (Verb.PREVENT, Verb.REDIRECT, Query.INCOMING, Query.LANES_HIT)
_ONLY_FOR = {Topic.SET_UP: Side.BOSS, Topic.DRAWING: Side.BOSS, Topic.WEAKENING: Side.HERO}
_DEALING = {Verb.DAMAGE, Verb.PIERCE, Verb.DAMAGE_CARD}

Faults = Iterator[tuple[str, str]]
"""Columns and what is wrong in them."""


def check_pack(pack: Pack) -> Iterator[Problem]:
    settings = pack.settings
    if settings.level_spaces[0] >= settings.level_spaces[1]:
        yield pack.problem("level_spaces", "level 3 must come on a later space than level 2")
    if settings.draft_kept > settings.draft_drawn:
        yield pack.problem("draft_kept", "a hero cannot keep more cards than draft_drawn")
    sides = Counter(character.side for character in pack[CHARACTERS])
    if sides[Side.HERO] < HEROES or not sides[Side.BOSS]:
        yield pack.problem("", f"characters needs at least {HEROES} heroes and a boss")
    for number, character in enumerate(pack[CHARACTERS]):
        yield from (character.problem(*fault) for fault in _character(pack, number))
    for card in pack[CARDS]:
        for faults in (_numbers(card), _standing(pack, card), _text(pack, card)):
            yield from (card.problem(*fault) for fault in faults)
    for rule in pack[AUTOMA]:
        yield from (rule.problem(*fault) for fault in _rule(pack, rule))


def _rule(pack: Pack, row: AutomaRow) -> Faults:
    if row.character != NONE and pack[CHARACTERS][row.character].side != row.side:
        yield "character", f"is not a {row.side.name.lower()}"
    if len(row.rule.calls) != 1:
        yield "rule", "a rule is one word: give each its own row"
    elif row.side != _ONLY_FOR.get(row.topic, row.side):
        yield "rule", f"{row.rule.calls[0].word.name} is not for a {row.side.name.lower()}"
    elif any(Target.TRIGGERING_LANE in _lanes(call) for call in row.rule.walk()):
        yield "rule", "a rule has no triggering lane: that is for a card's auto_if"


def _character(pack: Pack, number: int) -> Faults:
    character = pack[CHARACTERS][number]
    cards = [card for card in pack[CARDS] if card.character == number]
    is_hero = character.side == Side.HERO
    needed, unused = ("hand_limit", "power") if is_hero else ("power", "hand_limit")
    if not getattr(character, needed):
        yield needed, f"a {character.side.name.lower()} needs a value above 0"
    if getattr(character, unused):
        yield unused, f"a {character.side.name.lower()} has none: leave it blank"
    if not any(card.in_deck for card in cards):
        yield "id", "has no deck: give it rows in cards"
    if sum(card.face_up for card in cards) > MAX_SPECIALS:
        yield "id", f"has over {MAX_SPECIALS} specials, ultimates and passives"
    for level in range(MAX_LEVEL + 1):
        room = MAX_DECK - (0 if level else MAX_LEVEL * pack.settings.draft_kept)
        if sum(card.copies for card in cards if card.in_deck and card.level == level) > room:
            yield "id", f"has over {room} cards of level {level}"


def _numbers(card: CardRow) -> Faults:
    kind = f"a card of type {card.type.name.lower()}"
    units = card.cost_discard + card.cost_bump + bool(card.cost_health)
    if units > MAX_COST:
        yield "cost_discard", f"a cost has at most {MAX_COST} units in all"
    if card.type == Type.SPECIAL and not units and not _is_rationed(card):
        yield "type", "a special needs a cost, charges or once_per_game; or else it is a passive"
    if units and (card.type == Type.PASSIVE or card.token):
        yield "type", "passives and token cards have no cost"
    if card.uses > 1 and card.type != Type.SPECIAL:
        yield "uses", "only specials have uses"
    if card.double_swords and not card.swords:
        yield "swords", "double swords need a number"
    if card.double_hearts and not card.hearts:
        yield "hearts", "double hearts need a number"
    if (card.type in (Type.FIELD, Type.MINION)) != bool(card.health):
        yield "health", "fields and minions have health, and no other card does"
    if not card.queued:
        blank = {"slot": NONE, "speed": 0, "swords": 0, "hearts": 0, "token": False}
        for name, nothing in blank.items():
            if getattr(card, name) != nothing:
                yield name, f"{kind} never enters the queue: leave it blank"
        return
    if card.slot == NONE and not card.token:
        yield "slot", f"{kind} needs a slot from 0 to 2"
    if not card.speed:
        yield "speed", f"{kind} needs a speed from 1 to 6"


def _is_rationed(card: CardRow) -> bool:
    scripts = [ability.given.get("do") for ability in card.text.calls]
    return all(
        isinstance(do, Script) and all(call.verb in RATIONED for call in do.calls) for do in scripts
    )


def _standing(pack: Pack, card: CardRow) -> Faults:
    if pack[CHARACTERS][card.character].side == Side.HERO:
        if card.type in (Type.MINION, Type.ULTIMATE):
            yield (
                "type",
                "only a boss has minions and ultimates: a hero's special can say once_per_game",
            )
    elif card.in_deck and not card.level:
        yield "level", "a boss's deck cards have levels 1 to 3"
    if card.face_up and (card.level or card.copies > 1):
        yield "level" if card.level else "copies", "a special is one card with no level"


def _text(pack: Pack, card: CardRow) -> Faults:
    has_banner = card.type != Type.ACTIVE and (card.swords or card.hearts or card.health)
    if not card.text and not has_banner:
        yield "text", "the card would do nothing"
    seen = set()
    for ability in card.text.calls:
        trigger = Trigger(ability.verb)
        if trigger not in _TRIGGERS[card.type] or (card.token and trigger == Trigger.WHEN_PLACED):
            valid = ", ".join(t.name.lower() for t in sorted(_TRIGGERS[card.type]))
            cause = "a token card is never placed" if card.token else f"its type takes {valid}"
            yield "text", f"{ability.word.name} cannot work on this card: {cause}"
        if trigger in seen and trigger != Trigger.ONGOING:
            yield "text", f"{ability.word.name} is used twice: list the effects in one"
        seen.add(trigger)
        words = list(Script([ability]).walk())[1:]
        if sum(isinstance(word.verb, Verb) for word in words) > MAX_EFFECTS:
            yield "text", f"an ability has at most {MAX_EFFECTS} effects"
        if trigger != Trigger.ONGOING and not ability["do"]:
            yield "text", f"{ability.word.name} has no effect"
        if _branching(ability) > MAX_BRANCHING + 1:
            yield "text", f"words that hold other words are nested at most {MAX_BRANCHING} deep"
        yield from (("text", cause) for cause in _timing(words))
        for word in [ability, *words]:
            yield from (("text", cause) for cause in _word(pack, card, trigger, word))


def _timing(words: list[Call]) -> Iterator[str]:
    """Words that would look at something that has not happened yet, or is long over."""
    for index, call in enumerate(words):
        earlier = [word.verb for word in words[:index] if isinstance(word.verb, Verb)]
        if call.verb is Query.DEALT and not _DEALING.intersection(earlier):
            yield "dealt needs an earlier damage, as in [damage(4), heal(dealt)]: swords come last"
        if call.verb is Query.ROLLED and Verb.ROLL not in earlier:
            yield "rolled needs a die: write roll(6, damage(rolled))"
        later = (
            call["do"] if call.verb is Verb.FOR_ROUNDS or call.verb is Verb.AFTER_ROUNDS else None
        )
        for word in later.walk() if isinstance(later, Script) else ():
            if _needs_the_moment(word):
                yield f"{word.word.name}: a later round has no this_card, and no event to answer"


def _lanes(call: Call) -> list[Argument]:
    return [call[key] for key in ("to", "of", "within") if key in call.word.parameters]


def _needs_the_moment(call: Call) -> bool:
    return (
        any(call.verb is verb for verb in (Verb.CANCEL, *_ABOUT_DAMAGE))
        or Target.TRIGGERING_LANE in _lanes(call)
        or (
            "card" in call.word.parameters
            and call["card"] in (Which.THIS_CARD, Which.TRIGGERING_CARD)
        )
    )


def _branching(call: Call) -> int:
    scripts = [part for part in call.given.values() if isinstance(part, Script) and part]
    return max((1 + _branching(inner) for script in scripts for inner in script.calls), default=0)


def _word(pack: Pack, card: CardRow, trigger: Trigger, call: Call) -> Iterator[str]:
    name, parameters = call.word.name, call.word.parameters
    if any(call.verb is verb for verb in _ABOUT_DAMAGE) and trigger != Trigger.DAMAGE_INCOMING:
        yield f"{name} works only under damage_incoming"
    if call.verb is Verb.CANCEL and trigger not in _CANCELLABLE:
        yield f"cancel works only under {', '.join(t.name.lower() for t in sorted(_CANCELLABLE))}"
    if call.verb is Verb.SPAWN:
        token = pack[CARDS][call.number("token")]
        if not token.token or token.character != card.character:
            yield f"spawn needs a token card of the same character, which {token.id} is not"
    if "card" in parameters:
        if call["card"] == Which.THIS_CARD and (
            not card.queued or trigger == Trigger.WHEN_DESTROYED
        ):
            yield f"{name}: this_card is not in the queue"
        if call["card"] == Which.TRIGGERING_CARD and trigger not in _ABOUT_A_QUEUED_CARD:
            yield f"{name}: {trigger.name.lower()} has no triggering card in the queue"
    if Target.TRIGGERING_LANE in _lanes(call) and trigger not in _WINDOWS - {Trigger.FREE_WINDOW}:
        yield f"{name}: {trigger.name.lower()} has no triggering lane"


SCHEMA = Schema(
    BossBattleSettings, TABLES, Path(__file__).parent / "packs" / "standard", check_pack
)
