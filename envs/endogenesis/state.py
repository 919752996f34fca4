"""The table: players, monsters, decks, the battle being fought and the work that is pending.

Players and monsters are both fighters. A player's number is their seat, and the monster in slot
`m` is fighter `FIRST_MONSTER + m`. Sets of fighters, slots and wonders are bits.
"""

from enum import IntEnum, auto
from typing import Annotated

from meeplegym.envs.core.piles import Pile
from meeplegym.envs.core.records import NONE, Record, i8, i16, i64
from meeplegym.envs.core.state import StateBase
from meeplegym.envs.endogenesis.content import Move
from meeplegym.envs.endogenesis.names import (
    MAX_CHAOS_DECK,
    MAX_HAND,
    MAX_KNOWLEDGE_DECK,
    MAX_PLAYERS,
    MAX_WONDERS,
    MONSTER_SLOTS,
)

FIRST_MONSTER = MAX_PLAYERS
FIGHTERS = MAX_PLAYERS + MONSTER_SLOTS
PLAYER_FIGHTERS = (1 << MAX_PLAYERS) - 1
MONSTER_FIGHTERS = (1 << FIGHTERS) - 1 - PLAYER_FIGHTERS
SLOTS, ULTIMATE_SLOT = 4, 3
ALL_SLOTS, BASIC_SLOTS = 0b1111, 0b0111
MAX_SHARDS, MAX_PRISMS = 999, 99


class Phase(IntEnum):
    OPENING = 0
    CUSTOMISING = auto()
    DRAW = auto()
    PREPARATION = auto()
    PLAYER_TURNS = auto()
    MONSTER_TURNS = auto()


class Luck(IntEnum):
    KNOWLEDGE = 0
    CHAOS = auto()
    WONDERS = auto()
    HANDS = auto()


class End(IntEnum):
    PRISMS = 0
    SCORE = auto()
    CHAOS_CLEARED = auto()
    ALL_DEAD = auto()
    OUT_OF_CARDS = auto()
    ROUND_LIMIT = auto()


class Op(IntEnum):
    # Questions
    SET_ASIDE = auto()
    BUILD = auto()
    TURN = auto()
    EQUIP_SLOT = auto()
    KEEP_WONDER = auto()
    DISCARD = auto()
    MODE = auto()
    TARGET = auto()
    ATTACH = auto()
    REACT = auto()
    REACT_WONDER = auto()
    FUEL = auto()
    REPLACE = auto()
    RECOVER = auto()
    REFRESH = auto()
    EXHAUST = auto()
    PEEK = auto()
    PRISM_WINDOW = auto()
    # Work
    OPENING_DEAL = auto()
    NEXT_BUILDER = auto()
    BEGIN_PLAY = auto()
    DRAW_PHASE = auto()
    PREPARATION = auto()
    NEXT_TURN = auto()
    CLEAN_UP = auto()
    MONSTER_TURN = auto()
    END_MONSTER_TURN = auto()
    ABILITY = auto()
    MONSTER_SKILL = auto()
    ATTACK = auto()
    USE_REACTION = auto()
    USE_WONDER = auto()
    MONSTER_REACTS = auto()
    SCRIPT = auto()
    END_BATTLE = auto()
    DEATHS = auto()
    REVEAL = auto()


class Role(IntEnum):
    """Whose script is running."""

    USER = 0
    RESPONSE = auto()
    BENEFIT = auto()
    EVENT = auto()


class Attack(IntEnum):
    NOTHING = 0
    SKILL = auto()
    WONDER = auto()
    MONSTER = auto()
    PRISM = auto()
    UNANSWERABLE = auto()
    """An event, or the ability of a class or a distortion."""


class Frame(Record):
    op: Op
    seat: i8
    """Who is asked, or the fighter whose work this is."""
    count: i8
    """Picks left, energy to reach, or which of a monster's skills or a player's abilities."""
    card: i8
    slot: i8
    role: Role
    targets: i16
    node: i16


class Slot(Record):
    card: i8
    shards: i8
    wonder: i8
    seen_by: i8
    """The other seats that have been shown this face-down skill."""


class Player(Record):
    wonders: i64
    shown_wonders: i64
    """Those in hand that everyone has seen."""
    rejected_wonders: i64
    """Those that this player knows to be under the wonder deck."""
    shards: i16
    prisms: i8
    class_: i8
    filled: i8
    face_down: i8
    misses_turn: bool
    slots: Annotated[list[Slot], SLOTS]
    hand: Annotated[Pile[i8], MAX_HAND + 1]
    """Sorted. A used reaction passes through it."""
    shown: Annotated[Pile[i8], MAX_HAND + 1]
    """The cards in hand that everyone has seen."""
    aside: Annotated[Pile[i8], 8]


