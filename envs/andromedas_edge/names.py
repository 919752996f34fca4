"""The rulebook's terms, and the sizes that bound a pack."""

from enum import IntEnum, auto

from meeplegym.envs.core.bits import Bits, set_of
from meeplegym.envs.core.seats import Seat

MAX_PLAYERS = 5
MAX_CARDS, MAX_TACTICS_DECK, MAX_EXOTECH_DECK, MAX_HAND, MAX_IN_PLAY = 200, 208, 48, 40, 24
MAX_MODULES, MAX_MODULE_DECK, MARKET_SLOTS, MAX_CARRIED = 224, 56, 3, 8
MAX_MOON_FACES, MAX_MOON_SUPPLY, MAX_MOONS_HELD = 64, 18, 6
MAX_EVENTS, MAX_EVENT_DECK, MAX_TRACK = 64, 24, 24
MAX_SET = 62
"""Tables whose rows are kept as the bits of one number."""
MAX_STOCK, MAX_BONUS, MAX_SCORE = 60, 9, 9999
MAX_HOOKS, ABILITY_ACTIONS = 48, 6
DIE_FACES = 6
MAX_UNITY_RULES = 64


class Resource(IntEnum):
    ENERGY = 0
    TITANIUM = auto()
    ICE = auto()
    NANOCARBON = auto()
    CREDIT = auto()
    CARD = auto()
    ANY = auto()


STOCKED = 5
"""The resources before CARD, which are counted and not held as cards."""
RESOURCES = 6
EVERY_RESOURCE = (1 << RESOURCES) - 1


class Track(IntEnum):
    """Also a planet's or development's type. The first four are the rows of modules."""

    SCIENCE = 0
    INDUSTRY = auto()
    COMMERCE = auto()
    CIVILIZATION = auto()
    SUPREMACY = auto()


TRACKS, ROWS = 5, 4
EVERY_TRACK, EVERY_ROW = (1 << TRACKS) - 1, (1 << ROWS) - 1
NEBULA_MOONS = TRACKS
"""The supply of moons that follows those of the five types of planet."""


class Hull(IntEnum):
    TRANSPORT = 0
    FIGHTER = auto()
    SCIENCE_VESSEL = auto()
    HEAVY_CRUISER = auto()
    RAIDER = auto()


class Ships(Bits):
    """A set of one player's ships."""


HULLS, BUILT_HULLS = 5, 4
# A player's ships are numbered: six transports, one of each other hull, a commandeered raider.
SHIPS, FIGHTER, SCIENCE_VESSEL, HEAVY_CRUISER, COMMANDEERED = 10, 6, 7, 8, 9
HULL_OF = (0, 0, 0, 0, 0, 0, 1, 2, 3, 4)
SHIPS_OF = tuple(Ships(set_of(s for s in range(SHIPS) if HULL_OF[s] == hull)) for hull in Hull)
TRANSPORTS, EVERY_SHIP, NO_SHIPS = SHIPS_OF[Hull.TRANSPORT], Ships.below(SHIPS), Ships(0)

REGIONS = 34
# A ship's place is a region or one of these.
BAY, SCRAPYARD, BARGE, ON_MODULE, SUPPLY, GONE = range(REGIONS, REGIONS + 6)
PLACES = GONE + 1


class Keyword(IntEnum):
    VOYAGE = 0
    ATTACK = auto()
    JUMP = auto()
    FREE_JUMP = auto()
    ESCORT = auto()
    SALVAGE = auto()
    REBUILD = auto()
    HARVEST = auto()
    DREDGE = auto()


class Kind(IntEnum):
    """What lies on a space of the map."""

    EMPTY = 0
    NEBULA = auto()
    PLANET = auto()
    BASE = auto()
    QUASAR = auto()
    VORTEX = auto()
    NETHERVOID = auto()
    STAR = auto()
    SHRINE = auto()
    SWAMP = auto()


