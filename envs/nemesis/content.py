"""The read-only record that rules consult: a pack and the options, as numbers."""

from enum import IntEnum, auto
from typing import Annotated

from meeplegym.envs.core.content import ContentBase
from meeplegym.envs.core.piles import Pile
from meeplegym.envs.core.records import Record, i8, i16, i64
from meeplegym.envs.core.terms import Node
from meeplegym.envs.nemesis import names
from meeplegym.envs.nemesis.actions import Act
from meeplegym.envs.nemesis.ship_vocabulary import Trait, Where
from meeplegym.envs.nemesis.vocabulary import Route, Verb

VERBS = max(Verb) + 1


class Part(IntEnum):
    """What a word means for whether its script may be used."""

    BENEFIT = 0
    REQUIREMENT = auto()
    SIDE_EFFECT = auto()


class Effect(Node):
    number: i16
    """The node's own place in `content.effects`."""
    part: Part
    amount: i16
    first: i16
    second: i16
    third: i16
    condition: i16
    then: i16
    otherwise: i16
    weapon: i8
    room: i8
    splash: i8
    wounds: i8
    eggs: i8
    route: Route
    where: Where
    world: names.World
    thing: names.Thing
    specimen: names.Specimen
    safe: bool
    quiet: bool
    together: bool
    energy: bool
    reroll: bool
    burst: bool
    phosphates: bool
    even_empty: bool
    improvise: bool
    autoload: bool
    rebuild: bool
    token: bool
    signaller: bool
    anywhere: bool
    hand: bool

    def branch(self, mode: int) -> int:
        """One of the alternatives of an `either` word."""
        return self.first if mode == 0 else self.second if mode == 1 else self.third


class Traits(Record):
    amounts: Annotated[list[i8], len(Trait)]


class PlaceData(Record):
    group: names.Group
    room: i8
    corridor: Annotated[list[i8], names.EXITS]
    beyond: Annotated[list[i8], names.EXITS]
    """The place behind each exit, or NONE for the vents."""
    distinct_exits: i8
    """The set of exits, with only the lowest number of each corridor."""
    doorways: i8
    """The distinct exits that are not the vents."""
    corridors: Annotated[names.Corridors, i64]
    """The set of its corridors, with the vents if it has an entrance."""
    adjacent: i64
    distance: Annotated[list[i8], names.MAX_PLACES]
    """Moves to each place, with all doors open."""
    towards: Annotated[list[i8], names.MAX_PLACES]
    """The doorways that start a shortest way to each place."""


class RoomData(Record):
    group: names.Group
    colour: names.Colour
    computer: bool
    sturdy: bool
    role: names.Role
    cost: i8
    effect: i16
    traits: Traits


class ExplorationData(Record):
    copies: i8
    symbol: names.Find
    items: i8


class TokenData(Record):
    kind: names.Kind
    surprise: i8


class CardData(Record):
    cost: i8
    timing: names.Timing
    reaction: names.Reaction
    effect: i16


class ItemData(Record):
    symbol: names.Symbol
    heavy: bool
    reusable: bool
    instant: bool
    cost: i8
    timing: names.Timing
    reaction: names.Reaction
    effect: i16
    has_traits: bool
    traits: Traits
    weapon: names.Weapon
    ammo: i8
    counts_as: Annotated[list[names.Face], len(names.Face)]
    bonus: Annotated[list[i8], len(names.Face)]
    overcharge: Annotated[list[i8], len(names.Face)]
    ignites: i8
    rerolls: i8
    fiery: bool
    task_room: i8
    task_items: Annotated[Pile[i8], 4]
    personal_card: i8


class ItemCard(Record):
    """An item as one deck prints it. Its back, and so its deck, is public."""

    item: i8
    deck: names.Deck
    copies: i8


class Recipe(Record):
    card: i8
    item: i8
    symbols: Annotated[list[names.Symbol], 2]


class CharacterData(Record):
    weapon: i8
    quests: Annotated[Pile[i8], names.MAX_QUESTS]
    deck: Annotated[Pile[i8], names.MAX_ACTION_DECK]


class AttackCard(Record):
    row: i8
    toughness: i8
    """0 for the retreat arrow."""
    attackers: i8
    effect: i16
    harms: bool
    sweeps: bool
    """Whether it strikes everyone in the room."""


