"""The state of a game, and the operations that its pending frames can hold."""

from collections.abc import Iterator
from enum import IntEnum, auto
from typing import Annotated

from meeplegym.envs.andromedas_edge import events, names
from meeplegym.envs.andromedas_edge.content import Content, Values
from meeplegym.envs.andromedas_edge.module_set import ModuleSet
from meeplegym.envs.andromedas_edge.names import Kind, Perk, Power, Ships, Trigger, Until
from meeplegym.envs.andromedas_edge.rolls import Roll
from meeplegym.envs.core.bits import has
from meeplegym.envs.core.frames import FrameBase
from meeplegym.envs.core.limits import EVERYONE
from meeplegym.envs.core.piles import Pile
from meeplegym.envs.core.records import NONE, Record, i8, i16, i32, i64
from meeplegym.envs.core.seats import Seat, Seats, clockwise
from meeplegym.envs.core.state import StateBase
from meeplegym.envs.core.terms import NO_EFFECT

MAX_FRAMES, DEEPEST_SCRIPT = 192, 128
"""Scripts that set each other off are cut short at this depth, well before the stack is full."""


class Op(IntEnum):
    # Questions
    FACTION = auto()
    DESTINY = auto()
    TURN = auto()
    FREE_ACTIONS = auto()
    DESTINATION = auto()
    RECALL = auto()
    STATION = auto()
    ACTIVATOR = auto()
    POWER = auto()
    REACT = auto()
    ENERGY_DRAIN = auto()
    DISCOUNT = auto()
    PAY = auto()
    PAY_ONE_OF = auto()
    GAIN = auto()
    LOSE = auto()
    GIFT = auto()
    TRIBUTE = auto()
    REDRAW = auto()
    TRADE_CARD = auto()
    EITHER = auto()
    MAY = auto()
    ADVANCE = auto()
    REDIRECT = auto()
    RESCORE = auto()
    ENSHRINE = auto()
    DISCOVER = auto()
    BOXED_TOKEN = auto()
    BUY = auto()
    BUY_ANOTHER = auto()
    BURY = auto()
    GAIN_MODULE = auto()
    GAIN_RESERVED = auto()
    TAKE_CARRIED = auto()
    TOP_MODULE = auto()
    FLUSH = auto()
    INSERT = auto()
    PICK_HOST = auto()
    PICK_MODULE = auto()
    MARKET_MODULE = auto()
    BORROWER = auto()
    DAMAGE_MODULE = auto()
    INFEST = auto()
    REPAIR = auto()
    REPAIR_SHIP = auto()
    BUILD = auto()
    BERTH = auto()
    UPGRADE = auto()
    DAMAGE_SHIP = auto()
    PICK_MOVER = auto()
    MOVE = auto()
    SWAP = auto()
    SWAP_WITH = auto()
    UNLIMITED_RANGE = auto()
    SCATTER = auto()
    PUSH = auto()
    CLAIM_MOON = auto()
    DISCARDED_MOON = auto()
    MAKE_ROOM = auto()
    USE_MOON = auto()
    SHARE_MOON = auto()
    DISCARD_MOON = auto()
    DEVELOP = auto()
    DEVELOPMENT_CARD = auto()
    READY = auto()
    DISABLE = auto()
    BLIGHT = auto()
    RECRUIT = auto()
    COLLECT = auto()
    PICK_LEADER = auto()
    MOVE_LEADER = auto()
    ABDUCT = auto()
    FORESEE = auto()
    ORDER_EVENTS = auto()
    STRIKER = auto()
    PICK_RAIDER = auto()
    MOVE_RAIDER = auto()
    COMMANDEER = auto()
    PULL_RAIDER = auto()
    WARP = auto()
    ESCALATE = auto()
    SCRAPYARD_JOINS = auto()
    TRUCE = auto()
    WITHDRAW = auto()
    EVACUATE = auto()
    BUY_DICE = auto()
    AFTER_ROLL = auto()
    REWARD = auto()
    OPERATIONS = auto()
    SWAMP_DIE = auto()
    LATER_ABILITY = auto()
    # Work without a choice
    BEGIN = auto()
    START_TURN = auto()
    UNITY_TURN = auto()
    COMMAND = auto()
    LIMITS = auto()
    END_TURN = auto()
    NEXT_TURN = auto()
    EFFECT = auto()
    WINDOW = auto()
    ACTIVATE_REGION = auto()
    AFTER_ACTION = auto()
    COME_HOME = auto()
    RECALLED = auto()
    RESTORE_SHRINE = auto()
    ACTIVATE = auto()
    MARK_MODULE = auto()
    PAY_OUT = auto()
    REFILL = auto()
    STEP = auto()
    STEP_UP = auto()
    DAMAGE = auto()
    HIT = auto()
    SHOCKWAVE = auto()
    SCORE_EVENT = auto()
    END_EVENT = auto()
    STRIKE = auto()
    BATTLE = auto()
    TENTACLES = auto()
    JOINED = auto()
    DIPLOMACY = auto()
    PREPARE = auto()
    ROLL = auto()
    RESULT = auto()
    DEFEAT = auto()
    CASUALTIES = auto()
    END_BATTLE = auto()


