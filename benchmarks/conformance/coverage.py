"""Checks that no card, action or feature is dead."""

from collections.abc import Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any

import numpy as np

from meeplegym.agents.scripted import best_scripted
from meeplegym.benchmarks.conformance.play import Remark, mixes, require
from meeplegym.benchmarks.simulation.match import Match
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.core.packs.schema import Card
from meeplegym.envs.interfaces.batch import BatchEnv
from meeplegym.envs.runtime.setup import Setup
from meeplegym.envs.runtime.tallies import ANY_SEAT, USED

_LANES = 128


Exceptions = Mapping[str, str]
"""Patterns of names, each with its reason."""


def _unexplained(
    what: str, table: str, dead: Iterable[str], names: Iterable[str], exceptions: Exceptions
) -> list[str]:
    require(all(exceptions.values()), f"an exception under [{table}] has no reason")
    unknown = [p for p in exceptions if not any(fnmatchcase(name, p) for name in names)]
    require(not unknown, f"these exceptions under [{table}] match nothing: {unknown}")
    left = [name for name in dead if not any(fnmatchcase(name, p) for p in exceptions)]
    advice = f"If that is meant, say why under [{table}] in conformance.toml."
    return [f"{what}: {' '.join(left[:300])}. {advice}"] if left else []


def cards_of(setup: Setup) -> dict[str, int]:
    rows = (row for table in setup.game.schema.tables for row in setup.pack[table])
    return {
        path: n
        for n, (path, row) in enumerate(zip(setup.row_paths, rows, strict=True))
        if isinstance(row, Card)
    }


def uses(setup: Setup, games: int) -> Any:
    """In how many games each seat used each row of the pack."""
    runs = (Match.seat(setup, agents, 11, True).run(games, threads=1) for agents in mixes(setup))
    return sum(results.outcomes.cards[:, :, USED] for results in runs)


def uses_every_card(setups: Sequence[Setup], exceptions: Exceptions, games: int = 4000) -> None:
    """The rules note a use of every card."""
    used: Any = sum(uses(setup, games // len(setups))[:, ANY_SEAT] for setup in setups)
    cards = cards_of(setups[0])
    dead = [card for card, row in cards.items() if not used[row]]
    if found := _unexplained("never used", "never_used", dead, cards, exceptions):
        raise Remark(*found)


def honours_bans(setup: Setup) -> None:
    """A card is not used once it is removed, nor by a seat to which it is forbidden."""
    used, cards = uses(setup, 20), cards_of(setup)
    for table in {path.partition(".")[0] for path in cards}:
        card = max(
            (p for p in cards if p.startswith(f"{table}.")), key=lambda p: used[cards[p], ANY_SEAT]
        )
        seat = used[cards[card], :ANY_SEAT].argmax()
        bans = {"removed": (True, ANY_SEAT), "forbidden": (setup.seat_names[seat], seat)}
        for column, (value, by) in bans.items():
            try:
                banned = setup.variant(patch={f"{card}.{column}": value}, engine="checked")
            except InputError:
                continue  # the game says that it cannot be played so
            require(not uses(banned, 20)[cards[card], by], f"{card} is used although {column}")


def uses_every_action_and_feature(
    setups: Sequence[Setup], never_legal: Exceptions, never_varies: Exceptions, steps: int = 12_000
) -> None:
    """Every action is legal at some time, and every feature varies."""
    first, luck = setups[0], np.random.default_rng(0)
    legal = np.zeros(len(first.action_names), bool)
    low, high = np.ones(first.feature_count), -np.ones(first.feature_count)
    heuristic, whims = best_scripted(first), np.linspace(0, 1, _LANES) ** 3
    for setup in setups:
        batch = BatchEnv(setup, {}, _LANES, 13, 1, copy=False)
        now = batch.reset()
        for _ in range(max(steps // len(setups), steps // 20)):
            legal |= now.masks.any(axis=0)
            np.minimum(low, now.observations.min(axis=0), out=low)
            np.maximum(high, now.observations.max(axis=0), out=high)
            actions = batch.lanes.advise(heuristic)
            lanes = np.flatnonzero(luck.random(_LANES) < whims)
            weights = luck.random((len(lanes), len(legal)), np.float32) + 1
            actions[lanes] = (now.masks[lanes] * weights).argmax(axis=1)
            now = batch.step(actions)
    moves, features = np.array(first.action_names), np.array(first.feature_names)
    found = _unexplained("never legal", "never_legal", moves[~legal], moves, never_legal)
    found += _unexplained("constant", "never_varies", features[low == high], features, never_varies)
    if found:
        raise Remark(" ".join(found))
