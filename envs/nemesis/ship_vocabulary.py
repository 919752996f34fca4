"""The words of what happens to characters: attacks, events, lasting traits and objectives."""

from enum import IntEnum, auto

from meeplegym.envs.core.packs.vocabulary import Effects, Name, Names, Number, Ref, Vocabulary
from meeplegym.envs.nemesis.names import MAX_PLAYERS, Face, Specimen, Thing, World
from meeplegym.envs.nemesis.vocabulary import QUERIES, SHIP_QUERIES, up_to_nine


class Blow(IntEnum):
    WHEN = auto()
    EVERYONE_HERE = auto()
    WOUND = auto()
    SERIOUS_WOUND = auto()
    BITE = auto()
    CONTAMINATE = auto()
    SLIME = auto()
    DIE = auto()
    TRANSFORM = auto()
    SUMMON = auto()


HARMS = Vocabulary("harms", "What an attack does to one character.")
BLOWS = Vocabulary("attacks", "What an intruder's attack does.")
for _words in (HARMS, BLOWS):
    _words.add_when(Blow.WHEN, QUERIES)
    _words.add(Blow.WOUND, "suffer {amount} light wound(s)", amount=up_to_nine())
    _words.add(Blow.SERIOUS_WOUND, "suffer a serious wound")
    _words.add(Blow.BITE, "suffer a serious wound from a bite")
    _words.add(Blow.CONTAMINATE, "gain {amount} contamination card(s)", amount=up_to_nine(1))
    _words.add(Blow.SLIME, "get slimed")
    _words.add(Blow.DIE, "die")
BLOWS.add(
    Blow.EVERYONE_HERE, "each character in the room resolves this: {then}", then=Effects(HARMS)
)
BLOWS.add(
    Blow.TRANSFORM, "the attacker becomes a Breeder, which attacks at once if your hand is empty"
)
BLOWS.add(Blow.SUMMON, "an intruder from the bag appears in the room")


class Where(IntEnum):
    BURNING_ROOMS = 0
    ROOMS_WITH_LARGE_INTRUDERS = auto()
    ROOMS_WITH_CHARACTERS = auto()
    ROOMS_WITH_SLIMED_CHARACTERS = auto()
    RED_ROOMS = auto()
    YELLOW_ROOMS = auto()
    GREEN_ROOMS = auto()
    YELLOW_COMPUTER_ROOMS = auto()
    THE_FIRST_ROOM = auto()
    THE_NEST = auto()
    THE_HIBERNATORIUM = auto()


class Omen(IntEnum):
    WHEN = auto()
    MALFUNCTION = auto()
    IGNITE = auto()
    SPREAD_FIRE = auto()
    BURN_ITEMS = auto()
    NOISE = auto()
    VENT_NOISE = auto()
    OPEN_DOORS = auto()
    START_SELF_DESTRUCT = auto()
    EJECT_POD = auto()
    REGENERATE = auto()
    HUNT = auto()
    LURK = auto()
    PROTECT_EGGS = auto()
    HATCH = auto()
    ECLOSE = auto()


