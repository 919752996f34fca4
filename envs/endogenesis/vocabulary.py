"""The words that skills, artifacts, wonders, classes and chaos cards are written in."""

from dataclasses import replace
from enum import IntEnum, auto

from meeplegym.envs.core.common_words import CommonWords
from meeplegym.envs.core.events import Events
from meeplegym.envs.core.packs.vocabulary import (
    Amount,
    Condition,
    Name,
    Number,
    Parameter,
    Vocabulary,
)
from meeplegym.envs.core.wording import words
from meeplegym.envs.endogenesis.names import MAX_AMOUNT, SkillType


class Aim(IntEnum):
    NOBODY = 0
    ONE_ENEMY = auto()
    UP_TO_TWO_ENEMIES = auto()
    UP_TO_THREE_ENEMIES = auto()
    ONE_OPPONENT = auto()
    ONE_MONSTER = auto()
    ALL_ENEMIES = auto()
    ALL_OPPONENTS = auto()
    ALL_MONSTERS = auto()
    ALL_PLAYERS = auto()
    ALL_FRIENDS = auto()
    ATTACKER = auto()
    KILLER = auto()
    PLAYER_WITH_MOST_HEALTH = auto()
    PLAYER_WITH_LEAST_HEALTH = auto()
    PLAYER_WITH_MOST_PRISMS = auto()
    PLAYER_WITH_FEWEST_PRISMS = auto()
    PLAYER_WITH_MOST_CARDS = auto()
    PLAYER_WITH_FEWEST_CARDS = auto()


def picks_of(aim: int) -> int:
    """How many targets the user may choose: 0 if the card says who they are."""
    match aim:
        case Aim.ONE_ENEMY | Aim.ONE_OPPONENT | Aim.ONE_MONSTER:
            return 1
        case Aim.UP_TO_TWO_ENEMIES:
            return 2
        case Aim.UP_TO_THREE_ENEMIES:
            return 3
    return 0


def is_wide(aim: int) -> bool:
    """Whether an aim can cover several fighters."""
    sides = aim in (Aim.ALL_ENEMIES, Aim.ALL_OPPONENTS, Aim.ALL_MONSTERS, Aim.ALL_PLAYERS)
    return sides or picks_of(aim) > 1


class Who(IntEnum):
    YOU = 0
    TARGETS = auto()


class Whose(IntEnum):
    YOU = 0
    TARGET = auto()


class Verb(IntEnum):
    TARGET = auto()
    WHEN = auto()
    DAMAGE = auto()
    BONUS_DAMAGE = auto()
    DEFENCE = auto()
    NEGATE = auto()
    REFLECT = auto()
    HEAL = auto()
    LOSE_HEALTH = auto()
    STUN = auto()
    MARK = auto()
    GAIN_ENERGY = auto()
    DRAW = auto()
    DISCARD = auto()
    DISCARD_RANDOM = auto()
    STEAL_CARD = auto()
    RECOVER = auto()
    GAIN_SHARDS = auto()
    LOSE_SHARDS = auto()
    GAIN_WONDER = auto()
    REFRESH = auto()
    EXHAUST = auto()
    PEEK = auto()
    REDEAL_HANDS = auto()
    SHARD_POT = auto()
    SPARE_IF = auto()
    CHANCE = auto()
    ROLL = auto()
    ADD_COUNTERS = auto()
    SPEND_COUNTERS = auto()
    CHARGES = auto()
    ONCE_PER_GAME = auto()
    FOR_ROUNDS = auto()
    AFTER_ROUNDS = auto()
    # Queries
    X = auto()
    Y = auto()
    Z = auto()
    MARKED = auto()
    STUNNED = auto()
    IS_MONSTER = auto()
    IS_LEGENDARY = auto()
    KILLED = auto()
    SKILL_IS = auto()
    HEALTH = auto()
    MAX_HEALTH = auto()
    PRISMS = auto()
    HAND = auto()
    SKILLS_USED = auto()
    FACE_UP = auto()
    DAMAGE_DEALT = auto()
    HIGHEST_MAX_HEALTH = auto()
    ROLLED = auto()
    COUNTERS = auto()
    # Ongoing effects
    DISCOUNT = auto()
    SURCHARGE = auto()
    EXTRA_DAMAGE = auto()
    MARKED_DAMAGE = auto()
    EXTRA_DEFENCE = auto()
    EXTRA_HEALING = auto()
    NO_HEALING = auto()
    EXTRA_DRAWS = auto()
    EXTRA_REWARD = auto()
    TRUE_STRIKE = auto()
    FIRST_TRUE_STRIKE = auto()
    MONSTER_HEALTH = auto()
    MONSTER_DAMAGE = auto()


