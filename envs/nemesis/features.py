"""The fields of an observation. Seats are counted clockwise from the observer."""

from enum import IntEnum, auto
from functools import partial

from meeplegym.envs.core.axes import Axis
from meeplegym.envs.core.features import Features
from meeplegym.envs.nemesis.actions import (
    DECK,
    ENGINE,
    EXIT,
    KIND,
    LETTER,
    MODE,
    POD,
    SPECIMEN,
    THING,
    TOPIC,
    WORLD,
)
from meeplegym.envs.nemesis.actions import SEAT_OFFSET as WHO
from meeplegym.envs.nemesis.names import MAX_PLAYERS, Colour, Face, Role
from meeplegym.envs.nemesis.released import RELEASED
from meeplegym.envs.nemesis.ship_vocabulary import Goal
from meeplegym.envs.nemesis.state import Op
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
)
from meeplegym.envs.nemesis.validation import corridors
from meeplegym.envs.nemesis.vocabulary import Verb

features = Features()
_add = features.add


def _axis(name: str, labels: str) -> Axis:
    return Axis(name, labels.split())


_QUESTION = RELEASED.span("question", Op.DRAFT, Op.DETAIL)
_OTHER = Axis("other", [f"next_{k}" for k in range(1, MAX_PLAYERS)])
_LANDMARKS = "cockpit comms laboratory surgery armory generator unexplored items"
LANDMARK_ROLES = RELEASED.members(Role)[1:]
_FINDABLE = Axis("landmark", [*LANDMARK_ROLES, *_LANDMARKS.split()])
LANDMARK_VERBS = (
    Verb.SET_DESTINATION,
    Verb.SIGNAL,
    Verb.ANALYSE,
    Verb.PURGE,
    Verb.RELOAD,
    Verb.SELF_DESTRUCT,
)
ROLES = len(LANDMARK_ROLES)
LANDMARKS = ROLES + len(LANDMARK_VERBS) + 2
FAR = 8
WORD_NUMBERS = RELEASED.numbers(Verb)


class Mark(IntEnum):
    EXPLORED = 0
    FIRE = auto()
    MALFUNCTION = auto()
    ITEMS = auto()
    NOISE = auto()
    CLOSED_DOORS = auto()
    YOU = auto()
    OTHERS = auto()
    INTRUDERS = auto()
    OBJECTS = auto()
    DISTANCE = auto()


class Way(IntEnum):
    NOISE = 0
    CLOSED = auto()
    DESTROYED = auto()
    VENTS = auto()
    UNEXPLORED = auto()
    FIRE = auto()
    MALFUNCTION = auto()
    ITEMS = auto()
    OTHERS = auto()
    INTRUDERS = auto()
    NOISE_BEYOND = auto()


class Mate(IntEnum):
    ACTIVE = 0
    WAITING = auto()
    ASLEEP = auto()
    ESCAPED = auto()
    DEAD = auto()
    FIRST_PLAYER = auto()
    TURN = auto()
    PASSED = auto()
    HAND = auto()
    DECK = auto()
    LIGHT_WOUNDS = auto()
    WOUNDS = auto()
    DRESSED = auto()
    LARVA = auto()
    SLIMED = auto()
    SIGNAL = auto()
    CONTAMINATION = auto()
    INFECTED = auto()
    AMMO = auto()
    ITEMS = auto()
    OBJECTS = auto()
    IN_COMBAT = auto()
    WITH_YOU = auto()
    DISTANCE = auto()
    SAW_COORDINATES = auto()
    SET_COURSE = auto()


class Ship(IntEnum):
    TIME = 0
    CAN_HIBERNATE = auto()
    SELF_DESTRUCT = auto()
    NO_RETURN = auto()
    FIRES = auto()
    MALFUNCTIONS = auto()
    NEST_EGGS = auto()
    QUEEN_DEAD = auto()
    VENT_NOISE = auto()
    AIRLOCK = auto()
    AIRLOCK_HERE = auto()
    SLEEPERS = auto()
    COOP = auto()
    OFFICIAL = auto()


