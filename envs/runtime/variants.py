"""Random patches that vary a pack's numbers, for training and testing players that read cards."""

from collections.abc import Iterator

import numpy as np

from meeplegym.envs.core.errors import InputError, whole_number
from meeplegym.envs.core.packs.patch import numbers
from meeplegym.envs.core.packs.schema import Card
from meeplegym.envs.core.packs.source import PackError
from meeplegym.envs.runtime.setup import Setup

Patch = dict[str, int]
_MOST = 10_000
_LARGEST_CHANGE = 0.5
"""Of a card's number. Small numbers move by up to 2."""
_LARGEST_SETTING_CHANGE = 0.2


def _variable(setup: Setup) -> Patch:
    """Cards' numbers, scripts' numbers and settings. Other rows' columns lay out boards.

    A zero stays, because it mostly says that a column is not for this kind of card.
    """
    owners, found = setup.pack.owners(), {}
    procedures = {table.name for table in setup.game.schema.tables if table.procedure}
    for path, number in numbers(setup.pack).items():
        table, id_, *inside = path.split(".")
        if table in procedures:
            continue
        row = owners.get(f"{table}.{id_}")
        if number > 0 and (
            row is None or isinstance(row, Card) or row.column(inside[0]).vocabulary
        ):
            found[path] = number
    return found


def _changes(variable: Patch, share: float, luck: np.random.Generator) -> Patch:
    changes = {}
    for path, number in variable.items():
        setting = path.startswith("settings.")
        if luck.random() < (share / 2 if setting else share):
            most = number * (_LARGEST_SETTING_CHANGE if setting else _LARGEST_CHANGE)
            step = int(luck.integers(1, max(1 if setting else 2, round(most)), endpoint=True))
            # No number falls to zero, so a card that is dealt is still dealt.
            changes[path] = (
                number - step if luck.random() < 0.5 and step < number else number + step
            )
    return changes


def _valid_part(setup: Setup, changes: Patch) -> tuple[Setup, Patch]:
    """As many of the changes as can be made together, with the set-up that they give."""
    if not changes:
        return setup, {}
    try:
        changed = setup.variant(patch=changes)
        if (changed.feature_names, changed.action_names) == (
            setup.feature_names,
            setup.action_names,
        ):
            return changed, changes
    except PackError as error:
        blamed = [problem.where.removeprefix("patch ").split(".")[:2] for problem in error.problems]
        rest = {path: n for path, n in changes.items() if path.split(".")[:2] not in blamed}
        if len(rest) < len(changes):
            return _valid_part(setup, rest)
    except InputError:
        pass
    if len(changes) == 1:
        return setup, {}
    items, kept = list(changes.items()), Patch()
    for half in (items[: len(items) // 2], items[len(items) // 2 :]):
        setup, part = _valid_part(setup, dict(half))
        kept |= part
    return setup, kept


def variants(setup: Setup, count: int, seed: int, share: float) -> Iterator[Patch]:
    """Patches with the set-up's own spaces. Each depends on the seed and its own place alone."""
    count, seed = whole_number("count", count, 0, _MOST), whole_number("seed", seed, 0)
    if isinstance(share, bool) or not isinstance(share, int | float) or not 0 < share <= 1:
        raise InputError(f"share must be a number above 0 and at most 1, not {share!r}")
    variable = _variable(setup)
    if count and not variable:
        raise InputError(f"the pack of {setup.game.name} has no numbers to vary")
    for place in range(count):
        luck = np.random.default_rng([seed, place])
        # The full spaces hold the default ones, so a patch suits either observation.
        yield _valid_part(setup.full, _changes(variable, share, luck))[1]
