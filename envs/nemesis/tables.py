"""The settings and tables of a pack."""

from typing import Annotated, Any

from pydantic import Field

from meeplegym.envs.core.packs.schema import Card, Row, Settings, Table, at_most, between, exactly
from meeplegym.envs.core.packs.vocabulary import Ref, Script
from meeplegym.envs.core.records import NONE
from meeplegym.envs.nemesis import names
from meeplegym.envs.nemesis.ship_vocabulary import (
    BLOWS,
    BOONS,
    FIXTURES,
    FLAWS,
    GOALS,
    MODIFIERS,
    OMENS,
    PENALTIES,
)
from meeplegym.envs.nemesis.vocabulary import EFFECTS

Cost = Annotated[int, between(0, 5)]
Copies = Annotated[int, between(0, 30)]
ItemId = Annotated[int, Ref("items")]
VENTS_ID = "vents"


class Costs(Settings):
    move: Cost
    """Cards paid to Move."""
    careful_move: Cost
    """Cards paid for a Careful Move."""
    shoot: Cost
    """Cards paid to Shoot."""
    melee: Cost
    """Cards paid for a Melee attack."""
    pick_up: Cost
    """Cards paid to Pick Up an object."""
    trade: Cost
    """Cards paid to Trade."""
    craft: Cost
    """Cards paid to Craft."""
    activate: Cost
    """Cards paid to activate a quest item."""


class Figures(Settings):
    larva: Annotated[int, between(0, 12)]
    """Larva figures."""
    creeper: Annotated[int, between(0, 6)]
    """Creeper figures."""
    adult: Annotated[int, between(0, 16)]
    """Adult figures."""
    breeder: Annotated[int, between(0, 4)]
    """Breeder figures."""
    queen: Annotated[int, between(0, 2)]
    """Queen figures."""


class Bag(Settings):
    larva: Copies
    """Larva tokens in the bag at set-up."""
    creeper: Copies
    """Creeper tokens in the bag at set-up."""
    adult: Copies
    """Adult tokens in the bag at set-up, before those for the players."""
    breeder: Copies
    """Breeder tokens in the bag at set-up."""
    queen: Copies
    """Queen tokens in the bag at set-up."""
    adults_per_player: Annotated[int, between(0, 4)]
    """Further Adult tokens for each player."""


_BySeat = Annotated[tuple[Annotated[int, between(-4, 4)], ...], at_most(names.MAX_PLAYERS)]


class Handicap(Settings):
    cards: _BySeat = ()
    """Added to the number of cards that each seat draws up to, which stays at least 1."""
    ammo: _BySeat = ()
    """Added to the capacity and the ammo of each seat's starting weapon, which holds at least 1."""


class NemesisSettings(Settings):
    time: Annotated[int, between(1, 40)]
    """The time track's first space, and so the most rounds."""
    hibernation_time: Annotated[int, between(0, 40)]
    """The first blue space of the time track."""
    self_destruct_time: Annotated[int, between(1, 20)]
    """The self-destruct track's first space."""
    no_return: Annotated[int, between(0, 20)]
    """The first yellow space of the self-destruct track."""
    hand_size: Annotated[int, between(1, 12)]
    """Players draw up to this many cards each round."""
    actions_per_turn: Annotated[int, between(1, 6)]
    """Actions in a turn."""
    actions_per_round: Annotated[int, between(1, 60)]
    """A player who has taken this many actions in a round must pass."""
    hand_slots: Annotated[int, between(1, names.MAX_HAND_SLOTS)]
    """How many heavy things a character can hold."""
    light_wounds: Annotated[int, between(1, 9)]
    """The number of light wounds that make a serious one."""
    serious_wounds: Annotated[int, between(1, names.MAX_SERIOUS_WOUNDS)]
    """With this many serious wounds, any further wound kills."""
    contamination: Annotated[int, between(0, names.MAX_CONTAMINATION)]
    """Contamination cards."""
    infected: Annotated[int, between(0, names.MAX_CONTAMINATION)]
    """How many of them are infected."""
    final_scan: Annotated[int, between(0, 10)]
    """Cards drawn by an infected survivor in the contamination check."""
    search_draws: Annotated[int, between(1, names.MAX_SEARCH)]
    """Item cards drawn by a Search."""
    found_ammo: Annotated[int, between(0, names.MAX_AMMO)]
    """Ammo in a weapon that is found."""
    draft: Annotated[int, between(1, 6)]
    """Characters that each player chooses among."""
    fire_markers: Annotated[int, between(0, names.MAX_PLACES)]
    """Needing one more destroys the ship."""
    malfunction_markers: Annotated[int, between(0, names.MAX_PLACES)]
    """Needing one more destroys the ship."""
    door_tokens: Annotated[int, between(1, names.MAX_DOORS)]
    """Doors that can be closed or destroyed at once."""
    nest_eggs: Annotated[int, between(1, 16)]
    """Eggs in the Nest at set-up."""
    egg_tokens: Annotated[int, between(1, 16)]
    """No egg is laid while this many are in play."""
    engine_odds: Annotated[int, between(0, 100)]
    """The chance, in percent, that an engine works at set-up."""
    engines_needed: Annotated[int, between(0, names.ENGINES)]
    """Working engines that the jump needs."""
    pods: Annotated[tuple[Annotated[int, between(0, names.PODS)], ...], exactly(names.MAX_PLAYERS)]
    """Escape pods for 1 to 5 players."""
    pod_seats: Annotated[int, between(1, names.MAX_PLAYERS)]
    """Seats in a pod."""
    offers: Annotated[int, between(1, 4)]
    """Offers that each character may make in one Trade."""
    statements: Annotated[int, between(1, 4)]
    """Statements that a player may make in a turn, with table talk."""
    noise_die: Annotated[tuple[names.Noise, ...], Field(min_length=1, max_length=names.MAX_FACES)]
    """The faces of the noise die."""
    combat_die: Annotated[tuple[names.Face, ...], Field(min_length=1, max_length=names.MAX_FACES)]
    """The faces of the combat die."""
    costs: Costs
    """The costs of the basic actions."""
    figures: Figures
    """How many intruders of each kind can be on the map."""
    bag: Bag
    """The intruder bag at set-up. The blanks are always in it."""
    handicap: Handicap = Handicap()
    """A number for each seat, from `player_0` on. Seats that are left out get 0."""


