"""Choosing what to place, how to pay for it, and how to rest."""

from meeplegym.agents.heuristics.boss_battle.sketch import Sketch, add_card, play_out
from meeplegym.agents.heuristics.boss_battle.temper import Temper
from meeplegym.agents.heuristics.boss_battle.trials import score_of, try_script
from meeplegym.agents.heuristics.boss_battle.worth import Trial, amount_of, card_worth
from meeplegym.envs.boss_battle.actions import Rest
from meeplegym.envs.boss_battle.board import BOSS, HEROES, half_of, lane_of, queue_of, side_of
from meeplegym.envs.boss_battle.content import Content
from meeplegym.envs.boss_battle.keywords import Trigger
from meeplegym.envs.boss_battle.names import Phase
from meeplegym.envs.boss_battle.rules import costs, queue
from meeplegym.envs.boss_battle.state import Op, State
from meeplegym.envs.core.bits import each, has
from meeplegym.envs.core.intrinsics import copy
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.terms import NO_EFFECT

HOPELESS = -1e6


def turns_to_come(state: State, seat: int) -> int:
    """This seat's placement turns in this round that have yet to be answered."""
    if state.phase != Phase.PLACEMENT:
        return 0
    if seat != BOSS:
        return int(not state.players[seat].acted)
    is_due = state.frames.top.op != Op.TURN and any(f.op == Op.TURN for f in state.frames)
    return HEROES - (state.turns + 1) // 2 + (is_due and state.turns % 2 == 1)


def loss_of(
    state: State, content: Content, temper: Temper, seat: int, card: int, kept: int
) -> float:
    """What discarding a card costs a seat that holds `kept` placeable cards."""
    is_short = content.cards[card].placeable and kept <= turns_to_come(state, seat)
    return temper.thrift * card_worth(state, content, seat, card) + temper.shortage * is_short


def placeables(state: State, content: Content, seat: int) -> int:
    return sum(content.cards[card].placeable for card in state.players[seat].hand)


def discards_cost(
    state: State, content: Content, temper: Temper, seat: int, played: int, count: int
) -> float:
    """The cost of discarding the one or two cheapest cards other than the one played."""
    if not count:
        return 0.0
    kept = placeables(state, content, seat) - content.cards[played].placeable
    cheapest, second, skipped = -HOPELESS, -HOPELESS, False
    for card in state.players[seat].hand:
        if card == played and not skipped:
            skipped = True
            continue
        loss = loss_of(state, content, temper, seat, card, kept - count + 1)
        cheapest, second = min(cheapest, loss), min(second, max(cheapest, loss))
    return cheapest if count == 1 else cheapest + second


def score_place(state: State, content: Content, sketch: Sketch, card: int, place: int) -> float:
    after = Sketch()
    copy(after, sketch)
    add_card(after, state, content, card, place)
    ability = content.cards[card].abilities[Trigger.WHEN_PLACED]
    if ability != NO_EFFECT:
        trial = Trial()
        trial.imagine(sketch.seat, card, lane_of(half_of(place)))
        trial.placed = place
        if amount_of(state, content, content.effects[ability].only_if, trial):
            try_script(state, content, after, trial, content.effects[ability].do)
    return play_out(after)


def score_card(state: State, content: Content, sketch: Sketch, card: int, bumps: int) -> float:
    """The best that can come of making some bumps and then, if it is placed, placing a card."""
    best, seat = HOPELESS, sketch.seat
    if bumps:
        own = queue_of(side_of(seat))
        for place in each(queue.bumpable(sketch.cards & own, sketch.tokens & own)):
            if not _is_pinned(sketch, place):
                best = max(best, score_bump(state, content, sketch, card, bumps, place))
        return best
    if card == NONE or not content.cards[card].placeable:
        return score_of(sketch)
    places = costs.slots_for(content, seat, card) & ~sketch.tokens
    # Replacing a card is worth a thought only if it is a defender or nothing else is free.
    if places & ~sketch.cards:
        places &= ~sketch.cards | queue.defenders(state)
    for place in each(places):
        best = max(best, score_place(state, content, sketch, card, place))
    return best


def _is_pinned(sketch: Sketch, place: int) -> bool:
    return has(sketch.cards, place) and sketch.pieces[place].activated


def score_bump(
    state: State, content: Content, sketch: Sketch, card: int, bumps: int, place: int
) -> float:
    after = Sketch()
    copy(after, sketch)
    after.bump(place)
    return score_card(state, content, after, card, bumps - 1)


def score_without_token(sketch: Sketch, place: int) -> float:
    after = Sketch()
    copy(after, sketch)
    after.clear(place)
    return play_out(after)


def rest_gain(state: State, content: Content, sketch: Sketch, choice: int, now: float) -> float:
    """What one rest option adds to the present score."""
    seat, temper = sketch.seat, sketch.temper
    match choice:
        case Rest.HEAL:
            if not state.players[seat].wounds:
                return 0.0
            after = Sketch()
            copy(after, sketch)
            after.heal(seat, content.rest_healing)
            return play_out(after) - now
        case Rest.REMOVE_TOKEN:
            tokens = sketch.tokens & queue_of(side_of(seat))
            return max((score_without_token(sketch, p) for p in each(tokens)), default=now) - now
        case Rest.DRAW:
            is_short = placeables(state, content, seat) < turns_to_come(state, seat)
            return 0.3 * temper.card + 0.7 * temper.shortage * is_short
    return 0.01