_WHERE = Name(
    Where,
    words={
        Where.BURNING_ROOMS: "each burning room",
        Where.ROOMS_WITH_LARGE_INTRUDERS: "each room with an Adult, a Breeder or the Queen",
        Where.ROOMS_WITH_CHARACTERS: "each room with a character",
        Where.ROOMS_WITH_SLIMED_CHARACTERS: "each room with a slimed character",
        Where.RED_ROOMS: "each red room",
        Where.YELLOW_ROOMS: "each yellow room",
        Where.GREEN_ROOMS: "each green room",
        Where.YELLOW_COMPUTER_ROOMS: "each yellow room with a computer",
        Where.THE_FIRST_ROOM: "the lowest-numbered explored room",
        Where.THE_NEST: "the Nest",
        Where.THE_HIBERNATORIUM: "the Hibernatorium",
    },
)
OMENS = Vocabulary("events", "What an event does after the intruders have moved.")
OMENS.add_when(Omen.WHEN, SHIP_QUERIES)
OMENS.add(Omen.MALFUNCTION, "a malfunction strikes {where}", where=_WHERE)
OMENS.add(Omen.IGNITE, "fire breaks out in {where}", where=_WHERE)
OMENS.add(Omen.SPREAD_FIRE, "fire spreads to the neighbours of {where}", where=_WHERE)
OMENS.add(Omen.BURN_ITEMS, "all items left to find in {where} are lost", where=_WHERE)
OMENS.add(Omen.NOISE, "noise fills the exits of {where}", where=_WHERE)
OMENS.add(
    Omen.VENT_NOISE,
    "noise fills the vents; if it was there already, each character at a vent rolls for noise",
)
OMENS.add(Omen.OPEN_DOORS, "all closed doors open")
OMENS.add(Omen.START_SELF_DESTRUCT, "self-destruct starts")
OMENS.add(Omen.EJECT_POD, "the lowest-numbered pod launches, with anyone in it")
OMENS.add(
    Omen.REGENERATE, "each intruder heals {amount} {amount:injury/injuries}", amount=Number(1, 9)
)
OMENS.add(Omen.HUNT, "each Adult not in combat moves to a neighbouring character")
OMENS.add(Omen.LURK, "all intruders not in combat return to the bag")
OMENS.add(Omen.PROTECT_EGGS, "each character in the Nest or with an egg has an encounter")
OMENS.add(
    Omen.HATCH, "an egg hatches: it infests those in the Nest with no action card, or joins the bag"
)
OMENS.add(
    Omen.ECLOSE,
    "characters with a Larva die and leave a Creeper; "
    "the others draw and scan {amount} card(s), and gain a Larva "
    "if one is infected",
    amount=Number(1, 9),
)


class Trait(IntEnum):
    DRAW_FEWER = 0
    ESCAPE_COST = auto()
    ITEM_COST = auto()
    FEWER_HANDS = auto()
    BLEED = auto()
    DRAW_MORE = auto()
    INTERCOM = auto()
    PORTABLE_COMPUTER = auto()
    RESTFUL = auto()
    SLIMY = auto()
    VITAL_PLACES = auto()
    FLAMMABLE = auto()
    ENERGY_SENSITIVE = auto()
    SLOW = auto()
    STOPPED_BY_DOORS = auto()
    WEAK_BITE = auto()
    PHOSPHATE_SENSITIVE = auto()
    FRAIL = auto()


MAX_TRAIT = 4
_ONE = Number(1, MAX_TRAIT, 1)
PENALTIES = Vocabulary("penalties", "What a serious wound does until it is dressed.")
PENALTIES.add(Trait.DRAW_FEWER, "your hand limit is {amount} lower", amount=_ONE)
PENALTIES.add(Trait.ESCAPE_COST, "an escape Move costs {amount} card(s) more", amount=_ONE)
PENALTIES.add(Trait.ITEM_COST, "using an item costs {amount} card(s) more", amount=_ONE)
PENALTIES.add(Trait.FEWER_HANDS, "you have {amount} hand slot(s) fewer", amount=_ONE)
PENALTIES.add(Trait.BLEED, "suffer {amount} light wound(s) whenever you pass", amount=_ONE)

BOONS = Vocabulary("boons", "What an item does while it is owned.")
BOONS.add(Trait.DRAW_MORE, "your hand limit is {amount} higher", amount=_ONE)
BOONS.add(
    Trait.INTERCOM,
    "your cards that order a move or make everyone draw also reach those at working computers",
)
BOONS.add(Trait.PORTABLE_COMPUTER, "you carry a computer, for cards that can use one in your hands")

FIXTURES = Vocabulary("fixtures", "What a room does without an action.")
FIXTURES.add(
    Trait.RESTFUL,
    "your hand limit is {amount} higher here, unless there is a malfunction or an intruder",
    amount=_ONE,
)
FIXTURES.add(Trait.SLIMY, "entering slimes you")

FLAWS = Vocabulary("flaws", "What a weakness does once it is revealed.")
FLAWS.add(Trait.VITAL_PLACES, "against an Adult, a blank counts as a hit")
FLAWS.add(Trait.FLAMMABLE, "fire deals {amount} more {amount:injury/injuries}", amount=_ONE)
FLAWS.add(
    Trait.ENERGY_SENSITIVE,
    "energy weapons that injure deal {amount} more {amount:injury/injuries}",
    amount=_ONE,
)
FLAWS.add(Trait.SLOW, "surprise numbers are {amount} lower, but at least 1", amount=_ONE)
FLAWS.add(Trait.STOPPED_BY_DOORS, "only Breeders and the Queen destroy doors")
FLAWS.add(Trait.WEAK_BITE, "an Adult's bite gives a light wound in place of a serious one")
FLAWS.add(
    Trait.PHOSPHATE_SENSITIVE,
    "extinguishers and Fire Control also deal {amount} {amount:injury/injuries}",
    amount=_ONE,
)
FLAWS.add(Trait.FRAIL, "toughness is {amount} lower", amount=_ONE)


