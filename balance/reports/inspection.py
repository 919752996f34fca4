"""A report's sizes, and the part of it that looks at cards."""

from dataclasses import dataclass

from meeplegym.agents.specs import Spec
from meeplegym.balance.effort import line_up_cost, rounded
from meeplegym.balance.experiments.card_pages import outliers
from meeplegym.balance.experiments.screening import rounds
from meeplegym.balance.experiments.strength import PackCard
from meeplegym.balance.lab import Job, Lab
from meeplegym.balance.pages.draft import Row
from meeplegym.balance.reports import scripts, usage
from meeplegym.balance.reports.checks import FAMILY_RISK, Judged, judged
from meeplegym.balance.reports.suspects import SUSPECTS, CardSurvey, survey_cards
from meeplegym.benchmarks.simulation.results import Results

_TRAINED_BOOST = 2
"""A slow agent's word counts for more, so it gets so many times the time of a quick one."""


@dataclass(frozen=True)
class Sizes:
    """The games of each part, from those of the main run."""

    main: int
    cards: int

    @property
    def screening(self) -> int:
        """For each round."""
        return self.main * 4 // 3

    @property
    def retesting(self) -> int:
        return rounded(self.main / 4)

    @property
    def card_tests(self) -> int:
        suspects = min(self.cards, SUSPECTS)
        return rounds(self.cards, SUSPECTS) * self.screening + (suspects + 1) * self.retesting

    @property
    def ladder(self) -> int:
        return rounded(self.main / 6)

    @property
    def glance(self) -> int:
        """For counting what scripts do, and for trying a change."""
        return rounded(self.main / 6)

    def other(self, lab: Lab, agent: Spec) -> int:
        slower = line_up_cost(agent) / line_up_cost(lab.agents)
        return rounded(self.main / 5 / max(1, slower / _TRAINED_BOOST))


@dataclass(frozen=True)
class Inspection:
    """What a report finds in its main run and its cards, before it asks any other agent."""

    main: Results
    used: list[Judged]
    cards: CardSurvey | None
    scripts: list[Row]
    out_of_reach: list[PackCard]

    @classmethod
    def of(cls, lab: Lab, sizes: Sizes) -> "Inspection":
        main = lab.play(Job(lab.setup, lab.agents, sizes.main, detail=True))
        used = judged(usage.usage_checks(main), lab.margin, FAMILY_RISK / 2)
        cards = survey_cards(lab, main, sizes.screening, sizes.retesting)
        counts = scripts.script_rows(lab, sizes.glance)
        return cls(main, used, cards, counts, usage.out_of_reach(lab, main, used))

    @property
    def outliers(self) -> list[Row]:
        return outliers(self.cards.retested) if self.cards else []
