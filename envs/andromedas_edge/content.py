"""The read-only record that rules consult: a pack and the options, as numbers."""

from collections.abc import Iterator
from typing import Annotated

from meeplegym.envs.andromedas_edge import names
from meeplegym.envs.andromedas_edge.goods import Goods
from meeplegym.envs.andromedas_edge.module_set import ModuleSet
from meeplegym.envs.andromedas_edge.rolls import Roll
from meeplegym.envs.core.bits import has
from meeplegym.envs.core.content import ContentBase
from meeplegym.envs.core.piles import Pile
from meeplegym.envs.core.records import Record, i8, i16, i32, i64
from meeplegym.envs.core.seats import Seat
from meeplegym.envs.core.terms import Node

MAX_EFFECTS = 3072 + 128
"""A pack's words, and those of Unity's built-in rules."""
BRANCHES = 3
"""The scripts among which `either` and `first_of` pick."""
CHUNK, CHUNKS = 7, 5
"""A set of spaces is looked up in `Content.touching` seven bits at a time."""


class Effect(Node):
    amount: i16
    then: i16
    price: Annotated[Goods, i64]
    """The goods of a `pay`."""
    condition: i16
    otherwise: i16
    first: i16
    second: i16
    third: i16
    fourth: i16
    fifth: i16
    sixth: i16
    regions: i16
    tracks: i8
    resources: i8
    ships: i8
    most: i8
    site: i8
    command: i8
    pile: i8
    row: names.Track
    resource: names.Resource
    source: names.Source
    partner: names.Source
    timing: names.Timing
    trigger: names.Trigger
    until: names.Until
    once: bool
    free: bool
    ranged: bool
    energy: i8
    titanium: i8
    ice: i8
    nanocarbon: i8
    credits: i8
    cards: i8
    anything: i8

    @property
    def is_perk(self) -> bool:
        return self.verb < names.PERKS

    def branch(self, number: int) -> int:
        return (self.first, self.second, self.third, self.fourth, self.fifth, self.sixth)[number]


class Values(Record):
    range: i8
    weapons: i8
    shields: i8
    targeting: i8
    keywords: i16


class ShipData(Record):
    values: Values
    price: Annotated[Goods, i64]


class UpgradeData(Record):
    values: Values
    ship: i8
    neutral: bool
    ability: i16


class FactionData(Record):
    start: i16
    ability: i16
    scoring: i16
    upgrade: i8


class TacticData(Record):
    exotech: bool
    salvages: bool
    timing: names.Timing
    kind: names.CardKind
    effect: i16


class ModuleData(Record):
    row: names.Track
    index: i8
    """Its place among the modules of its row."""
    core: bool
    damaged: bool
    slot: names.Slot
    slot_vp: i8
    left_vp: i8
    right_vp: i8
    effect: i16
    scoring: i16


class MoonData(Record):
    goods: Annotated[Goods, i64]
    choice: bool
    repairs: i8
    vp: i8


class PlanetData(Record):
    price: Annotated[Goods, i64]
    track: names.Track
    leaders: i8
    resource: names.Resource


class SiteData(Record):
    kind: names.Kind
    replaces: i8
    voyage: bool
    vp: i8
    action: i16


class RaiderData(Record):
    values: Values
    rank: names.Rank
    start: names.Start
    base: i8
    power: names.Power
    amount: i8
    suits_unity: bool
    reward: i16
    roll: Annotated[Roll, i64]


class EventData(Record):
    track: names.Track
    rank: names.Rank
    effect: i16


class TokenData(Record):
    supremacy: bool
    effect: i16


class DevelopmentData(Record):
    track: names.Track
    original: bool
    supply: i8
    effect: i16


class SpaceData(Record):
    vp: i8
    level: i8
    effect: i16


class CommandData(Record):
    effect: i16


class UnityData(Record):
    starting_tracks: i8
    starting_cards: i8
    evolved_steps: i8
    probe_start: i8
    region_vp: i8
    development_vp: i8
    token_vp: i8
    reward_vp: i8
    battle_cards: i8
    fewest_transports: i8
    module_vp: Annotated[list[i8], names.ROWS]


class UnityRule(Record):
    number: i16
    """Its place on the axis of the log's rule names."""
    rule: i16


class HandicapData(Record):
    vp: Annotated[list[i8], names.MAX_PLAYERS]
    credits: Annotated[list[i8], names.MAX_PLAYERS]
    cards: Annotated[list[i8], names.MAX_PLAYERS]
    by_turn_order: bool


