"""The words of what characters do: action cards, items and rooms."""

from enum import IntEnum, auto

from meeplegym.envs.core.packs.vocabulary import (
    Amount,
    Condition,
    Effects,
    Flag,
    Name,
    Number,
    Ref,
    Vocabulary,
)
from meeplegym.envs.core.records import NONE
from meeplegym.envs.nemesis.names import MAX_AMMO, MAX_SERIOUS_WOUNDS


class Query(IntEnum):
    AT_COMPUTER = auto()
    ONLINE = auto()
    COMPUTER_HERE = auto()
    IN_ROOM = auto()
    IN_COMBAT = auto()
    SLIMED = auto()
    LIGHT_WOUNDS = auto()
    SERIOUS_WOUNDS = auto()
    HAND = auto()
    BROKEN = auto()
    BURNING = auto()
    TIME = auto()
    ROLLED = auto()
    COUNTERS = auto()


SHIP_QUERIES = Vocabulary("ship queries", "What an event can look up.")
QUERIES = Vocabulary("queries", "What a card can look up.")
for _words in (SHIP_QUERIES, QUERIES):
    _words.add(Query.BROKEN, "the {room} has a malfunction", room=Ref("rooms"))
    _words.add(Query.BURNING, "the {room} is on fire", room=Ref("rooms"))
    _words.add(Query.TIME, "the time left")
QUERIES.add(Query.AT_COMPUTER, "you are at a working computer")
QUERIES.add(Query.ONLINE, "you have a working computer in your room or in your hands")
QUERIES.add(Query.COMPUTER_HERE, "your room has a computer")
QUERIES.add(Query.IN_ROOM, "you are in the {room}", room=Ref("rooms"))
QUERIES.add(Query.IN_COMBAT, "you are in combat")
QUERIES.add(Query.SLIMED, "you are slimed")
QUERIES.add(Query.LIGHT_WOUNDS, "your number of light wounds")
QUERIES.add(Query.SERIOUS_WOUNDS, "your number of serious wounds")
QUERIES.add(Query.HAND, "your number of cards in hand")


class Route(IntEnum):
    VENT = 0
    YELLOW = auto()


class Verb(IntEnum):
    EITHER = auto()
    OPTIONALLY = auto()
    WHEN = auto()
    NEEDS = auto()
    ROOM_ACTION = auto()
    REMOTE_ACTION = auto()
    MOVE = auto()
    MOVE_CAREFULLY = auto()
    TRAVEL = auto()
    ORDER = auto()
    ESCORT = auto()
    SHOOT = auto()
    MELEE = auto()
    STRIKE = auto()
    REPEL = auto()
    BLAST = auto()
    FIREBOMB = auto()
    LURE = auto()
    STUN = auto()
    SEARCH = auto()
    REQUISITION = auto()
    PICK_UP = auto()
    TRADE = auto()
    CRAFT = auto()
    ACTIVATE = auto()
    RELOAD = auto()
    ATTACH = auto()
    BIND = auto()
    DRAW = auto()
    RALLY = auto()
    EXCHANGE = auto()
    RUSH = auto()
    TREAT = auto()
    DRESS = auto()
    HEAL_SERIOUS = auto()
    HEAL_LIGHT = auto()
    WASH = auto()
    CLEANSE = auto()
    PURGE = auto()
    DISINFECT = auto()
    DOOR = auto()
    DESTROY_DOOR = auto()
    COMMAND_DOORS = auto()
    AIRLOCK = auto()
    REPAIR = auto()
    SABOTAGE = auto()
    HACK = auto()
    PUT_OUT_FIRE = auto()
    START_FIRE = auto()
    SPRINKLE = auto()
    SET_ENGINE = auto()
    SEE_ENGINE = auto()
    SEE_ENGINES = auto()
    SEE_COORDINATES = auto()
    SET_DESTINATION = auto()
    SEE_ROOM = auto()
    SEE_EVENT = auto()
    SEE_OBJECTIVE = auto()
    SIGNAL = auto()
    ANALYSE = auto()
    TAKE_EGG = auto()
    SELF_DESTRUCT = auto()
    POD_LOCK = auto()
    BOARD = auto()
    HIBERNATE = auto()
    MANOEUVRE = auto()
    SPEND_AMMO = auto()
    DISCARD_ITEM = auto()
    DISCARD_ACTIONS = auto()
    OTHERS_DISCARD = auto()
    RESHUFFLE = auto()
    WOUND = auto()
    SERIOUS_WOUND = auto()
    CONTAMINATE = auto()
    SLIME = auto()
    NOISE = auto()
    END_TURN = auto()
    CHANCE = auto()
    ROLL = auto()
    ADD_COUNTERS = auto()
    SPEND_COUNTERS = auto()
    CHARGES = auto()
    ONCE_PER_GAME = auto()
    FOR_ROUNDS = auto()
    AFTER_ROUNDS = auto()


