"""What things are worth to one player just now, in VP."""

from typing import Annotated

from meeplegym.agents.heuristics import Style
from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.goods import DISCOUNT, Goods, count, kinds
from meeplegym.envs.andromedas_edge.names import (
    REGIONS,
    RESOURCES,
    STOCKED,
    TRACKS,
    TRANSPORTS,
    Kind,
    Perk,
    Resource,
)
from meeplegym.envs.andromedas_edge.rules.developments import development_sites, planet_at
from meeplegym.envs.andromedas_edge.state import Op, Player, State
from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.records import Record, i8, i64
from meeplegym.envs.core.seats import Seat

_BASE_VALUES = (0.55, 1.0, 1.0, 1.0, 1.2, 1.0)
"""Of each resource, while there is time to use it."""
_TURNS_PER_VP, _TURNS_PER_RETURN, _TURNS_PER_EVENT = 0.27, 8.5, 3.5
_WANTED = 0.5
"""The premium on a resource that a planned development lacks."""


class Mind(Record):
    seat: Annotated[Seat, i8]
    turns: float
    """Own turns still to come after this one."""
    returns: float
    """Returns to come, less a share for those whose yield would come too late."""
    events: float
    future: float
    """From 1 while investments still pay, to 0 in the last turn."""
    boldness: float
    """The weight of a battle's prizes against its risks."""
    spite: float
    """The weight of harm done to opponents."""
    values: Annotated[list[float], RESOURCES]
    settled: bool
    """Whether a transport already waits on a planet that the player can develop."""
    priced_steps: i8
    steps: Annotated[list[float], TRACKS]
    priced_regions: i64
    regions: Annotated[list[float], REGIONS]


def take_stock(state: State, content: Content, mind: Mind, style: int) -> None:
    mind.seat = state.frames.top.seat
    player = state.players[mind.seat]
    if state.ending:
        wait = (mind.seat + content.seats - state.active - 1) % content.seats + 1
        mind.turns = float(state.turn + wait <= state.last_turn)
    else:
        lacking = content.terminus - max(other.vp for other in state.players)
        mind.turns = 1.5 + lacking * _TURNS_PER_VP
        mind.events = (mind.turns - 1) / _TURNS_PER_EVENT
    mind.returns = mind.turns / _TURNS_PER_RETURN
    mind.future = min(1.0, mind.turns / 5)
    mind.boldness = 1.7 if style == Style.AGGRESSIVE else 0.3 if style == Style.CAUTIOUS else 1.0
    mind.spite = (0.9 if style == Style.AGGRESSIVE else 0.5) / (content.seats - 1)
    if state.frames.top.op in (Op.TURN, Op.DESTINATION):
        mind.settled = development_sites(state, content, mind.seat) != 0
    usable = 0.15 + 0.85 * min(1.0, mind.turns / 2.5)
    wanted = _wanted(state, content, player)
    for resource in range(RESOURCES):
        held = len(player.hand) if resource == Resource.CARD else player.stock[resource]
        limit = content.resource_limits[resource]
        limit += player.perks[Perk.HAND_LIMIT] * (resource == Resource.CARD)
        plenty = 0.25 if held > limit else 1.15 - 0.55 * held / (limit + 1)
        value = (_BASE_VALUES[resource] * plenty + _WANTED * has(wanted, resource)) * usable
        vaulted = player.perks[Perk.VAULT] * (1 - mind.future) * (held <= limit)
        mind.values[resource] = max(value, vaulted)


def _wanted(state: State, content: Content, player: Player) -> int:
    """The resources that are scarce for developing the planets where transports wait."""
    wanted = 0
    for region in each(player.regions & state.kinds[Kind.PLANET] & ~state.developed):
        planet = planet_at(state, content, region)
        if player.at[region] & TRANSPORTS and planet.leaders <= player.leaders + 1:
            for resource in range(STOCKED):
                needed = count(planet.price, resource)
                if needed and player.stock[resource] <= needed:
                    wanted |= bit(resource) | bit(Resource.CREDIT)
    return wanted


def best_resource(mind: Mind, resources: int) -> float:
    return max(mind.values[resource] for resource in each(resources))


def goods_value(mind: Mind, goods: Goods) -> float:
    return sum((mind.values[r] * count(goods, r) for r in range(RESOURCES)), 0.0)


def cost_of(state: State, mind: Mind, price: Goods) -> float:
    """A unit of any resource is paid in the cheapest that the player holds."""
    cost = goods_value(mind, price) - count(price, DISCOUNT) * mind.values[Resource.TITANIUM]
    if count(price, Resource.ANY):
        stock, cheapest = state.players[mind.seat].stock, mind.values[Resource.CARD]
        for resource in range(STOCKED):
            if stock[resource]:
                cheapest = min(cheapest, mind.values[resource])
        cost += count(price, Resource.ANY) * cheapest * 1.1
    return max(0.0, cost)


def damage_cost(state: State, content: Content, mind: Mind) -> float:
    """Of one more damaged module: its penalties, or the repair that prevents them."""
    player = state.players[mind.seat]
    if len(player.damaged) < player.perks[Perk.TOLERANCE]:
        return 0.3
    return content.damage_penalty + 0.25 * mind.events


def repair_value(state: State, content: Content, mind: Mind, repairs: int) -> float:
    player = state.players[mind.seat]
    mended = min(repairs, player.broken)
    saved = content.damage_penalty + 0.6 * mind.events + 0.3
    return mended * saved + (repairs - mended) * content.idle_repair_vp


def moon_value(state: State, content: Content, mind: Mind, moon: int) -> float:
    """Of one payout, without the moon's own VP."""
    data = content.moons[moon]
    goods = best_resource(mind, kinds(data.goods)) if data.choice else goods_value(mind, data.goods)
    return goods + repair_value(state, content, mind, data.repairs) if data.repairs else goods
