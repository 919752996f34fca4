"""Who is in a battle, and what each side rolls."""

from meeplegym.envs.andromedas_edge import events
from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.content import Content, Effect
from meeplegym.envs.andromedas_edge.goods import unit
from meeplegym.envs.andromedas_edge.names import (
    COMMANDEERED,
    DIE_FACES,
    MAX_STOCK,
    NO_SHIPS,
    RAIDER_SIDE,
    SCRAPYARD,
    SIDES,
    Perk,
    Power,
    Resource,
    Ships,
    Trigger,
)
from meeplegym.envs.andromedas_edge.rolls import (
    NO_DICE,
    Roll,
    jammed,
    showing,
    three_dice,
    with_die,
)
from meeplegym.envs.andromedas_edge.rules.freeze import is_frozen
from meeplegym.envs.andromedas_edge.rules.movement import enterable, regions_of
from meeplegym.envs.andromedas_edge.rules.payment import can_pay, pay
from meeplegym.envs.andromedas_edge.rules.perks import fire
from meeplegym.envs.andromedas_edge.rules.raiders import figures_in, raider_of
from meeplegym.envs.andromedas_edge.rules.registry import steps
from meeplegym.envs.andromedas_edge.state import Frame, Luck, Op, State
from meeplegym.envs.core.bits import bit, clamp, each, first, has, several
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.seats import Seat, Seats


def sides_in(state: State, content: Content, region: int) -> Seats:
    players = sum(bit(seat) for seat in content.each_seat() if state.players[seat].at[region])
    return Seats(players | has(state.raided, region) * bit(RAIDER_SIDE))


def battle_goes_on(state: State, content: Content) -> bool:
    """Whether a battle is being fought, which a roll at the Cosmic Swamp is not."""
    battle = state.battle
    if not battle.on or battle.swamp_ships:
        return False
    return several(sides_in(state, content, state.region))


def fighting_ships(state: State, content: Content, seat: Seat) -> Ships:
    if state.battle.swamp_ships:
        return state.battle.swamp_ships if seat == state.active else NO_SHIPS
    return state.players[seat].at[state.region] if battle_goes_on(state, content) else NO_SHIPS


def dice_of(state: State, content: Content, seat: Seat, ships: Ships, region: int) -> int:
    """Without any that were bought."""
    player = state.players[seat]
    dice = sum(player.values(ship).weapons for ship in each(ships))
    dice += (player.developments & (content.neighbours[region] | bit(region))).bit_count()
    dice += player.perks[Perk.DICE] + player.perks[Perk.DICE_PER_SHIP] * ships.bit_count()
    return min(content.most_dice, dice)


def targeting_of(state: State, content: Content, seat: Seat, ships: Ships) -> int:
    player = state.players[seat]
    targeting = ships.bit_count() * (1 + player.perks[Perk.TARGETING_PER_SHIP])
    targeting += sum(player.values(ship).targeting for ship in each(ships))
    strikes = has(ships, COMMANDEERED) and player.power == Power.DEVASTATING_STRIKE
    if strikes and state.battle.crewed:
        targeting += raider_of(state, content, player.figure).amount
    return clamp(targeting + player.perks[Perk.TARGETING], 1, content.most_targeting)


def raider_dice(state: State, content: Content, figures: int) -> int:
    weapons = raider_of(state, content, first(figures)).values.weapons
    return min(content.most_dice, weapons * figures.bit_count())


def raider_targeting(state: State, content: Content, figures: int, struck: bool) -> int:
    data = raider_of(state, content, first(figures))
    targeting = figures.bit_count() + data.values.targeting + state.raider_targeting
    if struck and data.power == Power.DEVASTATING_STRIKE:
        targeting += data.amount
    return min(content.most_targeting, targeting)


def is_predictable(state: State, seat: Seat) -> bool:
    cube = state.players[seat].commands(Power.PREDICTABLE, state.region)
    return cube and not state.battle.swamp_ships


def add_result(state: State, side: Seat, face: int) -> None:
    if showing(state.battle.rolls[side], face) < MAX_STOCK:
        state.battle.rolls[side] = with_die(state.battle.rolls[side], face)
    state.emit(events.ADDS_RESULT, side, face)


