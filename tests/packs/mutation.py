"""Makes strange packs that pass validation, by piling seeded changes on a standard pack.

A game refuses most random changes, so each move changes many rows at once and then takes back
those that are refused.
"""

import random
from collections import defaultdict

from packs.scripts import Writer

from meeplegym.envs.core.errors import InputError
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.patch import numbers
from meeplegym.envs.core.packs.schema import Card
from meeplegym.envs.core.packs.source import Line, PackError
from meeplegym.envs.core.packs.values import setting_names
from meeplegym.envs.packfiles.loading import load_pack
from meeplegym.envs.runtime.setup import Setup

_ATTEMPTS = 6
_FIXED = ("id", "origin", "removed", "forbidden")


class Mutator:
    """A move returns edits: the new cells, or None, by (table, id), or a value by setting."""

    def __init__(self, game, seed):
        self.game, self.rng = game, random.Random(f"{game.name} {seed}")
        self.options = dict(self.rng.choice(list(game.setups.values())))
        self.pack = load_pack(game.name, game.schema)
        self.lean = self.rng.choice((0, 0.5, 0.5, 1))

    @property
    def writer(self):
        return Writer(self.rng, self.pack.ids, self.lean)

    def mutated(self, moves):
        for move in moves:
            self._apply(getattr(self, move)(), self._with_rows)
        return self.pack

    def walk(self):
        """Endless set-ups, each with two tables of the one before changed by one more move."""
        seen = {self.pack.hash}
        while True:
            before, move = self.pack, self.rng.choice((*self.MOVES, "new_scripts"))
            parts = list(_by_table(getattr(self, move)()))
            for part in self.rng.sample(parts, min(2, len(parts))):
                self._keep_what_passes(part, self._with_rows)
            if self.pack.hash in seen:
                continue
            seen.add(self.pack.hash)
            try:
                setup = Setup(self.game, self.pack, engine="checked", **self.options)
            except InputError:
                self.pack = before
            else:
                yield setup

    def _tables(self, usable=lambda table: True):
        tables = [table for table in self.game.schema.tables if usable(table)]
        chosen = [table for table in tables if self.rng.random() < 0.6] or tables
        return [(table, self.pack.source.tables.get(table.name, [])) for table in chosen]

    def _some_rows(self, usable=lambda table: True):
        share = self.rng.choice((0.3, 0.8, 1))
        for table, lines in self._tables(usable):
            yield from ((table, line.cells) for line in lines if self.rng.random() < share)

    @staticmethod
    def _columns(table, wanted):
        names = (name for name in table.row.model_fields if name not in _FIXED)
        return [name for name in names if wanted(table.row.column(name))]

    def _redraw(self, wanted, per_row, filled_only=False):
        edits = {}
        for table, cells in self._some_rows():
            names = [n for n in self._columns(table, wanted) if n in cells or not filled_only]
            chosen = self.rng.sample(names, min(per_row, len(names)))
            if drawn := {name: self.writer.cell(table.row.column(name)) for name in chosen}:
                edits[table.name, cells["id"]] = cells | drawn
        return edits

    # Moves

    def settings(self):
        names = setting_names(self.game.schema.settings)
        share = self.rng.choice((0.3, 1))
        return {p: self.writer.cell(g.column(n)) for p, g, n in names if self.rng.random() < share}

    def extreme_numbers(self):
        return self._redraw(lambda column: (column.item or column).holds_number, 3, True)

    def one_column(self):
        """Every row has the same value in it."""
        edits = {}
        for table, lines in self._tables():
            if names := self._columns(table, lambda column: column.hint is not str):
                name = self.rng.choice(names)
                cell = {name: self.writer.cell(table.row.column(name))}
                edits |= {(table.name, line.cells["id"]): line.cells | cell for line in lines}
        return edits

    def other_cells(self):
        return self._redraw(lambda column: not column.vocabulary, 1)

    def new_scripts(self):
        return self._redraw(lambda column: column.vocabulary, 1, self.rng.random() < 0.6)

    def longer_scripts(self):
        edits = {}
        for table, cells in self._some_rows():
            for name in self._columns(table, lambda column: column.vocabulary):
                if name in cells:
                    more = self.writer.call(table.row.column(name).vocabulary, 2)
                    longer = "; ".join([cells[name], *[more] * self.rng.choice((1, 1, 3, 8))])
                    edits[table.name, cells["id"]] = cells | {name: longer}
        return edits

    def echoes(self):
        """Most rows take the scripts of a few, so that effects trigger their like."""
        edits = {}
        for table, lines in self._tables():
            names = self._columns(table, lambda column: column.vocabulary)
            if self.rng.random() < 0.5:
                names = self._columns(table, lambda column: not column.ref)
            models = [line.cells for line in self.rng.sample(lines, min(2, len(lines)))]
            for line in lines:
                model = self.rng.choice(models)
                kept = {name: cell for name, cell in line.cells.items() if name not in names}
                edits[table.name, kept["id"]] = kept | {n: model[n] for n in names if n in model}
        return edits

    def full_tables(self):
        return {
            (table.name, id_): self.rng.choice(lines).cells | {"id": id_}
            for table, lines in self._tables()
            for number in range(len(lines), table.capacity if lines else 0)
            for id_ in [f"{table.name}_{number}_{self.rng.randrange(10**6)}"]
        }

    def fewer_rows(self):
        return {(table.name, cells["id"]): None for table, cells in self._some_rows()}

    def bans(self):
        seats = ("all", *Setup(self.game, **self.options).seat_names)
        ban = self.rng.choice(({"removed": "yes"}, {"forbidden": self.rng.choice(seats)}))
        cards = self._some_rows(lambda table: issubclass(table.row, Card))
        return {(table.name, cells["id"]): cells | ban for table, cells in cards}

    MOVES = (
        *("settings", "extreme_numbers", "other_cells", "new_scripts", "longer_scripts"),
        *("one_column", "echoes", "full_tables", "fewer_rows", "bans"),
    )

    # Keeping a pack valid

    def _with_rows(self, edits):
        source = self.pack.source.copy()
        for table in self.game.schema.tables:
            rows = {line.cells["id"]: line.cells for line in source.tables.get(table.name, [])}
            rows |= {key[1]: cells for key, cells in edits.items() if key[0] == table.name}
            source.tables[table.name] = [
                Line(f"{table.name}.{id_}", {name: cell for name, cell in cells.items() if cell})
                for id_, cells in rows.items()
                if cells
            ]
        for key, value in edits.items():
            if isinstance(key, str):
                source.set(key, value, key)
        return Pack(self.game.schema, source, self.pack)

    def _with_patch(self, changes):
        return load_pack(self.game.name, self.game.schema, self.pack, changes)

    def _apply(self, edits, build):
        """A set-up is slow to build and seldom refuses, so at first only the last is built."""
        before = self.pack
        for part in _by_table(edits):
            self._keep_what_passes(part, build)
        try:
            self._playable(self.pack)
        except InputError:
            self.pack = before
            for part in _by_table(edits):
                self._keep_what_passes(part, lambda edits: self._playable(build(edits)))

    def _playable(self, pack):
        return Setup(self.game, pack, **self.options).pack

    def _keep_what_passes(self, edits, build):
        for _ in range(_ATTEMPTS):
            try:
                self.pack = build(edits)
                return
            except InputError as error:
                problems = error.problems if isinstance(error, PackError) else []
            places = (problem.where.removeprefix("patch ").split()[0] for problem in problems)
            blamed = {_owner(place.rstrip(",")) for place in places}
            causes = " ".join(problem.cause.partition("Valid:")[0] for problem in problems)
            kept = {
                key: edit
                for key, edit in edits.items()
                if _owner(key) not in blamed and not (edit is None and repr(key[1]) in causes)
            }
            if len(kept) == len(edits):
                kept = {key: edit for key, edit in edits.items() if self.rng.random() < 0.5}
            if not (edits := kept):
                return

    def patch(self):
        """Extreme values for numbers by path, those inside scripts included."""
        share, spans = self.rng.choice((0.1, 0.5, 1)), ranges(self.pack).items()
        chosen = {p: self.writer.number(*span) for p, span in spans if self.rng.random() < share}
        self._apply(chosen, self._with_patch)


