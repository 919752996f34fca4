"""A bundle of resources or a price, as one number with a byte for each `Resource`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Self

from meeplegym.envs.andromedas_edge.names import RESOURCES, Resource
from meeplegym.envs.core.bits import Bits
from meeplegym.envs.core.wording import listed, words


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


def resource_words(resource: int, number: int) -> str:
    if resource == Resource.ANY:
        return "of any resource"
    countable = resource in (Resource.CREDIT, Resource.CARD)
    return words(Resource(resource)) + "s" * (countable and number != 1)


def describe(goods: Goods) -> str:
    held = ((count(goods, resource), resource) for resource in Resource)
    text = listed((f"{n} {resource_words(resource, n)}" for n, resource in held if n), "nothing")
    waived = count(goods, DISCOUNT)
    return text + f", less {waived} of your choice" * bool(waived)
