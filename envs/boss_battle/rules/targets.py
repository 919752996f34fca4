"""The legal targets of an effect (BB-135). With none, the effect does nothing (BB-106)."""

from meeplegym.envs.boss_battle.board import (
    BOSS_HALVES,
    FRONT,
    NOWHERE,
    Places,
    ahead,
    column,
    half_of,
    halves_of,
    queue_of,
    side_at,
    side_of,
    slot_of,
)
from meeplegym.envs.boss_battle.content import Content, Effect
from meeplegym.envs.boss_battle.keywords import CHOSEN, Aim, Target, Verb, Which
from meeplegym.envs.boss_battle.names import Type
from meeplegym.envs.boss_battle.rules import hands, queue
from meeplegym.envs.boss_battle.rules.queries import (
    cards_meant,
    halves_meant,
    place_of,
    places_meant,
)
from meeplegym.envs.boss_battle.state import Frame, State
from meeplegym.envs.boss_battle.tables import CARDS
from meeplegym.envs.boss_battle.vocabulary import AIM_OF
from meeplegym.envs.core.bits import bit, each, first, has
from meeplegym.envs.core.records import NONE


def is_chosen(effect: Effect) -> bool:
    aim = AIM_OF[effect.verb]
    if aim == Aim.LANE:
        return effect.to in CHOSEN
    return aim == Aim.SLOT or effect.card == Which.CHOSEN_CARD


def legal_targets(state: State, content: Content, frame: Frame, effect: Effect) -> int:
    """A set of halves or of places, by what the effect aims at."""
    match AIM_OF[effect.verb]:
        case Aim.LANE:
            return _lanes(state, frame, effect)
        case Aim.SLOT:
            return _slots(state, content, frame, effect)
    places = cards_meant(state, content, effect, frame)
    if effect.card in (Which.THIS_CARD, Which.TRIGGERING_CARD):
        place = place_of(state, effect.card, frame)
        places &= NOWHERE if place == NONE else Places.only(place)
    return sum(bit(p) for p in each(places) if can_affect(state, content, effect.verb, p))


def _lanes(state: State, frame: Frame, effect: Effect) -> int:
    halves = halves_meant(state, effect.to, frame)
    if effect.verb == Verb.REDIRECT:
        hit = state.event_of(frame)
        if not hit.is_damage or hit.halves.bit_count() != 1:
            return 0
        return halves & halves_of(side_at(first(hit.halves))) & ~hit.halves
    if (
        effect.verb not in (Verb.DAMAGE, Verb.PIERCE)
        and halves == BOSS_HALVES
        and is_chosen(effect)
    ):
        # These fall on the lane's owner, so the three boss lanes are no choice.
        return halves_meant(state, Target.THE_BOSS, frame)
    return halves


def _slots(state: State, content: Content, frame: Frame, effect: Effect) -> int:
    places = places_meant(state, effect, frame)
    if effect.verb == Verb.REMOVE_TOKEN:
        return places & state.tokens
    if effect.verb == Verb.ADD_TOKEN:
        return places & ~(state.tokens if effect.replacing else state.occupied)
    spawned = sum(state.queue[place].card == effect.token for place in each(state.cards))
    if spawned >= content.cards[effect.token].copies:
        return 0
    if not content.allows(CARDS, effect.token, frame.seat):
        return 0
    return places & queue_of(side_of(frame.seat)) & ~state.occupied


def beside(state: State, place: int) -> int:
    """The empty slots that a card could shift to."""
    return queue_of(side_at(half_of(place))) & column(slot_of(place)) & ~state.occupied


def can_affect(state: State, content: Content, verb: int, place: int) -> bool:
    queued = state.queue[place]
    data = content.cards[queued.card]
    match verb:
        case Verb.DAMAGE_CARD:
            return data.defends
        case Verb.REPAIR:
            return queued.damage > 0
        case Verb.BUMP:
            return has(queue.bumpable(state.cards, state.tokens), place)
        case Verb.ADVANCE:
            return ahead(Places.only(place)) & ~state.occupied != 0
        case Verb.SHIFT_LANE:
            return beside(state, place) != 0
        case Verb.RETURN_TO_HAND:
            return data.token or hands.has_room(state, content, queued.owner)
        case Verb.ACTIVATE:
            return data.type == Type.FIELD and has(FRONT, place) and not queued.activated
    return True
