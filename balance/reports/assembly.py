"""Plays a report's games, picks its findings and puts its sections in order."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from meeplegym.agents.network.neural import SHIPPED
from meeplegym.agents.specs import Spec
from meeplegym.balance.effort import line_up_cost, plain_agent, rounded
from meeplegym.balance.estimates import RISK, Verdict
from meeplegym.balance.experiments.card_pages import ABOVE, BELOW, IN_LINE, card_finding, outliers
from meeplegym.balance.experiments.strength import NEUTRAL, cards_of
from meeplegym.balance.lab import Job, Lab, line_up_name
from meeplegym.balance.limits import common_limits
from meeplegym.balance.measures import ROUNDS, sides
from meeplegym.balance.pages.draft import Draft, Finding, Panel, Row, Section, Table, cell
from meeplegym.balance.pages.wording import amount, counted, points, series
from meeplegym.balance.reports import skill, usage
from meeplegym.balance.reports.checks import (
    BALANCED,
    FAMILY_RISK,
    UNSURE,
    WRONG,
    Judged,
    holding,
    judged,
)
from meeplegym.balance.reports.examples import examples
from meeplegym.balance.reports.fairness import fairness_checks, fairness_section
from meeplegym.balance.reports.matchups import MATCHUPS
from meeplegym.balance.reports.pacing import pacing_checks, pacing_section
from meeplegym.balance.reports.suspects import SUSPECTS, CardSurvey, survey_cards, verdicts_with
from meeplegym.benchmarks.simulation.results import Results
from meeplegym.envs.runtime.setup import Setup

_MOST_FINDINGS, _MOST_A_TOPIC, _MOST_CARD_FINDINGS = 14, 2, 3


@dataclass(frozen=True)
class Sizes:
    """The games of each part, from those of the main run."""

    main: int
    cards: int

    @property
    def screening(self) -> int:
        return rounded(min(self.main / 2, 4 * self.main / max(1, self.cards)))

    @property
    def retesting(self) -> int:
        return rounded(self.main / 4)

    @property
    def ladder(self) -> int:
        return rounded(self.main / 6)

    def other(self, lab: Lab, agent: Spec) -> int:
        return rounded(self.main / 5 / max(1, line_up_cost(agent) / line_up_cost(lab.agents)))


def trained_agents(setup: Setup) -> list[str]:
    return ["ppo"] * (SHIPPED / f"{setup.game.name}.safetensors").exists()


def other_agents(setup: Setup, own: str) -> list[str]:
    """Those that try a report's findings again, unless the caller names others."""
    styles = ["heuristic", "heuristic:aggressive", "heuristic:cautious"]
    known = [*styles * (plain_agent(setup) == "heuristic"), *trained_agents(setup), "random"]
    return [agent for agent in known if agent != own] if setup.agents else []


def report(lab: Lab, games: int, others: Sequence[Spec]) -> Draft:
    setup, margin = lab.setup, lab.margin
    sizes = Sizes(games, len(cards_of(setup)))
    rungs = skill.ladder(lab, sizes.ladder, trained_agents(setup))
    lab.expect(
        games
        + sum(rung.games * len(rung.side.rotation) for rung in rungs)
        + (sizes.cards + 1) * sizes.screening
        + (min(sizes.cards, SUSPECTS) + 1) * sizes.retesting
        + sum(sizes.other(lab, agent) for agent in others)
    )
    main = lab.play(Job(setup, lab.agents, games, detail=True))
    fair = judged(fairness_checks(main), margin)
    paced = judged(pacing_checks(main), margin, FAMILY_RISK / 2)
    used = judged(usage.usage_checks(main), margin, FAMILY_RISK / 2)
    cards = survey_cards(lab, main, sizes.screening, sizes.retesting)
    ladder = skill.skill_rows(lab, rungs)

    strong = outliers(cards.retested)[:_MOST_CARD_FINDINGS] if cards else []
    pairs = [one for one in fair if one.check.topic.startswith(MATCHUPS)]
    singles = [one for one in fair if not one.check.topic.startswith(MATCHUPS)]
    last = [*_leading(pairs)[:_MOST_A_TOPIC], *_leading(used)]
    first = _leading([*singles, *paced])[: _MOST_FINDINGS - len(strong) - len(last)]
    findings = [*(one.finding() for one in first), *map(card_finding, strong)]
    findings += (one.finding() for one in last)
    verdicts = {one.check.id: one.verdict for one in (*first, *last)}
    verdicts |= {r["card"]: Verdict.HIGH if r["verdict"] == ABOVE else Verdict.LOW for r in strong}
    again = {
        line_up_name(agent): _verdicts_with(lab, agent, sizes.other(lab, agent), cards, strong)
        for agent in (others if findings else ())
    }
    for place, finding in enumerate(findings):
        held = {
            agent: holding(verdicts[finding.about], own.get(finding.about, Verdict.UNSURE))
            for agent, own in again.items()
        }
        findings[place] = replace(finding, other_agents=held)

    overview = _overview([*fair, *paced, *used], cards)
    sections = [
        Section("At a glance", _overview_note(margin), [Panel("", "", overview)]),
        fairness_section(main, fair, margin),
        pacing_section(main, paced),
        *([usage.usage_section(main, used), cards.section()] if cards else []),
        *([skill.skill_section(lab, ladder)] if ladder else []),
        *([_agents_section(findings, list(again))] if again else []),
    ]
    findings += skill.skill_findings(ladder, margin)
    saved, files = examples(lab, main)
    return Draft(
        f"{setup.game.title}: balance report",
        _summary(main, findings, overview),
        findings,
        [*sections, saved],
        [*common_limits(lab), *_limits(margin)],
        overview.texts(),
        files,
    )


