"""Who knows which card, and dealing afresh those that a seat does not know.

Unseen cards are pooled and then dealt after `reshuffle`, which forgets where each of them was.
"""

from meeplegym.envs.core.bits import has
from meeplegym.envs.core.chance import Stream
from meeplegym.envs.core.limits import EVERYONE, MAX_SEATS
from meeplegym.envs.core.piles import Pile, scratch_pile


def face_down(card: int, knowers: int = 0) -> int:
    """A pile's entry for a card that only a set of seats knows. Cards up to 511 fit an i16."""
    return card << MAX_SEATS | knowers


def face(entry: int) -> int:
    """The card of a face-down entry."""
    return entry >> MAX_SEATS


def knowers(entry: int) -> int:
    """The set of seats that know a face-down entry."""
    return entry & EVERYONE


def knows(seat: int, entry: int) -> bool:
    """Whether a seat knows the card of a face-down entry."""
    return has(knowers(entry), seat)


def pool_unseen(entries: Pile[int], seat: int, pool: Pile[int]) -> None:
    """Copy to a pool the face-down cards that a seat does not know."""
    for entry in entries:
        if not knows(seat, entry):
            pool.push(face(entry))


def deal_unseen(entries: Pile[int], seat: int, pool: Pile[int]) -> None:
    """Replace those cards from the top of a pool. Who knows each place stays as it is."""
    for index, entry in enumerate(entries):
        if not knows(seat, entry):
            entries[index] = face_down(pool.pop(), knowers(entry))


def redeal_unseen(entries: Pile[int], seat: int, luck: Stream) -> None:
    """Shuffle among themselves the face-down cards of one pile that a seat does not know."""
    pool = scratch_pile(len(entries.items))
    pool_unseen(entries, seat, pool)
    pool.reshuffle(luck)
    deal_unseen(entries, seat, pool)


def pool_hand(hand: Pile[int], pool: Pile[int], shown: Pile[int] | None = None) -> int:
    """Move a rival's hand to a pool, but for the cards that were shown. Returns how many went."""
    if shown is not None:
        for card in shown:
            hand.remove(card)
    secret = len(hand)
    pool.take_all(hand)
    if shown is not None:
        hand.extend(shown)
    return secret


def deal_hand(hand: Pile[int], pool: Pile[int], count: int) -> None:
    """Deal from the top of a pool into a hand, which stays sorted."""
    for _ in range(count):
        hand.insert_sorted(pool.pop())


def pool_deck(deck: Pile[int], pool: Pile[int], buried: int = 0) -> None:
    """Move a deck to a pool, but for so many cards that were seen to go under it."""
    while len(deck) > buried:
        pool.push(deck.pop())


def redeal_deck(deck: Pile[int], luck: Stream, buried: int = 0) -> None:
    """Shuffle a deck above the cards that were seen to go under it."""
    pool = scratch_pile(len(deck.items))
    pool_deck(deck, pool, buried)
    pool.reshuffle(luck)
    deck.extend(pool)
