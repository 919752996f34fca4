"""A card's rough worth, with its amounts and conditions worked out as the table stands."""

from meeplegym.envs.boss_battle.board import (
    ALL_HALVES,
    BOSS,
    LANES,
    Halves,
    halves_of,
    owner_of,
    side_at,
    side_of,
)
from meeplegym.envs.boss_battle.content import Content, Effect
from meeplegym.envs.boss_battle.events import COMMON
from meeplegym.envs.boss_battle.keywords import (
    ABOUT_ITSELF,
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
from meeplegym.envs.boss_battle.names import Type
from meeplegym.envs.boss_battle.rules.queries import halves_meant, home_lane, look_up, owners_of
from meeplegym.envs.boss_battle.state import Frame, State
from meeplegym.envs.boss_battle.vocabulary import AIM_OF
from meeplegym.envs.core.bits import each, has
from meeplegym.envs.core.records import NONE, Record, i8, i16
from meeplegym.envs.core.terms import FIRST_TERM, NO_EFFECT, chain, evaluate

_USUAL_EVENT = 4
"""The damage, swords and speed that a card in hand expects to be answering."""
_COUNTER = 0.6
_EACH_POINT: dict[int, float] = {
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
    Verb.PEEK_DECK: 0.1,
}
_ONCE: dict[int, float] = {
    Verb.CANCEL: 4.0,
    Verb.REDIRECT: 1.5,
    Verb.DESTROY: 2.0,
    Verb.BUMP: 1.5,
    Verb.ADVANCE: 1.5,
    Verb.SHIFT_LANE: 0.7,
    Verb.RETURN_TO_HAND: 3.5,
    Verb.ACTIVATE: 0.5,
    Verb.PEEK_HAND: 0.5,
    Verb.SKIP_TURN: 3.5,
}
_VERBS = range(max(Verb) + 1)
_POINT_WORTH = tuple(_EACH_POINT.get(verb, 0.0) for verb in _VERBS)
_FLAT_WORTH = tuple(_ONCE.get(verb, 0.0) for verb in _VERBS)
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
_BY_LANE = (Verb.DAMAGE, Verb.PIERCE, Verb.HEAL)
_HELPFUL = (Verb.DRAW, Verb.REPAIR, Verb.ADVANCE, Verb.ACTIVATE, Verb.SPAWN, Verb.REMOVE_TOKEN)
_BUFFS = (Verb.BUFF_STRENGTH, Verb.BUFF_SPEED)
_FOR_EITHER_SIDE = (Verb.REDIRECT, Verb.PEEK_DECK, Verb.SHIFT_LANE, Verb.RETURN_TO_HAND)
_FREQUENT = (Trigger.CARD_PLACED, Trigger.BEFORE_RESOLVE, Trigger.DAMAGE_INCOMING)
_ABOUT_A_CARD = (*_FREQUENT, Trigger.ONGOING, Trigger.CARD_DESTROYED, Trigger.INSTANT_PLAYED)


class Trial(Record):
    """A script being priced or tried out."""

    frame: Frame
    placed: i8
    """Where its card stands on a sketch, if it is not yet in the real queue; else NONE."""
    dealt: i16

    def imagine(self, seat: int, card: int, lane: int, serial: int = 0) -> None:
        self.frame.seat, self.frame.card, self.frame.lane = seat, card, lane
        self.frame.serial, self.placed = serial, NONE


def amount_of(state: State, content: Content, amount: int, trial: Trial) -> int:
    """An amount or condition as the table stands, answering a usual event if there is none."""
    return amount if amount < FIRST_TERM else evaluate(amount, _foresee, state, content, trial)


def _foresee(state: State, content: Content, query: Effect, trial: Trial) -> int:
    frame = trial.frame
    match query.verb:
        case Query.DEALT:
            return trial.dealt
        case Query.SPEED | Query.SWORDS if query.card == Which.THIS_CARD:
            if not frame.serial:
                data = content.cards[frame.card]
                return data.speed if query.verb == Query.SPEED else data.swords
        case Query.SPEED | Query.SWORDS | Query.INCOMING if not frame.event:
            return _USUAL_EVENT
        case Query.LANES_HIT if not frame.event:
            return 1
    return look_up(state, content, query, frame)


def script_worth(state: State, content: Content, script: int, trial: Trial) -> float:
    """What a script would do for its owner. The trial stays as it is."""
    dealt = trial.dealt
    worth = _running_worth(state, content, script, trial)
    trial.dealt = dealt
    return worth


def _running_worth(state: State, content: Content, script: int, trial: Trial) -> float:
    total = 0.0
    for effect in chain(content.effects, script):
        amount = amount_of(state, content, effect.amount, trial)
        if effect.verb == Verb.WHEN:
            holds = amount_of(state, content, effect.only_if, trial)
            total += _running_worth(state, content, effect.do if holds else effect.otherwise, trial)
        elif effect.verb in (Verb.MAY, Verb.CHOOSE):
            one = script_worth(state, content, effect.do, trial)
            total += max(one, script_worth(state, content, effect.otherwise, trial))
        elif effect.verb in COMMON.effect_verbs:
            total += common_worth(state, content, effect, amount, trial)
        else:
            total += _effect_worth(state, content, effect, amount, trial)
    return total


def common_worth(
    state: State, content: Content, effect: Effect, amount: int, trial: Trial
) -> float:
    seat = trial.frame.seat
    return COMMON.price(state, content, effect, seat, amount, _COUNTER, script_worth, trial)


def size_of(verb: int, amount: int) -> float:
    """What an effect is worth on one target, whoever gains by it."""
    return abs(amount) * _POINT_WORTH[verb] + _FLAT_WORTH[verb]


def _effect_worth(
    state: State, content: Content, effect: Effect, amount: int, trial: Trial
) -> float:
    verb, frame, size = effect.verb, trial.frame, size_of(effect.verb, amount)
    if verb == Verb.GAIN_POWER:
        return size if (amount > 0) == (frame.seat == BOSS) else -size
    if AIM_OF[verb] == Aim.NOTHING or verb in _FOR_EITHER_SIDE:
        return size
    if AIM_OF[verb] == Aim.LANE:
        return _on_lanes(state, effect, amount, trial)
    area, own = halves_meant(state, effect.within, frame), halves_of(side_of(frame.seat))
    if AIM_OF[verb] == Aim.CARD:
        if not _can_match(state, content, effect, area):
            return 0.0
        area = own if effect.card == Which.THIS_CARD else area
        size *= 1.5 if effect.card == Which.EVERY_CARD else 1.0
    helps = verb in _HELPFUL or (verb in _BUFFS and amount > 0)
    return size if area & (own if helps else ~own) else -size


def _on_lanes(state: State, effect: Effect, amount: int, trial: Trial) -> float:
    verb, side, halves = (
        effect.verb,
        side_of(trial.frame.seat),
        halves_meant(state, effect.to, trial.frame),
    )
    total, best = 0.0, -1e9
    for target in each(halves if verb in _BY_LANE else int(owners_of(halves))):
        size = size_of(verb, amount)
        if verb == Verb.HEAL:
            size = size_of(verb, min(amount, state.players[owner_of(target)].wounds))
        helps = verb == Verb.HEAL or verb in _HELPFUL
        worth = size if helps == (side_at(target) == side) else -size
        total, best = total + worth, max(best, worth)
    if verb in (Verb.DAMAGE, Verb.PIERCE):
        trial.dealt += amount * (1 if effect.to in CHOSEN else halves.bit_count())
    return best if effect.to in CHOSEN else total


def _can_match(state: State, content: Content, word: Effect, halves: Halves) -> bool:
    """Whether the side of any of these halves has a card with the tag that a word asks for."""
    return word.tag == NONE or any(
        has(content.characters[player.character].tags, word.tag)
        for seat, player in enumerate(state.players)
        if halves & halves_of(side_of(seat))
    )


def _is_live(state: State, content: Content, ability: Effect, trial: Trial) -> bool:
    own = halves_of(side_of(trial.frame.seat))
    whose = (
        ALL_HALVES if ability.by == Whose.ANYONE else ~own if ability.by == Whose.THE_ENEMY else own
    )
    if ability.verb in _ABOUT_A_CARD and not _can_match(state, content, ability, whose):
        return False
    return amount_of(state, content, ability.only_if, trial) != 0


def _worth_if_live(state: State, content: Content, ability: Effect, trial: Trial) -> float:
    if not _is_live(state, content, ability, trial):
        return 0.0
    return script_worth(state, content, ability.do, trial)


def ability_worth(state: State, content: Content, trigger: int, trial: Trial) -> float:
    node = content.cards[trial.frame.card].abilities[trigger]
    return (
        0.0 if node == NO_EFFECT else _worth_if_live(state, content, content.effects[node], trial)
    )


def steady_worth(state: State, content: Content, trial: Trial) -> float:
    """What a card does in each round that it stays in play."""
    total = 0.0
    for ability in chain(content.effects, content.cards[trial.frame.card].text):
        if ability.verb == Trigger.ONGOING:
            if _is_live(state, content, ability, trial):
                worth = (
                    amount_of(state, content, ability.amount, trial) * _ONGOING_WORTH[ability.stat]
                )
                is_narrow = ability.tag != NONE or ability.within != Target.ANY_LANE
                worth *= 0.45 if is_narrow or ability.by == Whose.YOU else 1.0
                total += -worth if ability.by == Whose.THE_ENEMY else worth
        elif ability.verb in _FREQUENT:
            total += min(2, ability.limit) * _worth_if_live(state, content, ability, trial)
        elif ability.verb not in ABOUT_ITSELF or ability.verb == Trigger.WHEN_DAMAGED:
            total += 0.8 * _worth_if_live(state, content, ability, trial)
        elif ability.verb == Trigger.WHEN_DESTROYED:
            total += 0.3 * _worth_if_live(state, content, ability, trial)
    return total


def card_worth(state: State, content: Content, seat: int, card: int) -> float:
    """How much a player would like to hold a card."""
    data = content.cards[card]
    worth = -0.4 * (data.cost_discard + data.cost_health)
    if data.placeable:
        worth += 0.5 * data.health - 0.8 * data.cost_bump - 0.7 * data.slot
        worth += data.swords * (LANES if data.double_swords else 1) * (1.5 if data.defends else 1.0)
        worth += 0.5 * data.hearts * (LANES if data.double_hearts else 1)
    if data.text == NO_EFFECT:
        return worth
    trial = Trial()
    trial.imagine(seat, card, home_lane(seat))
    if not data.placeable:
        return worth + 0.7 * max(
            _worth_if_live(state, content, word, trial)
            for word in chain(content.effects, data.text)
        )
    worth += ability_worth(state, content, Trigger.WHEN_PLACED, trial)
    worth += ability_worth(state, content, Trigger.WHEN_RESOLVED, trial)
    if data.type != Type.RESOLUTION or data.watches:
        worth += steady_worth(state, content, trial) * (data.slot + (data.type != Type.RESOLUTION))
    return worth
