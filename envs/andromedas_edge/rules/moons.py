"""Claiming, abandoning and slotting moons."""

from meeplegym.envs.andromedas_edge import events
from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.goods import kinds
from meeplegym.envs.andromedas_edge.names import NEBULA_MOONS, Kind, Slot, Why
from meeplegym.envs.andromedas_edge.rules.registry import steps
from meeplegym.envs.andromedas_edge.rules.resources import gain_goods, score
from meeplegym.envs.andromedas_edge.state import Counted, Frame, Luck, Op, Player, State
from meeplegym.envs.core.bits import bit, each
from meeplegym.envs.core.events import EventKind
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.seats import Seat


class WithMoon(Frame, stored_in="item"):
    op: Op = Op.PAY_OUT
    moon: int


def stack_moons(state: State, region: int, supply: int, moons: int) -> None:
    state.regions[region].covered = moons
    _uncover(state, region, supply)


def _uncover(state: State, region: int, supply: int) -> None:
    space, left = state.regions[region], state.moon_supplies[supply]
    space.moon = NONE
    space.covered = min(space.covered, len(left))
    if space.covered:
        space.covered -= 1
        space.moon = left.take(state.stream(Luck.MOONS).below(len(left)))


def with_moons(state: State, regions: int) -> int:
    return sum(bit(region) for region in each(regions) if state.regions[region].moon != NONE)


def take_top_moon(state: State, content: Content, region: int) -> int:
    space = state.regions[region]
    moon = space.moon
    supply = content.planets[space.tile].track if space.kind == Kind.PLANET else NEBULA_MOONS
    _uncover(state, region, supply)
    return moon


def lose_moon(state: State, seat: Seat, moon: int, told: EventKind = events.LOSES_MOON) -> None:
    if moon != NONE:
        state.moon_discards[moon] += 1
        state.emit(told, seat, moon)


def gain_moon(state: State, content: Content, seat: Seat, moon: int) -> None:
    moons = state.players[seat].moons
    state.emit(events.CLAIMS_MOON, seat, moon)
    if seat == content.unity_seat or moons.full:
        lose_moon(state, seat, moon)
        return
    moons.insert_sorted(moon)
    if len(moons) > content.moon_limit:
        state.then(Op.MAKE_ROOM, seat)


@steps.does(Op.PAY_OUT)
def pay_out(state: State, content: Content, frame: WithMoon) -> None:
    moon = content.moons[frame.moon]
    if moon.choice:
        state.then(Counted(op=Op.GAIN, seat=frame.seat, count=1, among=kinds(moon.goods)))
    else:
        gain_goods(state, content, frame.seat, moon.goods)
    if moon.repairs:
        state.then(Counted(op=Op.REPAIR, seat=frame.seat, count=moon.repairs))


@steps.offers(Op.CLAIM_MOON)
def offer_top_moons(state: State, content: Content, frame: Frame) -> None:
    state.offer_all(Act.REGION, with_moons(state, frame.among))


@steps.takes(Op.CLAIM_MOON)
def claim_moon(state: State, content: Content, frame: Frame, act: Act, region: int) -> None:
    gain_moon(state, content, frame.seat, take_top_moon(state, content, region))


@steps.offers(Op.DISCARDED_MOON)
def offer_discarded(state: State, content: Content, frame: Frame) -> None:
    for moon in range(len(content.moons)):
        if state.moon_discards[moon]:
            state.offer(Act.MOON, moon)


@steps.takes(Op.DISCARDED_MOON)
def take_discarded(state: State, content: Content, frame: Frame, act: Act, moon: int) -> None:
    state.moon_discards[moon] -= 1
    gain_moon(state, content, frame.seat, moon)


@steps.offers(Op.MAKE_ROOM)
def offer_room(state: State, content: Content, frame: Frame) -> None:
    if len(state.players[frame.seat].moons) > content.moon_limit:
        state.offer_each(Act.MOON, state.players[frame.seat].moons)


@steps.takes(Op.MAKE_ROOM)
def make_room(state: State, content: Content, frame: Frame, act: Act, moon: int) -> None:
    state.then(WithMoon(op=Op.USE_MOON, seat=frame.seat, moon=moon))


def fits(content: Content, moon: int, module: int) -> bool:
    slot = content.modules[module].slot
    return slot == Slot.OUTPUT or (slot == Slot.INPUT and not content.moons[moon].repairs)


