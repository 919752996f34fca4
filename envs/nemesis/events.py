"""The lines of the log."""

from meeplegym.envs.core.axes import Axis
from meeplegym.envs.core.events import NUMBER, SEAT, Events
from meeplegym.envs.nemesis import names
from meeplegym.envs.nemesis.actions import (
    ENGINE,
    EXIT,
    KIND,
    LETTER,
    POD,
    SPECIMEN,
    THING,
    WORLD,
    Act,
)
from meeplegym.envs.nemesis.tables import (
    ATTACKS,
    CARDS,
    CHARACTERS,
    COORDINATES,
    EVENTS,
    EXPLORATION,
    ITEMS,
    OBJECTIVES,
    PLACES,
    ROOMS,
    WEAKNESSES,
    WOUNDS,
)

CAUSES = (
    "nothing",
    "an attack",
    "a melee",
    "fire",
    "bleeding",
    "a mishap",
    "a Larva",
    "the airlock",
    "the jump",
    "the explosion",
    "the failed engines",
    "the wrong destination",
    "contamination",
)
FATE = Axis("fate", names.Fate, CAUSES)
ENDINGS = (
    "Time runs out and the ship jumps",
    "Nobody aboard is awake and the ship jumps",
    "The whole crew is dead",
    "The ship destroys itself",
    "Fire destroys the ship",
    "Malfunctions destroy the ship",
)
_END = Axis("end", names.End, ENDINGS)
_BELIEF = Axis("status", names.Belief)
_DECK = Axis("deck", names.Deck)
_ACT = Axis("act", Act)
_NOT = Axis("not", ("no", "yes"), ("not ", ""))

events = Events()
_add = events.add

