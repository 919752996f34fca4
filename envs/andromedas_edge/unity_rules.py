"""Which of Unity's rules a pack plays by."""

from pathlib import Path

from meeplegym.envs.andromedas_edge.names import Decision, Difficulty
from meeplegym.envs.andromedas_edge.tables import UNITY, UnityRow
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.packfiles.built_in import with_built_in

_BUILT_IN = Path(__file__).parent / "packs" / "built_in_unity.csv"
"""At `normal` these are the procedure of version 0.1, whose packs have no such table."""


def all_rules(pack: Pack) -> tuple[UnityRow, ...]:
    return with_built_in(pack, UNITY, _BUILT_IN, lambda row: row.decision)


def rules_for(pack: Pack, decision: Decision, difficulty: Difficulty) -> list[tuple[int, UnityRow]]:
    """In the order that they are tried, each with its place in `all_rules`."""
    rows = enumerate(all_rules(pack))
    used = ((n, row) for n, row in rows if row.decision == decision and row.holds_at(difficulty))
    return sorted(used, key=lambda numbered: numbered[1].order)
