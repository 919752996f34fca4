"""What each seat knows, and dealing afresh all that it does not."""

from meeplegym.envs.core.bits import bit, each, has, without
from meeplegym.envs.core.chance import Stream
from meeplegym.envs.core.intrinsics import zero
from meeplegym.envs.core.knowledge import pool_hand
from meeplegym.envs.core.piles import Pile, scratch_pile
from meeplegym.envs.core.records import NONE
from meeplegym.envs.endogenesis.content import Content
from meeplegym.envs.endogenesis.names import MAX_KNOWLEDGE_DECK, MAX_PLAYERS, MAX_WONDERS, Mode
from meeplegym.envs.endogenesis.rules.building import slots_for
from meeplegym.envs.endogenesis.rules.cards import WONDERS_DRAWN
from meeplegym.envs.endogenesis.rules.powers import cost_of
from meeplegym.envs.endogenesis.rules.setup import layer_chaos
from meeplegym.envs.endogenesis.rules.tactical import (
    remember_player,
    stack_monsters,
    wonders_gained,
)
from meeplegym.envs.endogenesis.state import Op, Phase, Player, State


def _veiled(state: State, seat: int, other: int) -> bool:
    return state.phase == Phase.PREPARATION and seat not in (other, NONE)


def player_seen(state: State, seat: int, other: int) -> Player:
    """Another player as a seat last saw them. It may still hold that player's secrets."""
    if _veiled(state, seat, other):
        return state.before[other].player
    return state.players[other]


def max_health_seen(state: State, seat: int, other: int) -> int:
    veiled = _veiled(state, seat, other)
    return state.before[other].max_health if veiled else state.max_health[other]


def health_seen(state: State, seat: int, other: int) -> int:
    return state.before[other].max_health if _veiled(state, seat, other) else state.health[other]


def exhausted_seen(state: State, seat: int, other: int) -> int:
    return 0 if _veiled(state, seat, other) else state.turn.exhausted[other]


def unusable_seen(state: State, seat: int, other: int) -> int:
    """Skills that are equipped before play or in preparation are ready when it begins."""
    is_building = state.phase in (Phase.CUSTOMISING, Phase.PREPARATION)
    return 0 if is_building else exhausted_seen(state, seat, other)


def cost_seen(state: State, content: Content, seat: int, other: int, slot: int) -> int:
    if _veiled(state, seat, other):
        return content.cards[state.before[other].player.slots[slot].card].cost
    return cost_of(state, content, other, slot)


def wonder_deck_seen(state: State, content: Content, seat: int) -> int:
    size = len(state.wonder_deck)
    for other in range(content.seats):
        if _veiled(state, seat, other):
            size += wonders_gained(state, other).bit_count()
    return size


def sees_cards(content: Content, seat: int, other: int) -> bool:
    return seat in (other, NONE) or content.royale


def slots_known(content: Content, player: Player, seat: int, other: int) -> int:
    """The slots of `other`, who is `player`, whose skill a seat knows."""
    if sees_cards(content, seat, other):
        return player.filled
    unseen = sum(bit(s) for s in each(player.face_down) if not has(player.slots[s].seen_by, seat))
    return player.filled & ~unseen


def resample(state: State, content: Content, seat: int, luck: Stream) -> None:
    others = 0 if content.royale else without(content.players, seat)
    if state.phase == Phase.PREPARATION:
        _undo_preparation(state, others)
    _resample_knowledge(state, content, seat, others, luck)
    _resample_wonders(state, others, luck)
    for other in each(others):
        zero(state.memories[other])
    if content.mode == Mode.TACTICAL:
        stack_monsters(state, content, len(state.chaos_deck), luck)
    else:
        layer_chaos(state, content, luck)
    if state.phase == Phase.PREPARATION:
        for other in each(others):
            remember_player(state, other)


