"""Raiders entering, moving and leaving, and commandeering them."""

from meeplegym.envs.andromedas_edge import events
from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.board import CENTRE, EVERYWHERE, LEFT, NEBULAE, RIGHT
from meeplegym.envs.andromedas_edge.content import Content, Effect, RaiderData
from meeplegym.envs.andromedas_edge.keywords import Verb
from meeplegym.envs.andromedas_edge.names import (
    BAY,
    COMMANDEERED,
    CONTROLLED,
    FIGURE_OF,
    GONE,
    MAX_STOCK,
    RANK_OF,
    ROWS,
    SWARM,
    Expansion,
    Hull,
    Keyword,
    Kind,
    Power,
    Rank,
    Start,
)
from meeplegym.envs.andromedas_edge.rules.leaders import ByRaider, free_captives, random_nebula
from meeplegym.envs.andromedas_edge.rules.market import bury, gain_module, offer_modules, top_module
from meeplegym.envs.andromedas_edge.rules.movement import nethervoid, occupied, put_ship, within
from meeplegym.envs.andromedas_edge.rules.registry import steps
from meeplegym.envs.andromedas_edge.state import Frame, Luck, Op, State
from meeplegym.envs.andromedas_edge.tables import MODULES
from meeplegym.envs.core.bits import bit, each, first, has
from meeplegym.envs.core.intrinsics import zero
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.seats import Seat

_LEFT_ROLLS = 3


def raider_of(state: State, content: Content, figure: int) -> RaiderData:
    return content.raiders[state.raiders[RANK_OF[figure]].card]


def figures_in(state: State, regions: int) -> int:
    if not regions & state.raided:
        return 0
    return sum(
        bit(number)
        for number, figure in enumerate(state.figures)
        if figure.place >= 0 and has(regions, figure.place)
    )


def discount_by_smugglers(state: State, content: Content) -> int:
    for figure in each(figures_in(state, EVERYWHERE)):
        if raider_of(state, content, figure).power == Power.SMUGGLED_COMPONENTS:
            return raider_of(state, content, figure).amount
    return 0


def room_for(state: State, figure: int) -> int:
    """The spaces that hold no other class of raider."""
    spaces = EVERYWHERE
    for other in each(figures_in(state, EVERYWHERE)):
        if RANK_OF[other] != RANK_OF[figure]:
            spaces &= ~bit(state.figures[other].place)
    return spaces


def move_figure(state: State, content: Content, figure: int, place: int) -> None:
    raider = state.raiders[RANK_OF[figure]]
    state.figures[figure].place = place
    if place >= 0:
        state.emit(events.RAIDER_MOVES, NONE, raider.card, place)
    elif place == NONE:
        state.emit(events.RAIDER_LEAVES, NONE, raider.card)
        _unload(state, content, figure)
    state.raided = state.powers = 0
    for number, other in enumerate(state.figures):
        if other.place >= 0:
            state.raided |= bit(other.place)
            state.powers |= bit(raider_of(state, content, number).power)


def _unload(state: State, content: Content, figure: int) -> None:
    raider = state.raiders[RANK_OF[figure]]
    state.figures[figure].damage = raider.hornets = 0
    while raider.modules:
        bury(state, content, raider.modules.pop())


def _nebula_start(state: State, figure: int, special: bool) -> int:
    roll = random_nebula(state)
    if special and state.regions[LEFT].kind in (Kind.STAR, Kind.QUASAR, Kind.VORTEX):
        roll = LEFT if roll < _LEFT_ROLLS else RIGHT
    return _free_start(state, figure, roll)


def _free_start(state: State, figure: int, region: int) -> int:
    if has(room_for(state, figure), region):
        return region
    free = NEBULAE & ~state.raided
    return state.stream(Luck.NEBULA_DIE).member(free) if free else NONE


def is_site(state: State, content: Content, region: int, site: int) -> bool:
    space = state.regions[region]
    if space.kind in (Kind.EMPTY, Kind.PLANET):
        return False
    return site in (space.tile, content.sites[space.tile].replaces)


