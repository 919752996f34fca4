"""The state of a game. board.py explains seats, halves and places."""

from enum import IntEnum, auto
from typing import Annotated

from meeplegym.envs.boss_battle.board import BOSS, PLACES, SEATS
from meeplegym.envs.boss_battle.names import (
    MAX_DECK,
    MAX_DRAFT,
    MAX_HAND,
    MAX_LEVEL,
    MAX_SPECIALS,
    Phase,
)
from meeplegym.envs.boss_battle.vocabulary import Trigger
from meeplegym.envs.core.bits import each, has
from meeplegym.envs.core.piles import Pile
from meeplegym.envs.core.records import NONE, Record, i8, i16, i32, i64
from meeplegym.envs.core.state import StateBase

MAX_FRAMES = 96
CROWDED = 48
"""With this many frames pending, no ability triggers and no window opens (BB-108)."""
MAX_WINDOW_DEPTH = 2
DRAW_DECK = 0
"""Which of a hero's decks is drawn from."""


class End(IntEnum):
    BOSS_DEFEATED = 0
    HEROES_WEAKENED = auto()
    BOTH_FELL = auto()
    OUT_OF_TIME = auto()


class Luck(IntEnum):
    """Random streams. `DECKS` is the first of four for each seat."""

    HEROES = 0
    BOSS = auto()
    DECKS = auto()


class Op(IntEnum):
    CANCELLED = 0

    # Questions
    LEAVE_OUT = auto()
    BOSS_DRAW = auto()
    MULLIGAN = auto()
    NEXT_HERO = auto()
    TURN = auto()
    PAY_DISCARD = auto()
    PAY_BUMP = auto()
    PLACE = auto()
    REST = auto()
    REST_DISCARD = auto()
    REST_TOKEN = auto()
    ORDER = auto()
    REACT = auto()
    TARGET = auto()
    SHIFT = auto()
    MAY = auto()
    MODE = auto()
    DRAW = auto()
    DISCARD = auto()
    RECOVER = auto()
    PAY_PENALTY = auto()

    # The course of a round
    DRAFT = auto()
    ROUND = auto()
    HEROES_DRAW = auto()
    NEXT_TURN = auto()
    END_REST = auto()
    RESOLUTION_PHASE = auto()
    NEXT_PICK = auto()
    PICK = auto()
    RESOLVING = auto()
    COUNTDOWN_PHASE = auto()
    COUNTDOWN = auto()
    MARKERS = auto()
    HERO_MARKER = auto()
    LAST_WINDOW = auto()
    END_CHECK = auto()
    SETTLE = auto()
    PENALTY = auto()

    # Abilities and windows
    WINDOW = auto()
    POLL = auto()
    ABILITY = auto()
    EFFECT = auto()
    PAID = auto()
    END_INSTANT = auto()

    # Events, which wait under their windows
    PLACED = auto()
    RESOLVE = auto()
    HIT = auto()
    PIERCE = auto()
    INSTANT = auto()
    HAPPENED = auto()


class Frame(Record):
    op: Op
    seat: i8
    depth: i8
    """The depth of any window that this work opens (BB-103)."""
    event: i8
    """The height in the stack of the event that this work answers, or 0."""
    lane: i8
    """The lane that a script calls this lane."""
    amount: i8
    card: i16
    """The card that the work is about, or NONE."""
    serial: i16
    """That card's serial if it is in the queue, else 0."""
    node: i16
    """The ability or effect in hand. For a window, its trigger."""
    among: i32
    """A set: an event's halves, the places that are tied, the rest options taken, seats to poll."""


class Queued(Record):
    """A card in a slot. All zeros where the slot holds no card."""

    card: i16
    serial: i16
    """Tells the card from its copies as it moves."""
    owner: i8
    damage: i8
    strength_buff: i8
    speed_buff: i8
    activated: bool
    resolved: bool
    bumped: bool
    """Its when-bumped ability is still to trigger."""
    fired: Annotated[list[i8], len(Trigger)]
    """How often each of its abilities has triggered this round."""


