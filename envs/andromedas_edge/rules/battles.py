"""A battle from escalation to the roll, and the roll at the Cosmic Swamp."""

from meeplegym.envs.andromedas_edge import events
from meeplegym.envs.andromedas_edge.actions import STING_HORNET, STING_TOKEN, Act
from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.names import (
    BAY,
    COMMANDEERED,
    DIE_FACES,
    NO_SHIPS,
    RAIDER_SIDE,
    RANK_OF,
    Power,
    Ships,
    Timing,
    Trigger,
    Why,
)
from meeplegym.envs.andromedas_edge.rolls import showing
from meeplegym.envs.andromedas_edge.rules.aftermath import clear_battle
from meeplegym.envs.andromedas_edge.rules.dice import (
    add_result,
    battle_goes_on,
    can_reinforce,
    dice_to_buy,
    fighting_ships,
    havens,
    sides_in,
    wrecks_to_join,
)
from meeplegym.envs.andromedas_edge.rules.hands import discard
from meeplegym.envs.andromedas_edge.rules.movement import (
    can_jump,
    enterable,
    move_ship,
    nethervoid,
    offer_ships,
    picked_ship,
    range_of,
    two_away,
    use_abilities,
    within,
)
from meeplegym.envs.andromedas_edge.rules.perks import fire, may_react
from meeplegym.envs.andromedas_edge.rules.raiders import (
    figures_in,
    move_figure,
    offer_ranks,
    raider_of,
    room_for,
)
from meeplegym.envs.andromedas_edge.rules.registry import steps
from meeplegym.envs.andromedas_edge.rules.resources import score
from meeplegym.envs.andromedas_edge.rules.strikes import afflict
from meeplegym.envs.andromedas_edge.rules.tactics import offer_cards, play_card
from meeplegym.envs.andromedas_edge.state import Frame, Op, Player, State
from meeplegym.envs.core.bits import bit, each, first, has, several
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.seats import Seat

_ESCALATION_TIMINGS = bit(Timing.ESCALATION) | bit(Timing.ANY_TURN)


class AfterRoll(Frame, stored_in="item"):
    op: Op = Op.AFTER_ROLL
    passes: int = 0
    """The players who have passed in succession."""


@steps.does(Op.BATTLE)
def begin_battle(state: State, content: Content, frame: Frame) -> None:
    region = state.region
    if has(state.barred, region) or not several(sides_in(state, content, region)):
        return
    state.battle.on = True
    state.emit(events.BATTLE, NONE, region)
    figures = figures_in(state, bit(region))
    if figures and raider_of(state, content, first(figures)).power == Power.TENTACLES:
        _tentacles(state, content, RAIDER_SIDE)
    for seat in state.in_turn_order(content):
        if state.players[seat].commands(Power.TENTACLES, region):
            _tentacles(state, content, seat)
    for seat in state.in_turn_order(content):
        state.then(Op.ESCALATE, seat)
    state.then(Op.JOINED, state.active)
    state.then(Op.END_BATTLE, state.active)


def _tentacles(state: State, content: Content, side: Seat) -> None:
    region = state.region
    adjacent = content.neighbours[region]
    for seat in state.in_turn_order(content):
        player = state.players[seat]
        for ship in each(player.afloat if seat != side else 0):
            if has(adjacent, player.places[ship]) and has(enterable(state, player, ship), region):
                move_ship(state, seat, ship, region)
    if side != RAIDER_SIDE:
        figures = figures_in(state, adjacent)
        able = sum(bit(figure) for figure in each(figures) if has(room_for(state, figure), region))
        state.then(Frame(op=Op.PULL_RAIDER, seat=side, among=able))


@steps.does(Op.TENTACLES)
def reach_out(state: State, content: Content, frame: Frame) -> None:
    """A commandeered Kraken pulls as soon as it is in the battle, however it came."""
    kraken = state.players[frame.seat].commands(Power.TENTACLES, state.region)
    if kraken and battle_goes_on(state, content):
        _tentacles(state, content, frame.seat)


@steps.offers(Op.PULL_RAIDER)
def offer_classes(state: State, content: Content, frame: Frame) -> None:
    offer_ranks(state, frame.among)


@steps.takes(Op.PULL_RAIDER)
def pull_raiders(state: State, content: Content, frame: Frame, act: Act, picked: int) -> None:
    for figure in each(frame.among):
        if RANK_OF[figure] == RANK_OF[picked]:
            move_figure(state, content, figure, state.region)


