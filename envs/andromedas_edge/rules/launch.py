"""Launching a ship and activating its region."""

from collections.abc import Iterator

from meeplegym.envs.andromedas_edge import events
from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.goods import NOTHING
from meeplegym.envs.andromedas_edge.keywords import Verb
from meeplegym.envs.andromedas_edge.names import (
    BAY,
    HULL_OF,
    SHIPS_OF,
    Keyword,
    Kind,
    Perk,
    Trigger,
    Until,
)
from meeplegym.envs.andromedas_edge.rules.developments import planet_at
from meeplegym.envs.andromedas_edge.rules.dice import sides_in
from meeplegym.envs.andromedas_edge.rules.moons import WithMoon, gain_moon, take_top_moon
from meeplegym.envs.andromedas_edge.rules.movement import (
    can_jump,
    enterable,
    jump_price,
    move_ship,
    occupied,
    offer_ships,
    picked_ship,
    put_ship,
    range_of,
    regions_of,
    use_abilities,
    within,
)
from meeplegym.envs.andromedas_edge.rules.perks import expire, fire
from meeplegym.envs.andromedas_edge.rules.possible import (
    GATED,
    action_of,
    can_act_on_arrival,
    can_run,
    lure_targets,
)
from meeplegym.envs.andromedas_edge.rules.raiders import move_figure, raider_destinations
from meeplegym.envs.andromedas_edge.rules.registry import offer_among, steps
from meeplegym.envs.andromedas_edge.rules.resources import gain
from meeplegym.envs.andromedas_edge.rules.strikes import strikers
from meeplegym.envs.andromedas_edge.state import Frame, Op, Player, State
from meeplegym.envs.core.bits import bit, each, first, has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.seats import Seat


class RaiderMove(Frame, stored_in="subject"):
    op: Op = Op.MOVE_RAIDER
    figure: int


def ship_to_launch(player: Player, hull: int) -> int:
    ships = player.at[BAY] & SHIPS_OF[hull]
    return first(ships & player.unlimited or ships)


def launch_reach(state: State, content: Content, seat: Seat, ship: int) -> tuple[int, int]:
    """The regions that a ship can launch to without a Jump, and those that it could Jump to."""
    player = state.players[seat]
    allowed = enterable(state, player, ship)
    if not player.afloat:
        if player.has_keyword(ship, Keyword.ATTACK) or player.perks[Perk.ATTACK]:
            return allowed, 0
        return allowed & ~occupied(state), 0
    if not player.perks[Perk.REINFORCE]:
        allowed &= ~player.regions
    near = allowed & within(state, content, player.regions, range_of(player, ship))
    return near, allowed & ~near if can_jump(state, content, seat, ship) else 0


def launch_targets(state: State, content: Content, seat: Seat, ship: int) -> Iterator[int]:
    near, far = launch_reach(state, content, seat, ship)
    gated = regions_of(state, GATED)
    yield from each((near | far) & ~gated)
    for region in each((near | far) & gated):
        owed = jump_price(state.players[seat], ship) if has(far, region) else NOTHING
        if can_act_on_arrival(state, content, seat, region, ship, owed):
            yield region


@steps.offers(Op.DESTINATION)
def offer_destinations(state: State, content: Content, frame: Frame) -> None:
    for region in launch_targets(state, content, frame.seat, frame.ship):
        state.offer(Act.REGION, region)


def arrive(state: State, seat: Seat, ship: int, region: int) -> None:
    put_ship(state.players[seat], ship, region)
    state.region = region
    space, hull = state.regions[region], HULL_OF[ship]
    if space.kind == Kind.NEBULA:
        state.emit(events.LAUNCHES, seat, hull, region)
    elif space.kind == Kind.PLANET:
        state.emit(events.LAUNCHES_TO_PLANET, seat, hull, region, space.tile)
    else:
        state.emit(events.LAUNCHES_TO_SITE, seat, hull, region, space.tile)