class Special(Record):
    """A face-up special, ultimate or passive."""

    card: i16
    uses: i8
    """This round, or for an ultimate this game."""
    fired: Annotated[list[i8], len(Trigger)]


class Player(Record):
    answers: i64
    """The moments in which a card in hand or a special might be played. As secret as the hand."""
    watches: i64
    """The moments at which a passive triggers."""
    stats: i8
    """What passives change."""
    character: i8
    health: i16
    max_health: i16
    acted: bool
    """A hero's turn marker."""
    rested: bool
    instants: i8
    """Skills and counters played this round."""
    buried: i8
    """How many cards at the bottom of the deck were put there by the mulligan."""
    hand: Annotated[Pile[i16], MAX_HAND]
    shown: Annotated[Pile[i16], MAX_HAND]
    """The part of the hand that the other side knows."""
    playing: Annotated[Pile[i16], MAX_FRAMES // 4]
    """Cards revealed from hand and not yet placed or discarded."""
    specials: Annotated[Pile[Special], MAX_SPECIALS]
    drafted: Annotated[Pile[i16], MAX_DRAFT]
    """Cards of a new level that a hero is choosing among."""
    revealed: Annotated[Pile[i16], MAX_LEVEL * MAX_DRAFT]
    """The drafted cards that the boss had seen by the hero's last reshuffle."""
    decks: Annotated[list[Pile[i16]], MAX_LEVEL + 1, MAX_DECK]
    """The boss's decks by level. For a hero the draw deck, then the cards not taken by level."""
    discards: Annotated[Pile[i16], MAX_LEVEL * MAX_DECK]

    damage_dealt: i16
    cards_placed: i16
    rests: i16
    times_weakened: i16

    @property
    def weakened(self) -> bool:
        return self.health <= 0

    @property
    def wounds(self) -> int:
        return self.max_health - self.health


class State(StateBase):
    phase: Phase
    round: i8
    markers: Annotated[list[i8], 2]
    """Each side's space on the round track."""
    levels: Annotated[list[i8], 2]
    power: i8
    open_decks: i8
    """The boss's level in this round's draw phase."""
    turns: i8
    """Placement turns begun this round."""
    picks: i8
    """Cards picked to resolve this round."""
    triggered: i8
    """Abilities triggered this round."""
    any_bumped: bool
    """Whether some card's when-bumped ability may still be to trigger."""
    last_serial: i16
    penalties: i16
    """The heroes who owe weakening penalties: three bits for each depth of the cause."""

    cards: i32
    """The places that hold a card."""
    tokens: i32
    """The places that hold a damage token."""
    with_health: i32
    """The places of fields and minions."""
    watchers: i32
    """The places of cards with abilities that work while they are in play."""
    stats: i8
    """What passives and those cards might change."""
    watches: i64
    """The moments at which passives and those cards might trigger."""
    queue: Annotated[list[Queued], PLACES]
    players: Annotated[list[Player], SEATS]
    frames: Annotated[Pile[Frame], MAX_FRAMES]

    @property
    def boss(self) -> Player:
        return self.players[BOSS]

    @property
    def occupied(self) -> int:
        return self.cards | self.tokens

    def holds_card(self, place: int) -> bool:
        return has(self.cards, place)

    def find(self, serial: int) -> int:
        """The place of a card, or NONE if it has left the queue."""
        return next((p for p in each(self.cards) if self.queue[p].serial == serial), NONE)

    def then(self, op: Op, seat: int = BOSS, amount: int = 0, card: int = NONE) -> Frame:
        frame = self.frames.add()
        frame.op, frame.seat, frame.amount, frame.card = op, seat, amount, card
        return frame

    def carry_on(self, op: Op, frame: Frame) -> Frame:
        """Schedule more work about the same card and event."""
        self.frames.push(frame)
        self.frames.top.op = op
        return self.frames.top

    def event_of(self, frame: Frame) -> Frame:
        return self.frames.items[frame.event - 1]
