"""The settings and tables of a pack (BB-132)."""

from typing import Annotated, Any

from pydantic import Field

from meeplegym.envs.boss_battle.automa_words import ORDERS, TOPIC_OF, Difficulty, Topic
from meeplegym.envs.boss_battle.board import LAST_SLOT, SEATS, Side
from meeplegym.envs.boss_battle.keywords import Verb
from meeplegym.envs.boss_battle.names import (
    FACE_UP,
    MAX_AMOUNT,
    MAX_CARDS,
    MAX_CHARACTERS,
    MAX_COST,
    MAX_DRAFT,
    MAX_HAND,
    MAX_HEALTH,
    MAX_LEVEL,
    MAX_POWER,
    MAX_RULES,
    MAX_SPEED,
    MAX_TAGS,
    MAX_USES,
    QUEUED,
    Type,
)
from meeplegym.envs.boss_battle.vocabulary import ABILITIES
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.schema import Card, Row, Settings, Table, at_most, between, exactly
from meeplegym.envs.core.packs.vocabulary import Ref, Script
from meeplegym.envs.core.records import NONE

_FOR_LEVELS_2_AND_3 = exactly(2)


class Handicap(Settings):
    health: Annotated[tuple[Annotated[int, between(-50, 50)], ...], at_most(SEATS)] = ()
    """Added to each seat's starting and maximum health, which stays at least 1."""
    cards: Annotated[tuple[Annotated[int, between(-5, 5)], ...], at_most(SEATS)] = ()
    """Added to each hero's hand limit, and to the boss's starting power."""


class BossBattleSettings(Settings):
    rounds: Annotated[int, between(1, 14)]
    """The spaces of the round track before game over."""
    level_spaces: Annotated[tuple[Annotated[int, between(2, 15)], ...], _FOR_LEVELS_2_AND_3]
    """The spaces on which a side reaches levels 2 and 3."""
    power_gains: Annotated[tuple[Annotated[int, between(0, 9)], ...], _FOR_LEVELS_2_AND_3]
    """The power that the boss gains at levels 2 and 3."""
    power_cap: Annotated[int, between(1, MAX_POWER)]
    """The most power that the boss may draw up to."""
    hand_gain: Annotated[int, between(0, 3)]
    """What a level-up adds to a hero's hand limit."""
    weakened_hand_loss: Annotated[int, between(0, 5)]
    """What being weakened takes from a hero's hand limit."""
    mulligan: Annotated[int, between(0, 5)]
    """The most cards that a player may put under the deck in round 1."""
    draft_drawn: Annotated[int, between(1, MAX_DRAFT)]
    """The cards of a new level that a hero draws."""
    draft_kept: Annotated[int, between(1, MAX_DRAFT)]
    """How many of those the hero keeps."""
    rest_healing: Annotated[int, between(0, MAX_AMOUNT)]
    """The health that a rest can heal."""
    token_loss: Annotated[int, between(0, 9)]
    """The health that each damage token costs in a countdown."""
    health_floor: Annotated[int, between(-50, 0)]
    """The lowest that health can fall."""
    buff_limit: Annotated[int, between(0, 9)]
    """The most that buffs can add to or take from a card's strength or speed."""
    hero_hand_cap: Annotated[int, between(1, MAX_HAND)]
    """The most cards that a hero can ever hold."""
    boss_hand_cap: Annotated[int, between(1, MAX_HAND)]
    """The most cards that the boss can ever hold."""
    instants_per_round: Annotated[int, between(0, 16)]
    """The most skills and counters that a seat may play in a round."""
    resolutions_per_phase: Annotated[int, between(1, 36)]
    """The number of picks after which a resolution phase ends."""
    handicap: Handicap = Handicap()
    """A number for each seat: the three heroes, then the boss. Seats that are left out get 0."""


class CharacterRow(Row):
    side: Side
    """Whether this is a hero or a boss."""
    health: Annotated[int, between(1, MAX_HEALTH)]
    """Starting and maximum health."""
    hand_limit: Annotated[int, between(0, MAX_HAND)] = 0
    """A hero's hand limit at level 1."""
    power: Annotated[int, between(0, MAX_POWER)] = 0
    """A boss's starting power."""
    heal_2: Annotated[int, between(0, MAX_AMOUNT)] = 0
    """Healing on reaching level 2."""
    heal_3: Annotated[int, between(0, MAX_AMOUNT)] = 0
    """Healing on reaching level 3."""


