"""What a seat sees. Players are listed from the observer clockwise."""

from enum import IntEnum, auto

from meeplegym.envs.core.axes import Axis
from meeplegym.envs.core.bits import each, has
from meeplegym.envs.core.features import Feature, Features, View
from meeplegym.envs.core.records import NONE
from meeplegym.envs.endogenesis import hidden, tables
from meeplegym.envs.endogenesis.actions import MONSTER_AXIS, SLOT_AXIS
from meeplegym.envs.endogenesis.content import Content, Foe, MonsterSkill, Profile
from meeplegym.envs.endogenesis.options import DIFFICULTIES
from meeplegym.envs.endogenesis.rules.cards import energy_within_reach, wonders_drawn
from meeplegym.envs.endogenesis.rules.effects import owner_of_slots
from meeplegym.envs.endogenesis.rules.endings import shard_score
from meeplegym.envs.endogenesis.rules.powers import cost_of
from meeplegym.envs.endogenesis.state import (
    FIRST_MONSTER,
    LAST_QUESTION,
    Attack,
    Frame,
    Op,
    Phase,
    Player,
    State,
    is_player,
)
from meeplegym.envs.endogenesis.tables import KNOWLEDGE, MAX_HAND, SKILLS, WONDERS, Mode
from meeplegym.envs.endogenesis.vocabulary import Aim, SkillType, picks_of


class Trait(IntEnum):
    DAMAGE = 0
    MARKED_DAMAGE = auto()
    SEVERAL_TARGETS = auto()
    DEFENCE = auto()
    HEAL = auto()
    GAIN = auto()
    DISRUPTION = auto()
    STUNS = auto()
    MARKS = auto()


_SEATS = ("you", "left_1", "left_2", "left_3", "left_4")
_WHO = Axis("players", _SEATS)
_OTHERS = Axis("opponents", _SEATS[1:])
_FIGHTERS = Axis("fighters", (*_SEATS, "monster_1", "monster_2", "monster_3"))
_QUESTIONS = Axis("questions", [op.name.lower() for op in Op if op <= LAST_QUESTION])
_ATTACKS = Axis("attacks", ("skill", "wonder", "monster"))
_TRAITS, _TYPES = Axis("traits", Trait), Axis("types", SkillType)
_MONSTER_SKILLS = Axis("monster skills", MonsterSkill)
_FLAG = 10
"""The scale of traits, and so the value of one that is simply true."""

features = Features()
_add = features.add

QUESTION = _add("question", "What you are being asked.", _QUESTIONS)
COUNT = _add("question_count", "Picks left, or the energy that a response needs.", scale=6)
ABOUT_SKILL = _add("question_skill", "The skills being equipped, used or paid for.", SKILLS)
ABOUT_WONDER = _add("question_wonder", "Wonders drawn, or the one being played.", WONDERS)
ABOUT_SLOT = _add("question_slot", "Your slot that the question concerns.", SLOT_AXIS)
ABOUT_PLAYER = _add("question_player", "Whose skill you are exhausting or looking at.", _OTHERS)
MODE = _add("mode", "The game mode.", Axis("modes", Mode))
DIFFICULTY = _add("difficulty", "The difficulty.", Axis("difficulties", DIFFICULTIES))
PHASE = _add("phase", "The phase.", Axis("phases", Phase))
ROUND = _add("round", "The share of the round limit that has been played.")
ACTIVE = _add("active", "Whose turn it is.", _FIGHTERS)
FIRST = _add("first_player", "Who goes first.", _WHO)
FOUGHT = _add("fought", "The active player has used a skill or wonder.")
DECK = _add("deck", "Cards in the knowledge deck.", scale=90)
WONDER_DECK = _add("wonder_deck", "Cards in the wonder deck.", scale=18)
CHAOS_DECK = _add("chaos_deck", "Cards in the chaos deck.", scale=42)
EARLY = _add("early_chaos", "Early cards still on top of it.", scale=5)
POT = _add("pot", "Shards in the pot.", scale=10)
DISTORTION = _add("distortion", "The distortion in force.", tables.DISTORTIONS)
DISCARDS = _add("discards", "Copies in the knowledge discards.", KNOWLEDGE, scale=4)
CHAOS_DISCARDS = _add("chaos_discards", "Copies in the chaos discards.", tables.CHAOS, scale=2)
WONDER_DISCARDS = _add("wonder_discards", "Wonders that are out of the game.", WONDERS)

