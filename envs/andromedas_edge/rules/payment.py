"""Paying a price from the stock, the hand and abandoned moons.

The resource that a price names is spent before a credit, unless the payer could also use cards or
nanocarbon as credits and so has a real choice. `wild` says that nanocarbon stands in for credits.
"""

from collections.abc import Iterator

from meeplegym.envs.andromedas_edge import events
from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.content import Content, MoonData
from meeplegym.envs.andromedas_edge.goods import DISCOUNT, NOTHING, Goods, count, kinds, total, unit
from meeplegym.envs.andromedas_edge.names import EVERY_RESOURCE, STOCKED, Perk, Resource, Why
from meeplegym.envs.andromedas_edge.rules.moons import lose_moon
from meeplegym.envs.andromedas_edge.rules.registry import steps
from meeplegym.envs.andromedas_edge.rules.resources import (
    gain_goods,
    give_up,
    offer_held,
    score,
    spend,
)
from meeplegym.envs.andromedas_edge.state import Counted, Frame, Op, Player, State
from meeplegym.envs.core.bits import Bits, bit, each, first, without
from meeplegym.envs.core.seats import Seat

_CREDIT_BUYS = (Resource.TITANIUM, Resource.ICE, Resource.NANOCARBON, Resource.CREDIT)


class Payment(Frame, stored_in="item among"):
    op: Op = Op.PAY
    wild: bool
    price: Goods


def holdings(player: Player) -> Goods:
    stocked = sum(unit(resource, player.stock[resource]) for resource in range(STOCKED))
    return Goods(stocked) + unit(Resource.CARD, len(player.hand))


def _lack(held: Goods, price: Goods, resource: int) -> int:
    return max(0, count(price, resource) - count(held, resource))


def _spare(held: Goods, price: Goods, resource: int) -> int:
    return max(0, count(held, resource) - count(price, resource))


def _shortfall(player: Player, held: Goods, price: Goods, wild: bool) -> int:
    """How many units of a price some goods cannot cover."""
    stand_ins = _spare(held, price, Resource.CREDIT)
    if wild:
        stand_ins += _spare(held, price, Resource.NANOCARBON)
    if player.perks[Perk.CARDS_AS_CREDITS]:
        stand_ins += _spare(held, price, Resource.CARD)
    named = max(0, sum(_lack(held, price, resource) for resource in _CREDIT_BUYS) - stand_ins)
    named += _lack(held, price, Resource.ENERGY) + _lack(held, price, Resource.CARD)
    return max(named, total(price) - total(held)) - count(price, DISCOUNT)


def _faces(moon: MoonData) -> Iterator[Goods]:
    """The goods that abandoning a moon can yield."""
    left = kinds(moon.goods) if moon.choice else 1
    for resource in each(left):
        yield unit(resource) if moon.choice else moon.goods


def _moons_cover(
    player: Player, content: Content, held: Goods, price: Goods, wild: bool, moons: int
) -> bool:
    """Whether some goods and a set of places in the moon area cover a price."""
    if not moons:
        return _shortfall(player, held, price, wild) <= 0
    moon, rest = content.moons[player.moons[first(moons)]], without(moons, first(moons))
    return any(_moons_cover(player, content, held + f, price, wild, rest) for f in _faces(moon))


def can_pay(
    state: State,
    content: Content,
    seat: Seat,
    price: Goods,
    extra: Goods = NOTHING,
    wild: bool = False,
) -> bool:
    player = state.players[seat]
    held = holdings(player) + extra
    if _shortfall(player, held, price, wild) <= 0 or seat == content.unity_seat:
        return True
    if not player.moons or not state.acts_freely(seat):
        return False
    return _moons_cover(player, content, held, price, wild, Bits.below(len(player.moons)))


def discounted(price: Goods, units: int) -> Goods:
    return price + unit(DISCOUNT, min(units, total(price)))


def _has_stand_ins(player: Player, price: Goods, wild: bool) -> bool:
    """Whether spare cards or nanocarbon could pay for part of a price that can be met."""
    cards = player.perks[Perk.CARDS_AS_CREDITS] > 0
    if not wild and not cards:
        return False
    held = holdings(player)
    spare = wild * _spare(held, price, Resource.NANOCARBON)
    spare += cards * _spare(held, price, Resource.CARD)
    return spare > 0 and _shortfall(player, held, price, wild) <= 0


