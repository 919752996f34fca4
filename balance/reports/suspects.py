"""Card strength on a report's budget: screen every card, then retest a few on fresh games."""

import math
import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from meeplegym.balance.effort import FEWEST_GAMES
from meeplegym.balance.estimates import Verdict, judge
from meeplegym.balance.experiments.card_pages import METHOD_NOTE, SHOWN, card_panels, card_row
from meeplegym.balance.experiments.peers import distances
from meeplegym.balance.experiments.screening import Screened, Screening
from meeplegym.balance.experiments.strength import (
    AUTO,
    FEWEST_PEERS,
    UNSTOPPABLE,
    Tested,
    Trial,
    cards_of,
    leeway,
    obstacle,
    plan,
    run_trials,
    weigh,
    wins_when_used,
)
from meeplegym.balance.lab import FRESH, Job, Lab, LineUp
from meeplegym.balance.pages import plots
from meeplegym.balance.pages.draft import Panel, Row, Section, Table
from meeplegym.balance.pages.wording import estimate_in
from meeplegym.balance.reports.checks import FAMILY_RISK
from meeplegym.benchmarks.simulation.results import Results

SUSPECTS, PEERS, PEER_PART = 12, 5, 4
"""A suspect that stands out again meets so many peers, which each play a part of its games."""
SCREENED = "screened only"
_BY_USE = 2
"""Of the suspects, those picked for their win rate when used."""
_SUSPECT_PART = 3
"""At most one card in so many of a table is a suspect, which leaves it peers."""
_COLOURS = {"above": plots.ALARM, "below": plots.ALARM, "in": plots.CALM}


@dataclass(frozen=True)
class CardSurvey:
    screened: list[Row]
    retested: list[Row]
    suspects: dict[str, Tested]

    def section(self) -> Section:
        panels = []
        if self.retested:
            note = (
                f"The likeliest outliers played {self.retested[0]['games']:,} fresh games each, "
                "alone. Only these can become findings."
            )
            marks = [
                plots.Mark(r["name"], estimate_in(r, "over_peers"), _colour(r))
                for r in self.retested
                if r["over_peers"] is not None
            ]
            plot = partial(plots.dots, marks, "worth over its peers, in points", 0.0)
            table = Table("card_retests", self.retested, SHOWN)
            panels.append(Panel("Retested", note, table, plot if marks else None))
        note = (
            f"{METHOD_NOTE} Cards were first screened in random groups, with more games for those "
            "that stood out. The screening's figures are rough, and get no verdict. The command "
            "“meeplegym balance cards” tests each card alone."
        )
        return Section("Card strength", note, panels + card_panels(self.screened, "cards"))


def _colour(row: Row) -> str:
    return _COLOURS.get(row["verdict"].split()[0], plots.UNSURE)


def _promise(margin: float, one: Screened) -> float:
    """How clearly a retest might show it out of line. A rare card must be further out."""
    beyond = abs(one.excess.value) + one.excess.error - leeway(one.typical, margin)
    return beyond * math.sqrt(one.offered)


