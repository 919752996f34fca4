"""Triggered abilities, and the windows for skills, counters, specials and ultimates."""

from meeplegym.envs.boss_battle import events
from meeplegym.envs.boss_battle.actions import Act
from meeplegym.envs.boss_battle.board import (
    BOSS,
    SEATS,
    Halves,
    Side,
    half_at,
    half_of,
    halves_of,
    lane_of,
    queue_of,
    side_of,
)
from meeplegym.envs.boss_battle.content import Content, moment
from meeplegym.envs.boss_battle.keywords import WITHOUT_A_WINDOW, Trigger
from meeplegym.envs.boss_battle.names import FACE_UP, Type
from meeplegym.envs.boss_battle.rules import costs, hands
from meeplegym.envs.boss_battle.rules.announcing import (
    Window,
    is_awaited,
    then_about,
    trigger_bumped,
)
from meeplegym.envs.boss_battle.rules.effects import begin_script
from meeplegym.envs.boss_battle.rules.queries import (
    applies,
    home_lane,
    is_whose,
    is_working,
    owners_of,
)
from meeplegym.envs.boss_battle.rules.registry import steps
from meeplegym.envs.boss_battle.rules.weakening import Settle, is_unsettled
from meeplegym.envs.boss_battle.state import MAX_WINDOW_DEPTH, Event, Frame, Op, Special, State
from meeplegym.envs.boss_battle.tables import CARDS
from meeplegym.envs.core.bits import each, first, several, without
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.seats import Seats, clockwise

MAX_TRIGGERED = 100
"""Abilities that can trigger in one round (BB-108)."""


def _moment_of(state: State, window: Window) -> int:
    return moment(window.trigger, state.phase, side_of(state.event_of(window).seat))


def _concerns(state: State, content: Content, window: Window, seat: int, card: int) -> bool:
    """Whether the event passes the filters of a card's ability."""
    ability = content.effects[content.cards[card].abilities[window.trigger]]
    event = state.event_of(window)
    return is_whose(ability.by, seat, event.seat) and (
        event.card == NONE or content.cards[event.card].is_kind(ability)
    )


def answer_with(
    state: State, content: Content, window: Window, seat: int, card: int, script: Frame
) -> None:
    """Make `script` the frame in which a card outside the queue answers a window's event."""
    script.seat, script.card, script.event = seat, card, window.event
    script.node, script.lane = content.cards[card].abilities[window.trigger], home_lane(seat)
    if seat == BOSS and window.trigger != Trigger.FREE_WINDOW:
        halves = state.event_of(window).halves
        if halves and not several(halves):
            script.lane = lane_of(first(halves))


@steps.does(Op.WINDOW)
def begin_window(state: State, content: Content, window: Window) -> None:
    """Triggered abilities come before the polls (BB-105)."""
    state.link_to_next_event(window)
    if state.is_crowded:
        return
    if state.watches & _moment_of(state, window):
        _trigger_side(state, content, window, Side.BOSS)
        _trigger_side(state, content, window, Side.HERO)
    if window.trigger in WITHOUT_A_WINDOW or window.depth > MAX_WINDOW_DEPTH:
        return
    boss_first = window.seat != BOSS or window.trigger == Trigger.FREE_WINDOW
    window.first, window.unpolled = Side.BOSS if boss_first else Side.HERO, Seats.below(SEATS)
    if state.has_scheduled:
        state.carry_on(Op.POLL, window)
    else:
        poll(state, content, window)


def _trigger_side(state: State, content: Content, window: Window, side: int) -> None:
    ability = Frame(op=Op.ABILITY, event=window.event, depth=window.depth)
    for seat in each(owners_of(halves_of(side))):
        if state.players[seat].watches & _moment_of(state, window):
            for special in state.players[seat].specials:
                if _triggers(state, content, window, seat, special.card):
                    answer_with(state, content, window, seat, special.card, ability)
                    state.then(ability)
    for place in each(state.watchers & queue_of(side)):
        queued, card = state.queue[place], state.queue[place].card
        # No minion is ever activated as a round starts (BB-109).
        is_awake = window.trigger == Trigger.ROUND_START and content.cards[card].type == Type.MINION
        if (is_awake or is_working(content, queued)) and _triggers(
            state, content, window, queued.owner, card
        ):
            ability.node = content.cards[card].abilities[window.trigger]
            then_about(state, place, ability)


def _triggers(state: State, content: Content, window: Window, seat: int, card: int) -> bool:
    return (
        content.cards[card].watches & _moment_of(state, window) != 0
        and not state.is_crowded
        and _concerns(state, content, window, seat, card)
    )


def _special(state: State, seat: int, card: int) -> Special:
    specials = state.players[seat].specials
    return specials[next(index for index, found in enumerate(specials) if found.card == card)]


