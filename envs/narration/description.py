"""A position and a game's rules as plain text, for an agent that reads."""

import inspect
from pathlib import Path

from meeplegym.envs.core.packs.values import cell_of, cell_text, leaves
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.wording import capitalised
from meeplegym.envs.narration.glossary import Entry, glossary
from meeplegym.envs.narration.narrator import Narrator
from meeplegym.envs.runtime.position import Position
from meeplegym.envs.runtime.setup import Setup

_RECENT_LINES = 20
_RULES_FILE = "rules.md"
_MANUAL = Path(__file__).parents[2] / "docs" / "rules"
"""The pages of the package's own games. A wheel has them in the same place as a clone."""


def _section(title: str, lines: list[str]) -> str:
    return "\n".join([f"## {title}", *lines]) if lines else ""


def _on_one_line(entry: Entry) -> str:
    parts = (part.rstrip(".") for part in (entry.facts, *entry.rules.splitlines()) if part)
    return f"- {entry.name}: {'. '.join(parts)}."


def describe(position: Position, seat: int, stopped: bool = False) -> str:
    """All that a seat needs for its decision. A game is `stopped` once nobody may move."""
    told, setup = Narrator(position, seat), position.setup
    parts = [
        f"# {setup.game.title}\nYou are {told.names.of[seat]}.",
        _section("What has just happened", told.log()[-_RECENT_LINES:]),
        _section("The table", [told.table.strip()]),
    ]
    if position.forfeited:
        parts.append(f"Game over: {told.names.of[position.illegal[-1]]} made an illegal move.")
    elif told.ending:
        parts.append("\n".join(told.ending.lines()))
    elif stopped and position.seat != NONE:
        parts.append("The game was stopped before its end.")
    else:
        cards = dict.fromkeys(move.rules for move in told.moves if move.rules)
        parts += [
            _section("Cards in these moves", [f"- {' | '.join(c.splitlines())}" for c in cards]),
            _section("Terms", list(map(_on_one_line, told.terms))),
            _section("The question", [told.question]),
            _section("Legal moves", [f"- `{move.name}`: {move}" for move in told.moves]),
        ]
    return "\n\n".join(filter(None, parts))


def rulebook(setup: Setup) -> str:
    """The manual's page or the `rules.md` beside a game's state, then its options and pack."""
    game, words = setup.game, glossary(setup)
    module = inspect.getmodule(game.rules.state)
    own = Path(getattr(module, "__file__", _RULES_FILE)).with_name(_RULES_FILE)
    page = own if own.exists() else _MANUAL / f"{game.name}.md"
    pack = setup.pack
    settings = ((path, cell_of(group, name, pack)) for path, group, name in leaves(pack.settings))
    parts = [
        page.read_text("utf-8").strip() if page.exists() else f"# {game.title}\n{game.summary}",
        _section("Options", [f"- {k}: {cell_text(v)}" for k, v in setup.option_values.items()]),
        _section("Settings", [f"- {path}: {cell_text(cell)}" for path, cell in settings]),
        _section("Terms", list(map(_on_one_line, words.terms))),
    ]
    for table in dict.fromkeys(card.table for card in words.cards):
        cards = [_on_one_line(card) for card in words.cards if card.table == table]
        parts.append(_section(capitalised(table), cards))
    return "\n\n".join(filter(None, parts)) + "\n"
