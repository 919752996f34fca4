"""Developing planets, and development cards."""

from meeplegym.envs.andromedas_edge import events
from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.content import Content, PlanetData
from meeplegym.envs.andromedas_edge.goods import NOTHING, Goods
from meeplegym.envs.andromedas_edge.names import (
    COMMANDEERED,
    GONE,
    TRANSPORTS,
    Kind,
    Perk,
    Power,
    Trigger,
    Why,
)
from meeplegym.envs.andromedas_edge.rules.movement import put_ship
from meeplegym.envs.andromedas_edge.rules.payment import can_pay, discounted, pay
from meeplegym.envs.andromedas_edge.rules.perks import fire
from meeplegym.envs.andromedas_edge.rules.raiders import discount_by_smugglers, raider_of
from meeplegym.envs.andromedas_edge.rules.registry import steps
from meeplegym.envs.andromedas_edge.rules.resources import gain, score
from meeplegym.envs.andromedas_edge.rules.tracks import Step
from meeplegym.envs.andromedas_edge.state import Counted, Frame, Op, Player, State
from meeplegym.envs.andromedas_edge.tables import DEVELOPMENTS
from meeplegym.envs.core.bits import bit, each, first, has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.seats import Seat


def planet_at(state: State, content: Content, region: int) -> PlanetData:
    return content.planets[state.regions[region].tile]


def of_type(state: State, content: Content, planets: int, tracks: int) -> int:
    """How many of some planets are of some types."""
    return sum(has(tracks, planet_at(state, content, region).track) for region in each(planets))


def development_price(state: State, content: Content, seat: Seat, region: int) -> Goods:
    discount, player = 0, state.players[seat]
    if has(state.powers, Power.SMUGGLED_COMPONENTS):
        discount += discount_by_smugglers(state, content)
    if player.power == Power.SMUGGLED_COMPONENTS and has(player.afloat, COMMANDEERED):
        discount += raider_of(state, content, player.figure).amount
    return discounted(planet_at(state, content, region).price, discount)


def is_developable(state: State, content: Content, region: int) -> bool:
    if not has(state.kinds[Kind.PLANET] & ~state.developed & ~state.blighted, region):
        return False
    track = planet_at(state, content, region).track
    return of_type(state, content, state.developed, bit(track)) < content.developments_per_type


def development_sites(
    state: State,
    content: Content,
    seat: Seat,
    recruits: int = 0,
    owed: Goods = NOTHING,
    extra: Goods = NOTHING,
) -> int:
    """Where a develop action can be spent, on a new development or an inert one."""
    player = state.players[seat]
    sites = sum(bit(region) for region in each(state.inert) if state.regions[region].owner == seat)
    fleet = player.fleet & ~bit(COMMANDEERED)
    if fleet.bit_count() < 2:
        return sites
    wild = player.perks[Perk.WILD_NANOCARBON] > 0
    for region in each(player.regions & state.kinds[Kind.PLANET] & ~state.developed):
        if (
            player.at[region] & TRANSPORTS
            and planet_at(state, content, region).leaders <= player.leaders + recruits
            and is_developable(state, content, region)
        ):
            price = development_price(state, content, seat, region) + owed
            sites |= can_pay(state, content, seat, price, extra, wild) * bit(region)
    return sites


def development_vp(state: State, content: Content, region: int) -> int:
    around = content.neighbours[region] | bit(region)
    leaders = sum(sum(state.regions[near].leaders) for near in each(around))
    settled = (around & state.developed & ~state.inert) | bit(region)
    leaders += sum(planet_at(state, content, near).leaders for near in each(settled))
    return min(content.most_development_vp, leaders)


@steps.offers(Op.DEVELOP)
def offer_planets(state: State, content: Content, frame: Frame) -> None:
    state.offer_all(Act.REGION, development_sites(state, content, frame.seat))


