"""The heuristic's answer to each question."""

from meeplegym.agents.heuristics.boss_battle import trials, turns
from meeplegym.agents.heuristics.boss_battle.sketch import Sketch, draw_up, play_out
from meeplegym.agents.heuristics.boss_battle.temper import TEMPERS, Temper
from meeplegym.agents.heuristics.boss_battle.worth import Trial, amount_of, card_worth, script_worth
from meeplegym.envs.boss_battle.actions import Act
from meeplegym.envs.boss_battle.board import BOSS, half_of, opposite, place_at, side_of
from meeplegym.envs.boss_battle.content import Content
from meeplegym.envs.boss_battle.keywords import Verb
from meeplegym.envs.boss_battle.names import MAX_LEVEL, Type
from meeplegym.envs.boss_battle.rules import costs, queries
from meeplegym.envs.boss_battle.rules.announcing import Window
from meeplegym.envs.boss_battle.rules.costs import Bumping
from meeplegym.envs.boss_battle.rules.draw import spare_power
from meeplegym.envs.boss_battle.rules.placement import EVERY_REST_OPTION
from meeplegym.envs.boss_battle.rules.windows import answer_with
from meeplegym.envs.boss_battle.state import Frame, Op, State
from meeplegym.envs.core.actions import option
from meeplegym.envs.core.bits import each
from meeplegym.envs.core.chance import Stream
from meeplegym.envs.core.intrinsics import copy
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.steps import best_option
from meeplegym.envs.core.terms import chain

_TIE_BREAK = 1e-3
"""Luck settles ties, so that no lane or seat is favoured."""
_WORTH_KEEPING = 2.0
_ABOUT_DISCARDS = (Op.PAY_DISCARD, Op.DISCARD, Op.REST_DISCARD, Op.RECOVER)
_AT_A_GLANCE = (*_ABOUT_DISCARDS, Op.LEAVE_OUT, Op.MULLIGAN, Op.NEXT_HERO, Op.DRAW, Op.ORDER)


def choose(state: State, content: Content, style: int, noise: Stream) -> int:
    frame = state.frames.top
    temper = TEMPERS[side_of(frame.seat)][style]
    if frame.op == Op.BOSS_DRAW:
        return _boss_draw(state, content, temper)
    if frame.op in _AT_A_GLANCE:
        return best_option(_from_the_hand, state, content, temper, frame, noise)
    sketch = Sketch()
    sketch.seat, sketch.style = frame.seat, style
    draw_up(sketch, state, content, frame)
    return best_option(_on_the_table, state, content, sketch, frame, noise)


def _boss_draw(state: State, content: Content, temper: Temper) -> int:
    """The strongest card that leaves power enough for a hand that can fill three turns."""
    reserve = temper.hand - turns.placeables(state, content, BOSS) - 1
    spare = spare_power(state, content)
    cheapest = next(level for level in range(1, MAX_LEVEL + 1) if state.offers(Act.DECK, level - 1))
    for level in range(MAX_LEVEL, cheapest, -1):
        if state.offers(Act.DECK, level - 1) and spare - level >= reserve * cheapest:
            return option(Act.DECK, level - 1)
    return option(Act.DECK, cheapest - 1)


def _from_the_hand(
    state: State, content: Content, act: int, item: int, temper: Temper, frame: Frame, noise: Stream
) -> float:
    return _at_a_glance(state, content, act, item, temper, frame) + _TIE_BREAK * noise.uniform()


def _at_a_glance(
    state: State, content: Content, act: int, item: int, temper: Temper, frame: Frame
) -> float:
    seat = frame.seat
    match frame.op:
        case Op.NEXT_HERO:
            # The hero with the fewest cards to place goes first, while there is most room.
            return -float(turns.placeables(state, content, item))
        case Op.DRAW:
            return float(item)
        case Op.RECOVER:
            return card_worth(state, content, seat, item)
        case Op.LEAVE_OUT:
            return -card_worth(state, content, seat, item)
        case Op.ORDER:
            # A small hit should break a defender, so that a large one gets through.
            is_defended = state.queue[place_at(opposite(half_of(item)), 0)].activated
            is_double = content.cards[state.queue[item].card].double_swords
            return (
                10.0 * (is_defended and not is_double) - queries.swords(state, content, item) / 10
            )
        case Op.MULLIGAN | Op.REST_DISCARD:
            if act == Act.PASS:
                return 0.0
            if seat != BOSS:
                return temper.hand - card_worth(state, content, seat, item)
            return (
                _WORTH_KEEPING - card_worth(state, content, seat, item)
                if frame.op == Op.MULLIGAN
                else -1.0
            )
    kept = turns.placeables(state, content, seat)
    return -turns.loss_of(state, content, temper, seat, item, kept)


