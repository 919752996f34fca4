"""Paying a price from the stock, the hand and abandoned moons.

The resource that a price names is spent before a credit, unless the payer could also use cards or
nanocarbon as credits and so has a real choice. `wild` says that nanocarbon stands in for credits.
"""

from collections.abc import Iterator

from meeplegym.envs.andromedas_edge import events
from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.content import Content, MoonData
from meeplegym.envs.andromedas_edge.goods import DISCOUNT, count, kinds, total, unit
from meeplegym.envs.andromedas_edge.names import EVERY_RESOURCE, STOCKED, Perk, Resource
from meeplegym.envs.andromedas_edge.rules.hands import offer_hand
from meeplegym.envs.andromedas_edge.rules.registry import steps
from meeplegym.envs.andromedas_edge.rules.resources import (
    gain_goods,
    give_up,
    offer_held,
    score,
    spend,
)
from meeplegym.envs.andromedas_edge.state import Frame, Op, Player, State
from meeplegym.envs.core.bits import bit, each
from meeplegym.envs.core.intrinsics import lowest_bit

_CREDIT_BUYS = (Resource.TITANIUM, Resource.ICE, Resource.NANOCARBON, Resource.CREDIT)


def holdings(player: Player) -> int:
    stocked = sum(player.stock[resource] * unit(resource) for resource in range(STOCKED))
    return stocked + len(player.hand) * unit(Resource.CARD)


def _lack(held: int, price: int, resource: int) -> int:
    return max(0, count(price, resource) - count(held, resource))


def _spare(held: int, price: int, resource: int) -> int:
    return max(0, count(held, resource) - count(price, resource))


def _shortfall(player: Player, held: int, price: int, wild: bool) -> int:
    """How many units of a price some goods cannot cover."""
    stand_ins = _spare(held, price, Resource.CREDIT)
    if wild:
        stand_ins += _spare(held, price, Resource.NANOCARBON)
    if player.perks[Perk.CARDS_AS_CREDITS]:
        stand_ins += _spare(held, price, Resource.CARD)
    named = max(0, sum(_lack(held, price, resource) for resource in _CREDIT_BUYS) - stand_ins)
    named += _lack(held, price, Resource.ENERGY) + _lack(held, price, Resource.CARD)
    return max(named, total(price) - total(held)) - count(price, DISCOUNT)


def _faces(moon: MoonData) -> Iterator[int]:
    """The goods that abandoning a moon can yield."""
    left = kinds(moon.goods) if moon.choice else 1
    for resource in each(left):
        yield unit(resource) if moon.choice else moon.goods


def _moons_cover(
    player: Player, content: Content, held: int, price: int, wild: bool, moons: int
) -> bool:
    """Whether some goods and a set of places in the moon area cover a price."""
    if not moons:
        return _shortfall(player, held, price, wild) <= 0
    moon, rest = content.moons[player.moons[lowest_bit(moons)]], moons & moons - 1
    return any(_moons_cover(player, content, held + f, price, wild, rest) for f in _faces(moon))


def can_pay(
    state: State, content: Content, seat: int, price: int, extra: int = 0, wild: bool = False
) -> bool:
    player = state.players[seat]
    held = holdings(player) + extra
    if _shortfall(player, held, price, wild) <= 0 or seat == content.unity_seat:
        return True
    if not player.moons or not state.acts_freely(seat):
        return False
    return _moons_cover(player, content, held, price, wild, bit(len(player.moons)) - 1)


def discounted(price: int, units: int) -> int:
    return price + min(units, total(price)) * unit(DISCOUNT)


def _has_stand_ins(player: Player, price: int, wild: bool) -> bool:
    """Whether spare cards or nanocarbon could pay for part of a price that can be met."""
    cards = player.perks[Perk.CARDS_AS_CREDITS] > 0
    if not wild and not cards:
        return False
    held = holdings(player)
    spare = wild * _spare(held, price, Resource.NANOCARBON)
    spare += cards * _spare(held, price, Resource.CARD)
    return spare > 0 and _shortfall(player, held, price, wild) <= 0


