"""The action space."""

from enum import IntEnum, auto

from meeplegym.envs.core.actions import ActionKind, option
from meeplegym.envs.core.axes import Axis
from meeplegym.envs.endogenesis.state import FIRST_MONSTER, is_player
from meeplegym.envs.endogenesis.tables import CLASSES, KNOWLEDGE, SKILLS, WONDERS


class Act(IntEnum):
    PASS = 0
    SKIP = auto()
    ENERGY = auto()
    EQUIP = auto()
    UPGRADE = auto()
    UPGRADE_HEALTH = auto()
    USE = auto()
    WONDER = auto()
    CLASS = auto()
    PRISM = auto()
    MODE = auto()
    OPPONENT = auto()
    MONSTER = auto()
    SLOT = auto()
    CARD = auto()


SLOT_AXIS = Axis(
    "slots",
    ("basic_1", "basic_2", "basic_3", "ultimate"),
    ("basic slot 1", "basic slot 2", "basic slot 3", "the ultimate slot"),
)
MONSTER_AXIS = Axis("monster slots", ("1", "2", "3"))
OPPONENT_AXIS = Axis("seats to the left", ("1", "2", "3", "4"))
MODE_AXIS = Axis("modes", ("1", "2"))

ACTIONS = (
    ActionKind(Act.PASS, "End the turn or preparation, decline to respond, or stop picking."),
    ActionKind(Act.SKIP, "End a turn without a skill or wonder, and draw."),
    ActionKind(Act.ENERGY, "Discard a card from hand for energy.", KNOWLEDGE),
    ActionKind(Act.EQUIP, "Equip a skill, or put it in place of a used reaction.", SKILLS),
    ActionKind(Act.UPGRADE, "Move a shard to a slot.", SLOT_AXIS),
    ActionKind(Act.UPGRADE_HEALTH, "Buy a point of maximum health."),
    ActionKind(Act.USE, "Use the skill in a slot, as an action or a reaction.", SLOT_AXIS),
    ActionKind(Act.WONDER, "Play a wonder, or keep one of two.", WONDERS),
    ActionKind(Act.CLASS, "Play a glyph to gain a class.", CLASSES),
    ActionKind(Act.PRISM, "Spend a prism on a monster, in chaos royale.", MONSTER_AXIS),
    ActionKind(Act.MODE, "Choose a skill's mode.", MODE_AXIS),
    ActionKind(Act.OPPONENT, "Target the player so many seats to your left.", OPPONENT_AXIS),
    ActionKind(Act.MONSTER, "Target the monster in a slot.", MONSTER_AXIS),
    ActionKind(Act.SLOT, "Pick a slot to equip, attach to, refresh, exhaust or see.", SLOT_AXIS),
    ActionKind(Act.CARD, "Pick a card to set aside, discard or recover.", KNOWLEDGE),
)


def targeting(seat: int, target: int, seats: int) -> int:
    """The option by which a seat targets a fighter."""
    if is_player(target):
        return option(Act.OPPONENT, (target - seat - 1) % seats)
    return option(Act.MONSTER, target - FIRST_MONSTER)


def target_of(seat: int, act: int, item: int, seats: int) -> int:
    return (seat + item + 1) % seats if act == Act.OPPONENT else FIRST_MONSTER + item
