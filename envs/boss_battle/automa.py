"""The automated boss and heroes (BB-110 to BB-123). They read only what their seat may see."""

from meeplegym.envs.boss_battle.actions import Act, Rest
from meeplegym.envs.boss_battle.automa_words import Order, Topic
from meeplegym.envs.boss_battle.board import (
    BOSS,
    NOWHERE,
    PLACES_IN,
    SLOTS,
    Places,
    half_of,
    home_of,
    opposite,
    owner_of,
    side_at,
    side_of,
    slot_of,
)
from meeplegym.envs.boss_battle.content import Content
from meeplegym.envs.boss_battle.keywords import Aim, Verb
from meeplegym.envs.boss_battle.names import MAX_LEVEL, MAX_RULES
from meeplegym.envs.boss_battle.rules import costs
from meeplegym.envs.boss_battle.rules.announcing import Window
from meeplegym.envs.boss_battle.rules.automa_cards import (
    best_bump,
    best_lane,
    rank,
    sword_preference,
)
from meeplegym.envs.boss_battle.rules.automa_turn import (
    holds,
    plan_turn,
    rules_of,
    rules_that_hold,
    slot_aimed_at,
    tell_rule,
)
from meeplegym.envs.boss_battle.rules.costs import Bumping
from meeplegym.envs.boss_battle.rules.draw import spare_power
from meeplegym.envs.boss_battle.rules.placement import Resting
from meeplegym.envs.boss_battle.rules.queries import home_lane, threat, value
from meeplegym.envs.boss_battle.rules.queue import is_open
from meeplegym.envs.boss_battle.rules.windows import answer_with
from meeplegym.envs.boss_battle.state import Frame, Op, State
from meeplegym.envs.boss_battle.vocabulary import AIM_OF
from meeplegym.envs.core.actions import act_of, item_of, option
from meeplegym.envs.core.bits import bit, has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.steps import best_option

_FIRST = 1 << 24
"""More than any rank or preference."""


def automa(state: State, content: Content) -> int:
    frame = state.frames.top
    seat = frame.seat
    match frame.op:
        case Op.BOSS_DRAW:
            return _boss_draw(state, content)
        case Op.MULLIGAN:
            return option(Act.PASS)
        case Op.MAY:
            return option(Act.ACCEPT)
        case Op.TURN:
            _, card = plan_turn(state, content, seat)
            return option(Act.REST) if card == NONE else option(Act.CARD, card)
        case Op.PLACE:
            return _lane_for(state, content, frame)
        case Op.PAY_BUMP:
            return _pay_bump(state, content, Bumping.of(frame))
        case Op.REST:
            return option(Act.OPTION, _rest_option(state, content, Resting.of(frame)))
        case Op.REST_DISCARD:
            if Resting.of(frame).discarded or not _wants_to_discard(state, content, seat):
                return option(Act.PASS)
            return best_option(_worst_card, state, content)
        case Op.LEAVE_OUT | Op.PAY_DISCARD | Op.DISCARD:
            return best_option(_worst_card, state, content)
        case Op.RECOVER:
            return best_option(_best_card, state, content)
        case Op.DRAW:
            return state.flow.options.top
        case Op.REACT:
            return _react(state, content, Window.of(frame))
        case Op.PAY_PENALTY:
            return _pay_penalty(state, content, seat)
        case Op.TARGET | Op.SHIFT | Op.REST_TOKEN:
            return best_option(_target, state, content, frame)
    # Heroes take turns, and tied cards resolve, in lane order; a card's first mode is taken.
    return state.flow.options[0]


def _best_card(state: State, content: Content, act: int, card: int) -> int:
    return rank(content, card)


def _worst_card(state: State, content: Content, act: int, card: int) -> int:
    return -rank(content, card) if act == Act.CARD else -_FIRST


def _offered_slots(state: State) -> Places:
    return Places(sum(bit(item) for act, item in state.options() if act == Act.SLOT))


def _boss_draw(state: State, content: Content) -> int:
    hand = 0
    for rule in rules_that_hold(state, content, BOSS, Topic.DRAWING):
        hand = content.effects[rule.node].amount
        break
    spare, reserve = spare_power(state, content), hand - len(state.boss.hand) - 1
    for level in range(MAX_LEVEL, 0, -1):
        if state.offers(Act.DECK, level - 1) and spare - level >= reserve:
            return option(Act.DECK, level - 1)
    return state.flow.options[0]


def _lane_for(state: State, content: Content, frame: Frame) -> int:
    place = slot_aimed_at(state, content, frame.seat, frame.card, 0)
    return state.flow.options[0] if place == NONE else option(Act.LANE, half_of(place))


