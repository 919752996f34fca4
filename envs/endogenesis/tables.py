"""The settings and tables of a pack."""

from typing import Annotated

from meeplegym.envs.core.axes import Axis
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.schema import Card, Settings, Table, at_most, between, exactly
from meeplegym.envs.core.packs.vocabulary import Script
from meeplegym.envs.endogenesis.names import (
    LEVELS,
    MAX_AMOUNT,
    MAX_ARTIFACTS,
    MAX_CLASSES,
    MAX_DISTORTIONS,
    MAX_EVENTS,
    MAX_HAND,
    MAX_HEALTH,
    MAX_MONSTERS,
    MAX_OPENING_SKILLS,
    MAX_PLAYERS,
    MAX_SKILLS,
    MAX_WONDERS,
    TIERS,
    Ending,
    Fate,
    Mode,
    Prerequisite,
    Size,
    SkillType,
    Timing,
)
from meeplegym.envs.endogenesis.vocabulary import BENEFITS, EFFECTS, MERCY, ONGOING

Few = Annotated[int, between(0, 9)]
Health = Annotated[int, between(1, MAX_HEALTH)]
Rounds = Annotated[int, between(1, 200)]
Values = Annotated[tuple[Annotated[int, between(0, MAX_AMOUNT)], ...], at_most(LEVELS)]
BySeat = Annotated[tuple[Annotated[int, between(-9, 9)], ...], at_most(MAX_PLAYERS)]
Effect = Annotated[Script, EFFECTS]


class TacticalSettings(Settings):
    wonder_health: Annotated[tuple[Health, ...], at_most(MAX_HEALTH)]
    """The maximum healths that give a wonder."""
    survivor_shards: Few
    """For each player who did not die in a round."""
    sole_survivor_shards: Few
    """Instead, if there is only one."""
    prism_points: Annotated[tuple[Annotated[int, between(0, 50)], ...], exactly(3)]
    """The points for one, two, and three or more prisms."""
    health_points: Few
    """For the highest maximum health."""
    tied_health_points: Few
    """Instead, for each player who shares it."""


class RoyaleSettings(Settings):
    draw: Few
    """Cards that each player draws in the draw phase."""
    easy_deal: Few
    """The last deal of set-up on easy."""
    hard_deal: Few
    """The last deal of set-up on hard."""
    hard_burn: Annotated[int, between(0, 50)]
    """Cards burned to the discards on hard."""
    prism_damage: Few
    """The true-strike damage of a spent prism."""
    round_limit: Rounds
    """The team loses after this round."""


class Handicap(Settings):
    health: BySeat = ()
    """Added to each seat's starting health, which stays from 1 to `health_cap`."""
    shards: BySeat = ()
    """Added to each seat's starting shards."""
    cards: BySeat = ()
    """Added to each seat's last deal of set-up."""


class EndogenesisSettings(Settings):
    start_health: Health
    """Each player's health and maximum health at set-up."""
    start_shards: Annotated[int, between(0, 50)]
    """Each player's shards at set-up."""
    opening_skills: Annotated[int, between(0, MAX_OPENING_SKILLS)]
    """The basic active skills that each player is dealt first."""
    opening_keep: Annotated[int, between(0, MAX_OPENING_SKILLS)]
    """How many of those a player keeps."""
    opening_deal: Few
    """The cards that each player is then dealt."""
    early_chaos: Annotated[int, between(0, 30)]
    """Ordinary monsters and early events laid on top of the chaos deck."""
    draw: Few
    """Cards drawn in the draw phase without a prism, or in tactical mode."""
    draw_discard: Few
    """Cards then discarded."""
    prism_draw: Few
    """Cards drawn in the draw phase with a prism."""
    skip_draw: Few
    """Cards drawn for skipping a turn."""
    hand_limit: Annotated[int, between(0, MAX_HAND)]
    """Knowledge cards that a player may keep at the end of their turn."""
    basic_shards: Annotated[int, between(0, LEVELS - 1)]
    """The most shards on a basic slot."""
    ultimate_shards: Annotated[int, between(0, LEVELS - 1)]
    """The most shards on the ultimate slot."""
    health_cap: Health
    """The highest maximum health."""
    cheap_health: Health
    """Up to this maximum health, a point costs and scores 1 shard."""
    dear_health_cost: Annotated[int, between(1, 9)]
    """What each point above that costs and scores."""
    wonder_health: Annotated[tuple[Health, ...], at_most(MAX_HEALTH)]
    """The maximum healths that give a wonder."""
    kill_shards: Few
    """The reward for killing an opponent."""
    prisms_to_win: Annotated[int, between(1, 20)]
    """A player with this many prisms wins at once."""
    prisms_to_score: Annotated[int, between(1, 20)]
    """When two players have this many, the higher score of the two wins."""
    equips_per_slot: Annotated[int, between(1, 9)]
    """How often a slot may be equipped in one turn, set-up or preparation."""
    actions_per_turn: Annotated[int, between(1, 100)]
    """A turn ends after this many actions."""
    round_limit: Rounds
    """Standard mode stops after this round."""
    rotate_first_player: bool = False
    """Whether the first player moves one seat clockwise after each round, as in tactical mode."""
    handicap: Handicap = Handicap()
    """A number for each seat, from `player_0` on. Seats that are left out get 0."""
    tactical: TacticalSettings
    """Tactical mode."""
    chaos_royale: RoyaleSettings
    """Chaos royale."""


class ModalCard(Card):
    modes: tuple[Mode, ...] = tuple(Mode)
    """The game modes that use the card. Empty means all."""


