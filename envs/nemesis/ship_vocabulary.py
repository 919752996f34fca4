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
    _words.add(Blow.WOUND, "suffer {amount} light wound", amount=up_to_nine())
    _words.add(Blow.SERIOUS_WOUND, "suffer a serious wound")
    _words.add(Blow.BITE, "suffer a serious wound from a bite")
    _words.add(Blow.CONTAMINATE, "gain {amount} contamination", amount=up_to_nine(1))
    _words.add(Blow.SLIME, "get slimed")
    _words.add(Blow.DIE, "die")
BLOWS.add(Blow.EVERYONE_HERE, "for each character in the room: {then}", then=Effects(HARMS))
BLOWS.add(Blow.TRANSFORM, "the attacker becomes a Breeder, which attacks if your hand is empty")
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


OMENS = Vocabulary("events", "What an event does after the intruders have moved.")
OMENS.add_when(Omen.WHEN, SHIP_QUERIES)
OMENS.add(Omen.MALFUNCTION, "a malfunction strikes {where}", where=Name(Where))
OMENS.add(Omen.IGNITE, "fire breaks out in {where}", where=Name(Where))
OMENS.add(Omen.SPREAD_FIRE, "fire spreads to the neighbours of {where}", where=Name(Where))
OMENS.add(Omen.BURN_ITEMS, "no items are left in {where}", where=Name(Where))
OMENS.add(Omen.NOISE, "noise fills the exits of {where}", where=Name(Where))
OMENS.add(Omen.VENT_NOISE, "put noise in the vents; if it was there, those at an entrance roll")
OMENS.add(Omen.OPEN_DOORS, "all closed doors open")
OMENS.add(Omen.START_SELF_DESTRUCT, "self-destruct starts")
OMENS.add(Omen.EJECT_POD, "the lowest-numbered pod launches")
OMENS.add(Omen.REGENERATE, "each intruder heals {amount} injuries", amount=Number(1, 9))
OMENS.add(Omen.HUNT, "each Adult not in combat moves to a neighbouring character")
OMENS.add(Omen.LURK, "all intruders not in combat return to the bag")
OMENS.add(Omen.PROTECT_EGGS, "each character in the Nest or with an egg has an encounter")
OMENS.add(
    Omen.HATCH, "an egg hatches: it infests those in the Nest with no action card, or joins the bag"
)
OMENS.add(
    Omen.ECLOSE,
    "characters with a Larva die; the others draw and scan {amount} cards, and gain a Larva "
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
PENALTIES.add(Trait.DRAW_FEWER, "draw up to {amount} fewer each round", amount=_ONE)
PENALTIES.add(Trait.ESCAPE_COST, "an escape Move costs {amount} more", amount=_ONE)
PENALTIES.add(Trait.ITEM_COST, "using an item costs {amount} more", amount=_ONE)
PENALTIES.add(Trait.FEWER_HANDS, "you have {amount} hand slot fewer", amount=_ONE)
PENALTIES.add(Trait.BLEED, "suffer {amount} light wound whenever you pass", amount=_ONE)

BOONS = Vocabulary("boons", "What an item does while it is owned.")
BOONS.add(Trait.DRAW_MORE, "draw up to {amount} more each round", amount=_ONE)
BOONS.add(Trait.INTERCOM, "your orders and rallies also reach those at working computers")
BOONS.add(Trait.PORTABLE_COMPUTER, "you carry a computer")

FIXTURES = Vocabulary("fixtures", "What a room does without an action.")
FIXTURES.add(
    Trait.RESTFUL, "draw up to {amount} more here, if it works and holds no intruder", amount=_ONE
)
FIXTURES.add(Trait.SLIMY, "entering slimes you")

FLAWS = Vocabulary("flaws", "What a weakness does once it is revealed.")
FLAWS.add(Trait.VITAL_PLACES, "against an Adult, a blank counts as a hit")
FLAWS.add(Trait.FLAMMABLE, "fire deals {amount} more", amount=_ONE)
FLAWS.add(Trait.ENERGY_SENSITIVE, "energy weapons that injure deal {amount} more", amount=_ONE)
FLAWS.add(Trait.SLOW, "surprise numbers are {amount} lower, but at least 1", amount=_ONE)
FLAWS.add(Trait.STOPPED_BY_DOORS, "only Breeders and the Queen destroy doors")
FLAWS.add(Trait.WEAK_BITE, "an Adult's bite gives a light wound in place of a serious one")
FLAWS.add(Trait.PHOSPHATE_SENSITIVE, "phosphates also deal {amount} injury", amount=_ONE)
FLAWS.add(Trait.FRAIL, "toughness is {amount} lower", amount=_ONE)


class Modifier(IntEnum):
    COUNTS = auto()
    BONUS = auto()
    REROLL = auto()
    OVERCHARGE = auto()
    IGNITES = auto()
    FIERY = auto()


MODIFIERS = Vocabulary("modifiers", "How a weapon changes the combat die.")
MODIFIERS.add(Modifier.COUNTS, "{on} counts as {like}", on=Names(Face), like=Name(Face))
MODIFIERS.add(
    Modifier.BONUS,
    "deals {amount} more when it injures[ with {on}]",
    amount=_ONE,
    on=Names(Face, default=0),
)
MODIFIERS.add(Modifier.REROLL, "you may reroll once")
MODIFIERS.add(
    Modifier.OVERCHARGE,
    "on {on}, you may spend 1 more ammo for {amount} more",
    on=Names(Face),
    amount=_ONE,
)
MODIFIERS.add(Modifier.IGNITES, "{on} sets your room on fire", on=Names(Face))
MODIFIERS.add(Modifier.FIERY, "its damage is fire")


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


_OBJECT = Name((Thing.BLUE_CORPSE, Thing.EGG, Thing.CARCASS))
GOALS = Vocabulary("goals", "What an objective asks. All the words of a script must hold.")
GOALS.add(Goal.SIGNAL, "send the signal")
GOALS.add(Goal.SHIP_REACHES, "the ship reaches {world}", world=Name(World))
GOALS.add(Goal.SHIP_DESTROYED, "the ship is destroyed")
GOALS.add(Goal.NEST_DESTROYED, "the Nest is destroyed")
GOALS.add(Goal.QUEEN_DEAD, "the Queen is dead")
GOALS.add(Goal.ALL_EXPLORED, "all rooms are explored")
GOALS.add(Goal.SOLE_SURVIVOR, "nobody else survives")
GOALS.add(Goal.OTHERS_SURVIVE, "at least {amount} other survives", amount=_ONE)
GOALS.add(
    Goal.PLAYER_DIES, "the player numbered {amount} does not survive", amount=Number(1, MAX_PLAYERS)
)
GOALS.add(Goal.CARRY, "finish carrying the {thing}", thing=_OBJECT)
GOALS.add(Goal.DELIVER, "the {thing} is in the {room}", thing=_OBJECT, room=Ref("rooms"))
GOALS.add(Goal.ESCAPE_WITH_ITEMS, "escape by pod with {amount} items", amount=Number(0, 20))
GOALS.add(Goal.WEAKNESS, "the {specimen} weakness is revealed", specimen=Name(Specimen))
GOALS.add(Goal.WEAKNESSES, "{amount} weaknesses are revealed", amount=Number(1, len(Specimen)))
