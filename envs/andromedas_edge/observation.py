"""What a seat sees, as numbers. Seats are counted from the observer's."""

from meeplegym.envs.andromedas_edge.actions import HULL, REGION, RESOURCE, TRACK
from meeplegym.envs.andromedas_edge.board import EVERYWHERE, LABELS, LEFT, RIGHT, TILE_SPACES
from meeplegym.envs.andromedas_edge.content import BRANCHES, Content
from meeplegym.envs.andromedas_edge.goods import count
from meeplegym.envs.andromedas_edge.names import (
    BARGE,
    BAY,
    DIE_FACES,
    HULL_OF,
    MAP_YIELDS,
    MAX_PLAYERS,
    RAIDER_SIDE,
    RANK_OF,
    REGIONS,
    ROWS,
    SCRAPYARD,
    SHIPS_OF,
    STOCKED,
    SUPPLY,
    TRACKS,
    TRANSPORTS,
    YIELDS,
    Kind,
    Perk,
    Resource,
    Slot,
    Timing,
    Track,
    Yield,
)
from meeplegym.envs.andromedas_edge.rules.developments import with_cards
from meeplegym.envs.andromedas_edge.rules.dice import (
    dice_of,
    fighting_ships,
    raider_dice,
    raider_targeting,
    targeting_of,
)
from meeplegym.envs.andromedas_edge.rules.event_cards import knows_event
from meeplegym.envs.andromedas_edge.rules.movement import within
from meeplegym.envs.andromedas_edge.rules.raiders import figures_in, raider_of
from meeplegym.envs.andromedas_edge.rules.scoring import public_score, top_vp
from meeplegym.envs.andromedas_edge.schema import (
    COMMANDS,
    DEVELOPMENTS,
    EVENTS,
    FACTIONS,
    MODULES,
    MOONS,
    RAIDERS,
    TACTICS,
    TOKENS,
    UPGRADES,
)
from meeplegym.envs.andromedas_edge.state import QUESTIONS, Frame, Op, Piece, Player, State
from meeplegym.envs.core.axes import Axis
from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.features import Features, View
from meeplegym.envs.core.records import NONE

_SEAT = Axis("seat", ("self", *(f"next_{n}" for n in range(1, MAX_PLAYERS))))
_ROW = Axis("row", [track.name.lower() for track in Track][:ROWS])
_PRICE = Axis("resource", Resource)
_YIELD = Axis("yield", Yield)
_GAIN = Axis("yield", [kind.name.lower() for kind in Yield][:MAP_YIELDS])
_VALUE = Axis("value", ("range", "weapons", "shields", "targeting"))
_STORE = Axis("place", ("board", "launch_bay", "scrapyard", "repair_barge", "supply"))
_STORES = (BAY, SCRAPYARD, BARGE, SUPPLY)
_SEEN = Axis("depth", ("top", "second", "third"))
_SEEN_DEPTH = 3
_TILE = Axis("region", [LABELS[space] for space in each(TILE_SPACES)])
_TILE_OF = tuple((TILE_SPACES & bit(space) - 1).bit_count() for space in range(REGIONS))
_PLANET_VALUES = ((1.0, 0.5), (-1.0, -1.0))
"""By whether a planet is developed, and whether it is blighted."""
_OWNER_VALUES = ((-1.0, -1.0), (1.0, 0.5))
"""By whether a development is the observer's, and whether it is inert."""
_SIDE = Axis("side", ("self", "best_rival"))
_FACE = Axis("face", range(1, DIE_FACES + 1))

features = Features()
_add = features.add
QUESTION = _add(
    "question", "What you are being asked.", Axis("question", [q.name.lower() for q in QUESTIONS])
)
TIMING = _add("timing", "The moment to which you may react.", Axis("timing", Timing))
COUNT = _add("count", "How many times the question is still to be answered.", scale=5)
OWED = _add("owed", "What is left to pay.", _PRICE, scale=4)
SHIP_ASKED = _add("ship_asked", "The ship that the question concerns.", HULL)
AT_STAKE = _add("at_stake", "What the moon or module in question yields.", _YIELD, scale=4)
OFFERED = _add(
    "offered", "What each numbered option yields.", Axis("option", (1, 2, 3)), _YIELD, scale=4
)
PUSHED = _add("pushed", "The piece being moved: 1 if it is yours, else -1.", Axis("piece", Piece))
OWN_TURN = _add("own_turn", "It is your turn.")
RETURNING = _add("returning", "The active player is returning to station.")
PRIMED = _add("primed", "Rows in which the returning player has placed a ship.", _ROW)
ROUND = _add("round", "Turns taken for each player.", scale=50)
TO_TERMINUS = _add("to_terminus", "VP that the leader lacks.", scale=70)
LAST_TURNS = _add("last_turns", "Turns left, once the terminus is reached.", scale=MAX_PLAYERS + 1)
TO_EVENT = _add("to_event", "Steps until the next event.", scale=6)
EVENT_IN_FORCE = _add("event", "The event being resolved or still in force.", EVENTS)
EVENT_TRACKS = _add("event_tracks", "Cards of each track left in the event deck.", TRACK, scale=3)
EVENTS_SEEN = _add("events_seen", "The tracks of the top events that you know.", _SEEN, TRACK)
DESTINY = _add(
    "destiny", "Your destiny cards: 1 main track, 0.5 second.", Axis("card", (1, 2)), TRACK
)

