"""Range on the map, and moving a player's ships about it."""

from meeplegym.envs.andromedas_edge import events
from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.board import EVERYWHERE
from meeplegym.envs.andromedas_edge.content import Content, Effect
from meeplegym.envs.andromedas_edge.goods import NOTHING, Goods, unit
from meeplegym.envs.andromedas_edge.names import (
    BARGE,
    BAY,
    COMMANDEERED,
    EVERY_SHIP,
    FIGHTER,
    HULL_OF,
    REGIONS,
    SHIPS_OF,
    TRANSPORTS,
    Keyword,
    Kind,
    Perk,
    Power,
    Resource,
    Ships,
    Source,
    Timing,
)
from meeplegym.envs.andromedas_edge.rules.freeze import iced_over
from meeplegym.envs.andromedas_edge.rules.payment import can_pay, pay
from meeplegym.envs.andromedas_edge.rules.perks import may_react
from meeplegym.envs.andromedas_edge.rules.registry import steps
from meeplegym.envs.andromedas_edge.state import Frame, Op, Player, State
from meeplegym.envs.core.bits import bit, each, first, has, without
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.seats import Seat

FAR = 20
"""A range that reaches everywhere."""


def within(state: State, content: Content, origins: int, reach: int) -> int:
    """The spaces in range of any of a set. A path may begin or end on a barred region."""
    if reach >= FAR:
        return EVERYWHERE
    found = frontier = origins
    for _ in range(reach):
        frontier = content.around(frontier) & ~found
        found |= frontier
        frontier &= ~state.barred
    return found


def two_away(state: State, content: Content, region: int, reach: int) -> int:
    """The spaces at the very end of a range, which are all that the Cosmic Frog hops from."""
    nearer = within(state, content, bit(region), reach - 1)
    return within(state, content, bit(region), reach) & ~nearer


def regions_of(state: State, wanted: int) -> int:
    """The open regions of a set of kinds, or all of them for the empty set."""
    return state.open & sum(state.kinds[kind] for kind in each(wanted)) if wanted else state.open


def with_ships(state: State) -> int:
    found = 0
    for player in state.players:
        found |= player.regions
    return found


def occupied(state: State) -> int:
    return state.raided | with_ships(state)


def range_of(player: Player, ship: int) -> int:
    if has(player.unlimited, ship) or (ship == COMMANDEERED and player.power == Power.OMNISCIENCE):
        return FAR
    return player.values(ship).range + player.perks[Perk.RANGE]


def enterable(state: State, player: Player, ship: int) -> int:
    if player.has_keyword(ship, Keyword.VOYAGE) or player.perks[Perk.VOYAGE]:
        return state.open
    return state.open & ~state.needs_voyage


def jump_price(player: Player, ship: int) -> Goods:
    return NOTHING if player.has_keyword(ship, Keyword.FREE_JUMP) else unit(Resource.ENERGY)


def can_jump(state: State, content: Content, seat: Seat, ship: int) -> bool:
    player = state.players[seat]
    if not player.values(ship).keywords & (bit(Keyword.JUMP) | bit(Keyword.FREE_JUMP)):
        return False
    return seat != content.unity_seat and can_pay(state, content, seat, jump_price(player, ship))


def put_ship(player: Player, ship: int, place: int) -> None:
    old = player.places[ship]
    player.places[ship] = place
    player.at[old] = without(player.at[old], ship)
    player.at[place] |= Ships.only(ship)
    if old < REGIONS and not player.at[old]:
        player.regions &= ~bit(old)
    if place < REGIONS:
        player.regions |= bit(place)
        player.afloat |= Ships.only(ship)
    else:
        player.afloat &= ~Ships.only(ship)
        if place != BAY or ship == COMMANDEERED:
            player.shield_damage[ship] = 0


def move_ship(state: State, seat: Seat, ship: int, place: int) -> None:
    put_ship(state.players[seat], ship, place)
    state.emit(events.MOVES, seat, HULL_OF[ship], place)


def use_abilities(
    state: State, content: Content, seat: Seat, ship: int, jumped: bool, attacked: bool = False
) -> None:
    """Pay for a ship's Jump, and let its owner react if it arrived by Jump, Voyage or Attack."""
    player = state.players[seat]
    if jumped:
        pay(state, content, seat, jump_price(player, ship))
    if jumped or attacked or has(state.needs_voyage, player.places[ship]):
        may_react(state, seat, Timing.MOVEMENT)


def ships_from(player: Player, source: int, region: int = NONE, ship: int = NONE) -> int:
    match source:
        case Source.THIS_REGION:
            return player.at[region] if region != NONE else 0
        case Source.THIS_SHIP:
            return player.afloat & bit(ship) if ship != NONE else 0
        case Source.LAUNCH_BAY:
            return player.at[BAY]
        case Source.BOARD_OR_LAUNCH_BAY:
            return player.afloat | player.at[BAY]
    return player.afloat