def find_base(state: State, content: Content, site: int) -> int:
    return next((r for r in each(state.kinds[Kind.BASE]) if is_site(state, content, r, site)), NONE)


def _start(state: State, content: Content, figure: int) -> int:
    data, region = raider_of(state, content, figure), NONE
    if data.power == Power.HOP and content.uses(Expansion.SWAMP_LURKER):
        region = CENTRE
    elif data.start == Start.BASE:
        region = find_base(state, content, data.base)
    elif data.start == Start.PLANET:
        region = state.newest_planet
    elif data.start == Start.NETHERVOID:
        region = nethervoid(state)
    if region == NONE:
        return _nebula_start(state, figure, True)
    return _free_start(state, figure, region)


def _enter(state: State, content: Content, figure: int, region: int) -> None:
    if region == NONE:
        return
    rank, data = RANK_OF[figure], raider_of(state, content, figure)
    move_figure(state, content, figure, region)
    if data.power == Power.HIVE:
        state.raiders[rank].hornets = data.amount
    elif data.power == Power.HOP:
        for number in range(data.amount):
            module = top_module(state, number % ROWS)
            if module != NONE:
                state.raiders[rank].modules.push(module)
    elif data.power == Power.ABDUCTION and data.amount:
        exposed = EVERYWHERE & ~state.kinds[Kind.BASE]
        for seat in state.in_turn_order(content):
            state.then(ByRaider(seat=seat, count=data.amount, among=exposed, rank=rank))


def summon(state: State, content: Content, figures: int) -> None:
    for figure in range(SWARM):
        if figures and state.figures[figure].place == NONE:
            figures -= 1
            _enter(state, content, figure, _start(state, content, figure))


def reveal_raider(state: State, content: Content, rank: int) -> None:
    if state.raiders[rank].card == NONE:
        state.raiders[rank].card = state.stream(Luck.RAIDERS).member(content.raider_pools[rank])


def call_raider(state: State, content: Content, rank: int) -> None:
    figure = FIGURE_OF[rank]
    if rank == Rank.S or state.figures[figure].place != NONE:
        summon(state, content, content.swarm_figures)
    else:
        reveal_raider(state, content, rank)
        _enter(state, content, figure, _start(state, content, figure))


def damage_raider(state: State, content: Content, figure: int) -> None:
    data, raider = raider_of(state, content, figure), state.raiders[RANK_OF[figure]]
    if data.power in (Power.HIVE, Power.HOP):
        if not state.battle.looted and raider.modules:
            lost = state.stream(Luck.OTHER).below(len(raider.modules))
            bury(state, content, raider.modules.take(lost))
        elif not state.battle.looted and raider.hornets:
            raider.hornets -= 1
        stays = len(raider.modules) + raider.hornets > 0
    else:
        stays = state.figures[figure].damage < data.values.shields
        state.figures[figure].damage += stays
    if stays:
        state.emit(events.RAIDER_HIT, NONE, raider.card)
    else:
        move_figure(state, content, figure, NONE)


def gain_sting(state: State, seat: Seat) -> None:
    state.players[seat].stings = min(MAX_STOCK, state.players[seat].stings + 1)
    state.emit(events.GAINS_STING, seat)


def take_carried(state: State, content: Content, seat: Seat, rank: int) -> None:
    raider = state.raiders[rank]
    if raider.hornets:
        raider.hornets -= 1
        gain_sting(state, seat)
        _note_loot(state, rank)
    elif seat == content.unity_seat:
        module = raider.modules[state.stream(Luck.OTHER).below(len(raider.modules))]
        if content.allows(MODULES, module, seat):
            _take_module(state, content, seat, rank, module)
    else:
        state.then(ByRaider(op=Op.TAKE_CARRIED, seat=seat, rank=rank))