def _undo_preparation(state: State, others: int) -> None:
    """Preparation is simultaneous, so in the new world the others have yet to make their picks."""
    for other in each(others):
        before = state.before[other]
        for wonder in each(wonders_gained(state, other)):
            state.wonder_deck.insert(0, wonder)
        state.players[other] = before.player
        state.health[other] = state.max_health[other] = before.max_health
    state.unbuilt = others


def _resample_knowledge(
    state: State, content: Content, seat: int, others: int, luck: Stream
) -> None:
    hands, asides, slots = [0] * MAX_PLAYERS, [0] * MAX_PLAYERS, [0] * MAX_PLAYERS
    for other in each(others):
        player = state.players[other]
        hands[other] = pool_hand(player.hand, state.deck, player.shown)
        asides[other] = pool_hand(player.aside, state.deck)
        slots[other] = player.filled & ~slots_known(content, player, seat, other)
        _lift_slots(state, other, slots[other])
    state.deck.reshuffle(luck)
    # A class can leave few skills that fit, so a deal may fail. The true one shows that one exists.
    while not all(_lay_slots(state, content, other, slots[other]) for other in each(others)):
        for other in each(others):
            _lift_slots(state, other, slots[other])
        state.deck.reshuffle(luck)
    # Taking the first that fits has thinned the reactions near the top.
    state.deck.shuffle(luck)
    for other in each(others):
        _deal(state, content, state.players[other].hand, hands[other])
        _deal(state, content, state.players[other].aside, asides[other])
    if state.phase == Phase.OPENING:
        _restack_passed_over(state, content, luck)


def _lift_slots(state: State, seat: int, slots: int) -> None:
    for slot in each(slots):
        place = state.players[seat].slots[slot]
        if place.card != NONE:
            state.deck.push(place.card)
            place.card = NONE


def _lay_slots(state: State, content: Content, seat: int, slots: int) -> bool:
    player = state.players[seat]
    for slot in each(slots):
        for index in range(len(state.deck) - 1, -1, -1):
            card = state.deck[index]
            if content.cards[card].reaction and has(slots_for(content, player, seat, card), slot):
                player.slots[slot].card = state.deck.take(index)
                break
        if player.slots[slot].card == NONE:
            return False
    return True


def _deal(state: State, content: Content, hand: Pile[int], count: int) -> None:
    """In the opening, players hold nothing but basic active skills."""
    for _ in range(count):
        index = len(state.deck) - 1
        while state.phase == Phase.OPENING and not content.cards[state.deck[index]].basic_active:
            index -= 1
        hand.insert_sorted(state.deck.take(index))


def _restack_passed_over(state: State, content: Content, luck: Stream) -> None:
    top = scratch_pile(MAX_KNOWLEDGE_DECK)
    for index in range(len(state.deck) - 1, -1, -1):
        if len(top) < state.passed_over and not content.cards[state.deck[index]].basic_active:
            top.push(state.deck.take(index))
    state.deck.shuffle(luck)
    state.deck.extend(top)


def _resample_wonders(state: State, others: int, luck: Stream) -> None:
    deck, drawn, held = state.wonder_deck, scratch_pile(MAX_WONDERS), [0] * MAX_PLAYERS
    if state.frames.top.op == Op.KEEP_WONDER:
        for _ in range(min(WONDERS_DRAWN, len(deck))):
            drawn.push(deck.pop())
    unseen, rejected = sum(bit(wonder) for wonder in deck), 0
    for seat, player in enumerate(state.players):
        if has(others, seat):
            held[seat] = (player.wonders & ~player.shown_wonders).bit_count()
            unseen |= player.wonders & ~player.shown_wonders
            player.wonders, player.rejected_wonders = player.shown_wonders, 0
        rejected |= player.rejected_wonders
    deck.clear()
    for wonder in each(unseen & ~rejected):
        deck.push(wonder)
    deck.shuffle(luck)
    for seat in each(others):
        for _ in range(held[seat]):
            state.players[seat].wonders |= bit(deck.pop())
    for wonder in each(unseen & rejected):
        deck.insert(0, wonder)
    while drawn:
        deck.push(drawn.pop())
