"""Writes what one seat knows."""

from meeplegym.envs.andromedas_edge import features as f
from meeplegym.envs.andromedas_edge.board import EVERYWHERE, LEFT, RIGHT, TILE_SPACES
from meeplegym.envs.andromedas_edge.content import BRANCHES, Content
from meeplegym.envs.andromedas_edge.goods import count
from meeplegym.envs.andromedas_edge.names import (
    BARGE,
    BAY,
    DIE_FACES,
    HULL_OF,
    MAP_YIELDS,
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
    Resource,
    Slot,
    Yield,
)
from meeplegym.envs.andromedas_edge.rolls import NO_DICE, showing
from meeplegym.envs.andromedas_edge.rules.developments import with_cards
from meeplegym.envs.andromedas_edge.rules.dice import (
    dice_of,
    fighting_ships,
    raider_dice,
    raider_targeting,
    targeting_of,
)
from meeplegym.envs.andromedas_edge.rules.event_cards import knows_event
from meeplegym.envs.andromedas_edge.rules.market import WithModule
from meeplegym.envs.andromedas_edge.rules.moons import WithMoon
from meeplegym.envs.andromedas_edge.rules.movement import within
from meeplegym.envs.andromedas_edge.rules.payment import Payment
from meeplegym.envs.andromedas_edge.rules.perks import Reaction
from meeplegym.envs.andromedas_edge.rules.raiders import figures_in, raider_of
from meeplegym.envs.andromedas_edge.rules.scoring import public_score, top_vp
from meeplegym.envs.andromedas_edge.rules.shockwaves import Push
from meeplegym.envs.andromedas_edge.state import Counted, Frame, Op, Player, State
from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.features import View
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.seats import Seat, rivals

_STORES = (BAY, SCRAPYARD, BARGE, SUPPLY)
_SEEN_DEPTH = 3
TILE_OF = tuple((TILE_SPACES & bit(space) - 1).bit_count() for space in range(REGIONS))
_PLANET_VALUES = ((1.0, 0.5), (-1.0, -1.0))
"""By whether a planet is developed, and whether it is blighted."""
_OWNER_VALUES = ((-1.0, -1.0), (1.0, 0.5))
"""By whether a development is the observer's, and whether it is inert."""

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


def observe(state: State, content: Content, observer: int, view: View) -> None:
    seat = Seat(observer)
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
    view.flag(f.QUESTION, frame.op)
    if frame.op in _COUNTED:
        view.put(f.COUNT, Counted.of(frame).count)
    if frame.ship != NONE:
        view.flag(f.SHIP_ASKED, HULL_OF[frame.ship])
    effect = content.effects[frame.node]
    match frame.op:
        case Op.REACT:
            view.flag(f.TIMING, Reaction.of(frame).timing)
        case Op.PAY | Op.DISCOUNT:
            for resource in range(len(Resource)):
                view.put(f.OWED, count(Payment.of(frame).price, resource), resource)
        case Op.USE_MOON:
            for kind in range(YIELDS):
                view.put(f.AT_STAKE, content.moon_yields[WithMoon.of(frame).moon][kind], kind)
        case Op.ACTIVATOR | Op.INSERT:
            script = content.modules[WithModule.of(frame).module].effect
            for kind in range(YIELDS):
                view.put(f.AT_STAKE, content.yields[script][kind], kind)
        case Op.EITHER | Op.MAY:
            for branch in range(BRANCHES if frame.op == Op.EITHER else 1):
                script = effect.branch(branch) if frame.op == Op.EITHER else effect.then
                for kind in range(YIELDS):
                    view.put(f.OFFERED, content.yields[script][kind], branch, kind)
        case Op.PUSH:
            view.put(f.PUSHED, 1 if Push.of(frame).is_own else -1, Push.of(frame).piece)


def _table(state: State, content: Content, seat: Seat, view: View) -> None:
    view.put(f.OWN_TURN, state.active == seat)
    view.put(f.RETURNING, state.returning)
    for row in each(state.primed_rows):
        view.flag(f.PRIMED, row)
    view.put(f.ROUND, state.turn / content.seats)
    view.put(f.TO_TERMINUS, max(0, content.terminus - top_vp(state, content)))
    if state.ending:
        view.put(f.LAST_TURNS, state.last_turn + 1 - state.turn)
    view.put(f.TO_EVENT, content.event_steps[content.players - 1] - state.event_marker)
    if state.event != NONE:
        view.flag(f.EVENT_IN_FORCE, state.event)
    for index, event in enumerate(state.event_deck):
        track, depth = content.events[event.card].track, len(state.event_deck) - 1 - index
        view.add(f.EVENT_TRACKS, 1, track)
        if depth < _SEEN_DEPTH and knows_event(state, seat, index):
            view.flag(f.EVENTS_SEEN, depth, track)
    for token in state.supremacy_spaces:
        if token != NONE:
            view.put(f.OWN_TOKENS, -1, token)
    view.put(f.STAR_MARKERS, state.regions[LEFT].markers, 0)
    view.put(f.STAR_MARKERS, state.regions[RIGHT].markers, 1)
    if state.probe != NONE:
        view.flag(f.WHEEL, state.command)
        view.put(f.FOCUS, -1, state.probe)
    if state.region != NONE:
        view.flag(f.FOCUS, state.region)