PRESENT = _add("present", "The seat is in use: 1 for a player, -1 for Unity.", _SEAT)
ACTIVE = _add("active", "Whose turn it is.", _SEAT)
VP = _add("vp", "VP.", _SEAT, scale=100)
STANDING = _add("standing", "The final score if the game ended now.", _SEAT, scale=250)
STOCK = _add("stock", "Resources and cards held.", _SEAT, RESOURCE, scale=10)
MARKERS = _add("tracks", "Steps taken.", _SEAT, TRACK, scale=11)
FLEET = _add("fleet", "Ships in each place.", _SEAT, _STORE, scale=6)
LEADERS = _add("leaders", "Leaders on the station.", _SEAT, scale=6)
ROW_SIZES = _add("rows", "Modules gained.", _SEAT, _ROW, scale=8)
BROKEN = _add("damaged", "Damaged modules.", _SEAT, scale=6)
HELD = _add("held", "Unslotted moons and unspent tokens.", _SEAT, scale=6)

OWN_FACTION = _add("faction", "Your faction, or 0.5 for those dealt to you.", FACTIONS)
RIVAL_FACTIONS = _add("rival_factions", "The opponents' factions.", FACTIONS)
OWN_PERKS = _add("perks", "Lasting effects on you.", Axis("perk", Perk), scale=3)
MARKS = _add("marks", "Your faction's marks.", scale=12)
STINGS = _add("stings", "Your Sting tokens.", scale=3)
ENSHRINED = _add("enshrined", "Tracks that hold your leader.", TRACK)
IN_BAY = _add("launch_bay", "Your ships ready to launch.", HULL, scale=3)
SHIELDS_LOST = _add("shield_damage", "Markers on your ships.", HULL, scale=2)
VALUES = _add("hulls", "The values of your ships.", HULL, _VALUE, scale=5)
OWN_UPGRADES = _add("upgrades", "1 if you have it, 0.5 if you have set it aside.", UPGRADES)
HAND = _add(
    "hand", "Copies in your hand; negative for cards that you have in play.", TACTICS, scale=2
)
STATION = _add(
    "modules",
    "Yours: 1 ready, 0.75 activated, 0.5 damaged, 0.25 secret. In the market: -1 for the cheapest"
    " slot, then -0.75 and -0.5. Carried by a raider: -0.25.",
    MODULES,
)
ROW_YIELDS = _add("row_yields", "What each of your rows yields in all.", _ROW, _GAIN, scale=8)
OWN_MOONS = _add("moons", "Your unslotted moons.", MOONS, scale=2)
EMPTY_SLOTS = _add("empty_slots", "Your empty moon slots, shared ones included.", scale=6)
OPERATIONS_FILLED = _add("operations", "You have a moon in Tactical Operations.")
OWN_TOKENS = _add("tokens", "1 if you hold it, -1 if it lies on the supremacy track.", TOKENS)
OWN_CARDS = _add("development_cards", "Yours: 1 face up, -1 face down.", DEVELOPMENTS)

GROUND = _add("ground", "1 for an open region, 0.5 if it needs Voyage, -1 if barred.", REGION)
PLANET_TYPE = _add(
    "planet", "A planet's type: 1 undeveloped, 0.5 blighted, -1 developed.", _TILE, TRACK
)
REGION_YIELDS = _add(
    "region_yields", "What a launch there yields, net of its price.", REGION, _GAIN, scale=3
)
OWN_TRANSPORTS = _add("own_transports", "Your transports.", REGION, scale=2)
OWN_DICE = _add("own_weapons", "Your weapons.", REGION, scale=6)
RIVAL_DICE = _add("rival_weapons", "The weapons of the strongest opponent.", REGION, scale=6)
RAIDER_DICE = _add(
    "raider_weapons", "Raiders' weapons; negative if they only have it in range.", REGION, scale=6
)
OWN_LEADERS = _add("own_leaders", "Your leaders.", REGION, scale=2)
ALL_LEADERS = _add("all_leaders", "Everyone's leaders.", REGION, scale=6)
OWNER = _add("development", "1 for your development, 0.5 if inert, -1 for an opponent's.", _TILE)
FOCUS = _add("focus", "1 for the active region, -1 for Unity's probe.", REGION)

