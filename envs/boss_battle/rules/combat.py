"""Damage, healing and defenders (BB-062 to BB-072, BB-106)."""

from meeplegym.envs.boss_battle import events
from meeplegym.envs.boss_battle.board import BOSS, Halves, half_of, owner_of, place_at
from meeplegym.envs.boss_battle.content import Content
from meeplegym.envs.boss_battle.keywords import Stat, Trigger
from meeplegym.envs.boss_battle.rules import queue
from meeplegym.envs.boss_battle.rules.announcing import Window, is_awaited, trigger_own
from meeplegym.envs.boss_battle.rules.queries import card_health, on_lane
from meeplegym.envs.boss_battle.rules.registry import steps
from meeplegym.envs.boss_battle.state import Event, Frame, Op, State
from meeplegym.envs.core.bits import clamp, each
from meeplegym.envs.core.events import EventKind
from meeplegym.envs.core.records import NONE

_MOST_COUNTED = 9999


def lose_health(
    state: State, content: Content, seat: int, loss: int, depth: int, line: EventKind, card: int = 0
) -> None:
    """A hero who falls to 0 owes penalties once the card played at this depth is done."""
    if loss <= 0:
        return
    player = state.players[seat]
    was_standing = not player.weakened
    player.health = max(content.health_floor, player.health - loss)
    state.emit(line, seat, loss, player.health, card)
    if was_standing and player.weakened and seat != BOSS:
        state.owe_penalties(seat, depth)
        state.emit(events.WEAKENED, seat)


def heal(state: State, content: Content, half: int, amount: int) -> None:
    player = state.players[owner_of(half)]
    if amount > 0 and player.wounds:
        healed = min(player.wounds, amount + on_lane(state, content, Stat.HEALING, half))
        if healed > 0:
            player.health += healed
            state.emit(events.HEALS, owner_of(half), healed, player.health)


def strike(
    state: State, content: Content, source: Frame, halves: Halves, amount: int, op: Op = Op.HIT
) -> None:
    """Deal damage, after its window. Nothing else may have been scheduled in this step."""
    if is_awaited(state, Trigger.DAMAGE_INCOMING, source.seat):
        state.then(Window(trigger=Trigger.DAMAGE_INCOMING, seat=source.seat, depth=source.depth))
        hit = state.carry_on(op, Event.of(source))
        hit.halves, hit.amount = halves, amount
    else:
        _land(state, content, source, halves, amount, op)


@steps.does(Op.HIT, Op.PIERCE)
def land_hit(state: State, content: Content, hit: Event) -> None:
    _land(state, content, hit, hit.halves, hit.amount, hit.op)


def _land(
    state: State, content: Content, source: Frame, halves: Halves, amount: int, op: Op
) -> None:
    for half in each(halves):
        damage = amount + on_lane(state, content, Stat.DAMAGE_TAKEN, half)
        if damage <= 0:
            continue
        if op == Op.PIERCE or queue.is_open(state, half):
            victim = owner_of(half)
            lose_health(state, content, victim, damage, source.depth, events.SUFFERS, source.card)
            _note_dealt(state, content, source, damage)
            dealer = state.players[source.seat]
            dealer.damage_dealt = min(_MOST_COUNTED, dealer.damage_dealt + damage)
        else:
            damage_card(state, content, source, place_at(half, 0), damage)


def _note_dealt(state: State, content: Content, source: Frame, damage: int) -> None:
    slot = content.cards[source.card].dealt_in
    if slot != NONE:
        dealt = state.flow.kept[slot]
        dealt[source.seat] = min(_MOST_COUNTED, dealt[source.seat] + damage)


def damage_card(state: State, content: Content, source: Frame, place: int, damage: int) -> None:
    queued = state.queue[place]
    left = card_health(state, content, place) - queued.damage
    state.emit(events.CARD_SUFFERS, queued.owner, queued.card, damage, source.card)
    _note_dealt(state, content, source, clamp(left, 0, damage))
    if damage >= left:
        destroy(state, content, source, place)
    else:
        queued.damage += damage
        trigger_own(state, content, place, Trigger.WHEN_DAMAGED, source.depth)


def destroy(state: State, content: Content, source: Frame, place: int) -> None:
    owner, card = state.queue[place].owner, state.queue[place].card
    state.emit(events.DESTROYED, owner, card, half_of(place))
    trigger_own(state, content, place, Trigger.WHEN_DESTROYED, source.depth)
    queue.remove(state, content, place)
    if not state.is_crowded:
        state.then(Window(trigger=Trigger.CARD_DESTROYED, seat=source.seat, depth=source.depth))
        state.then(Event(seat=owner, card=card, halves=Halves.only(half_of(place))))
