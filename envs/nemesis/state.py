"""Everything about one game in progress, and the frames of its pending work."""

from collections.abc import Iterator
from enum import IntEnum, auto
from typing import Annotated

from meeplegym.envs.core.bits import bit, has
from meeplegym.envs.core.frames import FrameBase
from meeplegym.envs.core.intrinsics import zero
from meeplegym.envs.core.piles import Pile
from meeplegym.envs.core.records import NONE, Record, i8, i16, i32, i64
from meeplegym.envs.core.seats import Seat, Seats, clockwise
from meeplegym.envs.core.state import StateBase
from meeplegym.envs.core.terms import NO_EFFECT
from meeplegym.envs.nemesis import names
from meeplegym.envs.nemesis.content import Traits
from meeplegym.envs.nemesis.names import Taint

MAX_OWNED = names.MAX_ACTION_DECK + names.MAX_CONTAMINATION
MAX_HELD = 2 * names.MAX_HAND_SLOTS + 2


class Luck(IntEnum):
    SHIP = 0
    CREW = auto()
    OBJECTIVES = auto()
    BAG = auto()
    SUPPLY = auto()
    NOISE = auto()
    COMBAT = auto()
    EVENTS = auto()
    ATTACKS = auto()
    WOUNDS = auto()
    SCANS = auto()
    BLIND_PICKS = auto()
    RED_ITEMS = auto()
    YELLOW_ITEMS = auto()
    GREEN_ITEMS = auto()
    ACTIONS = auto()
    """The first seat's action deck. The others follow."""


class Op(IntEnum):
    # Questions
    DRAFT = auto()
    OBJECTIVE = auto()
    TURN = auto()
    POD_TURN = auto()
    MODE = auto()
    OPTIONAL = auto()
    AIM = auto()
    PAY = auto()
    PASS_DISCARD = auto()
    EXCHANGE = auto()
    FORCED_DISCARD = auto()
    INTERRUPT = auto()
    SHIELD = auto()
    REROLL_NOISE = auto()
    PLACE_NOISE = auto()
    SEND = auto()
    CONSENT = auto()
    TARGET = auto()
    REROLL = auto()
    OVERCHARGE = auto()
    KEEP = auto()
    MAKE_ROOM = auto()
    DROP = auto()
    DISCARD_ITEM = auto()
    QUEST_PRICE = auto()
    INGREDIENT = auto()
    PARTNER = auto()
    GIVE = auto()
    ASK = auto()
    ACCEPT = auto()
    SET_ENGINE = auto()
    BURY_EVENT = auto()
    DOORS = auto()
    POD_SEAT = auto()
    LAUNCH = auto()
    REMARK = auto()
    TOPIC = auto()
    SUBJECT = auto()
    DETAIL = auto()
    # Work without a choice
    DEAL_CHARACTERS = auto()
    ROUND = auto()
    ACTION_DONE = auto()
    PASS = auto()
    END_TURN = auto()
    EFFECT = auto()
    APPLY = auto()
    WINDOW = auto()
    ENTER = auto()
    NOISE = auto()
    NOISE_RESULT = auto()
    ENCOUNTER = auto()
    ATTACK = auto()
    DEFEND = auto()
    LURE = auto()
    SETTLE = auto()
    EVENT_PHASE = auto()
    FIRE_DAMAGE = auto()
    EVENT = auto()
    OMEN = auto()
    EVENT_DONE = auto()
    DEVELOP_BAG = auto()
    UNREST = auto()
    CASUALTIES = auto()
    VICTORY = auto()
    TIMERS = auto()
    TIMERS_DONE = auto()
    FIRST_TURN = auto()
    REFUSAL = auto()


class Frame(FrameBase):
    """Views beside the steps name the arguments that `a` to `d` hold."""

    op: Op
    seat: i8 = NONE
    node: i16 = NO_EFFECT
    a: i8 = 0
    b: i8 = 0
    c: i8 = 0
    d: i8 = 0
    intruders: i64 = 0
    """A set of figures, from which each is struck as it leaves the map."""


class Held(Record):
    """A heavy item or an object in a character's hands."""

    item: i8
    """NONE for an object."""
    card: i8
    thing: i8
    """NONE for an item."""
    ammo: i8
    capacity: i8
    bundle: i8
    """Two items that share a number other than 0 are bound into one slot."""
    autoload: bool


class Statement(Record):
    made: bool
    topic: names.Topic
    subject: i8
    detail: i8


