"""A simple model of the table, on which moves are tried out and the round is played ahead."""

from typing import Annotated

from meeplegym.agents.heuristics.boss_battle.temper import TEMPERS, Temper
from meeplegym.agents.heuristics.boss_battle.worth import Trial, ability_worth, steady_worth
from meeplegym.envs.boss_battle.board import (
    BACK,
    BOSS,
    FRONT,
    HALVES,
    HEROES,
    LANES,
    PLACES,
    SEATS,
    Halves,
    Places,
    Side,
    half_of,
    lane_of,
    opposite,
    owner_of,
    place_at,
    queue_of,
    reach,
    side_at,
    side_of,
    slot_of,
)
from meeplegym.envs.boss_battle.content import CardData, Content
from meeplegym.envs.boss_battle.keywords import Stat, Trigger
from meeplegym.envs.boss_battle.names import MAX_SPEED, Phase, Type
from meeplegym.envs.boss_battle.rules import queries
from meeplegym.envs.boss_battle.rules.queue import cascade
from meeplegym.envs.boss_battle.state import Frame, Op, State
from meeplegym.envs.core.bits import bit, clamp, each, each_from_last, has
from meeplegym.envs.core.records import Record, i8, i16, i32
from meeplegym.envs.core.terms import NO_EFFECT

VICTORY = 40.0
_SAFE_HEALTH = 12


class Piece(Record):
    on_resolving: float
    each_round: float
    swords: i16
    hearts: i16
    guard: i16
    speed: i8
    type: Type
    double_swords: bool
    double_hearts: bool
    activated: bool
    due: bool


class Sketch(Record):
    seat: i8
    """Who judges it."""
    style: i8
    credit: float
    """What has happened that the rest does not show, counted for the heroes."""
    cards: Annotated[Places, i32]
    tokens: Annotated[Places, i32]
    health: Annotated[list[i16], SEATS]
    max_health: Annotated[list[i16], SEATS]
    weakenings: i8
    rounds_left: i8
    """After the round that is played ahead."""
    is_ending: bool
    """Whether the end check comes before that round."""
    token_loss: i8
    hit_halves: i8
    hit_pierces: bool
    hit_damage: i16
    """Damage that is on its way."""
    dealt: i16
    """By the script that is being tried."""
    pieces: Annotated[list[Piece], PLACES]

    @property
    def temper(self) -> Temper:
        return TEMPERS[side_of(self.seat)][self.style]

    def is_empty(self, place: int) -> bool:
        return not has(self.cards | self.tokens, place)

    def clear(self, place: int) -> None:
        self.cards &= ~Places.only(place)
        self.tokens &= ~Places.only(place)

    def move(self, place: int, to: int) -> None:
        if has(self.tokens, place):
            self.tokens ^= Places.only(place) | Places.only(to)
        else:
            self.cards ^= Places.only(place) | Places.only(to)
            self.pieces[to] = self.pieces[place]
            self.pieces[to].activated &= has(FRONT, to)

    def bump(self, place: int) -> None:
        moved = cascade(self.cards | self.tokens, place)
        self.cards &= ~(moved & BACK)
        self.tokens &= ~(moved & BACK)
        for source in each_from_last(moved & ~BACK):
            self.move(source, source + 1)

    def is_defended(self, half: int) -> bool:
        return has(self.cards, place_at(half, 0)) and self.pieces[place_at(half, 0)].activated

    def hurt(self, seat: int, loss: int) -> None:
        self.weakenings += seat != BOSS and 0 < self.health[seat] <= loss
        self.health[seat] -= loss

    def heal(self, seat: int, amount: int) -> None:
        self.health[seat] = min(self.max_health[seat], self.health[seat] + amount)

    def wear(self, place: int, damage: int) -> None:
        self.dealt += min(damage, self.pieces[place].guard)
        self.pieces[place].guard -= damage
        if self.pieces[place].guard <= 0:
            self.clear(place)

    def strike(self, halves: int, damage: int, pierces: bool = False) -> None:
        for half in each(halves):
            if not pierces and self.is_defended(half):
                self.wear(place_at(half, 0), damage)
            else:
                self.dealt += damage
                self.hurt(owner_of(half), damage)


