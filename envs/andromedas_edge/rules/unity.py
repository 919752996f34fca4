"""Unity's turn. Its answers to the questions that the rules put to it are in `automa`."""

from meeplegym.envs.andromedas_edge import events
from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.goods import NOTHING
from meeplegym.envs.andromedas_edge.names import (
    BAY,
    BUILT_HULLS,
    DIE_FACES,
    HULL_OF,
    SHIPS_OF,
    Decision,
    Kind,
    Why,
)
from meeplegym.envs.andromedas_edge.rules.launch import arrive, ship_to_launch
from meeplegym.envs.andromedas_edge.rules.leaders import clear_bonus, recruit
from meeplegym.envs.andromedas_edge.rules.moons import lose_moon, take_top_moon
from meeplegym.envs.andromedas_edge.rules.movement import enterable
from meeplegym.envs.andromedas_edge.rules.possible import action_of, can_act_on_arrival
from meeplegym.envs.andromedas_edge.rules.priorities import Shortlist, narrow
from meeplegym.envs.andromedas_edge.rules.registry import steps
from meeplegym.envs.andromedas_edge.rules.resources import score
from meeplegym.envs.andromedas_edge.rules.shockwaves import cleanse
from meeplegym.envs.andromedas_edge.state import Frame, Luck, Op, State
from meeplegym.envs.core.actions import item_of, option
from meeplegym.envs.core.bits import after, bit, each, first, has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.seats import Seat


def _legal_regions(state: State, content: Content, seat: Seat, ship: int) -> int:
    player = state.players[seat]
    regions = enterable(state, player, ship) & ~player.regions
    for shrine in each(regions & state.kinds[Kind.SHRINE]):
        if not can_act_on_arrival(state, content, seat, shrine, ship, NOTHING):
            regions &= ~bit(shrine)
    return regions


def _next_in_reading_order(regions: int, region: int) -> int:
    return first(after(regions, region) or regions)


def _move_probe(state: State, content: Content, seat: Seat, ship: int) -> None:
    rolled = state.stream(Luck.PROBE).roll(DIE_FACES)
    for _ in range(rolled):
        state.probe = _next_in_reading_order(state.open, state.probe)
    state.emit(events.PROBE_ROLLS, NONE, rolled, state.probe)
    legal, regions = _legal_regions(state, content, seat, ship), Shortlist()
    regions.ship = ship
    for region in each(legal):
        regions.choices.push(option(Act.REGION, region))
    narrow(state, content, Decision.DESTINATION, regions)
    wanted = sum(bit(item_of(choice)) for choice in regions.choices)
    if not has(wanted, state.probe):
        state.probe = _next_in_reading_order(wanted, state.probe)
        if wanted == legal:
            state.emit(events.PROBE_SKIPS, NONE, HULL_OF[ship], state.probe)
        else:
            state.emit(events.PROBE_SEEKS, NONE, state.probe)


@steps.does(Op.UNITY_TURN)
def unity_turn(state: State, content: Content, frame: Frame) -> None:
    seat, player = frame.seat, state.players[frame.seat]
    hulls = Shortlist()
    # Like a player, it may choose to return only with a ship out of the Launch Bay (AE-029).
    hulls.ship, hulls.may_decline = NONE, player.fleet != player.at[BAY]
    for hull in range(BUILT_HULLS):
        ready = player.at[BAY] & SHIPS_OF[hull]
        if ready and _legal_regions(state, content, seat, ship_to_launch(player, hull)):
            hulls.choices.push(option(Act.LAUNCH, hull))
    could_launch = len(hulls.choices) > 0
    narrow(state, content, Decision.LAUNCH, hulls)
    if hulls.choices:
        ship = ship_to_launch(player, item_of(hulls.choices[0]))
        _move_probe(state, content, seat, ship)
        _launch(state, content, seat, ship, state.probe)
        return
    if could_launch:
        state.emit(events.RETURNS, seat)
    else:
        state.emit(events.UNITY_RETURNS, seat)
    state.then(Op.DEVELOP, seat)
    state.then(Op.COMMAND, seat)
    state.then(Op.COME_HOME, seat)


def _launch(state: State, content: Content, seat: Seat, ship: int, region: int) -> None:
    space = state.regions[region]
    arrive(state, seat, ship, region)
    while space.leaders[seat]:
        recruit(state, seat, region)
    clear_bonus(state, region)
    match space.kind:
        case Kind.PLANET | Kind.NEBULA:
            if space.moon != NONE:
                lose_moon(
                    state, seat, take_top_moon(state, content, region), events.UNITY_TAKES_MOON
                )
                score(state, content, seat, content.unity.region_vp, Why.UNITY_REGION)
        case Kind.VORTEX | Kind.NETHERVOID:
            score(state, content, seat, content.unity.region_vp, Why.UNITY_REGION)
        case Kind.SHRINE:
            state.run(seat, action_of(state, content, region), region, ship)
        case Kind.STAR:
            cleanse(state, content, seat, region)
            state.then(Op.COMMAND, seat)
        case _:
            state.then(Op.COMMAND, seat)
    state.then(Op.AFTER_ACTION, seat)


@steps.does(Op.COMMAND)
def turn_the_wheel(state: State, content: Content, frame: Frame) -> None:
    state.command = (state.command + 1) % len(content.commands)
    state.emit(events.COMMAND, frame.seat, state.command)
    state.run(frame.seat, content.commands[state.command].effect)
