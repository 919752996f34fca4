"""A check is one question that the report asks of a run of games."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from meeplegym.balance.estimates import RISK, Reading, Verdict, games_needed, games_to_narrow, judge
from meeplegym.balance.pages.draft import Finding, Row
from meeplegym.balance.pages.wording import amount, amount_range, columns, counted, gap_range
from meeplegym.benchmarks.intervals import Estimate

FAMILY_RISK = RISK / 4
"""Fairness, pacing and use, cards, and skill each get a quarter."""
WRONG, BALANCED, UNSURE = "looks wrong", "balanced", Verdict.UNSURE.value


@dataclass(frozen=True)
class Check:
    id: str
    topic: str
    name: str
    what: str
    """The thing measured, to open a sentence."""
    rate: float
    yardstick: str
    """What the rate is held against, if not a warning line."""
    gap: Reading
    if_high: str = ""
    if_low: str = ""
    """The headlines. A warning line has only one."""
    rows: tuple[str, ...] = ()
    """The rows of the pack that it is about."""

    @property
    def expected(self) -> float:
        return min(1.0, max(0.0, self.rate - self.gap.value))

    def interval(self, risk: float = RISK) -> Estimate:
        """Of the gap. It is that of the rate, which is exact even where nobody won."""
        rate = replace(self.gap, value=min(1.0, self.rate)).share(risk)
        ends = (end - self.expected for end in (rate.low, rate.high))
        return Estimate(self.gap.value, next(ends), next(ends), rate.games)

    def verdict(self, found: Estimate, margin: float) -> Verdict:
        if self.yardstick:
            return judge(found, margin)
        if found.low <= 0 <= found.high:
            return Verdict.UNSURE
        if found.low > 0:
            return Verdict.HIGH if self.if_high else Verdict.LEVEL
        return Verdict.LOW if self.if_low else Verdict.LEVEL


@dataclass(frozen=True)
class Judged:
    check: Check
    gap: Estimate
    verdict: Verdict
    margin: float

    @property
    def wrong(self) -> bool:
        return self.verdict in (Verdict.HIGH, Verdict.LOW)

    @property
    def word(self) -> str:
        return WRONG if self.wrong else BALANCED if self.verdict is Verdict.LEVEL else UNSURE

    @property
    def size(self) -> float:
        return max(self.gap.low, -self.gap.high)

    def games_needed(self, played: int) -> int | None:
        """In a run like this one of `played` games."""
        if self.verdict is not Verdict.UNSURE:
            return None
        if self.check.yardstick:
            return games_needed(self.gap, self.margin, played)
        return games_to_narrow(self.gap, abs(self.gap.value), self.margin, played)

    def row(self, played: int) -> Row:
        check = self.check
        return (
            {"id": check.id, "topic": check.topic, "name": check.name, "games": self.gap.games}
            | {"rate": check.rate, "expected": check.expected}
            | {**columns("gap", self.gap), "verdict": self.word}
            | {"games_needed": self.games_needed(played)}
        )

    def finding(self) -> Finding:
        check, gap = self.check, self.gap
        due, games = check.expected, counted(gap.games, "game")
        evidence = (
            f"{check.what} is {amount(check.rate)}, against {check.yardstick} {amount(due)}: a gap "
            f"of {gap_range(gap)}, over {games}."
        )
        if not check.yardstick:
            rate = Estimate(check.rate, max(0, due + gap.low), min(1, due + gap.high), gap.games)
            evidence = f"{check.what} is {amount_range(rate)}, over {games}."
            evidence += f" The warning line is {due:.0%}."
        headline = check.if_high if self.verdict is Verdict.HIGH else check.if_low
        return Finding(check.topic, headline, evidence, check.id)


def judged(checks: Sequence[Check], margin: float, risk: float = FAMILY_RISK) -> list[Judged]:
    """Topics share the risk equally, so that a thousand matchups do not blur three seats."""
    topics = Counter(check.topic for check in checks)
    gaps = (check.interval(risk / len(topics) / topics[check.topic]) for check in checks)
    return [
        Judged(c, gap, c.verdict(gap, margin), margin) for c, gap in zip(checks, gaps, strict=True)
    ]
