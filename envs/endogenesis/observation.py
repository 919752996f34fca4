"""Writes what one seat knows."""

from meeplegym.envs.core.bits import each, has
from meeplegym.envs.core.features import Feature, View
from meeplegym.envs.core.records import NONE
from meeplegym.envs.endogenesis import features as f
from meeplegym.envs.endogenesis import hidden
from meeplegym.envs.endogenesis.content import Content, Foe, MonsterSkill, Profile
from meeplegym.envs.endogenesis.rules.cards import energy_within_reach, wonders_drawn
from meeplegym.envs.endogenesis.rules.effects import owner_of_slots
from meeplegym.envs.endogenesis.rules.endings import shard_score
from meeplegym.envs.endogenesis.rules.powers import cost_of
from meeplegym.envs.endogenesis.rules.responses import Fuel, WonderPlay
from meeplegym.envs.endogenesis.state import (
    FIRST_MONSTER,
    Attack,
    Frame,
    Op,
    Player,
    State,
    is_player,
)
from meeplegym.envs.endogenesis.vocabulary import is_wide


def observe(state: State, content: Content, seat: int, view: View) -> None:
    _table(state, content, seat, view)
    for place in range(content.seats):
        _player(state, content, seat, place, view)
    _own_cards(state, content, seat, view)
    for slot in each(state.living_monster_slots):
        _monster(state, content, slot, view)
    if state.battle.is_attack:
        _battle(state, content, seat, view)
    if state.is_asked(seat):
        _question(state, content, state.frames.top, view)


def place_of(content: Content, seat: int, fighter: int) -> int:
    return content.offset(seat, fighter) if is_player(fighter) else fighter


def _table(state: State, content: Content, seat: int, view: View) -> None:
    view.flag(f.MODE, content.mode)
    view.flag(f.DIFFICULTY, content.difficulty)
    view.flag(f.PHASE, state.phase)
    view.put(f.ROUND, state.round / content.round_limit)
    if state.active != NONE:
        view.flag(f.ACTIVE, place_of(content, seat, state.active))
    view.flag(f.FIRST, place_of(content, seat, state.first))
    view.put(f.FOUGHT, state.turn.fought)
    view.put(f.DECK, len(state.deck))
    view.put(f.WONDER_DECK, hidden.wonder_deck_seen(state, content, seat))
    view.put(f.CHAOS_DECK, len(state.chaos_deck))
    view.put(f.EARLY, state.early_left)
    view.put(f.POT, state.pot)
    if state.distortion != NONE:
        view.flag(f.DISTORTION, content.chaos[state.distortion].row)
    for card in state.discards:
        view.add(f.DISCARDS, 1, card)
    for card in state.chaos_discards:
        view.add(f.CHAOS_DISCARDS, 1, card)
    for wonder in each(state.wonder_discards):
        view.flag(f.WONDER_DISCARDS, wonder)


def _fighter(state: State, fighter: int, place: int, health: int, view: View) -> None:
    view.put(f.ALIVE, has(state.alive, fighter), place)
    view.put(f.HEALTH, health, place)
    view.put(f.LOW_HEALTH, health, place)
    view.put(f.STUNNED, has(state.turn.stunned, fighter), place)
    view.put(f.MARKED, has(state.turn.marked, fighter), place)


