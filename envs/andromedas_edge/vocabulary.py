"""The words in which cards, modules, factions, regions and Unity's commands are written."""

from functools import partial

from meeplegym.envs.andromedas_edge import phrases
from meeplegym.envs.andromedas_edge.keywords import Query, Verb
from meeplegym.envs.andromedas_edge.names import (
    DIE_FACES,
    EVERY_ROW,
    EVERY_TRACK,
    MAX_CARRIED,
    RESOURCES,
    ROWS,
    STOCKED,
    SUPREMACY_SPACES,
    SWARM,
    Hull,
    Kind,
    Perk,
    Resource,
    Source,
    Timing,
    TokenPile,
    Track,
    Trigger,
    Until,
)
from meeplegym.envs.core.packs.vocabulary import (
    Amount,
    Effects,
    Flag,
    Name,
    Names,
    Number,
    Ref,
    Vocabulary,
)

REGION_KINDS = tuple(kind for kind in Kind if kind not in (Kind.EMPTY, Kind.QUASAR))
_TRACKS = Names(Track, default=EVERY_TRACK)
_ROWS = Names(tuple(Track)[:ROWS], default=EVERY_ROW)
_HULLS = Names(Hull, default=0)
_UNTIL = Name(Until, default=Until.GAME_END, words=phrases.ENDS)

QUERIES = Vocabulary("queries", "Numbers that a script can look up, for the player that it serves.")
_ask = QUERIES.add
_ask(Query.DEVELOPMENTS, "your number of[ {tracks}] developments", tracks=_TRACKS)
_ask(Query.MODULES, "your number of[ {tracks}] modules", tracks=_ROWS)
_ask(Query.HAND, "your number of cards in hand")
_ask(Query.LEADERS_SPENT, "your number of leaders spent on developments")
_ask(Query.MOONS, "your number of moons (slotted or not)")
_ask(Query.UPGRADES, "your number of upgrades")
_ask(Query.DAMAGED_MODULES, "your number of damaged modules")
_ask(Query.SCRAPPED_SHIPS, "your number of Scrapyard ships")
_ask(Query.SHIPS_HERE, "your number of ships in the region")
_ask(Query.OPPOSING_SHIPS, "the number of opposing ships (raiders included) in the region")
_ask(Query.MARKS, "your number of marks")
_ask(Query.HABS, "your number of Habs")
_ask(Query.DEVELOPED_HABS, "your number of Habs on your own developments")
_ask(Query.OWN_TURN, "it is your own turn (outside events)")
_ask(Query.IN_EVENT, "an event is being resolved")
_ask(Query.AT, "the region is the {site}", site=Ref("sites"))
_ask(Query.AT_A, "the region is a {regions}", regions=Names(REGION_KINDS, words=phrases.KINDS))

SCORING = Vocabulary("scoring", "What a module or faction scores at the end.")
SCORING.add(Verb.SCORE, "at the end, score {amount} VP", amount=Amount(0, 99, QUERIES))

EFFECTS = Vocabulary(
    "effects",
    "What a card, module, token, faction, region, track space or command does. A script can be"
    " chosen only if its first word can be carried out. A `when` that does nothing is skipped.",
)
_add = EFFECTS.add
_AMOUNT = Amount(0, 20, QUERIES, default=1)
_FEW = Number(1, 9, default=1)
_PRICE = Number(0, 9, default=0)
_THEN, _MAYBE = Effects(EFFECTS), Effects(EFFECTS, optional=True)

