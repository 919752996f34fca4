"""The event marker, new planets and the event deck."""

from meeplegym.envs.andromedas_edge import events
from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.board import TILE_SPACES
from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.names import (
    EVERY_TRACK,
    Kind,
    Perk,
    Timing,
    Trigger,
    Until,
    Why,
)
from meeplegym.envs.andromedas_edge.rules.moons import stack_moons
from meeplegym.envs.andromedas_edge.rules.perks import expire, fire, open_window
from meeplegym.envs.andromedas_edge.rules.raiders import call_raider
from meeplegym.envs.andromedas_edge.rules.registry import steps
from meeplegym.envs.andromedas_edge.rules.resources import score
from meeplegym.envs.andromedas_edge.rules.tracks import space_of
from meeplegym.envs.andromedas_edge.state import Counted, EventCard, Frame, Luck, Op, State
from meeplegym.envs.core.bits import bit, first, has
from meeplegym.envs.core.intrinsics import copy
from meeplegym.envs.core.limits import EVERYONE
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.seats import Seat


def lay_tile(state: State, region: int, kind: Kind, tile: int) -> None:
    state.regions[region].kind, state.regions[region].tile = kind, tile
    state.kinds[Kind.EMPTY] &= ~bit(region)
    state.kinds[kind] |= bit(region)
    state.open |= bit(region)


def draw_planet(state: State) -> int:
    planet = state.stream(Luck.MAP).member(state.planet_stack)
    state.planet_stack &= ~bit(planet)
    return planet


def lay_planet(state: State, content: Content, region: int, planet: int) -> None:
    lay_tile(state, region, Kind.PLANET, planet)
    stack_moons(state, region, content.planets[planet].track, content.planet_moons)


def advance_event(state: State, content: Content, places: int = 1) -> None:
    if state.event_due or state.ending:
        return
    trigger = content.event_steps[content.players - 1]
    state.event_marker = min(trigger, state.event_marker + places)
    state.emit(events.EVENT_MARKER, NONE, state.event_marker, trigger)
    if state.event_marker < trigger:
        return
    state.event_due = True
    empty = state.kinds[Kind.EMPTY] & TILE_SPACES
    if empty and state.planet_stack:
        region, planet = first(empty), draw_planet(state)
        lay_planet(state, content, region, planet)
        state.event_planet = state.newest_planet = region
        state.emit(events.NEW_PLANET, NONE, planet, region)


def rebuild_event_deck(state: State) -> None:
    if not state.event_deck:
        state.event_discards.shuffle(state.stream(Luck.EVENTS))
        while state.event_discards:
            state.event_deck.add().card = state.event_discards.pop()


def _discard_event(state: State) -> None:
    if state.event != NONE:
        state.event_discards.push(state.event)
        state.event = NONE
    rebuild_event_deck(state)


def reveal_event(state: State, content: Content) -> None:
    _discard_event(state)
    state.event, state.in_event, state.raider_targeting = state.event_deck.top.card, True, 0
    state.event_deck.drop()
    state.emit(events.EVENT, NONE, state.event)
    for seat in content.each_seat():
        expire(state.players[seat], content, bit(Until.NEXT_EVENT))
        state.players[seat].scored_track = content.events[state.event].track
    open_window(state, EVERYONE, Timing.EVENT_SCORING)
    state.then(Op.SCORE_EVENT, state.active)


@steps.offers(Op.RESCORE)
def offer_other_tracks(state: State, content: Content, frame: Frame) -> None:
    state.offer_all(Act.TRACK, EVERY_TRACK & ~bit(state.players[frame.seat].scored_track))


@steps.takes(Op.RESCORE)
def rescore(state: State, content: Content, frame: Frame, act: Act, track: int) -> None:
    state.players[frame.seat].scored_track = track


@steps.does(Op.SCORE_EVENT)
def resolve_event(state: State, content: Content, frame: Frame) -> None:
    event = content.events[state.event]
    for seat in state.in_turn_order(content):
        player = state.players[seat]
        value = space_of(player, content, player.scored_track).vp
        score(state, content, seat, max(0, value - player.broken), Why.EVENT)
    call_raider(state, content, event.rank)
    state.run(state.active, event.effect, state.event_planet)
    state.then(Op.END_EVENT, state.active)


@steps.does(Op.END_EVENT)
def end_event(state: State, content: Content, frame: Frame) -> None:
    state.in_event = state.event_due = False
    state.event_marker, state.event_planet = 0, NONE
    state.events_resolved += 1
    lasting = any(has(player.durations, Until.NEXT_EVENT) for player in state.players)
    if lasting or state.raider_targeting:
        rebuild_event_deck(state)
    else:
        _discard_event(state)
    for seat in state.in_turn_order(content):
        fire(state, content, seat, Trigger.EVENT)


def knows_event(state: State, seat: int, index: int) -> bool:
    foreseen = index == len(state.event_deck) - 1 and state.players[seat].perks[Perk.FORESIGHT] > 0
    return foreseen or has(state.event_deck[index].seen_by, seat)


def look_at_events(state: State, seat: Seat, op: Op, cards: int) -> None:
    """Others lose track of cards that may be rearranged."""
    deck = state.event_deck
    cards = min(cards, len(deck))
    for depth in range(cards):
        seen = deck[len(deck) - 1 - depth]
        seen.seen_by = bit(seat) | (seen.seen_by if cards == 1 else 0)
        state.emit(events.SEES_EVENT, seat, seen.card, to=bit(seat))
    if cards > 1:
        state.then(Counted(op=op, seat=seat, count=cards))


@steps.offers(Op.FORESEE, Op.ORDER_EVENTS)
def offer_seen_events(state: State, content: Content, frame: Counted) -> None:
    """The options count down from the top of the deck."""
    for depth in range(frame.count):
        state.offer(Act.OPTION, depth)


def _sink(state: State, depth: int, index: int) -> None:
    deck, moved = state.event_deck, EventCard()
    copy(moved, deck[len(deck) - 1 - depth])
    deck.delete(len(deck) - 1 - depth)
    deck.insert(index, moved)


@steps.takes(Op.FORESEE)
def put_under(state: State, content: Content, frame: Frame, act: Act, depth: int) -> None:
    _sink(state, depth, 0)


@steps.takes(Op.ORDER_EVENTS)
def put_last(state: State, content: Content, frame: Counted, act: Act, depth: int) -> None:
    _sink(state, depth, len(state.event_deck) - frame.count)
    state.count_down(frame)
