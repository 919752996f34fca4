"""A card's strength by intervention: what a side loses without it, on the same deals and dice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase

import numpy as np

from meeplegym.balance.estimates import Reading, Verdict, judge, mean_of
from meeplegym.balance.lab import Job, Lab
from meeplegym.balance.measures import ROUNDS, Side, cannot_lose, main_side, sides
from meeplegym.benchmarks.simulation.results import Results
from meeplegym.envs.core.errors import UnknownName
from meeplegym.envs.core.packs.schema import Card
from meeplegym.envs.core.packs.source import PackError
from meeplegym.envs.runtime.setup import Setup
from meeplegym.envs.runtime.tallies import ANY_SEAT, OFFERED, USED, USED_AND_WON

AUTO, FORBID, REMOVE = METHODS = "auto", "forbid", "remove"
NEVER_OFFERED, RARELY_OFFERED = "never offered", "too rarely offered"
NEUTRAL = "favours no player"
_FEWEST_OFFERS = 10
_FEWEST_PEERS = 3
_SET_ASIDE = 4
"""At most one card in so many is left out of its peers' average for being far from it."""


@dataclass(frozen=True)
class PackCard:
    row: int
    """Its place in the tallies."""
    table: str
    card: Card

    @property
    def path(self) -> str:
        return f"{self.table}.{self.card.id}"


def cards_of(setup: Setup, patterns: Sequence[str] = ()) -> list[PackCard]:
    """The cards in play. A pattern is a table, an id or table.id, with * as in a shell."""
    rows = ((table.name, row) for table in setup.game.schema.tables for row in setup.pack[table])
    cards = [
        PackCard(place, table, row)
        for place, (table, row) in enumerate(rows)
        if isinstance(row, Card) and not row.removed
    ]

    def matching(pattern: str) -> set[int]:
        names = ((card.row, name) for card in cards for name in (card.path, *card.path.split(".")))
        if found := {row for row, name in names if fnmatchcase(name, pattern)}:
            return found
        raise UnknownName("card", pattern, [card.path for card in cards])

    wanted = set[int]().union(*map(matching, patterns))
    return [card for card in cards if card.row in wanted or not patterns]


def tally(results: Results, card: PackCard, side: Side, what: int) -> int:
    """The games in which a side was offered a card, or used it."""
    counts = results.outcomes.cards[card.row, :, what]
    return int(min(counts[ANY_SEAT], counts[list(side.seats)].sum()))


@dataclass(frozen=True)
class Trial:
    card: PackCard
    method: str
    side: Side

    def offers(self, results: Results) -> int:
        if self.method == REMOVE:
            return int(results.outcomes.cards[self.card.row, ANY_SEAT, OFFERED])
        return tally(results, self.card, self.side, OFFERED)

    def patch(self, setup: Setup) -> dict[str, object]:
        if self.method == REMOVE:
            return {f"{self.card.path}.removed": True}
        seats = (setup.seat_names[seat] for seat in self.side.seats)
        return {f"{self.card.path}.forbidden": [*self.card.card.forbidden, *seats]}

    @property
    def peers(self) -> tuple[str, str, str]:
        return self.card.table, self.method, self.side.name


def plan(base: Results, card: PackCard, method: str, side: Side | None) -> Trial:
    """A card that seats choose is forbidden to one side. One that just happens is removed."""
    counts, teams = base.outcomes.cards[card.row], sides(base.setup)
    nobodys = not counts[1:ANY_SEAT].any() and counts[0, OFFERED] == counts[0, USED]
    if method == REMOVE or (method == AUTO and nobodys):
        holders = [team for team in teams if tally(base, card, team, OFFERED)]
        own = holders[0] if len(holders) == 1 and not nobodys else main_side(base.setup)
        return Trial(card, REMOVE, side or own)
    offers = [tally(base, card, team, OFFERED) for team in teams]
    usual = next(team for team, n in zip(teams, offers, strict=True) if 2 * n >= max(offers))
    return Trial(card, FORBID, side or usual)


@dataclass
class Tested:
    trial: Trial
    offered: float
    """The share of games in which the card was on offer."""
    problem: str = ""
    """Why it has no worth."""
    gains: np.ndarray = field(default_factory=lambda: np.zeros(0))
    """In each game, the side's wins with the card less its wins without."""
    rounds: Reading | None = None
    changed: bool = False
    typical: Reading | None = None
    """The worth of its peers."""
    excess: Reading | None = None

    @property
    def worth(self) -> Reading:
        """For each game in which the card was on offer, so that rare cards are not diluted."""
        return mean_of(self.gains).scaled(1 / self.offered)

    def leeway(self, margin: float) -> float:
        """How far it may be from its peers and be in line: strong cards differ more."""
        return max(margin, abs(self.typical.value) / 2 if self.typical else 0)