def _pay_bump(state: State, content: Content, frame: Bumping) -> int:
    aim = slot_aimed_at(state, content, frame.seat, frame.card, frame.bumps_left)
    keep = NOWHERE if aim == NONE else Places.only(aim)
    place = best_bump(state, content, frame.seat, _offered_slots(state), frame.bumps_left, keep)
    return state.flow.options[0] if place == NONE else option(Act.SLOT, place)


def _pay_penalty(state: State, content: Content, seat: int) -> int:
    place = best_bump(state, content, seat, _offered_slots(state), 1)
    for rule in rules_that_hold(state, content, seat, Topic.WEAKENING):
        bumps = content.effects[rule.node].verb == Order.BUMP_TO_KEEP
        if place != NONE if bumps else len(state.players[seat].hand) > 0:
            tell_rule(state, content, seat, rule)
            return option(Act.SLOT, place) if bumps else best_option(_worst_card, state, content)
    return option(Act.GIVE_UP)


def _wants_to_discard(state: State, content: Content, seat: int) -> bool:
    return any(
        content.effects[rule.node].option == Rest.DISCARD
        for rule in rules_that_hold(state, content, seat, Topic.RESTING)
    )


def _rest_option(state: State, content: Content, frame: Resting) -> int:
    for rule in rules_that_hold(state, content, frame.seat, Topic.RESTING):
        choice = content.effects[rule.node].option
        if not has(frame.taken, choice):
            tell_rule(state, content, frame.seat, rule)
            return choice
    return Rest.HEAL if has(frame.taken, Rest.DRAW) else Rest.DRAW


def _react(state: State, content: Content, window: Window) -> int:
    choice, seat = best_option(_reaction, state, content, window), window.seat
    if act_of(choice) != Act.PASS:
        line = _window_line(state, content, seat, item_of(choice))
        tell_rule(state, content, seat, rules_of(content, seat, Topic.WINDOWS)[line])
    return choice


def _window_line(state: State, content: Content, seat: int, card: int) -> int:
    for line, rule in enumerate(rules_of(content, seat, Topic.WINDOWS)):
        fits = content.cards[card].is_kind(content.effects[rule.node])
        if fits and holds(state, content, seat, rule, home_lane(seat)):
            return line
    return NONE


def _reaction(state: State, content: Content, act: int, card: int, window: Window) -> int:
    if act == Act.PASS:
        return 0
    seat, script = window.seat, Frame(op=Op.INSTANT)
    answer_with(state, content, window, seat, card, script)
    if not value(state, content, content.effects[script.node].auto_if, script):
        return NONE
    _, bumps = costs.cost_of(state, content, seat, card)
    if bumps and best_bump(state, content, seat, state.occupied, bumps) == NONE:
        return NONE
    line = _window_line(state, content, seat, card)
    return NONE if line == NONE else (MAX_RULES - line) * _FIRST + rank(content, card)


def _target(state: State, content: Content, act: int, target: int, frame: Frame) -> int:
    """BB-120. Options are in board order, so ties go to the first."""
    seat, effect = frame.seat, content.effects[frame.node]
    if frame.op == Op.SHIFT:
        is_own = side_at(target) == side_of(seat)
        preference = sword_preference(state, opposite(target))
        return preference if is_own else -preference
    if frame.op == Op.REST_TOKEN or effect.verb == Verb.REMOVE_TOKEN:
        return SLOTS * has(PLACES_IN[home_of(seat)], target) + slot_of(target)
    if act == Act.LANE:
        return _lane_target(state, content, seat, effect.verb, target)
    half, slot = half_of(target), slot_of(target)
    is_own = side_at(half) == side_of(seat)
    if AIM_OF[effect.verb] == Aim.CARD:
        card_rank = rank(content, state.queue[target].card)
        if _helps(effect.verb, frame.amount):
            return card_rank + (_FIRST if is_own else -_FIRST)
        return -card_rank if is_own else card_rank
    if effect.verb == Verb.SPAWN:
        return best_lane(state, content, seat, effect.token, half) - slot * _FIRST
    return (slot - SLOTS * is_own) * _FIRST + sword_preference(state, half)


def _helps(verb: int, amount: int) -> bool:
    if verb in (Verb.BUFF_STRENGTH, Verb.BUFF_SPEED):
        return amount > 0
    return verb in (Verb.REPAIR, Verb.ADVANCE, Verb.ACTIVATE, Verb.SHIFT_LANE)


def _lane_target(state: State, content: Content, seat: int, verb: int, half: int) -> int:
    player, is_own = state.players[owner_of(half)], side_at(half) == side_of(seat)
    if verb == Verb.REDIRECT:
        return _FIRST * (not is_open(state, half)) + player.health - threat(state, content, half)
    if verb in (Verb.HEAL, Verb.DRAW):
        return _FIRST * (player.wounds > 0) - player.health
    return player.health if is_own else sword_preference(state, half)
