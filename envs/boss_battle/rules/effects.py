"""Running a card's script, an effect at a time (BB-137)."""

from meeplegym.envs.boss_battle import events
from meeplegym.envs.boss_battle.actions import Act
from meeplegym.envs.boss_battle.board import (
    BOSS,
    Halves,
    Places,
    half_of,
    place_at,
    side_of,
    slot_of,
)
from meeplegym.envs.boss_battle.content import Content, Effect
from meeplegym.envs.boss_battle.events import COMMON
from meeplegym.envs.boss_battle.keywords import Aim, Verb
from meeplegym.envs.boss_battle.names import MAX_POWER, MAX_SKIPS
from meeplegym.envs.boss_battle.rules import combat, hands, queue
from meeplegym.envs.boss_battle.rules.announcing import trigger_bumped
from meeplegym.envs.boss_battle.rules.queries import card_health, owners_of, value
from meeplegym.envs.boss_battle.rules.registry import steps
from meeplegym.envs.boss_battle.rules.targets import beside, can_affect, is_chosen, legal_targets
from meeplegym.envs.boss_battle.state import Event, Frame, Op, State
from meeplegym.envs.boss_battle.tables import CARDS
from meeplegym.envs.boss_battle.vocabulary import AIM_OF
from meeplegym.envs.core.bits import Bits, bit, clamp, each, first, last, without
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.scripts import Interpreter

_MOST_PREVENTED = -99
scripts = Interpreter(steps, Op.EFFECT)


@steps.does(Op.LINGERING)
def begin_script(state: State, content: Content, frame: Frame) -> None:
    slot = content.cards[frame.card].dealt_in
    if slot != NONE:
        state.flow.kept[slot][frame.seat] = 0
    run_script(state, content, frame)


@steps.does(Op.EFFECT)
def run_script(state: State, content: Content, frame: Frame) -> None:
    scripts.run(state, content, frame, _word)


def _word(state: State, content: Content, frame: Frame, effect: Effect) -> None:
    frame.amount = value(state, content, effect.amount, frame)
    if AIM_OF[effect.verb] == Aim.NOTHING:
        _untargeted(state, content, frame, effect)
    elif is_chosen(effect):
        state.carry_on(Op.TARGET, frame)
    else:
        _apply(state, content, frame, effect, legal_targets(state, content, frame, effect))
    frame.amount = 0


def _untargeted(state: State, content: Content, frame: Frame, effect: Effect) -> None:
    match effect.verb:
        case Verb.WHEN:
            scripts.branch(state, frame, effect, value(state, content, effect.only_if, frame))
        case Verb.MAY:
            state.carry_on(Op.MAY, frame)
        case Verb.CHOOSE:
            state.carry_on(Op.MODE, frame)
        case Verb.RECOVER:
            state.carry_on(Op.RECOVER, frame)
        case Verb.GAIN_POWER:
            state.power = clamp(state.power + frame.amount, 0, MAX_POWER)
            state.emit(events.POWER, BOSS, state.power)
        case Verb.PREVENT:
            hit = state.event_of(frame)
            if hit.is_damage:
                hit.amount = max(_MOST_PREVENTED, hit.amount - frame.amount)
                state.emit(events.PREVENTS, frame.seat, frame.amount)
        case Verb.CANCEL:
            _cancel(state, content, state.event_of(frame))
        case _:
            if effect.verb in (Verb.FOR_ROUNDS, Verb.AFTER_ROUNDS):
                state.timer_lanes[effect.kept_in] = frame.lane
            scripts.go_on(state, frame, COMMON.carry_out(state, effect, frame.seat, frame.amount))


def _cancel(state: State, content: Content, event: Event) -> None:
    if event.is_damage:
        state.emit(events.DAMAGE_CANCELLED, event.seat, event.card)
    elif event.op in (Op.PLACED, Op.RESOLVE, Op.INSTANT):
        state.emit(events.CANCELLED, event.seat, event.card)
        if state.find(event.serial) != NONE:
            queue.discard_queued(state, content, state.find(event.serial))
    event.op = Op.CANCELLED


