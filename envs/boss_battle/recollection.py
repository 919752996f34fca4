"""Writes the rest of what a careful player knows, for the full observation."""

from meeplegym.envs.boss_battle import features as f
from meeplegym.envs.boss_battle.board import BOSS, SEATS, enemy_of, side_of
from meeplegym.envs.boss_battle.content import Content
from meeplegym.envs.boss_battle.names import MAX_CARDS
from meeplegym.envs.boss_battle.rules.draw import hand_limit
from meeplegym.envs.boss_battle.state import DRAW_DECK, Op, State
from meeplegym.envs.core.bits import each
from meeplegym.envs.core.features import View
from meeplegym.envs.core.intrinsics import all_zero


def observe_full(state: State, content: Content, seat: int, view: View) -> None:
    view.put(f.ROUND, state.round)
    view.put(f.OPEN_DECKS, state.open_decks)
    if state.is_asked(seat):
        frame = state.frames.top
        card = state.event_of(frame).card if frame.op == Op.REACT else frame.card
        view.put(f.SUBJECT_CARD, 1 + card)
        if frame.op == Op.TARGET:
            view.flag(f.NEW_EFFECT, content.effects[frame.node].verb)
    for other in range(SEATS):
        _observe_player(state, content, other, view)
        _observe_cards(state, content, seat, other, view)
        if content.has_peeks:
            _observe_peeks(state, content, side_of(seat), other, view)
    for place in each(state.cards):
        queued = state.queue[place]
        view.write(f.QUEUED_CARD, (1 + queued.card) / MAX_CARDS, place)
        if queued.strength_buff | queued.speed_buff | queued.damage:
            view.put(f.MARKS, queued.strength_buff, place, f.Mark.STRENGTH_BUFF)
            view.put(f.MARKS, queued.speed_buff, place, f.Mark.SPEED_BUFF)
            view.put(f.MARKS, queued.damage, place, f.Mark.DAMAGE)
        if not all_zero(queued.fired):
            view.put(f.MARKS, sum(queued.fired), place, f.Mark.TRIGGERED)


def _observe_player(state: State, content: Content, seat: int, view: View) -> None:
    player = state.players[seat]
    if seat != BOSS:
        view.flag(f.LANE_HERO, seat, player.character)
        view.put(f.TALLIES, hand_limit(state, content, seat), seat, f.Tally.HAND_LIMIT)
    view.put(f.TALLIES, player.rested, seat, f.Tally.RESTED)
    view.put(f.TALLIES, player.instants, seat, f.Tally.INSTANTS)
    view.put(f.TALLIES, player.buried, seat, f.Tally.BURIED)
    view.put(f.TALLIES, player.skips, seat, f.Tally.SKIPS)
    if player.last_slot:
        view.flag(f.LAST_SLOT, seat, player.last_slot - 1)
    for index, special in enumerate(player.specials):
        fired = 0 if all_zero(special.fired) else sum(special.fired)
        view.put(f.SPENT, special.uses + fired, seat, index)


def _observe_cards(state: State, content: Content, viewer: int, seat: int, view: View) -> None:
    player = state.players[seat]
    if side_of(seat) == side_of(viewer):
        for card in player.shown:
            view.add(f.KNOWN, 1, content.cards[card].deck_index)
        deck = player.decks[1 if seat == BOSS else DRAW_DECK]
        for index in range(player.buried):
            view.put(f.UNDER_DECK, 1 + deck[index], seat, index)
    else:
        for card in player.revealed:
            view.add(f.KNOWN, 1, content.cards[card].deck_index)


def _observe_peeks(state: State, content: Content, side: int, seat: int, view: View) -> None:
    for level, deck in enumerate(state.players[seat].decks):
        seen = state.players[seat].peeked[level]
        view.put(f.ENEMY_PEEKED, seen[enemy_of(side)], seat, level)
        for depth in range(1, seen[side] + 1):
            view.add(f.PEEKED, 1 / (1 << depth), content.cards[deck[len(deck) - depth]].deck_index)