def _player(state: State, content: Content, seat: int, place: int, view: View) -> None:
    other = seat + place - content.seats * (seat + place >= content.seats)
    player = hidden.player_seen(state, seat, other)
    max_health = hidden.max_health_seen(state, seat, other)
    _fighter(state, other, place, hidden.health_seen(state, seat, other), view)
    view.put(f.MAX_HEALTH, max_health, place)
    view.put(f.PRESENT, has(state.present, other), place)
    view.put(f.SHARDS, player.shards, place)
    view.put(f.PRISMS, player.prisms, place)
    view.put(f.SCORE, shard_score(content, player, max_health), place)
    view.put(f.ENERGY, state.turn.energy[other], place)
    view.put(f.HAND_SIZE, len(player.hand), place)
    view.put(f.WONDER_COUNT, player.wonders.bit_count(), place)
    view.put(f.SKILLS_USED, state.turn.skills_used[other], place)
    view.put(f.MISSES, player.misses_turn, place)
    view.put(f.DIED, has(state.died, other), place)
    view.put(f.TOOK_PRISM, has(state.took_prism, other), place)
    if player.class_ != NONE:
        view.flag(f.CLASS, place, player.class_)
    for slot, held in enumerate(player.slots):
        view.put(f.SLOT_SHARDS, held.shards, place, slot)
        view.put(f.ATTACHED, held.wonder != NONE, place, slot)
    for slot in each(player.face_up):
        view.flag(f.FACE_UP, place, slot)
    for slot in each(player.face_down):
        view.flag(f.FACE_DOWN, place, slot)
    for slot in each(hidden.exhausted_seen(state, seat, other)):
        view.flag(f.EXHAUSTED, place, slot)
    if other != seat:
        _known_cards(content, player, seat, other, view)


def _known_cards(content: Content, player: Player, seat: int, other: int, view: View) -> None:
    place = place_of(content, seat, other) - 1
    for slot in each(hidden.slots_known(content, player, seat, other)):
        held = player.slots[slot]
        view.add(f.OTHERS_SKILLS, 1, held.card)
        if not has(player.face_down, slot):
            damage = content.profiles[held.card][held.shards][0].damage[Foe.MONSTER]
            view.put(f.THREAT, damage, place, slot)
            view.put(f.THREAT_COST, content.cards[held.card].cost, place, slot)
    for held in player.slots:
        if held.wonder != NONE:
            view.flag(f.OTHERS_WONDERS, held.wonder)
    for card in player.hand if content.royale else player.shown:
        view.add(f.OTHERS_HAND, 1, card)
    for wonder in each(player.wonders if content.royale else player.shown_wonders):
        view.flag(f.OTHERS_WONDERS, wonder)


def _traits(view: View, feature: Feature, profile: Profile, aim: int, row: int) -> None:
    """`row` is the index on the feature's first axis, or NONE if traits are its only axis."""
    _trait(view, feature, row, f.Trait.DAMAGE, profile.damage[Foe.MONSTER])
    _trait(view, feature, row, f.Trait.MARKED_DAMAGE, profile.marked_damage)
    _trait(view, feature, row, f.Trait.SEVERAL_TARGETS, f.TRAIT_SCALE * is_wide(aim))
    _trait(view, feature, row, f.Trait.DEFENCE, profile.defence)
    _trait(view, feature, row, f.Trait.HEAL, profile.heal)
    _trait(view, feature, row, f.Trait.GAIN, profile.energy + 2 * (profile.cards + profile.shards))
    _trait(view, feature, row, f.Trait.DISRUPTION, 2 * profile.disruption)
    _trait(view, feature, row, f.Trait.STUNS, f.TRAIT_SCALE * profile.stuns)
    _trait(view, feature, row, f.Trait.MARKS, f.TRAIT_SCALE * profile.marks)


def _trait(view: View, feature: Feature, row: int, trait: f.Trait, value: int) -> None:
    if row == NONE:
        view.put(feature, value, trait)
    else:
        view.put(feature, value, row, trait)


def _own_cards(state: State, content: Content, seat: int, view: View) -> None:
    player = state.players[seat]
    for card in player.hand:
        view.add(f.HAND, 1, card)
    view.put(f.HAND_ENERGY, energy_within_reach(state, content, seat))
    for wonder in each(player.wonders):
        view.flag(f.HELD, wonder)
    for slot in each(player.filled):
        held = player.slots[slot]
        skill, profile = content.cards[held.card], content.profiles[held.card][held.shards][0]
        view.add(f.EQUIPPED, 1, held.card)
        view.put(f.COST, cost_of(state, content, seat, slot), slot)
        view.flag(f.TYPE, slot, skill.type)
        view.put(f.TRUE_STRIKE, skill.true_strike, slot)
        _traits(view, f.TRAITS, profile, skill.moves[0].aim, slot)


