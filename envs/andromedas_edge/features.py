"""The fields of an observation. Seats are counted from the observer's."""

from functools import partial

from meeplegym.envs.andromedas_edge.actions import FIGURE, HULL, REGION, RESOURCE, TRACK
from meeplegym.envs.andromedas_edge.board import LABELS, TILE_SPACES
from meeplegym.envs.andromedas_edge.names import (
    DIE_FACES,
    MAP_YIELDS,
    MAX_BONUS,
    MAX_CARRIED,
    MAX_EVENT_DECK,
    MAX_MODULES,
    MAX_MOON_FACES,
    MAX_MOON_SUPPLY,
    MAX_MOONS_HELD,
    MAX_PLAYERS,
    MAX_STOCK,
    MAX_TACTICS_DECK,
    MAX_TRACK,
    PLACES,
    ROWS,
    SHIPS,
    STOCKED,
    Perk,
    Rank,
    Resource,
    Timing,
    Track,
    Yield,
)
from meeplegym.envs.andromedas_edge.released import RELEASED
from meeplegym.envs.andromedas_edge.state import Op, Piece
from meeplegym.envs.andromedas_edge.tables import (
    COMMANDS,
    DEVELOPMENTS,
    EVENTS,
    FACTIONS,
    MODULES,
    MOONS,
    RAIDERS,
    TACTICS,
    TOKENS,
    UPGRADES,
)
from meeplegym.envs.core.axes import Axis
from meeplegym.envs.core.bits import each
from meeplegym.envs.core.features import Features
from meeplegym.envs.core.terms import LARGEST_NUMBER

_SEAT = Axis("seat", ("self", *(f"next_{n}" for n in range(1, MAX_PLAYERS))))
_ROW = Axis("row", tuple(Track)[:ROWS])
_PRICE = RELEASED.axis("resource", Resource)
_YIELD = RELEASED.axis("yield", Yield)
_GAIN = Axis("yield", tuple(Yield)[:MAP_YIELDS])
_VALUE = Axis("value", ("range", "weapons", "shields", "targeting"))
_STORE = Axis("place", ("board", "launch_bay", "scrapyard", "repair_barge", "supply"))
_SEEN = Axis("depth", ("top", "second", "third"))
_TILE = Axis("region", [LABELS[space] for space in each(TILE_SPACES)])
_SIDE = Axis("side", ("self", "best_rival"))
_FACE = Axis("face", range(1, DIE_FACES + 1))

features = Features()
_add = features.add
QUESTION = _add(
    "question", "What you are being asked.", RELEASED.span("question", Op.FACTION, Op.SWAMP_DIE)
)
TIMING = _add("timing", "The moment to which you may react.", RELEASED.axis("timing", Timing))
COUNT = _add("count", "How many times the question is still to be answered.", scale=5)
OWED = _add("owed", "What is left to pay.", _PRICE, scale=4)
SHIP_ASKED = _add("ship_asked", "The ship that the question concerns.", HULL)
AT_STAKE = _add("at_stake", "What the moon or module in question yields.", _YIELD, scale=4)
OFFERED = _add(
    "offered", "What each numbered option yields.", Axis("option", (1, 2, 3)), _YIELD, scale=4
)
PUSHED = _add(
    "pushed", "The piece being moved: 1 if it is yours, else -1.", RELEASED.axis("piece", Piece)
)
OWN_TURN = _add("own_turn", "It is your turn.")
RETURNING = _add("returning", "The active player is returning to station.")
PRIMED = _add("primed", "Rows in which the returning player has placed a ship.", _ROW)
ROUND = _add("round", "Turns taken for each player.", scale=50)
TO_TERMINUS = _add("to_terminus", "VP that the leader lacks.", scale=70)
LAST_TURNS = _add("last_turns", "Turns left, once the terminus is reached.", scale=MAX_PLAYERS + 1)
TO_EVENT = _add("to_event", "Steps until the next event.", scale=6)
EVENT_IN_FORCE = _add("event", "The event being resolved or still in force.", EVENTS)
EVENT_TRACKS = _add("event_tracks", "Cards of each track left in the event deck.", TRACK, scale=3)
EVENTS_SEEN = _add("events_seen", "The tracks of the top events that you know.", _SEEN, TRACK)
DESTINY = _add(
    "destiny", "Your destiny cards: 1 main track, 0.5 second.", Axis("card", (1, 2)), TRACK
)