def pay(state: State, content: Content, seat: Seat, price: Goods, wild: bool = False) -> None:
    if seat == content.unity_seat:
        return
    if count(price, DISCOUNT):
        state.then(Payment(op=Op.DISCOUNT, seat=seat, wild=wild, price=price))
        return
    player = state.players[seat]
    chooses = _has_stand_ins(player, price, wild)
    for resource in range(STOCKED):
        amount = min(player.stock[resource], count(price, resource))
        if amount and not (chooses and resource in _CREDIT_BUYS):
            spend(state, seat, resource, amount)
            price -= unit(resource, amount)
    if price:
        state.then(Payment(seat=seat, wild=wild, price=price))


@steps.offers(Op.DISCOUNT)
def offer_discount(state: State, content: Content, frame: Payment) -> None:
    for resource in each(kinds(frame.price)):
        rest = frame.price - unit(resource) - unit(DISCOUNT)
        if can_pay(state, content, frame.seat, rest, wild=frame.wild):
            state.offer(Act.RESOURCE, resource)


@steps.takes(Op.DISCOUNT)
def waive(state: State, content: Content, frame: Payment, act: Act, resource: int) -> None:
    pay(state, content, frame.seat, frame.price - unit(resource) - unit(DISCOUNT), frame.wild)


@steps.does(Op.DISCOUNT)
def waive_any(state: State, content: Content, frame: Payment) -> None:
    if count(frame.price, Resource.ANY):
        waive(state, content, frame, Act.RESOURCE, Resource.ANY)


def next_unit(price: Goods) -> int:
    return first(kinds(price) | bit(Resource.ANY))


def _helpful_face(state: State, content: Content, frame: Payment, place: int) -> Goods:
    """What a moon must yield to bring a payment closer and leave it possible, if anything."""
    player, price, wild = state.players[frame.seat], frame.price, frame.wild
    held, others = holdings(player), without(Bits.below(len(player.moons)), place)
    lacking = _shortfall(player, held, price, wild)
    for face in _faces(content.moons[player.moons[place]]):
        closer = _shortfall(player, held + face, price, wild) < lacking
        if closer and _moons_cover(player, content, held + face, price, wild, others):
            return face
    return NOTHING


@steps.offers(Op.PAY)
def offer_payment(state: State, content: Content, frame: Payment) -> None:
    player, price, wild = state.players[frame.seat], frame.price, frame.wild
    held, due = holdings(player), next_unit(price)
    if _shortfall(player, held, price, wild) > 0:
        for place, moon in enumerate(player.moons):
            if _helpful_face(state, content, frame, place):
                state.offer(Act.MOON, moon)
    elif due == Resource.ANY:
        offer_held(state, frame.seat, EVERY_RESOURCE)
    elif due == Resource.CARD:
        state.offer_each(Act.CARD, state.players[frame.seat].hand)
    else:
        cards, rest = player.perks[Perk.CARDS_AS_CREDITS] > 0, price - unit(due)
        others = wild * bit(Resource.NANOCARBON) | cards * bit(Resource.CARD)
        for resource in each((bit(due) | bit(Resource.CREDIT) | others) & kinds(held)):
            if _shortfall(player, held - unit(resource), rest, wild) <= 0:
                offer_held(state, frame.seat, bit(resource))


@steps.takes(Op.PAY)
def pay_a_unit(state: State, content: Content, frame: Payment, act: Act, item: int) -> None:
    seat, price, wild = frame.seat, frame.price, frame.wild
    if act != Act.MOON:
        give_up(state, content, seat, act, item)
        pay(state, content, seat, price - unit(next_unit(price)), wild)
        return
    moons, moon = state.players[seat].moons, content.moons[item]
    lose_moon(state, seat, item, events.ABANDONS_MOON)
    gain_goods(state, content, seat, _helpful_face(state, content, frame, moons.find(item)))
    moons.remove(item)
    score(state, content, seat, moon.vp, Why.MOON)
    pay(state, content, seat, price, wild)
    if moon.repairs:
        state.then(Counted(op=Op.REPAIR, seat=seat, count=moon.repairs))


@steps.offers(Op.PAY_ONE_OF)
def offer_price(state: State, content: Content, frame: Frame) -> None:
    for resource in each(frame.among):
        if can_pay(state, content, frame.seat, unit(resource)):
            state.offer(Act.RESOURCE, resource)


@steps.takes(Op.PAY_ONE_OF)
def pay_chosen(state: State, content: Content, frame: Frame, act: Act, resource: int) -> None:
    pay(state, content, frame.seat, unit(resource))