class Own(IntEnum):
    ACTIONS_LEFT = 0
    STATEMENTS_LEFT = auto()
    ACTION_CARDS = auto()
    CONTAMINATION_IN_HAND = auto()
    CONTAMINATION_DISCARDED = auto()
    FREE_SLOTS = auto()
    OBJECTIVE_CHOSEN = auto()
    AUTOLOADER = auto()


_SIDE = _axis("side", "given asked")

PROMPT = _add("prompt", "What you are being asked.", _QUESTION)
PROMPT_WORD = _add(
    "prompt_word",
    "The word that a question, or an interruptible action, is about.",
    RELEASED.axis("word", Verb),
)
PROMPT_MODES = _add(
    "prompt_modes",
    "The first word of each alternative, as a fraction of the vocabulary.",
    MODE,
    scale=len(RELEASED.members(Verb)),
)
PROMPT_COUNT = _add("prompt_count", "Cards owed or to be drawn, or offers left.", scale=5)
PROMPT_SEAT = _add("prompt_seat", "The other player whom the question concerns.", _OTHER)
PROMPT_EXIT = _add("prompt_exit", "The exit announced, proposed or rolled.", EXIT)
PROMPT_PLACE = _add("prompt_place", "The place that the question concerns.", PLACES)
PROMPT_FACE = _add("prompt_face", "The combat die's face.", RELEASED.axis("face", Face))
PROMPT_ATTACK = _add("prompt_attack", "The attack card that is about to hit.", ATTACKS)
PROMPT_TOPIC = _add("prompt_topic", "What you are talking about.", TOPIC)
PROMPT_CANCELLED = _add("prompt_cancelled", "The action stands cancelled unless you interrupt.")
PROMPT_ITEM = _add(
    "prompt_item", "The item being used or fired; in a trade, 1 offered and -1 asked.", ITEMS
)
PROMPT_OBJECT = _add("prompt_object", "An object offered or asked in a trade.", _SIDE, SPECIMEN)
SHIP = _add("ship", "Tracks, counts and options, each as a fraction.", RELEASED.axis("fact", Ship))
YOU = _add("you", "Your turn, hand and hands, each as a fraction.", RELEASED.axis("fact", Own))
CREW = _add(
    "crew",
    "Each character's public state, as flags and fractions.",
    WHO,
    RELEASED.axis("fact", Mate),
)
CAST = _add("character", "Who plays which character.", WHO, CHARACTERS)
NUMBERS = _add("number", "Player numbers.", WHO, scale=MAX_PLAYERS)
HAND = _add("hand", "Copies in your hand.", CARDS, scale=2)
DISCARDED = _add("discards", "Copies in your discard pile.", CARDS, scale=2)
OWNED = _add("items", "Copies that you own; -0.5 for an inactive quest item.", ITEMS, scale=2)
SHOWN = _add("others_items", "Copies that you know others to own.", ITEMS, scale=2)
CARRIED = _add("carrying", "Objects in your hands.", THING)
WOUNDED = _add("wounds", "Your serious wounds that are not dressed.", WOUNDS)
OBJECTIVE = _add("objective", "Your objectives; in co-op, everyone's.", OBJECTIVES)
ASKED_OF_YOU = _add(
    "goals",
    "The words of those objectives: 0.5 open, 1 met now.",
    RELEASED.axis("goal", Goal),
)
QUARRY = _add("quarry", "A player whom your objective wants dead.", WHO)
THEIR_OBJECTIVES = _add(
    "others_objectives", "Another's objective: 1 seen, 0.5 claimed.", OBJECTIVES
)
HERE = _add("room", "The room that you are in.", ROOMS)
HERE_COLOUR = _add("room_colour", "Its colour.", RELEASED.axis("colour", Colour))
HERE_MARKS = _add("room_marks", "Its markers.", _axis("mark", "fire malfunction items computer"))
HERE_OBJECTS = _add("room_objects", "The objects that lie in it.", THING)
FOES = _add("foes", "Intruders in it.", KIND, scale=3)
INJURIES = _add("foe_injuries", "The most injuries on one of each kind in it.", KIND, scale=8)
WAYS = _add("exits", "Each exit, and the room beyond it.", EXIT, RELEASED.axis("fact", Way))
NEARNESS = _add("nearness", "How near each known landmark is: 1 here, 0 unknown.", _FINDABLE)
TOWARDS = _add("towards", "The exit starts a shortest way to the landmark.", _FINDABLE, EXIT)
MAP = _add("map", "Each place, as flags and fractions.", PLACES, RELEASED.axis("mark", Mark))
FOUND_AT = _add("room_nearness", "How near each room is, if you have seen it.", ROOMS)
BAG = _add("bag", "Tokens in the bag.", KIND, scale=10)
ROAMING = _add("figures", "Intruders on the map.", KIND, scale=4)
ENGINE_BELIEF = _add("engines", "What you saw: 1 working, -1 damaged, halved if stale.", ENGINE)
ENGINE_HANDLED = _add("engines_handled", "Someone has repaired or broken it.", ENGINE)
ENGINE_CLAIMS = _add(
    "engine_claims", "What each player last said: 1 working, -1 damaged.", WHO, ENGINE
)
MARKER = _add("destination", "The destination marker.", LETTER)
CHART = _add("coordinates", "The coordinates card, if you have seen it.", LETTER, WORLD)
BOUND_FOR = _add("bound_for", "Where the marker leads, if you know.", WORLD)
CHART_CLAIMS = _add(
    "coordinates_claims", "How many others say that a letter leads there.", LETTER, WORLD, scale=2
)
SAID = _add(
    "last_topic", "What each other player last talked about; -1 for a denial.", _OTHER, TOPIC
)
SAID_PLACE = _add("named_places", "Places in the others' last statements.", PLACES)
SAID_ROOM = _add("named_rooms", "Rooms in the others' last statements.", ROOMS)
SAID_ITEM = _add("wanted_items", "Items in the others' last statements.", ITEMS)
SAID_SEAT = _add("named_players", "Players in the others' last statements.", WHO)
POD_STATE = _add("pods", "Each escape pod.", POD, _axis("fact", "locked unlocked section_b crew"))
FLAWS_KNOWN = _add("weaknesses", "Revealed weaknesses.", WEAKNESSES)
SLOTS_KNOWN = _add("analysed", "Their slots.", SPECIMEN)
EVENTS_LEFT = _add("events_left", "Copies in the event deck.", EVENTS)
NEXT_EVENT = _add("next_event", "The top event, if you have seen it.", EVENTS)
ATTACKS_LEFT = _add("attacks_left", "Copies in the attack deck.", ATTACKS, scale=4)