def _show(state: State, side: Seat, roll: Roll) -> None:
    state.battle.rolls[side] = roll
    if side == RAIDER_SIDE:
        state.emit(events.RAIDERS_ROLL, NONE, three_dice(roll, 0), three_dice(roll, 3))
    else:
        state.emit(events.ROLLS, side, three_dice(roll, 0), three_dice(roll, 3))


def _roll(state: State, side: Seat, dice: int, targeting: int) -> None:
    # Rerolling every die below the targeting leaves each of the other faces equally likely.
    roll, luck = NO_DICE, state.stream(Luck.BATTLE_DICE)
    for _ in range(dice):
        roll = with_die(roll, targeting + luck.below(DIE_FACES + 1 - targeting))
    _show(state, side, roll)


@steps.does(Op.ROLL)
def roll(state: State, content: Content, frame: Frame) -> None:
    state.battle.rolled = True
    for seat in state.in_turn_order(content):
        ships = fighting_ships(state, content, seat)
        if ships and is_predictable(state, seat):
            _show(state, seat, raider_of(state, content, state.players[seat].figure).roll)
        elif ships:
            dice = dice_of(state, content, seat, ships, state.region) + state.battle.bought[seat]
            targeting = targeting_of(state, content, seat, ships)
            _roll(state, seat, min(content.most_dice, dice), targeting)
    figures = figures_in(state, bit(state.region))
    if figures and battle_goes_on(state, content):
        data = raider_of(state, content, first(figures))
        if data.power == Power.PREDICTABLE:
            _show(state, RAIDER_SIDE, data.roll)
        else:
            targeting = raider_targeting(state, content, figures, state.struck)
            _roll(state, RAIDER_SIDE, raider_dice(state, content, figures), targeting)


def jam(state: State, seat: Seat) -> None:
    state.emit(events.JAMS, seat)
    for side in range(SIDES):
        if side != seat:
            state.battle.rolls[side] = jammed(state.battle.rolls[side])


def dice_to_buy(state: State, content: Content, seat: Seat) -> int:
    ships = fighting_ships(state, content, seat)
    if not ships or is_predictable(state, seat):
        return 0
    room = content.most_dice - dice_of(state, content, seat, ships, state.region)
    return min(DIE_FACES - 1, room)


@steps.offers(Op.BUY_DICE)
def offer_dice(state: State, content: Content, frame: Frame) -> None:
    state.offer(Act.PASS)
    for dice in range(1, dice_to_buy(state, content, frame.seat) + 1):
        if can_pay(state, content, frame.seat, unit(Resource.ENERGY, dice)):
            state.offer(Act.DICE, dice - 1)


@steps.takes(Op.BUY_DICE)
def buy_dice(state: State, content: Content, frame: Frame, act: Act, item: int) -> None:
    if act == Act.DICE:
        state.battle.bought[frame.seat] = item + 1
        state.emit(events.BUYS_DICE, frame.seat, item + 1)
        pay(state, content, frame.seat, unit(Resource.ENERGY, item + 1))
        ships = fighting_ships(state, content, frame.seat)
        fire(state, content, frame.seat, Trigger.DICE_PURCHASE, state.region, ships)


def havens(state: State, content: Content, seat: Seat, effect: Effect) -> int:
    """Where all of a player's ships in a battle can be evacuated to."""
    if not battle_goes_on(state, content) or not fighting_ships(state, content, seat):
        return 0
    regions = regions_of(state, effect.regions) & ~bit(state.region)
    for ship in each(fighting_ships(state, content, seat)):
        regions &= enterable(state, state.players[seat], ship)
    return regions


def can_reinforce(state: State, content: Content, seat: Seat) -> bool:
    return battle_goes_on(state, content) and not is_frozen(state, content, seat)


def wrecks_to_join(state: State, content: Content, seat: Seat) -> int:
    player = state.players[seat]
    if not can_reinforce(state, content, seat):
        return 0
    wrecks = player.at[SCRAPYARD]
    return sum(bit(s) for s in each(wrecks) if has(enterable(state, player, s), state.region))
