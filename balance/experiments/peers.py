"""A card's peers: the cards of its table that are nearest to it in cost, level and kind."""

from collections.abc import Sequence

import numpy as np

from meeplegym.envs.core.packs.schema import Card

COST = "cost"
_PRICES, _KINDS = {COST, "level", "tier", "size", "copies"}, {"type", "kind"}
"""Words in the names of columns. No game is asked, so a user's own is read alike."""
_KIND_GAP = 3
"""How far apart two kinds of card lie, in the usual spreads of a price."""
_TIE = 1e-9


def is_price(column: str) -> bool:
    return bool(_PRICES & set(column.split("_")))


def price_traits(cards: Sequence[Card]) -> np.ndarray:
    """A row for each card of one table."""
    columns = [np.zeros(len(cards))]
    for name in type(cards[0]).model_fields:
        values = [getattr(card, name) for card in cards]
        if not all(isinstance(value, int) for value in values) or len(set(values)) == 1:
            continue
        if is_price(name):
            columns.append((values - np.mean(values)) / np.std(values))
        elif name in _KINDS:
            columns += (np.equal(values, kind) * _KIND_GAP / 2 for kind in sorted(set(values)))
    return np.column_stack(columns)


def distances(cards: Sequence[Card]) -> np.ndarray:
    traits = price_traits(cards)
    apart: np.ndarray = np.abs(traits[:, None] - traits).sum(axis=2)
    return apart


def nearest(apart: np.ndarray, among: Sequence[int], count: int) -> list[int]:
    """So many places, and any that are as near as the last of them."""
    limit = np.sort(apart[list(among)])[:count][-1] + _TIE
    return [place for place in among if apart[place] <= limit]
