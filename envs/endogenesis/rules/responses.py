"""Answering an attack with a reaction skill, a reactive wonder or a monster's reaction."""

from meeplegym.envs.core.bits import bit, clamp, each, has, without
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.seats import clockwise
from meeplegym.envs.endogenesis import events
from meeplegym.envs.endogenesis.actions import Act
from meeplegym.envs.endogenesis.content import Content, MonsterSkill, Move
from meeplegym.envs.endogenesis.names import Fate
from meeplegym.envs.endogenesis.rules import cards
from meeplegym.envs.endogenesis.rules.building import put_in_slot, slots_for
from meeplegym.envs.endogenesis.rules.fighters import (
    aimed_at,
    enemies,
    harm,
    monster_card,
    monster_of,
    named,
)
from meeplegym.envs.endogenesis.rules.powers import cost_of, hit_bonus, trigger_on_skill_used
from meeplegym.envs.endogenesis.rules.registry import steps
from meeplegym.envs.endogenesis.state import (
    FIGHTERS,
    FIRST_MONSTER,
    Attack,
    Fighters,
    Frame,
    Op,
    Role,
    Slots,
    State,
    is_player,
)
from meeplegym.envs.endogenesis.tables import SKILLS, WONDERS

_MOST_SKILLS_COUNTED = 99


class WonderPlay(Frame, stored_in="card"):
    wonder: int


class Fuel(Frame, stored_in="count"):
    """Discarding to pay for the reaction in `slot`, or for a wonder."""

    op: Op = Op.FUEL
    cost: int
    slot: int = NONE


def invite_responses(state: State, content: Content) -> None:
    """Who is invited depends only on what everyone can see."""
    battle, turn = state.battle, state.turn
    able = battle.targets & enemies(state, content, battle.user) & ~turn.stunned
    answerable = battle.attack != Attack.WONDER and not battle.true_strike
    start = battle.user if is_player(battle.user) else state.first
    for fighter in clockwise(able, start, FIRST_MONSTER):
        if is_player(fighter):
            if answerable and state.players[fighter].face_down & ~turn.exhausted[fighter]:
                state.then(Op.REACT, fighter)
            if state.players[fighter].wonders:
                state.then(Op.REACT_WONDER, fighter)
        elif answerable and not has(turn.reacted, fighter):
            turn.reacted |= Fighters.only(fighter)
            if monster_of(state, content, fighter).skills[MonsterSkill.REACTION].script:
                state.then(Op.MONSTER_REACTS, fighter)


def note_skill_used(state: State, content: Content, seat: int, slot: int) -> None:
    """Pay for a skill and exhaust it."""
    turn, card = state.turn, state.players[seat].slots[slot].card
    turn.energy[seat] -= cost_of(state, content, seat, slot)
    turn.exhausted[seat] |= Slots.only(slot)
    turn.skills_used[seat] = min(_MOST_SKILLS_COUNTED, turn.skills_used[seat] + 1)
    harm(state, seat, content.cards[card].health_cost, seat)
    state.note_used(SKILLS, card, seat)


def play_wonder_card(state: State, content: Content, seat: int, wonder: int) -> None:
    """Pay for a wonder and take it from hand, unless it returns there."""
    player, data = state.players[seat], content.wonders[wonder]
    state.turn.energy[seat] -= data.cost
    state.turn.wonders_used |= bit(wonder)
    state.emit(events.PLAYS_WONDER, seat, wonder)
    state.note_used(WONDERS, wonder, seat)
    if data.fate == Fate.RETURN:
        player.shown_wonders |= bit(wonder)
        return
    player.wonders &= ~bit(wonder)
    player.shown_wonders &= ~bit(wonder)
    if data.fate == Fate.DISCARD:
        state.wonder_discards |= bit(wonder)


@steps.offers(Op.REACT, silent=Act.PASS)
def offer_reactions(state: State, content: Content, frame: Frame) -> None:
    seat, player = frame.seat, state.players[frame.seat]
    energy = cards.energy_within_reach(state, content, seat)
    state.offer(Act.PASS)
    for slot in each(player.face_down & ~state.turn.exhausted[seat]):
        health_cost = content.cards[player.slots[slot].card].health_cost
        affordable = health_cost == 0 or state.health[seat] > health_cost
        if affordable and cost_of(state, content, seat, slot) <= energy:
            state.offer(Act.USE, slot)


@steps.offers(Op.REACT_WONDER, silent=Act.PASS)
def offer_reactive_wonders(state: State, content: Content, frame: Frame) -> None:
    seat = frame.seat
    state.offer(Act.PASS)
    for wonder in each(state.players[seat].wonders & ~state.turn.wonders_used):
        data = content.wonders[wonder]
        usable = data.reaction and content.allows(WONDERS, wonder, seat)
        if usable and data.cost <= cards.energy_within_reach(state, content, seat):
            state.offer(Act.WONDER, wonder)
            state.note_offered(WONDERS, wonder, seat)


