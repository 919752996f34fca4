"""The lines of the log."""

from collections.abc import Iterable

from meeplegym.envs.core.axes import Axis
from meeplegym.envs.core.common_words import CommonWords
from meeplegym.envs.core.events import NUMBER, SEAT, Events
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.printer import in_words
from meeplegym.envs.core.wording import capitalised, counted, joined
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
    EVENTS,
    ITEMS,
    OBJECTIVES,
    PLACES,
    ROOMS,
    WEAKNESSES,
    WOUNDS,
    EventRow,
)
from meeplegym.envs.nemesis.vocabulary import EFFECTS, QUERIES, Query, Verb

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
BASIC_ACTIONS = {
    Act.MOVE: "a Move",
    Act.CAREFUL_MOVE: "a Careful Move",
    Act.SHOOT: "a shot",
    Act.MELEE: "a melee attack",
    Act.PICK_UP: "a Pick Up",
    Act.TRADE: "a Trade",
    Act.CRAFT: "a Craft",
    Act.ACTIVATE: "the activation of a quest item",
    Act.ROOM_ACTION: "the room's action",
}
_ACT = Axis("act", Act, [BASIC_ACTIONS.get(act, "") for act in Act])
_NOW = Axis("now", ("no", "yes"), ("no longer", "now"))
_NOT = Axis("not", ("no", "yes"), ("not ", ""))
FACES = (
    "blank",
    "small (1 injury to a Larva or Creeper)",
    "medium (1 injury to anything up to an Adult)",
    "hit",
    "double",
)
FINDS_SHOWN = ("a malfunction", "a closing door", "fire", "silence", "slime", "danger")
_FIND = Axis("find", names.Find, FINDS_SHOWN)
_KINDS = ("a Larva", "a Creeper", "an Adult", "a Breeder", "a Queen")
_PLURALS = ("Larvae", "Creepers", "Adults", "Breeders", "Queens")
_A_KIND = Axis("intruder", _KINDS)
_DEVELOPMENTS = (
    "a Larva token, which an Adult token replaces",
    "a Creeper token, which a Breeder token replaces",
    "an Adult token, so everyone who is not in combat rolls for noise",
    "a Breeder token, so everyone who is not in combat rolls for noise",
    "the Queen's token: she attacks whoever is in the Nest, or else lays an egg",
    "the blank token, so an Adult token joins it",
)


def _count(one: str, many: str = "") -> Axis:
    numbers = range(names.MAX_COUNT + 1)
    return Axis(one, numbers, [counted(number, one, many) for number in numbers])


def the(room: str) -> str:
    """As in "the Armory", but "Engine 2"."""
    return room if len(room.split()[-1]) == 1 else f"the {room}"


def _spots(pack: Pack) -> list[str]:
    rooms = [the(row.name) for row in pack[ROOMS]]
    return [*rooms, *[""] * (names.MAX_ROOMS - len(rooms)), *PLACES.words(pack)]


def kinds_text(kinds: Iterable[names.Kind]) -> str:
    return joined(_PLURALS[kind] for kind in kinds if kind != names.Kind.BLANK)


def event_text(row: EventRow, pack: Pack) -> str:
    movers = kinds_text(row.movers)
    moves = f"{movers} that are not in combat move through exit {row.exit}. " if movers else ""
    return moves + in_words(row.effect, pack)


_SPOT = Axis("place", _spots, _spots)
"""Indexed by `state.called(place)`."""
_EVENT_TEXT = Axis(
    "text", EVENTS.labels, lambda pack: [event_text(row, pack) for row in pack[EVENTS]]
)
_ITEMS, _EGGS, _ROUNDS, _LIGHT = map(_count, ("item", "egg", "round", "light wound"))

events = Events()
_add = events.add

