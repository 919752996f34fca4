"""The lines of the log."""

from meeplegym.envs.core.axes import Axis
from meeplegym.envs.core.events import NUMBER, SEAT
from meeplegym.envs.core.game import player_names
from meeplegym.envs.core.wording import counted
from meeplegym.envs.endogenesis.actions import SLOT_AXIS
from meeplegym.envs.endogenesis.content import MonsterSkill
from meeplegym.envs.endogenesis.names import MAX_PLAYERS, Cause
from meeplegym.envs.endogenesis.tables import (
    CHAOS,
    CLASSES,
    KNOWLEDGE,
    MONSTERS,
    WONDERS,
    chaos_rows,
)
from meeplegym.envs.endogenesis.vocabulary import events as events
from meeplegym.envs.endogenesis.wording import CAUSES, row_text

_MOST_SHARDS = 1100
"""A full pot and the reward for a kill."""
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

_SHARDS = Axis("shards", range(_MOST_SHARDS), [counted(n, "shard") for n in range(_MOST_SHARDS)])
_CAUSE = Axis("causes", Cause, CAUSES)
_CHAOS_TEXT = Axis(
    "chaos cards",
    CHAOS.labels,
    lambda pack: [f"{row.name}. {row_text(row, pack)}".rstrip(". ") for row in chaos_rows(pack)],
)

_add = events.add

ROUND = _add("Round {0}.", NUMBER)
GOES_FIRST = _add("{seat} goes first.")
TURN = _add("{seat} takes a turn.")
MISSES_TURN = _add("{seat} misses a turn, for dying with a prism.")
SKIPS = _add("{seat} skips, to draw instead of fighting.")
DRAWS = _add("{seat} draws {0}.", KNOWLEDGE, veiled="{seat} draws a card.")
SETS_ASIDE = _add("{seat} sets {0} aside.", KNOWLEDGE, veiled="{seat} sets a skill aside.")
DISCARDS = _add("{seat} discards {0} {1}.", KNOWLEDGE, _CAUSE)
DISCARDS_AT_RANDOM = _add("{seat} discards {0} at random.", KNOWLEDGE)
BURNED = _add("{0} is burned to the discards.", KNOWLEDGE)
RESHUFFLED = _add("The knowledge discards are shuffled into a new deck.")
FUELS = _add("{seat} discards {0} for energy, and has {1}.", KNOWLEDGE, NUMBER)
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
UPGRADES = _add("{seat} upgrades {0} to {1}.", SLOT_AXIS, _SHARDS)
GROWS = _add("{seat} upgrades maximum health to {0}.", NUMBER)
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
STOPS = _add("{0} stops {1} damage with defence.", FIGHTER, NUMBER)
STRIKES_BACK = _add("{0} strikes back at {1}.", FIGHTER, FIGHTER)
NEGATES = _add("{0} negates the attack.", FIGHTER)
HURT = _add("{0} loses {1} health and has {2}.", FIGHTER, NUMBER, NUMBER)
HEALS = _add("{0} heals {1} and has {2} health.", FIGHTER, NUMBER, NUMBER)
STUNNED = _add("{0} is stunned.", FIGHTER)
MARKED = _add("{0} is marked.", FIGHTER)
DIES = _add("{0} dies.", FIGHTER)
KILLS = _add("{seat} kills {0}.", FIGHTER)
REVIVES = _add("{0} is back at full health.", FIGHTER)
LEAVES = _add("{seat} is out of the game.")
GAINS_SHARDS = _add("{seat} gains {0}.", _SHARDS)
EARNS_SHARDS = _add("{seat} gains {0} for the kill.", _SHARDS)
SURVIVES = _add("{seat} gains {0} for not dying this round.", _SHARDS)
LOSES_SHARDS = _add("{seat} loses {0}.", _SHARDS)
GAINS_PRISM = _add("{seat} gains a prism for the kill, and has {0}.", NUMBER)
POT = _add("The pot holds {0}.", _SHARDS)
APPEARS = _add("{0} appears with {1} health.", MONSTERS, NUMBER)
SPARES = _add("{0} shows mercy and goes under the chaos deck.", MONSTERS)
EVENT = _add("Event: {0}.", _CHAOS_TEXT)
DISTORTION = _add("Distortion: {0}.", _CHAOS_TEXT)
DISTORTION_ENDS = _add("{0} ends.", CHAOS)
SLOT_OPENS = _add("Monster slot {0} opens.", NUMBER)
SCORES = _add("{seat} scores {0}.", NUMBER)
PASSES_OVER = _add(
    "{seat} is dealt {0} and passes it over, as it is not a basic active skill.",
    KNOWLEDGE,
    veiled="{seat} is dealt a card and passes it over.",
)
