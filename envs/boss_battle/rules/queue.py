"""Cards and damage tokens entering, moving in and leaving the queues."""

from meeplegym.envs.boss_battle import events
from meeplegym.envs.boss_battle.board import BACK, FRONT, half_of, place_at
from meeplegym.envs.boss_battle.content import Content
from meeplegym.envs.boss_battle.state import State
from meeplegym.envs.boss_battle.vocabulary import Trigger
from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.intrinsics import lowest_bit, zero
from meeplegym.envs.core.terms import NO_EFFECT

_LAST_SERIAL = 30_000


def is_open(state: State, half: int) -> bool:
    """Whether a half-lane has no defender."""
    return not state.queue[place_at(half, 0)].activated


def defenders(state: State) -> int:
    return sum(bit(p) for p in each(state.with_health & FRONT) if state.queue[p].activated)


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
    state.cards |= bit(place)
    state.with_health |= bit(place) if data.defends else 0
    if data.watches or data.stats:
        state.watchers |= bit(place)
        state.watches |= data.watches
        state.stats |= data.stats
    state.emit(events.PLACES, owner, card, place)


def lift(state: State, content: Content, place: int) -> None:
    """Empty a slot. The card loses its damage and buffs (BB-072)."""
    zero(state.queue[place])
    state.cards &= ~bit(place)
    state.with_health &= ~bit(place)
    if has(state.watchers, place):
        state.watchers &= ~bit(place)
        survey(state, content)


def remove(state: State, content: Content, place: int) -> None:
    """Send a card to its owner's discards, or a token card to its supply."""
    queued = state.queue[place]
    if not content.cards[queued.card].token:
        state.players[queued.owner].discards.push(queued.card)
    lift(state, content, place)


def discard_queued(state: State, content: Content, place: int) -> None:
    state.emit(events.LEAVES, state.queue[place].owner, state.queue[place].card, place)
    remove(state, content, place)


def remove_token(state: State, place: int) -> None:
    state.tokens &= ~bit(place)
    state.emit(events.TOKEN_REMOVED, a=place)


def move(state: State, place: int, to: int) -> None:
    """Move a card or token into an empty slot."""
    both = bit(place) | bit(to)
    if has(state.tokens, place):
        state.tokens ^= both
        return
    state.cards ^= both
    state.with_health ^= both if has(state.with_health, place) else 0
    state.watchers ^= both if has(state.watchers, place) else 0
    state.queue[to] = state.queue[place]
    zero(state.queue[place])
    if not has(FRONT, to):
        state.queue[to].activated = False


def activate(state: State, place: int) -> None:
    queued = state.queue[place]
    queued.activated = True
    state.emit(events.ACTIVATES, queued.owner, queued.card, half_of(place))


# Bumping (BB-034 to BB-039). The first two work on sets, so that costs can look ahead.


def bumpable(cards: int, tokens: int) -> int:
    """The places whose bump would push no damage token out of slot 2."""
    occupied, stuck = cards | tokens, tokens & BACK
    behind_1 = stuck >> 1 & occupied
    return occupied & ~(stuck | behind_1 | behind_1 >> 1)


def cascade(occupied: int, place: int) -> int:
    """The places whose contents move when this one is bumped."""
    moved = bit(place)
    moved |= (moved & ~BACK) << 1 & occupied
    return moved | (moved & ~BACK) << 1 & occupied


def bump(state: State, content: Content, seat: int, place: int) -> None:
    state.emit(events.BUMPS, seat, place)
    moved = cascade(state.occupied, place)
    if moved & BACK:
        discard_queued(state, content, lowest_bit(moved & BACK))
    for source in range(place + (moved & ~BACK).bit_count() - 1, place - 1, -1):
        if state.holds_card(source):
            abilities = content.cards[state.queue[source].card].abilities
            state.queue[source].bumped = abilities[Trigger.WHEN_BUMPED] != NO_EFFECT
            state.any_bumped |= state.queue[source].bumped
        move(state, source, source + 1)
