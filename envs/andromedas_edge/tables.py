"""The settings and tables of a pack."""

from typing import Annotated, Any

from meeplegym.envs.andromedas_edge import names
from meeplegym.envs.andromedas_edge.names import (
    CardKind,
    Decision,
    Difficulty,
    EventDeck,
    Expansion,
    Keyword,
    Kind,
    Power,
    Rank,
    Resource,
    Slot,
    Start,
    Timing,
    Track,
)
from meeplegym.envs.andromedas_edge.unity_words import PRIORITIES
from meeplegym.envs.andromedas_edge.vocabulary import EFFECTS, SCORING
from meeplegym.envs.core.packs.schema import Card, Row, Settings, Table, at_most, between, exactly
from meeplegym.envs.core.packs.vocabulary import Ref, Script
from meeplegym.envs.core.records import NONE

Digit = Annotated[int, between(0, 9)]
Points = Annotated[int, between(0, 50)]
Price = Annotated[tuple[Resource, ...], at_most(9)]
Effects = Annotated[Script, EFFECTS]
Scoring = Annotated[Script, SCORING]
_FOR_EACH_COUNT = exactly(names.MAX_PLAYERS)


class UnitySettings(Settings):
    starting_tracks: Annotated[int, between(0, names.TRACKS)]
    """How many random tracks Unity advances on at set-up."""
    starting_cards: Digit
    """The cards that it starts with."""
    evolved_steps: Annotated[int, between(0, 3)]
    """The further steps on every track that Unity Evolved starts with."""
    probe_start: Annotated[int, Ref("sites")]
    """The Alliance Base on which the probe starts."""
    region_vp: Points
    """For a launch to a planet or nebula that has a moon, to a Vortex or to the Nethervoid."""
    development_vp: Points
    """In place of a development card's ability."""
    token_vp: Points
    """In place of a discovery or supremacy token."""
    reward_vp: Points
    """In place of a raider's reward that Unity cannot use."""
    battle_cards: Digit
    """The most cards that it discards for dice in a battle."""
    fewest_transports: Digit
    """With fewer transports than this, it is short of transports, and so builds one first."""
    module_vp: Annotated[tuple[Points, ...], exactly(names.ROWS)]
    """Its final score for each science, industry, commerce and civilization module."""


class Handicap(Settings):
    vp: Annotated[tuple[Annotated[int, between(0, 30)], ...], at_most(names.MAX_PLAYERS)] = ()
    """Added to each seat's starting score. In a solo game Unity has the second seat."""
    credits: Annotated[tuple[Digit, ...], at_most(names.MAX_PLAYERS)] = ()
    """The extra credits that each seat starts with."""
    cards: Annotated[tuple[Digit, ...], at_most(names.MAX_PLAYERS)] = ()
    """The extra tactics cards that each seat starts with."""
    by_turn_order: bool = False
    """Whether these lists count from the first player, who is drawn, and not from seat 0."""


class EdgeSettings(Settings):
    starting_planets: Annotated[tuple[Annotated[int, between(0, 14)], ...], _FOR_EACH_COUNT]
    """The planets laid at set-up, for 1 to 5 players."""
    event_steps: Annotated[tuple[Annotated[int, between(1, 20)], ...], _FOR_EACH_COUNT]
    """The steps of the event marker that trigger an event, for 1 to 5 players."""
    left_star_markers: Annotated[tuple[Annotated[int, between(1, 9)], ...], _FOR_EACH_COUNT]
    """Damage markers on the left Corrupted Star, for 1 to 5 players."""
    right_star_markers: Annotated[tuple[Annotated[int, between(1, 9)], ...], _FOR_EACH_COUNT]
    """Damage markers on the right Corrupted Star, for 1 to 5 players."""
    planet_moons: Digit
    """The moons on a new planet."""
    starting_transports: Annotated[int, between(1, 6)]
    """Transports in the Launch Bay at set-up."""
    station_leaders: Digit
    """Leaders on each station at set-up."""
    nebula_leaders: Digit
    """Each player's leaders in a random nebula at set-up."""
    factions_dealt: Annotated[int, between(1, 6)]
    """The factions from which a player keeps one."""
    first_player_vp: Points
    """The first player's starting score. Each later seat has one more."""
    discovery_pile: Digit
    """The tokens in each of the three discovery piles."""
    swarm_figures: Annotated[int, between(0, names.SWARM)]
    """The class S figures that enter at set-up, and whenever they are called."""
    resource_limits: Annotated[tuple[Annotated[int, between(0, 30)], ...], exactly(names.RESOURCES)]
    """What a player may keep of energy, titanium, ice, nanocarbon, credits and cards."""
    moon_limit: Annotated[int, between(1, names.MAX_MOONS_HELD)]
    """The moons that the moon area holds."""
    most_dice: Annotated[int, between(1, names.DIE_FACES)]
    """The most dice that a side rolls."""
    most_targeting: Annotated[int, between(1, names.DIE_FACES)]
    """The highest targeting."""
    sting_result: Annotated[int, between(1, names.DIE_FACES)]
    """The result that a Hornet Sting adds."""
    idle_repair_vp: Points
    """For a repair action with nothing to repair."""
    most_development_vp: Points
    """The most that the leaders around a new development score."""
    developments_per_type: Digit
    """The most developments of one type in a game."""
    level_vp: Annotated[tuple[Points, ...], exactly(4)]
    """A development's final score at levels 0 to 3 of its track."""
    damage_penalty: Points
    """VP lost at the end for each damaged module."""
    leader_vp: Points
    """VP at the end for each leader on the station."""
    corruption_penalty: Points
    """VP lost at the end for each development beside each Corrupted Star."""
    destiny_vp: Annotated[tuple[Points, ...], exactly(2)]
    """For leading on a destiny card's main track, and on its second."""
    habs: Digit
    """The Habs that a player can place."""
    free_actions: Annotated[int, between(1, 100)]
    """The most free actions that a player takes during any one turn."""
    turn_limit: Annotated[int, between(1, 500)]
    """The turns for each player after which the game is scored, terminus or not."""
    unity: UnitySettings
    """The numbers of the solo opponent."""
    handicap: Handicap = Handicap()
    """A head start for some seats."""


