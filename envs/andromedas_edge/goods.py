"""A bundle of resources or a price, as one number with a byte for each `Resource`."""

from collections.abc import Iterable

from meeplegym.envs.andromedas_edge.names import RESOURCES, Resource

_BYTE, _BITS = 0xFF, 8
DISCOUNT = Resource.ANY + 1
"""In a price, how many of its units the payer may leave out."""


def unit(resource: int) -> int:
    return 1 << _BITS * resource


def count(goods: int, resource: int) -> int:
    return goods >> _BITS * resource & _BYTE


def total(goods: int) -> int:
    return sum(count(goods, resource) for resource in range(DISCOUNT))


def kinds(goods: int) -> int:
    """The set of resources in a bundle."""
    return sum(1 << resource for resource in range(RESOURCES) if count(goods, resource))


def bundle(resources: Iterable[int]) -> int:
    return sum(map(unit, resources))


def describe(goods: int) -> str:
    parts = (f"{count(goods, r)} {r.name.lower()}" for r in Resource if count(goods, r))
    return ", ".join(parts).replace(" any", " of any resource") or "nothing"
