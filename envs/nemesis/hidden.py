"""Deals afresh all that the seat to act cannot know.

Unseen cards are pooled and sorted before they are shuffled, so the result never depends on where
they were.
"""

from meeplegym.envs.core.bits import Bits, bit, each, has, without
from meeplegym.envs.core.chance import Stream
from meeplegym.envs.core.knowledge import (
    deal_hand,
    deal_unseen,
    face,
    face_down,
    knowers,
    knows,
    pool_unseen,
    redeal_unseen,
)
from meeplegym.envs.core.piles import Pile, scratch_pile
from meeplegym.envs.core.records import NONE
from meeplegym.envs.nemesis.content import Content
from meeplegym.envs.nemesis.names import (
    ENGINES,
    ITEM_DECKS,
    MAX_EXPLORATION,
    MAX_ITEM_CARDS,
    MAX_ITEM_DECK,
    OBJECTIVES_DEALT,
    Belief,
    Mode,
    Specimen,
    Taint,
)
from meeplegym.envs.nemesis.rules.gear import refresh_traits
from meeplegym.envs.nemesis.rules.setup import deal_from, gather_tokens, random_engine, rooms_of
from meeplegym.envs.nemesis.rules.systems import engine_status
from meeplegym.envs.nemesis.state import MAX_OWNED, Player, State

_BLANK_CARDS = MAX_ITEM_CARDS
"""While items are redealt, an unknown one stands as this number plus its deck."""


def resample(state: State, content: Content, seat: int, luck: Stream) -> None:
    _redeal_rooms(state, content, seat, luck)
    _redeal_systems(state, content, seat, luck)
    _redeal_objectives(state, content, seat, luck)
    for other in range(state.seats):
        _redeal_cards(state.players[other], other == seat, luck)
    for deck in range(ITEM_DECKS):
        _redeal_items(state, content, deck, seat, luck)
    for other in range(state.seats):
        refresh_traits(state, content, other)
    redeal_unseen(state.events, seat, luck)
    state.attacks.reshuffle(luck)
    state.wound_deck.reshuffle(luck)
    for tokens in content.tokens_of:
        state.bag = state.bag & ~tokens | luck.members(tokens, (state.bag & tokens).bit_count())


def _redeal_rooms(state: State, content: Content, seat: int, luck: Stream) -> None:
    unseen, tokens = Bits.below(len(content.rooms)), scratch_pile(MAX_EXPLORATION)
    gather_tokens(content, tokens)
    for place in range(len(content.places)):
        spot = state.places[place]
        if has(spot.room_knowers, seat):
            unseen = without(unseen, spot.room)
        if has(spot.token_knowers, seat) and spot.token != NONE:
            tokens.remove(spot.token)
    tokens.shuffle(luck)
    for place, printed in enumerate(content.places):
        spot = state.places[place]
        if not has(spot.room_knowers, seat):
            spot.room = luck.member(unseen & rooms_of(content, printed.group))
            unseen = without(unseen, spot.room)
        if not has(spot.token_knowers, seat):
            spot.token = tokens.pop()


def _redeal_systems(state: State, content: Content, seat: int, luck: Stream) -> None:
    if not has(state.coordinates_knowers, seat):
        state.coordinates = luck.below(len(content.coordinates))
    for engine in range(ENGINES):
        if not state.players[seat].knows_engine(engine):
            state.working_engines &= ~bit(engine)
            state.working_engines |= random_engine(content, luck) << engine
        for other in range(state.seats):
            player = state.players[other]
            if player.knows_engine(engine):
                player.engine_beliefs[engine] = engine_status(state, engine)
            elif has(player.stale_engines, engine) and other != seat:
                working = random_engine(content, luck)
                player.engine_beliefs[engine] = Belief.WORKING if working else Belief.DAMAGED
    unseen: int = Bits.below(len(content.weaknesses))
    for slot in each(state.revealed):
        unseen &= ~bit(state.weaknesses[slot])
    for slot in each(Bits.below(len(Specimen)) & ~state.revealed):
        state.weaknesses[slot], unseen = deal_from(unseen, luck)


def _redeal_objectives(state: State, content: Content, seat: int, luck: Stream) -> None:
    if content.mode != Mode.SEMI_COOP:
        return
    dealt = 0
    for other in range(state.seats):
        for slot in range(OBJECTIVES_DEALT):
            if state.players[other].shows_objective(slot, seat):
                dealt |= bit(state.players[other].objectives[slot])
    for other in range(state.seats):
        player = state.players[other]
        for slot in range(OBJECTIVES_DEALT):
            if not player.shows_objective(slot, seat):
                player.objectives[slot] = luck.member(content.objective_decks[slot] & ~dealt)
                dealt |= bit(player.objectives[slot])
        if player.kept != NONE and not has(player.kept_knowers, seat):
            player.kept = luck.below(OBJECTIVES_DEALT)


def _mask_contamination(pile: Pile[int], faces: Pile[int]) -> None:
    for index, card in enumerate(pile):
        if Taint.UNSCANNED <= card < Taint.SEEN_CLEAN:
            faces.push(card)
            pile[index] = Taint.UNSCANNED


def _unmask_contamination(pile: Pile[int], faces: Pile[int]) -> None:
    for index, card in enumerate(pile):
        if card == Taint.UNSCANNED:
            pile[index] = faces.pop()


def _redeal_cards(player: Player, own: bool, luck: Stream) -> None:
    faces, hidden = scratch_pile(MAX_OWNED), 0
    for pile in (player.hand, player.deck, player.discards):
        _mask_contamination(pile, faces)
    while not own and player.hand and player.hand[0] < Taint.SEEN_CLEAN:
        player.deck.push(player.hand.take(0))
        hidden += 1
    player.deck.reshuffle(luck)
    deal_hand(player.hand, player.deck, hidden)
    faces.reshuffle(luck)
    for pile in (player.hand, player.deck, player.discards):
        _unmask_contamination(pile, faces)
    player.hand.sort()


def _redeal_items(state: State, content: Content, deck: int, seat: int, luck: Stream) -> None:
    pool, piles = scratch_pile(MAX_ITEM_DECK), state.item_decks[deck]
    for pile in (piles.cards, piles.discards, piles.lost):
        pool_unseen(pile, seat, pool)
    for other in range(state.seats):
        inventory = state.players[other].inventory
        for index, entry in enumerate(inventory):
            if not knows(seat, entry) and content.item_cards[face(entry)].deck == deck:
                pool.push(face(entry))
                inventory[index] = face_down(_BLANK_CARDS + deck, knowers(entry))
    pool.reshuffle(luck)
    for other in range(state.seats):
        inventory = state.players[other].inventory
        inventory.sort()
        for index, entry in enumerate(inventory):
            if face(entry) == _BLANK_CARDS + deck:
                inventory[index] = face_down(_take_light(content, pool), knowers(entry))
        inventory.sort()
    pool.shuffle(luck)
    for pile in (piles.cards, piles.discards, piles.lost):
        deal_unseen(pile, seat, pool)


def _take_light(content: Content, pool: Pile[int]) -> int:
    items = content.items
    return pool.take(
        next(i for i, card in enumerate(pool) if not items[content.item_cards[card].item].heavy)
    )