NUMBERED = _add("The player number {0} is dealt to {seat}.", NUMBER)
DEALT = _add("{seat} is dealt the objective {0}.", OBJECTIVES)
DRAFT_OFFER = _add("{seat} may draft the {0}.", CHARACTERS)
DRAFTS = _add("The {0} is drafted, and is now called {seat}.", CHARACTERS)
KEEPS_OBJECTIVE = _add("{seat} keeps {0}.", OBJECTIVES, veiled="{seat} keeps an objective.")
ROUND = _add("Round {0}, with {1} until the jump. {seat} goes first.", NUMBER, _ROUNDS)
PASSES = _add("{seat} passes.")
DRAWS = _add("{seat} draws {0}.", CARDS, veiled="{seat} draws a card.")
DRAWS_CONTAMINATION = _add("{seat} draws contamination.", veiled="{seat} draws a card.")
DISCARDS = _add("{seat} discards {0}.", CARDS)
DISCARDS_CONTAMINATION = _add("{seat} discards contamination.")
ACTS = _add("{seat} declares {0}.", _ACT)
PLAYS = _add("{seat} plays {0}.", CARDS)
USES = _add("{seat} uses {0}.", ITEMS)
CANCELLED = _add("{seat}'s action is cancelled.")
REFUSES = _add("{seat} refuses.")
FLEES = _add("{seat} is leaving combat, so each intruder in the room attacks.")
MOVES = _add("{seat} enters {0}.", _SPOT)
EXPLORES = _add("{0} is {1}, with {2} to find. Its token shows {3}.", PLACES, _SPOT, _ITEMS, _FIND)
ROLLS_NOISE = _add("{seat} rolls for noise: {0}.", Axis("noise", names.Noise))
SLIME_BETRAYS = _add("{seat} is slimed, so silence counts as danger.")
NOISE = _add("Noise appears at exit {1} of {0}.", _SPOT, EXIT)
NOISE_AGAIN = _add("There is noise at exit {1} of {0} already.", _SPOT, EXIT)
NOISE_AROUND = _add("Noise fills the exits of {0}.", _SPOT)
DOOR = _add(
    "The door between {0} and {1} {2}.",
    _SPOT,
    _SPOT,
    Axis("door", ("opens", "closes", "is destroyed")),
)
FIRE = _add("Fire breaks out in {0}.", _SPOT)
FIRE_OUT = _add("The fire in {0} is out.", _SPOT)
MALFUNCTION = _add("A malfunction disables {0}.", _SPOT)
REPAIRS = _add("{seat} clears the malfunction in {0}.", _SPOT)
SEALED = _add("{seat} seals {0}: all in it die if it is still sealed when all have passed.", _SPOT)
VENTED = _add("The airlock opens {0} to space.", _SPOT)
FINDS = _add("{seat} finds {0}.", ITEMS, _DECK, veiled="{seat} finds a {1} item.")
GAINS = _add("{seat} takes {0}.", ITEMS, _DECK, veiled="{seat} takes a {1} item.")
LOSES = _add("{seat} discards {0}.", ITEMS, _DECK, veiled="{seat} discards a {1} item.")
TAKES = _add("{seat} takes {0}.", THING)
DROPS = _add("{seat} drops {0}.", THING)
AMMO = _add("{seat}'s {0} has {1} ammo.", ITEMS, NUMBER)
BINDS = _add("{seat} binds two heavy items together.")
OFFERS_DEAL = _add("{seat} makes {0} an offer.", SEAT)
ACCEPTS = _add("{seat} accepts.")
ENCOUNTER = _add("{seat} has an encounter in {0}.", _SPOT)
TOKEN = _add("The bag gives {0} token with the surprise number {1}.", _A_KIND, NUMBER)
BLANK_TOKEN = _add("The bag gives the blank token, so no intruder comes.")
DEVELOPS = _add("The bag develops. It gives {0}.", Axis("token", names.Kind, _DEVELOPMENTS))
SURPRISED = _add("{seat} does not hold {0}, and is taken by surprise.", _count("card"))
APPEARS = _add("{0} appears in {1}.", Axis("intruder", list(map(capitalised, _KINDS))), _SPOT)
ADVANCES = _add("The {0} in {1} moves to {2}.", KIND, _SPOT, _SPOT)
HIDES = _add("The {0} in {1} slips away, and returns to the bag.", KIND, _SPOT)
ROLLS_COMBAT = _add("{seat} rolls the combat die: {0}.", Axis("face", names.Face, FACES))
NO_HIT = _add("{seat} misses.")
INJURED = _add("The {0} in {1} now has {2}.", KIND, _SPOT, _count("injury", "injuries"))
TOUGHNESS = _add("The check draws {0}, for a toughness of {1}.", ATTACKS, NUMBER)
ARROW = _add("The check draws {0}, with the retreat arrow.", ATTACKS)
RETREATS = _add("The {0} retreats by exit {1}, the exit on the event {2}.", KIND, EXIT, EVENTS)
KILLED = _add("The {0} in {1} is killed.", KIND, _SPOT)
SCORCHES = _add("The fire injures every intruder in a burning room.")
EGGS_LOST = _add("The intruders lose {1} in {0}.", _SPOT, _EGGS)
EGGS = _add("The Nest has {0}.", _EGGS)
ATTACKED = _add("The {0} attacks {seat} with {1}.", KIND, ATTACKS)
MISSES = _add("The {0} draws {1} and misses {seat}.", KIND, ATTACKS)
INFESTS = _add("A Larva attacks {seat}.")
LIGHT_WOUND = _add("{seat} suffers a light wound from {0}, and now has {1}.", FATE, NUMBER)
LAST_LIGHT_WOUND = _add(
    "{seat} suffers a light wound from {0}: with the others it is serious.", FATE
)
LIGHT_WOUNDS = _add("{seat} heals, and has {0}.", _LIGHT)
SERIOUS_WOUND = _add("{seat} suffers a serious wound from {1}: {0}.", WOUNDS, FATE)
DRESSED = _add("{seat}'s {0} wound is dressed.", WOUNDS)
HEALED = _add("{seat}'s {0} wound is healed.", WOUNDS)
CONTAMINATED = _add("{seat} gains a contamination card.")
SCANS = _add("{seat} scans a card: {0}infected.", _NOT)
LARVA = _add("{seat} is {0} carrying a Larva.", _NOW)
SLIMED = _add("{seat} is {0} slimed.", _NOW)
DIES = _add("{seat} dies of {0}.", FATE)
REVIVED = _add("{seat} is revived.")
EVENT = _add("Event: {0}. {1}", EVENTS, _EVENT_TEXT)
SEES_ENGINE = _add(
    "{seat} sees that engine {0} is {1}.", ENGINE, _BELIEF, veiled="{seat} looks at engine {0}."
)
SETS_ENGINE = _add(
    "{seat} leaves engine {0} {1}.", ENGINE, _BELIEF, veiled="{seat} works on engine {0}."
)
ENGINE_CHANGED = _add("Engine {0} has {1}changed.", ENGINE, _NOT)
SEES_COORDINATES = _add(
    "{seat} sees the coordinates: A leads to {0}, B to {1}, C to {2} and D to {3}.",
    *[WORLD] * names.LETTERS,
    veiled="{seat} looks at the coordinates.",
)
SETS_COURSE = _add("{seat} moves the destination marker to {0}.", LETTER)
SEES_ROOM = _add("{seat} sees that {0} is {1}.", PLACES, _SPOT, veiled="{seat} looks at {0}.")
SEES_TOKEN = _add(
    "The token in {0} shows {1} and {2}.",
    PLACES,
    _FIND,
    _ITEMS,
    veiled="{seat} looks at the token in {0}.",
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
SELF_DESTRUCT = _add("Self-destruct is running: the ship explodes in {0}.", _ROUNDS)
SELF_DESTRUCT_OFF = _add("Self-destruct is cancelled.")
HATCH = _add("Pod {0} is {1}.", POD, Axis("hatch", names.Hatch))
DISTURBED = _add("An intruder has come, so {seat}'s attempt to leave fails.")
BOARDS = _add("{seat} boards pod {0}.", POD)
LEAVES_POD = _add("{seat} is out of the pod.")
ESCAPES = _add("{seat} escapes.")
SLEEPS = _add("{seat} hibernates.")
ENDS = _add("{0}.", _END)
WORKING_ENGINES = _add("The ship has {0}, and needs {1}.", _count("working engine"), NUMBER)
ARRIVES = _add("The ship reaches {0}.", WORLD)
FINAL_SCAN = _add("{seat} is infected and draws {0}: any contamination kills.", _count("card"))
JUDGED = _add("{seat}'s objective, {0}, is {1}met.", OBJECTIVES, _NOT)
STATEMENTS = {
    names.Topic.ENGINE: _add("{seat} says that engine {0} is {1}.", ENGINE, _BELIEF),
    names.Topic.COORDINATES: _add("{seat} says that {0} leads to {1}.", LETTER, WORLD),
    names.Topic.ROOM: _add("{seat} says that {0} is {1}.", PLACES, _SPOT),
    names.Topic.OBJECTIVE: _add("{seat} claims the objective {0}.", OBJECTIVES),
    names.Topic.INFECTED: _add("{seat} says: I am {0}infected.", _NOT),
    names.Topic.HEADING: _add("{seat} says: I am heading to {0}.", PLACES),
    names.Topic.REQUEST: _add("{seat} asks {0} to go to {1}.", SEAT, PLACES),
    names.Topic.WANT: _add("{seat} asks for {0}.", ITEMS),
    names.Topic.DISTRUST: _add("{seat} says: I distrust {0}.", SEAT),
    names.Topic.AGREE: _add("{seat} says: I do {0}agree.", _NOT),
}
COMMON = CommonWords(Verb, Query, events)
COMMON.declare(EFFECTS, QUERIES)
