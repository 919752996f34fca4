"""The fields of an observation. Players are listed from the observer clockwise."""

from enum import IntEnum, auto
from functools import partial

from meeplegym.envs.core.axes import Axis
from meeplegym.envs.core.common_words import SLOTS
from meeplegym.envs.core.features import Features
from meeplegym.envs.endogenesis import tables
from meeplegym.envs.endogenesis.actions import MONSTER_AXIS, SLOT_AXIS
from meeplegym.envs.endogenesis.content import MonsterSkill
from meeplegym.envs.endogenesis.names import MAX_HAND, MAX_OPENING_SKILLS, Cause, Mode, SkillType
from meeplegym.envs.endogenesis.options import DIFFICULTIES
from meeplegym.envs.endogenesis.released import RELEASED
from meeplegym.envs.endogenesis.state import Op, Phase
from meeplegym.envs.endogenesis.tables import KNOWLEDGE, SKILLS, WONDERS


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
_QUESTIONS = RELEASED.span("questions", Op.SET_ASIDE, Op.PRISM_WINDOW)
_ATTACKS = Axis("attacks", ("skill", "wonder", "monster"))
_TRAITS, _TYPES = RELEASED.axis("traits", Trait), RELEASED.axis("types", SkillType)
_MONSTER_SKILLS = RELEASED.axis("monster skills", MonsterSkill)
TRAIT_SCALE = 10
"""The scale of traits, and so the value of one that is simply true."""

features = Features()
_add = features.add

QUESTION = _add("question", "What you are being asked.", _QUESTIONS)
COUNT = _add("question_count", "Picks left, or the energy that a response needs.", scale=6)
ABOUT_SKILL = _add("question_skill", "The skills being equipped, used or paid for.", SKILLS)
ABOUT_WONDER = _add("question_wonder", "Wonders drawn, or the one being played.", WONDERS)
ABOUT_SLOT = _add("question_slot", "Your slot that the question concerns.", SLOT_AXIS)
ABOUT_PLAYER = _add("question_player", "Whose skill you are exhausting or looking at.", _OTHERS)
MODE = _add("mode", "The game mode.", RELEASED.axis("modes", Mode))
DIFFICULTY = _add("difficulty", "The difficulty.", Axis("difficulties", DIFFICULTIES))
PHASE = _add("phase", "The phase.", RELEASED.axis("phases", Phase))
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
TRAITS = _add(
    "slot_traits", "What each of your skills does.", SLOT_AXIS, _TRAITS, scale=TRAIT_SCALE
)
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
ATTACK_TRAITS = _add("attack_traits", "What it does.", _TRAITS, scale=TRAIT_SCALE)


class Count(IntEnum):
    SHARDS = 0
    PRISMS = auto()
    ENERGY = auto()
    HAND = auto()
    SCORE = auto()


HALF_WAY = 8
_full = partial(features.add, full=True)

RIVAL_HAND = _full(
    "rival_hand",
    "Copies that went to an opponent's hand openly, or from yours by theft.",
    _OTHERS,
    KNOWLEDGE,
    scale=4,
)
RIVAL_WONDERS = _full("rival_wonders", "Wonders known to be in their hand.", _OTHERS, WONDERS)
RIVAL_SKILLS = _full(
    "rival_equipped", "Copies known to be in their slots.", _OTHERS, SKILLS, scale=4
)
SLOT_SKILL = _full(
    "slot_skill_row", "A known skill's row from 1, over the number of skills.", _WHO, SLOT_AXIS
)
SLOT_WONDER = _full("slot_wonder_row", "Likewise for an attached wonder.", _WHO, SLOT_AXIS)
SLOT_MONSTER = _full("slot_monster_row", "Likewise for the monster in a slot.", MONSTER_AXIS)
ASIDE = _full(
    "set_aside_row",
    "Likewise for the skills that you have set aside.",
    Axis("places", range(MAX_OPENING_SKILLS)),
)
COUNTS = _full(
    "counts", "Numbers that other fields clip, as x / (x + 8).", _WHO, Axis("counts", Count)
)
SEEN_BY = _full("slot_seen_by", "Who has been shown your face-down skill.", SLOT_AXIS, _OTHERS)
SHOWN = _full("hand_shown", "Copies that all know to be in your hand.", KNOWLEDGE, scale=4)
REJECTED = _full("wonders_rejected", "Wonders that your side has put under the deck.", WONDERS)
WONDERS_USED = _full("wonders_used", "Wonders played this turn.", WONDERS)
SPARED = _full("spared", "Monsters seen to go under the chaos deck.", tables.MONSTERS)
ACTIONS_TAKEN = _full("actions_taken", "The share of this turn's actions that is spent.")
ATTACK_SLOT = _full("attack_slot", "The slot of the attacking skill.", SLOT_AXIS)
ATTACK_MODE = _full("attack_mode", "It is used in its second mode.")
CAUSE = _full("discard_cause", "Why you are asked to discard.", Axis("causes", Cause))
TIMER_TARGETS = _full(
    "timer_targets", "Whom a player's lasting effect last targeted.", SLOTS, _WHO, _FIGHTERS
)
