"""Skill against luck: what agents of rising strength win in the same seats and games."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from meeplegym.agents.scripted import has_automa
from meeplegym.agents.specs import decision_cost, specs_in
from meeplegym.balance.effort import line_up_cost, plain_agent, rounded
from meeplegym.balance.estimates import mean_of
from meeplegym.balance.lab import Job, Lab, line_up_name
from meeplegym.balance.measures import Side
from meeplegym.balance.pages import plots
from meeplegym.balance.pages.draft import Finding, Panel, Row, Section, Table, cell, grouped, ranged
from meeplegym.balance.pages.wording import (
    amount,
    amount_range,
    columns,
    estimate_in,
    gap_range,
    opening,
    spoken,
)
from meeplegym.balance.reports.checks import FAMILY_RISK
from meeplegym.benchmarks.evaluation import scores as evaluation

TOPIC = "Skill against luck"
SEARCH = "search:16"
_FEWEST_GAMES, _SEARCH_BOOST = 48, 8
_SHOWN = {
    "Agent": cell("agent"),
    "Games": cell("games", ","),
    "Win rate (range)": ranged("wins"),
    "Over random play (range)": ranged("over_random", signed=True),
}


@dataclass(frozen=True)
class Rung:
    side: evaluation.Side
    agent: str
    games: int
    """For each group of seats that takes a turn."""


def ladder(lab: Lab, games: int, trained: list[str]) -> list[Rung]:
    """`games` is the number for one scripted agent, over all sides. Slower agents play fewer."""
    setup, rungs = lab.setup, []
    roles = evaluation.sides_of(setup) if setup.agents else []
    for side in roles:
        seats = [seat for turn in side.rotation for seat in turn]
        automa = ["automa"] * all(has_automa(setup, seat) for seat in seats)
        part, usual = len(side.rotation[0]) / len(setup.agents), line_up_cost(lab.agents)
        for agent in dict.fromkeys(["random", *automa, plain_agent(setup), *trained, SEARCH]):
            slower = max(1, 1 - part + part * decision_cost(agent) / usual)
            boost = _SEARCH_BOOST if agent == SEARCH else 1
            own = min(games, max(_FEWEST_GAMES, boost * games / slower)) / len(roles)
            rungs.append(Rung(side, agent, rounded(own / len(side.rotation))))
    return rungs


def _climb(lab: Lab, rung: Rung, spacing: int) -> np.ndarray:
    """Wins by turn and game."""
    setup, given = lab.setup, specs_in(lab.agents)
    usual = dict(zip(setup.agents, given * len(setup.agents), strict=False))
    jobs = (
        Job(setup, [rung.agent if s in own else usual[s] for s in usual], rung.games, n * spacing)
        for n, own in enumerate(rung.side.rotation)
    )
    turns = zip(rung.side.rotation, lab.play_each(jobs), strict=True)
    return np.array([Side("", tuple(map(setup.seat_of, own))).wins(r) for own, r in turns])


def skill_rows(lab: Lab, rungs: list[Rung]) -> list[Row]:
    rows, spacing = [], max((rung.games for rung in rungs), default=0)
    at_random: dict[str, np.ndarray] = {}
    for rung in rungs:
        wins = _climb(lab, rung, spacing)
        base = at_random.setdefault(rung.side.name, wins)
        gain = mean_of((wins - base[:, : rung.games]).ravel()).interval(FAMILY_RISK / len(rungs), 1)
        rows.append(
            {"side": rung.side.name, "agent": rung.agent, "games": wins.size}
            | columns("wins", mean_of(wins.ravel()).share())
            | columns("over_random", None if wins is base else gain)
        )
    return rows


def _whose(side: str) -> str:
    return "a player" if side == evaluation.ROTATING else spoken(side)


def skill_findings(rows: list[Row], margin: float) -> Iterator[Finding]:
    """Only if no agent is shown to gain, and a well-tested one is shown not to."""
    for side, (base, *others) in grouped(rows, "side").items():
        flat = [row for row in others if row["over_random_high"] < margin]
        if flat and all(row["over_random_low"] < margin for row in others):
            best = max(flat, key=lambda row: row["over_random"])
            evidence = (
                f"Random play wins {amount(base['wins'])}, and {best['agent']} gains "
                f"{gap_range(estimate_in(best, 'over_random'))}. No agent clearly does better."
            )
            yield Finding(TOPIC, f"Choices hardly matter for {_whose(side)}", evidence, side)


def skill_section(lab: Lab, rows: list[Row]) -> Section:
    panels = []
    for side, own in grouped(rows, "side").items():
        best = max(own, key=lambda row: row["wins_low"])
        note = (
            f"Random play wins {amount(own[0]['wins'])}: that much is luck. The best agent shown, "
            f"{best['agent']}, wins {amount_range(estimate_in(best, 'wins'))}."
        )
        marks = [plots.Mark(row["agent"], estimate_in(row, "wins")) for row in own]
        title = opening(
            f"as {_whose(side)}" + ", in each seat in turn" * (side == evaluation.ROTATING)
        )
        panels.append(
            Panel(
                title, note, Table("skill", own, _SHOWN), partial(plots.bars, marks, "win rate (%)")
            )
        )
    note = (
        f"Each agent takes the same seats in the same games, and {line_up_name(lab.agents)} plays "
        "any others. The more the bars differ, the more skill counts. Slow agents play fewer games."
    )
    return Section(TOPIC, note, panels)
