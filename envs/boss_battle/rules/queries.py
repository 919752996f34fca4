"""What scripts can point at and count, and the ongoing abilities that change cards' numbers."""

from meeplegym.envs.boss_battle.board import (
    ALL_HALVES,
    BOSS,
    BOSS_HALVES,
    FRONT,
    HERO_HALVES,
    HEROES,
    MIDDLE_LANE,
    NEIGHBOURS,
    PLACES_IN,
    Halves,
    Places,
    Side,
    column,
    enemy_of,
    half_at,
    half_of,
    halves_of,
    lane_of,
    opposite,
    owner_of,
    queue_of,
    reach,
    side_at,
    side_of,
)
from meeplegym.envs.boss_battle.content import Content, Effect
from meeplegym.envs.boss_battle.events import COMMON
from meeplegym.envs.boss_battle.keywords import RATIONED, Query, Stat, Target, Trigger, Which, Whose
from meeplegym.envs.boss_battle.names import MAX_SPEED, Type
from meeplegym.envs.boss_battle.rules.queue import is_open
from meeplegym.envs.boss_battle.state import Frame, Op, Queued, State
from meeplegym.envs.core.bits import clamp, each, has, without
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.seats import NOBODY, Seats
from meeplegym.envs.core.terms import FIRST_TERM, NO_EFFECT, chain, evaluate

MAX_ONGOING = 20
"""The most that ongoing abilities together change a number by."""


def home_lane(seat: int) -> int:
    """What "this lane" means on a card that is not in the queue."""
    return MIDDLE_LANE if seat == BOSS else seat


def weakest_hero(state: State) -> int:
    weakest = 0
    for seat in range(1, HEROES):
        if state.players[seat].health < state.players[weakest].health:
            weakest = seat
    return weakest


def halves_meant(state: State, target: int, frame: Frame) -> Halves:
    """The half-lanes that a target names. For a chosen target, those to choose among."""
    side = side_of(frame.seat)
    here = half_at(side, frame.lane)
    match target:
        case Target.THIS_LANE:
            return Halves.only(here)
        case Target.OPPOSITE_LANE:
            return Halves.only(opposite(here))
        case Target.TRIGGERING_LANE:
            return state.event_of(frame).halves if frame.event else Halves.only(here)
        case Target.ADJACENT_FRIENDLY_LANES:
            return NEIGHBOURS[here]
        case Target.ADJACENT_ENEMY_LANES:
            return NEIGHBOURS[opposite(here)]
        case Target.FRIENDLY_LANES | Target.CHOSEN_FRIENDLY_LANE:
            return halves_of(side)
        case Target.ENEMY_LANES | Target.CHOSEN_ENEMY_LANE:
            return halves_of(enemy_of(side))
        case Target.YOURSELF:
            return Halves.only(here if frame.seat == BOSS else frame.seat)
        case Target.THE_BOSS:
            return Halves.only(half_at(Side.BOSS, frame.lane))
        case Target.ALL_HEROES | Target.CHOSEN_HERO:
            return HERO_HALVES
        case Target.WEAKEST_HERO:
            return Halves.only(weakest_hero(state))
    return ALL_HALVES


def owners_of(halves: Halves) -> Seats:
    return Seats(halves & HERO_HALVES) | (Seats.only(BOSS) if halves & BOSS_HALVES else NOBODY)


def places_meant(state: State, word: Effect, frame: Frame) -> Places:
    places = PLACES_IN[halves_meant(state, word.within, frame)]
    return places if word.slot == NONE else places & column(word.slot)


def cards_meant(state: State, content: Content, word: Effect, frame: Frame) -> Places:
    """The queued cards that pass a word's filters."""
    places = places_meant(state, word, frame) & state.cards
    if word.types or word.tag != NONE:
        for place in each(places):
            if not content.cards[state.queue[place].card].is_kind(word):
                places = without(places, place)
    return places


def place_of(state: State, which: int, frame: Frame) -> int:
    """Where this card or the triggering card is, or NONE."""
    if which == Which.THIS_CARD:
        return state.find(frame.serial)
    return state.find(state.event_of(frame).serial) if frame.event else NONE


def is_whose(whose: int, reader: int, seat: int) -> bool:
    match whose:
        case Whose.YOU:
            return seat == reader
        case Whose.YOUR_SIDE:
            return side_of(seat) == side_of(reader)
        case Whose.THE_ENEMY:
            return side_of(seat) != side_of(reader)
    return True


def _fact(state: State, content: Content, query: Effect, frame: Frame) -> int:
    match query.verb:
        case Query.LEVEL:
            return state.levels[side_of(frame.seat)]
        case Query.ROUND:
            return state.round
        case Query.CARDS:
            return cards_meant(state, content, query, frame).bit_count()
        case Query.TOKENS:
            return (PLACES_IN[halves_meant(state, query.within, frame)] & state.tokens).bit_count()
        case Query.EMPTY:
            return (places_meant(state, query, frame) & ~state.occupied).bit_count()
        case Query.OPEN:
            return sum(is_open(state, h) for h in each(halves_meant(state, query.within, frame)))
        case Query.COUNTERS | Query.ROLLED | Query.DEALT:
            return COMMON.answer(state, query, frame.seat)
        case Query.WEAKENED:
            return sum(state.players[seat].weakened for seat in range(HEROES))
    total = 0
    for seat in each(owners_of(halves_meant(state, query.of, frame))):
        player = state.players[seat]
        if query.verb == Query.HAND:
            total += len(player.hand)
        else:
            total += player.health if query.verb == Query.HEALTH else player.wounds
    return total


