"""The read-only record that rules consult: a pack and the options, as numbers."""

from typing import Annotated

from meeplegym.envs.boss_battle.automa_words import Banner, LaneChoice, Topic
from meeplegym.envs.boss_battle.board import SEATS, Side
from meeplegym.envs.boss_battle.keywords import Stat, Target, Trigger, Which, Whose
from meeplegym.envs.boss_battle.names import (
    MAX_CARDS,
    MAX_CHARACTERS,
    MAX_DECK,
    MAX_LEVEL,
    MAX_RULES,
    MAX_SPECIALS,
    QUEUED,
    Rest,
    Type,
)
from meeplegym.envs.core.bits import bit, has
from meeplegym.envs.core.content import ContentBase
from meeplegym.envs.core.piles import Pile
from meeplegym.envs.core.records import NONE, Record, i8, i16, i32, i64
from meeplegym.envs.core.terms import Node

MAX_EFFECT_NODES = 4096 + 64
"""For a pack's scripts, and for the automa's built-in rules."""
TRIGGERS = len(Trigger)


class Effect(Node):
    """An ability, an effect or a query. The fields are the parameters of its word."""

    amount: i16
    only_if: i16
    auto_if: i16
    do: i16
    otherwise: i16
    token: i16
    types: i16
    tag: i8
    slot: i8
    limit: i8
    phases: i8
    replacing: bool
    stat: Stat
    by: Whose
    to: Target
    of: Target
    within: Target
    card: Which
    banner: Banner
    lane: LaneChoice
    option: Rest

    @property
    def then(self) -> int:
        return self.do

    def branch(self, mode: int) -> int:
        return self.otherwise if mode else self.do


class CardData(Record):
    answers: i64
    """The moments in which the card can be played, if it is played in windows."""
    watches: i64
    """The moments at which the card has an ability while it is in play."""
    tags: i32
    text: i16
    stats: i8
    """What its ongoing abilities change."""
    character: i8
    type: Type
    level: i8
    copies: i8
    token: bool
    slot: i8
    speed: i8
    cost_discard: i8
    cost_bump: i8
    cost_health: i8
    swords: i8
    double_swords: bool
    hearts: i8
    double_hearts: bool
    health: i8
    uses: i8
    dealt_in: i8
    """The slot that keeps the damage that it has dealt, or NONE if its text never asks."""
    deck_index: i16
    """Its number among the pack's deck cards."""
    hero_index: i16
    """Its number among the heroes' deck cards."""
    queue_index: i16
    """Its number among the cards that can be in a queue."""
    abilities: Annotated[list[i16], TRIGGERS]
    """The node of the ability with each trigger."""

    @property
    def placeable(self) -> bool:
        return self.type in QUEUED

    @property
    def defends(self) -> bool:
        return self.health > 0

    def is_kind(self, wanted: Effect) -> bool:
        """Whether the card passes a word's filters of type and tag."""
        if wanted.types and not has(wanted.types, self.type):
            return False
        return wanted.tag == NONE or has(self.tags, wanted.tag)


class Character(Record):
    side: Side
    health: i16
    hand_limit: i8
    power: i8
    heal_2: i8
    heal_3: i8
    tags: i32
    """Those of all its cards."""
    decks: Annotated[list[Pile[i16]], MAX_LEVEL + 1, MAX_DECK]
    """The cards of each level, in order."""
    specials: Annotated[Pile[i16], MAX_SPECIALS]


class Handicap(Record):
    health: Annotated[list[i8], SEATS]
    cards: Annotated[list[i8], SEATS]


class Rule(Record):
    """One of the automa's."""

    node: i16
    number: i16
    """On the axis by which the log names it."""
    character: i8
    """The only one that follows it, or NONE."""


class Content(ContentBase):
    rounds: i8
    level_spaces: Annotated[list[i8], 2]
    power_gains: Annotated[list[i8], 2]
    power_cap: i8
    hand_gain: i8
    weakened_hand_loss: i8
    mulligan: i8
    draft_drawn: i8
    draft_kept: i8
    rest_healing: i8
    token_loss: i8
    health_floor: i8
    buff_limit: i8
    hero_hand_cap: i8
    boss_hand_cap: i8
    instants_per_round: i8
    resolutions_per_phase: i8
    handicap: Handicap

    has_peeks: bool
    captain: i8
    cast: Annotated[list[i8], SEATS]
    """The character that the options name for each seat, or NONE to draw one."""
    undrawn: Annotated[list[i32], 2]
    """For each side, the set of characters that can be drawn."""
    characters: Annotated[Pile[Character], MAX_CHARACTERS]
    cards: Annotated[Pile[CardData], MAX_CARDS]
    automa: Annotated[list[list[Pile[Rule]]], len(Side), len(Topic), MAX_RULES]
    """By side and topic, in the order in which they are tried."""
    effects: Annotated[Pile[Effect], MAX_EFFECT_NODES]

    def max_health(self, character: int, seat: int) -> int:
        return max(1, self.characters[character].health + self.handicap.health[seat])


def moment(trigger: int, phase: int, side: int) -> int:
    """One bit for an event and the side behind it. Free windows have a bit for each phase."""
    return bit(2 * (trigger + phase if trigger == Trigger.FREE_WINDOW else trigger) + side)