def sign_of(seat: int) -> float:
    """Scores count for the heroes."""
    return -1.0 if seat == BOSS else 1.0


def _outline(piece: Piece, data: CardData, strength: int, speed: int) -> None:
    piece.swords = max(0, data.swords + strength) if data.swords else 0
    piece.hearts = max(0, data.hearts + strength) if data.hearts else 0
    piece.guard = max(1, data.health + strength) if data.type == Type.FIELD else data.health
    piece.speed, piece.type = clamp(data.speed + speed, 1, MAX_SPEED), data.type
    piece.double_swords, piece.double_hearts = data.double_swords, data.double_hearts
    piece.on_resolving = piece.each_round = 0.0


def _read_text(
    piece: Piece, state: State, content: Content, seat: int, card: int, place: int, serial: int
) -> None:
    data, trial = content.cards[card], Trial()
    if data.text == NO_EFFECT:
        return
    trial.imagine(seat, card, lane_of(half_of(place)), serial)
    piece.on_resolving = ability_worth(state, content, Trigger.WHEN_RESOLVED, trial)
    if data.type != Type.RESOLUTION:
        piece.each_round = steady_worth(state, content, trial)
    elif data.watches:
        piece.on_resolving += slot_of(place) * steady_worth(state, content, trial)


def add_card(sketch: Sketch, state: State, content: Content, card: int, place: int) -> None:
    seat, half, piece = sketch.seat, Halves.only(half_of(place)), sketch.pieces[place]
    strength = queries.ongoing(state, content, Stat.STRENGTH, seat, card, half)
    speed = queries.ongoing(state, content, Stat.SPEED, seat, card, half)
    _outline(piece, content.cards[card], strength, speed)
    _read_text(piece, state, content, seat, card, place, 0)
    piece.activated, piece.due = False, True
    sketch.cards |= Places.only(place)


def draw_up(sketch: Sketch, state: State, content: Content, frame: Frame) -> None:
    """Copy what everyone can see."""
    sketch.cards, sketch.tokens, sketch.token_loss = state.cards, state.tokens, content.token_loss
    sketch.rounds_left = content.rounds - state.markers[Side.BOSS]
    sketch.is_ending = state.phase == Phase.COUNTDOWN
    for seat, player in enumerate(state.players):
        sketch.health[seat], sketch.max_health[seat] = player.health, player.max_health
    for place in each(state.cards):
        queued, piece = state.queue[place], sketch.pieces[place]
        data = content.cards[queued.card]
        speed = queries.speed(state, content, place) - data.speed
        _outline(piece, data, queries.strength(state, content, place), speed)
        _read_text(piece, state, content, queued.owner, queued.card, place, queued.serial)
        piece.guard -= queued.damage
        piece.due = queries.is_due(state, place)
        piece.activated = queued.activated
        if queued.resolved and has(FRONT, place):
            piece.activated = True
            if not data.defends:
                sketch.clear(place)
    if frame.event and state.event_of(frame).is_damage:
        hit = state.event_of(frame)
        sketch.hit_halves, sketch.hit_damage = hit.halves, hit.amount
        sketch.hit_pierces = hit.op == Op.PIERCE


def play_out(sketch: Sketch) -> float:
    """Resolve the round as it stands, which uses the sketch up, and score it for its seat."""
    return sign_of(sketch.seat) * _for_the_heroes(sketch, sketch.temper)


def _for_the_heroes(sketch: Sketch, temper: Temper) -> float:
    if sketch.hit_damage > 0:
        sketch.strike(sketch.hit_halves, sketch.hit_damage, sketch.hit_pierces)
    if sketch.is_ending and (sketch.rounds_left < 0 or _verdict(sketch)):
        return 2 * _verdict(sketch) - temper.boss_health * sketch.health[BOSS]
    _resolve_front(sketch, temper)
    for place in each(sketch.tokens & ~FRONT):
        sketch.hurt(owner_of(half_of(place)), sketch.token_loss)
    left = max(0, sketch.rounds_left - sketch.weakenings)
    score = sketch.credit + _verdict(sketch) + _standing(sketch, temper)
    return score + _prospects(sketch, temper, left) if left else score


