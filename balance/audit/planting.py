"""Draws faults and combos until long runs show that they matter, and then looks for them."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from meeplegym.balance.audit.faults import FAULTS, Patch, combo, pick
from meeplegym.balance.effort import rounded
from meeplegym.balance.experiments import pairs
from meeplegym.balance.experiments.strength import (
    AUTO,
    Trial,
    cards_of,
    obstacle,
    plan,
    run_trials,
)
from meeplegym.balance.lab import FRESH, Job, Lab
from meeplegym.balance.limits import common_limits
from meeplegym.balance.pages.draft import Draft, Panel, Row, Section, Table, cell
from meeplegym.balance.pages.wording import counted, gap, series
from meeplegym.balance.reports.inspection import Inspection, Sizes
from meeplegym.envs.runtime.setup import Setup
from meeplegym.envs.runtime.tallies import ANY_SEAT, USED

FAULT_SIZE, COMBO_SIZE, DEAD = 0.08, 0.05, 0.01
"""In win rate over all games. A dead card is used in under this part of the games that it was."""
COMBO = "combo"
_COMMON = 0.1
"""Faults go into cards that are used in at least this part of the games."""
_ATTEMPTS, _DRAWS, _GLANCE = 10, 2000, 16
"""A kind gets so many patches played, of so many drawn, each first on a part of the games."""
_GLANCED, _PROVED = 4 * FRESH, 5 * FRESH
_SHOWN = {
    "Kind": cell("kind"),
    "Patch": cell("patch"),
    "Effect": lambda row: "dead" if row["points"] is None else f"{gap(row['points'])} points",
    "Found": cell("found"),
}


@dataclass(frozen=True)
class Planted:
    kind: str
    trials: tuple[Trial, ...]
    patch: Patch
    points: float | None
    """None for a dead card."""

    def row(self, found: str, others: int) -> Row:
        patch = "; ".join(f"{path}={value}" for path, value in self.patch.items())
        cards = " ".join(trial.card.path for trial in self.trials)
        head = {"kind": self.kind, "cards": cards, "patch": patch, "points": self.points}
        return head | {"found": found or "no", "others": others, "retried": False}


@dataclass
class Planter:
    lab: Lab
    games: int
    taken: set[int] = field(default_factory=set)

    def __post_init__(self) -> None:
        lab = self.lab
        self.luck = np.random.default_rng(lab.seed)
        self.base = lab.play(Job(lab.setup, lab.agents, self.games, _PROVED, detail=True))
        self.uses = self.base.outcomes.cards[:, ANY_SEAT, USED] / self.games
        trials = (plan(self.base, card, AUTO, None) for card in cards_of(lab.setup))
        self.trials = [
            t for t in trials if self.uses[t.card.row] >= _COMMON and not obstacle(self.base, t)
        ]

    def _worth(self, setup: Setup, trial: Trial, games: int, first: int) -> float | None:
        """Over all games, or None if it is dead."""
        job = Job(setup, self.lab.agents, games, first, detail=True)
        played = setup is self.lab.setup and first == _PROVED
        base = self.base if played else self.lab.play(job)
        used = base.outcomes.cards[trial.card.row, ANY_SEAT, USED] / games
        if used < DEAD * self.uses[trial.card.row]:
            return None
        (test,) = run_trials(self.lab, base, job, [trial])
        return 0.0 if test.problem else float(test.gains.mean())

    def _fault_size(self, setup: Setup, trials: Sequence[Trial], *games: int) -> float | None:
        after = self._worth(setup, trials[0], *games)
        return after and after - (self._worth(self.lab.setup, trials[0], *games) or 0)

    def _combo_size(self, setup: Setup, trials: Sequence[Trial], games: int, first: int) -> float:
        job, pair = Job(setup, self.lab.agents, games, first), (trials[0], trials[1])
        if not pairs.playable(setup, pair):
            return 0.0
        (found,) = pairs.synergies(self.lab, job, [pair])
        return max(0.0, found.value)

    def _draws(self, kind: str) -> Iterator[tuple[tuple[Trial, ...], Patch]]:
        for _ in range(_DRAWS):
            if len(free := [t for t in self.trials if t.card.row not in self.taken]) < 2:
                return
            one, other = pick(free, self.luck), pick(free, self.luck)
            if kind != COMBO:
                yield (one,), FAULTS[kind](self.lab.setup, one.card, self.luck)
            elif one is not other and one.side == other.side:
                yield (one, other), combo(self.lab.setup, one.card, other.card, self.luck)

    def plant(self, kind: str) -> Planted | None:
        size = self._combo_size if kind == COMBO else self._fault_size
        least = COMBO_SIZE if kind == COMBO else FAULT_SIZE
        for trials, patch in itertools.islice((d for d in self._draws(kind) if d[1]), _ATTEMPTS):
            setup = self.lab.setup.variant(patch=patch)
            for games in ((rounded(self.games / _GLANCE), _GLANCED), (self.games, _PROVED)):
                if (points := size(setup, trials, *games)) is not None and abs(points) < least:
                    break
            else:
                self.taken |= {trial.card.row for trial in trials}
                return Planted(kind, trials, patch, points)
        return None

    def several(self, kinds: Sequence[str], count: int) -> list[Planted]:
        """The kinds take turns. One that yields nothing gives up its turn."""
        turns = itertools.islice(itertools.cycle(kinds), len(FAULTS) * count)
        return list(itertools.islice(filter(None, map(self.plant, turns)), count))


def _named_by_report(games: int, lab: Lab) -> dict[frozenset[str], str]:
    """The other sections of a report name no card, so they are not played."""
    seen = Inspection.of(lab, Sizes(games, len(cards_of(lab.setup))))
    named = {".".join(r["path"].split(".")[:2]): "text" for r in seen.scripts if r["never"]}
    named |= {card.path: "hardly in play" for card in seen.out_of_reach}
    named |= {one.check.rows[0]: "hardly used" for one in seen.used if one.wrong}
    named |= {row["card"]: row["verdict"] for row in seen.outliers}
    return {frozenset([card]): how for card, how in named.items()}


def _named_by_pairs(games: int, lab: Lab) -> dict[frozenset[str], str]:
    rows = pairs.search(lab, cards_of(lab.setup), games).rows
    found = (row for row in rows if row["verdict"] == pairs.STRONGER)
    return {frozenset([row["first"], row["second"]]): row["verdict"] for row in found}


def _look(
    lab: Lab,
    planted: list[Planted],
    together: int,
    named_in: Callable[[Lab], dict[frozenset[str], str]],
) -> Iterator[Row]:
    for start in range(0, len(planted), together):
        own = planted[start : start + together]
        setup = lab.setup.variant(patch={k: v for one in own for k, v in one.patch.items()})
        faulty = replace(lab, versions=replace(lab.versions, setup=setup), played=0)
        named = named_in(faulty)
        lab.played += faulty.played
        for one in own:
            found = named.get(frozenset(trial.card.path for trial in one.trials), "")
            if found or len(own) == 1:
                yield one.row(found, len(own) - 1)
            else:
                # A fault that decides most games hides the others.
                yield from (row | {"retried": True} for row in _look(lab, [one], 1, named_in))


def audit(lab: Lab, faults: int, combos: int, together: int, games: int) -> Draft:
    """`games` is the size of a report, and of `pairs`. The long runs have half as many."""
    planter = Planter(lab, rounded(games / 2))
    planted = planter.several(list(FAULTS), faults), planter.several([COMBO], combos)
    parts = {
        "fault": list(_look(lab, planted[0], together, partial(_named_by_report, games))),
        COMBO: list(_look(lab, planted[1], 1, partial(_named_by_pairs, games))),
    }
    found = {what: sum(row["found"] != "no" for row in rows) for what, rows in parts.items()}
    counts = [f"{found[what]} of {counted(len(rows), what)}" for what, rows in parts.items()]
    summary = f"{lab.setup.game.title}: the lab found {series(counts)}."
    if retried := sum(row["retried"] and row["found"] != "no" for row in parts["fault"]):
        summary += f" Of the faults, {retried} showed only in a report of their own."
    if short := faults + combos - sum(map(len, planted)):
        summary += f" {short} more were asked for, but no patch that was drawn mattered enough."
    table = Table("planted", [*parts["fault"], *parts[COMBO]], _SHOWN)
    return Draft(
        f"{lab.setup.game.title}: an audit of the lab",
        summary,
        [],
        [Section("What was planted", "", [Panel("", "", table)])],
        common_limits(lab),
        table.texts(),
        extra={"found": found, "planted": {what: len(rows) for what, rows in parts.items()}},
    )
