"""Which rules the automa follows: the pack's, or where it has none the built-in ones (BB-123)."""

from collections.abc import Iterator
from pathlib import Path

from meeplegym.envs.boss_battle.automa_words import Difficulty, Topic
from meeplegym.envs.boss_battle.board import Side
from meeplegym.envs.boss_battle.tables import AUTOMA, AutomaRow
from meeplegym.envs.core.axes import Axis
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.packfiles.built_in import with_built_in

_BUILT_IN = Path(__file__).parent / "packs" / "automa.csv"


def all_rules(pack: Pack) -> tuple[AutomaRow, ...]:
    return with_built_in(pack, AUTOMA, _BUILT_IN, lambda row: (row.side, row.topic))


def rules_in_force(
    pack: Pack, difficulty: str, side: Side, topic: Topic
) -> Iterator[tuple[int, AutomaRow]]:
    """In the order in which they are tried, each with its number on the axis `RULE`."""
    level = Difficulty[difficulty.upper()]
    for number, row in sorted(enumerate(all_rules(pack)), key=lambda rule: rule[1].order):
        is_on = row.order and (not row.difficulty or level in row.difficulty)
        if is_on and (row.side, row.topic) == (side, topic):
            yield number, row


RULE = Axis(
    "rule",
    lambda pack: [row.id for row in all_rules(pack)],
    lambda pack: [row.name for row in all_rules(pack)],
)
