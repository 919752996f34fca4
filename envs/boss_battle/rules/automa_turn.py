"""How the automa goes through its rules, and plans a turn by them (BB-114, BB-115, BB-123)."""

from collections.abc import Iterator

from meeplegym.envs.boss_battle import events
from meeplegym.envs.boss_battle.automa_words import Banner, Order, Sight, Topic
from meeplegym.envs.boss_battle.board import NOWHERE, Side, half_of, lane_of, side_of
from meeplegym.envs.boss_battle.content import Content, Effect, Rule
from meeplegym.envs.boss_battle.rules import costs
from meeplegym.envs.boss_battle.rules.automa_cards import (
    finishes,
    is_stuck,
    lane_preference,
    outranked,
    rank,
    usable_slots,
)
from meeplegym.envs.boss_battle.rules.queries import home_lane, look_up
from meeplegym.envs.boss_battle.state import Frame, Op, State
from meeplegym.envs.core.bits import each, has
from meeplegym.envs.core.piles import Pile
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.terms import evaluate


def _own_cards(state: State, content: Content, seat: int, types: int) -> int:
    count = 0
    for place in each(state.cards):
        queued = state.queue[place]
        count += queued.owner == seat and (not types or has(types, content.cards[queued.card].type))
    return count


def _see(state: State, content: Content, query: Effect, frame: Frame) -> int:
    match query.verb:
        case Sight.OWN_CARDS:
            return _own_cards(state, content, frame.seat, query.types)
        case Sight.MAX_HEALTH:
            return state.players[frame.seat].max_health
        case Sight.BOSS_MARKER:
            return state.markers[Side.BOSS]
        case Sight.RESTED:
            return state.players[frame.seat].rested
        case Sight.STUCK:
            return is_stuck(state, content, frame.seat)
    return look_up(state, content, query, frame)


def rules_of(content: Content, seat: int, topic: int) -> Pile[Rule]:
    return content.automa[side_of(seat)][topic]


def holds(state: State, content: Content, seat: int, rule: Rule, lane: int) -> bool:
    if rule.character != NONE and rule.character != state.players[seat].character:
        return False
    frame = Frame(op=Op.ABILITY, seat=seat, lane=lane)
    return evaluate(content.effects[rule.node].only_if, _see, state, content, frame) != 0


def rules_that_hold(state: State, content: Content, seat: int, topic: int) -> Iterator[Rule]:
    for rule in rules_of(content, seat, topic):
        if holds(state, content, seat, rule, home_lane(seat)):
            yield rule


def tell_rule(state: State, content: Content, seat: int, rule: Rule) -> None:
    """An agent that borrows the automa for a live seat must leave the game as it is."""
    if has(content.automated, seat):
        state.emit(events.FOLLOWS, seat, rule.number)


def _fits(state: State, content: Content, seat: int, card: int, half: int, order: Effect) -> bool:
    data = content.cards[card]
    if order.verb != Order.PLACE or not data.is_kind(order):
        return False
    if order.slot != NONE and order.slot != data.slot:
        return False
    match order.banner:
        case Banner.SWORDS:
            return data.swords > 0
        case Banner.DOUBLE_SWORDS:
            return data.double_swords
        case Banner.HEARTS:
            return data.hearts > 0
        case Banner.FINISHING:
            return finishes(state, content, seat, card, half)
    return True


def _first_line(state: State, content: Content, seat: int, card: int, place: int) -> int:
    """The first of the turn's rules that a card fits in a place, or NONE."""
    half = half_of(place)
    for line, rule in enumerate(rules_of(content, seat, Topic.TURN)):
        order = content.effects[rule.node]
        if order.replacing != state.holds_card(place):
            continue
        fits = _fits(state, content, seat, card, half, order)
        if fits and holds(state, content, seat, rule, lane_of(half)):
            return line
    return NONE


def _best_use(state: State, content: Content, seat: int, card: int, bumps: int) -> tuple[int, int]:
    """The first line that a card fits, and the place for it. Either may be NONE."""
    rules = rules_of(content, seat, Topic.TURN)
    first, best, highest = len(rules), NONE, 0
    freed = NOWHERE if bumps else outranked(state, content, seat, card)
    for place in each(usable_slots(state, content, seat, card, bumps, freed)):
        line = _first_line(state, content, seat, card, place)
        if line == NONE and has(freed, place):
            continue
        # Paying for a card can undo the condition that it was chosen by.
        line, order = (len(rules), 0) if line == NONE else (line, rules[line].node)
        choice = content.effects[order].lane
        liking = lane_preference(state, content, seat, card, half_of(place), choice)
        if best == NONE or line < first or (line == first and liking > highest):
            first, best, highest = line, place, liking
    return (NONE if first == len(rules) else first), best


def slot_aimed_at(state: State, content: Content, seat: int, card: int, bumps: int) -> int:
    """Where the automa means to put a card once it has made these bumps, or NONE."""
    return _best_use(state, content, seat, card, bumps)[1]


def _resting_line(state: State, content: Content, seat: int) -> int:
    for line, rule in enumerate(rules_of(content, seat, Topic.TURN)):
        is_rest = content.effects[rule.node].verb == Order.REST
        if is_rest and holds(state, content, seat, rule, home_lane(seat)):
            return line
    return NONE


def plan_turn(state: State, content: Content, seat: int) -> tuple[int, int]:
    """The line that fires, if any does, and the card to place, or NONE to rest."""
    first, best = _resting_line(state, content, seat), NONE
    for card in state.players[seat].hand:
        if card == best or not costs.can_place(state, content, seat, card):
            continue
        _, bumps = costs.cost_of(state, content, seat, card)
        line, _ = _best_use(state, content, seat, card, bumps)
        if line == NONE or (first != NONE and line > first):
            continue
        if line != first or rank(content, card) > rank(content, best):
            first, best = line, card
    return first, best


def tell_turn(state: State, content: Content, seat: int) -> None:
    """The turn itself tells this, so that a forced rest sounds like a chosen one (BB-153)."""
    if has(content.automated, seat) and state.flow.journal | state.flow.remembering:
        line, _ = plan_turn(state, content, seat)
        if line != NONE:
            tell_rule(state, content, seat, rules_of(content, seat, Topic.TURN)[line])
