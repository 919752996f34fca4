"""Cards that are stronger together than apart: screened in stages, then confirmed."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from meeplegym.agents.specs import Spec
from meeplegym.balance.effort import FEWEST_GAMES, line_up_cost, rounded
from meeplegym.balance.estimates import (
    RISK,
    Reading,
    Verdict,
    games_needed,
    holding,
    judge,
    mean_of,
)
from meeplegym.balance.experiments.remedies import numbers_of
from meeplegym.balance.experiments.screening import (
    Group,
    Screened,
    Screening,
    by_side,
)
from meeplegym.balance.experiments.strength import (
    AUTO,
    PackCard,
    Trial,
    joint_patch,
    obstacle,
    plan,
)
from meeplegym.balance.lab import FRESH, Job, Lab, line_up_name
from meeplegym.balance.limits import common_limits
from meeplegym.balance.pages import plots
from meeplegym.balance.pages.draft import (
    Draft,
    Finding,
    Panel,
    Row,
    Section,
    Table,
    cell,
    ranged,
    verdict,
)
from meeplegym.balance.pages.wording import columns, counted, estimate_in, gap_range, spoken
from meeplegym.benchmarks.simulation.results import Results
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.core.packs.source import PackError
from meeplegym.envs.runtime.setup import Setup

STRONGER, WEAKER, ADD_UP = "stronger together", "stand in for each other", "simply add up"
_WORDS = {Verdict.HIGH: STRONGER, Verdict.LOW: WEAKER, Verdict.LEVEL: ADD_UP}
_COLOURS = {STRONGER: plots.ALARM, ADD_UP: plots.CALM}
CANDIDATES, CONFIRMED = 64, 6
_GLANCED, _SHORTLISTED = 64, 12
_GLANCING_PART, _SHORTLIST_PART, _CONFIRMING_PART = 24, 12, 3
"""Each version of a stage plays this part of the experiment's games."""
_SHOWN = {
    "Cards": cell("names"),
    "Side": cell("side"),
    "Together over apart (range)": ranged("synergy", signed=True),
    "Verdict": verdict,
}

Pair = tuple[Trial, Trial]


@dataclass
class Replays:
    """The games of one job, without one group of cards after another."""

    lab: Lab
    job: Job
    _played: dict[frozenset[int], Results] = field(default_factory=dict)

    def play(self, groups: Iterable[Group]) -> None:
        new = {rows: own for own in groups if (rows := _rows(own)) not in self._played}
        base = self.job.setup
        jobs = (
            replace(self.job, setup=base.variant(patch=joint_patch(own, base)))
            for own in new.values()
        )
        self._played.update(zip(new, self.lab.play_each(jobs), strict=True))

    def loss(self, *trials: Trial) -> np.ndarray:
        """In each game, the side's wins with the cards less its wins without."""
        wins = trials[0].side.wins
        lost: np.ndarray = wins(self._played[_rows(())]) - wins(self._played[_rows(trials)])
        return lost

    def synergies(self, pairs: Sequence[Pair]) -> list[Reading]:
        """A side's wins with both cards and with neither, less its wins with each alone."""
        self.play(group for pair in pairs for group in ((), pair[:1], pair[1:], pair))
        return [mean_of(self.loss(a) + self.loss(b) - self.loss(a, b)) for a, b in pairs]


def _rows(trials: Group) -> frozenset[int]:
    return frozenset(trial.card.row for trial in trials)


def synergies(lab: Lab, job: Job, pairs: Sequence[Pair]) -> list[Reading]:
    return Replays(lab, job).synergies(pairs)


def _promise(one: Screened) -> float:
    """Each half of a combo loses the whole of it, so both look strong."""
    return (one.typical.value / 2 + one.excess.value + one.excess.error) * one.offered


def _sharing_losses(replays: Replays, trials: Group) -> list[Pair]:
    """Pairs by how often one game is lost without either card, which is the mark of a combo.

    Any change turns some close games, but those turn either way and so cancel.
    """
    replays.play([(), *((trial,) for trial in trials)])
    losses = {trial.card.row: replays.loss(trial) for trial in trials}

    def shared(pair: Pair) -> float:
        both = [losses[trial.card.row] for trial in pair]
        return float(np.minimum(*both).clip(min=0).sum() + np.maximum(*both).clip(max=0).sum())

    every = (pair for own in by_side(trials) for pair in itertools.combinations(own, 2))
    return sorted(every, key=shared, reverse=True)


def _ranked(replays: Replays, pairs: Sequence[Pair]) -> list[tuple[float, Pair]]:
    found = (reading.value for reading in replays.synergies(pairs))
    return sorted(zip(found, pairs, strict=True), key=lambda one: -one[0])


