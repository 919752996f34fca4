"""The legal actions, as the seat to act reads them."""

from typing import Any, NamedTuple

from meeplegym.envs.core.actions import act_of, item_of
from meeplegym.envs.core.packs.schema import Table
from meeplegym.envs.core.presentation import MoveWords
from meeplegym.envs.core.wording import capitalised
from meeplegym.envs.narration.glossary import entry
from meeplegym.envs.narration.players import Names
from meeplegym.envs.runtime.position import Position
from meeplegym.envs.runtime.setup import Setup

_LAST = ("pass", "done")


class Move(NamedTuple):
    action: int
    name: str
    caption: str
    cost: str
    effect: str
    group: str
    for_good: bool
    last: bool
    rules: str
    """The card that goes with it, if any."""

    def __str__(self) -> str:
        if not (self.cost or self.effect):
            return self.caption
        cost = f"Costs {self.cost}." if self.cost else ""
        return " ".join(filter(None, (f"{self.caption.rstrip('.')}.", cost, self.effect)))


def legal_moves(position: Position, names: Names) -> list[Move]:
    """Group by group, with those that end the turn last."""
    moves = [_move(position, action, names) for action in position.legal_actions()]
    groups = [*position.setup.game.presentation.groups, *(move.group for move in moves)]
    return sorted(moves, key=lambda move: (move.last, groups.index(move.group)))


def _move(position: Position, action: int, names: Names) -> Move:
    setup = position.setup
    name, choice = setup.action_names[action], setup.action_options[action]
    if own := setup.game.presentation.move:
        said = own(position.state, setup, act_of(choice), item_of(choice))
    else:
        said = MoveWords(last=name in _LAST)
    row = said.card or _row_named(setup, name)
    card = entry(setup, *row) if row else None
    return Move(
        action,
        name,
        capitalised(names(position.caption(action))),
        names(said.cost),
        names(said.effect),
        said.group,
        said.for_good,
        said.last,
        str(card) if card and (card.facts or card.rules) else "",
    )


def _row_named(setup: Setup, action: str) -> tuple[Table[Any], int] | None:
    verb, _, item = action.partition(":")
    axis = next(kind.axis for kind in setup.game.actions if kind.act.name.lower() == verb)
    if axis is None:
        return None
    ids, tables = setup.pack.ids, [axis] if isinstance(axis, Table) else []
    if not tables:
        # An axis may run through several tables, and then holds every id of each.
        labels = set(axis.labels(setup.pack))
        tables = [table for table in setup.game.schema.tables if labels >= set(ids[table.name])]
    return next(((t, ids[t.name][item]) for t in tables if item in ids[t.name]), None)
