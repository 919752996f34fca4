"""Balance experiments and their reports."""

from meeplegym.balance.api import cards, compare, report, sweep, tune
from meeplegym.balance.folder import load
from meeplegym.balance.study import Study

__all__ = ["Study", "cards", "compare", "load", "report", "sweep", "tune"]
