"""Where to launch, and when to return."""

from meeplegym.agents.heuristics.andromedas_edge.battles import launch_battle
from meeplegym.agents.heuristics.andromedas_edge.mind import Mind, goods_value, moon_value
from meeplegym.agents.heuristics.andromedas_edge.worth import (
    activation_value,
    development_value,
    worth,
)
from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.names import (
    BARGE,
    RANK_OF,
    TRANSPORTS,
    Kind,
    Power,
    Rank,
    Trigger,
)
from meeplegym.envs.andromedas_edge.rules.developments import is_developable, planet_at
from meeplegym.envs.andromedas_edge.rules.launch import launch_targets, ship_to_launch
from meeplegym.envs.andromedas_edge.rules.leaders import bonus_goods
from meeplegym.envs.andromedas_edge.rules.movement import occupied
from meeplegym.envs.andromedas_edge.rules.payment import can_pay, discounted
from meeplegym.envs.andromedas_edge.rules.possible import action_of, can_activate, can_run
from meeplegym.envs.andromedas_edge.rules.raiders import figures_in, raider_of
from meeplegym.envs.andromedas_edge.state import State
from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.records import NONE

_LEADER = 1.9


def _ground_value(state: State, content: Content, mind: Mind, region: int) -> float:
    """What any ship would gain in a region."""
    if has(mind.priced_regions, region):
        return mind.regions[region]
    space, player = state.regions[region], state.players[mind.seat]
    value = space.leaders[mind.seat] * (
        1 + (_LEADER - 1) * mind.future * (1.4 if player.leaders < 3 else 0.5)
    )
    if has(state.with_bonus, region):
        value += goods_value(mind, bonus_goods(state, bit(region)))
    if space.moon != NONE:
        moon = moon_value(state, content, mind, space.moon) + content.moons[space.moon].vp
        value += moon + 0.3 * mind.future
    elif space.kind == Kind.PLANET:
        value += mind.values[planet_at(state, content, region).resource]
    if space.kind != Kind.PLANET:
        value += worth(state, content, mind, action_of(state, content, region), 0, region)
    if space.kind in (Kind.STAR, Kind.SHRINE):
        value += _restoration(state, content, mind, region)
    value += _standing_bonus(state, content, mind, region)
    mind.priced_regions |= bit(region)
    mind.regions[region] = value
    return value


def _standing_bonus(state: State, content: Content, mind: Mind, region: int) -> float:
    """What the player's standing abilities would add to a launch."""
    value = 0.0
    for hook in state.players[mind.seat].hooks:
        effect = content.effects[hook.node]
        launching = effect.trigger in (Trigger.LAUNCH, Trigger.REGION_ACTION) and not effect.ships
        if launching and can_run(state, content, mind.seat, effect.then, region):
            value += worth(state, content, mind, effect.then, 0, region)
    return value


def _restoration(state: State, content: Content, mind: Mind, region: int) -> float:
    space, own = state.regions[region], state.players[mind.seat].developments
    around = content.neighbours[region] & state.developed
    lead = (around & own).bit_count() - mind.spite * (around & ~own).bit_count()
    vp = content.sites[space.tile].vp + content.corruption_penalty * (space.kind == Kind.STAR)
    return (lead * vp - 0.8 * mind.future) / max(1, space.markers)


def settling_value(state: State, content: Content, mind: Mind, region: int) -> float:
    """Of having a transport on a planet, for the development that it may become."""
    seat, player = mind.seat, state.players[mind.seat]
    if mind.turns < 1 or not is_developable(state, content, region):
        return 0.0
    planet = planet_at(state, content, region)
    lacking = planet.leaders - player.leaders
    if not has(player.regions, region):
        lacking -= state.regions[region].leaders[seat]
    if lacking > 1:
        return 0.0
    chance = 0.75 if lacking <= 0 else 0.32 * mind.future
    if not can_pay(state, content, seat, planet.price):
        near = can_pay(state, content, seat, discounted(planet.price, 1))
        chance *= (0.6 if near else 0.15) * mind.future
    return chance * max(0.0, development_value(state, content, mind, region))


def _likely_strikers(state: State, content: Content, region: int) -> int:
    if has(state.raided, region):
        return figures_in(state, bit(region))
    near = content.neighbours[region]
    far, figures = content.around(near), 0
    for figure in each(figures_in(state, near | far)):
        data, place = raider_of(state, content, figure), state.figures[figure].place
        reach = near | far if data.values.range > 1 else near
        if data.power == Power.HOP:
            reach = far & ~near
        if has(reach, place) and (not figures or RANK_OF[figure] == Rank.S):
            figures |= bit(figure)
    return figures


def destination_value(state: State, content: Content, mind: Mind, ship: int, region: int) -> float:
    player, space = state.players[mind.seat], state.regions[region]
    value = _ground_value(state, content, mind, region)
    figures = _likely_strikers(state, content, region)
    contested = figures != 0 or has(occupied(state) & ~player.regions, region)
    if space.kind == Kind.PLANET and has(TRANSPORTS, ship):
        share = (0.4 if contested else 1.0) * (0.35 if mind.settled else 1.0)
        value += share * settling_value(state, content, mind, region)
    if contested and space.kind != Kind.SHRINE and space.markers != 1:
        value += launch_battle(state, content, mind, region, ship, figures)
    return value


def launch_value(state: State, content: Content, mind: Mind, hull: int) -> float:
    player = state.players[mind.seat]
    ship, best = ship_to_launch(player, hull), -9.0
    for region in launch_targets(state, content, mind.seat, ship):
        best = max(best, destination_value(state, content, mind, ship, region))
    return best


def return_value(state: State, content: Content, mind: Mind) -> float:
    """In the last turn, all that it yields. Before then it can wait for more ships."""
    seat, player = mind.seat, state.players[mind.seat]
    ships = (player.afloat | player.at[BARGE]).bit_count()
    total = best = 0.0
    for module in player.modules:
        if ships and can_activate(state, content, seat, seat, module):
            value = max(0.0, activation_value(state, content, mind, module))
            total, best = total + value, max(best, value)
    total = best + (total - best) * min(1.0, (ships - 1) / 3 + 0.15)
    return total if mind.turns < 1 else total * 0.3
