"""Plays a report's games, picks its findings and puts its sections in order."""

import statistics
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from meeplegym.agents.specs import Spec
from meeplegym.balance.effort import line_up_cost, plain_agent, rounded, trained_agents
from meeplegym.balance.estimates import FADES, REVERSES, RISK, Verdict, holding
from meeplegym.balance.experiments import remedies
from meeplegym.balance.experiments.card_pages import ABOVE, BELOW, IN_LINE, card_finding
from meeplegym.balance.experiments.strength import NEUTRAL, Tested, cards_of
from meeplegym.balance.lab import Job, Lab, line_up_name
from meeplegym.balance.limits import common_limits
from meeplegym.balance.measures import ROUNDS, Side, sides
from meeplegym.balance.pages.draft import Draft, Finding, Panel, Section, Table, cell
from meeplegym.balance.pages.wording import amount, counted, points, series
from meeplegym.balance.reports import scripts, skill, usage
from meeplegym.balance.reports.checks import (
    BALANCED,
    FAMILY_RISK,
    UNSURE,
    WRONG,
    Judged,
    judged,
)
from meeplegym.balance.reports.examples import examples
from meeplegym.balance.reports.fairness import fairness_checks, fairness_section
from meeplegym.balance.reports.inspection import Inspection, Sizes
from meeplegym.balance.reports.matchups import MATCHUPS
from meeplegym.balance.reports.pacing import pacing_checks, pacing_section, ways_to_win
from meeplegym.balance.reports.suspects import CardSurvey, verdicts_with
from meeplegym.benchmarks.simulation.results import Results
from meeplegym.envs.runtime.setup import Setup

_MOST_CHECKS, _MOST_A_TOPIC, _RECHECKED_CARDS = 8, 2, 3
_TESTED = 2
"""So many findings about cards, and as many about win rates, get a change that was tested."""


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
        + sizes.card_tests
        + sum(sizes.other(lab, agent) for agent in others)
    )
    seen, ways = Inspection.of(lab, sizes), ways_to_win(lab, rounded(sizes.glance / 2))
    main, cards = seen.main, seen.cards
    fair = judged(fairness_checks(main), margin)
    paced = judged(pacing_checks(main, ways), margin, FAMILY_RISK / 2)
    ladder = skill.skill_rows(lab, rungs)

    pairs = [one for one in fair if one.check.topic.startswith(MATCHUPS)]
    singles = [one for one in fair if not one.check.topic.startswith(MATCHUPS)]
    last = [*_leading(pairs)[:_MOST_A_TOPIC], *_leading(seen.used)]
    first = _leading([*singles, *paced])[:_MOST_CHECKS]
    strong = [cards.suspects[row["card"]] for row in seen.outliers] if cards else []
    findings = list(_advised(lab, first, sizes.glance))
    for place, (row, test) in enumerate(zip(seen.outliers, strong, strict=True)):
        tries = sizes.glance * (place < _TESTED)
        findings.append(remedies.for_card(lab, card_finding(row), test, tries))
    findings += _advised(lab, last, 0)

    verdicts = {one.check.id: one.verdict for one in (*first, *last)}
    strong, signs = strong[:_RECHECKED_CARDS], {ABOVE: Verdict.HIGH, BELOW: Verdict.LOW}
    verdicts |= {row["card"]: signs[row["verdict"]] for row in seen.outliers[:_RECHECKED_CARDS]}
    again = {
        line_up_name(agent): _verdicts_with(lab, agent, sizes.other(lab, agent), ways, strong)
        for agent in (others if findings else ())
    }
    trained = [line_up_name(agent) for agent in others if line_up_cost(agent) > 1]
    findings = [_rechecked(one, verdicts.get(one.about), again, trained) for one in findings]

    overview = _overview([*fair, *paced, *seen.used], cards)
    sections = [
        Section("At a glance", _overview_note(margin), [Panel("", "", overview)]),
        fairness_section(main, fair, margin),
        pacing_section(main, paced),
        *([usage.usage_section(main, seen.used), cards.section()] if cards else []),
        *([scripts.script_section(seen.scripts)] if seen.scripts else []),
        *([skill.skill_section(lab, ladder)] if ladder else []),
        *([_agents_section(findings, list(again))] if again else []),
    ]
    if rest := [one for one in seen.used if one.wrong and one.check.id not in verdicts]:
        used_by = {
            agent: [
                one.check.name for one in rest if again[agent].get(one.check.id) is Verdict.LEVEL
            ]
            for agent in trained
        }
        paths = [one.check.rows[0] for one in rest]
        findings.append(remedies.for_use(lab, usage.unused_finding(rest, used_by), paths))
    if seen.out_of_reach:
        findings.append(remedies.for_text(lab, usage.reach_finding(seen.out_of_reach)))
    findings += (remedies.for_text(lab, one) for one in scripts.script_findings(seen.scripts))
    findings += (remedies.for_pace(lab, one) for one in skill.skill_findings(ladder, margin))
    saved, files = examples(lab, main)
    needed = [n for one in (*fair, *paced, *seen.used) if (n := one.games_needed(games))]
    return Draft(
        f"{setup.game.title}: balance report",
        _summary(main, findings, overview) + _more_games(needed) + _games_note(main, lab.played),
        findings,
        [*sections, saved],
        [*common_limits(lab), *_limits(margin)],
        overview.texts(),
        files,
    )


