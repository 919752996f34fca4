"""Returning to station, and activating modules."""

from meeplegym.envs.andromedas_edge import events
from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.goods import kinds, unit
from meeplegym.envs.andromedas_edge.keywords import Verb
from meeplegym.envs.andromedas_edge.names import (
    BAY,
    ON_MODULE,
    CardKind,
    Perk,
    Resource,
    Slot,
    Timing,
    Track,
    Trigger,
    Until,
)
from meeplegym.envs.andromedas_edge.rules.hands import put_away
from meeplegym.envs.andromedas_edge.rules.market import (
    WithModule,
    bury,
    on_sale,
    right_of,
    take_from_market,
)
from meeplegym.envs.andromedas_edge.rules.moons import WithMoon
from meeplegym.envs.andromedas_edge.rules.movement import offer_ships, picked_ship, put_ship
from meeplegym.envs.andromedas_edge.rules.payment import can_pay, pay
from meeplegym.envs.andromedas_edge.rules.perks import expire, fire
from meeplegym.envs.andromedas_edge.rules.possible import (
    borrowers,
    can_activate,
    hosts,
    is_exposed,
    returning_ships,
)
from meeplegym.envs.andromedas_edge.rules.registry import steps
from meeplegym.envs.andromedas_edge.rules.tactics import offer_free_actions, take_free_action
from meeplegym.envs.andromedas_edge.state import Frame, Op, Player, State
from meeplegym.envs.andromedas_edge.tables import MODULES
from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.intrinsics import zero
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.seats import Seat


class OnStation(Frame, stored_in="subject"):
    op: Op = Op.PICK_MODULE
    host: Seat


class Reactor(OnStation, stored_in="among"):
    op: Op = Op.POWER
    powered: int = 0


def start_return(state: State, seat: Seat) -> None:
    state.returning = True
    state.emit(events.RETURNS, seat)
    state.then(Op.STATION, seat)
    state.then(Op.COME_HOME, seat)


def _takes_energy(state: State, content: Content, seat: Seat, module: int) -> bool:
    row = content.modules[module].row
    loose = state.players[seat].perks[Perk.LOOSE_ENERGY] > 0
    return row != Track.SCIENCE and (loose or has(state.primed_rows, row))


def _has_spare_leader(state: State, player: Player) -> bool:
    return state.leaders_placed < min(player.leaders, player.perks[Perk.LEADER_ENERGY])


def _runs_on_energy(state: State, content: Content, seat: Seat, module: int) -> bool:
    energy = unit(Resource.ENERGY)
    if not can_pay(state, content, seat, energy):
        return False
    return can_activate(state, content, seat, seat, module, energy)


@steps.offers(Op.STATION)
def offer_station(state: State, content: Content, frame: Frame) -> None:
    seat, player = frame.seat, state.players[frame.seat]
    ships, leader = returning_ships(state, seat), _has_spare_leader(state, player)
    state.offer(Act.PASS)
    for module in player.modules:
        data = content.modules[module]
        if player.activated.has(module) or (data.row == Track.SCIENCE and not data.core):
            continue
        primed = _takes_energy(state, content, seat, module)
        if ships or (primed and leader):
            if can_activate(state, content, seat, seat, module):
                state.offer(Act.MODULE, module)
        elif primed and _runs_on_energy(state, content, seat, module):
            state.offer(Act.MODULE, module)
    offer_free_actions(state, content, seat, bit(Timing.RETURN))


@steps.takes(Op.STATION)
def work_station(state: State, content: Content, frame: Frame, act: Act, item: int) -> None:
    if act == Act.MODULE:
        state.then(WithModule(op=Op.ACTIVATOR, seat=frame.seat, module=item))
        state.then(frame)
    elif act != Act.PASS:
        take_free_action(state, content, frame, act, item)


@steps.offers(Op.ACTIVATOR)
def offer_activators(state: State, content: Content, frame: WithModule) -> None:
    seat, module = frame.seat, frame.module
    offer_ships(state, seat, returning_ships(state, seat))
    if _takes_energy(state, content, seat, module):
        if _runs_on_energy(state, content, seat, module):
            state.offer(Act.RESOURCE, Resource.ENERGY)
        if _has_spare_leader(state, state.players[seat]):
            state.offer(Act.LEADER)


@steps.takes(Op.ACTIVATOR)
def place_activator(state: State, content: Content, frame: WithModule, act: Act, item: int) -> None:
    seat, module, player = frame.seat, frame.module, state.players[frame.seat]
    if act == Act.RESOURCE:
        pay(state, content, seat, unit(Resource.ENERGY))
    elif act == Act.LEADER:
        state.leaders_placed += 1
    else:
        put_ship(player, picked_ship(player, act, item), ON_MODULE)
        state.primed_rows |= bit(content.modules[module].row)
    player.activated.add(module)
    state.then(WithModule(seat=seat, module=module, host=seat))
    if content.modules[module].row == Track.INDUSTRY:
        _share_out(state, seat, module)
        _share_out(state, seat, right_of(state, player, module))