class Luck(IntEnum):
    MAP = 0
    MOONS = auto()
    TACTICS = auto()
    EXOTECH = auto()
    EVENTS = auto()
    MODULES = auto()
    TOKENS = auto()
    FACTIONS = auto()
    UPGRADES = auto()
    RAIDERS = auto()
    NEBULA_DIE = auto()
    BATTLE_DICE = auto()
    PROBE = auto()
    SEATS = auto()
    OTHER = auto()


class End(IntEnum):
    TERMINUS = 0
    TURN_LIMIT = auto()


class Piece(IntEnum):
    """What a shockwave is pushing."""

    SHIP = 0
    RAIDER = auto()
    LEADER = auto()
    BONUS = auto()
    PROBE = auto()


class Frame(FrameBase):
    op: Op
    seat: Annotated[Seat, i8]
    """Who is asked, or for whom the work is done."""
    region: i8 = NONE
    ship: i8 = NONE
    node: i16 = NO_EFFECT
    """The word of a script that this frame carries out."""
    item: i16 = 0
    """Room for an argument, which a view names."""
    subject: i16 = NONE
    """The track, module, raider's class or other seat that set a script off."""
    among: i64 = 0
    """The set of things to pick from."""


class Counted(Frame, stored_in="item"):
    count: int = 0


class Boost(Record):
    perk: Perk
    until: Until
    amount: i16


class Hook(Record):
    """A standing ability: an `on` or `ability` word that is in force."""

    node: i16
    spent: bool