def _leading(checks: list[Judged]) -> list[Judged]:
    """The surest few of each topic. Of two sides, one's gain is only the other's loss again."""
    totals, taken = Counter(one.check.topic for one in checks), Counter[str]()
    chosen: dict[tuple[str, Verdict], Judged] = {}
    for one in sorted(checks, key=lambda one: (-round(one.size, 6), -one.gap.value)):
        topic = one.check.topic
        mirrored = totals[topic] == 2 and bool(one.check.yardstick)
        if one.wrong and taken[topic] < (1 if mirrored else _MOST_A_TOPIC):
            taken[topic] += 1
            chosen.setdefault((one.check.name, one.verdict), one)
    return list(chosen.values())


def _verdicts_with(
    lab: Lab, agent: Spec, games: int, cards: CardSurvey | None, strong: list[Row]
) -> dict[str, Verdict]:
    results = lab.play(Job(lab.setup, agent, games, detail=True))
    checks = [*fairness_checks(results), *pacing_checks(results), *usage.usage_checks(results)]
    found = {check.id: check.verdict(check.gap.interval(), lab.margin) for check in checks}
    suspects = [cards.suspects[row["card"]] for row in strong] if cards else []
    return found | verdicts_with(lab, agent, results, suspects)


def _agents_section(findings: list[Finding], agents: list[str]) -> Section:
    rows = [{"id": f.about, "finding": f.headline, **f.other_agents} for f in findings]
    shown = {"Finding": cell("finding")} | {agent: cell(agent) for agent in agents}
    note = (
        "Each finding was tried again with other agents in every seat, on fewer games. One that "
        "holds for all belongs to the game. One that fades or reverses depends on how it is played."
    )
    return Section("Other agents", note, [Panel("", "", Table("other_agents", rows, shown))])


def _overview(checks: list[Judged], cards: CardSurvey | None) -> Table:
    counts: dict[str, Counter[str]] = {}
    for one in checks:
        counts.setdefault(one.check.topic, Counter())[one.word] += 1
    latest = {row["card"]: row for row in (*cards.screened, *cards.retested)} if cards else {}
    words = {ABOVE: WRONG, BELOW: WRONG, IN_LINE: BALANCED}
    for row in (row for row in latest.values() if row["offered"] and row["verdict"] != NEUTRAL):
        counts.setdefault("Card strength", Counter())[words.get(row["verdict"], UNSURE)] += 1
    rows = [
        {"topic": topic, "wrong": own[WRONG], "balanced": own[BALANCED], "unsure": own[UNSURE]}
        for topic, own in counts.items()
    ]
    headings = "Topic", "Look wrong", "Balanced", "Not enough games"
    return Table("overview", rows, dict(zip(headings, map(cell, rows[0]), strict=True)))


def _overview_note(margin: float) -> str:
    return (
        f"Something looks wrong if its gap is surely real and comes to {points(margin)} of win "
        "rate or more. It is balanced if the gap is surely smaller. Otherwise there were not "
        "enough games to tell, which does not mean that it is balanced."
    )


def _summary(main: Results, findings: list[Finding], overview: Table) -> str:
    rates = [f"{amount(float(s.wins(main).mean()))} for {s.words}" for s in sides(main.setup)]
    wrong, unsure = (sum(row[column] for row in overview.rows) for column in ("wrong", "unsure"))
    text = (
        f"Over {main.games:,} games of typically {np.median(main.metrics[ROUNDS]):.0f} rounds, the "
        f"win rate was {series(rates)}. "
    )
    if not findings:
        text += "Nothing was shown to be wrong."
    elif wrong > len(findings):
        text += f"{wrong} things look wrong. The surest of each topic follow."
    else:
        text += f"{counted(len(findings), 'thing')} look{'s' * (len(findings) == 1)} wrong."
    return text + f" More games are needed to settle {counted(unsure, 'question')}." * bool(unsure)


def _limits(margin: float) -> list[str]:
    return [
        f"The findings allow for the number of questions asked: the chance that any is a false "
        f"alarm is at most {RISK:.0%}. The checks with other agents use plain 95% ranges.",
        "Where players pick a character or an objective, its win rate also shows who picks it.",
        f"A gap of {points(margin)} counts as wrong here, but a boss may be meant to be hard and a "
        "rare card strong. That is for the designer to say.",
    ]