NUMBERED = _add("{seat} is player number {0}.", NUMBER)
DEALT = _add("{seat} is dealt the objective {0}.", OBJECTIVES)
DRAFT_OFFER = _add("{seat} may draft the {0}.", CHARACTERS)
DRAFTS = _add("{seat} is the {0}.", CHARACTERS)
KEEPS_OBJECTIVE = _add("{seat} keeps {0}.", OBJECTIVES, veiled="{seat} keeps an objective.")
ROUND = _add("Round {0}: time {1}, {seat} goes first.", NUMBER, NUMBER)
PASSES = _add("{seat} passes.")
DRAWS = _add("{seat} draws {0}.", CARDS, veiled="{seat} draws a card.")
DRAWS_CONTAMINATION = _add("{seat} draws contamination.", veiled="{seat} draws a card.")
DISCARDS = _add("{seat} discards {0}.", CARDS)
DISCARDS_CONTAMINATION = _add("{seat} discards contamination.")
ACTS = _add("{seat} declares: {0}.", _ACT)
PLAYS = _add("{seat} plays {0}.", CARDS)
USES = _add("{seat} uses {0}.", ITEMS)
CANCELLED = _add("{seat}'s action is cancelled.")
REFUSES = _add("{seat} refuses.")
MOVES = _add("{seat} enters {0}.", PLACES)
EXPLORES = _add("{0} is the {1}, with the token {2}.", PLACES, ROOMS, EXPLORATION)
ROLLS_NOISE = _add("{seat} rolls for noise: {0}.", Axis("noise", names.Noise))
NOISE = _add("Noise at exit {1} of {0}.", PLACES, EXIT)
NOISE_AROUND = _add("Noise fills the exits of {0}.", PLACES)
DOOR = _add(
    "The door between {0} and {1} is {2}.",
    PLACES,
    PLACES,
    Axis("door", ("open", "closed", "destroyed")),
)
FIRE = _add("{0} is {1}on fire.", PLACES, _NOT)
MALFUNCTION = _add("{0} is {1}malfunctioning.", PLACES, _NOT)
SEALED = _add("{seat} starts the airlock procedure in {0}.", PLACES)
VENTED = _add("{0} is opened to space.", PLACES)
FINDS = _add("{seat} finds {0}.", ITEMS, _DECK, veiled="{seat} finds a {1} item.")
GAINS = _add("{seat} takes {0}.", ITEMS, _DECK, veiled="{seat} takes a {1} item.")
LOSES = _add("{seat} discards {0}.", ITEMS, _DECK, veiled="{seat} discards a {1} item.")
TAKES = _add("{seat} takes {0}.", THING)
DROPS = _add("{seat} drops {0}.", THING)
AMMO = _add("{seat}'s {0} has {1} ammo.", ITEMS, NUMBER)
BINDS = _add("{seat} binds two heavy items together.")
OFFERS_DEAL = _add("{seat} makes {0} an offer.", SEAT)
ACCEPTS = _add("{seat} accepts.")
ENCOUNTER = _add("{seat} has an encounter in {0}.", PLACES)
TOKEN = _add("The bag gives: {0} {1}.", Axis("token", names.Kind), NUMBER)
APPEARS = _add("{0} appears in {1}.", KIND, PLACES)
ADVANCES = _add("{0} moves from {1} to {2}.", KIND, PLACES, PLACES)
HIDES = _add("{0} leaves {1} and returns to the bag.", KIND, PLACES)
ROLLS_COMBAT = _add("{seat} rolls the combat die: {0}.", Axis("face", names.Face))
INJURED = _add("{0} in {1} has {2} injuries.", KIND, PLACES, NUMBER)
TOUGHNESS = _add("The check draws {0}, toughness {1}.", ATTACKS, NUMBER)
ARROW = _add("The check draws {0}, with the retreat arrow.", ATTACKS)
RETREATS = _add("{0} retreats by exit {1} ({2}).", KIND, EXIT, EVENTS)
KILLED = _add("{0} in {1} is killed.", KIND, PLACES)
EGGS_LOST = _add("Eggs destroyed in {0}: {1}.", PLACES, NUMBER)
EGGS = _add("The Nest has {0} eggs.", NUMBER)
ATTACKED = _add("{0} attacks {seat} with {1}.", KIND, ATTACKS)
MISSES = _add("{0} draws {1} and misses {seat}.", KIND, ATTACKS)
INFESTS = _add("A Larva attacks {seat}.")
LIGHT_WOUNDS = _add("{seat} has {0} light wounds.", NUMBER)
SERIOUS_WOUND = _add("{seat} suffers a serious wound: {0}.", WOUNDS)
DRESSED = _add("{seat}'s {0} wound is dressed.", WOUNDS)
HEALED = _add("{seat}'s {0} wound is healed.", WOUNDS)
CONTAMINATED = _add("{seat} gains a contamination card.")
SCANS = _add("{seat} scans a card: {0}infected.", _NOT)
LARVA = _add("{seat} is {0}carrying a Larva.", _NOT)
SLIMED = _add("{seat} is {0}slimed.", _NOT)
DIES = _add("{seat} dies of {0}.", FATE)
REVIVED = _add("{seat} is revived.")
EVENT = _add("Event: {0}.", EVENTS)
SEES_ENGINE = _add(
    "{seat} sees that engine {0} is {1}.", ENGINE, _BELIEF, veiled="{seat} looks at engine {0}."
)
SETS_ENGINE = _add(
    "{seat} leaves engine {0} {1}.", ENGINE, _BELIEF, veiled="{seat} works on engine {0}."
)
ENGINE_CHANGED = _add("Engine {0} has {1}changed.", ENGINE, _NOT)
SEES_COORDINATES = _add(
    "{seat} sees the coordinates {0}.", COORDINATES, veiled="{seat} looks at the coordinates."
)
SETS_COURSE = _add("{seat} moves the destination marker to {0}.", LETTER)
SEES_ROOM = _add("{seat} sees that {0} is the {1}.", PLACES, ROOMS, veiled="{seat} looks at {0}.")
SEES_TOKEN = _add(
    "The token in {0} is {1}.", PLACES, EXPLORATION, veiled="{seat} looks at the token in {0}."
)
SEES_EVENT = _add("{seat} sees the event {0}.", EVENTS, veiled="{seat} looks at the top event.")
BURIES_EVENT = _add("{seat} puts it under the deck.")
SEES_OBJECTIVE = _add(
    "{seat} sees that {0} holds {1}.",
    SEAT,
    OBJECTIVES,
    veiled="{seat} looks at an objective of {0}.",
)
SIGNALS = _add("{seat} sends the signal.")
REVEALS = _add("{seat} reveals the {0} weakness: {1}.", SPECIMEN, WEAKNESSES)
SELF_DESTRUCT = _add("Self-destruct is at {0}.", NUMBER)
SELF_DESTRUCT_OFF = _add("Self-destruct is cancelled.")
HATCH = _add("Pod {0} is {1}.", POD, Axis("hatch", names.Hatch))
BOARDS = _add("{seat} boards pod {0}.", POD)
LEAVES_POD = _add("{seat} is out of the pod.")
ESCAPES = _add("{seat} escapes.")
SLEEPS = _add("{seat} hibernates.")
ENDS = _add("{0}.", _END)
WORKING_ENGINES = _add("Working engines: {0}.", NUMBER)
ARRIVES = _add("The ship reaches {0}.", WORLD)
JUDGED = _add("{seat}'s objective, {0}, is {1}met.", OBJECTIVES, _NOT)
STATEMENTS = {
    names.Topic.ENGINE: _add("{seat} says that engine {0} is {1}.", ENGINE, _BELIEF),
    names.Topic.COORDINATES: _add("{seat} says that {0} leads to {1}.", LETTER, WORLD),
    names.Topic.ROOM: _add("{seat} says that {0} is the {1}.", PLACES, ROOMS),
    names.Topic.OBJECTIVE: _add("{seat} claims the objective {0}.", OBJECTIVES),
    names.Topic.INFECTED: _add("{seat} says: I am {0}infected.", _NOT),
    names.Topic.HEADING: _add("{seat} says: I am heading to {0}.", PLACES),
    names.Topic.REQUEST: _add("{seat} asks {0} to go to {1}.", SEAT, PLACES),
    names.Topic.WANT: _add("{seat} asks for {0}.", ITEMS),
    names.Topic.DISTRUST: _add("{seat} says: I distrust {0}.", SEAT),
    names.Topic.AGREE: _add("{seat} says: I do {0}agree.", _NOT),
}