class Player(Record):
    vp: i16
    stock: Annotated[list[i8], names.STOCKED]
    tracks: Annotated[list[i8], names.TRACKS]
    enshrined: Annotated[list[i8], names.TRACKS]
    """The space of this player's leader on each track, or NONE."""
    faction: i8
    dealt: i64
    """The factions on offer, until everyone has chosen."""
    destinies: Annotated[Pile[i8], 2]
    """Each is its main track times five, plus its second track."""
    free_actions: i8
    marks: i8
    stings: i8
    battles_won: i16
    battles_lost: i16

    # Ships
    places: Annotated[list[i8], names.SHIPS]
    shield_damage: Annotated[list[i8], names.SHIPS]
    at: Annotated[list[Annotated[Ships, i16]], names.PLACES]
    """The set of ships in each place."""
    afloat: Annotated[Ships, i16]
    """The set of ships on the board."""
    regions: i64
    """The set of regions that hold them."""
    hulls: Annotated[list[Values], names.HULLS]
    upgrades: Annotated[list[i8], names.BUILT_HULLS]
    set_aside: i64
    unlimited: i16
    figure: i8
    """The commandeered raider's figure, or NONE."""
    power: Power

    # Leaders and planets
    leaders: i8
    """On the station."""
    leaders_spent: i8
    leader_regions: i64
    developments: i64
    """The set of regions, without inert ones."""
    habs: i64

    # The station
    modules: ModuleSet
    damaged: ModuleSet
    infested: ModuleSet
    activated: ModuleSet
    """In this return to station."""
    borrowed: ModuleSet
    """Activated by cards in this turn."""
    row_sizes: Annotated[list[i8], names.ROWS]
    """Without the core modules."""
    reserved: Annotated[Pile[i16], names.MAX_CARRIED]
    moons: Annotated[Pile[i8], names.MAX_MOONS_HELD + 1]
    operations_moon: i8
    tokens: i64

    # Cards and what they leave in force
    hand: Annotated[Pile[i16], names.MAX_HAND]
    """Sorted. Unity's is in the order drawn."""
    timings: i32
    """The set of timings of the cards in hand."""
    in_play: Annotated[Pile[i16], names.MAX_IN_PLAY]
    perks: Annotated[list[i16], names.PERKS]
    boosts: Annotated[Pile[Boost], names.MAX_BOOSTS]
    hooks: Annotated[Pile[Hook], names.MAX_HOOKS]
    triggers: i32
    durations: i8
    scored_track: i8

    def values(self, ship: int) -> Values:
        return self.hulls[names.HULL_OF[ship]]

    def has_keyword(self, ship: int, keyword: int) -> bool:
        return has(self.values(ship).keywords, keyword)

    def reacts_to(self, trigger: Trigger) -> bool:
        return has(self.triggers, trigger)

    def commands(self, power: Power, region: int) -> bool:
        """Whether this player's commandeered raider has a power and is in a region."""
        return self.power == power and self.places[names.COMMANDEERED] == region

    @property
    def fleet(self) -> Ships:
        """The ships that have been built and not given up."""
        return names.EVERY_SHIP & ~self.at[names.SUPPLY] & ~self.at[names.GONE]

    @property
    def broken(self) -> int:
        """The number of modules that count as damaged."""
        marked = len(self.damaged)
        return marked if marked > self.perks[Perk.TOLERANCE] else 0

    def works(self, module: int) -> bool:
        return not self.damaged.has(module) or not self.broken

    @property
    def resources(self) -> int:
        return sum(self.stock) + len(self.hand)


class Region(Record):
    kind: Kind
    tile: i8
    """A row of the planets if it is one, else of the sites."""
    moon: i8
    covered: i8
    """Moons under the top one. Each is drawn when it comes to light."""
    markers: i8
    owner: i8
    """Of its development, or NONE."""
    card: i8
    spent: bool
    leaders: Annotated[list[i8], names.MAX_PLAYERS]
    bonus: Annotated[list[i8], names.STOCKED]


class Fitting(Record):
    """The moons on one module, whoever owns it."""

    left: i16
    """An industry module's neighbour."""
    moon: i8
    shared: i8
    """The moon between it and that neighbour."""


class Figure(Record):
    place: i8
    """A region, NONE while on its card, or CONTROLLED."""
    damage: i8


class Raider(Record):
    card: i8
    """NONE while it is face down. It is drawn when it first enters."""
    hornets: i8
    modules: Annotated[Pile[i16], names.MAX_CARRIED]
    captives: Annotated[list[i8], names.MAX_PLAYERS]


class Battle(Record):
    """A battle in the active region, or a roll at the Cosmic Swamp."""

    on: bool
    swamp_ships: Annotated[Ships, i16]
    """At the Swamp, the one ship that rolls."""
    rolled: bool
    decided: bool
    looted: bool
    fighters: i8
    """The seats that have had a ship in it since escalation."""
    crewed: i8
    """The seats whose commandeered raider has taken part."""
    stung: i8
    bought: Annotated[list[i8], names.MAX_PLAYERS]
    rolls: Annotated[list[Annotated[Roll, i64]], names.SIDES]


class EventCard(Record):
    card: i8
    seen_by: i8