RAIDERS_OUT = _add("raiders", "1 on the board, 0.5 yours, -1 an opponent's.", RAIDERS)
STAR_MARKERS = _add(
    "star_markers", "Markers on the Stars.", Axis("star", ("left", "right")), scale=4
)
WHEEL = _add("command", "Unity's Command marker.", COMMANDS)
BATTLE_DICE = _add("battle_dice", "Dice in the present battle.", _SIDE, scale=DIE_FACES)
BATTLE_TARGETING = _add("battle_targeting", "Targeting in it.", _SIDE, scale=DIE_FACES)
BATTLE_ROLL = _add("battle_roll", "Dice showing each face.", _SIDE, _FACE, scale=3)
BATTLE_LEAD = _add("battle_lead", "1 if your roll is the best, -1 if it is not.")

_COUNTED = (
    Op.GAIN,
    Op.LOSE,
    Op.REPAIR,
    Op.REPAIR_SHIP,
    Op.ADVANCE,
    Op.RECRUIT,
    Op.REDRAW,
    Op.BLIGHT,
)


def observe(state: State, content: Content, seat: int, view: View) -> None:
    if state.is_asked(seat):
        _question(state, content, state.frames.top, view)
    _table(state, content, seat, view)
    for places in range(content.seats):
        _player(state, content, content.seat_after(seat, places), places, view)
    _own(state, content, seat, view)
    _station(state, content, seat, view)
    _map(state, content, seat, view)
    _raiders(state, content, seat, view)
    if state.battle.on:
        _battle(state, content, seat, view)


def _question(state: State, content: Content, frame: Frame, view: View) -> None:
    view.flag(QUESTION, frame.op - QUESTIONS[0])
    if frame.op in _COUNTED:
        view.put(COUNT, frame.item)
    if frame.ship != NONE:
        view.flag(SHIP_ASKED, HULL_OF[frame.ship])
    effect = content.effects[frame.node]
    match frame.op:
        case Op.REACT:
            view.flag(TIMING, frame.item)
        case Op.PAY | Op.DISCOUNT:
            for resource in range(len(Resource)):
                view.put(OWED, count(frame.among, resource), resource)
        case Op.USE_MOON:
            for kind in range(YIELDS):
                view.put(AT_STAKE, content.moon_yields[frame.item][kind], kind)
        case Op.ACTIVATOR | Op.INSERT:
            for kind in range(YIELDS):
                view.put(AT_STAKE, content.yields[content.modules[frame.item].effect][kind], kind)
        case Op.EITHER | Op.MAY:
            for branch in range(BRANCHES if frame.op == Op.EITHER else 1):
                script = effect.branch(branch) if frame.op == Op.EITHER else effect.then
                for kind in range(YIELDS):
                    view.put(OFFERED, content.yields[script][kind], branch, kind)
        case Op.PUSH:
            own = frame.item in (Piece.SHIP, Piece.LEADER) and frame.subject == frame.seat
            view.put(PUSHED, 1 if own else -1, frame.item)


def _table(state: State, content: Content, seat: int, view: View) -> None:
    view.put(OWN_TURN, state.active == seat)
    view.put(RETURNING, state.returning)
    for row in each(state.primed_rows):
        view.flag(PRIMED, row)
    view.put(ROUND, state.turn / content.seats)
    view.put(TO_TERMINUS, max(0, content.terminus - top_vp(state, content)))
    if state.ending:
        view.put(LAST_TURNS, state.last_turn + 1 - state.turn)
    view.put(TO_EVENT, content.event_steps[content.players - 1] - state.event_marker)
    if state.event != NONE:
        view.flag(EVENT_IN_FORCE, state.event)
    for index, event in enumerate(state.event_deck):
        track, depth = content.events[event.card].track, len(state.event_deck) - 1 - index
        view.add(EVENT_TRACKS, 1, track)
        if depth < _SEEN_DEPTH and knows_event(state, seat, index):
            view.flag(EVENTS_SEEN, depth, track)
    for token in state.supremacy_spaces:
        if token != NONE:
            view.put(OWN_TOKENS, -1, token)
    view.put(STAR_MARKERS, state.regions[LEFT].markers, 0)
    view.put(STAR_MARKERS, state.regions[RIGHT].markers, 1)
    if state.probe != NONE:
        view.flag(WHEEL, state.command)
        view.put(FOCUS, -1, state.probe)
    if state.region != NONE:
        view.flag(FOCUS, state.region)


