"""Tactical mode's chaos deck, preparation, revivals and round end."""

from meeplegym.envs.core.bits import bit, each
from meeplegym.envs.core.chance import Stream
from meeplegym.envs.core.intrinsics import zero
from meeplegym.envs.core.piles import scratch_pile
from meeplegym.envs.core.records import NONE
from meeplegym.envs.endogenesis import events
from meeplegym.envs.endogenesis.content import Content
from meeplegym.envs.endogenesis.names import MAX_CHAOS_DECK, TIERS
from meeplegym.envs.endogenesis.rules.building import announce_skill
from meeplegym.envs.endogenesis.rules.cards import gain_shards
from meeplegym.envs.endogenesis.rules.chaos import discard_monster, place_monster
from meeplegym.envs.endogenesis.rules.fighters import revive
from meeplegym.envs.endogenesis.rules.registry import steps
from meeplegym.envs.endogenesis.rules.timers import then_timers
from meeplegym.envs.endogenesis.rules.turns import refresh_all
from meeplegym.envs.endogenesis.state import FIRST_MONSTER, SLOTS, Frame, Op, Phase, State


def stack_monsters(state: State, content: Content, count: int, luck: Stream) -> None:
    """Make the chaos deck from one monster of each of the hardest tiers, the easiest on top."""
    state.chaos_deck.clear()
    for tier in range(TIERS, TIERS - count, -1):
        pool = scratch_pile(MAX_CHAOS_DECK)
        for card in content.chaos_deck:
            if content.monsters[card].tier == tier:
                pool.push(card)
        state.chaos_deck.push(pool[luck.below(len(pool))])


def wonders_gained(state: State, seat: int) -> int:
    """Those drawn in this preparation, as opposed to taken back from a slot."""
    now = state.players[seat]
    return now.wonders & ~now.shown_wonders & ~state.before[seat].player.wonders


def remember_player(state: State, seat: int) -> None:
    state.before[seat].player = state.players[seat]
    state.before[seat].max_health = state.max_health[seat]


@steps.does(Op.PREPARATION)
def start_preparation(state: State, content: Content, frame: Frame) -> None:
    state.phase, state.unbuilt = Phase.PREPARATION, content.players
    for seat in range(content.seats):
        remember_player(state, seat)
    state.then(Op.NEXT_BUILDER)


def start_combat(state: State, content: Content) -> None:
    state.phase = Phase.PLAYER_TURNS
    state.emit(events.PREPARED)
    for seat in state.in_order(content.players):
        _announce_changes(state, content, seat)
        zero(state.before[seat])
    refresh_all(state)
    place_monster(state, content, 0, state.chaos_deck.pop())
    then_timers(state, content)
    state.then(Op.NEXT_TURN)


def _announce_changes(state: State, content: Content, seat: int) -> None:
    now, before = state.players[seat], state.before[seat]
    for slot in range(SLOTS):
        if now.slots[slot].card != before.player.slots[slot].card:
            announce_skill(state, content, seat, slot)
        if now.slots[slot].shards != before.player.slots[slot].shards:
            state.emit(events.UPGRADES, seat, slot, now.slots[slot].shards)
    if state.max_health[seat] != before.max_health:
        state.emit(events.GROWS, seat, state.max_health[seat])
    for wonder in each(wonders_gained(state, seat)):
        state.emit(events.KEEPS_WONDER, seat, wonder, to=bit(seat))


def revive_all(state: State, content: Content) -> None:
    monster = bit(FIRST_MONSTER) if state.monsters[0] != NONE else 0
    for fighter in each((content.players | monster) & ~state.alive):
        revive(state, fighter)


def end_round(state: State, content: Content) -> None:
    survivors, rules = content.players & ~state.died, content.tactical
    shards = rules.sole_survivor_shards if survivors.bit_count() == 1 else rules.survivor_shards
    for seat in state.in_order(survivors):
        gain_shards(state, seat, shards, events.SURVIVES)
    for seat in range(content.seats):
        state.health[seat] = state.max_health[seat]
    state.died = state.took_prism = 0
    discard_monster(state, 0)
