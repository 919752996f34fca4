"""The lines of the log."""

from itertools import product

from meeplegym.envs.andromedas_edge import names, tables
from meeplegym.envs.andromedas_edge.actions import HULL, TRACK
from meeplegym.envs.andromedas_edge.board import LABELS
from meeplegym.envs.andromedas_edge.goods import resource_words
from meeplegym.envs.andromedas_edge.keywords import Query, Verb
from meeplegym.envs.andromedas_edge.names import Why
from meeplegym.envs.andromedas_edge.unity_rules import all_rules
from meeplegym.envs.andromedas_edge.vocabulary import EFFECTS, QUERIES
from meeplegym.envs.core.axes import Axis
from meeplegym.envs.core.common_words import CommonWords
from meeplegym.envs.core.events import NUMBER, SEAT, Events
from meeplegym.envs.core.packs.pack import Pack

REASONS = {
    Why.SCRIPT: "",
    Why.HANDICAP: " as a head start",
    Why.EVENT: " for the event's track",
    Why.NEW_DEVELOPMENT: " for the leaders on and around the development",
    Why.MOON: " for the moon",
    Why.IDLE_REPAIR: " for a repair with nothing to mend",
    Why.EVACUATION: " for the ships evacuated",
    Why.TRIBUTE: " for giving no card",
    Why.ENERGY_DRAIN: " to Energy Drain",
    Why.UNITY_REGION: " in place of what the region gives",
    Why.UNITY_DEVELOPMENT: " in place of the development card's ability",
    Why.UNITY_TOKEN: " in place of the token",
    Why.UNITY_REWARD: " in place of the raider's reward",
}
SOURCES = {
    Why.PLAY: "play",
    Why.TRACKS: "tracks",
    Why.DEVELOPMENTS: "developments",
    Why.DAMAGE: "damaged modules",
    Why.RESOURCES: "resources held",
    Why.LEADERS: "leaders",
    Why.MODULES: "modules",
    Why.FACTION: "faction scoring",
    Why.DESTINY: "destiny",
}
_WHY = Axis("why", Why, [(REASONS | SOURCES).get(why, "") for why in Why])
_AMOUNT_OF = Axis(
    "resource",
    range(2 * names.RESOURCES),
    [resource_words(r, n) for n in (1, 2) for r in range(names.RESOURCES)],
)
"""Each resource in the singular, then in the plural."""
_FACES = [
    "".join(f", {f}" for f in dice if f) for dice in product(range(names.DIE_FACES + 1), repeat=3)
]
_DICE = Axis("dice", range(len(_FACES)), [faces[2:] or "no dice" for faces in _FACES])
_MORE_DICE = Axis("dice", range(len(_FACES)), _FACES)
_REGIONS = [label.replace("nebula_", "Nebula ") for label in LABELS]
REGION = Axis("region", LABELS, _REGIONS)
_STORES = ["the Launch Bay", "the Scrapyard", "the Repair Barge"]
PLACE = Axis("place", range(names.BARGE + 1), _REGIONS + _STORES)


def _row_names(pack: Pack) -> list[str]:
    return ["a track's space", *(row.name for table in tables.TABLES for row in pack[table])]


def _rule_names(pack: Pack) -> list[str]:
    return [row.name for row in all_rules(pack)]


OWNER = Axis("card", _row_names, _row_names)

