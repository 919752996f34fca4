"""A battle: one use of a skill, a wonder or a prism, or one thing that the chaos deck does."""

from meeplegym.envs.core.actions import act_of, item_of
from meeplegym.envs.core.bits import bit, each, last
from meeplegym.envs.core.intrinsics import zero
from meeplegym.envs.core.records import NONE
from meeplegym.envs.endogenesis import events
from meeplegym.envs.endogenesis.actions import Act, target_of, targeting
from meeplegym.envs.endogenesis.content import Content, MonsterSkill, Move
from meeplegym.envs.endogenesis.names import Cause, Fate
from meeplegym.envs.endogenesis.rules.deaths import reward_killers
from meeplegym.envs.endogenesis.rules.effects import strike
from meeplegym.envs.endogenesis.rules.fighters import aimed_at, monster_card, monster_of, named
from meeplegym.envs.endogenesis.rules.powers import cost_of, strikes_true, trigger_on_skill_used
from meeplegym.envs.endogenesis.rules.registry import steps
from meeplegym.envs.endogenesis.rules.responses import (
    WonderPlay,
    invite_responses,
    land_responses,
    note_skill_used,
    play_wonder_card,
)
from meeplegym.envs.endogenesis.state import (
    FIRST_MONSTER,
    NO_ONE,
    Attack,
    Fighters,
    Frame,
    Op,
    Role,
    State,
)
from meeplegym.envs.endogenesis.tables import WONDERS
from meeplegym.envs.endogenesis.vocabulary import Aim, picks_of


class MonsterAct(Frame, stored_in="count targets"):
    op: Op = Op.MONSTER_SKILL
    skill: MonsterSkill
    killer: Fighters
    """One player for a death cry that has a killer, and else no one."""


class Deaths(Frame, stored_in="targets"):
    op: Op = Op.DEATHS
    fallen: Fighters


def can_aim(state: State, content: Content, move: Move, seat: int) -> bool:
    return move.aim == Aim.NOBODY or aimed_at(state, content, move.aim, seat) != 0


def usable_modes(state: State, content: Content, seat: int, card: int) -> int:
    moves, modes = content.cards[card].moves, content.cards[card].modes_of_use
    return sum(bit(mode) for mode in range(modes) if can_aim(state, content, moves[mode], seat))


def can_use(state: State, content: Content, seat: int, slot: int) -> bool:
    """For a ready active skill."""
    player = state.players[seat]
    card = player.slots[slot].card
    return (
        state.turn.energy[seat] >= cost_of(state, content, seat, slot)
        and state.health[seat] > content.cards[card].health_cost
        and len(player.hand) >= content.cards[card].discard_cost
        and usable_modes(state, content, seat, card) != 0
    )


def bare_slots(state: State, seat: int) -> int:
    """The skills that carry no wonder."""
    player = state.players[seat]
    return sum(bit(slot) for slot in each(player.filled) if player.slots[slot].wonder == NONE)


def can_play(state: State, content: Content, seat: int, wonder: int) -> bool:
    data = content.wonders[wonder]
    if data.reaction or state.turn.energy[seat] < data.cost:
        return False
    if not content.allows(WONDERS, wonder, seat):
        return False
    if data.fate == Fate.ATTACH:
        return bare_slots(state, seat) != 0
    return can_aim(state, content, data.move, seat)


def open_battle(state: State, attack: Attack, user: int, card: int, slot: int = NONE) -> None:
    battle = state.battle
    battle.attack, battle.user, battle.card, battle.slot = attack, user, card, slot


def use_skill(state: State, content: Content, seat: int, slot: int) -> None:
    open_battle(state, Attack.SKILL, seat, state.players[seat].slots[slot].card, slot)
    state.battle.true_strike = strikes_true(state, content, seat, slot)
    state.then(Op.MODE, seat)


def play_wonder(state: State, content: Content, seat: int, wonder: int) -> None:
    if content.wonders[wonder].fate == Fate.ATTACH:
        state.then(WonderPlay(op=Op.ATTACH, seat=seat, wonder=wonder))
    else:
        open_battle(state, Attack.WONDER, seat, wonder)
        _choose_targets(state, content, content.wonders[wonder].move)


@steps.offers(Op.ATTACH)
def offer_bare_slots(state: State, content: Content, frame: Frame) -> None:
    state.offer_all(Act.SLOT, bare_slots(state, frame.seat))


@steps.takes(Op.ATTACH)
def attach(state: State, content: Content, frame: WonderPlay, act: int, slot: int) -> None:
    play_wonder_card(state, content, frame.seat, frame.wonder)
    state.players[frame.seat].slots[slot].wonder = frame.wonder
    state.emit(events.ATTACHES, frame.seat, frame.wonder, slot)


@steps.offers(Op.MODE)
def offer_modes(state: State, content: Content, frame: Frame) -> None:
    state.offer_all(Act.MODE, usable_modes(state, content, frame.seat, state.battle.card))