class PlaceRow(Row):
    group: names.Group
    """`special` for a printed room, `basic` for a "1" slot, `extra` for a "2" slot."""
    room: Annotated[int, Ref("rooms")] = NONE
    """The room printed in a special place."""
    exits: Annotated[tuple[str, ...], exactly(names.EXITS)]
    """Where exits 1 to 4 lead: the id of a place, or `vents`."""


class RoomRow(Row):
    group: names.Group
    """The places that the tile may be dealt to."""
    colour: names.Colour = names.Colour.NONE
    """The item deck that is searched here: `white` is any, and `none` allows no Search."""
    computer: bool = False
    """Whether the room has a computer."""
    sturdy: bool = False
    """Whether the room never takes a malfunction."""
    role: names.Role = names.Role.NONE
    """What the general rules know the room as. Each role belongs to exactly one room."""
    cost: Cost = 2
    """Cards paid for the room's action."""
    effect: Annotated[Script, EFFECTS] = Script()
    """The room's action."""
    passive: Annotated[Script, FIXTURES] = Script()
    """What the room does without an action."""


class ExplorationRow(Row):
    copies: Copies = 1
    """Tokens like this."""
    symbol: names.Find
    """What happens when the token is revealed."""
    items: Annotated[int, between(0, 9)]
    """The room's item counter."""


class TokenRow(Row):
    copies: Copies = 1
    """Tokens like this."""
    kind: names.Kind
    """The intruder that the token stands for, or `blank`."""
    surprise: Annotated[int, between(0, 9)] = 0
    """A character with fewer cards in hand suffers a surprise attack."""


class CardRow(Card):
    cost: Cost = 0
    """Other cards paid to play it."""
    timing: names.Timing = names.Timing.ANY
    """Whether it needs combat, or forbids it."""
    effect: Annotated[Script, EFFECTS] = Script()
    """What playing it as an action does."""
    reaction: names.Reaction = names.Reaction.NONE
    """What it can do out of turn."""


class ItemRow(Card):
    red: Copies = 0
    """Copies in the red deck."""
    yellow: Copies = 0
    """Copies in the yellow deck."""
    green: Copies = 0
    """Copies in the green deck."""
    crafted: Copies = 0
    """Copies that can be crafted."""
    recipe: Annotated[tuple[names.Symbol, ...], at_most(2)] = ()
    """The two symbols that craft it."""
    symbol: names.Symbol = names.Symbol.NONE
    """The symbol that it supplies to a recipe."""
    heavy: bool = False
    """Whether it fills a hand slot. Weapons must."""
    reusable: bool = False
    """Whether it is kept after its effect or reaction."""
    cost: Cost = 1
    """Cards paid to use it."""
    timing: names.Timing = names.Timing.ANY
    """Whether using it needs combat, or forbids it."""
    effect: Annotated[Script, EFFECTS] = Script()
    """What using it as an action does."""
    reaction: names.Reaction = names.Reaction.NONE
    """What it can do out of turn."""
    passive: Annotated[Script, BOONS] = Script()
    """What it does while it is owned."""
    weapon: names.Weapon = names.Weapon.NONE
    """`energy` or `classic`, for a weapon."""
    ammo: Annotated[int, between(0, names.MAX_AMMO)] = 0
    """A weapon's capacity."""
    modifier: Annotated[Script, MODIFIERS] = Script()
    """How a weapon changes the combat die."""
    task_room: Annotated[int, Ref("rooms")] = NONE
    """The room in which a quest item is activated."""
    task_items: Annotated[tuple[ItemId, ...], at_most(4)] = ()
    """Or the items, one of which is discarded to activate it."""
    instant: bool = False
    """Whether a quest item is used up for its effect as soon as it is activated."""


