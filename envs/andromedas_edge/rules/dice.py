"""Who is in a battle, and what each side rolls."""

from meeplegym.envs.andromedas_edge import events
from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.content import Content, Effect
from meeplegym.envs.andromedas_edge.goods import count, unit
from meeplegym.envs.andromedas_edge.names import (
    COMMANDEERED,
    DIE_FACES,
    MAX_STOCK,
    RAIDER_SIDE,
    SCRAPYARD,
    SIDES,
    Perk,
    Power,
    Resource,
    Trigger,
)
from meeplegym.envs.andromedas_edge.rules.freeze import is_frozen
from meeplegym.envs.andromedas_edge.rules.movement import enterable, regions_of
from meeplegym.envs.andromedas_edge.rules.payment import can_pay, pay
from meeplegym.envs.andromedas_edge.rules.perks import fire, in_turn_order
from meeplegym.envs.andromedas_edge.rules.raiders import figures_in, raider_of
from meeplegym.envs.andromedas_edge.rules.registry import steps
from meeplegym.envs.andromedas_edge.state import Frame, Luck, Op, State
from meeplegym.envs.core.bits import bit, clamp, each, has
from meeplegym.envs.core.intrinsics import lowest_bit
from meeplegym.envs.core.records import NONE


def sides_in(state: State, content: Content, region: int) -> int:
    players = sum(bit(seat) for seat in range(content.seats) if state.players[seat].at[region])
    return players | has(state.raided, region) * bit(RAIDER_SIDE)


def battle_goes_on(state: State, content: Content) -> bool:
    """Whether a battle is being fought, which a roll at the Cosmic Swamp is not."""
    battle = state.battle
    if not battle.on or battle.swamp_ships:
        return False
    return sides_in(state, content, state.region).bit_count() > 1


def fighting_ships(state: State, content: Content, seat: int) -> int:
    if state.battle.swamp_ships:
        return state.battle.swamp_ships if seat == state.active else 0
    return state.players[seat].at[state.region] if battle_goes_on(state, content) else 0


def dice_of(state: State, content: Content, seat: int, ships: int, region: int) -> int:
    """Without any that were bought."""
    player = state.players[seat]
    dice = sum(player.values(ship).weapons for ship in each(ships))
    dice += (player.developments & (content.neighbours[region] | bit(region))).bit_count()
    dice += player.perks[Perk.DICE] + player.perks[Perk.DICE_PER_SHIP] * ships.bit_count()
    return min(content.most_dice, dice)


def targeting_of(state: State, content: Content, seat: int, ships: int) -> int:
    player = state.players[seat]
    targeting = ships.bit_count() * (1 + player.perks[Perk.TARGETING_PER_SHIP])
    targeting += sum(player.values(ship).targeting for ship in each(ships))
    if (
        has(ships, COMMANDEERED)
        and player.power == Power.DEVASTATING_STRIKE
        and state.battle.crewed
    ):
        targeting += raider_of(state, content, player.figure).amount
    return clamp(targeting + player.perks[Perk.TARGETING], 1, content.most_targeting)


def raider_dice(state: State, content: Content, figures: int) -> int:
    weapons = raider_of(state, content, lowest_bit(figures)).values.weapons
    return min(content.most_dice, weapons * figures.bit_count())


def raider_targeting(state: State, content: Content, figures: int, struck: bool) -> int:
    data = raider_of(state, content, lowest_bit(figures))
    targeting = figures.bit_count() + data.values.targeting + state.raider_targeting
    if struck and data.power == Power.DEVASTATING_STRIKE:
        targeting += data.amount
    return min(content.most_targeting, targeting)


def is_predictable(state: State, seat: int) -> bool:
    cube = state.players[seat].commands(Power.PREDICTABLE, state.region)
    return cube and not state.battle.swamp_ships


def add_result(state: State, side: int, face: int) -> None:
    if count(state.battle.rolls[side], face) < MAX_STOCK:
        state.battle.rolls[side] += unit(face)
    if side == RAIDER_SIDE:
        state.emit(events.RAIDERS_ROLL, NONE, face)
    else:
        state.emit(events.ROLLS, side, face)