def _apply(state: State, content: Content, frame: Frame, effect: Effect, targets: int) -> None:
    if not targets:
        return
    match AIM_OF[effect.verb]:
        case Aim.LANE:
            _on_lanes(state, content, frame, effect.verb, Halves(targets))
        case Aim.SLOT:
            _on_slot(state, content, frame, effect, first(targets))
        case Aim.CARD:
            _on_cards(state, content, frame, effect.verb, targets)


def _on_lanes(state: State, content: Content, frame: Frame, verb: int, halves: Halves) -> None:
    match verb:
        case Verb.DAMAGE | Verb.PIERCE:
            op = Op.HIT if verb == Verb.DAMAGE else Op.PIERCE
            if frame.amount:
                combat.strike(state, content, frame, halves, frame.amount, op)
        case Verb.REDIRECT:
            state.event_of(frame).halves = Halves.only(first(halves))
            state.emit(events.REDIRECTS, frame.seat, first(halves))
        case Verb.HEAL:
            for half in each(halves):
                combat.heal(state, content, half, frame.amount)
        case _:
            for seat in each(owners_of(halves)):
                _on_player(state, content, frame, verb, seat)


def _on_player(state: State, content: Content, frame: Frame, verb: int, seat: int) -> None:
    amount, card = frame.amount, frame.card
    match verb:
        case Verb.LOSE_HEALTH:
            combat.lose_health(state, content, seat, amount, frame.depth, events.LOSES, card)
        case Verb.DRAW:
            draw(state, content, seat, amount, card)
        case Verb.DISCARD:
            state.then(Frame(op=Op.DISCARD, seat=seat, amount=amount, card=card))
        case Verb.SKIP_TURN if state.players[seat].skips < MAX_SKIPS:
            state.players[seat].skips += 1
            state.emit(events.WILL_SKIP, seat, card)
        case Verb.PEEK_HAND if side_of(seat) != side_of(frame.seat):
            hands.show_hand(state, seat)
        case Verb.PEEK_DECK:
            hands.peek_at_decks(state, frame.seat, seat, amount)


def _on_slot(state: State, content: Content, frame: Frame, effect: Effect, place: int) -> None:
    match effect.verb:
        case Verb.ADD_TOKEN:
            if state.holds_card(place):
                queue.discard_queued(state, content, place, events.REPLACED)
            state.tokens |= Places.only(place)
            state.emit(events.TOKEN_ADDED, frame.seat, place)
        case Verb.REMOVE_TOKEN:
            queue.remove_token(state, place)
        case Verb.SPAWN:
            queue.enter(state, content, place, effect.token, frame.seat)
            state.note_used(CARDS, effect.token, frame.seat)
    if frame.amount > 1:
        state.carry_on(Op.TARGET, frame).amount -= 1


def _on_cards(state: State, content: Content, frame: Frame, verb: int, places: int) -> None:
    # Bumps go from the back, so that every card moves once; all else goes in board order.
    while places:
        place = last(places) if verb == Verb.BUMP else first(places)
        places = without(places, place)
        if state.holds_card(place) and can_affect(state, content, verb, place):
            _on_card(state, content, frame, verb, place)
    if verb == Verb.BUMP:
        trigger_bumped(state, content, frame.depth)


def _on_card(state: State, content: Content, frame: Frame, verb: int, place: int) -> None:
    queued, amount, limit = state.queue[place], frame.amount, content.buff_limit
    owner, card = queued.owner, queued.card
    match verb:
        case Verb.DAMAGE_CARD:
            if amount:
                combat.damage_card(state, content, frame, place, amount)
        case Verb.REPAIR:
            state.emit(events.REPAIRED, owner, card, min(amount, queued.damage))
            queued.damage = max(0, queued.damage - amount)
        case Verb.DESTROY:
            combat.destroy(state, content, frame, place)
        case Verb.BUFF_STRENGTH:
            queued.strength_buff = clamp(queued.strength_buff + amount, -limit, limit)
            state.emit(events.STRENGTH, owner, card, queued.strength_buff)
            if queued.damage and queued.damage >= card_health(state, content, place):
                combat.destroy(state, content, frame, place)
        case Verb.BUFF_SPEED:
            queued.speed_buff = clamp(queued.speed_buff + amount, -limit, limit)
            state.emit(events.SPEED, owner, card, queued.speed_buff)
        case Verb.BUMP:
            queue.bump(state, content, frame.seat, place)
        case Verb.ADVANCE:
            queue.move(state, place, place - 1)
            state.emit(events.MOVES, owner, card, place - 1)
        case Verb.SHIFT_LANE:
            state.then(Frame(op=Op.SHIFT, seat=frame.seat, card=card, serial=queued.serial))
        case Verb.RETURN_TO_HAND:
            if content.cards[card].token:
                queue.discard_queued(state, content, place)
            else:
                queue.lift(state, content, place)
                hands.take_back(state, content, owner, card)
        case Verb.ACTIVATE:
            queue.activate(state, place)


