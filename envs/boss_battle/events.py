"""The lines of the log."""

from meeplegym.envs.boss_battle.actions import HALF, PLACE
from meeplegym.envs.boss_battle.automa_rows import RULE
from meeplegym.envs.boss_battle.keywords import Query, Verb
from meeplegym.envs.boss_battle.tables import CARDS, CHARACTERS
from meeplegym.envs.boss_battle.vocabulary import EFFECTS, FACTS, QUERIES
from meeplegym.envs.core.axes import Axis
from meeplegym.envs.core.common_words import CommonWords
from meeplegym.envs.core.events import NUMBER, SEAT, Events

_SIDE = Axis("side", ("hero", "boss"))

events = Events()
HERO_ENTERS = events.add("{0} holds {2}, with {1} health.", CHARACTERS, NUMBER, HALF)
BOSS_ENTERS = events.add("{0} is the boss, with {1} health.", CHARACTERS, NUMBER)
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
PAYS_DISCARD = events.add("{seat} discards {0} to pay for {1}.", CARDS, CARDS)
DISCARDS_TO_KEEP = events.add("{seat} discards {0} to keep {1} in the queue.", CARDS, CARDS)
MUST_DISCARD = events.add("{1} makes {seat} discard {0}.", CARDS, CARDS)
RECOVERS = events.add("{seat} takes {0} back into hand.", CARDS)
PLAYS = events.add("{seat} plays {0}.", CARDS)
PLACES = events.add("{seat} puts {0} in {1}.", CARDS, PLACE)
RESTS = events.add("{seat} rests.")
SKIPS = events.add("{seat} skips this turn.")
WILL_SKIP = events.add("{0} will make {seat} skip a turn.", CARDS)
BUMPS = events.add("{seat} bumps back {1} from {0}.", PLACE, CARDS)
BUMPS_TOKEN = events.add("{seat} bumps back the damage token on {0}.", PLACE)
MOVES = events.add("{0} moves to {1}.", CARDS, PLACE)
LEAVES = events.add("{0} is discarded from {1}.", CARDS, PLACE)
REPLACED = events.add("{0} is replaced in {1}, and discarded.", CARDS, PLACE)
BUMPED_OUT = events.add("{0} is bumped out of {1}, and discarded.", CARDS, PLACE)
GIVES_UP = events.add("{seat} gives up {0} in {1}.", CARDS, PLACE)
RESOLVES = events.add("{0} resolves in {1} at speed {2}.", CARDS, HALF, NUMBER)
TRIGGERS = events.add("{0} triggers for {seat}.", CARDS)
ACTIVATES = events.add("{0} now defends {1}.", CARDS, HALF)
CANCELLED = events.add("{0} is cancelled.", CARDS)
DAMAGE_CANCELLED = events.add("The damage from {0} is cancelled.", CARDS)
PREVENTS = events.add("{seat} prevents {0} damage.", NUMBER)
REDIRECTS = events.add("{seat} redirects the damage to {0}.", HALF)
SUFFERS = events.add("{seat} takes {0} damage from {2} and has {1} health.", NUMBER, NUMBER, CARDS)
LOSES = events.add("{seat} loses {0} health to {2} and has {1}.", NUMBER, NUMBER, CARDS)
PAYS_HEALTH = events.add("{seat} pays {0} health for {2} and has {1}.", NUMBER, NUMBER, CARDS)
BURNS = events.add("{seat} loses {0} health to damage tokens and has {1}.", NUMBER, NUMBER)
HEALS = events.add("{seat} heals {0} and has {1} health.", NUMBER, NUMBER)
CARD_SUFFERS = events.add("{0} takes {1} damage from {2}.", CARDS, NUMBER, CARDS)
REPAIRED = events.add("{0} is repaired by {1}.", CARDS, NUMBER)
DESTROYED = events.add("{0} is destroyed in {1}.", CARDS, HALF)
STRENGTH = events.add("{0} now has {1:+} strength in buffs.", CARDS, NUMBER)
SPEED = events.add("{0} now has {1:+} speed in buffs.", CARDS, NUMBER)
TOKEN_ADDED = events.add("{seat} puts a damage token on {0}.", PLACE)
TOKEN_REMOVED = events.add("The damage token on {0} is discarded.", PLACE)
POWER = events.add("The boss has {0} power.", NUMBER)
WEAKENED = events.add("{seat} is weakened.")
PENALISED = events.add("{seat} now suffers the penalties of being weakened.")
SHOWS = events.add("{seat} shows {0} from their hand.", CARDS)
PEEKS = events.add(
    "{seat} sees {0} as card {1} of {2}'s deck.",
    CARDS,
    NUMBER,
    SEAT,
    veiled="{seat} looks at card {1} of {2}'s deck.",
)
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

COMMON = CommonWords(Verb, Query, events)
COMMON.declare(EFFECTS, QUERIES, then="do")
FACTS.words["counters"] = QUERIES.words["counters"]

# Networks know a line by its number, so later ones go at the end.
FOLLOWS = events.add('{seat} follows the rule "{0}".', RULE)