def _player(state: State, content: Content, seat: Seat, place: int, view: View) -> None:
    player = state.players[seat]
    view.put(f.PRESENT, -1 if seat == content.unity_seat else 1, place)
    view.put(f.ACTIVE, state.active == seat, place)
    view.put(f.VP, player.vp, place)
    view.put(f.STANDING, public_score(state, content, seat), place)
    for resource in range(STOCKED):
        view.put(f.STOCK, player.stock[resource], place, resource)
    view.put(f.STOCK, len(player.hand), place, Resource.CARD)
    for track in range(TRACKS):
        view.put(f.MARKERS, player.tracks[track], place, track)
    view.put(f.FLEET, player.afloat.bit_count(), place, 0)
    for index, store in enumerate(_STORES):
        view.put(f.FLEET, player.at[store].bit_count(), place, index + 1)
    view.put(f.LEADERS, player.leaders, place)
    for row in range(ROWS):
        view.put(f.ROW_SIZES, player.row_sizes[row], place, row)
    view.put(f.BROKEN, len(player.damaged), place)
    view.put(f.HELD, len(player.moons) + player.tokens.bit_count(), place)
    if place and player.faction != NONE and not state.drafting:
        view.flag(f.RIVAL_FACTIONS, player.faction)


def _own(state: State, content: Content, seat: Seat, view: View) -> None:
    player = state.players[seat]
    for faction in each(player.dealt):
        view.put(f.OWN_FACTION, 0.5, faction)
    if player.faction != NONE:
        view.flag(f.OWN_FACTION, player.faction)
    for index, destiny in enumerate(player.destinies):
        view.flag(f.DESTINY, index, destiny // TRACKS)
        view.put(f.DESTINY, 0.5, index, destiny % TRACKS)
    for boost in player.boosts:
        view.add(f.OWN_PERKS, boost.amount, boost.perk)
    view.put(f.MARKS, player.marks)
    view.put(f.STINGS, player.stings)
    for track in range(TRACKS):
        view.put(f.ENSHRINED, player.enshrined[track] != NONE, track)
    for hull, values in enumerate(player.hulls):
        view.put(f.IN_BAY, (player.at[BAY] & SHIPS_OF[hull]).bit_count(), hull)
        view.put(f.SHIELDS_LOST, sum(player.shield_damage[s] for s in each(SHIPS_OF[hull])), hull)
        numbers = (values.range, values.weapons, values.shields, values.targeting)
        for index, value in enumerate(numbers):
            view.put(f.VALUES, value, hull, index)
    for tile in each(player.set_aside):
        view.put(f.OWN_UPGRADES, 0.5, tile)
    for tile in player.upgrades:
        if tile != NONE:
            view.flag(f.OWN_UPGRADES, tile)
    for card in player.in_play:
        view.put(f.HAND, -1, card)
    if seat != content.unity_seat:
        for card in player.hand:
            view.put(f.HAND, player.hand.count_between(card, card), card)
    for moon in player.moons:
        view.add(f.OWN_MOONS, 1, moon)
    view.put(f.OPERATIONS_FILLED, player.operations_moon != NONE)
    for token in each(player.tokens):
        view.flag(f.OWN_TOKENS, token)
    for region in each(with_cards(state, player, True)):
        view.put(f.OWN_CARDS, -1, state.regions[region].card)
    for region in each(with_cards(state, player, False)):
        view.flag(f.OWN_CARDS, state.regions[region].card)


def _station(state: State, content: Content, seat: Seat, view: View) -> None:
    player, empty = state.players[seat], 0
    for module in player.modules:
        data, fitting = content.modules[module], state.fittings[module]
        empty += (data.slot != Slot.NONE) & (fitting.moon == NONE)
        empty += (fitting.left != NONE) & (fitting.shared == NONE)
        if not player.works(module):
            view.put(f.STATION, 0.5, module)
            continue
        view.put(f.STATION, 1 - player.activated.has(module) / 4, module)
        for kind in range(MAP_YIELDS):
            view.add(f.ROW_YIELDS, content.yields[data.effect][kind], data.row, kind)
    view.put(f.EMPTY_SLOTS, empty)
    for module in player.reserved:
        view.put(f.STATION, 0.25, module)
    for column in state.market:
        for slot, module in enumerate(column):
            if module != NONE:
                view.put(f.STATION, slot / 4 - 1, module)
    for raider in state.raiders:
        for module in raider.modules:
            view.put(f.STATION, -0.25, module)


def _map(state: State, content: Content, seat: Seat, view: View) -> None:
    for region in each(state.barred):
        view.put(f.GROUND, -1, region)
    # A loop for each kind of region is quicker than asking each region what kind it is.
    planets, mooned, owned = state.open & state.kinds[Kind.PLANET], 0, state.open & state.developed
    for region in each(state.open):
        view.put(f.GROUND, 1 - has(state.needs_voyage, region) / 2, region)
        mooned |= (state.regions[region].moon != NONE) << region
    for region in each(mooned):
        _yields(view, region, content.moon_yields[state.regions[region].moon])
    for region in each(planets & ~mooned):
        view.put(f.REGION_YIELDS, 1, region, Yield.RESOURCES)
    for region in each(state.open & ~planets & ~mooned):
        _yields(view, region, content.yields[content.sites[state.regions[region].tile].action])
    for region in each(planets):
        value = _PLANET_VALUES[has(owned, region)][has(state.blighted, region)]
        track = content.planets[state.regions[region].tile].track
        view.put(f.PLANET_TYPE, value, TILE_OF[region], track)
    for region in each(owned):
        value = _OWNER_VALUES[state.regions[region].owner == seat][has(state.inert, region)]
        view.put(f.OWNER, value, TILE_OF[region])
    for region in each(state.with_bonus):
        view.add(f.REGION_YIELDS, sum(state.regions[region].bonus), region, Yield.RESOURCES)
    player, led, most = state.players[seat], 0, [0] * REGIONS
    for other in content.each_seat():
        led |= state.players[other].leader_regions
    for region in each(led & state.open):
        view.put(f.OWN_LEADERS, state.regions[region].leaders[seat], region)
        view.put(f.ALL_LEADERS, sum(state.regions[region].leaders), region)
    for region in each(player.regions):
        view.put(f.OWN_TRANSPORTS, (player.at[region] & TRANSPORTS).bit_count(), region)
        view.put(f.OWN_DICE, _weapons(player, region), region)
    for other in rivals(seat, content.seats):
        for region in each(state.players[other].regions):
            most[region] = max(most[region], _weapons(state.players[other], region))
            view.put(f.RIVAL_DICE, most[region], region)


def _yields(view: View, region: int, yields: list[int]) -> None:
    for kind in range(MAP_YIELDS):
        view.put(f.REGION_YIELDS, yields[kind], region, kind)


def _weapons(player: Player, region: int) -> int:
    return sum(player.values(ship).weapons for ship in each(player.at[region]))


def _raiders(state: State, content: Content, seat: Seat, view: View) -> None:
    for figure in each(figures_in(state, EVERYWHERE)):
        values, place = raider_of(state, content, figure).values, state.figures[figure].place
        view.flag(f.RAIDERS_OUT, state.raiders[RANK_OF[figure]].card)
        view.add(f.RAIDER_DICE, values.weapons, place)
        near = within(state, content, bit(place), values.range)
        for region in each(near & state.open & ~state.raided):
            view.add(f.RAIDER_DICE, -values.weapons, region)
    for other in content.each_seat():
        figure = state.players[other].figure
        if figure != NONE:
            card = state.raiders[RANK_OF[figure]].card
            view.put(f.RAIDERS_OUT, 0.5 if other == seat else -1.0, card)


def _battle(state: State, content: Content, seat: Seat, view: View) -> None:
    battle, dice, targeting, best = state.battle, 0, 0, NO_DICE
    figures = 0 if battle.swamp_ships else figures_in(state, bit(state.region))
    if figures:
        dice, best = raider_dice(state, content, figures), battle.rolls[RAIDER_SIDE]
        targeting = raider_targeting(state, content, figures, state.struck)
    for other in content.each_seat():
        ships = fighting_ships(state, content, other)
        if not ships:
            continue
        rolled = dice_of(state, content, other, ships, state.region) + battle.bought[other]
        aim = targeting_of(state, content, other, ships)
        if other == seat:
            view.put(f.BATTLE_DICE, rolled, 0)
            view.put(f.BATTLE_TARGETING, aim, 0)
        else:
            dice, targeting = max(dice, rolled), max(targeting, aim)
            best = max(best, battle.rolls[other])
    view.put(f.BATTLE_DICE, dice, 1)
    view.put(f.BATTLE_TARGETING, targeting, 1)
    if battle.rolled:
        view.put(f.BATTLE_LEAD, 1 if battle.rolls[seat] > best else -1)
        for face in range(DIE_FACES):
            view.put(f.BATTLE_ROLL, showing(battle.rolls[seat], face + 1), 0, face)
            view.put(f.BATTLE_ROLL, showing(best, face + 1), 1, face)
