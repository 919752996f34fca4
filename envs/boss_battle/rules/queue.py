"""Cards and damage tokens entering, moving in and leaving the queues."""

from meeplegym.envs.boss_battle import events
from meeplegym.envs.boss_battle.board import (
    BACK,
    FRONT,
    LAST_SLOT,
    NOWHERE,
    Places,
    ahead,
    behind,
    half_of,
    place_at,
)
from meeplegym.envs.boss_battle.content import Content
from meeplegym.envs.boss_battle.keywords import Trigger
from meeplegym.envs.boss_battle.state import State
from meeplegym.envs.core.bits import bit, each, each_from_last, first, has
from meeplegym.envs.core.events import EventKind
from meeplegym.envs.core.intrinsics import zero
from meeplegym.envs.core.terms import NO_EFFECT

_LAST_SERIAL = 30_000


def is_open(state: State, half: int) -> bool:
    """Whether a half-lane has no defender."""
    return not state.queue[place_at(half, 0)].activated


def defenders(state: State) -> Places:
    return Places(sum(bit(p) for p in each(state.with_health & FRONT) if state.queue[p].activated))


def survey(state: State, content: Content) -> None:
    """Sum up what the cards in play could do, so that most events need no search."""
    state.watches = state.stats = 0
    for player in state.players:
        state.watches |= player.watches
        state.stats |= player.stats
    for place in each(state.watchers):
        data = content.cards[state.queue[place].card]
        state.watches |= data.watches
        state.stats |= data.stats


def enter(state: State, content: Content, place: int, card: int, owner: int) -> None:
    queued, data = state.queue[place], content.cards[card]
    state.last_serial = state.last_serial % _LAST_SERIAL + 1
    queued.card, queued.owner, queued.serial = card, owner, state.last_serial
    state.cards |= Places.only(place)
    state.with_health |= Places.only(place) if data.defends else NOWHERE
    if data.watches or data.stats:
        state.watchers |= Places.only(place)
        state.watches |= data.watches
        state.stats |= data.stats
    state.emit(events.PLACES, owner, card, place)


def lift(state: State, content: Content, place: int) -> None:
    """Empty a slot. The card loses its damage and buffs (BB-072)."""
    zero(state.queue[place])
    state.cards &= ~Places.only(place)
    state.with_health &= ~Places.only(place)
    if has(state.watchers, place):
        state.watchers &= ~Places.only(place)
        survey(state, content)


def remove(state: State, content: Content, place: int) -> None:
    """Send a card to its owner's discards, or a token card to its supply."""
    queued = state.queue[place]
    if not content.cards[queued.card].token:
        state.players[queued.owner].discards.push(queued.card)
    lift(state, content, place)


def discard_queued(
    state: State, content: Content, place: int, line: EventKind = events.LEAVES
) -> None:
    state.emit(line, state.queue[place].owner, state.queue[place].card, place)
    remove(state, content, place)


def remove_token(state: State, place: int) -> None:
    state.tokens &= ~Places.only(place)
    state.emit(events.TOKEN_REMOVED, a=place)


def move(state: State, place: int, to: int) -> None:
    """Move a card or token into an empty slot."""
    both = Places.only(place) | Places.only(to)
    if has(state.tokens, place):
        state.tokens ^= both
        return
    state.cards ^= both
    state.with_health ^= both if has(state.with_health, place) else NOWHERE
    state.watchers ^= both if has(state.watchers, place) else NOWHERE
    state.queue[to] = state.queue[place]
    zero(state.queue[place])
    if not has(FRONT, to):
        state.queue[to].activated = False


def activate(state: State, place: int) -> None:
    queued = state.queue[place]
    queued.activated = True
    state.emit(events.ACTIVATES, queued.owner, queued.card, half_of(place))


# Bumping (BB-034 to BB-039). All but the last work on sets, so that costs can look ahead.


def bumpable(cards: Places, tokens: Places) -> Places:
    """The places whose bump would push no damage token out of slot 2."""
    occupied, stuck = cards | tokens, tokens & BACK
    for _ in range(LAST_SLOT):
        stuck |= ahead(stuck) & occupied
    return occupied & ~stuck


def cascade(occupied: Places, place: int) -> Places:
    """The places whose contents move when this one is bumped."""
    moved = Places.only(place)
    for _ in range(LAST_SLOT):
        moved |= behind(moved) & occupied
    return moved


def after_bump(cards: Places, tokens: Places, place: int) -> tuple[Places, Places]:
    moved = cascade(cards | tokens, place)
    return cards & ~moved | behind(cards & moved), tokens & ~moved | behind(tokens & moved)


def bump(state: State, content: Content, seat: int, place: int) -> None:
    if state.holds_card(place):
        state.emit(events.BUMPS, seat, place, state.queue[place].card)
    else:
        state.emit(events.BUMPS_TOKEN, seat, place)
    moved = cascade(state.occupied, place)
    if moved & BACK:
        discard_queued(state, content, first(moved & BACK), events.BUMPED_OUT)
    for source in each_from_last(moved & ~BACK):
        if state.holds_card(source):
            abilities = content.cards[state.queue[source].card].abilities
            state.queue[source].bumped = abilities[Trigger.WHEN_BUMPED] != NO_EFFECT
            state.any_bumped |= state.queue[source].bumped
        move(state, source, source + 1)