HAND = _add("hand", "Copies in your hand.", KNOWLEDGE, scale=2)
HAND_ENERGY = _add("hand_energy", "Your energy plus that printed in your hand.", scale=20)
HELD = _add("wonders", "The wonders in your hand.", WONDERS)
EQUIPPED = _add("equipped", "Copies in your slots.", SKILLS, scale=2)
COST = _add("slot_cost", "What each of your skills costs now.", SLOT_AXIS, scale=8)
TYPE = _add("slot_type", "The type of each of your skills.", SLOT_AXIS, _TYPES)
TRUE_STRIKE = _add("slot_true_strike", "Your skills that are true strikes.", SLOT_AXIS)
TRAITS = _add("slot_traits", "What each of your skills does.", SLOT_AXIS, _TRAITS, scale=_FLAG)
EQUIPS = _add("slot_equips", "Times that you equipped each slot this turn.", SLOT_AXIS, scale=2)
OTHERS_HAND = _add("others_hand", "Copies known to be in other hands.", KNOWLEDGE, scale=2)
OTHERS_WONDERS = _add("others_wonders", "Wonders known to be held or attached by others.", WONDERS)
OTHERS_SKILLS = _add("others_equipped", "Copies known to be in others' slots.", SKILLS, scale=2)

PRESENT = _add("present", "The player is in the game.", _WHO)
SHARDS = _add("shards", "Unspent shards.", _WHO, scale=8)
PRISMS = _add("prisms", "Prisms.", _WHO, scale=3)
SCORE = _add("score", "Shards held or spent.", _WHO, scale=50)
ENERGY = _add("energy", "Energy.", _WHO, scale=10)
HAND_SIZE = _add("hand_size", "Knowledge cards in hand.", _WHO, scale=MAX_HAND / 2)
WONDER_COUNT = _add("wonder_count", "Wonders in hand.", _WHO, scale=4)
SKILLS_USED = _add("skills_used", "Skills used this turn.", _WHO, scale=4)
MISSES = _add("misses_turn", "The player will miss a turn.", _WHO)
DIED = _add("died", "The player died in this tactical round.", _WHO)
TOOK_PRISM = _add("took_prism", "The player has this tactical round's prism.", _WHO)
CLASS = _add("class", "The player's class.", _WHO, tables.CLASSES)
FACE_UP = _add("slot_active", "The slot holds an active skill.", _WHO, SLOT_AXIS)
FACE_DOWN = _add("slot_reaction", "The slot holds a face-down skill.", _WHO, SLOT_AXIS)
EXHAUSTED = _add("slot_exhausted", "Its skill is exhausted.", _WHO, SLOT_AXIS)
SLOT_SHARDS = _add("slot_shards", "Shards on the slot.", _WHO, SLOT_AXIS, scale=6)
ATTACHED = _add("slot_wonder", "A wonder is attached.", _WHO, SLOT_AXIS)
THREAT = _add("threat", "The damage of an opponent's active skill.", _OTHERS, SLOT_AXIS, scale=10)
THREAT_COST = _add("threat_cost", "Its printed cost.", _OTHERS, SLOT_AXIS, scale=8)

ALIVE = _add("alive", "The fighter is alive.", _FIGHTERS)
HEALTH = _add("health", "Health.", _FIGHTERS, scale=24)
LOW_HEALTH = _add("low_health", "Health on a finer scale.", _FIGHTERS, scale=8)
MAX_HEALTH = _add("max_health", "Maximum health.", _FIGHTERS, scale=24)
STUNNED = _add("stunned", "Stunned.", _FIGHTERS)
MARKED = _add("marked", "Marked.", _FIGHTERS)

MONSTER = _add("monster", "The monsters in play.", tables.MONSTERS)
LEGENDARY = _add("legendary", "The monster gives a prism.", MONSTER_AXIS)
REWARD_SHARDS = _add("reward_shards", "Its reward in shards.", MONSTER_AXIS, scale=4)
REWARD_CARDS = _add("reward_cards", "Its reward in cards.", MONSTER_AXIS, scale=4)
REACTED = _add("reacted", "It has been attacked this turn, and will not react.", MONSTER_AXIS)
MONSTER_DAMAGE = _add(
    "monster_damage", "The damage of each of its skills.", MONSTER_AXIS, _MONSTER_SKILLS, scale=6
)
MONSTER_DEFENCE = _add("monster_defence", "The defence of its reaction.", MONSTER_AXIS, scale=6)

ATTACK = _add("attack", "What the battle in progress is fought with.", _ATTACKS)
ATTACKER = _add("attacker", "Its user.", _FIGHTERS)
TARGETS = _add("targets", "Its targets.", _FIGHTERS)
DEFENCE = _add("defence", "Defence gained in it.", _FIGHTERS, scale=8)
ATTACK_TRUE = _add("attack_true_strike", "It is a true strike.")
ATTACK_TRAITS = _add("attack_traits", "What it does.", _TRAITS, scale=_FLAG)


