"""Deals afresh all that one seat cannot know.

Covered moons, the planet stack and face-down raiders need nothing here: each is drawn only when
it comes to light.
"""

from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.names import (
    MAX_EVENT_DECK,
    MAX_MODULE_DECK,
    MAX_PLAYERS,
    ROWS,
    TOKEN_PILES,
)
from meeplegym.envs.andromedas_edge.rules.event_cards import knows_event
from meeplegym.envs.andromedas_edge.rules.hands import note_timings
from meeplegym.envs.andromedas_edge.rules.setup import DESTINY_CARDS, deal_factions
from meeplegym.envs.andromedas_edge.state import Op, State
from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.chance import Stream
from meeplegym.envs.core.knowledge import deal_hand, pool_deck
from meeplegym.envs.core.piles import scratch_pile
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.seats import rivals


def resample(state: State, content: Content, seat: int, luck: Stream) -> None:
    _hands(state, content, seat, luck)
    _modules(state, content, seat, luck)
    _events(state, seat, luck)
    _tokens(state, content, seat, luck)
    _destinies(state, content, seat, luck)
    if state.drafting:
        _factions(state, content, seat, luck)


def _hands(state: State, content: Content, seat: int, luck: Stream) -> None:
    held, exotech = [0] * MAX_PLAYERS, [0] * MAX_PLAYERS
    for other in rivals(seat, content.seats):
        hand = state.players[other].hand
        held[other] = len(hand)
        for card in hand:
            if content.tactics[card].exotech:
                exotech[other] += 1
                state.exotech_deck.push(card)
            else:
                state.tactics_deck.push(card)
        hand.clear()
    state.tactics_deck.reshuffle(luck)
    state.exotech_deck.reshuffle(luck)
    for other in rivals(seat, content.seats):
        hand = state.players[other].hand
        for number in range(held[other]):
            hand.push(
                state.exotech_deck.pop() if number < exotech[other] else state.tactics_deck.pop()
            )
        if other != content.unity_seat:
            hand.sort()
        note_timings(state, content, other)


def _modules(state: State, content: Content, seat: int, luck: Stream) -> None:
    for row in range(ROWS):
        deck, unseen = state.module_decks[row], scratch_pile(MAX_MODULE_DECK)
        taken = [0] * MAX_PLAYERS
        pool_deck(deck, unseen, state.buried[row])
        for other in rivals(seat, content.seats):
            reserved = state.players[other].reserved
            for index in reversed(range(len(reserved))):
                if content.modules[reserved[index]].row == row:
                    unseen.push(reserved.take(index))
                    taken[other] += 1
        unseen.reshuffle(luck)
        for other in rivals(seat, content.seats):
            deal_hand(state.players[other].reserved, unseen, taken[other])
        deck.extend(unseen)


def _events(state: State, seat: int, luck: Stream) -> None:
    unseen = scratch_pile(MAX_EVENT_DECK)
    for index, event in enumerate(state.event_deck):
        if not knows_event(state, seat, index):
            unseen.push(event.card)
    unseen.reshuffle(luck)
    for index, event in enumerate(state.event_deck):
        if not knows_event(state, seat, index):
            event.card = unseen.pop()


def _tokens(state: State, content: Content, seat: int, luck: Stream) -> None:
    unseen = sum(state.players[other].tokens for other in rivals(seat, content.seats))
    unseen &= content.discovery_tokens
    for pile in range(TOKEN_PILES):
        if not has(state.pile_seen_by[pile], seat):
            unseen |= state.token_piles[pile]
    for pile in range(TOKEN_PILES):
        if not has(state.pile_seen_by[pile], seat):
            state.token_piles[pile] = luck.members(unseen, state.token_piles[pile].bit_count())
            unseen &= ~state.token_piles[pile]
    for other in rivals(seat, content.seats):
        player = state.players[other]
        dealt = luck.members(unseen, (player.tokens & content.discovery_tokens).bit_count())
        player.tokens = player.tokens & content.supremacy_tokens | dealt
        unseen &= ~dealt


def _destinies(state: State, content: Content, seat: int, luck: Stream) -> None:
    unseen = DESTINY_CARDS & ~sum(bit(destiny) for destiny in state.players[seat].destinies)
    for other in rivals(seat, content.seats):
        destinies = state.players[other].destinies
        dealt = luck.members(unseen, len(destinies))
        unseen &= ~dealt
        destinies.clear()
        for destiny in each(dealt):
            destinies.push(destiny)


def _factions(state: State, content: Content, seat: int, luck: Stream) -> None:
    unseen = content.faction_pool & ~state.players[seat].dealt
    for other in rivals(seat, content.seats):
        player = state.players[other]
        if other != content.unity_seat and content.named_factions[other] == NONE:
            unseen = deal_factions(state, content, other, unseen, luck)
            waiting = any(True for _ in state.pending(Op.FACTION, other))
            player.faction = NONE if waiting or not player.dealt else luck.member(player.dealt)