@steps.takes(Op.DESTINATION)
def launch(state: State, content: Content, frame: Frame, act: Act, region: int) -> None:
    seat, ship, player = frame.seat, frame.ship, state.players[frame.seat]
    jumped = has(launch_reach(state, content, seat, ship)[1], region)
    attacked = not player.afloat and has(occupied(state), region)
    arrive(state, seat, ship, region)
    expire(player, content, bit(Until.LAUNCH_END))
    use_abilities(state, content, seat, ship, jumped, attacked)
    fire(state, content, seat, Trigger.LAUNCH, region, bit(ship))
    state.then(Op.FREE_ACTIONS, seat)
    state.then(Frame(op=Op.ACTIVATE_REGION, seat=seat, region=region, ship=ship))
    state.then(Op.AFTER_ACTION, seat)


@steps.does(Op.ACTIVATE_REGION)
def activate_region(state: State, content: Content, frame: Frame) -> None:
    seat, region, ship = frame.seat, frame.region, frame.ship
    kind = state.regions[region].kind
    if kind in (Kind.PLANET, Kind.NEBULA):
        _visit(state, content, seat, region, ship)
    if kind != Kind.PLANET:
        action = action_of(state, content, region)
        if has(GATED, kind) and not can_run(state, content, seat, action, region, ship):
            return
        state.run(seat, action, region, ship)
    fire(state, content, seat, Trigger.REGION_ACTION, region, bit(ship) if ship != NONE else 0)


def _visit(state: State, content: Content, seat: Seat, region: int, ship: int) -> None:
    player, space = state.players[seat], state.regions[region]
    if space.moon != NONE:
        moon = take_top_moon(state, content, region)
        gain_moon(state, content, seat, moon)
        if player.has_keyword(ship, Keyword.HARVEST):
            state.then(WithMoon(seat=seat, moon=moon))
        return
    if space.kind == Kind.PLANET:
        gain(state, content, seat, planet_at(state, content, region).resource)
    if player.has_keyword(ship, Keyword.DREDGE):
        state.then(Op.DISCARDED_MOON, seat)


@steps.does(Op.AFTER_ACTION)
def after_action(state: State, content: Content, frame: Frame) -> None:
    if has(state.barred, state.region):
        return
    # With no fight ahead, the turn's last window for free actions serves for this one too.
    if sides_in(state, content, state.region).bit_count() > 1 or strikers(state, content, False):
        state.then(Op.FREE_ACTIONS, frame.seat)
    state.then(Op.STRIKE, frame.seat)
    state.then(Op.BATTLE, frame.seat)


@steps.offers(Op.RECALL)
def offer_recall(state: State, content: Content, frame: Frame) -> None:
    offer_ships(state, frame.seat, state.players[frame.seat].afloat)


@steps.takes(Op.RECALL)
def recall(state: State, content: Content, frame: Frame, act: Act, item: int) -> None:
    player = state.players[frame.seat]
    ship = picked_ship(player, act, item)
    state.region = player.places[ship]
    state.then(Frame(op=Op.ACTIVATE_REGION, seat=frame.seat, region=state.region, ship=ship))
    state.then(Frame(op=Op.RECALLED, seat=frame.seat, ship=ship))


@steps.does(Op.RECALLED)
def bring_back(state: State, content: Content, frame: Frame) -> None:
    if has(state.players[frame.seat].afloat, frame.ship):
        move_ship(state, frame.seat, frame.ship, BAY)


@steps.takes(Op.PICK_RAIDER)
def pick_raider(state: State, content: Content, frame: Frame, act: Act, figure: int) -> None:
    effect = content.effects[frame.node]
    regions = raider_destinations(state, content, figure, effect)
    if effect.verb == Verb.LURE_RAIDER:
        regions &= lure_targets(state, content, frame.seat)
    state.then(RaiderMove(seat=frame.seat, among=regions, node=frame.node, figure=figure))


offer_among(Act.REGION, Op.MOVE_RAIDER)


@steps.takes(Op.MOVE_RAIDER)
def move_raider(state: State, content: Content, frame: RaiderMove, act: Act, region: int) -> None:
    move_figure(state, content, frame.figure, region)
    if content.effects[frame.node].verb == Verb.LURE_RAIDER:
        state.then(Frame(op=Op.ACTIVATE_REGION, seat=frame.seat, region=region))
