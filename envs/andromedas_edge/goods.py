"""A bundle of resources or a price, as one number with a byte for each `Resource`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Self

from meeplegym.envs.andromedas_edge.names import RESOURCES, Resource
from meeplegym.envs.core.bits import Bits


class Goods(Bits):
    """A bundle of resources, or a price. Bundles add and subtract as numbers do."""

    if TYPE_CHECKING:

        def __add__(self, other: Self) -> Self: ...  # type: ignore[override]
        def __sub__(self, other: Self) -> Self: ...  # type: ignore[override]


NOTHING = Goods(0)
_BYTE, _BITS = 0xFF, 8
DISCOUNT = Resource.ANY + 1
"""In a price, how many of its units the payer may leave out."""


def unit(resource: int, times: int = 1) -> Goods:
    return Goods(times << _BITS * resource)


def count(goods: Goods, resource: int) -> int:
    return goods >> _BITS * resource & _BYTE


def total(goods: Goods) -> int:
    return sum(count(goods, resource) for resource in range(DISCOUNT))


def kinds(goods: Goods) -> int:
    """The set of resources in a bundle."""
    return sum(1 << resource for resource in range(RESOURCES) if count(goods, resource))


def bundle(resources: Iterable[int]) -> Goods:
    return Goods(sum(map(unit, resources)))


def describe(goods: Goods) -> str:
    parts = (f"{count(goods, r)} {r.name.lower()}" for r in Resource if count(goods, r))
    return ", ".join(parts).replace(" any", " of any resource") or "nothing"
