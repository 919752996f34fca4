"""The automated boss and heroes (BB-110 to BB-122). They read only what their seat may see."""

from meeplegym.envs.boss_battle.actions import Act, Rest
from meeplegym.envs.boss_battle.automa_turn import (
    best_bump,
    best_lane,
    is_usable,
    plan_turn,
    rank,
    slot_aimed_at,
    sword_preference,
)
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
    queue_of,
    side_at,
    side_of,
    slot_of,
)
from meeplegym.envs.boss_battle.content import Content
from meeplegym.envs.boss_battle.keywords import Aim, Verb
from meeplegym.envs.boss_battle.names import MAX_LEVEL, Type
from meeplegym.envs.boss_battle.rules import costs
from meeplegym.envs.boss_battle.rules.announcing import Window
from meeplegym.envs.boss_battle.rules.costs import Bumping
from meeplegym.envs.boss_battle.rules.draw import spare_power
from meeplegym.envs.boss_battle.rules.placement import Resting
from meeplegym.envs.boss_battle.rules.queries import threat, value
from meeplegym.envs.boss_battle.rules.queue import is_open
from meeplegym.envs.boss_battle.rules.windows import answer_with
from meeplegym.envs.boss_battle.state import Frame, Op, State
from meeplegym.envs.boss_battle.vocabulary import AIM_OF
from meeplegym.envs.core.actions import option
from meeplegym.envs.core.bits import bit, has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.steps import best_option

_HAND_AIMED_FOR = 4
_HAND_TO_SPARE = 3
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
            card = plan_turn(state, content, seat)
            return option(Act.REST) if card == NONE else option(Act.CARD, card)
        case Op.PLACE:
            return _lane_for(state, content, frame)
        case Op.PAY_BUMP:
            return _pay_bump(state, content, Bumping.of(frame))
        case Op.REST:
            return option(Act.OPTION, _rest_option(state, content, Resting.of(frame)))
        case Op.REST_DISCARD:
            if Resting.of(frame).discarded or not _is_stuck(state, content, seat):
                return option(Act.PASS)
            return best_option(_worst_card, state, content)
        case Op.LEAVE_OUT | Op.PAY_DISCARD | Op.DISCARD:
            return best_option(_worst_card, state, content)
        case Op.RECOVER:
            return best_option(_best_card, state, content)
        case Op.DRAW:
            return state.flow.options.top
        case Op.REACT:
            return best_option(_reaction, state, content, Window.of(frame))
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
    spare, reserve = spare_power(state, content), _HAND_AIMED_FOR - len(state.boss.hand) - 1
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
    if len(state.players[seat].hand) >= _HAND_TO_SPARE:
        return best_option(_worst_card, state, content)
    place = best_bump(state, content, seat, _offered_slots(state), 1)
    return option(Act.GIVE_UP) if place == NONE else option(Act.SLOT, place)


def _is_stuck(state: State, content: Content, seat: int) -> bool:
    hand = state.players[seat].hand
    return len(hand) > 0 and not any(is_usable(state, content, seat, card) for card in hand)


def _rest_option(state: State, content: Content, frame: Resting) -> int:
    seat, taken = frame.seat, frame.taken
    if not has(taken, Rest.REMOVE_TOKEN) and state.tokens & queue_of(side_of(seat)):
        return Rest.REMOVE_TOKEN
    if not has(taken, Rest.HEAL) and state.players[seat].wounds:
        return Rest.HEAL
    if not has(taken, Rest.DISCARD) and _is_stuck(state, content, seat):
        return Rest.DISCARD
    return Rest.HEAL if has(taken, Rest.DRAW) else Rest.DRAW


def _reaction(state: State, content: Content, act: int, card: int, window: Window) -> int:
    if act == Act.PASS:
        return 0
    seat, data, script = window.seat, content.cards[card], Frame(op=Op.INSTANT)
    answer_with(state, content, window, seat, card, script)
    if not value(state, content, content.effects[script.node].auto_if, script):
        return NONE
    _, bumps = costs.cost_of(state, content, seat, card)
    if bumps and best_bump(state, content, seat, state.occupied, bumps) == NONE:
        return NONE
    if data.type == Type.ULTIMATE:
        boss = state.boss
        is_time = state.levels[side_of(BOSS)] == MAX_LEVEL or 3 * boss.health <= boss.max_health
        return 3 * _FIRST if is_time else NONE
    return _FIRST - card if data.type == Type.SPECIAL else _FIRST + rank(content, card)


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