def _player(state: State, content: Content, seat: int, place: int, view: View) -> None:
    player = state.players[seat]
    view.put(PRESENT, -1 if seat == content.unity_seat else 1, place)
    view.put(ACTIVE, state.active == seat, place)
    view.put(VP, player.vp, place)
    view.put(STANDING, public_score(state, content, seat), place)
    for resource in range(STOCKED):
        view.put(STOCK, player.stock[resource], place, resource)
    view.put(STOCK, len(player.hand), place, Resource.CARD)
    for track in range(TRACKS):
        view.put(MARKERS, player.tracks[track], place, track)
    view.put(FLEET, player.afloat.bit_count(), place, 0)
    for index, store in enumerate(_STORES):
        view.put(FLEET, player.at[store].bit_count(), place, index + 1)
    view.put(LEADERS, player.leaders, place)
    for row in range(ROWS):
        view.put(ROW_SIZES, player.row_sizes[row], place, row)
    view.put(BROKEN, len(player.damaged), place)
    view.put(HELD, len(player.moons) + player.tokens.bit_count(), place)
    if place and player.faction != NONE and not state.drafting:
        view.flag(RIVAL_FACTIONS, player.faction)


def _own(state: State, content: Content, seat: int, view: View) -> None:
    player = state.players[seat]
    for faction in each(player.dealt):
        view.put(OWN_FACTION, 0.5, faction)
    if player.faction != NONE:
        view.flag(OWN_FACTION, player.faction)
    for index, destiny in enumerate(player.destinies):
        view.flag(DESTINY, index, destiny // TRACKS)
        view.put(DESTINY, 0.5, index, destiny % TRACKS)
    for boost in player.boosts:
        view.add(OWN_PERKS, boost.amount, boost.perk)
    view.put(MARKS, player.marks)
    view.put(STINGS, player.stings)
    for track in range(TRACKS):
        view.put(ENSHRINED, player.enshrined[track] != NONE, track)
    for hull, values in enumerate(player.hulls):
        view.put(IN_BAY, (player.at[BAY] & SHIPS_OF[hull]).bit_count(), hull)
        view.put(SHIELDS_LOST, sum(player.shield_damage[s] for s in each(SHIPS_OF[hull])), hull)
        for index, value in enumerate(
            (values.range, values.weapons, values.shields, values.targeting)
        ):
            view.put(VALUES, value, hull, index)
    for tile in each(player.set_aside):
        view.put(OWN_UPGRADES, 0.5, tile)
    for tile in player.upgrades:
        if tile != NONE:
            view.flag(OWN_UPGRADES, tile)
    for card in player.in_play:
        view.put(HAND, -1, card)
    if seat != content.unity_seat:
        for card in player.hand:
            view.put(HAND, player.hand.count_between(card, card), card)
    for moon in player.moons:
        view.add(OWN_MOONS, 1, moon)
    view.put(OPERATIONS_FILLED, player.operations_moon != NONE)
    for token in each(player.tokens):
        view.flag(OWN_TOKENS, token)
    for region in each(with_cards(state, player, True)):
        view.put(OWN_CARDS, -1, state.regions[region].card)
    for region in each(with_cards(state, player, False)):
        view.flag(OWN_CARDS, state.regions[region].card)


def _station(state: State, content: Content, seat: int, view: View) -> None:
    player, empty = state.players[seat], 0
    for module in player.modules:
        data, fitting = content.modules[module], state.fittings[module]
        empty += (data.slot != Slot.NONE) & (fitting.moon == NONE)
        empty += (fitting.left != NONE) & (fitting.shared == NONE)
        if not player.works(module):
            view.put(STATION, 0.5, module)
            continue
        view.put(STATION, 1 - player.activated.has(module) / 4, module)
        for kind in range(MAP_YIELDS):
            view.add(ROW_YIELDS, content.yields[data.effect][kind], data.row, kind)
    view.put(EMPTY_SLOTS, empty)
    for module in player.reserved:
        view.put(STATION, 0.25, module)
    for column in state.market:
        for slot, module in enumerate(column):
            if module != NONE:
                view.put(STATION, slot / 4 - 1, module)
    for raider in state.raiders:
        for module in raider.modules:
            view.put(STATION, -0.25, module)


def _map(state: State, content: Content, seat: int, view: View) -> None:
    for region in each(state.barred):
        view.put(GROUND, -1, region)
    # A loop for each kind of region is quicker than asking each region what kind it is.
    planets, mooned, owned = state.open & state.kinds[Kind.PLANET], 0, state.open & state.developed
    for region in each(state.open):
        view.put(GROUND, 1 - has(state.needs_voyage, region) / 2, region)
        mooned |= (state.regions[region].moon != NONE) << region
    for region in each(mooned):
        _yields(view, region, content.moon_yields[state.regions[region].moon])
    for region in each(planets & ~mooned):
        view.put(REGION_YIELDS, 1, region, Yield.RESOURCES)
    for region in each(state.open & ~planets & ~mooned):
        _yields(view, region, content.yields[content.sites[state.regions[region].tile].action])
    for region in each(planets):
        value = _PLANET_VALUES[has(owned, region)][has(state.blighted, region)]
        track = content.planets[state.regions[region].tile].track
        view.put(PLANET_TYPE, value, _TILE_OF[region], track)
    for region in each(owned):
        value = _OWNER_VALUES[state.regions[region].owner == seat][has(state.inert, region)]
        view.put(OWNER, value, _TILE_OF[region])
    for region in each(state.with_bonus):
        view.add(REGION_YIELDS, sum(state.regions[region].bonus), region, Yield.RESOURCES)
    player, led, most = state.players[seat], 0, [0] * REGIONS
    for other in range(content.seats):
        led |= state.players[other].leader_regions
    for region in each(led & state.open):
        view.put(OWN_LEADERS, state.regions[region].leaders[seat], region)
        view.put(ALL_LEADERS, sum(state.regions[region].leaders), region)
    for region in each(player.regions):
        view.put(OWN_TRANSPORTS, (player.at[region] & TRANSPORTS).bit_count(), region)
        view.put(OWN_DICE, _weapons(player, region), region)
    for other in each(bit(content.seats) - 1 & ~bit(seat)):
        for region in each(state.players[other].regions):
            most[region] = max(most[region], _weapons(state.players[other], region))
            view.put(RIVAL_DICE, most[region], region)


def _yields(view: View, region: int, yields: list[int]) -> None:
    for kind in range(MAP_YIELDS):
        view.put(REGION_YIELDS, yields[kind], region, kind)


def _weapons(player: Player, region: int) -> int:
    return sum(player.values(ship).weapons for ship in each(player.at[region]))


def _raiders(state: State, content: Content, seat: int, view: View) -> None:
    for figure in each(figures_in(state, EVERYWHERE)):
        values, place = raider_of(state, content, figure).values, state.figures[figure].place
        view.flag(RAIDERS_OUT, state.raiders[RANK_OF[figure]].card)
        view.add(RAIDER_DICE, values.weapons, place)
        for region in each(
            within(state, content, bit(place), values.range) & state.open & ~state.raided
        ):
            view.add(RAIDER_DICE, -values.weapons, region)
    for other in range(content.seats):
        figure = state.players[other].figure
        if figure != NONE:
            view.put(
                RAIDERS_OUT, 0.5 if other == seat else -1.0, state.raiders[RANK_OF[figure]].card
            )


def _battle(state: State, content: Content, seat: int, view: View) -> None:
    battle, dice, targeting, best = state.battle, 0, 0, 0
    figures = 0 if battle.swamp_ships else figures_in(state, bit(state.region))
    if figures:
        dice, best = raider_dice(state, content, figures), battle.rolls[RAIDER_SIDE]
        targeting = raider_targeting(state, content, figures, state.struck)
    for other in range(content.seats):
        ships = fighting_ships(state, content, other)
        if not ships:
            continue
        rolled = dice_of(state, content, other, ships, state.region) + battle.bought[other]
        aim = targeting_of(state, content, other, ships)
        if other == seat:
            view.put(BATTLE_DICE, rolled, 0)
            view.put(BATTLE_TARGETING, aim, 0)
        else:
            dice, targeting, best = (
                max(dice, rolled),
                max(targeting, aim),
                max(best, battle.rolls[other]),
            )
    view.put(BATTLE_DICE, dice, 1)
    view.put(BATTLE_TARGETING, targeting, 1)
    if battle.rolled:
        view.put(BATTLE_LEAD, 1 if battle.rolls[seat] > best else -1)
        for face in range(DIE_FACES):
            view.put(BATTLE_ROLL, count(battle.rolls[seat], face + 1), 0, face)
            view.put(BATTLE_ROLL, count(best, face + 1), 1, face)
