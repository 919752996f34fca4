"""The table: players, monsters, decks, the battle being fought and the work that is pending.

Players and monsters are both fighters. A player's number is their seat, and the monster in slot
`m` is fighter `FIRST_MONSTER + m`.
"""

from collections.abc import Iterator
from enum import IntEnum, auto
from typing import Annotated

from meeplegym.envs.core.bits import Bits
from meeplegym.envs.core.frames import FrameBase
from meeplegym.envs.core.limits import MAX_SLOTS
from meeplegym.envs.core.piles import Pile
from meeplegym.envs.core.records import NONE, Record, i8, i16, i64
from meeplegym.envs.core.seats import clockwise
from meeplegym.envs.core.state import StateBase
from meeplegym.envs.core.terms import NO_EFFECT
from meeplegym.envs.endogenesis.content import Move
from meeplegym.envs.endogenesis.names import (
    MAX_CHAOS_DECK,
    MAX_HAND,
    MAX_KNOWLEDGE_DECK,
    MAX_OPENING_SKILLS,
    MAX_PLAYERS,
    MAX_WONDERS,
    MONSTER_SLOTS,
    Cause,
)


class Fighters(Bits):
    """A set of players and monsters."""


class Slots(Bits):
    """A set of one player's skill slots."""


FIRST_MONSTER = MAX_PLAYERS
FIGHTERS = MAX_PLAYERS + MONSTER_SLOTS
NO_ONE, PLAYER_FIGHTERS = Fighters(0), Fighters.below(MAX_PLAYERS)
MONSTER_FIGHTERS = Fighters.below(FIGHTERS) & ~PLAYER_FIGHTERS
SLOTS, ULTIMATE_SLOT = 4, 3
ALL_SLOTS, BASIC_SLOTS = Slots.below(SLOTS), Slots.below(ULTIMATE_SLOT)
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
    TIMERS = auto()
    DUE_EFFECT = auto()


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


class Frame(FrameBase):
    op: Op
    seat: i8 = 0
    """Who is asked, or the fighter whose work this is."""
    count: i8 = 0
    """Picks left."""
    card: i8 = 0
    slot: i8 = 0
    role: Role = Role.USER
    targets: Annotated[Fighters, i16] = NO_ONE
    node: i16 = NO_EFFECT
    cause: Cause = Cause.EFFECT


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
    filled: Annotated[Slots, i8]
    face_down: Annotated[Slots, i8]
    misses_turn: bool
    slots: Annotated[list[Slot], SLOTS]
    hand: Annotated[Pile[i8], MAX_HAND + 1]
    """Sorted. A used reaction passes through it."""
    shown: Annotated[Pile[i8], MAX_HAND + 1]
    """The cards in hand that everyone has seen."""
    aside: Annotated[Pile[i8], MAX_OPENING_SKILLS]

    @property
    def face_up(self) -> Slots:
        return self.filled & ~self.face_down


class Snapshot(Record):
    """A player as the others see them during tactical preparation."""

    player: Player
    max_health: i8


class Theft(Record):
    thief: i8
    card: i8


class Memory(Record):
    """What one player alone remembers. Rules write it and never read it."""

    rejected_wonders: i64
    thefts: Annotated[Pile[Theft], 4]
    """The last cards stolen from the player that their thief has not been seen to part with."""


class Turn(Record):
    """All that is forgotten when a turn ends."""

    wonders_used: i64
    stunned: Annotated[Fighters, i16]
    marked: Annotated[Fighters, i16]
    reacted: Annotated[Fighters, i16]
    """The monsters whose reaction is spent."""
    actions: i8
    fought: bool
    """Whether the active player has used a skill or a wonder, and so cannot skip."""
    reshuffled: bool
    chaos_reshuffled: bool
    equips: Annotated[list[i8], SLOTS]
    energy: Annotated[list[i8], MAX_PLAYERS]
    exhausted: Annotated[list[Annotated[Slots, i8]], MAX_PLAYERS]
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
    targets: Annotated[Fighters, i16]
    negated: Annotated[Fighters, i16]
    stunning: Annotated[Fighters, i16]
    marking: Annotated[Fighters, i16]
    defence: Annotated[list[i8], FIGHTERS]
    hit: Annotated[list[i8], FIGHTERS]
    """The user's damage on each target so far, before bonuses and defence."""
    dealt: Annotated[list[i8], FIGHTERS]
    stopped: Annotated[list[i8], FIGHTERS]
    responses: Annotated[Pile[Response], 2 * MAX_PLAYERS]

    @property
    def is_attack(self) -> bool:
        """Whether a skill, a wonder or a monster's skill is being fought out."""
        return self.attack in (Attack.SKILL, Attack.WONDER, Attack.MONSTER)


class Tally(Record):
    monster_kills: i16
    player_kills: i16
    deaths: i16
    active_turns: i16
    idle_turns: i16


_MOST_COUNTED = 9999


def counted(count: int) -> int:
    """A tally, one higher."""
    return min(_MOST_COUNTED, count + 1)


class State(StateBase):
    round: i16
    phase: Phase
    first: i8
    active: i8
    """The fighter whose turn it is, or NONE."""
    turns_taken: i8
    alive: Annotated[Fighters, i16]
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
    newcomers: Annotated[Fighters, i16]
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
    memories: Annotated[list[Memory], MAX_PLAYERS]
    timer_targets: Annotated[list[list[Annotated[Fighters, i16]]], MAX_PLAYERS, MAX_SLOTS]
    chaos_timers: i64
    """The set of timers that monsters and events have started."""
    due_timers: i64
    """Those of one player that have yet to act as this round begins."""
    frames: Annotated[Pile[Frame], 96]

    @property
    def living_monster_slots(self) -> int:
        return self.alive >> FIRST_MONSTER

    def in_order(self, fighters: int) -> Iterator[int]:
        """The players among some fighters, clockwise from the first, and then the monsters."""
        yield from clockwise(fighters, self.first, FIRST_MONSTER)

    def then_pick(self, op: Op, seat: int, count: int, cause: Cause = Cause.EFFECT) -> None:
        """Ask a question that comes back until so many picks are made."""
        if count > 0:
            self.then(Frame(op=op, seat=seat, count=count, cause=cause))

    def then_script(
        self, node: int, source: int, role: Role, targets: Fighters = NO_ONE, slot: int = NONE
    ) -> None:
        """`slot` is that of the skill being used, whose row gives x, y and z."""
        if node != NO_EFFECT:
            self.then(
                Frame(op=Op.SCRIPT, seat=source, role=role, node=node, targets=targets, slot=slot)
            )


def is_player(fighter: int) -> bool:
    return 0 <= fighter < FIRST_MONSTER
