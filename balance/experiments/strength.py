"""A card's strength by intervention: what a side loses without it, on the same deals and dice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase

import numpy as np

from meeplegym.balance.estimates import Reading, Verdict, judge, mean_of
from meeplegym.balance.experiments.peers import distances, nearest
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
NEUTRAL, UNSTOPPABLE = "favours no player", "acts even when forbidden"
_FEWEST_OFFERS = 10
_SECOND_LOOK = 200
FEWEST_PEERS, _NEAREST_PEERS = 3, 5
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
        if found := {row for row, name in names if fnmatchcase(name, str(pattern))}:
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


def joint_patch(trials: Sequence[Trial], setup: Setup) -> dict[str, object]:
    return {path: value for trial in trials for path, value in trial.patch(setup).items()}


def refusal(error: PackError) -> str:
    return f"cannot be tested: {error.problems[0].cause}"


def obstacle(base: Results, trial: Trial) -> str:
    """Why these games can give a card no worth, if so."""
    if (offers := trial.offers(base)) < _FEWEST_OFFERS:
        return RARELY_OFFERED if offers else NEVER_OFFERED
    return NEUTRAL * cannot_lose(base, trial.side)


def leeway(typical: Reading | None, margin: float) -> float:
    """How far a card may be from its peers and be in line: strong cards differ more."""
    return max(margin, abs(typical.value) / 2 if typical else 0)


def plan(base: Results, card: PackCard, method: str, side: Side | None) -> Trial:
    """A card that seats choose is forbidden to one side. One that just happens is removed."""
    # One card's counts cannot tell: the first seat may be alone in holding it, and always play it.
    table = [path.startswith(f"{card.table}.") for path in base.setup.row_paths]
    counts, teams = base.outcomes.cards[table].sum(axis=0), sides(base.setup)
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
    unstoppable: bool = False
    """Some cards act whether or not their holder may use them. Only removal tests those."""
    typical: Reading | None = None
    """The worth of its peers."""
    excess: Reading | None = None
    peer_cards: Sequence[PackCard] = ()

    @property
    def worth(self) -> Reading:
        """For each game in which the card was on offer, so that rare cards are not diluted."""
        return mean_of(self.gains).scaled(1 / self.offered)

    def leeway(self, margin: float) -> float:
        return leeway(self.typical, margin)


def run_trials(lab: Lab, base: Results, job: Job, trials: Sequence[Trial]) -> list[Tested]:
    """`base` is the result of `job`, which has `detail`.

    Cards that can favour nobody still change the length of games, and so they play too.
    """
    tests = [Tested(trial, trial.offers(base) / base.games) for trial in trials]
    started: list[Tested] = []
    idle: list[tuple[Tested, Job]] = []

    def jobs() -> Iterator[Job]:
        for test in tests:
            test.problem = obstacle(base, test.trial)
            if test.problem not in ("", NEUTRAL):
                continue
            try:
                setup = job.setup.variant(patch=test.trial.patch(job.setup))
            except PackError as error:
                test.problem = refusal(error)
                continue
            started.append(test)
            yield replace(job, setup=setup, detail=False)

    for place, without in enumerate(lab.play_each(jobs())):
        test, side = started[place], started[place].trial.side
        test.gains = side.wins(base) - side.wins(without)
        test.rounds = mean_of(base.metrics[ROUNDS] - without.metrics[ROUNDS])
        same = np.array_equal(base.outcomes.decisions, without.outcomes.decisions)
        if same and test.trial.method == FORBID and tally(base, test.trial.card, side, USED):
            look = replace(job, setup=without.setup, games=min(job.games, _SECOND_LOOK))
            idle.append((test, look))
    for (test, _), results in zip(idle, lab.play_each(look for _, look in idle), strict=True):
        test.unstoppable = tally(results, test.trial.card, test.trial.side, USED) > 0
    return tests


def try_cards(
    lab: Lab,
    cards: Sequence[PackCard],
    games: int,
    method: str = AUTO,
    side: Side | None = None,
) -> tuple[Results, list[Tested]]:
    job = Job(lab.setup, lab.agents, games, detail=True)
    base = lab.play(job)
    trials = [plan(base, card, method, side) for card in cards]
    lab.expect(games * sum(trial.offers(base) >= _FEWEST_OFFERS for trial in trials))
    tests = run_trials(lab, base, job, trials)
    again = [n for n, test in enumerate(tests) if method == AUTO and test.unstoppable]
    removals = [plan(base, cards[place], REMOVE, side) for place in again]
    for place, test in zip(again, run_trials(lab, base, job, removals), strict=True):
        tests[place] = test
    return base, tests


def weigh_against_peers(tests: Sequence[Tested], risk: float, margin: float) -> None:
    """Peers share a table, a method and a side. Outliers are kept from skewing their average."""
    groups: dict[tuple[str, str, str], list[Tested]] = {}
    for test in (test for test in tests if not test.problem):
        groups.setdefault(test.trial.peers, []).append(test)
    for group in (group for group in groups.values() if len(group) > FEWEST_PEERS):
        pool, apart = list(range(len(group))), distances([test.trial.card.card for test in group])
        while True:
            for place, test in enumerate(group):
                near = nearest(apart[place], [n for n in pool if n != place], _NEAREST_PEERS)
                weigh(test, [group[n] for n in near])
            if len(group) - len(pool) >= len(group) // _SET_ASIDE or len(pool) <= FEWEST_PEERS + 1:
                break
            gaps = [excess.interval(risk) for n in pool if (excess := group[n].excess)]
            far = max(range(len(pool)), key=lambda n: max(gaps[n].low, -gaps[n].high))
            if judge(gaps[far], group[pool[far]].leeway(margin)) not in (Verdict.HIGH, Verdict.LOW):
                break
            del pool[far]


def weigh(test: Tested, peers: Sequence[Tested]) -> None:
    usual = np.sum([peer.gains for peer in peers], axis=0) / sum(peer.offered for peer in peers)
    test.typical, test.peer_cards = mean_of(usual), [peer.trial.card for peer in peers]
    test.excess = replace(mean_of(test.gains / test.offered - usual), step=test.worth.step)


def wins_when_used(results: Results, card: PackCard) -> tuple[float, float, int]:
    """The win rate of seats that used a card, those seats' usual rate, and the games of use."""
    counts = results.outcomes.cards[card.row]
    usual = results.metrics["won"].mean(axis=0)
    uses = counts[: len(usual), USED]
    total = max(1, int(uses.sum()))
    rate = int(counts[: len(usual), USED_AND_WON].sum()) / total
    return rate, float(usual @ uses) / total, int(counts[ANY_SEAT, USED])