# Resources
_add(Verb.ENERGY, "gain {amount} energy", amount=_AMOUNT)
_add(Verb.TITANIUM, "gain {amount} titanium", amount=_AMOUNT)
_add(Verb.ICE, "gain {amount} ice", amount=_AMOUNT)
_add(Verb.NANOCARBON, "gain {amount} nanocarbon", amount=_AMOUNT)
_add(Verb.CREDITS, "gain {amount} credit(s)", amount=_AMOUNT)
_add(Verb.CARDS, "draw {amount} tactics card(s)", amount=_AMOUNT)
_add(Verb.ANYTHING, "gain {amount} resource(s) of your choice", amount=_AMOUNT)
_add(Verb.ONE_OF, "gain 1 {resources}", resources=Names(tuple(Resource)[:RESOURCES]))
_add(Verb.VP, "gain {amount} VP", amount=Amount(0, 50, QUERIES, default=1))
_add(Verb.LOSE_VP, "lose {amount} VP", amount=_AMOUNT)
_add(
    Verb.LOSE,
    "discard {amount} [{resources}|resource(s)]",
    amount=_AMOUNT,
    resources=Names(tuple(Resource)[:RESOURCES], default=0),
)
PRICE_PARAMETERS = ("energy", "titanium", "ice", "nanocarbon", "credits", "cards", "anything")
_add(
    Verb.PAY,
    "pay <[{energy} energy][{titanium} titanium][{ice} ice][{nanocarbon} nanocarbon]"
    "[{credits} credit(s)][{cards} card(s)][{anything} of any resource]> to {then}",
    then=_THEN,
    **dict.fromkeys(PRICE_PARAMETERS, _PRICE),
)
_add(
    Verb.MARK,
    "gain {amount} mark(s)[, holding at most {most}]",
    amount=_AMOUNT,
    most=Number(1, 99, default=99),
)
_add(
    Verb.SPEND_MARKS,
    "spend {amount} mark(s), if you have enough, to {then}",
    amount=Number(1, 99),
    then=_THEN,
)

# Joining words
_add(
    Verb.EITHER,
    "either {first}; or {second}[; or {third}]",
    first=_THEN,
    second=_THEN,
    third=_MAYBE,
)
_add(
    Verb.FIRST_OF,
    "{first}; failing that, {second}[; failing that, {third}]",
    first=_THEN,
    second=_THEN,
    third=_MAYBE,
)
_add(Verb.MAY, "you may {then}", then=_THEN)
EFFECTS.add_when(Verb.WHEN, QUERIES)
_add(Verb.EVERYONE, "all players {then:they}", then=_THEN)
_add(Verb.OPPONENTS, "your opponents each {then:they}", then=_THEN)
_add(Verb.RIVALS, "opponents with a ship in the region each {then:they}", then=_THEN)
_add(
    Verb.ON,
    "[until {until}, ][once a turn, when{once}|whenever] {trigger}[ with your {ships}], {then}",
    trigger=Name(tuple(Trigger)[Trigger.TURN_START :], words=phrases.TRIGGERS),
    then=_THEN,
    ships=_HULLS,
    once=Flag(),
    until=_UNTIL,
)
_add(
    Verb.ABILITY,
    "[until {until}, ][once a turn, {once}]as a free action {trigger}[ with your {ships}], you may"
    " {then}",
    then=_THEN,
    trigger=Name(
        (Trigger.OWN_TURN, Trigger.RETURN_STEP), default=Trigger.OWN_TURN, words=phrases.TRIGGERS
    ),
    ships=_HULLS,
    once=Flag(),
    until=_UNTIL,
)

# Cards, tracks and tokens
_add(Verb.EXOTECH, "draw {amount} exotech card(s)", amount=_AMOUNT)
_add(Verb.FILL_HAND, "draw up to your hand limit")
_add(Verb.SALVAGE_CARDS, "take {amount} random card(s) from the tactics discards", amount=_AMOUNT)
_add(
    Verb.REDRAW,
    "discard up to {amount} card(s) and draw as many plus {most}",
    amount=_FEW,
    most=Number(0, 9, default=1),
)
_add(Verb.TRADE_CARD, "discard a {timing} card to {then}", timing=Name(Timing), then=_THEN)
_add(
    Verb.ADVANCE,
    "advance {amount} step(s) on [the {tracks} track|a track of your choice]",
    tracks=_TRACKS,
    amount=_FEW,
)
_add(Verb.REDIRECT_STEP, "take the step that you are about to take on another track instead")
_add(Verb.COPY_STEP, "advance 1 step on the same track")
_add(Verb.DISCOVER, "look at the discovery tokens in the {pile} and keep one", pile=Name(TokenPile))
_add(
    Verb.SUPREMACY_TOKEN,
    "take token {amount} from the supremacy track[; if it is gone, {otherwise}]",
    amount=Number(1, SUPREMACY_SPACES),
    otherwise=_MAYBE,
)
_add(Verb.BOXED_SUPREMACY_TOKEN, "take a supremacy token from the box")