def _owner(key):
    """The row or the setting that an edit or a problem is about."""
    parts = key.split(".") if isinstance(key, str) else key
    return ".".join(parts if parts[0] == "settings" else parts[:2])


def _by_table(edits):
    """So that one table's refusal does not take back the changes to all."""
    groups = defaultdict(dict)
    for key, edit in edits.items():
        groups[key.rpartition(".")[0].partition(".")[0] if isinstance(key, str) else key[0]][
            key
        ] = edit
    return groups.values()


def ranges(pack):
    """The lowest and highest value of each number that has a path."""
    found = {}
    for path in numbers(pack):
        head, *keys = path.split(".")
        if head == "settings":
            column, value = pack.settings.column_at(keys), None
        else:
            row = pack.rows[head][pack.ids[head][keys[0]]]
            column, value = row.column(keys[1]), getattr(row, keys[1])
        if not column.vocabulary:
            column = column.item or column
            found[path] = column.limit("ge"), column.limit("le")
        elif keys[-1].isdigit() or value is None:
            found[path] = 0, 999
        else:
            words = {call.word.name: call.word for call in value.walk()}
            word = words.get(keys[2]) or words[keys[2].rpartition("_")[0]]
            parameter = word.parameters.get(keys[3])
            found[path] = getattr(parameter, "low", 0), getattr(parameter, "high", 1)
    return found