class State(StateBase):
    turn: i16
    last_turn: i16
    """NONE until a score reaches the terminus."""
    first: Annotated[Seat, i8]
    active: Annotated[Seat, i8]
    drafting: bool
    under_way: bool
    """Set-up is over, so cards can be played."""
    returning: bool
    region: i8
    """The active region, or NONE."""
    struck: bool
    primed_rows: i8
    leaders_placed: i8
    words_run: i16
    battle: Battle
    players: Annotated[list[Player], names.MAX_PLAYERS]

    # The map, and sets of its regions
    regions: Annotated[list[Region], names.REGIONS]
    kinds: Annotated[list[i64], len(Kind)]
    open: i64
    barred: i64
    needs_voyage: i64
    developed: i64
    inert: i64
    blighted: i64
    with_bonus: i64
    raided: i64
    planet_stack: i64
    newest_planet: i8
    moon_supplies: Annotated[list[Pile[i8]], names.NEBULA_MOONS + 1, names.MAX_MOON_SUPPLY]
    moon_discards: Annotated[list[i8], names.MAX_MOON_FACES]

    figures: Annotated[list[Figure], names.FIGURES]
    raiders: Annotated[list[Raider], names.RANKS]
    powers: i32
    """Of the uncontrolled raiders on the board."""
    raider_targeting: i8

    market: Annotated[list[list[i16]], names.ROWS, names.MARKET_SLOTS]
    module_decks: Annotated[list[Pile[i16]], names.ROWS, names.MAX_MODULE_DECK]
    buried: Annotated[list[i8], names.ROWS]
    """How many modules everyone has seen go under each deck."""
    fittings: Annotated[list[Fitting], names.MAX_MODULES]
    infestation_roll: i8

    tactics_deck: Annotated[Pile[i16], names.MAX_TACTICS_DECK]
    tactics_discards: Annotated[Pile[i16], names.MAX_TACTICS_DECK]
    exotech_deck: Annotated[Pile[i16], names.MAX_EXOTECH_DECK]
    exotech_discards: Annotated[Pile[i16], names.MAX_EXOTECH_DECK]

    event_marker: i8
    event_due: bool
    event_planet: i8
    in_event: bool
    event: i8
    """The card revealed last."""
    events_resolved: i16
    event_deck: Annotated[Pile[EventCard], names.MAX_EVENT_DECK]
    event_discards: Annotated[Pile[i8], names.MAX_EVENT_DECK]

    token_piles: Annotated[list[i64], names.TOKEN_PILES]
    pile_seen_by: Annotated[list[i8], names.TOKEN_PILES]
    supremacy_spaces: Annotated[list[i8], names.SUPREMACY_SPACES]
    boxed_supremacy: i64
    boxed_upgrades: i64

    probe: i8
    command: i8
    frames: Annotated[Pile[Frame], MAX_FRAMES]

    def pending(self, op: Op, seat: Seat) -> Iterator[Frame]:
        """A seat's work of one kind that is still to come, the soonest first."""
        for index in reversed(range(len(self.frames))):
            if self.frames[index].op == op and self.frames[index].seat == seat:
                yield self.frames[index]

    def count_down(self, frame: Counted) -> None:
        """Put a question again until its count is used up."""
        frame.count -= 1
        if frame.count > 0:
            self.then(frame)

    def in_turn_order(self, content: Content, among: int = EVERYONE) -> Iterator[Seat]:
        yield from clockwise(among & Seats.below(content.seats), self.active)

    def run(
        self, seat: Seat, node: int, region: int = NONE, ship: int = NONE, subject: int = NONE
    ) -> None:
        """Schedule a script. Its subject is the track, module, station or raider concerned."""
        if node == NO_EFFECT:
            return
        if len(self.frames) < DEEPEST_SCRIPT:
            self.then(
                Frame(op=Op.EFFECT, seat=seat, node=node, region=region, ship=ship, subject=subject)
            )
        else:
            self.emit(events.CUT_SHORT, seat)

    def acts_freely(self, seat: int) -> bool:
        return seat == self.active and not self.in_event

    @property
    def ending(self) -> bool:
        return self.last_turn != NONE