# Modules
_add(Verb.BUY_MODULE, "buy a[ {tracks}] module", tracks=_ROWS)
_add(
    Verb.FIELD,
    "buy 1 or 2[ {tracks}] modules (if only 1, another goes under its deck)",
    tracks=_ROWS,
)
_add(Verb.GAIN_MODULE, "gain a[ {tracks}] module from the market for free", tracks=_ROWS)
_add(Verb.TOP_MODULE, "gain the top module of a[ {tracks}] module deck", tracks=_ROWS)
_add(Verb.FLUSH_MARKET, "discard and refill one column of the market")
_add(
    Verb.RESERVE_MODULES,
    "set aside {amount} secret {row} module(s)",
    amount=Number(1, MAX_CARRIED),
    row=Name(tuple(Track)[:ROWS]),
)
_add(Verb.GAIN_RESERVED, "gain one of your secret modules")
_add(
    Verb.ACTIVATE,
    "activate a[ {tracks}] module {source}",
    tracks=_ROWS,
    source=Name(
        (Source.YOUR_STATION, Source.RIVAL_STATION, Source.MARKET),
        default=Source.YOUR_STATION,
        words=phrases.PLACES,
    ),
)
_add(Verb.ACTIVATE_REPAIRED, "activate that module, unless it is the Primary Reactor")
_add(
    Verb.OVERLOAD,
    "activate and damage one of your[ {tracks}] modules, then activate one in another such row",
    tracks=_ROWS,
)
_add(
    Verb.BORROW,
    "place a returning ship on an opponent's[ {tracks}] module to activate it",
    tracks=_ROWS,
)
_add(Verb.POWER_SCIENCE, "activate any of this station's other science modules, each once")
_add(Verb.DAMAGE_MODULE, "damage one of your modules")
_add(
    Verb.INFEST,
    "infest one of your modules (it is damaged, and its repair infests the next player on a die"
    " roll of up to {amount})",
    amount=Number(0, DIE_FACES - 1),
)
_add(Verb.REPAIR, "take {amount} repair action(s)", amount=_AMOUNT)
_add(
    Verb.REPAIR_SHIPS,
    "move up to {amount} ship(s) from your Scrapyard to the Repair Barge",
    amount=_AMOUNT,
)

# Ships
_add(Verb.BUILD, "build a ship [for free{free}|at its cost]", free=Flag())
_add(Verb.UPGRADE, "gain one of your set-aside upgrades")
_add(Verb.BOXED_UPGRADE, "gain a faction upgrade from the box")
_SHIP_SOURCES = tuple(Source)[: Source.YOUR_STATION]
_add(
    Verb.DAMAGE_SHIP,
    "damage {source}",
    source=Name(_SHIP_SOURCES, default=Source.BOARD_OR_LAUNCH_BAY, words=phrases.SHIPS),
)
_add(
    Verb.MOVE_SHIP,
    "move {source} to [a {regions}|another region][ within its range{ranged}]"
    "[, as if it had Voyage{free}]",
    source=Name(_SHIP_SOURCES, default=Source.BOARD, words=phrases.SHIPS),
    regions=Names(REGION_KINDS, default=0, words=phrases.KINDS),
    ranged=Flag(),
    free=Flag(),
)
_add(
    Verb.SWAP_SHIPS,
    "swap {source} with {partner}, if they differ in type",
    source=Name(_SHIP_SOURCES, default=Source.BOARD, words=phrases.SHIPS),
    partner=Name(_SHIP_SOURCES[:-1], default=Source.BOARD, words=phrases.SHIPS),
)
_add(Verb.UNLIMITED_RANGE, "give one of your ships unlimited range this turn")
_add(Verb.SCATTER, "move all players' ships in one region to adjacent regions")

