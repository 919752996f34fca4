"""Gaining and losing resources and victory points."""

from meeplegym.envs.andromedas_edge import events
from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.goods import count, kinds
from meeplegym.envs.andromedas_edge.names import (
    EVERY_RESOURCE,
    MAX_SCORE,
    MAX_STOCK,
    STOCKED,
    Resource,
)
from meeplegym.envs.andromedas_edge.rules.hands import (
    discard,
    draw,
    hand_limit,
    hold,
    let_go,
    offer_hand,
)
from meeplegym.envs.andromedas_edge.rules.registry import steps
from meeplegym.envs.andromedas_edge.state import Frame, Op, State
from meeplegym.envs.core.bits import bit, clamp, each, has


def score(state: State, content: Content, seat: int, vp: int) -> None:
    if not vp:
        return
    player = state.players[seat]
    player.vp = clamp(player.vp + vp, 0, MAX_SCORE)
    state.emit(events.SCORES, seat, vp, player.vp)
    if player.vp >= content.terminus and not state.ending:
        state.last_turn = state.turn + content.seats
        state.emit(events.TERMINUS, seat)


def gain(state: State, content: Content, seat: int, resource: int, amount: int = 1) -> None:
    if resource == Resource.CARD:
        draw(state, content, seat, amount)
    elif amount and seat != content.unity_seat:
        if resource == Resource.ANY:
            state.then(Op.GAIN, seat, amount, EVERY_RESOURCE)
        else:
            stock = state.players[seat].stock
            stock[resource] = min(MAX_STOCK, stock[resource] + amount)
            state.emit(events.GAINS, seat, amount, resource)


def gain_goods(state: State, content: Content, seat: int, goods: int) -> None:
    for resource in each(kinds(goods)):
        gain(state, content, seat, resource, count(goods, resource))


def spend(state: State, seat: int, resource: int, amount: int = 1) -> None:
    state.players[seat].stock[resource] -= amount
    state.emit(events.SPENDS, seat, amount, resource)


def offer_held(state: State, seat: int, resources: int) -> None:
    for resource in range(STOCKED):
        if has(resources, resource) and state.players[seat].stock[resource]:
            state.offer(Act.RESOURCE, resource)
    if has(resources, Resource.CARD):
        offer_hand(state, seat)


def give_up(state: State, content: Content, seat: int, act: Act, item: int) -> None:
    if act == Act.CARD:
        discard(state, content, seat, item)
    else:
        spend(state, seat, item)


def count_down(state: State, frame: Frame) -> None:
    """Put a question again until its count is used up."""
    frame.item -= 1
    if frame.item > 0:
        state.again(frame)


@steps.offers(Op.GAIN)
def offer_gain(state: State, content: Content, frame: Frame) -> None:
    state.offer_all(Act.RESOURCE, frame.among)


@steps.takes(Op.GAIN)
def take_gain(state: State, content: Content, frame: Frame, act: Act, resource: int) -> None:
    gain(state, content, frame.seat, resource)
    count_down(state, frame)


@steps.offers(Op.LOSE, Op.GIFT)
def offer_loss(state: State, content: Content, frame: Frame) -> None:
    if frame.seat != content.unity_seat:
        offer_held(state, frame.seat, frame.among)


@steps.takes(Op.LOSE)
def lose(state: State, content: Content, frame: Frame, act: Act, item: int) -> None:
    give_up(state, content, frame.seat, act, item)
    count_down(state, frame)


@steps.offers(Op.TRIBUTE)
def offer_tribute(state: State, content: Content, frame: Frame) -> None:
    if frame.seat != content.unity_seat:
        state.offer(Act.PASS)
        offer_hand(state, frame.seat)


@steps.does(Op.TRIBUTE)
def tribute_from_supply(state: State, content: Content, frame: Frame) -> None:
    draw(state, content, frame.subject, 1)


@steps.takes(Op.GIFT, Op.TRIBUTE)
def hand_over(state: State, content: Content, frame: Frame, act: Act, item: int) -> None:
    giver, receiver = frame.seat, frame.subject
    if act == Act.PASS:
        score(state, content, giver, -frame.item)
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
        state.then(Op.LOSE, frame.seat, excess, bit(Resource.CARD))