class Rank(IntEnum):
    """A raider's class."""

    S = 0
    A = auto()
    B = auto()
    C = auto()
    D = auto()


RANKS, SWARM, FIGURES = 5, 4, 8
RANK_OF = (0, 0, 0, 0, 1, 2, 3, 4)
FIGURE_OF = (0, 4, 5, 6, 7)
CONTROLLED = -2
"""The place of a raider's figure while it is a player's ship."""
RAIDER_SIDE, SIDES = Seat(MAX_PLAYERS), MAX_PLAYERS + 1


class Power(IntEnum):
    """A raider's ability. Every raider of class S also swarms."""

    NONE = 0
    ENERGY_DRAIN = auto()
    SMUGGLED_COMPONENTS = auto()
    ABDUCTION = auto()
    DEVASTATING_STRIKE = auto()
    TENTACLES = auto()
    FREEZE = auto()
    BARRAGE = auto()
    IONIC_DISRUPTION = auto()
    HORNET_STING = auto()
    HIVE = auto()
    HOP = auto()
    OMNISCIENCE = auto()
    PREDICTABLE = auto()
    SHADOW_WARP = auto()


class Start(IntEnum):
    NEBULA = 0
    PLANET = auto()
    BASE = auto()
    NETHERVOID = auto()


class Timing(IntEnum):
    """When a tactics card may be played."""

    OWN_TURN = 0
    ANY_TURN = auto()
    LAUNCH = auto()
    RETURN = auto()
    STRIKE = auto()
    ESCALATION = auto()
    DIPLOMACY = auto()
    PREPARATIONS = auto()
    AFTER_ROLL = auto()
    DEFEAT = auto()
    RAIDERS_WIN = auto()
    DAMAGE = auto()
    EVENT_SCORING = auto()
    OWN_STEP = auto()
    RIVAL_STEP = auto()
    MOVEMENT = auto()


class CardKind(IntEnum):
    ACTION = 0
    EVENT = auto()
    SUSTAIN = auto()
    PERMANENT = auto()


class Slot(IntEnum):
    NONE = 0
    INPUT = auto()
    OUTPUT = auto()


class EventDeck(IntEnum):
    DAWN = 0
    TWILIGHT = auto()
    PERSISTENCE_OF_MEMORY = auto()


class TokenPile(IntEnum):
    FIRST_PILE = 0
    SECOND_PILE = auto()
    OBSERVATORY_PILE = auto()
    BOX = auto()


TOKEN_PILES, SUPREMACY_SPACES = 4, 3


class Expansion(IntEnum):
    """The parts of the game that the `genesis` option switches on."""

    BASE = 0
    EXOTECH = auto()
    NEW_RAIDERS = auto()
    COMMANDEERING = auto()
    NEW_FACTIONS = auto()
    NEW_DEVELOPMENTS = auto()
    PERSISTENCE_OF_MEMORY = auto()
    INNOVATION_HUB = auto()
    CORRUPTED_STARS = auto()
    SHRINES = auto()
    COSMIC_SWAMP = auto()
    COSMIC_DEBRIS = auto()
    SWAMP_LURKER = auto()
    QUASARS = auto()
    VORTEXES = auto()
    NETHERVOID = auto()
    DESTINY = auto()


class Perk(IntEnum):
    """A lasting change to the rules for one player. Each is also a word of the scripts."""

    RANGE = 0
    DICE = auto()
    TARGETING = auto()
    DICE_PER_SHIP = auto()
    TARGETING_PER_SHIP = auto()
    VOYAGE = auto()
    ATTACK = auto()
    REINFORCE = auto()
    IMMUNITY = auto()
    DOUBLE_OPERATIONS = auto()
    NO_OPERATIONS = auto()
    HAND_LIMIT = auto()
    VAULT = auto()
    CARDS_AS_CREDITS = auto()
    WILD_NANOCARBON = auto()
    SHIP_DISCOUNT = auto()
    MODULE_DISCOUNT = auto()
    OPEN_FIELDS = auto()
    LOOSE_ENERGY = auto()
    LEADER_ENERGY = auto()
    BUILD_TO_BARGE = auto()
    TOLERANCE = auto()
    FORESIGHT = auto()
    RECALL = auto()


