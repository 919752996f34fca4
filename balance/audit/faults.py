"""Random faults and combos, as patches. They are made from the schema alone, for any game."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any, TypeVar

import numpy as np

from meeplegym.balance.experiments.peers import COST, is_price
from meeplegym.balance.experiments.strength import PackCard
from meeplegym.envs.core.packs.patch import labelled, numbers
from meeplegym.envs.core.packs.source import PackError
from meeplegym.envs.core.packs.vocabulary import Amount, Call, Script, Vocabulary
from meeplegym.envs.core.packs.writer import as_text
from meeplegym.envs.runtime.setup import Setup

T = TypeVar("T")
Patch = dict[str, Any]
Luck = np.random.Generator
_FACTORS, _LARGE, _RUNAWAY_FACTOR = (8, 5, 3, 2), 12, 3
_REMEMBERED = 4096
_ADD, _COUNT = "add_counters", "counters"


def pick(items: Sequence[T], luck: Luck) -> T:
    return items[int(luck.integers(len(items)))]


# Thousands of draws come back to the same cards, and reading a pack takes a tenth of a second.
@lru_cache(maxsize=_REMEMBERED)
def _takes(setup: Setup, *changes: tuple[str, Any]) -> bool:
    try:
        setup.variant(patch=dict(changes))
    except PackError:
        return False
    return True


@lru_cache(maxsize=_REMEMBERED)
def _numbers(setup: Setup, card: str) -> dict[str, int]:
    return {path: n for path, n in numbers(setup.pack).items() if path.startswith(f"{card}.")}


def _accepted(setup: Setup, patches: Sequence[Patch]) -> Patch:
    """The first that the pack takes, or none."""
    return next((patch for patch in patches if not patch or _takes(setup, *patch.items())), {})


def _strengths(setup: Setup, card: PackCard) -> dict[str, int]:
    """Without its prices, or its copies in any deck: a card with none is absent, not useless."""

    def is_strength(column: str) -> bool:
        meaning = type(card.card).model_fields[column].description or ""
        return not is_price(column) and "copies" not in meaning.lower()

    own = _numbers(setup, card.path).items()
    return {path: n for path, n in own if n > 0 and is_strength(path.split(".")[2])}


def _too_strong(setup: Setup, card: PackCard, luck: Luck) -> Patch:
    if not (own := _strengths(setup, card)):
        return {}
    path = pick(list(own), luck)
    return _accepted(setup, [{path: own[path] * factor} for factor in _FACTORS])


def _useless(setup: Setup, card: PackCard, luck: Luck) -> Patch:
    patch: Patch = {}
    for path in _strengths(setup, card):
        patch = _accepted(setup, [patch | {path: 0}]) or patch
    return patch


def _mispriced(setup: Setup, card: PackCard, luck: Luck) -> Patch:
    """Free and of the lowest level, or far too dear."""
    every = _numbers(setup, card.path)
    prices = {p: n for p, n in every.items() if is_price(p.split(".")[2]) and "copies" not in p}
    costs = [path for path in prices if COST in path.split(".")[2]]
    if costs and luck.integers(2):
        path = pick(costs, luck)
        return _accepted(setup, [{path: n} for n in range(_LARGE, prices[path], -1)])
    paid = [path for path, number in prices.items() if number]
    return _accepted(setup, [dict.fromkeys(paid, 0), dict.fromkeys(paid, 1)])


def _scripts(card: PackCard) -> Iterator[tuple[str, Script]]:
    return ((name, value) for name, value in card.card if isinstance(value, Script))


def _amounts(card: PackCard) -> list[tuple[str, int, Vocabulary]]:
    """Each plain amount's path and value, with the queries that it may use."""
    return [
        (f"{card.path}.{column}.{label}.{name}", value, parameter.queries)
        for column, script in _scripts(card)
        for label, call in labelled(script)
        for name, parameter in call.word.parameters.items()
        if isinstance(parameter, Amount) and isinstance(value := call[name], int) and value > 0
    ]


def _runaway(setup: Setup, card: PackCard, luck: Luck) -> Patch:
    if not (amounts := _amounts(card)):
        return {}
    path, value, queries = pick(amounts, luck)
    names = luck.permutation(list(queries.words))[:_LARGE]
    return _accepted(setup, [{path: f"{value} + {_RUNAWAY_FACTOR} * {name}"} for name in names])


FAULTS: dict[str, Callable[[Setup, PackCard, Luck], Patch]] = {
    "too strong": _too_strong,
    "useless": _useless,
    "mispriced": _mispriced,
    "runs away": _runaway,
}


def _holders(script: Script, words: Vocabulary) -> Iterator[tuple[Script, Vocabulary]]:
    """A script and those inside it, each with the words that it is written in."""
    yield script, words
    for call in script.calls:
        for name, inner in call.given.items():
            if isinstance(inner, Script):
                parameter: Any = call.word.parameters[name]
                yield from _holders(inner, parameter.words)


def _enabler(setup: Setup, card: PackCard) -> Patch:
    for name, own in _scripts(card):
        column = card.card.column(name)
        assert column.vocabulary
        script = column.read(as_text(own, setup.pack), setup.pack.ids) if own else own
        for holder, words in _holders(script, column.vocabulary):
            if holder and _ADD in words.words:
                holder.calls.append(Call(words.words[_ADD], {"amount": 1, "pooled": True}))
                return {f"{card.path}.{name}": as_text(script, setup.pack)}
    return {}


def combo(setup: Setup, first: PackCard, second: PackCard, luck: Luck) -> Patch:
    """The first puts a counter in its user's pool, and the second is far stronger with one."""
    columns = type(first.card).model_fields
    owners = (name for name in columns if first.card.column(name).ref)
    if first.table == second.table and any(
        getattr(first.card, name) != getattr(second.card, name) for name in owners
    ):
        return {}
    amounts = [amount for amount in _amounts(second) if _COUNT in amount[2].words]
    if not amounts or not (enabler := _enabler(setup, first)):
        return {}
    path, value, _ = pick(amounts, luck)
    bonus = f"{value} + {2 * _LARGE} * min(1, {_COUNT}(pooled=true))"
    return _accepted(setup, [enabler | {path: bonus}])