class Valued(Row):
    range: Annotated[int, between(0, 9)]
    """How many regions away it reaches."""
    weapons: Digit
    """The dice that it adds."""
    shields: Digit
    """The damage that it can take and stay."""
    targeting: Digit = 0
    """Its targeting bonus."""


class ShipRow(Valued):
    cost: Price
    """The resources that build it, one word for each unit."""
    keywords: tuple[Keyword, ...] = ()
    """Its keywords, as for upgrades."""


class UpgradeRow(Valued, Card):
    ship: Annotated[int, Ref("ships")]
    """The type of ship that it upgrades."""
    neutral: bool = False
    """Whether it is dealt at random, and not brought by a faction."""
    keywords: tuple[Keyword, ...] = ()
    """Keywords added: voyage, attack, jump, free_jump, escort (own ships with it take no damage),
    salvage (goes to the Barge, not the Scrapyard), rebuild (leaves the Scrapyard at the end of
    your turn), harvest (a moon that it claims also pays at once) and dredge (takes a discarded
    moon where there is none)."""
    ability: Effects = Script()
    """Carried out when the upgrade is gained, usually an `on` or an `ability`."""


class FactionRow(Card):
    expansion: Expansion = Expansion.BASE
    """The module with which it is dealt."""
    start: Effects
    """Its starting resources, cards and track steps."""
    ability: Effects
    """Its powers, written with `on`, `ability` and lasting words. Carried out at set-up."""
    scoring: Scoring = Script()
    """What it scores at the end."""
    upgrade: Annotated[int, Ref("upgrades")] = NONE
    """Its own ship upgrade."""


class TacticRow(Card):
    copies: Annotated[int, between(0, 12)] = 1
    """How many are in the deck."""
    exotech: bool = False
    """Whether it belongs to the exotech deck."""
    timing: Timing
    """When it may be played."""
    kind: CardKind = CardKind.ACTION
    """An event card advances the event marker; a sustain card stays in play until its owner
    returns; a permanent one stays for good."""
    effect: Effects
    """What it does."""


class ModuleRow(Card):
    row: Track
    """Its row, deck and track."""
    core: bool = False
    """Whether it heads its row on every station."""
    damaged: bool = False
    """Whether it arrives damaged."""
    effect: Effects = Script()
    """What activating it does."""
    scoring: Scoring = Script()
    """What it scores at the end, if it is undamaged."""
    slot: Slot = Slot.NONE
    """Its moon slot: an input moon is the cost of activation, an output moon is its yield."""
    slot_vp: Digit = 0
    """For putting a moon in that slot."""
    left_vp: Digit = 0
    """The value of an industry module's left half slot."""
    right_vp: Digit = 0
    """The value of its right half slot."""


class PriceRow(Row):
    row: Track
    """The column of the market. Its three slots are listed cheapest first."""
    cost: Price
    """The price of the slot, one word for each unit."""


class MoonRow(Row):
    gives: Annotated[tuple[Resource, ...], at_most(3)] = ()
    """Its resources, one word for each unit."""
    choice: bool = False
    """Whether it gives just one of those."""
    repairs: Annotated[int, between(0, 3)] = 0
    """The repair actions that it gives."""
    vp: Digit = 0
    """Scored once, when it is slotted or abandoned."""
    found: Annotated[tuple[Digit, ...], exactly(6)]
    """Its copies among science, industry, commerce, civilization, supremacy and nebula moons."""


class PlanetRow(Row):
    track: Track
    """Its type."""
    leaders: Digit
    """The leaders that developing it takes."""
    cost: Price
    """The resources that developing it takes."""
    resource: Resource
    """What it gives when it has no moon."""


class SiteRow(Row):
    kind: Kind
    """What sort of region it is. Of a pair of Stars, Quasars or Vortexes, the first is left."""
    expansion: Expansion = Expansion.BASE
    """The module with which an Alliance Base is used."""
    replaces: Annotated[int, Ref("sites")] = NONE
    """The Alliance Base whose place it takes."""
    voyage: bool = False
    """Whether entering it needs Voyage."""
    vp: Points = 0
    """For each adjacent development at the end; for a Star or Shrine, once it is restored."""
    action: Effects = Script()
    """What launching there does."""