@steps.takes(Op.MODE)
def take_mode(state: State, content: Content, frame: Frame, act: int, mode: int) -> None:
    state.battle.mode = mode
    _choose_targets(state, content, content.cards[state.battle.card].moves[mode])


def _choose_targets(state: State, content: Content, move: Move) -> None:
    battle = state.battle
    battle.move = move
    if picks_of(move.aim):
        state.then_pick(Op.TARGET, battle.user, picks_of(move.aim))
    else:
        battle.targets = aimed_at(state, content, move.aim, battle.user)
    if battle.attack == Attack.SKILL:
        state.then_pick(
            Op.DISCARD, battle.user, content.cards[battle.card].discard_cost, Cause.COST
        )
    state.then(Op.ATTACK, battle.user)


@steps.offers(Op.TARGET)
def offer_targets(state: State, content: Content, frame: Frame) -> None:
    battle = state.battle
    for target in each(aimed_at(state, content, battle.move.aim, frame.seat) & ~battle.targets):
        choice = targeting(frame.seat, target, content.seats)
        state.offer(act_of(choice), item_of(choice))
    if battle.targets:
        state.offer(Act.PASS)


@steps.takes(Op.TARGET)
def take_target(state: State, content: Content, frame: Frame, act: int, item: int) -> None:
    if act != Act.PASS:
        state.battle.targets |= Fighters.only(target_of(frame.seat, act, item, content.seats))
        state.then_pick(Op.TARGET, frame.seat, frame.count - 1)


@steps.does(Op.ATTACK)
def pay_and_attack(state: State, content: Content, frame: Frame) -> None:
    battle, seat = state.battle, frame.seat
    if battle.attack == Attack.SKILL:
        state.emit(events.USES, seat, battle.card)
        note_skill_used(state, content, seat, battle.slot)
    else:
        play_wonder_card(state, content, seat, battle.card)
    _fight(state, content)


def _fight(state: State, content: Content) -> None:
    battle = state.battle
    for target in each(battle.targets):
        state.emit(events.TARGETED, NONE, named(state, target))
    invite_responses(state, content)
    state.then_script(battle.move.script, battle.user, Role.USER, battle.targets, battle.slot)
    if battle.attack == Attack.SKILL:
        trigger_on_skill_used(state, content, battle.user, battle.slot, Role.USER, battle.targets)
    state.then(Op.END_BATTLE)


@steps.does(Op.MONSTER_SKILL)
def use_monster_skill(state: State, content: Content, frame: MonsterAct) -> None:
    monster, killer = frame.seat, last(frame.killer)
    battle, move = state.battle, monster_of(state, content, monster).skills[frame.skill]
    open_battle(state, Attack.MONSTER, monster, monster_card(state, monster))
    battle.move = move
    battle.mode, battle.targets = frame.skill, aimed_at(state, content, move.aim, monster, killer)
    state.emit(events.MONSTER_USES, NONE, battle.card, frame.skill)
    _fight(state, content)


def then_monster_skill(
    state: State, content: Content, monster: int, skill: MonsterSkill, killer: int = NONE
) -> None:
    if monster_of(state, content, monster).skills[skill].script:
        blamed = NO_ONE if killer == NONE else Fighters.only(killer)
        state.then(MonsterAct(seat=monster, skill=skill, killer=blamed))


def resolve_unanswerable(state: State, content: Content, move: Move, source: int) -> None:
    """A player's ability, or for source NONE an event."""
    if not move.script:
        return
    targets = aimed_at(state, content, move.aim, source)
    if source == NONE and move.aim == Aim.ALL_PLAYERS:
        targets = Fighters(state.present)
    open_battle(state, Attack.UNANSWERABLE, source, NONE)
    state.then_script(move.script, source, Role.EVENT if source == NONE else Role.USER, targets)
    state.then(Op.END_BATTLE)


def spend_prism(state: State, content: Content, seat: int, monster_slot: int) -> None:
    state.players[seat].prisms -= 1
    state.emit(events.SPENDS_PRISM, seat)
    open_battle(state, Attack.PRISM, seat, NONE)
    damage = content.chaos_royale.prism_damage
    strike(state, content, seat, NONE, FIRST_MONSTER + monster_slot, damage)
    state.then(Op.END_BATTLE)


@steps.does(Op.END_BATTLE)
def end_battle(state: State, content: Content, frame: Frame) -> None:
    battle, turn = state.battle, state.turn
    land_responses(state, content)
    for fighter in each(battle.stunning & ~turn.stunned):
        state.emit(events.STUNNED, NONE, named(state, fighter))
    for fighter in each(battle.marking & ~turn.marked):
        state.emit(events.MARKED, NONE, named(state, fighter))
    turn.stunned |= battle.stunning
    turn.marked |= battle.marking
    zero(battle)
    fallen = Fighters(sum(bit(one) for one in each(state.alive) if state.health[one] == 0))
    if fallen:
        state.alive &= ~fallen
        reward_killers(state, content, fallen)
        state.then(Deaths(fallen=fallen))