class Snapshot(Record):
    """A player as the others see them during tactical preparation."""

    player: Player
    max_health: i8


class Turn(Record):
    """All that is forgotten when a turn ends."""

    wonders_used: i64
    stunned: i16
    marked: i16
    reacted: i16
    """The monsters whose reaction is spent."""
    actions: i8
    fought: bool
    """Whether the active player has used a skill or a wonder, and so cannot skip."""
    reshuffled: bool
    chaos_reshuffled: bool
    equips: Annotated[list[i8], SLOTS]
    energy: Annotated[list[i8], MAX_PLAYERS]
    exhausted: Annotated[list[i8], MAX_PLAYERS]
    skills_used: Annotated[list[i8], MAX_PLAYERS]
    triggered: Annotated[list[i8], MAX_PLAYERS]


class Response(Record):
    """The damage of a response, which waits until the attack has landed."""

    source: i8
    slot: i8
    reflects: bool
    damage: Annotated[list[i8], FIGHTERS]


class Battle(Record):
    attack: Attack
    user: i8
    card: i8
    """A skill, a wonder or a monster."""
    slot: i8
    mode: i8
    """The skill's mode, or which of the monster's skills."""
    true_strike: bool
    move: Move
    targets: i16
    negated: i16
    stunning: i16
    marking: i16
    defence: Annotated[list[i8], FIGHTERS]
    hit: Annotated[list[i8], FIGHTERS]
    """The user's damage on each target so far, before bonuses and defence."""
    dealt: Annotated[list[i8], FIGHTERS]
    stopped: Annotated[list[i8], FIGHTERS]
    responses: Annotated[Pile[Response], 2 * MAX_PLAYERS]


class Tally(Record):
    monster_kills: i16
    player_kills: i16
    deaths: i16


class State(StateBase):
    round: i16
    phase: Phase
    first: i8
    active: i8
    """The fighter whose turn it is, or NONE."""
    turns_taken: i8
    alive: i16
    present: i8
    """The players who have not left the game."""
    unbuilt: i8
    """The players who have yet to customise or prepare."""
    died: i8
    """Tactical mode's death markers."""
    took_prism: i8
    health: Annotated[list[i8], FIGHTERS]
    max_health: Annotated[list[i8], FIGHTERS]
    killers: Annotated[list[i8], FIGHTERS]
    monsters: Annotated[list[i8], MONSTER_SLOTS]
    open_slots: i8
    newcomers: i16
    """The monsters revealed since the players' turns ended."""
    revealing: bool
    distortion: i8
    """A chaos card, or NONE."""
    pot: i16
    classes_left: i16
    monsters_killed: i16
    turn: Turn
    players: Annotated[list[Player], MAX_PLAYERS]
    battle: Battle
    deck: Annotated[Pile[i8], MAX_KNOWLEDGE_DECK]
    discards: Annotated[Pile[i8], MAX_KNOWLEDGE_DECK]
    boxed: Annotated[Pile[i8], 2 * (MAX_HAND + SLOTS)]
    """Knowledge cards that left the game with their owner."""
    passed_over: i16
    """During the opening, the cards on top of the deck that are not basic active skills."""
    wonder_deck: Annotated[Pile[i8], MAX_WONDERS]
    wonder_discards: i64
    chaos_deck: Annotated[Pile[i8], MAX_CHAOS_DECK]
    chaos_discards: Annotated[Pile[i8], MAX_CHAOS_DECK]
    early_left: i8
    """Cards still on top of the chaos deck from its first layer."""
    spared: i8
    """Cards at its bottom that everyone saw go there."""
    spared_now: i8
    """Those of them that went there in this reveal."""
    tallies: Annotated[list[Tally], MAX_PLAYERS]
    before: Annotated[list[Snapshot], MAX_PLAYERS]
    frames: Annotated[Pile[Frame], 96]

    def then(
        self,
        op: Op,
        seat: int = 0,
        count: int = 0,
        card: int = 0,
        slot: int = 0,
        targets: int = 0,
    ) -> None:
        frame = self.frames.add()
        frame.op, frame.seat, frame.count = op, seat, count
        frame.card, frame.slot, frame.targets = card, slot, targets

    def then_script(
        self, node: int, source: int, role: Role, targets: int = 0, slot: int = NONE
    ) -> None:
        """`slot` is that of the skill being used, whose row gives x, y and z."""
        if node:
            frame = self.frames.add()
            frame.op, frame.seat, frame.role = Op.SCRIPT, source, role
            frame.node, frame.targets, frame.slot = node, targets, slot


def is_player(fighter: int) -> bool:
    return 0 <= fighter < FIRST_MONSTER