class Content(ContentBase):
    # The options
    players: i8
    unity_seat: i8
    """NONE unless the game is solo."""
    evolved: bool
    expansions: i32
    terminus: i8
    named_factions: Annotated[list[i8], names.MAX_PLAYERS]

    # The settings
    starting_planets: Annotated[list[i8], names.MAX_PLAYERS]
    event_steps: Annotated[list[i8], names.MAX_PLAYERS]
    left_star_markers: Annotated[list[i8], names.MAX_PLAYERS]
    right_star_markers: Annotated[list[i8], names.MAX_PLAYERS]
    planet_moons: i8
    starting_transports: i8
    station_leaders: i8
    nebula_leaders: i8
    factions_dealt: i8
    first_player_vp: i8
    discovery_pile: i8
    swarm_figures: i8
    resource_limits: Annotated[list[i8], names.RESOURCES]
    moon_limit: i8
    most_dice: i8
    most_targeting: i8
    sting_result: i8
    idle_repair_vp: i8
    most_development_vp: i8
    developments_per_type: i8
    level_vp: Annotated[list[i8], 4]
    damage_penalty: i8
    leader_vp: i8
    corruption_penalty: i8
    destiny_vp: Annotated[list[i8], 2]
    habs: i8
    free_actions: i8
    turn_limit: i16
    unity: UnityData
    handicap: HandicapData

    # The components
    tactics: Annotated[Pile[TacticData], names.MAX_CARDS]
    modules: Annotated[Pile[ModuleData], names.MAX_MODULES]
    scorers: ModuleSet
    cores: Annotated[list[i16], names.ROWS]
    prices: Annotated[list[list[Annotated[Goods, i64]]], names.ROWS, names.MARKET_SLOTS]
    factions: Annotated[Pile[FactionData], names.MAX_SET]
    upgrades: Annotated[Pile[UpgradeData], names.MAX_SET]
    tokens: Annotated[Pile[TokenData], names.MAX_SET]
    developments: Annotated[Pile[DevelopmentData], names.MAX_SET]
    events: Annotated[Pile[EventData], names.MAX_EVENTS]
    raiders: Annotated[Pile[RaiderData], names.MAX_SET]
    moons: Annotated[Pile[MoonData], names.MAX_MOON_FACES]
    planets: Annotated[Pile[PlanetData], names.MAX_SET]
    sites: Annotated[Pile[SiteData], names.MAX_SET]
    ships: Annotated[Pile[ShipData], names.BUILT_HULLS]
    tracks: Annotated[list[Pile[SpaceData]], names.TRACKS, names.MAX_TRACK]
    commands: Annotated[Pile[CommandData], 24]
    unity_rules: Annotated[list[Pile[UnityRule]], len(names.Decision), names.MAX_UNITY_RULES]

    # What set-up takes out of the box
    tactics_deck: Annotated[Pile[i16], names.MAX_TACTICS_DECK]
    exotech_deck: Annotated[Pile[i16], names.MAX_EXOTECH_DECK]
    event_deck: Annotated[Pile[i8], names.MAX_EVENT_DECK]
    module_decks: Annotated[list[Pile[i16]], names.ROWS, names.MAX_MODULE_DECK]
    moon_supplies: Annotated[list[Pile[i8]], names.NEBULA_MOONS + 1, names.MAX_MOON_SUPPLY]
    faction_pool: i64
    faction_upgrades: i64
    neutral_upgrades: Annotated[list[i64], names.BUILT_HULLS]
    raider_pools: Annotated[list[i64], names.RANKS]
    site_pools: Annotated[list[i64], len(names.Kind)]
    discovery_tokens: i64
    supremacy_tokens: i64

    neighbours: Annotated[list[i64], names.REGIONS]
    touching: Annotated[list[list[i64]], CHUNKS, 1 << CHUNK]
    effects: Annotated[Pile[Effect], MAX_EFFECTS]
    owners: Annotated[list[i16], MAX_EFFECTS]
    """For each word, the place of its card on the axis `OWNER`."""
    yields: Annotated[list[list[i8]], MAX_EFFECTS, names.YIELDS]
    moon_yields: Annotated[list[list[i8]], names.MAX_MOON_FACES, names.YIELDS]

    def each_seat(self) -> Iterator[Seat]:
        for seat in range(self.seats):
            yield Seat(seat)

    def uses(self, expansion: int) -> bool:
        return has(self.expansions, expansion)

    def around(self, spaces: int) -> int:
        """The spaces that touch any of a set."""
        found = 0
        for chunk in range(CHUNKS):
            found |= self.touching[chunk][spaces >> CHUNK * chunk & (1 << CHUNK) - 1]
        return found