def offer_ships(state: State, seat: Seat, ships: int) -> None:
    for ship in each(ships):
        if has(TRANSPORTS, ship):
            state.offer(Act.TRANSPORT, state.players[seat].places[ship])
        else:
            state.offer(Act.SHIP, ship - FIGHTER)


def picked_ship(player: Player, act: int, item: int, among: int = EVERY_SHIP) -> int:
    """Transports in one place are alike, so the first stands for all."""
    return FIGHTER + item if act == Act.SHIP else first(player.at[item] & TRANSPORTS & among)


def _in_range(state: State, content: Content, player: Player, ship: int) -> int:
    origins = bit(player.places[ship]) if has(player.afloat, ship) else player.regions
    return within(state, content, origins, range_of(player, ship))


def destinations(state: State, content: Content, seat: Seat, ship: int, effect: Effect) -> int:
    player = state.players[seat]
    regions = regions_of(state, effect.regions) & ~bit(player.places[ship])
    regions &= ~iced_over(state, content, seat)
    if not effect.free:
        regions &= enterable(state, player, ship)
    if effect.ranged and not can_jump(state, content, seat, ship):
        regions &= _in_range(state, content, player, ship)
    return regions


def movers(state: State, content: Content, seat: Seat, ships: int, effect: Effect) -> int:
    return sum(bit(s) for s in each(ships) if destinations(state, content, seat, s, effect))


@steps.offers(Op.PICK_MOVER, Op.SWAP, Op.SWAP_WITH, Op.UNLIMITED_RANGE, Op.DAMAGE_SHIP, Op.WARP)
def offer_listed_ships(state: State, content: Content, frame: Frame) -> None:
    player = state.players[frame.seat]
    offer_ships(state, frame.seat, frame.among & (player.afloat | player.at[BAY]))


@steps.takes(Op.PICK_MOVER)
def pick_mover(state: State, content: Content, frame: Frame, act: Act, item: int) -> None:
    ship = picked_ship(state.players[frame.seat], act, item, frame.among)
    state.then(Frame(op=Op.MOVE, seat=frame.seat, ship=ship, node=frame.node))


@steps.offers(Op.MOVE)
def offer_move(state: State, content: Content, frame: Frame) -> None:
    effect = content.effects[frame.node]
    state.offer_all(Act.REGION, destinations(state, content, frame.seat, frame.ship, effect))


@steps.takes(Op.MOVE)
def take_move(state: State, content: Content, frame: Frame, act: Act, region: int) -> None:
    near = _in_range(state, content, state.players[frame.seat], frame.ship)
    move_ship(state, frame.seat, frame.ship, region)
    jumped = content.effects[frame.node].ranged and not has(near, region)
    use_abilities(state, content, frame.seat, frame.ship, jumped)


def swap_partners(state: State, content: Content, seat: Seat, ship: int, effect: Effect) -> int:
    """The unlike ships that can change places with one."""
    player, shut = state.players[seat], iced_over(state, content, seat)
    here, partners = player.places[ship], 0
    others = ships_from(player, effect.partner, state.region) & ~player.at[here]
    for other in each(others & ~SHIPS_OF[HULL_OF[ship]]):
        goes = has(enterable(state, player, ship) & ~shut | bit(BAY), player.places[other])
        if goes and has(enterable(state, player, other) & ~shut | bit(BAY), here):
            partners |= bit(other)
    return partners


def swappers(state: State, content: Content, seat: Seat, ships: int, effect: Effect) -> int:
    return sum(bit(s) for s in each(ships) if swap_partners(state, content, seat, s, effect))


@steps.takes(Op.SWAP)
def pick_swapper(state: State, content: Content, frame: Frame, act: Act, item: int) -> None:
    player = state.players[frame.seat]
    ship = picked_ship(player, act, item, frame.among)
    partners = swap_partners(state, content, frame.seat, ship, content.effects[frame.node])
    state.then(Frame(op=Op.SWAP_WITH, seat=frame.seat, among=partners, ship=ship))


@steps.takes(Op.SWAP_WITH)
def swap(state: State, content: Content, frame: Frame, act: Act, item: int) -> None:
    player = state.players[frame.seat]
    other = picked_ship(player, act, item, frame.among)
    here, there = player.places[frame.ship], player.places[other]
    move_ship(state, frame.seat, frame.ship, there)
    move_ship(state, frame.seat, other, here)


@steps.takes(Op.UNLIMITED_RANGE)
def lift_range(state: State, content: Content, frame: Frame, act: Act, item: int) -> None:
    player = state.players[frame.seat]
    player.unlimited |= bit(picked_ship(player, act, item))


def nethervoid(state: State) -> int:
    return first(state.kinds[Kind.NETHERVOID]) if state.kinds[Kind.NETHERVOID] else NONE


@steps.takes(Op.WARP)
def warp(state: State, content: Content, frame: Frame, act: Act, item: int) -> None:
    ship, void = picked_ship(state.players[frame.seat], act, item), nethervoid(state)
    move_ship(state, frame.seat, ship, BARGE if void == NONE else void)