class EventData(Record):
    copies: i8
    exit: i8
    movers: i8
    afterwards: names.Afterwards
    effect: i16


class WoundData(Record):
    copies: i8
    traits: Traits


class CoordinatesData(Record):
    worlds: Annotated[list[names.World], names.LETTERS]


class ObjectiveData(Record):
    goal: i16
    alternative: i16
    worlds: i8
    """The set of destinations that it names."""
    needs_signal: bool


class Handicap(Record):
    cards: Annotated[list[i8], names.MAX_PLAYERS]
    ammo: Annotated[list[i8], names.MAX_PLAYERS]


class Content(ContentBase):
    mode: names.Mode
    official: bool
    table_talk: bool
    cast: Annotated[Pile[i8], names.MAX_PLAYERS]
    """The characters that the options name, by seat."""
    time: i8
    hibernation_time: i8
    self_destruct_time: i8
    no_return: i8
    hand_size: i8
    handicap: Handicap
    actions_per_turn: i8
    actions_per_round: i8
    hand_slots: i8
    light_wounds: i8
    serious_wounds: i8
    contamination: i8
    infected: i8
    final_scan: i8
    search_draws: i8
    found_ammo: i8
    draft: i8
    fire_markers: i8
    malfunction_markers: i8
    door_tokens: i8
    nest_eggs: i8
    egg_tokens: i8
    engine_odds: i8
    engines_needed: i8
    pods: Annotated[list[i8], names.MAX_PLAYERS]
    pod_seats: i8
    offers: i8
    statements: i8
    noise_die: Annotated[Pile[i8], names.MAX_FACES]
    combat_die: Annotated[Pile[i8], names.MAX_FACES]
    basic_costs: Annotated[list[i8], len(Act)]
    basic_scripts: Annotated[list[i16], len(Act)]
    """For each basic action."""
    move_alone: i16
    """What is left to a shooter whose cover is refused."""
    figure_limits: Annotated[list[i8], names.INTRUDER_KINDS]
    first_tokens: Annotated[list[i8], names.INTRUDER_KINDS]
    tokens_of: Annotated[list[i64], len(names.Kind)]
    room_of: Annotated[list[i8], len(names.Role)]
    all_places: i64
    vent_places: i64
    corridor_ends: Annotated[Pile[i64], names.VENTS]
    objective_decks: Annotated[list[i64], names.OBJECTIVES_DEALT]
    """The objectives that may be dealt to a player first, and second."""
    places: Annotated[Pile[PlaceData], names.MAX_PLACES]
    rooms: Annotated[Pile[RoomData], names.MAX_ROOMS]
    exploration: Annotated[Pile[ExplorationData], names.MAX_EXPLORATION]
    tokens: Annotated[Pile[TokenData], names.MAX_TOKENS]
    cards: Annotated[Pile[CardData], names.MAX_CARDS]
    items: Annotated[Pile[ItemData], names.MAX_ITEMS]
    item_cards: Annotated[Pile[ItemCard], names.MAX_ITEM_CARDS]
    recipes: Annotated[Pile[Recipe], names.MAX_RECIPES]
    characters: Annotated[Pile[CharacterData], names.MAX_CHARACTERS]
    attacks: Annotated[Pile[AttackCard], names.MAX_ATTACKS]
    events: Annotated[Pile[EventData], names.MAX_EVENTS]
    wounds: Annotated[Pile[WoundData], names.MAX_WOUND_KINDS]
    weaknesses: Annotated[Pile[Traits], names.MAX_WEAKNESSES]
    coordinates: Annotated[Pile[CoordinatesData], names.MAX_COORDINATES]
    objectives: Annotated[Pile[ObjectiveData], names.MAX_OBJECTIVES]
    effects: Annotated[Pile[Effect], names.MAX_EFFECTS]
    verb_rooms: Annotated[list[i64], VERBS]
    """For each verb, the set of rooms whose action uses it."""
    card_verbs: Annotated[list[list[bool]], names.MAX_CARDS, VERBS]
    item_verbs: Annotated[list[list[bool]], names.MAX_ITEMS, VERBS]
    """Whether an effect uses a verb anywhere."""
