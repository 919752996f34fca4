"""Which of Unity's rules a pack plays by."""

import csv
from functools import cache
from pathlib import Path

from meeplegym.envs.andromedas_edge.names import Decision, Difficulty
from meeplegym.envs.andromedas_edge.tables import UNITY, UnityRow
from meeplegym.envs.core.packs.pack import Pack


@cache
def _built_in() -> tuple[UnityRow, ...]:
    """At `normal` these are the procedure of version 0.1, whose packs have no such table."""
    text = (Path(__file__).parent / "packs" / "built_in_unity.csv").read_text("utf-8")
    lines = csv.DictReader(text.splitlines())
    return tuple(UnityRow.model_validate({k: v for k, v in x.items() if v}) for x in lines)


def all_rules(pack: Pack) -> list[UnityRow]:
    """The pack's rows, then the built-in ones for each decision that it says nothing about."""
    own = pack[UNITY]
    covered = {row.decision for row in own}
    return [*own, *(row for row in _built_in() if row.decision not in covered)]


def rules_for(pack: Pack, decision: Decision, difficulty: Difficulty) -> list[tuple[int, UnityRow]]:
    """In the order that they are tried, each with its place in `all_rules`."""
    rows = enumerate(all_rules(pack))
    used = ((n, row) for n, row in rows if row.decision == decision and difficulty in row.levels)
    return sorted(used, key=lambda numbered: numbered[1].priority)
