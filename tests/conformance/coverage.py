"""Checks that no card, action or feature is dead."""

from fnmatch import fnmatchcase

import numpy as np

import meeplegym as mg
from meeplegym.benchmarks.simulation.match import Match
from meeplegym.envs.core.packs.schema import Card
from meeplegym.envs.interfaces.batch import BatchEnv
from meeplegym.envs.runtime.drivers import ANY_SEAT, USED

from conformance.play import mixes

_LANES = 128


def _explained(what, dead, names, exceptions):
    assert all(exceptions.values()), "an exception has no reason"
    unknown = [p for p in exceptions if not any(fnmatchcase(name, p) for name in names)]
    assert not unknown, f"these exceptions match nothing: {unknown}"
    left = [name for name in dead if not any(fnmatchcase(name, p) for p in exceptions)]
    assert not left, f"{len(left)} {what}: {' '.join(left[:300])}"


def cards_of(setup):
    rows = (row for table in setup.game.schema.tables for row in setup.pack[table])
    return {
        path: n
        for n, (path, row) in enumerate(zip(setup.row_paths, rows, strict=True))
        if isinstance(row, Card)
    }


def uses(setup, games):
    """In how many games each seat used each row of the pack."""
    runs = (Match.seat(setup, agents, 11, True).run(games, threads=1) for agents in mixes(setup))
    return sum(results.outcomes.cards[:, :, USED] for results in runs)


def uses_every_card(setups, exceptions, games=4000):
    used = sum(uses(setup, games // len(setups))[:, ANY_SEAT] for setup in setups)
    cards = cards_of(setups[0])
    _explained(
        "cards are never used", [c for c, n in cards.items() if not used[n]], cards, exceptions
    )


def honours_bans(setup):
    """Bans the most used card of each table: by removal, and for the seat that uses it most."""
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
            except mg.InputError:
                continue  # the game says that it cannot be played so
            assert not uses(banned, 20)[cards[card], by], f"{card} is used although {column}"


def uses_every_action_and_feature(setups, never_legal, never_varies, steps=12_000):
    first, luck = setups[0], np.random.default_rng(0)
    legal = np.zeros(len(first.action_names), bool)
    low, high = np.ones(first.feature_count), -np.ones(first.feature_count)
    heuristic, whims = mg.load_agent("heuristic"), np.linspace(0, 1, _LANES) ** 3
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
    actions, features = np.array(first.action_names), np.array(first.feature_names)
    _explained("actions are never legal", actions[~legal], actions, never_legal)
    _explained("features never vary", features[low == high], features, never_varies)