def _verdict(sketch: Sketch) -> float:
    heroes_fell = all(sketch.health[seat] <= 0 for seat in range(HEROES))
    return VICTORY * (sketch.health[BOSS] <= 0) - VICTORY * heroes_fell


def _resolve_front(sketch: Sketch, temper: Temper) -> None:
    waiting = 0
    for place in each(sketch.cards & FRONT):
        piece = sketch.pieces[place]
        if piece.due and not piece.activated:
            # One bit for each speed and half, so that the highest bit resolves first.
            waiting |= bit(piece.speed * HALVES + half_of(place))
    for turn in each_from_last(waiting):
        half = turn % HALVES
        place, side = place_at(half, 0), side_at(half)
        piece = sketch.pieces[place]
        text = temper.text * (piece.on_resolving + 0.7 * piece.each_round)
        sketch.credit += -text if side else text
        if piece.swords:
            sketch.strike(reach(piece.double_swords, opposite(half)), piece.swords)
        if piece.hearts:
            for healed in each(reach(piece.double_hearts, half)):
                sketch.heal(owner_of(healed), piece.hearts)
        piece.activated = True
        if piece.type in (Type.RESOLUTION, Type.ACTIVE):
            sketch.clear(place)


def _standing(sketch: Sketch, temper: Temper) -> float:
    """In the last round a weakening costs no time, so only the fall of all three matters."""
    urgency = 1.0 if sketch.rounds_left > 0 else 0.15
    heroes = -temper.weakening * sketch.weakenings
    for seat in range(HEROES):
        health = sketch.health[seat]
        if health > 0:
            brink = max(0, _SAFE_HEALTH - health) / _SAFE_HEALTH
            heroes += temper.hero_health * health - temper.weakening * temper.peril * brink
        else:
            heroes += 0.2 * temper.hero_health * health - temper.stays_down
    return urgency * heroes - temper.boss_health * sketch.health[BOSS]


def _prospects(sketch: Sketch, temper: Temper, left: int) -> float:
    """What the cards and tokens still in the queues promise for the rounds that are left."""
    score = 0.0
    for place in each(sketch.cards):
        worth = _promise(sketch, temper, place, left)
        score += -worth if has(queue_of(Side.BOSS), place) else worth
    for place in each(sketch.tokens & ~FRONT):
        slot = slot_of(place)
        is_stuck = has(sketch.cards, place - slot)
        losses = (min(left, 2) if is_stuck else slot - 1) * sketch.token_loss
        nuisance = 0.0 if is_stuck else 0.7 * temper.rent
        if has(queue_of(Side.BOSS), place):
            score += losses * temper.boss_health + nuisance
        else:
            score -= losses * temper.boss_swords + nuisance
    return score


def _promise(sketch: Sketch, temper: Temper, place: int, left: int) -> float:
    piece, slot, half = sketch.pieces[place], slot_of(place), half_of(place)
    steady = temper.text * piece.each_round
    if piece.type == Type.ACTIVE:
        return steady * min(slot + 0.7, left + 1.0) - temper.rent * (slot <= left)
    if slot > left:
        return 0.0
    is_boss = side_at(half) == Side.BOSS
    swords = piece.swords * (temper.boss_swords if is_boss else temper.boss_health)
    if piece.double_swords:
        swords *= 0.9 * LANES
    elif sketch.is_defended(opposite(half)):
        swords *= 0.7
    elif is_boss and sketch.health[opposite(half)] <= 0:
        swords *= 0.3
    hearts = piece.hearts * (temper.boss_health if is_boss else temper.hero_health)
    once = swords + hearts * (LANES if piece.double_hearts else 1)
    once += temper.text * piece.on_resolving
    worth = once - temper.rent
    if piece.type != Type.RESOLUTION:
        rounds = min(left + 1.0 - max(slot, 1), temper.minion_rounds)
        worth = (steady - temper.rent + (once if piece.type == Type.MINION else 0.0)) * rounds
        worth += temper.guard * min(piece.guard, 4 * left)
    if slot:
        worth *= temper.patience if slot == 1 else temper.patience * temper.patience
        if worth > 0 and has(sketch.cards, place - slot):
            worth *= temper.blocked
    return worth