class DeckCard(ModalCard):
    copies: Annotated[int, between(0, 20)] = 1
    """How many are in the deck."""


class SkillRow(DeckCard):
    type: SkillType
    """The skill type, for classes."""
    size: Size = Size.BASIC
    """Which slots it fits."""
    timing: Timing = Timing.ACTIVE
    """An active skill is used on your turn; a reaction lies face down and answers an attack."""
    energy: Few
    """Gained by discarding it from hand."""
    cost: Annotated[int, between(0, 15)]
    """The energy paid to use it."""
    health_cost: Few = 0
    """Health paid to use it. The user must have more than this."""
    discard_cost: Few = 0
    """Cards discarded to use it, for an active skill."""
    true_strike: bool = False
    """Whether reaction skills cannot answer it."""
    effect: Effect
    """What it does."""
    or_effect: Effect = Script()
    """A second mode that the user of an active skill may choose instead."""
    x: Values = ()
    """The value of `x` with 0, 1, 2... shards on the slot. The last number repeats."""
    y: Values = ()
    """Likewise for `y`."""
    z: Values = ()
    """Likewise for `z`."""


class ArtifactRow(DeckCard):
    energy: Few
    """Gained by discarding it from hand."""
    glyph: bool = False
    """Whether it can be played to gain a class."""
    on_discard: Annotated[Script, BENEFITS] = Script()
    """Its side benefit, when it is discarded for energy."""


class Lasting(ModalCard):
    ongoing: Annotated[Script, ONGOING] = Script()
    """What it changes while it is in play."""
    on_skill_used: Effect = Script()
    """Added to a skill's effects, with the same targets, once a turn."""


class WonderRow(Lasting):
    timing: Timing = Timing.ACTIVE
    """An active wonder is played on your turn; a reaction answers an attack."""
    fate: Fate = Fate.DISCARD
    """Where it goes. Only a wonder that attaches to a skill has `ongoing` or `on_skill_used`."""
    cost: Few = 0
    """The energy paid to play it."""
    effect: Effect = Script()
    """What it does when played, unless it attaches."""


class Ruling(Lasting):
    turn_start: Effect = Script()
    """Happens as a living player's turn starts, and cannot be answered."""
    turn_end: Effect = Script()
    """Happens as a living player's turn ends, and cannot be answered."""
    on_kill: Annotated[Script, BENEFITS] = Script()
    """What a killer gains besides the reward, once a turn."""


class ClassRow(Ruling):
    prerequisite: Prerequisite
    """The type of all four equipped skills, or `mixed` for four different types."""


class MonsterRow(DeckCard):
    legendary: bool = False
    """A legendary gives a prism, and is not among the first cards of the chaos deck."""
    tier: Annotated[int, between(1, TIERS)]
    """The round of tactical mode in which it may appear."""
    health: Annotated[int, between(1, 99)]
    """Its health when revealed."""
    reward_shards: Few = 0
    """Shards for the killing blow."""
    reward_cards: Few = 0
    """Cards drawn for the killing blow."""
    active: Effect = Script()
    """The skill that it uses on its turn."""
    reaction: Effect = Script()
    """Resolves the first time that it is attacked in a turn."""
    initiative: Effect = Script()
    """Resolves when it is revealed."""
    death_cry: Effect = Script()
    """Resolves when it dies."""
    mercy: Annotated[Script, MERCY] = Script()
    """When it goes under the deck instead of appearing."""


class EventRow(DeckCard):
    early: bool = False
    """Whether it may be among the first cards of the chaos deck."""
    effect: Effect
    """What happens when it is revealed. It cannot be answered."""


class DistortionRow(Ruling, DeckCard):
    ending: Ending = Ending.REPLACED
    """What ends it, besides the next distortion."""
    on_reveal: Effect = Script()
    """What happens when it is revealed, as for an event."""


SKILLS = Table("skills", SkillRow, MAX_SKILLS, "The skills in the knowledge deck.")
ARTIFACTS = Table("artifacts", ArtifactRow, MAX_ARTIFACTS, "Its artifacts and glyphs.")
WONDERS = Table("wonders", WonderRow, MAX_WONDERS, "The wonder deck, one card a row.")
CLASSES = Table("classes", ClassRow, MAX_CLASSES, "The classes, one card a row.")
MONSTERS = Table("monsters", MonsterRow, MAX_MONSTERS, "The chaos deck's monsters.")
EVENTS = Table("events", EventRow, MAX_EVENTS, "The chaos deck's events.")
DISTORTIONS = Table("distortions", DistortionRow, MAX_DISTORTIONS, "Its distortions.")
TABLES = (SKILLS, ARTIFACTS, WONDERS, CLASSES, MONSTERS, EVENTS, DISTORTIONS)


def knowledge_rows(pack: Pack) -> tuple[SkillRow | ArtifactRow, ...]:
    """Knowledge cards are numbered through the skills and then the artifacts."""
    return (*pack[SKILLS], *pack[ARTIFACTS])


def chaos_rows(pack: Pack) -> tuple[MonsterRow | EventRow | DistortionRow, ...]:
    """Chaos cards are numbered through the monsters, the events and then the distortions."""
    return (*pack[MONSTERS], *pack[EVENTS], *pack[DISTORTIONS])


KNOWLEDGE = Axis(
    "knowledge cards",
    lambda pack: [row.id for row in knowledge_rows(pack)],
    lambda pack: [row.name for row in knowledge_rows(pack)],
)
CHAOS = Axis(
    "chaos cards",
    lambda pack: [row.id for row in chaos_rows(pack)],
    lambda pack: [row.name for row in chaos_rows(pack)],
)
