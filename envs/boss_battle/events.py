"""The lines of the log."""

from meeplegym.envs.boss_battle.actions import HALF, PLACE
from meeplegym.envs.boss_battle.tables import CARDS, CHARACTERS
from meeplegym.envs.core.axes import Axis
from meeplegym.envs.core.events import NUMBER, Events

_SIDE = Axis("side", ("hero", "boss"))

events = Events()
ENTERS = events.add("{seat} is {0}, with {1} health.", CHARACTERS, NUMBER)
ROUND = events.add("Round {0}.", NUMBER)
RESOLUTION = events.add("Resolution phase.")
COUNTDOWN = events.add("Countdown phase.")
KEEPS = events.add(
    "{seat} adds {0} to their deck.", CARDS, veiled="{seat} adds a card to their deck."
)
DRAWS = events.add("{seat} draws {0}.", CARDS, veiled="{seat} draws a card.")
BOSS_DRAWS = events.add("{seat} draws {0}.", CARDS, NUMBER, veiled="{seat} draws a level {1} card.")
RESHUFFLES = events.add("{seat} shuffles their discards into a new deck.")
BURIES = events.add(
    "{seat} puts {0} under their deck.", CARDS, veiled="{seat} puts a card under their deck."
)
DISCARDS = events.add("{seat} discards {0}.", CARDS)
RECOVERS = events.add("{seat} takes {0} back into hand.", CARDS)
PLAYS = events.add("{seat} plays {0}.", CARDS)
PLACES = events.add("{seat} puts {0} in {1}.", CARDS, PLACE)
RESTS = events.add("{seat} rests.")
BUMPS = events.add("{seat} bumps back {0}.", PLACE)
MOVES = events.add("{0} moves to {1}.", CARDS, PLACE)
LEAVES = events.add("{0} is discarded from {1}.", CARDS, PLACE)
RESOLVES = events.add("{0} resolves in {1} at speed {2}.", CARDS, HALF, NUMBER)
TRIGGERS = events.add("{0} triggers for {seat}.", CARDS)
ACTIVATES = events.add("{0} now defends {1}.", CARDS, HALF)
CANCELLED = events.add("{0} is cancelled.", CARDS)
DAMAGE_CANCELLED = events.add("The damage from {0} is cancelled.", CARDS)
PREVENTS = events.add("{seat} prevents {0} damage.", NUMBER)
REDIRECTS = events.add("{seat} redirects the damage to {0}.", HALF)
SUFFERS = events.add("{seat} takes {0} damage and has {1} health.", NUMBER, NUMBER)
LOSES = events.add("{seat} loses {0} health and has {1}.", NUMBER, NUMBER)
HEALS = events.add("{seat} heals {0} and has {1} health.", NUMBER, NUMBER)
CARD_SUFFERS = events.add("{0} takes {1} damage.", CARDS, NUMBER)
REPAIRED = events.add("{0} is repaired by {1}.", CARDS, NUMBER)
DESTROYED = events.add("{0} is destroyed in {1}.", CARDS, HALF)
STRENGTH = events.add("{0} now has {1:+} strength in buffs.", CARDS, NUMBER)
SPEED = events.add("{0} now has {1:+} speed in buffs.", CARDS, NUMBER)
TOKEN_ADDED = events.add("{seat} puts a damage token on {0}.", PLACE)
TOKEN_REMOVED = events.add("The damage token on {0} is discarded.", PLACE)
POWER = events.add("The boss has {0} power.", NUMBER)
WEAKENED = events.add("{seat} is weakened.")
MARKER = events.add("The {0} marker moves to space {1}.", _SIDE, NUMBER)
LEVEL_UP = events.add("The {0} side reaches level {1}.", _SIDE, NUMBER)
ENDS = events.add(
    "{0}",
    Axis(
        "end",
        range(4),
        (
            "The boss falls: the heroes win.",
            "Every hero is weakened: the boss wins.",
            "The boss and all the heroes fall: the game is a draw.",
            "Time runs out: the boss wins.",
        ),
    ),
)