class CardRow(Card):
    character: Annotated[int, Ref("characters")]
    """The hero or boss whose card this is."""
    type: Type
    """One of the six card types, or a special with a cost, an ultimate, or a passive special."""
    level: Annotated[int, between(0, MAX_LEVEL)] = 0
    """0 to 3 in a hero's deck and 1 to 3 in a boss's, where it is also the card's power."""
    copies: Annotated[int, between(0, 12)] = 1
    """How many there are. For a token card, its supply."""
    token: bool = False
    """Whether this is a token card, which enters play only by `spawn`."""
    slot: Annotated[int, between(NONE, LAST_SLOT)] = NONE
    """The slot that the card is placed in. Blank for a card that is never placed."""
    speed: Annotated[int, between(0, MAX_SPEED)] = 0
    """From 1 to 6, for a card that enters the queue. Higher speeds resolve first."""
    cost_discard: Annotated[int, between(0, MAX_COST)] = 0
    """Cards to discard from hand. A cost has at most two units in all."""
    cost_bump: Annotated[int, between(0, MAX_COST)] = 0
    """Bumps to make in your side's queue."""
    cost_health: Annotated[int, between(0, MAX_AMOUNT)] = 0
    """Health to lose, which counts as one unit. It must leave the player at least 1."""
    swords: Annotated[int, between(0, MAX_AMOUNT)] = 0
    """The damage on the banner."""
    double_swords: bool = False
    """Whether the swords hit every enemy lane."""
    hearts: Annotated[int, between(0, MAX_AMOUNT)] = 0
    """The healing on the banner."""
    double_hearts: bool = False
    """Whether the hearts heal every friendly lane."""
    health: Annotated[int, between(0, MAX_AMOUNT)] = 0
    """The damage that destroys a field or minion."""
    uses: Annotated[int, between(1, MAX_USES)] = 1
    """How often a special may be used in a round."""
    tags: Annotated[tuple[Annotated[int, Ref("tags")], ...], at_most(MAX_TAGS)] = ()
    """Keywords that abilities can refer to."""
    text: Annotated[Script, ABILITIES] = Field(default_factory=Script)
    """The card's abilities, with each trigger at most once."""

    @property
    def queued(self) -> bool:
        """Whether the card works from the queue."""
        return self.type in QUEUED

    @property
    def face_up(self) -> bool:
        return self.type in FACE_UP

    @property
    def in_deck(self) -> bool:
        return not self.face_up and not self.token


class AutomaRow(Row):
    side: Side
    """Whether automated heroes or the automated boss follow the rule."""
    character: Annotated[int, Ref("characters")] = NONE
    """The only hero or boss that follows it. Blank for all."""
    difficulty: Annotated[tuple[Difficulty, ...], at_most(len(Difficulty))] = ()
    """The difficulties at which it holds. Blank for all."""
    order: Annotated[int, between(0, 999)]
    """Lower numbers are tried first, and equal ones from the top row down. 0 turns it off."""
    rule: Annotated[Script, ORDERS]
    """One word, which also says what decision the rule is for."""

    @property
    def topic(self) -> Topic:
        return TOPIC_OF[self.rule.calls[0].verb]


CHARACTERS = Table("characters", CharacterRow, MAX_CHARACTERS, "The heroes and bosses.")
CARDS = Table("cards", CardRow, MAX_CARDS, "Every character's deck, specials and token cards.")
TAGS = Table("tags", Row, MAX_TAGS, "Keywords that group cards.")
AUTOMA = Table(
    "automa",
    AutomaRow,
    MAX_RULES,
    "The rules of the automated boss and heroes. Where a side has none for a kind of decision, "
    "it follows the built-in ones.",
    procedure=True,
)
TABLES: tuple[Table[Any], ...] = (CHARACTERS, CARDS, TAGS, AUTOMA)


def has_peeks(pack: Pack) -> bool:
    """Whether any card looks at a deck."""
    return any(call.verb is Verb.PEEK_DECK for row in pack[CARDS] for call in row.text.walk())
