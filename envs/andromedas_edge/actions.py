"""The action space. One block of actions serves every question that picks such a thing."""

from enum import IntEnum, auto

from meeplegym.envs.andromedas_edge import board, names, tables
from meeplegym.envs.andromedas_edge.released import RELEASED
from meeplegym.envs.core.actions import ActionKind
from meeplegym.envs.core.axes import Axis


class Act(IntEnum):
    PASS = 0
    LAUNCH = auto()
    RETURN = auto()
    RECALL = auto()
    RECRUIT = auto()
    COLLECT = auto()
    REGION = auto()
    SHIP = auto()
    TRANSPORT = auto()
    BUILD = auto()
    RESOURCE = auto()
    LEADER = auto()
    CARD = auto()
    MODULE = auto()
    MOON = auto()
    ABANDON = auto()
    OPERATIONS = auto()
    SHARE = auto()
    TRACK = auto()
    TOKEN = auto()
    DEVELOPMENT = auto()
    UPGRADE = auto()
    FACTION = auto()
    ABILITY = auto()
    RAIDER = auto()
    EXOTECH = auto()
    DICE = auto()
    STING = auto()
    OPPONENT = auto()
    OPTION = auto()


STING_TOKEN, STING_HORNET = range(2)
_HULLS = RELEASED.members(names.Hull)

REGION = Axis("region", board.LABELS)
PLACE = Axis("place", (*board.LABELS, "launch_bay", "scrapyard", "repair_barge"))
HULL = RELEASED.axis("ship", names.Hull)
TRACK = RELEASED.axis("track", names.Track)
RESOURCE = Axis("resource", tuple(names.Resource)[: names.RESOURCES])
FIGURE = Axis("figure", ("s1", "s2", "s3", "s4", "a", "b", "c", "d"))
OPTION = Axis("option", range(1, names.DIE_FACES + 1))

ACTIONS = (
    ActionKind(Act.PASS, "Decline, or finish this step."),
    ActionKind(Act.LAUNCH, "Launch a ship of this type. The region is picked next.", HULL),
    ActionKind(Act.RETURN, "Return to station."),
    ActionKind(Act.RECALL, "Activate a ship's region and recall it, while an event allows."),
    ActionKind(Act.RECRUIT, "Recruit a leader from a region that holds your ship."),
    ActionKind(Act.COLLECT, "Collect the bonus resources from a region that holds your ship."),
    ActionKind(Act.REGION, "Pick a region: a nebula, or a space by row and column.", REGION),
    ActionKind(Act.SHIP, "Pick this ship of yours.", Axis("ship", _HULLS[1:])),
    ActionKind(Act.TRANSPORT, "Pick your transport in this place.", PLACE),
    ActionKind(Act.BUILD, "Build a ship.", Axis("ship", _HULLS[: names.BUILT_HULLS])),
    ActionKind(Act.RESOURCE, "Gain, pay, discard or place one of this resource.", RESOURCE),
    ActionKind(Act.LEADER, "Activate the module with a leader."),
    ActionKind(Act.CARD, "Play, spend, give or discard a card.", tables.TACTICS),
    ActionKind(
        Act.MODULE, "Buy, activate, repair, damage or otherwise pick a module.", tables.MODULES
    ),
    ActionKind(Act.MOON, "Pick a moon to use, take or discard.", tables.MOONS),
    ActionKind(Act.ABANDON, "Abandon the moon."),
    ActionKind(Act.OPERATIONS, "Pick the Tactical Operations slot, or the moon in it."),
    ActionKind(Act.SHARE, "Pick a slot that two industry modules share."),
    ActionKind(Act.TRACK, "Pick a track, or a row of modules.", TRACK),
    ActionKind(Act.TOKEN, "Keep or spend a token.", tables.TOKENS),
    ActionKind(Act.DEVELOPMENT, "Take, use or ready a development card.", tables.DEVELOPMENTS),
    ActionKind(Act.UPGRADE, "Gain an upgrade.", tables.UPGRADES),
    ActionKind(Act.FACTION, "Keep a faction.", tables.FACTIONS),
    ActionKind(
        Act.ABILITY,
        "Use one of your free abilities, counted in the order gained. With over six, the last"
        " action asks again, counting from the sixth.",
        Axis("ability", range(1, names.ABILITY_ACTIONS + 1)),
    ),
    ActionKind(Act.RAIDER, "Pick a raider's figure, or its reward.", FIGURE),
    ActionKind(Act.EXOTECH, "Draw an exotech card in place of a raider's reward."),
    ActionKind(Act.DICE, "Buy this many dice.", Axis("dice", range(1, names.DIE_FACES))),
    ActionKind(Act.STING, "Use a Hornet Sting.", Axis("sting", ("token", "hornet"))),
    ActionKind(
        Act.OPPONENT,
        "Pick the opponent this many seats after you.",
        Axis("seat", range(1, names.MAX_PLAYERS)),
    ),
    ActionKind(Act.OPTION, "Accept (1), or pick a numbered option, card or die.", OPTION),
)