def _screen_pairs(lab: Lab, trials: Group, games: int) -> list[tuple[float, Pair]]:
    """Rough synergies, the likeliest first."""
    few, more = (max(FEWEST_GAMES, games // part) for part in (_GLANCING_PART, _SHORTLIST_PART))
    glance = Replays(lab, Job(lab.setup, lab.agents, few, games))
    likely = (pair for pair in _sharing_losses(glance, trials) if playable(lab.setup, pair))
    found = _ranked(glance, list(itertools.islice(likely, _GLANCED)))
    if len(found) > CONFIRMED:
        again = Replays(lab, Job(lab.setup, lab.agents, more, games + few))
        found[:_SHORTLISTED] = _ranked(again, [pair for _, pair in found[:_SHORTLISTED]])
    return found


def playable(setup: Setup, trials: Group) -> bool:
    """Whether the pack can do without them all."""
    try:
        setup.variant(patch=joint_patch(trials, setup))
    except PackError:
        return False
    return True


def _head(pair: Pair) -> Row:
    one, other = (trial.card for trial in pair)
    names = f"{one.card.name} and {other.card.name}"
    return {"first": one.path, "second": other.path, "names": names, "side": pair[0].side.name}


@dataclass(frozen=True)
class Search:
    cards: int
    screened: list[Row]
    pairs: list[Pair]
    rows: list[Row]


def search(lab: Lab, cards: Sequence[PackCard], games: int) -> Search:
    base = lab.play(Job(lab.setup, lab.agents, games, detail=True))
    trials = [t for t in (plan(base, card, AUTO, None) for card in cards) if not obstacle(base, t)]
    candidates = trials
    if len(trials) > CANDIDATES:
        ranked = Screening(lab, base).run(trials, games, CANDIDATES // 2, _promise)
        candidates = [one.trial for one in ranked[:CANDIDATES]]
    screened = _screen_pairs(lab, [t for t in candidates if playable(lab.setup, [t])], games)
    pairs = [pair for _, pair in screened[:CONFIRMED]]
    job, rows = Job(lab.setup, lab.agents, rounded(games / _CONFIRMING_PART), FRESH), []
    for pair, reading in zip(pairs, synergies(lab, job, pairs), strict=True):
        found = reading.interval(RISK / len(pairs), 2)
        word = _WORDS.get(judge(found, lab.margin), Verdict.UNSURE.value)
        needed = games_needed(found, lab.margin, games) if word == Verdict.UNSURE else None
        rows.append(
            _head(pair)
            | {"games": job.games, **columns("synergy", found)}
            | {"verdict": word, "games_needed": needed}
        )
    return Search(len(trials), [_head(p) | {"synergy": x} for x, p in screened], pairs, rows)


def _finding(lab: Lab, row: Row, held: dict[str, str]) -> Finding:
    cards = row["first"], row["second"]
    evidence = (
        f"Having both adds {gap_range(estimate_in(row, 'synergy'))} to the win rate of "
        f"{spoken(row['side'])}, beyond what each adds alone, over "
        f"{counted(row['games'], 'fresh game')}."
    )
    return Finding(
        "Pairs",
        f"{row['names']} are stronger together",
        evidence,
        "+".join(cards),
        held,
        "Change a number of either with --set, and measure the pair again.",
        list(numbers_of(lab.setup, cards)) or list(cards),
        lab.command("pairs", [("--card", card) for card in cards]),
    )


def pairs(lab: Lab, cards: Sequence[PackCard], games: int, others: Sequence[Spec]) -> Draft:
    found = search(lab, cards, games)
    if not found.rows:
        raise InputError("no side was offered two of these cards often enough: name more")
    strong = [n for n, row in enumerate(found.rows) if row["verdict"] == STRONGER]
    held: dict[int, dict[str, str]] = {n: {} for n in strong}
    for agent in others:
        slower = max(1, line_up_cost(agent) / line_up_cost(lab.agents))
        job = Job(lab.setup, agent, rounded(games / _CONFIRMING_PART / slower**0.5), FRESH)
        again = synergies(lab, job, [found.pairs[n] for n in strong])
        for n, reading in zip(strong, again, strict=True):
            held[n][line_up_name(agent)] = holding(
                Verdict.HIGH, judge(reading.interval(), lab.margin)
            )
    summary = (
        f"{lab.setup.game.title}: {counted(found.cards, 'card')} gave "
        f"{counted(len(found.screened), 'pair')} to screen. Of the {len(found.rows)} that were "
        f"tested on fresh games, {len(strong)} proved stronger together."
    )
    marks = [
        plots.Mark(r["names"], estimate_in(r, "synergy"), _COLOURS.get(r["verdict"], plots.UNSURE))
        for r in found.rows
    ]
    plot = partial(plots.dots, marks, "together over apart, in points", 0.0, lab.margin)
    table = Table("pairs", found.rows, _SHOWN)
    shown = {"Cards": cell("names"), "Side": cell("side"), "Rough gain": cell("synergy", "+.1%")}
    panels = [
        Panel("Confirmed", "", table, plot),
        Panel("Screened", "", Table("screened_pairs", found.screened, shown), folded=True),
    ]
    note = (
        "The same fresh games were played with both cards, with each alone and with neither. The "
        f"gain is in win rate over all games. The chance of any false alarm is at most {RISK:.0%}."
    )
    limit = "A combo shows only if the players make it, and a rare one moves the win rate little."
    return Draft(
        f"{lab.setup.game.title}: pairs of cards",
        summary,
        [_finding(lab, found.rows[n], held[n]) for n in strong],
        [Section("Pairs", note, panels)],
        [*common_limits(lab), limit],
        table.texts(),
    )