def best_die(roll: int) -> int:
    return next((face for face in range(DIE_FACES, 0, -1) if count(roll, face)), 0)


def _roll(state: State, side: int, dice: int, targeting: int) -> None:
    # Rerolling every die below the targeting leaves each of the other faces equally likely.
    for _ in range(dice):
        face = targeting + state.stream(Luck.BATTLE_DICE).below(DIE_FACES + 1 - targeting)
        add_result(state, side, face)


def _show(state: State, side: int, roll: int) -> None:
    for face in range(DIE_FACES, 0, -1):
        for _ in range(count(roll, face)):
            add_result(state, side, face)


@steps.does(Op.ROLL)
def roll(state: State, content: Content, frame: Frame) -> None:
    state.battle.rolled = True
    for seat in in_turn_order(state, content):
        ships = fighting_ships(state, content, seat)
        if ships and is_predictable(state, seat):
            _show(state, seat, raider_of(state, content, state.players[seat].figure).roll)
        elif ships:
            dice = dice_of(state, content, seat, ships, state.region) + state.battle.bought[seat]
            targeting = targeting_of(state, content, seat, ships)
            _roll(state, seat, min(content.most_dice, dice), targeting)
    figures = figures_in(state, bit(state.region))
    if figures and battle_goes_on(state, content):
        data = raider_of(state, content, lowest_bit(figures))
        if data.power == Power.PREDICTABLE:
            _show(state, RAIDER_SIDE, data.roll)
        else:
            targeting = raider_targeting(state, content, figures, state.struck)
            _roll(state, RAIDER_SIDE, raider_dice(state, content, figures), targeting)


def jam(state: State, seat: int) -> None:
    for side in range(SIDES):
        if side != seat and state.battle.rolls[side]:
            state.battle.rolls[side] -= unit(best_die(state.battle.rolls[side]))


def dice_to_buy(state: State, content: Content, seat: int) -> int:
    ships = fighting_ships(state, content, seat)
    if not ships or is_predictable(state, seat):
        return 0
    return min(
        DIE_FACES - 1, content.most_dice - dice_of(state, content, seat, ships, state.region)
    )


@steps.offers(Op.BUY_DICE)
def offer_dice(state: State, content: Content, frame: Frame) -> None:
    state.offer(Act.PASS)
    for dice in range(1, dice_to_buy(state, content, frame.seat) + 1):
        if can_pay(state, content, frame.seat, dice * unit(Resource.ENERGY)):
            state.offer(Act.DICE, dice - 1)


@steps.takes(Op.BUY_DICE)
def buy_dice(state: State, content: Content, frame: Frame, act: Act, item: int) -> None:
    if act == Act.DICE:
        state.battle.bought[frame.seat] = item + 1
        pay(state, content, frame.seat, (item + 1) * unit(Resource.ENERGY))
        ships = fighting_ships(state, content, frame.seat)
        fire(state, content, frame.seat, Trigger.DICE_PURCHASE, state.region, ships)


def havens(state: State, content: Content, seat: int, effect: Effect) -> int:
    """Where all of a player's ships in a battle can be evacuated to."""
    if not battle_goes_on(state, content) or not fighting_ships(state, content, seat):
        return 0
    regions = regions_of(state, effect.regions) & ~bit(state.region)
    for ship in each(fighting_ships(state, content, seat)):
        regions &= enterable(state, state.players[seat], ship)
    return regions


def can_reinforce(state: State, content: Content, seat: int) -> bool:
    return battle_goes_on(state, content) and not is_frozen(state, content, seat)


def wrecks_to_join(state: State, content: Content, seat: int) -> int:
    player = state.players[seat]
    if not can_reinforce(state, content, seat):
        return 0
    wrecks = player.at[SCRAPYARD]
    return sum(bit(s) for s in each(wrecks) if has(enterable(state, player, s), state.region))