PRESENT = _add("present", "The seat is in use: 1 for a player, -1 for Unity.", _SEAT)
ACTIVE = _add("active", "Whose turn it is.", _SEAT)
VP = _add("vp", "VP.", _SEAT, scale=100)
STANDING = _add("standing", "The final score if the game ended now.", _SEAT, scale=250)
STOCK = _add("stock", "Resources and cards held.", _SEAT, RESOURCE, scale=10)
MARKERS = _add("tracks", "Steps taken.", _SEAT, TRACK, scale=11)
FLEET = _add("fleet", "Ships in each place.", _SEAT, _STORE, scale=6)
LEADERS = _add("leaders", "Leaders on the station.", _SEAT, scale=6)
ROW_SIZES = _add("rows", "Modules gained.", _SEAT, _ROW, scale=8)
BROKEN = _add("damaged", "Damaged modules.", _SEAT, scale=6)
HELD = _add("held", "Unslotted moons and unspent tokens.", _SEAT, scale=6)

OWN_FACTION = _add("faction", "Your faction, or 0.5 for those dealt to you.", FACTIONS)
RIVAL_FACTIONS = _add("rival_factions", "The opponents' factions.", FACTIONS)
OWN_PERKS = _add("perks", "Lasting effects on you.", RELEASED.axis("perk", Perk), scale=3)
MARKS = _add("marks", "Your faction's marks.", scale=12)
STINGS = _add("stings", "Your Sting tokens.", scale=3)
ENSHRINED = _add("enshrined", "Tracks that hold your leader.", TRACK)
IN_BAY = _add("launch_bay", "Your ships ready to launch.", HULL, scale=3)
SHIELDS_LOST = _add("shield_damage", "Markers on your ships.", HULL, scale=2)
VALUES = _add("hulls", "The values of your ships.", HULL, _VALUE, scale=5)
OWN_UPGRADES = _add("upgrades", "1 if you have it, 0.5 if you have set it aside.", UPGRADES)
HAND = _add(
    "hand", "Copies in your hand; negative for cards that you have in play.", TACTICS, scale=2
)
STATION = _add(
    "modules",
    "Yours: 1 ready, 0.75 activated, 0.5 damaged, 0.25 secret. In the market: -1 for the cheapest"
    " slot, then -0.75 and -0.5. Carried by a raider: -0.25.",
    MODULES,
)
ROW_YIELDS = _add("row_yields", "What each of your rows yields in all.", _ROW, _GAIN, scale=8)
OWN_MOONS = _add("moons", "Your unslotted moons.", MOONS, scale=2)
EMPTY_SLOTS = _add("empty_slots", "Your empty moon slots, shared ones included.", scale=6)
OPERATIONS_FILLED = _add("operations", "You have a moon in Tactical Operations.")
OWN_TOKENS = _add("tokens", "1 if you hold it, -1 if it lies on the supremacy track.", TOKENS)
OWN_CARDS = _add("development_cards", "Yours: 1 face up, -1 face down.", DEVELOPMENTS)

GROUND = _add("ground", "1 for an open region, 0.5 if it needs Voyage, -1 if barred.", REGION)
PLANET_TYPE = _add(
    "planet", "A planet's type: 1 undeveloped, 0.5 blighted, -1 developed.", _TILE, TRACK
)
REGION_YIELDS = _add(
    "region_yields", "What a launch there yields, net of its price.", REGION, _GAIN, scale=3
)
OWN_TRANSPORTS = _add("own_transports", "Your transports.", REGION, scale=2)
OWN_DICE = _add("own_weapons", "Your weapons.", REGION, scale=6)
RIVAL_DICE = _add("rival_weapons", "The weapons of the strongest opponent.", REGION, scale=6)
RAIDER_DICE = _add(
    "raider_weapons", "Raiders' weapons; negative if they only have it in range.", REGION, scale=6
)
OWN_LEADERS = _add("own_leaders", "Your leaders.", REGION, scale=2)
ALL_LEADERS = _add("all_leaders", "Everyone's leaders.", REGION, scale=6)
OWNER = _add("development", "1 for your development, 0.5 if inert, -1 for an opponent's.", _TILE)
FOCUS = _add("focus", "1 for the active region, -1 for Unity's probe.", REGION)