def shared_vp(state: State, content: Content, module: int) -> int:
    """The value of the slot between a module and its left neighbour."""
    return content.modules[module].left_vp + content.modules[state.fittings[module].left].right_vp


@steps.offers(Op.USE_MOON)
def offer_uses(state: State, content: Content, frame: WithMoon) -> None:
    player = state.players[frame.seat]
    state.offer(Act.ABANDON)
    state.offer(Act.OPERATIONS)
    for module in player.modules:
        if fits(content, frame.moon, module):
            state.offer(Act.MODULE, module)
    if any(state.fittings[module].left != NONE for module in player.modules):
        state.offer(Act.SHARE)


def _slot(state: State, content: Content, frame: WithMoon, replaced: int, vp: int) -> int:
    state.players[frame.seat].moons.remove(frame.moon)
    lose_moon(state, frame.seat, replaced)
    state.emit(events.SLOTS_MOON, frame.seat, frame.moon)
    score(state, content, frame.seat, vp + content.moons[frame.moon].vp, Why.MOON)
    return frame.moon


@steps.takes(Op.USE_MOON)
def use_moon(state: State, content: Content, frame: WithMoon, act: Act, module: int) -> None:
    seat, moon, player = frame.seat, frame.moon, state.players[frame.seat]
    if act == Act.SHARE:
        state.then(WithMoon(op=Op.SHARE_MOON, seat=seat, moon=moon))
    elif act == Act.OPERATIONS:
        player.operations_moon = _slot(state, content, frame, player.operations_moon, 0)
    elif act == Act.MODULE:
        fitting = state.fittings[module]
        fitting.moon = _slot(state, content, frame, fitting.moon, content.modules[module].slot_vp)
    else:
        player.moons.remove(moon)
        lose_moon(state, seat, moon, events.ABANDONS_MOON)
        if state.acts_freely(seat):
            score(state, content, seat, content.moons[moon].vp, Why.MOON)
            state.then(WithMoon(seat=seat, moon=moon))


@steps.offers(Op.SHARE_MOON)
def offer_shared_slots(state: State, content: Content, frame: WithMoon) -> None:
    """A shared slot goes by the module on its right. With no moon to slot, one is emptied."""
    for module in state.players[frame.seat].modules:
        fitting = state.fittings[module]
        if fitting.left != NONE and (frame.moon != NONE or fitting.shared != NONE):
            state.offer(Act.MODULE, module)


@steps.takes(Op.SHARE_MOON)
def share_moon(state: State, content: Content, frame: WithMoon, act: Act, module: int) -> None:
    fitting = state.fittings[module]
    if frame.moon == NONE:
        lose_moon(state, frame.seat, fitting.shared)
        fitting.shared = NONE
    else:
        vp = shared_vp(state, content, module)
        fitting.shared = _slot(state, content, frame, fitting.shared, vp)


def moons_owned(state: State, player: Player) -> int:
    slotted = sum(
        (state.fittings[module].moon != NONE) + (state.fittings[module].shared != NONE)
        for module in player.modules
    )
    return len(player.moons) + (player.operations_moon != NONE) + slotted


@steps.offers(Op.DISCARD_MOON)
def offer_any_moon(state: State, content: Content, frame: Frame) -> None:
    player = state.players[frame.seat]
    state.offer_each(Act.MOON, state.players[frame.seat].moons)
    if player.operations_moon != NONE:
        state.offer(Act.OPERATIONS)
    for module in player.modules:
        if state.fittings[module].moon != NONE:
            state.offer(Act.MODULE, module)
        if state.fittings[module].shared != NONE:
            state.offer(Act.SHARE)


@steps.takes(Op.DISCARD_MOON)
def discard_moon(state: State, content: Content, frame: Frame, act: Act, item: int) -> None:
    seat, player = frame.seat, state.players[frame.seat]
    if act == Act.SHARE:
        state.then(WithMoon(op=Op.SHARE_MOON, seat=seat, moon=NONE))
    elif act == Act.OPERATIONS:
        lose_moon(state, seat, player.operations_moon)
        player.operations_moon = NONE
    elif act == Act.MODULE:
        lose_moon(state, seat, state.fittings[item].moon)
        state.fittings[item].moon = NONE
    else:
        player.moons.remove(item)
        lose_moon(state, seat, item)