VALUES = {Verb.X: "x", Verb.Y: "y", Verb.Z: "z"}
"""The column of a skill that gives each."""
HOSTILE = (Verb.DAMAGE, Verb.BONUS_DAMAGE, Verb.STEAL_CARD, Verb.EXHAUST, Verb.PEEK)
"""The words that always act on the targets."""

QUERIES = Vocabulary("queries", "Numbers and facts that a card can look up, target by target.")
QUERIES.add(Verb.X, "X")
QUERIES.add(Verb.Y, "Y")
QUERIES.add(Verb.Z, "Z")
QUERIES.add(Verb.MARKED, "the target is marked")
QUERIES.add(Verb.STUNNED, "the target is stunned")
QUERIES.add(Verb.IS_MONSTER, "the target is a monster")
QUERIES.add(Verb.IS_LEGENDARY, "the target is legendary")
QUERIES.add(Verb.KILLED, "the target has no health left")
QUERIES.add(Verb.SKILL_IS, "the attacking skill is {type}", type=Name(SkillType))
_WHOSE = Name(Whose, words={Whose.TARGET: "the target"})
QUERIES.add(Verb.HEALTH, "{of:'s} health", of=_WHOSE)
QUERIES.add(Verb.MAX_HEALTH, "{of:'s} maximum health", of=_WHOSE)
QUERIES.add(Verb.PRISMS, "the number of prisms held by {of}", of=_WHOSE)
QUERIES.add(Verb.HAND, "the number of cards in {of:'s} hand", of=_WHOSE)
QUERIES.add(Verb.SKILLS_USED, "the number of skills that you have used this turn")
QUERIES.add(Verb.FACE_UP, "your number of face-up {type} skills", type=Name(SkillType))
QUERIES.add(Verb.DAMAGE_DEALT, "the damage that the attack has dealt")
QUERIES.add(Verb.HIGHEST_MAX_HEALTH, "the highest maximum health of any player")

EFFECTS = Vocabulary(
    "effects",
    "What a skill, wonder or chaos card does. `target` comes first. Without it a reaction targets "
    "the attacker, and a monster or an event targets all players. In an event, `you` are the "
    "players whom it targets.",
)
BENEFITS = Vocabulary("benefits", "What an artifact or a kill gives its owner.")

_AMOUNT, _FEW = Amount(0, MAX_AMOUNT, QUERIES), Amount(0, 9, QUERIES, default=1)
_YOU = Name(Who, default=Who.YOU, words={Who.TARGETS: "each target"})
_TARGETS = replace(_YOU, default=Who.TARGETS)
_AIMS = {
    aim: "the " + words(aim).replace("with", "with the")
    for aim in Aim
    if aim in (Aim.ATTACKER, Aim.KILLER) or aim.name.startswith("PLAYER_WITH")
}


def _benefit(verb: Verb, does: str, what: str, **parameters: Parameter) -> None:
    BENEFITS.add(verb, f"{does} {what}", **parameters)
    plural = does + ("es" if does.endswith("sh") else "s")
    EFFECTS.add(verb, f"[{{who}} {plural}|{does}] {what}", **parameters, who=_YOU)


def _penalty(verb: Verb, does: str, what: str, **parameters: Parameter) -> None:
    EFFECTS.add(verb, f"{{who}} {{who:{does}}} {what}", **parameters, who=_TARGETS)


