"""The read-only record that rules consult: a pack and the options, as numbers."""

from enum import IntEnum, auto
from typing import Annotated

from meeplegym.envs.core.content import ContentBase
from meeplegym.envs.core.piles import Pile
from meeplegym.envs.core.records import Record, i8, i16, i64
from meeplegym.envs.core.seats import Seats
from meeplegym.envs.core.terms import Node
from meeplegym.envs.endogenesis import names
from meeplegym.envs.endogenesis.names import (
    LEVELS,
    Ending,
    Fate,
    Mode,
    Prerequisite,
    Size,
    SkillType,
)
from meeplegym.envs.endogenesis.vocabulary import Aim, Verb, Who, Whose

MAX_CARDS = names.MAX_SKILLS + names.MAX_ARTIFACTS
MAX_CHAOS_CARDS = names.MAX_MONSTERS + names.MAX_EVENTS + names.MAX_DISTORTIONS
MAX_EFFECTS = 4096
SKILL_MODES = 2


class Foe(IntEnum):
    MONSTER = 0
    LEGENDARY = auto()
    PLAYER = auto()


class MonsterSkill(IntEnum):
    ACTIVE = 0
    REACTION = auto()
    INITIATIVE = auto()
    DEATH_CRY = auto()


class ChaosKind(IntEnum):
    MONSTER = 0
    EVENT = auto()
    DISTORTION = auto()


class Effect(Node):
    amount: i16
    condition: i16
    then: i16
    otherwise: i16
    aim: Aim
    who: Who
    of: Whose
    type: SkillType


class Move(Record):
    """A script, with its targets."""

    aim: Aim
    script: i16


class Profile(Record):
    """What a script typically does, for observations and scripted players. Rules never read it."""

    damage: Annotated[list[i8], len(Foe)]
    marked_damage: i8
    """More against a marked target."""
    defence: i8
    heal: i8
    harm: i8
    """Health that its own user loses."""
    energy: i8
    cards: i8
    shards: i8
    disruption: i8
    """Cards, shards and skills that each target loses."""
    refresh: i8
    reflects: bool
    stuns: bool
    marks: bool
    later_damage: i8
    counters: i8
    steady: bool
    """Whether these numbers hold in every position. If not, forecast.py works them out."""


class Power(Record):
    """What a class, a distortion or an attached wonder does while it is in play."""

    discount: i8
    minimum: i8
    surcharge: i8
    extra_damage: i8
    marked_damage: i8
    extra_defence: i8
    extra_healing: i8
    no_healing: bool
    extra_draws: i8
    extra_reward: i8
    true_strike: bool
    first_true_strike: bool
    monster_health: i8
    monster_damage: i8
    on_skill_used: i16
    on_kill: i16
    turn_start: Move
    turn_end: Move


class Knowledge(Record):
    """A skill or an artifact."""

    skill: bool
    reaction: bool
    glyph: bool
    true_strike: bool
    type: SkillType
    size: Size
    energy: i8
    cost: i8
    health_cost: i8
    discard_cost: i8
    fuel_for: i8
    """The set of seats that may discard it for energy."""
    equippable_by: i8
    on_discard: i16
    modes_of_use: i8
    moves: Annotated[list[Move], SKILL_MODES]
    x: Annotated[list[i8], LEVELS]
    y: Annotated[list[i8], LEVELS]
    z: Annotated[list[i8], LEVELS]

    def value(self, verb: int, shards: int) -> int:
        if verb == Verb.X:
            return self.x[shards]
        return self.y[shards] if verb == Verb.Y else self.z[shards]

    @property
    def basic_active(self) -> bool:
        return self.skill and self.size == Size.BASIC and not self.reaction


class Wonder(Record):
    reaction: bool
    fate: Fate
    cost: i8
    move: Move
    power: Power
    profile: Profile


class Class(Record):
    prerequisite: Prerequisite
    power: Power


class Monster(Record):
    legendary: bool
    tier: i8
    health: i8
    reward_shards: i8
    reward_cards: i8
    mercy: i16
    skills: Annotated[list[Move], len(MonsterSkill)]
    profiles: Annotated[list[Profile], len(MonsterSkill)]


class Distortion(Record):
    ending: Ending
    power: Power


class Chaos(Record):
    kind: ChaosKind
    row: i8
    """In the table of its kind. A monster's row is also its number as a chaos card."""
    early: bool
    on_reveal: Move


class Tactical(Record):
    survivor_shards: i8
    sole_survivor_shards: i8
    prism_points: Annotated[list[i8], 3]
    health_points: i8
    tied_health_points: i8


class Royale(Record):
    draw: i8
    prism_damage: i8


class Handicap(Record):
    health: Annotated[list[i8], names.MAX_PLAYERS]
    shards: Annotated[list[i8], names.MAX_PLAYERS]
    cards: Annotated[list[i8], names.MAX_PLAYERS]


class Content(ContentBase):
    mode: Mode
    difficulty: i8
    start_health: i8
    start_shards: i8
    opening_skills: i8
    opening_keep: i8
    opening_deal: i8
    burn: i8
    early_chaos: i8
    draw: i8
    draw_discard: i8
    prism_draw: i8
    skip_draw: i8
    hand_limit: i8
    basic_shards: i8
    ultimate_shards: i8
    health_cap: i8
    cheap_health: i8
    dear_health_cost: i8
    wonder_health: i64
    """The set of maximum healths that give a wonder in this mode."""
    kill_shards: i8
    prisms_to_win: i8
    prisms_to_score: i8
    equips_per_slot: i8
    actions_per_turn: i8
    round_limit: i16
    rotate_first_player: bool
    handicap: Handicap
    tactical: Tactical
    chaos_royale: Royale
    skill_count: i8
    monster_count: i8
    """Monster cards in this mode's chaos deck."""
    # The cards that this mode uses, in order.
    knowledge_deck: Annotated[Pile[i8], names.MAX_KNOWLEDGE_DECK]
    chaos_deck: Annotated[Pile[i8], names.MAX_CHAOS_DECK]
    wonder_set: i64
    class_set: i16
    no_power: Power
    cards: Annotated[Pile[Knowledge], MAX_CARDS]
    wonders: Annotated[Pile[Wonder], names.MAX_WONDERS]
    classes: Annotated[Pile[Class], names.MAX_CLASSES]
    chaos: Annotated[Pile[Chaos], MAX_CHAOS_CARDS]
    monsters: Annotated[Pile[Monster], names.MAX_MONSTERS]
    distortions: Annotated[Pile[Distortion], names.MAX_DISTORTIONS]
    profiles: Annotated[list[list[list[Profile]]], names.MAX_SKILLS, LEVELS, SKILL_MODES]
    """By skill, shards on its slot and mode."""
    effects: Annotated[Pile[Effect], MAX_EFFECTS]

    @property
    def royale(self) -> bool:
        return self.mode == Mode.CHAOS_ROYALE

    @property
    def players(self) -> int:
        """The set of all seats."""
        return Seats.below(self.seats)
