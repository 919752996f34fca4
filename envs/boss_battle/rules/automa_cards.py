"""How the automa ranks cards and lanes, and what it can pay for (BB-110 to BB-117)."""

from collections.abc import Iterator

from meeplegym.envs.boss_battle.automa_words import LaneChoice
from meeplegym.envs.boss_battle.board import (
    BACK,
    BOSS,
    BOSS_HALVES,
    HEROES,
    MIDDLE_LANE,
    NOWHERE,
    PLACES_IN,
    SLOTS,
    Halves,
    Places,
    home_of,
    lane_of,
    opposite,
    owner_of,
    queue_of,
    side_of,
    slot_of,
)
from meeplegym.envs.boss_battle.content import Content
from meeplegym.envs.boss_battle.keywords import Stat
from meeplegym.envs.boss_battle.names import MAX_AMOUNT, MAX_CARDS, MAX_SPEED, Type
from meeplegym.envs.boss_battle.rules import costs, queue
from meeplegym.envs.boss_battle.rules.queries import ongoing, threat
from meeplegym.envs.boss_battle.state import State
from meeplegym.envs.core.bits import bit, each, has, without
from meeplegym.envs.core.records import NONE

_STEP = 512
"""More than any spread of health, so that one preference comes before the next."""
_ABOVE_ANY_RANK = 1 << 20


def rank(content: Content, card: int) -> int:
    """Higher is better, and always above 0."""
    data = content.cards[card]
    banner = max(data.swords, data.hearts)
    order = (data.level * (MAX_AMOUNT + 1) + banner) * (MAX_SPEED + 1) + data.speed
    return order * MAX_CARDS + MAX_CARDS - card


# Paying (BB-116)


def _safe_bumps(
    cards: Places, tokens: Places, pinned: Places, keep: Places, bumps: int
) -> Iterator[int]:
    """The ways to begin some bumps that discard nothing and leave `keep` empty."""
    for place in each((cards | tokens) & ~pinned):
        if not queue.cascade(cards | tokens, place) & BACK:
            cards_then, tokens_then = queue.after_bump(cards, tokens, place)
            if _can_bump(cards_then, tokens_then, pinned, keep, bumps - 1):
                yield place


def _can_bump(cards: Places, tokens: Places, pinned: Places, keep: Places, bumps: int) -> bool:
    if not bumps:
        return not (cards | tokens) & keep
    return next(_safe_bumps(cards, tokens, pinned, keep, bumps), NONE) != NONE


def best_bump(
    state: State, content: Content, seat: int, among: Places, bumps: int, keep: Places = NOWHERE
) -> int:
    own, pinned = queue_of(side_of(seat)), queue.defenders(state)
    best, lowest = NONE, 0
    for place in _safe_bumps(state.cards & own, state.tokens & own, pinned, keep, bumps):
        order = _bump_order(state, content, place)
        if has(among, place) and (best == NONE or order < lowest):
            best, lowest = place, order
    return best


def _bump_order(state: State, content: Content, place: int) -> int:
    if not state.holds_card(place):
        return SLOTS * _ABOVE_ANY_RANK
    card = state.queue[place].card
    group = 0 if content.cards[card].type == Type.ACTIVE else 2 - slot_of(place)
    return group * _ABOVE_ANY_RANK + rank(content, card)


# Lanes (BB-112, BB-117)


def outranked(state: State, content: Content, seat: int, card: int) -> Places:
    """Where a card would replace one of a lower level."""
    places = costs.slots_for(content, seat, card) & state.cards
    for place in each(places):
        if content.cards[state.queue[place].card].level >= content.cards[card].level:
            places = without(places, place)
    return places


def usable_slots(
    state: State, content: Content, seat: int, card: int, bumps: int, freed: Places = NOWHERE
) -> Places:
    data, own = content.cards[card], queue_of(side_of(seat))
    places = costs.slots_for(content, seat, card) & (~state.occupied | freed)
    if data.hearts and not data.swords:
        hurt = NOWHERE
        for other, player in enumerate(state.players):
            hurt |= PLACES_IN[home_of(other)] if player.wounds else NOWHERE
        places &= own if data.double_hearts and hurt & own else hurt
    if bumps:
        cards, tokens, pinned = state.cards & own, state.tokens & own, queue.defenders(state)
        for place in each(places):
            if not _can_bump(cards, tokens, pinned, Places.only(place), bumps):
                places = without(places, place)
    return places


def is_usable(state: State, content: Content, seat: int, card: int) -> bool:
    if not costs.can_place(state, content, seat, card):
        return False
    _, bumps = costs.cost_of(state, content, seat, card)
    return usable_slots(state, content, seat, card, bumps) != 0


def is_stuck(state: State, content: Content, seat: int) -> bool:
    hand = state.players[seat].hand
    return len(hand) > 0 and not any(is_usable(state, content, seat, card) for card in hand)


def sword_preference(state: State, half: int) -> int:
    """How much the automa likes to hit a half-lane."""
    preference = 2 * _STEP * queue.is_open(state, half)
    if half < HEROES and not state.players[half].weakened:
        preference += _STEP - state.players[half].health
    return preference


def best_lane(state: State, content: Content, seat: int, card: int, half: int) -> int:
    """How much the automa likes a half-lane for a card."""
    data, owner = content.cards[card], state.players[owner_of(half)]
    if data.swords or data.type == Type.MINION:
        return sword_preference(state, opposite(half))
    if data.hearts:
        return _STEP * (owner.wounds > 0) - owner.health
    if data.type == Type.FIELD:
        return _STEP * threat(state, content, half) - owner.health
    return -(state.occupied & PLACES_IN[bit(half)]).bit_count()


def lane_preference(
    state: State, content: Content, seat: int, card: int, half: int, choice: int
) -> int:
    """What a rule prefers comes before the usual lane."""
    preference = 0
    if choice == LaneChoice.MIDDLE:
        preference = int(lane_of(half) == MIDDLE_LANE)
    elif choice == LaneChoice.HEALTHIEST:
        target = opposite(half)
        preference = _STEP * queue.is_open(state, target) + state.players[owner_of(target)].health
    return preference * _ABOVE_ANY_RANK + best_lane(state, content, seat, card, half)


def finishes(state: State, content: Content, seat: int, card: int, half: int) -> bool:
    """Whether this card in this lane would bring the enemy there to 0."""
    data, target = content.cards[card], opposite(half)
    victim = state.players[owner_of(target)]
    if data.slot or not data.swords or victim.weakened or not queue.is_open(state, target):
        return False
    damage = data.swords + ongoing(state, content, Stat.STRENGTH, seat, card, Halves.only(half))
    for lane in each(bit(target) if seat == BOSS else BOSS_HALVES):
        damage += threat(state, content, lane) if queue.is_open(state, lane) else 0
    return victim.health <= damage
