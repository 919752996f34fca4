"""The start of a round and its draw phase (BB-020 to BB-028)."""

from meeplegym.envs.boss_battle import events
from meeplegym.envs.boss_battle.actions import Act
from meeplegym.envs.boss_battle.board import BOSS, HEROES, SEATS, Side, team_of
from meeplegym.envs.boss_battle.content import Content
from meeplegym.envs.boss_battle.events import COMMON
from meeplegym.envs.boss_battle.keywords import Stat, Trigger
from meeplegym.envs.boss_battle.names import Phase, Type
from meeplegym.envs.boss_battle.rules import hands
from meeplegym.envs.boss_battle.rules.announcing import is_watched, report
from meeplegym.envs.boss_battle.rules.queries import on_lane
from meeplegym.envs.boss_battle.rules.registry import steps
from meeplegym.envs.boss_battle.state import DRAW_DECK, Event, Frame, Op, State
from meeplegym.envs.boss_battle.tables import CARDS
from meeplegym.envs.core.bits import clamp, each
from meeplegym.envs.core.intrinsics import zero
from meeplegym.envs.core.seats import Seats, clockwise


class Mulligan(Frame, stored_in="amount"):
    op: Op = Op.MULLIGAN
    buried: int


@steps.does(Op.ROUND)
def start_round(state: State, content: Content, frame: Frame) -> None:
    state.round += 1
    state.phase, state.open_decks = Phase.DRAW, state.levels[Side.BOSS]
    state.turns = state.picks = state.triggered = 0
    for place in each(state.cards):
        zero(state.queue[place].fired)
    for player in state.players:
        player.instants = 0
        for special in player.specials:
            zero(special.fired)
            if content.cards[special.card].type != Type.ULTIMATE:
                special.uses = 0
                player.answers |= content.cards[special.card].answers
    state.emit(events.ROUND, a=state.round)
    state.then(Op.BOSS_DRAW, BOSS)
    state.then(Op.HEROES_DRAW)
    state.then(Op.NEXT_TURN)
    state.then(Op.RESOLUTION_PHASE)
    state.then(Op.COUNTDOWN_PHASE)
    state.then(Op.ROUND)


def spare_power(state: State, content: Content) -> int:
    return min(state.power, content.power_cap) - hands.hand_power(state, content)


@steps.offers(Op.BOSS_DRAW)
def offer_boss_draws(state: State, content: Content, frame: Frame) -> None:
    if hands.has_room(state, content, BOSS):
        for level in range(1, min(state.open_decks, spare_power(state, content)) + 1):
            if state.boss.decks[level]:
                state.offer(Act.DECK, level - 1)
    if state.flow.options:
        state.offer(Act.PASS)


@steps.takes(Op.BOSS_DRAW)
def take_boss_draw(state: State, content: Content, frame: Frame, act: int, deck: int) -> None:
    if act == Act.DECK:
        hands.boss_draws(state, content, deck + 1)
        state.then(Op.BOSS_DRAW, BOSS)


def hand_limit(state: State, content: Content, seat: int) -> int:
    hero = state.players[seat]
    limit = content.characters[hero.character].hand_limit + content.handicap.cards[seat]
    limit += (state.levels[Side.HERO] - 1) * content.hand_gain
    limit += on_lane(state, content, Stat.HAND_LIMIT, seat)
    return clamp(limit - hero.weakened * content.weakened_hand_loss, 0, content.hero_hand_cap)


@steps.does(Op.HEROES_DRAW)
def heroes_draw(state: State, content: Content, frame: Frame) -> None:
    for seat in range(HEROES):
        missing = hand_limit(state, content, seat) - len(state.players[seat].hand)
        hands.hero_draws(state, content, seat, missing)
    if state.round == 1 and content.mulligan:
        for seat in clockwise(Seats.below(SEATS), BOSS):
            state.then(Mulligan(seat=seat, buried=0))
    if content.kept_slots:
        _run_timers(state, content)
    if is_watched(state, Trigger.ROUND_START, BOSS):
        report(state, Trigger.ROUND_START, Event(seat=BOSS))


def _run_timers(state: State, content: Content) -> None:
    """What cards of earlier rounds still do (BB-138)."""
    for seat in clockwise(Seats.below(SEATS), BOSS):
        for script, slot in COMMON.due(state, content, seat):
            card, lane = COMMON.row_of(content, slot, CARDS), state.timer_lanes[slot]
            state.then(Frame(op=Op.LINGERING, seat=seat, card=card, lane=lane, node=script))


@steps.offers(Op.MULLIGAN)
def offer_mulligan(state: State, content: Content, frame: Mulligan) -> None:
    state.offer(Act.PASS)
    if frame.buried < content.mulligan:
        state.offer_each(Act.CARD, state.players[frame.seat].hand)


@steps.takes(Op.MULLIGAN)
def take_mulligan(state: State, content: Content, frame: Mulligan, act: int, card: int) -> None:
    seat, player = frame.seat, state.players[frame.seat]
    if act == Act.CARD:
        hands.take_from_hand(player, content, card)
        player.decks[1 if seat == BOSS else DRAW_DECK].insert(0, card)
        player.buried += 1
        state.emit(events.BURIES, seat, card, to=team_of(seat))
        state.carry_on(Op.MULLIGAN, frame).buried += 1
    elif seat == BOSS:
        for _ in range(frame.buried):
            hands.boss_draws(state, content, 1)
    else:
        hands.hero_draws(state, content, seat, frame.buried)