def _on_the_table(
    state: State, content: Content, act: int, item: int, sketch: Sketch, frame: Frame, noise: Stream
) -> float:
    return _score(state, content, act, item, sketch, frame) + _TIE_BREAK * noise.uniform()


def _score(
    state: State, content: Content, act: int, item: int, sketch: Sketch, frame: Frame
) -> float:
    seat, card = frame.seat, frame.card
    match frame.op:
        case Op.TURN:
            if act == Act.REST:
                return _rest(state, content, sketch)
            discards, bumps = costs.cost_of(state, content, seat, item)
            cost = turns.discards_cost(state, content, sketch.temper, seat, item, discards)
            paid = Sketch()
            copy(paid, sketch)
            paid.hurt(seat, content.cards[item].cost_health)
            return turns.score_card(state, content, paid, item, bumps) - cost
        case Op.TARGET:
            effect = content.effects[frame.node]
            return trials.score_target(state, content, sketch, effect, frame.amount, item)
        case Op.SHIFT:
            return trials.score_shift(sketch, state.find(frame.serial), item)
        case Op.PAY_BUMP:
            bumps = Bumping.of(frame).bumps_left
            return turns.score_bump(state, content, sketch, card, bumps, item)
        case Op.PLACE:
            place = place_at(item, content.cards[card].slot)
            return turns.score_place(state, content, sketch, card, place)
        case Op.REST:
            now = trials.score_of(sketch)
            return turns.rest_gain(state, content, sketch, item, now)
        case Op.REST_TOKEN:
            return turns.score_without_token(sketch, item)
        case Op.PAY_PENALTY:
            return _payment(state, content, act, item, sketch, frame)
        case Op.REACT:
            if act == Act.PASS:
                return trials.score_of(sketch) + 2 * _TIE_BREAK
            return _reaction(state, content, sketch, Window.of(frame), item)
    trial, effect = Trial(), content.effects[frame.node]
    trial.frame = frame
    trial.placed, slot = NONE, content.cards[card].dealt_in
    sketch.dealt = 0 if slot == NONE else state.flow.kept[slot][seat]
    branch = effect.otherwise if act == Act.PASS or item else effect.do
    return trials.score_script(state, content, sketch, trial, branch)


def _rest(state: State, content: Content, sketch: Sketch) -> float:
    now, best, second = trials.score_of(sketch), 0.0, 0.0
    for choice in each(EVERY_REST_OPTION):
        gain = turns.rest_gain(state, content, sketch, choice, now)
        best, second = max(best, gain), max(second, min(best, gain))
    return now + best + second


def _payment(
    state: State, content: Content, act: int, item: int, sketch: Sketch, frame: Frame
) -> float:
    seat, after, cost = frame.seat, Sketch(), 0.0
    copy(after, sketch)
    if act == Act.CARD:
        kept = turns.placeables(state, content, seat)
        cost = turns.loss_of(state, content, sketch.temper, seat, item, kept)
    elif act == Act.GIVE_UP:
        after.clear(state.find(frame.serial))
    elif not after.is_empty(item):
        after.bump(item)
    return play_out(after) - cost


def _reaction(state: State, content: Content, sketch: Sketch, window: Window, card: int) -> float:
    seat, data, trial, after = window.seat, content.cards[card], Trial(), Sketch()
    answer_with(state, content, window, seat, card, trial.frame)
    trial.placed, script = NONE, content.effects[trial.frame.node].do
    usual = script_worth(state, content, script, trial)
    copy(after, sketch)
    after.hurt(seat, data.cost_health)
    trials.try_script(state, content, after, trial, script)
    discards, bumps = costs.cost_of(state, content, seat, card)
    cost = turns.discards_cost(state, content, sketch.temper, seat, card, discards)
    runs_out = data.type != Type.SPECIAL or _is_rationed(state, content, script, trial)
    if runs_out and sketch.rounds_left > 0:
        # What can be used only so often waits for a moment that is worth it.
        cost += sketch.temper.restraint * max(0.0, usual)
    return turns.score_card(state, content, after, NONE, bumps) - cost


def _is_rationed(state: State, content: Content, script: int, trial: Trial) -> bool:
    for effect in chain(content.effects, script):
        if effect.verb == Verb.WHEN:
            holds = amount_of(state, content, effect.only_if, trial)
            if _is_rationed(state, content, effect.do if holds else effect.otherwise, trial):
                return True
        elif effect.verb in (Verb.CHARGES, Verb.ONCE_PER_GAME):
            return True
    return False