class Modifier(IntEnum):
    COUNTS = auto()
    BONUS = auto()
    REROLL = auto()
    OVERCHARGE = auto()
    IGNITES = auto()
    FIERY = auto()


MODIFIERS = Vocabulary("modifiers", "How a weapon changes the combat die.")
MODIFIERS.add(Modifier.COUNTS, "a roll of {on} counts as {like}", on=Names(Face), like=Name(Face))
MODIFIERS.add(
    Modifier.BONUS,
    "it deals {amount} more {amount:injury/injuries} when it injures[ on a roll of {on}]",
    amount=_ONE,
    on=Names(Face, default=0),
)
MODIFIERS.add(Modifier.REROLL, "you may reroll once")
MODIFIERS.add(
    Modifier.OVERCHARGE,
    "on a roll of {on}, you may spend 1 more ammo for {amount} more {amount:injury/injuries}",
    on=Names(Face),
    amount=_ONE,
)
MODIFIERS.add(Modifier.IGNITES, "a roll of {on} sets your room on fire", on=Names(Face))
MODIFIERS.add(Modifier.FIERY, "its injuries count as fire")


class Goal(IntEnum):
    SIGNAL = auto()
    SHIP_REACHES = auto()
    SHIP_DESTROYED = auto()
    NEST_DESTROYED = auto()
    QUEEN_DEAD = auto()
    ALL_EXPLORED = auto()
    SOLE_SURVIVOR = auto()
    OTHERS_SURVIVE = auto()
    PLAYER_DIES = auto()
    CARRY = auto()
    DELIVER = auto()
    ESCAPE_WITH_ITEMS = auto()
    WEAKNESS = auto()
    WEAKNESSES = auto()


_OBJECTS = {Thing.BLUE_CORPSE: "the blue corpse", Thing.EGG: "an egg", Thing.CARCASS: "a carcass"}
_OBJECT = Name(tuple(_OBJECTS), words=_OBJECTS)
_WORLDS = {World.EARTH: "Earth", World.MARS: "Mars", World.VENUS: "Venus"}
GOALS = Vocabulary("goals", "What an objective asks. All the words of a script must hold.")
GOALS.add(Goal.SIGNAL, "you send the signal")
GOALS.add(Goal.SHIP_REACHES, "the ship reaches {world}", world=Name(World, words=_WORLDS))
GOALS.add(Goal.SHIP_DESTROYED, "the ship is destroyed")
GOALS.add(Goal.NEST_DESTROYED, "the Nest is destroyed")
GOALS.add(Goal.QUEEN_DEAD, "the Queen is dead")
GOALS.add(Goal.ALL_EXPLORED, "all rooms are explored")
GOALS.add(Goal.SOLE_SURVIVOR, "nobody else survives")
GOALS.add(
    Goal.OTHERS_SURVIVE,
    "at least {amount} other {amount:character survives/characters survive}",
    amount=_ONE,
)
GOALS.add(Goal.PLAYER_DIES, "player #{amount} does not survive", amount=Number(1, MAX_PLAYERS))
GOALS.add(Goal.CARRY, "you finish carrying {thing}", thing=_OBJECT)
GOALS.add(Goal.DELIVER, "{thing} lies in the {room}", thing=_OBJECT, room=Ref("rooms"))
GOALS.add(
    Goal.ESCAPE_WITH_ITEMS, "you escape by pod with at least {amount} item(s)", amount=Number(0, 20)
)
GOALS.add(Goal.WEAKNESS, "the {specimen} weakness is revealed", specimen=Name(Specimen))
GOALS.add(
    Goal.WEAKNESSES,
    "at least {amount} {amount:weakness is/weaknesses are} revealed",
    amount=Number(1, len(Specimen)),
)
