"""The round track, level-ups and the cards that heroes draft (BB-008, BB-011, BB-088 to BB-090)."""

from meeplegym.envs.boss_battle import events
from meeplegym.envs.boss_battle.actions import Act
from meeplegym.envs.boss_battle.board import BOSS, HEROES, MIDDLE_LANE, Side, half_at, team_of
from meeplegym.envs.boss_battle.content import Content
from meeplegym.envs.boss_battle.keywords import Trigger
from meeplegym.envs.boss_battle.names import MAX_LEVEL, MAX_POWER
from meeplegym.envs.boss_battle.rules import combat, hands
from meeplegym.envs.boss_battle.rules.announcing import is_watched, report
from meeplegym.envs.boss_battle.rules.registry import steps
from meeplegym.envs.boss_battle.state import DRAW_DECK, Event, Frame, Op, State
from meeplegym.envs.core.intrinsics import zero


class Draft(Frame, stored_in="amount"):
    op: Op = Op.DRAFT
    level: int


def advance_marker(state: State, content: Content, side: int, depth: int = 0) -> None:
    if state.markers[side] > content.rounds:
        return
    state.markers[side] += 1
    state.emit(events.MARKER, a=side, b=state.markers[side])
    level = state.levels[side]
    if level < MAX_LEVEL and state.markers[side] == content.level_spaces[level - 1]:
        _level_up(state, content, side, level + 1, depth)


def _level_up(state: State, content: Content, side: int, level: int, depth: int) -> None:
    state.levels[side] = level
    state.emit(events.LEVEL_UP, a=side, b=level)
    if side == Side.BOSS:
        state.power = min(MAX_POWER, state.power + content.power_gains[level - 2])
        state.emit(events.POWER, BOSS, state.power)
        combat.heal(state, content, half_at(side, MIDDLE_LANE), _healing(state, content, BOSS))
    else:
        for seat in range(HEROES):
            combat.heal(state, content, seat, _healing(state, content, seat))
            state.then(Draft(seat=seat, level=level))
    leveller = BOSS if side == Side.BOSS else content.captain
    if is_watched(state, Trigger.LEVEL_UP, leveller):
        report(state, Trigger.LEVEL_UP, Event(seat=leveller), depth)


def _healing(state: State, content: Content, seat: int) -> int:
    character = content.characters[state.players[seat].character]
    return character.heal_3 if state.levels[character.side] == MAX_LEVEL else character.heal_2


@steps.does(Op.DRAFT)
def draft(state: State, content: Content, frame: Draft) -> None:
    """The cards set aside stay sorted, so they hide no order."""
    hero, luck = state.players[frame.seat], hands.luck_of(state, frame.seat, frame.level)
    set_aside = hero.decks[frame.level]
    for _ in range(min(content.draft_drawn, len(set_aside))):
        hero.drafted.insert_sorted(set_aside.take(luck.below(len(set_aside))))
    _go_on_drafting(state, content, frame)


def _go_on_drafting(state: State, content: Content, frame: Draft) -> None:
    hero = state.players[frame.seat]
    if len(hero.drafted) > content.draft_kept:
        state.carry_on(Op.LEAVE_OUT, frame)
        return
    for card in hero.drafted:
        state.emit(events.KEEPS, frame.seat, card, to=team_of(frame.seat))
    hero.decks[DRAW_DECK].shuffle_in(hero.drafted, hands.luck_of(state, frame.seat, DRAW_DECK))
    hero.buried = 0
    zero(hero.peeked)


@steps.offers(Op.LEAVE_OUT)
def offer_drafted(state: State, content: Content, frame: Draft) -> None:
    state.offer_each(Act.CARD, state.players[frame.seat].drafted)


@steps.takes(Op.LEAVE_OUT)
def leave_out(state: State, content: Content, frame: Draft, act: int, card: int) -> None:
    hero = state.players[frame.seat]
    hero.drafted.remove(card)
    hero.decks[frame.level].insert_sorted(card)
    _go_on_drafting(state, content, frame)
