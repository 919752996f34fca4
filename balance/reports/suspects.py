"""Card strength on a report's budget: screen every card, then retest a few on fresh games."""

import math
import statistics
from dataclasses import dataclass, replace

from meeplegym.balance.estimates import RISK, Verdict, judge
from meeplegym.balance.experiments.card_pages import METHOD_NOTE, SHOWN, card_panels, card_row
from meeplegym.balance.experiments.strength import (
    Tested,
    cards_of,
    run_trials,
    try_cards,
    weigh_against_peers,
    wins_when_used,
)
from meeplegym.balance.lab import FRESH, Job, Lab, LineUp
from meeplegym.balance.pages.draft import Panel, Row, Section, Table
from meeplegym.balance.reports.checks import FAMILY_RISK
from meeplegym.benchmarks.simulation.results import Results

SUSPECTS = 8


@dataclass(frozen=True)
class CardSurvey:
    screened: list[Row]
    retested: list[Row]
    suspects: dict[str, Tested]

    def section(self) -> Section:
        panels = []
        if self.retested:
            note = (
                f"The likeliest outliers played {self.retested[0]['games']:,} fresh games each. "
                "Only these can become findings."
            )
            panels.append(Panel("Retested", note, Table("card_retests", self.retested, SHOWN)))
        note = (
            f"{METHOD_NOTE} Every card was first screened on {self.screened[0]['games']:,} games. "
            "The command “meeplegym balance cards” tests them all on more."
        )
        return Section("Card strength", note, panels + card_panels(self.screened, "cards"))


def _shortlist(main: Results, tests: list[Tested], margin: float) -> list[Tested]:
    """Half by the screening, and half by a win rate when used that stands out in its table."""
    weighed = [test for test in tests if test.excess]
    lifts = {test.trial.card.path: _lift(main, test) for test in weighed}
    tables: dict[object, list[float]] = {test.trial.peers: [] for test in weighed}
    for test in weighed:
        tables[test.trial.peers].append(lifts[test.trial.card.path])

    def by_use(test: Tested) -> float:
        return lifts[test.trial.card.path] - statistics.median(tables[test.trial.peers])

    def by_screening(test: Tested) -> float:
        """By how many of its interval's reaches it is out of line. Strong cards come first."""
        found = (test.excess or test.worth).interval()
        beyond = (abs(found.value) - test.leeway(margin)) / (found.high - found.value)
        return beyond - (found.value < 0) / 2

    ranked = sorted(weighed, key=by_screening, reverse=True)
    rest = sorted(ranked[SUSPECTS // 2 :], key=by_use, reverse=True)
    return ranked[: SUSPECTS // 2] + rest[: SUSPECTS // 2]


def _lift(main: Results, test: Tested) -> float:
    """The least by which those who used a card won more than usual."""
    rate, usual, games = wins_when_used(main, test.trial.card)
    return rate - usual - 1 / math.sqrt(max(1, games))


def _retest(lab: Lab, base: Results, job: Job, suspects: list[Tested]) -> list[Tested]:
    again = run_trials(lab, base, job, [suspect.trial for suspect in suspects])
    return [
        replace(new, typical=old.typical, excess=new.worth.minus(old.typical))
        if old.typical and not new.problem
        else new
        for old, new in zip(suspects, again, strict=True)
    ]


def survey_cards(lab: Lab, main: Results, screening: int, retesting: int) -> CardSurvey | None:
    if not (cards := cards_of(lab.setup)):
        return None
    base, tests = try_cards(lab, cards, screening, neutral=False)
    risk = RISK / 2 / max(1, sum(not test.problem for test in tests))
    weigh_against_peers(tests, risk, lab.margin)
    screened = [card_row(base, test, risk, lab.margin) for test in tests]
    if not (suspects := _shortlist(main, tests, lab.margin)):
        return CardSurvey(screened, [], {})
    job = Job(lab.setup, lab.agents, retesting, FRESH, detail=True)
    fresh = lab.play(job)
    again = _retest(lab, fresh, job, suspects)
    rows = [card_row(fresh, test, FAMILY_RISK / len(again), lab.margin) for test in again]
    return CardSurvey(screened, rows, {test.trial.card.path: test for test in suspects})


def verdicts_with(
    lab: Lab, agents: LineUp, base: Results, suspects: list[Tested]
) -> dict[str, Verdict]:
    """Each card's worth to other agents, against the worth of its peers to the report's own."""
    job = Job(lab.setup, agents, base.games, base.first_game, detail=True)
    return {
        test.trial.card.path: judge(test.excess.interval(), test.leeway(lab.margin))
        if test.excess
        else Verdict.UNSURE
        for test in _retest(lab, base, job, suspects)
    }