def _note_loot(state: State, rank: int) -> None:
    if state.battle.rolled and state.figures[FIGURE_OF[rank]].place == state.region:
        state.battle.looted = True


def _take_module(state: State, content: Content, seat: Seat, rank: int, module: int) -> None:
    state.raiders[rank].modules.remove(module)
    _note_loot(state, rank)
    gain_module(state, content, seat, module)


@steps.offers(Op.TAKE_CARRIED)
def offer_carried(state: State, content: Content, frame: ByRaider) -> None:
    offer_modules(state, content, frame.seat, state.raiders[frame.rank].modules)


@steps.takes(Op.TAKE_CARRIED)
def loot(state: State, content: Content, frame: ByRaider, act: Act, module: int) -> None:
    _take_module(state, content, frame.seat, frame.rank, module)


def offer_figures(state: State, figures: int) -> None:
    """Class S figures that share a region are alike, so the first stands for all."""
    seen = 0
    for figure in each(figures):
        place = state.figures[figure].place
        if not has(seen, place):
            seen |= bit(place)
            state.offer(Act.RAIDER, figure)


def offer_ranks(state: State, figures: int) -> None:
    """Where class S figures all come together, the first stands for all."""
    for figure in each(figures):
        if RANK_OF[figure] != Rank.S or figure == first(figures):
            state.offer(Act.RAIDER, figure)


def raider_destinations(state: State, content: Content, figure: int, effect: Effect) -> int:
    place = state.figures[figure].place
    if effect.verb == Verb.LURE_RAIDER:
        return state.kinds[Kind.BASE] & ~occupied(state)
    near = within(state, content, bit(place), raider_of(state, content, figure).values.range)
    return near & state.open & room_for(state, figure) & ~bit(place)


def movable_raiders(state: State, content: Content, effect: Effect) -> int:
    figures = figures_in(state, EVERYWHERE)
    return sum(bit(f) for f in each(figures) if raider_destinations(state, content, f, effect))


def commandeerable(state: State, content: Content, seat: Seat, reach: int) -> int:
    player = state.players[seat]
    if player.figure != NONE or seat == content.unity_seat:
        return 0
    if not content.uses(Expansion.COMMANDEERING):
        return 0
    return figures_in(state, within(state, content, player.regions, reach))


@steps.offers(Op.PICK_RAIDER, Op.COMMANDEER)
def offer_listed_raiders(state: State, content: Content, frame: Frame) -> None:
    offer_figures(state, frame.among & figures_in(state, EVERYWHERE))


@steps.takes(Op.COMMANDEER)
def commandeer(state: State, content: Content, frame: Frame, act: Act, figure: int) -> None:
    seat, data, rank = frame.seat, raider_of(state, content, figure), RANK_OF[figure]
    player = state.players[seat]
    move_figure(state, content, figure, CONTROLLED)
    player.figure, player.power = figure, data.power
    player.hulls[Hull.RAIDER] = data.values
    player.hulls[Hull.RAIDER].keywords = bit(Keyword.VOYAGE)
    put_ship(player, COMMANDEERED, BAY)
    player.shield_damage[COMMANDEERED] = state.figures[figure].damage
    state.figures[figure].damage = 0
    state.emit(events.COMMANDEERS, seat, state.raiders[rank].card)
    free_captives(state, rank, seat, MAX_STOCK)


def release(state: State, content: Content, seat: Seat) -> None:
    player = state.players[seat]
    figure, carrier = player.figure, player.power in (Power.HIVE, Power.HOP)
    if figure == NONE:
        return
    state.emit(events.RELEASES, seat, state.raiders[RANK_OF[figure]].card)
    put_ship(player, COMMANDEERED, GONE)
    player.figure, player.power = NONE, Power.NONE
    zero(player.hulls[Hull.RAIDER])
    state.figures[figure].place = NONE
    _unload(state, content, figure)
    home = _start(state, content, figure) if carrier else _nebula_start(state, figure, False)
    _enter(state, content, figure, home)