def pay(state: State, content: Content, seat: int, price: int, wild: bool = False) -> None:
    if seat == content.unity_seat:
        return
    if count(price, DISCOUNT):
        state.then(Op.DISCOUNT, seat, wild, price)
        return
    player = state.players[seat]
    chooses = _has_stand_ins(player, price, wild)
    for resource in range(STOCKED):
        amount = min(player.stock[resource], count(price, resource))
        if amount and not (chooses and resource in _CREDIT_BUYS):
            spend(state, seat, resource, amount)
            price -= amount * unit(resource)
    if price:
        state.then(Op.PAY, seat, wild, price)


@steps.offers(Op.DISCOUNT)
def offer_discount(state: State, content: Content, frame: Frame) -> None:
    for resource in each(kinds(frame.among)):
        rest = frame.among - unit(resource) - unit(DISCOUNT)
        if can_pay(state, content, frame.seat, rest, wild=frame.item != 0):
            state.offer(Act.RESOURCE, resource)


@steps.takes(Op.DISCOUNT)
def waive(state: State, content: Content, frame: Frame, act: Act, resource: int) -> None:
    pay(state, content, frame.seat, frame.among - unit(resource) - unit(DISCOUNT), frame.item != 0)


@steps.does(Op.DISCOUNT)
def waive_any(state: State, content: Content, frame: Frame) -> None:
    if count(frame.among, Resource.ANY):
        waive(state, content, frame, Act.RESOURCE, Resource.ANY)


def next_unit(price: int) -> int:
    return lowest_bit(kinds(price) | bit(Resource.ANY))


def _helpful_face(state: State, content: Content, frame: Frame, place: int) -> int:
    """What a moon must yield to bring a payment closer and leave it possible, or 0."""
    player, price, wild = state.players[frame.seat], frame.among, frame.item != 0
    held, others = holdings(player), bit(len(player.moons)) - 1 - bit(place)
    for face in _faces(content.moons[player.moons[place]]):
        closer = _shortfall(player, held + face, price, wild) < _shortfall(
            player, held, price, wild
        )
        if closer and _moons_cover(player, content, held + face, price, wild, others):
            return face
    return 0


@steps.offers(Op.PAY)
def offer_payment(state: State, content: Content, frame: Frame) -> None:
    player, price, wild = state.players[frame.seat], frame.among, frame.item != 0
    held, due = holdings(player), next_unit(price)
    if _shortfall(player, held, price, wild) > 0:
        for place, moon in enumerate(player.moons):
            if _helpful_face(state, content, frame, place):
                state.offer(Act.MOON, moon)
    elif due == Resource.ANY:
        offer_held(state, frame.seat, EVERY_RESOURCE)
    elif due == Resource.CARD:
        offer_hand(state, frame.seat)
    else:
        cards, rest = player.perks[Perk.CARDS_AS_CREDITS] > 0, price - unit(due)
        others = wild * bit(Resource.NANOCARBON) | cards * bit(Resource.CARD)
        for resource in each((bit(due) | bit(Resource.CREDIT) | others) & kinds(held)):
            if _shortfall(player, held - unit(resource), rest, wild) <= 0:
                offer_held(state, frame.seat, bit(resource))


@steps.takes(Op.PAY)
def pay_a_unit(state: State, content: Content, frame: Frame, act: Act, item: int) -> None:
    seat, price, wild = frame.seat, frame.among, frame.item != 0
    if act != Act.MOON:
        give_up(state, content, seat, act, item)
        pay(state, content, seat, price - unit(next_unit(price)), wild)
        return
    moons, moon = state.players[seat].moons, content.moons[item]
    gain_goods(state, content, seat, _helpful_face(state, content, frame, moons.find(item)))
    moons.remove(item)
    state.moon_discards[item] += 1
    state.emit(events.LOSES_MOON, seat, item)
    score(state, content, seat, moon.vp)
    pay(state, content, seat, price, wild)
    if moon.repairs:
        state.then(Op.REPAIR, seat, moon.repairs)


@steps.offers(Op.PAY_ONE_OF)
def offer_price(state: State, content: Content, frame: Frame) -> None:
    for resource in each(frame.among):
        if can_pay(state, content, frame.seat, unit(resource)):
            state.offer(Act.RESOURCE, resource)


@steps.takes(Op.PAY_ONE_OF)
def pay_chosen(state: State, content: Content, frame: Frame, act: Act, resource: int) -> None:
    pay(state, content, frame.seat, unit(resource))