EFFECTS.add(Verb.TARGET, "target: {aim}", aim=Name(tuple(Aim)[1:], words=_AIMS))
EFFECTS.add(Verb.DAMAGE, "deal {amount} damage", amount=_AMOUNT)
EFFECTS.add(Verb.BONUS_DAMAGE, "deal {amount} bonus damage", amount=_AMOUNT)
EFFECTS.add(Verb.DEFENCE, "gain {amount} defence", amount=_AMOUNT)
EFFECTS.add(Verb.NEGATE, "the attack does nothing to you")
EFFECTS.add(Verb.REFLECT, "deal the attacker the damage that your defence stops")
_penalty(Verb.LOSE_HEALTH, "loses/lose", "{amount} health", amount=_AMOUNT)
_penalty(Verb.STUN, "is/are", "stunned")
_penalty(Verb.MARK, "is/are", "marked")
_penalty(Verb.DISCARD, "discards/discard", "{amount} card(s)", amount=_FEW)
_penalty(Verb.DISCARD_RANDOM, "discards/discard", "{amount} card(s) at random", amount=_FEW)
EFFECTS.add(Verb.STEAL_CARD, "steal {amount} card(s) at random from each target", amount=_FEW)
_penalty(Verb.LOSE_SHARDS, "loses/lose", "{amount} unspent shard(s)", amount=_FEW)
EFFECTS.add(Verb.EXHAUST, "exhaust one skill of each target")
EFFECTS.add(Verb.PEEK, "look at one face-down skill of each target")
EFFECTS.add(Verb.REDEAL_HANDS, "shuffle the living players' hands together and deal them out")
EFFECTS.add(
    Verb.SHARD_POT,
    "put {amount} shard(s) per player in a pot for the next to kill an opponent",
    amount=_FEW,
)
_benefit(Verb.HEAL, "heal", "{amount}", amount=_AMOUNT)
_benefit(Verb.GAIN_ENERGY, "gain", "{amount} energy", amount=_AMOUNT)
_benefit(Verb.DRAW, "draw", "{amount} card(s)", amount=_FEW)
_benefit(Verb.RECOVER, "take", "{amount} skill(s) from the discards", amount=_FEW)
_benefit(Verb.GAIN_SHARDS, "gain", "{amount} shard(s)", amount=_FEW)
_benefit(Verb.GAIN_WONDER, "keep", "one of the top two wonders")
_benefit(Verb.REFRESH, "refresh", "{amount} exhausted skill(s)", amount=_FEW)
events = Events()
"""The common words' lines of the log come first, and events.py adds the game's."""
COMMON = CommonWords(Verb, Verb, events)
for _words in (EFFECTS, BENEFITS):
    _words.add_when(Verb.WHEN, QUERIES)
    COMMON.declare(_words, QUERIES)

MERCY = Vocabulary("mercy", "When a monster goes under the chaos deck instead of fighting.")
MERCY.add(Verb.SPARE_IF, "shows mercy if {condition}", condition=Condition(QUERIES))

ONGOING = Vocabulary(
    "ongoing",
    "Lasting changes: of a class for its owner, of an attached wonder for its skill, and of a "
    "distortion for every player.",
)
_CHANGE = Number(-5, 5)
ONGOING.add(
    Verb.DISCOUNT,
    "skills cost {amount} energy less[, but at least {minimum}]",
    amount=Number(0, 9),
    minimum=Number(0, 9, default=0),
)
ONGOING.add(Verb.SURCHARGE, "skills cost {amount} energy more", amount=Number(0, 5))
ONGOING.add(Verb.EXTRA_DAMAGE, "each hit deals {amount:+more/less} damage", amount=_CHANGE)
ONGOING.add(
    Verb.MARKED_DAMAGE, "hits on marked targets deal {amount:+more/less} damage", amount=_CHANGE
)
ONGOING.add(
    Verb.EXTRA_DEFENCE, "gain {amount:+more/less} whenever you gain defence", amount=_CHANGE
)
ONGOING.add(Verb.EXTRA_HEALING, "heal {amount:+more/less} whenever you heal", amount=_CHANGE)
ONGOING.add(Verb.NO_HEALING, "you cannot heal")
ONGOING.add(Verb.EXTRA_DRAWS, "draw {amount:+more/fewer} card(s) in the draw phase", amount=_CHANGE)
ONGOING.add(
    Verb.EXTRA_REWARD, "killing a monster gives {amount:+more/fewer} shard(s)", amount=_CHANGE
)
ONGOING.add(Verb.TRUE_STRIKE, "skills are true strikes")
ONGOING.add(Verb.FIRST_TRUE_STRIKE, "your first skill each turn is a true strike")
ONGOING.add(
    Verb.MONSTER_HEALTH, "monsters appear with {amount:+more/less} health", amount=Number(-9, 9)
)
ONGOING.add(Verb.MONSTER_DAMAGE, "monsters' hits deal {amount:+more/less} damage", amount=_CHANGE)