def run_trials(
    lab: Lab, base: Results, job: Job, trials: Sequence[Trial], neutral: bool = True
) -> list[Tested]:
    """`base` is the result of `job`, which has `detail`.

    Cards that can favour nobody still change the length of games, and play if `neutral`.
    """
    tests = [Tested(trial, trial.offers(base) / base.games) for trial in trials]
    started: list[Tested] = []

    def jobs() -> Iterator[Job]:
        for test in tests:
            if (offers := test.trial.offers(base)) < _FEWEST_OFFERS:
                test.problem = RARELY_OFFERED if offers else NEVER_OFFERED
                continue
            test.problem = NEUTRAL * cannot_lose(base, test.trial.side)
            if test.problem and not neutral:
                continue
            try:
                setup = job.setup.variant(patch=test.trial.patch(job.setup))
            except PackError as error:
                test.problem = f"cannot be tested: {error.problems[0].cause}"
                continue
            started.append(test)
            yield replace(job, setup=setup, detail=False)

    for place, without in enumerate(lab.play_each(jobs())):
        test, side = started[place], started[place].trial.side
        test.gains = side.wins(base) - side.wins(without)
        test.rounds = mean_of(base.metrics[ROUNDS] - without.metrics[ROUNDS])
        test.changed = not np.array_equal(base.outcomes.decisions, without.outcomes.decisions)
        test.changed |= not np.array_equal(base.outcomes.metrics, without.outcomes.metrics)
    return tests


def try_cards(
    lab: Lab,
    cards: Sequence[PackCard],
    games: int,
    method: str = AUTO,
    side: Side | None = None,
    neutral: bool = True,
) -> tuple[Results, list[Tested]]:
    job = Job(lab.setup, lab.agents, games, detail=True)
    base = lab.play(job)
    trials = [plan(base, card, method, side) for card in cards]
    lab.expect(games * sum(trial.offers(base) >= _FEWEST_OFFERS for trial in trials))
    tests = run_trials(lab, base, job, trials, neutral)
    # Some cards act whether or not their holder may use them. Only removal tests those.
    again = [
        place
        for place, test in enumerate(tests)
        if method == AUTO
        and test.trial.method == FORBID
        and not (test.changed or test.problem)
        and tally(base, test.trial.card, test.trial.side, USED) >= _FEWEST_OFFERS
    ]
    removals = [plan(base, cards[place], REMOVE, side) for place in again]
    for place, test in zip(again, run_trials(lab, base, job, removals, neutral), strict=True):
        tests[place] = test
    return base, tests


def weigh_against_peers(tests: Sequence[Tested], risk: float, margin: float) -> None:
    """Peers share a table, a method and a side. Outliers are kept from skewing their average."""
    groups: dict[tuple[str, str, str], list[Tested]] = {}
    for test in (test for test in tests if not test.problem):
        groups.setdefault(test.trial.peers, []).append(test)
    for group in (group for group in groups.values() if len(group) > _FEWEST_PEERS):
        pool = list(group)
        while True:
            _weigh(group, pool)
            if len(group) - len(pool) >= len(group) // _SET_ASIDE or len(pool) <= _FEWEST_PEERS + 1:
                break
            gaps = [test.excess.interval(risk) for test in pool if test.excess]
            far = max(range(len(pool)), key=lambda n: max(gaps[n].low, -gaps[n].high))
            if judge(gaps[far], pool[far].leeway(margin)) not in (Verdict.HIGH, Verdict.LOW):
                break
            del pool[far]


def _weigh(group: list[Tested], pool: list[Tested]) -> None:
    gains, offered = sum(test.gains for test in pool), sum(test.offered for test in pool)
    for test in group:
        pooled = any(test is other for other in pool)
        usual = (gains - test.gains * pooled) / (offered - test.offered * pooled)
        test.typical = mean_of(usual)
        test.excess = replace(mean_of(test.gains / test.offered - usual), step=test.worth.step)


def wins_when_used(results: Results, card: PackCard) -> tuple[float, float, int]:
    """The win rate of seats that used a card, those seats' usual rate, and the games of use."""
    counts = results.outcomes.cards[card.row]
    usual = results.metrics["won"].mean(axis=0)
    uses = counts[: len(usual), USED]
    total = max(1, int(uses.sum()))
    rate = int(counts[: len(usual), USED_AND_WON].sum()) / total
    return rate, float(usual @ uses) / total, int(counts[ANY_SEAT, USED])