class Player(Record):
    character: i8
    number: i8
    status: names.Status
    fate: names.Fate
    place: i8
    pod: i8
    light_wounds: i8
    larva: bool
    slimed: bool
    signal: bool
    actions: i8
    """Actions taken in this round."""
    kills: i8
    traits: Traits
    """The sum of its wounds' penalties and its items' boons."""
    objectives: Annotated[list[i8], names.OBJECTIVES_DEALT]
    objective_knowers: Annotated[list[i8], names.OBJECTIVES_DEALT]
    kept: i8
    """Which of the two objectives was kept, or NONE before the choice."""
    kept_knowers: i8
    engine_beliefs: Annotated[list[names.Belief], names.ENGINES]
    stale_engines: i8
    """The engines that another may have changed since this player saw them."""
    engine_claims: Annotated[list[names.Belief], names.ENGINES]
    world_claims: Annotated[list[i8], names.LETTERS]
    """The set of one destination that the player says each letter leads to, or 0."""
    statement: Statement
    """The last thing that the player said."""
    wounds: Annotated[Pile[i8], names.MAX_SERIOUS_WOUNDS]
    dressed: Annotated[Pile[i8], names.MAX_SERIOUS_WOUNDS]
    quests: Annotated[Pile[i8], names.MAX_QUESTS]
    """The quest items that are not active yet."""
    held: Annotated[Pile[Held], MAX_HELD]
    hand: Annotated[Pile[i8], MAX_OWNED]
    deck: Annotated[Pile[i8], MAX_OWNED]
    discards: Annotated[Pile[i8], MAX_OWNED]
    inventory: Annotated[Pile[i16], names.MAX_INVENTORY]
    """Face-down item cards, sorted."""
    # What everyone saw this player do
    engines_worked: i8
    engines_changed: i8
    """Those of them that it said it had changed, as the official rules demand."""
    engines_last_worked: i8
    """Those that nobody has worked on since."""
    letters_chosen: i8
    interrupted: i8
    """The set of seats whose actions it has interrupted."""
    refused: i8
    """The set of seats whose offers it has turned down."""
    left_in_round: i8
    """When it died, escaped or fell asleep."""
    active_rounds: i8
    idle_rounds: i8

    @property
    def active(self) -> bool:
        return self.status == names.Status.ACTIVE

    @property
    def serious_wounds(self) -> int:
        return len(self.wounds) + len(self.dressed)

    @property
    def action_cards(self) -> int:
        """How many cards in hand can pay. They come first, as the hand is sorted."""
        return self.hand.count_between(0, Taint.UNSCANNED - 1)

    @property
    def objective(self) -> int:
        return NONE if self.kept == NONE else self.objectives[self.kept]

    @property
    def carried(self) -> int:
        """The set of objects in its hands."""
        things = 0
        for held in self.held:
            things |= 0 if held.thing == NONE else bit(held.thing)
        return things

    def trait(self, trait: int) -> int:
        return self.traits.amounts[trait]

    def carries(self, thing: int) -> bool:
        return any(held.thing == thing for held in self.held)

    def knows_engine(self, engine: int) -> bool:
        return self.engine_beliefs[engine] != names.Belief.UNKNOWN and not has(
            self.stale_engines, engine
        )

    def shows_objective(self, slot: int, seat: int) -> bool:
        """Whether a seat knows one of this player's two objective cards."""
        if has(self.objective_knowers[slot], seat):
            return True
        return has(self.kept_knowers, seat) and self.kept == slot


class Place(Record):
    """One space of the map. Its room and token are secret until it is explored."""

    room: i8
    token: i8
    items: i8
    crew: i8
    """The set of active characters here."""
    room_knowers: i8
    token_knowers: i8
    things: i16
    """The set of objects of which `objects` counts at least one."""
    objects: Annotated[list[i8], len(names.Thing)]


class Intruder(Record):
    kind: names.Kind
    place: i8
    injuries: i8


class Pod(Record):
    hatch: names.Hatch
    section: names.Role
    crew: i8


class Stage(IntEnum):
    IDLE = 0
    DECLARED = auto()
    PAID = auto()
    RESOLVING = auto()


class Deed(Record):
    """The action in progress."""

    stage: Stage
    seat: i8
    act: i8
    row: i8
    """The card or item, for an action that plays or uses one."""
    cost: i8
    remote: i8
    """The place whose action is taken through the computers, or NONE."""
    node: i16
    pick: i8
    """With `node`, the word and the choice that were announced."""


class Attack(Record):
    """An intruder's attack, while characters may react to it."""

    attacker: i8
    target: i8
    card: i8
    """NONE for a Larva's."""
    surprise: bool
    unasked: i8
    shielded: i8
    ignored: bool
    """The target ignores the whole attack, and not only the harm to itself."""


class Bargain(Record):
    """An offer in a Trade. Each side is the kind and item of an action, or DONE for nothing."""

    proposer: i8
    partner: i8
    given_act: i8
    given: i8
    asked_act: i8
    asked: i8