@steps.takes(Op.REACT, Op.REACT_WONDER)
def commit_to_response(state: State, content: Content, frame: Frame, act: int, item: int) -> None:
    seat = frame.seat
    if act != Act.PASS and seat == state.active:
        state.turn.fought = True
    if act == Act.USE:
        state.then(Fuel(seat=seat, cost=cost_of(state, content, seat, item), slot=item))
        state.then(Frame(op=Op.USE_REACTION, seat=seat, slot=item))
    elif act == Act.WONDER:
        if content.wonders[item].cost:
            state.then(Fuel(seat=seat, cost=content.wonders[item].cost))
        state.then(WonderPlay(op=Op.USE_WONDER, seat=seat, wonder=item))


@steps.offers(Op.FUEL)
def offer_fuel(state: State, content: Content, frame: Fuel) -> None:
    if state.turn.energy[frame.seat] >= frame.cost:
        state.offer(Act.PASS)
    cards.offer_energy(state, content, frame.seat)


@steps.takes(Op.FUEL)
def take_fuel(state: State, content: Content, frame: Fuel, act: int, card: int) -> None:
    if act == Act.ENERGY:
        cards.discard_for_energy(state, content, frame.seat, card)
        state.then(frame)


def _respond(state: State, content: Content, move: Move, source: int, slot: int) -> Fighters:
    """Schedule a response's script, and give its targets."""
    response = state.battle.responses.add()
    response.source, response.slot = source, slot
    targets = aimed_at(state, content, move.aim, source, state.battle.user)
    state.then_script(move.script, source, Role.RESPONSE, targets, slot)
    return targets


@steps.does(Op.USE_REACTION)
def use_reaction(state: State, content: Content, frame: Frame) -> None:
    seat, slot = frame.seat, frame.slot
    place = state.players[seat].slots[slot]
    place.seen_by = without(content.players, seat)
    state.emit(events.REACTS, seat, place.card)
    note_skill_used(state, content, seat, slot)
    targets = _respond(state, content, content.cards[place.card].moves[0], seat, slot)
    trigger_on_skill_used(state, content, seat, slot, Role.RESPONSE, targets)
    state.carry_on(Op.REPLACE, frame)


@steps.offers(Op.REPLACE)
def offer_replacements(state: State, content: Content, frame: Frame) -> None:
    player = state.players[frame.seat]
    state.offer(Act.EQUIP, player.slots[frame.slot].card)
    for card in player.hand:
        fits = has(slots_for(content, player, frame.seat, card), frame.slot)
        if fits and content.cards[card].reaction:
            state.offer(Act.EQUIP, card)


@steps.takes(Op.REPLACE)
def replace_reaction(state: State, content: Content, frame: Frame, act: int, card: int) -> None:
    player = state.players[frame.seat]
    player.hand.insert_sorted(player.slots[frame.slot].card)
    put_in_slot(state, content, frame.seat, card, frame.slot)


@steps.does(Op.USE_WONDER)
def use_reactive_wonder(state: State, content: Content, frame: WonderPlay) -> None:
    play_wonder_card(state, content, frame.seat, frame.wonder)
    _respond(state, content, content.wonders[frame.wonder].move, frame.seat, NONE)


@steps.does(Op.MONSTER_REACTS)
def react_as_monster(state: State, content: Content, frame: Frame) -> None:
    state.emit(events.MONSTER_USES, NONE, monster_card(state, frame.seat), MonsterSkill.REACTION)
    move = monster_of(state, content, frame.seat).skills[MonsterSkill.REACTION]
    _respond(state, content, move, frame.seat, NONE)


def land_responses(state: State, content: Content) -> None:
    """They meet only the defence that earlier hits have left."""
    battle = state.battle
    for response in battle.responses:
        for target in range(FIGHTERS):
            damage = response.damage[target]
            if response.reflects and target == battle.user:
                damage += battle.stopped[response.source]
            if damage > 0:
                state.emit(
                    events.STRIKES_BACK, NONE, named(state, response.source), named(state, target)
                )
                marked = has(state.turn.marked, target)
                damage += hit_bonus(state, content, response.source, response.slot, marked)
                stopped = clamp(damage, 0, battle.defence[target] - battle.stopped[target])
                battle.defence[target] -= stopped
                if stopped:
                    state.emit(events.STOPS, NONE, named(state, target), stopped)
                harm(state, target, damage - stopped, response.source)
