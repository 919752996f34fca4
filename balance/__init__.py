"""Balance experiments and their reports."""

from meeplegym.balance.api import audit, cards, compare, pairs, report, sweep, tune
from meeplegym.balance.folder import load
from meeplegym.balance.study import Study

__all__ = ["Study", "audit", "cards", "compare", "load", "pairs", "report", "sweep", "tune"]