class Work(IntEnum):
    LOOKED = 0
    UP_TO_DATE = auto()
    WORKED = auto()
    WORKED_LAST = auto()
    CHANGED = auto()


class Spot(IntEnum):
    ROOM = 0
    TOKEN = auto()
    LARGEST_INTRUDER = auto()
    INJURIES = auto()
    SPECIMENS = auto()


class Extra(IntEnum):
    POD = 0
    CONTAMINATION_DISCARDED = auto()
    UNSCANNED = auto()
    SAW_NEXT_EVENT = auto()
    SAW_YOUR_OBJECTIVE = auto()
    FIRST_OBJECTIVE = auto()
    SECOND_OBJECTIVE = auto()
    INTERRUPTED = auto()
    REFUSED = auto()
    OBJECTS = auto()
    SUBJECT = auto()
    DETAIL = auto()


class Errand(IntEnum):
    # The steps of an objective
    SIGNAL = 0
    PICK_UP = auto()
    TAKE_EGG = auto()
    ANALYSE = auto()
    DELIVER = auto()
    CHART = auto()
    HOARD = auto()
    # Those that have an alternative or a right moment
    RAZE = auto()
    SCUTTLE = auto()
    # Getting out alive
    ENGINES = auto()
    COURSE = auto()
    SURGERY = auto()
    HIBERNATE = auto()
    BOARD = auto()
    LOCKED_POD = auto()
    # Several at once. Yours are those that nobody who could do them is nearer to
    ANY_STEP = auto()
    YOUR_STEP = auto()
    YOUR_CHORE = auto()


