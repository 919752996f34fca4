"""A pack's cards as arrays for networks: their traits, and the features and actions about each."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from meeplegym.envs.core.actions import ActionKind
from meeplegym.envs.core.axes import Axis, Labelled
from meeplegym.envs.core.features import Feature
from meeplegym.envs.core.packs import traits
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.schema import Card, Row, Table
from meeplegym.envs.core.records import NONE


def _frozen(array: np.ndarray) -> np.ndarray:
    array.flags.writeable = False
    return array


def _matrix(rows: Sequence[dict[str, float]], names: Sequence[str]) -> np.ndarray:
    columns = {name: column for column, name in enumerate(names)}
    matrix = np.zeros((len(rows), len(names)), np.float32)
    for target, row in zip(matrix, rows, strict=True):
        target[[columns[name] for name in row]] = list(row.values())
    return _frozen(matrix)


def _has_scripts(row: Row) -> bool:
    return any(row.column(name).vocabulary for name in type(row).model_fields)


class Cards:
    """Every row counts as a card here, but for those of procedures, in the schema's order."""

    def __init__(
        self, pack: Pack, fields: Sequence[Feature], actions: Sequence[ActionKind]
    ) -> None:
        self._pack, self._fields, self._actions = pack, fields, actions
        self._rows = [(table, row) for table in pack.schema.card_tables for row in pack[table]]
        self.names = tuple(f"{table.name}.{row.id}" for table, row in self._rows)
        self.trait_names = tuple(traits.row_traits(pack.schema))
        self.setting_trait_names = tuple(traits.setting_traits(pack.schema))

    @cached_property
    def traits(self) -> np.ndarray:
        rows = [traits.traits_of_row(self._pack, table, row) for table, row in self._rows]
        return _matrix(rows, self.trait_names)

    @cached_property
    def designed(self) -> np.ndarray:
        """Whether each row is a card or of a kind with scripts. The others lay out boards."""
        rows = (row for _, row in self._rows)
        return _frozen(np.array([isinstance(row, Card) or _has_scripts(row) for row in rows], bool))

    @cached_property
    def setting_traits(self) -> np.ndarray:
        settings = [traits.traits_of_settings(self._pack)]
        vector: np.ndarray = _matrix(settings, self.setting_trait_names)[0]
        return vector

    @cached_property
    def of_features(self) -> np.ndarray:
        return self._along(field.axes for field in self._fields)

    @cached_property
    def of_actions(self) -> np.ndarray:
        return self._along((kind.axis,) if kind.axis else () for kind in self._actions)

    def on_axis(self, axis: Labelled) -> list[int]:
        """The card of each label. An axis that the pack decides is of cards if it names ids."""
        labels, ids = axis.labels(self._pack), self._pack.ids
        if isinstance(axis, Table):
            tables = [axis.name]
        else:
            tables = [table.name for table in self._pack.schema.card_tables]
            tables.sort(key=lambda table: -len(ids[table].keys() & set(labels)))
        numbers = {name: number for number, name in enumerate(self.names)}
        cards = [
            next((numbers[f"{table}.{label}"] for table in tables if label in ids[table]), NONE)
            for label in labels
        ]
        fixed = isinstance(axis, Axis) and axis.fixed_length is not None
        return [NONE] * len(cards) if fixed or cards.count(NONE) > len(cards) / 2 else cards

    def _along(self, blocks: Iterable[Sequence[Labelled]]) -> np.ndarray:
        """A cell of a block is about the card on the first of its axes that has one there."""
        found = [np.empty(0, np.int64)]
        for axes in blocks:
            grids = np.meshgrid(*map(self.on_axis, axes), indexing="ij")
            cards = np.full(math.prod(grids[0].shape) if axes else 1, NONE)
            for grid in grids:
                cards = np.where(cards == NONE, grid.ravel(), cards)
            found.append(cards.astype(np.int64))
        return _frozen(np.concatenate(found))
