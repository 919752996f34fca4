"""What one seat is shown of a position. Nothing else about a game reaches the page."""

from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from meeplegym.envs.core.errors import UnknownName, whole_number
from meeplegym.envs.core.packs.schema import Row, Table
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.state import DRAW, WIN
from meeplegym.envs.core.wording import words
from meeplegym.envs.drawing.images import picture
from meeplegym.envs.narration.rows import facts_of, rules_of
from meeplegym.envs.runtime.position import Position
from meeplegym.envs.runtime.setup import Setup
from meeplegym.table.timeline import ASTRAY, Timeline

ALL = "all"


class Move(NamedTuple):
    name: str
    caption: str
    rules: str
    """Those of the card that it names, if any."""


@dataclass(frozen=True)
class Entry:
    """A card, or any other row of the pack."""

    table: str
    name: str
    facts: str
    rules: str

    @classmethod
    def of(cls, table: str, row: Row, setup: Setup) -> "Entry":
        facts = "; ".join(facts_of(row, setup.pack))
        return cls(words(table), row.name, facts, rules_of(row, setup.pack))

    def __str__(self) -> str:
        return "\n".join(filter(None, (self.name, self.facts, self.rules)))


def glossary(setup: Setup) -> list[Entry]:
    return [Entry.of(table, row, setup) for table, rows in setup.pack.rows.items() for row in rows]


def move(position: Position, action: int) -> Move:
    setup = position.setup
    name, caption = setup.action_names[action], position.caption(action)
    return Move(name, caption[:1].upper() + caption[1:], str(_card_named(setup, name) or ""))


def _card_named(setup: Setup, action: str) -> Entry | None:
    verb, _, item = action.partition(":")
    axis = next(kind.axis for kind in setup.game.actions if kind.act.name.lower() == verb)
    if axis is None:
        return None
    ids = setup.pack.ids
    # An axis may run through several tables, and then holds every id of each.
    labels = set(axis.labels(setup.pack))
    tables = [axis.name] if isinstance(axis, Table) else [t for t in ids if labels >= set(ids[t])]
    table = next((table for table in tables if item in ids[table]), None)
    return Entry.of(table, setup.pack.rows[table][ids[table][item]], setup) if table else None


def outcome(position: Position) -> str:
    names, rewards = position.setup.seat_names, position.state.flow.rewards
    winners = [name for seat, name in enumerate(names) if rewards[seat] == WIN]
    drawers = [name for seat, name in enumerate(names) if rewards[seat] == DRAW]
    if winners:
        result = f"{_listed(winners)} {'wins' if len(winners) == 1 else 'win'}"
    else:
        result = f"a draw for {_listed(drawers)}" if drawers else "nobody wins"
    return f"Game over ({words(position.end_reason)}): {result}."


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


@dataclass(frozen=True)
class Scene:
    position: Position
    viewer: int
    lines_seen: int = 0
    taken: int | None = None
    """In a replay, the action that comes next."""

    @classmethod
    def replayed(cls, timeline: Timeline, step: int, view: str) -> "Scene":
        names = timeline.saved.setup.seat_names
        if view != ALL and view not in names:
            raise UnknownName("view", view, (ALL, *names))
        step = whole_number("step", step, 0, timeline.last)
        seen = timeline.moments[step - 1].lines if step else 0
        viewer = NONE if view == ALL else names.index(view)
        return cls(timeline.at(step), viewer, seen, timeline.next_action(step))

    @property
    def asked(self) -> bool:
        """Whether the viewer may see the question."""
        return self.position.seat != NONE and self.viewer in (NONE, self.position.seat)

    @property
    def asker(self) -> str:
        return self.position.setup.seat_names[self.position.seat] if self.asked else ""

    @property
    def prompt(self) -> str:
        if self.position.seat == NONE:
            return outcome(self.position)
        return self.position.prompt() if self.asked else "Waiting for the others."

    @property
    def moves(self) -> list[Move]:
        legal = self.position.legal_actions() if self.asked else []
        return [move(self.position, action) for action in legal]

    @property
    def log(self) -> list[str]:
        return self.position.log.read_by(self.viewer)

    @property
    def news(self) -> list[str]:
        lines = self.position.log.lines()[self.lines_seen :]
        return [text for line in lines if (text := line.read_by(self.viewer))]

    def to_json(self) -> dict[str, Any]:
        names = self.position.setup.action_names
        return {
            "picture": picture(self.position, self.viewer),
            "over": self.position.seat == NONE,
            "asker": self.asker,
            "prompt": self.prompt,
            "moves": [move._asdict() for move in self.moves],
            "taken": names[self.taken] if self.asked and self.taken is not None else None,
            "log": self.log,
            "news": len(self.news),
        }


def glossary_json(setup: Setup) -> list[dict[str, str]]:
    return [asdict(entry) for entry in glossary(setup)]


def warning(timeline: Timeline) -> str:
    return "" if timeline.faithful else ASTRAY