# The map
_add(
    Verb.CLAIM_MOON,
    "claim a moon from {source}",
    source=Name((Source.PLANET, Source.NEBULA, Source.DISCARDS), words=phrases.PLACES),
)
_add(Verb.DISCARD_MOON, "discard one of your moons, slotted or not")
_add(Verb.DEVELOP, "develop a planet that holds your transport")
_add(Verb.READY_DEVELOPMENT, "turn a used development card face up")
_add(
    Verb.DISABLE_DEVELOPMENT,
    "make one of your developments inert until a develop action restores it",
)
_add(
    Verb.BLIGHT,
    "mark {amount} undeveloped planet(s), to be repaired before anyone can develop there",
    amount=_FEW,
)
_add(Verb.PLACE_HAB, "place a Hab there, if it is a planet without one, and gain its resource")
_add(
    Verb.PLACE_BONUS,
    "put a bonus {resource} on {source}",
    resource=Name(tuple(Resource)[:STOCKED]),
    source=Name(
        (Source.NEW_PLANET_AND_NEIGHBOURS, Source.NEBULA, Source.PLANET), words=phrases.SPREADS
    ),
)
_add(Verb.RECRUIT, "recruit {amount} leader(s) from anywhere", amount=_FEW)
_add(Verb.MOVE_LEADER, "move one of your leaders to an adjacent region")
_add(Verb.EXILE_LEADER, "send a leader from your station to a random nebula")

# Events and raiders
_add(Verb.ADVANCE_EVENT, "advance the event marker {amount} step(s)", amount=_FEW)
_add(Verb.FORESEE, "look at the top 2 events and put one under the deck")
_add(Verb.ORDER_EVENTS, "reorder the top {amount} events", amount=Number(2, DIE_FACES))
_add(Verb.RESCORE, "score a track of your choice for this event, in place of the event's own")
_add(Verb.SUMMON, "bring in {amount} class S raider(s)", amount=Number(1, SWARM))
_add(Verb.RAIDER_TARGETING, "raiders have +{amount} targeting until the next event", amount=_FEW)
_add(Verb.MOVE_RAIDER, "move a raider within its range")
_add(Verb.LURE_RAIDER, "move a raider to an empty Alliance Base and take that base's action")
_add(Verb.PICK_STRIKER, "pick a raider to strike, at any range")
_add(
    Verb.COMMANDEER,
    "commandeer a raider[ within range {amount} of your ships]",
    amount=Number(0, 20, default=20),
)
_add(
    Verb.RESCUE,
    "rescue all your leaders from this raider, and {amount} of each other player",
    amount=Number(0, 9, default=1),
)
_add(Verb.STING_TOKEN, "gain a Sting token")
_add(Verb.TAKE_CARRIED, "take one of the things that this raider carries")

# Battles
_add(Verb.SCRAPYARD_JOINS, "bring any of your Scrapyard ships into the battle")
_add(Verb.END_BATTLE, "end the battle with no result")
_add(Verb.TRUCE, "let any player in the battle end it")
_add(
    Verb.TRIBUTE,
    "take a card from each opposing player, who may lose {amount} VP instead",
    amount=_FEW,
)
_add(Verb.GIFT, "give each opposing player a resource")
_add(Verb.WITHDRAW, "move any of your ships in the battle to your Launch Bay")
_add(
    Verb.EVACUATE,
    "move all your ships in the battle to one {regions}[, for {amount} VP each]",
    regions=Names(REGION_KINDS, words=phrases.KINDS),
    amount=Number(0, 9, default=0),
)
_add(Verb.ADD_RESULT, "add a result of {amount} to your roll", amount=Number(1, DIE_FACES))
_add(Verb.JAM, "remove the highest die of each opposing side")

