"""Cards that are stronger together than apart: screened in groups, then confirmed one by one."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from meeplegym.agents.specs import Spec
from meeplegym.balance.effort import line_up_cost, rounded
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
    membership,
    regress,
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
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.core.packs.source import PackError
from meeplegym.envs.runtime.setup import Setup

STRONGER, WEAKER, ADD_UP = "stronger together", "stand in for each other", "simply add up"
_WORDS = {Verdict.HIGH: STRONGER, Verdict.LOW: WEAKER, Verdict.LEVEL: ADD_UP}
_COLOURS = {STRONGER: plots.ALARM, ADD_UP: plots.CALM}
CANDIDATES, CONFIRMED = 16, 4
_TAKEN = 0.4
"""The chance that a candidate is missing from one version of the second screening."""
_VERSIONS_A_CARD, _FACTORIAL_GAMES, _CONFIRMING_PART = 4, 2, 3
_CARD_SPREAD, _PAIR_SPREAD = 0.1, 0.01
_SHOWN = {
    "Cards": cell("names"),
    "Side": cell("side"),
    "Together over apart (range)": ranged("synergy", signed=True),
    "Verdict": verdict,
}

Pair = tuple[Trial, Trial]


def synergies(lab: Lab, job: Job, pairs: Sequence[Pair]) -> list[Reading]:
    """A side's wins with both cards and with neither, less its wins with each alone."""
    groups = {
        frozenset(trial.card.row for trial in group): group
        for pair in pairs
        for group in ((), pair[:1], pair[1:], pair)
    }
    setups = (job.setup.variant(patch=joint_patch(own, job.setup)) for own in groups.values())
    played = dict(zip(groups, lab.play_each(replace(job, setup=s) for s in setups), strict=True))

    def synergy(one: Trial, other: Trial) -> Reading:
        def without(*trials: Trial) -> np.ndarray:
            return one.side.wins(played[frozenset(trial.card.row for trial in trials)])

        return mean_of(without() + without(one, other) - without(one) - without(other))

    return [synergy(*pair) for pair in pairs]


def _promise(one: Screened) -> float:
    """Each half of a combo loses the whole of it, so both look strong."""
    return (one.typical.value / 2 + one.excess.value + one.excess.error) * one.offered


def _screen_pairs(screen: Screening, trials: Group, games: int) -> Iterator[tuple[float, Pair]]:
    """One side's candidates are taken away at random, and the losses regressed on their pairs."""
    draws = screen.luck.random((_VERSIONS_A_CARD * len(trials), len(trials))) < _TAKEN
    losses = screen.play(
        [list(itertools.compress(trials, row)) for row in draws if row.any()], games
    )
    if not losses:
        return
    taken, places = membership(losses, trials), list(itertools.combinations(range(len(trials)), 2))
    both = np.column_stack([-taken[:, one] * taken[:, other] for one, other in places])
    shared = np.diag([_CARD_SPREAD**2] * len(trials) + [0] * len(places))
    shared[len(trials) :, len(trials) :] = _PAIR_SPREAD**2  # as a side runs out of good cards
    fit = regress(np.hstack([taken, both]), losses, shared, _PAIR_SPREAD)
    for found, (one, other) in zip(fit.excess[len(trials) :].tolist(), places, strict=True):
        yield found, (trials[one], trials[other])


def playable(setup: Setup, pair: Pair) -> bool:
    """Whether the pack can do without both."""
    try:
        setup.variant(patch=joint_patch(pair, setup))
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
    screen, candidates = Screening(lab, base), trials
    if len(trials) > CANDIDATES:
        candidates = [one.trial for one in screen.run(trials, games, 2 * CANDIDATES, _promise)]
        candidates = candidates[:CANDIDATES]
    screened = [
        found
        for own in by_side(candidates)
        if len(own) > 1
        for found in _screen_pairs(
            screen, own, _FACTORIAL_GAMES * games * len(own) // len(candidates)
        )
    ]
    screened.sort(key=lambda found: -found[0])
    likely = (pair for _, pair in screened if playable(lab.setup, pair))
    pairs = list(itertools.islice(likely, CONFIRMED))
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
