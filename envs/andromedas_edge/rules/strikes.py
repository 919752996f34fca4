"""The raider strike."""

from meeplegym.envs.andromedas_edge import events
from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.board import EVERYWHERE
from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.names import RAIDER_SIDE, RANK_OF, SWARM, Kind, Power, Timing
from meeplegym.envs.andromedas_edge.rules.freeze import frozen_by_player
from meeplegym.envs.andromedas_edge.rules.movement import two_away, within
from meeplegym.envs.andromedas_edge.rules.perks import open_window
from meeplegym.envs.andromedas_edge.rules.raiders import (
    figures_in,
    move_figure,
    offer_figures,
    offer_ranks,
    raider_of,
)
from meeplegym.envs.andromedas_edge.rules.registry import steps
from meeplegym.envs.andromedas_edge.state import Frame, Op, State
from meeplegym.envs.core.bits import Bits, bit, each, has
from meeplegym.envs.core.limits import EVERYONE
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.seats import Seat


class Strike(Frame, stored_in="item"):
    op: Op = Op.STRIKER
    any_range: bool = False


def _reaches(state: State, content: Content, figure: int, region: int) -> bool:
    data, place = raider_of(state, content, figure), state.figures[figure].place
    if data.power == Power.OMNISCIENCE and state.regions[region].kind == Kind.BASE:
        return True
    if data.power == Power.HOP:
        return has(two_away(state, content, region, data.values.range), place)
    return has(within(state, content, bit(region), data.values.range), place)


def in_range(state: State, content: Content, region: int) -> int:
    figures = figures_in(state, EVERYWHERE & ~bit(region))
    return sum(bit(figure) for figure in each(figures) if _reaches(state, content, figure, region))


def strikers(state: State, content: Content, any_range: bool) -> int:
    region = state.region
    if region == NONE or state.struck or not state.raided:
        return 0
    if has(state.raided | state.barred, region) or frozen_by_player(state, content, RAIDER_SIDE):
        return 0
    if not any_range:
        return in_range(state, content, state.region)
    beside = figures_in(state, content.neighbours[region])
    frogs = sum(bit(f) for f in each(beside) if raider_of(state, content, f).power == Power.HOP)
    return figures_in(state, EVERYWHERE) & ~frogs


@steps.does(Op.STRIKE)
def strike(state: State, content: Content, frame: Frame) -> None:
    if state.raided and not has(state.barred, state.region):
        open_window(state, EVERYONE, Timing.STRIKE)
        state.then(Op.STRIKER, state.active)


@steps.offers(Op.STRIKER)
def offer_strikers(state: State, content: Content, frame: Strike) -> None:
    figures = strikers(state, content, frame.any_range)
    if frame.any_range:
        offer_figures(state, figures)
    else:
        offer_ranks(state, figures)


@steps.does(Op.STRIKER)
def swarm(state: State, content: Content, frame: Frame) -> None:
    present = figures_in(state, bit(state.region) & state.open)
    swarmers = Bits.below(SWARM)
    if present & swarmers and not frozen_by_player(state, content, RAIDER_SIDE):
        for figure in each(in_range(state, content, state.region) & swarmers):
            move_figure(state, content, figure, state.region)


@steps.takes(Op.STRIKER)
def strike_with(state: State, content: Content, frame: Frame, act: Act, figure: int) -> None:
    state.struck = True
    state.emit(events.RAIDER_STRIKES, NONE, state.raiders[RANK_OF[figure]].card)
    move_figure(state, content, figure, state.region)
    swarm(state, content, frame)
    afflict(state, content, raider_of(state, content, figure).power, RAIDER_SIDE)
    state.then(Op.FREE_ACTIONS, state.active)


def afflict(state: State, content: Content, power: Power, side: Seat) -> None:
    """Ionic Disruption or Shadow Warp, against every other player in the active region."""
    for seat in state.in_turn_order(content):
        ships = state.players[seat].at[state.region]
        if seat != side and ships and power == Power.IONIC_DISRUPTION:
            state.then(Frame(op=Op.DAMAGE_SHIP, seat=seat, among=ships))
        elif seat != side and ships and power == Power.SHADOW_WARP:
            state.then(Frame(op=Op.WARP, seat=seat, among=ships))