def reaches_battle(state: State, content: Content, player: Player, ship: int) -> bool:
    if ship == COMMANDEERED and player.power == Power.HOP:
        origins = two_away(state, content, state.region, player.values(ship).range)
    else:
        origins = within(state, content, bit(state.region), range_of(player, ship))
    return has(origins, player.places[ship])


def reinforcements(state: State, content: Content, seat: Seat) -> Ships:
    player, ships = state.players[seat], NO_SHIPS
    others = player.afloat & ~player.at[state.region]
    if others and can_reinforce(state, content, seat):
        for ship in each(others):
            if has(enterable(state, player, ship), state.region) and (
                reaches_battle(state, content, player, ship) or can_jump(state, content, seat, ship)
            ):
                ships |= Ships.only(ship)
    return ships


@steps.offers(Op.ESCALATE, silent=Act.PASS)
def offer_escalation(state: State, content: Content, frame: Frame) -> None:
    if battle_goes_on(state, content):
        state.offer(Act.PASS)
        offer_ships(state, frame.seat, reinforcements(state, content, frame.seat))
        offer_cards(state, content, frame.seat, _ESCALATION_TIMINGS)


def _join(state: State, content: Content, seat: Seat, ship: int) -> None:
    move_ship(state, seat, ship, state.region)
    if ship == COMMANDEERED and state.players[seat].power == Power.TENTACLES:
        _tentacles(state, content, seat)


@steps.takes(Op.ESCALATE)
def escalate(state: State, content: Content, frame: Frame, act: Act, item: int) -> None:
    seat, player = frame.seat, state.players[frame.seat]
    if act == Act.PASS:
        return
    if act == Act.CARD:
        play_card(state, content, seat, item)
        if state.players[seat].power == Power.TENTACLES:
            state.then(Op.TENTACLES, seat)
    else:
        ship = picked_ship(player, act, item, reinforcements(state, content, seat))
        jumped = not reaches_battle(state, content, player, ship)
        _join(state, content, seat, ship)
        use_abilities(state, content, seat, ship, jumped)
    state.then(frame)


@steps.offers(Op.SCRAPYARD_JOINS)
def offer_ghosts(state: State, content: Content, frame: Frame) -> None:
    state.offer(Act.PASS)
    offer_ships(state, frame.seat, wrecks_to_join(state, content, frame.seat))


@steps.takes(Op.SCRAPYARD_JOINS)
def raise_ghost(state: State, content: Content, frame: Frame, act: Act, item: int) -> None:
    if act != Act.PASS:
        _join(state, content, frame.seat, picked_ship(state.players[frame.seat], act, item))
        state.then(frame)


def _warp_raider(state: State, content: Content) -> None:
    figures, void = figures_in(state, bit(state.region)), nethervoid(state)
    if figures:
        figure = first(figures)
        room = void != NONE and has(room_for(state, figure), void)
        move_figure(state, content, figure, void if room else NONE)


@steps.does(Op.JOINED)
def end_escalation(state: State, content: Content, frame: Frame) -> None:
    if not battle_goes_on(state, content):
        return
    battle = state.battle
    battle.fighters = sides_in(state, content, state.region) & ~bit(RAIDER_SIDE)
    for seat in state.in_turn_order(content):
        player = state.players[seat]
        if player.places[COMMANDEERED] == state.region:
            battle.crewed |= bit(seat)
            afflict(state, content, player.power, seat)
            if player.power == Power.SHADOW_WARP:
                _warp_raider(state, content)
    for op in (Op.DIPLOMACY, Op.PREPARE):
        for seat in state.in_turn_order(content, battle.fighters):
            state.then(op, seat)
    state.then(Op.ROLL, state.active)
    state.then(Op.AFTER_ROLL, state.active)
    state.then(Op.RESULT, state.active)


@steps.does(Op.DIPLOMACY)
def diplomacy(state: State, content: Content, frame: Frame) -> None:
    ships = fighting_ships(state, content, frame.seat)
    if ships:
        fire(state, content, frame.seat, Trigger.DIPLOMACY_STEP, state.region, ships)
        may_react(state, frame.seat, Timing.DIPLOMACY)


@steps.offers(Op.TRUCE)
def offer_truce(state: State, content: Content, frame: Frame) -> None:
    if fighting_ships(state, content, frame.seat):
        state.offer(Act.PASS)
        state.offer(Act.OPTION)


@steps.takes(Op.TRUCE)
def truce(state: State, content: Content, frame: Frame, act: Act, item: int) -> None:
    if act != Act.PASS:
        state.battle.on = False