@steps.does(Op.ABILITY)
def trigger_ability(state: State, content: Content, frame: Frame) -> None:
    ability = content.effects[frame.node]
    if state.triggered >= MAX_TRIGGERED or (
        frame.event and state.event_of(frame).op == Op.CANCELLED
    ):
        return
    if ability.verb == Trigger.WHEN_DESTROYED:
        if applies(state, content, ability, frame):
            _fire(state, content, frame)
        return
    if frame.serial:
        place = state.find(frame.serial)
        if place == NONE:
            return
        frame.lane, fired = lane_of(half_of(place)), state.queue[place].fired
    else:
        fired = _special(state, frame.seat, frame.card).fired
    if fired[ability.verb] < ability.limit and applies(state, content, ability, frame):
        fired[ability.verb] += 1
        _fire(state, content, frame)


def _fire(state: State, content: Content, frame: Frame) -> None:
    state.triggered += 1
    state.emit(events.TRIGGERS, frame.seat, frame.card)
    state.note_used(CARDS, frame.card, frame.seat)
    frame.node = content.effects[frame.node].do
    begin_script(state, content, frame)


# Polling (BB-102, BB-103)


@steps.does(Op.POLL)
def poll(state: State, content: Content, window: Window) -> None:
    """Ask the next seat that may have an answer. The heroes follow the boss in lane order."""
    if state.event_of(window).op == Op.CANCELLED:
        return
    now = _moment_of(state, window)
    for seat in clockwise(window.unpolled, BOSS if window.first == Side.BOSS else 0):
        window.unpolled = without(window.unpolled, seat)
        if state.players[seat].answers & now:
            state.carry_on(Op.REACT, window).seat = seat
            return


def _offer_if_playable(state: State, content: Content, window: Window, card: int) -> None:
    seat, data = window.seat, content.cards[card]
    if window.depth and data.type != Type.COUNTER:
        return
    if not content.allows(CARDS, card, seat) or not _concerns(state, content, window, seat, card):
        return
    if not costs.can_pay(state, content, seat, card):
        return
    script = Frame(op=Op.INSTANT)
    answer_with(state, content, window, seat, card, script)
    if applies(state, content, content.effects[script.node], script):
        state.offer(Act.CARD, card)
        state.note_offered(CARDS, card, seat)


@steps.offers(Op.REACT, silent=Act.PASS)
def offer_instants(state: State, content: Content, window: Window) -> None:
    player, now = state.players[window.seat], _moment_of(state, window)
    state.offer(Act.PASS)
    if player.instants < content.instants_per_round:
        for card in player.hand:
            if content.cards[card].answers & now:
                _offer_if_playable(state, content, window, card)
    for special in player.specials:
        data = content.cards[special.card]
        if data.answers & now and special.uses < data.uses:
            _offer_if_playable(state, content, window, special.card)


@steps.takes(Op.REACT)
def react(state: State, content: Content, window: Window, act: int, card: int) -> None:
    if act == Act.PASS:
        poll(state, content, window)
        return
    seat, data = window.seat, content.cards[card]
    player = state.players[seat]
    state.emit(events.PLAYS, seat, card)
    state.note_used(CARDS, card, seat)
    costs.charge(state, content, seat, card, window.depth)
    if data.type in FACE_UP:
        _special(state, seat, card).uses += 1
        player.answers = hands.answers_of(player, content)
    else:
        hands.take_from_hand(player, content, card)
        player.playing.push(card)
        player.instants += 1
    played = Event(op=Op.PAID, depth=window.depth + 1)
    answer_with(state, content, window, seat, card, played)
    played.halves = Halves.only(half_at(side_of(seat), played.lane))
    state.then(played)
    state.then(Frame(op=Op.END_INSTANT, seat=seat, card=card, depth=window.depth))
    state.carry_on(Op.POLL, window)


@steps.does(Op.PAID)
def announce_instant(state: State, content: Content, played: Frame) -> None:
    trigger_bumped(state, content, played.depth)
    if state.has_scheduled or is_awaited(state, Trigger.INSTANT_PLAYED, played.seat):
        state.then(Window(trigger=Trigger.INSTANT_PLAYED, seat=played.seat, depth=played.depth))
        state.carry_on(Op.INSTANT, played)
    else:
        resolve_instant(state, content, played)


@steps.does(Op.INSTANT)
def resolve_instant(state: State, content: Content, played: Frame) -> None:
    played.node = content.effects[played.node].do
    begin_script(state, content, played)


@steps.does(Op.END_INSTANT)
def end_instant(state: State, content: Content, frame: Frame) -> None:
    player = state.players[frame.seat]
    if content.cards[frame.card].type not in FACE_UP:
        player.discards.push(player.playing.pop())
    if is_unsettled(state, content):
        state.then(Settle(depth=frame.depth, done_at=frame.depth + 1))


@steps.does(Op.PLACED, Op.HAPPENED)
def close_event(state: State, content: Content, event: Frame) -> None:
    """These frames only tell their windows what has happened."""