PERKS = len(Perk)


class Until(IntEnum):
    GAME_END = 0
    NEXT_EVENT = auto()
    NEXT_RETURN = auto()
    TURN_END = auto()
    BATTLE_END = auto()
    LAUNCH_END = auto()


MAX_BOOSTS = PERKS * len(Until) + 1
"""So many that two of them are always alike, and can be merged."""


class Trigger(IntEnum):
    """What sets off a standing ability. The first two are used by choice, as free actions."""

    OWN_TURN = 0
    RETURN_STEP = auto()
    TURN_START = auto()
    LAUNCH = auto()
    REGION_ACTION = auto()
    RETURN_TO_STATION = auto()
    REACTOR_ACTIVATION = auto()
    DEVELOPMENT = auto()
    UPGRADE = auto()
    DAMAGED_MODULE_GAINED = auto()
    COLUMN_COMPLETED = auto()
    REPAIR = auto()
    MARKER_REMOVED = auto()
    MODULE_REPAIRED = auto()
    SHIP_DAMAGED = auto()
    DIPLOMACY_STEP = auto()
    PREPARATIONS_STEP = auto()
    DICE_PURCHASE = auto()
    VICTORY = auto()
    DEFEAT = auto()
    BATTLE_END = auto()
    EVENT = auto()


class Source(IntEnum):
    """Where a script finds a ship, a module or a moon."""

    BOARD = 0
    THIS_REGION = auto()
    LAUNCH_BAY = auto()
    BOARD_OR_LAUNCH_BAY = auto()
    THIS_SHIP = auto()
    YOUR_STATION = auto()
    RIVAL_STATION = auto()
    MARKET = auto()
    PLANET = auto()
    NEBULA = auto()
    DISCARDS = auto()
    NEW_PLANET_AND_NEIGHBOURS = auto()


class Difficulty(IntEnum):
    EASY = 0
    NORMAL = auto()
    HARD = auto()


class Decision(IntEnum):
    """What one of Unity's rules helps it to pick."""

    LAUNCH = 0
    DESTINATION = auto()
    DEVELOPMENT = auto()
    BUILD = auto()
    UPGRADE = auto()
    MODULE = auto()
    TRACK = auto()
    RAIDER = auto()
    ESCALATION = auto()
    SHIP = auto()


class Why(IntEnum):
    """What a score comes from. Those from PLAY on are the parts of the final score."""

    SCRIPT = 0
    HANDICAP = auto()
    EVENT = auto()
    NEW_DEVELOPMENT = auto()
    MOON = auto()
    IDLE_REPAIR = auto()
    EVACUATION = auto()
    TRIBUTE = auto()
    ENERGY_DRAIN = auto()
    UNITY_REGION = auto()
    UNITY_DEVELOPMENT = auto()
    UNITY_TOKEN = auto()
    UNITY_REWARD = auto()
    PLAY = auto()
    TRACKS = auto()
    DEVELOPMENTS = auto()
    DAMAGE = auto()
    RESOURCES = auto()
    LEADERS = auto()
    MODULES = auto()
    FACTION = auto()
    DESTINY = auto()


class Yield(IntEnum):
    """The kinds of gain by which an observation sums up a script."""

    RESOURCES = 0
    ENERGY = auto()
    CARDS = auto()
    STEPS = auto()
    MODULES = auto()
    SHIPS = auto()
    DEVELOPMENTS = auto()
    VP = auto()
    REPAIRS = auto()
    DAMAGE = auto()


YIELDS, MAP_YIELDS = len(Yield), int(Yield.VP)