def _monster(state: State, content: Content, slot: int, view: View) -> None:
    fighter, monster = FIRST_MONSTER + slot, content.monsters[state.monsters[slot]]
    _fighter(state, fighter, fighter, state.health[fighter], view)
    view.put(f.MAX_HEALTH, state.max_health[fighter], fighter)
    view.flag(f.MONSTER, state.monsters[slot])
    view.put(f.LEGENDARY, monster.legendary, slot)
    view.put(f.REWARD_SHARDS, monster.reward_shards, slot)
    view.put(f.REWARD_CARDS, monster.reward_cards, slot)
    view.put(f.REACTED, has(state.turn.reacted, fighter), slot)
    view.put(f.MONSTER_DEFENCE, monster.profiles[MonsterSkill.REACTION].defence, slot)
    for skill, profile in enumerate(monster.profiles):
        view.put(f.MONSTER_DAMAGE, profile.damage[Foe.PLAYER], slot, skill)


def attack_profile(state: State, content: Content) -> Profile:
    """What the skill, wonder or monster skill of the battle in progress typically does."""
    battle = state.battle
    if battle.attack == Attack.SKILL:
        shards = state.players[battle.user].slots[battle.slot].shards
        return content.profiles[battle.card][shards][battle.mode]
    if battle.attack == Attack.WONDER:
        return content.wonders[battle.card].profile
    return content.monsters[battle.card].profiles[battle.mode]


def _battle(state: State, content: Content, seat: int, view: View) -> None:
    battle = state.battle
    view.flag(f.ATTACK, battle.attack - Attack.SKILL)
    view.flag(f.ATTACKER, place_of(content, seat, battle.user))
    view.put(f.ATTACK_TRUE, battle.true_strike)
    for target in each(battle.targets):
        view.flag(f.TARGETS, place_of(content, seat, target))
        view.put(f.DEFENCE, battle.defence[target], place_of(content, seat, target))
    if battle.attack == Attack.SKILL:
        view.flag(f.ABOUT_SKILL, battle.card)
    elif battle.attack == Attack.WONDER:
        view.flag(f.ABOUT_WONDER, battle.card)
    _traits(view, f.ATTACK_TRAITS, attack_profile(state, content), battle.move.aim, NONE)


def _question(state: State, content: Content, frame: Frame, view: View) -> None:
    view.flag(f.QUESTION, frame.op)
    view.put(f.COUNT, Fuel.of(frame).cost if frame.op == Op.FUEL else frame.count)
    match frame.op:
        case Op.TURN | Op.BUILD | Op.EQUIP_SLOT:
            for slot, equips in enumerate(state.turn.equips):
                view.put(f.EQUIPS, equips, slot)
            if frame.op == Op.EQUIP_SLOT:
                view.flag(f.ABOUT_SKILL, frame.card)
        case Op.ATTACH:
            view.flag(f.ABOUT_WONDER, WonderPlay.of(frame).wonder)
        case Op.KEEP_WONDER:
            for wonder in wonders_drawn(state):
                view.flag(f.ABOUT_WONDER, wonder)
        case Op.FUEL | Op.REPLACE:
            if frame.slot != NONE:
                view.flag(f.ABOUT_SLOT, frame.slot)
                view.flag(f.ABOUT_SKILL, state.players[frame.seat].slots[frame.slot].card)
        case Op.EXHAUST | Op.PEEK:
            if owner_of_slots(frame) != frame.seat:
                view.flag(f.ABOUT_PLAYER, place_of(content, frame.seat, owner_of_slots(frame)) - 1)