RAIDERS_OUT = _add("raiders", "1 on the board, 0.5 yours, -1 an opponent's.", RAIDERS)
STAR_MARKERS = _add(
    "star_markers", "Markers on the Stars.", Axis("star", ("left", "right")), scale=4
)
WHEEL = _add("command", "Unity's Command marker.", COMMANDS)
BATTLE_DICE = _add("battle_dice", "Dice in the present battle.", _SIDE, scale=DIE_FACES)
BATTLE_TARGETING = _add("battle_targeting", "Targeting in it.", _SIDE, scale=DIE_FACES)
BATTLE_ROLL = _add("battle_roll", "Dice showing each face.", _SIDE, _FACE, scale=3)
BATTLE_LEAD = _add("battle_lead", "1 if your roll is the best, -1 if it is not.")


# The full observation
_full = partial(features.add, full=True)
_AS_SET = "as a sum: 1 you, 2 the next seat, then 4, 8 and 16."
_AS_ROW = "as its row in the pack counted from 1"
_EVERY_SEAT = (1 << MAX_PLAYERS) - 1
_RIVAL = Axis("seat", [f"next_{n}" for n in range(1, MAX_PLAYERS)])
_SHIP = Axis("ship", range(1, SHIPS + 1))
_RANK = Axis("class", Rank)
_ROLLER = Axis("side", ("self", *(f"next_{n}" for n in range(1, MAX_PLAYERS)), "raiders"))
_COUNTS = (
    "exotech",
    "discovery_tokens",
    "secret_modules",
    "marks",
    "stings",
    "leaders_spent",
    "dice_bought",
)