# The questions that effects ask


@steps.offers(Op.TARGET)
def offer_targets(state: State, content: Content, frame: Frame) -> None:
    effect = content.effects[frame.node]
    aim = AIM_OF[effect.verb]
    if aim != Aim.SLOT or frame.amount:
        for target in each(legal_targets(state, content, frame, effect)):
            state.offer(Act.LANE if aim == Aim.LANE else Act.SLOT, target)


@steps.takes(Op.TARGET)
def take_target(state: State, content: Content, frame: Frame, act: int, target: int) -> None:
    if act == Act.SLOT:
        state.players[frame.seat].last_slot = 1 + target
    _apply(state, content, frame, content.effects[frame.node], bit(target))


@steps.offers(Op.SHIFT)
def offer_shifts(state: State, content: Content, frame: Frame) -> None:
    place = state.find(frame.serial)
    if place != NONE:
        for to in each(beside(state, place)):
            state.offer(Act.LANE, half_of(to))


@steps.takes(Op.SHIFT)
def shift(state: State, content: Content, frame: Frame, act: int, half: int) -> None:
    place = state.find(frame.serial)
    to = place_at(half, slot_of(place))
    queue.move(state, place, to)
    state.emit(events.MOVES, frame.seat, frame.card, to)


def _both_modes(state: State, content: Content, frame: Frame) -> int:
    return Bits.below(2)


scripts.add_may(Op.MAY, Act.PASS, Act.ACCEPT, yes=Act.ACCEPT)
scripts.add_either(Op.MODE, Act.MODE, _both_modes)


def draw(state: State, content: Content, seat: int, count: int, source: int) -> None:
    """Draw outside the draw phase, where limits and power do not count (BB-028)."""
    if seat == BOSS:
        state.then(Frame(op=Op.DRAW, amount=count, card=source))
    else:
        hands.hero_draws(state, content, seat, count)


@steps.offers(Op.DRAW)
def offer_decks(state: State, content: Content, frame: Frame) -> None:
    if frame.amount and hands.has_room(state, content, BOSS):
        for level in range(1, state.open_decks + 1):
            if state.boss.decks[level]:
                state.offer(Act.DECK, level - 1)


@steps.offers(Op.DISCARD)
def offer_forced_discards(state: State, content: Content, frame: Frame) -> None:
    if frame.amount:
        state.offer_each(Act.CARD, state.players[frame.seat].hand)


@steps.offers(Op.RECOVER)
def offer_recoveries(state: State, content: Content, frame: Frame) -> None:
    if frame.amount and hands.has_room(state, content, frame.seat):
        state.offer_each(Act.CARD, state.players[frame.seat].discards)


@steps.takes(Op.DRAW, Op.DISCARD, Op.RECOVER)
def move_one_card(state: State, content: Content, frame: Frame, act: int, item: int) -> None:
    match frame.op:
        case Op.DRAW:
            hands.boss_draws(state, content, item + 1)
        case Op.DISCARD:
            hands.discard(state, content, frame.seat, item, events.MUST_DISCARD, frame.card)
        case Op.RECOVER:
            state.players[frame.seat].discards.remove(item)
            hands.take_back(state, content, frame.seat, item)
    if frame.amount > 1:
        state.carry_on(frame.op, frame).amount -= 1