class Bearing(IntEnum):
    OPEN = 0
    SOUGHT = auto()
    HERE = auto()
    DISTANCE = auto()


class Outlook(IntEnum):
    ENGINES_IN_DOUBT = 0
    ON_COURSE = auto()
    OFF_COURSE = auto()
    COURSE_SEEN_BY_ANOTHER = auto()
    FINAL_SCAN_RISK = auto()
    HURRY = auto()
    TEAMMATE_OUT = auto()


TOUGHEST = 7
_CORRIDOR = Axis("corridor", lambda pack: [f"{a + 1}_{b + 1}" for a, b in corridors(pack)])
_full = partial(features.add, full=True)

ENGINE_WORK = _full(
    "engine_work",
    "Who has looked at each engine, has seen it since another's work, has worked on it, did so "
    "last, or owned to changing it.",
    WHO,
    ENGINE,
    Axis("fact", Work),
)
LETTERS_CHOSEN = _full("letters_chosen", "Where each player has put the marker.", WHO, LETTER)
WORLD_CLAIMS = _full(
    "world_claims", "Where each player says that a letter leads, from 1.", WHO, LETTER, scale=4
)
WHEREABOUTS = _full(
    "whereabouts", "1 where each character is; -1 at unexplored rooms it has seen.", WHO, PLACES
)
SPOTS = _full(
    "places",
    "The room and the unturned token, if you have seen them, as fractions of their tables; the "
    "largest intruder; all injuries; the set of kinds of object.",
    PLACES,
    Axis("fact", Spot),
)
CORRIDOR_NOISE = _full("corridor_noise", "Noise between two places.", _CORRIDOR)
CORRIDOR_DOORS = _full("corridor_doors", "1 for a closed door, -1 for a destroyed one.", _CORRIDOR)
EXTRAS = _full(
    "crew_memory",
    "More of each character. Sets, objectives that you know and the parts of its last statement "
    "are fractions.",
    WHO,
    Axis("fact", Extra),
)
CREW_WOUNDS = _full("crew_wounds", "1 for a serious wound, -1 if dressed.", WHO, WOUNDS)
ITEM_BACKS = _full("item_backs", "Face-down items that you do not know.", _OTHER, DECK, scale=4)
THEIR_ITEMS = _full(
    "items_by_player", "As `items`, for what you know each other to own.", _OTHER, ITEMS, scale=2
)
THEIR_DISCARDS = _full("discards_by_player", "Copies in each discard pile.", _OTHER, CARDS, scale=2)
ITEMS_GONE = _full(
    "items_gone", "Copies known to be discarded, lost, under their deck or crafted.", ITEMS, scale=4
)
DECK_SIZES = _full("item_decks", "Cards in each item deck.", DECK, scale=32)
TOUGHNESS_LEFT = _full(
    "toughness_left",
    "Cards in the attack deck, by toughness.",
    Axis("toughness", ("arrow", *range(1, TOUGHEST), "more")),
    scale=6,
)
KNOWN_EVENTS = _full("event_depth", "How near the top an event is that you have seen.", EVENTS)
INFECTION_ODDS = _full("infection_odds", "The chance that an unscanned card is infected.")
ON_OFFER = _full("draft", "The characters on offer in the draft.", CHARACTERS)
_ERRAND = Axis("errand", Errand)
ERRANDS = _full(
    "errands",
    "What is left to do for your objectives and your way out: open, or sought while its room is "
    "not found; whether you are there; how far it is, with doors, fire and intruders counted.",
    _ERRAND,
    Axis("fact", Bearing),
)
ERRAND_WAYS = _full("errand_ways", "The exit starts an easiest way to the errand.", _ERRAND, EXIT)
WANTED = _full("wanted", "Your objectives need the object: 1 to fetch, 0.5 to keep.", THING)
GOOD_LETTERS = _full("good_letters", "You know that it leads where you want to go.", LETTER)
OUTLOOK = _full(
    "outlook",
    "What you know of the engines, the course, your final scan and the rounds left.",
    Axis("fact", Outlook),
)