events = Events()
_add = events.add
TAKES_FACTION = _add("{seat} takes the faction {0}.", tables.FACTIONS)
STARTS_TURN = _add("Turn {0}: {seat}.", NUMBER)
LAUNCHES = _add("{seat} launches a {0} to {1}.", HULL, REGION)
MOVES = _add("{seat}'s {0} moves to {1}.", HULL, PLACE)
RETURNS = _add("{seat} returns to station.")
GAINS = _add("{seat} gains {0} {1}.", NUMBER, _AMOUNT_OF)
SPENDS = _add("{seat} gives up {0} {1}.", NUMBER, _AMOUNT_OF)
SCORES = _add("{seat} scores {0} VP{2} and has {1}.", NUMBER, NUMBER, _WHY)
DRAWS = _add("{seat} draws {0}.", tables.TACTICS, veiled="{seat} draws a card.")
PLAYS = _add("{seat} plays {0}.", tables.TACTICS)
DISCARDS = _add("{seat} discards {0}.", tables.TACTICS)
GIVES_CARD = _add(
    "{seat} gives {1} to {0}.", SEAT, tables.TACTICS, veiled="{seat} gives {0} a card."
)
USES_ABILITY = _add("{seat} uses an ability of {0}.", OWNER)
TOO_MANY_ABILITIES = _add("{seat} has {0} standing abilities, and cannot gain another.", NUMBER)
CUT_SHORT = _add("Too many effects have set each other off, so one of {seat}'s is cut short.")
ADVANCES = _add("{seat} advances on {0} to the space worth {1} VP.", TRACK, NUMBER)
KEEPS_TOKEN = _add("{seat} takes the token {0}.", tables.TOKENS, veiled="{seat} takes a token.")
SPENDS_TOKEN = _add("{seat} spends the token {0}.", tables.TOKENS)
GAINS_MODULE = _add("{seat} gains the module {0}.", tables.MODULES)
BURIES = _add("{0} goes under its deck.", tables.MODULES)
ACTIVATES = _add("{seat} activates {0}.", tables.MODULES)
MODULE_DAMAGED = _add("{seat}'s {0} is damaged.", tables.MODULES)
MODULE_REPAIRED = _add("{seat} repairs {0}.", tables.MODULES)
BUILDS = _add("{seat} builds a {0}.", HULL)
UPGRADES = _add("{seat} gains the upgrade {0}.", tables.UPGRADES)
SHIELD_HIT = _add("{seat}'s {0} takes a hit on its shields.", HULL)
CLAIMS_MOON = _add("{seat} claims a moon: {0}.", tables.MOONS)
SLOTS_MOON = _add("{seat} slots a moon: {0}.", tables.MOONS)
LOSES_MOON = _add("{seat} discards a moon: {0}.", tables.MOONS)
RECRUITS = _add("{seat} recruits a leader from {0}.", REGION)
LEADER_MOVES = _add("A leader of {seat} moves to {0}.", REGION)
DEVELOPS = _add("{seat} develops {0}.", REGION)
TAKES_DEVELOPMENT = _add("{seat} takes the card {0}.", tables.DEVELOPMENTS)
USES_DEVELOPMENT = _add("{seat} uses {0}.", tables.DEVELOPMENTS)
MADE_INERT = _add("{seat}'s development on {0} is inert.", REGION)
BLIGHTS = _add("{0} needs a repair before it can be developed.", REGION)
REPAIRS_PLANET = _add("{seat} repairs {0}.", REGION)
PLACES_HAB = _add("{seat} places a Hab on {0}.", REGION)
NEW_PLANET = _add("An event is triggered, and {0} appears on {1}.", tables.PLANETS, REGION)
EVENT = _add("Event: {0}.", tables.EVENTS)
RAIDER_MOVES = _add("A raider moves to {1}: {0}.", tables.RAIDERS, REGION)
RAIDER_LEAVES = _add("A raider leaves the board: {0}.", tables.RAIDERS)
ABDUCTED = _add("A leader of {seat} is abducted from {0}.", REGION)
COMMANDEERS = _add("{seat} commandeers {0}.", tables.RAIDERS)
RELEASES = _add("{seat} loses control of {0}.", tables.RAIDERS)
BATTLE = _add("A battle begins in {0}.", REGION)
ROLLS = _add("{seat} rolls {0}{1}.", _DICE, _MORE_DICE)
RAIDERS_ROLL = _add("The raiders roll {0}{1}.", _DICE, _MORE_DICE)
WINS_BATTLE = _add("{seat} wins the battle.")
RAIDERS_WIN = _add("The raiders win the battle.")
CALLED_OFF = _add("The battle ends with no result.")
RESTORES = _add("{seat} restores {0}.", tables.SITES)
COMMAND = _add("Unity's command: {0}.", tables.COMMANDS)
TERMINUS = _add("{seat} reaches the terminus: everyone has one more turn.")
FINAL_SCORE = _add("{seat} ends with {0} VP.", NUMBER)
SALVAGES = _add("{seat} takes {0} from the discards.", tables.TACTICS)
SHIELD_REPAIRED = _add("{seat} repairs the shields of a {0}.", HULL)
RESCUED = _add("{seat} regains {0} of their abducted leaders.", NUMBER)
READIES = _add("{seat} turns {0} face up.", tables.DEVELOPMENTS)
EVENT_MARKER = _add("The event marker is on {0} of {1}.", NUMBER, NUMBER)
SEES_EVENT = _add(
    "{seat} looks at the event {0}.", tables.EVENTS, veiled="{seat} looks at an event."
)
CLEANSES = _add("{seat} removes a marker from {0}, leaving {1}.", tables.SITES, NUMBER)
ENSHRINES = _add("{seat} enshrines a leader on {0}, on the space worth {1} VP.", TRACK, NUMBER)
GAINS_STING = _add("{seat} gains a Sting token.")
PROBE_MOVES = _add("The probe is pushed to {0}.", REGION)
STINGS = _add("{seat} uses a Hornet Sting.")
ALL_LOSE = _add("The best rolls tie, and every side loses.")
LAUNCHES_TO_PLANET = _add("{seat} launches a {0} to {1} ({2}).", HULL, REGION, tables.PLANETS)
LAUNCHES_TO_SITE = _add("{seat} launches a {0} to {1} ({2}).", HULL, REGION, tables.SITES)
LOSES_VP = _add("{seat} loses {0} VP{2} and has {1}.", NUMBER, NUMBER, _WHY)
FINAL_PART = _add("Final scoring: {seat} has {0} VP from {1}.", NUMBER, _WHY)
ABANDONS_MOON = _add("{seat} abandons a moon: {0}.", tables.MOONS)
BUYS_DICE = _add("{seat} buys dice with energy: {0} more.", NUMBER)
ADDS_RESULT = _add("{seat} adds a {0} to their roll.", NUMBER)
JAMS = _add("Each side that opposes {seat} loses its highest die.")
RAIDER_STRIKES = _add("A raider strikes: {0}.", tables.RAIDERS)
RAIDER_HIT = _add("A raider takes damage, and stays: {0}.", tables.RAIDERS)
PROBE_ROLLS = _add("Unity's die shows {0}, which moves its probe to {1}.", NUMBER, REGION)
PROBE_SKIPS = _add("Unity's {0} may not launch there, so the probe goes on to {1}.", HULL, REGION)
UNITY_RETURNS = _add("{seat} has no ship that can launch, and returns to station.")
UNITY_TAKES_MOON = _add("{seat} discards the region's moon ({0}), as it keeps none.", tables.MOONS)
UNITY_TAKES_TOKEN = _add("{seat} discards the token {0}, as it uses none.", tables.TOKENS)
UNITY_BUYS_DIE = _add("{seat} discards its oldest card, {0}, for one more die.", tables.TACTICS)
UNITY_OVER_LIMIT = _add("{seat} is over its hand limit, and discards {0}.", tables.TACTICS)

COMMON = CommonWords(Verb, Query, events)
COMMON.declare(EFFECTS, QUERIES)

UNITY_RULE = _add("Unity's rule: {0}.", Axis("rule", _rule_names, _rule_names))
PROBE_SEEKS = _add("The probe goes on to {0}, the next region that Unity's rules leave.", REGION)