def look_up(state: State, content: Content, query: Effect, frame: Frame) -> int:
    match query.verb:
        case Query.SPEED | Query.SWORDS:
            place = place_of(state, query.card, frame)
            if place == NONE:
                return 0
            if query.verb == Query.SPEED:
                return speed(state, content, place)
            return swords(state, content, place)
        case Query.THREAT:
            halves = halves_meant(state, query.within, frame)
            return sum(threat(state, content, half) for half in each(halves))
        case Query.INCOMING | Query.LANES_HIT:
            if not frame.event or not state.event_of(frame).is_damage:
                return 0
            hit = state.event_of(frame)
            return max(0, hit.amount) if query.verb == Query.INCOMING else hit.halves.bit_count()
    return _fact(state, content, query, frame)


def value(state: State, content: Content, amount: int, frame: Frame) -> int:
    """An amount or condition of the script that this frame runs."""
    # Most are plain numbers, which need no call.
    return amount if amount < FIRST_TERM else evaluate(amount, look_up, state, content, frame)


def applies(state: State, content: Content, ability: Effect, frame: Frame) -> bool:
    """Whether an ability's condition holds, and it has not run out of uses (BB-138)."""
    effect = content.effects[ability.do]
    if effect.verb in RATIONED and effect.following == NO_EFFECT:
        amount = value(state, content, effect.amount, frame)
        if COMMON.branch(state, effect, frame.seat, amount) == NO_EFFECT:
            return False
    return value(state, content, ability.only_if, frame) != 0


# Ongoing abilities (BB-073, BB-083)


def is_working(content: Content, queued: Queued) -> bool:
    """Fields and minions have their abilities only while activated."""
    return queued.activated or not content.cards[queued.card].defends


def ongoing(state: State, content: Content, stat: int, seat: int, card: int, halves: Halves) -> int:
    """The change to a number of this seat's card, or with card NONE of its half-lanes."""
    return _sum_ongoing(state, content, stat, seat, card, halves) if has(state.stats, stat) else 0


def _sum_ongoing(
    state: State, content: Content, stat: int, seat: int, card: int, halves: Halves
) -> int:
    total, source = 0, Frame(op=Op.ABILITY)
    for owner, player in enumerate(state.players):
        if has(player.stats, stat):
            for special in player.specials:
                if has(content.cards[special.card].stats, stat):
                    source.seat, source.lane, source.card = owner, home_lane(owner), special.card
                    total += _change(state, content, source, stat, seat, card, halves)
    for place in each(state.watchers):
        queued = state.queue[place]
        if has(content.cards[queued.card].stats, stat) and is_working(content, queued):
            source.seat, source.card = queued.owner, queued.card
            source.lane = lane_of(half_of(place))
            total += _change(state, content, source, stat, seat, card, halves)
    return clamp(total, -MAX_ONGOING, MAX_ONGOING)


def _change(
    state: State, content: Content, source: Frame, stat: int, seat: int, card: int, halves: Halves
) -> int:
    total = 0
    for ability in chain(content.effects, content.cards[source.card].text):
        if (
            ability.verb == Trigger.ONGOING
            and ability.stat == stat
            and is_whose(ability.by, source.seat, seat)
            and (card == NONE or content.cards[card].is_kind(ability))
            and halves & halves_meant(state, ability.within, source)
            and evaluate(ability.only_if, _fact, state, content, source)
        ):
            total += evaluate(ability.amount, _fact, state, content, source)
    return total


def on_lane(state: State, content: Content, stat: int, half: int) -> int:
    if not has(state.stats, stat):
        return 0
    return _sum_ongoing(state, content, stat, owner_of(half), NONE, Halves.only(half))


# A queued card's numbers (BB-081)


def strength(state: State, content: Content, place: int) -> int:
    """What buffs and ongoing abilities add to a card's swords, hearts and field health."""
    queued = state.queue[place]
    half = Halves.only(half_of(place))
    bonus = ongoing(state, content, Stat.STRENGTH, queued.owner, queued.card, half)
    return queued.strength_buff + bonus


def speed(state: State, content: Content, place: int) -> int:
    queued = state.queue[place]
    bonus = ongoing(
        state, content, Stat.SPEED, queued.owner, queued.card, Halves.only(half_of(place))
    )
    return clamp(content.cards[queued.card].speed + queued.speed_buff + bonus, 1, MAX_SPEED)


def swords(state: State, content: Content, place: int) -> int:
    printed = content.cards[state.queue[place].card].swords
    return max(0, printed + strength(state, content, place)) if printed else 0


def hearts(state: State, content: Content, place: int) -> int:
    printed = content.cards[state.queue[place].card].hearts
    return max(0, printed + strength(state, content, place)) if printed else 0


def card_health(state: State, content: Content, place: int) -> int:
    data = content.cards[state.queue[place].card]
    if data.type != Type.FIELD:
        return data.health
    return max(1, data.health + strength(state, content, place))


def is_due(state: State, place: int) -> bool:
    """Whether the card in a 0 slot has yet to resolve this round (BB-047)."""
    return not state.queue[place].resolved and not state.queue[place].activated


def aimed_at(state: State, content: Content, place: int) -> int:
    """The half-lanes at which the card in a 0 slot still aims its swords."""
    double = content.cards[state.queue[place].card].double_swords
    return is_due(state, place) * reach(double, opposite(half_of(place)))


def threat(state: State, content: Content, half: int) -> int:
    """The swords that cards still to resolve aim at a half-lane from 0 slots (BB-111)."""
    total = 0
    for place in each(state.cards & FRONT & queue_of(enemy_of(side_at(half)))):
        if has(aimed_at(state, content, place), half):
            total += swords(state, content, place)
    return total
