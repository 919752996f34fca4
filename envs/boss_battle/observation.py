"""Writes what one seat knows."""

from meeplegym.envs.boss_battle import features as f
from meeplegym.envs.boss_battle.board import (
    BOSS,
    FRONT,
    HALVES,
    PLACES,
    Side,
    half_of,
    side_of,
    team_of,
)
from meeplegym.envs.boss_battle.content import CardData, Content
from meeplegym.envs.boss_battle.names import MAX_LEVEL, MAX_SPEED, Type
from meeplegym.envs.boss_battle.rules import hands, queries
from meeplegym.envs.boss_battle.rules.announcing import Window
from meeplegym.envs.boss_battle.rules.placement import Resting
from meeplegym.envs.boss_battle.state import DRAW_DECK, Frame, Op, State
from meeplegym.envs.core.bits import each, has
from meeplegym.envs.core.features import View
from meeplegym.envs.core.records import NONE


def observe(state: State, content: Content, seat: int, view: View) -> None:
    view.flag(f.SEAT, seat)
    view.put(f.OWN_HEALTH, state.players[seat].health / state.players[seat].max_health)
    if state.is_asked(seat):
        _observe_question(state, content, state.frames.top, view)
    view.flag(f.PHASE, state.phase)
    view.put(f.TURNS, state.turns)
    for side in range(len(state.markers)):
        view.put(f.SPACES_LEFT, content.rounds + 1 - state.markers[side], side)
        view.put(f.LEVEL, state.levels[side], side)
    for other in range(len(state.players)):
        _observe_player(state, content, other, view)
        _observe_cards(state, content, other, has(team_of(seat), other), view)
    _observe_boss(state, content, view)
    _observe_queues(state, content, view)


def _observe_question(state: State, content: Content, frame: Frame, view: View) -> None:
    view.flag(f.QUESTION, frame.op)
    card, serial = frame.card, frame.serial
    if frame.op == Op.REACT:
        view.flag(f.WINDOW, Window.of(frame).trigger)
        card, serial = state.event_of(frame).card, state.event_of(frame).serial
    else:
        view.put(f.AMOUNT, frame.amount)
    if frame.op == Op.TARGET:
        view.flag(f.EFFECT, content.effects[frame.node].verb)
    if frame.op == Op.REST:
        for choice in each(Resting.of(frame).taken):
            view.flag(f.REST_TAKEN, choice)
    if frame.event:
        event = state.event_of(frame)
        for half in each(event.halves):
            view.flag(f.EVENT_LANES, half)
        if event.is_damage:
            view.put(f.INCOMING, max(0, event.amount))
    if card != NONE and content.cards[card].placeable:
        _observe_subject(content.cards[card], view)
        if state.find(serial) != NONE:
            view.flag(f.SUBJECT_PLACE, state.find(serial))


def _observe_subject(data: CardData, view: View) -> None:
    view.flag(f.SUBJECT, data.type)
    view.put(f.SUBJECT, data.swords / f.NUMBER_SCALE, f.Trait.SWORDS)
    view.put(f.SUBJECT, data.hearts / f.NUMBER_SCALE, f.Trait.HEARTS)
    view.put(f.SUBJECT, data.double_swords or data.double_hearts, f.Trait.DOUBLE)
    view.put(f.SUBJECT, data.speed / MAX_SPEED, f.Trait.SPEED)
    view.put(f.SUBJECT, data.health / f.NUMBER_SCALE, f.Trait.HEALTH)
    if data.slot != NONE:
        view.flag(f.SUBJECT_SLOT, data.slot)


def _observe_player(state: State, content: Content, seat: int, view: View) -> None:
    player = state.players[seat]
    view.flag(f.CHARACTER, player.character)
    view.put(f.HEALTH, player.health / player.max_health, seat)
    view.put(f.WEAKENED, player.weakened, seat)
    view.put(f.HAND_SIZE, len(player.hand), seat)
    if side_of(seat) == Side.HERO:
        view.put(f.HERO_HEALTH, player.health, seat)
        view.put(f.ACTED, player.acted, seat)
        view.put(f.DECK_SIZE, len(player.decks[DRAW_DECK]), seat)
    for special in player.specials:
        data = content.cards[special.card]
        if data.type == Type.SPECIAL:
            view.add(f.SPECIAL_USES, data.uses - special.uses, seat)
        elif data.type == Type.ULTIMATE and not special.uses:
            view.flag(f.ULTIMATE)


def _observe_cards(state: State, content: Content, seat: int, is_ally: bool, view: View) -> None:
    """Every card belongs to one character, so one vector serves all four players."""
    player = state.players[seat]
    for card in player.hand if is_ally else player.shown:
        view.add(f.HAND, 1, content.cards[card].deck_index)
    if is_ally and seat != BOSS:
        for card in player.drafted:
            view.add(f.HAND, 1, content.cards[card].deck_index)
        for card in player.decks[DRAW_DECK]:
            view.add(f.DECKS, 1, content.cards[card].hero_index)
    for card in player.discards:
        view.add(f.DISCARDS, 1, content.cards[card].deck_index)
    for card in player.playing:
        if content.cards[card].placeable:
            view.add(f.IN_PLAY, 1, content.cards[card].queue_index)
        else:
            view.add(f.DISCARDS, 1, content.cards[card].deck_index)


def _observe_boss(state: State, content: Content, view: View) -> None:
    view.put(f.BOSS_HEALTH, state.boss.health)
    view.put(f.POWER, state.power)
    view.put(f.HAND_POWER, hands.hand_power(state, content))
    for card in state.boss.hand:
        view.add(f.BOSS_HAND, 1, content.cards[card].level - 1)
    for level in range(1, MAX_LEVEL + 1):
        view.put(f.BOSS_DECKS, len(state.boss.decks[level]), level - 1)


def _observe_queues(state: State, content: Content, view: View) -> None:
    for place in each(state.tokens):
        view.flag(f.TOKEN, place)
    swords, threats = [0] * PLACES, [0] * HALVES
    for place in each(state.cards):
        queued = state.queue[place]
        data = content.cards[queued.card]
        view.add(f.IN_PLAY, 1, data.queue_index)
        view.flag(f.QUEUE, place, data.type)
        view.put(f.QUEUE, queries.speed(state, content, place) / MAX_SPEED, place, f.Trait.SPEED)
        swords[place] = queries.swords(state, content, place)
        hearts = queries.hearts(state, content, place)
        view.put(f.QUEUE, swords[place] / f.NUMBER_SCALE, place, f.Trait.SWORDS)
        view.put(f.QUEUE, hearts / f.NUMBER_SCALE, place, f.Trait.HEARTS)
        view.put(f.QUEUE, data.double_swords | data.double_hearts, place, f.Trait.DOUBLE)
        if data.defends:
            left = queries.card_health(state, content, place) - queued.damage
            view.put(f.QUEUE, left / f.NUMBER_SCALE, place, f.Trait.HEALTH)
    for place in each(state.cards & FRONT):
        view.put(f.DEFENDED, state.queue[place].activated, half_of(place))
        view.put(f.RESOLVED, state.queue[place].resolved, half_of(place))
        targets = queries.aimed_at(state, content, place)
        for half in range(HALVES):
            threats[half] += has(targets, half) * swords[place]
    for half, threat in enumerate(threats):
        view.put(f.THREAT, threat, half)
