"""What is settled once a card is done: worn-out fields, and weakening (BB-091 to BB-096)."""

from meeplegym.envs.boss_battle import events
from meeplegym.envs.boss_battle.actions import Act
from meeplegym.envs.boss_battle.board import Side, home_of, queue_of
from meeplegym.envs.boss_battle.content import Content
from meeplegym.envs.boss_battle.keywords import Trigger
from meeplegym.envs.boss_battle.rules import combat, hands, queue
from meeplegym.envs.boss_battle.rules.announcing import report, then_about, trigger_bumped
from meeplegym.envs.boss_battle.rules.levels import advance_marker
from meeplegym.envs.boss_battle.rules.queries import card_health
from meeplegym.envs.boss_battle.rules.registry import steps
from meeplegym.envs.boss_battle.state import Event, Frame, Op, State
from meeplegym.envs.core.bits import each
from meeplegym.envs.core.records import NONE


class Settle(Frame, stored_in="amount"):
    op: Op = Op.SETTLE
    done_at: int
    """The depth of the card that is done. Cards around it settle later."""


def _worn_out(state: State, content: Content) -> int:
    """A field whose health has fallen to its damage as an ongoing ability came or went."""
    for place in each(state.with_health):
        damage = state.queue[place].damage
        if damage and damage >= card_health(state, content, place):
            return place
    return NONE


def is_unsettled(state: State, content: Content) -> bool:
    return state.penalties != 0 or _worn_out(state, content) != NONE


def must_wait(state: State, content: Content, frame: Frame) -> bool:
    """If something is to be settled, schedule that, and this step of the round again after it."""
    if not is_unsettled(state, content):
        return False
    state.then(Op.SETTLE)
    state.then(frame)
    return True


@steps.does(Op.SETTLE)
def settle(state: State, content: Content, frame: Settle) -> None:
    worn_out = _worn_out(state, content)
    if worn_out != NONE:
        frame.seat = state.queue[worn_out].owner
        combat.destroy(state, content, frame, worn_out)
    else:
        hero = state.take_debtor(frame.done_at)
        if hero == NONE:
            return
        state.players[hero].times_weakened += 1
        state.emit(events.PENALISED, hero)
        advance_marker(state, content, Side.BOSS, frame.depth)
        state.then(Frame(op=Op.PENALTY, seat=hero, depth=frame.depth))
        report(state, Trigger.HERO_WEAKENED, Event(halves=home_of(hero)), frame.depth)
    state.then(frame)


@steps.does(Op.PENALTY)
def list_unpaid_cards(state: State, content: Content, frame: Frame) -> None:
    for place in each(state.cards):
        if state.queue[place].owner == frame.seat:
            then_about(state, place, Frame(op=Op.PAY_PENALTY, depth=frame.depth))


@steps.offers(Op.PAY_PENALTY)
def offer_payments(state: State, content: Content, frame: Frame) -> None:
    if state.find(frame.serial) == NONE:
        return
    state.offer(Act.GIVE_UP)
    state.offer_each(Act.CARD, state.players[frame.seat].hand)
    movable = queue.bumpable(state.cards, state.tokens) & ~queue.defenders(state)
    state.offer_all(Act.SLOT, movable & state.cards & queue_of(Side.HERO))


@steps.takes(Op.PAY_PENALTY)
def pay_penalty(state: State, content: Content, frame: Frame, act: int, item: int) -> None:
    match act:
        case Act.CARD:
            hands.discard(state, content, frame.seat, item, events.DISCARDS_TO_KEEP, frame.card)
        case Act.SLOT:
            queue.bump(state, content, frame.seat, item)
            trigger_bumped(state, content, frame.depth)
        case Act.GIVE_UP:
            queue.discard_queued(state, content, state.find(frame.serial), events.GIVES_UP)
