"""The state of a game. board.py explains seats, halves and places."""

from enum import IntEnum, auto
from typing import Annotated

from meeplegym.envs.boss_battle.board import BOSS, HEROES, PLACES, SEATS, Halves, Places, Side
from meeplegym.envs.boss_battle.keywords import Trigger
from meeplegym.envs.boss_battle.names import (
    MAX_DECK,
    MAX_DRAFT,
    MAX_HAND,
    MAX_LEVEL,
    MAX_SPECIALS,
    Phase,
)
from meeplegym.envs.core.bits import Bits, bit, each, has, without
from meeplegym.envs.core.frames import FrameBase
from meeplegym.envs.core.limits import MAX_SLOTS
from meeplegym.envs.core.piles import Pile
from meeplegym.envs.core.records import NONE, Record, i8, i16, i32, i64
from meeplegym.envs.core.state import StateBase
from meeplegym.envs.core.terms import NO_EFFECT

MAX_FRAMES = 96
_CROWDED = 48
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

    # What a card set off in an earlier round
    LINGERING = auto()


class Frame(FrameBase):
    op: Op
    seat: i8 = BOSS
    depth: i8 = 0
    """The depth of any window that this work opens (BB-103)."""
    event: i8 = 0
    """A link to the pending event that this work answers, or 0."""
    lane: i8 = 0
    """The lane that a script calls this lane."""
    amount: i8 = 0
    card: i16 = NONE
    """The card that the work is about."""
    serial: i16 = 0
    """That card's serial if it is in the queue."""
    node: i16 = NO_EFFECT
    """The ability or effect in hand."""
    among: i32 = 0


class Event(Frame, stored_in="among"):
    """Something that a window may answer. The `amount` of a hit is its damage."""

    op: Op = Op.HAPPENED
    halves: Halves = Halves(0)

    @property
    def is_damage(self) -> bool:
        return self.op in (Op.HIT, Op.PIERCE)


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
    skips: i8
    """Turns still to be skipped."""
    peeked: Annotated[list[list[i8]], MAX_LEVEL + 1, len(Side)]
    """By deck and side, how many cards at the top that side has seen."""
    last_slot: i8
    """1 + the slot that it last aimed at or put first in a tie, which may leave no other trace."""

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

    cards: Annotated[Places, i32]
    tokens: Annotated[Places, i32]
    with_health: Annotated[Places, i32]
    """The places of fields and minions."""
    watchers: Annotated[Places, i32]
    """The places of cards with abilities that work while they are in play."""
    stats: i8
    """What passives and those cards might change."""
    watches: i64
    """The moments at which passives and those cards might trigger."""
    queue: Annotated[list[Queued], PLACES]
    players: Annotated[list[Player], SEATS]
    frames: Annotated[Pile[Frame], MAX_FRAMES]
    timer_lanes: Annotated[list[i8], MAX_SLOTS]
    """The lane in which each effect of later rounds was set off."""

    @property
    def boss(self) -> Player:
        return self.players[BOSS]

    @property
    def occupied(self) -> Places:
        return self.cards | self.tokens

    def holds_card(self, place: int) -> bool:
        return has(self.cards, place)

    def find(self, serial: int) -> int:
        """The place of a card, or NONE if it has left the queue."""
        return next((p for p in each(self.cards) if self.queue[p].serial == serial), NONE)

    @property
    def is_crowded(self) -> bool:
        """With so much work pending, no ability triggers and no window opens (BB-108)."""
        return len(self.frames) >= _CROWDED

    def link_to_next_event(self, window: Frame) -> None:
        """Called as a window begins, when its event is the next thing pending."""
        window.event = len(self.frames)

    def event_of(self, frame: Frame) -> Event:
        return Event.of(self.frames.items[frame.event - 1])

    def owe_penalties(self, hero: int, depth: int) -> None:
        self.penalties |= bit(depth * HEROES + hero)

    def take_debtor(self, depth: int) -> int:
        """Strike off the first hero who owes for a cause at this depth or deeper. Or NONE."""
        for debt in each(self.penalties & ~Bits.below(depth * HEROES)):
            self.penalties = without(self.penalties, debt)
            return debt % HEROES
        return NONE