def observe(state: State, content: Content, seat: int, view: View) -> None:
    _table(state, content, seat, view)
    for place in range(content.seats):
        _player(state, content, seat, place, view)
    _own_cards(state, content, seat, view)
    for slot in each(state.alive >> FIRST_MONSTER):
        _monster(state, content, slot, view)
    if Attack.SKILL <= state.battle.attack <= Attack.MONSTER:
        _battle(state, content, seat, view)
    if state.is_asked(seat):
        _question(state, content, state.frames.top, view)


def _place(content: Content, seat: int, fighter: int) -> int:
    if not is_player(fighter):
        return fighter
    return fighter - seat if fighter >= seat else fighter - seat + content.seats


def _table(state: State, content: Content, seat: int, view: View) -> None:
    view.flag(MODE, content.mode)
    view.flag(DIFFICULTY, content.difficulty)
    view.flag(PHASE, state.phase)
    view.put(ROUND, state.round / content.round_limit)
    if state.active != NONE:
        view.flag(ACTIVE, _place(content, seat, state.active))
    view.flag(FIRST, _place(content, seat, state.first))
    view.put(FOUGHT, state.turn.fought)
    view.put(DECK, len(state.deck))
    view.put(WONDER_DECK, hidden.wonder_deck_seen(state, content, seat))
    view.put(CHAOS_DECK, len(state.chaos_deck))
    view.put(EARLY, state.early_left)
    view.put(POT, state.pot)
    if state.distortion != NONE:
        view.flag(DISTORTION, content.chaos[state.distortion].row)
    for card in state.discards:
        view.add(DISCARDS, 1, card)
    for card in state.chaos_discards:
        view.add(CHAOS_DISCARDS, 1, card)
    for wonder in each(state.wonder_discards):
        view.flag(WONDER_DISCARDS, wonder)


def _fighter(state: State, fighter: int, place: int, health: int, view: View) -> None:
    view.put(ALIVE, has(state.alive, fighter), place)
    view.put(HEALTH, health, place)
    view.put(LOW_HEALTH, health, place)
    view.put(STUNNED, has(state.turn.stunned, fighter), place)
    view.put(MARKED, has(state.turn.marked, fighter), place)


def _player(state: State, content: Content, seat: int, place: int, view: View) -> None:
    other = seat + place - content.seats * (seat + place >= content.seats)
    player = hidden.player_seen(state, seat, other)
    max_health = hidden.max_health_seen(state, seat, other)
    _fighter(state, other, place, hidden.health_seen(state, seat, other), view)
    view.put(MAX_HEALTH, max_health, place)
    view.put(PRESENT, has(state.present, other), place)
    view.put(SHARDS, player.shards, place)
    view.put(PRISMS, player.prisms, place)
    view.put(SCORE, shard_score(content, player, max_health), place)
    view.put(ENERGY, state.turn.energy[other], place)
    view.put(HAND_SIZE, len(player.hand), place)
    view.put(WONDER_COUNT, player.wonders.bit_count(), place)
    view.put(SKILLS_USED, state.turn.skills_used[other], place)
    view.put(MISSES, player.misses_turn, place)
    view.put(DIED, has(state.died, other), place)
    view.put(TOOK_PRISM, has(state.took_prism, other), place)
    if player.class_ != NONE:
        view.flag(CLASS, place, player.class_)
    for slot, held in enumerate(player.slots):
        view.put(SLOT_SHARDS, held.shards, place, slot)
        view.put(ATTACHED, held.wonder != NONE, place, slot)
    for slot in each(player.filled & ~player.face_down):
        view.flag(FACE_UP, place, slot)
    for slot in each(player.face_down):
        view.flag(FACE_DOWN, place, slot)
    for slot in each(hidden.exhausted_seen(state, seat, other)):
        view.flag(EXHAUSTED, place, slot)
    if other != seat:
        _known_cards(content, player, seat, other, view)


def _known_cards(content: Content, player: Player, seat: int, other: int, view: View) -> None:
    place = _place(content, seat, other) - 1
    for slot in each(hidden.slots_known(content, player, seat, other)):
        held = player.slots[slot]
        view.add(OTHERS_SKILLS, 1, held.card)
        if not has(player.face_down, slot):
            damage = content.profiles[held.card][held.shards][0].damage[Foe.MONSTER]
            view.put(THREAT, damage, place, slot)
            view.put(THREAT_COST, content.cards[held.card].cost, place, slot)
    for held in player.slots:
        if held.wonder != NONE:
            view.flag(OTHERS_WONDERS, held.wonder)
    for card in player.hand if content.royale else player.shown:
        view.add(OTHERS_HAND, 1, card)
    for wonder in each(player.wonders if content.royale else player.shown_wonders):
        view.flag(OTHERS_WONDERS, wonder)