# Special regions
_add(Verb.CLEANSE, "remove a damage marker from this Star")
_add(
    Verb.RESTORE_SHRINE,
    "restore this Shrine, advancing and enshrining a leader on"
    " [the {tracks} track|a track of your choice]",
    tracks=_TRACKS,
)
_add(
    Verb.SWAMP_ROLL,
    "roll this ship's dice and pick one (1: {first}; 2: {second}; 3: {third}; 4: {fourth};"
    " 5: {fifth}; 6: {sixth})",
    **dict.fromkeys(("first", "second", "third", "fourth", "fifth", "sixth"), _MAYBE),
)


def _perk(perk: Perk, meaning: str, counted: bool = False) -> None:
    amount = {"amount": _FEW} if counted else {}
    _add(perk, meaning + "[ until {until}]", **amount, until=_UNTIL)


_counted = partial(_perk, counted=True)
_counted(Perk.RANGE, "have +{amount} range")
_counted(Perk.DICE, "roll {amount} more battle {amount:die/dice}")
_counted(Perk.TARGETING, "have +{amount} targeting")
_counted(
    Perk.DICE_PER_SHIP, "roll {amount} more {amount:die/dice} for each of your ships in a battle"
)
_counted(Perk.TARGETING_PER_SHIP, "have +{amount} targeting for each of your ships in a battle")
_perk(Perk.VOYAGE, "have Voyage on all your ships")
_perk(Perk.ATTACK, "have Attack on all your ships")
_perk(Perk.REINFORCE, "gain the right to launch to a region that holds your own ship")
_perk(Perk.IMMUNITY, "take no damage to ships")
_perk(Perk.DOUBLE_OPERATIONS, "use Tactical Operations twice on a defeat")
_perk(Perk.NO_OPERATIONS, "forgo Tactical Operations")
_counted(Perk.HAND_LIMIT, "raise your hand limit by {amount}")
_counted(Perk.VAULT, "score {amount} more VP for each resource held at the end")
_perk(Perk.CARDS_AS_CREDITS, "gain the right to spend cards as credits")
_perk(Perk.WILD_NANOCARBON, "gain the right to spend nanocarbon as credits when developing")
_counted(Perk.SHIP_DISCOUNT, "pay {amount} resource(s) less for ships")
_counted(Perk.MODULE_DISCOUNT, "pay {amount} resource(s) less for modules")
_perk(Perk.OPEN_FIELDS, "buy modules of every type at a Field")
_perk(Perk.LOOSE_ENERGY, "activate modules with energy in rows that have no ship")
_counted(
    Perk.LEADER_ENERGY, "use up to {amount} station leader(s) as energy on a return, and keep them"
)
_perk(Perk.BUILD_TO_BARGE, "gain the right to put new ships on the Repair Barge")
_counted(Perk.TOLERANCE, "ignore module damage while you have at most {amount} damaged module(s)")
_perk(Perk.FORESIGHT, "see the top event at all times")
_perk(
    Perk.RECALL, "gain the right to spend a turn activating a ship's region and recalling that ship"
)

EFFECTS.rewords(Verb.LOSE)(phrases.cards_are_counted)
EFFECTS.rewords(Verb.ACTIVATE, Verb.BORROW)(phrases.science_is_the_reactor)
EFFECTS.rewords(Verb.EVERYONE, Verb.OPPONENTS, Verb.RIVALS)(phrases.clauses_need_a_heading)
EFFECTS.rewords(Verb.PAY, Verb.SPEND_MARKS, Verb.TRADE_CARD, Verb.MAY, Verb.ABILITY)(
    phrases.clauses_need_a_joint
)