SEAT_FACTIONS = _full("seat_factions", "Each opponent's faction.", _RIVAL, FACTIONS)
FIRST_PLAYER = _full("first_player", "Who took the first turn.", _SEAT)
SEAT_VP = _full("exact_vp", "VP, unclipped.", _SEAT, scale=LARGEST_NUMBER)
SEAT_COUNTS = _full(
    "counts", "What else each player is seen to have.", _SEAT, Axis("count", _COUNTS), scale=30
)
SEAT_STOCK = _full(
    "exact_stock", "Resources and cards, unclipped.", _SEAT, RESOURCE, scale=MAX_STOCK
)
SEAT_PERKS = _full(
    "rival_perks", "Lasting effects on each opponent.", _RIVAL, RELEASED.axis("perk", Perk), scale=6
)
SEAT_SHRINES = _full(
    "enshrined_at",
    "The space of each enshrined leader, counted from 1.",
    _SEAT,
    TRACK,
    scale=MAX_TRACK,
)
SHIP_PLACES = _full(
    "ship_places",
    "Where the six transports, fighter, science vessel, cruiser and raider are: a region counted"
    " from 1, then the Launch Bay, Scrapyard, Barge and a module. 0 if it is not in play.",
    _SEAT,
    _SHIP,
    scale=PLACES,
)
SHIP_DAMAGE = _full("ship_damage", "Markers on those ships.", _SEAT, _SHIP, scale=9)
RIVAL_SHIPS = _full("rival_ships", "Each opponent's ships.", _RIVAL, REGION, scale=SHIPS)
RIVAL_LEADERS = _full("rival_leaders", "Each opponent's leaders.", _RIVAL, REGION, scale=12)
UPGRADE_OWNERS = _full(
    "upgrade_owners", f"Who has gained it, {_AS_SET}", UPGRADES, scale=_EVERY_SEAT
)
SET_ASIDE = _full("set_aside", "Who has set it aside, as such a sum.", UPGRADES, scale=_EVERY_SEAT)
IN_PLAY = _full("in_play", "Who has it in play, as such a sum.", TACTICS, scale=_EVERY_SEAT)
MODULE_OWNERS = _full("module_owners", "Who has it, as such a sum.", MODULES, scale=_EVERY_SEAT)
MODULE_DAMAGE = _full(
    "module_damage",
    "On whose station it is damaged, as such a sum. Infestation adds 32 times as much.",
    MODULES,
    scale=_EVERY_SEAT * 33,
)
MODULE_USE = _full(
    "module_use",
    "1 if activated in this return, 0.5 if by a card in this turn. Negative if it went under its"
    " deck: -1 at the very bottom.",
    MODULES,
)
MODULE_MOONS = _full(
    "module_moons",
    f"The moon in its slot, and the one on its left, each {_AS_ROW}.",
    MODULES,
    Axis("slot", ("own", "shared")),
    scale=MAX_MOON_FACES,
)
MODULE_PLACES = _full(
    "module_neighbours",
    f"An industry module's left neighbour, {_AS_ROW}.",
    MODULES,
    scale=MAX_MODULES,
)
RIVAL_MOONS = _full(
    "rival_moons", "Each opponent's unslotted moons.", _RIVAL, MOONS, scale=MAX_MOONS_HELD + 1
)
OPERATIONS_MOONS = _full(
    "operations_moons", f"The moon in Tactical Operations, {_AS_ROW}.", _SEAT, scale=MAX_MOON_FACES
)
TOKEN_PLACES = _full(
    "token_places",
    "A supremacy token's holder, as such a sum; -1 to -4 in a known discovery pile; -31 spent.",
    TOKENS,
    scale=_EVERY_SEAT,
)
DISCARDS = _full("discards", "Copies in the tactics or exotech discards.", TACTICS, scale=12)
MOON_DISCARDS = _full("moon_discards", "Discarded moons.", MOONS, scale=MAX_MOON_SUPPLY)
DECKS = _full(
    "decks",
    "Cards left to draw.",
    Axis("deck", ("tactics", "exotech", "events")),
    scale=MAX_TACTICS_DECK,
)
EVENT_PLACES = _full(
    "event_places",
    "Its depth in the deck if you know it, counted from 1; -24 if it is discarded.",
    EVENTS,
    scale=MAX_EVENT_DECK,
)
REGION_FACTS = _full(
    "region_facts",
    f"The planet (or, negative, the site) and the top moon, each {_AS_ROW}, and the"
    " moons under that.",
    REGION,
    Axis("fact", ("tile", "moon", "covered")),
    scale=MAX_MOON_FACES,
)
SETTLEMENTS = _full(
    "settlements",
    "The owners of the development and of the Hab, as such sums, and the development card"
    f" {_AS_ROW}, negative if face down.",
    _TILE,
    Axis("fact", ("owner", "hab", "card")),
    scale=MAX_MOON_FACES,
)
BONUS = _full(
    "bonus",
    "Bonus resources.",
    REGION,
    Axis("resource", tuple(Resource)[:STOCKED]),
    scale=MAX_BONUS,
)
FIGURES_AT = _full(
    "figures",
    "A raider figure's region counted from 1, or minus its controller's sum; and its damage.",
    FIGURE,
    Axis("fact", ("place", "damage")),
    scale=PLACES,
)
RAIDERS_KNOWN = _full("raiders_known", "The raiders that have been turned up.", RAIDERS)
CAPTIVES = _full("captives", "Abducted leaders.", _RANK, _SEAT, scale=12)
HORNETS = _full("hornets", "Hornets carried.", _RANK, scale=MAX_CARRIED)
PROBE = _full("probe", "The region of Unity's probe, counted from 1.", scale=PLACES)
ROLLS = _full("rolls", "Each side's dice showing each face.", _ROLLER, _FACE, scale=12)
