"""Leaders and bonus resources on the map."""

from meeplegym.envs.andromedas_edge import events
from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.board import NEBULA_COUNT
from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.goods import NOTHING, Goods, unit
from meeplegym.envs.andromedas_edge.names import MAX_BONUS, STOCKED
from meeplegym.envs.andromedas_edge.rules.registry import steps
from meeplegym.envs.andromedas_edge.rules.resources import gain_goods
from meeplegym.envs.andromedas_edge.state import Counted, Frame, Luck, Op, State
from meeplegym.envs.core.bits import bit, each
from meeplegym.envs.core.intrinsics import zero
from meeplegym.envs.core.seats import Seat


class ByRaider(Counted, stored_in="subject"):
    op: Op = Op.ABDUCT
    rank: int


def add_leaders(state: State, seat: Seat, region: int, leaders: int) -> None:
    here, player = state.regions[region].leaders, state.players[seat]
    here[seat] += leaders
    player.leader_regions &= ~bit(region)
    if here[seat]:
        player.leader_regions |= bit(region)


def recruit(state: State, seat: Seat, region: int) -> None:
    add_leaders(state, seat, region, -1)
    state.players[seat].leaders += 1
    state.emit(events.RECRUITS, seat, region)


def place_leader(state: State, seat: Seat, region: int) -> None:
    add_leaders(state, seat, region, 1)
    state.emit(events.LEADER_MOVES, seat, region)


def random_nebula(state: State) -> int:
    return state.stream(Luck.NEBULA_DIE).below(NEBULA_COUNT)


@steps.offers(Op.RECRUIT, Op.PICK_LEADER, Op.ABDUCT)
def offer_leaders(state: State, content: Content, frame: Frame) -> None:
    state.offer_all(Act.REGION, state.players[frame.seat].leader_regions & frame.among)


@steps.takes(Op.RECRUIT)
def take_recruit(state: State, content: Content, frame: Counted, act: Act, region: int) -> None:
    recruit(state, frame.seat, region)
    state.count_down(frame)


@steps.takes(Op.PICK_LEADER)
def pick_leader(state: State, content: Content, frame: Frame, act: Act, region: int) -> None:
    state.then(
        Frame(op=Op.MOVE_LEADER, seat=frame.seat, among=content.neighbours[region], region=region)
    )


@steps.offers(Op.MOVE_LEADER, Op.COLLECT, Op.SCATTER)
def offer_listed_regions(state: State, content: Content, frame: Frame) -> None:
    state.offer_all(Act.REGION, frame.among & state.open)


@steps.takes(Op.MOVE_LEADER)
def move_leader(state: State, content: Content, frame: Frame, act: Act, region: int) -> None:
    add_leaders(state, frame.seat, frame.region, -1)
    place_leader(state, frame.seat, region)


@steps.takes(Op.ABDUCT)
def abduct(state: State, content: Content, frame: ByRaider, act: Act, region: int) -> None:
    add_leaders(state, frame.seat, region, -1)
    state.raiders[frame.rank].captives[frame.seat] += 1
    state.emit(events.ABDUCTED, frame.seat, region)
    state.count_down(frame)


def free_captives(state: State, rank: int, seat: Seat, most: int) -> None:
    captives = state.raiders[rank].captives
    freed = min(most, captives[seat])
    if freed:
        captives[seat] -= freed
        state.players[seat].leaders += freed
        state.emit(events.RESCUED, seat, freed)


def place_bonus(state: State, regions: int, resource: int, amount: int = 1) -> None:
    for region in each(regions):
        bonus = state.regions[region].bonus
        bonus[resource] = min(MAX_BONUS, bonus[resource] + amount)
    state.with_bonus |= regions


def bonus_goods(state: State, regions: int) -> Goods:
    goods = NOTHING
    for region in each(regions & state.with_bonus):
        for resource in range(STOCKED):
            goods += unit(resource, state.regions[region].bonus[resource])
    return goods


def clear_bonus(state: State, region: int) -> Goods:
    goods = bonus_goods(state, bit(region))
    zero(state.regions[region].bonus)
    state.with_bonus &= ~bit(region)
    return goods


@steps.takes(Op.COLLECT)
def collect(state: State, content: Content, frame: Frame, act: Act, region: int) -> None:
    gain_goods(state, content, frame.seat, clear_bonus(state, region))