def _traits(view: View, feature: Feature, profile: Profile, aim: int, row: int) -> None:
    """`row` is the index on the feature's first axis, or NONE if traits are its only axis."""
    several = aim != Aim.NOBODY and aim <= Aim.ALL_PLAYERS and picks_of(aim) != 1
    _trait(view, feature, row, Trait.DAMAGE, profile.damage[Foe.MONSTER])
    _trait(view, feature, row, Trait.MARKED_DAMAGE, profile.marked_damage)
    _trait(view, feature, row, Trait.SEVERAL_TARGETS, _FLAG * several)
    _trait(view, feature, row, Trait.DEFENCE, profile.defence)
    _trait(view, feature, row, Trait.HEAL, profile.heal)
    _trait(view, feature, row, Trait.GAIN, profile.energy + 2 * (profile.cards + profile.shards))
    _trait(view, feature, row, Trait.DISRUPTION, 2 * profile.disruption)
    _trait(view, feature, row, Trait.STUNS, _FLAG * profile.stuns)
    _trait(view, feature, row, Trait.MARKS, _FLAG * profile.marks)


def _trait(view: View, feature: Feature, row: int, trait: Trait, value: int) -> None:
    if row == NONE:
        view.put(feature, value, trait)
    else:
        view.put(feature, value, row, trait)


def _own_cards(state: State, content: Content, seat: int, view: View) -> None:
    player = state.players[seat]
    for card in player.hand:
        view.add(HAND, 1, card)
    view.put(HAND_ENERGY, energy_within_reach(state, content, seat))
    for wonder in each(player.wonders):
        view.flag(HELD, wonder)
    for slot in each(player.filled):
        held = player.slots[slot]
        skill, profile = content.cards[held.card], content.profiles[held.card][held.shards][0]
        view.add(EQUIPPED, 1, held.card)
        view.put(COST, cost_of(state, content, seat, slot), slot)
        view.flag(TYPE, slot, skill.type)
        view.put(TRUE_STRIKE, skill.true_strike, slot)
        _traits(view, TRAITS, profile, skill.moves[0].aim, slot)


def _monster(state: State, content: Content, slot: int, view: View) -> None:
    fighter, monster = FIRST_MONSTER + slot, content.monsters[state.monsters[slot]]
    _fighter(state, fighter, fighter, state.health[fighter], view)
    view.put(MAX_HEALTH, state.max_health[fighter], fighter)
    view.flag(MONSTER, state.monsters[slot])
    view.put(LEGENDARY, monster.legendary, slot)
    view.put(REWARD_SHARDS, monster.reward_shards, slot)
    view.put(REWARD_CARDS, monster.reward_cards, slot)
    view.put(REACTED, has(state.turn.reacted, fighter), slot)
    view.put(MONSTER_DEFENCE, monster.profiles[MonsterSkill.REACTION].defence, slot)
    for skill, profile in enumerate(monster.profiles):
        view.put(MONSTER_DAMAGE, profile.damage[Foe.PLAYER], slot, skill)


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
    view.flag(ATTACK, battle.attack - Attack.SKILL)
    view.flag(ATTACKER, _place(content, seat, battle.user))
    view.put(ATTACK_TRUE, battle.true_strike)
    for target in each(battle.targets):
        view.flag(TARGETS, _place(content, seat, target))
        view.put(DEFENCE, battle.defence[target], _place(content, seat, target))
    if battle.attack == Attack.SKILL:
        view.flag(ABOUT_SKILL, battle.card)
    elif battle.attack == Attack.WONDER:
        view.flag(ABOUT_WONDER, battle.card)
    _traits(view, ATTACK_TRAITS, attack_profile(state, content), battle.move.aim, NONE)


def _question(state: State, content: Content, frame: Frame, view: View) -> None:
    view.flag(QUESTION, frame.op - 1)
    view.put(COUNT, frame.count)
    match frame.op:
        case Op.TURN | Op.BUILD | Op.EQUIP_SLOT:
            for slot, equips in enumerate(state.turn.equips):
                view.put(EQUIPS, equips, slot)
            if frame.op == Op.EQUIP_SLOT:
                view.flag(ABOUT_SKILL, frame.card)
        case Op.ATTACH:
            view.flag(ABOUT_WONDER, frame.card)
        case Op.KEEP_WONDER:
            for depth in range(wonders_drawn(state)):
                view.flag(ABOUT_WONDER, state.wonder_deck[len(state.wonder_deck) - 1 - depth])
        case Op.FUEL | Op.REPLACE:
            if frame.slot != NONE:
                view.flag(ABOUT_SLOT, frame.slot)
                view.flag(ABOUT_SKILL, state.players[frame.seat].slots[frame.slot].card)
        case Op.EXHAUST | Op.PEEK:
            if owner_of_slots(frame) != frame.seat:
                view.flag(ABOUT_PLAYER, _place(content, frame.seat, owner_of_slots(frame)) - 1)
