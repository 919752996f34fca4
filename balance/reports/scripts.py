"""How often each condition of a script holds, and each of its words does anything."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from meeplegym.balance.lab import Lab
from meeplegym.balance.pages.draft import Finding, Panel, Row, Section, Table, cell, grouped
from meeplegym.balance.pages.wording import all_of, counted, series
from meeplegym.benchmarks.simulation.match import Match
from meeplegym.envs.core.packs.patch import labelled
from meeplegym.envs.core.packs.store import node_of
from meeplegym.envs.core.packs.values import leaves
from meeplegym.envs.core.packs.vocabulary import Amount, Condition, Script
from meeplegym.envs.core.terms import FIRST_TERM, NO_EFFECT
from meeplegym.envs.runtime.setup import Setup

TOPIC = "Scripts"
CONDITION, EFFECT, AMOUNT = "condition", "effect", "amount"
_FEWEST_TIMES = 200
_TELLING = 0.5
"""A word that shows in the log this often on other cards can be said to do nothing on one."""
_PANELS = {
    CONDITION: ("Conditions", "Held", "A condition is also tested to see if a card can be played."),
    EFFECT: ("Effects", "Did anything", "That is, it left a line in the log or led to more work."),
    AMOUNT: ("Computed amounts", "Was not 0", "One that runs away shows in its highest value."),
}


def _parts(setup: Setup, terms: np.ndarray, nodes: np.ndarray) -> Iterator[Row]:
    for owner, fields in setup.pack.owners().items():
        for path, holder, column in leaves(fields, f"{owner}."):
            script = getattr(holder, column)
            for label, call in labelled(script) if isinstance(script, Script) else ():
                if (node := node_of(setup.content, call)) == NO_EFFECT:
                    continue
                parts = [(EFFECT, label, nodes[node])] if node < len(nodes) else []
                for name, parameter in call.word.parameters.items():
                    term = getattr(setup.content.effects[node], name) - FIRST_TERM
                    if isinstance(parameter, Condition | Amount) and term >= 0:
                        kind = CONDITION if isinstance(parameter, Condition) else AMOUNT
                        parts.append((kind, f"{label}.{name}", terms[term]))
                for kind, part, counts in parts:
                    times, hits, most = counts.tolist()
                    yield (
                        {"path": f"{path}.{part}", "name": getattr(fields, "name", owner)}
                        | {"kind": kind, "word": call.word.name, "times": times, "hits": hits}
                        | {"share": hits / max(1, times)}
                        | {"highest": most if kind == AMOUNT else None}
                    )


def script_rows(lab: Lab, games: int) -> list[Row]:
    """Counts in the first games of the main run, which are played again here."""
    match = Match.seat(lab.setup, lab.agents, lab.seed, detail=True)
    rows = [row for row in _parts(match.setup, *match.count_scripts(games)) if row["times"]]
    cards, telling = Counter[str](), Counter[str]()
    for row in (row for row in rows if row["kind"] == EFFECT and row["hits"]):
        cards[row["word"]] += 1
        telling[row["word"]] += row["share"] >= _TELLING
    for row in rows:
        # Some words work in silence, and the word that branches is judged by its condition.
        heard = row["kind"] != EFFECT or telling[row["word"]] > cards[row["word"]] / 2
        asks = row["kind"] == EFFECT and any(
            other["kind"] != EFFECT and not other["hits"] and row["path"] in other["path"]
            for other in rows
        )
        never = not row["hits"] and row["times"] >= _FEWEST_TIMES and heard and not asks
        row |= {"games": games, "never": never}
    return rows


def script_findings(rows: list[Row]) -> Iterator[Finding]:
    if not (dead := [row for row in rows if row["never"]]):
        return
    says = {CONDITION: "held", EFFECT: "did anything", AMOUNT: "was above 0"}
    names = list(dict.fromkeys(row["name"] for row in dead))
    counts = [
        f"{row['name']}'s {row['kind']} ({row['word']}) {says[row['kind']]} 0 of {row['times']:,} "
        "times"
        for row in dead
    ]
    yield Finding(
        TOPIC,
        f"Part of the text of {series(names)} never does anything",
        f"In {counted(dead[0]['games'], 'game')}, {all_of(counts)}.",
        "scripts",
        next_step="Loosen or drop these parts, unless they are meant for another set-up.",
        paths=[row["path"] for row in dead],
    )


def script_section(rows: list[Row]) -> Section:
    panels = []
    for kind, own in grouped(rows, "kind").items():
        title, heading, note = _PANELS[kind]
        own.sort(key=lambda row: -row["highest"] if kind == AMOUNT else row["share"])
        shown = {"Card": cell("name"), "Path": cell("path"), "Times": cell("times", ",")}
        shown |= {heading: cell("share", ".1%")}
        shown |= {"Highest": cell("highest")} if kind == AMOUNT else {}
        panels.append(Panel(title, note, Table("scripts", own, shown), folded=True))
    note = f"Plain counts of what the pack's scripts did in {counted(rows[0]['games'], 'game')}."
    return Section(TOPIC, note, panels)
