"""The action space, and the axes that it shares with observations and the log."""

from enum import IntEnum, auto

from meeplegym.envs.core.actions import ActionKind
from meeplegym.envs.core.axes import Axis
from meeplegym.envs.nemesis import names, tables
from meeplegym.envs.nemesis.options import SEATS
from meeplegym.envs.nemesis.released import RELEASED

EXIT = Axis("exit", range(1, names.EXITS + 1))
SEAT_OFFSET = Axis("seat", ("self", *(f"next_{k}" for k in range(1, names.MAX_PLAYERS))))
THING = RELEASED.axis(
    "object",
    names.Thing,
    ("the blue corpse", "an egg", "a carcass", *(f"the corpse of {s}" for s in SEATS)),
)
_KINDS = [kind.name.lower() for kind in names.Kind]
KIND = Axis(
    "intruder", _KINDS[: names.INTRUDER_KINDS], [k.title() for k in _KINDS[: names.INTRUDER_KINDS]]
)
_RANKED = (
    f"{kind}_{rank + 1}"
    for kind in _KINDS[: names.INTRUDER_KINDS]
    for rank in range(names.TARGET_RANKS)
)
TARGET = Axis("target", (*_RANKED, "nest_eggs", "loose_eggs"))
DECK = Axis("deck", tuple(names.Deck)[: names.ITEM_DECKS])
POD = Axis("pod", range(1, names.PODS + 1))
LETTER = Axis("letter", "abcd", "ABCD")
ENGINE = Axis("engine", range(1, names.ENGINES + 1))
WORLD = RELEASED.axis("world", names.World, ("Earth", "Mars", "Venus", "deep space"))
SPECIMEN = RELEASED.axis("specimen", names.Specimen)
TOPIC = RELEASED.axis("topic", names.Topic)
MODE = Axis("mode", ("first", "second", "third"))


class Act(IntEnum):
    PASS = 0
    MOVE = auto()
    CAREFUL_MOVE = auto()
    SHOOT = auto()
    MELEE = auto()
    PICK_UP = auto()
    TRADE = auto()
    CRAFT = auto()
    ACTIVATE = auto()
    ROOM_ACTION = auto()
    PLAY = auto()
    USE = auto()
    AUTOLOAD = auto()
    DROP = auto()
    TALK = auto()
    LAUNCH = auto()
    STEP_OUT = auto()
    YES = auto()
    NO = auto()
    DONE = auto()
    WORKING = auto()
    DAMAGED = auto()
    MODE = auto()
    CARD = auto()
    CONTAMINATION = auto()
    ITEM = auto()
    OBJECT = auto()
    EXIT = auto()
    PLACE = auto()
    SEAT = auto()
    TARGET = auto()
    DECK = auto()
    WOUND = auto()
    POD = auto()
    LETTER = auto()
    SPECIMEN = auto()
    CHARACTER = auto()
    OBJECTIVE = auto()
    TOPIC = auto()
    ENGINE = auto()
    WORLD = auto()
    ROOM = auto()


ACTIONS = (
    ActionKind(Act.PASS, "Pass, stay in a pod, or let a chance to react go by."),
    ActionKind(Act.MOVE, "Move through an exit.", EXIT),
    ActionKind(Act.CAREFUL_MOVE, "Make a Careful Move through an exit.", EXIT),
    ActionKind(Act.SHOOT, "Shoot."),
    ActionKind(Act.MELEE, "Make a Melee attack."),
    ActionKind(Act.PICK_UP, "Pick Up an object."),
    ActionKind(Act.TRADE, "Start a Trade."),
    ActionKind(Act.CRAFT, "Craft an item."),
    ActionKind(Act.ACTIVATE, "Activate a quest item."),
    ActionKind(Act.ROOM_ACTION, "Take your room's action."),
    ActionKind(Act.PLAY, "Play an action card, as an action or a reaction.", tables.CARDS),
    ActionKind(Act.USE, "Use an item, as an action or a reaction.", tables.ITEMS),
    ActionKind(Act.AUTOLOAD, "Spend an Energy Charge, at no cost, on a weapon with an Autoloader."),
    ActionKind(Act.DROP, "Drop something, for free."),
    ActionKind(Act.TALK, "Make a public statement, for free."),
    ActionKind(Act.LAUNCH, "Launch your pod."),
    ActionKind(Act.STEP_OUT, "Leave your pod."),
    ActionKind(Act.YES, "Agree, or say that it is so."),
    ActionKind(Act.NO, "Decline, or say that it is not so."),
    ActionKind(Act.DONE, "Pick nothing, or nothing more."),
    ActionKind(Act.WORKING, "Make an engine work, or say that it does."),
    ActionKind(Act.DAMAGED, "Damage an engine, or say that it is damaged."),
    ActionKind(Act.MODE, "Choose among an effect's alternatives.", MODE),
    ActionKind(Act.CARD, "Pay with or discard an action card.", tables.CARDS),
    ActionKind(Act.CONTAMINATION, "Discard a contamination card."),
    ActionKind(Act.ITEM, "Pick an item or a weapon.", tables.ITEMS),
    ActionKind(Act.OBJECT, "Pick an object.", THING),
    ActionKind(Act.EXIT, "Pick an exit, for a move, a door or noise.", EXIT),
    ActionKind(Act.PLACE, "Pick a room by its place on the map.", tables.PLACES),
    ActionKind(Act.SEAT, "Pick a player, counting clockwise from yourself.", SEAT_OFFSET),
    ActionKind(
        Act.TARGET, "Pick eggs, or an intruder by kind and rank, the most injured being 1.", TARGET
    ),
    ActionKind(Act.DECK, "Pick an item deck.", DECK),
    ActionKind(Act.WOUND, "Pick a serious wound.", tables.WOUNDS),
    ActionKind(Act.POD, "Pick an escape pod.", POD),
    ActionKind(Act.LETTER, "Pick a space of the destination track.", LETTER),
    ActionKind(Act.SPECIMEN, "Pick a weakness slot.", SPECIMEN),
    ActionKind(Act.CHARACTER, "Draft a character.", tables.CHARACTERS),
    ActionKind(Act.OBJECTIVE, "Keep or name an objective.", tables.OBJECTIVES),
    ActionKind(Act.TOPIC, "Pick what to talk about.", TOPIC),
    ActionKind(Act.ENGINE, "Name an engine.", ENGINE),
    ActionKind(Act.WORLD, "Name a destination.", WORLD),
    ActionKind(Act.ROOM, "Name a room tile.", tables.ROOMS),
)
