"""Trying out effects on a sketch of the table."""

from meeplegym.agents.heuristics.boss_battle.sketch import Sketch, add_card, play_out, sign_of
from meeplegym.agents.heuristics.boss_battle.worth import (
    Trial,
    amount_of,
    common_worth,
    script_worth,
    size_of,
)
from meeplegym.envs.boss_battle.board import (
    FRONT,
    Halves,
    Places,
    half_of,
    halves_of,
    owner_of,
    place_at,
    side_at,
    side_of,
    slot_of,
)
from meeplegym.envs.boss_battle.content import Content, Effect
from meeplegym.envs.boss_battle.events import COMMON
from meeplegym.envs.boss_battle.keywords import Aim, Verb, Which
from meeplegym.envs.boss_battle.names import MAX_SPEED, Type
from meeplegym.envs.boss_battle.rules.queries import owners_of
from meeplegym.envs.boss_battle.rules.targets import is_chosen, legal_targets
from meeplegym.envs.boss_battle.state import Frame, Op, State
from meeplegym.envs.boss_battle.vocabulary import AIM_OF
from meeplegym.envs.core.bits import bit, clamp, each, first, has, several
from meeplegym.envs.core.intrinsics import copy
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.terms import chain


def score_of(sketch: Sketch) -> float:
    """How much a seat likes a sketch, which stays as it is."""
    spare = Sketch()
    copy(spare, sketch)
    return play_out(spare)


def try_script(state: State, content: Content, sketch: Sketch, trial: Trial, script: int) -> None:
    for effect in chain(content.effects, script):
        trial.dealt = sketch.dealt
        amount = amount_of(state, content, effect.amount, trial)
        if effect.verb == Verb.WHEN:
            holds = amount_of(state, content, effect.only_if, trial)
            branch = effect.do if holds else effect.otherwise
            try_script(state, content, sketch, trial, branch)
        elif effect.verb in (Verb.MAY, Verb.CHOOSE):
            one = score_script(state, content, sketch, trial, effect.do)
            other = score_script(state, content, sketch, trial, effect.otherwise)
            branch = effect.do if one >= other else effect.otherwise
            try_script(state, content, sketch, trial, branch)
        elif effect.verb in COMMON.effect_verbs:
            _try_common(state, content, sketch, trial, effect, amount)
        elif AIM_OF[effect.verb] == Aim.NOTHING:
            _try_untargeted(state, content, sketch, trial.frame, effect.verb, amount)
        else:
            _try_targeted(state, content, sketch, trial, effect, amount)


def score_script(
    state: State, content: Content, sketch: Sketch, trial: Trial, script: int
) -> float:
    after = Sketch()
    copy(after, sketch)
    try_script(state, content, after, trial, script)
    return play_out(after)


def _try_common(
    state: State, content: Content, sketch: Sketch, trial: Trial, effect: Effect, amount: int
) -> None:
    """What is sure to happen now is tried out. Luck and later rounds count at their rough worth."""
    rest = common_worth(state, content, effect, amount, trial)
    if effect.verb not in (Verb.CHANCE, Verb.ROLL):
        now = COMMON.branch(state, effect, sketch.seat, amount)
        rest -= script_worth(state, content, now, trial)
        try_script(state, content, sketch, trial, now)
    sketch.credit += sign_of(sketch.seat) * sketch.temper.text * rest


def _try_untargeted(
    state: State, content: Content, sketch: Sketch, frame: Frame, verb: int, amount: int
) -> None:
    sign = sign_of(frame.seat)
    match verb:
        case Verb.PREVENT:
            sketch.hit_damage -= amount
        case Verb.RECOVER:
            sketch.credit += (
                sign * 2 * sketch.temper.card * min(amount, len(state.players[frame.seat].discards))
            )
        case Verb.GAIN_POWER:
            sketch.credit -= 0.3 * amount * sketch.rounds_left * (state.power < content.power_cap)
        case Verb.CANCEL:
            event = state.event_of(frame)
            if event.op == Op.INSTANT:
                theirs = Trial()
                theirs.frame = event
                lost = script_worth(state, content, content.effects[event.node].do, theirs)
                sketch.credit -= sign_of(event.seat) * lost
            elif event.is_damage:
                sketch.hit_damage = 0
            elif state.find(event.serial) != NONE:
                sketch.clear(state.find(event.serial))


def _try_targeted(
    state: State, content: Content, sketch: Sketch, trial: Trial, effect: Effect, amount: int
) -> None:
    targets = legal_targets(state, content, trial.frame, effect)
    if effect.card == Which.THIS_CARD and trial.placed != NONE:
        targets = bit(trial.placed)
    if not is_chosen(effect):
        apply(state, content, sketch, effect, amount, targets)
        return
    for _ in range(amount if AIM_OF[effect.verb] == Aim.SLOT else 1):
        if targets:
            target = _best_target(state, content, sketch, effect, amount, targets)
            apply(state, content, sketch, effect, amount, bit(target))
            targets &= ~bit(target)


