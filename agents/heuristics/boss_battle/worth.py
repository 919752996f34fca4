"""A card's rough worth, read from its numbers and script without looking at the table."""

from meeplegym.envs.boss_battle.board import LANES
from meeplegym.envs.boss_battle.content import CardData, Content, Effect
from meeplegym.envs.boss_battle.names import Type
from meeplegym.envs.boss_battle.vocabulary import (
    ABOUT_ITSELF,
    Stat,
    Target,
    Trigger,
    Verb,
    Which,
    Whose,
)
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.terms import FIRST_TERM, NO_EFFECT, chain

_UNKNOWN_AMOUNT = 2
_EACH_POINT = {
    Verb.DAMAGE: 1.0,
    Verb.PIERCE: 1.2,
    Verb.HEAL: 0.5,
    Verb.LOSE_HEALTH: 0.8,
    Verb.DRAW: 0.7,
    Verb.DISCARD: 0.7,
    Verb.RECOVER: 1.5,
    Verb.GAIN_POWER: 1.0,
    Verb.PREVENT: 0.7,
    Verb.DAMAGE_CARD: 0.6,
    Verb.REPAIR: 0.2,
    Verb.BUFF_STRENGTH: 0.9,
    Verb.BUFF_SPEED: 0.2,
    Verb.ADD_TOKEN: 1.8,
    Verb.REMOVE_TOKEN: 0.5,
    Verb.SPAWN: 2.5,
}
_ONCE = {
    Verb.CANCEL: 4.0,
    Verb.REDIRECT: 1.5,
    Verb.DESTROY: 2.0,
    Verb.BUMP: 1.5,
    Verb.ADVANCE: 1.5,
    Verb.SHIFT_LANE: 0.7,
    Verb.RETURN_TO_HAND: 3.5,
    Verb.ACTIVATE: 0.5,
}
_POINT_WORTH = tuple(_EACH_POINT.get(Verb(v), 0.0) if v else 0.0 for v in range(max(Verb) + 1))
_FLAT_WORTH = tuple(_ONCE.get(Verb(v), 0.0) if v else 0.0 for v in range(max(Verb) + 1))
_ONGOING_WORTH = tuple(
    {
        Stat.STRENGTH: 2.5,
        Stat.SPEED: 0.3,
        Stat.COST: -0.6,
        Stat.DAMAGE_TAKEN: -2.5,
        Stat.HEALING: 0.4,
        Stat.HAND_LIMIT: 0.5,
    }[stat]
    for stat in Stat
)
"""What one point of each change is worth in a round to the side that it is for."""
_EVERY_LANE = (Target.FRIENDLY_LANES, Target.ENEMY_LANES, Target.ALL_HEROES)
_LANES_BESIDE = (Target.ADJACENT_FRIENDLY_LANES, Target.ADJACENT_ENEMY_LANES)
_FREQUENT = (Trigger.CARD_PLACED, Trigger.BEFORE_RESOLVE, Trigger.DAMAGE_INCOMING)


def _amount(word: Effect) -> int:
    return word.amount if word.amount < FIRST_TERM else _UNKNOWN_AMOUNT


def script_worth(content: Content, first: int) -> float:
    total = 0.0
    for effect in chain(content.effects, first):
        if effect.verb in (Verb.WHEN, Verb.MAY, Verb.CHOOSE):
            best = max(script_worth(content, effect.do), script_worth(content, effect.otherwise))
            total += 0.6 * best if effect.verb == Verb.WHEN else best
            continue
        worth = abs(_amount(effect)) * _POINT_WORTH[effect.verb] + _FLAT_WORTH[effect.verb]
        if effect.to in _EVERY_LANE:
            worth *= LANES
        elif effect.to in _LANES_BESIDE or effect.card == Which.EVERY_CARD:
            worth *= 1.5
        harms = effect.verb in (Verb.DAMAGE, Verb.PIERCE, Verb.LOSE_HEALTH, Verb.DISCARD)
        total += -worth if harms and effect.to in (Target.YOURSELF, Target.THIS_LANE) else worth
    return total


def ability_worth(content: Content, data: CardData, trigger: int) -> float:
    node = data.abilities[trigger]
    return 0.0 if node == NO_EFFECT else script_worth(content, content.effects[node].do)


def steady_worth(content: Content, data: CardData) -> float:
    """What a card does in each round that it stays in play."""
    total = 0.0
    for ability in chain(content.effects, data.text):
        if ability.verb == Trigger.ONGOING:
            worth = _amount(ability) * _ONGOING_WORTH[ability.stat]
            is_narrow = ability.tag != NONE or ability.within != Target.ANY_LANE
            worth *= 0.45 if is_narrow or ability.by == Whose.YOU else 1.0
            total += -worth if ability.by == Whose.THE_ENEMY else worth
        elif ability.verb in _FREQUENT:
            total += min(2, ability.limit) * script_worth(content, ability.do)
        elif ability.verb not in ABOUT_ITSELF or ability.verb == Trigger.WHEN_DAMAGED:
            total += 0.8 * script_worth(content, ability.do)
        elif ability.verb == Trigger.WHEN_DESTROYED:
            total += 0.3 * script_worth(content, ability.do)
    return total


def card_worth(content: Content, card: int) -> float:
    """How much a player would like to hold a card."""
    data = content.cards[card]
    if not data.placeable:
        played = max(script_worth(content, word.do) for word in chain(content.effects, data.text))
        return 0.7 * played - 0.4 * (data.cost_discard + data.cost_health)
    worth = 0.5 * data.health - 0.4 * data.cost_discard - 0.8 * data.cost_bump - 0.7 * data.slot
    worth += data.swords * (LANES if data.double_swords else 1) * (1.5 if data.defends else 1.0)
    worth += 0.5 * data.hearts * (LANES if data.double_hearts else 1)
    if data.text != NO_EFFECT:
        worth += ability_worth(content, data, Trigger.WHEN_PLACED)
        worth += ability_worth(content, data, Trigger.WHEN_RESOLVED)
        if data.type != Type.RESOLUTION:
            worth += steady_worth(content, data) * (data.slot + 1)
    return worth
