"""The words in which Unity's priorities are written."""

from enum import Enum, IntEnum, auto

from meeplegym.envs.andromedas_edge import phrases
from meeplegym.envs.andromedas_edge.names import BUILT_HULLS, Decision, Hull, Rank, Track
from meeplegym.envs.andromedas_edge.vocabulary import REGION_KINDS
from meeplegym.envs.core.packs.vocabulary import Amount, Condition, Name, Names, Ref, Vocabulary
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.terms import LARGEST_NUMBER


class Fact(IntEnum):
    NEXT_COMMAND = auto()
    CAN_DEVELOP = auto()
    STATION_LEADERS = auto()
    SHIPS_OUT = auto()
    SHORT_OF_TRANSPORTS = auto()
    LEAD = auto()
    LAST_TURNS = auto()
    FIGHTING = auto()
    SHIP = auto()
    WEAPONS = auto()
    FREE_SHIELD = auto()
    AT = auto()
    AT_A = auto()
    MOON = auto()
    UNDEVELOPED = auto()
    WITHIN_MEANS = auto()
    DEVELOPMENT_VP = auto()
    OWN_LEADERS = auto()
    PLAYER_SHIPS = auto()
    OPPOSING_WEAPONS = auto()
    THREATENED = auto()
    TRACK = auto()
    STEPS = auto()
    STEP_VP = auto()
    STEP_REWARD = auto()
    DEVELOPMENTS = auto()
    RAIDER_WEAPONS = auto()


class Filter(IntEnum):
    PREFER = auto()
    AVOID = auto()
    NEVER = auto()
    MOST = auto()
    FEWEST = auto()
    SHIP_ORDER = auto()
    TRACK_ORDER = auto()
    CLASS_ORDER = auto()
    READING_ORDER = auto()
    WHEN = auto()


class Subject(Enum):
    """What a word speaks of, if not of the whole table."""

    SHIP = auto()
    REGION = auto()
    TRACK = auto()
    RAIDER = auto()


SUBJECTS_OF = {
    Decision.LAUNCH: {Subject.SHIP},
    Decision.DESTINATION: {Subject.SHIP, Subject.REGION},
    Decision.DEVELOPMENT: {Subject.REGION},
    Decision.BUILD: {Subject.SHIP},
    Decision.UPGRADE: {Subject.SHIP},
    Decision.MODULE: {Subject.TRACK},
    Decision.TRACK: {Subject.TRACK},
    Decision.RAIDER: {Subject.RAIDER},
    Decision.ESCALATION: {Subject.SHIP, Subject.REGION},
    Decision.SHIP: {Subject.SHIP, Subject.REGION},
}
OPTIONAL_DECISIONS = (Decision.LAUNCH, Decision.ESCALATION)
SPEAKS_OF: dict[str, Subject] = {
    "ship_order": Subject.SHIP,
    "track_order": Subject.TRACK,
    "class_order": Subject.RAIDER,
    "reading_order": Subject.REGION,
}

_HULLS = tuple(Hull)[:BUILT_HULLS]
FACTS = Vocabulary(
    "facts",
    "What Unity's rules can look up, all of it in plain view. The ship, region, track or raider is"
    " the one being considered; a ship's region is where it stands, and a module's track its type.",
)


def _fact(subject: Subject | None, fact: Fact, meaning: str, **parameters: Name | Ref) -> None:
    FACTS.add(fact, meaning, None, **parameters)
    if subject:
        SPEAKS_OF[fact.name.lower()] = subject