EFFECTS = Vocabulary("effects", "What an action card, an item or a room does.")
CARE = Vocabulary("treatments", "What can be done for a patient.")
_ANY_WEAPON = Ref("items", default=NONE)


def up_to_nine(default: int | None = None) -> Amount:
    return Amount(0, 9, QUERIES, default)


EFFECTS.add(
    Verb.EITHER,
    "choose one: {first}; or {second}[; or {third}]",
    first=Effects(EFFECTS),
    second=Effects(EFFECTS),
    third=Effects(EFFECTS, optional=True),
)
EFFECTS.add(Verb.OPTIONALLY, "you may {then}", then=Effects(EFFECTS))
EFFECTS.add_when(Verb.WHEN, QUERIES)
EFFECTS.add(Verb.NEEDS, "check that {condition}", condition=Condition(QUERIES))
EFFECTS.add(Verb.ROOM_ACTION, "take your room's action for free")
EFFECTS.add(Verb.REMOTE_ACTION, "take the action of any room with a working computer for free")
EFFECTS.add(
    Verb.MOVE,
    "move to a neighbouring room[ without escape attacks{safe}][, and make no noise roll{quiet}]",
    safe=Flag(),
    quiet=Flag(),
)
EFFECTS.add(Verb.MOVE_CAREFULLY, "move to a neighbouring room and choose where the noise goes")
EFFECTS.add(
    Verb.TRAVEL,
    "move from one {route} to any other",
    route=Name(Route, words={Route.VENT: "room with a vent", Route.YELLOW: "yellow room"}),
)
EFFECTS.add(
    Verb.ORDER, "move another character in your room, willing or not, to a neighbouring room"
)
EFFECTS.add(
    Verb.ESCORT,
    "a willing character in your room moves[ with you{together}] to a neighbouring room without "
    "escape attacks",
    together=Flag(),
)
EFFECTS.add(
    Verb.SHOOT,
    "shoot[ the {weapon}][ with an energy weapon{energy}][, with one reroll{reroll}][, spending "
    "all its ammo: every 2 ammo add 1 injury, even on a miss{burst}]",
    weapon=_ANY_WEAPON,
    energy=Flag(),
    reroll=Flag(),
    burst=Flag(),
)
EFFECTS.add(Verb.MELEE, "make a melee attack")
EFFECTS.add(
    Verb.STRIKE,
    "an intruder in your room takes {amount} {amount:injury/injuries}",
    amount=up_to_nine(),
)
EFFECTS.add(
    Verb.REPEL,
    "an intruder in your room[ takes {amount} {amount:injury/injuries} and] retreats[ from the "
    "phosphates{phosphates}]",
    amount=up_to_nine(0),
    phosphates=Flag(),
)
EFFECTS.add(
    Verb.BLAST,
    "in your room or a neighbouring one, deal {amount} {amount:injury/injuries} to one intruder or "
    "destroy {eggs} egg(s); each other intruder there takes {splash} {splash:injury/injuries}, and "
    "each character there suffers {wounds} serious wound(s)",
    amount=up_to_nine(),
    splash=Number(0, 9),
    wounds=Number(0, 4),
    eggs=Number(1, 9),
)
EFFECTS.add(
    Verb.FIREBOMB,
    "set fire to your room or a neighbouring one, if it holds an intruder or an egg: each intruder "
    "there takes {amount} {amount:injury/injuries}, each character there suffers {wounds} serious "
    "wound(s), and {eggs} {eggs:egg is/eggs are} destroyed",
    amount=up_to_nine(),
    wounds=Number(0, 4),
    eggs=Number(1, 9),
)
EFFECTS.add(
    Verb.LURE,
    "choose a neighbouring room: the intruders around it move in, those in combat attacking first",
)
EFFECTS.add(Verb.STUN, "another character in your room discards their hand")
EFFECTS.add(
    Verb.SEARCH, "search your room[, even if it has no items left{even_empty}]", even_empty=Flag()
)
EFFECTS.add(
    Verb.REQUISITION,
    "draw from any one item deck as for a search, keep one and put the rest under it",
)
EFFECTS.add(Verb.PICK_UP, "pick up an object")
EFFECTS.add(Verb.TRADE, "trade with the characters in your room")
EFFECTS.add(
    Verb.CRAFT, "craft an item[, with any yellow item as a tool{improvise}]", improvise=Flag()
)
EFFECTS.add(Verb.ACTIVATE, "activate a quest item")
EFFECTS.add(
    Verb.RELOAD,
    "[add {amount} ammo to|fully reload] [your {weapon}|one of your energy weapons]",
    amount=Amount(0, MAX_AMMO, QUERIES, MAX_AMMO),
    weapon=_ANY_WEAPON,
)
EFFECTS.add(
    Verb.ATTACH,
    "add {amount} to the capacity and ammo of [your {weapon}|one of your energy weapons][; "
    "reloading it with an item is then free{autoload}]",
    amount=Number(1, 9),
    weapon=_ANY_WEAPON,
    autoload=Flag(),
)
EFFECTS.add(Verb.BIND, "bind two heavy items into one hand slot")
EFFECTS.add(Verb.DRAW, "draw {amount} card(s)", amount=up_to_nine())
EFFECTS.add(Verb.RALLY, "everyone in your room draws {amount} card(s)", amount=up_to_nine())
EFFECTS.add(
    Verb.EXCHANGE, "discard any cards, then draw as many plus {amount}", amount=up_to_nine()
)
EFFECTS.add(Verb.RUSH, "take any number of actions this turn, then pass")
EFFECTS.add(
    Verb.TREAT,
    "treat yourself or a willing character in your room. The patient may {then}",
    then=Effects(CARE),
)
EFFECTS.add(
    Verb.DRESS,
    "dress [up to {amount} serious wounds|a serious wound]",
    amount=Number(1, MAX_SERIOUS_WOUNDS, 1),
)
EFFECTS.add(Verb.HEAL_SERIOUS, "heal a dressed serious wound")
EFFECTS.add(
    Verb.HEAL_LIGHT, "heal [{amount} light wound(s)|all light wounds]", amount=up_to_nine(9)
)
EFFECTS.add(Verb.WASH, "lose your slime")
EFFECTS.add(
    Verb.CLEANSE,
    "scan the contamination in your hand and remove the clean cards; an infected one stays "
    "and gives you a Larva, or kills you if you carry one already",
)
EFFECTS.add(Verb.PURGE, "scan all your contamination, and remove the infected cards and your Larva")
EFFECTS.add(
    Verb.DISINFECT,
    "scan and remove a contamination card from your hand; if it was infected, gain another",
)
EFFECTS.add(
    Verb.DOOR, "open or close a door of your room[, even a destroyed one{rebuild}]", rebuild=Flag()
)
EFFECTS.add(Verb.DESTROY_DOOR, "destroy a closed door of your room")
EFFECTS.add(Verb.COMMAND_DOORS, "open or close any doors of any one room")
EFFECTS.add(
    Verb.AIRLOCK,
    "close all the doors of another yellow room; unless one opens before all have passed, "
    "every character and intruder in it dies",
)
EFFECTS.add(Verb.REPAIR, "clear the malfunction in your room")
EFFECTS.add(Verb.SABOTAGE, "cause a malfunction in your room")
EFFECTS.add(Verb.HACK, "cause a malfunction in any room with a working computer")
EFFECTS.add(Verb.PUT_OUT_FIRE, "put out the fire in your room")
EFFECTS.add(Verb.START_FIRE, "start a fire in your room")
EFFECTS.add(Verb.SPRINKLE, "in any room, put out the fire and make each intruder retreat")
EFFECTS.add(Verb.SET_ENGINE, "look at the engine in your room, and secretly repair or break it")
EFFECTS.add(Verb.SEE_ENGINE, "look at the engine in your room")
EFFECTS.add(Verb.SEE_ENGINES, "look at all the engines")
EFFECTS.add(Verb.SEE_COORDINATES, "look at the coordinates")
EFFECTS.add(Verb.SET_DESTINATION, "move the destination marker, unless someone is asleep")
EFFECTS.add(Verb.SEE_ROOM, "look at an unexplored room[ and its token{token}]", token=Flag())
EFFECTS.add(Verb.SEE_EVENT, "look at the top event, and leave it or put it under the deck")
EFFECTS.add(
    Verb.SEE_OBJECTIVE,
    "look at an objective of another player[ who has sent the signal{signaller}]",
    signaller=Flag(),
)
EFFECTS.add(Verb.SIGNAL, "send the signal")
EFFECTS.add(
    Verb.ANALYSE,
    "reveal the weakness for an object that you carry[ or that is in your room{anywhere}]",
    anywhere=Flag(),
)
EFFECTS.add(Verb.TAKE_EGG, "take an egg from the Nest, then roll for noise")
EFFECTS.add(
    Verb.SELF_DESTRUCT,
    "start self-destruct unless someone is asleep, or cancel it before the pods unlock",
)
EFFECTS.add(
    Verb.POD_LOCK,
    "lock or unlock [any pod{anywhere}|a pod of the evacuation section that you are in]",
    anywhere=Flag(),
)
EFFECTS.add(Verb.BOARD, "roll for noise, and board an unlocked pod unless an intruder comes")
EFFECTS.add(
    Verb.HIBERNATE,
    "once the chambers are open, roll for noise, and hibernate unless an intruder comes",
)
EFFECTS.add(Verb.MANOEUVRE, "everyone passes, and intruders do not attack in this event phase")
EFFECTS.add(Verb.SPEND_AMMO, "spend {amount} ammo", amount=Number(1, 9, 1))
EFFECTS.add(Verb.DISCARD_ITEM, "discard an item")
EFFECTS.add(Verb.DISCARD_ACTIONS, "discard all the action cards in your hand")
EFFECTS.add(
    Verb.OTHERS_DISCARD,
    "everyone else in your room discards {amount} action card(s)",
    amount=Number(1, 9),
)
EFFECTS.add(Verb.RESHUFFLE, "shuffle your discards[ and hand{hand}] into your deck", hand=Flag())
EFFECTS.add(Verb.WOUND, "suffer {amount} light wound(s)", amount=up_to_nine())
EFFECTS.add(Verb.SERIOUS_WOUND, "suffer a serious wound")
EFFECTS.add(Verb.CONTAMINATE, "gain {amount} contamination card(s)", amount=up_to_nine(1))
EFFECTS.add(Verb.SLIME, "get slimed")
EFFECTS.add(Verb.NOISE, "roll for noise")
EFFECTS.add(Verb.END_TURN, "pass for the rest of the round")

CARE.add(
    Verb.EITHER,
    "{first}, or {second}[, or {third}]",
    first=Effects(CARE),
    second=Effects(CARE),
    third=Effects(CARE, optional=True),
)
for _name in ("dress", "heal_serious", "heal_light", "wash"):
    CARE.words[_name] = EFFECTS.words[_name]

REQUIREMENTS = frozenset({Verb.NEEDS, Verb.SPEND_AMMO, Verb.DISCARD_ITEM})
"""A script is usable only if all of these in it are possible."""
SIDE_EFFECTS = frozenset(
    {
        Verb.DISCARD_ACTIONS,
        Verb.OTHERS_DISCARD,
        Verb.RESHUFFLE,
        Verb.WOUND,
        Verb.SERIOUS_WOUND,
        Verb.CONTAMINATE,
        Verb.SLIME,
        Verb.NOISE,
        Verb.END_TURN,
    }
)
"""These do not count as achieving something."""
