"""How the automa ranks cards and plans a turn (BB-110 to BB-117)."""

from collections.abc import Iterator
from enum import IntEnum, auto

from meeplegym.envs.boss_battle.board import (
    BACK,
    BOSS,
    BOSS_HALVES,
    HEROES,
    NOWHERE,
    PLACES_IN,
    SLOTS,
    Halves,
    Places,
    Side,
    half_of,
    home_of,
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
from meeplegym.envs.boss_battle.rules.placement import can_place
from meeplegym.envs.boss_battle.rules.queries import ongoing, threat, weakest_hero
from meeplegym.envs.boss_battle.state import State
from meeplegym.envs.core.bits import bit, each, has, without
from meeplegym.envs.core.records import NONE

_STEP = 512
"""More than any spread of health, so that one preference comes before the next."""
_ABOVE_ANY_RANK = 1 << 20
_MANY_TOKENS = 2
_HERO_NEEDS_HEARTS, _HERO_NEEDS_REST = 5, 3
_THREAT_FOR_A_FIELD = 4
_LAST_SPACE_FOR_ACTIVES = 5


class Line(IntEnum):
    """The lines of BB-114 and BB-115, by priority."""

    FINISH = 0
    BOSS_RESTS = auto()
    HEARTS = auto()
    HERO_RESTS = auto()
    DEFEND = auto()
    ACTIVE = auto()
    SWORDS = auto()
    ANY_CARD = auto()
    NO_CARD = auto()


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


def _usable_slots(state: State, content: Content, seat: int, card: int, bumps: int) -> Places:
    data, own = content.cards[card], queue_of(side_of(seat))
    places = costs.slots_for(content, seat, card) & ~state.occupied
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
    if not can_place(state, content, seat, card):
        return False
    _, bumps = costs.cost_of(state, content, seat, card)
    return _usable_slots(state, content, seat, card, bumps) != 0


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


def _finishes(state: State, content: Content, seat: int, card: int, half: int) -> bool:
    """Line 1: whether this card in this lane would bring the enemy there to 0."""
    data, target = content.cards[card], opposite(half)
    victim = state.players[owner_of(target)]
    if data.slot or not data.swords or victim.weakened or not queue.is_open(state, target):
        return False
    damage = data.swords + ongoing(state, content, Stat.STRENGTH, seat, card, Halves.only(half))
    for lane in each(bit(target) if seat == BOSS else BOSS_HALVES):
        damage += threat(state, content, lane) if queue.is_open(state, lane) else 0
    return victim.health <= damage


def _holds(state: State, content: Content, seat: int, types: int) -> bool:
    return any(
        state.queue[place].owner == seat
        and bit(content.cards[state.queue[place].card].type) & types
        for place in each(state.cards)
    )


def _line(state: State, content: Content, seat: int, card: int, half: int) -> Line:
    """The first line that a card fits in a lane where it is usable."""
    data, is_boss = content.cards[card], seat == BOSS
    if _finishes(state, content, seat, card, half):
        return Line.FINISH
    is_low = state.players[weakest_hero(state)].health <= _HERO_NEEDS_HEARTS
    if data.hearts and (2 * state.boss.health <= state.boss.max_health if is_boss else is_low):
        return Line.HEARTS
    if data.defends:
        if is_boss and not _holds(state, content, seat, bit(Type.FIELD) | bit(Type.MINION)):
            return Line.DEFEND
        in_time = not is_boss and data.slot == 0 and queue.is_open(state, half)
        if in_time and threat(state, content, half) >= _THREAT_FOR_A_FIELD:
            return Line.DEFEND
    if data.type == Type.ACTIVE and not _holds(state, content, seat, bit(Type.ACTIVE)):
        is_late = not is_boss and state.markers[Side.BOSS] > _LAST_SPACE_FOR_ACTIVES
        return Line.ANY_CARD if is_late else Line.ACTIVE
    return Line.SWORDS if data.swords else Line.ANY_CARD


def _best_use(state: State, content: Content, seat: int, card: int, bumps: int) -> tuple[int, int]:
    """The first line that a card fits, and the place for it."""
    first, best, highest = int(Line.NO_CARD), NONE, 0
    for place in each(_usable_slots(state, content, seat, card, bumps)):
        line = _line(state, content, seat, card, half_of(place))
        liking = best_lane(state, content, seat, card, half_of(place))
        if line < first or (line == first and liking > highest):
            first, best, highest = line, place, liking
    return first, best


def slot_aimed_at(state: State, content: Content, seat: int, card: int, bumps: int) -> int:
    """Where the automa means to put a card once it has made these bumps, or NONE."""
    return _best_use(state, content, seat, card, bumps)[1]


def _resting_line(state: State, seat: int) -> Line:
    player = state.players[seat]
    is_burning = (state.tokens & PLACES_IN[home_of(seat)]).bit_count() >= _MANY_TOKENS
    if seat == BOSS:
        return Line.BOSS_RESTS if is_burning and not player.rested else Line.NO_CARD
    return Line.HERO_RESTS if is_burning or player.health <= _HERO_NEEDS_REST else Line.NO_CARD


def plan_turn(state: State, content: Content, seat: int) -> int:
    """The card to place, or NONE to rest."""
    first, best = int(_resting_line(state, seat)), NONE
    for card in state.players[seat].hand:
        if card == best or not can_place(state, content, seat, card):
            continue
        _, bumps = costs.cost_of(state, content, seat, card)
        line, place = _best_use(state, content, seat, card, bumps)
        if place == NONE or line > first:
            continue
        if line < first or rank(content, card) > rank(content, best):
            first, best = line, card
    return best
