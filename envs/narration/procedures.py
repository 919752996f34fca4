"""The procedures of a game's automated players, as text and as a sheet to print."""

import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path

import jinja2

from meeplegym.envs.core.errors import InputError
from meeplegym.envs.core.presentation import Procedure
from meeplegym.envs.runtime.setup import Setup

_WIDTH = 100


def procedures_of(setup: Setup) -> Sequence[Procedure]:
    describe = setup.game.presentation.automata
    found = describe(setup) if describe else ()
    if not found:
        raise InputError(f"{setup.game.name} has no automated player with a procedure to print")
    return found


def as_text(setup: Setup) -> str:
    return "\n\n\n".join("\n".join(_lines(procedure)) for procedure in procedures_of(setup))


def _lines(procedure: Procedure) -> Iterator[str]:
    yield from (procedure.title, "=" * len(procedure.title))
    for section in procedure.sections:
        yield from ("", section.heading, "-" * len(section.heading))
        for paragraph in section.note.splitlines():
            yield textwrap.fill(paragraph, _WIDTH)
        for number, rule in enumerate(section.rules, 1):
            line = f"{number:2}. {rule.name}: {rule.text}"
            yield textwrap.fill(line, _WIDTH, subsequent_indent="    ")


def as_sheet(setup: Setup) -> str:
    """One web page that needs no other file. Each procedure starts a new sheet of paper."""
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    template = environment.from_string(Path(__file__).with_suffix(".html").read_text("utf-8"))
    return template.render(game=setup.game.title, pack=setup.pack, procedures=procedures_of(setup))
