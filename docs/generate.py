"""Fills the manual's tables from the code: `python docs/generate.py [--check] [PAGE ...]`.

A table stands between `<!-- generated: NAME [GAME] -->` and `<!-- end -->`. The game defaults to
the page's name.
"""

import argparse
import json
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from meeplegym.api import set_up
from meeplegym.benchmarks.markdown import markdown_table
from meeplegym.envs.core.packs import reference
from meeplegym.envs.core.packs.schema import Card, Row
from meeplegym.envs.core.packs.values import cell_of, cell_text, leaves
from meeplegym.envs.core.packs.vocabulary import Name, Names, Parameter
from meeplegym.envs.runtime.setup import Setup
from meeplegym.training.recipe import LineUp, Recipe

DOCS = Path(__file__).parent
_MARKED = re.compile(r"(<!-- generated: (\w+) ?(\w*) -->\n).*?(<!-- end -->)", re.DOTALL)
_LONGEST_INLINE_LIST = 4


def table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return markdown_table(columns, rows) + "\n"


def _span(start: int, size: int) -> str:
    return str(start) if size == 1 else f"{start}-{start + size - 1}" if size else "none"


def options(setup: Setup) -> str:
    fields = setup.game.options.model_fields
    rows = (
        (f"`{name}`", f"`{json.dumps(value)}`", fields[name].description)
        for name, value in setup.option_values.items()
    )
    return table(("Option", "Default", "Meaning"), rows)


def actions(setup: Setup) -> str:
    content = setup.content
    rows = (
        (
            _span(content.action_starts[kind.act], content.action_sizes[kind.act]),
            f"`{kind.act.name.lower()}{f':<{kind.axis.name}>' if kind.axis else ''}`",
            kind.meaning,
        )
        for kind in setup.game.actions
    )
    return table(("Index", "Name", "Meaning"), rows)


def features(setup: Setup) -> str:
    groups = setup.full.feature_groups
    rows = (
        (
            _span(groups[field.name].slice.start, len(field.names(setup.pack)))
            + (", full" if field.full else ""),
            "`" + ":".join([field.name, *(f"<{axis.name}>" for axis in field.axes)]) + "`",
            f"{field.scale:g}",
            field.meaning,
        )
        for field in setup.full.fields
        if field.names(setup.pack)
    )
    return table(("Index", "Name", "Divided by", "Meaning"), rows)


def metrics(setup: Setup) -> str:
    rows = (
        (
            f"`{m.name}`",
            "seat" if m.per_seat else "game",
            "label" if m.categories else "count",
            m.meaning,
        )
        for m in setup.game.metrics
    )
    return table(("Metric", "One for each", "Kind", "Meaning"), rows)


def recipe(_: Setup) -> str:
    rows = (
        (
            f"`{prefix}{name}`",
            "" if name == "line_ups" else f"`{json.dumps(f.default)}`",
            f.description,
        )
        for prefix, part in (("", Recipe), ("line_ups.", LineUp))
        for name, f in part.model_fields.items()
    )
    return table(("Setting", "Default", "Meaning"), rows)


def settings(setup: Setup) -> str:
    rows = (
        (
            f"`{path}`",
            f"`{cell_text(cell_of(group, name, setup.pack)) or ' '}`",
            reference.holds(group.column(name)),
            reference.meaning_of(type(group), name),
        )
        for path, group, name in leaves(setup.pack.settings)
    )
    return table(("Setting", "Standard", "Holds", "Meaning"), rows)


def columns(setup: Setup) -> str:
    sections = []
    for sheet in setup.game.schema.tables:
        is_card = issubclass(sheet.row, Card)
        rows = [
            (
                f"`{name}`",
                reference.holds(sheet.row.column(name)),
                reference.default_of(sheet.row, name, setup.pack),
                reference.meaning_of(sheet.row, name),
            )
            for name in sheet.row.model_fields
            if name not in (Card if is_card else Row).model_fields
        ]
        room = f"Room for {sheet.capacity} rows; the standard pack has {len(setup.pack[sheet])}."
        bans = " Rows can be `removed` or `forbidden`." if is_card else ""
        sections.append(f"### {sheet.name}\n\n{sheet.meaning} {room}{bans}\n")
        if rows:
            sections.append(table(("Column", "Holds", "If blank", "Meaning"), rows))
    return "\n".join(sections)


def words(setup: Setup) -> str:
    lists: dict[tuple[str, ...], int] = {}

    def takes(parameter: Parameter) -> str:
        if not isinstance(parameter, Name) or len(parameter.members) <= _LONGEST_INLINE_LIST:
            return reference.takes(parameter)
        number = lists.setdefault(tuple(parameter.members), len(lists) + 1)
        return f"{'any' if isinstance(parameter, Names) else 'one'} of list {number}"

    sections = []
    for vocabulary in reference.vocabularies(setup.game.schema):
        rows = (
            (
                f"`{reference.signature(word)}`",
                reference.word_meaning(word),
                "; ".join(f"`{name}`: {takes(kind)}" for name, kind in word.parameters.items()),
            )
            for word in vocabulary.words.values()
        )
        sections.append(f"### {vocabulary.name.capitalize()}\n\n{vocabulary.meaning}\n")
        sections.append(table(("Word", "Meaning", "Arguments"), rows))
    named = ((number, ", ".join(f"`{name}`" for name in names)) for names, number in lists.items())
    return "\n".join([*sections, "### Lists of names\n", table(("List", "Names"), named)])


TABLES: dict[str, Callable[[Setup], str]] = {
    maker.__name__: maker
    for maker in (options, actions, features, metrics, settings, columns, words, recipe)
}


def filled(page: Path) -> str:
    def fill(match: re.Match[str]) -> str:
        return match[1] + TABLES[match[2]](set_up(match[3] or page.stem)) + match[4]

    return _MARKED.sub(fill, page.read_text("utf-8"))


def main() -> int:
    parser = argparse.ArgumentParser(description="Fill the manual's tables from the code.")
    parser.add_argument("--check", action="store_true", help="only list the stale pages")
    parser.add_argument("names", nargs="*", metavar="PAGE", help="such as nemesis; by default all")
    asked = parser.parse_args()
    pages = [p for p in sorted(DOCS.rglob("*.md")) if not asked.names or p.stem in asked.names]
    if missing := set(asked.names) - {page.stem for page in pages}:
        parser.error(f"no page is called {', '.join(sorted(missing))}")
    stale = {page: text for page in pages if (text := filled(page)) != page.read_text("utf-8")}
    for page, text in stale.items():
        if asked.check:
            print(f"{page} is out of date: run make docs")
        else:
            page.write_text(text, "utf-8")
    return int(asked.check and bool(stale))


if __name__ == "__main__":
    sys.exit(main())
