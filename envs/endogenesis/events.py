"""The lines of the log."""

from meeplegym.envs.core.axes import Axis
from meeplegym.envs.core.events import NUMBER, SEAT, Events
from meeplegym.envs.core.game import player_names
from meeplegym.envs.endogenesis.actions import SLOT_AXIS
from meeplegym.envs.endogenesis.content import MonsterSkill
from meeplegym.envs.endogenesis.names import MAX_PLAYERS
from meeplegym.envs.endogenesis.tables import CHAOS, CLASSES, KNOWLEDGE, MONSTERS, WONDERS

_PLAYERS = player_names(MAX_PLAYERS)
FIGHTER = Axis(
    "fighters",
    lambda pack: [*_PLAYERS, *MONSTERS.labels(pack)],
    lambda pack: [*_PLAYERS, *MONSTERS.words(pack)],
)
"""A player by seat, or a monster by its row after the seats."""
_SKILL = Axis(
    "monster skills", MonsterSkill, ("active skill", "reaction", "initiative", "death cry")
)

events = Events()
_add = events.add

ROUND = _add("Round {0}.", NUMBER)
TURN = _add("{seat} takes a turn.")
MISSES_TURN = _add("{seat} misses a turn.")
SKIPS = _add("{seat} skips.")
DRAWS = _add("{seat} draws {0}.", KNOWLEDGE, veiled="{seat} draws a card.")
SETS_ASIDE = _add("{seat} sets {0} aside.", KNOWLEDGE, veiled="{seat} sets a skill aside.")
DISCARDS = _add("{seat} discards {0}.", KNOWLEDGE)
BURNED = _add("{0} is burned.", KNOWLEDGE)
RESHUFFLED = _add("The knowledge discards are shuffled into a new deck.")
FUELS = _add("{seat} discards {0} and has {1} energy.", KNOWLEDGE, NUMBER)
HAS_ENERGY = _add("{seat} has {0} energy.", NUMBER)
RECOVERS = _add("{seat} takes {0} from the discards.", KNOWLEDGE)
STEALS = _add("{seat} steals {1} from {0}.", SEAT, KNOWLEDGE, veiled="{seat} steals from {0}.")
REDEALT = _add("The hands are pooled and dealt again.")
EQUIPS = _add("{seat} equips {0} in {1}.", KNOWLEDGE, SLOT_AXIS)
CONCEALS = _add(
    "{seat} puts {0} face down in {1}.",
    KNOWLEDGE,
    SLOT_AXIS,
    veiled="{seat} puts a reaction skill face down in {1}.",
)
UPGRADES = _add("{seat} has {1} shard(s) on {0}.", SLOT_AXIS, NUMBER)
GROWS = _add("{seat} has maximum health {0}.", NUMBER)
PREPARED = _add("Preparation is over.")
KEEPS_WONDER = _add("{seat} gains the wonder {0}.", WONDERS, veiled="{seat} gains a wonder.")
KEEPS_IN_SECRET = _add("{seat} gains the wonder {0}.", WONDERS)
REJECTS_WONDER = _add("{seat} puts {0} under the wonder deck.", WONDERS)
PLAYS_WONDER = _add("{seat} plays the wonder {0}.", WONDERS)
ATTACHES = _add("{seat} attaches {0} to {1}.", WONDERS, SLOT_AXIS)
ASCENDS = _add("{seat} gains the class {0}.", CLASSES)
SHOWS = _add("{seat} shows {0} in {1}.", KNOWLEDGE, SLOT_AXIS)
PEEKS = _add(
    "{seat} sees {2} in {1} of {0}.", SEAT, SLOT_AXIS, KNOWLEDGE, veiled="{seat} sees {1} of {0}."
)
REFRESHES = _add("{seat} refreshes {0}.", SLOT_AXIS)
EXHAUSTED = _add("{seat} has {0} exhausted.", SLOT_AXIS)
USES = _add("{seat} uses {0}.", KNOWLEDGE)
REACTS = _add("{seat} reacts with {0}.", KNOWLEDGE)
SPENDS_PRISM = _add("{seat} spends a prism.")
MONSTER_USES = _add("{0} uses its {1}.", MONSTERS, _SKILL)
TARGETED = _add("{0} is targeted.", FIGHTER)
DEFENDS = _add("{0} has {1} defence.", FIGHTER, NUMBER)
NEGATES = _add("{0} negates the attack.", FIGHTER)
HURT = _add("{0} loses {1} health and has {2}.", FIGHTER, NUMBER, NUMBER)
HEALS = _add("{0} heals {1} and has {2} health.", FIGHTER, NUMBER, NUMBER)
STUNNED = _add("{0} is stunned.", FIGHTER)
MARKED = _add("{0} is marked.", FIGHTER)
DIES = _add("{0} dies.", FIGHTER)
KILLS = _add("{seat} kills {0}.", FIGHTER)
REVIVES = _add("{0} is back at full health.", FIGHTER)
LEAVES = _add("{seat} is out of the game.")
GAINS_SHARDS = _add("{seat} gains {0} shard(s).", NUMBER)
LOSES_SHARDS = _add("{seat} loses {0} shard(s).", NUMBER)
GAINS_PRISM = _add("{seat} gains a prism and has {0}.", NUMBER)
POT = _add("The pot holds {0} shard(s).", NUMBER)
APPEARS = _add("{0} appears with {1} health.", MONSTERS, NUMBER)
SPARES = _add("{0} shows mercy.", MONSTERS)
EVENT = _add("Event: {0}.", CHAOS)
DISTORTION = _add("Distortion: {0}.", CHAOS)
DISTORTION_ENDS = _add("{0} ends.", CHAOS)
SLOT_OPENS = _add("Monster slot {0} opens.", NUMBER)
SCORES = _add("{seat} scores {0}.", NUMBER)
PASSES_OVER = _add(
    "{seat} is dealt {0} and puts it face down.",
    KNOWLEDGE,
    veiled="{seat} is dealt a card and puts it face down.",
)
