"""Drawing, holding and discarding tactics and exotech cards."""

from meeplegym.envs.andromedas_edge import events
from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.names import MAX_HAND, Perk, Resource
from meeplegym.envs.andromedas_edge.rules.registry import steps
from meeplegym.envs.andromedas_edge.state import Counted, Frame, Luck, Op, Player, State
from meeplegym.envs.core.bits import bit
from meeplegym.envs.core.chance import Stream
from meeplegym.envs.core.events import EventKind
from meeplegym.envs.core.piles import Pile
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.seats import Seat


def hand_limit(player: Player, content: Content) -> int:
    return content.resource_limits[Resource.CARD] + player.perks[Perk.HAND_LIMIT]


def hold(state: State, content: Content, seat: Seat, card: int) -> None:
    player = state.players[seat]
    if player.hand.full:
        put_away(state, content, card)
    elif seat == content.unity_seat:
        player.hand.push(card)
        if len(player.hand) > hand_limit(player, content):
            discard(state, content, seat, player.hand[0], events.UNITY_OVER_LIMIT)
    else:
        player.hand.insert_sorted(card)
        player.timings |= bit(content.tactics[card].timing)


def note_timings(state: State, content: Content, seat: Seat) -> None:
    player, timings = state.players[seat], 0
    for card in player.hand:
        timings |= bit(content.tactics[card].timing)
    player.timings = 0 if seat == content.unity_seat else timings


def let_go(state: State, content: Content, seat: Seat, card: int) -> None:
    state.players[seat].hand.remove(card)
    note_timings(state, content, seat)


def put_away(state: State, content: Content, card: int) -> None:
    if content.tactics[card].exotech:
        state.exotech_discards.push(card)
    else:
        state.tactics_discards.push(card)


def discard(
    state: State, content: Content, seat: Seat, card: int, told: EventKind = events.DISCARDS
) -> None:
    let_go(state, content, seat, card)
    put_away(state, content, card)
    state.emit(told, seat, card)


def _top_card(deck: Pile[int], discards: Pile[int], luck: Stream) -> int:
    if not deck:
        deck.shuffle_in(discards, luck)
    return deck.pop() if deck else NONE


def draw(state: State, content: Content, seat: Seat, cards: int, exotech: bool = False) -> None:
    unity = seat == content.unity_seat
    for _ in range(min(cards, MAX_HAND - len(state.players[seat].hand))):
        card = NONE
        if exotech and not unity:
            card = _top_card(state.exotech_deck, state.exotech_discards, state.stream(Luck.EXOTECH))
        if card == NONE:
            card = _top_card(state.tactics_deck, state.tactics_discards, state.stream(Luck.TACTICS))
        if card != NONE:
            state.emit(events.DRAWS, seat, card, to=0 if unity else bit(seat))
            hold(state, content, seat, card)


def salvageable(content: Content, card: int) -> bool:
    """A card that takes from the discards does not find itself there."""
    return not content.tactics[card].salvages


def salvage(state: State, content: Content, seat: Seat) -> None:
    discards = state.tactics_discards
    skipped = state.stream(Luck.OTHER).below(sum(salvageable(content, card) for card in discards))
    for index, card in enumerate(discards):
        skipped -= salvageable(content, card)
        if skipped < 0:
            state.emit(events.SALVAGES, seat, card)
            hold(state, content, seat, discards.take(index))
            return


@steps.offers(Op.REDRAW)
def offer_redraw(state: State, content: Content, frame: Counted) -> None:
    state.offer(Act.PASS)
    if frame.count < content.effects[frame.node].amount:
        state.offer_each(Act.CARD, state.players[frame.seat].hand)


@steps.takes(Op.REDRAW)
def redraw(state: State, content: Content, frame: Counted, act: Act, card: int) -> None:
    if act == Act.PASS:
        draw(state, content, frame.seat, frame.count + content.effects[frame.node].most)
    else:
        discard(state, content, frame.seat, card)
        frame.count += 1
        state.then(frame)


@steps.offers(Op.TRADE_CARD)
def offer_trade(state: State, content: Content, frame: Frame) -> None:
    for card in state.players[frame.seat].hand:
        if content.tactics[card].timing == content.effects[frame.node].timing:
            state.offer(Act.CARD, card)


@steps.takes(Op.TRADE_CARD)
def trade(state: State, content: Content, frame: Frame, act: Act, card: int) -> None:
    discard(state, content, frame.seat, card)
    state.run(frame.seat, content.effects[frame.node].then, frame.region, frame.ship, frame.subject)