def _advised(lab: Lab, checks: list[Judged], games: int) -> Iterator[Finding]:
    """With `games`, changes are tested for the first few that are about rows of the pack."""
    tested = 0
    for one in checks:
        check = one.check
        if check.topic == usage.TOPIC:
            yield remedies.for_use(lab, one.finding(), check.rows)
        elif check.yardstick:
            tries = games * (tested < _TESTED)
            tested += bool(check.rows)
            yield remedies.for_rate(
                lab, one.finding(), check.rows, check.rate, check.expected, tries
            )
        else:
            yield remedies.for_pace(lab, one.finding())


def _rechecked(
    finding: Finding,
    verdict: Verdict | None,
    again: Mapping[str, Mapping[str, Verdict]],
    trained: Sequence[str],
) -> Finding:
    if verdict is None:
        return finding
    held = {a: holding(verdict, own.get(finding.about, Verdict.UNSURE)) for a, own in again.items()}
    doubts = [agent for agent in trained if held[agent] in (FADES, REVERSES)]
    note = f" It does not hold when {series(doubts)} plays, so it may be only the bot's weakness."
    return replace(finding, other_agents=held, evidence=finding.evidence + note * bool(doubts))


def _leading(checks: list[Judged]) -> list[Judged]:
    """The surest few of each topic. Of two sides, one's gain is only the other's loss again."""
    totals, taken = Counter(one.check.topic for one in checks), Counter[str]()
    favouring = {one.check.topic for one in checks if one.verdict is Verdict.HIGH}
    chosen: dict[tuple[str, Verdict], Judged] = {}
    for one in sorted(checks, key=lambda one: (-round(one.size, 6), -one.gap.value)):
        topic = one.check.topic
        mirrored = totals[topic] == 2 and bool(one.check.yardstick)
        if mirrored and one.verdict is Verdict.LOW and topic in favouring:
            continue
        if one.wrong and taken[topic] < (1 if mirrored else _MOST_A_TOPIC):
            taken[topic] += 1
            chosen.setdefault((one.check.name, one.verdict), one)
    return list(chosen.values())


def _verdicts_with(
    lab: Lab, agent: Spec, games: int, ways: Mapping[str, Side], suspects: list[Tested]
) -> dict[str, Verdict]:
    results = lab.play(Job(lab.setup, agent, games, detail=True))
    checks = fairness_checks(results) + pacing_checks(results, ways) + usage.usage_checks(results)
    found = {check.id: check.verdict(check.interval(), lab.margin) for check in checks}
    return found | verdicts_with(lab, agent, results, suspects)


def _agents_section(findings: list[Finding], agents: list[str]) -> Section:
    rows = [
        {"id": f.about, "finding": f.headline, **f.other_agents} for f in findings if f.other_agents
    ]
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
    wrong = sum(row["wrong"] for row in overview.rows)
    text = (
        f"Over {main.games:,} games of typically {np.median(main.metrics[ROUNDS]):.0f} rounds, the "
        f"win rate was {series(rates)}. "
    )
    if not findings:
        return text + "Nothing was shown to be wrong."
    text += f"{counted(len(findings), 'thing')} look{'s' * (len(findings) == 1)} wrong."
    rows = f" The tables mark {wrong} rows, since one cause can show in several."
    return text + rows * (wrong > len(findings))


def _more_games(needed: list[int]) -> str:
    if not needed:
        return ""
    return (
        f" {counted(len(needed), 'question')} had too few games: --games "
        f"{statistics.median_high(needed)} would settle about half, and the tables say how many "
        "each needs."
    )


def _games_note(main: Results, played: int) -> str:
    more = played - main.games
    return f" The other {more:,} of the {played:,} games tested cards, changes and other agents."


def _limits(margin: float) -> list[str]:
    return [
        f"The findings allow for the number of questions asked: the chance that any is a false "
        f"alarm is at most {RISK:.0%}. The checks with other agents use plain 95% ranges, and "
        "what is said of scripts is a count.",
        "Where players pick a character or an objective, its win rate also shows who picks it.",
        f"A gap of {points(margin)} counts as wrong here, but a boss may be meant to be hard and a "
        "rare card strong. That is for the designer to say.",
    ]