class RaiderRow(Valued):
    rank: Rank
    """Its class."""
    expansion: Expansion = Expansion.BASE
    """The module with which it can be drawn at random."""
    start: Start = Start.NEBULA
    """Where it enters."""
    base: Annotated[int, Ref("sites")] = NONE
    """The Alliance Base on which it enters, if it starts on one."""
    power: Power = Power.NONE
    """Its ability."""
    amount: Annotated[int, between(0, names.MAX_CARRIED)] = 0
    """The ability's number: leaders abducted, targeting gained, things carried or a discount."""
    results: Annotated[tuple[Annotated[int, between(1, names.DIE_FACES)], ...], at_most(6)] = ()
    """The fixed dice of a predictable raider."""
    reward: Effects
    """What defeating it gives."""


class EventRow(Row):
    deck: EventDeck
    """Its deck."""
    track: Track
    """The track that it scores."""
    rank: Rank
    """The class of raider that it calls."""
    effect: Effects
    """Carried out by the active player. Use `everyone` for all players."""


class TokenRow(Card):
    supremacy: bool = False
    """Whether it is a supremacy token, and not a discovery token."""
    effect: Effects
    """What spending it does."""


class DevelopmentRow(Card):
    track: Track
    """The type of development."""
    copies: Digit = 1
    """How many there are."""
    expansion: Expansion = Expansion.BASE
    """The module with which it is used. Unity takes only base cards."""
    effect: Effects
    """Its ability, usable once."""


class SpaceRow(Row):
    track: Track
    """Its track. A track's spaces are listed from the start."""
    vp: Points
    """Its value."""
    level: Annotated[int, between(0, 3)]
    """The level of a marker on it."""
    effect: Effects = Script()
    """What entering it does."""


class CommandRow(Row):
    effect: Effects
    """What Unity does on reaching this space. Its marker starts on the last one."""


class UnityRow(Row):
    decision: Decision
    """What it helps to pick: the ship to launch, its destination, the planet to develop, the ship
    to build or upgrade, a module, a track, the raider that strikes, the ships that join a battle,
    or any other ship of its own, such as one to damage."""
    order: Annotated[int, between(0, 99)] = 50
    """Lower numbers are tried first, and equal ones from the top row down. 0 turns it off."""
    difficulty: tuple[Difficulty, ...] = tuple(Difficulty)
    """The difficulties at which it is used."""
    rule: Annotated[Script, PRIORITIES]
    """How it narrows the choices."""

    def holds_at(self, difficulty: Difficulty) -> bool:
        return self.order > 0 and difficulty in self.difficulty


TACTICS = Table("tactics", TacticRow, names.MAX_CARDS, "The tactics and exotech cards.")
MODULES = Table("modules", ModuleRow, names.MAX_MODULES, "Every module, one row for each tile.")
FACTIONS = Table("factions", FactionRow, names.MAX_SET, "The factions.")
UPGRADES = Table("upgrades", UpgradeRow, names.MAX_SET, "Neutral and faction ship upgrades.")
TOKENS = Table("tokens", TokenRow, names.MAX_SET, "Discovery and supremacy tokens.")
DEVELOPMENTS = Table("developments", DevelopmentRow, names.MAX_SET, "The development cards.")
EVENTS = Table("events", EventRow, names.MAX_EVENTS, "The three event decks.")
RAIDERS = Table("raiders", RaiderRow, names.MAX_SET, "The raiders.")
MOONS = Table("moons", MoonRow, names.MAX_MOON_FACES, "The faces of the moons.")
PLANETS = Table("planets", PlanetRow, names.MAX_SET, "The planets.")
SITES = Table("sites", SiteRow, names.MAX_SET, "Alliance Bases, special regions and the nebulae.")
SHIP_TYPES = Table(
    "ships",
    ShipRow,
    names.BUILT_HULLS,
    "The transport, fighter, science vessel and heavy cruiser, in that order.",
)
PRICES = Table("prices", PriceRow, names.ROWS * names.MARKET_SLOTS, "The slots of the market.")
SPACES = Table("spaces", SpaceRow, names.TRACKS * names.MAX_TRACK, "The progress tracks.")
COMMANDS = Table("commands", CommandRow, 24, "Unity's command wheel, in order.")
UNITY = Table(
    "unity",
    UnityRow,
    names.MAX_UNITY_RULES,
    "Unity's priorities. A decision that has no row here follows the built-in rules.",
    procedure=True,
)
TABLES: tuple[Table[Any], ...] = (
    TACTICS,
    MODULES,
    FACTIONS,
    UPGRADES,
    TOKENS,
    DEVELOPMENTS,
    EVENTS,
    RAIDERS,
    MOONS,
    PLANETS,
    SITES,
    SHIP_TYPES,
    PRICES,
    SPACES,
    COMMANDS,
    UNITY,
)