class CharacterRow(Row):
    weapon: ItemId
    """The starting weapon."""
    quests: Annotated[tuple[ItemId, ...], at_most(names.MAX_QUESTS)] = ()
    """The quest items."""
    deck: Annotated[
        tuple[Annotated[int, Ref("cards")], ...],
        Field(min_length=1, max_length=names.MAX_ACTION_DECK),
    ]
    """The action cards, with one entry for each copy."""


class AttackRow(Row):
    toughness: Annotated[
        tuple[Annotated[int, between(1, 20)], ...], at_most(names.MAX_ATTACKS)
    ] = ()
    """One card for each number."""
    retreats: Copies = 0
    """Further cards, which show the retreat arrow."""
    attackers: Annotated[tuple[names.Kind, ...], at_most(names.INTRUDER_KINDS)]
    """The intruders for which the card hits."""
    effect: Annotated[Script, BLOWS]
    """What a hit does."""


class EventRow(Row):
    copies: Copies = 1
    """Cards like this."""
    exit: Annotated[int, between(1, names.EXITS)]
    """The exit through which intruders move or retreat."""
    movers: Annotated[tuple[names.Kind, ...], at_most(names.INTRUDER_KINDS)] = ()
    """The intruders that move."""
    effect: Annotated[Script, OMENS]
    """What happens next."""
    afterwards: names.Afterwards = names.Afterwards.DISCARD
    """`remove` also shuffles the discards into the deck; `reshuffle` returns just this card."""


class WoundRow(Row):
    copies: Copies = 1
    """Cards like this."""
    passive: Annotated[Script, PENALTIES]
    """The penalty until it is dressed."""


class WeaknessRow(Row):
    passive: Annotated[Script, FLAWS]
    """What holds once it is revealed."""


class CoordinatesRow(Row):
    worlds: Annotated[tuple[names.World, ...], exactly(names.LETTERS)]
    """Where A, B, C and D lead."""


class ObjectiveRow(Row):
    deck: names.Agenda
    """`coop` serves both solo and co-op games."""
    players: Annotated[int, between(1, names.MAX_PLAYERS + 1)] = 1
    """The fewest players with which it is dealt. 6 leaves it in the box."""
    goal: Annotated[Script, GOALS]
    """What must hold at the end."""
    alternative: Annotated[Script, GOALS] = Script()
    """Another way to meet the objective."""


PLACES = Table("places", PlaceRow, names.MAX_PLACES, "The map, in the order of the room numbers.")
ROOMS = Table("rooms", RoomRow, names.MAX_ROOMS, "Room tiles and printed rooms.")
EXPLORATION = Table("exploration", ExplorationRow, names.MAX_EXPLORATION, "Exploration tokens.")
TOKENS = Table("tokens", TokenRow, names.MAX_TOKENS, "Intruder tokens.")
CARDS = Table("cards", CardRow, names.MAX_CARDS, "Action cards.")
ITEMS = Table("items", ItemRow, names.MAX_ITEMS, "Found, crafted, starting and quest items.")
CHARACTERS = Table("characters", CharacterRow, names.MAX_CHARACTERS, "Characters.")
ATTACKS = Table("attacks", AttackRow, names.MAX_ATTACKS, "The intruder attack deck.")
EVENTS = Table("events", EventRow, names.MAX_EVENTS, "The event deck.")
WOUNDS = Table("wounds", WoundRow, names.MAX_WOUND_KINDS, "Serious wounds.")
WEAKNESSES = Table("weaknesses", WeaknessRow, names.MAX_WEAKNESSES, "Intruder weaknesses.")
COORDINATES = Table("coordinates", CoordinatesRow, names.MAX_COORDINATES, "Coordinates cards.")
OBJECTIVES = Table("objectives", ObjectiveRow, names.MAX_OBJECTIVES, "Objectives.")
TABLES: tuple[Table[Any], ...] = (
    PLACES,
    ROOMS,
    EXPLORATION,
    TOKENS,
    CARDS,
    ITEMS,
    CHARACTERS,
    ATTACKS,
    EVENTS,
    WOUNDS,
    WEAKNESSES,
    COORDINATES,
    OBJECTIVES,
)