def score_target(
    state: State, content: Content, sketch: Sketch, effect: Effect, amount: int, target: int
) -> float:
    after = Sketch()
    copy(after, sketch)
    apply(state, content, after, effect, amount, bit(target))
    return play_out(after)


def _best_target(
    state: State, content: Content, sketch: Sketch, effect: Effect, amount: int, targets: int
) -> int:
    best, highest = first(targets), -1e9
    for target in each(targets if several(targets) else 0):
        score = score_target(state, content, sketch, effect, amount, target)
        if score > highest:
            best, highest = target, score
    return best


def apply(
    state: State, content: Content, sketch: Sketch, effect: Effect, amount: int, targets: int
) -> None:
    if AIM_OF[effect.verb] == Aim.LANE:
        _on_lanes(sketch, effect.verb, amount, Halves(targets))
        return
    for place in each(targets):
        if effect.verb == Verb.ADD_TOKEN:
            if effect.replacing or sketch.is_empty(place):
                sketch.clear(place)
                sketch.tokens |= Places.only(place)
        elif effect.verb == Verb.REMOVE_TOKEN:
            sketch.tokens &= ~Places.only(place)
        elif effect.verb == Verb.SPAWN:
            if sketch.is_empty(place):
                add_card(sketch, state, content, effect.token, place)
        elif has(sketch.cards, place):
            _on_card(sketch, effect.verb, amount, place)


def _on_lanes(sketch: Sketch, verb: int, amount: int, halves: Halves) -> None:
    match verb:
        case Verb.DAMAGE | Verb.PIERCE:
            sketch.strike(halves, amount, verb == Verb.PIERCE)
        case Verb.REDIRECT:
            if halves:
                sketch.hit_halves = bit(first(halves))
        case Verb.HEAL:
            for half in each(halves):
                sketch.heal(owner_of(half), amount)
        case Verb.PEEK_HAND | Verb.PEEK_DECK:
            if verb == Verb.PEEK_DECK or halves & ~halves_of(side_of(sketch.seat)):
                sketch.credit += sign_of(sketch.seat) * size_of(verb, amount)
        case _:
            for seat in each(owners_of(halves)):
                if verb == Verb.LOSE_HEALTH:
                    sketch.hurt(seat, amount)
                elif verb == Verb.SKIP_TURN:
                    sketch.credit -= sign_of(seat) * size_of(verb, amount)
                else:
                    drawn = amount if verb == Verb.DRAW else -amount
                    sketch.credit += sign_of(seat) * drawn * sketch.temper.card


def _on_card(sketch: Sketch, verb: int, amount: int, place: int) -> None:
    piece = sketch.pieces[place]
    match verb:
        case Verb.DAMAGE_CARD:
            sketch.wear(place, amount)
        case Verb.REPAIR:
            piece.guard += amount // 2
        case Verb.DESTROY:
            sketch.clear(place)
        case Verb.RETURN_TO_HAND:
            sketch.clear(place)
            sketch.credit += sign_of(owner_of(half_of(place))) * sketch.temper.card
        case Verb.BUFF_STRENGTH:
            piece.swords = max(0, piece.swords + amount) if piece.swords else 0
            piece.hearts = max(0, piece.hearts + amount) if piece.hearts else 0
            if piece.type == Type.FIELD:
                piece.guard = max(1, piece.guard + amount)
        case Verb.BUFF_SPEED:
            piece.speed = clamp(piece.speed + amount, 1, MAX_SPEED)
        case Verb.BUMP:
            sketch.bump(place)
        case Verb.ADVANCE:
            if not has(FRONT, place) and sketch.is_empty(place - 1):
                sketch.move(place, place - 1)
        case Verb.ACTIVATE:
            piece.activated = True
        case Verb.SHIFT_LANE:
            to = _best_shift(sketch, place)
            if to != NONE:
                sketch.move(place, to)


def score_shift(sketch: Sketch, place: int, half: int) -> float:
    after, to = Sketch(), place_at(half, slot_of(place))
    copy(after, sketch)
    if has(sketch.cards, place) and sketch.is_empty(to):
        after.move(place, to)
    return play_out(after)


def _best_shift(sketch: Sketch, place: int) -> int:
    best, highest = NONE, -1e9
    for half in each(halves_of(side_at(half_of(place)))):
        to = place_at(half, slot_of(place))
        if sketch.is_empty(to):
            score = score_shift(sketch, place, half)
            if score > highest:
                best, highest = to, score
    return best