@steps.offers(Op.WITHDRAW)
def offer_withdrawal(state: State, content: Content, frame: Frame) -> None:
    state.offer(Act.PASS)
    offer_ships(state, frame.seat, state.players[frame.seat].at[state.region])


@steps.takes(Op.WITHDRAW)
def withdraw(state: State, content: Content, frame: Frame, act: Act, item: int) -> None:
    if act != Act.PASS:
        move_ship(state, frame.seat, picked_ship(state.players[frame.seat], act, item), BAY)
        state.then(frame)


@steps.offers(Op.EVACUATE)
def offer_havens(state: State, content: Content, frame: Frame) -> None:
    state.offer_all(Act.REGION, havens(state, content, frame.seat, content.effects[frame.node]))


@steps.takes(Op.EVACUATE)
def evacuate(state: State, content: Content, frame: Frame, act: Act, region: int) -> None:
    ships = state.players[frame.seat].at[state.region]
    for ship in each(ships):
        move_ship(state, frame.seat, ship, region)
    score(
        state,
        content,
        frame.seat,
        ships.bit_count() * content.effects[frame.node].amount,
        Why.EVACUATION,
    )


@steps.does(Op.PREPARE)
def prepare(state: State, content: Content, frame: Frame) -> None:
    seat, ships = frame.seat, fighting_ships(state, content, frame.seat)
    if ships and seat == content.unity_seat:
        hand = state.players[seat].hand
        dice = min(dice_to_buy(state, content, seat), content.unity.battle_cards, len(hand))
        state.battle.bought[seat] = dice
        for _ in range(dice):
            discard(state, content, seat, hand[0], events.UNITY_BUYS_DIE)
    elif ships:
        if not state.battle.swamp_ships:
            fire(state, content, seat, Trigger.PREPARATIONS_STEP, state.region, ships)
        may_react(state, seat, Timing.PREPARATIONS)
        state.then(Op.BUY_DICE, seat)


@steps.offers(Op.AFTER_ROLL, silent=Act.PASS)
def offer_after_roll(state: State, content: Content, frame: Frame) -> None:
    seat, player = frame.seat, state.players[frame.seat]
    ships = fighting_ships(state, content, seat)
    state.offer(Act.PASS)
    if not ships:
        return
    offer_cards(state, content, seat, bit(Timing.AFTER_ROLL))
    if player.stings:
        state.offer(Act.STING, STING_TOKEN)
    hornet = has(ships, COMMANDEERED) and player.power == Power.HORNET_STING
    if hornet and not has(state.battle.stung, seat):
        state.offer(Act.STING, STING_HORNET)


@steps.takes(Op.AFTER_ROLL)
def after_roll(state: State, content: Content, frame: AfterRoll, act: Act, item: int) -> None:
    seat = frame.seat
    if act == Act.CARD:
        play_card(state, content, seat, item)
    elif act == Act.STING:
        if item == STING_TOKEN:
            state.players[seat].stings -= 1
        else:
            state.battle.stung |= bit(seat)
        state.emit(events.STINGS, seat)
        add_result(state, seat, content.sting_result)
    passes = frame.passes + 1 if act == Act.PASS else 0
    if passes < content.seats:
        state.then(AfterRoll(seat=content.seat_after(seat), passes=passes))


def roll_at_swamp(state: State, frame: Frame) -> None:
    seat = frame.seat
    state.battle.on, state.battle.swamp_ships = True, Ships.only(frame.ship)
    state.then(Op.PREPARE, seat)
    state.then(Op.ROLL, seat)
    state.then(Op.AFTER_ROLL, seat)
    state.then(
        Frame(op=Op.SWAMP_DIE, seat=seat, region=frame.region, ship=frame.ship, node=frame.node)
    )


@steps.offers(Op.SWAMP_DIE)
def offer_faces(state: State, content: Content, frame: Frame) -> None:
    for face in range(DIE_FACES):
        if showing(state.battle.rolls[frame.seat], face + 1):
            state.offer(Act.OPTION, face)


@steps.does(Op.SWAMP_DIE)
def leave_swamp(state: State, content: Content, frame: Frame) -> None:
    clear_battle(state, content)


@steps.takes(Op.SWAMP_DIE)
def pick_face(state: State, content: Content, frame: Frame, act: Act, face: int) -> None:
    clear_battle(state, content)
    state.run(frame.seat, content.effects[frame.node].branch(face), frame.region, frame.ship)
