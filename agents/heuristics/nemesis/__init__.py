"""A Nemesis player that weighs errands and dangers in points of its chance to win."""

from meeplegym.agents.heuristics.nemesis.answers import choose

__all__ = ["choose"]
