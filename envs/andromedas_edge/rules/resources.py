"""Gaining and losing resources and victory points."""

from meeplegym.envs.andromedas_edge import events
from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.goods import Goods, count, kinds
from meeplegym.envs.andromedas_edge.names import (
    EVERY_RESOURCE,
    MAX_SCORE,
    MAX_STOCK,
    RESOURCES,
    STOCKED,
    Resource,
    Why,
)
from meeplegym.envs.andromedas_edge.rules.hands import discard, draw, hand_limit, hold, let_go
from meeplegym.envs.andromedas_edge.rules.registry import offer_among, steps
from meeplegym.envs.andromedas_edge.state import Counted, Frame, Op, State
from meeplegym.envs.core.bits import bit, clamp, each, has
from meeplegym.envs.core.seats import Seat


class Handover(Frame, stored_in="item subject"):
    op: Op = Op.GIFT
    vp: int = 0
    """What refusing costs."""
    receiver: Seat


def score(state: State, content: Content, seat: Seat, vp: int, why: Why = Why.SCRIPT) -> None:
    if not vp:
        return
    player = state.players[seat]
    player.vp = clamp(player.vp + vp, 0, MAX_SCORE)
    if vp > 0:
        state.emit(events.SCORES, seat, vp, player.vp, why)
    else:
        state.emit(events.LOSES_VP, seat, -vp, player.vp, why)
    if player.vp >= content.terminus and not state.ending:
        state.last_turn = state.turn + content.seats
        state.emit(events.TERMINUS, seat)


def gain(state: State, content: Content, seat: Seat, resource: int, amount: int = 1) -> None:
    if resource == Resource.CARD:
        draw(state, content, seat, amount)
    elif amount and seat != content.unity_seat:
        if resource == Resource.ANY:
            state.then(Counted(op=Op.GAIN, seat=seat, count=amount, among=EVERY_RESOURCE))
        else:
            stock = state.players[seat].stock
            stock[resource] = min(MAX_STOCK, stock[resource] + amount)
            state.emit(events.GAINS, seat, amount, resource + RESOURCES * (amount != 1))


def gain_goods(state: State, content: Content, seat: Seat, goods: Goods) -> None:
    for resource in each(kinds(goods)):
        gain(state, content, seat, resource, count(goods, resource))


def spend(state: State, seat: Seat, resource: int, amount: int = 1) -> None:
    state.players[seat].stock[resource] -= amount
    state.emit(events.SPENDS, seat, amount, resource + RESOURCES * (amount != 1))


def offer_held(state: State, seat: Seat, resources: int) -> None:
    for resource in range(STOCKED):
        if has(resources, resource) and state.players[seat].stock[resource]:
            state.offer(Act.RESOURCE, resource)
    if has(resources, Resource.CARD):
        state.offer_each(Act.CARD, state.players[seat].hand)


def give_up(state: State, content: Content, seat: Seat, act: Act, item: int) -> None:
    if act == Act.CARD:
        discard(state, content, seat, item)
    else:
        spend(state, seat, item)


offer_among(Act.RESOURCE, Op.GAIN)


@steps.takes(Op.GAIN)
def take_gain(state: State, content: Content, frame: Counted, act: Act, resource: int) -> None:
    gain(state, content, frame.seat, resource)
    state.count_down(frame)


@steps.offers(Op.LOSE, Op.GIFT)
def offer_loss(state: State, content: Content, frame: Frame) -> None:
    if frame.seat != content.unity_seat:
        offer_held(state, frame.seat, frame.among)


@steps.takes(Op.LOSE)
def lose(state: State, content: Content, frame: Counted, act: Act, item: int) -> None:
    give_up(state, content, frame.seat, act, item)
    state.count_down(frame)


@steps.offers(Op.TRIBUTE)
def offer_tribute(state: State, content: Content, frame: Frame) -> None:
    if frame.seat != content.unity_seat:
        state.offer(Act.PASS)
        state.offer_each(Act.CARD, state.players[frame.seat].hand)


@steps.does(Op.TRIBUTE)
def tribute_from_supply(state: State, content: Content, frame: Handover) -> None:
    draw(state, content, frame.receiver, 1)


@steps.takes(Op.GIFT, Op.TRIBUTE)
def hand_over(state: State, content: Content, frame: Handover, act: Act, item: int) -> None:
    giver, receiver = frame.seat, frame.receiver
    if act == Act.PASS:
        score(state, content, giver, -frame.vp, Why.TRIBUTE)
    elif act == Act.CARD:
        let_go(state, content, giver, item)
        state.emit(events.GIVES_CARD, giver, receiver, item, to=bit(giver) | bit(receiver))
        hold(state, content, receiver, item)
    else:
        spend(state, giver, item)
        gain(state, content, receiver, item)


@steps.does(Op.LIMITS)
def discard_to_limits(state: State, content: Content, frame: Frame) -> None:
    player = state.players[frame.seat]
    for resource in range(STOCKED):
        excess = player.stock[resource] - content.resource_limits[resource]
        if excess > 0:
            spend(state, frame.seat, resource, excess)
    excess = len(player.hand) - hand_limit(player, content)
    if excess > 0:
        state.then(Counted(op=Op.LOSE, seat=frame.seat, count=excess, among=bit(Resource.CARD)))
