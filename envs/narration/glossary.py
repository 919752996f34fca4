"""A pack's cards and a game's terms, in words."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from meeplegym.envs.core.packs.schema import Table
from meeplegym.envs.core.presentation import CardWords
from meeplegym.envs.core.wording import capitalised, words
from meeplegym.envs.narration.rows import facts_of, rules_of
from meeplegym.envs.runtime.setup import Setup

TERMS = "terms"


class Entry(NamedTuple):
    """A card, any other row of the pack, or a term."""

    table: str
    name: str
    facts: str
    rules: str

    def __str__(self) -> str:
        return "\n".join(filter(None, (self.name, self.facts, self.rules)))


def entry(setup: Setup, table: Table[Any], number: int) -> Entry:
    row, own = setup.pack[table][number], setup.game.presentation.card
    said = own(setup, table, row) if own else None
    if said is None:
        said = CardWords(facts_of(row, setup.pack), rules_of(row, setup.pack))
    return Entry(words(table.name), row.name, capitalised(" · ".join(said.facts)), said.rules)


class Glossary:
    def __init__(self, setup: Setup) -> None:
        pack, terms = setup.pack, setup.game.presentation.terms
        tables = setup.game.schema.tables
        rows = (entry(setup, table, row) for table in tables for row in range(len(pack[table])))
        self.cards = [card for card in dict.fromkeys(rows) if card.facts or card.rules]
        meanings = terms(setup).items() if terms else ()
        self.terms = [Entry(TERMS, capitalised(term), "", meaning) for term, meaning in meanings]

    def terms_in(self, text: str) -> list[Entry]:
        return [t for t in self.terms if re.search(rf"\b{re.escape(t.name)}s?\b", text, re.I)]

    def named(self, part: str) -> list[Entry]:
        """The cards and terms with this name or, failing that, with it in their names."""
        wanted, entries = part.casefold(), self.cards + self.terms
        exact = [found for found in entries if found.name.casefold() == wanted]
        return exact or [found for found in entries if wanted in found.name.casefold()]


@lru_cache(maxsize=8)
def glossary(setup: Setup) -> Glossary:
    return Glossary(setup)
