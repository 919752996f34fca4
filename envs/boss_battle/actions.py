"""The action space."""

from enum import IntEnum, auto

from meeplegym.envs.boss_battle.board import HEROES, LANE_NAMES, SEAT_NAMES, SLOTS
from meeplegym.envs.boss_battle.names import MAX_LEVEL
from meeplegym.envs.boss_battle.names import Rest as Rest
from meeplegym.envs.boss_battle.released import RELEASED
from meeplegym.envs.boss_battle.tables import CARDS
from meeplegym.envs.core.actions import ActionKind
from meeplegym.envs.core.axes import Axis


class Act(IntEnum):
    PASS = 0
    ACCEPT = auto()
    REST = auto()
    GIVE_UP = auto()
    OPTION = auto()
    MODE = auto()
    DECK = auto()
    HERO = auto()
    LANE = auto()
    SLOT = auto()
    CARD = auto()


_HALVES = [(side, lane) for side in ("hero", "boss") for lane in LANE_NAMES]
HALF = Axis(
    "lane",
    [f"{side}_{lane}" for side, lane in _HALVES],
    [f"the {lane} {side} lane" for side, lane in _HALVES],
)
PLACE = Axis(
    "slot",
    [f"{side}_{lane}_{slot}" for side, lane in _HALVES for slot in range(SLOTS)],
    [f"slot {slot} of the {lane} {side} lane" for side, lane in _HALVES for slot in range(SLOTS)],
)
REST_OPTION = RELEASED.axis("option", Rest)
DECK = Axis("level", range(1, MAX_LEVEL + 1))

ACTIONS = [
    ActionKind(Act.PASS, "Play nothing, decline, or stop drawing or discarding."),
    ActionKind(Act.ACCEPT, 'Use an effect that says "may".'),
    ActionKind(Act.REST, "Rest instead of placing a card."),
    ActionKind(Act.GIVE_UP, "Discard the queued card that a weakened hero is asked to pay for."),
    ActionKind(Act.OPTION, "Take one of the four rest options.", REST_OPTION),
    ActionKind(Act.MODE, "Take one of a card's two modes.", Axis("mode", ("first", "second"))),
    ActionKind(Act.DECK, "Draw from the boss deck of a level.", DECK),
    ActionKind(Act.HERO, "Give a hero the next turn.", Axis("hero", SEAT_NAMES[:HEROES])),
    ActionKind(Act.LANE, "Place a card in a half-lane, or aim an effect at it.", HALF),
    ActionKind(Act.SLOT, "Pick a slot, or the card or token in it.", PLACE),
    ActionKind(Act.CARD, "Play, discard, put under the deck, leave out or recover a card.", CARDS),
]