def _shortlist(main: Results, ranked: Sequence[Screened]) -> list[Screened]:
    """Most by the screening, and a few by a win rate when used that stands out in their table."""
    lifts: dict[object, dict[int, float]] = {}
    for one in ranked:
        lifts.setdefault(one.trial.peers, {})[one.trial.card.row] = _lift(main, one.trial)

    def by_use(one: Screened) -> float:
        own = lifts[one.trial.peers]
        return own[one.trial.card.row] - statistics.median(own.values())

    chosen, taken = list[Screened](), Counter[object]()
    for order, most in ((ranked, SUSPECTS - _BY_USE), (sorted(ranked, key=by_use)[::-1], SUSPECTS)):
        for one in order:
            cards = len(lifts[one.trial.peers])
            room = min(cards // _SUSPECT_PART, cards - FEWEST_PEERS) - taken[one.trial.peers]
            if len(chosen) < most and room > 0 and not any(one is other for other in chosen):
                chosen.append(one)
                taken[one.trial.peers] += 1
    return chosen


def _lift(main: Results, trial: Trial) -> float:
    """The least by which those who used a card won more than usual."""
    rate, usual, games = wins_when_used(main, trial.card)
    return rate - usual - 1 / math.sqrt(max(1, games))


def _retest(
    lab: Lab, base: Results, job: Job, suspects: Sequence[Screened | Tested]
) -> list[Tested]:
    """Against the typical worth that is known so far."""
    again = run_trials(lab, base, job, [suspect.trial for suspect in suspects])
    for old, new in zip(suspects, again, strict=True):
        new.problem = new.problem or UNSTOPPABLE * new.unstoppable
        if old.typical and not new.problem:
            new.typical, new.excess = old.typical, new.worth.minus(old.typical)
    return again


def _peers_of(test: Tested, others: Sequence[Screened]) -> list[Trial]:
    """Of those that are as near in price, cards that come up about as often."""
    own = [one for one in others if one.trial.peers == test.trial.peers]
    own.sort(key=lambda one: one.trial.card.row)  # their screening must not pick them
    apart = distances([test.trial.card.card, *(one.trial.card.card for one in own)])[0, 1:]
    apart += np.abs(np.log([one.offered / test.offered for one in own]))
    return [own[place].trial for place in np.argsort(apart, kind="stable")[:PEERS]]


def _weigh_afresh(lab: Lab, fresh: Results, tests: list[Tested], others: list[Screened]) -> None:
    """A card that stands out meets peers that are tested as it was, so no verdict rests on the
    screening."""
    chosen = [_peers_of(test, others) for test in tests]
    trials = list({trial.card.row: trial for own in chosen for trial in own}.values())
    games = max(FEWEST_GAMES, fresh.games // PEER_PART)
    starts = [n % (fresh.games // games) * games for n in range(len(trials))]
    jobs = (
        Job(lab.setup.variant(patch=trial.patch(lab.setup)), lab.agents, games, FRESH + start)
        for trial, start in zip(trials, starts, strict=True)
    )
    peers = {}
    for trial, start, without in zip(trials, starts, lab.play_each(jobs), strict=True):
        gains, part = np.zeros(fresh.games), slice(start, start + games)
        gains[part] = trial.side.wins(fresh)[part] - trial.side.wins(without)
        offered = trial.offers(fresh) / fresh.games * games / fresh.games
        peers[trial.card.row] = Tested(trial, offered, gains=gains)
    for test, own in zip(tests, chosen, strict=True):
        test.typical = test.excess = None
        if any(peers[trial.card.row].offered for trial in own):
            weigh(test, [peers[trial.card.row] for trial in own])


def _screened_row(main: Results, trial: Trial, one: Screened | None, problem: str) -> Row:
    test = Tested(trial, trial.offers(main) / main.games, problem or SCREENED)
    row = card_row(main, test, FAMILY_RISK, 0)
    if one:
        excess, typical = one.excess.interval(), one.typical.value
        ends = {"": excess.value, "_low": excess.low, "_high": excess.high}
        row |= {f"over_peers{end}": value for end, value in ends.items()}
        row |= {f"worth{end}": typical + value for end, value in ends.items()}
        row |= {"games": excess.games, "peers_worth": typical}
    return row


def survey_cards(lab: Lab, main: Results, screening: int, retesting: int) -> CardSurvey | None:
    """`screening` is the games of each round."""
    if not (trials := [plan(main, card, AUTO, None) for card in cards_of(lab.setup)]):
        return None
    problems = {trial.card.path: obstacle(main, trial) for trial in trials}
    screen = Screening(lab, main)
    testable = [trial for trial in trials if not problems[trial.card.path]]
    ranked = screen.run(testable, screening, SUSPECTS, partial(_promise, lab.margin))
    found, problems = {one.trial.card.row: one for one in ranked}, problems | screen.refused
    screened = [
        _screened_row(main, t, found.get(t.card.row), problems[t.card.path]) for t in trials
    ]
    if not (suspects := _shortlist(main, ranked)):
        return CardSurvey(screened, [], {})
    job = Job(lab.setup, lab.agents, retesting, FRESH, detail=True)
    fresh, rows = lab.play(job), {one.trial.card.row for one in suspects}
    again = _retest(lab, fresh, job, suspects)
    apart = [test for test in again if _verdict(test, lab.margin) in (Verdict.HIGH, Verdict.LOW)]
    _weigh_afresh(lab, fresh, apart, [one for row, one in found.items() if row not in rows])
    retested = [card_row(fresh, test, FAMILY_RISK / len(again), lab.margin) for test in again]
    return CardSurvey(screened, retested, {test.trial.card.path: test for test in again})


def _verdict(test: Tested, margin: float) -> Verdict:
    return judge(test.excess.interval(), test.leeway(margin)) if test.excess else Verdict.UNSURE


def verdicts_with(
    lab: Lab, agents: LineUp, base: Results, suspects: list[Tested]
) -> dict[str, Verdict]:
    """Each card's worth to other agents, against the worth of its peers to the report's own."""
    job = Job(lab.setup, agents, base.games, base.first_game, detail=True)
    tests = _retest(lab, base, job, suspects)
    return {test.trial.card.path: _verdict(test, lab.margin) for test in tests}