def _share_out(state: State, seat: Seat, module: int) -> None:
    """Pay the moon on a module's left, if both of its neighbours have been activated."""
    if module == NONE or state.fittings[module].shared == NONE:
        return
    fitting, activated = state.fittings[module], state.players[seat].activated
    if activated.has(module) and activated.has(fitting.left):
        state.then(WithMoon(seat=seat, moon=fitting.shared))


@steps.does(Op.ACTIVATE)
def activate(state: State, content: Content, frame: WithModule) -> None:
    seat, module = frame.seat, frame.module
    data, moon = content.modules[module], state.fittings[module].moon
    state.emit(events.ACTIVATES, seat, module)
    state.note_used(MODULES, module, seat)
    if data.slot == Slot.INPUT and moon != NONE:
        if content.moons[moon].choice:
            state.then(Frame(op=Op.PAY_ONE_OF, seat=seat, among=kinds(content.moons[moon].goods)))
        else:
            pay(state, content, seat, content.moons[moon].goods)
    state.run(seat, data.effect, subject=frame.host)
    if data.slot == Slot.OUTPUT and moon != NONE:
        state.then(WithMoon(seat=seat, moon=moon))


@steps.offers(Op.POWER)
def offer_science(state: State, content: Content, frame: Reactor) -> None:
    seat, host = frame.seat, frame.host
    state.offer(Act.PASS)
    for module in state.players[host].modules:
        data = content.modules[module]
        waiting = data.row == Track.SCIENCE and not data.core and not has(frame.powered, data.index)
        if waiting and can_activate(state, content, seat, host, module):
            state.offer(Act.MODULE, module)


@steps.takes(Op.POWER)
def power(state: State, content: Content, frame: Reactor, act: Act, module: int) -> None:
    if act == Act.MODULE:
        frame.powered |= bit(content.modules[module].index)
        state.then(WithModule(seat=frame.seat, module=module, host=frame.host))
        state.then(frame)


@steps.does(Op.COME_HOME)
def come_home(state: State, content: Content, frame: Frame) -> None:
    seat, player = frame.seat, state.players[frame.seat]
    for ship in each(player.fleet):
        put_ship(player, ship, BAY)
        player.shield_damage[ship] = 0
    for index in reversed(range(len(player.in_play))):
        if content.tactics[player.in_play[index]].kind == CardKind.SUSTAIN:
            put_away(state, content, player.in_play.take(index))
    zero(player.activated)
    state.returning, state.primed_rows, state.leaders_placed = False, 0, 0
    fire(state, content, seat, Trigger.RETURN_TO_STATION)
    expire(player, content, bit(Until.NEXT_RETURN))


# Activation by cards


@steps.offers(Op.BORROWER)
def offer_borrowers(state: State, content: Content, frame: Frame) -> None:
    offer_ships(state, frame.seat, borrowers(state, frame.seat, frame.ship))


@steps.takes(Op.BORROWER)
def place_borrower(state: State, content: Content, frame: Frame, act: Act, item: int) -> None:
    player = state.players[frame.seat]
    put_ship(player, picked_ship(player, act, item), ON_MODULE)
    state.then(Frame(op=Op.PICK_HOST, seat=frame.seat, among=frame.among))


@steps.offers(Op.PICK_HOST)
def offer_hosts(state: State, content: Content, frame: Frame) -> None:
    for host in each(hosts(state, content, frame.seat, frame.among)):
        state.offer(Act.OPPONENT, content.offset(frame.seat, host) - 1)


@steps.takes(Op.PICK_HOST)
def pick_host(state: State, content: Content, frame: Frame, act: Act, item: int) -> None:
    host = content.seat_after(frame.seat, item + 1)
    state.then(OnStation(seat=frame.seat, among=frame.among, host=host))


@steps.offers(Op.PICK_MODULE)
def offer_exposed(state: State, content: Content, frame: OnStation) -> None:
    seat, host = frame.seat, frame.host
    for module in state.players[host].modules:
        exposed = is_exposed(state, content, host, module, frame.among)
        if exposed and can_activate(state, content, seat, host, module):
            state.offer(Act.MODULE, module)


@steps.takes(Op.PICK_MODULE)
def pick_module(state: State, content: Content, frame: OnStation, act: Act, module: int) -> None:
    seat, host = frame.seat, frame.host
    state.players[host].borrowed.add(module)
    state.then(WithModule(seat=seat, module=module, host=host))
    if content.effects[frame.node].verb == Verb.OVERLOAD:
        state.then(WithModule(op=Op.MARK_MODULE, seat=seat, module=module))
        other_rows = frame.among & ~bit(content.modules[module].row)
        state.then(OnStation(seat=seat, among=other_rows, host=host))


@steps.offers(Op.MARKET_MODULE)
def offer_samples(state: State, content: Content, frame: Frame) -> None:
    for module, _ in on_sale(state, content, frame.seat, frame.among):
        if can_activate(state, content, frame.seat, NONE, module):
            state.offer(Act.MODULE, module)


@steps.takes(Op.MARKET_MODULE)
def sample(state: State, content: Content, frame: Frame, act: Act, module: int) -> None:
    take_from_market(state, content, module)
    bury(state, content, module)
    state.then(WithModule(seat=frame.seat, module=module))
    state.then(Op.REFILL, frame.seat)
