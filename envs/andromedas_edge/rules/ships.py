"""Building, upgrading and damaging ships."""

from meeplegym.envs.andromedas_edge import events
from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.goods import NOTHING, Goods
from meeplegym.envs.andromedas_edge.names import (
    BARGE,
    BAY,
    BUILT_HULLS,
    COMMANDEERED,
    HULL_OF,
    SCRAPYARD,
    SHIPS_OF,
    SUPPLY,
    Keyword,
    Perk,
    Power,
    Ships,
    Timing,
    Trigger,
)
from meeplegym.envs.andromedas_edge.rules.movement import move_ship, picked_ship, put_ship
from meeplegym.envs.andromedas_edge.rules.payment import can_pay, discounted, pay
from meeplegym.envs.andromedas_edge.rules.perks import fire, may_react
from meeplegym.envs.andromedas_edge.rules.registry import steps
from meeplegym.envs.andromedas_edge.state import Frame, Op, Player, State
from meeplegym.envs.andromedas_edge.tables import UPGRADES
from meeplegym.envs.core.bits import bit, each, first, has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.seats import Seat


class Damage(Frame, stored_in="among"):
    op: Op = Op.DAMAGE
    ships: Ships


def ship_price(player: Player, content: Content, hull: int) -> Goods:
    return discounted(content.ships[hull].price, player.perks[Perk.SHIP_DISCOUNT])


def buildable(
    state: State,
    content: Content,
    seat: Seat,
    free: bool,
    owed: Goods = NOTHING,
    extra: Goods = NOTHING,
) -> int:
    player, hulls = state.players[seat], 0
    for hull in range(BUILT_HULLS):
        if player.at[SUPPLY] & SHIPS_OF[hull] and (
            free or can_pay(state, content, seat, ship_price(player, content, hull) + owed, extra)
        ):
            hulls |= bit(hull)
    return hulls


def _build(state: State, seat: Seat, hull: int) -> None:
    player = state.players[seat]
    ship = first(player.at[SUPPLY] & SHIPS_OF[hull])
    put_ship(player, ship, BAY)
    state.emit(events.BUILDS, seat, hull)
    if player.perks[Perk.BUILD_TO_BARGE]:
        state.then(Frame(op=Op.BERTH, seat=seat, ship=ship))


@steps.offers(Op.BUILD)
def offer_build(state: State, content: Content, frame: Frame) -> None:
    free = content.effects[frame.node].free
    state.offer_all(Act.BUILD, buildable(state, content, frame.seat, free))


@steps.takes(Op.BUILD)
def build(state: State, content: Content, frame: Frame, act: Act, hull: int) -> None:
    if not content.effects[frame.node].free:
        pay(state, content, frame.seat, ship_price(state.players[frame.seat], content, hull))
    _build(state, frame.seat, hull)


@steps.offers(Op.BERTH)
def offer_barge(state: State, content: Content, frame: Frame) -> None:
    if state.players[frame.seat].places[frame.ship] == BAY:
        state.offer(Act.PASS)
        state.offer(Act.OPTION)


@steps.takes(Op.BERTH)
def berth(state: State, content: Content, frame: Frame, act: Act, item: int) -> None:
    if act != Act.PASS:
        move_ship(state, frame.seat, frame.ship, BARGE)


def usable_upgrades(state: State, content: Content, seat: Seat, tiles: int) -> int:
    done = state.players[seat].upgrades
    return sum(
        bit(tile)
        for tile in each(tiles)
        if done[content.upgrades[tile].ship] == NONE and content.allows(UPGRADES, tile, seat)
    )


@steps.offers(Op.UPGRADE)
def offer_upgrades(state: State, content: Content, frame: Frame) -> None:
    for tile in each(usable_upgrades(state, content, frame.seat, frame.among)):
        state.offer(Act.UPGRADE, tile)
        state.note_offered(UPGRADES, tile, frame.seat)


@steps.takes(Op.UPGRADE)
def upgrade(state: State, content: Content, frame: Frame, act: Act, tile: int) -> None:
    seat, data = frame.seat, content.upgrades[tile]
    player = state.players[seat]
    player.set_aside &= ~bit(tile)
    state.boxed_upgrades &= ~bit(tile)
    player.upgrades[data.ship] = tile
    player.hulls[data.ship] = data.values
    player.hulls[data.ship].keywords |= content.ships[data.ship].values.keywords
    for ship in each(SHIPS_OF[data.ship]):
        player.shield_damage[ship] = min(player.shield_damage[ship], data.values.shields)
    state.emit(events.UPGRADES, seat, tile)
    state.note_used(UPGRADES, tile, seat)
    if player.at[SUPPLY] & SHIPS_OF[data.ship]:
        _build(state, seat, data.ship)
    if seat != content.unity_seat:
        state.run(seat, data.ability)
        fire(state, content, seat, Trigger.UPGRADE)


def has_free_shield(player: Player, ship: int) -> bool:
    if ship == COMMANDEERED and player.power in (Power.HOP, Power.HIVE):
        return False
    return player.shield_damage[ship] < player.values(ship).shields


@steps.takes(Op.DAMAGE_SHIP)
def pick_casualty(state: State, content: Content, frame: Frame, act: Act, item: int) -> None:
    ship = picked_ship(state.players[frame.seat], act, item, frame.among)
    state.then(Damage(seat=frame.seat, ships=Ships.only(ship)))


@steps.does(Op.DAMAGE)
def threaten(state: State, content: Content, frame: Damage) -> None:
    if not state.players[frame.seat].perks[Perk.IMMUNITY]:
        may_react(state, frame.seat, Timing.DAMAGE)
        state.then(Damage(op=Op.HIT, seat=frame.seat, ships=frame.ships))


@steps.does(Op.HIT)
def hit(state: State, content: Content, frame: Damage) -> None:
    seat, player = frame.seat, state.players[frame.seat]
    if player.perks[Perk.IMMUNITY]:
        return
    victims = frame.ships & (player.afloat | player.at[BAY])
    for escort in each(player.afloat):
        if player.has_keyword(escort, Keyword.ESCORT):
            victims &= ~player.at[player.places[escort]] | Ships.only(escort)
    for ship in each(victims):
        region = player.places[ship] if has(player.afloat, ship) else NONE
        if has_free_shield(player, ship):
            player.shield_damage[ship] += 1
            state.emit(events.SHIELD_HIT, seat, HULL_OF[ship])
        else:
            salvaged = player.has_keyword(ship, Keyword.SALVAGE)
            move_ship(state, seat, ship, BARGE if salvaged else SCRAPYARD)
        fire(state, content, seat, Trigger.SHIP_DAMAGED, region, bit(ship))