class ItemDeck(Record):
    cards: Annotated[Pile[i16], names.MAX_ITEM_DECK]
    discards: Annotated[Pile[i16], names.MAX_ITEM_DECK]
    lost: Annotated[Pile[i16], names.MAX_ITEM_DECK]
    """The cards that left the game with their dead owners."""


class State(StateBase):
    frames: Annotated[Pile[Frame], 80]
    seats: i8
    round: i8
    time: i8
    self_destruct: i8
    """The marker's space, or 0 while it is off."""
    first_player: i8
    turn_seat: i8
    actions_left: i8
    statements_left: i8
    must_pass: bool
    no_attacks: bool
    passed: i8
    awake: i8
    """The set of characters that are active or waiting."""
    asleep: i8
    deed: Deed
    attack: Attack
    bargain: Bargain
    explored: Annotated[names.Places, i64]
    burning: Annotated[names.Places, i64]
    broken: Annotated[names.Places, i64]
    crewed: Annotated[names.Places, i64]
    infested: Annotated[names.Places, i64]
    intruded: Annotated[names.Places, i64]
    """Where an intruder has arrived since the last attempt to board or hibernate."""
    computers: Annotated[names.Places, i64]
    coloured: Annotated[list[i64], len(names.Colour)]
    noise: Annotated[names.Corridors, i64]
    closed: Annotated[names.Corridors, i64]
    destroyed: Annotated[names.Corridors, i64]
    bag: i64
    """The set of tokens in it."""
    figures: i64
    """The set of figures on the map."""
    airlock: i8
    working_engines: i8
    handled_engines: i8
    """The engines that someone has repaired or broken."""
    coordinates: i8
    coordinates_knowers: i8
    destination: i8
    """The letter that the marker is on."""
    course_setter: i8
    nest_eggs: i8
    eggs: i8
    """Eggs in the Nest, on the floor and in hands."""
    queen_dead: bool
    objectives_due: bool
    someone_died: bool
    ending: bool
    end_reason: names.End
    ship_destroyed: bool
    arrival: i8
    """The destination that the ship reached, or NONE."""
    encounters: i16
    contamination_left: i8
    unscanned: i8
    unscanned_infected: i8
    weaknesses: Annotated[list[i8], len(names.Specimen)]
    revealed: i8
    flaws: Traits
    draft: i32
    """The characters on offer to the seat that is drafting."""
    pods: Annotated[list[Pod], names.PODS]
    players: Annotated[list[Player], names.MAX_PLAYERS]
    places: Annotated[list[Place], names.MAX_PLACES]
    place_of: Annotated[list[i8], names.MAX_ROOMS]
    """Where each room was discovered, or NONE."""
    intruders: Annotated[list[Intruder], names.MAX_INTRUDERS]
    arrivals: Annotated[Pile[i8], names.MAX_INTRUDERS]
    """The figures on the map, earliest first."""
    door_tokens: Annotated[Pile[i8], names.MAX_DOORS]
    """The corridors that hold one, oldest first."""
    item_decks: Annotated[list[ItemDeck], names.ITEM_DECKS]
    found: Annotated[Pile[i16], names.MAX_SEARCH]
    craftable: Annotated[list[i8], names.MAX_RECIPES]
    events: Annotated[Pile[i16], names.MAX_EVENTS]
    event_discards: Annotated[Pile[i8], names.MAX_EVENTS]
    attacks: Annotated[Pile[i8], names.MAX_ATTACKS]
    attack_discards: Annotated[Pile[i8], names.MAX_ATTACKS]
    wound_deck: Annotated[Pile[i8], names.MAX_WOUND_CARDS]
    wound_discards: Annotated[Pile[i8], names.MAX_WOUND_CARDS]

    def abandon_work(self, until: int = NONE) -> None:
        """Cancel the pending work, up to the first frame of an operation."""
        for frame in reversed(self.frames):
            if frame.op == until:
                return
            zero(frame)

    @property
    def everyone(self) -> Seats:
        return Seats.below(self.seats)

    def in_order(self, seats: int) -> Iterator[Seat]:
        """A set of seats, clockwise from the first player."""
        yield from clockwise(seats, self.first_player)

    def called(self, place: int) -> int:
        """A place as the log names it: by its room, once that is face up."""
        return self.places[place].room if has(self.explored, place) else names.MAX_ROOMS + place

    def in_combat(self, seat: int) -> bool:
        return has(self.infested, self.players[seat].place)

    def company(self, seat: int) -> int:
        """The other active characters in a character's room."""
        return self.places[self.players[seat].place].crew & ~bit(seat)

    def flaw(self, trait: int) -> int:
        return self.flaws.amounts[trait]