@steps.takes(Op.DEVELOP)
def develop(state: State, content: Content, frame: Frame, act: Act, region: int) -> None:
    seat, player = frame.seat, state.players[frame.seat]
    player.developments |= bit(region)
    state.emit(events.DEVELOPS, seat, region)
    if has(state.inert, region):
        state.inert &= ~bit(region)
        return
    planet, wild = planet_at(state, content, region), player.perks[Perk.WILD_NANOCARBON] > 0
    pay(state, content, seat, development_price(state, content, seat, region), wild)
    player.leaders -= planet.leaders
    player.leaders_spent += planet.leaders
    put_ship(player, first(player.at[region] & TRANSPORTS), GONE)
    state.developed |= bit(region)
    state.regions[region].owner = seat
    score(state, content, seat, development_vp(state, content, region), Why.NEW_DEVELOPMENT)
    state.then(Frame(op=Op.DEVELOPMENT_CARD, seat=seat, region=region))
    state.then(Step(seat=seat, track=planet.track))
    fire(state, content, seat, Trigger.DEVELOPMENT, region)
    if seat == content.unity_seat:
        score(state, content, seat, content.unity.development_vp, Why.UNITY_DEVELOPMENT)


@steps.offers(Op.DEVELOPMENT_CARD)
def offer_development_cards(state: State, content: Content, frame: Frame) -> None:
    seat, track = frame.seat, planet_at(state, content, frame.region).track
    for card, data in enumerate(content.developments):
        if data.track != track or (seat == content.unity_seat and not data.original):
            continue
        taken = sum(state.regions[region].card == card for region in each(state.developed))
        if taken < data.supply and content.allows(DEVELOPMENTS, card, seat):
            state.offer(Act.DEVELOPMENT, card)
            state.note_offered(DEVELOPMENTS, card, seat)


@steps.takes(Op.DEVELOPMENT_CARD)
def take_card(state: State, content: Content, frame: Frame, act: Act, card: int) -> None:
    state.regions[frame.region].card = card
    state.emit(events.TAKES_DEVELOPMENT, frame.seat, card)


def with_cards(state: State, player: Player, spent: bool) -> int:
    """A player's developments whose cards are face down, or those whose cards are face up."""
    return sum(
        bit(region)
        for region in each(player.developments)
        if state.regions[region].card != NONE and state.regions[region].spent == spent
    )


def turn_card(state: State, seat: Seat, card: int, spent: bool) -> None:
    for region in each(with_cards(state, state.players[seat], not spent)):
        if state.regions[region].card == card:
            state.regions[region].spent = spent
            return


@steps.offers(Op.READY)
def offer_spent_cards(state: State, content: Content, frame: Frame) -> None:
    for region in each(with_cards(state, state.players[frame.seat], True)):
        state.offer(Act.DEVELOPMENT, state.regions[region].card)


@steps.takes(Op.READY)
def ready(state: State, content: Content, frame: Frame, act: Act, card: int) -> None:
    turn_card(state, frame.seat, card, False)
    state.emit(events.READIES, frame.seat, card)


@steps.offers(Op.DISABLE)
def offer_developments(state: State, content: Content, frame: Frame) -> None:
    state.offer_all(Act.REGION, state.players[frame.seat].developments)


@steps.takes(Op.DISABLE)
def disable(state: State, content: Content, frame: Frame, act: Act, region: int) -> None:
    state.players[frame.seat].developments &= ~bit(region)
    state.inert |= bit(region)
    state.emit(events.MADE_INERT, frame.seat, region)


@steps.offers(Op.BLIGHT)
def offer_undeveloped(state: State, content: Content, frame: Frame) -> None:
    state.offer_all(Act.REGION, state.kinds[Kind.PLANET] & ~state.developed & ~state.blighted)


@steps.takes(Op.BLIGHT)
def blight(state: State, content: Content, frame: Counted, act: Act, region: int) -> None:
    state.blighted |= bit(region)
    state.emit(events.BLIGHTS, frame.seat, region)
    state.count_down(frame)


def can_place_hab(state: State, content: Content, seat: Seat, region: int) -> bool:
    if region == NONE or state.regions[region].kind != Kind.PLANET:
        return False
    bare = not any(has(state.players[other].habs, region) for other in content.each_seat())
    return bare and state.players[seat].habs.bit_count() < content.habs


def place_hab(state: State, content: Content, seat: Seat, region: int) -> None:
    state.players[seat].habs |= bit(region)
    state.emit(events.PLACES_HAB, seat, region)
    gain(state, content, seat, planet_at(state, content, region).resource)
