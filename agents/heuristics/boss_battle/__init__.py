"""A player for either side of Boss Battle that tries each move on a sketch of the table."""

from meeplegym.agents.heuristics.boss_battle.answers import choose

__all__ = ["choose"]