_fact(None, Fact.NEXT_COMMAND, "the next command is {command}", command=Ref("commands"))
_fact(None, Fact.CAN_DEVELOP, "Unity is able to develop")
_fact(None, Fact.STATION_LEADERS, "the number of leaders on Unity's station")
_fact(None, Fact.SHIPS_OUT, "the number of Unity ships on the board")
_fact(None, Fact.SHORT_OF_TRANSPORTS, "Unity is short of transports")
_fact(None, Fact.LEAD, "Unity's VP less the player's")
_fact(None, Fact.LAST_TURNS, "the terminus is reached")
_fact(None, Fact.FIGHTING, "Unity has a ship in the active region")
_fact(Subject.SHIP, Fact.SHIP, "the ship is a {ships}", ships=Names(_HULLS))
_fact(Subject.SHIP, Fact.WEAPONS, "the number of weapons on the ship")
_fact(Subject.SHIP, Fact.FREE_SHIELD, "the ship has a free shield")
_fact(Subject.REGION, Fact.AT, "the region is the {site}", site=Ref("sites"))
_fact(
    Subject.REGION,
    Fact.AT_A,
    "the region is a {regions}",
    regions=Names(REGION_KINDS, words=phrases.KINDS),
)
_fact(Subject.REGION, Fact.MOON, "the region has a moon")
_fact(Subject.REGION, Fact.UNDEVELOPED, "the region is an undeveloped planet")
_fact(
    Subject.REGION,
    Fact.WITHIN_MEANS,
    "the region is a planet that Unity has the leaders to develop (those there included)",
)
_fact(Subject.REGION, Fact.DEVELOPMENT_VP, "the VP that a development there would score at once")
_fact(Subject.REGION, Fact.OWN_LEADERS, "the number of Unity leaders in the region")
_fact(Subject.REGION, Fact.PLAYER_SHIPS, "the number of player's ships in the region")
_fact(
    Subject.REGION,
    Fact.OPPOSING_WEAPONS,
    "the number of opposing weapons (raiders' included) in the region",
)
_fact(Subject.REGION, Fact.THREATENED, "a raider is in the region or in range of it")
_fact(Subject.TRACK, Fact.TRACK, "the track is {tracks}", tracks=Names(Track))
_fact(Subject.TRACK, Fact.STEPS, "the number of steps that Unity has taken on the track")
_fact(Subject.TRACK, Fact.STEP_VP, "the VP that Unity's next step on the track adds")
_fact(
    Subject.TRACK,
    Fact.STEP_REWARD,
    "Unity's next space on the track has a reward other than an event step",
)
_fact(Subject.TRACK, Fact.DEVELOPMENTS, "the number of Unity developments of that type")
_fact(Subject.RAIDER, Fact.RAIDER_WEAPONS, "the number of weapons on the raider")

PRIORITIES = Vocabulary(
    "priorities",
    "A rule of Unity's narrows its choices. Only `never` can leave it none, and then it returns to"
    " station, or sends no more ships to the battle.",
)
_add = PRIORITIES.add
_MEASURE = Amount(-LARGEST_NUMBER, LARGEST_NUMBER, FACTS)
_add(Filter.PREFER, "prefer those where {condition}", condition=Condition(FACTS))
_add(Filter.AVOID, "avoid those where {condition}", condition=Condition(FACTS))
_add(
    Filter.NEVER,
    "[rule out those where {condition}|rule them all out]",
    condition=Condition(FACTS, default=True),
)
_add(Filter.MOST, "keep the highest, counting {amount}", amount=_MEASURE)
_add(Filter.FEWEST, "keep the lowest, counting {amount}", amount=_MEASURE)


def _order(verb: Filter, among: tuple[IntEnum, ...], opening: str, **words: str) -> None:
    named = {member: words.get(member.name, "") for member in among} if words else {}
    later = ("second", "third", "fourth", "fifth")[: len(among) - 1]
    meaning = opening + " {first}" + "".join(f"[, else {{{place}}}]" for place in later)
    optional = dict.fromkeys(later, Name(among, default=NONE, words=named))
    _add(verb, meaning, None, first=Name(among, words=named), **optional)


_order(Filter.SHIP_ORDER, _HULLS, "take a")
_order(Filter.TRACK_ORDER, tuple(Track), "take")
_order(Filter.CLASS_ORDER, tuple(Rank), "take class", **{rank.name: rank.name for rank in Rank})
_add(Filter.READING_ORDER, "keep the first in reading order")
PRIORITIES.add_when(Filter.WHEN, FACTS)
